//! The search that plays, as the prover's guide.

use std::cmp::Reverse;

use super::{Advice, Forecast, Guide, HORSE, Problem};
use crate::board::{Move, Position};
use crate::nnue::{Evaluator, Simd};
use crate::rules::Game;
use crate::search::{
    Bound, Limits, Line, Request, Score, ScoreKind, Searcher, Signals, TimeBudget, TtView,
};

/// From this lead on, the guide expects to win.
const AHEAD: i32 = 100;

pub struct SearchGuide<'a> {
    searcher: &'a mut Searcher,
    table: TtView,
    evaluator: Evaluator,
    game: &'a Game,
    request: Request,
    signals: &'a Signals,
    /// The shortest mate so far, or else the deepest line.
    pub line: Option<Line>,
}

impl<'a> SearchGuide<'a> {
    pub fn new(searcher: &'a mut Searcher, problem: &Problem<'a>, signals: &'a Signals) -> Self {
        let budget = TimeBudget::new(&problem.limits);
        let move_time = budget.target.or(budget.deadline);
        let limits = Limits { move_time, depth: problem.limits.depth, ..Limits::default() };
        Self {
            table: searcher.tt_view(),
            evaluator: Evaluator::new(searcher.network(), Simd::detect(), 0),
            searcher,
            game: problem.game,
            request: Request {
                only: problem.only.map(<[Move]>::to_vec),
                ignores_tables: true,
                ..limits.into()
            },
            signals,
            line: None,
        }
    }
}

impl Guide for SearchGuide<'_> {
    fn explore(&mut self, nodes: u64) -> u64 {
        self.request.limits.nodes = Some(nodes);
        let report = self.searcher.search(self.game, &self.request, self.signals);
        let lines = self.line.take().into_iter().chain(report.lines);
        self.line = lines.max_by_key(|line| (winning_moves(line.score).map(Reverse), line.depth));
        report.nodes
    }

    fn advice(&self, position: &Position) -> Option<Advice> {
        let (mv, (score, bound), depth) = if position.key() == self.game.position().key() {
            let line = self.line.as_ref()?;
            (line.moves[0], (line.score, line.bound), line.depth)
        } else {
            let stored = self.table.probe_fresh(position)?;
            (stored.best?, stored.score?, stored.depth)
        };
        let forecast = match winning_moves(score) {
            Some(moves) => Forecast::Mate(moves),
            None if score.scaled(HORSE) >= AHEAD => Forecast::Ahead,
            None => Forecast::Other,
        };
        (bound != Bound::Upper).then_some(Advice { mv, forecast, depth })
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluator.reset(position);
        Score::of_net(self.evaluator.evaluate(position)).scaled(HORSE)
    }
}

/// The moves in which the side to move mates, by this score.
pub fn winning_moves(score: Score) -> Option<u32> {
    match score.kind() {
        ScoreKind::Mate { wins: true, plies } => Some(plies.div_ceil(2)),
        _ => None,
    }
}
