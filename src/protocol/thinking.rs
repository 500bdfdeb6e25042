//! The search that a `go` starts: its `info` lines, and its `bestmove`.

use std::sync::Arc;

use super::state::{NO_POSITION, SessionState};
use super::style::{Protocol, Style};
use crate::board::Color;
use crate::engine::{Answer, GoParams, NoMove};
use crate::mate::Solution;
use crate::rules::RuleSet;
use crate::search::{Line, Phase, Report, Score, ScoreKind, Signals};

/// Sends everything that comes before the answer.
pub fn think(state: &mut SessionState, params: &GoParams, signals: &Signals) -> Option<Answer> {
    let set = state.engine.options.rules.set;
    let Some(game) = state.engine.game() else {
        state.note(NO_POSITION);
        return None;
    };
    let style = Style { phase: Phase::of(game.position()), ..state.style };
    let turn = game.position().turn();
    if let Some(outcome) = game.outcome() {
        state.note(format_args!("the game is over under the {set} rules: {outcome}"));
    }
    if style.protocol == Protocol::Ucci && params.depth == Some(0) {
        state.output.send(&style.static_score(state.engine.evaluate()?));
        return None;
    }

    let output = Arc::clone(&state.output);
    state.engine.on_progress(Box::new(move |progress| output.send(&style.progress(&progress))));
    let mut told = Vec::new();
    let listener = |report: &Report| {
        let mut text = String::new();
        let rulings = report.lines.iter().filter_map(|line| ruling_of(line, turn, set));
        for ruling in rulings.chain(report.lines.first().and_then(|it| table_result(it, turn))) {
            if !told.contains(&ruling) {
                text.extend([&style.note(&ruling), "\n"]);
                told.push(ruling);
            }
        }
        state.output.send(&(text + &style.report(report)));
        if state.output.is_closed() {
            signals.stop();
        }
    };
    let answer = if params.mate.is_some() {
        let conclusion = |solution: &Solution, is_restricted| {
            let proviso = if is_restricted { "; only the allowed first moves count" } else { "" };
            state.output.send(&(style.proof(solution) + proviso));
        };
        state.engine.prove(params, signals, listener, conclusion)
    } else {
        state.engine.go(params, signals, listener)
    };
    state.name_table_faults();
    match answer {
        Ok(answer) => {
            if answer.is_from_book {
                state.note(format_args!("book move {}", answer.best.to_text(style.ranks)));
            }
            return Some(answer);
        }
        Err(NoMove::NoPosition) => state.note(NO_POSITION),
        Err(NoMove::Mated) => state.output.send(&style.static_score(Score::MATED)),
        Err(NoMove::AllExcluded) => state.note("banmoves or searchmoves leave no legal move"),
    }
    None
}

pub fn best_move_line(
    state: &SessionState,
    answer: Option<Answer>,
    is_offered_draw: bool,
) -> String {
    let Some(answer) = answer else { return state.style.protocol.no_move().into() };
    let options = &state.engine.options;
    let suffix = match state.style.protocol {
        Protocol::Ucci if is_offered_draw && answer.accepts_draw(options) => " draw",
        Protocol::Ucci if answer.resigns(options) => " resign",
        _ => "",
    };
    state.style.best_move(answer.best, answer.reply) + suffix
}

/// The words for a line that ends in a win or a loss by rule.
fn ruling_of(line: &Line, turn: Color, set: RuleSet) -> Option<String> {
    let ScoreKind::Rule { wins, .. } = line.score.kind() else { return None };
    let loser = if wins { !turn } else { turn };
    let verdict = match line.ruling {
        Some(outcome) => outcome.to_string(),
        None => format!("{loser} loses by perpetual check or chase"),
    };
    Some(format!("with best play {verdict} under the {set} rules"))
}

fn table_result(line: &Line, turn: Color) -> Option<String> {
    let result = match line.score.kind() {
        ScoreKind::Table { wins } => format!("{} wins", if wins { turn } else { !turn }),
        _ => line.is_table_draw.then(|| "it is a draw".into())?,
    };
    Some(format!("with best play {result}, by the endgame tables"))
}
