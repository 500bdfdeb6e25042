//! Holds the solver to a plain search that tries every move and asks the referee at every step.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::checker::{Claim, FlawKind};
use super::proof_search::ProofSearch;
use super::table::ProofTable;
use super::{checker, *};
use crate::board::reference::random_positions;
use crate::board::{Color, Move, Piece, PieceKind, Position, Setup};
use crate::rules::{Game, Reason, RuleSet, Rules};
use crate::search::{Limits, Signals};

const TWO_ROOKS: &str = "4k4/9/9/9/9/9/9/9/9/RR1K5 w";

/// Seeded positions with a few attackers on the move against a thin defence.
pub(super) fn endings(seed: u64, count: usize) -> Vec<Position> {
    use PieceKind::{Advisor, Cannon, Elephant, Horse, King, Pawn, Rook};
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut attempt = || {
        let turn = *Color::ALL.choose(&mut rng)?;
        let mut pieces = vec![Piece::new(turn, King), Piece::new(!turn, King)];
        for (color, kinds, most) in [
            (turn, &[Rook, Horse, Cannon, Pawn, Pawn][..], 3),
            (!turn, &[Advisor, Advisor, Elephant, Pawn, Horse, Cannon, Rook], 2),
        ] {
            let count = rng.random_range(1..=most);
            pieces.extend(kinds.sample(&mut rng, count).map(|&kind| Piece::new(color, kind)));
        }
        let mut setup = Setup { turn, ..Setup::default() };
        for piece in pieces {
            setup.board[piece.reachable_points().choose(&mut rng)?.index()] = Some(piece);
        }
        setup.to_position().ok()
    };
    std::iter::repeat_with(&mut attempt).flatten().take(count).collect()
}

/// Whether `mv` mates within `moves`.
fn mates(game: &mut Game, mv: Move, moves: Length, scope: Scope) -> bool {
    game.push(mv);
    let mates = match game.outcome() {
        _ if scope == Scope::Checks && !game.position().in_check() => false,
        Some(outcome) => matches!(outcome.reason, Reason::Checkmate | Reason::Stalemate),
        None => {
            moves > 1
                && game.position().legal_moves().into_iter().all(|defence| {
                    game.push(defence);
                    let mut attacks = game.position().legal_moves().into_iter();
                    let is_lost = game.outcome().is_none()
                        && attacks.any(|mv| mates(game, mv, moves - 1, scope));
                    game.undo();
                    is_lost
                })
        }
    };
    game.undo();
    mates
}

/// The length of the shortest mate, and its keys in order.
fn reference(problem: &Problem) -> Option<(Length, Vec<Move>)> {
    let mut game = problem.game.clone();
    (1..=problem.max_moves).filter(|_| problem.game.outcome().is_none()).find_map(|moves| {
        let mut keys = game.position().legal_moves().to_vec();
        keys.retain(|&mv| mates(&mut game, mv, moves, problem.scope));
        keys.sort();
        (!keys.is_empty()).then_some((moves, keys))
    })
}

fn assert_ends_in_mate(game: &Game, line: &[Move]) {
    let mut game = game.clone();
    for &mv in line {
        assert_eq!(game.outcome(), None, "{line:?}");
        game.play(mv).unwrap();
    }
    assert!(line.len() % 2 == 1 && !game.position().has_legal_move(), "{line:?}");
}

/// Returns the length of the mate.
fn assert_agrees(prover: &mut Prover, problem: Problem) -> Option<Length> {
    let problem = &Problem { wants_keys: true, ..problem };
    let (signals, position) = (&Signals::new(), problem.game.position());
    let solution = prover.solve(problem, None, signals, |_| {});
    let mut keys = solution.keys();
    keys.sort();
    assert_eq!(solution.moves().map(|moves| (moves, keys)), reference(problem), "{position}");
    assert_ne!(solution.status(), Status::Unknown);
    for line in solution.lines() {
        assert_ends_in_mate(problem.game, line);
        assert_eq!(line.len(), solution.line.len(), "{position}");
    }
    assert_eq!(prover.verify(problem, &solution, signals).err(), None, "{position}");
    solution.moves()
}

fn game(fen: &str, moves: &str, rules: Rules) -> Game {
    let mut game = Game::new(fen.parse().unwrap(), rules);
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    game
}

