//! The way into the search: its resources, and the threads that use them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::forfeits::Forfeits;
use super::mate_finder::{MateFinder, MateSearch};
use super::skill::sampling::Sampling;
use super::tables::root::RootTables;
use super::tt::TranspositionTable;
use super::worker::{SharedState, ThreadData, Worker};
use super::{
    HashError, Limits, ProgressListener, Report, Score, Signals, Skill, TimeBudget, TtView, voting,
};
use crate::board::{Move, Position};
use crate::nnue::Network;
use crate::rules::{Game, Rules};
use crate::sys::HelperThreads;
use crate::tables::Tables;

/// The table of a search below full strength.
const SAMPLING_MEBIBYTES: usize = 1;

/// What a search is to find. The default is the best move, with no limit. Start from that or
/// from [`Limits`], and change the fields.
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
    /// Leaves the endgame tables out, as `exact` and a skill below full strength do too.
    pub ignores_tables: bool,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// Searches positions, and remembers what it learns until it is told to [`forget`](Self::forget).
///
/// ```
/// use chuhe::rules::Game;
/// use chuhe::search::{Limits, Network, Request, Searcher, Signals};
///
/// let mut searcher = Searcher::new(Network::embedded(), 16)?;
/// let mut request = Request::from(Limits::depth(5));
/// request.multi_pv = 3;
///
/// let mut depths = Vec::new();
/// let report = searcher.search_with(&Game::default(), &request, &Signals::new(), |so_far| {
///     depths.push(so_far.lines[0].depth);
/// });
/// assert_eq!((depths, report.lines.len()), (vec![1, 2, 3, 4], 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    pub(crate) on_progress: Option<Box<ProgressListener>>,
    pub(crate) mate_finder: Option<MateFinder>,
    network: Arc<Network>,
    tt: Arc<TranspositionTable>,
    /// One for each thread, the main thread's first.
    threads_data: Vec<ThreadData>,
    helpers: HelperThreads,
    tables: Arc<Tables>,
    /// The rules and the exactness under which the hash table was filled, and whether with tables.
    filled_under: Option<(Rules, bool, bool)>,
}

impl Searcher {
    /// A searcher with one thread, the built-in endgame tables, and a hash table of so many mebibytes.
    pub fn new(network: impl Into<Arc<Network>>, hash_mebibytes: usize) -> Result<Self, HashError> {
        let (network, tt) = (network.into(), Arc::new(TranspositionTable::new(hash_mebibytes)?));
        let (threads_data, tables) = (vec![ThreadData::new(&network)], Tables::built_in());
        let helpers = HelperThreads::default();
        Ok(Self {
            threads_data,
            helpers,
            network,
            tt,
            tables,
            filled_under: None,
            on_progress: None,
            mate_finder: None,
        })
    }

