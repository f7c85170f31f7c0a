//! A puzzle drawn as n rows of n squares.

use super::text::{Text, Token, is_space};
use crate::{Puzzle, Result};

fn squares(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !is_space(c) && !matches!(c, ',' | ';'))
}

pub(super) fn read(mut text: Text) -> Result<Puzzle> {
    let n = squares({ text }.line()).count();
    let mut puzzle = Puzzle::new(n);
    let mut row = 0;
    while !text.is_at_end() {
        let start = text;
        let line = text.line();
        let mut width = 0;
        for (column, square) in squares(line).enumerate() {
            width += 1;
            // A square off the board is reported below, with the length of its row.
            let _ = match square {
                '.' => continue,
                'Q' | 'q' | '♛' | '♕' => puzzle.place((row, column)),
                'x' | 'X' | '#' | '*' => puzzle.block((row, column)),
                _ => {
                    return Err(start.error(format!(
                        "{} is not a square; a grid has Q for a queen, . for an open square, \
                         and x, # or * for a blocked one",
                        Token::Mark(square)
                    )));
                }
            };
        }
        if n == 0 {
            return Err(start.expected("a row of squares"));
        } else if width > 0 && row == n {
            return Err(start.error(format!("a grid of width {n} has {n} rows; this is one more")));
        } else if width > 0 && width != n {
            return Err(start.error(format!("this row has {width} squares, but the first has {n}")));
        }
        row += usize::from(width > 0);
    }
    if row < n {
        return Err(text.error(format!(
            "the grid has width {n}, but ends after {row} of {n} rows; is it cut off?"
        )));
    }
    Ok(puzzle)
}
