//! Checking and converting other people's boards.

mod convert;
mod drawing;
mod fault;
mod finding;
mod mistake;
mod report;
mod roll;
mod seen;

use std::io::Read;

pub use convert::{Convert, convert};
pub use finding::Finding;
pub use mistake::Mistake;
pub use report::Report;

use crate::notation::read::{Absence, Boards, Request};
use crate::{Control, Error, InputHints, Puzzle, Result};
use fault::Judge;
use mistake::Symptoms;
use roll::Roll;

/// How many boards a report names, and draws, unless it is asked for another number.
const WRONG_NAMED: usize = 10;
const WRONG_DRAWN: usize = 5;
const OTHERS_DRAWN: usize = 3;
const MAX_SHOWN: usize = 10_000;

/// Says whether each board in `input` is a solution. [`Check`] has the options.
///
/// ```
/// let report = queens::check(".Q..\n...Q\nQ...\n...Q\n".as_bytes())?;
/// assert!(!report.is_ok());
/// let reason = report.wrong_boards()[0].reason();
/// assert_eq!(reason, "the queens at 1,3 and 3,3 attack each other along column 3");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn check(input: impl Read) -> Result<Report> {
    Check::new().run(input)
}

/// Checks boards in any notation, with options. [`check`](fn@check) is the short form.
///
/// ```
/// use queens::{Check, Mistake};
///
/// let report = Check::new().all(true).run(".Q..\n...Q\nQ...\n..Q.\n".as_bytes())?;
/// assert_eq!((report.boards(), report.invalid(), report.missing()), (1, 0, Some(1)));
/// assert_eq!(report.mistakes(), [Mistake::OnlyOneSolution]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    all: bool,
    unique: bool,
    size: Option<usize>,
    puzzle: Option<Puzzle>,
    hints: InputHints,
    one_based: bool,
    show: Option<usize>,
    control: Control,
}

impl Check {
    /// Asks only that each board be a solution, and that all have one size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks also that the boards be all the solutions, once each, in any order. Up to n = 19.
    pub fn all(mut self, all: bool) -> Self {
        self.all = all;
        self
    }

    /// Asks for exactly one board, any one, from each class under rotation and reflection.
    /// It implies [`all`](Self::all), and is refused with a puzzle.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// Asks for boards of side `n`. Otherwise n is the usual side among the first boards.
    pub fn size(mut self, n: usize) -> Self {
        self.size = Some(n);
        self
    }

    /// Asks that each board keep the placed queens and avoid the blocked squares of `puzzle`.
    pub fn puzzle(mut self, puzzle: impl Into<Puzzle>) -> Self {
        self.puzzle = Some(puzzle.into());
        self
    }

    /// Reads the input as `hints` say.
    pub fn hints(mut self, hints: InputHints) -> Self {
        self.hints = hints;
        self
    }

    /// Numbers rows and columns from 1 in the report's text. Squares still count from 0.
    pub fn one_based(mut self, one_based: bool) -> Self {
        self.one_based = one_based;
        self
    }

    /// Keeps and draws this many wrong, duplicate and missing boards each, up to 10,000.
    /// Otherwise a report keeps ten wrong boards, and three duplicate and three missing.
    pub fn show(mut self, boards: usize) -> Self {
        self.show = Some(boards.min(MAX_SHOWN));
        self
    }

    /// Runs under `control`. Progress is that of counting the solutions, when all are asked for.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Reads `input` to its end and reports on it.
    ///
    /// Wrong boards are a report, not an error. It fails on input that has no boards, is
    /// ambiguous or is past a limit.
    pub fn run(&self, input: impl Read) -> Result<Report> {
        let stated = self.stated_puzzle()?;
        let all = self.all || self.unique;
        if all && let Some(puzzle) = &stated {
            roll::require_within_reach(puzzle, self.unique)?;
        }
        let size = stated.as_ref().map(Puzzle::size);
        let request = Request { hints: self.hints, size, verdicts_only: true };
        let mut boards = Boards::open(input, request, &self.control)?;
        let absence = boards.take_absence();
        let Some(puzzle) = stated.or_else(|| boards.size().map(Puzzle::new)) else {
            let empty = match absence {
                Some(Absence::Text(error)) => return Err(error),
                Some(Absence::Blank) => "input",
                None => "list",
            };
            return Err(Error::invalid(format!(
                "the {empty} is empty; to check an empty list, give --all and --size N"
            )));
        };
        let shown = self.show.unwrap_or(OTHERS_DRAWN);
        let roll = all.then(|| Roll::new(&puzzle, self.unique, shown, &self.control));
        let mut roll = roll.transpose()?;
        match (absence, &roll) {
            // Most formats write an empty list as nothing, and solvers as "no solutions".
            (None, _) | (Some(Absence::Blank), Some(_)) => {}
            (Some(_), Some(roll)) if roll.is_of_nothing() => {}
            (Some(absence), _) => return Err(absence.into()),
        }

        let base = usize::from(self.one_based);
        let (mut judge, mut symptoms) = (Judge::new(&puzzle), Symptoms::default());
        let (mut number, mut invalid) = (0, 0);
        let (mut first, mut wrong) = (Vec::new(), Vec::new());
        let reading = boards.for_each(|board| {
            number += 1;
            let fault = judge.fault(board);
            symptoms.observe(board, fault.as_ref());
            if first.len() < self.show.unwrap_or(WRONG_NAMED) {
                first.push(Finding::of(board, number, fault.as_ref(), base));
            }
            match (fault, &mut roll) {
                (Some(fault), _) => {
                    invalid += 1;
                    if wrong.len() < self.show.unwrap_or(WRONG_NAMED) {
                        wrong.push(Finding::of(board, number, Some(&fault), base));
                    }
                }
                (None, Some(roll)) => roll.enter(board, number, base)?,
                (None, None) => {}
            }
            Ok(())
        })?;
        let tally = roll.map(|roll| roll.close(base)).transpose()?;
        Ok(Report {
            mistakes: symptoms.diagnose(&reading, tally.as_ref()),
            size: puzzle.size(),
            of_puzzle: !puzzle.is_empty_board(),
            wrong_drawn: self.show.unwrap_or(WRONG_DRAWN),
            reading,
            invalid,
            first,
            wrong,
            tally,
        })
    }

    fn stated_puzzle(&self) -> Result<Option<Puzzle>> {
        match (&self.puzzle, self.size) {
            (Some(puzzle), Some(n)) if puzzle.size() != n => Err(Error::invalid(format!(
                "the size given is {n}, but the puzzle has n = {}",
                puzzle.size()
            ))),
            (puzzle, size) => Ok(puzzle.clone().or(size.map(Puzzle::new))),
        }
    }
}
