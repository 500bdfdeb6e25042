//! A game as a referee goes through it, for those who have to be told why.

use super::conduct::{Class, Conduct};
use super::cycle::Step;
use super::lenient::Quota;
use super::showing::Showing;
use super::{Game, Outcome, Reason, RuleSet, chase, chinese, idle, lenient};
use crate::board::Color;

/// A verdict with its grounds.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub outcome: Option<Outcome>,
    /// If the verdict rests on the conduct of the last moves, the ply before the first of them.
    pub judged_since: Option<usize>,
    /// The first verdict that fell due before the last move, and after how many plies.
    pub earlier: Option<(usize, Outcome)>,
    /// What each move of the game did.
    pub moves: Vec<Conduct>,
    /// What Red and Black did in the moves judged.
    pub showings: [Showing; 2],
    /// If the position has stood twice, the verdict that one more lap would bring.
    pub looming: Option<Outcome>,
}

impl Game {
    pub(crate) fn review(&self) -> Review {
        let outcome = self.outcome();
        let set = self.rules().set;
        let moves: Vec<_> = self.cycle_since(0).steps().map(|step| conduct(set, step)).collect();
        let judged_since = outcome.and_then(|outcome| self.judged_since(outcome));
        let since = judged_since.unwrap_or(self.plies());
        let showing = |color| Showing::new(set, color, &self.cycle_since(since), &moves[since..]);
        Review {
            outcome,
            judged_since,
            earlier: self.first_verdict(),
            showings: Color::ALL.map(showing),
            looming: self.looming(),
            moves,
        }
    }

    fn judged_since(&self, outcome: Outcome) -> Option<usize> {
        use Reason::{Checkmate, MoveLimit, NoAttackers, Stalemate};
        if matches!(outcome.reason, Checkmate | Stalemate | MoveLimit | NoAttackers) {
            return None;
        }
        let previous = self.previous_occurrence(self.plies());
        match self.rules().set {
            RuleSet::Asian => self.previous_occurrence(previous?),
            RuleSet::Chinese => previous,
            RuleSet::Lenient => {
                let replied = outcome.loser == Some(self.position().turn());
                Quota::of(self.rules()).window_start(self.plies() - usize::from(replied))
            }
        }
    }

    fn looming(&self) -> Option<Outcome> {
        let previous = self.previous_occurrence(self.plies())?;
        let mut game = self.clone();
        self.moves().skip(previous).find_map(|mv| {
            game.push(mv);
            game.outcome()
        })
    }

    fn first_verdict(&self) -> Option<(usize, Outcome)> {
        let mut replay = Self::new(*self.position_at(0), self.rules());
        self.moves().find_map(|mv| {
            let verdict = replay.outcome().map(|outcome| (replay.plies(), outcome));
            replay.push(mv);
            verdict
        })
    }
}

fn conduct(set: RuleSet, step: Step) -> Conduct {
    let mut conduct = match set {
        RuleSet::Lenient => lenient::conduct(step),
        RuleSet::Asian => chase::conduct(step),
        RuleSet::Chinese => chinese::conduct(step),
    };
    if conduct.class == Class::Idle {
        conduct.allowances = match set {
            RuleSet::Lenient => idle::allowances(step, lenient::excuse),
            RuleSet::Asian => idle::allowances(step, chase::excuse),
            RuleSet::Chinese => idle::allowances(step, chinese::excuse),
        };
    }
    conduct
}
