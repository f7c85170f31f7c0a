use super::{Puzzle, Square};

/// The largest side whose rows fit a 32-bit lane.
pub(crate) const MAX_SMALL: usize = 32;

/// A board of side 32 or less, as the squares where a queen may stand.
///
/// A placed queen is the only open square of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SmallBoard {
    pub n: usize,
    /// Bit c of `open[r]` is the square in row r and column c.
    pub open: [u32; MAX_SMALL],
}

impl SmallBoard {
    pub fn empty(n: usize) -> Self {
        let mut open = [0; MAX_SMALL];
        open[..n].fill(((1u64 << n) - 1) as u32);
        Self { n, open }
    }

    /// The squares that `puzzle` neither blocks nor attacks, if it is small enough.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let n = Some(puzzle.size()).filter(|&n| n <= MAX_SMALL)?;
        let mut board = Self::empty(n);
        for square in (0..n * n).map(|index| Square::new(index / n, index % n)) {
            board.open[square.row] &= !(u32::from(puzzle.is_blocked(square)) << square.column);
        }
        puzzle.queens().for_each(|queen| board.place(queen));
        Some(board)
    }

    /// Closes every square that `queen` attacks.
    pub fn place(&mut self, queen: Square) {
        let bit = 1u32 << queen.column;
        for (row, open) in self.open[..self.n].iter_mut().enumerate() {
            *open &= match row.abs_diff(queen.row) {
                0 => bit,
                distance => !(bit | bit << distance | bit >> distance),
            };
        }
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.open[square.row] >> square.column & 1 == 1
    }

    pub fn is_empty_board(&self) -> bool {
        *self == Self::empty(self.n)
    }
}
