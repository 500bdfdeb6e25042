//! Positions from the endgame tables, with their exact results as targets.
//!
//! A fortress may be one in thousands of its table's positions, and a net that saw them all alike
//! would never learn it. So the net itself plays in each table, with its mistakes taken back. It
//! then meets what it takes for a win or for a fortress, and what its mistakes lead to.

mod player;
mod targets;

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::player::Player;
use self::targets::TableTargets;
use super::dataset::Sample;
use super::targets::expectation;
use crate::board::{Color, Position};
use crate::nnue::Network;
use crate::tables::{Material, TableResult, Tables, Value};

/// A table gives all the positions that it may if the net errs by this much in it, as a root mean square.
const FULL_ERROR: f32 = 0.25;
/// A table of this size may give them all, and a smaller one fewer, by the fourth root.
const FULL_ENTRIES: f32 = 1e7;
/// So many games show how well the net knows a table.
const LEAST_GAMES: usize = 30;

/// The share of the games that begin in a draw. The others begin in a win.
const DRAW_SHARE: f64 = 0.65;
/// A game begins in the worst judged of two to this power positions.
const MOST_LOG_CANDIDATES: u32 = 3;
/// A result that is rarer than one in so many entries is not looked for.
const MOST_TRIES: usize = 5000;
/// A win that takes fewer plies to a capture is the search's to find.
const LEAST_SLOW_PLIES: u16 = 5;

/// Scattered pieces get this long to settle, and a game in which one is taken that soon is dropped.
const SETTLING_PLIES: usize = 4;
const MOST_PLIES: usize = 40;
/// A game is stopped with this chance at each position that the net judges within `SMALL_ERROR`.
const STOP_CHANCE: f64 = 0.2;
const SMALL_ERROR: f32 = 0.06;
/// The share of the mistakes that are learnt from. With more, a narrow draw would score as a lead.
const KEPT_MISTAKES: f64 = 0.25;
/// The share of those that are not taken back.
const PLAYED_MISTAKES: f64 = 0.1;

/// What decides the positions.
pub struct TableSampling<'a> {
    pub tables: &'a Tables,
    /// The net whose errors are looked for.
    pub network: Arc<Network>,
    /// About the most that one table gives.
    pub most_positions: usize,
    /// The share of a win that is lost for each ply until the mate.
    pub discount: f32,
    pub seed: u64,
}

impl TableSampling<'_> {
    /// Runs on the current rayon pool. The result does not depend on the number of threads.
    pub fn samples(&self) -> Vec<Sample> {
        let materials = self.tables.materials().into_par_iter().with_max_len(1);
        materials.flat_map_iter(|material| self.samples_of(material)).collect()
    }

    /// They do not depend on which larger tables there are.
    fn samples_of(&self, material: Material) -> Vec<Sample> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(material.to_bytes().fold(0, |number, count| number << 4 | u64::from(count)));
        let mut sampler = Sampler {
            tables: self.tables.emptied(),
            player: Player::new(Arc::clone(&self.network)),
            targets: TableTargets::new(self.discount),
            samples: Vec::new(),
            squared_errors: 0.0,
            rng,
        };
        let size = (material.entries() as f32 / FULL_ENTRIES).min(1.0).sqrt().sqrt();
        for games in 0.. {
            let count = sampler.samples.len();
            let error = (sampler.squared_errors / count.max(1) as f32).sqrt();
            let wanted = self.most_positions as f32 * size * (error / FULL_ERROR).min(1.0);
            // In some tables hardly any game is quiet enough to give positions.
            if games >= LEAST_GAMES && (count as f32 >= wanted || games > LEAST_GAMES + count) {
                break;
            }
            sampler.play_game(material);
        }
        sampler.samples
    }
}

/// A position, and what its table says.
#[derive(Clone, Copy)]
struct Known {
    position: Position,
    value: Value,
}

impl Known {
    fn new(position: Position, tables: &Tables) -> Option<Self> {
        Some(Self { position, value: tables.value(&position)? })
    }

    fn is_slow(&self) -> bool {
        self.value.distance().is_none_or(|plies| plies >= LEAST_SLOW_PLIES)
    }
}

struct Sampler {
    tables: Tables,
    player: Player,
    targets: TableTargets,
    samples: Vec<Sample>,
    squared_errors: f32,
    rng: ChaCha8Rng,
}

