//! Estimating the count, and the time that counting takes, from random samples.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use web_time::Instant;

use super::join::Join;
use super::members;
use super::plan::{Plan, scramble};
use super::schedule::Crew;
use crate::board::{MAX_SMALL, SmallBoard};
use crate::control::in_parallel;
use crate::{Control, Error, Result};

/// Estimates the count of an empty board, and how long counting it would take on this machine.
///
/// [`estimate`](fn@crate::estimate) is the short form.
///
/// ```
/// use std::time::Duration;
///
/// let estimate = queens::Estimator::new(20).duration(Duration::from_millis(200)).run()?;
/// assert!((estimate.total() - 39_029_188_884.0).abs() < 6.0 * estimate.total_error());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Estimator {
    n: usize,
    duration: Duration,
    seed: Option<u64>,
    control: Control,
}

/// Unbiased estimates, each with its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    total: Mean,
    core_seconds: Mean,
}

impl Estimate {
    /// The number of solutions.
    pub fn total(&self) -> f64 {
        self.total.mean
    }

    /// One standard error of [`total`](Self::total).
    pub fn total_error(&self) -> f64 {
        self.total.error()
    }

    /// The time to count them, summed over all threads.
    pub fn core_seconds(&self) -> f64 {
        self.core_seconds.mean
    }

    /// One standard error of [`core_seconds`](Self::core_seconds).
    pub fn core_seconds_error(&self) -> f64 {
        self.core_seconds.error()
    }
}

impl Estimator {
    /// Estimates for `n` queens, up to 32, in about five seconds.
    pub fn new(n: usize) -> Self {
        Self { n, duration: Duration::from_secs(5), seed: None, control: Control::new() }
    }

    /// Samples for at most this long. An error needs two samples, which from n = 28 on may take
    /// some seconds however little time is given.
    pub fn duration(mut self, duration: Duration) -> Self {
        self.duration = duration;
        self
    }

    /// Draws the same samples on every run, though the clock decides how many.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Runs under `control`.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Samples, on all of the control's threads at once, as a count would run.
    pub fn run(&self) -> Result<Estimate> {
        let n = self.n;
        if n > MAX_SMALL {
            return Err(Error::limit(format!("estimating takes n from 0 to {MAX_SMALL}, not {n}")));
        }
        let started = Instant::now();
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(n));
        let plan = Plan::new(&SmallBoard::empty(n));
        let crew = Crew::new(n, self.control.thread_count(), None)?;
        let shares = in_parallel(crew.threads, |thread| -> Result<_> {
            let random = Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ thread as u64);
            let mut sampler = Sampler { estimator: self, started, random };
            Ok((sampler.total()?, sampler.core_seconds(&plan, crew, thread)?))
        });
        let (mut total, mut core_seconds) = (Mean::default(), Mean::default());
        for share in shares {
            let share = share?;
            (total, core_seconds) = (total.merge(share.0), core_seconds.merge(share.1));
        }
        Ok(Estimate { total, core_seconds })
    }
}

struct Sampler<'a> {
    estimator: &'a Estimator,
    started: Instant,
    random: Xoshiro256PlusPlus,
}

