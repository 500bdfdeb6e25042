//! The way into the search: its resources, and the threads that use them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::sampling::Sampling;
use super::table::Table;
use super::worker::{Memory, Shared, Worker};
use super::{Bound, HashError, Report, Score, Skill, hashing};
use crate::board::{Move, Position};
use crate::limits::{Limits, Signals, TimeBudget};
use crate::nnue::Network;
use crate::rules::{Game, Rules};

/// The table of a search below full strength.
const SAMPLING_MEBIBYTES: usize = 1;

/// What a search is to find. The default is the best move, with no limit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// When to end.
    pub limits: Limits,
    /// How many of the best moves get an exact score and a line; at least one does.
    pub multi_pv: usize,
    /// The root moves to choose among, if not all.
    pub only: Option<Vec<Move>>,
    /// Turns off every cut, reduction and extension that could change the score at a given depth.
    pub exact: bool,
    /// Below full strength, the first line is the move chosen, which need not be the best.
    pub skill: Skill,
    /// Decides the choices of a skill below full strength.
    pub seed: u64,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// Searches positions, and remembers what it learns until it is told to [`forget`](Self::forget).
///
/// ```
/// use chuhe::limits::{Limits, Signals};
/// use chuhe::nnue::Network;
/// use chuhe::rules::{Game, Rules};
/// use chuhe::search::Searcher;
///
/// let game = Game::new("4k4/R8/9/9/9/9/9/9/9/1R1K5 w".parse()?, Rules::default());
/// let mut limits = Limits::default();
/// limits.depth = Some(4);
/// let report = Searcher::new(Network::embedded(), 16)?.search(&game, &limits.into(), &Signals::new());
/// assert_eq!(report.lines[0].score.scaled(100), 29_999);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    network: Arc<Network>,
    table: Arc<Table>,
    /// One for each thread, the main thread's first.
    memories: Vec<Memory>,
    /// The rules and the exactness under which the table was filled.
    regime: Option<(Rules, bool)>,
}

impl Searcher {
    /// A searcher with one thread and a hash table of so many mebibytes.
    pub fn new(network: Arc<Network>, hash_mebibytes: usize) -> Result<Self, HashError> {
        let table = Arc::new(Table::new(hash_mebibytes)?);
        Ok(Self { memories: vec![Memory::new(&network)], network, table, regime: None })
    }

    /// Replaces the hash table with an empty one, or keeps it if there is no room for that.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), HashError> {
        self.table = Arc::new(Table::new(mebibytes)?);
        Ok(())
    }

    /// Makes the system provide the hash table's memory now, instead of on the first move's time.
    pub(crate) fn warm_up(&mut self) {
        self.table.touch();
    }

    /// Sets the number of threads, which is at least one.
    pub fn set_threads(&mut self, threads: usize) {
        self.memories.resize_with(threads.max(1), || Memory::new(&self.network));
    }

    /// Changes the net, and forgets what was learnt with the old one.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.memories.fill_with(|| Memory::new(&network));
        self.network = network;
        self.table.clear();
    }

    /// Makes the next search the same as that of a new searcher.
    pub fn forget(&mut self) {
        if self.regime.take().is_some() {
            self.table.clear();
            self.memories.iter_mut().for_each(Memory::forget);
        }
    }

    /// The net's score of `position`, with no search.
    pub fn evaluate(&self, position: &Position) -> Score {
        Score::of_net(self.network.evaluate(position))
    }

    pub(crate) fn network(&self) -> Arc<Network> {
        Arc::clone(&self.network)
    }

    /// A view of the present hash table, which another thread may use during a search.
    pub fn hash_view(&self) -> HashView {
        HashView(Arc::clone(&self.table))
    }

    /// Searches the current position of `game`, even one in which the rules have ended it.
    pub fn search(&mut self, game: &Game, request: &Request, signals: &Signals) -> Report {
        self.run(game, request, signals, |_| {})
    }

    /// Like [`search`](Self::search), and reports each iteration before the final one.
    pub fn search_with(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        mut listener: impl FnMut(&Report),
    ) -> Report {
        self.run(game, request, signals, |worker| listener(&worker.report()))
    }

    fn run(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        on_iteration: impl FnMut(&mut Worker),
    ) -> Report {
        let unlimited = (game.plies_to_move_limit() == 0).then(|| without_move_limit(game));
        let game = unlimited.as_ref().unwrap_or(game);
        if request.skill != Skill::FULL {
            let mut fresh = Self::new(Arc::clone(&self.network), SAMPLING_MEBIBYTES);
            return Sampling::new(fresh.as_mut().unwrap_or(self), game, request, signals).run();
        }
        let regime = (game.rules(), request.exact);
        if self.regime != Some(regime) {
            self.forget();
            self.regime = Some(regime);
        }
        let shared = &Shared {
            game,
            request,
            signals,
            budget: TimeBudget::new(&request.limits),
            table: self.table.begin_search(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let (main, helpers) =
            self.memories.split_first_mut().expect("there is at least one thread");
        let mut worker = Worker::new(shared, main);
        thread::scope(|scope| {
            for memory in helpers {
                let helper = move || Worker::new(shared, memory).assist();
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, helper) {
                    log::warn!("searching with fewer threads than asked for: {error}");
                    break;
                }
            }
            worker.lead(on_iteration);
            shared.finished.store(true, Relaxed);
        });
        worker.report()
    }
}

/// Whoever asks for a move past the limit has another one, and with ours all moves would draw.
fn without_move_limit(game: &Game) -> Game {
    let mut unlimited = game.clone();
    unlimited.set_rules(Rules { move_limit: 0, ..game.rules() });
    unlimited
}

/// Reads a searcher's hash table.
#[derive(Clone)]
pub struct HashView(Arc<Table>);

/// What the hash table holds about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// The best move found, which is legal.
    pub best: Option<Move>,
    /// The score, if one was stored.
    pub score: Option<(Score, Bound)>,
    /// The depth of the search that stored it.
    pub depth: u32,
}

impl HashView {
    /// What is stored about the current position of `game`.
    pub fn probe(&self, game: &Game) -> Option<Stored> {
        self.stored(hashing::key_of(game), game.position())
    }

    /// What is stored about `position` where it stands for the first time.
    pub(crate) fn probe_fresh(&self, position: &Position) -> Option<Stored> {
        self.stored(position.key(), position)
    }

    fn stored(&self, key: u64, position: &Position) -> Option<Stored> {
        let entry = self.0.access().probe(key)?;
        Some(Stored {
            best: entry.best.filter(|&mv| position.is_legal(mv)),
            score: entry.bound.map(|bound| (Score(entry.value), bound)),
            depth: entry.depth as u32,
        })
    }
}
