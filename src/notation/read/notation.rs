//! What a notation is. Each is a module of its own, listed in [`FAMILIES`].

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::record::Record;
use super::{Board, InputFormat, Request, algebraic, columns, digits, fen, grid, pairs};
use crate::{Error, Result};

pub(super) const FAMILIES: [Family; 6] =
    [grid::FAMILY, columns::FAMILY, digits::FAMILY, pairs::FAMILY, algebraic::FAMILY, fen::FAMILY];

pub(super) struct Family {
    pub format: InputFormat,
    /// Fixes all that can vary, such as the symbols or the base, if the sample may be of this kind.
    pub propose: fn(&Sample) -> Option<Proposal>,
    /// Whether a record is so like a board of this kind that no notation may skip it as text.
    pub resembles: fn(&Record) -> bool,
}

/// The first part of the input.
pub(super) struct Sample<'a> {
    pub records: &'a [Record<'a>],
    /// Whether it is all of the input.
    pub is_whole: bool,
    pub request: Request,
}

impl Sample<'_> {
    /// The records that can be boards.
    pub fn data(&self) -> impl Iterator<Item = &Record<'_>> + Clone {
        self.records.iter().filter(|record| record.is_data())
    }

    /// Whether the caller has named `format`.
    pub fn is_named(&self, format: InputFormat) -> bool {
        self.request.hints.format == Some(format)
    }
}

pub(super) struct Proposal {
    pub notation: Box<dyn Notation>,
    pub fit: Fit,
    /// How it reads boards, to follow "read 92 boards as".
    pub manner: String,
    /// What the sample leaves open, to be raised if this proposal is chosen.
    pub doubt: Option<Error>,
    pub character_lists: bool,
}

impl Proposal {
    pub fn new(notation: impl Notation + 'static, fit: Fit, manner: impl Into<String>) -> Self {
        let (notation, manner) = (Box::new(notation), manner.into());
        Self { notation, fit, manner, doubt: None, character_lists: false }
    }
}

/// How natural a reading is. Only the best compete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Poor,
    Fair,
    Good,
    /// The input says what it is.
    Declared,
}

/// Turns records into boards.
pub(super) trait Notation {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome>;

    /// Hands over the board that is still being gathered, if boards span records.
    fn flush(&mut self, _emit: Emit) -> Result<()> {
        Ok(())
    }

    /// Forgets the boards of the sample, which is about to be read again.
    fn restart(&mut self) {}
}

pub(super) type Emit<'a> = &'a mut dyn FnMut(&Board) -> Result<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Taken,
    /// It is not in this notation.
    Passed,
    /// It is a board in this notation, but too damaged to read.
    Unreadable,
}

/// The most frequent of `values`; of several, the greatest.
pub(super) fn usual<T: Ord + Hash>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = FxHashMap::default();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0usize) += 1);
    counts.into_iter().map(|(value, count)| (count, value)).max().map(|(_, value)| value)
}

/// Whether more than half of `answers` are yes.
pub(super) fn mostly(answers: impl IntoIterator<Item = bool>) -> bool {
    answers.into_iter().map(|yes| if yes { 1i64 } else { -1 }).sum::<i64>() > 0
}
