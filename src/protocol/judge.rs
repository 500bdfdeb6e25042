//! The `judge` command: the referee's report on the current game.

use super::session::{NO_POSITION, Session};
use crate::board::Ranks;
use crate::explain::{Judgement, Language};
use crate::record::Notation;

impl Session {
    /// The report is in English, because the protocols carry ASCII alone.
    pub fn judge(&mut self, all_rules: bool) {
        let Some(game) = self.engine.game() else { return self.note(NO_POSITION) };
        let lines = if all_rules {
            let judgements = Judgement::under_every_set(game, Language::English);
            Judgement::side_by_side(&judgements, Notation::Iccs)
        } else {
            Judgement::new(game.clone(), Language::English).lines(Notation::Iccs)
        };
        if self.style.ranks != Ranks::FromZero {
            self.note("this report counts ranks 0-9");
        }
        lines.iter().filter(|line| !line.is_empty()).for_each(|line| self.note(line));
    }
}
