//! The GUI's side of UCI and UCCI: starting an engine and asking it for moves.

mod child;
mod connection;
mod dialect;
mod launch;
mod limit;
mod profile;
mod reply;
mod running_engine;
mod spec;
mod transcript;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use thiserror::Error;

pub use self::dialect::Clocks;
pub use self::limit::{GameClock, Limit, TimeControl, parse_seconds};
pub use self::profile::Profile;
pub use self::reply::{BestMove, MATE, SearchInfo};
pub use self::running_engine::RunningEngine;
pub use self::spec::Spec;
pub use self::transcript::Transcript;

const MIN_SETUP_TIMEOUT: Duration = Duration::from_secs(20);

/// What all engines of a match share.
pub struct ClientSettings {
    /// Raised to abandon every game in progress.
    pub stop: Arc<AtomicBool>,
    /// The longest wait for a move that no clock covers.
    pub timeout: Duration,
    /// How far a clock or a move time may be overstepped.
    pub margin: Duration,
    pub transcript: Option<Transcript>,
}

impl ClientSettings {
    /// The longest wait for an engine to start or get ready, which may mean loading a large net.
    fn setup_timeout(&self) -> Duration {
        self.timeout.max(MIN_SETUP_TIMEOUT)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// Why an engine gave no answer.
#[derive(Debug, Error)]
pub enum Failure {
    #[error("cannot be started: {0}")]
    Launch(io::Error),
    #[error("{0}")]
    Crashed(String),
    #[error("no `{awaited}` within {} ms", waited.as_millis())]
    Silent { awaited: &'static str, waited: Duration },
    #[error("printed over {} MiB without answering", connection::OUTPUT_BUDGET >> 20)]
    Flooded,
    #[error("interrupted")]
    Stopped,
}
