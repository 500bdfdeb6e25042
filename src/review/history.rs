//! The past that the search is told of.
//!
//! A record may go on past a verdict of our rules, because its players had others or nobody made a
//! claim. To count that verdict would blame moves that cost nothing, so the search is not told of
//! the moves that led to it.

use crate::board::Move;
use crate::record::{GameResult, Record};
use crate::rules::{Game, Reason, Rules};

/// More than any real game has. With no bound, the time for a game would grow as its square.
const REMEMBERED_PLIES: usize = 600;

pub(super) struct GameHistory {
    game: Game,
    moves: Vec<Move>,
    /// The plies up to the last verdict that was not applied.
    forgotten: usize,
}

impl GameHistory {
    pub fn new(record: &Record, mut rules: Rules) -> Self {
        let whole = record.to_game(rules);
        let ending =
            whole.outcome().filter(|&it| [GameResult::Unknown, it.into()].contains(&record.result));
        let last_capture =
            whole.plies().saturating_sub(whole.position().plies_since_capture().into());

        let (mut replay, mut forgotten) = (Game::new(*record.start(), rules), 0);
        for mv in record.moves() {
            match replay.outcome() {
                Some(outcome) if outcome.reason == Reason::MoveLimit => {
                    rules.move_limit = 0;
                    replay.set_rules(rules);
                }
                // A referee may let a few more laps go by before the same verdict.
                outcome if outcome == ending && replay.plies() >= last_capture => {}
                Some(_) => forgotten = replay.plies(),
                None => {}
            }
            replay.push(mv);
        }
        if ending.is_none() && replay.outcome().is_some_and(|it| it.reason != Reason::MoveLimit) {
            forgotten = replay.plies();
        }
        Self { moves: replay.moves().collect(), game: replay, forgotten }
    }

    /// The whole main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn move_at(&self, ply: usize) -> Move {
        self.moves[ply]
    }

    /// The game to search after `ply` plies.
    pub fn at(&self, ply: usize) -> Game {
        let first = ply.min(self.forgotten).max(ply.saturating_sub(REMEMBERED_PLIES));
        let mut game = Game::new(*self.game.position_at(first), self.game.rules());
        self.moves[first..ply].iter().for_each(|&mv| game.push(mv));
        game
    }
}
