//! The hidden layers along the line being searched, brought up to date only when asked.

use std::sync::Arc;

use super::kernels::{Block, Change};
use super::{Network, Simd, features};
use crate::board::{Color, Move, Piece, PieceKind, Position};

/// One position of the line, by the move that led to it.
#[derive(Clone, Copy)]
struct Level {
    mv: Move,
    piece: Piece,
    captured: Option<Piece>,
    major_pieces: u8,
}

/// Evaluates the positions of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    simd: Simd,
    /// For the root and for each level, Red's accumulator and then Black's.
    accumulators: Vec<Block>,
    levels: Vec<Level>,
    /// The accumulators of the root and of this many levels are up to date.
    computed: usize,
    root_major_pieces: u8,
}

impl Evaluator {
    /// An evaluator for lines of up to `max_plies`. Call [`reset`](Self::reset) before use.
    pub fn new(network: Arc<Network>, simd: Simd, max_plies: usize) -> Self {
        let accumulators = vec![Block::ZERO; (max_plies + 1) * 2 * network.row_length()];
        let levels = Vec::with_capacity(max_plies);
        Self { network, simd, accumulators, levels, computed: 0, root_major_pieces: 0 }
    }

    /// Starts a new line at `root`.
    pub fn reset(&mut self, root: &Position) {
        self.levels.clear();
        self.computed = 0;
        self.root_major_pieces = root.major_pieces().len() as u8;
        let accumulators = self.accumulators.chunks_mut(self.network.row_length());
        for (viewer, accumulator) in Color::ALL.into_iter().zip(accumulators) {
            accumulator.copy_from_slice(self.network.bias_row());
            for (point, piece) in root.pieces() {
                let row = self.network.input_row(features::input(viewer, piece, point));
                accumulator.iter_mut().zip(row).for_each(|(sum, &weights)| *sum = *sum + weights);
            }
        }
    }

    /// Notes that `mv` is about to be played in `position`. A pass needs no note.
    #[inline]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let captured = position.piece_at(mv.to());
        let takes_major = captured.is_some_and(|victim| {
            matches!(victim.kind(), PieceKind::Rook | PieceKind::Horse | PieceKind::Cannon)
        });
        let major_pieces = self.major_pieces() - u8::from(takes_major);
        self.levels.push(Level { mv, piece: position.mover(mv), captured, major_pieces });
    }

    /// Notes that the last move is taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.levels.pop();
        self.computed = self.computed.min(self.levels.len());
    }

    /// The score of the end of the line for `turn`, the side to move there.
    #[inline]
    pub fn evaluate(&mut self, turn: Color) -> i32 {
        self.simd.run(
            #[inline(always)]
            |kernels| {
                while self.computed < self.levels.len() {
                    self.compute_next_level();
                }
                let length = self.network.row_length();
                let view = |color: Color| {
                    &self.accumulators[(2 * self.computed + color.index()) * length..][..length]
                };
                let bucket =
                    features::bucket(self.major_pieces().into(), self.network.shape().buckets());
                let (own, other) = self.network.output_rows(bucket);
                self.network.score(
                    bucket,
                    kernels.weighted_squares([view(turn), view(!turn)], [own, other]),
                )
            },
        )
    }

    #[inline]
    fn major_pieces(&self) -> u8 {
        self.levels.last().map_or(self.root_major_pieces, |level| level.major_pieces)
    }

    #[inline(always)]
    fn compute_next_level(&mut self) {
        let Level { mv, piece, captured, .. } = self.levels[self.computed];
        let length = self.network.row_length();
        let (parents, children) =
            self.accumulators[2 * self.computed * length..].split_at_mut(2 * length);
        for viewer in Color::ALL {
            let row = |piece, point| self.network.input_row(features::input(viewer, piece, point));
            let change = Change {
                placed: row(piece, mv.to()),
                lifted: row(piece, mv.from()),
                captured: captured.map(|victim| row(victim, mv.to())),
            };
            let start = viewer.index() * length;
            change.apply(&parents[start..][..length], &mut children[start..][..length]);
        }
        self.computed += 1;
    }
}

impl Network {
    /// The net's score of `position` for the side to move, with no search.
    pub(crate) fn evaluate(self: &Arc<Self>, position: &Position) -> i32 {
        let mut evaluator = Evaluator::new(Arc::clone(self), Simd::detect(), 0);
        evaluator.reset(position);
        evaluator.evaluate(position.turn())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::reference::random_positions;

    #[test]
    fn lazy_updates_equal_a_fresh_evaluation_on_every_simd_path() {
        const PLIES: usize = 30;
        let network = Network::embedded();
        for simd in [Simd::PLAIN, Simd::detect()] {
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let mut evaluator = Evaluator::new(Arc::clone(&network), simd, PLIES);
            for root in random_positions(5, 200) {
                evaluator.reset(&root);
                let mut line = vec![root];
                for _ in 0..PLIES {
                    let position = *line.last().unwrap();
                    if rng.random_bool(0.4) {
                        assert_eq!(
                            evaluator.evaluate(position.turn()),
                            network.evaluate(&position)
                        );
                    }
                    if line.len() > 1 && rng.random_bool(0.3) {
                        evaluator.pop();
                        line.pop();
                    } else if let Some(&mv) = position.legal_moves().choose(&mut rng) {
                        evaluator.push(&position, mv);
                        line.push(position.after(mv));
                    }
                }
            }
        }
    }

    #[test]
    fn the_colours_are_treated_alike() {
        let network = Network::embedded();
        for position in random_positions(6, 200) {
            assert_eq!(network.evaluate(&position), network.evaluate(&position.flipped()));
        }
    }
}
