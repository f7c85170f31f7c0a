//! Counting solutions: the options, and the choice of engine.

use crate::board::{MAX_SMALL, SmallBoard};
use crate::textbook::Search;
use crate::{Classes, Control, Error, Method, Puzzle, Result, count};

/// Counts solutions, with options. [`count`](fn@crate::count) is the short form.
///
/// ```
/// let classes = queens::Count::new(8).classes()?;
/// assert_eq!((classes.total(), classes.unique()), (92, 12));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Count {
    puzzle: Puzzle,
    memory: Option<u64>,
    method: Method,
    control: Control,
}

impl Count {
    /// The solutions of `board`: a size, or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self { puzzle: board.into(), memory: None, method: Method::Auto, control: Control::new() }
    }

    /// Keeps within this many bytes. A cap too small to work is refused, naming one that would.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Counts by `method`.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Runs under `control`.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// How many solutions there are.
    pub fn total(&self) -> Result<u128> {
        if self.method != Method::Auto {
            let mut solutions = Search::new(&self.puzzle, self.method)?.solutions(&self.control);
            return solutions.try_fold(0, |total, solution| solution.map(|_| total + 1));
        }
        let n = self.puzzle.size();
        let board = SmallBoard::of(&self.puzzle).ok_or_else(|| {
            Error::limit(format!("counting takes n from 0 to {MAX_SMALL}, not {n}"))
        })?;
        count::total(&board, self.memory, &self.control)
    }

    /// How the solutions of an empty board fall into classes under rotation and reflection.
    pub fn classes(&self) -> Result<Classes> {
        if !self.puzzle.is_empty_board() {
            return Err(Error::invalid("symmetry classes need an empty board, not a puzzle"));
        }
        Classes::from_total(self.puzzle.size(), self.total()?, &self.control)
    }
}
