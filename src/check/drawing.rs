//! A finding as a small picture in text. A large board shows only what is near its fault.

use super::Finding;
use crate::Square;

const MAX_WHOLE: usize = 20;
/// How many rows or columns are shown on each side of a fault.
const MARGIN: usize = 2;

/// The rows and the columns to draw.
pub(super) fn window(finding: &Finding) -> [Vec<usize>; 2] {
    let n = finding.size();
    let mut foci = finding.clash().to_vec();
    if foci.is_empty() {
        foci.push(Square::new(finding.empty_row().unwrap_or(MARGIN), MARGIN));
    }
    [|square: &Square| square.row, |square: &Square| square.column].map(|coordinate| {
        if n <= MAX_WHOLE {
            return (0..n).collect();
        }
        let near = |focus: usize| focus.saturating_sub(MARGIN)..n.min(focus + MARGIN + 1);
        let mut indices: Vec<usize> = foci.iter().map(coordinate).flat_map(near).collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    })
}

pub(super) fn lines(finding: &Finding) -> Vec<String> {
    let (n, base) = (finding.size(), finding.base);
    if n == 0 {
        return Vec::new();
    }
    let [rows, columns] = window(finding).map(|indices| with_gaps(&indices, n));
    let label = |index: &Option<usize>| index.map_or("…".into(), |i| (i + base).to_string());
    let width = (n - 1 + base).to_string().len();
    let line = |label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: String = cells.map(|cell| format!("{cell:>0$}", width.max(2) + 1)).collect();
        format!("{label:>width$} {cells}").trim_end().to_owned()
    };
    let mut lines = vec![line("", &mut columns.iter().map(|column| label(column) + " "))];
    for row in &rows {
        let mut cells = columns.iter().map(|&column| match row.zip(column) {
            Some(square) => symbol(finding, square.into()).to_owned(),
            None => String::new(),
        });
        let remark =
            if row.is_some() && *row == finding.empty_row() { "  <- no queen" } else { "" };
        lines.push(line(&label(row), &mut cells) + remark);
    }
    lines
}

/// `indices`, with a `None` wherever some of `0..n` are left out.
fn with_gaps(indices: &[usize], n: usize) -> Vec<Option<usize>> {
    let (mut shown, mut next) = (Vec::new(), 0);
    for &index in indices.iter().chain(&[n]) {
        shown.extend((index > next).then_some(None));
        shown.extend((index < n).then_some(Some(index)));
        next = index + 1;
    }
    shown
}

fn symbol(finding: &Finding, square: Square) -> &'static str {
    let is_queen = finding.queens().binary_search(&square).is_ok();
    match (is_queen, finding.clash()) {
        (true, clash) if clash.contains(&square) => "[Q]",
        (true, _) => " Q ",
        (false, &[only]) if only == square => "[ ]",
        (false, &[a, b]) if a < square && square < b && step(a, square) == step(a, b) => {
            step(a, b).unwrap_or(" . ")
        }
        _ => " . ",
    }
}

/// The stroke of the line from `from` to the later square `to`, if a queen can move along it.
fn step(from: Square, to: Square) -> Option<&'static str> {
    from.attacks(to).then_some(match to.column.cmp(&from.column) {
        _ if to.row == from.row => " - ",
        std::cmp::Ordering::Less => " / ",
        std::cmp::Ordering::Equal => " | ",
        std::cmp::Ordering::Greater => " \\ ",
    })
}
