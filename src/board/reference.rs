//! A plain, slow statement of the laws of movement, and the tests that hold the fast code to it.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Color, Move, Piece, PieceKind, Point, Position, Setup};

type Board = [Option<Piece>; Point::COUNT];

fn can_move(board: &Board, from: Point, to: Point) -> bool {
    let Some(piece) = board[from.index()] else { return false };
    let (color, target) = (piece.color(), board[to.index()]);
    if target.is_some_and(|other| other.color() == color) {
        return false;
    }
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let is_free = |files, ranks| board[from.offset(files, ranks).unwrap().index()].is_none();
    let straight = files == 0 || ranks == 0;
    let distance = files.abs() + ranks.abs();
    let jumped =
        || (1..distance).filter(|n| !is_free(files.signum() * n, ranks.signum() * n)).count();
    match piece.kind() {
        PieceKind::King if target == Some(piece.recolored()) => files == 0 && jumped() == 0,
        PieceKind::King => distance == 1 && to.is_in_palace_of(color),
        PieceKind::Advisor => files.abs() == 1 && ranks.abs() == 1 && to.is_in_palace_of(color),
        PieceKind::Elephant => {
            files.abs() == 2
                && ranks.abs() == 2
                && to.is_home_of(color)
                && is_free(files / 2, ranks / 2)
        }
        PieceKind::Horse => (files * ranks).abs() == 2 && is_free(files / 2, ranks / 2),
        PieceKind::Rook => straight && jumped() == 0,
        PieceKind::Cannon => straight && jumped() == usize::from(target.is_some()),
        PieceKind::Pawn => {
            distance == 1 && (ranks == color.forward() || ranks == 0 && !from.is_home_of(color))
        }
    }
}

fn is_attacked(board: &Board, color: Color) -> bool {
    let king = Some(Piece::new(color, PieceKind::King));
    let king = Point::all().find(|point| board[point.index()] == king).unwrap();
    Point::all().any(|from| can_move(board, from, king))
}

fn is_legal(setup: &Setup, mv: Move) -> bool {
    let mut board = setup.board;
    let is_own = board[mv.from().index()].is_some_and(|piece| piece.color() == setup.turn);
    if !is_own || !can_move(&board, mv.from(), mv.to()) {
        return false;
    }
    board[mv.to().index()] = board[mv.from().index()].take();
    !is_attacked(&board, setup.turn)
}

/// Pieces strewn at random, which gives far more checks and pins than play does.
fn scattered(rng: &mut ChaCha8Rng) -> Position {
    loop {
        let mut setup = Setup { turn: *Color::ALL.choose(rng).unwrap(), ..Setup::default() };
        let density = rng.random_range(0.2..1.0);
        for piece in Piece::ALL.into_iter().rev() {
            for _ in 0..piece.kind().full_count() {
                if piece.kind() == PieceKind::King || rng.random_bool(density) {
                    setup.board[piece.reachable_points().choose(rng).unwrap().index()] =
                        Some(piece);
                }
            }
        }
        if let Ok(position) = setup.to_position() {
            return position;
        }
    }
}

/// Seeded positions: short random games from the start and from scattered pieces.
pub(crate) fn random_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut positions = Vec::new();
    while positions.len() < count {
        let (mut position, plies) =
            if rng.random_bool(0.05) { (Position::start(), 60) } else { (scattered(&mut rng), 6) };
        for _ in 0..plies {
            positions.push(position);
            let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
            position.play(mv);
        }
    }
    positions.truncate(count);
    positions
}

#[test]
fn the_generator_and_the_legality_tests_agree_with_the_plain_laws() {
    for position in random_positions(1, 4000) {
        let setup = position.to_setup();
        let mut expected = Vec::new();
        for mv in Point::all().flat_map(|from| Point::all().map(move |to| Move::new(from, to))) {
            let legal = is_legal(&setup, mv);
            assert_eq!(position.is_legal(mv), legal, "{position} {mv}");
            assert_eq!(position.check_move(mv).is_ok(), legal, "{position} {mv}");
            expected.extend(legal.then_some(mv));
        }
        let mut generated = position.legal_moves().to_vec();
        generated.sort();
        assert_eq!(generated, expected, "{position}");
        assert_eq!(position.has_legal_move(), !expected.is_empty());
        assert_eq!(position.in_check(), is_attacked(&setup.board, setup.turn));
    }
}

#[test]
fn incremental_state_equals_recomputed_state() {
    for position in random_positions(2, 2000) {
        for mv in position.legal_moves() {
            let next = position.after(mv);
            assert_eq!(next.to_string().parse(), Ok(next));
            assert_eq!(position.key_after(mv), next.key());
            assert_eq!(position.gives_check(mv), next.in_check(), "{position} {mv}");
        }
    }
}

#[test]
fn attackers_are_the_pieces_that_could_capture() {
    for position in random_positions(3, 2000) {
        let board = position.to_setup().board;
        for (target, victim) in position.pieces() {
            let expected = Point::all().filter(|&from| can_move(&board, from, target)).collect();
            let found =
                position.attackers(target, position.occupied()) & position.side(!victim.color());
            assert_eq!(found, expected, "{position} {target}");
        }
    }
}

#[test]
fn symmetric_positions_have_symmetric_moves() {
    for position in random_positions(4, 1000) {
        let (mirrored, flipped) = (position.mirrored(), position.flipped());
        for mv in position.legal_moves() {
            assert_eq!(mirrored.try_after(mv.mirrored()), Ok(position.after(mv).mirrored()));
            assert_eq!(
                flipped.try_after(mv.flipped()).unwrap().key(),
                position.after(mv).flipped().key()
            );
        }
    }
}
