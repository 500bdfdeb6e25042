//! How long the proof searches may go on.

use std::time::Duration;

use crate::search::{Limits, Signals, TimeBudget};

/// The clock and the stop flag are read once in so many nodes.
const POLL_PERIOD: u64 = 1024;

/// The budget has run out. What was proved so far is in the table.
#[derive(Clone, Copy, Debug)]
pub struct Paused;

pub struct Budget<'a> {
    /// The moves made so far.
    pub nodes: u64,
    signals: &'a Signals,
    deadline: Option<Duration>,
    last_node: u64,
    pause_at: u64,
    next_poll: u64,
}

impl<'a> Budget<'a> {
    /// Nothing can be spent until it is granted.
    pub fn new(limits: &Limits, signals: &'a Signals) -> Self {
        let time = TimeBudget::new(limits);
        let (deadline, last_node) =
            (time.target.or(time.deadline), limits.nodes.unwrap_or(u64::MAX));
        Self { nodes: 0, signals, deadline, last_node, pause_at: 0, next_poll: 0 }
    }

    /// Lets the searches make so many more nodes before they pause.
    pub fn grant(&mut self, nodes: u64) {
        self.pause_at = self.nodes.saturating_add(nodes).min(self.last_node);
        self.next_poll = self.nodes;
    }

    /// What is left of the latest grant.
    pub fn granted(&self) -> u64 {
        self.pause_at.saturating_sub(self.nodes)
    }

    /// Ends all work after so many more nodes, unless it ends sooner.
    pub fn end_within(&mut self, nodes: u64) {
        self.last_node = self.last_node.min(self.nodes.saturating_add(nodes));
    }

    /// Whether the problem's own limits are reached.
    pub fn is_exhausted(&self) -> bool {
        let clock = self.deadline.zip(self.signals.on_clock());
        self.signals.is_stopped()
            || self.nodes >= self.last_node
            || clock.is_some_and(|(deadline, spent)| spent >= deadline)
    }

    /// Counts a node.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Paused> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Paused> {
        if self.nodes >= self.pause_at || self.is_exhausted() {
            return Err(Paused);
        }
        self.next_poll = self.pause_at.min(self.nodes + POLL_PERIOD);
        Ok(())
    }
}
