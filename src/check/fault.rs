//! What is wrong with one board, found in time linear in its side and its queens.

use crate::notation::read::{Board, Flaw, Queen, square};
use crate::{Puzzle, Square};

/// A line along which queens attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Row,
    Column,
    /// From the top left to the bottom right.
    Falling,
    Rising,
}

impl Line {
    const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// Which of the lines of this kind `queen` stands on: less than 2n.
    fn index(self, (row, column): Queen, n: usize) -> usize {
        let (row, column) = (row as usize, column as usize);
        match self {
            Self::Row => row,
            Self::Column => column,
            Self::Falling => row + n - column,
            Self::Rising => row + column,
        }
    }

    /// Its member in a set of lines.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// The board has a flaw of its own.
    Flawed,
    Size {
        expected: usize,
        solves_its_own: bool,
    },
    EmptyRow(usize),
    /// The first attack, and the set of lines along which there are any.
    Attack {
        along: Line,
        queens: [Square; 2],
        lines: u8,
    },
    Blocked(Square),
    Removed(Square),
}

pub(super) struct Judge<'a> {
    puzzle: &'a Puzzle,
    /// A bit for each line of one kind.
    taken: Vec<u64>,
}

impl<'a> Judge<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, taken: Vec::new() }
    }

    pub fn fault(&mut self, board: &Board) -> Option<Fault> {
        let expected = self.puzzle.size();
        match board.flaw {
            // A list of columns that was cut short is too small for its own numbers.
            Some(Flaw::OffBoard { .. }) if board.size < expected => {
                return Some(Fault::Size { expected, solves_its_own: false });
            }
            Some(_) => return Some(Fault::Flawed),
            None => {}
        }
        let fault = self.fault_of_queens(board);
        if board.size != expected {
            return Some(Fault::Size { expected, solves_its_own: fault.is_none() });
        }
        if fault.is_some() || self.puzzle.is_empty_board() {
            return fault;
        }
        let removed = self.puzzle.queens().find(|&queen| square(board.queens[queen.row]) != queen);
        let blocked = || board.squares().find(|&queen| self.puzzle.is_blocked(queen));
        removed.map(Fault::Removed).or_else(|| blocked().map(Fault::Blocked))
    }

    fn fault_of_queens(&mut self, board: &Board) -> Option<Fault> {
        if is_small_solution(board) {
            return None;
        }
        // Rows come first, so that a few queens on a vast board cost little.
        if let Some(&queens) = board.queens.array_windows().find(|[a, b]| a.0 == b.0) {
            let (along, queens) = (Line::Row, queens.map(square));
            return Some(Fault::Attack { along, queens, lines: along.bit() });
        }
        if board.queens.len() < board.size {
            let filled = board.squares().enumerate().take_while(|(row, queen)| queen.row == *row);
            return Some(Fault::EmptyRow(filled.count()));
        }
        let attacks = [Line::Column, Line::Falling, Line::Rising]
            .map(|line| Some((self.first_attacked(board, line)?, line)));
        let lines = attacks.iter().flatten().fold(0, |lines, (_, line)| lines | line.bit());
        let (second, along) = attacks.into_iter().flatten().min_by_key(|&(queen, _)| queen)?;
        let index = |queen| along.index(queen, board.size);
        let first = *board.queens.iter().find(|&&queen| index(queen) == index(second))?;
        Some(Fault::Attack { along, queens: [first, second].map(square), lines })
    }

    /// The first queen that shares a line of this kind with an earlier one.
    fn first_attacked(&mut self, board: &Board, line: Line) -> Option<Queen> {
        self.taken.clear();
        self.taken.resize(board.size / 32 + 1, 0);
        board.queens.iter().copied().find(|&queen| {
            let index = line.index(queen, board.size);
            let (word, bit) = (&mut self.taken[index / 64], 1 << (index % 64));
            std::mem::replace(word, *word | bit) & bit != 0
        })
    }
}

/// The quick answer for the millions of right boards in a full list.
fn is_small_solution(board: &Board) -> bool {
    let n = board.size;
    n <= 32 && board.queens.len() == n && {
        let mut taken = [0u64; 4];
        for &queen in &board.queens {
            for (taken, line) in taken.iter_mut().zip(Line::ALL) {
                *taken |= 1 << line.index(queen, n);
            }
        }
        taken.iter().all(|taken| taken.count_ones() as usize == n)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Boards near a solution, on both sides of the size that has the quick answer.
    fn boards() -> impl Strategy<Value = Board> {
        let changes = prop::collection::vec((0..3u8, any::<u32>(), any::<u32>()), 0..3);
        (prop::sample::select(vec![1, 5, 7, 11, 31, 35, 67u32]), changes).prop_map(
            |(n, changes)| {
                let mut queens: Vec<Queen> = (0..n).map(|row| (row, 2 * row % n)).collect();
                for (kind, row, column) in changes {
                    queens.retain(|queen| kind == 0 || queen.0 != row % n);
                    queens.extend((kind < 2).then_some((row % n, column % n)));
                }
                queens.sort_unstable();
                queens.dedup();
                Board { line: 1, size: n as usize, queens, flaw: None }
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn faults_agree_with_trying_every_pair(board in boards()) {
            let peaceful = board.squares().all(|a| board.squares().all(|b| !a.attacks(b)));
            let fault = Judge::new(&Puzzle::new(board.size)).fault(&board);
            prop_assert_eq!(fault.is_none(), peaceful && board.queens.len() == board.size);
            match fault {
                Some(Fault::Attack { queens: [a, b], .. }) => {
                    prop_assert!(a.attacks(b));
                    prop_assert_eq!(board.squares().filter(|&q| q == a || q == b).count(), 2);
                }
                Some(Fault::EmptyRow(row)) => {
                    prop_assert!(row < board.size && board.squares().all(|q| q.row != row));
                }
                other => prop_assert_eq!(other, None),
            }
        }
    }
}
