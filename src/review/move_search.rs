//! Searches a segment of a game, so that the moves played can be compared with the best ones.

use std::ops::Range;
use std::time::Duration;

use super::history::GameHistory;
use super::move_review::MoveReview;
use crate::board::Move;
use crate::rules::Game;
use crate::search::{Bound, Limits, Line, Report, Request, Searcher, Signals};
use crate::sys::Instant;

/// So many positions after a segment are searched first, for what they show of its last moves.
const LOOKAHEAD_PLIES: usize = 2;
const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);
/// A doubtful move is checked with this many times the time or nodes, or this many more plies.
const RESEARCH_FACTOR: u32 = 3;
const RESEARCH_PLIES: u32 = 2;

pub(super) struct MoveSearch<'a> {
    pub searcher: Searcher,
    /// As the user gave them.
    pub limits: Limits,
    pub signals: &'a Signals,
}

impl MoveSearch<'_> {
    /// The best lines of a position, as far as they are known when the search ends.
    pub fn position(&mut self, game: &Game, count: usize) -> Vec<Line> {
        let request =
            Request { multi_pv: count, ..or_time(self.limits, TIME_FOR_A_POSITION).into() };
        self.iterations(game, &request).pop().unwrap_or_default()
    }

    /// Goes backwards, so that the hash table tells each position what followed from it.
    pub fn segment(
        &mut self,
        history: &GameHistory,
        plies: Range<usize>,
        mut on_move: impl FnMut(usize, MoveReview),
    ) -> Option<()> {
        let limits = limits_for_a_move(self.limits);
        let last = history.game().plies().min(plies.end + LOOKAHEAD_PLIES - 1);
        let mut next_score = None;
        for ply in (plies.end..=last).rev() {
            let lines = self.iterations(&history.at(ply), &limits.into()).concat();
            next_score = lines.last().map(|line| line.score);
        }

        // The checks may take as long as the first searches did, which bounds the time for a wild game.
        let mut spare_time =
            limits.move_time.map_or(Duration::MAX, |time| time.saturating_mul(plies.len() as u32));
        for ply in plies.rev() {
            let (game, played) = (history.at(ply), history.move_at(ply));
            let mut move_review = self.compare(&game, played, limits)?;
            let is_doubtful = move_review.is_criticised()
                || next_score.is_some_and(|it| move_review.is_contradicted_by(it));
            if is_doubtful && let Some(deeper) = limits_for_a_check(limits, spare_time / 2) {
                let begun = Instant::now();
                move_review = self.compare(&game, played, deeper)?;
                spare_time = spare_time.saturating_sub(begun.elapsed());
            }
            next_score = Some(move_review.best.score);
            on_move(ply, move_review);
        }
        Some(())
    }

    /// Gives nothing if it was stopped, as half a comparison would be unsound.
    fn compare(&mut self, game: &Game, played: Move, limits: Limits) -> Option<MoveReview> {
        let mover = game.position().turn();
        let bests: Vec<Line> = self.iterations(game, &limits.into()).concat();
        let deepest = bests.last().filter(|_| !self.is_stopped())?;
        if deepest.moves[0] == played {
            return Some(MoveReview::new(mover, deepest.clone(), deepest.clone()));
        }

        let limits = Limits { depth: Some(deepest.depth), ..limits };
        let request = Request { only: Some(vec![played]), ..limits.into() };
        let own = self.iterations(game, &request).pop()?.pop().filter(|_| !self.is_stopped())?;
        // If time ran out first, the best move goes back to the depth that the other reached.
        let alternative = bests.iter().rfind(|line| line.depth <= own.depth).unwrap_or(deepest);
        let alternative = if alternative.moves[0] == played { &own } else { alternative }.clone();
        Some(MoveReview::new(mover, own, alternative))
    }

    /// The lines of each iteration that gave exact scores; failing those, the search's best guess.
    fn iterations(&mut self, game: &Game, request: &Request) -> Vec<Vec<Line>> {
        if self.is_stopped() {
            return Vec::new();
        }
        let mut iterations = Vec::new();
        let signals = self.signals.restarted();
        let keep = |report: &Report| iterations.push(report.lines.clone());
        let lines = self.searcher.search_with(game, request, &signals, keep).lines;
        let is_whole = |line: &Line| line.bound == Bound::Exact && line.depth == lines[0].depth;
        if iterations.is_empty() || lines.iter().all(is_whole) {
            iterations.push(lines);
        }
        iterations
    }

    fn is_stopped(&self) -> bool {
        self.signals.is_stopped()
    }
}

/// The limits for each move of a game, from those that the user gave.
pub(super) fn limits_for_a_move(given: Limits) -> Limits {
    or_time(given, TIME_FOR_A_MOVE)
}

fn or_time(given: Limits, usual_time: Duration) -> Limits {
    let Limits { move_time, depth, nodes, .. } = given;
    let move_time = move_time.or((depth.is_none() && nodes.is_none()).then_some(usual_time));
    Limits { move_time, depth, nodes, ..Limits::default() }
}

/// The limits for checking a doubtful move, if `spare_time` allows more than the `first` search had.
fn limits_for_a_check(first: Limits, spare_time: Duration) -> Option<Limits> {
    let move_time =
        first.move_time.map(|time| time.saturating_mul(RESEARCH_FACTOR).min(spare_time));
    (move_time >= first.move_time).then(|| Limits {
        move_time,
        depth: first.depth.map(|depth| depth.saturating_add(RESEARCH_PLIES)),
        nodes: first.nodes.map(|nodes| nodes.saturating_mul(RESEARCH_FACTOR.into())),
        ..first
    })
}
