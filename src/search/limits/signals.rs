//! What another thread can tell a running search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use once_cell::sync::OnceCell;

use crate::sys::Instant;

/// The stop flag and the clock of one search. Make a new one when each search begins: its
/// time counts from then, and a stop is for good.
///
/// ```
/// use chuhe::rules::Game;
/// use chuhe::search::{Network, Request, Searcher, Signals};
///
/// let mut searcher = Searcher::new(Network::embedded(), 16)?;
/// let (game, endless, signals) = (Game::default(), Request::default(), Signals::new());
/// let report = std::thread::scope(|scope| {
///     let search = scope.spawn(|| searcher.search(&game, &endless, &signals));
///     signals.stop();
///     search.join().unwrap()
/// });
/// assert!(report.best_move().is_some());
/// # Ok::<(), chuhe::search::HashError>(())
/// ```
#[derive(Debug)]
pub struct Signals {
    created: Instant,
    /// Empty while pondering.
    clock_started: OnceCell<Instant>,
    stopped: Arc<AtomicBool>,
    /// Where no other thread can send the signals, this fetches them.
    pub(crate) poll: Option<fn(&Self)>,
}

impl Signals {
    /// For a search whose clock runs from now.
    pub fn new() -> Self {
        let signals = Self::pondering();
        signals.ponder_hit();
        signals
    }

    /// Like [`new`](Self::new), with a stop flag that outlives the search.
    pub(crate) fn stopped_by(stopped: Arc<AtomicBool>) -> Self {
        Self { stopped, ..Self::new() }
    }

    /// For a part of a longer job: its clock runs from now, and it is stopped with the job.
    pub(crate) fn restarted(&self) -> Self {
        Self { poll: self.poll, ..Self::stopped_by(Arc::clone(&self.stopped)) }
    }

    /// For a search whose clock waits for [`ponder_hit`](Self::ponder_hit).
    pub fn pondering() -> Self {
        Self {
            created: Instant::now(),
            clock_started: OnceCell::new(),
            stopped: Arc::default(),
            poll: None,
        }
    }

    /// Starts the clock, unless it runs already.
    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Whether the clock has yet to start.
    pub(crate) fn is_pondering(&self) -> bool {
        self.clock_started.get().is_none()
    }

    /// Asks for the answer now.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub(crate) fn is_stopped(&self) -> bool {
        if let Some(poll) = self.poll {
            poll(self);
        }
        self.stopped.load(Ordering::Relaxed)
    }

    /// The time spent searching, pondering included.
    pub(crate) fn elapsed(&self) -> Duration {
        self.created.elapsed()
    }

    /// The time spent on the clock; none while pondering.
    pub(crate) fn on_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Signals {
    fn default() -> Self {
        Self::new()
    }
}
