//! Checking a program's output.

use queens::{Check, Finding, InputHints};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, control, squares};

/// How many boards of each kind a report shows.
const SHOWN: usize = 12;

#[wasm_bindgen]
pub fn check(
    input: &[u8],
    all: bool,
    unique: bool,
    size: Option<usize>,
    format: Option<String>,
    one_based: Option<bool>,
    queen: Option<char>,
) -> Result<String> {
    let format = format.map(|name| name.parse()).transpose()?;
    let hints = format.into_iter().fold(InputHints::new(), InputHints::format);
    let hints = one_based.into_iter().fold(hints, InputHints::one_based);
    let hints = queen.into_iter().fold(hints, InputHints::queen);
    let check = size.into_iter().fold(Check::new(), Check::size).hints(hints);
    let report = check.all(all).unique(unique).show(SHOWN).control(&control()).run(input)?;
    let mistakes: Vec<_> = report.mistakes().iter().map(ToString::to_string).collect();
    let report = json!({
        "ok": report.is_ok(),
        "summary": report.summary(),
        "reading": report.reading().to_string(),
        "mistakes": mistakes,
        "wrong": findings(report.invalid().into(), report.wrong_boards()),
        "duplicate": findings(report.duplicates().unwrap_or(0).into(), report.duplicate_boards()),
        "missing": findings(report.missing().unwrap_or(0), report.missing_boards()),
        "read": findings(report.boards().into(), report.first_boards()),
    });
    Ok(report.to_string())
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
