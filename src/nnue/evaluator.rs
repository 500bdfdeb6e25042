//! The hidden layers along the line being searched, brought up to date as late as possible.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{Bank, MAJOR_KINDS};
use super::kernels::{Block, Change, NarrowChange};
use super::policy::Policy;
use super::threats::{ActiveThreats, ThreatChanges};
use super::{Network, Shape, Simd, compiled_once, features};
use crate::board::{Color, Move, Piece, Point, Position};
use crate::sys;

/// What the pieces left on the board choose in the net.
#[derive(Clone, Copy, Default)]
struct Material {
    bucket: u8,
    /// For each perspective, the first row of its bank.
    banks: [u16; Color::ALL.len()],
}

impl Material {
    #[inline(always)]
    fn of(position: &Position, shape: Shape) -> Self {
        let bank = |viewer| Bank::of(position, viewer).first_row(shape.banks()) as u16;
        Self {
            bucket: features::bucket(position.major_pieces().len(), shape.buckets()) as u8,
            banks: [bank(Color::Red), bank(Color::Black)],
        }
    }
}

/// Evaluates the positions of one search thread.
pub struct Evaluator {
    network: Arc<Network>,
    simd: Simd,
    /// The distance from the root. The lists below have an entry for each.
    ply: usize,
    /// Red's accumulator and then Black's.
    accumulators: Vec<Block>,
    materials: Vec<Material>,
    threats: Vec<ActiveThreats>,
    threat_changes: ThreatChanges,
    /// The last move and what it captured, until the lists have followed it.
    pending: Option<(Move, Option<Piece>)>,
    /// Whether the threats have followed it already.
    is_prepared: bool,
}

impl Evaluator {
    /// An evaluator for lines of up to `max_plies`. Call [`reset`](Self::reset) before use.
    pub fn new(network: Arc<Network>, simd: Simd, max_plies: usize) -> Self {
        Self {
            accumulators: vec![Block::ZERO; (max_plies + 1) * 2 * network.row_length()],
            materials: vec![Material::default(); max_plies + 1],
            threats: vec![ActiveThreats::EMPTY; max_plies + 1],
            threat_changes: ThreatChanges::default(),
            network,
            simd,
            ply: 0,
            pending: None,
            is_prepared: false,
        }
    }

    /// Starts a new line at `root`.
    pub fn reset(&mut self, root: &Position) {
        (self.ply, self.pending) = (0, None);
        self.materials[0] = Material::of(root, self.network.shape());
        self.accumulators[..2 * self.network.row_length()].fill(Block::ZERO);
        for viewer in Color::ALL {
            self.change_bank(root, viewer, None);
        }
        if self.network.shape().has_threats() {
            let pieces: ArrayVec<_, { Point::COUNT }> = root.pieces().collect();
            self.simd.run(
                #[inline(always)]
                |simd| {
                    self.threats[0] = ActiveThreats::new(simd, &pieces, &mut self.threat_changes);
                    self.apply_threat_changes(simd, self.network.row_length());
                },
            );
        }
    }

