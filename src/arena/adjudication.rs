//! Ending games early when both engines agree on the result, or the tables know it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::played_game::Termination;
use crate::board::Color;
use crate::rules::Game;
use crate::tables::Tables;

#[derive(Clone, Debug, Serialize)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    /// The game is drawn after this many moves by each engine.
    pub max_moves: u16,
    /// The game ends once these know its result.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_true")]
    pub tables: Option<Arc<Tables>>,
}

fn as_true<S: Serializer>(_: &impl Sized, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

/// Both engines have seen one side `score` or more behind for `moves` moves each.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ResignRule {
    pub score: u16,
    pub moves: u16,
}

/// Both have scored within `score` of zero for `moves` moves each, and have played `after` moves.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DrawRule {
    pub score: u16,
    pub moves: u16,
    pub after: u16,
}

impl Adjudication {
    /// Keeps a `position` line within a pipe's buffer, so that writing it cannot block.
    pub const MAX_MOVES: u16 = 2000;

    pub(super) fn judge_by_tables(&self, game: &Game) -> Option<Termination> {
        // A copy is asked, so that a long match does not keep every block that it has read.
        let tables = self.tables.as_ref().filter(|it| it.may_have(game.position()))?.emptied();
        let result = tables.probe(game)?.sure_result()?;
        Some(Termination::by_tables(result.loser(game.position().turn())))
    }

    /// Judges by the engines' scores so far, one to a ply, each from Red's side.
    pub(super) fn judge(&self, scores: &[Option<i32>]) -> Option<Termination> {
        let has_played = |moves: u16| scores.len() >= 2 * usize::from(moves);
        let held = |moves: u16, test: &dyn Fn(i32) -> bool| {
            let mut latest = scores.iter().rev().take(2 * usize::from(moves));
            has_played(moves) && latest.all(|score| score.is_some_and(test))
        };
        if let Some(rule) = self.resign {
            for (loser, sign) in [(Color::Red, -1), (Color::Black, 1)] {
                if held(rule.moves, &|score| sign * score >= rule.score.into()) {
                    return Some(Termination::adjudicated(Some(loser)));
                }
            }
        }
        if let Some(rule) = self.draw
            && has_played(rule.after)
            && held(rule.moves, &|score| score.abs() <= rule.score.into())
        {
            return Some(Termination::adjudicated(None));
        }
        has_played(self.max_moves).then(Termination::too_long)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: Adjudication = Adjudication {
        resign: Some(ResignRule { score: 500, moves: 2 }),
        draw: Some(DrawRule { score: 10, moves: 1, after: 3 }),
        max_moves: 4,
        tables: None,
    };

    fn judge(scores: &[i32]) -> Option<Termination> {
        RULES.judge(&scores.iter().copied().map(Some).collect::<Vec<_>>())
    }

    #[test]
    fn a_loss_needs_both_engines_for_long_enough() {
        assert_eq!(
            judge(&[0, 500, 600, 700, 800]),
            Some(Termination::adjudicated(Some(Color::Black)))
        );
        assert_eq!(judge(&[-500; 4]), Some(Termination::adjudicated(Some(Color::Red))));
        assert_eq!(judge(&[900; 3]), None);
        assert_eq!(judge(&[900, -900, 900, -900]), None);
        assert_eq!(RULES.judge(&[Some(900), None, Some(900), None]), None);
    }

    #[test]
    fn a_draw_waits_for_its_move() {
        assert_eq!(judge(&[0; 5]), None);
        assert_eq!(judge(&[99, 99, 99, 99, -10, 10]), Some(Termination::adjudicated(None)));
        assert_eq!(judge(&[0, 0, 0, 0, -11, 0]), None);
        assert_eq!(judge(&[99; 8]), Some(Termination::too_long()));
    }
}
