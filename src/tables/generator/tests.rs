use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::build;
use crate::board::Color;
use crate::rules::{Game, Reason, Rules};
use crate::tables::verifier::verify;
use crate::tables::{Material, TableResult, Tables};

fn built(names: &[&str]) -> (TempDir, Tables) {
    let folder = TempDir::new().unwrap();
    for material in Material::with_sub_tables(names.iter().map(|name| name.parse().unwrap())) {
        build(material, folder.path()).unwrap();
    }
    let tables = Tables::open([folder.path()]);
    (folder, tables)
}

/// Plays from random entries, the tables' move against a defence that is now stubborn and now random.
/// Returns how many games ended by a rule on repetition.
fn play_out(material: Material, tables: &Tables, games: usize) -> usize {
    const DRAWN_PLIES: usize = 60;
    let (table, mut rng) = (tables.table(material).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let (mut played, mut rulings) = (0, 0);
    while played < games {
        let Some(placement) = table.index.placement(rng.random_range(0..table.index.len())) else {
            continue;
        };
        let setup =
            table.index.position(&placement, *Color::ALL.choose(&mut rng).unwrap()).to_setup();
        let Ok(start) = setup.to_position() else { continue };
        let value = tables.value(&start).unwrap();
        // Half of the games are to be of the rare kind that rests on the rules.
        if played % 2 == 0 && value.order == 0 && !table.summary.rounds.is_empty() {
            continue;
        }
        let ours = if value.result == TableResult::Loss { !start.turn() } else { start.turn() };
        let (mut game, randomness) =
            (Game::new(start, Rules { move_limit: 0, ..Rules::default() }), rng.random::<f64>());
        while game.outcome().is_none()
            && (value.result != TableResult::Draw || game.plies() < DRAWN_PLIES)
        {
            let moves = tables.moves(&game);
            let is_random = game.position().turn() != ours && rng.random_bool(randomness.powi(3));
            game.push(if is_random { moves.choose(&mut rng).unwrap() } else { &moves[0] }.mv);
            assert!(game.plies() < 2000, "no end from {start}");
        }
        let loser = game.outcome().and_then(|outcome| outcome.loser);
        let is_right =
            loser == Some(!ours) || (value.result == TableResult::Draw && loser.is_none());
        assert!(
            is_right,
            "{value:?} in {start}, but {:?} after {:?}",
            game.outcome(),
            Vec::from_iter(game.moves())
        );
        let is_ruling = |reason| matches!(reason, Reason::PerpetualCheck | Reason::PerpetualChase);
        rulings += usize::from(game.outcome().is_some_and(|outcome| is_ruling(outcome.reason)));
        played += 1;
    }
    rulings
}

#[test]
fn tables_agree_with_the_moves_and_with_the_referee() {
    let names = ["KR-KAB", "KN-KA", "KP-KA", "KCA-K", "KR-KN"];
    let (_folder, tables) = built(&names);
    for name in names {
        let material = name.parse().unwrap();
        verify(material, &tables, 3).unwrap();
        let rulings = play_out(material, &tables, 300);
        assert_eq!(rulings > 0, name == "KR-KN", "{name}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn slow_wins_by_rule_are_won_under_the_referee() {
    let names = ["KN-KPP", "KC-KPP", "KRA-KR", "KR-KCA"];
    let (_folder, tables) = built(&names);
    for name in names {
        let material = name.parse().unwrap();
        verify(material, &tables, 7).unwrap();
        assert!(play_out(material, &tables, 5000) > 0, "{name}");
    }
}
