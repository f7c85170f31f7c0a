//! Chess squares, in any order: `b4 d3 a2 c1`, `Qb4, Qd3, …`. Rank 1 is the bottom row.

use super::board::require_room;
use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample, usual};
use super::record::Record;
use super::scatter::{Extent, tidy};
use super::words::{Run, is_digits, words};
use super::{Board, Flaw, InputFormat};
use crate::{Error, Result};

pub(super) const FAMILY: Family = Family { format: InputFormat::Algebraic, propose, resembles };

struct Algebraic {
    n: usize,
    is_stated: bool,
    /// Whether one square alone is a board.
    takes_lone: bool,
    board: Board,
}

/// The rank and the file, both from 1.
fn square(word: &str) -> Option<(i64, i64)> {
    let (letters, rank) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let (&[file] | &[b'Q' | b'q', file]) = letters.as_bytes() else { return None };
    let rank = Some(rank).filter(|rank| rank.len() <= 2 && is_digits(rank))?.parse().ok()?;
    Some((rank, i64::from(file.to_ascii_lowercase() - b'a') + 1))
}

fn squares(record: &Record, takes_lone: bool) -> Option<Vec<(i64, i64)>> {
    let text = record.text.trim_end().trim_end_matches('.');
    text.bytes().find(u8::is_ascii_alphabetic)?;
    let run = Run::find(text, |word| square(word).is_some()).filter(|_| record.is_data())?;
    let is_board = run.count > 1 || (takes_lone && run.is_alone());
    is_board.then(|| words(run.items).filter_map(|word| square(word.text)).collect())
}

/// Whether these are the names of a table's columns, such as `q1,q2,q3,q4`.
fn is_header(squares: &[(i64, i64)]) -> bool {
    squares.windows(2).all(|pair| pair[1] == (pair[0].0 + 1, pair[0].1))
        && squares.first().is_some_and(|&(rank, file)| rank == 0 || file > 1)
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let boards = |lone| -> Vec<_> { sample.data().filter_map(|r| squares(r, lone)).collect() };
    let takes_lone = boards(false).is_empty();
    let boards = boards(takes_lone);
    let own_side = usual(boards.iter().map(|squares| Extent::of(squares, 1).own_side()))?;
    let is_doubtful = takes_lone || boards.iter().all(|squares| is_header(squares));
    let (n, is_stated) = (sample.request.size.unwrap_or(own_side), sample.request.size.is_some());
    let algebraic =
        Algebraic { n, is_stated, takes_lone: takes_lone || n == 1, board: Board::default() };
    let fit = if is_doubtful { Fit::Poor } else { Fit::Good };
    let is_scattered =
        takes_lone && boards.len() > 1 && boards.iter().any(|board| board != &[(1, 1)]);
    let doubt = is_scattered.then(|| {
        Error::invalid("each line has one square; put the squares of a board on one line")
    });
    Some(Proposal {
        doubt,
        ..Proposal::new(algebraic, fit, "algebraic squares, with rank 1 at the bottom")
    })
}

fn resembles(record: &Record) -> bool {
    let squares: Vec<_> = words(record.text).filter_map(|word| square(word.text)).collect();
    squares.len() > 2 && !is_header(&squares)
}

impl Notation for Algebraic {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        let is_lone_square = || words(record.text).all(|word| square(word.text).is_some());
        let Some(squares) = squares(record, self.takes_lone || is_lone_square()) else {
            let found = words(record.text).filter(|word| square(word.text).is_some()).count();
            return Ok(if found > 1 { Outcome::Unreadable } else { Outcome::Passed });
        };
        let n = Extent::of(&squares, 1).side(self.n, self.is_stated);
        require_room(n.max(squares.len()), record.line)?;
        let name = |rank: i64, file: i64| format!("{}{rank}", char::from(b'a' + file as u8 - 1));
        let (board, side) = (&mut self.board, n as i64);
        board.reset(record.line, n);
        for (rank, file) in squares {
            if (1..=side).contains(&rank) && file <= side {
                board.queens.push(((side - rank) as u32, file as u32 - 1));
            } else {
                board.spoil(|| Flaw::OffBoard { text: name(rank, file), counting_from: None });
            }
        }
        tidy(board, |row, column| name(side - i64::from(row), i64::from(column) + 1));
        emit(board).map(|()| Outcome::Taken)
    }
}
