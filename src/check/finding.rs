use std::fmt;

use super::drawing;
use super::fault::{Fault, Line};
use crate::Square;
use crate::notation::read::Board;

/// A larger board keeps only the queens near its fault.
const MAX_QUEENS_KEPT: usize = 10_000;

/// A board in a [`Report`](crate::Report), and what was found about it.
///
/// It prints as its place and reason, with a small drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its line, and its number among the boards.
    place: Option<(u64, u64)>,
    reason: String,
    size: usize,
    queens: Vec<Square>,
    clash: Vec<Square>,
    empty_row: Option<usize>,
    /// What the text calls the first row and column.
    pub(super) base: usize,
}

impl Finding {
    /// The line of the input on which the board starts, from 1. A missing board has none.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|(line, _)| line)
    }

    /// The board's place among those of the input, from 1. A missing board has none.
    pub fn number(&self) -> Option<u64> {
        self.place.map(|(_, number)| number)
    }

    /// What is wrong, in one line; or `a solution`.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The board's own side; 0 if its text could not be read.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Its queens, from the top row down. Of more than 10,000, only those near the fault.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The squares at fault: two queens that attack each other, a queen on a blocked square, or
    /// the square of a puzzle's queen that the board lacks. Other faults have none.
    pub fn clash(&self) -> &[Square] {
        &self.clash
    }

    /// The row that has no queen, if that is the fault.
    pub fn empty_row(&self) -> Option<usize> {
        self.empty_row
    }

    pub(super) fn of(board: &Board, number: u64, fault: Option<&Fault>, base: usize) -> Self {
        let (clash, empty_row) = match fault.copied() {
            Some(Fault::Attack { queens, .. }) => (queens.to_vec(), None),
            Some(Fault::Blocked(square) | Fault::Removed(square)) => (vec![square], None),
            Some(Fault::EmptyRow(row)) => (Vec::new(), Some(row)),
            Some(Fault::Flawed | Fault::Size { .. }) | None => (Vec::new(), None),
        };
        let reason = fault.map_or_else(|| "a solution".into(), |fault| explain(fault, board, base));
        Self { clash, empty_row, ..Self::new(Some((board.line, number)), reason, board.size, base) }
            .with_queens(board.queens.len(), board.squares())
    }

    pub(super) fn new(place: Option<(u64, u64)>, reason: String, size: usize, base: usize) -> Self {
        Self { place, reason, size, queens: Vec::new(), clash: Vec::new(), empty_row: None, base }
    }

    pub(super) fn with_queens(
        mut self,
        count: usize,
        queens: impl Iterator<Item = Square>,
    ) -> Self {
        let [rows, columns] = drawing::window(&self);
        let is_near = |queen: &Square| rows.contains(&queen.row) && columns.contains(&queen.column);
        self.queens = queens.filter(|queen| count <= MAX_QUEENS_KEPT || is_near(queen)).collect();
        self
    }

    /// The first line of its text.
    pub(super) fn heading(&self) -> String {
        match self.place {
            Some((line, number)) => format!("line {line}, board {number}: {}", self.reason),
            None => self.reason.clone(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading())?;
        drawing::lines(self).iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

fn explain(fault: &Fault, board: &Board, base: usize) -> String {
    let name = |square: Square| format!("{},{}", square.row + base, square.column + base);
    let n = board.size;
    match *fault {
        Fault::Flawed => board.flaw.iter().map(|flaw| flaw.describe(n, base)).collect(),
        Fault::Size { expected, .. } => {
            format!("wrong size: {n} × {n}, not {expected} × {expected}")
        }
        Fault::EmptyRow(row) => format!("row {} has no queen", row + base),
        Fault::Attack { along, queens: [first, second], .. } => {
            let line = match along {
                Line::Row => {
                    let queens = board.squares().filter(|queen| queen.row == first.row).count();
                    format!("row {}, which has {queens} queens", first.row + base)
                }
                Line::Column => format!("column {}", first.column + base),
                Line::Falling | Line::Rising => "a diagonal".into(),
            };
            let (first, second) = (name(first), name(second));
            format!("the queens at {first} and {second} attack each other along {line}")
        }
        Fault::Blocked(queen) => format!("the queen at {} is on a blocked square", name(queen)),
        Fault::Removed(queen) => format!("the puzzle's queen at {} is not there", name(queen)),
    }
}
