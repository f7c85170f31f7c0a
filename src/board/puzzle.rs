use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Square;
use crate::{Error, Result};

/// A board to fill, perhaps with queens already placed and squares blocked.
///
/// A plain size converts to the empty board, so calls that take a puzzle also take `8`.
///
/// ```
/// let mut puzzle = queens::Puzzle::new(8);
/// puzzle.place((0, 3))?.block((1, 0))?;
/// assert_eq!(queens::count(&puzzle)?, 16);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: usize,
    queens: BTreeSet<Square>,
    /// Blocked squares, 64 of a row to a word, which suits dense grids and huge sparse boards.
    blocked: FxHashMap<(usize, usize), u64>,
    /// Excluded diagonals, each with its first place in the list that named them.
    excluded: FxHashMap<Diagonal, usize>,
    /// The length of that list.
    listed: usize,
}

/// A diagonal, numbered from 0 to 2n − 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Diagonal {
    /// The squares with this row + column.
    Sum(usize),
    /// The squares with this row − column + n − 1.
    Difference(usize),
}

impl Diagonal {
    /// The two diagonals through a square of the n × n board.
    pub fn through(Square { row, column }: Square, n: usize) -> [Self; 2] {
        [Self::Sum(row.wrapping_add(column)), Self::Difference(row.wrapping_add(n - 1 - column))]
    }
}

impl Puzzle {
    /// The empty `size` × `size` board.
    pub fn new(size: usize) -> Self {
        let (blocked, excluded) = Default::default();
        Self { size, queens: BTreeSet::new(), blocked, excluded, listed: 0 }
    }

    /// Puts a queen on `square`. It fails if the square is off the board.
    pub fn place(&mut self, square: impl Into<Square>) -> Result<&mut Self> {
        self.queens.insert(self.on_board(square.into())?);
        Ok(self)
    }

    /// Forbids a queen on `square`. It fails if the square is off the board.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<&mut Self> {
        let Square { row, column } = self.on_board(square.into())?;
        *self.blocked.entry((row, column / 64)).or_default() |= 1 << (column % 64);
        Ok(self)
    }

    /// Of the diagonals that an excluded-diagonals file lists, keeps only the first `count`.
    /// It fails if there are fewer.
    pub fn keep_diagonals(&mut self, count: usize) -> Result<&mut Self> {
        if count > self.listed {
            let listed = self.listed;
            return Err(Error::invalid(format!(
                "cannot use the first {count} excluded diagonals: the puzzle lists {listed}"
            )));
        }
        self.excluded.retain(|_, place| *place < count);
        self.listed = count;
        Ok(self)
    }

    /// The board's side, n.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The placed queens, from the top row down.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.queens.iter().copied()
    }

    /// Whether a queen is forbidden on `square`, which is blocked or on an excluded diagonal.
    pub fn is_blocked(&self, square: impl Into<Square>) -> bool {
        let square = square.into();
        let is_excluded = |diagonal| self.excluded.contains_key(diagonal);
        square.row.max(square.column) < self.size
            && (self.is_blocked_singly(square)
                || Diagonal::through(square, self.size).iter().any(is_excluded))
    }

    /// Whether `square` itself was blocked, whatever its diagonals.
    #[inline]
    pub(crate) fn is_blocked_singly(&self, Square { row, column }: Square) -> bool {
        self.blocked.get(&(row, column / 64)).is_some_and(|word| word >> (column % 64) & 1 == 1)
    }

    /// How many squares were blocked singly.
    pub(crate) fn blocked_count(&self) -> usize {
        self.blocked.values().map(|word| word.count_ones() as usize).sum()
    }

    /// Forbids every square of a diagonal that is on the board.
    pub(crate) fn exclude(&mut self, diagonal: Diagonal) {
        self.excluded.entry(diagonal).or_insert(self.listed);
        self.listed += 1;
    }

    /// The excluded diagonals, in no order.
    pub(crate) fn excluded(&self) -> impl ExactSizeIterator<Item = Diagonal> + '_ {
        self.excluded.keys().copied()
    }

    /// Whether nothing is placed or blocked.
    pub(crate) fn is_empty_board(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && self.excluded.is_empty()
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
