//! Feeding records to the chosen notation, and seeing to it that no board slips by as text.

use super::notation::{Emit, FAMILIES, Notation, Outcome};
use super::recognise::Choice;
use super::record::{Kind, Record};
use super::words::{integer, words};
use super::{Board, Flaw, Reading};
use crate::error::quote;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Reader {
    notation: Option<Box<dyn Notation>>,
    echo: Option<Box<dyn Notation>>,
    pub reading: Reading,
    /// Whether an empty list is the 0 × 0 board, and not a board that has lost its rows.
    pub expects_no_rows: bool,
    /// The last line with a list that was passed over, and the last that was reported.
    passed_list: u64,
    reported: u64,
}

impl Reader {
    pub fn new(choice: Choice) -> Self {
        let Choice { format, proposal, echo, .. } = choice;
        let mut manner = proposal.manner;
        if echo.is_some() {
            manner += ", passing over their copies in another notation";
        }
        let character_lists = proposal.character_lists;
        let reading =
            Reading { format: Some(format), manner, character_lists, ..Reading::default() };
        Self { notation: Some(proposal.notation), echo, reading, ..Self::default() }
    }

    #[inline]
    pub fn feed(&mut self, record: &Record, emit: Emit) -> Result<()> {
        let outcome = match &mut self.notation {
            Some(notation) if !record.is_empty_list() => notation.take(record, emit)?,
            _ => Outcome::Passed,
        };
        if outcome == Outcome::Taken
            || (record.text.is_empty() && record.kind == Kind::Line && self.echo.is_none())
        {
            return Ok(());
        }
        self.account_for(record, outcome, emit)
    }

    pub fn flush(&mut self, emit: Emit) -> Result<()> {
        self.notation.as_mut().map_or(Ok(()), |notation| notation.flush(emit))
    }

    fn account_for(&mut self, record: &Record, outcome: Outcome, emit: Emit) -> Result<()> {
        let line = record.line;
        if let Some(echo) = &mut self.echo
            && echo.take(record, &mut |_| Ok(()))? == Outcome::Taken
        {
            return Ok(());
        }
        if record.is_empty_list() {
            self.flush(emit)?;
            let flaw = (!self.expects_no_rows).then_some(Flaw::NoRows);
            return emit(&Board { line, flaw, ..Board::default() });
        }
        if is_abridged(record) {
            return Err(Error::invalid(format!(
                "line {line}: the list is incomplete, as {} stands for boards that were not printed",
                quote(record.text.trim_matches([' ', ',']))
            )));
        }
        if outcome == Outcome::Unreadable || self.is_board_like(record) {
            // The pairs of a line are one board, and the boards of a list of lists are several.
            if std::mem::replace(&mut self.reported, line) == line
                && words(record.text).count() == 2
            {
                return Ok(());
            }
            self.flush(emit)?;
            let flaw =
                Some(Flaw::Unreadable { text: quote(record.text.trim_matches([' ', '\t', ','])) });
            return emit(&Board { line, flaw, ..Board::default() });
        }
        if record.is_data() && record.text.contains(|c: char| c.is_alphanumeric() || c == ',') {
            self.reading.skipped_lines += 1;
            self.reading.first_skipped.get_or_insert_with(|| (line, quote(record.text.trim())));
        }
        Ok(())
    }

    fn is_board_like(&mut self, record: &Record) -> bool {
        let is_list_of_data = match record.kind {
            Kind::List { .. } if record.text.contains(':') => false,
            Kind::List { nested: true } => true,
            Kind::List { nested: false } => {
                std::mem::replace(&mut self.passed_list, record.line) == record.line
                    || words(record.text).nth(2).is_some()
            }
            // A `null` or a string stands where a list should, unless it is a key or a name.
            Kind::Aside { nested: true } if !record.text.contains([':', '=']) => {
                words(record.text).any(|word| integer(word.text) == Some(-1))
                    || record.text.trim_end_matches([' ', ',']).ends_with(['"', '\''])
            }
            _ => false,
        };
        is_list_of_data || resembles_board(record)
    }
}

pub(super) fn resembles_board(record: &Record) -> bool {
    FAMILIES.iter().any(|family| (family.resembles)(record))
}

/// Node.js prints `... 624 more items` or `[Array]`, and NumPy `...`, for what they leave out.
fn is_abridged(record: &Record) -> bool {
    match record.kind {
        Kind::Aside { .. } => record.text.trim_start_matches([' ', ',']).starts_with("..."),
        Kind::List { nested } => nested && record.text == "Array",
        Kind::Line | Kind::Close => false,
    }
}
