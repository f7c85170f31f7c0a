//! Sets of columns and diagonals.

use crate::Square;
use crate::board::Diagonal;

/// A set of the numbers below some bound.
#[derive(Clone)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    #[inline(always)]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    /// Adds `number`, and tells whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, number: usize) -> bool {
        let new = !self.contains(number);
        self.0[number / 64] |= 1 << (number % 64);
        new
    }

    /// Brings `numbers` into the cache. Misses in a row overlap; among other work they would not.
    #[inline(always)]
    pub fn warm(&self, numbers: impl Iterator<Item = usize>) {
        let words = numbers.map(|number| self.0.get(number / 64).copied().unwrap_or(0));
        std::hint::black_box(words.fold(0, |all, word| all | word));
    }

    #[inline(always)]
    fn toggle(&mut self, number: usize) {
        self.0[number / 64] ^= 1 << (number % 64);
    }
}

/// The diagonals that are taken on an n × n board.
#[derive(Clone)]
pub(super) struct Diagonals {
    n: usize,
    sums: Bits,
    differences: Bits,
}

impl Diagonals {
    pub fn new(n: usize) -> Self {
        Self { n, sums: Bits::new(2 * n), differences: Bits::new(2 * n) }
    }

    /// Takes `diagonal`, and tells whether it was free.
    #[inline(always)]
    pub fn take(&mut self, diagonal: Diagonal) -> bool {
        match diagonal {
            Diagonal::Sum(sum) => self.sums.insert(sum),
            Diagonal::Difference(difference) => self.differences.insert(difference),
        }
    }

    /// Takes both diagonals of `square`, and tells whether both were free.
    #[inline(always)]
    pub fn take_both(&mut self, square: Square) -> bool {
        let [sum, difference] = Diagonal::through(square, self.n);
        self.take(sum) & self.take(difference)
    }

    #[inline(always)]
    pub fn are_free(&self, Square { row, column }: Square) -> bool {
        !(self.sums.contains(row + column) | self.differences.contains(row + self.n - 1 - column))
    }

    /// Brings the diagonals of `squares`, on the board or not, into the cache.
    #[inline(always)]
    pub fn warm(&self, squares: impl Iterator<Item = Square> + Clone) {
        self.sums.warm(squares.clone().map(|square| square.row.wrapping_add(square.column)));
        self.differences
            .warm(squares.map(|square| (square.row + self.n).wrapping_sub(square.column)));
    }

    /// Puts a queen on two free diagonals, or lifts it from them.
    #[inline(always)]
    pub fn toggle(&mut self, Square { row, column }: Square) {
        self.sums.toggle(row + column);
        self.differences.toggle(row + self.n - 1 - column);
    }
}
