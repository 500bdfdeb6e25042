//! The review of a game, and how well each side played in it.

use std::collections::HashMap;

use super::move_review::MoveReview;
use super::summary::SideSummary;
use crate::board::{Color, Move, Position};
use crate::explain::RedScore;
use crate::record::{Cursor, GameResult, Record};
use crate::rules::{Class, Game, Grounds, Rules};
use crate::search::{Line, Phase};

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
    /// The name of the engine that searched, if it was not ours.
    pub(super) engine: Option<String>,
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
    pub(super) fn new(record: Record, rules: Rules, engine: Option<&str>) -> Self {
        let game = record.to_game(rules);
        Self {
            grounds: game.grounds(),
            move_reviews: vec![None; game.plies()],
            lines: Vec::new(),
            engine: engine.map(String::from),
            repeating: repeating(&game),
            record,
            game,
        }
    }

    pub(super) fn is_position(&self) -> bool {
        self.game.plies() == 0
    }

    /// The value of a tag, unless it is one of PGN's ways to say "unknown".
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.record.tags.get(name).filter(|value| value.contains(char::is_alphanumeric))
    }

    pub(super) fn player(&self, side: Color) -> Option<&str> {
        self.tag(if side == Color::Red { "Red" } else { "Black" })
    }

    /// The last position, unless the game is over there or a mate is known.
    pub(crate) fn open_ending(&self) -> Option<&Position> {
        let last = self.moves().next_back().map(|(_, it)| it.after()).or(self.first_score())?;
        (last.centipawns().is_some() && self.grounds.outcome.is_none())
            .then(|| self.game.position())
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
        RedScore::new(line, self.record.start().turn(), Phase::of(self.record.start()))
    }

    /// Where the game was lost: the loser's costliest marked move since it last stood tolerably,
    /// unless the game was nearly lost before that move.
    pub fn turning_point(&self) -> Option<(usize, &MoveReview)> {
        let loser = self.loser()?;
        let own = || self.moves().filter(move |(_, it)| it.mover == loser);
        let since = own().rfind(|(_, it)| !it.before().is_bad_for(loser))?.0;
        own()
            .filter(|&(ply, it)| ply >= since && it.mark().is_some())
            .filter(|(_, it)| !it.before().is_nearly_lost_for(loser))
            .max_by(|(_, one), (_, other)| one.loss().total_cmp(&other.loss()))
    }

    /// The loser of a decisive game that no move can be blamed for, and whether it stood badly at the end.
    pub(super) fn loser_without_turning_point(&self) -> Option<(Color, bool)> {
        let stated =
            Color::ALL.into_iter().find(|&side| GameResult::lost_by(side) == self.record.result);
        let is_blameless =
            !self.is_position() && self.is_complete() && self.turning_point().is_none();
        Some((stated.filter(|_| is_blameless)?, self.loser().is_some()))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;

    #[test]
    fn a_game_does_not_turn_on_a_move_that_was_made_when_it_was_nearly_lost() {
        let turning_ply = |score_before: i32| {
            let moves = ["h2e2", "h9g7", "h0g2"].map(|text| text.parse().unwrap());
            let record = Record::from_moves(Position::start(), moves).unwrap();
            let (mut review, mut at) =
                (Review::new(record, Rules::default(), None), Position::start());
            for (ply, scores) in
                [[0, 0], [-score_before; 2], [-3000, score_before]].iter().enumerate()
            {
                let other = at.legal_moves().into_iter().find(|&mv| mv != moves[ply]).unwrap();
                let line = |mv, score| Line::new(vec![mv], Score::of_net(score), 1);
                let (played, best) = (line(moves[ply], scores[0]), line(other, scores[1]));
                review.move_reviews[ply] = Some(MoveReview::new(&at, played, best));
                at.play(moves[ply]);
            }
            review.turning_point().map(|(ply, _)| ply)
        };
        assert_eq!([-100, -500].map(turning_ply), [Some(2), None]);
    }
}
