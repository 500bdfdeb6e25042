use chuhe::board::{Piece, Point, Position, Setup};
use chuhe::record::{Notation, read_move};
use engine_tests::cases;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[test]
fn moves_are_written_as_the_books_write_them() {
    for row in cases("notation-written.tsv") {
        let position: Position = row["fen"].parse().unwrap();
        for notation in [Notation::Wxf, Notation::Chinese, Notation::Traditional] {
            let text = notation.write(&position, row["move"].parse().unwrap());
            assert_eq!(text, row[notation.name()], "{row:?}");
        }
    }
}

#[test]
fn every_spelling_is_read_and_refusals_name_the_cause() {
    for row in cases("notation-read.tsv") {
        let answer = read_move(&row["fen"].parse().unwrap(), &row["text"]);
        let answer = answer.map_or_else(|error| error.to_string(), |mv| mv.to_string());
        assert_eq!(answer, row["answer"], "{row:?}");
    }
}

/// Pieces dropped on a few files, so that like pieces often share one.
fn crowded_position() -> impl Strategy<Value = Position> {
    let pawns = [Piece::RedPawn, Piece::BlackPawn];
    let piece = prop_oneof![select(&Piece::ALL[..]), select(pawns.to_vec())];
    let drops = prop::collection::vec((piece, any::<Index>(), 0..Point::RANKS), 0..80);
    (prop::collection::vec(0..Point::FILES, 1..5), drops).prop_map(|(files, drops)| {
        let mut position: Position = "3k5/9/9/9/9/9/9/9/9/4K4 w".parse().unwrap();
        for (piece, file, rank) in drops {
            let mut setup: Setup = position.to_setup();
            setup.board[Point::new(*file.get(&files), rank).unwrap().index()] = Some(piece);
            position = setup.to_position().unwrap_or(position);
        }
        position
    })
}

fn assert_round_trips(position: &Position) {
    for mv in position.legal_moves() {
        for &notation in Notation::ALL {
            let text = notation.write(position, mv);
            assert_eq!(notation.read(position, &text), Ok(mv), "{text} in {position}");
            assert_eq!(
                notation.read(position, &text.to_lowercase()),
                Ok(mv),
                "{text} in {position}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_legal_move_survives_every_notation(
        crowded in crowded_position(),
        choices in prop::collection::vec(any::<Index>(), 0..80),
    ) {
        assert_round_trips(&crowded);
        assert_round_trips(&crowded.flipped());
        let mut position = Position::start();
        for choice in choices {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                position = position.try_after(*choice.get(&moves)).unwrap();
            }
        }
        assert_round_trips(&position);
    }

    #[test]
    fn any_text_is_a_legal_move_or_refused(
        position in crowded_position(),
        text in "[前中后一二五九兵炮马帅进退平a-jpqszxCHP0-9+.=-]{0,6}",
    ) {
        prop_assert!(read_move(&position, &text).ok().is_none_or(|mv| position.is_legal(mv)));
    }
}
