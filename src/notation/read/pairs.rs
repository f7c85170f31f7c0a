//! The row and column of each queen, in any order: `[[0,1],[1,3],…]`, `(0,1) (1,3) …`,
//! `queen(1,2) queen(2,4) …`, `{0: 1, 1: 3, …}`, or a pair on each line.

use super::board::require_room;
use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample, usual};
use super::numbering::{Numbering, Span};
use super::record::{Kind, Record};
use super::scatter::{Extent, tidy};
use super::words::{Gap, integer, letters, words};
use super::{Board, Flaw, InputFormat};
use crate::Result;
use crate::error::quote;

pub(super) const FAMILY: Family = Family { format: InputFormat::Pairs, propose, resembles };

type Pair = (i64, i64);

/// The pairs of one board, as they are gathered from records.
#[derive(Default)]
struct Group {
    /// Whether a pair may stand on a line with no brackets.
    takes_bare: bool,
    /// Whether, outside a list of lists, each line is a board.
    is_by_line: bool,
    /// Whether only atoms with a queen's name count, so that others can be passed over.
    takes_only_queens: bool,
    /// Whether the next list belongs to another atom.
    in_other_atom: bool,
    pairs: Vec<Pair>,
    first_line: u64,
    last_line: u64,
    /// A list among the pairs that is not one.
    stray: Option<String>,
}

type Done<'a> = &'a mut dyn FnMut(&Group) -> Result<()>;

fn one_pair(text: &str) -> Option<Pair> {
    let mut words = words(text).map(|word| (word.gap, integer(word.text)));
    match (words.next()?, words.next()?, words.next()) {
        ((_, row), (gap, column), None) if gap < Gap::Hole && gap != Gap::Dash => row.zip(column),
        _ => None,
    }
}

/// Several pairs, with one kind of gap within each and another between them.
fn many_pairs(text: &str) -> Option<Vec<Pair>> {
    let mut gaps = words(text).map(|word| word.gap).skip(1);
    let (within, between) = (gaps.next()?, gaps.next()?);
    let (mut pairs, mut words) = (Vec::new(), words(text));
    while let Some(row) = words.next() {
        let column = words.next()?;
        (within != between && column.gap == within && (pairs.is_empty() || row.gap == between))
            .then_some(())?;
        pairs.push(integer(row.text).zip(integer(column.text))?);
    }
    (pairs.len() > 2).then_some(pairs)
}

/// The name of the atom that follows `record`, if it is the text before a list.
fn atom_name(record: &Record) -> Option<String> {
    let is_atom = record.is_aside() && record.text.ends_with(char::is_alphabetic);
    is_atom.then(|| words(record.text).last().map(|word| letters(word.text)))?
}

fn is_queen_name(name: &str) -> bool {
    name == "q" || name.starts_with("queen")
}

impl Group {
    fn take(&mut self, record: &Record, done: Done) -> Result<Outcome> {
        let is_nested = record.kind == Kind::List { nested: true };
        if std::mem::take(&mut self.in_other_atom) && record.is_list() {
            return Ok(Outcome::Taken);
        }
        if record.is_aside() {
            let is_other = atom_name(record).is_some_and(|name| !is_queen_name(&name));
            self.in_other_atom = self.takes_only_queens && is_other;
            return Ok(Outcome::Passed);
        }
        if let Some(pair) = one_pair(record.text).filter(|_| record.is_list() || self.takes_bare) {
            if !is_nested && self.is_by_line && record.line != self.last_line {
                self.flush(done)?;
            }
            self.reach(record.line);
            self.pairs.push(pair);
            return require_room(self.pairs.len(), self.first_line).map(|()| Outcome::Taken);
        }
        let unlabelled = || many_pairs(record.text.split_once(':')?.1);
        if let Some(pairs) = many_pairs(record.text).or_else(unlabelled) {
            self.flush(done)?;
            self.reach(record.line);
            require_room(pairs.len(), record.line)?;
            self.pairs = pairs;
            return self.flush(done).map(|()| Outcome::Taken);
        }
        let is_among_pairs =
            record.is_list() && !self.pairs.is_empty() && self.last_line == record.line;
        if is_nested || is_among_pairs {
            self.reach(record.line);
            self.stray.get_or_insert_with(|| quote(record.text.trim()));
            return Ok(Outcome::Taken);
        }
        self.flush(done).map(|()| Outcome::Passed)
    }

