//! What the commands and options of a session act on.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use super::output::GuiOutput;
use super::position;
use super::probe::TtProber;
use super::style::Style;
use crate::board::{Move, Ranks};
use crate::engine::Engine;

pub const NO_POSITION: &str = "there is no position, because the last one was refused";

/// The options that concern the dialogue rather than the play.
pub struct Settings {
    /// None leaves it to the GUI's habits.
    pub ranks: Option<Ranks>,
    pub was_sent_chess960: bool,
    pub uses_milliseconds: bool,
    pub is_batch: bool,
    /// None leaves it to the protocol: UCCI has the book on, and UCI off.
    pub uses_book: Option<bool>,
    pub is_analysing: bool,
    pub table_folders: Vec<PathBuf>,
    /// The log that the command line asked for.
    pub log_file: Option<PathBuf>,
}

pub struct SessionState {
    pub engine: Engine,
    pub style: Style,
    pub settings: Settings,
    pub output: Arc<GuiOutput>,
}

impl SessionState {
    pub fn new(engine: Engine, output: Arc<GuiOutput>, log_file: Option<PathBuf>) -> Self {
        let settings = Settings {
            ranks: None,
            was_sent_chess960: false,
            uses_milliseconds: true,
            is_batch: false,
            uses_book: None,
            is_analysing: false,
            table_folders: Vec::new(),
            log_file,
        };
        Self { engine, style: Style::default(), settings, output }
    }

    pub fn note(&self, text: impl Display) {
        self.output.send(&self.style.note(text));
    }

    pub fn name_table_faults(&self) {
        for (path, error) in self.engine.tables().take_faults() {
            self.note(format_args!("passed over {}: {error}", path.display()));
        }
    }

    pub fn prober(&self) -> TtProber {
        TtProber::new(&self.engine, self.style)
    }

    /// The legal moves in the list of `command`.
    pub fn read_moves(&mut self, command: &str, text: &str) -> Vec<Move> {
        let Some(game) = self.engine.game() else { return Vec::new() };
        let (moves, fault) = position::moves_in(text, game.position(), self.style.ranks);
        if let Some(fault) = fault {
            self.note(format_args!("a move of {command}, {fault}"));
        }
        moves
    }
}
