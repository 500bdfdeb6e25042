//! What the engine answers to a `go`.

use super::Options;
use crate::board::Move;
use crate::rules::Game;
use crate::search::{Line, Score, ScoreKind, TtView};

/// A side that is this many horses behind has no hope left.
const HOPELESS_HORSES: i32 = 6;
/// A shallower score is not trusted with the result of the game.
const TRUSTED_DEPTH: u32 = 4;
/// Unless it is this many horses, which is all that a weak level has to go by.
const PLAIN_HORSES: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub best: Move,
    /// The reply to ponder on, which is legal.
    pub reply: Option<Move>,
    pub is_from_book: bool,
    trusted_score: Option<Score>,
}

/// Why a `go` gets no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMove {
    /// The last position was refused.
    NoPosition,
    /// The side to move has no legal move.
    Mated,
    /// Every legal move is banned or left out of `searchmoves`.
    AllExcluded,
}

impl Answer {
    /// Leaves `game` as it was.
    pub(super) fn new(line: &Line, game: &mut Game, table: &TtView) -> Self {
        let best = line.moves[0];
        // A line that was cut short has no second move, but the table may know one.
        let reply = line.moves.get(1).copied().or_else(|| {
            game.play(best).ok()?;
            let stored = table.probe(game);
            game.undo();
            stored?.best
        });
        let is_trusted = line.depth >= TRUSTED_DEPTH
            || line.is_table_draw
            || line.score.scaled(1).abs() >= PLAIN_HORSES;
        Self { best, reply, is_from_book: false, trusted_score: is_trusted.then_some(line.score) }
    }

    pub(super) fn from_book(best: Move, reply: Option<Move>) -> Self {
        Self { best, reply, is_from_book: true, trusted_score: None }
    }

    /// Whether to agree if a draw is offered.
    pub fn accepts_draw(&self, options: &Options) -> bool {
        options.accepts_draws && self.trusted_score.is_some_and(|score| score <= Score::DRAW)
    }

    /// A loss by rule is played out, since the GUI may judge by other rules.
    pub fn resigns(&self, options: &Options) -> bool {
        let is_hopeless = |score: Score| match score.kind() {
            ScoreKind::Mate { wins, .. } | ScoreKind::Table { wins } => !wins,
            ScoreKind::Rule { .. } => false,
            ScoreKind::Evaluation => score.scaled(1) <= -HOPELESS_HORSES,
        };
        options.resigns && self.trusted_score.is_some_and(is_hopeless)
    }
}
