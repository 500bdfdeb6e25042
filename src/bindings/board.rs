//! Questions about a position, or about the game that led to it.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::request::{Request, texts};
use crate::board::Position;
use crate::book::{Book, BookMove, OpeningName};
use crate::explain::{Diagram, Judgement, warning_of_move};
use crate::record::GameResult;
use crate::rules::Outcome;

pub fn answer(request: &Request) -> Result<Value> {
    let (game, language, notation) = (request.game()?, request.language, request.notation);
    let position = game.position();
    let read_move = || request.read_move(position, &request.fields["move"]);
    Ok(match request.ask() {
        "fen" => position.to_string().into(),
        "pieces" => {
            position.pieces().map(|(at, it)| (at.to_string(), it.letter().to_string())).collect()
        }
        "legal_moves" => texts(&position.legal_moves()),
        "is_check" => position.in_check().into(),
        "diagram" => Diagram { pieces: language, ..Diagram::default() }.draw(position).into(),
        "play" => read_move().map(|mv| json!([mv.to_string(), position.after(mv).to_string()]))?,
        "write_line" => notation.write_line(position, &request.line("line", position)?).into(),
        "book" => book_moves(position),
        "opening" => {
            OpeningName::of_game(&game).map(|it| language.pick(&*it.english, &*it.chinese)).into()
        }
        "warning" => warning_of_move(&game, read_move()?, language).into(),
        "outcome" => game.outcome().map(|it| outcome(it, request)).into(),
        "ruling" => Judgement::new(game, language).to_json(notation),
        other => bail!("nothing is known as {other:?}"),
    })
}

fn outcome(outcome: Outcome, request: &Request) -> Value {
    json!({
        "winner": outcome.loser.map(|loser| (!loser).to_string().to_lowercase()),
        "result": GameResult::from(outcome).as_str(),
        "reason": outcome.reason.code(),
        "text": request.language.outcome(outcome),
    })
}

fn book_moves(position: &Position) -> Value {
    let object = |BookMove { mv, weight, results }| {
        json!({
            "move": mv.to_string(),
            "weight": weight,
            "red_wins": results.red_wins,
            "draws": results.draws,
            "black_wins": results.black_wins,
        })
    };
    Book::built_in().moves(position).into_iter().map(object).collect()
}
