//! The one way out, which also keeps the log of the dialogue.

use std::fs::File;
use std::io;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The longest line that every GUI can take.
const MAX_LINE: usize = 990;

pub struct GuiOutput {
    /// The error, once the GUI cannot be reached.
    gui: Mutex<io::Result<Box<dyn Write + Send>>>,
    /// The error, once the log could not be written and until that is told.
    log: Mutex<Option<io::Result<File>>>,
}

impl GuiOutput {
    pub fn new(gui: impl Write + Send + 'static) -> Self {
        Self { gui: Mutex::new(Ok(Box::new(gui))), log: Mutex::new(None) }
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
        if let Ok(Err(error)) = sent {
            *gui = Err(error);
        }
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.gui).is_err()
    }

    /// Sends nothing more, and fails if something could not be sent.
    pub fn close(&self) -> io::Result<()> {
        std::mem::replace(&mut *lock(&self.gui), Ok(Box::new(io::sink()))).map(drop)
    }

    /// Why the log has ended, the first time that this is asked.
    pub fn take_log_failure(&self) -> Option<io::Error> {
        lock(&self.log).take_if(|log| log.is_err())?.err()
    }

    /// Appends the dialogue to a file from now on, or to none. A bad path changes nothing.
    pub fn log_to(&self, path: Option<&Path>) -> io::Result<()> {
        let file = path.map(|path| File::options().create(true).append(true).open(path));
        *lock(&self.log) = file.transpose()?.map(Ok);
        Ok(())
    }

    pub fn log_input(&self, line: &[u8]) {
        self.log('>', line);
    }

    fn log(&self, direction: char, lines: &[u8]) {
        let mut log = lock(&self.log);
        let Some(Ok(file)) = log.as_mut() else { return };
        let prefix = format!("{:.3} {direction} ", jiff::Timestamp::now());
        let lines = lines.split(|&byte| byte == b'\n');
        let entries: Vec<_> = lines.flat_map(|line| [prefix.as_bytes(), line, b"\n"]).collect();
        if let Err(error) = file.write_all(&entries.concat()) {
            log::warn!("cannot write the log file: {error}");
            *log = Some(Err(error));
        }
    }
}

/// A panic on either thread ends the process, so a poisoned lock needs no care of its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
