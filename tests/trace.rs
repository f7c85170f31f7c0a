//! `queens trace`.

mod common;

use common::{queens, refusal, run, stdout};
use serde_json::{Value, json};

fn events(args: &str) -> Vec<Value> {
    stdout(args).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn lines_tell_the_whole_search() {
    let expected = "\
try 0,0
place 0,0
  try 1,0
  reject 1,0: same column as 0,0
  try 1,1
  reject 1,1: same diagonal as 0,0
take back 0,0
try 0,1
place 0,1
  try 1,0
  reject 1,0: same diagonal as 0,1
  try 1,1
  reject 1,1: same column as 0,1
take back 0,1
";
    let note = "note: tried 6, rejected 4, placed 2, taken back 2, solutions 0\n";
    assert_eq!(run(&mut queens("trace 2")), (0, expected.into(), note.into()));
    assert_eq!(run(&mut queens("trace 2 --quiet")).2, "");
    assert_eq!(stdout("trace 0"), "solution 1:\n");
}

#[test]
fn first_stops_at_the_first_solution() {
    for method in ["auto", "scan", "array", "marks", "bitmask"] {
        let events = events(&format!("trace 8 --first --json --method {method}"));
        assert_eq!(events.iter().filter(|event| event["event"] == "try").count(), 876);
        let solution = json!({ "event": "solution", "columns": [0, 4, 7, 5, 2, 6, 1, 3] });
        assert_eq!(events.last(), Some(&solution));
    }
}

#[test]
fn one_based_numbers_everything_from_one() {
    let events = events("trace 4 --first --json --one-based --method array");
    assert_eq!(events[1]["state"], json!({ "columns": [1] }));
    let by = json!({ "row": 1, "column": 1 });
    assert_eq!(
        events[5],
        json!({ "event": "reject", "row": 2, "column": 2, "by": by, "line": "diagonal" })
    );
    assert_eq!(events.last().unwrap()["columns"], json!([2, 4, 1, 3]));
    assert!(
        stdout("trace 4 --first --one-based").ends_with("place 4,3\n        solution 1: 2 4 1 3\n")
    );
}

#[test]
fn a_named_method_shows_its_state() {
    let (yes, no) = (true, false);
    for (method, text, state) in [
        ("scan", "Q./..", json!({ "board": [[yes, no], [no, no]] })),
        ("array", "[0]", json!({ "columns": [0] })),
        (
            "marks",
            "columns x.  sums x..  diffs .x.",
            json!({ "columns": [yes, no], "sums": [yes, no, no], "differences": [no, yes, no] }),
        ),
        (
            "bitmask",
            "columns 0b01  sums 0b001  diffs 0b010",
            json!({ "columns": "1", "sums": "1", "differences": "2" }),
        ),
    ] {
        let lines = stdout(&format!("trace 2 --method {method}"));
        assert_eq!(lines.lines().nth(1).unwrap(), format!("place 0,0          {text}"));
        assert_eq!(events(&format!("trace 2 --json --method {method}"))[1]["state"], state);
    }
}

#[test]
fn output_goes_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (status, printed, _) = run(queens("trace 5 -o steps").current_dir(&folder));
    assert_eq!((status, printed.as_str()), (0, ""));
    assert_eq!(std::fs::read_to_string(folder.path().join("steps")).unwrap(), stdout("trace 5"));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    for (args, cause) in [
        ("trace 33", "0 to 32"),
        ("trace -1", "whole number"),
        ("trace 4 --animate", "needs a terminal"),
        ("trace 17 --animate", "up to 16"),
        ("trace 4 --animate --json", "cannot be used with"),
        ("trace 4 --animate --speed 0", "0.1 to 1000000"),
        ("trace 4 --speed 9", "--animate"),
    ] {
        let error = refusal(&mut queens(args));
        assert!(error.contains(cause), "{args}: {error}");
    }
}
