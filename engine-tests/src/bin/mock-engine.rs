//! A tiny engine for testing the match runner, which misbehaves on request.
//!
//! It exits on any command outside its dialect. Its arguments are `key=value`:
//!
//! | Key | Value |
//! |---|---|
//! | `protocol` | `uci` or `ucci` |
//! | `ranks` | `1` to count from 1 once `UCI_Variant` is set, like Fairy-Stockfish |
//! | `style` | `greedy` to mate and capture when it can; otherwise it plays at random |
//! | `score` | the score that it reports, or `pieces` to count them |
//! | `fault` | what goes wrong (see [`misbehave`]) |
//! | `at` | the search of this process in which it does, counted from 1 |
//! | `from` | the move number from which it does in every search |
//! | `ponder` | `hasty` to answer `go ponder` at once, `deaf` never to, `wild` to expect an illegal reply |
//! | `isready` | `ignored`, as UCCI allows |
//! | `nodes` | `endless` to answer a UCCI `go nodes` only on `stop` |
//! | `locks` | a folder in which each process holds a file locked for as long as it lives |

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::process::{self, Command};

use chuhe::board::{Move, Piece, PieceKind, Point, Position};

struct Mock {
    settings: HashMap<String, String>,
    position: Position,
    /// The number of Red's back rank.
    first_rank: u8,
    searches: u32,
}

fn main() {
    let pair = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let settings = std::env::args().filter_map(pair).collect();
    let mut mock = Mock { settings, position: Position::start(), first_rank: 0, searches: 0 };
    let _lock = mock.settings.get("locks").map(|folder| hold_lock(folder, "alive"));
    if mock.setting("role") == "helper" {
        hang(&mock);
    }
    io::stdin().lines().map_while(Result::ok).for_each(|line| mock.obey(&line));
}

impl Mock {
    fn setting(&self, key: &str) -> &str {
        self.settings.get(key).map_or("", String::as_str)
    }

    fn obey(&mut self, line: &str) {
        let is_ucci = self.setting("protocol") == "ucci";
        match (line.split_whitespace().collect::<Vec<_>>().as_slice(), is_ucci) {
            (["uci"], false) => {
                println!("id name Mock\noption name Hash type spin default 1 min 1 max 9");
                if self.setting("ranks") == "1" {
                    println!("option name UCI_Variant type combo default chess var xiangqi");
                }
                if !self.setting("ponder").is_empty() {
                    println!("option name Ponder type check default false");
                }
                println!("uciok");
            }
            (["ucci"], true) => {
                // A name in GBK, and the line ends of Windows.
                let greeting = b"id name \xcf\xf3\r\noption hashsize type spin\r\nucciok\r\n";
                io::stdout().write_all(greeting).unwrap();
            }
            (["setoption", "name", "UCI_Variant", "value", "xiangqi"], false) => {
                self.first_rank = 1;
            }
            (["ucinewgame"] | ["setoption", "name", "Hash" | "Ponder", "value", _], false) => {}
            (["setoption", "newgame"] | ["setoption", "hashsize", _], true) => {}
            (["isready"], true) if self.setting("isready") == "ignored" => {}
            (["isready"], _) => println!("readyok"),
            (["position", "startpos", rest @ ..], _) => self.set_up(Position::start(), rest),
            (["position", "fen", rest @ ..], _) => {
                let (fen, moves) = rest.split_at(6);
                self.set_up(fen.join(" ").parse().unwrap(), moves);
            }
            (["go", "nodes", _], true) if self.setting("nodes") == "endless" => {}
            (["stop"], true) if self.setting("nodes") == "endless" => self.search(),
            (["go", "nodes" | "depth", _], _) | (["go", "wtime" | "movetime", ..], false) => {
                self.search()
            }
            (["go", "time", ..], true)
                if !["nodes", "depth", "movetime"].iter().any(|it| line.contains(it)) =>
            {
                self.search()
            }
            (["go", "ponder", ..], _) if self.setting("ponder") == "hasty" => self.search(),
            (["go", "ponder", ..], _) if self.setting("ponder") == "deaf" => {}
            (["ponderhit" | "stop"], _) if !self.setting("ponder").is_empty() => {}
            (["quit"], _) if self.setting("fault") == "stay" => hang(self),
            (["quit"], _) => process::exit(0),
            _ => die(&format!("unknown command: {line}")),
        }
    }

