//! The commands that wait their turn, and what they mean for the job under way.
//!
//! A job hears of every command behind it, whether that came before the job began or after. So
//! the outcome does not depend on how far the reader is ahead of the session.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use super::output::{Output, lock};
use super::probe::Prober;
use crate::limits::Signals;

/// With this many bytes of input waiting, the reader pauses.
const CAPACITY: usize = 2 << 20;
/// A command counts as at least this many bytes.
const MIN_WEIGHT: usize = 1 << 10;

/// What ends a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A count of leaves, for which everything but `stop` waits.
    Count,
    /// A limit of the search.
    Limit,
    /// Nothing but the deepest iteration, which is out of reach in most positions.
    Exhaustion,
    /// Only `stop`.
    Stop,
}

/// A `go` that is being carried out.
pub struct Job {
    signals: Arc<Signals>,
    ending: Ending,
    /// UCCI's batch mode: a search that ends by itself hears nothing.
    pub is_batch: bool,
    pub is_offered_draw: bool,
    prober: Prober,
    /// Whether another `go` waits, to which the questions behind it belong.
    is_followed: bool,
}

impl Job {
    pub fn new(signals: Arc<Signals>, ending: Ending, prober: Prober) -> Self {
        Self {
            signals,
            ending,
            is_batch: false,
            is_offered_draw: false,
            prober,
            is_followed: false,
        }
    }

    /// Whether the answer must wait even though the search is over.
    fn is_held(&self) -> bool {
        !self.signals.is_stopped() && (self.ending == Ending::Stop || self.signals.is_pondering())
    }

    fn ends_by_itself(&self) -> bool {
        self.ending == Ending::Count || self.ending == Ending::Limit && !self.is_held()
    }

    /// Returns whether `command` has been answered, and so need not wait its turn.
    fn hear(&mut self, command: &Command, output: &Output) -> bool {
        if self.signals.is_stopped() || self.is_batch && self.ends_by_itself() {
            return false;
        }
        match command {
            Command::Stop => self.signals.stop(),
            _ if self.ending == Ending::Count => {}
            Command::Quit => self.signals.stop(),
            Command::Go(_) | Command::EndOfInput if !self.ends_by_itself() => self.signals.stop(),
            Command::Go(_) => self.is_followed = true,
            _ if self.is_followed => {}
            Command::PonderHit { offers_draw } if self.signals.is_pondering() => {
                self.is_offered_draw |= offers_draw;
                self.signals.ponder_hit();
                return true;
            }
            Command::IsReady => {
                output.send("readyok");
                return true;
            }
            Command::Probe(placement) => {
                self.prober.answer(placement, output);
                return true;
            }
            _ => {}
        }
        false
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Command, usize)>,
    weight: usize,
    job: Option<Job>,
}

pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    output: Arc<Output>,
}

impl Inbox {
    pub fn new(output: Arc<Output>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// Takes in a command that was read from a line of `length` bytes.
    pub fn push(&self, command: Command, length: usize) {
        let mut state = lock(&self.state);
        if !state.job.as_mut().is_some_and(|job| job.hear(&command, &self.output)) {
            let weight = length.max(MIN_WEIGHT);
            state.weight += weight;
            state.waiting.push_back((command, weight));
        }
        while state.weight >= CAPACITY {
            // No `stop` can be read while the inbox is full.
            if let Some(job) = state.job.as_ref().filter(|job| !job.ends_by_itself()) {
                job.signals.stop();
            }
            self.changed.notify_all();
            state = self.wait(state);
        }
        drop(state);
        self.changed.notify_all();
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.state).waiting.is_empty()
    }

    /// Waits for the next command.
    pub fn pop(&self) -> Command {
        let mut state = lock(&self.state);
        loop {
            if let Some((command, weight)) = state.waiting.pop_front() {
                state.weight -= weight;
                self.changed.notify_all();
                return command;
            }
            state = self.wait(state);
        }
    }

    /// Lets `job` hear the commands that wait, and those that come until it is finished.
    pub fn begin(&self, mut job: Job) {
        let mut state = lock(&self.state);
        state.waiting.retain(|(command, _)| !job.hear(command, &self.output));
        state.weight = state.waiting.iter().map(|(_, weight)| weight).sum();
        state.job = Some(job);
        self.changed.notify_all();
    }

    /// Waits until the job may be answered. Returns whether a draw was offered with it.
    pub fn finish(&self) -> bool {
        let mut state = lock(&self.state);
        while state.job.as_ref().is_some_and(Job::is_held) {
            state = self.wait(state);
        }
        state.job.take().is_some_and(|job| job.is_offered_draw)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }
}
