//! The subtotal of a tile, on one thread and within a budget of memory.
//!
//! Each colour's halves are a join of two lattices. The pieces on even rows are the large side:
//! they are made and grouped once, and serve every set of odd rows in a part. Those on odd rows
//! are made a strip at a time.

mod groups;
mod kernel;
mod pieces;
mod strip;
mod table;

use fearless_simd::{Level, dispatch};

use super::layer::LineSet;
use super::plan::Tile;
use super::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS};
use crate::board::SmallBoard;
use crate::{Control, Error, ErrorKind, Result};
use groups::{CentreFirst, Groups, Sorter};
use kernel::Kernel;
use pieces::{Lattice, Maker};
use strip::Strip;
use table::{Counter, LANES, Row, Table};

/// The least budget that holds the largest single cell of a board of side `n`.
pub(super) fn least_budget(n: usize) -> u64 {
    match n {
        0..=22 => 2 << 20,
        23..=26 => 8 << 20,
        27..=28 => 24 << 20,
        _ => 120 << 20,
    }
}

/// The budget that holds any part whole. More is of no use.
pub(super) const AMPLE_BUDGET: u64 = 640 << 20;

/// One colour's two lattices, and which lists of a tile they take their columns from.
struct Colour {
    even: Lattice,
    odd: Lattice,
    even_columns: usize,
    odd_columns: usize,
    groups: Groups,
}

pub(crate) struct Join<'a> {
    colours: [Colour; 2],
    /// The sets that the colours' groups were made from.
    prepared: Option<[&'a [LineSet]; 3]>,
    /// The counters' width in bytes. It grows when one overflows.
    counter_bytes: usize,
    budget: usize,
    sorter: Sorter,
    bench: Bench<'a>,
}

/// What joining a strip takes.
struct Bench<'a> {
    simd: Level,
    control: &'a Control,
    order: CentreFirst,
    maker: Maker,
    strip: Strip,
    kernel: Kernel,
}

impl<'a> Join<'a> {
    pub fn new(board: &SmallBoard, budget: u64, control: &'a Control) -> Result<Self> {
        let colours = [(0, EVEN_COLUMNS, ODD_COLUMNS), (1, ODD_COLUMNS, EVEN_COLUMNS)].map(
            |(parity, even_columns, odd_columns)| Colour {
                even: Lattice::new(board, 0, parity),
                odd: Lattice::new(board, 1, 1 - parity),
                even_columns,
                odd_columns,
                groups: Groups::default(),
            },
        );
        let diagonals = colours[0].even.diagonals();
        let bench = Bench {
            simd: control.simd()?,
            control,
            order: CentreFirst::new(diagonals),
            maker: Maker::default(),
            strip: Strip::default(),
            kernel: Kernel::new(diagonals),
        };
        let counter_bytes = if board.n <= 22 { 1 } else { 2 };
        let budget = budget.min(AMPLE_BUDGET) as usize;
        Ok(Self {
            colours,
            prepared: None,
            counter_bytes,
            budget,
            sorter: Sorter::default(),
            bench,
        })
    }

    /// The solutions whose states lie in `tile`, times their weights.
    pub fn subtotal(&mut self, tile: Tile<'a>) -> Result<u128> {
        loop {
            if !self.prepare(tile)? {
                let (first, second) = halve(tile)?;
                return Ok(self.subtotal(first)? + self.subtotal(second)?);
            }
            let subtotal = match self.counter_bytes {
                1 => self.subtotal_with::<u8>(tile)?,
                2 => self.subtotal_with::<u16>(tile)?,
                4 => self.subtotal_with::<u32>(tile)?,
                _ => return Err(Error::limit("a state has too many halves for 32-bit counters")),
            };
            match subtotal {
                Some(subtotal) => return Ok(subtotal * u128::from(tile.weight)),
                None => self.counter_bytes *= 2,
            }
        }
    }

