//! Commands in any order, sent without waiting: each `go` must get exactly one legal answer.

use std::collections::VecDeque;
use std::process::Command;

use chuhe::board::{Move, Position};
use engine_tests::Client;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Makes glibc hand freed memory back, so that only what the engine still holds is measured.
const RETURN_FREED: [(&str, &str); 3] = [
    ("MALLOC_ARENA_MAX", "1"),
    ("MALLOC_MMAP_THRESHOLD_", "16384"),
    ("MALLOC_TRIM_THRESHOLD_", "16384"),
];
const BOUNDED: &[&str] = &[
    "depth 3",
    "nodes 1",
    "nodes 2000",
    "movetime 0",
    "movetime 3",
    "wtime 60 btime 60 winc 1 binc 1",
    "draw time 0 increment 5",
    "time 20 movestogo 2",
    "mate 1 depth 2",
];
const UNBOUNDED: &[&str] =
    &["", "infinite", "ponder time 50", "ponder depth 2", "depth 1 infinite"];
const OTHERS: &[&str] = &[
    "ponderhit",
    "ponderhit draw",
    "ucinewgame",
    "d",
    "",
    "nonsense",
    "setoption hashsize 1",
    "setoption name Hash value 2",
    "setoption name MultiPV value 3",
    "setoption name MultiPV value 1",
    "setoption name RuleSet value Chinese",
    "setoption name RuleSet value Lenient",
    "setoption name RuleSet value Asian",
    "setoption name EvalFile value missing",
];

/// What the engine should know, and what it still owes.
struct StressTest {
    client: Client,
    random: ChaCha8Rng,
    /// The most that the engine is given.
    threads: u64,
    is_ucci: bool,
    position: Option<Position>,
    banned: Vec<Move>,
    has_gone: bool,
    /// For each answer to come, the position and the moves that it may name.
    answers: VecDeque<(Option<Position>, Vec<Move>)>,
    /// The `readyok` and `pophash` lines to come.
    replies: usize,
}

impl StressTest {
    fn start(threads: u64) -> Self {
        let is_ucci = threads.is_multiple_of(2);
        let mut client = Client::launch(Command::new(engine_tests::binary()).envs(RETURN_FREED));
        client.send(if is_ucci { "ucci" } else { "uci" });
        client.send(format!("setoption name Threads value {threads}"));
        Self {
            client,
            random: ChaCha8Rng::seed_from_u64(threads),
            threads,
            is_ucci,
            position: Some(Position::start()),
            banned: Vec::new(),
            has_gone: false,
            answers: VecDeque::new(),
            replies: 0,
        }
    }

    fn send_random_commands(&mut self, commands: usize) {
        (0..commands).for_each(|_| self.step());
    }

    fn finish(mut self) {
        self.client.close();
        while self.receive() {}
        assert_eq!((self.answers.len(), self.replies), (0, 0), "with {} threads", self.threads);
    }

    fn step(&mut self) {
        match self.random.random_range(0..20) {
            0..4 => self.place(),
            4..8 => self.go(BOUNDED),
            8..10 => self.go(UNBOUNDED),
            10..12 => self.stop(),
            12 => self.ban(),
            13 => {
                self.replies += 1;
                self.client.send(["isready", "probe startpos"].choose(&mut self.random).unwrap());
            }
            14 => {
                let threads = self.random.random_range(1..=self.threads);
                self.client.send(format!("setoption name Threads value {threads}"));
            }
            15 => self.settle(),
            _ => self.client.send(OTHERS.choose(&mut self.random).unwrap()),
        }
    }

    /// Waits until nothing is owed. The `go` ends any search without a limit.
    fn settle(&mut self) {
        self.go(BOUNDED);
        while !self.answers.is_empty() || self.replies > 0 {
            assert!(self.receive(), "the engine has exited");
        }
    }

    /// The engine's resident memory, with its options set alike each time.
    #[cfg(target_os = "linux")]
    fn kibibytes(&mut self) -> u64 {
        self.client.send("setoption name Hash value 1");
        self.client.send("setoption name Threads value 1");
        self.client.send("ucinewgame");
        self.settle();
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.client.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        resident.trim_end_matches("kB").trim().parse().unwrap()
    }

