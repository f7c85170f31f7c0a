//! Running the search backwards, for those who watch it. Solving needs none of this.
//!
//! No history is kept: each position can be reached in one way only, so it shows the last step.

use super::{Search, Step};
use crate::Square;

impl Search {
    /// The step that led here, unless this is the start.
    pub fn last_step(&self) -> Option<Step> {
        if self.announced {
            return Some(Step::Solution);
        }
        let Some(column) = self.column.checked_sub(1) else {
            return self.queens().last().map(Step::Place);
        };
        // A safe square that the search has passed must have held a queen.
        let passed = Square::new(self.queens.len(), column);
        Some(if self.allows(passed) { Step::TakeBack(passed) } else { Step::Reject(passed) })
    }

    /// Undoes the last step, if there is one.
    pub fn undo(&mut self) {
        match self.last_step() {
            None => {}
            Some(Step::Solution) => self.announced = false,
            Some(Step::Reject(square)) => self.column = square.column,
            Some(Step::Place(Square { row, column })) => {
                self.memory.take_back(row, column);
                self.queens.pop();
                self.column = column;
            }
            Some(Step::TakeBack(Square { row, column })) => {
                self.memory.place(row, column);
                self.queens.push(column);
                // She left because the board was full, or because the row below was used up.
                self.announced = self.queens.len() == self.board.n;
                self.column = if self.announced { 0 } else { self.board.n };
            }
        }
    }
}