    /// Makes the large side of both colours, unless that or the tables would pass the budget.
    pub fn prepare(&mut self, tile: Tile<'a>) -> Result<bool> {
        let sets = [EVEN_ROWS, EVEN_COLUMNS, ODD_COLUMNS].map(|list| tile.sets[list]);
        if self.table_bytes(tile, 1) > self.budget / 8 {
            return Ok(false);
        }
        if self.prepared == Some(sets) {
            return Ok(true);
        }
        self.prepared = None;
        let rows = tile.sets[EVEN_ROWS];
        let most_queens = self.colours.iter().map(|colour| colour.even.queens(rows[0])).max();
        let (piece_bytes, group_bytes) = Sorter::bytes(most_queens.unwrap_or(0));
        let room = (self.budget / 2 / piece_bytes, self.budget / 8 / group_bytes);
        let Bench { simd, control, order, maker, .. } = &mut self.bench;
        for colour in &mut self.colours {
            let columns = tile.sets[colour.even_columns];
            self.sorter.clear();
            for (index, &set) in rows.iter().enumerate() {
                let made = maker.make(
                    *simd,
                    &colour.even,
                    (set, columns),
                    index * columns.len(),
                    &mut |pieces| {
                        self.sorter.add(&pieces);
                        match self.sorter.len() {
                            (pieces, groups) if pieces > room.0 || groups > room.1 => {
                                Err(Error::limit(""))
                            }
                            _ => control.proceed(),
                        }
                    },
                );
                match made {
                    Err(error) if error.kind() == ErrorKind::Limit => return Ok(false),
                    made => made?,
                }
            }
            self.sorter.sort_into(&mut colour.groups, order, colour.even.queens(rows[0]));
        }
        self.prepared = Some(sets);
        Ok(true)
    }

    /// How many sets of odd rows to take at once, so that few lanes are left empty.
    pub fn stride(&self, tile: Tile) -> usize {
        let strips = |rows: usize| -> usize {
            [EVEN_COLUMNS, ODD_COLUMNS]
                .iter()
                .map(|&list| {
                    (rows * tile.sets[list].len()).div_ceil(LANES) * LANES * LANES
                        / tile.sets[list].len()
                })
                .sum()
        };
        let fits = |&rows: &usize| self.table_bytes(tile, rows) <= (self.budget / 8).min(16 << 20);
        (1..=LANES)
            .take_while(fits)
            .min_by_key(|&rows| strips(rows) * (50 + rows) / rows)
            .unwrap_or(1)
    }

    fn table_bytes(&self, tile: Tile, odd_rows: usize) -> usize {
        let bytes = |colour: &Colour| {
            let even_cells = tile.sets[EVEN_ROWS].len() * tile.sets[colour.even_columns].len();
            Table::<u8>::bytes(even_cells, odd_rows * tile.sets[colour.odd_columns].len())
        };
        self.counter_bytes * self.colours.iter().map(bytes).sum::<usize>()
    }

    /// The subtotal of a prepared tile before its own weight, or nothing if a counter overflowed.
    fn subtotal_with<C: Counter>(&mut self, mut tile: Tile) -> Result<Option<u128>> {
        if self.colours.iter().any(|colour| colour.groups.is_empty()) {
            return Ok(Some(0));
        }
        let mut tables: [Table<C>; 2] = Default::default();
        let mut subtotal = 0;
        for odd_rows in tile.sets[ODD_ROWS].chunks(self.stride(tile)) {
            tile.sets[ODD_ROWS] = odd_rows;
            for (colour, table) in self.colours.iter().zip(&mut tables) {
                self.bench.fill(colour, tile, table, self.budget / 8)?;
                if dispatch!(self.bench.simd, _simd => table.overflowed()) {
                    return Ok(None);
                }
            }
            subtotal += dispatch!(self.bench.simd, _simd => solutions(tile, &tables));
        }
        Ok(Some(subtotal))
    }
}

