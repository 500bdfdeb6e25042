//! The commands that wait their turn, and what they mean for the `go` under way.
//!
//! A `go` is told of every command behind it, whether that came before it began or after. So
//! the outcome does not depend on how far the reader is ahead of the session.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use super::output::{GuiOutput, lock};
use super::probe::TtProber;
use crate::search::Signals;

/// With this many bytes of input waiting, the reader pauses.
const CAPACITY: usize = 2 << 20;
/// A command counts as at least this many bytes.
const MIN_WEIGHT: usize = 1 << 10;

/// What ends a `go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndsBy {
    /// A count of leaves, for which everything but `stop` waits.
    Count,
    /// A limit of the search.
    Limit,
    /// Nothing but the deepest iteration, which is out of reach in most positions.
    MaxDepth,
    /// Only `stop`.
    Stop,
}

/// A `go` that is being carried out.
pub struct RunningGo {
    signals: Arc<Signals>,
    ends_by: EndsBy,
    /// UCCI's batch mode: a search that ends by itself is told of nothing.
    pub is_batch: bool,
    pub is_offered_draw: bool,
    prober: TtProber,
    /// Whether another `go` waits, to which the questions behind it belong.
    is_followed: bool,
}

impl RunningGo {
    pub fn new(signals: Arc<Signals>, ends_by: EndsBy, prober: TtProber) -> Self {
        Self {
            signals,
            ends_by,
            is_batch: false,
            is_offered_draw: false,
            prober,
            is_followed: false,
        }
    }

    /// Whether the answer must wait even though the search is over.
    fn is_held(&self) -> bool {
        !self.signals.is_stopped() && (self.ends_by == EndsBy::Stop || self.signals.is_pondering())
    }

    fn ends_by_itself(&self) -> bool {
        self.ends_by == EndsBy::Count || self.ends_by == EndsBy::Limit && !self.is_held()
    }

    /// Returns whether `command` has been answered, and so need not wait its turn.
    fn handle(&mut self, command: &Command, output: &GuiOutput) -> bool {
        if self.signals.is_stopped() || self.is_batch && self.ends_by_itself() {
            return false;
        }
        match command {
            Command::Stop => self.signals.stop(),
            _ if self.ends_by == EndsBy::Count => {}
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
            Command::Probe(command) => {
                self.prober.answer(command, output);
                return true;
            }
            _ => {}
        }
        false
    }
}

#[derive(Default)]
struct InboxState {
    waiting: VecDeque<(Command, usize)>,
    weight: usize,
    running: Option<RunningGo>,
}

pub struct Inbox {
    state: Mutex<InboxState>,
    changed: Condvar,
    output: Arc<GuiOutput>,
}

impl Inbox {
    pub fn new(output: Arc<GuiOutput>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// Takes in a command that was read from a line of `length` bytes.
    pub fn push(&self, command: Command, length: usize) {
        let mut state = lock(&self.state);
        if !state.running.as_mut().is_some_and(|running| running.handle(&command, &self.output)) {
            let weight = length.max(MIN_WEIGHT);
            state.weight += weight;
            state.waiting.push_back((command, weight));
        }
        while state.weight >= CAPACITY {
            // No `stop` can be read while the inbox is full.
            if let Some(running) =
                state.running.as_ref().filter(|running| !running.ends_by_itself())
            {
                running.signals.stop();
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

    /// Whether the `go` under way must wait for a command before it is answered.
    pub fn is_held(&self) -> bool {
        lock(&self.state).running.as_ref().is_some_and(RunningGo::is_held)
    }

    /// Whether the next [`push`](Self::push) of `length` bytes would wait for room.
    pub fn lacks_room(&self, length: usize) -> bool {
        lock(&self.state).weight + length.max(MIN_WEIGHT) >= CAPACITY
    }

    pub fn stop_running(&self) {
        lock(&self.state).running.iter().for_each(|running| running.signals.stop());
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

    /// Lets `running` handle the commands that wait, and those that come until it is finished.
    pub fn begin(&self, mut running: RunningGo) {
        let mut state = lock(&self.state);
        state.waiting.retain(|(command, _)| !running.handle(command, &self.output));
        state.weight = state.waiting.iter().map(|(_, weight)| weight).sum();
        state.running = Some(running);
        self.changed.notify_all();
    }

    /// Waits until the `go` may be answered. Returns whether a draw was offered with it.
    pub fn finish(&self) -> bool {
        let mut state = lock(&self.state);
        while state.running.as_ref().is_some_and(RunningGo::is_held) {
            state = self.wait(state);
        }
        state.running.take().is_some_and(|running| running.is_offered_draw)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, InboxState>) -> MutexGuard<'a, InboxState> {
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }
}
