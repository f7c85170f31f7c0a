//! Stepping through a trace.

use queens::{MethodState, Trace, TraceEvent};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, square, squares};

#[wasm_bindgen]
pub struct Watch(Trace);

#[wasm_bindgen]
impl Watch {
    #[wasm_bindgen(constructor)]
    pub fn new(n: usize, method: &str) -> Result<Self> {
        Ok(Self(Trace::new(n, method.parse()?)?))
    }

    pub fn forward(&mut self, steps: usize, stop_at_solution: bool) {
        self.0
            .by_ref()
            .take(steps)
            .find(|&event| stop_at_solution && event == TraceEvent::Solution);
    }

    pub fn back(&mut self, steps: usize) {
        (0..steps).find(|_| self.0.step_back().is_none());
    }

    pub fn moment(&mut self) -> String {
        let trace = &mut self.0;
        let ended = trace.next().and_then(|_| trace.step_back()).is_none();
        json!({
            "event": trace.event().map(event),
            "ended": ended,
            "queens": squares(trace.queens()),
            "state": state(trace.state()),
            "tried": trace.tried(),
            "rejected": trace.rejected(),
            "placed": trace.placed(),
            "takenBack": trace.taken_back(),
            "solutions": trace.solutions(),
        })
        .to_string()
    }
}

fn event(event: TraceEvent) -> Value {
    match event {
        TraceEvent::Try(at) => json!({ "kind": "try", "square": square(at) }),
        TraceEvent::Reject { square: at, by } => {
            json!({ "kind": "reject", "square": square(at), "by": square(by) })
        }
        TraceEvent::Place(at) => json!({ "kind": "place", "square": square(at) }),
        TraceEvent::TakeBack(at) => json!({ "kind": "take-back", "square": square(at) }),
        TraceEvent::Solution => json!({ "kind": "solution" }),
        _ => Value::Null,
    }
}

fn state(state: MethodState) -> Value {
    match state {
        MethodState::Scan(board) => json!({ "method": "scan", "board": board }),
        MethodState::Array(columns) => json!({ "method": "array", "columns": columns }),
        MethodState::Marks { columns, sums, differences } => {
            json!({ "method": "marks", "columns": columns, "sums": sums, "diffs": differences })
        }
        MethodState::Bitmask { columns, sums, differences } => {
            let [columns, sums, diffs] = [columns, sums, differences].map(|mask| mask.to_string());
            json!({ "method": "bitmask", "columns": columns, "sums": sums, "diffs": diffs })
        }
        _ => Value::Null,
    }
}
