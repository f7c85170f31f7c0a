//! Symmetry classes, from the total and the few solutions that a turn leaves unchanged.
//!
//! Above n = 1 no solution is its own mirror image, so a class has 8 members, or 4 if a half turn
//! fixes them, or 2 if a quarter turn does.

use std::sync::Mutex;

use crate::control::in_parallel;
use crate::{Control, Error, Result};

/// How the solutions of an empty board fall into classes under rotation and reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    /// How many classes have 1, 2, 4 and 8 members.
    by_size: [u128; 4],
}

impl Classes {
    /// The number of solutions.
    pub fn total(&self) -> u128 {
        [1, 2, 4, 8].into_iter().map(|size| size as u128 * self.of_size(size)).sum()
    }

    /// The number of classes: the solutions that differ by more than a rotation or reflection.
    pub fn unique(&self) -> u128 {
        self.by_size.iter().sum()
    }

    /// How many classes have `size` members. Only sizes 1, 2, 4 and 8 occur.
    pub fn of_size(&self, size: usize) -> u128 {
        (0..4).find(|&index| size == 1 << index).map_or(0, |index| self.by_size[index])
    }

    pub(crate) fn from_total(n: usize, total: u128, control: &Control) -> Result<Self> {
        if n <= 1 {
            return Ok(Self { by_size: [total, 0, 0, 0] });
        }
        let (half, quarter) = (fixed_by_half_turn(n, control)?, fixed_by_quarter_turn(n));
        let unturned = total.checked_sub(half).filter(|rest| rest % 8 == 0).ok_or_else(|| {
            Error::invalid(format!(
                "{total} cannot be the count for n = {n}: it breaks the board's symmetry"
            ))
        })?;
        Ok(Self { by_size: [0, quarter / 2, (half - quarter) / 4, unturned / 8] })
    }
}

/// The lines that hold queens. Queens are added a whole orbit at a time.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    sums: u64,
    differences: u64,
}

impl Lines {
    /// On an odd board the middle row turns into itself, so its queen is at the centre.
    fn centre(n: usize) -> Self {
        if n % 2 == 1 { Self::default().with(n, n / 2, n / 2) } else { Self::default() }
    }

    fn with(self, n: usize, row: usize, column: usize) -> Self {
        Self {
            rows: self.rows | 1 << row,
            columns: self.columns | 1 << column,
            sums: self.sums | 1 << (row + column),
            differences: self.differences | 1 << (column + n - 1 - row),
        }
    }

    fn with_opposite_pair(self, n: usize, row: usize, column: usize) -> Self {
        self.with(n, row, column).with(n, n - 1 - row, n - 1 - column)
    }

    /// The safe columns of `row`. A queen on a long diagonal would attack her own opposite.
    fn open(self, n: usize, row: usize) -> impl Iterator<Item = usize> {
        let long_diagonals = 1 << row | 1 << (n - 1 - row);
        let attacked = self.columns | self.sums >> row | self.differences >> (n - 1 - row);
        super::members(!(attacked | long_diagonals) as u32 & u32::MAX >> (32 - n))
    }
}

fn fixed_by_half_turn(n: usize, control: &Control) -> Result<u128> {
    /// Fills the top `rows` rows from the middle outwards, where squares run out soonest.
    fn fill(n: usize, rows: usize, lines: Lines) -> u64 {
        let Some(row) = rows.checked_sub(1) else { return 1 };
        lines
            .open(n, row)
            .map(|column| fill(n, row, lines.with_opposite_pair(n, row, column)))
            .sum()
    }

    let extend = |starts: Vec<Lines>, row: usize| -> Vec<Lines> {
        let children = |lines: Lines| {
            lines.open(n, row).map(move |column| lines.with_opposite_pair(n, row, column))
        };
        starts.into_iter().flat_map(children).collect()
    };
    // The first queen stays in the left half; the mirror images double the count.
    let mut rows = n / 2 - 1;
    let centre = Lines::centre(n);
    let left = centre.open(n, rows).filter(|&column| column < n / 2);
    let mut starts: Vec<_> =
        left.map(|column| centre.with_opposite_pair(n, rows, column)).collect();
    while rows > 11 {
        rows -= 1;
        starts = extend(starts, rows);
    }
    let queue = Mutex::new(starts.into_iter());
    let next = || queue.lock().ok()?.next();
    let shares = in_parallel(if n > 20 { control.thread_count() } else { 1 }, |_| {
        std::iter::from_fn(next)
            .map(|lines| control.proceed().map(|()| 2 * u128::from(fill(n, rows, lines))))
            .sum::<Result<u128>>()
    });
    shares.into_iter().sum()
}

fn fixed_by_quarter_turn(n: usize) -> u128 {
    fn fill(n: usize, lines: Lines) -> u128 {
        let row = lines.rows.trailing_ones() as usize;
        if row == n {
            return 1;
        }
        // The lines taken are symmetric too, so the other three queens are safe if this one is.
        let four = |column| {
            lines.with_opposite_pair(n, row, column).with_opposite_pair(n, column, n - 1 - row)
        };
        lines.open(n, row).map(|column| fill(n, four(column))).sum()
    }
    fill(n, Lines::centre(n))
}
