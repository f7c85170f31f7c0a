//! Where results and notes go.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::styling::AnsiColor;

use super::draft::Draft;
use super::progress;
use crate::ledger::is_checkpoint_file;
use crate::{Error, Result};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to FILE instead of standard output; it is replaced only on success
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print no progress or notes
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputArgs {
    /// Opens the output. Do this before the work, so that a bad path costs nothing.
    pub fn open(&self) -> Result<Output> {
        let Some(path) = self.path() else {
            return Ok(Output { name: "standard output".into(), sink: standard_output() });
        };
        if is_checkpoint_file(path) {
            return Err(would_replace_checkpoint(path));
        }
        let sink = Sink::for_path(path).map_err(|cause| {
            Error::from(cause).at(format_args!("cannot write {}", path.display()))
        })?;
        Ok(Output { name: path.display().to_string(), sink })
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            say("note", message);
        }
    }
}

pub fn would_replace_checkpoint(path: &Path) -> Error {
    Error::invalid("is a checkpoint file, which --output would replace").at(path.display())
}

/// Prints one labelled line on standard error. If that fails, there is nowhere left to say so.
pub fn say(label: &str, message: impl Display) {
    let style = if label == "error" { AnsiColor::Red } else { AnsiColor::Cyan }.on_default().bold();
    progress::above_the_bar(|| {
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
    });
}

/// An unbuffered output. A file takes its place only at [`Output::commit`].
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    Draft(Draft),
}

impl Sink {
    fn for_path(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // Opening checks the right to write. A device or a pipe cannot be replaced.
            let file = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::Stream(Box::new(file)));
            }
        }
        Draft::of(path, existing.map(|existing| existing.permissions())).map(Self::Draft)
    }
}

/// The standard library's handle looks for line ends in all that it writes; a file does not.
fn standard_output() -> Sink {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Sink::Stream(Box::new(File::from(descriptor)));
    }
    Sink::Stream(Box::new(io::stdout()))
}

impl Output {
    /// Writes `text` and a line end as the whole output.
    pub fn print(mut self, text: impl Display) -> Result<()> {
        self.write_all(format!("{text}\n").as_bytes())?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        match self.sink {
            Sink::Stream(_) => Ok(()),
            Sink::Draft(draft) => Ok(draft.commit().map_err(|cause| blame(&self.name, cause))?),
        }
    }

    fn stream(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Draft(draft) => &mut draft.file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes).map_err(|cause| blame(&self.name, cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush().map_err(|cause| blame(&self.name, cause))
    }
}

fn blame(name: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write {}: {cause}", crate::error::escape(name)))
}
