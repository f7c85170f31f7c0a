//! Boards in which every square is written: `.Q..`, `0,1,0,0`, `|   | Q |   |   |`, a row to a
//! line or to a list, or all rows in one.

mod dialect;
mod layout;
mod plain;
mod stack;
mod symbols;

use std::ops::Range;

use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample, mostly};
use super::record::{Kind, Record};
use super::words::{is_digits, words};
use super::{Board, InputFormat};
use crate::Result;
use dialect::{Dialect, is_ruler, may_hold_rows};
use layout::{Layout, after_label};
use plain::Plain;
use stack::Stack;
use symbols::{Meaning, is_common, is_row_like, is_rule};

pub(super) const FAMILY: Family = Family { format: InputFormat::Grid, propose, resembles };

struct Grid {
    dialect: Dialect,
    plain: Option<Plain>,
    stack: Stack,
    /// Whether the rows in the stack are those of one list of lists, and so of one board.
    is_nested: bool,
    /// How many blank lines and rules have followed the last row.
    gap: usize,
    /// The latest adjacent lines that were as wide as a row, but were not rows.
    block: Range<u64>,
    rows: String,
    columns: Vec<usize>,
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let mut grid = Grid::new(Dialect::learn(sample)?);
    let (fit, doubt) = match grid.fit(sample) {
        Ok(fit) => (fit?, grid.dialect.doubt.take()),
        Err(limit) => (Fit::Poor, Some(limit)),
    };
    let manner = format!("grid rows{}", grid.dialect.symbols.legend());
    let character_lists = grid.dialect.character_lists;
    Some(Proposal { doubt, character_lists, ..Proposal::new(grid, fit, manner) })
}

fn resembles(record: &Record) -> bool {
    if !record.text.contains(['Q', 'q', '1', '*']) || !may_hold_rows(record) {
        return false;
    }
    let mut rows = String::new();
    Layout::default().cut(record, &mut rows);
    let is_number = is_digits(after_label(record).trim()) && rows.starts_with('1');
    let shortest = if record.is_data() { 2 } else { 4 };
    let is_row = |row: &str| {
        let others = row.chars().filter(|symbol| !matches!(symbol, '.' | '0' | '_' | ' '));
        let has_letter =
            row.contains(['Q', 'q']) && !row.contains(|c: char| matches!(c, '1'..='9'));
        let has_one_mark = row.len() > 3 && (others.clone().eq(['1']) || others.eq(['*']));
        row.len() >= shortest && is_row_like(row) && (has_letter || has_one_mark)
    };
    !is_number && mostly(rows.split('\n').map(is_row))
}

impl Grid {
    fn new(dialect: Dialect) -> Self {
        let (stack, rows, columns) = Default::default();
        let plain = dialect.plain();
        Self { dialect, plain, stack, is_nested: false, gap: 0, block: 0..0, rows, columns }
    }

    /// Numbers are a matrix, and rows with no queen are a board, only if they make squares.
    fn fit(&mut self, sample: &Sample) -> Result<Option<Fit>> {
        let has_queens = self.dialect.symbols.in_use(Meaning::Queen).next().is_some();
        if has_queens && !self.dialect.is_numeric {
            return Ok(Some(Fit::Good));
        }
        let mut sound = Vec::new();
        let mut note = |board: &Board| {
            sound.push(board.flaw.is_none());
            Ok(())
        };
        sample.records.iter().try_for_each(|record| self.take(record, &mut note).map(drop))?;
        self.flush(&mut note)?;
        if !sample.is_whole && sound.len() > 1 {
            sound.pop();
        }
        let (any_sound, all_sound) = (sound.contains(&true), !sound.contains(&false));
        let Dialect { n, is_numeric, layout, ref doubt, .. } = self.dialect;
        let fit = match (is_numeric, layout.is_labelled) {
            (true, _) if n == 1 => None,
            (true, _) if !all_sound => Some(Fit::Poor),
            (true, true) => Some(Fit::Declared),
            (true, false) => Some(Fit::Good),
            (false, true) if any_sound => Some(Fit::Good),
            (false, _) => (any_sound || doubt.is_some() || sample.data().any(Record::is_list))
                .then_some(Fit::Fair),
        };
        Ok(fit.or(sample.is_named(FAMILY.format).then_some(Fit::Poor)))
    }

    /// Whether `row`, which `record` was cut into, is one. A slip does not turn it into a heading.
    fn is_row(&self, row: &str, record: &Record) -> bool {
        let Dialect { symbols, n, is_separated, .. } = &self.dialect;
        let width = row.chars().count();
        let ours = row.bytes().filter(|&byte| symbols.is_used(byte)).count();
        let is_number = is_digits(row) && words(after_label(record)).nth(1).is_none();
        let is_value = after_label(record).len() < record.text.len();
        let has_digit = row.contains(|c: char| c.is_ascii_digit());
        let has_letter = row.contains(['Q', 'q']);
        match width {
            0 => false,
            _ if record.kind == (Kind::List { nested: true }) && is_row_like(row) => true,
            _ if record.is_list() => 2 * ours > width,
            _ if ours == width && width == *n => true,
            _ if is_rule(row) => false,
            // A serial number or a total may be all ones and zeros.
            _ if ours == width && is_number => !is_separated && !is_value && 2 * width > *n,
            _ if is_value && !has_letter => false,
            _ if ours == width => true,
            _ if !has_digit && row.chars().all(is_common) => has_letter || width == *n,
            _ => width.abs_diff(*n) <= 1 && 2 * ours > width && is_row_like(row),
        }
    }

