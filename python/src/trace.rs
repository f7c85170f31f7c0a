use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use queens::{MethodState, TraceEvent};

use crate::job::exception;
use crate::puzzle::{Pair, pair};

/// An event's kind, its square, and the queen that attacks that square.
type Event = (&'static str, Option<Pair>, Option<Pair>);

fn event(event: TraceEvent) -> Event {
    let (kind, square, by) = match event {
        TraceEvent::Try(square) => ("try", Some(square), None),
        TraceEvent::Reject { square, by } => ("reject", Some(square), Some(by)),
        TraceEvent::Place(square) => ("place", Some(square), None),
        TraceEvent::TakeBack(square) => ("take_back", Some(square), None),
        TraceEvent::Solution => ("solution", None, None),
        _ => ("other", None, None),
    };
    (kind, square.map(pair), by.map(pair))
}

#[pyclass(module = "queens_rs._native")]
pub struct Trace(queens::Trace);

#[pymethods]
impl Trace {
    #[new]
    fn new(n: usize, method: &str) -> PyResult<Self> {
        method.parse().and_then(|method| queens::Trace::new(n, method)).map(Self).map_err(exception)
    }

    fn step(&mut self) -> Option<Event> {
        self.0.next().map(event)
    }

    fn step_back(&mut self) -> Option<Event> {
        self.0.step_back().map(event)
    }

    fn queens(&self) -> Vec<Pair> {
        self.0.queens().map(pair).collect()
    }

    fn counts(&self) -> (u64, u64, u64, u64, u64) {
        let trace = &self.0;
        (trace.tried(), trace.rejected(), trace.placed(), trace.taken_back(), trace.solutions())
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        const LINES: [&str; 3] = ["columns", "sums", "differences"];
        match self.0.state() {
            MethodState::Scan(board) => [("board", board)].into_py_dict(py),
            MethodState::Array(columns) => [("columns", columns)].into_py_dict(py),
            MethodState::Marks { columns, sums, differences } => {
                LINES.into_iter().zip([columns, sums, differences]).into_py_dict(py)
            }
            MethodState::Bitmask { columns, sums, differences } => {
                LINES.into_iter().zip([columns, sums, differences]).into_py_dict(py)
            }
            _ => Ok(PyDict::new(py)),
        }
    }
}
