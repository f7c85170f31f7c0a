//! The column of each row's queen: `1 3 0 2`, `[2, 4, 1, 3]`, `Solution 1: 1,3,0,2`.

use super::board::MAX_QUEENS;
use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample, mostly, usual};
use super::numbering::{Numbering, Span, are_in_range, fit_as_columns};
use super::record::Record;
use super::words::{Gap, Run, float_integer, integer, is_no_value, is_prose, letters, words};
use super::{Board, InputFormat};
use crate::Result;

pub(super) const FAMILY: Family = Family { format: InputFormat::Columns, propose, resembles };

/// No smaller board has a solution, but for n = 1, so fewer numbers in a sentence are not one.
const FEWEST_IN_PROSE: usize = 4;

struct Columns {
    n: usize,
    numbering: Numbering,
    /// Whether the first number of a line is its serial number, with nothing to set it off.
    has_serials: bool,
    /// The letters of the label that boards have.
    label: String,
    /// Whether numbers alone on a line are so frequent that they must be serial numbers.
    has_headings: bool,
    boards: i64,
    board: Board,
}

/// The numbers of one record.
#[derive(Clone, Copy)]
struct List<'a> {
    run: Run<'a>,
    in_brackets: bool,
}

impl<'a> List<'a> {
    fn of(record: &Record<'a>) -> Option<Self> {
        // One point is a full stop, or follows a serial number; many make floats.
        let has_floats = memchr::memchr_iter(b'.', record.text.as_bytes()).nth(2).is_some();
        let run = match has_floats {
            true => Run::find(record.text, |word| float_integer(word).is_some()),
            false => {
                Run::find(record.text.trim_end().trim_end_matches('.'), |w| integer(w).is_some())
            }
        }?;
        let in_brackets = record.is_list();
        (!in_brackets || run.is_alone()).then_some(Self { run, in_brackets })
    }

    fn entries(self) -> impl Iterator<Item = (i64, &'a str)> {
        words(self.run.items).filter_map(|word| Some((float_integer(word.text)?, word.text)))
    }

    fn numbers(self) -> impl Iterator<Item = i64> {
        self.entries().map(|(number, _)| number)
    }

    /// Whether it is a board, whatever the other records are.
    fn is_board(self) -> bool {
        let Run { count, gap, items, .. } = self.run;
        let in_range = || are_in_range(self.numbers().skip(1), count);
        let is_total = gap == Gap::Comma && items.split(',').skip(1).all(|group| group.len() == 3);
        match count {
            _ if self.in_brackets => true,
            0 | 1 => false,
            _ if self.run.is_in_prose() => count >= FEWEST_IN_PROSE && in_range(),
            _ => !(is_total || gap == Gap::Dash) || (count >= FEWEST_IN_PROSE && in_range()),
        }
    }

    /// Whether it numbers the columns of a table whose first column is the boards' serial numbers.
    fn is_header(self) -> bool {
        let first = self.numbers().next().unwrap_or(0);
        matches!(self.run.before.trim(), "," | ";" | "#")
            && matches!(first, 0 | 1)
            && self.numbers().zip(first..).all(|(number, next)| number == next)
    }

    /// Whether it could be the solution for n = 1.
    fn is_lone_bit(self) -> bool {
        matches!(self.run.items, "0" | "1") && self.run.is_alone()
    }

    /// Whether all but the first `skip` numbers are distinct, and are columns in either base.
    fn is_permutation(self, skip: usize) -> bool {
        let mut taken = vec![false; self.run.count - skip + 1];
        let mut take = |number: i64| {
            let slot = usize::try_from(number).ok().and_then(|number| taken.get_mut(number));
            slot.is_some_and(|slot| !std::mem::replace(slot, true))
        };
        self.numbers().skip(skip).all(&mut take) && !(taken[0] && taken[taken.len() - 1])
    }
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let (mut lists, others): (Vec<_>, Vec<_>) =
        sample.data().filter_map(List::of).partition(|list| list.is_board());
    let has_headings = 2 * others.iter().filter(|list| list.run.is_alone()).count() > lists.len();
    if lists.is_empty() && sample.request.size.is_none_or(|n| n == 1) {
        lists = others.into_iter().filter(|list| list.run.is_alone()).collect();
        lists.iter().all(|list| list.is_lone_bit()).then_some(())?;
    }
    let headers = usize::from(lists.first().is_some_and(|list| list.is_header()));
    let has_serials = has_serials(&lists[headers..], sample.request.size);
    if has_serials {
        lists.retain(|list| !list.is_header());
    }
    let skip = |list: &List| usize::from(has_serials && !list.in_brackets);
    let spans: Vec<Span> =
        lists.iter().map(|list| list.numbers().skip(skip(list)).collect()).collect();
    let n = usual(spans.iter().map(|span| span.count))?;
    let fit = fit_as_columns(&spans, n).or(sample.is_named(FAMILY.format).then_some(Fit::Poor))?;
    // A board that has lost a number may seem to show the other base.
    let is_shown_in_full = spans.iter().any(|span| span.count == n && span.base(n).is_some());
    let voters = spans.iter().filter(|span| span.count == n || !is_shown_in_full);
    let numbering = Numbering::settle(sample, voters.map(|span| span.base(span.count)));
    let label = usual(lists.iter().map(|list| letters(list.run.before)))?;
    let name = if has_serials { "columns after a serial number" } else { "columns" };
    let columns = Columns {
        n,
        numbering,
        has_serials,
        label,
        has_headings,
        boards: 0,
        board: Board::default(),
    };
    Some(numbering.propose(columns, fit, name, sample))
}