    /// Whether `rows`, which `record` was cut into, are a board.
    fn is_board(&self, rows: &str, record: &Record) -> bool {
        let symbols = &self.dialect.symbols;
        let is_ours = |row: &str| mostly(row.bytes().map(|byte| symbols.is_used(byte)));
        match record.kind {
            Kind::Line => {
                mostly(rows.split('\n').map(|row| row.len() == self.dialect.n && is_ours(row)))
                    && !rows.split('\n').all(is_rule)
            }
            _ => mostly(rows.split('\n').map(|row| is_ours(row) || is_row_like(row))),
        }
    }

    /// A square block of text is a board, whatever its symbols.
    fn completes_block(&mut self, row: &str, record: &Record) -> bool {
        let n = self.dialect.n;
        if n < 4 || row.contains('\n') || row.chars().count() != n {
            return false;
        }
        let start = if self.block.end == record.line { self.block.start } else { record.line };
        self.block = start..record.line + 1;
        (self.block.end - start).is_multiple_of(n as u64)
    }

    #[inline]
    fn start_row(&mut self, record: &Record, emit: Emit) -> Result<()> {
        let is_nested = record.kind == Kind::List { nested: true };
        let follows_gap = std::mem::take(&mut self.gap) > self.dialect.leading;
        if is_nested != self.is_nested || (follows_gap && !self.stack.bridge_gap()) {
            self.flush(emit)?;
        }
        self.is_nested = is_nested;
        Ok(())
    }

    #[inline]
    fn end_row(&mut self, emit: Emit) -> Result<Outcome> {
        let n = self.dialect.n;
        if self.stack.len() >= 2 * n && (!self.is_nested || n == 1) {
            self.stack.cut(false, emit)?;
        }
        Ok(Outcome::Taken)
    }

    fn take_rows(&mut self, rows: &str, record: &Record, emit: Emit) -> Result<Outcome> {
        if !rows.contains('\n') && self.is_row(rows, record) {
            self.start_row(record, emit)?;
            let may_be_rule =
                record.kind == Kind::Line && is_rule(rows) && rows.len() == self.dialect.n;
            self.stack.push(rows, record.line, &self.dialect.symbols, may_be_rule)?;
            return self.end_row(emit);
        }
        if self.completes_block(rows, record) {
            return Ok(Outcome::Unreadable);
        }
        if record.kind == Kind::Line
            && !record.text.contains(char::is_alphanumeric)
            && !self.is_board(rows, record)
        {
            self.gap += 1;
            return Ok(Outcome::Passed);
        }
        if rows.contains('\n') && self.is_board(rows, record) {
            self.flush(emit)?;
            for row in rows.split('\n') {
                self.stack.push(row, record.line, &self.dialect.symbols, false)?;
            }
            return self.stack.take(self.stack.len(), emit).map(|()| Outcome::Taken);
        }
        self.flush(emit)?;
        let is_ruler = record.kind == Kind::Line
            && is_ruler(record.text)
            && words(record.text).count() == self.dialect.n;
        Ok(if is_ruler { Outcome::Taken } else { Outcome::Passed })
    }
}

impl Notation for Grid {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        let text = record.text.as_bytes();
        match record.kind {
            Kind::Line if text.is_empty() => {
                self.gap += 1;
                return Ok(Outcome::Passed);
            }
            Kind::Line => {
                if let Some(column) = self.plain.and_then(|plain| plain.column(text)) {
                    self.start_row(record, emit)?;
                    self.stack.push_plain(record.line, record.text.len(), column);
                    return self.end_row(emit);
                }
            }
            Kind::List { .. } => {
                if self.plain.is_some_and(|plain| plain.board(text, &mut self.columns)) {
                    self.flush(emit)?;
                    self.stack.pass(record.line, &self.columns, emit)?;
                    return Ok(Outcome::Taken);
                }
            }
            Kind::Aside { .. } => return Ok(Outcome::Passed),
            Kind::Close => return self.flush(emit).map(|()| Outcome::Passed),
        }
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        if may_hold_rows(record) {
            self.dialect.layout.cut(record, &mut rows);
        }
        let outcome = self.take_rows(&rows, record, emit);
        self.rows = rows;
        outcome
    }

    fn flush(&mut self, emit: Emit) -> Result<()> {
        self.gap = 0;
        match self.is_nested && self.dialect.n > 1 {
            true => self.stack.take(self.stack.len(), emit),
            false => self.stack.cut(true, emit),
        }
    }
}
