//! Where self-play games begin.

use rand::prelude::*;

use crate::board::{Color, Move, Piece, PieceKind, Position, Setup};
use crate::lab::lineup::SLOT_PIECES;
use crate::search::Score;

/// The share of games that begin in an ending, so that wins and fortresses are learnt.
const ENDING_SHARE: f64 = 0.12;
/// The share of games that begin in one of the given games, if there are any.
const GIVEN_SHARE: f64 = 0.55;
const LEAST_GIVEN_PLIES: usize = 2;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 8..=11;
const RANDOM_PLIES_AFTER_GIVEN: std::ops::RangeInclusive<usize> = 1..=2;
/// A side in an ending has up to this many pieces that can cross the river.
const MOST_ATTACKERS: usize = 4;
const GUARD_SURVIVAL: f64 = 0.65;
const HORSE: u16 = 100;
/// The most that one side may lead by at the start.
const OPENING_LEAD: i32 = 2 * HORSE as i32;
const ENDING_LEAD: i32 = 6 * HORSE as i32;

/// Games to take early positions from, each a start and its first moves.
#[derive(Default)]
pub struct Starts(Vec<(Position, Vec<Move>)>);

/// A position that a game may begin in, if a search finds it close enough.
pub struct Start {
    pub position: Position,
    pub is_ending: bool,
}

impl Start {
    pub fn is_close_enough(&self, score: Score) -> bool {
        score.scaled(HORSE).abs() <= if self.is_ending { ENDING_LEAD } else { OPENING_LEAD }
    }
}

impl Starts {
    /// The moves must be legal.
    pub fn add(&mut self, start: Position, moves: Vec<Move>) {
        self.0.push((start, moves));
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Start {
        let kind: f64 = rng.random();
        if kind < ENDING_SHARE {
            return Start { position: random_ending(rng), is_ending: true };
        }
        let (mut position, random_plies) = match self.0.choose(rng) {
            Some((start, moves)) if kind < ENDING_SHARE + GIVEN_SHARE => {
                let plies = rng.random_range(moves.len().min(LEAST_GIVEN_PLIES)..=moves.len());
                let early = moves[..plies].iter().fold(*start, |position, &mv| position.after(mv));
                (early, RANDOM_PLIES_AFTER_GIVEN)
            }
            _ => (Position::start(), RANDOM_PLIES),
        };
        for _ in 0..rng.random_range(random_plies) {
            if let Some(&mv) = position.legal_moves().choose(rng) {
                position.play(mv);
            }
        }
        Start { position, is_ending: false }
    }
}

fn random_ending(rng: &mut impl Rng) -> Position {
    loop {
        let mut setup = Setup {
            turn: if rng.random() { Color::Red } else { Color::Black },
            ..Setup::default()
        };
        for piece in Color::ALL.map(|color| survivors(color, rng)).concat() {
            let free = piece.territory().filter(|point| setup.board[point.index()].is_none());
            if let Some(point) = free.choose(rng) {
                setup.board[point.index()] = Some(piece);
            }
        }
        if let Ok(position) = setup.to_position() {
            return position;
        }
    }
}

fn survivors(color: Color, rng: &mut impl Rng) -> Vec<Piece> {
    let is_guard = |piece: &Piece| matches!(piece.kind(), PieceKind::Advisor | PieceKind::Elephant);
    let king = Piece::new(color, PieceKind::King);
    let others = SLOT_PIECES.into_iter().filter(|&piece| piece.color() == color && piece != king);
    let (mut guards, mut attackers): (Vec<_>, Vec<_>) = others.partition(is_guard);
    guards.retain(|_| rng.random_bool(GUARD_SURVIVAL));
    attackers.shuffle(rng);
    attackers.truncate(rng.random_range(0..=MOST_ATTACKERS));
    [vec![king], guards, attackers].concat()
}
