//! A puzzle with queens on some of its rows.

use super::bits::{Bits, Diagonals};
use super::watch::Watch;
use crate::{Puzzle, Result, Square};

/// The column of a row that has no queen.
pub(super) const EMPTY: u32 = u32::MAX;

/// A puzzle with some queens on it, none attacked or on a blocked square.
#[derive(Clone)]
pub(super) struct Partial<'a> {
    pub puzzle: &'a Puzzle,
    /// The column of each row's queen, or [`EMPTY`].
    pub columns: Vec<u32>,
    /// The diagonals that queens hold or the puzzle excludes.
    pub diagonals: Diagonals,
}

impl<'a> Partial<'a> {
    /// The puzzle's own queens, which must not clash.
    pub fn new(puzzle: &'a Puzzle, watch: &Watch) -> Result<Self> {
        let mut columns = watch.collect(std::iter::repeat_n(EMPTY, puzzle.size()))?;
        puzzle.queens().for_each(|queen| columns[queen.row] = queen.column as u32);
        Ok(Self { puzzle, columns, diagonals: taken_diagonals(puzzle) })
    }

    /// Puts a queen where an empty row and column cross, if it may stand there.
    #[inline(always)]
    pub fn place_if_open(&mut self, row: u32, column: u32) -> bool {
        let square = Square::new(row as usize, column as usize);
        let open = self.diagonals.are_free(square) && !self.puzzle.is_blocked_singly(square);
        if open {
            self.diagonals.toggle(square);
            self.columns[square.row] = column;
        }
        open
    }

    /// Takes the queen off `row`, and returns its column.
    pub fn lift(&mut self, row: u32) -> Option<u32> {
        let column = std::mem::replace(&mut self.columns[row as usize], EMPTY);
        (column != EMPTY).then(|| {
            self.diagonals.toggle(Square::new(row as usize, column as usize));
            column
        })
    }
}

/// The diagonals that `puzzle` excludes or its queens hold.
pub(super) fn taken_diagonals(puzzle: &Puzzle) -> Diagonals {
    let mut diagonals = Diagonals::new(puzzle.size());
    puzzle.excluded().for_each(|diagonal| _ = diagonals.take(diagonal));
    puzzle.queens().for_each(|queen| _ = diagonals.take_both(queen));
    diagonals
}

/// The rows or columns, as `line` picks, that hold the puzzle's queens.
pub(super) fn lines_of_queens(puzzle: &Puzzle, line: fn(Square) -> usize) -> Bits {
    let mut lines = Bits::new(puzzle.size());
    puzzle.queens().for_each(|queen| _ = lines.insert(line(queen)));
    lines
}

/// The other rows or columns, in order.
pub(super) fn without_queens(
    puzzle: &Puzzle,
    line: fn(Square) -> usize,
) -> impl Iterator<Item = u32> + use<> {
    let taken = lines_of_queens(puzzle, line);
    (0..puzzle.size() as u32).filter(move |&line| !taken.contains(line as usize))
}
