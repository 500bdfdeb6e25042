//! Threads that work through a stream of jobs, whose results come out in the order of the jobs.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::io::interruption::Interruption;
use crate::search::Signals;

const TICK: Duration = Duration::from_millis(50);
/// The jobs for each thread that may be handed out while an earlier one is unfinished.
const JOBS_AHEAD: usize = 256;

pub struct WorkerPool {
    /// Shared by all jobs. Ctrl-C stops them.
    pub signals: Signals,
    is_interrupted: Arc<AtomicBool>,
    interruption: Interruption,
}

impl WorkerPool {
    /// From now on Ctrl-C ends the jobs under way, and no other is begun.
    pub fn new() -> Result<Self> {
        let is_interrupted = Arc::default();
        let interruption = Interruption::catch(&is_interrupted)?;
        Ok(Self { signals: Signals::new(), is_interrupted, interruption })
    }

    /// Gives each of `workers` a thread. `on_result` gets each result, and none now and then while it
    /// waits. Its error ends the work.
    pub fn run<Worker: Send, Job: Send, Done: Send>(
        &self,
        workers: Vec<Worker>,
        jobs: impl Iterator<Item = Job>,
        work: impl Fn(&mut Worker, Job) -> Done + Sync,
        on_result: impl FnMut(Option<Done>) -> Result<()>,
    ) -> Result<()> {
        let (job_sender, job_receiver) = mpsc::channel();
        let (done_sender, done_receiver) = mpsc::channel();
        let job_receiver = Mutex::new(job_receiver);
        let next_job = || job_receiver.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let (jobs_ahead, work) = (JOBS_AHEAD * workers.len(), &work);
        thread::scope(move |scope| {
            for mut worker in workers {
                let done_sender = done_sender.clone();
                let serve = move || {
                    while let Some((number, job)) =
                        next_job().filter(|_| !self.signals.is_stopped())
                    {
                        let _ = done_sender.send((number, work(&mut worker, job)));
                    }
                };
                let thread = thread::Builder::new();
                thread.spawn_scoped(scope, serve).context("cannot start a thread")?;
            }
            drop(done_sender);
            self.dispatch(jobs, jobs_ahead, job_sender, &done_receiver, on_result)
                .inspect_err(|_| self.signals.stop())
        })
    }

    fn dispatch<Job, Done>(
        &self,
        mut jobs: impl Iterator<Item = Job>,
        jobs_ahead: usize,
        sender: mpsc::Sender<(usize, Job)>,
        receiver: &mpsc::Receiver<(usize, Done)>,
        mut on_result: impl FnMut(Option<Done>) -> Result<()>,
    ) -> Result<()> {
        let (mut sender, mut early) = (Some(sender), BTreeMap::new());
        let (mut sent, mut reported) = (0, 0);
        loop {
            if self.is_interrupted.load(Ordering::Relaxed) {
                self.signals.stop();
            }
            if self.signals.is_stopped() {
                sender = None;
            }
            while sent < reported + jobs_ahead
                && let Some(open) = &sender
            {
                if jobs.next().is_some_and(|job| open.send((sent, job)).is_ok()) {
                    sent += 1;
                } else {
                    sender = None;
                }
            }
            match receiver.recv_timeout(TICK) {
                Ok((number, done)) => drop(early.insert(number, done)),
                Err(mpsc::RecvTimeoutError::Timeout) => on_result(None)?,
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    return early.into_values().try_for_each(|done| on_result(Some(done)));
                }
            }
            while let Some(done) = early.remove(&reported) {
                reported += 1;
                on_result(Some(done))?;
            }
        }
    }

    /// Dies of the signal, if one came. Call it when all is printed.
    pub fn finish(self) -> Result<()> {
        Ok(self.interruption.pass_on()?)
    }
}
