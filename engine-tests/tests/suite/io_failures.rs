//! Too little memory, a closed or full output, an unwritable folder, a kill: `docs/limits.md`.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use engine_tests::Folder;

const GAME: &str = "1. i0i1 g6g5 2. i1d1 h9g7 3. d1d5 b9c7 4. d5c5 c6c5 0-1\n";
const GAMES: usize = 12;
const PUZZLE: &str = "2bP1k3/4a4/4b4/3R5/4p4/2r6/9/9/4A4/1c1K1A3 w";
const ANALYSE: &str = "analyse g.pgn --depth 1 --hash 1 --threads 1";
const SELFPLAY: &str = "selfplay --games 40 --nodes 1 --threads 1";
const TRAIN: &str = "train g.games --width 32 --threads 1";
const MATCH: &str = "match -e name=a -e name=b --nodes 1 --max-moves 5";
/// A disk with room for 4 KiB in each file.
const SMALL_DISK: &str = "ulimit -f 8";
const LITTLE_MEMORY: &str = "ulimit -v 800000";

fn folder() -> Folder {
    Folder::with(&[("g.pgn", &GAME.repeat(GAMES)), ("p.fen", PUZZLE), ("old", "old")])
}

fn folder_with_training_games() -> Folder {
    let folder = folder();
    folder.output_of(&format!("$CHUHE {SELFPLAY} -o g.games"));
    folder
}

/// The number of games in a record file, all of which must be sound.
fn games_in(folder: &Folder, pattern: &str) -> usize {
    folder.output_of(&format!("$CHUHE convert {pattern} --json")).lines().count()
}

fn assert_no_draft_is_left(folder: &Folder) {
    assert!(!folder.output_of("ls -A").contains(".part"));
}

/// Scripts of every kind that prints.
fn printing_scripts() -> Vec<String> {
    let commands = [
        "--help",
        "--version",
        ANALYSE,
        "analyse p.fen --depth 1 --to pgn",
        "judge g.pgn",
        "convert g.pgn --to pgn",
        "convert p.fen --to xqf",
        "play --dir saved",
        "play --dir saved --list",
        "book show",
        "book build g.pgn -o -",
        "solve p.fen",
        "mine p.fen",
        &format!("{MATCH} -n 2"),
        "match openings --count 1",
        "perft 1",
        "bench --depth 1",
        "selfplay --games 1 --nodes 1 -o one.games",
        "completions bash",
    ];
    let scripts = commands.iter().map(|command| format!("$CHUHE {command}"));
    scripts.chain(["echo uci | $CHUHE".into()]).collect()
}

fn assert_quiet_with_no_reader(folder: &Folder, script: &str) {
    let (_, writer) = io::pipe().unwrap();
    let output = folder.shell(script).stdout(writer).output().unwrap();
    let err = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !err.contains("chuhe:"), "{script}: {err}");
}

#[test]
fn a_full_standard_output_is_named_and_a_closed_one_is_no_fault() {
    let folder = folder();
    for script in printing_scripts() {
        folder.assert_fails(&format!("{script} >/dev/full"), "standard output: No space left");
        assert_quiet_with_no_reader(&folder, &script);
    }
    folder.assert_fails("$CHUHE selftest >/dev/full", "standard output: No space left");
}

#[test]
fn files_are_finished_whatever_becomes_of_standard_output() {
    let folder = folder_with_training_games();
    for (command, file) in [
        (format!("{ANALYSE} -o a.pgn"), "a.pgn"),
        (format!("{ANALYSE} -o a.pgn --html -"), "a.pgn"),
        (format!("{ANALYSE} --to pgn --html a.html"), "a.html"),
        (format!("{TRAIN} --epochs 2 -o a.nnue"), "a.nnue"),
    ] {
        let script = format!("rm -f {file}; $CHUHE {command}");
        folder.output_of(&script);
        let whole = folder.read(file);
        assert_quiet_with_no_reader(&folder, &script);
        assert!(whole.is_some() && folder.read(file) == whole, "{command}");
        folder.assert_fails(&format!("{script} >/dev/full"), "standard output");
        assert!(folder.read(file) == whole, "{command}");
    }
}

