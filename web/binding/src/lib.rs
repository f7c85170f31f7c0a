//! The `queens` library for the playground's workers. Results cross as JSON text, in the shapes
//! that `src/engine/types.ts` declares.

mod browse;
mod check;
mod play;
mod watch;

use queens::{Control, Square};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// Leaves room for the rest of a phone's browser.
const COUNT_MEMORY: u64 = 256 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

fn control() -> Control {
    Control::new().on_progress(report_progress)
}

fn square(Square { row, column }: Square) -> Value {
    json!({ "row": row, "column": column })
}

fn squares(squares: impl IntoIterator<Item = Square>) -> Value {
    squares.into_iter().map(square).collect()
}
