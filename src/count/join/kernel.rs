//! The inner loop: one piece against 512 partners at once, counted without visiting a match.
//!
//! The partners that miss a group's sum diagonals are dealt into slots, eight for each of the 64
//! cells, and turned into a *deck* of bit planes, one for each difference diagonal:
//!
//! ```text
//!                cell 0    cell 1         cell 63
//! diagonal 0    00000101  00000011   …   00000000      a bit is set if its slot holds
//! diagonal 1    00000110  00000011   …   00000001      a partner that leaves the diagonal free
//! ```
//!
//! The AND of the planes of a piece's diagonals marks its matches, and counting the bits of each
//! byte gives 64 counters' increments, already in place. A cell with more than eight partners
//! spills into further decks.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64, u32x8, u32x16};

use super::groups::{Group, Groups};
use super::strip::{Partners, Strip};
use super::table::{Counter, Counters, LANES, Row};
use crate::{Control, Result};

const SLOTS: usize = 8;
/// All decks stay in the first-level cache, and their 8 × 12 matches fit in a byte.
const DECKS: usize = 12;

/// The plane of each diagonal, and last one of the slots in use. That one is where counting the
/// trailing zeros of an empty set leads, so testing too many diagonals does no harm.
#[derive(Clone)]
struct Deck([Row<u8>; 33]);

pub(super) struct Kernel {
    decks: Vec<Deck>,
}

impl Default for Kernel {
    fn default() -> Self {
        Self { decks: vec![Deck([Row([0; LANES]); _]); DECKS] }
    }
}

