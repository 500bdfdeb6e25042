//! Tests of the search as a whole.

use super::score::{INFINITE, Value};
use super::worker::{SharedState, ThreadData, Worker};
use super::{TimeBudget, *};
use crate::board::reference::random_positions;
use crate::board::{Color, Move, Position};
use crate::rules::{Game, Reason, Rules};

const PERPETUAL: &str = "4ka3/R8/9/9/9/9/9/8r/9/3K5 w";

fn searcher() -> Searcher {
    Searcher::new(Network::embedded(), 1).unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap(), Rules::default());
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

fn to_depth(depth: u32) -> Request {
    Limits::depth(depth).into()
}

fn best_line(searcher: &mut Searcher, game: &Game, request: &Request) -> Line {
    searcher.search(game, request, &Signals::new()).lines.remove(0)
}

fn assert_legal(game: &Game, report: &Report) {
    assert_eq!(report.lines.is_empty(), !game.position().has_legal_move());
    for line in &report.lines {
        let mut game = game.clone();
        line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
    }
}

/// Every move, no window and no table, down to the search's own leaves.
fn minimax(worker: &mut Worker, depth: u32) -> Value {
    if depth == 0 {
        return worker.qsearch::<node::Pv>(-INFINITE, INFINITE).ok().unwrap();
    }
    if worker.ply > 0
        && let Some(value) = worker.terminal_score()
    {
        return value;
    }
    let mut best = worker.mated();
    for mv in worker.position().legal_moves() {
        worker.make_move(mv).ok().unwrap();
        best = best.max(-minimax(worker, depth - 1));
        worker.unmake_move();
    }
    best
}

