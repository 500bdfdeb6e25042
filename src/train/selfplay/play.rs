//! One game of self-play.

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Recipe;
use super::adjudication::{Adjudication, finish_by_tables};
use crate::board::Move;
use crate::rules::Game;
use crate::search::{Clock, HashError, Limits, Score, Searcher, Signals};
use crate::tables::Tables;
use crate::train::game_file::{Origin, TrainingGame};

/// The hash table has a mebibyte for each so many nodes of a move. One alone stays in the cache.
const NODES_PER_MEBIBYTE: u32 = 10_000;
const MOST_MEBIBYTES: u32 = 256;
/// An iteration is cut off at this many times the soft limit.
const HARD_NODES_FACTOR: u64 = 8;

impl Recipe {
    /// The size of each player's hash table.
    pub fn hash_mebibytes(&self) -> usize {
        (self.soft_nodes / NODES_PER_MEBIBYTE).clamp(1, MOST_MEBIBYTES) as usize
    }
}

pub struct SelfPlayer<'a> {
    recipe: &'a Recipe,
    searcher: Searcher,
    /// Those of the recipe, emptied whenever they hold too much memory.
    tables: Arc<Tables>,
    net: u32,
}

impl<'a> SelfPlayer<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self, HashError> {
        let mut searcher = Searcher::new(Arc::clone(&recipe.network), recipe.hash_mebibytes())?;
        searcher.set_tables(Arc::clone(&recipe.tables));
        Ok(Self {
            recipe,
            searcher,
            tables: Arc::clone(&recipe.tables),
            net: recipe.network.checksum(),
        })
    }

    pub fn play(&mut self, number: u32) -> TrainingGame {
        let (opening, origin) = (self.open(number), self.origin(number));
        opening.play_out(Adjudication::of(origin), origin, |game| self.choose(game, None))
    }

    pub fn origin(&self, number: u32) -> Origin {
        let Recipe { seed, soft_nodes, rules, .. } = *self.recipe;
        let rule_set = rules.set.name().as_bytes()[0];
        Origin { seed, number, net: self.net, soft_nodes, rule_set }
    }

    pub fn forget(&mut self) {
        self.searcher.forget();
    }

    /// Draws starts until one is not over, and worth playing.
    pub fn open(&mut self, number: u32) -> NewGame {
        // A net that calls every position lopsided must not keep us here for ever.
        const MOST_TRIES: u32 = 100;
        let mut rng = ChaCha8Rng::seed_from_u64(self.recipe.seed);
        rng.set_stream(number.into());
        self.forget();
        if let Some(emptied) = self.tables.emptied_if_full() {
            self.tables = emptied.into();
        }
        let (kind, mut tries) = (self.recipe.starts.draw_kind(&mut rng), 0);
        loop {
            let start = self.recipe.starts.draw(kind, &self.recipe.network, &mut rng);
            let mut setup = start.to_setup();
            setup.plies_since_capture = 0;
            let game = Game::new(setup.to_position().unwrap_or(start), self.recipe.rules);
            tries += 1;
            let is_open = || finish_by_tables(&self.tables, &game).is_none();
            if game.outcome().is_none()
                && (tries > MOST_TRIES
                    || is_open() && kind.is_worth_playing(self.choose(&game, None).1))
            {
                return NewGame { game, tables: Arc::clone(&self.tables) };
            }
        }
    }

    /// The game must not be over. With a `clock`, that limits the search in place of the nodes.
    pub fn choose(&mut self, game: &Game, clock: Option<Clock>) -> (Move, Score) {
        let soft_nodes = clock.is_none().then_some(u64::from(self.recipe.soft_nodes));
        let nodes = soft_nodes.map(|soft_nodes| HARD_NODES_FACTOR * soft_nodes);
        let limits = Limits { soft_nodes, nodes, clock, ..Limits::default() };
        let report = self.searcher.search(game, &limits.into(), &Signals::new());
        (report.lines[0].moves[0], report.lines[0].score)
    }
}

/// A game that is about to begin.
#[derive(Clone)]
pub struct NewGame {
    game: Game,
    tables: Arc<Tables>,
}

impl NewGame {
    pub fn play_out(
        self,
        adjudication: Adjudication,
        origin: Origin,
        mut choose: impl FnMut(&Game) -> (Move, Score),
    ) -> TrainingGame {
        let mut game = self.game;
        let mut plies = Vec::new();
        let finish = loop {
            let by_tables = || finish_by_tables(&self.tables, &game).filter(|_| !plies.is_empty());
            if let Some(finish) = adjudication.finish(&game, &plies).or_else(by_tables) {
                break finish;
            }
            let (mv, score) = choose(&game);
            plies.push((mv, score.raw() as i16));
            game.push(mv);
        };
        TrainingGame { origin, start: *game.position_at(0), finish, plies }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Network;
    use crate::rules::Rules;
    use crate::train::selfplay::Starts;

    #[test]
    fn endings_have_the_share_of_the_games_that_is_asked_for() {
        for (share, expected) in [(0.0, 0..=0), (0.25, 35..=65), (1.0, 200..=200)] {
            let recipe = Recipe {
                network: Network::embedded(),
                tables: Tables::built_in(),
                rules: Rules::default(),
                starts: Starts::new(share),
                soft_nodes: 1,
                seed: 1,
            };
            let mut player = SelfPlayer::new(&recipe).unwrap();
            let starts = (0..200).map(|number| *player.open(number).game.position());
            let endings = starts.filter(|it| it.attacking_pieces().len() <= 6).count();
            assert!(expected.contains(&endings), "{endings} at {share}");
        }
    }
}
