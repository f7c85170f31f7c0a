//! The `BOARD` argument.

use super::value;
use crate::{Puzzle, Result};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The board's size, such as 8
    #[arg(value_name = "BOARD")]
    board: String,

    /// Count rows and columns from 1 in options, messages and numeric output
    #[arg(long)]
    pub one_based: bool,
}

impl BoardArgs {
    pub fn puzzle(&self, _output: &super::output::OutputArgs) -> Result<Puzzle> {
        Ok(Puzzle::new(value::size(&self.board)?))
    }
}
