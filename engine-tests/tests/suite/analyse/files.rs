//! What is written, and what is never lost.

use engine_tests::Folder;
use serde_json::Value;

use super::{LOST_ROOK, LOST_ROOK_PLY, analyse};

fn tree(folder: &Folder, name: &str) -> Value {
    let (status, out, err) = folder.run(["convert", "--json", name], "");
    assert_eq!((status, &*err), (0, ""));
    serde_json::from_str::<Value>(&out).unwrap()["tree"].take()
}

#[test]
fn annotated_records_keep_the_comments_and_variations_that_they_had() {
    let game = LOST_ROOK.replace("d5c5", "d5c5 {我的注释} (4. a3a4 {my line} a6a5)");
    let folder = Folder::with(&[("game.pgn", &game)]);
    for name in ["out.pgn", "out.xqf"] {
        assert!(analyse(&folder, &format!("game.pgn -o {name}"), "").contains("d5c5??"));
        let tree = tree(&folder, name);
        assert_eq!(tree.as_array().unwrap().len(), 11);
        let blunder = &tree[LOST_ROOK_PLY - 1];
        let comment = blunder["comment"].as_str().unwrap();
        assert!(
            comment.contains("我的注释\n[Chuhe ??: -") && comment.contains("Blunder: "),
            "{comment}"
        );
        assert_eq!(blunder["variations"][0][0]["comment"], "my line");
        assert_eq!(blunder["variations"].as_array().unwrap().len(), 2);
    }
    analyse(&folder, "out.pgn -o again.pgn", "");
    assert_eq!(folder.read("again.pgn"), folder.read("out.pgn"));
}

#[test]
fn a_second_analysis_takes_the_place_of_the_first() {
    let game = LOST_ROOK.replace("d5c5", "d5c5 {mine} (4. a3a4 a6a5)").replace("b9c7", "b9c7?");
    let position = "3ak4/4a4/9/9/9/9/9/2C6/9/3K1R3 w";
    let folder = Folder::with(&[("game.pgn", &game), ("position.pgn", position)]);
    for name in ["game", "position"] {
        for format in ["pgn", "xqf"] {
            let plain = format!("convert {name}.pgn -o plain.{format} --force");
            let first =
                format!("analyse plain.{format} --depth 2 --lang zh -o first.{format} --force");
            for command in [plain, first] {
                assert_eq!(folder.run(command.split(' '), "").0, 0);
            }
            for (input, output) in [("first", "second"), ("plain", "only")] {
                analyse(
                    &folder,
                    &format!("{input}.{format} -o {output}.{format} --force --threads 1"),
                    "",
                );
            }
            let [second, only] =
                ["second", "only"].map(|it| tree(&folder, &format!("{it}.{format}")));
            assert_eq!(second, only, "{name}.{format}");
        }
    }
}

#[test]
fn a_second_analysis_keeps_what_the_user_added_to_the_first() {
    let game = "1. h2e2? {[Chuhe ?: old] mine} (1. a3a4 {[Chuhe 2 plies: old]} a6a5) \
        (1. i3i4 {[Chuhe 2 plies: old]} i6i5 {built on}) (1. e3e4 {[Chuhe 1 ply: old]} e6e5) \
        1... h9g7?? {[Chuhe: old]} *";
    let pgn = analyse(&Folder::with(&[]), "--to pgn --notation iccs", game);
    for kept in ["h2e2 {mine\n", "{built on}", "e6e5", "h9g7??"] {
        assert!(pgn.contains(kept), "{kept}: {pgn}");
    }
    assert!(!pgn.contains("old") && !pgn.contains("(1. a3a4"), "{pgn}");
}

#[test]
fn the_page_escapes_names_and_comments_and_refers_to_nothing() {
    let hostile = "</script><img src=x onerror='alert(1)'>&";
    let game = format!("[Red \"{hostile}\"]\n[Event \"{hostile}\"]\n1. h2e2 {{{hostile}}} *");
    let page = analyse(&Folder::with(&[]), "--html -", &game);
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert_eq!([page.matches("</script>").count(), page.matches("<img").count()], [1, 0]);
    assert!(page.contains("<h1>&lt;/script&gt;&lt;img src=x onerror='alert(1)'&gt;&amp; "));
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"));
}

#[test]
fn a_page_among_the_games_is_not_taken_for_one() {
    let folder = Folder::with(&[("a.pgn", LOST_ROOK)]);
    analyse(&folder, ". --html a.html", "");
    let (status, out, err) = folder.run(["convert", "--json", "."], "");
    assert!(status == 0 && out.lines().count() == 1 && err.contains("no game found"), "{err}");
}

#[test]
fn a_damaged_game_does_not_stop_the_others() {
    let folder = Folder::with(&[("a.pgn", "1. h2e2 *\n1. a0a5 *\n1. c3c4 *")]);
    let args = "analyse a.pgn --depth 1 --json --html a.html";
    let (status, out, err) = folder.run(args.split(' '), "");
    assert!(status == 1 && err.contains("a.pgn, game 2: "), "{err}");
    let number = |line| serde_json::from_str::<Value>(line).unwrap()["game"].take();
    assert_eq!(out.lines().map(number).collect::<Vec<_>>(), [1, 3]);
    let page = String::from_utf8(folder.read("a.html").unwrap()).unwrap();
    assert_eq!(page.matches("<article").count(), 2);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let folder = Folder::with(&[("a.pgn", "1. h2e2 *\n1. c3c4 *"), ("old.html", "old")]);
    for (output, exit, cause) in [
        ("--html old.html", 1, "--force"),
        ("-o a.pgn", 1, "--force"),
        ("-o a.xqf", 1, "name a folder"),
        ("-o a.doc", 2, "tells no format"),
        ("--to pgn --json", 2, "same place"),
    ] {
        // This search would never end.
        let args = "analyse a.pgn --depth 100".split(' ').chain(output.split(' '));
        let (status, out, err) = folder.run(args, "");
        assert!(status == exit && out.is_empty() && err.contains(cause), "{output}: {err}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_done_and_the_games_that_were_not_reached() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    const GAMES: usize = 500;
    const SIGINT: i32 = 2;
    engine_tests::let_children_be_interrupted();
    let folder = Folder::with(&[("a.pgn", &format!("{LOST_ROOK}\n").repeat(GAMES))]);
    let mut child = Command::new(engine_tests::binary())
        .args("analyse a.pgn --movetime 5 --json --html a.html -o a.pgn --force".split(' '))
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains(r#""complete":true"#));
    let kill = format!("kill -{SIGINT} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let reported = 1 + lines.count();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));

    let text = |name| String::from_utf8(folder.read(name).unwrap()).unwrap();
    let (pgn, page) = (text("a.pgn"), text("a.html"));
    assert!(reported < GAMES && page.ends_with("</html>\n"));
    assert_eq!(
        [pgn.matches("[Annotator").count(), page.matches("<article").count()],
        [reported; 2]
    );
    assert_eq!(pgn.matches("[Result \"0-1\"]").count(), GAMES);
}
