//! Counting the solutions of a small board.

mod classes;

pub use classes::Classes;

use crate::board::SmallBoard;
use crate::{Control, Result, list};

pub(crate) fn total(board: &SmallBoard, _memory: Option<u64>, control: &Control) -> Result<u128> {
    list::batches(*board, false, control, |found| found.len() as u128)?.sum()
}

/// The indices of a set's bits, from the lowest.
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
