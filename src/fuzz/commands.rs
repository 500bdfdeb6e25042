//! Lines of UCI and UCCI.

use std::io;
use std::io::{Cursor, Write};
use std::sync::{Arc, Mutex};

use crate::protocol;

const MAX_LINES: usize = 64;
/// Options that reach the fuzzer's own files, use up its memory, or make `stop` wait.
const SPARED_OPTIONS: [&str; 4] = ["file", "threads", "hash", "batch"];

/// The session ends, and has printed nothing but lines of plain ASCII.
pub fn protocol(bytes: &[u8]) -> bool {
    let mut input = Vec::new();
    for line in bytes.split(|&byte| byte == b'\n').take(MAX_LINES) {
        let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic());
        let letters: String = letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
        if SPARED_OPTIONS.iter().any(|option| letters.contains(option)) {
            continue;
        }
        input.extend(line);
        input.extend(if letters.contains("go") { "\nstop\n" } else { "\n" }.bytes());
    }

    let printed = Printed::default();
    protocol::serve(Cursor::new(input), printed.clone(), None).expect("a session starts");
    let bytes = printed.0.lock().expect("no writer has panicked");
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.chars().all(|letter| matches!(letter, '\n' | ' '..='~')), "{text}");
    text.contains("bestmove")
}

#[derive(Clone, Default)]
struct Printed(Arc<Mutex<Vec<u8>>>);

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().expect("no writer has panicked").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
