//! Which slices each shard counts.

use std::fmt;
use std::ops::Range;

use crate::board::MAX_SMALL;
use crate::count::plan::Plan;
use crate::{Error, Result};

const MAX_SHARDS: usize = 1_000_000;

/// One of the disjoint shares of a count. It displays as `I/K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    n: usize,
    index: usize,
    count: usize,
}

/// The `count` shards of the count for `n` queens, in order.
pub fn shards(n: usize, count: usize) -> Result<Vec<Shard>> {
    let first = Shard::new(n, 0, count)?;
    Ok((0..count).map(|index| Shard { index, ..first }).collect())
}

impl Shard {
    /// Share `index`, from 0, of `count`. It takes n up to 32, and up to a million shards.
    pub fn new(n: usize, index: usize, count: usize) -> Result<Self> {
        if n > MAX_SMALL {
            return Err(Error::limit(format!("counting takes n from 0 to {MAX_SMALL}, not {n}")));
        }
        if !(1..=MAX_SHARDS).contains(&count) {
            let message = format!("a count has from 1 to {MAX_SHARDS} shards, not {count}");
            return Err(if count == 0 { Error::invalid(message) } else { Error::limit(message) });
        }
        if index >= count {
            let last = count - 1;
            return Err(Error::invalid(format!(
                "there is no shard {index}/{count}; they are numbered from 0 to {last}"
            )));
        }
        Ok(Self { n, index, count })
    }

    /// The whole count for `n` queens, which is shard 0 of 1.
    pub fn whole(n: usize) -> Result<Self> {
        Self::new(n, 0, 1)
    }

    /// The board's side, n.
    pub fn size(&self) -> usize {
        self.n
    }

    /// Which share this is, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// How many shares there are.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn describe(&self) -> String {
        match self.count {
            1 => format!("the whole count for n = {}", self.n),
            _ => format!("shard {self} of n = {}", self.n),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The slices of a plan, dealt to a number of shards.
pub(super) struct Deal {
    slices: u64,
    shards: u64,
}

impl Deal {
    pub fn new(plan: &Plan, shards: usize) -> Self {
        Self { slices: plan.slices(), shards: shards as u64 }
    }

    /// The slices of shard `index`, in ascending ranges.
    pub fn share(&self, index: usize) -> Vec<Range<u64>> {
        let cut = |index: usize| index as u64 * self.slices / self.shards;
        vec![cut(index)..cut(index + 1)]
    }
}
