//! UCCI's `probe`, which reads the hash table at any time.

use std::fmt::Write;

use super::output::GuiOutput;
use super::position::PositionCommand;
use super::style::{Protocol, Style};
use crate::engine::Engine;
use crate::rules::Rules;
use crate::search::{Bound, Probed, TtView};

/// Keeps the hash table alive, so it must not outlast one command.
pub struct TtProber {
    table: TtView,
    rules: Rules,
    style: Style,
}

impl TtProber {
    pub fn new(engine: &Engine, style: Style) -> Self {
        Self { table: engine.tt_view(), rules: engine.options.rules, style }
    }

    pub fn answer(&self, command: &PositionCommand, output: &GuiOutput) {
        let game = command.to_game(None, self.rules, self.style.ranks);
        if let Err(error) = &game {
            output.send(&self.style.note(format_args!("cannot probe: {error}")));
        }
        output.send(&self.describe(game.ok().and_then(|game| self.table.probe(&game))));
    }

    fn describe(&self, stored: Option<Probed>) -> String {
        let mut text = String::from("pophash");
        let Some(Probed { best, score, depth, .. }) = stored else { return text };
        if let Some(best) = best {
            let _ = write!(text, " bestmove {}", best.to_text(self.style.ranks));
        }
        let Some((score, bound)) = score else { return text };
        for (word, excluded) in [("lowerbound", Bound::Upper), ("upperbound", Bound::Lower)] {
            if bound != excluded {
                let _ = write!(text, " {word} {} depth {depth}", Protocol::Ucci.score(score));
            }
        }
        text
    }
}
