//! A log of every line that passes between the runner and its engines.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

#[derive(Clone)]
pub struct Transcript {
    file: Arc<File>,
    has_failed: Arc<AtomicBool>,
    started: Instant,
    speaker: String,
}

impl Transcript {
    /// The file must be open for appending, as several threads write to it.
    pub fn new(file: File) -> Self {
        Self {
            file: Arc::new(file),
            has_failed: Arc::default(),
            started: Instant::now(),
            speaker: String::new(),
        }
    }

    pub(super) fn of_process(&self, name: &str, id: u32) -> Self {
        Self { speaker: format!("{name}[{id}]"), ..self.clone() }
    }

    pub(super) fn note(&self, direction: char, text: &str) {
        let seconds = self.started.elapsed().as_secs_f64();
        for line in text.lines() {
            let entry = format!("{seconds:.4} {} {direction} {line}\n", self.speaker);
            // A log that cannot be written is no reason to spoil a game.
            if let Err(error) = self.file.as_ref().write_all(entry.as_bytes())
                && !self.has_failed.swap(true, Ordering::Relaxed)
            {
                log::warn!("cannot write the log file: {error}");
            }
        }
    }
}
