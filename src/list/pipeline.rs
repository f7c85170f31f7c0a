//! A parallel `map` that is lazy and keeps its order: threads work only a little ahead of the
//! reader, and stop when it is dropped.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Work<State, Job, Output> = dyn Fn(&mut State, Job) -> Output + Send + Sync;

pub(super) struct Pipeline<Jobs: Iterator, State, Output> {
    jobs: Arc<Mutex<Jobs>>,
    work: Arc<Work<State, Jobs::Item, Output>>,
    /// The reader's own state, for when there are no workers.
    state: State,
    /// A slot for each job's output, in the order of the jobs.
    slots: Option<Receiver<Receiver<Output>>>,
    workers: Vec<JoinHandle<()>>,
}

impl<Jobs, State, Output> Pipeline<Jobs, State, Output>
where
    Jobs: Iterator + Send + 'static,
    State: Default + 'static,
    Output: Send + 'static,
{
    pub fn new(
        jobs: Jobs,
        threads: usize,
        work: impl Fn(&mut State, Jobs::Item) -> Output + Send + Sync + 'static,
    ) -> Self {
        let (jobs, work) = (Arc::new(Mutex::new(jobs)), Arc::new(work));
        let (sender, slots) = mpsc::sync_channel(2 * threads + 4);
        let spawn = |_| {
            let (jobs, work, sender) = (Arc::clone(&jobs), Arc::clone(&work), sender.clone());
            let worker = move || {
                let mut state = State::default();
                while let Some((job, slot)) = take(&jobs, &sender) {
                    // The reader may have gone, and then nobody needs the output.
                    let _ = slot.send(work(&mut state, job));
                }
            };
            thread::Builder::new().spawn(worker).ok()
        };
        let workers = (0..if threads > 1 { threads } else { 0 }).map_while(spawn).collect();
        Self { jobs, work, state: State::default(), slots: Some(slots), workers }
    }
}

/// Takes a job and queues its slot under one lock, which is what keeps the order.
fn take<Jobs: Iterator, Output>(
    jobs: &Mutex<Jobs>,
    slots: &SyncSender<Receiver<Output>>,
) -> Option<(Jobs::Item, SyncSender<Output>)> {
    let mut jobs = jobs.lock().ok()?;
    let job = jobs.next()?;
    let (sender, slot) = mpsc::sync_channel(1);
    slots.send(slot).ok()?;
    Some((job, sender))
}

impl<Jobs: Iterator, State, Output> Iterator for Pipeline<Jobs, State, Output> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        if !self.workers.is_empty()
            && let Ok(slot) = self.slots.as_ref()?.recv()
        {
            return Some(slot.recv().expect("a worker panicked"));
        }
        let job = self.jobs.lock().expect("a worker panicked").next()?;
        Some((self.work)(&mut self.state, job))
    }
}

impl<Jobs: Iterator, State, Output> Drop for Pipeline<Jobs, State, Output> {
    fn drop(&mut self) {
        self.slots = None;
        for worker in self.workers.drain(..) {
            let _ = worker.join();
        }
    }
}
