//! `chuhe match`, played by the mock engine.

mod faults;
mod files;
mod games;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A folder to hold matches in.
struct Arena(TempDir);

impl Arena {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `chuhe match` with these words, in which `MOCK` stands for an engine that is the mock.
    fn command(&self, words: &str) -> Command {
        let mock = ["-e", env!("CARGO_BIN_EXE_mock-engine"), "arg=locks=."];
        let mut command = Command::new(engine_tests::binary());
        command.current_dir(self.0.path()).arg("match");
        for word in words.split_whitespace() {
            if word == "MOCK" {
                command.args(mock)
            } else {
                command.arg(word)
            };
        }
        command
    }

    /// Runs a command that must succeed, and returns its stdout.
    fn text(&self, words: &str) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        self.assert_no_engine_lives();
        String::from_utf8(output.stdout).unwrap()
    }

    fn summary(&self, words: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{words} --json"))).unwrap()
    }

    fn assert_refused(&self, words: &str, cause: &str) {
        let output = self.command(words).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.contains(cause), "{words}: {error}");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn games(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The files of the mock processes that have reached `state`: `alive` or `hung`.
    fn processes(&self, state: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|ending| ending == state)).collect()
    }

    fn assert_no_engine_lives(&self) {
        let has_ended = |path: &Path| File::open(path).unwrap().try_lock().is_ok();
        wait_until("every engine ends", || {
            self.processes("alive").iter().all(|path| has_ended(path))
        });
    }
}

fn wait_until(event: &str, happened: impl Fn() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < TIMEOUT, "waited in vain until {event}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