fn within(game: &Game, max_moves: Length) -> Problem<'_> {
    Problem { max_moves, ..Problem::new(game) }
}

#[test]
fn lengths_and_keys_are_those_of_a_plain_search_however_small_the_table() {
    let mut solvers = [Prover::new(1).unwrap(), Prover::with_tiny_table()];
    let crowded = random_positions(1, 3_000).into_iter().step_by(5).collect();
    for (positions, scope, max_moves) in
        [(crowded, Scope::Checks, 4), (endings(1, 200), Scope::All, 3)]
    {
        let mut found = 0;
        for (index, position) in Vec::into_iter(positions).enumerate() {
            let game = &Game::new(position, Rules::default());
            let problem = Problem { scope, ..within(game, max_moves) };
            found += usize::from(assert_agrees(&mut solvers[index % 2], problem) > Some(1));
        }
        assert!(found >= 15, "{found} in {scope:?}");
    }
}

/// A game that has gone to and fro, so that some positions may not stand again.
fn shuffled(position: Position, rules: Rules, rng: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(position, rules);
    let mut played: Vec<Move> = Vec::new();
    for ply in 0..2 * rng.random_range(0..=3_usize) {
        let back = ply.checked_sub(2).map(|ply| Move::new(played[ply].to(), played[ply].from()));
        let legal = game.position().legal_moves();
        let Some(mv) = back.filter(|mv| legal.contains(mv)).or(legal.choose(rng).copied()) else {
            break;
        };
        game.push(mv);
        played.push(mv);
    }
    game
}

#[test]
fn history_and_counts_are_judged_as_the_referee_judges_them() {
    let (mut prover, mut rng) = (Prover::new(1).unwrap(), ChaCha8Rng::seed_from_u64(2));
    let mut spoilt = 0;
    for position in endings(3, 1_500) {
        let rules = Rules {
            set: *RuleSet::ALL.choose(&mut rng).unwrap(),
            move_limit: rng.random_range(0..=5),
            lenient_window: 2,
            lenient_threshold: rng.random_range(1..=2),
        };
        let game = shuffled(position, rules, &mut rng);
        let fresh = Game::new(*game.position(), Rules::default());
        let free = prover.solve(&within(&fresh, 3), None, &Signals::new(), |_| {}).moves();
        if free.is_some() && game.outcome().is_none() {
            spoilt += usize::from(assert_agrees(&mut prover, within(&game, 3)) != free);
        }
    }
    assert!(spoilt >= 5, "{spoilt}");
}

#[test]
fn a_mate_may_not_pass_through_a_position_that_has_stood_twice() {
    let mut prover = Prover::new(1).unwrap();
    let mut spoilt = 0;
    for position in endings(4, 300) {
        let fresh = Game::new(position, Rules::default());
        let line = prover.solve(&within(&fresh, 3), None, &Signals::new(), |_| {}).line;
        let [key, reply, _, ..] = line[..] else { continue };
        // The game starts after the key and goes round to the problem twice.
        let back = |mv: Move| Move::new(mv.to(), mv.from());
        let mut game = Game::new(position.after(key), Rules::default());
        let lap = [reply, back(key), back(reply), key];
        let mut history = lap.iter().cycle().take(7);
        if history.all(|&mv| game.play(mv).is_ok()) && game.position().key() == position.key() {
            assert_agrees(&mut prover, within(&game, 3));
            let solution = prover.solve(&within(&game, 5), None, &Signals::new(), |_| {});
            assert_ne!(solution.line.first(), Some(&key), "{position}");
            spoilt += 1;
        }
    }
    assert!(spoilt >= 5, "{spoilt}");
}

#[test]
fn a_mate_on_the_last_counted_ply_stands_and_a_later_one_does_not() {
    let mut prover = Prover::new(1).unwrap();
    for (count, expected) in [(117, Some(2)), (118, None)] {
        let game = game(&format!("{TWO_ROOKS} - - {count} 90"), "", Rules::default());
        assert_eq!(assert_agrees(&mut prover, within(&game, 3)), expected);
    }
}

