//! The player behind both protocols: its options, its position, and its answer to a `go`.
//!
//! Everything here runs on the caller's thread and speaks in types, not in protocol text.

mod answer;
mod books;
mod go_mate;
mod go_params;
mod options;

use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

pub(crate) use self::answer::{Answer, NoMove};
use self::books::Books;
pub(crate) use self::go_params::GoParams;
pub(crate) use self::options::{DEFAULT_HASH, MAX_THREADS, Options, THREAD_MEBIBYTES};
use crate::board::Move;
use crate::nnue::{NetError, Network};
use crate::rules::Game;
use crate::search::{
    HashError, ProgressListener, Report, Request, Score, Searcher, Signals, Skill, TtView,
};
use crate::sys::{FreeMemory, NotEnoughMemory};
use crate::tables::Tables;

#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum MemoryError {
    #[error(transparent)]
    Refused(#[from] HashError),
    #[error(transparent)]
    NotFree(#[from] NotEnoughMemory),
}

pub(crate) struct Engine {
    /// The options that take effect with the next search. The others have methods.
    pub options: Options,
    pub books: Books,
    searcher: Searcher,
    hash_mebibytes: usize,
    threads: usize,
    is_warm: bool,
    /// None after a position was refused, so that a stale one is never searched.
    game: Option<Game>,
    banned: Vec<Move>,
}

impl Engine {
    /// An engine at the start position, with the embedded net.
    pub fn new() -> Result<Self, HashError> {
        Ok(Self {
            options: Options::default(),
            books: Books::default(),
            searcher: Searcher::new(Network::embedded(), DEFAULT_HASH)?,
            hash_mebibytes: DEFAULT_HASH,
            threads: 1,
            is_warm: false,
            game: Some(Game::default()),
            banned: Vec::new(),
        })
    }

    /// Some GUIs repeat their options before every move, so an unchanged size keeps the table.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), MemoryError> {
        if mebibytes != self.hash_mebibytes {
            let held = if self.is_warm { self.hash_mebibytes } else { 0 };
            FreeMemory::now().after_freeing(held).check(mebibytes)?;
            self.searcher.set_hash(mebibytes)?;
            self.hash_mebibytes = mebibytes;
            self.is_warm = false;
        }
        Ok(())
    }

    /// Does now what would otherwise slow the next search down. Call it when no clock runs.
    pub fn warm_up(&mut self) {
        if !std::mem::replace(&mut self.is_warm, true) {
            self.searcher.warm_up();
        }
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), NotEnoughMemory> {
        self.free_memory().check(threads.saturating_sub(self.threads) * THREAD_MEBIBYTES)?;
        self.searcher.set_threads(threads);
        self.threads = threads;
        Ok(())
    }

    /// What is free beside the hash table, which the system provides only as it is touched.
    fn free_memory(&self) -> FreeMemory {
        let promised = if self.is_warm { 0 } else { self.hash_mebibytes };
        FreeMemory { mebibytes: FreeMemory::now().mebibytes.saturating_sub(promised) }
    }

    /// Changes to the net in a file, or else to the embedded one. A bad file changes nothing.
    pub fn load_network(&mut self, path: Option<&Path>) -> Result<Arc<Network>, NetError> {
        let network = match path {
            Some(path) => Arc::new(Network::load(path)?),
            None => Network::embedded(),
        };
        self.searcher.set_network(Arc::clone(&network));
        Ok(network)
    }

    pub fn set_tables(&mut self, tables: Arc<Tables>) {
        self.searcher.set_tables(tables);
    }

    pub fn tables(&self) -> &Tables {
        self.searcher.tables()
    }

    /// For what happens within the long iterations of later searches.
    pub fn on_progress(&mut self, listener: Box<ProgressListener>) {
        self.searcher.on_progress = Some(listener);
    }

    /// Forgets what earlier searches found.
    pub fn forget(&mut self) {
        self.searcher.forget();
    }

    pub fn tt_view(&self) -> TtView {
        self.searcher.tt_view()
    }

    /// The current game, under the rules that the options now name.
    pub fn game(&mut self) -> Option<&Game> {
        let game = self.game.as_mut()?;
        game.set_rules(self.options.rules);
        Some(game)
    }

    /// Leaves the engine with no position and no banned moves.
    pub fn take_game(&mut self) -> Option<Game> {
        self.banned.clear();
        self.game.take()
    }

    pub fn set_game(&mut self, game: Game) {
        self.banned.clear();
        self.game = Some(game);
    }

    /// Forbids a move in the current position.
    pub fn ban(&mut self, mv: Move) {
        if !self.banned.contains(&mv) {
            self.banned.push(mv);
        }
    }

    /// The net's score of the current position, with no search.
    pub fn evaluate(&self) -> Option<Score> {
        self.game.as_ref().map(|game| self.searcher.evaluate(game.position()))
    }

    /// Searches until a limit or a signal ends it. `listener` gets every report, the final one too.
    /// A move from the book comes at once, with no report.
    pub fn go(
        &mut self,
        params: &GoParams,
        signals: &Signals,
        mut listener: impl FnMut(&Report),
    ) -> Result<Answer, NoMove> {
        let request = self.request(params)?;
        let game = self.game.as_mut().ok_or(NoMove::NoPosition)?;
        if params.allows_book && params.mate.is_none() && request.multi_pv == 1 && !request.exact {
            let seed = self.options.next_seed();
            if let Some(answer) = self.books.answer(game, request.only.as_deref(), seed) {
                return Ok(answer);
            }
        }
        self.searcher.mate_finder = Some(go_mate::find_mate);
        let report = self.searcher.search_with(game, &request, signals, &mut listener);
        listener(&report);
        let line = report.lines.first().ok_or(NoMove::AllExcluded)?;
        Ok(Answer::new(line, game, &self.searcher.tt_view()))
    }

    fn request(&mut self, params: &GoParams) -> Result<Request, NoMove> {
        let game = self.game().ok_or(NoMove::NoPosition)?;
        let (turn, legal) = (game.position().turn(), game.position().legal_moves());
        if legal.is_empty() {
            return Err(NoMove::Mated);
        }
        let is_allowed = |mv: &Move| {
            !self.banned.contains(mv) && params.only.as_ref().is_none_or(|only| only.contains(mv))
        };
        let allowed: Vec<_> = legal.iter().copied().filter(is_allowed).collect();
        if allowed.is_empty() {
            return Err(NoMove::AllExcluded);
        }
        let mut request = Request::from(params.limits(turn, self.options.move_overhead));
        request.multi_pv = self.options.multi_pv;
        request.exact = self.options.exact;
        request.ignores_tables = !self.options.uses_tables;
        // A handicap is for games. Analysis and a search for mate get the full strength.
        if params.is_bounded() && params.mate.is_none() && self.options.skill != Skill::FULL {
            request.skill = self.options.skill;
            request.seed = self.options.next_seed();
        }
        request.only = (allowed.len() < legal.len()).then_some(allowed);
        Ok(request)
    }
}
