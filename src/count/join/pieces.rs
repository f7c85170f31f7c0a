//! Making the pieces of a lattice: a breadth-first search in vector lanes, a row at a time.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::Result;
use crate::board::SmallBoard;
use crate::count::layer::LineSet;
use crate::count::members;

/// How many partial pieces are extended at once.
const BATCH: usize = 128;
/// Each can have 16 children, and a store writes up to 16 lanes.
const ROOM: usize = 16 * BATCH + 16;

/// The squares whose rows have one parity and whose columns have one parity.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    n: usize,
    row_parity: usize,
    column_parity: usize,
    open: [u16; 16],
}

/// One row of a lattice: its open squares, and the diagonals through its first square.
#[derive(Clone, Copy)]
struct Row {
    open: u32,
    sum: u32,
    difference: u32,
}

impl Lattice {
    pub fn new(board: &SmallBoard, row_parity: usize, column_parity: usize) -> Self {
        let open = std::array::from_fn(|row| {
            let squares = members(board.open[2 * row + row_parity]);
            squares
                .filter(|column| column % 2 == column_parity)
                .map(|column| 1 << (column / 2))
                .sum()
        });
        Self { n: board.n, row_parity, column_parity, open }
    }

    /// The board's side, which is at least the number of one colour's diagonals in a direction.
    pub fn diagonals(&self) -> usize {
        self.n
    }

    /// How many queens the pieces on `rows` have.
    pub fn queens(&self, rows: LineSet) -> usize {
        self.taken(rows, self.row_parity).count_ones() as usize
    }

    /// A light lattice takes the lines of a set, and a dark one takes the rest.
    fn taken(&self, set: LineSet, parity: usize) -> u32 {
        let every = (1 << ((self.n + 1 - parity) / 2)) - 1;
        u32::from(set.lines) ^ if self.row_parity == self.column_parity { 0 } else { every }
    }

    fn rows(&self, set: LineSet) -> Vec<Row> {
        let row = |index: usize| {
            let row = 2 * index + self.row_parity;
            let (sum, difference) =
                (row + self.column_parity, self.column_parity + self.n - 1 - row);
            Row {
                open: self.open[index].into(),
                sum: sum as u32 / 2,
                difference: difference as u32 / 2,
            }
        };
        members(self.taken(set, self.row_parity)).map(row).collect()
    }
}

/// Pieces, finished or not, as one array for each field.
#[derive(Clone)]
struct Stage {
    /// The piece's cell in the high half, and the columns that it has yet to use in the low half.
    tags: [u32; ROOM],
    sums: [u32; ROOM],
    differences: [u32; ROOM],
}

/// A finished piece: the sum and difference diagonals that it uses.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub cell: u16,
    pub sums: u32,
    pub differences: u32,
}

/// Some finished pieces.
pub(super) struct Pieces<'a> {
    stage: &'a Stage,
    len: usize,
}

impl Pieces<'_> {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Piece> {
        let Stage { tags, sums, differences } = self.stage;
        (tags[..self.len].iter().zip(sums).zip(differences)).map(|((&tag, &sums), &differences)| {
            Piece { cell: (tag >> 16) as u16, sums, differences }
        })
    }
}

#[derive(Default)]
pub(super) struct Maker {
    stages: Vec<Stage>,
}

impl Maker {
    /// Hands `take` every piece on `rows` and each of `columns`, whose cells count up from `cell`.
    pub fn make(
        &mut self,
        simd: Level,
        lattice: &Lattice,
        (rows, columns): (LineSet, &[LineSet]),
        cell: usize,
        take: &mut dyn FnMut(Pieces) -> Result<()>,
    ) -> Result<()> {
        let rows = lattice.rows(rows);
        while self.stages.len() <= rows.len() {
            self.stages.push(Stage { tags: [0; ROOM], sums: [0; ROOM], differences: [0; ROOM] });
        }
        for (index, &columns) in columns.iter().enumerate() {
            let first = &mut self.stages[0];
            first.tags[index] =
                ((cell + index) as u32) << 16 | lattice.taken(columns, lattice.column_parity);
        }
        descend(simd, &rows, &mut self.stages, columns.len(), take)
    }
}

/// Completes the first `len` pieces of `stages[0]` on `rows`.
fn descend(
    simd: Level,
    rows: &[Row],
    stages: &mut [Stage],
    len: usize,
    take: &mut dyn FnMut(Pieces) -> Result<()>,
) -> Result<()> {
    let (stage, later) = stages.split_at_mut(1);
    let Some((&row, rows)) = rows.split_first() else {
        return take(Pieces { stage: &stage[0], len });
    };
    // Lanes past the end have no columns left, and so no children.
    stage[0].tags[len..len + 16].fill(0);
    let (mut next, mut born) = (0, 0);
    while next < len {
        (next, born) =
            dispatch!(simd, simd => extend(simd, row, &stage[0], next..len, &mut later[0], born));
        descend(simd, rows, later, std::mem::take(&mut born), take)?;
    }
    Ok(())
}

/// Puts a queen on each open square of `row` for the `wanted` parents, until `children` is nearly
/// full. It returns the first parent not reached, and the number of children.
#[inline(always)]
fn extend<S: Simd>(
    simd: S,
    row: Row,
    parents: &Stage,
    wanted: std::ops::Range<usize>,
    children: &mut Stage,
    mut born: usize,
) -> (usize, usize) {
    let (lanes, zero) = (S::u32s::LEN, S::u32s::splat(simd, 0));
    let mut at = wanted.start;
    while at < wanted.end && born + 17 * lanes <= ROOM {
        let tags = S::u32s::from_slice(simd, &parents.tags[at..at + lanes]);
        let sums = S::u32s::from_slice(simd, &parents.sums[at..at + lanes]);
        let differences = S::u32s::from_slice(simd, &parents.differences[at..at + lanes]);
        let mut open = tags & row.open & !(sums >> row.sum | differences >> row.difference);
        loop {
            let (queen, live) = (open & (zero - open), open.simd_ne(zero));
            let slots = born..born + lanes;
            (tags ^ queen).compress(live).store_slice(&mut children.tags[slots.clone()]);
            (sums | queen << row.sum).compress(live).store_slice(&mut children.sums[slots.clone()]);
            (differences | queen << row.difference)
                .compress(live)
                .store_slice(&mut children.differences[slots]);
            born += live.to_bitmask().count_ones() as usize;
            open ^= queen;
            if open.simd_eq(zero).all_true() {
                break;
            }
        }
        at += lanes;
    }
    (at, born)
}
