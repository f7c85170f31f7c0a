//! Completing a position.

use queens::Count;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{COUNT_MEMORY, Result, control, squares};

#[wasm_bindgen]
pub struct Puzzle(queens::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(n: usize) -> Self {
        Self(queens::Puzzle::new(n))
    }

    pub fn place(&mut self, row: usize, column: usize) -> Result<()> {
        Ok(self.0.place((row, column)).map(drop)?)
    }

    pub fn block(&mut self, row: usize, column: usize) -> Result<()> {
        Ok(self.0.block((row, column)).map(drop)?)
    }

    pub fn find(&self) -> Result<String> {
        let solution = queens::find(&self.0)?.map(|solution| squares(solution.queens()));
        let cause = self.0.obstacle().map(|obstacle| obstacle.to_string());
        Ok(json!({ "solution": solution, "cause": cause }).to_string())
    }

    pub fn count(&self) -> Result<u128> {
        Ok(Count::new(&self.0).memory(COUNT_MEMORY).control(&control()).total()?)
    }
}
