//! What pairs and algebraic squares share: they name the queens, but not the board's side.

use super::{Board, Flaw};

/// How far one board's queens reach.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    queens: usize,
    rows: usize,
    columns: usize,
}

impl Extent {
    /// Of queens given by two coordinates, each counting from `base`.
    pub fn of(queens: &[(i64, i64)], base: u32) -> Self {
        let reach = |number: i64| number.saturating_sub(base.into()).clamp(-1, i32::MAX.into()) + 1;
        queens.iter().fold(Self { queens: queens.len(), ..Self::default() }, |extent, queen| Self {
            rows: extent.rows.max(reach(queen.0) as usize),
            columns: extent.columns.max(reach(queen.1) as usize),
            ..extent
        })
    }

    /// The side that the board itself suggests. A solution gives three equal measures, and one
    /// slip spoils only one of them.
    pub fn own_side(self) -> usize {
        let mut measures = [self.queens, self.rows, self.columns];
        measures.sort_unstable();
        measures[1]
    }

    /// The board's side in a list whose boards usually have side `n`.
    pub fn side(self, n: usize, is_stated: bool) -> usize {
        let is_full = self.queens == self.rows && self.queens == self.columns;
        let fits = self.rows.max(self.columns) <= n;
        if (fits && (is_stated || !is_full)) || self.queens == n { n } else { self.own_side() }
    }
}

/// Puts the queens of `board` in order. One that is given twice, which `name` names, is a flaw.
pub(super) fn tidy(board: &mut Board, name: impl Fn(u32, u32) -> String) {
    board.queens.sort_unstable();
    if let Some(&[(row, column), _]) = board.queens.windows(2).find(|pair| pair[0] == pair[1]) {
        board.spoil(|| Flaw::Twice { text: name(row, column) });
        board.queens.dedup();
    }
}
