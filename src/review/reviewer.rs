//! Shares the work on games out among threads.

use std::ops::Range;
use std::sync::Arc;

use super::analyst::Engines;
use super::effort::Effort;
use super::history::GameHistory;
use super::move_search::MoveSearch;
use super::proofs::Proofs;
use super::report::strip_annotations;
use super::{MoveReview, Review};
use crate::nnue::Network;
use crate::record::Record;
use crate::rules::Rules;
use crate::search::{HashError, Limits, Line, Searcher, Signals};
use crate::sys;
use crate::tables::Tables;

/// The plies that one thread takes at a time. Each segment starts with an empty hash table, so
/// under a limit of depth or nodes the findings do not depend on the number of threads.
const SEGMENT_PLIES: usize = 10;

/// The settings of a review. Start from the default, and change the fields.
///
/// ```
/// use chuhe::board::Color;
/// use chuhe::explain::Language;
/// use chuhe::record::{Notation, Reader};
/// use chuhe::review::{Mark, Reviewer};
/// use chuhe::search::{Limits, Signals};
///
/// // Red's last move gives a rook for a cannon.
/// let text = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h7";
/// let record = Reader::new(text.as_bytes())?.next().unwrap().record?;
///
/// let mut reviewer = Reviewer::default();
/// reviewer.limits = Limits::nodes(5_000);
/// let review = reviewer.review(&record, &Signals::new())?;
///
/// assert_eq!(review.moves().last().unwrap().1.mark(), Some(Mark::Blunder));
/// assert!(review.accuracy(Color::Red) < review.accuracy(Color::Black));
/// assert!(review.annotated(Language::English).to_pgn(Notation::Iccs).contains("h0h7??"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewer {
    /// The net to search with.
    pub network: Arc<Network>,
    /// The endgame tables to search with.
    pub tables: Arc<Tables>,
    /// The rules by which repetitions are judged.
    pub rules: Rules,
    /// The time, depth or nodes for each move. With none, the reviewer counts nodes, so that a game
    /// always gets the same review. A doubtful move gets several times as much.
    pub limits: Limits,
    /// The threads to work on.
    pub threads: usize,
    /// The size of each thread's hash table.
    pub hash_mebibytes: usize,
    /// How many lines a record without moves gets.
    pub lines: usize,
}

impl Default for Reviewer {
    fn default() -> Self {
        Self {
            network: Network::embedded(),
            tables: Tables::built_in(),
            rules: Rules::default(),
            limits: Limits::default(),
            threads: 1,
            hash_mebibytes: 16,
            lines: 3,
        }
    }
}

/// A segment of one of the games. An empty one stands for a position.
struct Task {
    game: usize,
    plies: Range<usize>,
}

#[derive(Default)]
struct Findings {
    moves: Vec<(usize, MoveReview)>,
    lines: Vec<Line>,
}

impl Reviewer {
    /// Reviews the main line of `record`, or its position if it has no moves. After a stop, the
    /// review has the moves that were done by then.
    pub fn review(&self, record: &Record, signals: &Signals) -> Result<Review, HashError> {
        // A copy with fewer moves cannot outgrow a limit that the record kept.
        let record = strip_annotations(record).unwrap_or_else(|_| record.clone());
        Ok(self.review_all(vec![record], None, signals, || {})?.remove(0))
    }

    /// How many threads `record` can keep busy.
    pub(crate) fn tasks_in(record: &Record) -> usize {
        segments(record).count()
    }

    /// How often [`review_all`](Self::review_all) calls `on_step` for `record`.
    pub(crate) fn steps_in(record: &Record) -> usize {
        record.moves().count().max(1)
    }

    pub(crate) fn review_all(
        &self,
        records: Vec<Record>,
        engines: Option<&dyn Engines>,
        signals: &Signals,
        on_step: impl Fn() + Sync,
    ) -> Result<Vec<Review>, HashError> {
        let histories: Vec<_> = records.iter().map(|it| GameHistory::new(it, self.rules)).collect();
        let tasks: Vec<_> = (records.iter().enumerate())
            .flat_map(|(game, record)| segments(record).map(move |plies| Task { game, plies }))
            .collect();
        let workers = self.threads.min(tasks.len()).max(1);
        let threads = (self.threads / workers).max(1);
        let done = sys::parallel_map(&tasks, workers, |task| {
            self.work(&histories[task.game], task, threads, engines, signals, &on_step)
        });

        let mut reviews: Vec<_> = records
            .into_iter()
            .map(|record| Review::new(record, self.rules, engines.map(Engines::name)))
            .collect();
        for (task, findings) in tasks.iter().zip(done) {
            let (review, Findings { moves, lines }) = (&mut reviews[task.game], findings?);
            moves.into_iter().for_each(|(ply, it)| review.move_reviews[ply] = Some(it));
            review.lines.extend(lines);
        }
        Ok(reviews)
    }

    fn work(
        &self,
        history: &GameHistory,
        task: &Task,
        threads: usize,
        engines: Option<&dyn Engines>,
        signals: &Signals,
        on_step: impl Fn(),
    ) -> Result<Findings, HashError> {
        let mut findings = Findings::default();
        if signals.is_stopped() {
            return Ok(findings);
        }
        // A search on several threads differs from run to run, as one by time does anyway.
        let effort = Effort::new(self.limits, task.plies.len());
        let may_vary = task.plies.is_empty() || effort.first.move_time.is_some();
        let threads = if may_vary { threads } else { 1 };
        let hash_mebibytes = self.hash_mebibytes.saturating_mul(threads);
        let mut searcher = Searcher::new(Arc::clone(&self.network), hash_mebibytes)?;
        searcher.set_threads(threads);
        searcher.set_tables(Arc::clone(&self.tables));

        let (other_engine, proofs) =
            (engines.map(Engines::analyst), Proofs::new(effort.proof_nodes(), signals)?);
        let mut search = MoveSearch { searcher, other_engine, proofs, effort, signals };
        if task.plies.is_empty() {
            findings.lines = search.position(history.game(), self.limits, self.lines);
            on_step();
        } else {
            search.segment(history, task.plies.clone(), |ply, move_review| {
                findings.moves.push((ply, move_review));
                on_step();
            });
        }
        Ok(findings)
    }
}

fn segments(record: &Record) -> impl Iterator<Item = Range<usize>> + use<> {
    let plies = record.moves().count();
    (0..plies.max(1))
        .step_by(SEGMENT_PLIES)
        .map(move |first| first..plies.min(first + SEGMENT_PLIES))
}
