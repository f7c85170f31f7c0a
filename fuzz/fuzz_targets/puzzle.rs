//! Any bytes give a puzzle whose queens are on its board, or a one-line error.
#![no_main]

use libfuzzer_sys::fuzz_target;
use queens::Puzzle;
use queens_fuzz::assert_plain_line;

fuzz_target!(|input: &[u8]| {
    let puzzle = match Puzzle::read(input) {
        Ok(puzzle) => puzzle,
        Err(error) => return assert_plain_line(error),
    };
    let n = puzzle.size();
    assert!(puzzle.queens().all(|queen| queen.row.max(queen.column) < n));
    if n <= 8 {
        let solutions: Vec<_> = queens::solutions(&puzzle).unwrap().collect();
        assert!(solutions.is_empty() || puzzle.obstacle().is_none());
        for solution in solutions {
            assert!(solution.queens().all(|queen| !puzzle.is_blocked(queen)));
        }
    }
});
