//! Checking a program's output.

use queens::{Check, Convert, Finding, Format, InputHints, Writer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, control, squares};

/// How many boards of each kind a report shows.
const SHOWN: usize = 12;

#[wasm_bindgen]
pub struct Checker {
    size: Option<usize>,
    hints: InputHints,
}

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(
        size: Option<usize>,
        format: Option<String>,
        one_based: Option<bool>,
        queen: Option<char>,
    ) -> Result<Self> {
        let mut hints = InputHints::new();
        if let Some(format) = format {
            hints = hints.format(format.parse()?);
        }
        hints = one_based.into_iter().fold(hints, InputHints::one_based);
        hints = queen.into_iter().fold(hints, InputHints::queen);
        Ok(Self { size, hints })
    }

    pub fn run(&self, input: &[u8], all: bool, unique: bool) -> Result<String> {
        let check = Check::new().all(all).unique(unique).hints(self.hints).show(SHOWN);
        let report =
            self.size.into_iter().fold(check, Check::size).control(&control()).run(input)?;
        let mistakes: Vec<_> = report.mistakes().iter().map(ToString::to_string).collect();
        let report = json!({
            "ok": report.is_ok(),
            "summary": report.summary(),
            "reading": report.reading().to_string(),
            "mistakes": mistakes,
            "wrong": findings(report.invalid().into(), report.wrong_boards()),
            "duplicate": findings(report.duplicates().unwrap_or(0).into(), report.duplicate_boards()),
            "missing": findings(report.missing().unwrap_or(0), report.missing_boards()),
            "firstGrids": self.first_grids(input),
        });
        Ok(report.to_string())
    }

    /// The start of the input, rewritten as grids.
    fn first_grids(&self, input: &[u8]) -> Vec<String> {
        let mut text = vec![0; 1 << 16];
        let mut writer = Writer::new(text.as_mut_slice(), Format::Grid);
        let convert = self.size.into_iter().fold(Convert::new().hints(self.hints), Convert::size);
        // This fails when the buffer is full, or at a board that the report has already described.
        let _ = convert.run(input, &mut writer);
        drop(writer);
        let text = String::from_utf8_lossy(&text);
        let grids = text.trim_end_matches(['\0', '\n']).split("\n\n");
        grids.take(SHOWN).map(String::from).collect()
    }
}

fn findings(count: u128, first: &[Finding]) -> Value {
    let first = first.iter().map(|finding| {
        json!({
            "line": finding.line(),
            "number": finding.number(),
            "reason": finding.reason(),
            "n": finding.size(),
            "queens": squares(finding.queens().iter().copied()),
            "clash": squares(finding.clash().iter().copied()),
            "emptyRow": finding.empty_row(),
            "text": finding.to_string(),
        })
    });
    json!({ "count": count as f64, "first": first.collect::<Value>() })
}
