//! Searches a segment of a game, so that the moves played can be compared with the best ones.

use std::ops::Range;

use super::analyst::Analyst;
use super::effort::{Effort, limits_for_a_position};
use super::history::GameHistory;
use super::move_review::MoveReview;
use super::proofs::{Depth, Proofs, proved};
use crate::board::Move;
use crate::book::Book;
use crate::mate::winning_moves;
use crate::rules::Game;
use crate::search::{Limits, Line, Request, Score, Searcher, Signals};

/// So many positions after a segment are searched first, for what they show of its last moves.
const LOOKAHEAD_PLIES: usize = 2;
/// So many of the search's defences are given to the prover in turn, before one is believed.
const DEFENCES_TRIED: usize = 4;
const FOLLOWED_PLIES: usize = 6;

pub(super) struct MoveSearch<'a> {
    pub searcher: Searcher,
    /// It searches in our place, except where the tables know the answer.
    pub other_engine: Option<Box<dyn Analyst + 'a>>,
    pub proofs: Proofs<'a>,
    pub effort: Effort,
    pub signals: &'a Signals,
}

impl MoveSearch<'_> {
    /// The best lines of a position, as far as they are known when the search ends.
    pub fn position(&mut self, game: &Game, limits: Limits, count: usize) -> Vec<Line> {
        let request = Request { multi_pv: count, ..limits_for_a_position(limits).into() };
        let mut lines = self.iterations(game, &request).pop().unwrap_or_default();
        for line in &mut lines {
            if let Some(moves) = self.proofs.refutation(game, line.moves[0], Depth::Glance) {
                *line = proved(moves, line);
            }
        }
        if let Some(first) = lines.first().cloned()
            && let Some(moves) = self.proofs.mate(game, None, Depth::Thorough)
        {
            let mate = proved(moves, &first);
            lines.retain(|line| line.moves[0] != mate.moves[0]);
            lines.insert(0, mate);
        }
        let forfeiting = game.forfeiting_moves();
        lines.sort_by_key(|line| (forfeiting.contains(&line.moves[0]), -line.score));
        lines.truncate(count.max(1));
        lines
    }

    /// Goes backwards, so that each position is known by what followed from it.
    pub fn segment(
        &mut self,
        history: &GameHistory,
        plies: Range<usize>,
        mut on_move: impl FnMut(usize, MoveReview),
    ) -> Option<()> {
        let last = history.game().plies().min(plies.end + LOOKAHEAD_PLIES - 1);
        // The best lines of the next two positions.
        let mut later: [Option<Line>; 2] = [None, None];
        for ply in (plies.end..=last).rev() {
            let game = history.at(ply);
            let best = self.iterations(&game, &self.effort.first.into()).concat().pop();
            let best = best.map(|best| self.or_proved_mate(&game, best, &later));
            later = [best, later[0].take()];
        }
        for ply in plies.rev() {
            let move_review = self.review(&history.at(ply), history.move_at(ply), &later)?;
            later = [Some(move_review.best.clone()), later[0].take()];
            on_move(ply, move_review);
        }
        Some(())
    }

    fn review(
        &mut self,
        game: &Game,
        played: Move,
        later: &[Option<Line>; 2],
    ) -> Option<MoveReview> {
        if Book::built_in().has_move(game.position(), played) {
            let line = self.best_of(game, vec![played], self.effort.first)?;
            return Some(MoveReview::of_book_move(game.position(), line));
        }
        let mut move_review = self.compare(game, played, self.effort.first)?;
        let next_score = later[0].as_ref().map(|line| line.score);
        let is_doubtful = move_review.is_near_a_mark()
            || next_score.is_some_and(|it| move_review.is_contradicted_by(it));
        if is_doubtful && let Some(second) = self.effort.second() {
            let first = std::mem::replace(&mut move_review, self.compare(game, played, second)?);
            let is_plain = first.is_gross_blunder() && move_review.is_gross_blunder();
            if move_review.mark().is_some()
                && !is_plain
                && let Some(third) = self.effort.third()
            {
                self.follow(game, &move_review.best);
                move_review = self.compare(game, played, third)?;
            }
        }
        self.with_proofs(game, move_review, later)
    }

    /// The hash table knows what followed the move played, and would see only that one's drawbacks.
    /// So a few positions of its rival's line are searched too, the last first.
    fn follow(&mut self, game: &Game, line: &Line) {
        let (mut game, limits) = (game.clone(), self.effort.along_a_line());
        let plies = line.moves.len().min(FOLLOWED_PLIES);
        line.moves[..plies].iter().for_each(|&mv| game.push(mv));
        for _ in 0..plies {
            self.iterations(&game, &limits.into());
            game.undo();
        }
    }

    /// Gives nothing if it was stopped, as half a comparison would be unsound.
    fn compare(&mut self, game: &Game, played: Move, limits: Limits) -> Option<MoveReview> {
        let bests: Vec<Line> = self.iterations(game, &limits.into()).concat();
        let deepest = bests.last().filter(|_| !self.signals.is_stopped())?;
        if deepest.moves[0] == played {
            return Some(MoveReview::new(game.position(), deepest.clone(), deepest.clone()));
        }
        let own =
            self.best_of(game, vec![played], Limits { depth: Some(deepest.depth), ..limits })?;
        // If the limit came first, the best move goes back to the depth that the other reached.
        let alternative = bests.iter().rfind(|line| line.depth <= own.depth).unwrap_or(deepest);
        let alternative = if alternative.moves[0] == played { &own } else { alternative }.clone();
        Some(MoveReview::new(game.position(), own, alternative))
    }

    fn with_proofs(
        &mut self,
        game: &Game,
        found: MoveReview,
        later: &[Option<Line>; 2],
    ) -> Option<MoveReview> {
        let (mv, is_marked) = (found.played_move(), found.mark().is_some());
        let MoveReview { mut played, best, .. } = found;
        let mut best = self.or_proved_mate(game, best, later);
        let reply = later[0].as_ref().filter(|it| is_mating(it.score));
        if let Some(reply) = reply {
            let moves = [&[mv], reply.moves.as_slice()].concat();
            played = Line::new(moves, (-reply.score).one_ply_earlier(), played.depth);
        } else if best.moves[0] == mv {
            played = best.clone();
        } else if is_mating(best.score)
            && let Some(moves) = self.proofs.mate(game, Some(mv), Depth::Thorough)
        {
            played = proved(moves, &played);
        }
        if !is_mating(best.score) && (reply.is_some() || is_marked) {
            let depth = if reply.is_some() { Depth::Thorough } else { Depth::Glance };
            best = self.best_unrefuted(game, &played, best, depth)?;
        }
        (!self.signals.is_stopped()).then(|| MoveReview::new(game.position(), played, best))
    }

    fn or_proved_mate(&mut self, game: &Game, best: Line, later: &[Option<Line>; 2]) -> Line {
        let mates_later = later[1].as_ref().is_some_and(|it| is_mating(it.score));
        let is_likely = is_mating(best.score) || mates_later;
        let glance = self.proofs.mate(game, None, Depth::Glance);
        let is_worthwhile = is_likely || glance.is_some();
        let thorough =
            is_worthwhile.then(|| self.proofs.mate(game, None, Depth::Thorough)).flatten();
        glance.into_iter().chain(thorough).fold(best, |best, moves| proved(moves, &best))
    }

    /// The best move that the prover does not refute, or else the one that holds out longest.
    fn best_unrefuted(
        &mut self,
        game: &Game,
        played: &Line,
        mut best: Line,
        depth: Depth,
    ) -> Option<Line> {
        let mut others = game.position().legal_moves().to_vec();
        let forfeiting = game.forfeiting_moves();
        others.retain(|mv| *mv != played.moves[0] && !forfeiting.contains(mv));
        let mut longest = played.clone();
        for tried in 0..DEFENCES_TRIED {
            if best.moves[0] != played.moves[0] {
                let Some(moves) = self.proofs.refutation(game, best.moves[0], depth) else {
                    return Some(best);
                };
                others.retain(|&mv| mv != best.moves[0]);
                longest = std::cmp::max_by_key(proved(moves, &best), longest, |it| it.score);
            }
            // Most moves ignore the threat, and one pass rules them all out.
            for mv in if tried == 0 { std::mem::take(&mut others) } else { Vec::new() } {
                match self.proofs.refutation(game, mv, Depth::Glance) {
                    Some(moves) => {
                        let line = Line::new(
                            moves.clone(),
                            -Score::mating(moves.len() as u32),
                            played.depth,
                        );
                        longest = std::cmp::max_by_key(line, longest, |it| it.score);
                    }
                    None => others.push(mv),
                }
            }
            if others.is_empty() {
                return Some(longest);
            }
            best = Line {
                depth: played.depth,
                ..self.best_of(game, others.clone(), self.effort.first)?
            };
        }
        // Every defence that the search believed in has failed, so a further one is not offered.
        Some(longest)
    }

    fn best_of(&mut self, game: &Game, moves: Vec<Move>, limits: Limits) -> Option<Line> {
        let request = Request { only: Some(moves), ..limits.into() };
        self.iterations(game, &request).pop()?.pop().filter(|_| !self.signals.is_stopped())
    }

    fn iterations(&mut self, game: &Game, request: &Request) -> Vec<Vec<Line>> {
        if self.signals.is_stopped() {
            return Vec::new();
        }
        let is_open = |_: &_| {
            self.searcher.tables().probe(game).is_none() && game.position().has_legal_move()
        };
        match self.other_engine.as_mut().filter(is_open) {
            Some(engine) => engine.iterations(game, request, self.signals),
            None => self.searcher.iterations(game, request, &self.signals.restarted()),
        }
    }
}

fn is_mating(score: Score) -> bool {
    winning_moves(score).is_some()
}
