//! The last look at a board that a search produced.

use super::bits::{Bits, Diagonals};
use super::watch::Watch;
use crate::{Puzzle, Result, Square};

/// Whether `columns` solves `puzzle`, judged afresh from the puzzle alone.
pub(super) fn solves(puzzle: &Puzzle, columns: &[u32], watch: &Watch) -> Result<bool> {
    const PIECE: usize = 1 << 12;
    let n = puzzle.size();
    let is_kept = |queen: Square| columns[queen.row] as usize == queen.column;
    if columns.len() != n || !puzzle.queens().all(is_kept) {
        return Ok(false);
    }
    let (mut taken, mut diagonals) = (Bits::new(n), Diagonals::new(n));
    let has_blocks = puzzle.blocked_count() + puzzle.excluded().len() > 0;
    for (start, piece) in (0..).step_by(PIECE).zip(columns.chunks(PIECE)) {
        watch.proceed()?;
        let mut queens =
            (start..).zip(piece).map(|(row, &column)| Square::new(row, column as usize));
        diagonals.warm(queens.clone());
        taken.warm(piece.iter().map(|&column| column as usize));
        let sound = queens.all(|queen| {
            queen.column < n
                && taken.insert(queen.column) & diagonals.take_both(queen)
                && !(has_blocks && puzzle.is_blocked(queen))
        });
        if !sound {
            return Ok(false);
        }
    }
    Ok(true)
}
