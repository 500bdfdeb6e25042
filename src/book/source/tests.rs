use super::*;
use crate::board::{Color, Position};
use crate::book::file::BUILT_IN;
use crate::nnue::Network;
use crate::record::Record;
use crate::search::Searcher;

const LINES: &str = include_str!("../../../book/lines.txt");
const MASTERS: &str = include_str!("../../../book/masters.txt");
const SEARCHED: &str = include_str!("../../../book/searched.txt");

fn after(moves: &str) -> Position {
    let (position, mv) = lines::read_steps(moves).unwrap().pop().unwrap();
    position.after(mv)
}

#[test]
fn the_built_in_book_is_what_its_source_compiles_to() {
    let book = compile(candidates(LINES, MASTERS).unwrap(), SEARCHED).unwrap();
    assert!(book.to_bytes() == BUILT_IN, "run `make book`");
    assert!(book.position_count() >= 2000);
}

#[test]
fn a_move_that_the_search_has_not_seen_is_not_compiled() {
    let lines = format!("{LINES}新 = New\n    帅五进一 将5进1\n");
    let error = compile(candidates(&lines, MASTERS).unwrap(), SEARCHED).err().unwrap();
    assert!(format!("{error:#}").contains("run `make book`"));
}

#[test]
fn the_search_drops_a_blunder_and_finds_a_move_in_its_place() {
    let blunder = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h7";
    let candidates = candidates(&format!("弃车 = A rook for a cannon\n {blunder}"), "").unwrap();
    let searcher = Searcher::new(Network::embedded(), 1).unwrap();
    let searched =
        Verification { searcher, nodes: 1000, mistake: 0.25 }.run(&candidates, "", |_, _| {});
    let book = compile(candidates, &searched).unwrap().to_book();
    let moves = |line| -> Vec<_> { book.moves(&after(line)).iter().map(|it| it.mv).collect() };
    let instead = moves(blunder.trim_end_matches("h0h7"));
    assert!(instead.len() == 1 && instead[0].to_string() != "h0h7", "{searched}");
    assert_eq!(moves("h2e2"), ["h9g7".parse().unwrap()]);
    assert_eq!(moves(blunder), ["h9h7".parse().unwrap()]);
}

#[test]
fn the_tree_keeps_common_moves_with_their_results() {
    let mut games = Builder::default();
    for (moves, count) in [("h2e2 h9g7 h0g2", 2), ("b2e2 b9c7 b0c2", 1), ("a3a4 a6a5", 2)] {
        let moves = moves.split(' ').map(|text| text.parse().unwrap());
        let mut record = Record::from_moves(Position::start(), moves).unwrap();
        record.result = crate::record::GameResult::Draw;
        for _ in 0..count {
            games.add_game(&record, MASTERS_PLIES, &Color::ALL);
        }
    }
    let text = tree_of_common_moves(&games);
    let rows: Vec<_> = lines::rows(&text).map(|(_, row)| row).collect();
    assert_eq!(rows, ["炮二平五 0 2 0", " 马８进７ 0 3 0", "  马二进三 0 3 0", "炮八平五 0 1 0"]);
    assert_eq!(masters::parse(&text).unwrap().move_count(), rows.len());
}
