//! Squares, placements and puzzles: the words that every engine shares.

mod placement;
mod puzzle;
mod small;
pub(crate) mod symmetry;

pub use placement::Placement;
pub(crate) use puzzle::Diagonal;
pub use puzzle::Puzzle;
pub(crate) use small::{MAX_SMALL, SmallBoard};

/// A square. Rows count from the top and columns from the left, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Its row.
    pub row: usize,
    /// Its column.
    pub column: usize,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Whether queens here and on `other` share a row, a column or a diagonal.
    pub fn attacks(self, other: Square) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        self != other && (down == 0 || across == 0 || down == across)
    }
}

impl From<(usize, usize)> for Square {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}