#[test]
fn the_proof_number_search_claims_only_what_the_bounded_one_confirms() {
    let mut found = 0;
    for position in endings(5, 150) {
        let game = Game::new(position, Rules::default());
        let (problem, signals) = (Problem::new(&game), Signals::new());
        let [mut first, mut second] = [(); 2].map(|()| ProofTable::new(1).unwrap());
        let mut finder = ProofSearch::new(&mut first, &problem, &signals);
        finder.budget.grant(20_000);
        let Ok(Some(length)) = finder.dfpn(&finder.free_root(), 5) else { continue };
        let mut judge = ProofSearch::new(&mut second, &problem, &signals);
        judge.budget.grant(u64::MAX);
        assert!(judge.attack(&judge.free_root(), length).unwrap().is_mate(), "{position}");
        found += usize::from(length > 2);
    }
    assert!(found >= 10, "{found}");
}

/// Sees a mate everywhere.
struct WrongGuide;

impl Guide for WrongGuide {
    fn explore(&mut self, nodes: u64) -> u64 {
        nodes
    }

    fn advice(&self, position: &Position) -> Option<Advice> {
        Some(Advice { mv: *position.legal_moves().first()?, forecast: Forecast::Mate(2), depth: 9 })
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        i32::from(position.key() as i16)
    }
}

#[test]
fn whenever_it_is_stopped_and_whatever_the_scout_says_its_claims_hold() {
    let (mut prover, signals) = (Prover::new(1).unwrap(), &Signals::new());
    let mut unproven = 0;
    for (nodes, position) in (0..).step_by(100).zip(endings(6, 400)) {
        let game = &Game::new(position, Rules::default());
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let problem = &Problem { limits, ..Problem::new(game) };
        let solution = prover.solve(problem, Some(&mut WrongGuide), signals, |_| {});
        assert!(solution.nodes <= nodes);
        assert_eq!(reference(&within(game, solution.no_mate_within(Scope::All).min(2))), None);
        if solution.moves().is_some() {
            assert_ends_in_mate(game, &solution.line);
            assert_eq!(prover.verify(problem, &solution, signals).err(), None, "{position}");
            unproven += usize::from(solution.shortest_among().is_none());
        }
    }
    assert!(unproven > 0, "no search was stopped between a mate and its shortness");
}

#[test]
fn a_long_mate_is_verified_though_the_table_has_lost_parts_of_its_proof() {
    let (mut prover, signals) = (Prover::new(1).unwrap(), &Signals::new());
    let mut long = 0;
    for position in endings(7, 600) {
        let game = &Game::new(position, Rules::default());
        let limits = Limits { nodes: Some(30_000), ..Limits::default() };
        let problem = &Problem { limits, nodes_after_mate: 0, ..Problem::new(game) };
        let solution = prover.solve(problem, None, signals, |_| {});
        prover.thin_out();
        assert_eq!(prover.verify(problem, &solution, signals).err(), None, "{position}");
        long += usize::from(solution.moves() > Some(6));
    }
    assert!(long >= 10, "{long}");
}

#[test]
fn the_checker_refuses_each_kind_of_false_claim() {
    let kind = |game: &Game, key: &str, moves, checks_only, next: Option<&str>| {
        let claim = Claim { key: key.parse().unwrap(), moves, checks_only };
        let checked = checker::check(game, claim, |_, _| next.map(|text| text.parse().unwrap()));
        checked.err().map(|flaw| flaw.kind)
    };
    let free = &game(TWO_ROOKS, "", Rules::default());
    assert_eq!(kind(free, "a0a8", 2, false, Some("b0b9")), None);
    assert_eq!(kind(free, "a0a8", 1, false, Some("b0b9")), Some(FlawKind::TooLong));
    assert_eq!(kind(free, "a0a8", 2, false, Some("b0b1")), Some(FlawKind::TooLong));
    assert_eq!(kind(free, "a0a8", 2, true, Some("b0b9")), Some(FlawKind::Quiet));
    assert_eq!(kind(free, "a0a8", 2, false, Some("b0c9")), Some(FlawKind::Illegal));
    assert_eq!(kind(free, "a0a8", 2, false, None), Some(FlawKind::NoMove));
    let late = &game(&format!("{TWO_ROOKS} - - 118 90"), "", Rules::default());
    assert!(matches!(kind(late, "a0a8", 2, false, Some("b0b9")), Some(FlawKind::Ended(_))));
}
