//! Books against master games and a real BOOK.DAT. `make conformance` runs these.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Book, OpeningName};
use crate::board::Position;
use crate::record::{Reader, Record, read_move};
use crate::rules::Game;

fn corpus_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS names the corpus folder")).join(name)
}

fn master_games() -> impl Iterator<Item = Record> {
    Reader::open(corpus_path("games/master-games.txt")).unwrap().map(|it| it.record.unwrap())
}

#[test]
#[ignore = "needs the corpus"]
fn four_master_games_in_five_are_in_the_book_after_eight_plies() {
    let book = Book::built_in();
    let is_in_book =
        |record: Record| !book.moves(record.main_line().nth(7).unwrap().1.position()).is_empty();
    let hits: Vec<_> = master_games().map(is_in_book).collect();
    assert!(5 * hits.iter().filter(|&&hit| hit).count() >= 4 * hits.len());
}

#[test]
#[ignore = "needs the corpus"]
fn masters_have_played_every_named_line() {
    let mut reached = HashSet::new();
    for record in master_games() {
        let keys = record.main_line().take(20).map(|(_, at)| at.position().key());
        reached.extend(keys);
    }
    for line in include_str!("../../book/lines.txt").lines().filter(|it| it.starts_with(' ')) {
        let mut game = Game::default();
        for text in line.split_whitespace() {
            game.play(read_move(game.position(), text).unwrap()).unwrap();
        }
        let images = [*game.position(), game.position().mirrored()];
        assert!(OpeningName::of_game(&game).is_some());
        assert!(images.iter().any(|image| reached.contains(&image.key())), "{line}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn most_moves_of_a_real_elephanteye_book_are_reached_from_the_start() {
    let path = corpus_path("records/BOOK.DAT");
    let book = Book::open(&path).unwrap();
    assert_eq!(book.moves(&Position::start()).len(), 16);
    let (mut seen, mut waiting, mut moves) = (HashSet::new(), vec![Position::start()], 0);
    while let Some(position) = waiting.pop() {
        if seen.insert(position.key().min(position.mirrored().key())) {
            // It has positions for one side only, so a move that it lacks may lead back into it.
            let known: Vec<_> = book.moves(&position).iter().map(|found| found.mv).collect();
            moves += known.len();
            for mv in position.legal_moves() {
                let next = position.try_after(mv).unwrap();
                if known.contains(&mv) || !book.moves(&next).is_empty() {
                    waiting.push(next);
                }
            }
        }
    }
    let stored = std::fs::metadata(path).unwrap().len() as usize / 8;
    assert!(moves <= stored && 4 * moves >= 3 * stored, "{moves} of {stored}");
}
