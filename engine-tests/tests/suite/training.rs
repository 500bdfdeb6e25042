//! `chuhe selfplay`, `chuhe train` and `chuhe bench`.

use std::fs;
use std::path::Path;

use chuhe::search::{Network, Searcher};
use engine_tests::chuhe;

fn run(folder: &Path, arguments: &str) -> String {
    let output = chuhe().current_dir(folder).args(arguments.split(' ')).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    let failed = chuhe().current_dir(folder).args(arguments.split(' ')).assert().code(1);
    String::from_utf8(failed.get_output().stderr.clone()).unwrap()
}

#[test]
fn self_play_that_was_killed_resumes_with_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let play = |file: &str| {
        let summary =
            run(folder.path(), &format!("selfplay -o {file} --games 6 --nodes 20 --threads 1"));
        (summary, fs::read(folder.path().join(file)).unwrap())
    };
    let (_, whole) = play("whole");
    let cut = whole.len() - 9;
    fs::write(folder.path().join("torn"), &whole[..cut]).unwrap();

    let (summary, resumed) = play("torn");
    assert!(summary.starts_with("1 games"), "{summary}");
    assert!(resumed.starts_with(&whole[..cut]) && whole.ends_with(&resumed[cut..]));
    assert!(play("torn").0.starts_with("0 games"));
}

#[test]
fn playing_out_gives_every_fifth_game_of_the_seed() {
    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &str| run(folder.path(), &format!("selfplay -o games --nodes 1 {flags}"));
    assert!(play("--games 3 --play-out").starts_with("3 games"));
    assert!(play("--games 11").starts_with("8 games"));
    assert!(play("--games 4 --play-out").starts_with("1 games"));
}

#[test]
fn jobs_merge_and_train_a_net_that_learns() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "train --material --width 32 -o first");
    fs::write(folder.join("starts.txt"), "1-0\th2e2 h9g7 h0g2\n0-1\tc3c4 g6g5\n").unwrap();
    for seed in [1, 2] {
        run(
            folder,
            &format!(
                "selfplay -o {seed} --seed {seed} --games 64 --nodes 1 --net first --starts starts.txt"
            ),
        );
    }
    let jobs = ["1", "2", "1"].map(|file| fs::read(folder.join(file)).unwrap());
    fs::write(folder.join("all"), jobs.concat()).unwrap();

    let log = run(folder, "train all -o second --width 32 --buckets 2 --batch 64 --epochs 4");
    assert!(log.starts_with("128 games"), "{log}");
    let loss = |line: &str| line.split("loss ").nth(1)?.split(',').next()?.parse::<f64>().ok();
    let losses: Vec<_> =
        log.lines().filter(|line| line.starts_with("epoch")).filter_map(loss).collect();
    assert!(losses[3] < losses[0] / 2.0, "{log}");

    for threads in [1, 3] {
        run(
            folder,
            &format!("train all -o on-{threads} --width 64 --epochs 1 --threads {threads}"),
        );
    }
    assert!(fs::read(folder.join("on-1")).unwrap() == fs::read(folder.join("on-3")).unwrap());

    run(folder, "train all -o third --from second --width 64 --banks 4 --epochs 1");
    let name = Network::load(folder.join("third")).unwrap().name();
    assert!(name.ends_with("(4x692x64)x2x2 with threats"), "{name}");
    let message = refusal(folder, "train all -o fourth --from third --banks 2");
    assert!(message.contains("grow but not shrink"), "{message}");
}

#[test]
fn a_net_learns_from_the_tables_alike_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "train --material --width 32 -o first");
    run(folder, "selfplay -o games --games 32 --nodes 1 --net first --endings 0 --threads 1");
    let train = |flags: &str| -> usize {
        let common = "train games --tables . --table-positions 2000 --batch 256";
        let log = run(folder, &format!("{common} {flags}"));
        log.split("tables: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    train("--from first -o second --epochs 3 --learning-rate 0.01");
    let knows_endings = |net: &str| {
        let searcher = Searcher::new(Network::load(folder.join(net)).unwrap(), 1).unwrap();
        let [won_by_pawn, drawn_with_horse] =
            ["4k4/9/9/4P4/9/9/9/9/9/3K5 w", "2b1k4/9/9/9/9/9/9/9/9/1N1K5 w"]
                .map(|fen| searcher.evaluate(&fen.parse().unwrap()));
        won_by_pawn > drawn_with_horse
    };
    assert!(!knows_endings("first") && knows_endings("second"));

    let built_in = train("--from second -o on-1 --epochs 1 --threads 1");
    train("--from second -o on-3 --epochs 1 --threads 3");
    assert!(fs::read(folder.join("on-1")).unwrap() == fs::read(folder.join("on-3")).unwrap());
    run(folder, "tables build KCP-KA --dir .");
    let with_files = train("--from second -o more --epochs 1");
    // The built-in tables give the same positions as before, so all the gain is from the files.
    assert!(with_files > built_in + 200, "{built_in} {with_files}");
    let message = refusal(folder, "train games -o third --from second --tables missing");
    assert!(message.contains("missing is not a folder"), "{message}");
}

#[test]
fn a_policy_is_learnt_and_passed_on_without_touching_the_scores() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "train --material --width 32 -o bare");
    run(folder, "selfplay -o games --games 64 --nodes 1");
    let log = run(folder, "train games -o rating --from bare --policy --batch 64 --epochs 3");
    let loss = |line: &str| line.split("held-out loss ").nth(1)?.split(',').next()?.parse().ok();
    let losses: Vec<f64> = log.lines().filter_map(loss).collect();
    assert!(losses[3] < losses[0] - 0.2, "{log}");

    run(folder, "train games -o heir --from rating --epochs 1");
    let [bare, rating, heir] = ["bare", "rating", "heir"].map(|name| {
        let bytes = fs::read(folder.join(name)).unwrap();
        let (after_header, before_checksum) = (18, bytes.len() - 4);
        bytes[after_header..before_checksum].to_vec()
    });
    let policy = rating.strip_prefix(bare.as_slice()).unwrap();
    assert!(!policy.is_empty() && heir.ends_with(policy) && !heir.starts_with(&bare));

    let nodes = |net: &str| {
        let output = run(folder, &format!("bench --depth 4 --net {net}"));
        output.lines().last().unwrap().split(' ').next().unwrap().to_owned()
    };
    assert_ne!(nodes("bare"), nodes("rating"));
    for flags in ["--policy", "--policy --material", "--policy --from bare --width 64"] {
        chuhe()
            .current_dir(folder)
            .args(format!("train games -o x {flags}").split(' '))
            .assert()
            .code(2);
    }
}

#[test]
fn wrong_files_are_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("notes"), "my notes").unwrap();
    for (arguments, cause) in [
        ("selfplay -o notes --games 1", "not a file of training games"),
        ("selfplay -o games --games 1 --net notes", "not a Chuhe net"),
        ("train notes -o net", "not a file of training games"),
        ("train missing -o net", "missing"),
        ("train --material -o notes", "exists"),
        ("train --material --width 33 -o net", "multiple of 32"),
        ("train --material --banks 3 -o net", "a power of two"),
    ] {
        let message = refusal(folder, arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(fs::read_to_string(folder.join("notes")).unwrap(), "my notes");
}

#[test]
fn the_bench_counts_the_same_nodes_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let output = run(Path::new("."), "bench --depth 5");
        let words: Vec<_> = output.lines().last().unwrap().split(' ').collect();
        assert!(matches!(words[..], [_, "nodes", _, "nps"]), "{output}");
        words[0].parse::<u64>().unwrap()
    });
    assert!(first == second && first > 1000);
}
