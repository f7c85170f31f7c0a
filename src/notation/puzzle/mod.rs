//! Puzzle files, recognised by their content.

mod fields;
mod grid;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::decode::to_utf8;
use crate::{Error, Puzzle, Result, machine};
use text::{Text, Token};

const MAX_BYTES: u64 = 1 << 30;

impl Puzzle {
    /// Reads a grid, a JSON object, or a CSPLib completion, blocked-queens or excluded-diagonals
    /// file of up to 1 GiB, in UTF-8 or UTF-16.
    ///
    /// An error names the line and the cause. For text in memory there is [`str::parse`].
    ///
    /// ```
    /// use queens::Puzzle;
    ///
    /// let grid = Puzzle::read(".Q..\n....\n....\nx...\n".as_bytes())?;
    /// assert_eq!(grid, r#"{"n":4,"queens":[[0,1]],"blocked":[[3,0]]}"#.parse()?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn read(input: impl Read) -> Result<Self> {
        const PIECE: u64 = 4 << 20;
        let (mut input, mut bytes) = (to_utf8(input), Vec::new());
        loop {
            let length = input.by_ref().take(PIECE).read_to_end(&mut bytes)?;
            if memchr::memchr(0, &bytes[bytes.len() - length..]).is_some() {
                return Err(Error::invalid("this is not text in UTF-8 or UTF-16"));
            }
            if (length as u64) < PIECE {
                // A comment may be in any encoding; elsewhere a stray byte is reported.
                return String::from_utf8_lossy(&bytes).parse();
            }
            require_room(bytes.len() as u64)?;
        }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads any kind of text that [`Puzzle::read`] does.
    fn from_str(source: &str) -> Result<Self> {
        require_room(source.len() as u64)?;
        let text = Text::new(source);
        let mut ahead = text;
        match [ahead.token(), ahead.token()] {
            [Token::End, _] => Err(Error::invalid("there is no puzzle: the input is empty")),
            [Token::Mark('{'), _] => fields::json(text),
            [Token::Mark('['), _] => {
                Err(text.error(r#"a JSON puzzle is an object, such as {"n":8,"queens":[[0,3]]}"#))
            }
            [first, second] if fields::is_keyword(first) || second == Token::Mark('=') => {
                fields::csplib(text)
            }
            _ => grid::read(text),
        }
    }
}

/// Reads the puzzle at `path`, or on standard input for `-`. Errors name the file.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn open(path: &Path) -> Result<Puzzle> {
    if path.as_os_str() == "-" {
        return Puzzle::read(io::stdin().lock()).map_err(|error| error.at("standard input"));
    }
    let read = || {
        let file = File::open(path)?;
        require_room(file.metadata()?.len())?;
        Puzzle::read(file)
    };
    read().map_err(|error| error.at(path.display()))
}

fn require_room(bytes: u64) -> Result<()> {
    /// The text, and what it lists.
    const MEMORY_PER_BYTE: u64 = 4;
    if bytes > MAX_BYTES {
        return Err(Error::limit("a puzzle file may hold up to 1 GiB, and this one holds more"));
    }
    machine::require_memory(MEMORY_PER_BYTE * bytes, "reading this puzzle")
}
