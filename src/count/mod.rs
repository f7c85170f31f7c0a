//! Counting by the colour join, which never forms a whole solution.
//!
//! A diagonal keeps its colour, so light and dark queens can clash only along rows and columns.
//! Fix which lines the light queens take (a *state*), count the ways to place each colour alone
//! (its *halves*), and multiply. `docs/colour-join.md` explains it from the start.
//!
//! [`plan`] cuts the states into slices, [`schedule`] shares those among threads, and [`join`]
//! counts them.

mod classes;
mod estimate;
mod join;
mod layer;
pub(crate) mod plan;
pub(crate) mod schedule;

pub use classes::Classes;
pub use estimate::{Estimate, Estimator};

use crate::board::SmallBoard;
use crate::{Control, Result};
use plan::Plan;
use schedule::Work;

/// The four lists of line sets that a state takes one set from. Even lines have even indices.
pub(crate) const EVEN_ROWS: usize = 0;
pub(crate) const ODD_ROWS: usize = 1;
pub(crate) const EVEN_COLUMNS: usize = 2;
pub(crate) const ODD_COLUMNS: usize = 3;

/// How many solutions `board` has, counted within `memory` bytes.
pub(crate) fn total(board: &SmallBoard, memory: Option<u64>, control: &Control) -> Result<u128> {
    let plan = Plan::new(board);
    let all = 0..plan.slices();
    let work = Work { cost: plan.cost(all.clone()), cost_done: 0.0, ranges: std::iter::once(all) };
    // Even 32! fits in 128 bits.
    let mut total = 0;
    schedule::run(&plan, work, memory, control, |_, subtotal| {
        total += subtotal;
        Ok(())
    })?;
    Ok(total)
}

/// The indices of a set's bits, from the lowest.
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// Range `index` of `items` cut into `count` nearly equal ones.
fn cut<T>(items: &[T], count: usize, index: usize) -> &[T] {
    &items[index * items.len() / count..(index + 1) * items.len() / count]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{controls, seeded, small_puzzle};
    use crate::{Count, Method, Puzzle};

    fn assert_matches_the_textbook(puzzle: &Puzzle) {
        let expected = Count::new(puzzle).method(Method::Bitmask).total().unwrap();
        let board = SmallBoard::of(puzzle).unwrap();
        for control in controls() {
            assert_eq!(total(&board, None, &control).unwrap(), expected, "{puzzle:?}");
        }
    }

    #[test]
    fn empty_boards_match_the_textbook_on_every_instruction_set() {
        (0..=13).for_each(|n| assert_matches_the_textbook(&Puzzle::new(n)));
    }

    /// The smallest boards whose lists are cut into several blocks.
    #[test]
    fn every_instruction_set_counts_boards_of_several_units() {
        for control in controls().skip(1).step_by(2) {
            assert_eq!(total(&SmallBoard::empty(16), None, &control).unwrap(), 14_772_512);
            assert_eq!(total(&SmallBoard::empty(17), None, &control).unwrap(), 95_815_104);
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn puzzles_match_the_textbook(puzzle in small_puzzle(24, 12)) {
            assert_matches_the_textbook(&puzzle);
        }
    }
}
