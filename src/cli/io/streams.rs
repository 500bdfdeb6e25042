//! Standard output and standard error, and what a command does when they fail.

use std::fmt::Display;
use std::io;
use std::io::Write;

use anyhow::Result;

use crate::explain::printable;

/// Standard output, whose errors say that they are its own.
pub struct Stdout;

#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
struct StdoutError(io::Error);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(of_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(of_stdout)
    }
}

pub fn of_stdout(error: io::Error) -> io::Error {
    /// One of the ways in which Windows says that the reader has gone.
    const PIPE_NOT_CONNECTED: i32 = 233;
    let is_disconnected = cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED);
    let kind = if is_disconnected { io::ErrorKind::BrokenPipe } else { error.kind() };
    io::Error::new(kind, StdoutError(error))
}

/// A line on standard output.
pub fn print(line: impl Display) -> io::Result<()> {
    writeln!(Stdout, "{line}")
}

/// A line on standard error. Work goes on if nobody reads it, and the exit status still tells.
pub fn print_note(line: impl Display) {
    // Messages quote the names of files, which may hold escape codes.
    let lines: Vec<_> = line.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A [`print_note`] in the program's name, for errors and warnings.
pub fn print_error(line: impl Display) {
    print_note(format_args!("chuhe: {line}"));
}

/// A reader such as `head` that has seen enough is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    stdout_error_kind(error) == Some(io::ErrorKind::BrokenPipe)
}

fn stdout_error_kind(error: &anyhow::Error) -> Option<io::ErrorKind> {
    let error = error.downcast_ref::<io::Error>()?;
    error.get_ref()?.is::<StdoutError>().then(|| error.kind())
}

/// Holds a failure of standard output back, for a command whose real work goes elsewhere.
#[derive(Default)]
pub struct StdoutFailure {
    failure: Option<anyhow::Error>,
}

impl StdoutFailure {
    /// Passes on any error but one of standard output.
    pub fn tolerate(&mut self, result: Result<(), impl Into<anyhow::Error>>) -> Result<()> {
        match result.map_err(Into::into) {
            Err(error) if stdout_error_kind(&error).is_some() => {
                self.failure.get_or_insert(error);
                Ok(())
            }
            other => other,
        }
    }

    /// Fails if standard output did. Call it when the work is safe.
    pub fn finish(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}
