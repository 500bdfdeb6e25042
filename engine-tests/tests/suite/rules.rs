use chuhe::board::{Color, Move, Position};
use chuhe::rules::{Game, Outcome, Reason, Rules};
use engine_tests::{Row, cases, corpus};

fn verdict(outcome: Option<Outcome>) -> &'static str {
    match outcome.map(|outcome| outcome.loser) {
        Some(Some(Color::Red)) => "red-loses",
        Some(Some(Color::Black)) => "black-loses",
        Some(None) => "draw",
        None => "ongoing",
    }
}

fn transformed(game: &Game, position: fn(&Position) -> Position, mv: fn(Move) -> Move) -> Game {
    let mut image = Game::new(position(game.position_at(0)), game.rules());
    game.moves().for_each(|original| image.play(mv(original)).unwrap());
    image
}

/// The verdict holds, in the mirror and with the colours swapped too, and falls due no earlier.
fn assert_verdict(row: &Row) {
    let mut game = row.game(Rules::default());
    let outcome = game.outcome();
    assert_eq!(verdict(outcome), &row["verdict"], "{row:?}");
    assert_eq!(
        transformed(&game, Position::mirrored, Move::mirrored).outcome(),
        outcome,
        "{row:?}"
    );
    let swapped =
        outcome.map(|outcome| Outcome { loser: outcome.loser.map(|side| !side), ..outcome });
    assert_eq!(transformed(&game, Position::flipped, Move::flipped).outcome(), swapped, "{row:?}");
    while game.undo().is_some() {
        assert_eq!(game.outcome(), None, "after {} plies of {row:?}", game.plies());
    }
}

#[test]
fn our_asian_cases_have_their_verdicts() {
    for row in cases("asian.tsv") {
        assert_verdict(&row);
        let reason = row.game(Rules::default()).outcome().map(|outcome| outcome.reason.to_string());
        assert_eq!(reason.unwrap_or_default(), row["reason"], "{row:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_asian_cases_have_their_verdicts() {
    for table in ["wxf-diagrams", "asian-reports", "disputed"] {
        corpus(&format!("rules/{table}.tsv")).iter().for_each(assert_verdict);
    }
}

#[test]
fn checks_beyond_ten_and_their_replies_do_not_count_towards_the_limit() {
    let mut game = Game::new("4k4/9/9/9/9/9/9/9/9/R2K5 w".parse().unwrap(), Rules::default());
    let checks = ["a0a9", "e9e8"].iter().chain(["a9a8", "e8e9", "a8a9", "e9e8"].iter().cycle());
    for (ply, text) in checks.take(30).enumerate() {
        game.play(text.parse().unwrap()).unwrap();
        assert_eq!(usize::from(game.counted_plies()), (ply + 1).min(20));
    }
    game.play("a9b9".parse().unwrap()).unwrap();
    assert_eq!(game.counted_plies(), 21);
}

#[test]
fn the_move_limit_can_be_changed_or_turned_off() {
    let start: Position = "4k4/9/9/9/9/9/9/9/9/R2K5 w - - 100 80".parse().unwrap();
    for (move_limit, reason) in [(50, Some(Reason::MoveLimit)), (51, None), (0, None)] {
        let mut rules = Rules::default();
        rules.move_limit = move_limit;
        assert_eq!(Game::new(start, rules).outcome().map(|outcome| outcome.reason), reason);
    }
}
