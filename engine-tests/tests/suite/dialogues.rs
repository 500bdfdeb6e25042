//! Dialogues with the engine, from `cases/dialogues/`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `== title` | starts a fresh engine |
//! | `> text` | sends a line; `{xFF}` is a byte, and `{3 text}` is the text three times |
//! | `< pattern` | the next line that is not chatter must match, unless chatter does first |
//! | `! pattern` | no line so far may match |
//! | `. close` | ends the input |
//! | `. exit` | the engine must exit |
//!
//! In a pattern `*` is any text and `?` any character. At the end the input is closed, and only
//! chatter may follow: so an answer or a complaint that a dialogue does not expect fails it.

use std::path::Path;

use chuhe::search::Network;
use engine_tests::{Client, chuhe, corpus};
use tempfile::TempDir;

const CHATTER: [&str; 8] = [
    "info depth *",
    "info currmove *",
    "id *",
    "option *",
    "  *",
    "?? *-*-*",
    "Key: *",
    "????*: ?*",
];

fn matches(pattern: &str, line: &str) -> bool {
    match (pattern.bytes().next(), line.bytes().next()) {
        (None, next) => next.is_none(),
        (Some(b'*'), _) => (0..=line.len()).any(|skip| matches(&pattern[1..], &line[skip..])),
        (Some(wanted), Some(next)) if wanted == next || wanted == b'?' => {
            matches(&pattern[1..], &line[1..])
        }
        _ => false,
    }
}

fn is_chatter(line: &str) -> bool {
    let is_note = ["info string", "info message", "Nodes"].iter().any(|s| line.starts_with(s));
    matches("info * book move ????", line)
        || matches("info * by the endgame tables", line)
        || !is_note && CHATTER.iter().any(|pattern| matches(pattern, line))
}

fn expand(text: &str) -> Vec<u8> {
    let Some((before, rest)) = text.split_once('{') else { return text.into() };
    let (inside, after) = rest.split_once('}').expect("a closing brace");
    let bytes = match inside.split_once(' ') {
        Some((count, text)) => text.repeat(count.parse().unwrap()).into_bytes(),
        None => vec![u8::from_str_radix(&inside[1..], 16).unwrap()],
    };
    [before.into(), bytes, expand(after)].concat()
}

/// A folder with the files that dialogues name.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let net = include_bytes!("../../../nets/chuhe.nnue");
    let files: [(&str, &[u8]); 4] = [
        ("good net.nnue", net),
        ("网络.nnue", net),
        ("short.nnue", &net[..net.len() / 2]),
        ("chess.nnue", b"\x20\x2f\xf3\x7a a net for another game"),
    ];
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (name, game) in
        [("edge.book", "1-0\ta3a4 a6a5 b0a2"), ("开局.book", "1-0\ti3i4 c6c5 g0e2 h9g7")]
    {
        let mut build = chuhe();
        build.current_dir(folder.path()).args(["book", "build", "-", "-o", name]);
        build.write_stdin(game).assert().success();
    }
    folder
}

fn hold(dialogue: &str, folder: &Path) {
    let mut steps = dialogue.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    println!("== {}", steps.next().expect("a title"));
    let mut client = Client::start(folder);
    let mut seen: Vec<String> = Vec::new();
    for step in steps.chain([". close", ". exit"]) {
        let mut next = |wanted: &dyn Fn(&str) -> bool| {
            let mut lines = std::iter::from_fn(|| client.receive()).inspect(|line| {
                println!("    {line}");
                seen.push(line.clone());
            });
            lines.find(|line| wanted(line) || !is_chatter(line))
        };
        println!("{step}");
        match step.split_at(2) {
            ("< ", pattern) => {
                let line = next(&|line| matches(pattern, line));
                assert!(line.is_some_and(|line| matches(pattern, &line)), "expected {pattern}");
            }
            (". ", "exit") => assert_eq!(next(&|_| false), None),
            (". ", "close") => client.close(),
            ("> ", text) => client.send(expand(text)),
            ("! ", pattern) => assert!(!seen.iter().any(|line| matches(pattern, line)), "{step}"),
            _ => panic!("not a step: {step}"),
        }
    }
}

fn hold_all(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/dialogues").join(name);
    let (text, folder) = (std::fs::read_to_string(path).unwrap(), folder());
    let dialogues: Vec<_> = text.split("\n== ").skip(1).collect();
    assert!(!dialogues.is_empty());
    dialogues.into_iter().for_each(|dialogue| hold(dialogue, folder.path()));
}

#[test]
fn books() {
    hold_all("books.txt");
}

#[test]
fn clients() {
    hold_all("clients.txt");
}

#[test]
fn input() {
    hold_all("input.txt");
}

#[test]
fn options() {
    hold_all("options.txt");
}

#[test]
fn positions() {
    hold_all("positions.txt");
}

