//! The roll call of `--all`: which solutions are present, which twice, and which not at all.
//!
//! Only solutions are entered, so the number missing is the total less the number of distinct
//! ones. Solutions are listed only to show the first few that are missing.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Finding;
use super::mistake::Mistake;
use super::seen::Seen;
use crate::board::{MAX_SMALL, symmetry};
use crate::notation::read::Board;
use crate::{Control, Count, Error, Puzzle, Result, Solve, Square};

/// The largest side whose total takes only a moment.
const MAX_SIDE: usize = 19;
/// How many solutions keep their place in the input, for a duplicate to point back to.
const MAX_PLACES: usize = 1 << 20;

pub(super) struct Roll<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    shown: usize,
    /// How many symmetry classes there are, unless this is a puzzle.
    classes: Option<u128>,
    seen: Seen,
    /// The hash, line and number of the first distinct solutions.
    places: Vec<(u64, u64, u64)>,
    columns: Vec<u32>,
    tally: Tally,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub unique: bool,
    /// How many boards a full list has.
    pub expected: u128,
    pub duplicates: u64,
    pub missing: u128,
    pub duplicate_boards: Vec<Finding>,
    pub missing_boards: Vec<Finding>,
    /// The mistake that would leave out just the boards that are missing.
    pub omission: Option<Mistake>,
}

pub(super) fn require_within_reach(puzzle: &Puzzle, unique: bool) -> Result<()> {
    let n = puzzle.size();
    if unique && !puzzle.is_empty_board() {
        return Err(Error::invalid("symmetry classes need an empty board, not a puzzle"));
    }
    if n.saturating_sub(puzzle.queens().count()) <= MAX_SIDE || is_mostly_blocked(puzzle) {
        return Ok(());
    }
    let (limit, request) = match puzzle.is_empty_board() {
        true => (format!("n up to {MAX_SIDE}"), format!("n = {n}")),
        false => (format!("a puzzle with up to {MAX_SIDE} open rows"), "this one".into()),
    };
    Err(Error::limit(format!(
        "--all takes {limit}, as the total for {request} would take too long; \
         without it, each board is still checked"
    )))
}

/// Whether its rows leave no more choices than those of the largest empty board allowed.
fn is_mostly_blocked(puzzle: &Puzzle) -> bool {
    const LARGEST: usize = 64;
    let n = puzzle.size();
    let is_open = |square: Square| {
        !puzzle.is_blocked(square) && puzzle.queens().all(|queen| !queen.attacks(square))
    };
    let choices = |row| (0..n).filter(|&column| is_open(Square::new(row, column))).count() as f64;
    n <= LARGEST && (0..n).map(choices).product::<f64>() <= (MAX_SIDE as f64).powi(MAX_SIDE as i32)
}

