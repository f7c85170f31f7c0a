//! Text for the library's readers.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

#[derive(FromPyObject)]
pub enum Input {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl Input {
    pub fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Self::Path(path) => Box::new(
                File::open(&path)
                    .map_err(|cause| io::Error::new(cause.kind(), format!("{path:?}: {cause}")))?,
            ),
        })
    }
}
