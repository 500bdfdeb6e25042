//! By signals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
use signal_hook::{flag, low_level};

/// The signal that came, or zero.
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// From now on a signal raises `stop` instead of ending the process.
    pub fn catch(stop: &Arc<AtomicBool>) -> io::Result<Self> {
        let caught = Arc::default();
        for signal in TERM_SIGNALS.iter().copied().chain([SIGHUP]).filter(|&it| !is_ignored(it)) {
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

/// Whether the parent wants the signal ignored, as `nohup` does, and a script for a job in the background.
#[expect(unsafe_code, reason = "no safe crate tells what a signal is set to do")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
