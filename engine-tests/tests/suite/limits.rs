//! The limits of `docs/limits.md`, each under a cap on memory. Where it can be, the input is
//! endless, so that only a refusal ends the test.

use engine_tests::Folder;

/// The cap that the manual states.
const CAP: &str = "ulimit -v 786432";
/// Less than the inputs that are read under it, which must therefore not be held whole.
const TIGHT_CAP: &str = "ulimit -d 57344";
/// The same with room for the net.
const ENGINE_CAP: &str = "ulimit -d 73728";
const SHUFFLE: &str = "h0g2 h9g7 g2h0 g7h9";
const MATCH: &str = "$CHUHE match -e name=a -e name=b --nodes 1";

fn assert_refused(script: &str, cause: &str) {
    Folder::with(&[]).assert_fails(&format!("{CAP}; {script}"), cause);
}

fn assert_record_refused(source: &str, cause: &str) {
    assert_refused(&format!("({source}) | $CHUHE convert --json"), cause);
}

#[test]
fn a_record_is_refused_past_each_size() {
    let long = "x".repeat(1000);
    assert_record_refused("cat /dev/zero", "a line may take at most 8 MiB");
    for source in [
        "printf XQ; cat /dev/zero".to_owned(),
        "printf 'CCBridge Record'; cat /dev/zero".to_owned(),
        format!("echo 1. h2e2; yes '{{{long}}}'"),
        format!("echo '<ChineseChessRecord>'; yes {long}"),
        format!("echo '[DhtmlXQ_movelist]'; yes {long}"),
    ] {
        assert_record_refused(&source, "a game may take at most 32 MiB");
    }
}

#[test]
fn a_record_is_refused_past_each_count() {
    let brackets = "(".repeat(100);
    for (source, cause) in [
        (format!("yes {SHUFFLE} | head -n 5001"), "at most 20000 plies"),
        ("echo 1. h2e2; yes '(c3c4' | head -n 1001".into(), "nest at most 1000 deep"),
        (format!("echo 1. h2e2; yes '{brackets}'"), "at most 3000000 words"),
        (
            "echo '<ChineseChessRecord>'; yes '<Move/>' | head -n 1000001".into(),
            "at most 1000000 moves",
        ),
    ] {
        assert_record_refused(&source, cause);
    }
}

#[test]
fn warnings_count_as_words() {
    // Each line has a result that contradicts the first.
    assert_record_refused("echo '1. h2e2 1-0'; yes 0-1", "at most 3000000 words");
}

#[test]
fn tags_and_columns_past_the_limit_are_left_out() {
    let tags: String = (0..2000).map(|number| format!("[T{number} \"x\"]\n")).collect();
    let columns: String = (0..2000).map(|number| format!("\tc{number}")).collect();
    let row = format!("4k4/9/9/9/9/9/9/9/9/R2K5 w{}", "\tx".repeat(3_000_000));
    for text in [tags + "1. h2e2", format!("fen{columns}\n{row}")] {
        let script = format!("{TIGHT_CAP}; $CHUHE convert in --json");
        let (status, out, err) = Folder::with(&[("in", &text)]).run_script(&script);
        assert!(status == 0 && err.contains("tags after the first 1000"), "{err}");
        assert!((999..=1000).contains(&out.matches(r#":"x""#).count()));
    }
}

#[test]
fn large_games_are_read_one_at_a_time() {
    let game = format!("[Red \"a\"]\n1. h2e2 {{{}}} *\n", "x".repeat(1 << 19));
    let script =
        format!("{TIGHT_CAP}; for n in $(seq 120); do cat game; done | $CHUHE judge - --json");
    assert_eq!(Folder::with(&[("game", &game)]).output_of(&script).lines().count(), 120);
}

#[test]
fn a_game_on_the_command_line_is_refused_past_its_plies() {
    for command in ["judge", "analyse", "solve", "book show"] {
        let script = format!("$CHUHE {command} --moves \"$(yes {SHUFFLE} | head -n 5001)\"");
        assert_refused(&script, "at most 20000 plies");
    }
}

#[test]
fn other_files_are_refused_without_being_read_whole() {
    for (script, cause) in [
        ("$CHUHE train /dev/zero -o a.nnue".to_owned(), "not a file of training games"),
        ("$CHUHE train huge -o a.nnue".into(), "not a file of training games"),
        ("$CHUHE selfplay -o huge --threads 1".into(), "not a file of training games"),
        ("$CHUHE match report /dev/zero".into(), "line 1 is longer than 4 MiB"),
        (format!("{MATCH} -o huge --resume"), "line 1 is longer than 4 MiB"),
        (format!("{MATCH} -o huge"), "it exists"),
        (format!("{MATCH} --openings /dev/zero"), "a line may take at most"),
        (format!("yes {SHUFFLE} | head -n 501 | xargs >o; {MATCH} --openings o"), "2000 plies"),
        ("$CHUHE book show huge".into(), "larger than 1024 MiB"),
        ("$CHUHE bench --net /dev/zero".into(), "not a Chuhe net"),
    ] {
        // The file is all holes, and takes no room on the disk.
        assert_refused(&format!("truncate -s 2G huge; {script}"), cause);
    }
}

#[test]
fn the_engine_drops_a_line_or_a_game_that_is_too_long_and_goes_on() {
    let script = format!(
        "{ENGINE_CAP}; (printf 'banmoves '; head -c 100000000 /dev/zero; echo; \
         echo position startpos moves $(yes {SHUFFLE} | head -n 5001); echo isready) | $CHUHE"
    );
    let out = Folder::with(&[]).output_of(&script);
    for expected in ["longer than 262144 bytes", "at most 20000 plies", "readyok"] {
        assert!(out.contains(expected), "{out}");
    }
}