/// The first columns of sorted solutions may count up too, as they do for n = 4 and 6, so serial
/// numbers must also make better sense of the rest.
fn has_serials(lists: &[List], size: Option<usize>) -> bool {
    let lines = || lists.iter().filter(|list| !list.in_brackets && list.run.count > 2);
    let firsts: Vec<i64> = lines().filter_map(|list| list.numbers().next()).collect();
    let size_says_so = size.is_some_and(|n| mostly(lines().map(|list| list.run.count - 1 == n)));
    let counts_up = mostly(firsts.windows(2).map(|pair| pair[1].checked_sub(pair[0]) == Some(1)));
    if !(counts_up || (size_says_so && matches!(firsts[..], [0 | 1]))) {
        return false;
    }
    let permutations = |skip| lines().filter(|list| list.is_permutation(skip)).count();
    let (with, without) = (permutations(1), permutations(0));
    let outgrows = lines().zip(&firsts).any(|(list, &first)| first > list.run.count as i64);
    let size_says_not = size.is_some_and(|n| mostly(lines().map(|list| list.run.count == n)));
    let makes_sense = with > without
        && 2 * with >= firsts.len()
        && lines().any(|list| list.run.count > FEWEST_IN_PROSE);
    !size_says_not && (makes_sense || outgrows || (size_says_so && without == 0))
}

fn resembles(record: &Record) -> bool {
    is_mostly_columns(record.text, FEWEST_IN_PROSE, 0)
}

/// Whether `text` has at least `fewest` numbers, few other words, and the range of a board.
fn is_mostly_columns(text: &str, fewest: usize, n: usize) -> bool {
    // The parts of a date or a time do not count.
    let listed = words(text).filter(|word| !matches!(word.gap, Gap::Label | Gap::Dash));
    let numbers = || listed.clone().filter_map(|word| integer(word.text));
    let count = numbers().count();
    let prose = words(text).filter(|word| is_prose(word.text) && !is_no_value(word.text)).count();
    count >= fewest && count > 2 * prose && are_in_range(numbers(), n.max(words(text).count()))
}

impl Columns {
    /// The quick way through long lists: reads n columns with one space or one comma between them.
    fn read_plain(&mut self, record: &Record) -> Option<()> {
        let text = record.text.as_bytes();
        let separator = *text.iter().find(|byte| matches!(byte, b' ' | b','))?;
        self.board.reset(record.line, self.n);
        let (mut number, mut digits) = (0, 0);
        for &byte in text.iter().chain([&separator]) {
            if byte.is_ascii_digit() && digits < 9 {
                (number, digits) = (10 * number + i64::from(byte - b'0'), digits + 1);
                continue;
            }
            let row = self.board.queens.len();
            (byte == separator && digits > 0 && row < self.n).then_some(())?;
            self.board.queens.push((row as u32, self.numbering.index(number, self.n)?));
            (number, digits) = (0, 0);
        }
        (self.board.queens.len() == self.n && self.n <= MAX_QUEENS).then_some(())
    }

    /// Whether a number alone on its line is all there is of a board, and no size or total.
    fn is_stump(&self, number: i64) -> bool {
        let is_count = match self.boards {
            0 => number != i64::from(self.numbering.base),
            boards => number == boards || number == boards + 1,
        };
        !self.has_headings && !is_count && number < self.n as i64
    }

    /// Whether `text`, which is no board, has a board's label or most of its numbers.
    fn is_damaged(&self, text: &str) -> bool {
        let (label, rest) = text.split_once([':', '=']).unwrap_or(("", text));
        let has_label = !self.label.is_empty() && letters(label) == self.label;
        let count = words(rest).count();
        let fewest = if count == self.n { 2 } else { 3 };
        (has_label && count > 2) || (!is_prose(text) && is_mostly_columns(rest, fewest, self.n))
    }

    fn is_board(&self, list: List) -> bool {
        let has_label = || !self.label.is_empty() && letters(list.run.before) == self.label;
        let is_set_off = || {
            list.run.before.trim_end().ends_with([':', '='])
                && words(list.run.after).next().is_none()
        };
        list.is_board()
            || (self.n == 1 && list.is_lone_bit())
            || (list.run.is_alone() && list.numbers().all(|number| self.is_stump(number)))
            || (has_label() && (list.run.count > 1 || is_set_off()))
    }
}

impl Notation for Columns {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        if !record.is_data() {
            return Ok(Outcome::Passed);
        }
        if !self.has_serials && self.read_plain(record).is_some() {
            self.boards += 1;
            return emit(&self.board).map(|()| Outcome::Taken);
        }
        let Some(list) = List::of(record).filter(|&list| self.is_board(list)) else {
            let is_damaged = self.is_damaged(record.text);
            return Ok(if is_damaged { Outcome::Unreadable } else { Outcome::Passed });
        };
        if self.has_serials && list.is_header() {
            return Ok(Outcome::Taken);
        }
        let skip = usize::from(self.has_serials && !list.in_brackets);
        let shape = (record.line, list.run.count - skip);
        self.numbering.fill(&mut self.board, shape, list.entries().skip(skip))?;
        self.boards += 1;
        emit(&self.board).map(|()| Outcome::Taken)
    }

    fn restart(&mut self) {
        self.boards = 0;
    }
}
