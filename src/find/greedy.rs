//! Local search for boards with room to spare: place queens at random where they fit, then repair.
//!
//! After Sosič and Gu. It takes about three tries a row, and leaves a few dozen rows to repair
//! however large the board is. It can fail, and its failure proves nothing.
//!
//! Trying any row with any column would miss the cache on both diagonals every time. So rows wait
//! in a small pool and columns in buckets of neighbours, and a run of tries pairs rows of the pool
//! with columns of one bucket: all its diagonals then lie in a few cache lines.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use super::open::{EMPTY, Partial, without_queens};
use super::watch::Watch;
use crate::{Puzzle, Result, Square};

/// The most memory that a row takes, here or while its solution is verified.
pub(super) const BYTES_PER_ROW: u64 = 9;

const POOL: usize = 4096;
const BUCKET: usize = 4096;
const LONGEST_RUN: usize = 256;
/// Up to this many columns, every diagonal is in the cache, and one bucket mixes better.
const ONE_BUCKET: usize = 1 << 20;

/// Tries to complete `puzzle`, whose queens must not clash, in about `steps` steps of repair.
pub(super) fn complete(
    puzzle: &Puzzle,
    steps: u64,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Vec<u32>>> {
    let mut board = Partial::new(puzzle, watch)?;
    let mut buckets = Buckets::new(puzzle, random, watch)?;
    let rows = scatter(&mut board, &mut buckets, random, watch)?;
    let repaired = repair(&mut board, rows, buckets.into_columns(), steps, random, watch)?;
    Ok(repaired.then_some(board.columns))
}

/// The columns that have no queen.
struct Buckets {
    columns: Vec<u32>,
    /// What is left of each bucket, as a range of `columns`. None is empty.
    ranges: Vec<std::ops::Range<usize>>,
}

impl Buckets {
    fn new(puzzle: &Puzzle, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = puzzle.size() - puzzle.queens().len();
        let size = if count <= ONE_BUCKET { ONE_BUCKET } else { BUCKET };
        let mut free = without_queens(puzzle, |queen| queen.column);
        let (mut columns, mut ranges) = (Vec::with_capacity(count), Vec::new());
        for start in (0..count).step_by(size) {
            watch.proceed()?;
            columns.extend(free.by_ref().take(size));
            columns[start..].shuffle(random);
            ranges.push(start..columns.len());
        }
        Ok(Self { columns, ranges })
    }

    fn into_columns(self) -> Vec<u32> {
        self.ranges.into_iter().flat_map(|range| &self.columns[range]).copied().collect()
    }
}

/// Places queens until no more seem to fit, and returns the rows that are left.
fn scatter(
    board: &mut Partial,
    buckets: &mut Buckets,
    random: &mut Random,
    watch: &Watch,
) -> Result<Vec<u32>> {
    const PATIENCE: usize = 24;
    let Partial { puzzle, columns, diagonals } = board;
    let has_blocks = puzzle.blocked_count() > 0;
    let mut fresh = without_queens(puzzle, |queen| queen.row);
    let mut pool = Vec::with_capacity(POOL);
    let (mut placed, mut barren_sweeps) = (0, 0);
    while !buckets.ranges.is_empty() && barren_sweeps < PATIENCE {
        watch.proceed()?;
        if buckets.columns.len() > ONE_BUCKET {
            watch.control.report(placed as f64 / buckets.columns.len() as f64);
        }
        pool.extend(fresh.by_ref().take(POOL - pool.len()));
        pool.shuffle(random);
        let (mut tried, mut waiting) = (0, 0);
        while tried < pool.len() {
            let bucket = random.random_range(0..buckets.ranges.len());
            let range = &mut buckets.ranges[bucket];
            // A run in proportion to its bucket gives every column the same chance.
            let run = (range.len() / 16 + 4).min(LONGEST_RUN).min(range.len());
            let run = run.min(pool.len() - tried);
            let offered = &mut buckets.columns[range.end - run..range.end];
            let mut refused = 0;
            for index in 0..run {
                let (row, column) = (pool[tried + index], offered[index]);
                let square = Square::new(row as usize, column as usize);
                let mut fits = diagonals.are_free(square);
                if has_blocks {
                    fits = fits && !puzzle.is_blocked_singly(square);
                }
                // Whether it fits cannot be predicted, so nothing here branches on it.
                diagonals.toggle_if(fits, square);
                columns[square.row] = std::hint::select_unpredictable(fits, column, EMPTY);
                (pool[waiting + refused], offered[refused]) = (row, column);
                refused += usize::from(!fits);
            }
            (tried, waiting) = (tried + run, waiting + refused);
            range.end -= run - refused;
            if range.start == range.end {
                buckets.ranges.swap_remove(bucket);
            }
        }
        barren_sweeps = if waiting == tried { barren_sweeps + 1 } else { 0 };
        placed += tried - waiting;
        pool.truncate(waiting);
    }
    pool.extend(fresh);
    Ok(pool)
}

/// Fills the empty `rows` and `columns` by a random walk that never loses a queen.
///
/// Each step lifts one and slides it into an empty row or column, which empties another; sooner
/// or later an empty row and an empty column cross on an open square.
fn repair(
    board: &mut Partial,
    mut rows: Vec<u32>,
    mut columns: Vec<u32>,
    steps: u64,
    random: &mut Random,
    watch: &Watch,
) -> Result<bool> {
    let n = board.columns.len();
    let movable: Option<Vec<u32>> = (board.puzzle.queens().len() > 0)
        .then(|| without_queens(board.puzzle, |queen| queen.row).collect());
    for step in 0..steps {
        if rows.is_empty() {
            break;
        } else if step % 4096 == 0 {
            watch.proceed()?;
        }
        let [i, j] = [(); 2].map(|()| random.random_range(0..rows.len()));
        if board.place_if_open(rows[i], columns[j]) {
            rows.swap_remove(i);
            columns.swap_remove(j);
            continue;
        }
        let row = match &movable {
            Some(movable) => movable[random.random_range(0..movable.len())],
            None => random.random_range(0..n as u32),
        };
        let Some(column) = board.lift(row) else { continue };
        if board.place_if_open(rows[i], column) {
            rows[i] = row;
        } else if board.place_if_open(row, columns[j]) {
            columns[j] = column;
        } else {
            board.place_if_open(row, column);
        }
    }
    Ok(rows.is_empty())
}
