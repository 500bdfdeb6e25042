//! Lines to and from an engine's process, with a deadline on every wait.
//!
//! A thread reads the engine's output and digests `info` lines itself, so the thread that plays
//! the game is woken once a move.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::child::Child;
use super::{ClientSettings, Failure, SearchInfo, Transcript};

/// The bytes that an engine may print in answer to one command.
pub const OUTPUT_BUDGET: usize = 16 << 20;
/// A longer line is taken in pieces.
const LINE_BYTES: u64 = 1 << 16;
const QUEUED_LINES: usize = 256;
const STOP_POLL: Duration = Duration::from_millis(50);
/// How long an engine may take to exit once it has been told to.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);
/// How long a crashing engine may take to leave its exit status and its last words.
const CRASH_PATIENCE: Duration = Duration::from_secs(5);
/// A batch system signals the runner and its children together; let ours arrive.
const SIGNAL_PATIENCE: Duration = Duration::from_millis(50);
/// The same for an engine that has died of such a signal, which a slow node may send well before ours.
const TERMINATION_PATIENCE: Duration = Duration::from_secs(3);
/// How much of an engine's stderr goes into the report of a crash.
const LAST_WORDS: usize = 4;
const QUOTED_CHARS: usize = 160;

/// A line other than search information.
pub struct OutputLine {
    pub text: String,
    pub arrived: Instant,
    /// The search information since the previous answer.
    pub info: SearchInfo,
}

enum Event {
    OutputLine(OutputLine),
    Flooded,
    Closed,
}

pub struct Connection<'a> {
    settings: &'a ClientSettings,
    child: Child,
    input: ChildStdin,
    events: Receiver<Event>,
    last_words: Receiver<String>,
    printed: Arc<AtomicUsize>,
    transcript: Option<Transcript>,
    sent: Instant,
    /// A line that came too late for the last wait, and is kept for the next.
    late: Option<Event>,
}

impl<'a> Connection<'a> {
    pub fn open(
        command: Command,
        name: &str,
        settings: &'a ClientSettings,
    ) -> Result<Self, Failure> {
        let (child, pipes) = Child::spawn(command).map_err(Failure::Launch)?;
        let transcript = settings.transcript.as_ref().map(|log| log.of_process(name, child.id()));
        let (sender, events) = sync_channel(QUEUED_LINES);
        let (last_words_sender, last_words) = sync_channel(1);
        let printed = Arc::default();
        let listener =
            Listener { events: sender, printed: Arc::clone(&printed), log: transcript.clone() };
        let error_listener = listener.clone();
        let read_output = move || listener.read_output(pipes.output);
        let read_errors = move || last_words_sender.send(error_listener.read_errors(pipes.errors));
        thread::Builder::new().spawn(read_output).map_err(Failure::Launch)?;
        thread::Builder::new().spawn(read_errors).map_err(Failure::Launch)?;
        let (input, sent) = (pipes.input, Instant::now());
        Ok(Self {
            settings,
            child,
            input,
            events,
            last_words,
            printed,
            transcript,
            sent,
            late: None,
        })
    }

    /// Sends whole lines in one write. What the engine printed unasked is dropped first.
    pub fn send(&mut self, lines: &str) -> Result<(), Failure> {
        self.late = None;
        while let Ok(event) = self.events.try_recv() {
            self.unpack(event)?;
        }
        self.interject(lines)
    }

    /// Sends lines to an engine that is thinking, and whose answer may have come already.
    pub fn interject(&mut self, lines: &str) -> Result<(), Failure> {
        self.printed.store(0, Ordering::Relaxed);
        if let Some(transcript) = &self.transcript {
            transcript.note('<', lines);
        }
        self.sent = Instant::now();
        self.input.write_all(lines.as_bytes()).map_err(|_| self.crash())
    }

