//! The player's lines: edited in a terminal, or plain from a pipe.

use std::io::{BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::{io, panic, thread};

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::cli::io::streams::Stdout;
use crate::encoding;
use crate::encoding::Encoding;
use crate::play::is_command;
use crate::record::has_chinese_move;

/// No move, command or name comes near this, so the rest of a line is dropped.
const MAX_LINE_BYTES: u64 = 1000;

pub enum Keyboard {
    Terminal(Box<DefaultEditor>),
    /// With the encoding that the user gave. A Chinese Windows console sends GBK down a pipe.
    Pipe(Option<Encoding>),
}

/// Runs a dialogue on a thread with room for a search, which needs more than the 1 MiB that Windows
/// gives the main thread.
pub fn converse(
    encoding: Option<Encoding>,
    dialogue: impl FnOnce(&mut Keyboard) -> Result<()> + Send,
) -> Result<()> {
    const STACK: usize = 8 << 20;
    thread::scope(|scope| {
        let run = move || dialogue(&mut Keyboard::new(encoding)?);
        let thread = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run)?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

impl Keyboard {
    /// Hands each line to `session`, until it breaks off or the input ends.
    pub fn each_line<Session>(
        &mut self,
        session: &mut Session,
        prompt: fn(&Session) -> String,
        handle: fn(&mut Session, &str) -> io::Result<ControlFlow<()>>,
    ) -> Result<()> {
        while let Some(text) = self.read(&prompt(session))? {
            // A paste comes as one text.
            for line in text.lines() {
                if handle(session, line)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn new(encoding: Option<Encoding>) -> Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Pipe(encoding));
        }
        let config = Config::builder().auto_add_history(true).build();
        Ok(Self::Terminal(Box::new(DefaultEditor::with_config(config)?)))
    }

    /// None at the end of the input, and for Ctrl-C.
    fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        let editor = match self {
            Self::Terminal(editor) => editor,
            Self::Pipe(encoding) => return Ok(read_plainly(prompt, *encoding)?),
        };
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // Keys in an encoding other than UTF-8 spoil the line, but need not end the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// The line is echoed, so that the output reads as the screen would.
fn read_plainly(prompt: &str, given: Option<Encoding>) -> io::Result<Option<String>> {
    let (mut input, mut out, mut bytes) = (io::stdin().lock(), Stdout, Vec::new());
    write!(out, "{prompt}").and_then(|()| out.flush())?;
    input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    if given.is_some_and(|it| !it.0.is_ascii_compatible()) {
        return Err(io::Error::other("moves cannot be piped in as UTF-16; use utf-8, gbk or big5"));
    }
    let text = match given {
        Some(_) => encoding::decode(&bytes, given),
        None => {
            encoding::decode_to_match(&bytes, |text| has_chinese_move(text) || is_command(text))
        }
    };
    let line = text.replace(char::is_control, " ");
    writeln!(out, "{}", line.trim())?;
    Ok((!bytes.is_empty()).then_some(line))
}
