//! One game of self-play.

use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Recipe;
use crate::board::{Color, Move};
use crate::lab::game_file::{Finish, Origin, TrainingGame};
use crate::limits::{Limits, Signals};
use crate::rules::Game;
use crate::search::{HashError, Request, Score, Searcher};

/// Small enough to stay in the cache, and a game of short searches needs no more.
pub const HASH_MEBIBYTES: usize = 1;
/// An iteration is cut off at this many times the soft limit.
const HARD_NODES_FACTOR: u64 = 8;
const MAX_PLIES: usize = 400;
/// A game is abandoned after more than this many plies without a capture: its positions have become alike.
const STALE_PLIES: u16 = 30;
/// A game is won once a side has led by this much, in the net's units, for this many plies.
const WON_LEAD: i16 = 1400;
const WON_PLIES: usize = 4;
/// A game is drawn once it has been this level, and without a capture, for this many plies.
const LEVEL_LEAD: i16 = 40;
const LEVEL_PLIES: usize = 20;

pub struct Player<'a> {
    recipe: &'a Recipe,
    searcher: Searcher,
    request: Request,
    net: u32,
}

impl<'a> Player<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self, HashError> {
        let soft_nodes = u64::from(recipe.soft_nodes);
        let limits = Limits {
            soft_nodes: Some(soft_nodes),
            nodes: Some(HARD_NODES_FACTOR * soft_nodes),
            ..Limits::default()
        };
        let searcher = Searcher::new(Arc::clone(&recipe.network), HASH_MEBIBYTES)?;
        Ok(Self { recipe, searcher, request: limits.into(), net: recipe.network.checksum() })
    }

    pub fn play(&mut self, number: u32) -> TrainingGame {
        let opening = self.open(number);
        opening.play_out(self.origin(number), |game| self.choose(game))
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
    pub fn open(&mut self, number: u32) -> Opening {
        // A net that calls every position lopsided must not keep us here for ever.
        const PATIENCE: u32 = 100;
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
            if game.outcome().is_none()
                && (tries > PATIENCE || start.is_worth_playing(self.choose(&game).1))
            {
                return Opening { game, is_ending: start.is_ending };
            }
        }
    }

    /// The game must not be over.
    pub fn choose(&mut self, game: &Game) -> (Move, Score) {
        let report = self.searcher.search(game, &self.request, &Signals::new());
        (report.lines[0].moves[0], report.lines[0].score)
    }
}

/// A game that is about to begin.
#[derive(Clone)]
pub struct Opening {
    game: Game,
    is_ending: bool,
}

impl Opening {
    pub fn play_out(
        self,
        origin: Origin,
        mut choose: impl FnMut(&Game) -> (Move, Score),
    ) -> TrainingGame {
        let Self { mut game, is_ending } = self;
        let may_cut_short = !is_ending && !origin.is_played_out();
        let mut plies = Vec::new();
        let finish = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.loser.map_or(Finish::Drawn, Finish::LostBy);
            }
            if plies.len() == MAX_PLIES || is_dead_level(&game, &plies) {
                break Finish::Drawn;
            }
            if may_cut_short && let Some(finish) = early_finish(&game, &plies) {
                break finish;
            }
            let (mv, score) = choose(&game);
            plies.push((mv, score.raw() as i16));
            game.push(mv);
        };
        TrainingGame { origin, start: *game.position_at(0), finish, plies }
    }
}

fn is_dead_level(game: &Game, plies: &[(Move, i16)]) -> bool {
    usize::from(game.position().plies_since_capture()) >= LEVEL_PLIES
        && plies
            .last_chunk::<LEVEL_PLIES>()
            .is_some_and(|last| last.iter().all(|(_, score)| score.abs() <= LEVEL_LEAD))
}

fn early_finish(game: &Game, plies: &[(Move, i16)]) -> Option<Finish> {
    let is_stale = game.position().plies_since_capture() > STALE_PLIES;
    hopeless_side(game, plies).map(Finish::LostBy).or(is_stale.then_some(Finish::Abandoned))
}

fn hopeless_side(game: &Game, plies: &[(Move, i16)]) -> Option<Color> {
    let last = plies.last_chunk::<WON_PLIES>()?;
    let turn = game.position().turn();
    let movers = [!turn, turn].into_iter().cycle();
    Color::ALL.into_iter().find(|&side| {
        let mut scores = last.iter().rev().zip(movers.clone());
        scores.all(
            |(&(_, score), mover)| {
                if mover == side { score <= -WON_LEAD } else { score >= WON_LEAD }
            },
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_game_is_cut_short_once_it_is_hopeless_or_stale() {
        let finish = |plies_since_capture: u16, lead: i16| {
            let fen = format!("3k4r/9/9/9/9/9/9/9/9/R3K4 w - - {plies_since_capture} 50");
            let game = Game::new(fen.parse().unwrap(), Rules::default());
            let plies = [lead, -lead, lead, -lead].map(|score| ("a0a1".parse().unwrap(), score));
            early_finish(&game, &plies)
        };
        assert_eq!(finish(STALE_PLIES, WON_LEAD - 1), None);
        assert_eq!(finish(STALE_PLIES + 1, WON_LEAD - 1), Some(Finish::Abandoned));
        assert_eq!(finish(STALE_PLIES + 1, WON_LEAD), Some(Finish::LostBy(Color::Black)));
    }
}