#[test]
fn rules() {
    hold_all("rules.txt");
}

#[test]
fn searches() {
    hold_all("searches.txt");
}

#[test]
fn the_flag_and_the_option_both_log_the_dialogue() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = chuhe();
    command.current_dir(&folder).args(["--log-file", "a.log"]);
    command
        .write_stdin("setoption LogFile <empty>\nisready\nsetoption LogFile b.log\nd\n")
        .assert()
        .success();
    let log = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(log("a.log").contains("Z > isready\n") && log("a.log").contains("Z < readyok\n"));
    assert!(log("b.log").contains("Z < Fen: ") && !log("a.log").contains("Fen: "));

    let output = chuhe().arg("--log-file").arg(folder.path()).assert().code(1);
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("the log file"));
}

#[test]
fn the_version_names_the_net_and_the_simd_path() {
    #[cfg(target_arch = "x86_64")]
    let simd = match (is_x86_feature_detected!("avx512vbmi2"), is_x86_feature_detected!("avx2")) {
        (true, _) => "avx512",
        (_, true) => "avx2",
        _ => "plain",
    };
    #[cfg(not(target_arch = "x86_64"))]
    let simd = if cfg!(target_arch = "aarch64") { "neon" } else { "plain" };
    let net = Network::embedded().name();
    let output = chuhe().arg("--version").output().unwrap().stdout;
    assert!(matches(&format!("chuhe * (net {net}, {simd})\n"), &String::from_utf8_lossy(&output)));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_fens_are_searched_or_refused() {
    for row in corpus("protocol/fens.tsv") {
        let ending = match &row["expect"] {
            "refuse" => "< info string position refused: bad FEN: *\n> go depth 5\n\
                         < info string there is no position*\n< bestmove (none)"
                .into(),
            fen => format!("> d\n< Fen: {fen} *"),
        };
        hold(&format!("{}\n> position fen {}\n{ending}", &row["id"], &row["fen"]), Path::new("."));
    }
}

/// The reports whose input can be sent as it stands, with what their last column asks for.
#[test]
#[ignore = "needs the corpus"]
fn corpus_reports_get_the_right_behaviour() {
    let rows = corpus("protocol/reports.tsv");
    let no_move = "< info string there is no position*\n< bestmove (none)";
    let expectations = [
        ("Pikafish/issues/15", "< uciok\n< info string position refused: *not a FEN*".into()),
        ("Pikafish/issues/90", "< bestmove ????*".into()),
        ("Pikafish/issues/65", format!("< info string *b0c2, is illegal*\n{no_move}")),
        ("Pikafish/issues/76", "< uciok\n< bestmove ????*\n> d\n< Fen: *1C2C4* b *".into()),
        ("Pikafish/issues/94", "< ucciok".into()),
        ("Pikafish/issues/132", "< info depth * mate *\n< bestmove *\n! * time 99?? *".into()),
        (
            "Pikafish/issues/145",
            "< info string *over*\n< info string *perpetual*\n< bestmove *\n! * mate *".into(),
        ),
        (
            "Pikafish/issues/73",
            "< info string *e1d2, is illegal: it leaves the kings facing".into(),
        ),
        ("Pikafish/issues/140", "< bestmove *\n! bestmove d9d8*".into()),
        ("Pikafish/issues/27", "< bestmove *\n! *score cp -19??? *".into()),
        ("chessdb/issues/15", "< bestmove *\n! *score cp -19??? *".into()),
        ("Stockfish/issues/406", "< option usemillisec *\n< ucciok\n< bestmove *".into()),
        ("Stockfish/issues/412", "< ucciok".into()),
        ("Stockfish/issues/530", "< uciok\n< bestmove *\n! bestmove e2e4*".into()),
        ("Stockfish/issues/194", "< uciok\n< bestmove ????*".into()),
        (
            "Stockfish/issues/938",
            "< info string no mate*\n< info string *loses by perpetual*\n< bestmove *\n! *score mate*".into(),
        ),
        (
            "Stockfish/issues/635",
            "< bestmove *\n! * mate *\n! *score cp 19??? *\n! *score cp -19??? *".into(),
        ),
        ("liground/issues/252", "< option name UCI_Variant * var xiangqi\n< uciok".into()),
        ("NewGG/issues/7", String::from("< option name UCI_Variant * var xiangqi\n< uciok")),
    ];
    for (url, expected) in expectations {
        let row = rows.iter().find(|row| row["url"].ends_with(url)).expect(url);
        let commands = row["input"].split(" ; ").map(|command| {
            let command =
                command.strip_prefix('(').map_or(command, |r| r.split_once(") ").unwrap().1);
            format!("> {}\n", command.split(" (").next().unwrap())
        });
        hold(&format!("{url}\n{}{expected}", commands.collect::<String>()), Path::new("."));
    }
}
