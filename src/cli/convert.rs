use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::OutputArgs;
use super::{Status, value};
use crate::error::escape;
use crate::{Convert, Error, Format, InputFormat, InputHints, Result, Writer};

const EXAMPLES: &str = "\
Examples:
  queens convert boards.json --format columns        one line of numbers for each board
  echo 'b4 d3 a2 c1' | queens convert -              a grid
  queens convert wrong.txt --format svg -o wrong.svg wrong boards are drawn too";

/// Rewrite boards in another notation
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to write the boards
    #[arg(short, long, default_value = "grid", value_parser = value::format(), ignore_case = true)]
    format: Format,

    /// The side of boards that do not show it, such as a few pairs
    #[arg(short = 'n', long, value_name = "N", value_parser = value::size)]
    size: Option<usize>,

    /// Count rows and columns from 1 in the output
    #[arg(long)]
    one_based: bool,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let mut writer = Writer::new(self.output.open()?, self.format).one_based(self.one_based);
        let convert = self.size.into_iter().fold(Convert::new(), Convert::size);
        let reading = convert.hints(self.input.hints()).run(input, &mut writer)?;
        writer.finish()?.commit()?;
        self.output.note(reading);
        Ok(Status::Done)
    }
}

/// A file of boards, and how to read it.
#[derive(clap::Args)]
pub struct InputArgs {
    /// The boards, in any notation; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// Read the input as NAME instead of recognising it
    #[arg(long, value_name = "NAME", value_parser = input_format(), ignore_case = true, help_heading = AMBIGUOUS)]
    input_format: Option<InputFormat>,

    /// Whether the input's rows and columns count from 0 or from 1
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true, help_heading = AMBIGUOUS)]
    input_base: Option<String>,

    /// The symbol that is the queen in a grid
    #[arg(long, value_name = "SYMBOL", help_heading = AMBIGUOUS)]
    input_queen: Option<char>,
}

const AMBIGUOUS: &str = "Ambiguous input";

fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new(InputFormat::NAMES.map(|(name, _)| name))
        .try_map(|name| name.parse::<InputFormat>())
}

impl InputArgs {
    pub fn hints(&self) -> InputHints {
        let hints = self.input_format.into_iter().fold(InputHints::new(), InputHints::format);
        let hints =
            self.input_base.iter().map(|base| base == "1").fold(hints, InputHints::one_based);
        self.input_queen.into_iter().fold(hints, InputHints::queen)
    }

    pub fn is_standard_input(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    pub fn open(&self) -> Result<impl Read + use<>> {
        if self.is_standard_input() {
            return Ok(Input { name: "standard input".into(), stream: Box::new(io::stdin()) });
        }
        let name = self.file.display().to_string();
        match File::open(&self.file) {
            Ok(file) => Ok(Input { name, stream: Box::new(file) }),
            Err(cause) => Err(Error::from(blame(&name, cause))),
        }
    }
}

/// A stream whose errors name it.
struct Input {
    name: String,
    stream: Box<dyn Read>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map_err(|cause| blame(&self.name, cause))
    }
}

fn blame(name: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot read {}: {cause}", escape(name)))
}
