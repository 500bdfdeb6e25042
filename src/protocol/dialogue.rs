//! A session that runs on its caller's thread, as in a web worker.

use std::io::Write;
use std::sync::Arc;

use super::command::Command;
use super::inbox::Inbox;
use super::input;
use super::output::GuiOutput;
use super::session::Session;
use super::state::SessionState;
use crate::engine::Engine;
use crate::search::{HashError, Signals};
use crate::tables::Tables;

/// The engine behind UCI and UCCI.
pub struct Dialogue {
    session: Session,
    inbox: Arc<Inbox>,
}

impl Dialogue {
    /// A search calls `poll` often, which is how it can be told of `stop` and `ponderhit`.
    pub fn new(output: impl Write + Send + 'static, poll: fn(&Signals)) -> Result<Self, HashError> {
        let output = Arc::new(GuiOutput::new(output));
        let inbox = Arc::new(Inbox::new(Arc::clone(&output)));
        let state = SessionState::new(Engine::new()?, output, None);
        let mut session = Session::new(state, Arc::clone(&inbox));
        session.poll = Some(poll);
        Ok(Self { session, inbox })
    }

    /// Obeys a line, to the end of any search that it starts. Returns false after `quit`.
    pub fn send(&mut self, line: &str) -> bool {
        let Some(line) = input::read_line(&mut line.as_bytes()) else { return true };
        let Some(command) = Command::parse(&line) else { return true };
        // Only a `go` that waits for `stop` lets commands pile up, and nobody else could make room.
        if self.inbox.lacks_room(line.bytes.len()) {
            self.inbox.stop_running();
        }
        self.run() && {
            self.inbox.push(command, line.bytes.len());
            self.run()
        }
    }

    /// Whether a search of the current position may reach the built-in tables.
    pub fn is_near_tables(&mut self) -> bool {
        let engine = &mut self.session.state.engine;
        engine.options.uses_tables
            && engine.game().is_some_and(|it| Tables::is_near_built_in(it.position()))
    }

    /// Changes the endgame tables.
    pub fn set_tables(&mut self, tables: Arc<Tables>) {
        self.session.state.engine.set_tables(tables);
    }

    fn run(&mut self) -> bool {
        while !self.session.needs_input() {
            if self.session.step().is_break() {
                return false;
            }
        }
        true
    }
}
