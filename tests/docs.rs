//! Runs the `console` examples of the README and of `docs/`. The Rust ones are doctests.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Each `$ ` line of a page's `console` blocks, with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().unwrap().1.push(line),
            }
        }
    }
    examples
}

/// A line of `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        [first, rest @ ..] => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

#[test]
fn console_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let programs = Path::new(env!("CARGO_BIN_EXE_queens")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let files = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (mut ran, mut failures) = (0, String::new());
    for page in
        files.chain([root.join("README.md")]).filter(|file| file.extension().unwrap() == "md")
    {
        let name = page.file_name().unwrap().to_str().unwrap();
        let is_doctested = include_str!("../src/lib.rs").contains(&format!("/{name}\""));
        assert!(is_doctested || !fs::read_to_string(&page).unwrap().contains("```rust"), "{name}");
        let folder = tempfile::tempdir().unwrap();
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("bash");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .current_dir(&folder)
                .env("PATH", &path);
            let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            if !matches(&expected, &output.lines().map(str::trim_end).collect::<Vec<_>>()) {
                failures += &format!("\n{}\n$ {command}\n{output}", page.display());
            }
            ran += 1;
        }
    }
    assert!(ran > 0 && failures.is_empty(), "{failures}");
}
