//! Just enough of a UCI client to time an engine.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

pub struct Engine {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    /// Starts an engine in its own folder, where a rival looks for its net.
    pub fn start(path: &Path) -> Result<Self> {
        let mut command = Command::new(path);
        command
            .current_dir(path.parent().unwrap_or(path))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", path.display()))?;
        let input = child.stdin.take().context("no input")?;
        let output = BufReader::new(child.stdout.take().context("no output")?).lines();
        Ok(Self { child, input, output })
    }

    /// Sends `commands`, and returns the lines up to the first that starts with `answer`.
    pub fn ask(&mut self, commands: &str, answer: &str) -> Result<Vec<String>> {
        self.input.write_all(format!("{commands}\n").as_bytes())?;
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(answer)) {
            lines.push(
                self.output
                    .next()
                    .with_context(|| format!("the engine ended before `{answer}`"))??,
            );
        }
        Ok(lines)
    }

    /// The most memory that the engine has held, in MiB. Only Linux tells.
    pub fn peak_memory(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        Some(number_after("VmHWM:", &status)? / 1024.0)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The number that follows the last `label` among the words of `text`.
pub fn number_after(label: &str, text: &str) -> Option<f64> {
    let words: Vec<_> = text.split_whitespace().collect();
    words.windows(2).rfind(|pair| pair[0] == label)?[1].parse().ok()
}