#[test]
fn exact_mode_scores_as_plain_minimax_does() {
    let tt = tt::TranspositionTable::new(1).unwrap();
    let mut data = ThreadData::new(&Network::embedded());
    let is_small =
        |position: &Position| position.occupied().len() <= 12 && position.has_legal_move();
    for position in random_positions(10, 3000).into_iter().filter(is_small).step_by(9).take(30) {
        let game = &Game::new(position, Rules::default());
        let request = &Request {
            exact: true,
            ..to_depth(if position.major_pieces().len() > 2 { 3 } else { 4 })
        };
        let (signals, budget) = (&Signals::new(), TimeBudget::default());
        let shared = SharedState {
            game,
            request,
            signals,
            budget,
            tt: tt.access(),
            tables: None,
            table_hits: 0.into(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let expected = minimax(&mut Worker::new(&shared, &mut data), request.limits.depth.unwrap());
        assert_eq!(best_line(&mut searcher(), game, request).score, Score(expected), "{position}");
    }
}

#[test]
fn one_thread_searches_alike_every_time() {
    let mut searcher = searcher();
    let request = Limits::nodes(30_000).into();
    let [first, second] = [(); 2].map(|()| {
        searcher.forget();
        let report = searcher.search(&Game::default(), &request, &Signals::new());
        (report.lines, report.nodes)
    });
    assert_eq!(first, second);
    assert_eq!(first.1, 30_000);
}

#[test]
fn stopping_at_any_node_gives_legal_lines() {
    let mut searcher = searcher();
    for (nodes, position) in (0..).step_by(7).zip(random_positions(11, 400)) {
        searcher.set_threads(1 + nodes as usize % 3);
        let game = Game::new(position, Rules::default());
        let limits = Limits::nodes(nodes);
        let request = Request { multi_pv: nodes as usize % 4, ..limits.into() };
        assert_legal(&game, &searcher.search(&game, &request, &Signals::new()));
    }
}

#[test]
#[should_panic(expected = "in the listener")]
fn a_panic_in_the_listener_ends_an_endless_search_on_every_thread() {
    let mut searcher = searcher();
    searcher.set_threads(2);
    let (game, endless) = (Game::default(), Request::default());
    searcher.search_with(&game, &endless, &Signals::new(), |_| panic!("in the listener"));
}

#[test]
fn a_zero_clock_moves_after_a_glance() {
    let request = Limits { clock: Some(Clock::default()), ..Limits::default() }.into();
    let report = searcher().search(&Game::default(), &request, &Signals::new());
    assert!(report.lines[0].depth == 1 && report.nodes < 1000);
}

#[test]
fn mates_and_stalemates_are_found_at_their_distance() {
    for (fen, wins, plies) in [
        ("4k4/9/9/9/9/9/9/9/9/RR1K5 w", true, 3),
        ("5k3/9/R8/9/9/9/9/9/9/4K4 w", true, 1),
        ("4k4/R8/9/9/9/9/8p/9/9/1R1K5 b", false, 2),
    ] {
        let line = best_line(&mut searcher(), &game(fen, ""), &to_depth(10));
        assert_eq!(line.score.kind(), ScoreKind::Mate { wins, plies }, "{fen}");
    }
}

#[test]
fn several_lines_are_distinct_and_in_order_and_keep_to_the_allowed_moves() {
    let only: Vec<Move> = ["a0a1", "b2b9", "h2e2", "e0e1"].map(|text| text.parse().unwrap()).into();
    let request = Request { multi_pv: 9, only: Some(only.clone()), ..to_depth(6) };
    let lines = searcher().search(&Game::default(), &request, &Signals::new()).lines;
    assert!(lines.len() == only.len() && lines.is_sorted_by_key(|line| -line.score));
    assert!(only.iter().all(|&mv| lines.iter().any(|line| line.moves[0] == mv)));
}

#[test]
fn the_offender_varies_before_it_loses() {
    let game = game(PERPETUAL, "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
    let line = best_line(&mut searcher(), &game, &to_depth(8));
    assert_ne!(line.moves[0].to_string(), "a9a8");
    assert_eq!(line.score.kind(), ScoreKind::Evaluation);
}

#[test]
fn a_side_that_is_lost_either_way_does_not_forfeit() {
    let game = game("4ka3/R8/9/9/9/9/9/7r1/8r/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
    let check = "a9a8".parse().unwrap();
    assert_eq!(game.forfeiting_moves(), [check]);
    let line = best_line(&mut searcher(), &game, &to_depth(12));
    assert_ne!(line.moves[0], check);
    assert!(matches!(line.score.kind(), ScoreKind::Mate { wins: false, .. }), "{line:?}");

    let every_move = Request { multi_pv: usize::MAX, ..to_depth(4) };
    let lines = searcher().search(&game, &every_move, &Signals::new()).lines;
    assert_eq!(lines.len(), game.position().legal_moves().len());
    assert_eq!(lines[lines.len() - 1].moves[0], check);
}

#[test]
fn a_win_by_table_is_not_taken_back() {
    let (game, mut scores) = (game("2b2P3/3k5/9/9/6b2/3N5/9/9/9/4K4 w", ""), Vec::new());
    searcher().search_with(&game, &to_depth(26), &Signals::new(), |report| {
        scores.push(report.lines[0].score);
    });
    let first = scores.iter().position(|it| it.kind() == ScoreKind::Table { wins: true });
    assert!(scores[first.unwrap()..].is_sorted(), "{scores:?}");
}

#[test]
fn even_one_ply_sees_that_the_reply_would_bring_a_ruling() {
    let game = game("4k4/9/1c7/6n1r/9/R8/9/9/9/3K5 w", "a4b4 b7a7 b4a4 a7b7 a4b4 b7a7");
    for depth in 1..=4 {
        let request = Request { only: Some(vec!["b4a4".parse().unwrap()]), ..to_depth(depth) };
        let score = best_line(&mut searcher(), &game, &request).score;
        assert_eq!(score.kind(), ScoreKind::Rule { wins: false, plies: 2 });
    }
}

#[test]
fn past_the_move_limit_the_moves_are_not_all_alike() {
    let game = game("3k5/9/9/9/9/9/1n7/9/9/R3K3c w - - 130 90", "");
    let request = Request { multi_pv: usize::MAX, ..to_depth(3) };
    let lines = searcher().search(&game, &request, &Signals::new()).lines;
    assert!(lines[0].score > lines[lines.len() - 1].score, "{lines:?}");
}

#[test]
fn a_win_by_rule_is_taken_named_and_kept_out_of_the_table() {
    let ruled = game(PERPETUAL, "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8");
    let mut searcher = searcher();
    let line = best_line(&mut searcher, &ruled, &to_depth(8));
    let ruling = line.ruling.unwrap();
    assert_eq!(line.score.kind(), ScoreKind::Rule { wins: true, plies: 1 });
    assert_eq!((ruling.loser, ruling.reason), (Some(Color::Red), Reason::PerpetualCheck));

    let mut earlier = ruled.clone();
    loop {
        let stored = searcher.tt_view().probe(&earlier).and_then(|stored| stored.score);
        assert!(!stored.is_some_and(|(score, _)| matches!(score.kind(), ScoreKind::Rule { .. })));
        if earlier.undo().is_none() {
            break;
        }
    }
    let fresh = Game::new(*ruled.position(), Rules::default());
    assert_eq!(best_line(&mut searcher, &fresh, &to_depth(4)).ruling, None);
}

#[test]
fn a_lap_that_a_different_second_lap_would_excuse_is_no_loss() {
    let mut game = game(PERPETUAL, "a8a9 e9e8 a9a8 e8e9");
    assert_eq!(game.ruling_in_search(0), None);
    "a8a9 e9e8 a9a8 e8e9".split(' ').for_each(|text| game.play(text.parse().unwrap()).unwrap());
    assert_eq!(game.ruling_in_search(0).unwrap().outcome.loser, Some(Color::Red));
}

#[test]
fn a_mate_by_checks_needs_only_as_much_depth_as_it_has_moves() {
    let game = game("2bak4/8C/5a3/8N/P7n/9/9/3AB4/4A2pc/5KB2 b", "");
    assert_eq!(best_line(&mut searcher(), &game, &to_depth(3)).score, Score(score::MATE - 5));
}

#[test]
fn a_quiet_mate_just_beyond_the_horizon_is_seen_unless_the_search_is_exact() {
    let game = game("4k4/R8/9/9/9/9/8p/9/9/1R1K5 b", "");
    let request = Request { only: Some(vec!["i3i2".parse().unwrap()]), ..to_depth(1) };
    let line = best_line(&mut searcher(), &game, &request);
    assert_eq!(line.score.kind(), ScoreKind::Mate { wins: false, plies: 2 });
    assert_eq!(line.moves.last().unwrap().to_string(), "b0b9");

    let exact = best_line(&mut searcher(), &game, &Request { exact: true, ..request });
    assert_eq!(exact.score.kind(), ScoreKind::Evaluation);
}

#[test]
fn a_mate_beyond_the_move_limit_is_a_draw_even_if_the_table_knows_it() {
    let mut searcher = searcher();
    let mut score = |fen| best_line(&mut searcher, &game(fen, ""), &to_depth(8)).score;
    assert!(matches!(score("4k4/9/9/9/9/9/9/9/9/RR1K5 w").kind(), ScoreKind::Mate { .. }));
    assert_eq!(score("4k4/9/9/9/9/9/9/9/9/RR1K5 w - - 118 90"), Score::DRAW);
}

#[test]
fn a_lone_cannon_scores_a_draw_unless_it_can_smother_the_king() {
    let score = |fen| best_line(&mut searcher(), &game(fen, ""), &to_depth(6)).score;
    assert_eq!(score("4k4/9/9/9/9/9/9/4B4/9/C1BK5 w"), Score(score::DRAW));
    assert_eq!(score("3ak4/4a4/9/9/9/9/9/9/9/C4K3 w"), Score(score::MATE - 1));
}

#[test]
fn a_mate_from_the_finder_stays_and_is_looked_for_again_at_once() {
    let mut searcher = searcher();
    searcher.mate_finder = Some(|_, _, _, _| Some(vec!["i3i4".parse().unwrap(); 41]));
    let mut search = |nodes, forgets| {
        if forgets {
            searcher.forget();
        }
        let report =
            searcher.search(&Game::default(), &Limits::nodes(nodes).into(), &Signals::new());
        assert_eq!(report.nodes, nodes);
        report.lines[0].score == Score::mating(41) && report.lines[0].moves[0].to_string() == "i3i4"
    };
    let first_try = params::PROVER_FIRST_NODES as u64;
    assert!(search(first_try + 20_000, false) && search(5000, false) && !search(5000, true));
}
