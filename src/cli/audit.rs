use super::Status;
use crate::{Error, Result};

#[derive(clap::Args)]
#[command(hide = true)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        Err(Error::invalid("this version has no audit command"))
    }
}
