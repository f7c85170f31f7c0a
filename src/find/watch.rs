//! What tells a search to stop.

use std::time::Duration;

use web_time::Instant;

use crate::{Control, Error, ErrorKind, Result};

/// A caller's control, and the time that it allows.
#[derive(Clone)]
pub(super) struct Watch {
    pub control: Control,
    timeout: Option<(Instant, Duration)>,
}

impl Watch {
    pub fn new(control: &Control, timeout: Option<Duration>) -> Self {
        Self { control: control.clone(), timeout: timeout.map(|allowed| (Instant::now(), allowed)) }
    }

    /// The same, for a part of the work whose progress would mislead.
    pub fn without_progress(&self) -> Self {
        Self { control: self.control.clone().on_progress(|_| {}), timeout: self.timeout }
    }

    /// Fails once cancelled or out of time.
    pub fn proceed(&self) -> Result<()> {
        self.control.proceed()?;
        match self.timeout {
            Some((started, allowed)) if started.elapsed() >= allowed => Err(Error::new(
                ErrorKind::TimedOut,
                format!("gave up after {} s; nothing is proved", allowed.as_secs_f64()),
            )),
            _ => Ok(()),
        }
    }

    /// Collects `items`, which for a billion of them takes long enough to need watching.
    pub fn collect<T>(&self, mut items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
        let mut all = Vec::with_capacity(items.len());
        while items.len() > 0 {
            self.proceed()?;
            all.extend(items.by_ref().take(1 << 20));
        }
        Ok(all)
    }
}
