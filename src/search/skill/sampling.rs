//! Play below full strength: a short search, then a draw among the moves that come near the best.
//!
//! The search starts afresh and ends by nodes, so a level is the same whatever the clock, the hash
//! size and the threads, as long as the clock allows it to finish.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Handicap;
use crate::board::Move;
use crate::rules::Game;
use crate::search::score::{HORSE, Value};
use crate::search::{Bound, Limits, Line, Report, Request, Searcher, Signals, TimeBudget, score};

/// A move that is worse by this many temperatures would hardly ever be drawn, and is not scored.
const TEMPERATURES_IN_REACH: Value = 5;
/// Nor is one that is worse by this, at any temperature.
const MAX_REACH: Value = 2 * HORSE;
/// The expected result from which a side counts as winning.
const WINNING: f64 = 0.65;
/// A side that is winning plays a level better for each so many plies without a capture.
const IDLE_PLIES_PER_LEVEL: u16 = 4;

/// The choice of one move.
pub struct Sampling<'a> {
    searcher: &'a mut Searcher,
    game: &'a Game,
    request: &'a Request,
    signals: &'a Signals,
    nodes: u64,
}

impl<'a> Sampling<'a> {
    pub fn new(
        searcher: &'a mut Searcher,
        game: &'a Game,
        request: &'a Request,
        signals: &'a Signals,
    ) -> Self {
        Self { searcher, game, request, signals, nodes: 0 }
    }

    /// The first line of the report is the move drawn. The best of the others follow it.
    pub fn run(mut self) -> Report {
        let handicap = self.handicap();
        let mut lines = self.candidates(handicap);
        if let Some(drawn) = self.draw(&lines, handicap.temperature) {
            lines[..=drawn].rotate_right(1);
        }
        lines.truncate(self.request.multi_pv.max(1));
        Report {
            lines,
            nodes: self.nodes,
            table_hits: 0,
            elapsed: self.signals.elapsed(),
            hash_full: 0,
        }
    }

    /// A weak level that is winning and gets nowhere tries harder, so that it wins in the end.
    fn handicap(&self) -> Handicap {
        let is_winning = self.searcher.evaluate(self.game.position()).expectation() >= WINNING;
        let idle_plies = if is_winning { self.game.position().plies_since_capture() } else { 0 };
        self.request.skill.handicap_raised_by(idle_plies / IDLE_PLIES_PER_LEVEL)
    }

    /// The moves within reach of the best, best first, all scored exactly and at one depth.
    fn candidates(&mut self, handicap: Handicap) -> Vec<Line> {
        let mut others: Vec<Move> = self.game.position().legal_moves().to_vec();
        others.retain(|mv| self.request.only.as_ref().is_none_or(|only| only.contains(mv)));
        let wanted = Limits {
            depth: self.request.limits.depth,
            soft_nodes: Some(handicap.soft_nodes),
            ..Limits::default()
        };
        let Some(best) = self.best_of(&others, wanted) else { return Vec::new() };
        if score::is_decisive(best.score.0) {
            return vec![best];
        }

        let reach = MAX_REACH.min(TEMPERATURES_IN_REACH * handicap.temperature);
        let (floor, depth) = (best.score.0 - reach, best.depth);
        let mut lines = vec![best];
        while self.request.limits.nodes.is_none_or(|allowed| self.nodes < allowed) {
            others.retain(|&mv| lines.iter().all(|line| line.moves[0] != mv));
            let next = self.best_of(&others, Limits::depth(depth));
            let is_scored = |line: &Line| line.depth == depth && line.bound == Bound::Exact;
            match next.filter(is_scored) {
                // Pruning can hide a win from the first search.
                Some(line) if score::is_decisive(line.score.0) && line.score.0 > 0 => {
                    return vec![line];
                }
                Some(line) if line.score.0 > floor => lines.push(line),
                _ => break,
            }
        }
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        let floor = lines[0].score.0 - reach;
        lines.retain(|line| line.score.0 > floor);
        lines
    }

    /// The caller's clock and nodes can only cut a search short.
    fn best_of(&mut self, moves: &[Move], wanted: Limits) -> Option<Line> {
        let allowed = &self.request.limits;
        let limits = Limits {
            nodes: allowed.nodes.map(|nodes| nodes.saturating_sub(self.nodes)),
            move_time: TimeBudget::new(allowed).deadline,
            ..wanted
        };
        let request = Request {
            only: Some(moves.to_vec()),
            exact: self.request.exact,
            ignores_tables: true,
            ..limits.into()
        };
        let report = self.searcher.search(self.game, &request, self.signals);
        self.nodes += report.nodes;
        report.lines.into_iter().next()
    }

    /// By a softmax. The same seed draws the same move at the same point of the same game.
    fn draw(&self, lines: &[Line], temperature: Value) -> Option<usize> {
        let best = lines.first()?.score.0;
        let weight = |&index: &usize| {
            (f64::from(lines[index].score.0 - best) / f64::from(temperature)).exp()
        };
        let mut rng = ChaCha8Rng::seed_from_u64(self.request.seed ^ self.game.position().key());
        rng.set_stream(self.game.plies() as u64);
        let indices: Vec<_> = (0..lines.len()).collect();
        indices.choose_weighted(&mut rng, weight).ok().copied()
    }
}
