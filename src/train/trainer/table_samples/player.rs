//! A net that plays in a table. It looks one move ahead, and the table catches its mistakes.

use std::sync::Arc;

use rand::prelude::*;

use super::Known;
use crate::board::{Move, MoveList, Position};
use crate::nnue::{Evaluator, Network, Simd};
use crate::tables::{Material, TableResult, Tables};

/// Captures are followed for this many plies after a move.
const CAPTURE_PLIES: usize = 3;
/// Scores this near, in the net's units, count as alike.
const MARGIN: i32 = 60;
/// A move may give away so many plies of the distance.
const SLACK_PLIES: u16 = 4;

/// The positions after two moves.
pub struct Choice {
    /// The net's best that keeps the result.
    pub sound: Known,
    /// One that it liked better, and that does not.
    pub mistake: Option<Known>,
}

pub struct Player(Evaluator);

impl Player {
    pub fn new(network: Arc<Network>) -> Self {
        Self(Evaluator::new(network, Simd::detect(), CAPTURE_PLIES + 1))
    }

    /// None if a table is missing, or each sound move leads to a position whose key has been `seen`.
    pub fn choose(
        &mut self,
        here: &Known,
        seen: &[u64],
        tables: &Tables,
        rng: &mut impl Rng,
    ) -> Option<Choice> {
        let Known { position, value } = here;
        let (standing, mut moves) = (self.score(position), position.legal_moves());
        moves.sort_by_cached_key(|&mv| {
            let score = self.score_of_move(position, mv, CAPTURE_PLIES);
            // The net cannot judge a check.
            let is_idle_check = position.gives_check(mv) && !position.is_capture(mv);
            rng.random_range(0..MARGIN) - if is_idle_check { score.min(standing) } else { score }
        });
        let mut mistake = None;
        for mv in moves {
            let next = Known::new(position.after(mv), tables)?;
            let distance =
                next.value.distance().map(|it| if position.is_capture(mv) { 1 } else { it + 1 });
            let slack = value.distance().zip(distance).map_or(0, |(old, new)| old.abs_diff(new));
            if next.value.result != -value.result {
                mistake = mistake.or(Some(next));
            } else if slack <= SLACK_PLIES && !seen.contains(&next.position.key()) {
                return Some(Choice { sound: next, mistake });
            }
        }
        None
    }

    /// Whether the result rests on no check or capture that is at hand.
    pub fn is_quiet(&mut self, Known { position, value }: &Known, tables: &Tables) -> bool {
        if position.in_check() || !Material::of(position).has_table() {
            return false;
        }
        let (standing, result) = (self.score(position), value.result);
        let mut sound_captures = captures(position)
            .into_iter()
            .filter(|&mv| tables.value(&position.after(mv)).is_none_or(|it| it.result == -result));
        match result {
            TableResult::Loss => value.distance().is_none_or(|plies| plies > 2),
            TableResult::Win => value.distance() != Some(1) && sound_captures.next().is_none(),
            TableResult::Draw => sound_captures
                .all(|mv| self.score_of_move(position, mv, CAPTURE_PLIES) <= standing + MARGIN),
        }
    }

    pub fn score(&mut self, position: &Position) -> i32 {
        self.0.reset(position);
        self.0.evaluate(position)
    }

    pub fn score_after_captures(&mut self, position: &Position) -> i32 {
        self.0.reset(position);
        self.quiescence(position, CAPTURE_PLIES)
    }

    /// `position` must be where the evaluator's line ends.
    fn score_of_move(&mut self, position: &Position, mv: Move, capture_plies: usize) -> i32 {
        self.0.push(position, mv);
        let score = -self.quiescence(&position.after(mv), capture_plies);
        self.0.pop();
        score
    }

    fn quiescence(&mut self, position: &Position, plies: usize) -> i32 {
        let standing = self.0.evaluate(position);
        let Some(left) = plies.checked_sub(1) else { return standing };
        let scores =
            captures(position).into_iter().map(|mv| self.score_of_move(position, mv, left));
        scores.fold(standing, i32::max)
    }
}

fn captures(position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(&position.pins(), position.side(!position.turn()), |_, from, targets| {
        targets.for_each(|to| moves.push(Move::new(from, to)));
    });
    moves
}
