//! A trace as JSON lines.

use serde_json::{Value, json};

use super::View;
use crate::{MethodState, Square, Trace, TraceEvent};

pub fn object(view: View, trace: &Trace, event: TraceEvent) -> Value {
    let base = view.base;
    let on = |name: &str, Square { row, column }| json!({ "event": name, "row": row + base, "column": column + base });
    let mut object = match event {
        TraceEvent::Try(square) => on("try", square),
        TraceEvent::Place(square) => on("place", square),
        TraceEvent::TakeBack(square) => on("take_back", square),
        TraceEvent::Reject { square, by } => {
            let mut object = on("reject", square);
            object["by"] = json!({ "row": by.row + base, "column": by.column + base });
            object["line"] = json!(if by.column == square.column { "column" } else { "diagonal" });
            object
        }
        TraceEvent::Solution => {
            let columns: Vec<_> = trace.queens().map(|queen| queen.column + base).collect();
            json!({ "event": "solution", "columns": columns })
        }
    };
    if view.shows_state_after(event) {
        object["state"] = state(trace.state(), base);
    }
    object
}

fn state(state: MethodState, base: usize) -> Value {
    match state {
        MethodState::Scan(board) => json!({ "board": board }),
        MethodState::Array(columns) => {
            json!({ "columns": columns.iter().map(|column| column + base).collect::<Vec<_>>() })
        }
        MethodState::Marks { columns, sums, differences } => {
            json!({ "columns": columns, "sums": sums, "differences": differences })
        }
        // As strings, since 63 bits outgrow a double.
        MethodState::Bitmask { columns, sums, differences } => {
            let [columns, sums, differences] = [columns, sums, differences].map(|x| x.to_string());
            json!({ "columns": columns, "sums": sums, "differences": differences })
        }
    }
}
