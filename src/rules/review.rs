//! A game as a referee goes through it, for those who have to be told why.

use super::conduct::{Class, Conduct};
use super::cycle::Step;
use super::lenient::Quota;
use super::{Game, Outcome, Reason, RuleSet, chase, chinese, idle, lenient};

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
}

impl Game {
    pub(crate) fn review(&self) -> Review {
        let outcome = self.outcome();
        let steps = self.cycle_since(0).steps();
        Review {
            outcome,
            judged_since: outcome.and_then(|outcome| self.judged_since(outcome)),
            earlier: self.first_verdict(),
            moves: steps.map(|step| conduct(self.rules().set, step)).collect(),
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
        conduct.allowance = match set {
            RuleSet::Lenient => idle::allowance(step, lenient::excuse),
            RuleSet::Asian => idle::allowance(step, chase::excuse),
            RuleSet::Chinese => idle::allowance(step, chinese::excuse),
        };
    }
    conduct
}
