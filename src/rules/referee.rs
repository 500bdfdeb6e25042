//! When a verdict falls due, over the board and inside a search.

use super::lenient::LenientLimit;
use super::{Game, Outcome, Reason, RuleSet, asian, chinese};
use crate::board::{Color, Move};

/// An outcome, with how much of the history it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ruling {
    pub outcome: Outcome,
    /// The earliest ply that mattered. To any later position, the ruling is a matter of the path.
    pub since: usize,
}

impl Game {
    /// How the game has ended in the current position, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        // A reply does not undo a forfeit: the offender's last moves are still the same.
        let ruling = || {
            self.forfeit(self.plies().saturating_sub(1))
                .or_else(|| self.ruling_in_search(self.plies()))
        };
        self.mate().or_else(|| ruling().map(|ruling| ruling.outcome))
    }

    /// The ruling for a search that began at ply `root`. The search finds mates by itself.
    ///
    /// A cycle that lies wholly inside the search is judged the first time round: each side has
    /// had its chance to vary. A cycle that began before the root, or whose verdict a different
    /// second time round could soften, has to stand for the third time, as it does over the board.
    #[inline]
    pub(crate) fn ruling_in_search(&self, root: usize) -> Option<Ruling> {
        if self.is_repeated()
            && let Some(ruling) = self.repetition(root)
        {
            return Some(ruling);
        }
        if self.last().lenient.forfeit.is_some() {
            return self.forfeit(self.plies());
        }
        if self.plies_to_move_limit() == 0 {
            let since = self.last_capture();
            let outcome = self.mate().unwrap_or(Outcome::draw(Reason::MoveLimit));
            return Some(Ruling { outcome, since });
        }
        let attackers = self.position().attacking_pieces();
        let outcome = Outcome::draw(Reason::NoAttackers);
        attackers.is_empty().then_some(Ruling { outcome, since: self.plies() })
    }

    /// The legal moves that lose by a rule on repetition, at once or with the reply.
    pub(crate) fn forfeiting_moves(&self) -> Vec<Move> {
        if !self.has_repeated() && self.rules().set != RuleSet::Lenient {
            return Vec::new();
        }
        // The lenient rules punish only the side that has just moved.
        let plies = if self.rules().set == RuleSet::Lenient { 1 } else { 2 };
        let (mut game, mover) = (self.clone(), self.position().turn());
        let moves = self.position().legal_moves().into_iter();
        moves.filter(|&mv| game.leads_to_forfeit(mv, mover, plies)).collect()
    }

    /// Whether a ruling against `side` can fall due within so many plies, of which `mv` is the first.
    fn leads_to_forfeit(&mut self, mv: Move, side: Color, plies: u32) -> bool {
        self.push(mv);
        let forfeits = match self.ruling_in_search(self.plies()) {
            Some(Ruling { outcome, .. }) => {
                outcome.loser == Some(side) && self.position().has_legal_move()
            }
            None if plies > 1 => {
                let mut replies = self.position().legal_moves().into_iter();
                replies.any(|reply| self.leads_to_forfeit(reply, side, plies - 1))
            }
            None => false,
        };
        self.undo();
        forfeits
    }

    /// The counted plies left until the move limit draws the game; very many if there is none.
    #[inline]
    pub(crate) fn plies_to_move_limit(&self) -> u32 {
        match self.rules().move_limit {
            0 => u32::MAX,
            moves => (2 * u32::from(moves)).saturating_sub(self.counted_plies().into()),
        }
    }

    /// The fewest plies in which a count, of moves or of lenient offences, could end the game.
    pub(crate) fn plies_to_any_count(&self) -> u32 {
        let limit = self.plies_to_move_limit();
        if self.rules().set != RuleSet::Lenient {
            return limit;
        }
        let lenient_limit = LenientLimit::of(self.rules());
        let is_full =
            |plies: &u32| lenient_limit.window_start(self.plies() + *plies as usize).is_some();
        (0..limit).find(is_full).unwrap_or(limit)
    }

    /// The keys of the positions that would end the game by standing once more.
    pub(crate) fn keys_seen_twice(&self) -> Vec<u64> {
        if self.rules().set == RuleSet::Lenient {
            return Vec::new();
        }
        let since = self.last_capture();
        let repeated =
            (since..=self.plies()).filter(|&ply| self.previous_occurrence(ply).is_some());
        repeated.map(|ply| self.position_at(ply).key()).collect()
    }

    /// The ply after the last capture, or the start if the game has had none.
    fn last_capture(&self) -> usize {
        self.plies().saturating_sub(self.position().plies_since_capture().into())
    }

    fn mate(&self) -> Option<Outcome> {
        let position = self.position();
        let reason = if position.in_check() { Reason::Checkmate } else { Reason::Stalemate };
        (!position.has_legal_move()).then_some(Outcome::loss(position.turn(), reason))
    }

    #[inline(never)]
    fn repetition(&self, root: usize) -> Option<Ruling> {
        let previous = self.previous_occurrence(self.plies())?;
        let since = self.previous_occurrence(previous).or((previous >= root).then_some(previous))?;
        let outcome = match self.rules().set {
            RuleSet::Lenient => return self.lenient_cycle(previous, since, root),
            RuleSet::Asian => asian::judge(&self.cycle_since(since)),
            RuleSet::Chinese => chinese::judge(&self.cycle_since(previous), &self.cache),
        };
        // The Asian rules judge both cycles as one, so a cycle of checks and one of chases, or
        // chases of different victims, add up to a draw. One cycle cannot show a loss.
        let may_yet_draw =
            self.rules().set == RuleSet::Asian && since == previous && outcome.loser.is_some();
        (!may_yet_draw).then_some(Ruling { outcome, since })
    }

    /// The forfeit under the lenient rules that came with the move to `ply`.
    #[inline(never)]
    fn forfeit(&self, ply: usize) -> Option<Ruling> {
        let entry = &self.entries()[ply];
        let loss = Outcome::loss(!entry.position.turn(), entry.lenient.forfeit?);
        let since = LenientLimit::of(self.rules()).window_start(ply)?;
        Some(Ruling { outcome: self.mate().unwrap_or(loss), since })
    }

    /// A repetition is no verdict under the lenient rules, but a search scores it by where it
    /// leads. One that began before the root may be a draw, so that the side ahead makes progress,
    /// but no loss: that would look as bad as a real forfeit while there is still time to vary.
    fn lenient_cycle(&self, previous: usize, since: usize, root: usize) -> Option<Ruling> {
        if self.plies() == root || self.last().lenient.forfeit.is_some() {
            return None;
        }
        let lenient_limit = LenientLimit::of(self.rules());
        let forfeit = lenient_limit
            .project(self.entries(), previous)
            .filter(|&(ply, _)| ply - self.plies() <= self.plies_to_move_limit() as usize);
        match forfeit {
            None => Some(Ruling { outcome: Outcome::draw(Reason::Repetition), since }),
            Some((ply, outcome)) if previous >= root => {
                Some(Ruling { outcome, since: previous.min(lenient_limit.window_start(ply)?) })
            }
            Some(_) => None,
        }
    }
}
