//! The hidden layers along the line being searched, brought up to date as late as possible.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{Bank, ENDING_MAJOR_PIECES, MAJOR_KINDS};
use super::kernels::{Block, Change};
use super::policy::Policy;
use super::{Network, Simd, features};
use crate::board::{Color, Move, Piece, Point, Position};

/// What the pieces left on the board choose in the net.
#[derive(Clone, Copy, Default)]
struct Material {
    major_pieces: u8,
    /// For each perspective, the first row of its bank.
    banks: [u16; Color::ALL.len()],
}

/// One position of the line, by the move that led to it.
#[derive(Clone, Copy)]
struct StackEntry {
    mv: Move,
    piece: Piece,
    captured: Option<Piece>,
    material: Material,
    /// For each perspective, whether the move took it to another bank, so that it is already summed afresh.
    rebuilt: [bool; Color::ALL.len()],
}

/// Evaluates the positions of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    simd: Simd,
    /// For the root and for each level, Red's accumulator and then Black's.
    accumulators: Vec<Block>,
    stack: Vec<StackEntry>,
    /// The accumulators of the root and of this many levels are up to date.
    computed: usize,
    root_material: Material,
}

impl Evaluator {
    /// An evaluator for lines of up to `max_plies`. Call [`reset`](Self::reset) before use.
    pub fn new(network: Arc<Network>, simd: Simd, max_plies: usize) -> Self {
        let accumulators = vec![Block::ZERO; (max_plies + 1) * 2 * network.row_length()];
        let stack = Vec::with_capacity(max_plies);
        Self { network, simd, accumulators, stack, computed: 0, root_material: Material::default() }
    }

    /// Starts a new line at `root`.
    pub fn reset(&mut self, root: &Position) {
        self.stack.clear();
        self.computed = 0;
        self.root_material = Material {
            major_pieces: root.major_pieces().len() as u8,
            banks: Color::ALL.map(|viewer| self.bank(root, viewer)),
        };
        for viewer in Color::ALL {
            self.rebuild(root, viewer);
        }
    }

    /// Notes that `mv` is about to be played in `position`. A pass needs no note.
    #[inline]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let (piece, captured) = (position.mover(mv), position.piece_at(mv.to()));
        let major_victim = captured.filter(|victim| MAJOR_KINDS.contains(&victim.kind()));
        let mut material = self.material();
        material.major_pieces -= u8::from(major_victim.is_some());
        self.stack.push(StackEntry { mv, piece, captured, material, rebuilt: [false; _] });

        let is_last_of_its_kind = |victim: Piece| {
            position.points_of(victim.color(), victim.kind()).without_first().is_empty()
        };
        let begins_ending = usize::from(material.major_pieces) == ENDING_MAJOR_PIECES;
        if major_victim.is_some_and(|victim| begins_ending || is_last_of_its_kind(victim)) {
            self.change_banks(&position.after(mv));
        }
    }

    /// Unlike an update, this cannot wait: the position is not kept.
    #[inline(never)]
    fn change_banks(&mut self, position: &Position) {
        for viewer in Color::ALL {
            let bank = self.bank(position, viewer);
            if let Some(level) = self.stack.last_mut()
                && level.material.banks[viewer.index()] != bank
            {
                level.material.banks[viewer.index()] = bank;
                level.rebuilt[viewer.index()] = true;
                self.rebuild(position, viewer);
            }
        }
    }

    fn bank(&self, position: &Position, viewer: Color) -> u16 {
        Bank::of(position, viewer).first_row(self.network.shape().banks()) as u16
    }

    /// Sums `viewer`'s accumulator for `position`, the end of the line, from nothing.
    fn rebuild(&mut self, position: &Position, viewer: Color) {
        let length = self.network.row_length();
        let first_row = usize::from(self.material().banks[viewer.index()]);
        let bank = &self.network.layers().0[first_row * length..];
        let rows: ArrayVec<_, { Point::COUNT }> =
            position.pieces().map(|(point, piece)| features::input(viewer, piece, point)).collect();
        let start = (2 * self.stack.len() + viewer.index()) * length;
        let accumulator = &mut self.accumulators[start..][..length];
        self.simd.run(
            #[inline(always)]
            |_| {
                for (part, block) in accumulator.iter_mut().enumerate() {
                    let mut sum = bank[features::INPUTS * length + part];
                    for row in &rows {
                        sum = sum + bank[row * length + part];
                    }
                    *block = sum;
                }
            },
        );
    }

    /// The net's policy, if it has one, and the instructions to run it with.
    #[inline]
    pub fn policy(&self) -> Option<(&Policy, Simd)> {
        Some((self.network.policy()?, self.simd))
    }

    /// Notes that the last move is taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.stack.pop();
        self.computed = self.computed.min(self.stack.len());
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
        let major_pieces = self.material().major_pieces;
        let (mut current, mut deeper) =
            self.accumulators[2 * self.computed * length..].split_at_mut(2 * length);
        for &StackEntry { mv, piece, captured, material, rebuilt } in &self.stack[self.computed..] {
            let parent = current;
            (current, deeper) = deeper.split_at_mut(2 * length);
            for viewer in Color::ALL {
                if rebuilt[viewer.index()] {
                    continue;
                }
                let first_row = usize::from(material.banks[viewer.index()]);
                let weights = |piece, point| {
                    row(hidden, first_row + features::input(viewer, piece, point), length)
                };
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
        self.computed = self.stack.len();

        let bucket = features::bucket(major_pieces.into(), self.network.shape().buckets());
        let perspectives = [turn, !turn].map(|viewer| row(current, viewer.index(), length));
        let weights = [0, 1].map(|perspective| row(output, 2 * bucket + perspective, length));
        self.network.score(bucket, simd.weighted_squares(perspectives, weights))
    }

    #[inline]
    fn material(&self) -> Material {
        self.stack.last().map_or(self.root_material, |level| level.material)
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
    use crate::nnue::{Shape, Weights};

    /// No two of its banks are alike.
    fn random_network(banks: usize, width: usize) -> Arc<Network> {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let mut numbers = |count| (0..count).map(|_| rng.random_range(-40..=40)).collect();
        let shape = Shape::new(banks, width, 4).unwrap();
        let weights = Weights {
            hidden: numbers(shape.hidden_rows() * width),
            output: numbers(2 * shape.buckets() * width),
            output_biases: vec![0; shape.buckets()],
        };
        Arc::new(Network::new(shape, &weights).unwrap())
    }

    #[test]
    fn lazy_updates_equal_a_fresh_evaluation_on_every_simd_path() {
        const PLIES: usize = 30;
        for (network, simd) in [
            (random_network(8, 64), Simd::PLAIN),
            (random_network(16, 128), Simd::detect()),
            (random_network(2, 96), Simd::detect()),
        ] {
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
    fn the_capture_that_begins_an_ending_changes_the_banks_of_both_views() {
        let network = random_network(16, 32);
        // Black keeps a rook, so the kinds alone would change neither.
        let position: Position = "r2k4r/9/9/9/9/9/9/9/9/R3K3C w".parse().unwrap();
        let capture = "a0a9".parse().unwrap();
        let mut evaluator = Evaluator::new(Arc::clone(&network), Simd::detect(), 1);
        evaluator.reset(&position);
        evaluator.push(&position, capture);
        assert_eq!(evaluator.evaluate(Color::Black), network.evaluate(&position.after(capture)));
    }

    #[test]
    fn the_colours_are_treated_alike() {
        let network = Network::embedded();
        for position in random_positions(6, 200) {
            assert_eq!(network.evaluate(&position), network.evaluate(&position.flipped()));
        }
    }
}
