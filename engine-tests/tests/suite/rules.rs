use chuhe::board::{Color, Move, Position};
use chuhe::rules::{Game, Outcome, Reason, RuleSet, Rules};
use engine_tests::{Row, cases, corpus, rules};
use proptest::prelude::*;
use proptest::sample::Index;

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

/// The outcome, which is the same in the mirror and with the colours swapped.
fn symmetric_outcome(game: &Game) -> Option<Outcome> {
    let outcome = game.outcome();
    let context = format!("{} {:?}", game.position_at(0), game.moves().collect::<Vec<_>>());
    let mirrored = transformed(game, Position::mirrored, Move::mirrored);
    assert_eq!(mirrored.outcome(), outcome, "{context}");
    let mut swapped = outcome;
    if let Some(outcome) = &mut swapped {
        outcome.loser = outcome.loser.map(|side| !side);
    }
    assert_eq!(transformed(game, Position::flipped, Move::flipped).outcome(), swapped, "{context}");
    outcome
}

/// The verdict holds, and falls due no earlier.
fn assert_verdict(row: &Row, set: RuleSet) {
    let mut game = row.game(rules(set));
    assert_eq!(verdict(symmetric_outcome(&game)), &row["verdict"], "{row:?}");
    while game.undo().is_some() {
        assert_eq!(game.outcome(), None, "after {} plies of {row:?}", game.plies());
    }
}

#[test]
fn our_cases_have_their_verdicts() {
    for &set in RuleSet::ALL {
        for row in cases(&format!("{}.tsv", set.name().to_lowercase())) {
            assert_verdict(&row, set);
            let reason = row.game(rules(set)).outcome().map(|outcome| outcome.reason.to_string());
            assert_eq!(reason.unwrap_or_default(), row["reason"], "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_asian_cases_have_their_verdicts() {
    for table in ["wxf-diagrams", "asian-reports", "disputed"] {
        let rows = corpus(&format!("rules/{table}.tsv"));
        rows.iter().for_each(|row| assert_verdict(row, RuleSet::Asian));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_chinese_cases_have_their_verdicts() {
    for table in ["rules/chinese-cases.tsv", "faults/chinese-diagrams.tsv"] {
        corpus(table).iter().for_each(|row| assert_verdict(row, RuleSet::Chinese));
    }
}

/// Plays two moves and takes them back, `laps` times, if all of that is legal and no capture.
fn with_laps(game: &Game, moves: [Move; 2], laps: usize) -> Option<Game> {
    let mut game = game.clone();
    let returns = moves.map(|mv| Move::new(mv.to(), mv.from()));
    for mv in [moves, returns].concat().repeat(laps) {
        game.play(mv).ok().filter(|()| game.position().plies_since_capture() > 0)?;
    }
    Some(game)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_verdict_changes_with_the_mirror_or_the_colours(
        opening in prop::collection::vec(any::<Index>(), 10..150),
        reply in any::<Index>(),
    ) {
        let mut position = Position::start();
        for choice in opening {
            let moves = position.legal_moves();
            prop_assume!(!moves.is_empty());
            position = position.try_after(*choice.get(&moves)).unwrap();
        }
        for (set, laps) in [(RuleSet::Lenient, 6), (RuleSet::Asian, 2), (RuleSet::Chinese, 2)] {
            let game = Game::new(position, rules(set));
            for first in position.legal_moves() {
                let replies = position.try_after(first).unwrap().legal_moves();
                if !replies.is_empty() && let Some(cycle) = with_laps(&game, [first, *reply.get(&replies)], laps) {
                    symmetric_outcome(&cycle);
                }
            }
        }
    }
}

#[test]
fn the_lenient_window_and_threshold_can_be_changed() {
    let checks = "a8a9 e9e8 a9a8 e8e9 a8a9".split(' ').map(|text| text.parse().unwrap());
    let mut game = Game::new("4k4/R8/9/9/9/9/9/9/9/3K5 w".parse().unwrap(), Rules::default());
    checks.for_each(|mv| game.play(mv).unwrap());
    for (window, threshold, expected) in
        [(3, 3, "red-loses"), (3, 2, "red-loses"), (4, 3, "ongoing"), (3, 4, "ongoing")]
    {
        let mut rules = rules(RuleSet::Lenient);
        (rules.lenient_window, rules.lenient_threshold) = (window, threshold);
        game.set_rules(rules);
        assert_eq!(verdict(game.outcome()), expected, "{threshold} of {window}");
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
