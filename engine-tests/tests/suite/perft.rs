use chuhe::board::{Position, perft};
use engine_tests::{chuhe, corpus};

#[test]
fn the_start_position_has_the_known_counts() {
    let counts: Vec<_> = (0..=5).map(|depth| perft(&Position::start(), depth)).collect();
    assert_eq!(counts, [1, 44, 1_920, 79_666, 3_290_240, 133_312_995]);
}

#[test]
fn the_command_divides_and_ends_with_the_total() {
    let output = chuhe().args(["perft", "2", "--divide"]).unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("h2e2: 45\n") && text.ends_with("Nodes searched: 1920\n"), "{text}");
}

#[test]
fn the_command_tells_bad_input_from_wrong_usage() {
    chuhe().args(["perft", "1", "--fen", "9/9"]).assert().code(1);
    chuhe().args(["perft", "deep"]).assert().code(2);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_positions_have_their_counts() {
    for row in corpus("perft/positions.tsv") {
        let position: Position = row["fen"].parse().unwrap();
        for depth in 1..=4 {
            assert_eq!(
                perft(&position, depth).to_string(),
                row[&format!("depth{depth}")],
                "{position}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn slow_the_start_position_has_the_known_count_at_depth_six() {
    assert_eq!(perft(&Position::start(), 6), 5_392_831_844);
}
