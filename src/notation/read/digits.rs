//! Columns with nothing between them: `2413`, `7: 15863724`.

use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample, mostly, usual};
use super::numbering::{Numbering, Span, are_in_range, fit_as_columns};
use super::record::Record;
use super::words::{Word, is_decimal, is_digits, is_prose, letters, words};
use super::{Board, InputFormat};
use crate::Result;

pub(super) const FAMILY: Family = Family { format: InputFormat::Digits, propose, resembles };

/// There are ten digits. A few more make a wrong board; many more, some other number.
const LONGEST: usize = 12;

struct Digits {
    n: usize,
    numbering: Numbering,
    /// The letters of the label that boards have.
    label: String,
    boards: u64,
    board: Board,
}

fn entries(word: &str) -> impl Iterator<Item = (i64, &str)> {
    word.bytes().enumerate().map(|(at, digit)| (i64::from(digit - b'0'), &word[at..=at]))
}

fn numbers(word: &str) -> impl Iterator<Item = i64> {
    entries(word).map(|(number, _)| number)
}

/// The words of `text` that are only digits and no timings, each with the text before it.
fn candidates(text: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    let words = words(text.trim_end().trim_end_matches('.'));
    let is_timing = |word: &Word| {
        let next = text[word.start + word.text.len()..].split_whitespace().next().unwrap_or("");
        let unit = next.trim_end_matches(['.', ',', ')']);
        matches!(unit, "s" | "ms" | "us" | "µs" | "ns" | "sec") || unit.ends_with("seconds")
    };
    words
        .filter(move |word| is_digits(word.text) && !is_timing(word))
        .map(|word| (&text[..word.start], word.text))
}

/// The record's longest number and its label, if it is like a board, and the other numbers are
/// boards too or are few enough to be a serial number and a timing.
fn likely_board<'a>(record: &Record<'a>) -> Option<(&'a str, &'a str)> {
    const LOOKED_AT: usize = 8;
    let numbers_here = candidates(record.text).take(LOOKED_AT);
    let (before, word) = numbers_here.clone().max_by_key(|(_, word)| word.len())?;
    let others = numbers_here.filter(|(_, other)| other.len() != word.len()).count();
    let shortest = if words(record.text).nth(1).is_none() { 3 } else { 4 };
    let is_like = (shortest..=10).contains(&word.len()) && are_in_range(numbers(word), word.len());
    (is_like && others <= 2).then_some((before, word))
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let is_named = sample.is_named(FAMILY.format);
    let mut boards: Vec<_> = sample.data().filter_map(likely_board).collect();
    if is_named && boards.is_empty() {
        boards.extend(sample.data().filter_map(|record| candidates(record.text).last()));
    }
    let n = usual(boards.iter().map(|(_, word)| word.len()))?;
    let label = usual(boards.iter().map(|(before, _)| letters(before)))?;
    let spans: Vec<Span> = boards.iter().map(|(_, word)| numbers(word).collect()).collect();
    let fit = fit_as_columns(&spans, n).or(is_named.then_some(Fit::Poor))?;
    // One number may well be a total.
    let fit =
        if boards.len() == 1 && !is_permutation(boards[0].1) { fit.min(Fit::Fair) } else { fit };
    let shown = spans.iter().filter(|span| span.count == n).map(|span| span.base(n));
    let numbering = Numbering::settle(sample, shown);
    let digits = Digits { n, numbering, label, boards: 0, board: Board::default() };
    Some(numbering.propose(digits, fit, "digits", sample))
}

fn is_date(word: &str) -> bool {
    word.split('-').map(str::len).eq([4, 2, 2])
}

fn is_permutation(word: &str) -> bool {
    let taken = numbers(word).fold(0u32, |taken, digit| taken | 1 << digit);
    word.len() <= 10 && [taken, taken >> 1].contains(&((1 << word.len()) - 1))
}

fn resembles(record: &Record) -> bool {
    let is_board = |(_, word): (_, &str)| word.len() >= 4 && is_permutation(word);
    !is_prose(record.text) && likely_board(record).is_some_and(is_board)
}

impl Digits {
    /// Whether a short number that stands alone is the size, a serial number or the total.
    fn is_count(&self, word: &str) -> bool {
        let counts = [self.n as u64, self.boards, self.boards + 1];
        2 * word.len() <= self.n
            && (self.boards == 0 || word.parse().is_ok_and(|number| counts.contains(&number)))
    }

    /// Whether `text` ends in a board whose empty rows are -1, as in `024-1-1`.
    fn is_unfinished(&self, text: &str) -> bool {
        let word = text.rsplit([' ', '\t', ':', '=']).find(|word| !word.is_empty()).unwrap_or("");
        let rows = word.replace("-1", "0");
        rows.len() < word.len() && rows.len() == self.n && is_digits(&rows) && !is_date(word)
    }

    /// Whether `before` is the boards' own label, and so what follows it is a board.
    fn is_introduced_by(&self, before: &str) -> bool {
        !self.label.is_empty()
            && before.trim_end().ends_with([':', '='])
            && letters(before) == self.label
    }

    fn is_damaged(&self, word: &str) -> bool {
        word.len().abs_diff(self.n) <= 1
            && !is_decimal(word)
            && !word.starts_with(['#', '('])
            && mostly(word.chars().map(|c| c.is_ascii_digit()))
    }
}

impl Notation for Digits {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        let (text, mut outcome) = (record.text, Outcome::Passed);
        let in_prose = is_prose(text);
        let has_label = words(text).take(8).any(|word| letters(&text[..word.start]) == self.label);
        let is_lone = words(text).nth(1).is_none();
        if record.is_data() && self.is_unfinished(text) {
            return Ok(Outcome::Unreadable);
        }
        for (before, word) in candidates(text).filter(|_| record.is_data()) {
            let is_board = match word.len() {
                length if length > LONGEST => return Ok(Outcome::Unreadable),
                _ if record.is_list() || self.is_introduced_by(before) => true,
                _ if is_lone => !self.is_count(word),
                length if !in_prose || (has_label && !self.label.is_empty()) => 2 * length > self.n,
                length => length == self.n && (is_permutation(word) || !is_prose(before)),
            };
            if is_board {
                self.numbering.fill(&mut self.board, (record.line, word.len()), entries(word))?;
                emit(&self.board)?;
                (self.boards, outcome) = (self.boards + 1, Outcome::Taken);
            }
        }
        let is_ours =
            record.is_data() && (!in_prose || is_lone || (has_label && !self.label.is_empty()));
        let is_damaged =
            || words(text).any(|word| !is_digits(word.text) && self.is_damaged(word.text));
        Ok(if outcome == Outcome::Passed && is_ours && is_damaged() {
            Outcome::Unreadable
        } else {
            outcome
        })
    }

    fn restart(&mut self) {
        self.boards = 0;
    }
}
