//! One game of self-play.

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Recipe;
use super::adjudication::{Adjudication, finish_by_tables};
use crate::board::{Color, Move};
use crate::rules::Game;
use crate::search::{HashError, Limits, Request, Score, Searcher, Signals};
use crate::tables::Tables;
use crate::train::game_file::{Origin, TrainingGame};

/// Small enough to stay in the cache, and a game of short searches needs no more.
pub const HASH_MEBIBYTES: usize = 1;
/// An iteration is cut off at this many times the soft limit.
const HARD_NODES_FACTOR: u64 = 8;

pub struct SelfPlayer<'a> {
    recipe: &'a Recipe,
    searcher: Searcher,
    request: Request,
    net: u32,
}

impl<'a> SelfPlayer<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self, HashError> {
        let mut searcher = Searcher::new(Arc::clone(&recipe.network), HASH_MEBIBYTES)?;
        searcher.set_tables(Arc::clone(&recipe.tables));
        let request = request_for(recipe.soft_nodes);
        Ok(Self { recipe, searcher, request, net: recipe.network.checksum() })
    }

    pub fn play(&mut self, number: u32) -> TrainingGame {
        let (opening, origin) = (self.open(number), self.origin(number));
        let Some(attacker_nodes) = self.recipe.attacker_nodes.filter(|_| opening.is_random_ending)
        else {
            return opening.play_out(origin, |game| self.choose(game));
        };
        let attack = request_for(attacker_nodes);
        opening.play_with(Adjudication::StrongerAttacker, origin, |game| {
            match game.position().turn() {
                Color::Red => best_move(&mut self.searcher, game, &attack),
                Color::Black => self.choose(game),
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
    pub fn open(&mut self, number: u32) -> NewGame {
        // A net that calls every position lopsided must not keep us here for ever.
        const MOST_TRIES: u32 = 100;
        let mut rng = ChaCha8Rng::seed_from_u64(self.recipe.seed);
        rng.set_stream(number.into());
        self.forget();
        let mut tries = 0;
        loop {
            let start = self.recipe.starts.draw(&self.recipe.network, &mut rng);
            let mut setup = start.position.to_setup();
            setup.plies_since_capture = 0;
            let game = Game::new(setup.to_position().unwrap_or(start.position), self.recipe.rules);
            tries += 1;
            let is_open = || finish_by_tables(&self.recipe.tables, &game).is_none();
            if game.outcome().is_none()
                && (tries > MOST_TRIES || is_open() && start.is_worth_playing(self.choose(&game).1))
            {
                let tables = Arc::clone(&self.recipe.tables);
                return NewGame { game, tables, is_random_ending: start.is_random_ending };
            }
        }
    }

    /// The game must not be over.
    pub fn choose(&mut self, game: &Game) -> (Move, Score) {
        best_move(&mut self.searcher, game, &self.request)
    }
}

fn request_for(soft_nodes: u32) -> Request {
    let soft_nodes = u64::from(soft_nodes);
    let nodes = Some(HARD_NODES_FACTOR * soft_nodes);
    Limits { soft_nodes: Some(soft_nodes), nodes, ..Limits::default() }.into()
}

fn best_move(searcher: &mut Searcher, game: &Game, request: &Request) -> (Move, Score) {
    let report = searcher.search(game, request, &Signals::new());
    (report.lines[0].moves[0], report.lines[0].score)
}

/// A game that is about to begin.
#[derive(Clone)]
pub struct NewGame {
    game: Game,
    tables: Arc<Tables>,
    is_random_ending: bool,
}

impl NewGame {
    pub fn play_out(
        self,
        origin: Origin,
        choose: impl FnMut(&Game) -> (Move, Score),
    ) -> TrainingGame {
        let adjudication =
            if origin.is_played_out() { Adjudication::Full } else { Adjudication::Short };
        self.play_with(adjudication, origin, choose)
    }

    fn play_with(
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
    use crate::train::game_file::Finish;
    use crate::train::selfplay::Starts;

    fn play(starts: Starts, attacker_nodes: Option<u32>, games: u32) -> Vec<TrainingGame> {
        let recipe = Recipe {
            network: Network::embedded(),
            tables: Tables::none().into(),
            rules: Rules::default(),
            starts,
            soft_nodes: 30,
            attacker_nodes,
            seed: 1,
        };
        let mut player = SelfPlayer::new(&recipe).unwrap();
        (0..games).map(|number| player.play(number)).collect()
    }

    #[test]
    fn an_attacker_with_more_nodes_wins_more_endings() {
        let wins = |attacker_nodes| {
            let starts = Starts::new(1.0).with_materials(vec!["RCr".parse().unwrap()]);
            let games = play(starts, Some(attacker_nodes), 40);
            games.iter().filter(|game| game.finish == Finish::LostBy(Color::Black)).count()
        };
        let (weak, strong) = (wins(1), wins(1000));
        assert!(strong > weak + 5, "{strong} against {weak}");
    }

    #[test]
    fn games_from_an_opening_have_no_attacker() {
        let [plain, other] = [None, Some(1000)].map(|nodes| play(Starts::new(0.0), nodes, 1));
        assert_eq!(plain[0].plies, other[0].plies);
    }
}
