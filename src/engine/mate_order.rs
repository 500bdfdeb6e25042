//! Carries out an order to find a mate, which is answered with a proof.

use super::scout::SearchScout;
use super::{Answer, Engine, NoMove, Order};
use crate::board::Move;
use crate::limits::Signals;
use crate::mate::{Length, MAX_LENGTH, Problem, Scout, Solution, Solver};
use crate::search::{Bound, Line, Report, Score};

/// Once there is a mate, a shorter one and the other keys get about a second.
const AFTERTHOUGHT: u64 = 4_000_000;
/// Where there is no mate, the move to play comes from a search of this many nodes.
const CONSOLATION: u64 = 50_000;

impl Engine {
    /// Like [`go`](Self::go), for an order with a `mate`. Its table is as large as the search's
    /// if there is room, and lasts for this order only. `conclusion` gets what is proved, and whether
    /// first moves were left out, before the final report.
    pub fn prove(
        &mut self,
        order: &Order,
        signals: &Signals,
        mut listener: impl FnMut(&Report),
        conclusion: impl FnOnce(&Solution, bool),
    ) -> Result<Answer, NoMove> {
        let request = self.request(order)?;
        let mut solver = match Solver::new(self.hash_mebibytes.min(self.room().mebibytes)) {
            Ok(solver) => solver,
            Err(error) => {
                log::warn!("searching without a proof: {error}");
                return self.go(order, signals, listener);
            }
        };
        let game = self.game.as_mut().ok_or(NoMove::NoPosition)?;
        let bounds = [order.mate, order.depth.map(|plies| plies.div_ceil(2))];
        let problem = Problem {
            max_moves: bounds.into_iter().flatten().fold(MAX_LENGTH.into(), u32::min) as Length,
            only: request.only.as_deref(),
            wants_keys: true,
            limits: request.limits,
            afterthought: AFTERTHOUGHT,
            ..Problem::new(game)
        };
        let report_of = |solution: &Solution, hash_full| Report {
            lines: solution.lines().take(request.multi_pv.max(1)).map(|it| line_of(it)).collect(),
            nodes: solution.nodes,
            elapsed: signals.elapsed(),
            hash_full,
        };

        let mut scout = SearchScout::new(&mut self.searcher, &problem, signals);
        let mut told = None;
        let solution = solver.solve(&problem, Some(&mut scout), signals, |solution| {
            if std::mem::replace(&mut told, solution.moves()) != solution.moves() {
                listener(&report_of(solution, 0));
            }
        });
        conclusion(&solution, request.only.is_some());
        let mut report = report_of(&solution, solver.fullness());
        if report.lines.is_empty() {
            let nodes_left = order.nodes.unwrap_or(u64::MAX).saturating_sub(report.nodes);
            report.nodes += scout.explore(nodes_left.min(CONSOLATION));
            report.lines.extend(scout.line);
            report.elapsed = signals.elapsed();
        }
        listener(&report);
        let line = report.lines.first().ok_or(NoMove::AllExcluded)?;
        Ok(Answer::new(line, game, &self.searcher.hash_view()))
    }
}

fn line_of(moves: &[Move]) -> Line {
    let plies = moves.len() as u32;
    Line {
        moves: moves.to_vec(),
        score: Score::mating(plies),
        bound: Bound::Exact,
        depth: plies,
        selective_depth: plies,
        ruling: None,
    }
}
