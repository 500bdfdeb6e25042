//! Makes openings: random plies, kept when our search finds the result slightly unbalanced.
//!
//! Level openings are mostly drawn and lopsided ones are won by either engine; neither kind tells
//! two engines apart.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::board::Move;
use crate::nnue::Network;
use crate::rules::Game;
use crate::search::{Limits, Searcher, Signals};

/// The scale of [`OpeningGenerator::lead`].
const HORSE_IN_LEADS: u16 = 100;
const HASH_MEBIBYTES: usize = 1;
/// A first search with this fraction of the nodes throws most candidates out cheaply.
const PREFILTER_DIVISOR: u64 = 16;
/// Candidates tried at once, on all threads.
const BATCH: u64 = 256;
const MAX_BARREN_BATCHES: u32 = 20;

/// The same recipe and net give the same openings on any number of threads.
pub struct OpeningGenerator {
    pub seed: u64,
    pub plies: u8,
    pub nodes: u64,
    /// By how much either side must lead, a horse being 100.
    pub lead: RangeInclusive<i32>,
    pub network: Arc<Network>,
}

impl OpeningGenerator {
    /// Hands `count` openings to `found`. No two reach one position, or mirror images.
    pub fn make(&self, count: usize, mut found: impl FnMut(&[Move]) -> Result<()>) -> Result<()> {
        let mut seen = HashSet::new();
        let (mut first, mut barren_batches) = (0, 0);
        while seen.len() < count {
            let made = seen.len();
            ensure!(
                barren_batches < MAX_BARREN_BATCHES,
                "found only {made} openings; allow more plies or a wider range of leads"
            );
            for game in self.try_batch(first)? {
                let key = game.position().key().min(game.position().mirrored().key());
                if seen.len() < count && seen.insert(key) {
                    found(&game.moves().collect::<Vec<_>>())?;
                }
            }
            barren_batches = if seen.len() == made { barren_batches + 1 } else { 0 };
            first += BATCH;
        }
        Ok(())
    }

    fn try_batch(&self, first: u64) -> Result<Vec<Game>> {
        let new_searcher = || Searcher::new(Arc::clone(&self.network), HASH_MEBIBYTES);
        let tried =
            (first..first + BATCH).into_par_iter().map_init(new_searcher, |searcher, number| {
                let searcher = searcher.as_mut().map_err(|error| anyhow::anyhow!("{error}"))?;
                Ok(self.candidate(number).filter(|game| self.suits(game, searcher)))
            });
        tried.filter_map(Result::transpose).collect()
    }

    fn candidate(&self, number: u64) -> Option<Game> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(number);
        let mut game = Game::default();
        for _ in 0..self.plies {
            game.push(*game.position().legal_moves().choose(&mut random)?);
        }
        (game.outcome().is_none() && !game.position().in_check()).then_some(game)
    }

    /// The lead must show at two depths, and must not hang on a capture that is still to be made.
    fn suits(&self, game: &Game, searcher: &mut Searcher) -> bool {
        searcher.forget();
        [self.nodes.div_ceil(PREFILTER_DIVISOR), self.nodes].into_iter().all(|nodes| {
            let report = searcher.search(game, &Limits::nodes(nodes).into(), &Signals::new());
            report.lines.first().is_some_and(|line| {
                let lead = line.score.scaled(HORSE_IN_LEADS).abs();
                self.lead.contains(&lead) && !game.position().is_capture(line.moves[0])
            })
        })
    }
}
