//! From the pattern of a list's faults to the slip in the program that wrote it.

use std::fmt;

use super::fault::{Fault, Line};
use super::roll::Tally;
use crate::Reading;
use crate::notation::read::{Board, Flaw};

/// A likely mistake in the solver that wrote a list. It prints as a sentence of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Rows and columns are always right, but queens share diagonals of both directions.
    NoDiagonalTest,
    /// Queens share only diagonals that run from the top left to the bottom right.
    NoFallingDiagonalTest,
    /// Queens share only diagonals that run from the bottom left to the top right.
    NoRisingDiagonalTest,
    /// Queens share only columns.
    NoColumnTest,
    /// All the boards are equal, or empty.
    SharedBoard,
    /// Rows are lists of characters, not strings. This alone does not make a list wrong.
    CharacterLists,
    /// The boards of the wrong size are solutions for another n.
    LeftoverBoards,
    /// There is one solution where there should be more.
    OnlyOneSolution,
    /// The missing boards are the mirror images of boards that are there.
    NoMirrorImages,
    /// There is one board from each symmetry class, where all were asked for.
    OnlySymmetryClasses,
}

impl Mistake {
    /// Its name in JSON, such as `no-diagonal-test`.
    pub fn name(self) -> &'static str {
        self.texts().0
    }

    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::NoDiagonalTest => (
                "no-diagonal-test",
                "no diagonal test: rows and columns are right, but queens share diagonals",
            ),
            Self::NoFallingDiagonalTest => (
                "no-falling-diagonal-test",
                "only one of the two diagonals is tested; the other is \\, where row - column is equal",
            ),
            Self::NoRisingDiagonalTest => (
                "no-rising-diagonal-test",
                "only one of the two diagonals is tested; the other is /, where row + column is equal",
            ),
            Self::NoColumnTest => (
                "no-column-test",
                "no column test: rows and diagonals are right, but queens share columns",
            ),
            Self::SharedBoard => (
                "shared-board",
                "every stored board is the same object, mutated after it was stored; store a copy",
            ),
            Self::CharacterLists => (
                "character-lists",
                "rows are lists of characters; a judge that expects strings needs each row joined",
            ),
            Self::LeftoverBoards => (
                "leftover-boards",
                "boards are left over from an earlier call with another n; start each call with an \
                 empty list",
            ),
            Self::OnlyOneSolution => (
                "only-one-solution",
                "the search stops at the first solution; record it, and go on backtracking",
            ),
            Self::NoMirrorImages => (
                "no-mirror-images",
                "mirror images are missing: half of the board is searched, and the other half not \
                 added",
            ),
            Self::OnlySymmetryClasses => (
                "only-symmetry-classes",
                "rotations and mirror images are left out; if that is meant, check with --unique",
            ),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.texts().1)
    }
}

/// What the boards so far have in common.
#[derive(Default)]
pub(super) struct Symptoms {
    right: u64,
    attacked: u64,
    /// The set of lines along which those boards have attacks.
    lines: u8,
    leftovers: u64,
    otherwise_wrong: u64,
    /// The first board, for as long as all are equal to it.
    common: Option<Board>,
    varied: bool,
}

impl Symptoms {
    pub fn observe(&mut self, board: &Board, fault: Option<&Fault>) {
        match fault {
            None => self.right += 1,
            Some(Fault::Attack { lines, .. }) => {
                self.attacked += 1;
                self.lines |= lines;
            }
            Some(Fault::Size { solves_its_own: true, .. }) if board.size > 0 => self.leftovers += 1,
            Some(_) => self.otherwise_wrong += 1,
        }
        if !self.varied {
            let Board { size, queens, flaw, .. } = self.common.get_or_insert_with(|| board.clone());
            let is_whole = matches!(board.flaw, None | Some(Flaw::NoRows | Flaw::OffBoard { .. }));
            self.varied =
                !is_whole || (*size, &*queens, &*flaw) != (board.size, &board.queens, &board.flaw);
        }
    }

    pub fn diagnose(&self, reading: &Reading, tally: Option<&Tally>) -> Vec<Mistake> {
        let wrong = self.attacked + self.leftovers + self.otherwise_wrong;
        let duplicates = tally.map_or(0, |tally| tally.duplicates);
        let is_empty = self.common.as_ref().is_some_and(|board| board.queens.is_empty());
        let is_shared =
            !self.varied && (reading.boards() > 1 || is_empty) && wrong + duplicates > 0;
        let causes = if is_shared {
            [Some(Mistake::SharedBoard), None, None]
        } else {
            let others = self.right + self.attacked;
            let has_leftovers = self.leftovers > 0 && others > 0;
            let omission =
                tally.and_then(|tally| tally.omission).filter(|_| wrong == self.leftovers);
            [self.missing_test(), has_leftovers.then_some(Mistake::LeftoverBoards), omission]
        };
        let form = reading.character_lists.then_some(Mistake::CharacterLists);
        causes.into_iter().chain([form]).flatten().collect()
    }

    /// A missing test lets through more wrong boards than there are right ones.
    fn missing_test(&self) -> Option<Mistake> {
        const DIAGONALS: u8 = Line::Falling.bit() | Line::Rising.bit();
        if self.attacked < self.right.max(2) || self.otherwise_wrong > 0 {
            return None;
        }
        [
            (DIAGONALS, Mistake::NoDiagonalTest),
            (Line::Falling.bit(), Mistake::NoFallingDiagonalTest),
            (Line::Rising.bit(), Mistake::NoRisingDiagonalTest),
            (Line::Column.bit(), Mistake::NoColumnTest),
        ]
        .into_iter()
        .find_map(|(lines, mistake)| (lines == self.lines).then_some(mistake))
    }
}
