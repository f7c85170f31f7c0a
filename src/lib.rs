//! List, count, find and check n-queens solutions, fast.
//!
//! The two classic functions need no other knowledge of the crate:
//!
//! ```
//! let boards = queens::solve_n_queens(4)?;
//! assert_eq!(boards[0], [".Q..", "...Q", "Q...", "..Q."]);
//! assert_eq!(queens::total_n_queens(8)?, 92);
//! # Ok::<(), queens::Error>(())
//! ```

mod board;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
mod count;
mod error;
mod find;
pub mod ledger;
mod list;
mod machine;
mod notation;
mod simd;
mod solve;
#[cfg(test)]
mod testing;
mod textbook;
mod total;
mod trace;

pub use board::{Placement, Puzzle, Square};
#[allow(unused_imports)]
pub use check::*;
pub use control::Control;
pub use count::{Classes, Estimate, Estimator};
pub use error::{Error, ErrorKind, Result};
#[allow(unused_imports)]
pub use find::*;
#[doc(hidden)]
pub use machine::require_memory;
pub use notation::*;
pub use solve::{Solutions, Solve};
pub use textbook::Method;
pub use total::Count;
#[allow(unused_imports)]
pub use trace::*;

/// Every solution for `n` queens, as rows of `Q` and `.`, in ascending order.
///
/// As in the classic exercise, n = 0 gives no boards. It fails if the boards could not fit in
/// memory, which for most machines is from n = 16 or 17; [`solutions`] has no such limit.
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>> {
    if n == 0 {
        return Ok(Vec::new());
    }
    const ALLOCATION: u64 = 32;
    let row_bytes = (n as u64).saturating_add(ALLOCATION + size_of::<String>() as u64) & !15;
    require_room_for_solutions(n, row_bytes.saturating_mul((n as u64).saturating_add(1)))?;
    Ok(solutions(n)?.map(|solution| solution.rows().collect()).collect())
}

/// Counts rise with n from 6 on, so a smaller board shows cheaply that a larger one cannot fit.
///
/// It is not public API: it is here for the Python package, as is `require_memory`.
#[doc(hidden)]
pub fn require_room_for_solutions(n: usize, bytes_each: u64) -> Result<()> {
    (12..=n).try_for_each(|smaller| {
        let bytes = u64::try_from(count(smaller)?).unwrap_or(u64::MAX).saturating_mul(bytes_each);
        machine::require_memory(bytes, "").map_err(|_| {
            Error::limit(format!(
                "the boards for n = {n} cannot fit in this machine's memory; \
                 iterate over `solutions`, or use `count`"
            ))
        })
    })
}

/// How many solutions there are for `n` queens, up to n = 32.
///
/// As in the classic exercise, n = 0 gives 0; [`count`](fn@count) counts its one empty solution.
pub fn total_n_queens(n: usize) -> Result<u128> {
    if n == 0 { Ok(0) } else { count(n) }
}

/// The solutions of `board`, a size or a [`Puzzle`], found as they are asked for.
///
/// [`Solve`] has the options.
pub fn solutions<B: Into<Puzzle>>(
    board: B,
) -> Result<impl Iterator<Item = Placement> + Send + use<B>> {
    // Only cancelling can fail a listing once it has begun, and nobody holds this one's control.
    Ok(Solve::new(board).iter()?.flatten())
}

/// How many solutions `board`, a size or a [`Puzzle`], has. [`Count`] has the options.
pub fn count(board: impl Into<Puzzle>) -> Result<u128> {
    Count::new(board).total()
}

/// Estimates the count for `n` queens, and the time to count it here, in about five seconds.
///
/// [`Estimator`] has the options.
pub fn estimate(n: usize) -> Result<Estimate> {
    Estimator::new(n).run()
}
