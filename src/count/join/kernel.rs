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

use fearless_simd::{Simd, prelude::*, u8x64, u16x32, u32x16};

use super::groups::Groups;
use super::strip::{Partner, Strip};
use super::table::{Counter, LANES, Row};
use crate::{Control, Result};

const SLOTS_PER_DECK: usize = 8;
/// All decks stay in the first-level cache, and their 8 × 16 matches fit in a byte.
const DECKS: usize = 16;

/// How a piece of the large side is stored: its cell in two bytes, then one byte for each of its
/// difference diagonals, as the plane's offset in eighths. Spare bytes repeat a diagonal.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    bytes: usize,
}

/// Evaluates `$body` with the constant `$bytes` set to the size of `$record`.
macro_rules! with_size {
    ($record:expr, $bytes:ident => $body:expr) => {
        with_size!($record, $bytes => $body, 6 7 8 9 10 12 18)
    };
    ($record:expr, $bytes:ident => $body:expr, $($size:literal)*) => {
        match $record.bytes {
            $($size => {
                const $bytes: usize = $size;
                $body
            })*
            _ => unreachable!("`for_queens` gives no other size"),
        }
    };
}

impl Record {
    pub fn for_queens(queens: usize) -> Self {
        let diagonals = match queens {
            0..=8 => queens.max(4),
            9 | 10 => 10,
            _ => 16,
        };
        Self { bytes: 2 + diagonals }
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// Writes each piece, given as its offset in `records`, its cell and its difference diagonals.
    pub fn write_all(self, records: &mut [u8], pieces: impl Iterator<Item = (usize, u16, u32)>) {
        with_size!(self, BYTES => for (at, cell, mut differences) in pieces {
            let record = &mut records[at..at + BYTES];
            record[..2].copy_from_slice(&cell.to_le_bytes());
            // An empty piece has only empty partners, for which any plane will do.
            let last = differences.checked_ilog2().unwrap_or(0);
            for offset in &mut record[2..] {
                *offset = (differences | 1 << last).trailing_zeros() as u8 * 8;
                differences &= differences.wrapping_sub(1);
            }
        });
    }
}

/// 32 planes, and one to spare, so that no byte's offset can point outside.
#[derive(Clone)]
#[repr(align(64))]
struct Deck([u8; 33 * LANES]);

/// For each slot and each cell, the diagonals that a partner leaves free. Zero when not in use.
#[repr(align(64))]
struct Slots([u32; DECKS * SLOTS_PER_DECK * LANES]);

pub(super) struct Kernel {
    slots: Box<Slots>,
    decks: Vec<Deck>,
    /// How many bytes of a set of diagonals are in use.
    width: usize,
}

impl Kernel {
    pub fn new(diagonals: usize) -> Self {
        let (slots, decks) = (Box::new(Slots([0; _])), vec![Deck([0; _]); DECKS]);
        Self { slots, decks, width: diagonals.div_ceil(8).max(1) }
    }

    /// Adds to `table` every pair of pieces from `groups` and `strip` that share no diagonal.
    #[inline(always)]
    pub fn join<S: Simd, C: Counter>(
        &mut self,
        simd: S,
        groups: &Groups,
        strip: &mut Strip,
        table: &mut [Row<C>],
        control: &Control,
    ) -> Result<()> {
        strip.start();
        for (group, records) in groups.iter() {
            control.proceed()?;
            let (partners, mut survivors) = strip.sift(simd, group);
            while !survivors.is_empty() {
                let decks = self.deal(simd, partners, &mut survivors);
                simd.vectorize(
                    #[inline(always)]
                    || self.turn(simd, decks),
                );
                let decks = &self.decks[..decks];
                with_size!(groups.record, BYTES => tally::<S, C, BYTES>(simd, records, decks, table));
            }
        }
        Ok(())
    }

    /// Moves survivors into slots until a cell is full, and returns how many decks they need.
    #[inline(always)]
    fn deal<S: Simd>(&mut self, simd: S, partners: &[Partner], survivors: &mut &[u32]) -> usize {
        let mut filled = [0u8; LANES];
        let mut dealt = 0;
        for &index in *survivors {
            let Partner { free, lane } = partners[index as usize];
            let lane = usize::from(lane) % LANES;
            let slot = usize::from(filled[lane]);
            if slot >= DECKS * SLOTS_PER_DECK {
                break;
            }
            self.slots.0[slot * LANES + lane] = free;
            filled[lane] += 1;
            dealt += 1;
        }
        *survivors = &survivors[dealt..];
        usize::from(u8x64::load_array(simd, filled).reduce_max()).div_ceil(SLOTS_PER_DECK)
    }