impl Sampler {
    fn play_game(&mut self, material: Material) -> Option<()> {
        if let Some(emptied) = self.tables.emptied_if_full() {
            self.tables = emptied;
        }
        let mut here = self.draw_start(material)?;
        let mut seen = Vec::new();
        for ply in 0..MOST_PLIES {
            seen.push(here.position.key());
            let choice = self.player.choose(&here, &seen, &self.tables, &mut self.rng)?;
            here = choice.sound;
            if ply < SETTLING_PLIES {
                (here.position.plies_since_capture() > 0).then_some(())?;
                continue;
            }
            if let Some(mistake) = choice.mistake.filter(Known::is_slow)
                && self.rng.random_bool(KEPT_MISTAKES)
            {
                self.keep(&mistake);
                if self.rng.random_bool(PLAYED_MISTAKES) {
                    here = mistake;
                    continue;
                }
            }
            let is_well_judged = self.keep(&here).is_some_and(|error| error.abs() < SMALL_ERROR);
            if is_well_judged && self.rng.random_bool(STOP_CHANCE) {
                break;
            }
        }
        Some(())
    }

    /// A side moves first as often as it has wins, so a draw is seldom just a piece that hangs.
    fn draw_start(&mut self, material: Material) -> Option<Known> {
        let table = self.tables.table(material)?;
        let counts = |turn: Color| table.summary.counts[turn.index()];
        let wins = |&turn: &Color| counts(turn)[TableResult::Win as usize] + 1;
        let turn = *Color::ALL.choose_weighted(&mut self.rng, wins).ok()?;
        let is_draw = self.rng.random_bool(DRAW_SHARE);
        let result = if is_draw { TableResult::Draw } else { TableResult::Win };
        if counts(turn)[result as usize] * (MOST_TRIES as u64) < counts(turn).iter().sum() {
            return None;
        }
        let count = 1 << self.rng.random_range(0..=MOST_LOG_CANDIDATES);
        let candidates = (0..count)
            .filter_map(|_| {
                self.tables.random_position(material, (turn, result), MOST_TRIES, &mut self.rng)
            })
            .filter_map(|position| Known::new(position, &self.tables))
            .filter(|it| it.is_slow() && !it.position.in_check());
        candidates.max_by_key(|it| {
            let score = self.player.score_after_captures(&it.position);
            if is_draw { score.abs() } else { -score }
        })
    }

    /// Returns the net's error, if the position is quiet enough to be kept.
    fn keep(&mut self, known: &Known) -> Option<f32> {
        self.player.is_quiet(known, &self.tables).then_some(())?;
        let target = self.targets.of(known, &self.tables);
        let error = expectation(self.player.score(&known.position)) - target;
        self.squared_errors += error * error;
        self.samples.push(Sample::new(&known.position, None, target));
        Some(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Shape;
    use crate::train::trainer::Model;

    fn samples(network: &Arc<Network>, material: &str) -> Vec<Sample> {
        let (tables, network) = (&Tables::built_in(), Arc::clone(network));
        let sampling =
            TableSampling { tables, network, most_positions: 4000, discount: 0.005, seed: 1 };
        sampling.samples_of(material.parse().unwrap())
    }

    #[test]
    fn every_target_has_the_result_of_the_table_and_every_result_occurs() {
        for material in ["KR-KAABB", "KN-KB", "KN-KP"] {
            let mut counts = [0; 3];
            for sample in samples(&Network::embedded(), material) {
                let position = sample.board.to_setup().to_position().unwrap();
                let result = Tables::built_in().value(&position).unwrap().result;
                let lead = (sample.target() * 1000.0).round() as i32 - 500;
                assert_eq!(lead.signum(), result as i32 - 1, "{position}");
                assert!(!position.in_check(), "{position}");
                counts[result as usize] += 1;
            }
            assert!(counts.iter().all(|&count| count > 10), "{material}: {counts:?}");
        }
    }

    #[test]
    fn a_table_gives_more_positions_the_worse_the_net_knows_it() {
        let counter = Model::material(Shape::new(1, 32, 1).unwrap(), 1).quantise().unwrap();
        let [trained, untrained] =
            [Network::embedded(), counter.into()].map(|it| samples(&it, "KC-KA").len());
        assert!(2 * trained < untrained, "{trained} {untrained}");
    }
}