impl<'a> Roll<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        unique: bool,
        shown: usize,
        control: &'a Control,
    ) -> Result<Self> {
        require_within_reach(puzzle, unique)?;
        let count = Count::new(puzzle).control(control);
        let (expected, classes) = if puzzle.is_empty_board() {
            let classes = count.classes()?;
            (if unique { classes.unique() } else { classes.total() }, Some(classes.unique()))
        } else {
            (count.total()?, None)
        };
        let tally = Tally { unique, expected, ..Tally::default() };
        let (seen, places, columns) = (Seen::new(puzzle.size()), Vec::new(), Vec::new());
        Ok(Self { puzzle, control, shown, classes, seen, places, columns, tally })
    }

    /// Whether the full list is empty.
    pub fn is_of_nothing(&self) -> bool {
        self.tally.expected == 0
    }

    /// Enters `board`, which must be a solution.
    pub fn enter(&mut self, board: &Board, number: u64, base: usize) -> Result<()> {
        self.columns.clear();
        self.columns.extend(board.queens.iter().map(|&(_, column)| column));
        if self.tally.unique {
            let least = images(&self.columns).into_iter().min().unwrap_or_default();
            self.columns.iter_mut().zip(least).for_each(|(column, least)| *column = least.into());
        }
        let hash = || FxBuildHasher.hash_one(&self.columns);
        if self.seen.insert(&self.columns)? {
            if self.places.len() < MAX_PLACES {
                self.places.push((hash(), board.line, number));
            }
            return Ok(());
        }
        self.tally.duplicates += 1;
        if self.tally.duplicate_boards.len() < self.shown {
            let hash = hash();
            let earlier = match self.places.iter().find(|place| place.0 == hash) {
                Some((_, line, number)) => format!("board {number} (line {line})"),
                None => "an earlier board".into(),
            };
            let reason = match self.tally.unique {
                true => format!("duplicate: in the same symmetry class as {earlier}"),
                false => format!("duplicate of {earlier}"),
            };
            let finding = Finding::new(Some((board.line, number)), reason, board.size, base);
            self.tally.duplicate_boards.push(finding.with_queens(board.size, board.squares()));
        }
        Ok(())
    }

    pub fn close(mut self, base: usize) -> Result<Tally> {
        self.tally.missing = self.tally.expected - u128::from(self.seen.len());
        if self.tally.missing > 0 {
            self.tally.missing_boards = self.first_missing(base)?;
            self.tally.omission = self.omission()?;
        }
        Ok(self.tally)
    }

    fn first_missing(&self, base: usize) -> Result<Vec<Finding>> {
        const COLUMNS_NAMED: usize = 32;
        let solve = Solve::new(self.puzzle).unique(self.tally.unique).control(self.control);
        let absent = solve.iter()?.filter(|solution| {
            !solution.as_ref().is_ok_and(|solution| self.seen.contains(solution.columns()))
        });
        let findings = absent.take(self.tally.missing.min(self.shown as u128) as usize);
        findings
            .map(|solution| {
                let solution = solution?;
                let n = solution.size();
                let named = solution.queens().take(COLUMNS_NAMED);
                let columns: String = named.map(|q| format!(" {}", q.column + base)).collect();
                let what = if self.tally.unique { "class of the board" } else { "board" };
                let more = if n > COLUMNS_NAMED { " …" } else { "" };
                let reason = format!("missing: the {what} with columns{columns}{more}");
                Ok(Finding::new(None, reason, n, base).with_queens(n, solution.queens()))
            })
            .collect()
    }

    fn omission(&self) -> Result<Option<Mistake>> {
        let (n, present) = (self.puzzle.size(), u128::from(self.seen.len()));
        let Tally { unique, expected, missing, .. } = self.tally;
        if present == 1 {
            return Ok(Some(Mistake::OnlyOneSolution));
        }
        if unique || self.classes.is_none() {
            return Ok(None);
        }
        // How many solutions are present without any of the chosen images of them.
        let alone = |chosen: std::ops::Range<usize>| {
            u128::from(self.seen.count(n, |columns| {
                images(columns)[chosen.clone()].iter().all(|image| {
                    let image = &image.map(u32::from)[..n];
                    image == columns || !self.seen.contains(image)
                })
            }))
        };
        if self.classes == Some(present) && alone(1..8) == present {
            return Ok(Some(Mistake::OnlySymmetryClasses));
        }
        // An odd board's middle column may be all there or all gone, so a half is not exact.
        if 4 * missing.min(present) >= expected {
            for mirror in [1..2, 2..3] {
                self.control.proceed()?;
                let alone = alone(mirror);
                if alone == missing || (alone == present && 3 * present >= expected) {
                    return Ok(Some(Mistake::NoMirrorImages));
                }
            }
        }
        Ok(None)
    }
}

/// The solution itself, then its two mirror images, then the other five.
fn images(columns: &[u32]) -> [[u8; MAX_SMALL]; 8] {
    let mut narrow = [0; MAX_SMALL];
    narrow.iter_mut().zip(columns).for_each(|(narrow, &column)| *narrow = column as u8);
    symmetry::images(&narrow[..columns.len()])
}
