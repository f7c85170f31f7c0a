//! Reading boards as people write them.
#![allow(dead_code)]

mod board;
mod hints;

use std::io::Read;

pub(crate) use board::{Board, Flaw, Queen, plural, square};
pub use hints::{InputFormat, InputHints, Reading};

use crate::{Control, Error, Result};

/// What the caller knows, and what it needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub hints: InputHints,
    pub size: Option<usize>,
    pub verdicts_only: bool,
}

/// The boards of a plain grid.
pub(crate) struct Boards(Vec<Board>);

impl Boards {
    pub fn open(input: impl Read, _: Request, _: &Control) -> Result<Self> {
        let text = std::io::read_to_string(super::decode::to_utf8(input))?;
        let mut boards: Vec<Board> = Vec::new();
        let mut row = 0;
        for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty()) {
            if text.contains(|c| c != 'Q' && c != '.') {
                return Err(Error::invalid(format!("line {line} is not a row of Q and .")));
            }
            if boards.last().is_none_or(|board| board.size == row as usize) {
                boards.push(Board { line, size: text.len(), ..Board::default() });
                row = 0;
            }
            let board = boards.last_mut().expect("one was pushed");
            if text.len() != board.size {
                return Err(Error::invalid(format!("line {line} has the wrong length")));
            }
            board.queens.extend(text.match_indices('Q').map(|(column, _)| (row, column as u32)));
            row += 1;
        }
        Ok(Self(boards))
    }

    pub fn size(&self) -> Option<usize> {
        self.0.first().map(|board| board.size)
    }

    pub fn absence(&self) -> Option<Absence> {
        self.0.is_empty().then_some(Absence::Blank)
    }

    pub fn for_each(self, mut each: impl FnMut(&Board) -> Result<()>) -> Result<Reading> {
        self.0.iter().try_for_each(&mut each)?;
        let (format, boards) = (Some(InputFormat::Grid), self.0.len() as u64);
        Ok(Reading { format, boards, manner: "grids".into(), ..Reading::default() })
    }
}

/// What an input holds in place of a list of boards.
pub(crate) enum Absence {
    Blank,
    Text(Error),
}

impl From<Absence> for Error {
    fn from(absence: Absence) -> Self {
        match absence {
            Absence::Blank => Error::invalid("the input is empty"),
            Absence::Text(error) => error,
        }
    }
}
