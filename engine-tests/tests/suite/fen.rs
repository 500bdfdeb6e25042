use chuhe::board::Position;
use engine_tests::{cases, corpus};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn pasted_forms_are_read_and_refusals_name_the_cause() {
    for row in cases("fens.tsv") {
        let answer =
            row["text"].parse::<Position>().map_or_else(|e| e.to_string(), |p| p.to_string());
        assert!(answer.contains(&row["answer"]), "{answer} for {row:?}");
    }
}

#[test]
fn illegal_moves_name_the_law_that_they_break() {
    for row in cases("illegal-moves.tsv") {
        let position: Position = row["fen"].parse().unwrap();
        let error = position.try_after(row["move"].parse().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), row["reason"]);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_fens_are_read_or_refused() {
    for row in corpus("protocol/fens.tsv") {
        let answer = row["fen"].parse::<Position>().map_or("refuse".into(), |p| p.to_string());
        assert!(answer.starts_with(&row["expect"]), "{answer} for {row:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_or_refused_in_ascii(
        text in r"(fen|\?fen=|\PC{0,3})([1-9kabnrcpKABNRCP%炮]{0,4}/){8,10}\PC{0,12}"
    ) {
        let answer = text.parse::<Position>().map_or_else(|e| e.to_string(), |p| p.to_string());
        prop_assert!(answer.is_ascii());
    }
}
