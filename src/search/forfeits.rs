//! The root moves that lose by a rule on repetition, at once or with the reply. Such a loss scores
//! above a mate, but it is certain, while the opponent may yet miss a mate. So they are chosen last.

use super::{Report, Request};
use crate::board::Move;
use crate::rules::Game;

pub struct Forfeits(Vec<Move>);

impl Forfeits {
    /// An exact search goes by the scores alone.
    pub fn new(game: &Game, request: &Request) -> Self {
        Self(if request.exact { Vec::new() } else { game.forfeiting_moves() })
    }

    /// The request without these moves, except those that it needs to fill its lines.
    pub fn left_out_of(&self, game: &Game, request: &Request) -> Option<Request> {
        if self.0.is_empty() {
            return None;
        }
        let is_allowed = |mv: &Move| request.only.as_ref().is_none_or(|only| only.contains(mv));
        let allowed = game.position().legal_moves().into_iter().filter(is_allowed);
        let (forfeiting, mut kept): (Vec<_>, Vec<_>) = allowed.partition(|mv| self.0.contains(mv));
        let lacking = request.multi_pv.max(1).saturating_sub(kept.len());
        kept.extend(forfeiting.into_iter().take(lacking));
        Some(Request { only: Some(kept), ..*request })
    }

    pub fn ranked_last(&self, mut report: Report) -> Report {
        report.lines.sort_by_key(|line| self.0.contains(&line.moves[0]));
        report
    }
}
