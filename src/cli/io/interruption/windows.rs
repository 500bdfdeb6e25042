//! By a console handler. The signals of the C runtime are only an imitation, and crash under Wine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process};

/// `STATUS_CONTROL_C_EXIT`, with which Windows itself ends an interrupted process.
const INTERRUPTED: u32 = 0xC000_013A;

/// Whether Ctrl-C or Ctrl-Break has come.
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// From now on those keys raise `stop` instead of ending the process. Call it only once.
    pub fn catch(stop: &Arc<AtomicBool>) -> io::Result<Self> {
        let caught = Arc::<AtomicBool>::default();
        let flags = [Arc::clone(&caught), Arc::clone(stop)];
        let raise = move || flags.iter().for_each(|flag| flag.store(true, Ordering::SeqCst));
        ctrlc::set_handler(raise).map_err(io::Error::other)?;
        Ok(Self(caught))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Ends as an interrupted process does, if it is one, so that a calling script stops too.
    pub fn pass_on(&self) -> io::Result<()> {
        if self.has_come() {
            process::exit(INTERRUPTED.cast_signed());
        }
        Ok(())
    }
}
