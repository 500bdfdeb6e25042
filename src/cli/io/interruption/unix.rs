//! By signals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// The signal that came, or zero.
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// From now on a signal raises `stop` instead of ending the process.
    pub fn catch(stop: &Arc<AtomicBool>) -> io::Result<Self> {
        let caught = Arc::default();
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
            flag::register(signal, Arc::clone(stop))?;
        }
        Ok(Self(caught))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst) != 0
    }

    /// Dies of the signal, if one came, so that a calling script stops too.
    pub fn pass_on(&self) -> io::Result<()> {
        match self.0.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// Caught only on a terminal, as catching it would undo `nohup`.
fn hang_up() -> Option<i32> {
    io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP)
}