    fn reach(&mut self, line: u64) {
        if self.pairs.is_empty() && self.stray.is_none() {
            self.first_line = line;
        }
        self.last_line = line;
    }

    fn flush(&mut self, done: Done) -> Result<()> {
        if !self.pairs.is_empty() || self.stray.is_some() {
            done(self)?;
        }
        self.pairs.clear();
        (self.stray, self.in_other_atom) = (None, false);
        Ok(())
    }
}

struct Pairs {
    group: Group,
    n: usize,
    is_stated: bool,
    numbering: Numbering,
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let takes_bare =
        !sample.data().any(|record| record.is_list() && one_pair(record.text).is_some());
    let is_declared = sample.records.iter().filter_map(atom_name).any(|name| is_queen_name(&name));
    let takes_only_queens = is_declared && !takes_bare;
    let is_loose = |record: &&Record| {
        record.kind == Kind::List { nested: false } && one_pair(record.text).is_some()
    };
    let lines: Vec<u64> = sample.data().filter(is_loose).map(|record| record.line).collect();
    let is_by_line = lines.windows(2).any(|pair| pair[0] == pair[1]);
    let mut group = Group { is_by_line, takes_bare, takes_only_queens, ..Group::default() };
    let mut boards = Vec::new();
    let mut keep = |group: &Group| {
        boards.extend((!group.pairs.is_empty()).then(|| group.pairs.clone()));
        Ok(())
    };
    sample.records.iter().try_for_each(|record| group.take(record, &mut keep).map(drop)).ok()?;
    group.flush(&mut keep).ok()?;

    let size = sample.request.size;
    let count = usual(boards.iter().map(Vec::len))?;
    let span = |pairs: &Vec<Pair>| pairs.iter().flat_map(|&(a, b)| [a, b]).collect::<Span>();
    let shown = boards
        .iter()
        .map(span)
        .map(|span| span.base(size.unwrap_or(count)).or_else(|| span.base(span.count / 2)));
    let numbering = Numbering::settle(sample, shown);
    let own_side = |pairs: &Vec<Pair>| Extent::of(pairs, numbering.base).own_side();
    let n = size.or_else(|| usual(boards.iter().map(own_side)))?;
    let fit = match boards[0][..] {
        _ if takes_only_queens => Fit::Declared,
        [(row, column)] if count == 1 && (row != column || row > 1) => Fit::Poor,
        _ => Fit::Good,
    };
    let pairs = Pairs { group, n, is_stated: size.is_some(), numbering };
    Some(numbering.propose(pairs, fit, "pairs of row and column", sample))
}

/// One pair in brackets may be a size. Several on a line are caught by the reader, as lists.
fn resembles(record: &Record) -> bool {
    many_pairs(record.text).is_some_and(|pairs| Extent::of(&pairs, 0).own_side() <= pairs.len() + 1)
}

impl Pairs {
    fn run<T>(
        &mut self,
        emit: Emit,
        step: impl FnOnce(&mut Group, Done) -> Result<T>,
    ) -> Result<T> {
        let (usual, is_stated, numbering) = (self.n, self.is_stated, self.numbering);
        step(&mut self.group, &mut |group| {
            let n = Extent::of(&group.pairs, numbering.base).side(usual, is_stated);
            require_room(n, group.first_line)?;
            let flaw = group.stray.clone().map(|text| Flaw::Unreadable { text });
            let mut board = Board { line: group.first_line, size: n, queens: Vec::new(), flaw };
            for &(row, column) in &group.pairs {
                match numbering.index(row, n).zip(numbering.index(column, n)) {
                    Some(queen) => board.queens.push(queen),
                    None => board.spoil(|| Flaw::OffBoard {
                        text: format!("the square {row},{column}"),
                        counting_from: Some(numbering.base),
                    }),
                }
            }
            let base = numbering.base;
            tidy(&mut board, |row, column| format!("{},{}", row + base, column + base));
            emit(&board)
        })
    }
}

impl Notation for Pairs {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        self.run(emit, |group, done| group.take(record, done))
    }

    fn flush(&mut self, emit: Emit) -> Result<()> {
        self.run(emit, Group::flush)
    }
}
