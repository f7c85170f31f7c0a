//! Learning from the sample how one program draws its grids.

use super::layout::{Blanks, Layout, after_label, cells, split_row_label, spread};
use super::plain::Plain;
use super::symbols::{Meaning, Symbols, has_only_queens, is_common, is_row_like, is_rule};
use crate::Error;
use crate::notation::read::notation::{Sample, mostly, usual};
use crate::notation::read::record::{Kind, Record};
use crate::notation::read::words::{integer, is_digits, words};

pub(super) struct Dialect {
    pub layout: Layout,
    pub symbols: Symbols,
    /// The usual width of a row.
    pub n: usize,
    /// How many blank lines or rules stand between the rows of one board.
    pub leading: usize,
    /// Whether the squares of a row have separators between them.
    pub is_separated: bool,
    pub is_numeric: bool,
    pub character_lists: bool,
    pub doubt: Option<Error>,
}

/// A record that seems to hold rows.
struct Seen<'a> {
    index: usize,
    record: &'a Record<'a>,
    rows: String,
}

impl Seen<'_> {
    fn rows(&self) -> impl Iterator<Item = &str> {
        self.rows.split('\n')
    }

    fn is_one_row(&self) -> bool {
        !self.rows.contains('\n')
    }
}

/// Whether `text` numbers or letters the columns of a grid.
pub(super) fn is_ruler(text: &str) -> bool {
    let position = |word: &str| match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(i64::from(letter | 32) - i64::from(b'a')),
        _ => integer(word),
    };
    let mut positions = words(text).map(|word| position(word.text));
    positions.next().flatten().is_some_and(|first| {
        matches!(first, 0 | 1)
            && positions.zip(first + 1..).all(|(position, next)| position == Some(next))
    })
}

/// Whether a long record is worth cutting up: a line of ten million columns is not.
pub(super) fn may_hold_rows(record: &Record) -> bool {
    const GLANCE: usize = 400;
    let glance = record.text.as_bytes().get(..GLANCE).unwrap_or_default();
    glance.iter().filter(|byte| matches!(byte, b'2'..=b'9')).count() < GLANCE / 8
}

fn survey<'a>(sample: &'a Sample, layout: Layout, with_rules: bool) -> Vec<Seen<'a>> {
    let records = sample.records.iter().enumerate();
    let records = records.filter(|(_, record)| record.is_data() && may_hold_rows(record));
    let seen = records.map(|(index, record)| {
        let mut rows = String::new();
        layout.cut(record, &mut rows);
        Seen { index, record, rows }
    });
    seen.filter(|seen| {
        let height = seen.rows().count();
        let is_board =
            seen.record.is_list() || mostly(seen.rows().map(|row| row.len().abs_diff(height) <= 1));
        let is_value = after_label(seen.record).len() < seen.record.text.len()
            && !seen.rows.contains(['Q', 'q'])
            && (seen.rows.len() < 4 || !seen.rows.chars().all(|c| c == '\n' || is_common(c)));
        (height == 1 || is_board)
            && !is_value
            && mostly(seen.rows().map(is_row_like))
            && (with_rules || height > 1 || !is_rule(&seen.rows))
    })
    .collect()
}

impl Dialect {
    /// The quick way, if rows are bare squares.
    pub fn plain(&self) -> Option<Plain> {
        let symbol = |meaning| self.symbols.in_use(meaning).next().map(|symbol| symbol as u8);
        let plain =
            Plain { n: self.n, queen: symbol(Meaning::Queen)?, empty: symbol(Meaning::Empty)? };
        let is_bare =
            !self.is_separated && !self.layout.is_labelled && self.layout.blanks.is_none();
        (is_bare && plain.empty != b' ').then_some(plain)
    }