    fn set_up(&mut self, start: Position, moves: &[&str]) {
        let play = |position: Position, text: &&str| {
            let named = position.legal_moves().into_iter().find(|&mv| self.spell(mv) == *text);
            position.try_after(named.expect("a legal move")).unwrap()
        };
        self.position = moves.iter().skip(1).fold(start, play);
    }

    fn spell(&self, mv: Move) -> String {
        let spell = |point: Point| {
            format!("{}{}", char::from(b'a' + point.file()), point.rank() + self.first_rank)
        };
        spell(mv.from()) + &spell(mv.to())
    }

    fn search(&mut self) {
        self.searches += 1;
        let is_due = match self.setting("from").parse() {
            Ok(number) => self.position.move_number() >= number,
            Err(_) => self.searches == self.setting("at").parse().unwrap_or(1),
        };
        if is_due && misbehave(self) {
            return;
        }
        let best = self.choose(&self.position);
        let mv = self.spell(best);
        let worth =
            |(_, piece): (_, Piece)| if piece.color() == self.position.turn() { 99 } else { -99 };
        let score = match self.setting("score") {
            "pieces" => self.position.pieces().map(worth).sum(),
            number => number.parse().unwrap_or(0),
        };
        println!("info depth 1 score cp {score} pv {mv}");
        let after = self.position.try_after(best).unwrap();
        match self.setting("ponder") {
            "wild" => println!("bestmove {mv} ponder {mv}"),
            "hasty" | "deaf" if after.has_legal_move() => {
                println!("bestmove {mv} ponder {}", self.spell(self.choose(&after)));
            }
            _ => println!("bestmove {mv}"),
        }
    }

    /// The choice depends on the FEN alone, so games can be compared between runs.
    fn choose(&self, position: &Position) -> Move {
        let score = |&mv: &Move| {
            let after = position.try_after(mv).unwrap();
            let victim = position.piece_at(mv.to()).map(|piece| piece.kind());
            let gain = (!after.has_legal_move(), victim.map(|kind| kind != PieceKind::Pawn));
            (
                (self.setting("style") == "greedy").then_some(gain),
                after.key().wrapping_mul(2 * u64::from(after.move_number()) + 1),
            )
        };
        position.legal_moves().into_iter().max_by_key(score).unwrap()
    }
}

/// Returns whether it has answered.
fn misbehave(mock: &Mock) -> bool {
    match mock.setting("fault") {
        "crash" => die("out of cheese"),
        "hang" => hang(mock),
        "hang-with-helper" => {
            let arguments = std::env::args().skip(1).chain(["role=helper".into()]);
            let helper = Command::new(std::env::current_exe().unwrap()).args(arguments).spawn();
            helper.unwrap().wait().unwrap();
        }
        "flood-info" => flood(io::stdout(), "info depth 1 score cp 0 nodes 1 time 1 pv a0a1\n"),
        "flood-lines" => flood(io::stdout(), &("chatter ".repeat(20) + "\n")),
        "flood-one-line" => flood(io::stdout(), "x"),
        "flood-stderr" => flood(io::stderr(), &("warning ".repeat(20) + "\n")),
        "illegal" => println!("bestmove a0i9"),
        "garbage" => io::stdout().write_all(b"bestmove \xff\x1b[2J\n").unwrap(),
        "empty" => println!("bestmove"),
        "no-move" => println!("nobestmove"),
        "resign" => println!("bestmove {} resign", mock.choose(&mock.position)),
        _ => return false,
    }
    true
}

fn die(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3);
}

fn flood(mut pipe: impl Write, text: &str) -> ! {
    let block = text.repeat(1000);
    loop {
        // Stay alive when the pipe closes, so that only being killed ends this.
        if pipe.write_all(block.as_bytes()).is_err() {
            std::thread::park();
        }
    }
}

fn hang(mock: &Mock) -> ! {
    let _lock = mock.settings.get("locks").map(|folder| hold_lock(folder, "hung"));
    loop {
        std::thread::park();
    }
}

/// The file gets its name only once it is locked.
fn hold_lock(folder: &str, state: &str) -> File {
    let [early, path] = ["new", state].map(|state| format!("{folder}/{}.{state}", process::id()));
    let file = File::create(&early).unwrap();
    file.lock().unwrap();
    std::fs::rename(early, path).unwrap();
    file
}
