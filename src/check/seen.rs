//! A set of solutions of one size, exact, and small enough for hundreds of millions.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::{Error, Result, machine};

/// 20! is the last factorial that fits in 64 bits.
const MAX_RANKED: usize = 20;

pub(super) enum Seen {
    /// Each solution as its rank among the permutations.
    Ranks(FxHashSet<u64>),
    Whole(FxHashSet<Box<[u32]>>),
}

impl Seen {
    pub fn new(n: usize) -> Self {
        match n {
            ..=MAX_RANKED => Self::Ranks(FxHashSet::default()),
            _ => Self::Whole(FxHashSet::default()),
        }
    }

    /// Adds a solution, and says whether it is new. It fails if memory would run out.
    pub fn insert(&mut self, columns: &[u32]) -> Result<bool> {
        match self {
            Self::Ranks(set) => insert(set, rank(columns), 0),
            Self::Whole(set) => insert(set, columns.into(), size_of_val(columns)),
        }
    }

    pub fn contains(&self, columns: &[u32]) -> bool {
        match self {
            Self::Ranks(set) => set.contains(&rank(columns)),
            Self::Whole(set) => set.contains(columns),
        }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Ranks(set) => set.len() as u64,
            Self::Whole(set) => set.len() as u64,
        }
    }

    /// How many of the solutions, of side `n`, pass `test`.
    pub fn count(&self, n: usize, mut test: impl FnMut(&[u32]) -> bool) -> u64 {
        let count = match self {
            Self::Ranks(set) => set.iter().filter(|&&rank| test(&unrank(rank, n)[..n])).count(),
            Self::Whole(set) => set.iter().filter(|columns| test(columns)).count(),
        };
        count as u64
    }
}

fn insert<T: Eq + Hash>(set: &mut FxHashSet<T>, key: T, heap_bytes: usize) -> Result<bool> {
    const FEW: usize = 1 << 16;
    if set.len() >= FEW && set.len() == set.capacity() {
        // While the table doubles, the old one lives on.
        let bytes = set.len() as u64 * (4 * (size_of::<T>() + 1) + 2 * heap_bytes) as u64;
        if machine::require_memory(bytes, "").is_err() || set.try_reserve(1).is_err() {
            return Err(Error::limit(format!(
                "--all remembers every board, and this machine's memory holds only {}",
                set.len()
            )));
        }
    }
    Ok(set.insert(key))
}

/// Each row gives one digit: how many of the columns still free lie to the left of its queen.
fn rank(columns: &[u32]) -> u64 {
    let mut free = u32::MAX;
    columns.iter().zip((1..=columns.len() as u64).rev()).fold(0, |rank, (&column, radix)| {
        free ^= 1 << column;
        rank * radix + u64::from((free & ((1 << column) - 1)).count_ones())
    })
}

fn unrank(mut rank: u64, n: usize) -> [u32; MAX_RANKED] {
    let mut columns = [0; MAX_RANKED];
    for row in (0..n).rev() {
        let radix = (n - row) as u64;
        let column = (rank % radix) as u32;
        rank /= radix;
        columns[row] = column;
        columns[row + 1..n].iter_mut().for_each(|later| *later += u32::from(*later >= column));
    }
    columns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_rank_gives_back_its_permutation(
            columns in (0..=MAX_RANKED as u32).prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle())
        ) {
            prop_assert_eq!(&unrank(rank(&columns), columns.len())[..columns.len()], columns);
        }
    }
}