    pub fn learn(sample: &Sample) -> Option<Self> {
        let mut layout = Layout::default();
        let mut seen = survey(sample, layout, false);
        if is_labelled(sample, &seen) {
            layout.is_labelled = true;
            seen = survey(sample, layout, false);
            seen.retain(|seen| !is_ruler(seen.record.text));
        }
        if seen.is_empty() {
            seen = survey(sample, layout, true);
        }
        // Numbers among drawn grids are serial numbers, totals, or boards in another notation.
        let is_drawn = |seen: &Seen| !seen.rows().all(is_digits);
        if 2 * seen.iter().filter(|seen| is_drawn(seen)).count() >= seen.len() {
            seen.retain(is_drawn);
        }
        if mostly(seen.iter().flat_map(Seen::rows).filter(|row| !is_rule(row)).map(has_only_queens))
        {
            layout.blanks = Some(blanks(layout, &seen, sample.is_whole));
            seen.iter_mut().for_each(|seen| layout.cut(seen.record, &mut seen.rows));
        }

        let n = usual(seen.iter().flat_map(Seen::rows).map(|row| row.chars().count()))?;
        let is_usual = |row: &&str| row.chars().count() == n;
        seen.retain(|seen| seen.rows().any(|row| is_usual(&row)));
        let rows: Vec<&str> = seen.iter().flat_map(Seen::rows).filter(is_usual).collect();
        let queen = sample.request.hints.queen;
        let symbols = Symbols::learn(&rows, queen);
        let is_numeric = mostly(rows.iter().map(|row| is_digits(row)));
        let has_cells =
            |seen: &Seen| seen.is_one_row() && cells(layout.squares(seen.record)).nth(1).is_some();
        Some(Self {
            leading: seen
                .windows(2)
                .map(|pair| pair[1].index - pair[0].index - 1)
                .min()
                .unwrap_or(0),
            is_separated: mostly(seen.iter().map(has_cells)),
            character_lists: !is_numeric
                && mostly(seen.iter().map(|seen| seen.record.is_list() && has_cells(seen))),
            doubt: symbols.doubt(&rows).filter(|_| queen.is_none()),
            layout,
            symbols,
            n,
            is_numeric,
        })
    }
}

/// A first `0` or `1` may be a square. It is a label if others are larger, or no square is a digit.
fn is_labelled(sample: &Sample, unlabelled: &[Seen]) -> bool {
    let label = |record: &Record| {
        let label = split_row_label(after_label(record)).filter(|_| record.kind == Kind::Line);
        label.map(|(label, _)| matches!(label, "0" | "1"))
    };
    if !sample.records.iter().any(|record| label(record).is_some()) {
        return false;
    }
    let mut labelled = survey(sample, Layout { is_labelled: true, blanks: None }, false);
    labelled.retain(|seen| label(seen.record).is_some() && !is_ruler(seen.record.text));
    let larger = labelled.iter().filter(|seen| label(seen.record) == Some(false)).count();
    let others = unlabelled.iter().filter(|seen| !is_ruler(seen.record.text)).count();
    let has_digits = labelled.iter().any(|seen| seen.rows.contains(['0', '1']));
    let count = labelled.len();
    count > 0 && ((3 * larger >= count && 2 * count > others) || (!has_digits && count >= others))
}

/// Where the squares are, when the empty ones cannot be seen.
fn blanks(layout: Layout, seen: &[Seen], is_whole: bool) -> Blanks {
    let lines = seen.iter().filter(|seen| seen.record.kind == Kind::Line);
    let texts: Vec<&str> = lines.map(|seen| layout.squares(seen.record)).collect();
    if mostly(texts.iter().map(|text| spread(text).is_none())) || texts.is_empty() {
        return Blanks { frame: frame(&texts, is_whole), ..Blanks::default() };
    }
    let offsets = texts.iter().filter_map(|text| spread(text)).flat_map(|text| {
        text.chars().enumerate().filter(|&(_, symbol)| symbol != ' ').map(|(at, _)| at)
    });
    let (least, most) = (offsets.clone().min().unwrap_or(0), offsets.clone().max().unwrap_or(0));
    let stride = offsets.fold(0, |stride, at| gcd(stride, at - least)).max(1);
    let (margin, frame) = (least % stride, [false; 2]);
    let width = (most - margin) / stride + 1;
    // A solution reaches the last column. A wrong board's height says more.
    let height = 1 + seen.windows(2).take_while(|pair| pair[1].index == pair[0].index + 1).count();
    match width {
        _ if height == 1 && least == most => {
            Blanks { frame, margin: most, stride: most + 1, width: 1 }
        }
        ..4 if height > most => Blanks { frame, margin: 0, stride: 1, width: height },
        _ if height > width && height < 2 * width => {
            Blanks { frame, margin, stride, width: height }
        }
        _ => Blanks { frame, margin, stride, width },
    }
}

/// A first or last cell that is always empty is outside the board, unless the height needs it.
fn frame(texts: &[&str], is_whole: bool) -> [bool; 2] {
    let first = texts.iter().all(|text| cells(text).next() == Some(""));
    let last = texts.iter().all(|text| cells(text).last() == Some(""));
    let with_edges = usual(texts.iter().map(|text| cells(text).count())).unwrap_or(0);
    let without = with_edges.saturating_sub(usize::from(first) + usize::from(last));
    let is_boxed = first && last && texts.iter().all(|text| text.contains('|'));
    let rows = texts.len();
    let needs_edges = is_whole && rows.is_multiple_of(with_edges) && !rows.is_multiple_of(without);
    if needs_edges && !is_boxed { [false; 2] } else { [first, last] }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
