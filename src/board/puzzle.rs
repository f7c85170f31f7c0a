use std::collections::BTreeSet;

use super::Square;
use crate::{Error, Result};

/// A board to fill, perhaps with queens already placed and squares blocked.
///
/// A plain size converts to the empty board, so calls that take a puzzle also take `8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: usize,
    queens: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
}

impl Puzzle {
    /// The empty `size` × `size` board.
    pub fn new(size: usize) -> Self {
        Self { size, queens: BTreeSet::new(), blocked: BTreeSet::new() }
    }

    /// Puts a queen on `square`. It fails if the square is off the board.
    pub fn place(&mut self, square: impl Into<Square>) -> Result<&mut Self> {
        self.queens.insert(self.on_board(square.into())?);
        Ok(self)
    }

    /// Forbids a queen on `square`. It fails if the square is off the board.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<&mut Self> {
        self.blocked.insert(self.on_board(square.into())?);
        Ok(self)
    }

    /// The board's side, n.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The placed queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.queens.iter().copied()
    }

    /// Whether a queen is forbidden on `square`.
    pub fn is_blocked(&self, square: impl Into<Square>) -> bool {
        self.blocked.contains(&square.into())
    }

    /// Whether nothing is placed or blocked.
    pub(crate) fn is_empty_board(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    fn on_board(&self, square: Square) -> Result<Square> {
        let (Square { row, column }, n) = (square, self.size);
        if row.max(column) >= n {
            return Err(Error::invalid(format!(
                "square {row},{column} is off the {n} × {n} board"
            )));
        }
        Ok(square)
    }
}

impl From<usize> for Puzzle {
    fn from(size: usize) -> Self {
        Self::new(size)
    }
}

impl From<&Puzzle> for Puzzle {
    fn from(puzzle: &Puzzle) -> Self {
        puzzle.clone()
    }
}
