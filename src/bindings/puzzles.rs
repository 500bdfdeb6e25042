//! Puzzles, and the answers to them.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::request::{Request, texts};
use crate::explain::Language;
use crate::puzzles::{Attempt, Chapter, Coach, Goal, Puzzle, Verdict};

pub fn chapters(request: &Request, table: &[u8]) -> Result<Value> {
    let chapters = Chapter::of_table(&String::from_utf8_lossy(table), request.language);
    let object = |it: &Chapter| {
        let puzzles = it.puzzles.iter().map(|it| to_json(it, request.language));
        json!({ "title": it.title, "puzzles": Vec::from_iter(puzzles) })
    };
    Ok(chapters.context("the table of puzzles is damaged")?.iter().map(object).collect())
}

pub fn to_json(puzzle: &Puzzle, language: Language) -> Value {
    json!({
        "fen": puzzle.position.to_string(),
        "goal": puzzle.goal.code(),
        "solution": texts(&puzzle.line),
        "task": puzzle.task(language),
    })
}

/// `moves` have been played in the puzzle, and `solution` goes on from there.
pub fn answer(coach: &mut Coach, request: &Request) -> Result<Value> {
    let (game, goal) = (request.game()?, request.text("goal"));
    let goal = Goal::from_code(goal).ok_or_else(|| anyhow!("the goal cannot be {goal:?}"))?;
    let rest = request.line("solution", game.position())?;
    ensure!(!rest.is_empty(), request.language.pick("the puzzle is solved", "此题已解出"));
    let mv = request.read_move(game.position(), &request.fields["move"])?;
    let line = game.moves().chain(rest.iter().copied()).collect();
    let mut attempt =
        Attempt { puzzle: Puzzle { position: *game.position_at(0), goal, line }, game, rest };
    let (verdict, reply, mate) = match coach.answer(&mut attempt, mv)? {
        Verdict::Solved => ("solved", None, None),
        Verdict::Reply(reply) => ("right", Some(reply), None),
        Verdict::Slower(moves) => ("slower", None, Some(moves)),
        Verdict::Wrong(reply) => ("wrong", reply, None),
    };
    Ok(json!({
        "verdict": verdict,
        "reply": reply.map(|mv| mv.to_string()),
        "mate": mate,
        "moves": texts(&Vec::from_iter(attempt.game.moves())),
        "solution": texts(&attempt.rest),
    }))
}
