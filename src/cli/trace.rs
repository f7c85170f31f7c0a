mod animation;
mod json;
mod text;

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};

use super::output::OutputArgs;
use super::{Status, value};
use crate::error::quote;
use crate::{Error, Method, Result, Trace, TraceEvent};

const EXAMPLES: &str = "\
Examples:
  queens trace 4 --first                  every step to the first solution
  queens trace 4 --method marks           with what that method remembers
  queens trace 6 --animate                watch it; Ctrl-C stops
  queens trace 8 --animate --speed 100    the same, faster
  queens trace 8 --first --json           one JSON object a line";

/// Show backtracking step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board's size, up to 32
    #[arg(value_name = "N", value_parser = value::size)]
    n: usize,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Also show what this textbook method remembers of the queens
    #[arg(short, long, default_value = "auto", value_parser = value::method(), ignore_case = true)]
    method: Method,

    /// Draw the search in the terminal, for N up to 16
    #[arg(short, long, conflicts_with = "json")]
    animate: bool,

    /// Animate this many steps a second
    #[arg(long = "speed", value_name = "STEPS", default_value = "6", requires = "animate")]
    #[arg(value_parser = step_time)]
    step_time: Duration,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Count rows and columns from 1
    #[arg(long)]
    one_based: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// How the search is put into words and numbers.
#[derive(Clone, Copy)]
struct View {
    n: usize,
    /// The number of the first row and column.
    base: usize,
    /// Whether a method was named, so that its state is shown where it changes.
    with_state: bool,
}

impl View {
    fn shows_state_after(self, event: TraceEvent) -> bool {
        self.with_state && matches!(event, TraceEvent::Place(_) | TraceEvent::TakeBack(_))
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut trace = Trace::new(self.n, self.method)?;
        let (n, base) = (self.n, usize::from(self.one_based));
        let view = View { n, base, with_state: self.method != Method::Auto };
        if self.animate {
            animation::require_room(n, self.output.is_terminal())?;
            // `NO_COLOR` turns off the colours, but the cursor must still move.
            let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            let out = AutoStream::always(io::stdout());
            let mut screen = animation::Screen::new(out, view, self.step_time, coloured);
            self.follow(&mut trace, |trace, _| screen.step(trace))?;
            screen.draw(&trace)?;
            return Ok(Status::Done);
        }

        let mut out = BufWriter::new(self.output.open()?);
        let floods_from = if self.first { 14 } else { 8 };
        if n >= floods_from && self.output.is_terminal() {
            self.output.note("this trace may flood the terminal; Ctrl-C stops it");
        }
        self.follow(&mut trace, |trace, event| match self.json {
            true => Ok(writeln!(out, "{}", json::object(view, trace, event))?),
            false => Ok(writeln!(out, "{}", text::line(view, trace, event))?),
        })?;
        out.into_inner().map_err(|failure| failure.into_error())?.commit()?;
        self.output.note(text::counters(&trace));
        Ok(Status::Done)
    }

    fn follow(
        &self,
        trace: &mut Trace,
        mut show: impl FnMut(&Trace, TraceEvent) -> Result<()>,
    ) -> Result<()> {
        while let Some(event) = trace.next() {
            show(trace, event)?;
            if self.first && event == TraceEvent::Solution {
                break;
            }
        }
        Ok(())
    }
}

fn step_time(speed: &str) -> Result<Duration> {
    let steps = speed.trim().parse::<f64>().ok().filter(|steps| (0.1..=1e6).contains(steps));
    steps.map(|steps| Duration::from_secs_f64(steps.recip())).ok_or_else(|| {
        Error::invalid(format!("{} is not a number from 0.1 to 1000000", quote(speed)))
    })
}
