//! Adds games up.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::played_game::{Forfeit, PlayedGame};
use crate::board::Color;
use crate::elo::Pairs;

/// One engine's results against another, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// Losses by each of [`Forfeit::ALL`].
    pub faults: [u64; Forfeit::ALL.len()],
}

impl Results {
    pub fn plus(mut self, other: &Self) -> Self {
        let add = |sums: &mut [u64], terms: &[u64]| {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        };
        add(&mut self.games, &other.games);
        add(&mut self.pairs.0, &other.pairs.0);
        add(&mut self.faults, &other.faults);
        self
    }
}

/// A game that waits for the other game of its pair.
struct Half {
    red_half_points: usize,
    fingerprint: u64,
}

#[derive(Default)]
pub struct Standings {
    pub(super) names: Vec<String>,
    /// By engine and opponent.
    pub(super) results: BTreeMap<(usize, usize), Results>,
    pub(super) reasons: BTreeMap<String, u64>,
    /// Pairs that went move for move like an earlier pair, and so are no new evidence.
    pub(super) repeated_pairs: u64,
    /// By run, round, Red and Black.
    halves: HashMap<(usize, u64, usize, usize), Vec<Half>>,
    pair_fingerprints: HashSet<[u64; 2]>,
}

impl Standings {
    /// The engine's number. Engines are listed, and pairings seen, in the order of entry.
    pub fn enter(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    pub fn engines(&self) -> usize {
        self.names.len()
    }

    /// Counts a game. Only games of the same `run` make pairs.
    pub fn add(&mut self, run: usize, game: &PlayedGame) {
        let (red, black) = (self.enter(&game.red), self.enter(&game.black));
        let result = game.ending.result;
        for (color, sides) in [(Color::Red, (red, black)), (Color::Black, (black, red))] {
            let tally = self.results.entry(sides).or_default();
            tally.games[result.half_points(color)] += 1;
            if let Some(fault) = game.ending.fault().filter(|_| result.loser() == Some(color)) {
                tally.faults[fault as usize] += 1;
            }
        }
        *self.reasons.entry(game.ending.reason.clone()).or_default() += 1;

        let half = Half {
            red_half_points: result.half_points(Color::Red),
            fingerprint: game.fingerprint(),
        };
        match self.halves.get_mut(&(run, game.round, black, red)).and_then(Vec::pop) {
            Some(other) => self.add_pair(red, black, &half, &other),
            None => self.halves.entry((run, game.round, red, black)).or_default().push(half),
        }
    }

    /// `engine` had Red in the first game and `opponent` in the second.
    fn add_pair(&mut self, engine: usize, opponent: usize, first: &Half, second: &Half) {
        for (sides, own, other) in
            [((engine, opponent), first, second), ((opponent, engine), second, first)]
        {
            let half_points = own.red_half_points + 2 - other.red_half_points;
            self.results.entry(sides).or_default().pairs.0[half_points] += 1;
        }
        let mut fingerprints = [first.fingerprint, second.fingerprint];
        fingerprints.sort_unstable();
        self.repeated_pairs += u64::from(!self.pair_fingerprints.insert(fingerprints));
    }
}
