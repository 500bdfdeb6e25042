use engine_tests::chuhe;

fn output(args: &[&str]) -> String {
    String::from_utf8(chuhe().args(args).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn the_selftest_passes() {
    let report = output(&["selftest"]);
    assert_eq!(report.matches(" ok ").count(), 6, "{report}");
}

/// A change of play changes this count, and its commit gives a match result.
#[test]
fn the_bench_counts_the_nodes_that_it_did_before() {
    let report = output(&["bench"]);
    let nodes = report.lines().last().and_then(|line| line.split(' ').next());
    assert_eq!(nodes, Some(include_str!("../../cases/bench-nodes.txt").trim()));
}

#[test]
fn help_is_in_chinese_when_the_system_or_the_flag_asks() {
    let by_system =
        chuhe().args(["match", "report", "-h"]).env_clear().env("LANG", "zh_CN.UTF-8").assert();
    let by_system = String::from_utf8_lossy(&by_system.get_output().stdout).into_owned();
    assert!(by_system.contains("用法") && !by_system.contains("Options"), "{by_system}");
    assert_eq!(output(&["match", "report", "-h", "--lang=zh"]), by_system);
    assert_eq!(output(&["--lang", "zh", "help", "match", "report"]), by_system);
    assert!(output(&["judge", "--lang", "zh", "--help"]).contains("[默认：60]"));
    chuhe().args(["perft", "1", "--lang", "zh"]).assert().code(2);
}

#[test]
fn a_rule_set_has_chinese_names() {
    for (chinese, english) in [("亚洲", "asian"), ("中國規則", "chinese"), ("宽松规则", "lenient")]
    {
        assert_eq!(output(&["judge", "--rules", chinese]), output(&["judge", "--rules", english]));
        let dialogue = |name| {
            chuhe()
                .write_stdin(format!("setoption name RuleSet value {name}\njudge\n"))
                .output()
                .unwrap()
                .stdout
        };
        assert_eq!(dialogue(chinese), dialogue(english));
    }
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let (help, script) = (output(&["--help"]), output(&["completions", "bash"]));
    let listing = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.len() > 10, "{help}");
    for name in names {
        let help = output(&[name, "--help"]);
        for fen in help.split("--fen \"").skip(1).filter_map(|rest| rest.split('"').next()) {
            output(&["perft", "0", "--fen", fen]);
        }
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, examples)| examples.contains(&format!("chuhe {name}"))),
            "{name}"
        );
        assert!(script.contains(&format!("chuhe,{name})")), "{name}");
    }
}

#[test]
fn force_never_puts_something_else_in_the_place_of_an_input() {
    const SOUND: &str = "1. h2e2 h9g7 *\n";
    const WITH_BAD_SIDE_LINE: &str = "1. h2e2 h9g7 (1... a9a0 {a note}) *\n";
    for (text, command) in [
        (SOUND, "convert . --to pgn -o ./"),
        (SOUND, "analyse g.pgn --depth 1 --html g.pgn"),
        (SOUND, "analyse g.pgn --depth 1 --to text -o g.pgn"),
        (SOUND, "book build g.pgn -o g.pgn"),
        (WITH_BAD_SIDE_LINE, "convert g.pgn -o g.pgn"),
        (WITH_BAD_SIDE_LINE, "analyse g.pgn --depth 1 -o g.pgn"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("g.pgn");
        std::fs::write(&path, text).unwrap();
        std::fs::write(folder.path().join("g.cbr"), "1. c3c4 *\n").unwrap();
        chuhe().args(command.split(' ')).arg("--force").current_dir(&folder).assert().code(1);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text, "{command}");
    }
}

#[test]
fn flags_that_contradict_each_other_are_wrong_usage() {
    for command in [
        "mine --min-moves 5 --max-moves 3",
        "convert -o game.unknown",
        "analyse --fen startpos --html ./page -o page --to pgn",
    ] {
        chuhe().args(command.split(' ')).assert().code(2);
    }
}

#[test]
fn every_command_takes_a_position_in_the_same_way() {
    let folder = engine_tests::Folder::with(&[]);
    let run = |command: &str, more: &str| folder.run(command.split(' ').chain(more.split(' ')), "");
    for command in ["perft 1", "play --dir ."] {
        assert_eq!(run(command, "--fen startpos").0, 0, "{command}");
    }
    for command in ["judge", "book show", "analyse --depth 1", "solve --max-moves 1"] {
        let bare = run(command, "--moves h2e2");
        assert!(bare.0 == 0 && !bare.1.is_empty(), "{command}: {}", bare.2);
        assert_eq!(run(command, "--fen startpos --moves h2e2"), bare, "{command}");
    }
}