#[test]
fn a_full_standard_error_stops_no_work() {
    let folder = folder_with_training_games();
    folder.output_of(&format!("printf CH >>g.games; $CHUHE {TRAIN} -o a.nnue 2>/dev/full"));
    folder.output_of("$CHUHE book build g.pgn -o a.book 2>/dev/full");
    assert!(folder.read("a.nnue").is_some() && folder.read("a.book").is_some());
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let folder = folder();
    for command in [
        "convert g.pgn --to pgn -o",
        &format!("{ANALYSE} --to pgn -o"),
        &format!("{ANALYSE} --html"),
        "book build g.pgn -o",
        "train --material --width 32 -o",
        &format!("{SELFPLAY} -o"),
        &format!("{MATCH} -o"),
        &format!("{MATCH} --pgn"),
        "play --dir",
    ] {
        for place in ["old/below", "/dev/full"] {
            folder.assert_fails(&format!("$CHUHE {command} {place}"), &format!("{place}: "));
        }
    }
    for command in ["--log-file", "convert g.pgn --to xqf -o", &format!("{MATCH} --log")] {
        folder.assert_fails(&format!("$CHUHE {command} old/below/"), "old/below/: Not a directory");
    }
}

#[test]
fn a_log_that_cannot_be_written_is_told_and_play_goes_on() {
    let folder = folder();
    let lines = "setoption name LogFile value old/below\\nposition startpos\\ngo depth 1\\n";
    let out = folder.output_of(&format!("printf '{lines}' | $CHUHE --log-file /dev/full"));
    for once in ["LogFile is unchanged: Not a dir", "the log file ends here: No space", "bestmove"]
    {
        assert_eq!(out.matches(once).count(), 1, "{out}");
    }
    let (status, _, err) = folder.run_script(&format!("$CHUHE {MATCH} -n 2 --log /dev/full"));
    assert_eq!((status, err.matches("cannot write the log file").count()), (0, 1), "{err}");
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = folder();
    for command in ["convert g.pgn --to pgn", "book build g.pgn", "train --material"] {
        let script = format!("ulimit -f 0; $CHUHE {command} -o old --force");
        folder.assert_fails(&script, "cannot write old: File too large");
        assert_eq!(folder.read("old").unwrap(), b"old");
        assert_no_draft_is_left(&folder);
    }
}

#[test]
fn a_full_disk_keeps_the_games_that_were_analysed() {
    let folder = folder();
    let script = format!("{SMALL_DISK}; $CHUHE {ANALYSE} -o g.pgn --force");
    let err = folder.assert_fails(&script, "cannot write g.pgn: File too large");
    assert!(err.contains("what was finished is in g.pgn."), "{err}");
    assert_eq!(folder.read("g.pgn").unwrap(), GAME.repeat(GAMES).as_bytes());

    let (kept, whole) = ("cat g.pgn.*.part", format!("$CHUHE {ANALYSE} --to pgn"));
    let (kept, whole) = (folder.output_of(kept), folder.output_of(&whole));
    assert!(kept.ends_with("0-1\n\n") && whole.starts_with(&kept), "{kept}");
}