impl Sampler<'_> {
    /// The fraction of the time allowed that will be gone after `more`.
    fn spent_after(&self, more: Duration) -> Result<f64> {
        let Estimator { control, duration, .. } = self.estimator;
        let fraction = |time: Duration| time.as_secs_f64() / duration.as_secs_f64().max(1e-9);
        control.proceed()?;
        control.report(fraction(self.started.elapsed()));
        Ok(fraction(self.started.elapsed() + more))
    }

    /// The count needs only an eighth of the time. It owes nothing to the colour join, so it is
    /// also a check on it.
    fn total(&mut self) -> Result<Mean> {
        const PROBES: usize = 4096;
        let mut total = Mean::default();
        while total.count < 16.0
            || (total.error() > 1e-3 * total.mean && self.spent_after(Duration::ZERO)? < 0.125)
        {
            let sum: f64 = (0..PROBES).map(|_| probe(self.estimator.n, &mut self.random)).sum();
            total = total.merge(Mean::of(sum / PROBES as f64));
        }
        Ok(total)
    }

    /// Times slices drawn in proportion to the plan's guess of their cost, and scales the guess.
    fn core_seconds(&mut self, plan: &Plan, crew: Crew, thread: usize) -> Result<Mean> {
        let whole = plan.cost(0..plan.slices());
        if plan.slices() == 0 {
            return Ok(Mean::of(0.0));
        }
        let mut join = Join::new(&plan.board, crew.budget, &self.estimator.control)?;
        let least = if crew.threads == 1 { 2.0 } else { f64::from(thread < 2) };
        let (mut seconds, mut longest) = (Mean::default(), Duration::ZERO);
        let is_precise =
            |seconds: Mean| seconds.count >= 200.0 && seconds.error() <= 0.01 * seconds.mean;
        while seconds.count < least || (!is_precise(seconds) && self.spent_after(longest)? < 1.0) {
            let slice = plan.slice_at(self.random.random());
            let part = plan.part_of(slice);
            let stride = join.stride(plan.tile(part.clone())) as u64;
            let first = slice - (slice - part.start) % stride;
            let run = first..part.end.min(first + stride);

            let started = Instant::now();
            join.prepare_afresh(plan.tile(run.clone()))?;
            let preparing = started.elapsed();
            join.subtotal(plan.tile(run.clone()))?;
            let both = started.elapsed();

            let pace = preparing.as_secs_f64() / plan.cost(part)
                + (both - preparing).as_secs_f64() / plan.cost(run);
            seconds = seconds.merge(Mean::of(pace * whole));
            longest = longest.max(both);
        }
        Ok(seconds)
    }
}

/// Knuth's estimate: place queens at random, and multiply the numbers of choices on the way.
///
/// Rows are filled from the middle outwards, which meets the fewest dead ends.
fn probe(n: usize, random: &mut Xoshiro256PlusPlus) -> f64 {
    let (mut open_columns, mut sums, mut differences) = ((1u64 << n) - 1, 0u64, 0u64);
    let mut choices = 1.0;
    for step in 0..n {
        let row = if step % 2 == 0 { n / 2 + step / 2 } else { n / 2 - step.div_ceil(2) };
        let open = (open_columns & !(sums >> row | differences >> (n - 1 - row))) as u32;
        let pick = random.random_range(0..open.count_ones().max(1));
        let Some(column) = members(open).nth(pick as usize) else { return 0.0 };
        choices *= f64::from(open.count_ones());
        open_columns ^= 1 << column;
        sums |= 1 << (row + column);
        differences |= 1 << (column + n - 1 - row);
    }
    choices
}

/// The mean of some samples, and the sum of their squared distances from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    fn of(sample: f64) -> Self {
        Self { count: 1.0, mean: sample, squares: 0.0 }
    }

    fn merge(self, other: Self) -> Self {
        let (count, gap) = (self.count + other.count, other.mean - self.mean);
        let share = other.count / count.max(1.0);
        Self {
            count,
            mean: self.mean + gap * share,
            squares: self.squares + other.squares + gap * gap * self.count * share,
        }
    }

    fn error(self) -> f64 {
        (self.squares / (self.count * (self.count - 1.0)).max(1.0)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_samples_give_the_textbook_standard_error() {
        let merged = |samples: &[f64]| {
            samples.iter().fold(Mean::default(), |mean, &x| mean.merge(Mean::of(x)))
        };
        let all = merged(&[2.0, 4.0, 4.0]).merge(merged(&[4.0, 5.0, 5.0, 7.0, 9.0]));
        assert!((all.mean - 5.0).abs() < 1e-12);
        assert!((all.error() - (32.0f64 / 7.0 / 8.0).sqrt()).abs() < 1e-12);
    }
}
