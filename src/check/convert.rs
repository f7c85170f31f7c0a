use std::io::{Read, Write};

use crate::notation::read::{Boards, Request};
use crate::{Control, Error, ErrorKind, InputHints, Reading, Result, Writer};

/// Adds the boards in `input`, right or wrong, to `writer`. [`Convert`] has the options.
///
/// ```
/// use queens::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Columns);
/// queens::convert(".Q..\n...Q\nQ...\n..Q.\n".as_bytes(), &mut writer)?;
/// assert_eq!(writer.finish()?, b"1 3 0 2\n");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn convert<W: Write>(input: impl Read, writer: &mut Writer<W>) -> Result<Reading> {
    Convert::new().run(input, writer)
}

/// Rewrites boards in another notation, with options. [`convert`](fn@convert) is the short form.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Convert {
    request: Request,
    control: Control,
}

impl Convert {
    /// Recognises the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the input as `hints` say.
    pub fn hints(mut self, hints: InputHints) -> Self {
        self.request.hints = hints;
        self
    }

    /// Gives the side of boards that do not show it, as a few pairs or squares do not.
    pub fn size(mut self, n: usize) -> Self {
        self.request.size = Some(n);
        self
    }

    /// Runs under `control`, which can cancel it.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Adds the boards in `input` to `writer` as they are read, and says how they were read.
    ///
    /// It stops with an error at a board that the writer's format cannot express.
    pub fn run<W: Write>(&self, input: impl Read, writer: &mut Writer<W>) -> Result<Reading> {
        let mut boards = Boards::open(input, self.request, &self.control)?;
        if let Some(absence) = boards.take_absence() {
            return Err(absence.into());
        }
        let mut number = 0u64;
        boards.for_each(|board| {
            number += 1;
            let written = match &board.flaw {
                Some(flaw) => Err(Error::invalid(flaw.describe(board.size, 0))),
                None => writer.write_queens(board.size, board.squares()),
            };
            written.map_err(|error| match error.kind() {
                ErrorKind::Io => error,
                _ => error.at(format_args!("line {}, board {number}", board.line)),
            })
        })
    }
}
