//! A trace in words.

use super::View;
use crate::{MethodState, Square, Trace, TraceEvent};

/// The event, indented by its row as a recursive solver's calls would be.
pub fn line(view: View, trace: &Trace, event: TraceEvent) -> String {
    let row = match event {
        TraceEvent::Place(square) => square.row,
        _ => trace.queens().len(),
    };
    let line = "  ".repeat(row) + &sentence(view, trace, event);
    if !view.shows_state_after(event) {
        return line;
    }
    let width = 2 * view.n + "take back 00,00".len();
    let gap = if matches!(trace.state(), MethodState::Scan(_)) { "/" } else { "  " };
    format!("{line:width$}{}", state(view, trace, false).join(gap))
}

pub fn sentence(view: View, trace: &Trace, event: TraceEvent) -> String {
    let name = |Square { row, column }| format!("{},{}", row + view.base, column + view.base);
    match event {
        TraceEvent::Try(square) => format!("try {}", name(square)),
        TraceEvent::Reject { square, by } => {
            let line = if by.column == square.column { "column" } else { "diagonal" };
            format!("reject {}: same {line} as {}", name(square), name(by))
        }
        TraceEvent::Place(square) => format!("place {}", name(square)),
        TraceEvent::TakeBack(square) => format!("take back {}", name(square)),
        TraceEvent::Solution => {
            let columns = trace.queens().map(|queen| format!(" {}", queen.column + view.base));
            format!("solution {}:{}", trace.solutions(), columns.collect::<String>())
        }
    }
}

/// What the method keeps: a line for each variable, or for each row of its board.
pub fn state(view: View, trace: &Trace, stacked: bool) -> Vec<String> {
    let (width, between_squares) = if stacked { ("columns".len(), " ") } else { (0, "") };
    let named = |values: [String; 3]| {
        let names = ["columns", "sums", "diffs"].into_iter();
        names.zip(values).map(|(name, value)| format!("{name:width$} {value}")).collect()
    };
    let draw = |marks: &[bool], mark, gap| {
        marks.iter().map(|&set| if set { mark } else { "." }).collect::<Vec<_>>().join(gap)
    };
    match trace.state() {
        MethodState::Scan(board) => {
            board.iter().map(|row| draw(row, "Q", between_squares)).collect()
        }
        MethodState::Array(columns) => {
            let columns = columns.iter().map(|column| (column + view.base).to_string());
            vec![format!("[{}]", columns.collect::<Vec<_>>().join(" "))]
        }
        MethodState::Marks { columns, sums, differences } => {
            named([columns, sums, differences].map(|marks| draw(&marks, "x", "")))
        }
        MethodState::Bitmask { columns, sums, differences } => {
            let diagonals = (2 * view.n).saturating_sub(1);
            let masks = [(columns, view.n), (sums, diagonals), (differences, diagonals)];
            named(masks.map(|(mask, bits)| format!("0b{mask:0bits$b}")))
        }
    }
}

pub fn counters(trace: &Trace) -> String {
    format!(
        "tried {}, rejected {}, placed {}, taken back {}, solutions {}",
        trace.tried(),
        trace.rejected(),
        trace.placed(),
        trace.taken_back(),
        trace.solutions()
    )
}