    /// Notes that `mv` is about to be played in `position`, the end of the line. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        self.catch_up(position);
        self.pending = Some((mv, position.piece_at(mv.to())));
        self.is_prepared = false;
        self.ply += 1;
    }

    /// Finds the rows that the last move, which has led to `position`, will need, and asks for them.
    /// It is work to do while waiting for memory, and may be left out.
    #[inline(always)]
    pub fn prepare(&mut self, position: &Position) {
        if !std::mem::replace(&mut self.is_prepared, true) && self.network.shape().has_threats() {
            self.simd.run_on_rows(
                #[inline(always)]
                |simd| with_row_length!(self.network, |it| self.follow_threats(simd, position, it)),
            );
        }
    }

    /// Notes that the last move is taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.pending = None;
        self.ply -= 1;
    }

    #[inline]
    pub fn policy(&self) -> Option<&Policy> {
        self.network.policy()
    }

    #[inline]
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The score of `position`, the end of the line, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.catch_up(position);
        self.simd.run_on_rows(
            #[inline(always)]
            |simd| with_row_length!(self.network, |it| self.output(simd, position.turn(), it)),
        )
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position) {
        if self.pending.is_some() {
            self.prepare(position);
            self.simd.run_on_rows(
                #[inline(always)]
                |simd| with_row_length!(self.network, |it| self.update(simd, position, it)),
            );
        }
    }

    #[inline(always)]
    fn follow_threats(&mut self, simd: Simd, position: &Position, length: usize) {
        let Some((mv, captured)) = self.pending else { return };
        let (ply, hidden) = (self.ply, self.network.layers().0);
        let piece = position.piece_at(mv.to()).expect("a move leaves its piece where it lands");
        for (viewer, bank) in Color::ALL.into_iter().zip(self.materials[ply - 1].banks) {
            let placed = usize::from(bank) + features::input(viewer, piece, mv.to());
            row(hidden, placed, length).iter().for_each(sys::prefetch);
        }
        self.threats[ply] = self.threats[ply - 1];
        self.threats[ply].update(simd, position, (mv, piece, captured), &mut self.threat_changes);
        self.threat_changes.prefetch(self.network.threat_weights(), 2 * length);
    }

    /// Follows the pending move, which has led to `position`.
    #[inline(always)]
    fn update(&mut self, simd: Simd, position: &Position, length: usize) {
        let Some((mv, captured)) = self.pending.take() else { return };
        let (ply, hidden) = (self.ply, self.network.layers().0);
        let piece = position.piece_at(mv.to()).expect("a move leaves its piece where it lands");
        let before = self.materials[ply - 1];
        self.materials[ply] = before;

        let change = |viewer: Color| {
            let first_row = usize::from(before.banks[viewer.index()]);
            let weights = |piece, point| {
                row(hidden, first_row + features::input(viewer, piece, point), length)
            };
            Change {
                placed: weights(piece, mv.to()),
                lifted: weights(piece, mv.from()),
                captured: captured.map(|victim| weights(victim, mv.to())),
            }
        };
        let changes = [change(Color::Red), change(Color::Black)];
        let (parent, child) =
            self.accumulators[2 * (ply - 1) * length..][..4 * length].split_at_mut(2 * length);
        for (index, change) in changes.iter().enumerate() {
            change.apply(row(parent, index, length), &mut child[index * length..][..length]);
        }
        if self.network.shape().has_threats() {
            self.apply_threat_changes(simd, length);
        }
        if captured.is_some_and(|victim| MAJOR_KINDS.contains(&victim.kind())) {
            self.materials[ply] = Material::of(position, self.network.shape());
            for (viewer, old) in Color::ALL.into_iter().zip(before.banks) {
                if old != self.materials[ply].banks[viewer.index()] {
                    self.change_bank(position, viewer, Some(old));
                }
            }
        }
    }

    #[inline(always)]
    fn apply_threat_changes(&mut self, simd: Simd, length: usize) {
        let change = NarrowChange {
            weights: self.network.threat_weights(),
            added: self.threat_changes.added.rows(),
            removed: self.threat_changes.removed.rows(),
        };
        simd.apply_narrow(change, &mut self.accumulators[2 * self.ply * length..][..2 * length]);
    }

    /// Gives `viewer`'s accumulator the weights of its present bank for the pieces of `position`,
    /// in place of those of the `old` one.
    #[inline(never)]
    fn change_bank(&mut self, position: &Position, viewer: Color, old: Option<u16>) {
        let (length, hidden) = (self.network.row_length(), self.network.layers().0);
        let new = self.materials[self.ply].banks[viewer.index()];
        let start = (2 * self.ply + viewer.index()) * length;
        let accumulator = &mut self.accumulators[start..][..length];
        compiled_once!(self.simd, |_| {
            let mut inputs = ArrayVec::<_, { Point::COUNT }>::new();
            inputs.push(features::INPUTS);
            position
                .pieces()
                .for_each(|(at, piece)| inputs.push(features::input(viewer, piece, at)));
            for &input in &inputs {
                let weights = |bank: u16| row(hidden, usize::from(bank) + input, length);
                let sums = accumulator.iter_mut().zip(weights(new));
                if let Some(old) = old {
                    for ((sum, &new), &old) in sums.zip(weights(old)) {
                        *sum = *sum + new - old;
                    }
                } else {
                    for (sum, &new) in sums {
                        *sum = *sum + new;
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn output(&self, simd: Simd, turn: Color, length: usize) -> i32 {
        let (bucket, output) = (self.materials[self.ply].bucket.into(), self.network.layers().1);
        let accumulator =
            |viewer: Color| row(&self.accumulators, 2 * self.ply + viewer.index(), length);
        let perspectives = [accumulator(turn), accumulator(!turn)];
        let weights = |index| [row(output, 2 * index, length), row(output, 2 * index + 1, length)];
        if self.network.shape().has_threats() {
            let own = simd.weighted_squares(perspectives, weights(2 * bucket));
            let other = simd.weighted_squares(perspectives, weights(2 * bucket + 1));
            self.network.score_of_two(bucket, [own, other])
        } else {
            self.network.score(bucket, simd.weighted_squares(perspectives, weights(bucket)))
        }
    }
}

/// With the length of a row a constant, the loops unroll and most of the indexing folds away.
macro_rules! with_row_length {
    ($network:expr, |$length:ident| $work:expr) => {
        match $network.row_length() {
            4 => {
                let $length = 4;
                $work
            }
            8 => {
                let $length = 8;
                $work
            }
            $length => $work,
        }
    };
}
use with_row_length;

#[inline(always)]
fn row(blocks: &[Block], index: usize, length: usize) -> &[Block] {
    &blocks[index * length..(index + 1) * length]
}

impl Network {
    /// The net's score of `position` for the side to move, with no search.
    pub(crate) fn evaluate(self: &Arc<Self>, position: &Position) -> i32 {
        let mut evaluator = Evaluator::new(Arc::clone(self), Simd::detect(), 0);
        evaluator.reset(position);
        evaluator.evaluate(position)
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
    fn random_network(banks: usize, width: usize, has_threats: bool) -> Arc<Network> {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let mut numbers = |count| (0..count).map(|_| rng.random_range(-40..=40)).collect();
        let shape = Shape::new(banks, width, 4).unwrap();
        let shape = if has_threats { shape } else { shape.without_threats() };
        let threats: Vec<_> = numbers(shape.threat_rows() * width);
        let weights = Weights {
            hidden: numbers(shape.hidden_rows() * width),
            threats: threats.into_iter().map(|number| number as i8).collect(),
            output: numbers(2 * shape.outputs() * width),
            output_biases: vec![0; shape.outputs()],
        };
        Arc::new(Network::new(shape, &weights).unwrap())
    }

    #[test]
    fn lazy_updates_equal_a_fresh_evaluation_on_every_simd_path() {
        const PLIES: usize = 30;
        let shapes = [(8, 64, true), (16, 256, true), (16, 128, false), (2, 96, true)];
        let networks = shapes.map(|(banks, width, threats)| random_network(banks, width, threats));
        for (network, simd) in networks.iter().flat_map(|it| Simd::all().map(|simd| (it, simd))) {
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let mut evaluator = Evaluator::new(Arc::clone(network), simd, PLIES);
            for root in random_positions(5, 200) {
                evaluator.reset(&root);
                let mut line = vec![root];
                for _ in 0..PLIES {
                    let position = *line.last().unwrap();
                    if rng.random_bool(0.4) {
                        assert_eq!(evaluator.evaluate(&position), network.evaluate(&position));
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
        let network = random_network(16, 32, true);
        // Black keeps a rook, so the kinds alone would change neither.
        let position: Position = "r2k4r/9/9/9/9/9/9/9/9/R3K3C w".parse().unwrap();
        let capture = "a0a9".parse().unwrap();
        let mut evaluator = Evaluator::new(Arc::clone(&network), Simd::detect(), 1);
        evaluator.reset(&position);
        evaluator.push(&position, capture);
        let after = position.after(capture);
        assert_eq!(evaluator.evaluate(&after), network.evaluate(&after));
    }

    #[test]
    fn the_colours_are_treated_alike() {
        let network = Network::embedded();
        for position in random_positions(6, 200) {
            assert_eq!(network.evaluate(&position), network.evaluate(&position.flipped()));
        }
    }
}
