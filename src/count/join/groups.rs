//! The large side of a join: pieces on even rows, grouped by the sum diagonals that they use.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kernel::{self, Record};
use super::pieces::Pieces;
use crate::count::members;

/// Renumbers the sum diagonals from the centre outwards. Central ones rule out the most partners,
/// so they are best tested first.
#[derive(Clone)]
pub(super) struct CentreFirst([[u32; 256]; 4]);

impl CentreFirst {
    pub fn new(diagonals: usize) -> Self {
        let mut order: Vec<usize> = (0..32).collect();
        order.sort_by_key(|&diagonal| (4 * diagonal + 3).abs_diff(2 * diagonals));
        let mut bits = [0; 32];
        for (rank, diagonal) in order.into_iter().enumerate() {
            bits[diagonal] = 1 << rank;
        }
        Self(std::array::from_fn(|byte| {
            std::array::from_fn(|value| members(value as u32).map(|bit| bits[8 * byte + bit]).sum())
        }))
    }

    pub fn apply(&self, sums: u32) -> u32 {
        self.0.iter().zip(sums.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]).sum()
    }
}

/// The pieces that use the same sum diagonals.
#[derive(Clone, Copy)]
pub(super) struct Group {
    /// Those diagonals, [`CentreFirst`].
    pub sums: u32,
    /// How many of the first of them the next group has too.
    pub shared_with_next: u32,
    /// Where its records end; they start where the last group's end.
    end: u32,
}

/// Groups in dictionary order of their diagonals, so that neighbours share their first ones.
#[derive(Default)]
pub(super) struct Groups {
    groups: Vec<Group>,
    records: Vec<u8>,
    pub record: Record,
}

impl Groups {
    pub fn iter(&self) -> impl Iterator<Item = (Group, &[u8])> {
        let mut start = 0;
        self.groups.iter().map(move |&group| {
            let bytes: Range<usize> =
                std::mem::replace(&mut start, group.end as usize)..group.end as usize;
            (group, &self.records[bytes])
        })
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

/// Gathers pieces, and then sorts them into [`Groups`].
#[derive(Default)]
pub(super) struct Sorter {
    numbers: FxHashMap<u32, u32>,
    /// For each group, by its number: how many pieces it has.
    sizes: Vec<u32>,
    /// For each piece: its group's number and its difference diagonals.
    pieces: Vec<[u32; 2]>,
    cells: Vec<u16>,
}

impl Sorter {
    /// The most bytes that a piece and a group take, here and in the groups of both colours.
    pub fn bytes(queens: usize) -> (usize, usize) {
        (10 + 2 * kernel::Record::for_queens(queens).bytes(), 72)
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.sizes.clear();
        self.pieces.clear();
        self.cells.clear();
    }

    /// How many pieces and groups there are so far.
    pub fn len(&self) -> (usize, usize) {
        (self.pieces.len(), self.sizes.len())
    }

    pub fn add(&mut self, pieces: &Pieces) {
        self.cells.extend(pieces.iter().map(|piece| piece.cell));
        self.pieces.extend(pieces.iter().map(|piece| {
            let number = *self.numbers.entry(piece.sums).or_insert_with(|| {
                self.sizes.push(0);
                self.sizes.len() as u32 - 1
            });
            self.sizes[number as usize] += 1;
            [number, piece.differences]
        }));
    }

    pub fn sort_into(&mut self, sorted: &mut Groups, order: &CentreFirst, queens: usize) {
        let record = Record::for_queens(queens);
        let Groups { groups, records, .. } = sorted;
        groups.clear();
        // Until the groups are in order, `end` holds each one's number.
        groups.extend(self.numbers.iter().map(|(&sums, &end)| Group {
            sums: order.apply(sums),
            shared_with_next: 0,
            end,
        }));
        groups.sort_unstable_by_key(|group| group.sums.reverse_bits());
        let (mut end, cursors) = (0, &mut self.sizes);
        for index in 0..groups.len() {
            let next = groups.get(index + 1).map_or(0, |next| next.sums);
            let group = &mut groups[index];
            let size = std::mem::replace(&mut cursors[group.end as usize], end);
            end += size * record.bytes() as u32;
            let differ = group.sums ^ next;
            group.shared_with_next = (group.sums & !differ & differ.wrapping_sub(1)).count_ones();
            group.end = end;
        }
        records.resize(end as usize, 0);
        let pieces = self.pieces.iter().zip(&self.cells).map(|(&[number, differences], &cell)| {
            let cursor = &mut cursors[number as usize];
            let at = std::mem::replace(cursor, *cursor + record.bytes() as u32);
            (at as usize, cell, differences)
        });
        record.write_all(records, pieces);
        sorted.record = record;
    }
}