    /// Transposes the slots into planes, and clears them.
    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, decks: usize) {
        let slots = self.slots.0.as_chunks_mut::<LANES>().0.as_chunks_mut::<SLOTS_PER_DECK>().0;
        for (slots, deck) in slots.iter_mut().zip(&mut self.decks[..decks]) {
            let planes = deck.0.as_chunks_mut::<LANES>().0;
            for (slot, cells) in slots.iter_mut().enumerate() {
                for (byte, vector) in split_bytes(simd, cells).into_iter().enumerate() {
                    vector.store_array(&mut planes[8 * byte + slot]);
                }
                *cells = [0; LANES];
            }
            for planes in planes.as_chunks_mut::<8>().0.iter_mut().take(self.width) {
                transpose_bits(simd, planes);
            }
        }
    }
}

/// Vector i of the result has byte i of every word.
#[inline(always)]
fn split_bytes<S: Simd>(simd: S, words: &[u32; LANES]) -> [u8x64<S>; 4] {
    let [a, b, c, d] = words.as_chunks::<16>().0 else { unreachable!() };
    let [a, b]: [u16x32<S>; 2] =
        [u32x16::load_array_ref(simd, a).bitcast(), u32x16::load_array_ref(simd, b).bitcast()];
    let [c, d]: [u16x32<S>; 2] =
        [u32x16::load_array_ref(simd, c).bitcast(), u32x16::load_array_ref(simd, d).bitcast()];
    let ((low_ab, high_ab), (low_cd, high_cd)) = (a.deinterleave(b), c.deinterleave(d));
    let (first, second) = low_ab.to_bytes().deinterleave(low_cd.to_bytes());
    let (third, fourth) = high_ab.to_bytes().deinterleave(high_cd.to_bytes());
    [first, second, third, fourth]
}

/// In every byte position, bit j of row i trades places with bit i of row j.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, rows: &mut [[u8; LANES]; 8]) {
    let mut vectors = [u32x16::splat(simd, 0); 8];
    for (vector, row) in vectors.iter_mut().zip(&*rows) {
        *vector = u8x64::load_array_ref(simd, row).bitcast();
    }
    swap_bits::<S, 4>(&mut vectors, 0x0f0f_0f0f);
    swap_bits::<S, 2>(&mut vectors, 0x3333_3333);
    swap_bits::<S, 1>(&mut vectors, 0x5555_5555);
    for (vector, row) in vectors.iter().zip(rows) {
        vector.to_bytes().store_array(row);
    }
}

#[inline(always)]
fn swap_bits<S: Simd, const STEP: usize>(rows: &mut [u32x16<S>; 8], low: u32) {
    for pair in 0..4 {
        let first = pair / STEP * 2 * STEP + pair % STEP;
        let (a, b) = (rows[first], rows[first + STEP]);
        rows[first] = a & low | b << STEP as u32 & !low;
        rows[first + STEP] = a >> STEP as u32 & low | b & !low;
    }
}

#[inline(always)]
fn tally<S: Simd, C: Counter, const BYTES: usize>(
    simd: S,
    records: &[u8],
    decks: &[Deck],
    table: &mut [Row<C>],
) {
    let records = records.as_chunks::<BYTES>().0;
    let cell = |record: &[u8; BYTES]| usize::from(u16::from_le_bytes([record[0], record[1]]));
    if let [deck] = decks {
        for record in records {
            C::add(&mut table[cell(record)], matches(simd, record, deck));
        }
        return;
    }
    for record in records {
        let mut halves = u8x64::splat(simd, 0);
        for deck in decks {
            halves += matches(simd, record, deck);
        }
        C::add(&mut table[cell(record)], halves);
    }
}

/// How many partners of each cell in `deck` the piece fits with.
#[inline(always)]
fn matches<S: Simd, const BYTES: usize>(simd: S, record: &[u8; BYTES], deck: &Deck) -> u8x64<S> {
    let mut free = u8x64::splat(simd, u8::MAX);
    for &offset in &record[2..] {
        free &= u8x64::from_slice(simd, &deck.0[8 * usize::from(offset)..][..LANES]);
    }
    free.count_ones()
}
