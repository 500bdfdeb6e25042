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
        let (hidden, length) = (self.network.layers().0, self.network.row_length());
        for (viewer, accumulator) in
            Color::ALL.into_iter().zip(self.accumulators.chunks_mut(length))
        {
            accumulator.copy_from_slice(row(hidden, features::INPUTS, length));
            for (point, piece) in root.pieces() {
                let weights = row(hidden, features::input(viewer, piece, point), length);
                accumulator
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(sum, &weights)| *sum = *sum + weights);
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
            // With the length a constant, the loops unroll and most of the indexing folds away.
            #[inline(always)]
            |simd| match self.network.row_length() {
                2 => self.evaluate_rows(simd, turn, 2),
                4 => self.evaluate_rows(simd, turn, 4),
                8 => self.evaluate_rows(simd, turn, 8),
                length => self.evaluate_rows(simd, turn, length),
            },
        )
    }

    #[inline(always)]
    fn evaluate_rows(&mut self, simd: Simd, turn: Color, length: usize) -> i32 {
        let (hidden, output) = self.network.layers();
        let major_pieces = self.major_pieces();
        let (mut current, mut deeper) =
            self.accumulators[2 * self.computed * length..].split_at_mut(2 * length);
        for &Level { mv, piece, captured, .. } in &self.levels[self.computed..] {
            let parent = current;
            (current, deeper) = deeper.split_at_mut(2 * length);
            for viewer in Color::ALL {
                let weights =
                    |piece, point| row(hidden, features::input(viewer, piece, point), length);
                let change = Change {
                    placed: weights(piece, mv.to()),
                    lifted: weights(piece, mv.from()),
                    captured: captured.map(|victim| weights(victim, mv.to())),
                };
                change.apply(
                    row(parent, viewer.index(), length),
                    &mut current[viewer.index() * length..][..length],
                );
            }
        }
        self.computed = self.levels.len();

        let bucket = features::bucket(major_pieces.into(), self.network.shape().buckets());
        let views = [turn, !turn].map(|viewer| row(current, viewer.index(), length));
        let weights = [0, 1].map(|view| row(output, 2 * bucket + view, length));
        self.network.score(bucket, simd.weighted_squares(views, weights))
    }

    #[inline]
    fn major_pieces(&self) -> u8 {
        self.levels.last().map_or(self.root_major_pieces, |level| level.major_pieces)
    }
}

#[inline(always)]
fn row(blocks: &[Block], index: usize, length: usize) -> &[Block] {
    &blocks[index * length..(index + 1) * length]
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
