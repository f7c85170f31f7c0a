//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Control, Puzzle, Square, simd};

/// The same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(92);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Every instruction set that this processor runs, each on one thread and on several.
pub(crate) fn controls() -> impl Iterator<Item = Control> {
    simd::levels().into_iter().enumerate().flat_map(|(index, (_, level))| {
        [1, 2 + index].map(|threads| {
            let mut control = Control::new().threads(threads);
            control.simd = Some(level);
            control
        })
    })
}

/// A board of up to `largest` rows with some squares blocked, and with queens placed until
/// about `open_rows` or fewer are left.
pub(crate) fn small_puzzle(largest: usize, open_rows: usize) -> impl Strategy<Value = Puzzle> {
    let squares = |n: usize, most: usize| prop::collection::vec((0..n, 0..n), 0..=most);
    (1..=largest)
        .prop_flat_map(move |n| {
            let placed = n.saturating_sub(open_rows);
            (
                Just(n),
                placed..placed + 3,
                prop::collection::vec((0..n, 0..n), 40 * n),
                squares(n, n),
            )
        })
        .prop_map(|(n, placed, candidates, blocked)| {
            let mut puzzle = Puzzle::new(n);
            for square in blocked {
                puzzle.block(square).unwrap();
            }
            for square in candidates.into_iter().map(Square::from) {
                let attacked = puzzle.queens().any(|queen| queen.attacks(square));
                if puzzle.queens().count() < placed && !attacked && !puzzle.is_blocked(square) {
                    puzzle.place(square).unwrap();
                }
            }
            puzzle
        })
}