    /// Replaces the hash table with an empty one, or keeps it if there is no room for that.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), HashError> {
        self.tt = Arc::new(TranspositionTable::new(mebibytes)?);
        Ok(())
    }

    /// Makes the system provide the hash table's memory now, instead of on the first move's time.
    pub(crate) fn warm_up(&mut self) {
        self.tt.touch(&self.helpers);
    }

    /// Sets the number of threads, which is at least one.
    pub fn set_threads(&mut self, threads: usize) {
        if threads.max(1) != self.threads_data.len() {
            self.helpers = HelperThreads::new(threads.saturating_sub(1));
            let threads = 1 + self.helpers.count();
            self.threads_data.resize_with(threads, || ThreadData::new(&self.network));
        }
    }

    /// Changes the net, and forgets what was learnt with the old one.
    pub fn set_network(&mut self, network: impl Into<Arc<Network>>) {
        let network = network.into();
        self.threads_data.fill_with(|| ThreadData::new(&network));
        self.network = network;
        self.tt.clear(&self.helpers);
    }

    /// Changes the endgame tables, and forgets what was learnt with the old ones.
    pub fn set_tables(&mut self, tables: impl Into<Arc<Tables>>) {
        self.tables = tables.into();
        self.forget();
    }

    /// The endgame tables in use.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Makes the next search the same as that of a new searcher.
    pub fn forget(&mut self) {
        if self.filled_under.take().is_some() {
            self.tt.clear(&self.helpers);
            let (main, helpers) = self.threads_data.split_at_mut(1);
            self.helpers.run(helpers, ThreadData::forget, || main[0].forget());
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
    pub(crate) fn tt_view(&self) -> TtView {
        TtView(Arc::clone(&self.tt))
    }

    /// Searches the current position of `game`, even one in which the rules have ended it.
    pub fn search(&mut self, game: &Game, request: &Request, signals: &Signals) -> Report {
        self.run(game, request, signals, None)
    }

    /// Like [`search`](Self::search), and reports each iteration before the final one.
    pub fn search_with(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        mut listener: impl FnMut(&Report),
    ) -> Report {
        self.run(game, request, signals, Some(&mut listener))
    }

    fn run(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        mut listener: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        let unlimited = (game.plies_to_move_limit() == 0).then(|| without_move_limit(game));
        let game = unlimited.as_ref().unwrap_or(game);
        if request.skill != Skill::FULL {
            let mut fresh = Self::new(Arc::clone(&self.network), SAMPLING_MEBIBYTES);
            return Sampling::new(fresh.as_mut().unwrap_or(self), game, request, signals).run();
        }
        let forfeits = Forfeits::new(game, request);
        let within_rules = forfeits.left_out_of(game, request);
        let request = within_rules.as_ref().unwrap_or(request);
        if let Some(emptied) = self.tables.emptied_if_full() {
            self.tables = emptied.into();
        }
        let tables =
            Some(Arc::clone(&self.tables)).filter(|_| !request.exact && !request.ignores_tables);
        let mut root = tables.as_ref().and_then(|tables| RootTables::probe(tables, game, request));
        let narrowed =
            root.as_mut().map(|root| Request { only: Some(root.candidates()), ..*request });
        let (request, tables) =
            (narrowed.as_ref().unwrap_or(request), tables.as_deref().filter(|_| root.is_none()));
        let mut report = |worker: &mut Worker| {
            forfeits.ranked_last(match &mut root {
                Some(root) => root.correct(worker.report()),
                None => worker.report(),
            })
        };

        let filled_under = (game.rules(), request.exact, tables.is_some());
        if self.filled_under != Some(filled_under) {
            self.forget();
            self.filled_under = Some(filled_under);
        }
        let shared = &SharedState {
            game,
            request,
            signals,
            budget: TimeBudget::new(&request.limits),
            tt: self.tt.begin_search(),
            tables,
            table_hits: 0.into(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let (main, helpers) =
            self.threads_data.split_first_mut().expect("there is at least one thread");
        let mut worker = Worker::new(shared, main);
        worker.mate_search = MateSearch::new(self.mate_finder);
        worker.on_progress = self.on_progress.as_deref().filter(|_| narrowed.is_none());
        let mut findings: Vec<_> = helpers.iter().map(|_| None).collect();
        self.helpers.run(
            helpers.iter_mut().zip(&mut findings),
            |(data, found)| *found = Worker::new(shared, data).run_helper(),
            || {
                let _stop_helpers = StopOnDrop(&shared.finished);
                worker.run_main(|worker| listener.iter_mut().for_each(|it| it(&report(worker))));
            },
        );
        // A search to a depth reports that depth, and several lines must come from one thread.
        if request.multi_pv <= 1 && request.limits.depth.is_none() {
            voting::elect(&mut worker.root_moves, findings.into_iter().flatten().collect());
        }
        report(&mut worker)
    }
}

/// Ends the other threads when it is dropped, so that a listener's panic does not wait for them.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Whoever asks for a move past the limit has another one, and with ours all moves would draw.
fn without_move_limit(game: &Game) -> Game {
    let mut unlimited = game.clone();
    unlimited.set_rules(Rules { move_limit: 0, ..game.rules() });
    unlimited
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("network", &self.network).finish_non_exhaustive()
    }
}
