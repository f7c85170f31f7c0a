use std::collections::BTreeMap;
use std::time::Duration;

use pyo3::prelude::*;
use queens::{Count, Estimator};

use crate::job::{Job, exception};
use crate::puzzle::Puzzle;

fn counter(puzzle: &Puzzle, method: &str, memory: Option<u64>) -> PyResult<Count> {
    let count = Count::new(&puzzle.0).method(method.parse().map_err(exception)?);
    Ok(memory.into_iter().fold(count, Count::memory))
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzle: &Puzzle,
    method: &str,
    memory: Option<u64>,
    job: Job,
) -> PyResult<u128> {
    let count = counter(puzzle, method, memory)?;
    job.run(py, |control| count.control(control).total())
}

#[derive(IntoPyObject)]
pub struct Classes {
    total: u128,
    unique: u128,
    of_size: BTreeMap<usize, u128>,
}

impl From<queens::Classes> for Classes {
    fn from(classes: queens::Classes) -> Self {
        let of_size = [1, 2, 4, 8].map(|size| (size, classes.of_size(size))).into();
        Self { total: classes.total(), unique: classes.unique(), of_size }
    }
}

#[pyfunction]
pub fn classes(
    py: Python<'_>,
    puzzle: &Puzzle,
    method: &str,
    memory: Option<u64>,
    job: Job,
) -> PyResult<Classes> {
    let count = counter(puzzle, method, memory)?;
    job.run(py, |control| count.control(control).classes().map(Classes::from))
}

#[derive(IntoPyObject)]
pub struct Estimate {
    total: f64,
    total_error: f64,
    core_seconds: f64,
    core_seconds_error: f64,
}

/// Seconds that are not negative. Too many for the clock is as good as for ever.
pub fn duration(seconds: f64) -> Duration {
    const FOR_EVER: f64 = 1e9;
    Duration::from_secs_f64(seconds.clamp(0.0, FOR_EVER))
}

#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    n: usize,
    seconds: f64,
    seed: Option<u64>,
    job: Job,
) -> PyResult<Estimate> {
    let estimator = Estimator::new(n).duration(duration(seconds));
    let estimator = seed.into_iter().fold(estimator, Estimator::seed);
    let found = job.run(py, |control| estimator.control(control).run())?;
    Ok(Estimate {
        total: found.total(),
        total_error: found.total_error(),
        core_seconds: found.core_seconds(),
        core_seconds_error: found.core_seconds_error(),
    })
}
