//! The review of a game, and how well each side played in it.

use std::collections::HashMap;

use super::move_review::{Mark, MoveReview};
use crate::board::{Color, Move, Position};
use crate::explain::RedScore;
use crate::record::{Cursor, GameResult, Record};
use crate::rules::{Class, Game, Grounds, Rules};
use crate::search::Line;

/// The findings on a game, or on a position if the record has no moves.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) record: Record,
    pub(super) game: Game,
    pub(super) grounds: Grounds,
    /// One for each ply, which is none if the analysis was stopped before it.
    pub(super) move_reviews: Vec<Option<MoveReview>>,
    /// The best lines of a position.
    pub(super) lines: Vec<Line>,
    /// For each ply, whether it lies between two occurrences of a position.
    repeating: Vec<bool>,
}

/// One move of the main line.
pub(super) struct MainLineMove<'a> {
    /// From 0.
    pub ply: usize,
    pub mv: Move,
    pub before: Cursor,
    pub after: Cursor,
    pub move_review: Option<&'a MoveReview>,
    /// Its class, if it is part of a repetition.
    pub class: Option<Class>,
}

impl MainLineMove<'_> {
    /// The position in which the move is made.
    pub fn position(&self) -> &Position {
        self.before.position()
    }
}

impl Review {
    pub(super) fn new(record: Record, rules: Rules) -> Self {
        let game = record.to_game(rules);
        Self {
            grounds: game.grounds(),
            move_reviews: vec![None; game.plies()],
            lines: Vec::new(),
            repeating: repeating(&game),
            record,
            game,
        }
    }

    pub(super) fn is_position(&self) -> bool {
        self.game.plies() == 0
    }

    pub(crate) fn last_position(&self) -> &Position {
        self.game.position()
    }

    /// The best lines of a record without moves, best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// How near the moves of `side` came to the best ones, from 0 to 1; none if it made none.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        SideSummary::of(self, side).accuracy()
    }

    /// Whether there is anything to report.
    pub(crate) fn is_begun(&self) -> bool {
        self.moves().next().is_some() || self.is_complete()
    }

    pub(super) fn is_complete(&self) -> bool {
        if self.is_position() {
            !self.lines.is_empty() || !self.game.position().has_legal_move()
        } else {
            self.move_reviews.iter().all(Option::is_some)
        }
    }

    pub(super) fn main_line(&self) -> impl Iterator<Item = MainLineMove<'_>> {
        let mut last = self.record.root();
        self.record.main_line().enumerate().map(move |(ply, (mv, after))| MainLineMove {
            ply,
            mv,
            before: std::mem::replace(&mut last, after),
            after,
            move_review: self.move_reviews[ply].as_ref(),
            class: self.repeating[ply].then(|| self.grounds.moves[ply].class),
        })
    }

    /// The moves that were reviewed, each with the number of plies before it.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (usize, &MoveReview)> {
        self.move_reviews.iter().enumerate().filter_map(|(ply, it)| Some((ply, it.as_ref()?)))
    }

    /// How the game stands before the first move.
    pub(super) fn first_score(&self) -> Option<RedScore> {
        match self.move_reviews.first() {
            Some(first) => first.as_ref().map(MoveReview::before),
            None => self.lines.first().map(|line| self.red_score_of(line)),
        }
    }

    /// Of one of the [`lines`](Self::lines).
    pub(super) fn red_score_of(&self, line: &Line) -> RedScore {
        RedScore::new(line, self.record.start().turn())
    }

    /// Where the game was lost: the loser's costliest marked move since it last stood tolerably.
    pub fn turning_point(&self) -> Option<(usize, &MoveReview)> {
        let loser = self.loser()?;
        let own = || self.moves().filter(move |(_, it)| it.mover == loser);
        let since = own().rfind(|(_, it)| !it.before().is_bad_for(loser))?.0;
        own()
            .filter(|&(ply, it)| ply >= since && it.mark().is_some())
            .max_by(|(_, one), (_, other)| one.loss().total_cmp(&other.loss()))
    }

    /// The side that stands badly at the end, unless the record's result says otherwise.
    fn loser(&self) -> Option<Color> {
        let end = self.move_reviews.last()?.as_ref().filter(|_| self.is_complete())?.after();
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

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;

#[derive(Default)]
pub(super) struct SideSummary {
    /// The moves that were analysed.
    pub moves: usize,
    pub best_moves: usize,
    pub missed_mates: usize,
    marks: [usize; Mark::ALL.len()],
    total_loss: f64,
    total_accuracy: f64,
}

impl SideSummary {
    pub fn of(review: &Review, side: Color) -> Self {
        let mut summary = Self::default();
        for (_, move_review) in review.moves().filter(|(_, it)| it.mover == side) {
            summary.moves += 1;
            summary.best_moves += usize::from(move_review.is_best());
            summary.missed_mates += usize::from(move_review.missed_mate().is_some());
            if let Some(mark) = move_review.mark() {
                summary.marks[mark as usize] += 1;
            }
            summary.total_loss += move_review.loss();
            summary.total_accuracy += (-move_review.loss() / HALVING_LOSS).exp2();
        }
        summary
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }

    /// From 0 to 1; none without a move.
    pub fn accuracy(&self) -> Option<f64> {
        self.mean(self.total_accuracy)
    }

    pub fn mean_loss(&self) -> Option<f64> {
        self.mean(self.total_loss)
    }

    fn mean(&self, total: f64) -> Option<f64> {
        (self.moves > 0).then(|| total / self.moves as f64)
    }
}
