use std::sync::Once;
use std::time::Duration;

use serde_json::json;

use super::board::BoardArgs;
use super::output::{OutputArgs, say};
use super::progress::{Progress, ThreadArgs, span};
use super::{Status, value};
use crate::{Classes, Count, Method, Result};

const EXAMPLES: &str = "\
Examples:
  queens count 18                  666090624
  queens count 8 --unique          12, up to rotation and reflection
  queens count 8 --classes --json  both, and the classes of each size";

/// Print how many solutions there are
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    answer: AnswerArgs,

    /// Count by a textbook method instead of the fastest
    #[arg(short, long, default_value = "auto", value_parser = value::method(), ignore_case = true)]
    method: Method,

    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,

    /// Keep within SIZE of memory, such as 512M [default: by the threads and the machine]
    #[arg(long, value_name = "SIZE", value_parser = value::bytes, help_heading = "Long counts")]
    memory: Option<u64>,
}

/// How a count is printed.
#[derive(clap::Args)]
pub struct AnswerArgs {
    /// Count solutions that differ only by rotation or reflection as one
    #[arg(short, long)]
    unique: bool,

    /// Show how many such classes there are of each size
    #[arg(short, long)]
    classes: bool,

    /// Print JSON, with counts as decimal strings
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let puzzle = self.board.puzzle(&self.output)?;
        let (n, output) = (puzzle.size(), self.output.open()?);
        let (progress, quiet, warned) =
            (Progress::new(!self.output.quiet), self.output.quiet, Once::new());
        let control = progress.watch_with(self.threads.control(), move |spent, left| {
            if !quiet && spent > Duration::from_secs(3) && left > Duration::from_secs(600) {
                warned.call_once(|| {
                    say(
                        "note",
                        format_args!("this count will take about {}", span(left.as_secs_f64())),
                    )
                });
            }
        });
        let mut count = Count::new(puzzle).method(self.method).control(&control);
        if let Some(bytes) = self.memory {
            count = count.memory(bytes);
        }
        let text = match self.answer.needs_classes() {
            true => self.answer.classes(n, &count.classes()?),
            false => self.answer.total(n, count.total()?),
        };
        drop(progress);
        output.print(text)?;
        Ok(Status::Done)
    }
}

impl AnswerArgs {
    pub fn needs_classes(&self) -> bool {
        self.unique || self.classes
    }

    pub fn total(&self, n: usize, total: u128) -> String {
        match self.json {
            true => json!({ "n": n, "total": total.to_string() }).to_string(),
            false => total.to_string(),
        }
    }

    pub fn classes(&self, n: usize, classes: &Classes) -> String {
        let (total, unique) = (classes.total(), classes.unique());
        let sizes = [1, 2, 4, 8].map(|size| (size, classes.of_size(size)));
        if self.json {
            let mut answer =
                json!({ "n": n, "total": total.to_string(), "unique": unique.to_string() });
            if self.classes {
                answer["classes"] = sizes
                    .iter()
                    .map(|(size, count)| (size.to_string(), count.to_string()))
                    .collect();
            }
            return answer.to_string();
        }
        if !self.classes {
            return unique.to_string();
        }
        let width = total.to_string().len().max("solutions".len());
        let line = |size: &str, classes: &str, solutions: &str| {
            format!("{size:>5}  {classes:>width$}  {solutions:>width$}")
        };
        let mut lines = vec![line("size", "classes", "solutions")];
        lines.extend(sizes.map(|(size, count)| {
            line(&size.to_string(), &count.to_string(), &(size as u128 * count).to_string())
        }));
        lines.push(line("total", &unique.to_string(), &total.to_string()));
        lines.join("\n")
    }
}
