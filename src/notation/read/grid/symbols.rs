//! Which symbol is the queen, and which the empty square.

use crate::Error;
use crate::error::quote;
use crate::notation::read::notation::mostly;
use crate::notation::read::words::{is_decimal, is_prose};

const QUEENS: &str = "Qq1";
const EMPTIES: &str = "._-0xXoO# ";

/// Whether `symbol` is a queen or an empty square in some grids.
pub(super) fn is_common(symbol: char) -> bool {
    symbol == '*' || QUEENS.contains(symbol) || EMPTIES.contains(symbol)
}

/// Whether `row` could be a rule between boards.
pub(super) fn is_rule(row: &str) -> bool {
    let mut bytes = row.bytes();
    row.len() > 1
        && bytes
            .next()
            .is_some_and(|first| b"-_*#".contains(&first) && bytes.all(|byte| byte == first))
}

/// Whether `row` is a row of some grid, perhaps with a slip in it.
pub(super) fn is_row_like(row: &str) -> bool {
    let is_measure =
        row.contains('0') && is_decimal(row.trim_end_matches(|c: char| !c.is_ascii_digit()));
    let is_frame = row.contains('+') && !row.contains(char::is_alphanumeric);
    mostly(row.chars().map(is_common))
        && !is_frame
        && !is_prose(row)
        && !is_measure
        && !row.contains('/')
}

/// Whether `row` has a queen, and nothing but spaces for its other squares.
pub(super) fn has_only_queens(row: &str) -> bool {
    let mut symbols = row.chars().filter(|&symbol| symbol != ' ');
    symbols
        .next()
        .is_some_and(|first| !EMPTIES.contains(first) && symbols.all(|other| other == first))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Queen,
    Empty,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Symbols {
    meanings: [Meaning; 256],
    /// Those that the sample's rows use.
    used: [bool; 256],
}

impl Symbols {
    pub fn learn(rows: &[&str], queen: Option<char>) -> Self {
        let mut symbols = Self { meanings: [Meaning::Unknown; 256], used: [false; 256] };
        let mut set = |symbol: u8, meaning| symbols.meanings[usize::from(symbol)] = meaning;
        QUEENS.bytes().for_each(|symbol| set(symbol, Meaning::Queen));
        EMPTIES.bytes().for_each(|symbol| set(symbol, Meaning::Empty));
        set(b'*', if queen.is_some() { Meaning::Empty } else { meaning_of_star(rows) });
        queen.into_iter().filter(char::is_ascii).for_each(|queen| set(queen as u8, Meaning::Queen));
        for byte in rows.iter().flat_map(|row| row.bytes()) {
            symbols.used[usize::from(byte)] = symbols.meaning(byte) != Meaning::Unknown;
        }
        symbols
    }

    pub fn meaning(&self, symbol: u8) -> Meaning {
        self.meanings[usize::from(symbol)]
    }

    pub fn is_used(&self, symbol: u8) -> bool {
        self.used[usize::from(symbol)]
    }

    /// The symbols in use with this meaning.
    pub fn in_use(&self, meaning: Meaning) -> impl Iterator<Item = char> {
        (0..128)
            .filter(move |&byte| self.is_used(byte) && self.meaning(byte) == meaning)
            .map(char::from)
    }

    /// What the symbols in use stand for, as a clause.
    pub fn legend(&self) -> String {
        let entry = |(meaning, name)| {
            let symbols: Vec<String> =
                self.in_use(meaning).map(|symbol| quote(&symbol.to_string())).collect();
            (!symbols.is_empty()).then(|| format!("{} for {name}", symbols.join(" or ")))
        };
        let meanings = [(Meaning::Queen, "a queen"), (Meaning::Empty, "an empty square")];
        let entries: Vec<String> = meanings.into_iter().filter_map(entry).collect();
        if entries.is_empty() { String::new() } else { format!(", with {}", entries.join(" and ")) }
    }

    /// With no queen in sight, a symbol that stands once in most rows may be meant for one.
    pub fn doubt(&self, rows: &[&str]) -> Option<Error> {
        let first = rows.first()?;
        let is_once_a_row =
            |&symbol: &char| mostly(rows.iter().map(|row| row.matches(symbol).count() == 1));
        let queens_are_few = mostly(rows.iter().map(|row| {
            2 * row.bytes().filter(|&b| self.meaning(b) == Meaning::Queen).count() < row.len()
        }));
        let has_queens = self.in_use(Meaning::Queen).any(|queen| queen != '*' || queens_are_few);
        let candidates = std::collections::BTreeSet::from_iter(first.chars()).into_iter().take(8);
        let suspect = match rows.iter().all(|row| row.bytes().all(|byte| byte == b'*')) {
            true => '*',
            false if has_queens || first.len() < 3 => return None,
            false => candidates.filter(|&symbol| symbol != '*').find(is_once_a_row)?,
        };
        let suspect = quote(&suspect.to_string());
        Some(Error::invalid(format!(
            "{suspect} could be the queen or an empty square; say which with --input-queen \
             {suspect} or --input-queen Q"
        )))
    }
}

/// A star is empty beside a queen, and is the queen where most rows have no other.
fn meaning_of_star(rows: &[&str]) -> Meaning {
    let count = |star: bool, queen: bool| {
        let has_queen = |row: &str| row.contains(|symbol| QUEENS.contains(symbol));
        rows.iter().filter(|row| (!star || row.contains('*')) && has_queen(row) == queen).count()
    };
    match count(true, false) > count(false, true) {
        true => Meaning::Queen,
        false if count(true, true) > 0 => Meaning::Empty,
        false => Meaning::Unknown,
    }
}
