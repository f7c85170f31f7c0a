//! Threads, progress and cancellation: what every engine takes from its caller.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, panic, thread};

use fearless_simd::Level;

use crate::{Error, ErrorKind, Result, machine, simd};

/// More threads than any machine has cores.
pub(crate) const MAX_THREADS: usize = 4096;

/// How a long call runs: on how many threads, who hears of its progress, and when it stops.
///
/// Clones share one cancellation flag, so keep a clone to cancel from another thread.
///
/// ```
/// use queens::{Control, Count, ErrorKind};
///
/// let control = Control::new().threads(2).on_progress(|done| eprintln!("{:.0}%", 100.0 * done));
/// assert_eq!(Count::new(10).control(&control).total()?, 724);
///
/// control.cancel();
/// let stopped = Count::new(25).control(&control).total();
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    threads: usize,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    pub(crate) cancelled: Arc<AtomicBool>,
    /// The flags of the controls that this one branched from.
    outer: Vec<Arc<AtomicBool>>,
    pub(crate) simd: Option<Level>,
}

impl Control {
    /// All cores, and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on this many threads, up to 4,096. Zero, the default, means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// Calls `report` with the estimated fraction of the work done, from 0 to 1.
    ///
    /// It may be called often and from any of the working threads, so it should be quick.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Makes every call under this control, now or later, end with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once cancelled. Engines call it many times a second.
    #[inline]
    pub(crate) fn proceed(&self) -> Result<()> {
        match self.outer.iter().chain([&self.cancelled]).any(|flag| flag.load(Ordering::Relaxed)) {
            true => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
            false => Ok(()),
        }
    }

    /// A control that stops when this one does, and that can also be cancelled on its own.
    pub(crate) fn branch(&self) -> Self {
        let mut branch = self.clone();
        branch.outer.push(std::mem::take(&mut branch.cancelled));
        branch
    }

    pub(crate) fn report(&self, done: f64) {
        if let Some(report) = &self.progress {
            report(done.clamp(0.0, 1.0));
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            _ if cfg!(target_family = "wasm") => 1,
            0 => machine::cores(),
            threads => threads,
        }
    }

    pub(crate) fn simd(&self) -> Result<Level> {
        self.simd.map_or_else(|| Ok(simd::chosen()?.1), Ok)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("cancelled", &self.cancelled)
            .finish_non_exhaustive()
    }
}

/// Runs `work(0)` on this thread and `work(1)`, `work(2)`, … beside it, and gathers the results.
///
/// The system may refuse some of the threads, so workers must share a queue, not own fixed shares.
pub(crate) fn in_parallel<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads)
            .map_while(|index| thread::Builder::new().spawn_scoped(scope, move || work(index)).ok())
            .collect();
        let mut results = vec![work(0)];
        for other in others {
            results.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}
