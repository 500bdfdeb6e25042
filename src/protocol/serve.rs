//! The two threads that connect a session to a GUI.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{panic, thread};

use anyhow::{Context, Result};

use super::command::Command;
use super::inbox::Inbox;
use super::input;
use super::output::GuiOutput;
use super::session::Session;
use super::state::SessionState;
use crate::engine::Engine;

/// The search runs on the session's thread, and Windows gives the main thread only 1 MiB.
const SESSION_STACK: usize = 8 << 20;

/// Obeys `input` until it ends or says `quit`, or until `output` fails.
pub(crate) fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    log_file: Option<&Path>,
) -> Result<()> {
    let output = Arc::new(GuiOutput::new(output));
    if let Some(path) = log_file {
        let opened = output.log_to(Some(path));
        opened.with_context(|| format!("cannot write the log file {}", path.display()))?;
    }
    let inbox = Arc::new(Inbox::new(Arc::clone(&output)));
    let state = SessionState::new(Engine::new()?, Arc::clone(&output), log_file.map(PathBuf::from));
    let session = Session::new(state, Arc::clone(&inbox));

    // The reader is not joined: it may be waiting for a line that never comes.
    let reader = thread::Builder::new().name("reader".into());
    reader.spawn(move || read(input, &inbox, &output)).context("cannot start a thread")?;
    let runner = thread::Builder::new().name("session".into()).stack_size(SESSION_STACK);
    let runner = runner.spawn(move || session.run()).context("cannot start a thread")?;
    Ok(runner.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?)
}

fn read(mut input: impl BufRead, inbox: &Inbox, output: &GuiOutput) {
    while let Some(line) = input::read_line(&mut input) {
        let command = Command::parse(&line);
        output.log_input(&line.bytes);
        if let Some(command) = command {
            inbox.push(command, line.bytes.len());
        }
    }
    inbox.push(Command::EndOfInput, 0);
}
