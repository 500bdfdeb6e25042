//! The built-in puzzles, the judging of answers, `chuhe puzzles` and what `chuhe mine` writes.

use chuhe::board::{Move, Position};
use chuhe::explain::Language;
use chuhe::mate::{Problem, Solver};
use chuhe::puzzles::{Attempt, Chapter, Coach, Goal, Puzzle, Verdict};
use chuhe::rules::{Game, Rules};
use chuhe::search::{Limits, Signals};
use chuhe::tables::{TableResult, Tables};
use engine_tests::Folder;

/// Either rook mates.
const TWO_MATES: &str = "3k5/9/9/9/9/9/9/R8/1R7/4K4 w";
/// Black's rook can be taken, and Red overlooks that.
const MISSED_ROOK: &str = r#"[Red "Lin"]
[FEN "1nbakab2/9/9/p7p/1r5R1/9/P7P/4B4/4A4/1NBAK4 w"]
1. h5h4 *"#;

fn built_in(goals: &[Goal]) -> Vec<Puzzle> {
    let all = Chapter::built_in(Language::English).into_iter().flat_map(|it| it.puzzles);
    all.filter(|puzzle| goals.contains(&puzzle.goal)).collect()
}

fn game_of(puzzle: &Puzzle) -> Game {
    Game::new(puzzle.position, Rules::default())
}

#[test]
fn there_are_two_hundred_in_chapters_of_their_own() {
    let sizes =
        Vec::from_iter(Chapter::built_in(Language::English).iter().map(|it| it.puzzles.len()));
    assert!(sizes.iter().sum::<usize>() >= 200 && !sizes.contains(&0), "{sizes:?}");
}

#[test]
fn each_mate_has_the_length_that_it_claims() {
    let mut solver = Solver::new(16).unwrap();
    for puzzle in built_in(&[Goal::Mate]) {
        let game = game_of(&puzzle);
        let mut problem = Problem::new(&game);
        (problem.max_moves, problem.limits) = (puzzle.moves() as u8, Limits::nodes(3_000_000));
        let solution = solver.solve(&problem, &Signals::new());
        assert_eq!(solution.line.len(), puzzle.line.len(), "{}", puzzle.position);
    }
}

#[test]
fn in_each_ending_the_tables_allow_the_solution_and_no_other_move() {
    let (tables, mut coach) = (Tables::built_in(), Coach::new().unwrap());
    for puzzle in built_in(&[Goal::WonEnding, Goal::DrawnEnding]) {
        let goal =
            if puzzle.goal == Goal::WonEnding { TableResult::Win } else { TableResult::Draw };
        let (good, bad): (Vec<_>, Vec<_>) = (tables.probe(&game_of(&puzzle)).unwrap().moves)
            .into_iter()
            .partition(|it| it.value.unwrap().result == goal);
        assert_eq!(
            Vec::from_iter(good.iter().map(|it| it.mv)),
            puzzle.line[..1],
            "{}",
            puzzle.position
        );

        let mut attempt = Attempt::new(puzzle);
        assert!(matches!(coach.answer(&mut attempt, bad[0].mv), Ok(Verdict::Wrong(Some(_)))));
        while let Some(&hint) = attempt.solution().first() {
            let verdict = coach.answer(&mut attempt, hint).unwrap();
            assert!(matches!(verdict, Verdict::Solved | Verdict::Reply(_)), "{attempt:?}");
        }
    }
}

#[test]
fn any_move_that_is_proved_as_good_is_accepted() {
    let mut coach = Coach::new().unwrap();
    let puzzle = coach.set(TWO_MATES.parse().unwrap()).unwrap();
    for text in ["a2d2", "b1d1"] {
        let mv: Move = text.parse().unwrap();
        assert_eq!(coach.answer(&mut Attempt::new(puzzle.clone()), mv), Ok(Verdict::Solved));
    }
}

#[test]
fn a_position_makes_a_puzzle_only_if_most_moves_fail() {
    let mut coach = Coach::new().unwrap();
    assert!(coach.set(Position::start()).is_none());
    let loose_rook = MISSED_ROOK.split('"').nth(3).unwrap().parse().unwrap();
    assert_eq!(coach.set(loose_rook).unwrap().line[0].to_string(), "h5b5");
}

#[test]
fn the_terminal_hints_refuses_and_remembers() {
    let folder = Folder::with(&[("p.fen", TWO_MATES)]);
    let run = |flags: &str, typed| {
        let (status, out, err) =
            folder.run(format!("puzzles p.fen --dir d{flags}").split(' '), typed);
        assert_eq!(status, 0, "{err}");
        out
    };
    let unsolved = run(" --list", "");
    let out = run("", "hint\na2a3\nchapter 1 1\nb1d1\n");
    assert!(out.contains("Red to move and mate in 1"), "{out}");
    let progress = String::from_utf8(folder.read("d/puzzle-progress.txt").unwrap()).unwrap();
    assert_eq!(progress, format!("chuhe puzzle progress 1\nhelped {TWO_MATES} - - 0 1"));
    assert_ne!(run(" --list", ""), unsolved);
}

#[test]
fn a_players_own_blunder_becomes_a_puzzle_with_its_solution() {
    let folder = Folder::with(&[("g.pgn", MISSED_ROOK)]);
    let mine = |flags: &str| {
        let (status, out, err) =
            folder.run(format!("mine g.pgn --goals all --missed {flags}").split(' '), "");
        assert_eq!(status, 0, "{err}");
        out
    };
    assert_eq!(mine("--side black --json"), "");
    let notes = |name| folder.run(["mine", "g.pgn", "--player", name], "").2;
    assert!(notes("Hu").contains("no game has a player whose name contains \"Hu\""));
    assert!(!notes("lin").contains("no game"));
    mine("--player lin -o p.xqf");
    let (_, text, _) = folder.run("convert p.xqf --to text".split(' '), "");
    assert!(text.contains("Red to move and win") && text.contains("h5b5"), "{text}");
    mine("--player lin -o p.html");
    let sheet = String::from_utf8(folder.read("p.html").unwrap()).unwrap();
    assert!(sheet.contains("<figure") && sheet.contains("<li>h5b5"), "{sheet}");
}
