//! A record with all that was found out about it.

use std::collections::HashMap;

use super::assessment::Assessment;
use crate::board::{Color, Move, Position};
use crate::explain::Standing;
use crate::record::{Cursor, GameResult, Record};
use crate::rules::{Class, Game, Review, Rules};
use crate::search::Line;

/// The findings on a game, or on a position if the record has no moves.
pub(crate) struct Analysis {
    pub(super) record: Record,
    pub(super) game: Game,
    pub(super) review: Review,
    /// One for each ply, which is none if the analysis was stopped before it.
    pub(super) assessments: Vec<Option<Assessment>>,
    /// The best lines of a position.
    pub(super) lines: Vec<Line>,
    /// For each ply, whether it lies between two occurrences of a position.
    repeating: Vec<bool>,
}

/// One move of the main line.
pub(super) struct Turn<'a> {
    /// From 0.
    pub ply: usize,
    pub mv: Move,
    pub before: Cursor,
    pub after: Cursor,
    pub assessment: Option<&'a Assessment>,
    /// Its class, if it is part of a repetition.
    pub class: Option<Class>,
}

impl Turn<'_> {
    /// The position in which the move is made.
    pub fn position(&self) -> &Position {
        self.before.position()
    }
}

impl Analysis {
    pub(super) fn new(record: Record, rules: Rules) -> Self {
        let game = record.to_game(rules);
        Self {
            review: game.review(),
            assessments: vec![None; game.plies()],
            lines: Vec::new(),
            repeating: repeating(&game),
            record,
            game,
        }
    }

    pub(super) fn is_position(&self) -> bool {
        self.game.plies() == 0
    }

    /// Whether there is anything to report.
    pub fn is_begun(&self) -> bool {
        self.assessed().next().is_some() || self.is_complete()
    }

    pub(super) fn is_complete(&self) -> bool {
        if self.is_position() {
            !self.lines.is_empty() || !self.game.position().has_legal_move()
        } else {
            self.assessments.iter().all(Option::is_some)
        }
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let mut last = self.record.root();
        self.record.main_line().enumerate().map(move |(ply, (mv, after))| Turn {
            ply,
            mv,
            before: std::mem::replace(&mut last, after),
            after,
            assessment: self.assessments[ply].as_ref(),
            class: self.repeating[ply].then(|| self.review.moves[ply].class),
        })
    }

    /// The moves that have an assessment, each with its ply.
    pub(super) fn assessed(&self) -> impl DoubleEndedIterator<Item = (usize, &Assessment)> {
        self.assessments.iter().enumerate().filter_map(|(ply, it)| Some((ply, it.as_ref()?)))
    }

    /// How the game stands before the first move.
    pub(super) fn opening_standing(&self) -> Option<Standing> {
        match self.assessments.first() {
            Some(first) => first.as_ref().map(Assessment::before),
            None => self.lines.first().map(|line| self.standing_of(line)),
        }
    }

    /// Of one of the [`lines`](Self::lines).
    pub(super) fn standing_of(&self, line: &Line) -> Standing {
        Standing::new(line.score, self.record.start().turn())
    }

    /// Where the game was lost: the loser's costliest marked move since it last stood tolerably.
    pub(super) fn turning_point(&self) -> Option<(usize, &Assessment)> {
        let loser = self.loser()?;
        let own = || self.assessed().filter(move |(_, it)| it.mover == loser);
        let since = own().rfind(|(_, it)| !it.before().is_bad_for(loser))?.0;
        own()
            .filter(|&(ply, it)| ply >= since && it.mark().is_some())
            .max_by(|(_, one), (_, other)| one.loss().total_cmp(&other.loss()))
    }

    /// The side that stands badly at the end, unless the record's result says otherwise.
    fn loser(&self) -> Option<Color> {
        let end = self.assessments.last()?.as_ref().filter(|_| self.is_complete())?.after();
        let loser = !end.leader();
        let defeat = GameResult::lost_by(loser);
        let is_borne_out = [GameResult::Unknown, defeat].contains(&self.record.result);
        (end.is_bad_for(loser) && is_borne_out).then_some(loser)
    }
}

fn repeating(game: &Game) -> Vec<bool> {
    let mut repeating = vec![false; game.plies()];
    let mut last_seen = HashMap::new();
    for ply in 0..=game.plies() {
        if let Some(earlier) = last_seen.insert(game.position_at(ply).key(), ply) {
            repeating[earlier..ply].fill(true);
        }
    }
    repeating
}
