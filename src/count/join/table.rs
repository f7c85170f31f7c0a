//! Tables of counters. They saturate, so an overflow always leaves its mark.

use fearless_simd::{Simd, prelude::*, u8x64, u16x32, u32x16};

/// The cells in a strip: one for each byte of a 512-bit vector.
pub(super) const LANES: usize = 64;

/// The halves of one cell on even rows with each cell of a strip.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<C>(pub [C; LANES]);

pub(super) trait Counter: Copy + Default + Ord + Into<u64> {
    /// A counter below this has not saturated, and 256 products of such fit in 64 bits.
    const LIMIT: Self;

    fn add<S: Simd>(row: &mut Row<Self>, halves: u8x64<S>);
}

impl Counter for u8 {
    const LIMIT: Self = Self::MAX;

    #[inline(always)]
    fn add<S: Simd>(row: &mut Row<Self>, halves: u8x64<S>) {
        halves.saturating_add(u8x64::load_array_ref(halves.simd, &row.0)).store_array(&mut row.0);
    }
}

impl Counter for u16 {
    const LIMIT: Self = Self::MAX;

    #[inline(always)]
    fn add<S: Simd>(row: &mut Row<Self>, halves: u8x64<S>) {
        for (counters, halves) in
            row.0.as_chunks_mut().0.iter_mut().zip(<[_; 2]>::from(halves.widen()))
        {
            halves
                .saturating_add(u16x32::load_array_ref(halves.simd, counters))
                .store_array(counters);
        }
    }
}

impl Counter for u32 {
    const LIMIT: Self = 1 << 28;

    #[inline(always)]
    fn add<S: Simd>(row: &mut Row<Self>, halves: u8x64<S>) {
        let (low, high) = halves.widen();
        let ((a, b), (c, d)) = (low.widen(), high.widen());
        for (counters, halves) in row.0.as_chunks_mut().0.iter_mut().zip([a, b, c, d]) {
            halves
                .saturating_add(u32x16::load_array_ref(halves.simd, counters))
                .store_array(counters);
        }
    }
}

/// One colour's halves, for each state of a tile.
///
/// Cells are numbered by row set and then by column set. Those on odd rows are cut into strips,
/// and each strip has a row of counters for every cell on even rows.
#[derive(Default)]
pub(super) struct Table<C> {
    rows: Vec<Row<C>>,
    even_cells: usize,
}

impl<C: Counter> Table<C> {
    pub fn bytes(even_cells: usize, odd_cells: usize) -> usize {
        even_cells * odd_cells.div_ceil(LANES) * size_of::<Row<C>>()
    }

    pub fn reset(&mut self, even_cells: usize, odd_cells: usize) {
        self.even_cells = even_cells;
        self.rows.clear();
        self.rows.resize(even_cells * odd_cells.div_ceil(LANES), Row([C::default(); LANES]));
    }

    pub fn strips(&mut self) -> impl Iterator<Item = &mut [Row<C>]> {
        self.rows.chunks_exact_mut(self.even_cells)
    }

    #[inline(always)]
    pub fn overflowed(&self) -> bool {
        let mut most = [C::default(); LANES];
        for row in &self.rows {
            for (most, &counter) in most.iter_mut().zip(&row.0) {
                *most = counter.max(*most);
            }
        }
        most.iter().any(|&most| most >= C::LIMIT)
    }

    /// The rows of `count` even cells from `first`, in the strip that holds `odd_cell`, and its lane.
    #[inline(always)]
    pub fn column(&self, first: usize, count: usize, odd_cell: usize) -> (&[Row<C>], usize) {
        (&self.rows[odd_cell / LANES * self.even_cells + first..][..count], odd_cell % LANES)
    }
}
