//! What the search makes of one move of a game.

use crate::board::{Color, Move};
use crate::explain::Standing;
use crate::record::Glyph;
use crate::search::{Line, Score, ScoreKind};

/// A mate this short counts as missed even if the move played mates later.
const SHORT_MATE: u32 = 3;
/// The share of the expected result that a mistake gives away. The book is held to it too.
pub(crate) const MISTAKE: f64 = 0.12;

/// How bad a move is, by the share of the expected result that it gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.06,
            Self::Mistake => MISTAKE,
            Self::Blunder => 0.24,
        }
    }

    /// The name in JSON, which never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    pub fn glyph(self) -> Glyph {
        Glyph::from_sign(self.sign()).expect("PGN has a number for each of these signs")
    }
}

/// The move played beside the best one, both searched from the same position to the same depth.
#[derive(Clone, Debug)]
pub(super) struct Assessment {
    pub mover: Color,
    pub played: Line,
    pub best: Line,
}

impl Assessment {
    /// A move that proves as good as its rival is the best move.
    pub fn new(mover: Color, played: Line, rival: Line) -> Self {
        let best = if rival.score > played.score { rival } else { played.clone() };
        Self { mover, played, best }
    }

    pub fn played_move(&self) -> Move {
        self.played.moves[0]
    }

    pub fn best_move(&self) -> Move {
        self.best.moves[0]
    }

    pub fn is_best(&self) -> bool {
        self.played_move() == self.best_move()
    }

    /// How the game stood, given the best move.
    pub fn before(&self) -> Standing {
        Standing::new(self.best.score, self.mover)
    }

    pub fn after(&self) -> Standing {
        Standing::new(self.played.score, self.mover).after_move()
    }

    /// The mover's expected points with the best move less those with the move played.
    pub fn loss(&self) -> f64 {
        self.best.score.expectation() - self.played.score.expectation()
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|mark| self.loss() >= mark.least_loss())
    }

    /// The length in moves of a mate that the mover had and let go.
    pub fn missed_mate(&self) -> Option<u32> {
        let moves_to_mate = |line: &Line| match line.score.kind() {
            ScoreKind::Mate { wins: true, plies } => Some(plies.div_ceil(2)),
            _ => None,
        };
        let moves = moves_to_mate(&self.best)?;
        let is_missed =
            moves_to_mate(&self.played).is_none_or(|later| later > moves && moves <= SHORT_MATE);
        is_missed.then_some(moves)
    }

    /// Whether the search of the next position, which gave `sequel`, tells another story.
    pub fn is_belied_by(&self, sequel: Score) -> bool {
        let gap = self.played.score.expectation() - (-sequel).expectation();
        gap.abs() >= Mark::Inaccuracy.least_loss()
    }

    /// Whether the report finds fault with the move.
    pub fn is_faulted(&self) -> bool {
        self.mark().is_some() || self.missed_mate().is_some()
    }
}
