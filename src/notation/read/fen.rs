//! The first field of Forsyth–Edwards notation: `1Q2/3Q/Q3/2Q1`. Other fields are passed over.

use super::board::require_room;
use super::notation::{Emit, Family, Fit, Notation, Outcome, Proposal, Sample};
use super::record::Record;
use super::words::words;
use super::{Board, Flaw, InputFormat};
use crate::Result;
use crate::error::quote;

pub(super) const FAMILY: Family = Family { format: InputFormat::Fen, propose, resembles };

struct Fen {
    /// Whether a number alone is a board: the empty 1 × 1 board is `1`.
    takes_numbers: bool,
    board: Board,
}

/// Tells a position from a date, a path or `3/92`.
fn is_position(word: &str, is_first: bool) -> bool {
    let ranks = word.split('/').count();
    let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b'Q' | b'q' | b'/');
    let plain = word.bytes().filter(is_plain).count();
    let is_chess = || word.bytes().all(|byte| is_plain(&byte) || b"KRBNPkrbnp".contains(&byte));
    let has_queen = word.contains(['Q', 'q']);
    let is_empty_board = || word.split('/').all(|rank| rank.parse() == Ok(ranks));
    match ranks {
        1 => false,
        2 => is_first && plain == word.len() && word.len() <= 5 && (has_queen || is_empty_board()),
        _ if has_queen => 4 * plain >= 3 * word.len() || is_chess(),
        _ => is_empty_board() || (ranks > 3 && is_chess()),
    }
}

fn positions(text: &str) -> impl Iterator<Item = &str> {
    let text = if text.contains('/') { text } else { "" };
    words(text)
        .enumerate()
        .filter(|(at, word)| is_position(word.text, *at == 0))
        .map(|(_, word)| word.text)
}

fn propose(sample: &Sample) -> Option<Proposal> {
    let has_ranks = sample.data().any(resembles);
    let fen = Fen { takes_numbers: !has_ranks, board: Board::default() };
    let is_all_tiny = sample.data().all(|record| matches!(record.text, "Q" | "2/2" | ""));
    (has_ranks || is_all_tiny || sample.is_named(FAMILY.format))
        .then(|| Proposal::new(fen, Fit::Good, "FEN"))
}

/// `2/2` is more often a serial number than an empty board.
fn resembles(record: &Record) -> bool {
    positions(record.text).any(|position| position != "2/2")
}

impl Fen {
    fn read(&mut self, position: &str, line: u64) -> Result<&Board> {
        let (board, n) = (&mut self.board, position.split('/').count());
        require_room(n.max(position.matches(['Q', 'q']).count()), line)?;
        board.reset(line, n);
        let mut widths = None;
        for (row, rank) in position.split('/').enumerate() {
            let (mut width, mut run) = (0usize, 0usize);
            for symbol in rank.chars() {
                if let Some(digit) = symbol.to_digit(10) {
                    run = run.saturating_mul(10).saturating_add(digit as usize);
                    continue;
                }
                let column = width.saturating_add(std::mem::take(&mut run));
                match symbol {
                    'Q' | 'q' => {
                        board.queens.extend((column < n).then_some((row as u32, column as u32)))
                    }
                    _ => board.spoil(|| Flaw::Symbol { row, text: quote(&symbol.to_string()) }),
                }
                width = column.saturating_add(1);
            }
            let width = width.saturating_add(run);
            if width != n {
                board.spoil(|| Flaw::Width { row, width });
            }
            widths = Some(widths.map_or((width, width), |(least, most): (usize, usize)| {
                (least.min(width), most.max(width))
            }));
        }
        if let Some((width, _)) = widths.filter(|&(least, most)| least == most && least != n) {
            board.flaw = Some(Flaw::Height { rows: n, width });
        }
        Ok(board)
    }
}

impl Notation for Fen {
    fn take(&mut self, record: &Record, emit: Emit) -> Result<Outcome> {
        // The 1 × 1 solution has no slash, and nor has a board that was cut off in its first rank.
        let is_one_rank = |word: &&str| {
            (word.contains('Q') || self.takes_numbers)
                && word.chars().all(|c| c == 'Q' || c.is_ascii_digit())
        };
        let one_rank = words(record.text).next().map(|word| word.text).filter(is_one_rank);
        let mut outcome = Outcome::Passed;
        for position in
            one_rank.into_iter().chain(positions(record.text)).filter(|_| record.is_data())
        {
            emit(self.read(position, record.line)?)?;
            outcome = Outcome::Taken;
        }
        let is_damaged =
            || words(record.text).any(|word| word.text.contains('Q') && word.text.contains('/'));
        Ok(if outcome == Outcome::Passed && is_damaged() { Outcome::Unreadable } else { outcome })
    }
}
