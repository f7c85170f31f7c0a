//! What the argument parser has to say: help in full, and a mistake in one line.

use clap::error::{ContextKind, ErrorKind};

use super::Status;
use crate::error::escape;
use crate::{Error, Result};

pub fn explain(error: &clap::Error) -> Result<Status> {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            Ok(error.print().map(|()| Status::Done)?)
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.print()?;
            Err(Error::invalid("name a command, as in `queens solve 8`"))
        }
        _ => Err(Error::invalid(one_line(error))),
    }
}

fn one_line(error: &clap::Error) -> String {
    let cause = std::error::Error::source(error);
    if let (Some(cause), Some(option)) = (cause, error.get(ContextKind::InvalidArg)) {
        let option = option.to_string();
        return format!("{}: {cause}", option.split(' ').next().unwrap_or_default());
    }
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    if error.kind() == ErrorKind::UnknownArgument && argument.as_deref() == Some("--json") {
        return "this command has no --json; where it prints boards, use --format json".into();
    }
    let text = error.render().to_string();
    // The tip to put `--` before an unknown option would only make it a file's name.
    let lines = text.lines().filter(|line| !line.contains("tip: to pass"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let wanted = paragraphs
        .filter(|text| !text.trim_start().starts_with("Usage:") && !text.starts_with("For more"));
    let lines: Vec<_> =
        wanted.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    escape(&format!("{}; see --help", lines.join("; ")))
}
