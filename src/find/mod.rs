//! One solution of any puzzle: by a closed form, by local search, or by exact cover.
//!
//! Only the exact search, or an [`Obstacle`], may say that there is none.

mod bits;
mod closed_form;
mod cover;
mod greedy;
mod listing;
mod obstacle;
mod partial;
mod tally;
#[cfg(test)]
mod tests;
mod verify;
mod watch;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;

use crate::{Control, Error, Placement, Puzzle, Result, Writer, machine};
use cover::{Cover, Open};
pub(crate) use listing::{Listing, ORDERED_ROWS};
pub use obstacle::Obstacle;
pub(crate) use tally::Tally;
use watch::Watch;

/// The largest side of a board.
pub(crate) const MAX_SIZE: usize = 1_000_000_000;

/// A generator that gives the same numbers on every machine.
type Random = rand::rngs::Xoshiro256PlusPlus;

/// One solution of `board`, a size or a [`Puzzle`], or `None` if it has none.
///
/// [`Find`] has the options, and [`Puzzle::obstacle`] may say why there is none.
///
/// ```
/// assert_eq!(queens::find(1000)?.unwrap().size(), 1000);
/// assert_eq!(queens::find(3)?, None);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn find(board: impl Into<Puzzle>) -> Result<Option<Placement>> {
    Find::new(board).run()
}

/// Finds one solution, with options, for n up to 10⁹. [`find`](fn@find) is the short form.
///
/// ```
/// use std::time::Duration;
///
/// let mut puzzle = queens::Puzzle::new(1000);
/// puzzle.place((0, 500))?;
/// let solution = queens::Find::new(puzzle).random(7).timeout(Duration::from_secs(60)).run()?;
/// assert_eq!(solution.unwrap().columns()[0], 500);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Find {
    puzzle: Arc<Puzzle>,
    seed: Option<u64>,
    timeout: Option<Duration>,
    control: Control,
}

impl Find {
    /// Any solution of `board`: a size, or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self { puzzle: Arc::new(board.into()), seed: None, timeout: None, control: Control::new() }
    }

    /// Picks a solution at random, though not uniformly. Within one version of this crate, a seed
    /// gives the same one on every machine and thread count.
    pub fn random(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Gives up with [`ErrorKind::TimedOut`](crate::ErrorKind::TimedOut) after searching this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Runs under `control`.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// A solution, or `None` once it is proved that there is none.
    pub fn run(&self) -> Result<Option<Placement>> {
        let (n, watch) = (require_size(&self.puzzle)?, Watch::new(&self.control, self.timeout));
        let columns = if self.has_closed_form() {
            require_room(&self.puzzle, 4)?;
            closed_form::collect(n, &watch)?
        } else {
            require_room(&self.puzzle, greedy::BYTES_PER_ROW)?;
            search(&self.puzzle, self.seed.unwrap_or(0), &watch)?
        };
        Ok(columns.map(Placement::new))
    }

    /// Adds a solution to `writer`, and tells whether there is one.
    ///
    /// For an empty board, without [`random`](Self::random), this takes constant memory.
    pub fn write_to<W: Write>(&self, writer: &mut Writer<W>) -> Result<bool> {
        let n = require_size(&self.puzzle)?;
        writer.require_fit(n)?;
        if !self.has_closed_form() {
            return self.run()?.map_or(Ok(false), |found| writer.write(&found).map(|()| true));
        }
        self.control.proceed()?;
        let Some(columns) = closed_form::columns(n) else { return Ok(false) };
        let mut rows = 0;
        let columns = columns.take_while(|_| {
            rows += 1;
            rows % (1 << 20) != 0 || {
                self.control.report(rows as f64 / n as f64);
                self.control.proceed().is_ok()
            }
        });
        let written = writer.write_columns(n, columns);
        self.control.proceed().and(written).map(|()| true)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn has_closed_form(&self) -> bool {
        self.seed.is_none() && self.puzzle.is_empty_board()
    }
}

fn require_size(puzzle: &Puzzle) -> Result<usize> {
    match puzzle.size() {
        n @ ..=MAX_SIZE => Ok(n),
        n => Err(Error::limit(format!("n goes up to {MAX_SIZE}, not {n}"))),
    }
}

fn require_room(puzzle: &Puzzle, bytes_per_row: u64) -> Result<()> {
    let n = require_size(puzzle)?;
    machine::require_memory(bytes_per_row * n as u64, format_args!("a board of n = {n}"))
}

/// A verified solution that depends only on `puzzle` and `seed`, if there is any.
fn search(puzzle: &Arc<Puzzle>, seed: u64, watch: &Watch) -> Result<Option<Vec<u32>>> {
    watch.proceed()?;
    if puzzle.obstacle().is_some() {
        return Ok(None);
    }
    let mut random = Random::seed_from_u64(seed);
    let found = match search_locally(puzzle, &mut random, watch)? {
        Some(columns) => Some(columns),
        None => search_exactly(puzzle, &mut random, watch)?,
    };
    if let Some(columns) = &found {
        assert!(verify::solves(puzzle, columns, watch)?, "the search produced a wrong board");
    }
    Ok(found)
}

/// Tries ever longer, until a try would cost more than just preparing the exact search.
fn search_locally(puzzle: &Puzzle, random: &mut Random, watch: &Watch) -> Result<Option<Vec<u32>>> {
    let open_rows = (puzzle.size() - puzzle.queens().len()) as u64;
    let mut steps = 64 * open_rows;
    loop {
        let found = greedy::complete(puzzle, steps, random, watch)?;
        steps *= 2;
        if found.is_some() || steps >= open_rows * open_rows {
            return Ok(found);
        }
        if let Some(columns) = closed_form_if_it_fits(puzzle, watch)? {
            return Ok(Some(columns));
        }
    }
}

/// Part of the closed form can leave the rest no slack at all, which defeats any search.
fn closed_form_if_it_fits(puzzle: &Puzzle, watch: &Watch) -> Result<Option<Vec<u32>>> {
    let Some(columns) = closed_form::collect(puzzle.size(), watch)? else { return Ok(None) };
    Ok(verify::solves(puzzle, &columns, watch)?.then_some(columns))
}

fn search_exactly(
    puzzle: &Arc<Puzzle>,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Vec<u32>>> {
    let open = Open::of(puzzle);
    let rows = open.rows.clone();
    let Some(cover) = Cover::new(open, watch)? else { return Ok(None) };
    let Some(found) = cover.hunt(random)? else { return Ok(None) };
    let mut columns = partial::Partial::new(puzzle, watch)?.columns;
    rows.into_iter().zip(found).for_each(|(row, column)| columns[row as usize] = column);
    Ok(Some(columns))
}
