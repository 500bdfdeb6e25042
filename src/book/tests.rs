use std::collections::HashMap;

use super::*;
use crate::board::Color;
use crate::record::Reader;

fn builder(games: &'static str) -> Builder {
    let mut builder = Builder::default();
    for entry in Reader::new(games.as_bytes()).unwrap() {
        builder.add_game(&entry.record.unwrap(), 10, &Color::ALL);
    }
    builder
}

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

/// Each move with its weight, then its wins for Red, draws, wins for Black and unknown results.
fn listing(book: &Book, moves: &str) -> Vec<String> {
    let row = |BookMove { mv, weight, results }| {
        let Results { red_wins, draws, black_wins, unknown } = results;
        format!("{mv} {weight}: {red_wins} {draws} {black_wins} {unknown}")
    };
    book.moves(game(moves).position()).into_iter().map(row).collect()
}

#[test]
fn the_built_in_book_favours_the_central_cannon() {
    assert_eq!(Book::built_in().moves(&Position::start())[0].mv.to_string(), "h2e2");
}

#[test]
fn transpositions_and_mirror_images_add_up() {
    let games = "1-0\th2e2 h9g7 h0g2 b9c7 i0h0\n\
        0-1\th2e2 b9c7 h0g2 h9g7 i0h0\n\
        1/2-1/2\tb2e2 b9c7 b0c2 h9g7 a0b0";
    let book = builder(games).to_book();
    assert_eq!(listing(&book, "h2e2 h9g7 h0g2 b9c7"), ["i0h0 3: 1 1 1 0"]);
    assert_eq!(listing(&book, "b2e2 h9g7 b0c2 b9c7"), ["a0b0 3: 1 1 1 0"]);
    assert_eq!(listing(&book, "h2e2"), ["b9c7 2: 0 0 1 0", "h9g7 1: 1 1 0 0"]);
    assert_eq!(listing(&book, ""), ["h2e2 2: 1 0 1 0", "b2e2 1: 0 1 0 0"]);
}

#[test]
fn a_game_counts_once_for_a_move_and_its_variations_have_no_result() {
    let book = builder("1. h0g2 (1. c3c4) h9g7 2. g2h0 g7h9 3. h0g2 1-0").to_book();
    assert_eq!(listing(&book, ""), ["h0g2 2: 1 0 0 0", "c3c4 1: 0 0 0 1"]);
}

#[test]
fn the_choice_follows_the_weights_among_the_allowed_moves() {
    let book =
        builder("1-0\th2e2 h9g7\n1/2-1/2\th2e2 h9g7\n0-1\tc3c4 h9g7\n1-0\tg0e2 h9g7").to_book();
    let (mut start, mut counts) = (game(""), HashMap::new());
    for seed in 0..2000 {
        let mv = book.choose(&mut start, seed, |mv| mv.to_string() != "g0e2").unwrap();
        *counts.entry(mv.to_string()).or_insert(0) += 1;
    }
    assert!(counts.len() == 2 && (1400..1600).contains(&counts["h2e2"]), "{counts:?}");
    assert_eq!(book.choose(&mut start, 0, |_| false), None);
}

#[test]
fn a_repetition_is_left_to_the_search() {
    let book = builder("1/2-1/2\th0g2 h9g7 g2h0 g7h9").to_book();
    assert!(book.choose(&mut game("h0g2 h9g7"), 0, |_| true).is_some());
    assert_eq!(book.choose(&mut game("h0g2 h9g7 g2h0"), 0, |_| true), None);
}

#[test]
fn an_illegal_move_in_a_sound_file_is_not_handed_out() {
    let mut builder = Builder::default();
    for text in ["a0a9", "e4e5", "a9a8"] {
        builder.entry(&Position::start(), text.parse().unwrap());
    }
    assert!(builder.to_book().moves(&Position::start()).is_empty());
}

#[test]
fn no_cut_or_changed_file_is_taken_for_a_book() {
    let bytes = builder("1-0\th2e2 h9g7 h0g2").to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x40;
        assert!(Book::from_bytes(changed).is_err(), "byte {index}");
        assert!(Book::from_bytes(bytes[..index].into()).is_err(), "{index} bytes");
    }
    let mut later = bytes;
    later[file::MAGIC.len()] = 2;
    assert!(matches!(Book::from_bytes(later), Err(BookError::Version(2))));
}