impl Bench<'_> {
    /// Counts one colour's halves. A strip of more than `budget` bytes is joined in instalments.
    fn fill<C: Counter>(
        &mut self,
        colour: &Colour,
        tile: Tile,
        table: &mut Table<C>,
        budget: usize,
    ) -> Result<()> {
        let Self { simd, control, order, maker, strip, kernel } = self;
        let (rows, columns) = (tile.sets[ODD_ROWS], tile.sets[colour.odd_columns]);
        let room = budget / Strip::bytes_per_piece(colour.even.queens(tile.sets[EVEN_ROWS][0]));
        let cells = rows.len() * columns.len();
        table.reset(tile.sets[EVEN_ROWS].len() * tile.sets[colour.even_columns].len(), cells);
        let mut join = |strip: &mut Strip, counters: &mut [Row<C>]| {
            let joined = dispatch!(*simd, simd => kernel.join(simd, &colour.groups, strip, counters, control));
            strip.clear();
            joined
        };
        strip.clear();
        for (counters, first) in table.strips().zip((0..).step_by(LANES)) {
            let (mut cell, end) = (first, cells.min(first + LANES));
            while cell < end {
                let (row, column) = (cell / columns.len(), cell % columns.len());
                let columns = &columns[column..columns.len().min(column + end - cell)];
                maker.make(
                    *simd,
                    &colour.odd,
                    (rows[row], columns),
                    cell - first,
                    &mut |pieces| {
                        strip.add(&pieces, order);
                        if strip.partners.len() > room { join(strip, counters) } else { Ok(()) }
                    },
                )?;
                cell += columns.len();
            }
            join(strip, counters)?;
        }
        Ok(())
    }
}

/// The sum, over the states of `tile`, of light halves times dark halves times the sets' weights.
#[inline(always)]
fn solutions<C: Counter>(tile: Tile, [light, dark]: &[Table<C>; 2]) -> u128 {
    let [even_rows, odd_rows, even_columns, odd_columns] = tile.sets;
    let (evens, odds) = (even_columns.len(), odd_columns.len());
    let mut total = 0;
    for (odd_row, odd_row_set) in odd_rows.iter().enumerate() {
        for even_row in 0..even_rows.len() {
            for (odd_column, odd_column_set) in odd_columns.iter().enumerate() {
                // Over the even columns, the light counters run down a lane and the dark ones along rows.
                let (mut light, lane) =
                    light.column(even_row * evens, evens, odd_row * odds + odd_column);
                let mut sum = 0u64;
                while !light.is_empty() {
                    let (dark, first) = dark.column(
                        even_row * odds + odd_column,
                        1,
                        (odd_row + 1) * evens - light.len(),
                    );
                    let dark = &dark[0].0[first..];
                    sum += light
                        .iter()
                        .zip(dark)
                        .map(|(light, &dark)| light.0[lane].into() * dark.into())
                        .sum::<u64>();
                    light = &light[dark.len().min(light.len())..];
                }
                total += u128::from(sum) * u128::from(odd_row_set.weight * odd_column_set.weight);
            }
        }
    }
    total
}

/// Cuts a tile that is too large in two. Even rows go first, as they leave the strips full.
fn halve(tile: Tile) -> Result<(Tile, Tile)> {
    let claim = |list: usize| (tile.sets[list].len() - 1) * if list == EVEN_ROWS { 2 } else { 1 };
    let list = [EVEN_ROWS, EVEN_COLUMNS, ODD_COLUMNS].into_iter().max_by_key(|&list| claim(list));
    let list = list
        .filter(|&list| claim(list) > 0)
        .ok_or_else(|| Error::limit("the memory cap is too small for one cell of this board"))?;
    let (mut first, mut second) = (tile, tile);
    (first.sets[list], second.sets[list]) = tile.sets[list].split_at(tile.sets[list].len() / 2);
    Ok((first, second))
}
