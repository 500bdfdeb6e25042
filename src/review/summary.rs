//! How well a side played: in one game, and over several games by phase.

use super::Review;
use super::move_review::{Mark, MoveReview};
use crate::board::{Color, Position};
use crate::record::GameResult;

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;
/// The opening lasts so many moves, while at least so many rooks, horses and cannons are left.
const OPENING_MOVES: u16 = 12;
const OPENING_MAJOR_PIECES: usize = 10;
const ENDING_MAJOR_PIECES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Opening,
    Middlegame,
    Ending,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Ending];

    pub fn of(position: &Position) -> Self {
        match position.major_pieces().len() {
            ..=ENDING_MAJOR_PIECES => Self::Ending,
            OPENING_MAJOR_PIECES.. if position.move_number() <= OPENING_MOVES => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    /// The name in JSON, which never changes.
    pub fn code(self) -> &'static str {
        ["opening", "middlegame", "ending"][self as usize]
    }
}

#[derive(Clone, Default)]
pub(super) struct SideSummary {
    /// The moves that were analysed.
    pub moves: usize,
    pub best_moves: usize,
    pub book_moves: usize,
    pub missed_mates: usize,
    marks: [usize; Mark::ALL.len()],
    total_loss: f64,
    total_accuracy: f64,
}

impl SideSummary {
    pub fn of(review: &Review, side: Color) -> Self {
        let mut summary = Self::default();
        summary.add_game(review, side, None);
        summary
    }

    /// Counts the moves of `side` in one phase, or in all.
    pub fn add_game(&mut self, review: &Review, side: Color, phase: Option<Phase>) {
        let is_in_phase =
            |ply| phase.is_none_or(|it| it == Phase::of(review.game.position_at(ply)));
        let moves = review.moves().filter(|&(ply, it)| it.mover == side && is_in_phase(ply));
        moves.for_each(|(_, move_review)| self.add(move_review));
    }

    fn add(&mut self, move_review: &MoveReview) {
        self.moves += 1;
        self.best_moves += usize::from(move_review.is_best());
        self.book_moves += usize::from(move_review.is_book);
        self.missed_mates += usize::from(move_review.missed_mate().is_some());
        if let Some(mark) = move_review.mark() {
            self.marks[mark as usize] += 1;
        }
        self.total_loss += move_review.loss();
        self.total_accuracy += (-move_review.loss() / HALVING_LOSS).exp2();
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

/// The players of several games, in the order in which they first appear.
#[derive(Default)]
pub(crate) struct Players {
    pub(super) games: usize,
    pub(super) players: Vec<Player>,
}

#[derive(Default)]
pub(super) struct Player {
    /// None for whoever had that side in games without names.
    pub name: Option<String>,
    pub side: Option<Color>,
    pub games: usize,
    /// Wins, draws and losses.
    pub results: [usize; 3],
    pub whole: SideSummary,
    pub phases: [SideSummary; Phase::ALL.len()],
}

impl Players {
    pub fn add(&mut self, review: &Review) {
        if review.moves().next().is_none() {
            return;
        }
        self.games += 1;
        for color in Color::ALL {
            let name = review.player(color).map(String::from);
            let side = name.is_none().then_some(color);
            let index = self.players.iter().position(|it| (&it.name, it.side) == (&name, side));
            let index = index.unwrap_or_else(|| {
                self.players.push(Player { name, side, ..Player::default() });
                self.players.len() - 1
            });
            let player = &mut self.players[index];
            player.games += 1;
            let results =
                [GameResult::lost_by(!color), GameResult::Draw, GameResult::lost_by(color)];
            for (count, result) in player.results.iter_mut().zip(results) {
                *count += usize::from(result == review.record.result);
            }
            player.whole.add_game(review, color, None);
            for (summary, phase) in player.phases.iter_mut().zip(Phase::ALL) {
                summary.add_game(review, color, Some(phase));
            }
        }
    }
}