#[test]
fn a_match_goes_on_after_a_full_disk() {
    let folder = folder();
    let script = format!("{SMALL_DISK}; $CHUHE {MATCH} -n 20 -o m");
    folder.assert_fails(&script, "cannot write m: File too large");
    let kept = folder.read("m").unwrap();
    assert!(kept.ends_with(b"}\n"));
    let summary = folder.output_of(&format!("$CHUHE {MATCH} -n 20 -o m --resume --json"));
    assert!(summary.contains(r#""games":20"#) && folder.read("m").unwrap().starts_with(&kept));

    folder.assert_fails(&format!("{SMALL_DISK}; $CHUHE match report m --pgn m.pgn"), "m.pgn: File");
    assert_eq!(folder.read("m.pgn"), None);
    let with_pgn = format!("$CHUHE {MATCH} -n 20 -o n --pgn n.pgn --resume");
    folder.assert_fails(&format!("{SMALL_DISK}; {with_pgn}"), "n.pgn: File");
    folder.output_of(&with_pgn);
    assert_eq!(games_in(&folder, "n.pgn"), 20);
    folder.output_of(&format!("head -c 30 m >torn; $CHUHE {MATCH} -n 2 -o torn --resume"));
}

#[test]
fn self_play_goes_on_after_a_full_disk() {
    let folder = folder_with_training_games();
    let script = format!("$CHUHE {SELFPLAY} -o more.games");
    folder.assert_fails(&format!("{SMALL_DISK}; {script}"), "more.games: File too large");
    assert!(!folder.output_of(&script).starts_with("40 games"));
    let news = folder.output_of("$CHUHE train more.games --width 32 --epochs 1 -o a.nnue");
    assert!(news.starts_with("40 games"), "{news}");
}

#[test]
fn a_net_never_takes_the_place_of_its_games() {
    let folder = folder_with_training_games();
    let games = folder.read("g.games");
    folder.assert_fails(&format!("$CHUHE {TRAIN} -o ./g.games --force"), "is an input itself");
    assert_eq!(folder.read("g.games"), games);
}

fn start(folder: &Folder, command: &str) -> Child {
    let mut shell = folder.shell(&format!("exec $CHUHE {command}"));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Kills it once it has printed `count` lines that hold `word`.
fn kill_after(mut child: Child, count: usize, word: &str) {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.by_ref().filter(|line| line.contains(word)).nth(count - 1).is_some());
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
}

#[test]
fn a_kill_keeps_the_games_that_were_analysed_and_the_last_epoch() {
    let folder = folder_with_training_games();
    std::fs::write(folder.path().join("g.pgn"), GAME.repeat(1000)).unwrap();
    kill_after(start(&folder, &format!("{ANALYSE} --json --to pgn -o old --force")), 3, "plies");
    assert_eq!(folder.read("old").unwrap(), b"old");
    assert!(folder.output_of("cat old.*.part").matches("0-1\n\n").count() >= 2);

    kill_after(start(&folder, &format!("{TRAIN} --epochs 100000 -o a.nnue")), 1, "epoch");
    folder.output_of("$CHUHE bench --depth 1 --net a.nnue");
}

#[test]
fn a_kill_in_the_middle_of_the_input_leaves_the_old_file() {
    let folder = folder();
    for command in ["convert --to pgn", "book build -"] {
        let mut child = start(&folder, &format!("{command} -o old --force"));
        // More than is read ahead, so the output is open by the end of it.
        child.stdin.as_mut().unwrap().write_all(GAME.repeat(40_000).as_bytes()).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(folder.read("old").unwrap(), b"old");
        folder.output_of("rm old.*.part");
    }
}

#[test]
fn a_command_refuses_more_memory_than_is_free() {
    let folder = folder_with_training_games();
    for command in [
        "analyse g.pgn --depth 1 --hash 1000000",
        "analyse g.pgn --depth 1 --hash 300 --threads 4",
        "solve p.fen --hash 1000",
        "solve p.fen --threads 1024",
        "mine g.pgn --threads 100",
        "selfplay -o a.games --games 1 --threads 1024",
        "train g.games -o a.nnue --width 2048 --threads 1024",
    ] {
        folder.assert_fails(&format!("{LITTLE_MEMORY}; $CHUHE {command}"), "MiB are free");
    }
    let script = format!("ulimit -v 57344; $CHUHE {TRAIN} -o a.nnue");
    folder.assert_fails(&script, "the positions do not fit in memory");
    assert_no_draft_is_left(&folder);
}

#[test]
fn the_engine_refuses_more_memory_than_is_free_and_plays_on() {
    let lines = format!(
        "setoption name Hash value 1000\\nsetoption name Threads value 1024\\n\
         setoption name Hash value 400\\nposition fen {PUZZLE}\\ngo mate 3\\n"
    );
    let out = folder().output_of(&format!("{LITTLE_MEMORY}; printf '{lines}' | $CHUHE"));
    assert_eq!(out.matches("MiB are free").count(), 2, "{out}");
    for expected in ["Hash is unchanged: 1000 MiB", "Threads is unchanged", "bestmove"] {
        assert!(out.contains(expected), "{out}");
    }
}

#[test]
fn a_file_of_training_games_has_one_writer_at_a_time() {
    let folder = folder();
    let file = std::fs::File::create(folder.path().join("g.games")).unwrap();
    file.lock().unwrap();
    folder.assert_fails(&format!("$CHUHE {SELFPLAY} -o g.games"), "another process is writing it");
}

#[test]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    // Each engine interrupts the runner as it starts, long after the runner has set its handlers.
    let folder = Folder::with(&[("engine", "kill -INT $PPID; exec $CHUHE")]);
    let script =
        "trap '' INT; $CHUHE match -e sh arg=engine -e name=b --nodes 1 --max-moves 2 -n 2";
    assert!(folder.output_of(script).contains("2 games"));
}
