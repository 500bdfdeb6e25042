//! Which input weights have a part in common in training.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::model::Layout;
use crate::board::{Color, Piece, Point};
use crate::nnue::features::{BANK_ROWS, INPUTS, input};
use crate::nnue::threats::Threat;

pub const MOST_FACTORS: usize = 6;
/// The bits of a bank that matter most: whether the opponent has a rook, and whether it is an ending.
const MAIN_BANK_BITS: usize = 0b1001;

/// What is left of an input when some of its details are left out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    Bias,
    Piece(Piece),
    PieceInBank(Piece, usize),
    PieceOnRank(Piece, u8),
    PieceOnFile(Piece, u8),
    PieceOnPoint(Piece, Point),
    PieceOnPointInBanks(Piece, Point, usize),
    HitOfPiece { attacker: Piece, is_second: bool, victim: Piece },
    HitOfPoint { attacker: Piece, is_second: bool, side: Color, point: Point },
    SpanLength { piece: Piece, is_file: bool, length: u8 },
    SpanEnds { piece: Piece, is_file: bool, ends: [u8; 2] },
    SpanEnd { piece: Piece, is_file: bool, line: u8, is_high: bool, end: u8 },
    Legs { color: Color, blocked: u8 },
    Attack { color: Color, attack: u8 },
}

/// The factors of a model, by number.
pub struct Factors {
    /// For each input row, from the broadest to the narrowest.
    pub of_row: Vec<ArrayVec<u16, MOST_FACTORS>>,
    pub count: usize,
}

impl Factors {
    pub fn new(layout: Layout) -> Self {
        let mut of_row = vec![ArrayVec::new(); layout.threats().end];
        let mut numbers = HashMap::new();
        let mut add = |row: usize, factors: &[Factor]| {
            for &factor in factors {
                let next = numbers.len() as u16;
                of_row[row].push(*numbers.entry(factor).or_insert(next));
            }
        };
        for bank in 0..layout.0.banks() {
            add(bank * BANK_ROWS + INPUTS, &[Factor::Bias]);
            for piece in Piece::ALL {
                for point in piece.reachable_points() {
                    let row = bank * BANK_ROWS + input(Color::Red, piece, point);
                    add(row, &of_piece(piece, point, bank));
                }
            }
        }
        for threat in Threat::all() {
            add(layout.threats().start + usize::from(threat.row()), &of_threat(threat));
        }
        Self { of_row, count: numbers.len() }
    }
}

fn of_piece(piece: Piece, point: Point, bank: usize) -> [Factor; MOST_FACTORS] {
    [
        Factor::Piece(piece),
        Factor::PieceInBank(piece, bank),
        Factor::PieceOnRank(piece, point.rank()),
        Factor::PieceOnFile(piece, point.file()),
        Factor::PieceOnPoint(piece, point),
        Factor::PieceOnPointInBanks(piece, point, bank & MAIN_BANK_BITS),
    ]
}

fn of_threat(threat: Threat) -> Vec<Factor> {
    match threat {
        Threat::Hit { attacker, is_second, victim, point } => vec![
            Factor::HitOfPiece { attacker, is_second, victim },
            Factor::HitOfPoint { attacker, is_second, side: victim.color(), point },
        ],
        Threat::FileSpan { piece, file, ranks } => of_span(piece, true, file, ranks),
        Threat::RankSpan { piece, rank, files } => of_span(piece, false, rank, files),
        Threat::Legs { color, blocked, .. } => vec![Factor::Legs { color, blocked }],
        Threat::Material { color, attack, .. } => vec![Factor::Attack { color, attack }],
    }
}

fn of_span(piece: Piece, is_file: bool, line: u8, ends @ [low, high]: [u8; 2]) -> Vec<Factor> {
    vec![
        Factor::SpanLength { piece, is_file, length: high - low },
        Factor::SpanEnds { piece, is_file, ends },
        Factor::SpanEnd { piece, is_file, line, is_high: false, end: low },
        Factor::SpanEnd { piece, is_file, line, is_high: true, end: high },
    ]
}
