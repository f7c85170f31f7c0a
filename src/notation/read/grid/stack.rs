//! Rows that wait to become boards.
//!
//! Boards may follow one another with nothing between them, yet a row too many must spoil its
//! own board. So a board is cut off only once a whole further one is there, or the rows end.

use std::collections::VecDeque;

use super::symbols::{Meaning, Symbols};
use crate::error::quote;
use crate::notation::read::board::require_room;
use crate::notation::read::notation::{Emit, usual};
use crate::notation::read::{Board, Flaw};
use crate::{Error, Result};

const MAX_WIDTH: usize = 100_000;

#[derive(Clone, Copy, Debug)]
struct Row {
    line: u64,
    width: usize,
    queens: usize,
    unknown: Option<char>,
    /// Such as `----`, where a dash is also the empty square.
    may_be_rule: bool,
    precedes_gap: bool,
}

#[derive(Default)]
pub(super) struct Stack {
    rows: VecDeque<Row>,
    /// The columns of the rows' queens.
    columns: VecDeque<u32>,
    board: Board,
}

impl Stack {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn push(
        &mut self,
        text: &str,
        line: u64,
        symbols: &Symbols,
        may_be_rule: bool,
    ) -> Result<()> {
        let mut row =
            Row { line, width: 0, queens: 0, unknown: None, may_be_rule, precedes_gap: false };
        for symbol in text.chars().take(MAX_WIDTH + 1) {
            match u8::try_from(symbol).map_or(Meaning::Unknown, |byte| symbols.meaning(byte)) {
                Meaning::Empty => {}
                Meaning::Queen => {
                    self.columns.push_back(row.width as u32);
                    row.queens += 1;
                }
                Meaning::Unknown => row.unknown = row.unknown.or(Some(symbol)),
            }
            row.width += 1;
        }
        if row.width > MAX_WIDTH {
            return Err(Error::limit(format!(
                "line {line} is too long for a grid: the limit is {MAX_WIDTH} squares in a row"
            )));
        }
        self.rows.push_back(row);
        require_room(self.rows.len().max(self.columns.len()), line)
    }

    /// Adds a row that is known to have one queen, in `column`, and no slip.
    #[inline]
    pub fn push_plain(&mut self, line: u64, width: usize, column: usize) {
        self.columns.push_back(column as u32);
        let (may_be_rule, precedes_gap) = (false, false);
        self.rows.push_back(Row {
            line,
            width,
            queens: 1,
            unknown: None,
            may_be_rule,
            precedes_gap,
        });
    }

    /// Notes a gap, if the rows before it are too few for a board: it may be a stray blank line.
    pub fn bridge_gap(&mut self) -> bool {
        let is_short = self
            .rows
            .front()
            .is_some_and(|first| !first.may_be_rule && self.rows.len() < first.width);
        self.rows.back_mut().into_iter().for_each(|last| last.precedes_gap = is_short);
        is_short
    }

    /// Hands over a board that came whole, with one queen in each row.
    pub fn pass(&mut self, line: u64, columns: &[usize], emit: Emit) -> Result<()> {
        self.board.reset(line, columns.len());
        self.board.queens.extend((0..).zip(columns).map(|(row, &column)| (row, column as u32)));
        emit(&self.board)
    }

    /// Hands over the boards that are surely complete; all of them if the rows have ended.
    pub fn cut(&mut self, has_ended: bool, emit: Emit) -> Result<()> {
        while let Some(&first) = self.rows.front() {
            let count = self.rows.len();
            let heads_board = || {
                count > first.width && self.rows.range(1..=first.width).all(|row| !row.may_be_rule)
            };
            if first.may_be_rule && ((has_ended && count == 1) || heads_board()) {
                self.rows.pop_front();
                self.columns.drain(..first.queens);
                continue;
            }
            let side = match (self.rows.get(1), self.rows.get(2)) {
                (Some(second), Some(third)) if second.width == third.width && first.width > 1 => {
                    second.width
                }
                _ => first.width,
            };
            let is_complete = self.rows.get(side).is_some_and(|next| {
                count >= side + next.width.min(side)
                    || (has_ended && next.may_be_rule && count == side + 1)
            });
            if !is_complete && !has_ended {
                break;
            }
            // A gap was stray only if the rows on its two sides make exactly one board.
            let gap = self
                .rows
                .iter()
                .take(side)
                .position(|row| row.precedes_gap)
                .filter(|_| count != side);
            let height = if is_complete { side.max(1) } else { count };
            self.take(gap.map_or(height, |row| row + 1), emit)?;
        }
        Ok(())
    }

    /// Hands over the first `height` rows as one board.
    pub fn take(&mut self, height: usize, emit: Emit) -> Result<()> {
        let Some(first) = self.rows.front() else { return Ok(()) };
        let widths = self.rows.range(..height).map(|row| row.width);
        let is_even = widths.clone().all(|width| width == first.width);
        let n = if is_even { first.width } else { usual(widths.chain([height])).unwrap_or(height) };
        let board = &mut self.board;
        board.reset(first.line, n);
        for (index, row) in self.rows.drain(..height).enumerate() {
            for _ in 0..row.queens {
                let column =
                    self.columns.pop_front().filter(|&column| index.max(column as usize) < n);
                board.queens.extend(column.map(|column| (index as u32, column)));
            }
            if let Some(symbol) = row.unknown {
                board.spoil(|| Flaw::Symbol { row: index, text: quote(&symbol.to_string()) });
            }
            if row.width != n && height == n {
                board.spoil(|| Flaw::Width { row: index, width: row.width });
            }
        }
        if height != n {
            board.spoil(|| Flaw::Height { rows: height, width: n });
        }
        emit(board)
    }
}
