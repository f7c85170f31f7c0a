//! From a record to its rows, each as one character for each square.

use crate::notation::read::record::{Kind, Record};
use crate::notation::read::words::{float_integer, is_digits, is_no_value, is_prose};

/// In the order in which they are tried: a comma may stand within a cell between pipes.
const SEPARATORS: [char; 5] = ['|', ';', ',', '\t', ']'];
const QUOTES: [char; 2] = ['"', '\''];

/// How the squares of a row are set out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// Whether each row starts with its number or letter.
    pub is_labelled: bool,
    /// Present if an empty square is a space, or nothing.
    pub blanks: Option<Blanks>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blanks {
    /// Whether a separator before the first cell, and one after the last, is only a frame.
    pub frame: [bool; 2],
    /// In a row without separators, square c is at `margin + c * stride`, and there are `width`.
    pub margin: usize,
    pub stride: usize,
    pub width: usize,
}

/// What follows a label such as `Row 3:`, or a prompt such as `How many queens? `.
pub(super) fn after_label<'a>(record: &Record<'a>) -> &'a str {
    let text = record.text;
    let ends_label = |&at: &usize| {
        !text[at..].starts_with('?') || (text[at..].starts_with("? ") && is_prose(&text[..at]))
    };
    let last = memchr::memrchr3(b':', b'=', b'?', text.as_bytes());
    match last
        .filter(ends_label)
        .or_else(|| memchr::memrchr2(b':', b'=', &text.as_bytes()[..last?]))
    {
        Some(at) if !record.is_list() => &record.text[at + 1..],
        _ => record.text,
    }
}

/// The number or letter in front of a row, and the rest.
pub(super) fn split_row_label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\t', '|', '"']);
    let (label, rest) = text.split_at(text.find([' ', '\t', '|', ',', ';'])?);
    let label = label.trim_end_matches(['.', ')', '"']);
    let is_letter = label.len() == 1 && label.starts_with(|c| matches!(c, 'a'..='n' | 'A'..='N'));
    // It may be repeated at the end.
    let bare = rest
        .trim_end()
        .strip_suffix(label)
        .filter(|rest| !rest.contains(|c: char| c.is_ascii_digit()));
    (is_digits(label) || is_letter).then_some((label, bare.unwrap_or(rest)))
}

/// The text of a row in which only their places tell the queens' columns, without its frame.
pub(super) fn spread(text: &str) -> Option<&str> {
    let framed = text
        .trim()
        .strip_prefix(['|', '"', '\''])
        .and_then(|text| text.strip_suffix(['|', '"', '\'']));
    Some(framed.unwrap_or(text)).filter(|text| !text.contains(SEPARATORS))
}

/// The cells between separators. A space only separates where nothing else does.
pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator));
    let cells = text.trim_matches(' ').split(separator.unwrap_or(' '));
    cells
        .map(|cell| cell.trim_matches([' ', '\t', '[']))
        .filter(move |cell| separator.is_some() || !cell.is_empty())
}

/// The one square that `cell` is, unless it is several.
fn square(cell: &str) -> Option<char> {
    let cell = cell.trim_matches(QUOTES).trim_matches(' ');
    let mut symbols = cell.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (first, None) => first,
        (Some('t' | 'T'), _) => cell.eq_ignore_ascii_case("true").then_some('1'),
        (Some('f' | 'F'), _) => cell.eq_ignore_ascii_case("false").then_some('0'),
        (Some(bit @ ('0' | '1')), Some('.' | 'e' | 'E')) => {
            (float_integer(cell) == bit.to_digit(2).map(i64::from)).then_some(bit)
        }
        _ => None,
    }
}

impl Layout {
    /// The text of the squares of `record`.
    pub fn squares<'a>(&self, record: &Record<'a>) -> &'a str {
        let text = after_label(record);
        let is_labelled = self.is_labelled && record.kind == Kind::Line;
        is_labelled.then(|| split_row_label(text)).flatten().map_or(text, |(_, rest)| rest)
    }

    /// Makes `rows` the rows of `record`, with a line feed between them.
    pub fn cut(&self, record: &Record, rows: &mut String) {
        rows.clear();
        let text = self.squares(record);
        let blanks = self.blanks.filter(|_| record.kind == Kind::Line);
        if let Some((blanks, text)) =
            blanks.zip(spread(text)).filter(|(blanks, _)| blanks.stride > 0)
        {
            return blanks.gather(text, rows);
        }
        let cells = cells(text);
        // Beside a queen, `None` is an empty square; among numbers, it is a row with no queen.
        let has_queen = text.contains(['Q', 'q']);
        let square =
            |cell| square(cell).or_else(|| (has_queen && is_no_value(cell)).then_some('.'));
        let is_string =
            |cell: &str| self.blanks.is_some() && cell.len() > 3 && cell.starts_with(QUOTES);
        let squares = cells.clone().filter(|cell| !cell.is_empty()).take(9);
        let votes =
            squares.map(|cell| if square(cell).is_some() && !is_string(cell) { 1 } else { -1 });
        if votes.sum::<i32>() < 0 {
            for cell in cells.filter(|cell| !cell.is_empty()) {
                rows.extend((!rows.is_empty()).then_some('\n'));
                push_row(cell.trim_matches(QUOTES), is_string(cell), rows);
            }
            return;
        }
        for cell in cells {
            match square(cell) {
                Some(square) => rows.push(square),
                None => push_row(cell.trim_matches(QUOTES), false, rows),
            }
        }
        let [left, right] = match self.blanks {
            None => [
                rows.len() - rows.trim_start_matches(' ').len(),
                rows.len() - rows.trim_end_matches(' ').len(),
            ],
            Some(_) if record.is_list() => {
                [0, usize::from(text.trim_end().ends_with(',') && text.contains(QUOTES))]
            }
            Some(Blanks { frame, .. }) => {
                [frame[0] && rows.starts_with(' '), frame[1] && rows.ends_with(' ')]
                    .map(usize::from)
            }
        };
        rows.truncate(rows.len() - right);
        rows.drain(..left.min(rows.len()));
    }
}

fn push_row(text: &str, keeps_spaces: bool, rows: &mut String) {
    let is_separator = |byte: u8| matches!(byte, b' ' | b',' | b';' | b'\t');
    if keeps_spaces || !text.bytes().any(is_separator) {
        rows.push_str(text);
    } else {
        rows.extend(text.split([' ', ',', ';', '\t']));
    }
}

impl Blanks {
    fn gather(self, text: &str, row: &mut String) {
        // A line of spaces is a row only if it is as long as one.
        if text.trim().is_empty() && text.len() < self.width.max(2) {
            return;
        }
        let is_square = |at: usize| at % self.stride == self.margin;
        let symbols = text.trim_end().chars().enumerate();
        row.extend(
            symbols
                .filter(|&(at, symbol)| is_square(at) || symbol != ' ')
                .map(|(_, symbol)| symbol),
        );
        // Editors trim trailing spaces, but a huge width must not blow up every short line.
        const MOST_RESTORED: usize = 256;
        let width = self.width.min(text.len() + MOST_RESTORED);
        row.extend(std::iter::repeat_n(' ', width.saturating_sub(row.len())));
    }
}
