use std::fmt;
use std::str::FromStr;

use crate::error::quote;
use crate::{Error, Result};

/// How to search: the fast path, or one of the textbook methods. All give the same answers.
///
/// The textbook methods run on one thread, on boards up to n = 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest way for the board.
    #[default]
    Auto,
    /// Keeps an n × n board, and scans the new queen's lines.
    Scan,
    /// Keeps the column of each row's queen.
    Array,
    /// Keeps boolean arrays of the columns and diagonals taken.
    Marks,
    /// Keeps the columns and diagonals taken as bits.
    Bitmask,
}

impl Method {
    pub(crate) const ALL: [Method; 5] =
        [Self::Auto, Self::Scan, Self::Array, Self::Marks, Self::Bitmask];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Scan => "scan",
            Self::Array => "array",
            Self::Marks => "marks",
            Self::Bitmask => "bitmask",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names = Self::ALL.map(Self::name).join(", ");
                Error::invalid(format!("unknown method {}; choose from {names}", quote(name)))
            },
        )
    }
}
