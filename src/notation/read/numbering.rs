//! What the notations with numbers share: whether they count from 0 or from 1.

use super::board::require_room;
use super::notation::{Fit, Notation, Proposal, Sample, mostly};
use super::{Board, Flaw};
use crate::{Error, Result};

/// What one board's numbers show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub count: usize,
    zeros: usize,
    ones: usize,
    largest: i64,
}

impl FromIterator<i64> for Span {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::default(), |span, number| Self {
            count: span.count + 1,
            zeros: span.zeros + usize::from(number == 0),
            ones: span.ones + usize::from(number == 1),
            largest: span.largest.max(number),
        })
    }
}

impl Span {
    /// The only base that puts all the numbers on a board of side `n`, if just one does.
    pub fn base(&self, n: usize) -> Option<u32> {
        match (self.zeros > 0, self.largest == n as i64) {
            (true, false) => Some(0),
            (false, true) => Some(1),
            _ => None,
        }
    }

    fn is_on_board(&self) -> bool {
        self.largest + i64::from(self.zeros > 0) <= self.count as i64
    }
}

/// Whether most of `numbers` could be columns on a board of side `n`, as statistics could not.
pub(super) fn are_in_range(numbers: impl Iterator<Item = i64>, n: usize) -> bool {
    numbers.map(|number| if number <= n as i64 { 1 } else { -3 }).sum::<i64>() >= 0
}

/// How natural it is to take each of `lists` for a board, and not for a matrix's row or a pair.
pub(super) fn fit_as_columns(lists: &[Span], n: usize) -> Option<Fit> {
    let is_binary = |list: &Span| list.zeros + list.ones == list.count;
    let is_matrix_row = |list: &Span| is_binary(list) && list.ones == 1;
    match n {
        0 | 1 => Some(Fit::Fair),
        2 if lists.iter().all(Span::is_on_board) => Some(Fit::Good),
        2 => Some(Fit::Poor),
        _ if lists.len() > 1 && mostly(lists.iter().map(is_matrix_row)) => None,
        _ if mostly(lists.iter().map(is_binary)) => Some(Fit::Fair),
        _ => Some(Fit::Good),
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    pub base: u32,
    is_settled: bool,
}

impl Numbering {
    /// The base that most boards show; in a tie, that of the first to show one.
    pub fn settle(sample: &Sample, shown: impl Iterator<Item = Option<u32>>) -> Self {
        let shown: Vec<u32> = shown.flatten().collect();
        let votes = |base: u32| shown.iter().filter(|&&shown| shown == base).count();
        let winner = shown.first().map(|&first| first ^ u32::from(votes(first ^ 1) > votes(first)));
        let base = sample.request.hints.base.or(winner);
        Self { base: base.unwrap_or(0), is_settled: base.is_some() }
    }

    pub fn propose(
        self,
        notation: impl Notation + 'static,
        fit: Fit,
        name: &str,
        sample: &Sample,
    ) -> Proposal {
        let mut proposal =
            Proposal::new(notation, fit, format!("{name}, counting from {}", self.base));
        // A board that shows no base is wrong in both, so a verdict does not depend on it.
        if !self.is_settled && sample.request.verdicts_only && sample.is_whole {
            proposal.manner += " (no board shows whether from 0 or 1; --input-base says which)";
        } else if !self.is_settled {
            proposal.doubt = Some(Error::invalid(
                "the numbers could count from 0 or from 1; say which with --input-base 0 or 1",
            ));
        }
        proposal
    }

    /// The row or column that `number` names on a board of side `n`.
    pub fn index(self, number: i64, n: usize) -> Option<u32> {
        let index = number.checked_sub(self.base.into())?;
        u32::try_from(index).ok().filter(|&index| (index as usize) < n)
    }

    /// Makes `board` the one with these `columns`, of which -1 is a row with no queen.
    pub fn fill<'a>(
        self,
        board: &mut Board,
        (line, n): (u64, usize),
        columns: impl Iterator<Item = (i64, &'a str)>,
    ) -> Result<()> {
        require_room(n, line)?;
        board.reset(line, n);
        board.queens.reserve(n);
        for (row, (number, text)) in (0..).zip(columns) {
            match self.index(number, n) {
                Some(column) => board.queens.push((row, column)),
                None if number == -1 => {}
                None => board.spoil(|| Flaw::OffBoard {
                    text: format!("column {}", crate::error::quote(text).replace('\'', "")),
                    counting_from: Some(self.base),
                }),
            }
        }
        Ok(())
    }
}
