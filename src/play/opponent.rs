//! The engine's part: its moves, its hints and its answer to an offer of a draw.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::board::Move;
use crate::engine::{Answer, Engine, GoParams};
use crate::rules::Game;
use crate::search::{Signals, Skill};
use crate::tables::Tables;

/// For a hint and for a draw offer, which are weighed at full strength whatever the level.
const ADVICE_NODES: u64 = 300_000;
/// The expected scores up to which the engine takes a draw: at any time, and late in the game.
const WORSE: f64 = 0.4;
const LEVEL: f64 = 0.55;
/// It is late from this move on, or with no more rooks, horses and cannons than this.
const LATE_MOVE: u16 = 25;
const LATE_MAJOR_PIECES: usize = 4;

pub(crate) struct Opponent {
    engine: Engine,
    move_time: Duration,
    has_own_book: bool,
    tables: Arc<Tables>,
}

impl Opponent {
    pub fn new(
        move_time: Duration,
        seed: Option<u64>,
        book: Option<&Path>,
        tables: Arc<Tables>,
    ) -> Result<Self> {
        let mut engine = Engine::new()?;
        engine.set_tables(Arc::clone(&tables));
        engine.options.seed = seed;
        let failures = engine.books.load(book.into_iter().map(Into::into).collect());
        match failures.first() {
            Some((path, error)) => Err(anyhow!("cannot use {}: {error}", path.display())),
            None => Ok(Self { engine, move_time, has_own_book: book.is_some(), tables }),
        }
    }

    pub(super) fn tables(&self) -> Arc<Tables> {
        Arc::clone(&self.tables)
    }

    pub(super) fn reply(&mut self, game: &Game, skill: Skill) -> Result<Move> {
        let allows_book = self.has_own_book || game.plies() < skill.book_plies();
        let params =
            GoParams { move_time: Some(self.move_time), allows_book, ..GoParams::default() };
        Ok(self.think(game, skill, &params)?.0.best)
    }

    pub(super) fn hint(&mut self, game: &Game) -> Result<Answer> {
        let params =
            GoParams { nodes: Some(ADVICE_NODES), allows_book: true, ..GoParams::default() };
        Ok(self.think(game, Skill::FULL, &params)?.0)
    }

    /// Of an offer by the side to move.
    pub(super) fn accepts_draw(&mut self, game: &Game) -> Result<bool> {
        let params = GoParams { nodes: Some(ADVICE_NODES), ..GoParams::default() };
        let own = self.think(game, Skill::FULL, &params)?.1.map(|movers| 1.0 - movers);
        let position = game.position();
        let is_late = position.move_number() >= LATE_MOVE
            || position.major_pieces().len() <= LATE_MAJOR_PIECES;
        Ok(own.is_some_and(|own| own <= if is_late { LEVEL } else { WORSE }))
    }

    /// With the score that the mover can expect, if there was a search.
    fn think(
        &mut self,
        game: &Game,
        skill: Skill,
        params: &GoParams,
    ) -> Result<(Answer, Option<f64>)> {
        self.engine.options.rules = game.rules();
        self.engine.options.skill = skill;
        self.engine.set_game(game.clone());
        let mut expectation = None;
        let answer = self.engine.go(params, &Signals::new(), |report| {
            expectation = report.lines.first().map(|line| line.score.expectation());
        });
        Ok((answer.map_err(|_| anyhow!("there is no legal move"))?, expectation))
    }
}