impl Kernel {
    /// Adds to `counters` every pair of pieces from `groups` and `strip` that share no diagonal.
    ///
    /// Several groups are sifted before any is dealt, so that no stage waits on the last's stores.
    #[inline(always)]
    pub fn join<S: Simd>(
        &mut self,
        simd: S,
        groups: &Groups,
        strip: &mut Strip,
        counters: &mut Counters,
        control: &Control,
    ) -> Result<()> {
        strip.start();
        let mut next = 0;
        while next < groups.len() {
            control.proceed()?;
            next = strip.sift(simd, groups, next);
            for (index, partners) in strip.partners() {
                self.join_group(simd, groups.get(index), &partners, counters);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn join_group<S: Simd>(
        &mut self,
        simd: S,
        group: Group,
        partners: &Partners,
        counters: &mut Counters,
    ) {
        let (most, mut slot) = (partners.most_in_a_cell(simd) as usize, 0);
        while slot < most {
            let decks = &mut self.decks[..(most - slot).div_ceil(SLOTS).min(DECKS)];
            for deck in decks.iter_mut() {
                deck.deal(simd, partners, slot);
                slot += SLOTS;
            }
            match counters {
                Counters::Bytes(rows) => tally(simd, group, decks, rows),
                Counters::Shorts(rows) => tally(simd, group, decks, rows),
                Counters::Words(rows) => tally(simd, group, decks, rows),
            }
        }
    }
}

/// Adds each piece's matches in `decks` to the row of its cell.
#[inline(always)]
fn tally<S: Simd, C: Counter>(simd: S, group: Group, decks: &[Deck], rows: &mut [Row<C>]) {
    // Each arm is another copy of the loops, which the rarely needed widest counters do without.
    if const { size_of::<C>() == 4 } {
        return tally_unrolled::<S, C, 16>(simd, group, decks, rows);
    }
    match group.queens {
        0..=4 => tally_unrolled::<S, C, 4>(simd, group, decks, rows),
        5 => tally_unrolled::<S, C, 5>(simd, group, decks, rows),
        6 => tally_unrolled::<S, C, 6>(simd, group, decks, rows),
        7 => tally_unrolled::<S, C, 7>(simd, group, decks, rows),
        8 => tally_unrolled::<S, C, 8>(simd, group, decks, rows),
        9 | 10 => tally_unrolled::<S, C, 10>(simd, group, decks, rows),
        _ => tally_unrolled::<S, C, 16>(simd, group, decks, rows),
    }
}

#[inline(always)]
fn tally_unrolled<S: Simd, C: Counter, const QUEENS: usize>(
    simd: S,
    group: Group,
    decks: &[Deck],
    rows: &mut [Row<C>],
) {
    if let [deck] = decks {
        for (piece, later) in group.pieces() {
            C::prefetch(rows, later.cell());
            C::add(
                &mut rows[piece.cell()],
                deck.matches(simd, diagonals::<QUEENS>(piece.differences())),
            );
        }
        return;
    }
    for (piece, later) in group.pieces() {
        C::prefetch(rows, later.cell());
        let (diagonals, mut halves) =
            (diagonals::<QUEENS>(piece.differences()), u8x64::splat(simd, 0));
        for deck in decks {
            halves += deck.matches(simd, diagonals);
        }
        C::add(&mut rows[piece.cell()], halves);
    }
}

#[inline(always)]
fn diagonals<const QUEENS: usize>(mut set: u32) -> [usize; QUEENS] {
    let mut diagonals = [0; QUEENS];
    for diagonal in &mut diagonals {
        *diagonal = set.trailing_zeros() as usize;
        set &= set.wrapping_sub(1);
    }
    diagonals
}

impl Deck {
    #[inline(always)]
    fn matches<S: Simd, const QUEENS: usize>(
        &self,
        simd: S,
        diagonals: [usize; QUEENS],
    ) -> u8x64<S> {
        let mut free = u8x64::splat(simd, u8::MAX);
        for diagonal in diagonals {
            free &= u8x64::load_array_ref(simd, &self.0[diagonal].0);
        }
        free.count_ones()
    }

    /// Fills the planes with eight partners of each cell, from its `first`.
    #[inline(always)]
    fn deal<S: Simd>(&mut self, simd: S, partners: &Partners, first: usize) {
        let planes = &mut self.0;
        // For now, row 8q + b holds bit b of every byte of the words in quarter q of the cells.
        for (quarter, starts) in partners.starts[..LANES].as_chunks::<16>().0.iter().enumerate() {
            let mut rows = slots_of_cells(simd, &partners.free[first..], starts);
            swap_bits::<S, 4>(&mut rows, 0x0f0f_0f0f);
            swap_bits::<S, 2>(&mut rows, 0x3333_3333);
            swap_bits::<S, 1>(&mut rows, 0x5555_5555);
            for (bit, row) in rows.into_iter().enumerate() {
                row.to_bytes().store_array(&mut planes[8 * quarter + bit].0);
            }
        }
        // A cell's slots past its last partner were read from the next cell, and are cleared here.
        let low_bits =
            u8x16::load_array(simd, [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0]);
        let in_use = u8x64::block_splat(low_bits)
            .swizzle_dyn_within_blocks(partners.counts_from(simd, first as u32).min(8));
        in_use.store_array(&mut planes[32].0);
        for bit in 0..8 {
            let bytes = split_bytes(
                simd,
                [&planes[bit], &planes[8 + bit], &planes[16 + bit], &planes[24 + bit]],
            );
            for (byte, plane) in bytes.into_iter().enumerate() {
                (plane & in_use).store_array(&mut planes[8 * byte + bit].0);
            }
        }
    }
}

/// Vector s of the result has word s from each of the `starts`.
#[inline(always)]
fn slots_of_cells<S: Simd>(simd: S, words: &[u32], starts: &[u32; 16]) -> [u32x16<S>; SLOTS] {
    let mut vectors = [u32x16::splat(simd, 0); SLOTS];
    // No start is past this; saying so spares a bounds check for each.
    let last = words.len().checked_sub(SLOTS).expect("the words are padded");
    for (vector, &[a, b]) in vectors.iter_mut().zip(starts.as_chunks().0) {
        let (a, b) = (&words[last.min(a as usize)..], &words[last.min(b as usize)..]);
        *vector =
            u32x8::from_slice(simd, &a[..SLOTS]).combine(u32x8::from_slice(simd, &b[..SLOTS]));
    }
    for _ in 0..3 {
        let before = vectors;
        for pair in 0..4 {
            (vectors[pair], vectors[pair + 4]) =
                before[2 * pair].deinterleave(before[2 * pair + 1]);
        }
    }
    vectors
}

/// One of the three steps after which, in every byte, bit j of row i has become bit i of row j.
#[inline(always)]
fn swap_bits<S: Simd, const STEP: usize>(rows: &mut [u32x16<S>; 8], low: u32) {
    for pair in 0..4 {
        let first = pair / STEP * 2 * STEP + pair % STEP;
        let (a, b) = (rows[first], rows[first + STEP]);
        rows[first] = a & low | b << STEP as u32 & !low;
        rows[first + STEP] = a >> STEP as u32 & low | b & !low;
    }
}

/// Vector i of the result has byte i of every 32-bit word.
#[inline(always)]
fn split_bytes<S: Simd>(simd: S, [a, b, c, d]: [&Row<u8>; 4]) -> [u8x64<S>; 4] {
    let (even_ab, odd_ab) =
        u8x64::load_array_ref(simd, &a.0).deinterleave(u8x64::load_array_ref(simd, &b.0));
    let (even_cd, odd_cd) =
        u8x64::load_array_ref(simd, &c.0).deinterleave(u8x64::load_array_ref(simd, &d.0));
    let ((first, third), (second, fourth)) =
        (even_ab.deinterleave(even_cd), odd_ab.deinterleave(odd_cd));
    [first, second, third, fourth]
}
