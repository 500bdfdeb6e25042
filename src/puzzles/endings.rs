//! Puzzles whose goal the endgame tables establish.

use super::{Goal, Puzzle};
use crate::board::Move;
use crate::rules::Game;
use crate::tables::{ProbedMove, TableResult, Tables};

/// An ending is a puzzle if one move of at least so many keeps the result.
const LEAST_MOVES: usize = 4;
/// The plies to the capture that a win may take, and the least that a wrong defence must last.
const PLIES: std::ops::RangeInclusive<u16> = 5..=17;

/// The puzzle of any position that is won or drawn by the tables.
pub(super) fn puzzle_of(game: &Game, tables: &Tables) -> Option<Puzzle> {
    let (probe, position) = (tables.probe(game)?, *game.position());
    let (goal, line) = match probe.sure_result()? {
        TableResult::Win => (Goal::WonEnding, winning_line(game, tables)),
        TableResult::Draw => (Goal::DrawnEnding, vec![probe.moves.first()?.mv]),
        TableResult::Loss => return None,
    };
    (!line.is_empty()).then_some(Puzzle { position, goal, line })
}

/// The same, if only one move will do and nothing gives it away.
pub(super) fn only_move(game: &Game, tables: &Tables) -> Option<Puzzle> {
    let probe = tables.probe(game).filter(|it| it.moves.len() >= LEAST_MOVES)?;
    let [ProbedMove { mv, value: Some(best) }, ProbedMove { value: Some(second), .. }, ..] =
        probe.moves[..]
    else {
        return None;
    };
    let is_deep = best.distance().or(second.distance()).is_some_and(|it| PLIES.contains(&it));
    let is_only = best.result > second.result && !game.position().is_capture(mv);
    (is_only && is_deep).then(|| puzzle_of(game, tables))?
}

/// The best play up to the winner's next capture, or the mate.
pub(super) fn winning_line(game: &Game, tables: &Tables) -> Vec<Move> {
    const LONGEST: usize = 301;
    let (mut game, mut line) = (game.clone(), Vec::new());
    while let [mv] = tables.line(&game, 1)[..]
        && line.len() < LONGEST
    {
        line.push(mv);
        if line.len() % 2 == 1 && game.position().is_capture(mv) {
            break;
        }
        game.push(mv);
    }
    // A defender who loses by rule makes the last move.
    line.truncate(line.len().saturating_sub(1) / 2 * 2 + 1);
    line
}
