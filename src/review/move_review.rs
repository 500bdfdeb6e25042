//! What the search makes of one move of a game.

use crate::board::{Color, Move, Position};
use crate::explain::RedScore;
use crate::record::Glyph;
use crate::search::{Line, Phase, Score, ScoreKind};

/// A mate this short counts as missed even if the move played mates later.
const SHORT_MATE: u32 = 3;
/// The share of the expected result that a mistake gives away. The book is held to it too.
pub(crate) const MISTAKE: f64 = 0.12;
const NEAR_A_MARK: f64 = 0.04;
/// Two searches that agree on such a loss need no third.
const GROSS_BLUNDER: f64 = 0.45;

/// How bad a move is, by the share of the expected result that it gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    pub(super) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.06,
            Self::Mistake => MISTAKE,
            Self::Blunder => 0.24,
        }
    }

    /// The name in JSON, which never changes.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    pub(super) fn glyph(self) -> Glyph {
        Glyph::from_sign(self.sign()).expect("PGN has a number for each of these signs")
    }
}

/// The move played beside the best one, both searched from the same position to the same depth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// The side that moved.
    pub mover: Color,
    /// The move played, with its score and the play expected after it.
    pub played: Line,
    /// The same for the best move, which may be the one played.
    pub best: Line,
    /// Whether the move is opening theory, by the built-in book. It then counts as the best one.
    pub is_book: bool,
    phase: Phase,
}

impl MoveReview {
    /// A move that proves as good as its rival is the best move.
    pub(super) fn new(position: &Position, played: Line, alternative: Line) -> Self {
        let best = if alternative.score > played.score { alternative } else { played.clone() };
        Self { mover: position.turn(), played, best, is_book: false, phase: Phase::of(position) }
    }

    pub(super) fn of_book_move(position: &Position, line: Line) -> Self {
        Self { is_book: true, ..Self::new(position, line.clone(), line) }
    }

    pub(super) fn played_move(&self) -> Move {
        self.played.moves[0]
    }

    pub(super) fn best_move(&self) -> Move {
        self.best.moves[0]
    }

    pub(super) fn is_best(&self) -> bool {
        self.played_move() == self.best_move()
    }

    /// How the game stood, given the best move.
    pub(super) fn before(&self) -> RedScore {
        RedScore::new(&self.best, self.mover, self.phase)
    }

    pub(super) fn after(&self) -> RedScore {
        RedScore::new(&self.played, self.mover, self.phase).after_move()
    }

    /// The mover's expected points with the best move less those with the move played.
    pub fn loss(&self) -> f64 {
        self.best.score.expectation() - self.played.score.expectation()
    }

    /// The mark that its loss earns the move, if any.
    pub fn mark(&self) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|mark| self.loss() >= mark.least_loss())
    }

    /// The length in moves of a mate that the mover had and let go.
    pub(super) fn missed_mate(&self) -> Option<u32> {
        let moves_to_mate = |line: &Line| match line.score.kind() {
            ScoreKind::Mate { wins: true, plies } => Some(plies.div_ceil(2)),
            _ => None,
        };
        let moves = moves_to_mate(&self.best)?;
        let is_missed =
            moves_to_mate(&self.played).is_none_or(|later| later > moves && moves <= SHORT_MATE);
        is_missed.then_some(moves)
    }

    /// Whether the search of the next position, which gave `next_score`, tells another story.
    pub(super) fn is_contradicted_by(&self, next_score: Score) -> bool {
        let gap = self.played.score.expectation() - (-next_score).expectation();
        gap.abs() >= Mark::Inaccuracy.least_loss()
    }

    /// Whether a deeper search may well find fault with the move.
    pub(super) fn is_near_a_mark(&self) -> bool {
        self.loss() >= NEAR_A_MARK
    }

    pub(super) fn is_gross_blunder(&self) -> bool {
        self.loss() >= GROSS_BLUNDER
    }

    /// Whether the report finds fault with the move.
    pub(super) fn is_criticised(&self) -> bool {
        self.mark().is_some() || self.missed_mate().is_some()
    }
}