    /// Reads until `accept` takes a line, for at most `allowed` since the last [`send`](Self::send).
    /// Also returns the time that the engine took.
    pub fn wait_for<T>(
        &mut self,
        awaited: &'static str,
        allowed: Duration,
        mut accept: impl FnMut(&OutputLine) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        while !self.settings.is_stopped() {
            let left = allowed.saturating_sub(self.sent.elapsed());
            let next = self
                .late
                .take()
                .map(Ok)
                .unwrap_or_else(|| self.events.recv_timeout(left.min(STOP_POLL)));
            let line = match next {
                Ok(event) => self.unpack(event)?,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => continue,
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Failure::Silent { awaited, waited: allowed });
                }
            };
            let taken = line.arrived.saturating_duration_since(self.sent);
            if taken > allowed {
                self.late = Some(Event::OutputLine(line));
                return Err(Failure::Silent { awaited, waited: allowed });
            }
            if let Some(value) = accept(&line) {
                return Ok((value, taken));
            }
        }
        Err(Failure::Stopped)
    }

    /// Lets the engine end by itself. Merely dropping the connection kills it.
    pub fn quit(mut self) {
        if self.send("quit\n").is_ok() {
            drop(self.input);
            self.child.exit_within(EXIT_PATIENCE);
        }
    }

    fn unpack(&mut self, event: Event) -> Result<OutputLine, Failure> {
        match event {
            Event::OutputLine(line) => Ok(line),
            Event::Flooded => Err(Failure::Flooded),
            Event::Closed => Err(self.crash()),
        }
    }

    fn crash(&mut self) -> Failure {
        let status = self.child.exit_within(CRASH_PATIENCE);
        let patience =
            if status.is_some_and(was_terminated) { TERMINATION_PATIENCE } else { SIGNAL_PATIENCE };
        let started = Instant::now();
        while started.elapsed() < patience && !self.settings.is_stopped() {
            thread::sleep(SIGNAL_PATIENCE);
        }
        if self.settings.is_stopped() {
            return Failure::Stopped;
        }
        let how = status.map_or("closed its pipes".into(), |status| format!("ended with {status}"));
        match self.last_words.recv_timeout(CRASH_PATIENCE) {
            Ok(words) if !words.is_empty() => Failure::Crashed(format!("{how}: {words}")),
            _ => Failure::Crashed(how),
        }
    }
}

#[cfg(unix)]
fn was_terminated(status: ExitStatus) -> bool {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    matches!(signal, Some(libc::SIGTERM | libc::SIGINT | libc::SIGHUP))
}

#[cfg(not(unix))]
fn was_terminated(_: ExitStatus) -> bool {
    false
}

/// An engine's words, made short and safe to print.
pub fn quote(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(QUOTED_CHARS).collect()
}

#[derive(Clone)]
struct Listener {
    events: SyncSender<Event>,
    printed: Arc<AtomicUsize>,
    log: Option<Transcript>,
}

impl Listener {
    fn read_output(&self, pipe: impl Read) {
        let mut info = SearchInfo::default();
        self.each_line(pipe, '>', |text| {
            let mut words = text.split_ascii_whitespace();
            let line =
                |info| OutputLine { text: text.trim_start().into(), arrived: Instant::now(), info };
            let line = match (words.next(), words.next()) {
                (Some("bestmove" | "nobestmove"), _) => line(std::mem::take(&mut info)),
                (Some("info"), Some("string" | "message")) => line(info.clone()),
                (Some("info") | None, _) => return info.update(text),
                _ => line(info.clone()),
            };
            self.report(Event::OutputLine(line));
        });
        self.report(Event::Closed);
    }

    /// Returns the last few lines, but for indented ones such as the frames of a backtrace.
    fn read_errors(&self, pipe: impl Read) -> String {
        let mut lines = Vec::new();
        self.each_line(pipe, '!', |text| {
            let is_message = text.starts_with(|letter: char| !letter.is_whitespace());
            lines.extend(is_message.then(|| quote(text)));
            if lines.len() > LAST_WORDS {
                lines.remove(0);
            }
        });
        lines.join(" ")
    }

    /// Reads until the pipe closes or the engine has printed too much.
    fn each_line(&self, pipe: impl Read, direction: char, mut take: impl FnMut(&str)) {
        let mut reader = BufReader::new(pipe);
        let mut bytes = Vec::new();
        while let Ok(count @ 1..) = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes) {
            if self.printed.fetch_add(count, Ordering::Relaxed) > OUTPUT_BUDGET {
                return self.report(Event::Flooded);
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end();
            if let Some(log) = &self.log {
                log.note(direction, text);
            }
            take(text);
            bytes.clear();
        }
    }

    fn report(&self, event: Event) {
        // With the connection dropped the engine is being killed, which ends this thread.
        let _ = self.events.send(event);
    }
}
