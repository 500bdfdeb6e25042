//! The positions of training games that are worth learning from, with their targets.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::targets::TargetSettings;
use super::wdl_fit::WdlFit;
use crate::board::{Color, Move, Position};
use crate::nnue::features::Bank;
use crate::search::is_decisive;
use crate::sys::{FreeMemory, MEBIBYTE};
use crate::train::game_file;
use crate::train::game_file::{Origin, TrainingGame};
use crate::train::packed_board::PackedBoard;

/// One game in this many is held out. Whole games are, as their positions are much alike.
pub const HELD_OUT_PERIOD: u32 = 32;
/// After this long without a capture a game is shuffling, and its positions add little.
const MAX_PLIES_SINCE_CAPTURE: u16 = 60;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The board as the side to move sees it: as though it were Red.
    pub board: PackedBoard,
    /// The expected result for the side to move, with `u16::MAX` for a win.
    target: u16,
    /// The quiet move that the search chose, on that board.
    chosen: Option<Move>,
    pub major_pieces: u8,
    /// In the mover's perspective and in the other.
    pub banks: [Bank; 2],
}

impl Sample {
    pub fn new(position: &Position, chosen: Option<Move>, target: f32) -> Self {
        let viewer = position.turn();
        let as_seen = position.pieces().map(|(point, piece)| {
            (
                point.relative_to(viewer),
                if viewer == Color::Red { piece } else { piece.recolored() },
            )
        });
        Self {
            board: PackedBoard::new(as_seen),
            target: (target * f32::from(u16::MAX)).round() as u16,
            chosen: chosen.map(|mv| if viewer == Color::Red { mv } else { mv.flipped() }),
            major_pieces: position.major_pieces().len() as u8,
            banks: [viewer, !viewer].map(|side| Bank::of(position, side)),
        }
    }

    /// The position and the move that was chosen in it, or their mirror images.
    pub fn choice(&self, is_mirrored: bool) -> Option<(Position, Move)> {
        let (mut board, mut chosen) = (self.board, self.chosen?);
        if is_mirrored {
            (board, chosen) = (board.mirrored(), chosen.mirrored());
        }
        Some((board.to_setup().to_position().ok()?, chosen))
    }

    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }
}

/// Whether the net, which sees no tactics, could know the score of this position.
fn is_learnable(position: &Position, best: Move, score: i16) -> bool {
    !position.in_check()
        && !position.is_capture(best)
        && !is_decisive(score.into())
        && position.plies_since_capture() <= MAX_PLIES_SINCE_CAPTURE
}

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    pub results: WdlFit,
    target_settings: TargetSettings,
    games: HashSet<Origin>,
}

impl Dataset {
    pub fn new(target_settings: TargetSettings) -> Self {
        Self { target_settings, ..Self::default() }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn has_both_sets(&self) -> bool {
        !self.training.is_empty() && !self.held_out.is_empty()
    }

    /// Adds the games of a file that are not in yet. Returns the bytes that belong to no game.
    pub fn add_file(&mut self, path: &Path) -> Result<usize> {
        game_file::read(path, |game| {
            if self.games.insert(game.origin) { self.add_game(&game) } else { Ok(()) }
        })
    }

    pub fn add_for_training(&mut self, samples: &[Sample]) -> Result<()> {
        reserve(&mut self.training, samples.len())?;
        self.training.extend(samples);
        Ok(())
    }

    fn add_game(&mut self, game: &TrainingGame) -> Result<()> {
        self.results.add(game);
        let is_held_out = game.origin.number % HELD_OUT_PERIOD == HELD_OUT_PERIOD - 1;
        let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
        reserve(samples, game.plies.len())?;
        let targets = self.target_settings.targets(game);
        samples.extend(
            game.learnable_positions().map(|(ply, position)| {
                Sample::new(&position, Some(game.plies[ply].0), targets[ply])
            }),
        );
        Ok(())
    }
}

/// Grows by an eighth, since doubling would refuse data that fits.
fn reserve(samples: &mut Vec<Sample>, more: usize) -> Result<()> {
    const NO_ROOM: &str = "the positions do not fit in memory";
    if samples.capacity() - samples.len() < more {
        let growth = more.max(samples.len() / 8);
        let mebibytes = (growth * size_of::<Sample>()).div_ceil(MEBIBYTE);
        FreeMemory::now().check(mebibytes).context(NO_ROOM)?;
        samples.try_reserve_exact(growth).context(NO_ROOM)?;
    }
    Ok(())
}

impl TrainingGame {
    /// The position before each ply.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.plies.iter().scan(self.start, |position, &(mv, _)| {
            Some(std::mem::replace(position, position.after(mv)))
        })
    }

    /// The positions that training keeps, each after its ply.
    pub fn learnable_positions(&self) -> impl Iterator<Item = (usize, Position)> {
        self.positions().enumerate().filter(|(ply, position)| {
            let (mv, score) = self.plies[*ply];
            is_learnable(position, mv, score)
        })
    }
}
