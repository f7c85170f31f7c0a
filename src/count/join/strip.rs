//! The small side of a join: the pieces on odd rows of up to 64 cells, and a sieve that finds
//! those which miss a group's sum diagonals.

use fearless_simd::{Simd, prelude::*};

use super::groups::{CentreFirst, Group};
use super::pieces::Pieces;

/// A store writes up to this many lanes past a list's end.
const SLACK: usize = 16;

/// What the kernel needs of a piece.
#[derive(Clone, Copy)]
pub(super) struct Partner {
    /// The difference diagonals that it leaves free.
    pub free: u32,
    /// Its cell's place in the strip.
    pub lane: u8,
}

/// The pieces that miss some first diagonals of a group.
#[derive(Default)]
struct Sifted {
    sums: Vec<u32>,
    indices: Vec<u32>,
    len: usize,
}

#[derive(Default)]
pub(super) struct Strip {
    pub partners: Vec<Partner>,
    /// Entry i holds the pieces that miss the first i diagonals of the latest group. Groups come
    /// in dictionary order, so most entries serve many groups in a row.
    sifted: Vec<Sifted>,
    /// The last entry that holds for the next group.
    depth: usize,
    survivors: Vec<u32>,
}

impl Strip {
    /// The most bytes that a piece takes, against groups of `queens` queens.
    pub fn bytes_per_piece(queens: usize) -> usize {
        12 + 8 * queens.max(1)
    }

    pub fn clear(&mut self) {
        self.partners.clear();
        self.sifted.resize_with(16, Sifted::default);
        self.sifted[0].sums.clear();
    }

    pub fn add(&mut self, pieces: &Pieces, order: &CentreFirst) {
        self.partners.extend(
            pieces.iter().map(|piece| Partner { free: !piece.differences, lane: piece.cell as u8 }),
        );
        self.sifted[0].sums.extend(pieces.iter().map(|piece| order.apply(piece.sums)));
    }

    /// Readies the sieve for the first group.
    pub fn start(&mut self) {
        let (all, len) = (&mut self.sifted[0], self.partners.len());
        all.len = len;
        all.sums.resize(len + SLACK, u32::MAX);
        all.indices.extend(all.indices.len() as u32..(len + SLACK) as u32);
        self.survivors.resize(len + SLACK, 0);
        self.depth = 0;
    }

    /// All partners, and the indices of those that miss the sum diagonals of `group`.
    ///
    /// Call it for every group, in order.
    #[inline(always)]
    pub fn sift<S: Simd>(&mut self, simd: S, group: Group) -> (&[Partner], &[u32]) {
        if group.sums == 0 {
            return (&self.partners, &self.sifted[0].indices[..self.partners.len()]);
        }
        // An entry for all but one of the diagonals would serve too few groups to pay for itself.
        let keep = group.shared_with_next.min(group.sums.count_ones().saturating_sub(2)) as usize;
        if self.depth < keep {
            let mut later = group.sums;
            for depth in 0..keep {
                later &= later - 1;
                if depth >= self.depth {
                    let (from, to) = self.sifted.split_at_mut(depth + 1);
                    from[depth].sift_into(simd, group.sums ^ later, &mut to[0]);
                }
            }
        }
        let from = &self.sifted[self.depth.max(keep)];
        self.depth = keep;
        let mut found = 0;
        for (sums, indices) in from.vectors(simd) {
            let misses = (sums & group.sums).simd_eq(0);
            indices.compress(misses).store_slice(&mut self.survivors[found..found + S::u32s::LEN]);
            found += misses.to_bitmask().count_ones() as usize;
        }
        (&self.partners, &self.survivors[..found])
    }
}

impl Sifted {
    /// The last vector is padded with pieces that use every diagonal.
    #[inline(always)]
    fn vectors<S: Simd>(&self, simd: S) -> impl Iterator<Item = (S::u32s, S::u32s)> {
        let (lanes, end) = (S::u32s::LEN, self.len.next_multiple_of(S::u32s::LEN));
        (self.sums[..end].chunks_exact(lanes).zip(self.indices[..end].chunks_exact(lanes))).map(
            #[inline(always)]
            move |(sums, indices)| {
                (S::u32s::from_slice(simd, sums), S::u32s::from_slice(simd, indices))
            },
        )
    }

    #[inline(always)]
    fn sift_into<S: Simd>(&self, simd: S, diagonals: u32, to: &mut Self) {
        let room = self.len + SLACK;
        if to.sums.len() < room {
            to.sums.resize(room, 0);
            to.indices.resize(room, 0);
        }
        let (to_sums, to_indices) = (&mut to.sums[..room], &mut to.indices[..room]);
        let mut found = 0;
        for (sums, indices) in self.vectors(simd) {
            let (misses, slots) = ((sums & diagonals).simd_eq(0), found..found + S::u32s::LEN);
            sums.compress(misses).store_slice(&mut to_sums[slots.clone()]);
            indices.compress(misses).store_slice(&mut to_indices[slots]);
            found += misses.to_bitmask().count_ones() as usize;
        }
        to_sums[found..found + SLACK].fill(u32::MAX);
        to.len = found;
    }
}
