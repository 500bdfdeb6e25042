//! The one way out, which also keeps the log of the dialogue.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The longest line that every GUI can take.
const MAX_LINE: usize = 990;

pub struct Output {
    /// None once the GUI has stopped reading.
    gui: Mutex<Option<Box<dyn Write + Send>>>,
    log: Mutex<Option<File>>,
}

impl Output {
    pub fn new(gui: impl Write + Send + 'static) -> Self {
        Self { gui: Mutex::new(Some(Box::new(gui))), log: Mutex::new(None) }
    }

    /// Sends some lines in one write, as printable ASCII whatever they held.
    pub fn send(&self, text: &str) {
        let printable = |c: char| if c.is_ascii_graphic() || c == ' ' { c as u8 } else { b'?' };
        let mut bytes = Vec::with_capacity(text.len() + 1);
        for line in text.lines() {
            bytes.extend(line.chars().map(printable).take(MAX_LINE).chain([b'\n']));
        }
        let mut gui = lock(&self.gui);
        // Logged first, so that the GUI's next command cannot come before it in the log.
        self.log('<', bytes.trim_ascii_end());
        let sent = gui.as_mut().map(|gui| gui.write_all(&bytes).and_then(|()| gui.flush()));
        if let Some(Err(error)) = sent {
            log::debug!("the GUI has stopped reading: {error}");
            *gui = None;
        }
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.gui).is_none()
    }

    /// Appends the dialogue to a file from now on, or to none. A bad path changes nothing.
    pub fn log_to(&self, path: Option<&Path>) -> io::Result<()> {
        let file = path.map(|path| File::options().create(true).append(true).open(path));
        *lock(&self.log) = file.transpose()?;
        Ok(())
    }

    pub fn log_input(&self, line: &[u8]) {
        self.log('>', line);
    }

    fn log(&self, direction: char, lines: &[u8]) {
        let mut log = lock(&self.log);
        let Some(file) = log.as_mut() else { return };
        let prefix = format!("{:.3} {direction} ", jiff::Timestamp::now());
        let lines = lines.split(|&byte| byte == b'\n');
        let entries: Vec<_> = lines.flat_map(|line| [prefix.as_bytes(), line, b"\n"]).collect();
        if let Err(error) = file.write_all(&entries.concat()) {
            log::warn!("the log file is closed: {error}");
            *log = None;
        }
    }
}

/// A panic on either thread ends the process, so a poisoned lock needs no care of its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
