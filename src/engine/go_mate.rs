//! The prover in the engine: for `go mate`, which is answered with a proof, and beside any long search.

use super::{Answer, Engine, GoParams, NoMove};
use crate::board::Move;
use crate::mate::{Guide, Length, MAX_LENGTH, Problem, Prover, SearchGuide, Solution};
use crate::rules::Game;
use crate::search::{Limits, Line, Report, Score, Signals};

/// Once there is a mate, a shorter one and the other keys get about a second.
const NODES_AFTER_MATE: u64 = 4_000_000;
/// Where there is no mate, the move to play comes from a search of this many nodes.
const NODES_WITHOUT_MATE: u64 = 50_000;

impl Engine {
    /// Like [`go`](Self::go), for a `go` with a `mate`. Its table is as large as the search's
    /// if there is room, and lasts for this search only. `conclusion` gets what is proved, and whether
    /// first moves were left out, before the final report.
    pub fn prove(
        &mut self,
        params: &GoParams,
        signals: &Signals,
        mut listener: impl FnMut(&Report),
        conclusion: impl FnOnce(&Solution, bool),
    ) -> Result<Answer, NoMove> {
        let request = self.request(params)?;
        let mut prover = match Prover::new(self.hash_mebibytes.min(self.free_memory().mebibytes)) {
            Ok(prover) => prover,
            Err(error) => {
                log::warn!("searching without a proof: {error}");
                return self.go(params, signals, listener);
            }
        };
        let game = self.game.as_mut().ok_or(NoMove::NoPosition)?;
        let bounds = [params.mate, params.depth.map(|plies| plies.div_ceil(2))];
        let problem = Problem {
            max_moves: bounds.into_iter().flatten().fold(MAX_LENGTH.into(), u32::min) as Length,
            only: request.only.as_deref(),
            wants_keys: true,
            limits: request.limits,
            nodes_after_mate: NODES_AFTER_MATE,
            ..Problem::new(game)
        };
        let report_of = |solution: &Solution, hash_full| Report {
            lines: solution.lines().take(request.multi_pv.max(1)).map(line_of).collect(),
            nodes: solution.nodes,
            table_hits: 0,
            elapsed: signals.elapsed(),
            hash_full,
        };

        self.searcher.mate_finder = None;
        let mut guide = SearchGuide::new(&mut self.searcher, &problem, signals);
        let mut told = None;
        let solution = prover.solve(&problem, Some(&mut guide), signals, |solution| {
            if std::mem::replace(&mut told, solution.moves()) != solution.moves() {
                listener(&report_of(solution, 0));
            }
        });
        conclusion(&solution, request.only.is_some());
        let mut report = report_of(&solution, prover.fullness());
        if report.lines.is_empty() {
            let nodes_left = params.nodes.unwrap_or(u64::MAX).saturating_sub(report.nodes);
            report.nodes += guide.explore(nodes_left.min(NODES_WITHOUT_MATE));
            report.lines.extend(guide.line);
            report.elapsed = signals.elapsed();
        }
        listener(&report);
        let line = report.lines.first().ok_or(NoMove::AllExcluded)?;
        Ok(Answer::new(line, game, &self.searcher.tt_view()))
    }
}

/// The search's `MateFinder`. Any mate will do, as the search goes on to look for a shorter one.
pub(super) fn find_mate(
    game: &Game,
    only: Option<&[Move]>,
    limits: Limits,
    signals: &Signals,
) -> Option<Vec<Move>> {
    const MEBIBYTES: usize = 2;
    let problem = Problem { only, limits, nodes_after_mate: 0, ..Problem::new(game) };
    let solution = Prover::new(MEBIBYTES).ok()?.solve(&problem, None, signals, |_| {});
    solution.lines().next().map(<[Move]>::to_vec)
}

fn line_of(moves: &[Move]) -> Line {
    let plies = moves.len() as u32;
    Line::new(moves.to_vec(), Score::mating(plies), plies)
}