    fn place(&mut self) {
        let fens = [chuhe::board::START_FEN, "4k4/R8/9/9/9/9/9/9/4p4/1R1K5 w"];
        let fen = fens.choose(&mut self.random).unwrap();
        let mut position: Position = fen.parse().unwrap();
        let mut command = format!("position fen {fen} moves");
        for _ in 0..self.random.random_range(0..80) {
            let Some(&mv) = position.legal_moves().choose(&mut self.random) else { break };
            position = position.try_after(mv).unwrap();
            command += &format!(" {mv}");
        }
        let is_good = self.random.random_ratio(7, 8);
        self.client.send(command + if is_good { "" } else { " a0i9" });
        self.position = is_good.then_some(position);
        self.banned.clear();
    }

    fn some_moves(&mut self) -> (Vec<Move>, String) {
        let legal = self.position.unwrap_or_else(Position::start).legal_moves();
        let moves: Vec<_> = legal.sample(&mut self.random, 3).copied().collect();
        let text = moves.iter().map(|mv| format!(" {mv}")).collect();
        (moves, text)
    }

    fn ban(&mut self) {
        let (moves, text) = self.some_moves();
        self.client.send(format!("banmoves{text}"));
        self.banned.extend(moves);
    }

    fn go(&mut self, limits: &[&str]) {
        let mut command = format!("go {}", limits.choose(&mut self.random).unwrap());
        let mut allowed: Vec<_> = self.position.iter().flat_map(Position::legal_moves).collect();
        allowed.retain(|mv| !self.banned.contains(mv));
        if self.random.random_ratio(1, 5) {
            let (moves, text) = self.some_moves();
            allowed.retain(|mv| moves.contains(mv));
            command += &format!(" searchmoves{text}");
        }
        self.client.send(command);
        self.answers.push_back((self.position, allowed));
        self.has_gone = true;
    }

    fn stop(&mut self) {
        self.client.send("stop");
        if !std::mem::take(&mut self.has_gone) && self.is_ucci {
            self.answers.push_back((None, Vec::new()));
        }
    }

    /// Checks one line. False once the engine has exited.
    fn receive(&mut self) -> bool {
        let Some(line) = self.client.receive() else { return false };
        let words: Vec<_> = line.split(' ').collect();
        if matches!(words[0], "readyok" | "pophash") {
            self.replies = self.replies.checked_sub(1).expect("a reply that was asked for");
        }
        if !words[0].ends_with("bestmove") {
            return true;
        }
        let (position, allowed) = self.answers.pop_front().expect("an answer that was asked for");
        if allowed.is_empty() {
            assert_eq!(line, if self.is_ucci { "nobestmove" } else { "bestmove (none)" });
            return true;
        }
        let best: Move = words[1].parse().expect(&line);
        assert!(allowed.contains(&best), "{line} in {position:?}");
        if let [_, _, "ponder", reply] = words[..] {
            assert!(
                position.unwrap().try_after(best).unwrap().is_legal(reply.parse().unwrap()),
                "{line}"
            );
        }
        true
    }
}

#[test]
fn every_go_gets_exactly_one_legal_answer() {
    for threads in 1..=8 {
        let mut stress_test = StressTest::start(threads);
        stress_test.send_random_commands(600);
        stress_test.finish();
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes"]
fn slow_stress_test_of_100_000_commands_leaves_memory_as_it_was() {
    /// For the stacks that the system keeps, and the tables that a last search may touch.
    const SLACK_KIBIBYTES: u64 = 4 << 10;
    for threads in 1..=8 {
        let mut stress_test = StressTest::start(threads);
        stress_test.send_random_commands(2_500);
        let early = stress_test.kibibytes();
        stress_test.send_random_commands(10_000);
        let late = stress_test.kibibytes();
        println!("{threads} threads: {early} KiB, then {late} KiB");
        assert!(late <= early + SLACK_KIBIBYTES);
        stress_test.finish();
    }
}
