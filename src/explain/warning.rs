//! Foresees a loss by the rules on repetition, which few players know by heart.

use super::{Judgement, Language};
use crate::board::{Color, Move};
use crate::rules::{Game, Outcome, Reason};

/// What to say before `mv` is played, if it loses by repetition at once or lets a reply make it so.
pub(crate) fn warning_of_move(game: &Game, mv: Move, language: Language) -> Option<String> {
    let (mut game, mover) = (game.clone(), game.position().turn());
    game.push(mv);
    let is_at_once = game.outcome().is_some();
    if !is_at_once {
        let reply = game.position().legal_moves().into_iter().find(|&reply| {
            game.push(reply);
            let wins = loss_by_repetition(&game, mover).is_some();
            game.undo();
            wins
        })?;
        game.push(reply);
    }
    let verdict = language.outcome(loss_by_repetition(&game, mover)?);
    let rules = language.rule_set(game.rules().set);
    let grounds = Judgement::new(game, language).explanation();
    let when = match is_at_once {
        true => language.pick("after this move", "走这一步后"),
        false => language.pick("after this move and one reply", "走这一步后，对方再应一着"),
    };
    Some(language.pick(
        format!("Warning: {when}, {verdict} under the {rules}.\n{grounds}"),
        format!("警告：按{rules}，{when}，{verdict}。\n{grounds}"),
    ))
}

fn loss_by_repetition(game: &Game, side: Color) -> Option<Outcome> {
    let is_mate =
        |outcome: &Outcome| matches!(outcome.reason, Reason::Checkmate | Reason::Stalemate);
    game.outcome().filter(|outcome| outcome.loser == Some(side) && !is_mate(outcome))
}
