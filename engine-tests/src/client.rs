//! Plays the part of a GUI.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Only a hang takes this long, however busy the computer is.
const TIMEOUT: Duration = Duration::from_secs(120);
/// The longest line that every GUI can take.
const MAX_LINE: usize = 1000;

/// A running engine. Every line that it prints is checked to be short, plain ASCII.
pub struct Client {
    engine: Child,
    lines: Receiver<Vec<u8>>,
}

impl Client {
    /// Starts the engine in `folder`.
    pub fn start(folder: &Path) -> Self {
        Self::launch(Command::new(crate::binary()).current_dir(folder))
    }

    /// Starts the engine by this command.
    pub fn launch(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut engine = command.spawn().expect("the engine starts");
        let output = BufReader::new(engine.stdout.take().expect("a pipe"));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { engine, lines }
    }

    /// The engine's process.
    pub fn id(&self) -> u32 {
        self.engine.id()
    }

    /// Sends one line.
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let input = self.engine.stdin.as_mut().expect("the input is open");
        input.write_all(&[line.as_ref(), b"\n"].concat()).expect("the engine reads");
    }

    /// Ends the engine's input.
    pub fn close(&mut self) {
        self.engine.stdin = None;
    }

    /// The next line, or none once the engine has exited, which it must do with success.
    pub fn receive(&mut self) -> Option<String> {
        match self.lines.recv_timeout(TIMEOUT) {
            Ok(bytes) => {
                let line = String::from_utf8_lossy(&bytes).into_owned();
                let is_plain = bytes.iter().all(|byte| (b' '..=b'~').contains(byte));
                assert!(is_plain && line.len() < MAX_LINE && !line.ends_with(' '), "{line:?}");
                Some(line)
            }
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            Err(RecvTimeoutError::Disconnected) => {
                assert!(self.engine.wait().is_ok_and(|status| status.success()), "it crashed");
                None
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}
