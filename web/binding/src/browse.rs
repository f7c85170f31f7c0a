//! Listing solutions a page at a time, and writing them.

use queens::{Count, Placement, Solutions, Solve, Writer};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{COUNT_MEMORY, Result, control, squares};

#[wasm_bindgen]
pub struct Listing {
    rest: Solutions,
    page: Vec<Placement>,
}

#[wasm_bindgen]
impl Listing {
    #[wasm_bindgen(constructor)]
    pub fn new(n: usize, unique: bool) -> Result<Self> {
        Ok(Self { rest: Solve::new(n).unique(unique).iter()?, page: Vec::new() })
    }

    /// Makes the next `length` solutions the page.
    pub fn turn(&mut self, length: usize) -> Result<()> {
        self.page = self.rest.by_ref().take(length).collect::<queens::Result<_>>()?;
        Ok(())
    }

    pub fn length(&self) -> usize {
        self.page.len()
    }

    pub fn boards(&self) -> String {
        self.page.iter().map(|board| squares(board.queens())).collect::<Value>().to_string()
    }

    pub fn text(&self, format: &str) -> Result<String> {
        let mut writer = Writer::new(Vec::new(), format.parse()?);
        self.page.iter().try_for_each(|board| writer.write(board))?;
        Ok(String::from_utf8(writer.finish()?)?)
    }
}

#[wasm_bindgen(js_name = countListing)]
pub fn count_listing(n: usize, unique: bool) -> Result<u128> {
    let count = Count::new(n).memory(COUNT_MEMORY).control(&control());
    Ok(if unique { count.classes()?.unique() } else { count.total()? })
}
