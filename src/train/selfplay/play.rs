//! One game of self-play.

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Recipe;
use super::adjudication::{Adjudication, finish_by_tables};
use super::take_backs::TakeBacks;
use crate::board::Move;
use crate::rules::Game;
use crate::search::{HashError, Limits, Score, Searcher, Signals};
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
    /// The recipe's tables, opened anew so that what is read from them can be let go.
    tables: Arc<Tables>,
    net: u32,
}

impl<'a> SelfPlayer<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self, HashError> {
        let mut searcher = Searcher::new(Arc::clone(&recipe.network), recipe.hash_mebibytes())?;
        let tables = Arc::new(recipe.tables.emptied());
        searcher.set_tables(Arc::clone(&tables));
        Ok(Self { recipe, searcher, tables, net: recipe.network.checksum() })
    }

    pub fn play(&mut self, number: u32) -> TrainingGame {
        let (opening, origin) = (self.open(number), self.origin(number));
        let mut take_backs = TakeBacks::default();
        opening.play_out(Adjudication::of(origin), origin, |so_far| {
            let limits = self.node_limits(take_backs.nodes_factor(so_far.plies.len()));
            let (mv, score) = self.choose(&so_far.game, limits);
            match take_backs.find(&so_far.game, &so_far.plies, score.raw() as i16) {
                Some(ply) => so_far.go_back_to(ply),
                None => so_far.push(mv, score),
            }
        })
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
    pub fn open(&mut self, number: u32) -> GameSoFar {
        // A net that calls every position lopsided must not keep us here for ever.
        const MOST_TRIES: u32 = 100;
        let mut rng = ChaCha8Rng::seed_from_u64(self.recipe.seed);
        rng.set_stream(number.into());
        self.forget();
        if let Some(emptied) = self.tables.emptied_if_full() {
            self.tables = emptied.into();
            self.searcher.set_tables(Arc::clone(&self.tables));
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
                    || is_open()
                        && kind.is_worth_playing(self.choose(&game, self.node_limits(1)).1))
            {
                return GameSoFar { game, plies: Vec::new(), tables: Arc::clone(&self.tables) };
            }
        }
    }

    /// The recipe's nodes, times `factor`.
    pub fn node_limits(&self, factor: u64) -> Limits {
        let soft_nodes = factor * u64::from(self.recipe.soft_nodes);
        let nodes = Some(HARD_NODES_FACTOR * soft_nodes);
        Limits { soft_nodes: Some(soft_nodes), nodes, ..Limits::default() }
    }

    /// The game must not be over.
    pub fn choose(&mut self, game: &Game, limits: Limits) -> (Move, Score) {
        let report = self.searcher.search(game, &limits.into(), &Signals::new());
        (report.lines[0].moves[0], report.lines[0].score)
    }
}

/// A game that has not been given its result yet.
#[derive(Clone)]
pub struct GameSoFar {
    game: Game,
    plies: Vec<(Move, i16)>,
    tables: Arc<Tables>,
}

impl GameSoFar {
    #[cfg(feature = "tune")]
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn push(&mut self, mv: Move, score: Score) {
        self.plies.push((mv, score.raw() as i16));
        self.game.push(mv);
    }

    fn go_back_to(&mut self, ply: usize) {
        for _ in self.plies.drain(ply..) {
            self.game.undo();
        }
    }

    /// Calls `step` until the game is over.
    pub fn play_out(
        mut self,
        adjudication: Adjudication,
        origin: Origin,
        mut step: impl FnMut(&mut Self),
    ) -> TrainingGame {
        let finish = loop {
            let Self { game, plies, tables } = &self;
            let by_tables = || finish_by_tables(tables, game).filter(|_| !plies.is_empty());
            if let Some(finish) = adjudication.finish(game, plies).or_else(by_tables) {
                break finish;
            }
            step(&mut self);
        };
        TrainingGame { origin, start: *self.game.position_at(0), finish, plies: self.plies }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Network;
    use crate::nnue::features::is_ending;
    use crate::rules::Rules;
    use crate::train::selfplay::Starts;
    use crate::train::trainer::expectation;

    fn recipe(endings: f32, soft_nodes: u32) -> Recipe {
        Recipe {
            network: Network::embedded(),
            tables: Tables::built_in(),
            rules: Rules::default(),
            starts: Starts::new(endings),
            soft_nodes,
            seed: 1,
        }
    }

    #[test]
    fn endings_have_the_share_of_the_games_that_is_asked_for() {
        for (share, expected) in [(0.0, 0..=0), (0.25, 35..=65), (1.0, 200..=200)] {
            let recipe = recipe(share, 1);
            let mut player = SelfPlayer::new(&recipe).unwrap();
            let starts = (0..200).map(|number| *player.open(number).game.position());
            let endings = starts.filter(|it| it.attacking_pieces().len() <= 6).count();
            assert!(expected.contains(&endings), "{endings} at {share}");
        }
    }

    /// The blunders of 20 games with take-backs and without, in endings or before them.
    fn blunders(in_endings: bool) -> [usize; 2] {
        let recipe = recipe(if in_endings { 1.0 } else { 0.0 }, 50);
        let mut player = SelfPlayer::new(&recipe).unwrap();
        let blunders = |game: TrainingGame| {
            let plies = game.positions().zip(&game.plies);
            let scores: Vec<_> = plies
                .filter(|(position, _)| is_ending(position) == in_endings)
                .map(|(_, &(_, score))| expectation(score.into()))
                .collect();
            scores.windows(2).filter(|pair| pair[0] + pair[1] > 1.15).count()
        };
        let [mut with, mut without] = [0; 2];
        for number in 0..20 {
            with += blunders(player.play(number));
            let origin = player.origin(number);
            without += blunders(player.open(number).play_out(
                Adjudication::of(origin),
                origin,
                |so_far| {
                    let (mv, score) = player.choose(&so_far.game, player.node_limits(1));
                    so_far.push(mv, score);
                },
            ));
        }
        [with, without]
    }

    #[test]
    fn few_blunders_are_left_in_an_ending() {
        let [with, without] = blunders(true);
        assert!(4 * with < without, "{with} {without}");
    }

    #[test]
    fn the_blunders_of_a_middlegame_stand() {
        let [with, without] = blunders(false);
        assert!(with == without && with > 20, "{with} {without}");
    }
}
