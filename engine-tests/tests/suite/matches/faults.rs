//! Engines that misbehave, and runners that are ended from outside.

use std::process::{Child, Stdio};

use engine_tests::cases;

use super::{Arena, wait_until};

#[test]
fn each_fault_loses_with_its_reason_and_restarts_the_engine() {
    for case in cases("match-faults.tsv") {
        let (arena, reason) = (Arena::new(), &case["reason"]);
        let summary = arena.summary(&format!(
            "MOCK name=good tc=1000 MOCK name=bad arg=fault={} {} -n 2 --timeout 0.2 -o m --pgn p",
            &case["fault"], &case["limit"]
        ));
        // The mock fails only in a process's first search, so two losses show a restart.
        assert_eq!(summary["engines"][1]["faults"][reason], 2, "{case:?}: {summary}");
        assert_eq!(summary["engines"][0]["faults"][reason], 0);
        assert_eq!(summary["engines"][0]["wins"], 2);
        for game in arena.games("m") {
            let detail = game["detail"].as_str().unwrap();
            assert!(detail.contains(&case["detail"]), "{case:?}: {detail}");
            assert!(!detail.contains(char::is_control));
        }
        assert_eq!(arena.read("p").matches(&format!("[Termination \"{reason}\"]")).count(), 2);
    }
}

#[test]
fn a_restarted_engine_gets_its_options_and_plays_on() {
    let arena = Arena::new();
    let summary = arena.summary(
        "MOCK name=good MOCK name=bad arg=fault=crash arg=at=8 option.Hash=7 \
         --nodes 1 --max-moves 5 -n 4 --log log",
    );
    assert_eq!(summary["reasons"], serde_json::json!({ "crash": 2, "max-moves": 2 }));
    // Once when it is tried before the match, and once for each process that plays.
    assert_eq!(arena.read("log").matches("< setoption name Hash value 7").count(), 3);
}

#[test]
fn an_engine_that_ignores_quit_is_killed() {
    let arena = Arena::new();
    assert_eq!(arena.summary("MOCK MOCK arg=fault=stay --nodes 1 -n 2 --log log")["games"], 2);
    assert_eq!(arena.read("log").matches("< quit").count(), 4);
}

/// Starts a match in which two games finish and the third hangs.
fn start_hanging(arena: &Arena, fault: &str) -> (Child, String) {
    let words = format!(
        "MOCK name=a MOCK name=b arg=fault={fault} arg=at=11 --tc 1000 --max-moves 5 -n 4 \
         -o m --pgn p --resume"
    );
    let runner =
        arena.command(&words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("an engine hangs", || !arena.processes("hung").is_empty());
    wait_until("two games are stored", || arena.read("p").matches("max-moves}").count() == 2);
    (runner, words)
}

#[cfg(unix)]
#[test]
fn a_signal_ends_every_child_and_the_match_resumes() {
    use std::os::unix::process::ExitStatusExt;

    engine_tests::let_children_be_interrupted();
    for signal in [2, 15] {
        let arena = Arena::new();
        let (runner, words) = start_hanging(&arena, "hang-with-helper");
        arena.assert_refused(&words, "another process is writing it");
        let kill = format!("kill -{signal} {}", runner.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = runner.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        assert!(String::from_utf8_lossy(&output.stdout).contains("2 games: max-moves 2"));
        arena.assert_no_engine_lives();

        assert_eq!(arena.summary(&words)["reasons"], serde_json::json!({ "max-moves": 4 }));
        assert_eq!(arena.read("p").matches("[Result ").count(), 4);
    }
}

/// Other systems have no means to do this.
#[cfg(any(target_os = "linux", windows))]
#[test]
fn engines_die_with_a_runner_that_is_killed_outright() {
    let arena = Arena::new();
    let (mut runner, words) =
        start_hanging(&arena, if cfg!(windows) { "hang-with-helper" } else { "hang" });
    runner.kill().unwrap();
    runner.wait().unwrap();
    arena.assert_no_engine_lives();
    assert_eq!(arena.summary(&words)["games"], 4);
}
