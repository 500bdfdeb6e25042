//! Threat inputs: what the pieces attack and protect, how far they can move, and with what
//! material each side attacks which guards.
//!
//! A layer that sees only pieces on points needs very many games to learn what a cannon's screen
//! or a horse's leg does. These inputs tell it.

mod active;

pub use self::active::{ActiveThreats, ThreatChanges};
use crate::board::{Color, Piece, PieceKind, PieceSquare, Point};

/// The row of no threat. Its weights are never used.
const NONE: u16 = 0;

/// The pieces that look along lines, and then the horses.
const ATTACKERS: [Piece; 8] = {
    use Piece::*;
    [RedKing, BlackKing, RedRook, BlackRook, RedCannon, BlackCannon, RedHorse, BlackHorse]
};
const LINE_PIECES: usize = 6;

const FILES: usize = Point::FILES as usize;
const RANKS: usize = Point::RANKS as usize;
const SPANS_OF_FILE: usize = RANKS * (RANKS - 1) / 2;
const SPANS_OF_RANK: usize = FILES * (FILES - 1) / 2;
const SPANS: usize = FILES * SPANS_OF_FILE + RANKS * SPANS_OF_RANK;

/// A horse's legs as files to the right and ranks up, in the order of their bits.
const LEGS: [(i8, i8); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
const LEG_PATTERNS: usize = 1 << LEGS.len();

/// More pawns count as this many.
const MOST_PAWNS: u8 = 3;
/// Up to two each of rooks, cannons and horses, and the pawns.
const ATTACKS: usize = 3 * 3 * 3 * (MOST_PAWNS as usize + 1);
/// Up to two each of advisors and elephants.
const DEFENCES: usize = 3 * 3;

const FIRST_HIT: usize = NONE as usize + 1;
const FIRST_SPAN: usize = FIRST_HIT + (ATTACKERS.len() + LINE_PIECES) * PieceSquare::COUNT;
const FIRST_LEGS: usize = FIRST_SPAN + LINE_PIECES * SPANS;
const FIRST_MATERIAL: usize = FIRST_LEGS + Color::ALL.len() * Point::COUNT * LEG_PATTERNS;
/// The rows of weights. Net files depend on their order.
pub const ROWS: usize = FIRST_MATERIAL + Color::ALL.len() * ATTACKS * DEFENCES;

/// One input, in Red's perspective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Threat {
    /// The first or the second piece along a line from a rook, a cannon or a king, or a piece that
    /// a horse can jump to.
    Hit { attacker: Piece, is_second: bool, victim: Piece, point: Point },
    /// The stretch of a file that such a piece sees, from blocker or edge to blocker or edge.
    FileSpan { piece: Piece, file: u8, ranks: [u8; 2] },
    /// The same of a rank.
    RankSpan { piece: Piece, rank: u8, files: [u8; 2] },
    /// A horse, with a bit for each leg that is blocked or leads off the board.
    Legs { color: Color, point: Point, blocked: u8 },
    /// A side's attacking pieces against the other's guards, each as one number.
    Material { color: Color, attack: u8, defence: u8 },
}

impl Threat {
    /// Every input that has a row, possible or not.
    pub fn all() -> Vec<Self> {
        let spans = |length: u8| (0..length).flat_map(|high| (0..high).map(move |low| [low, high]));
        let mut all = Vec::new();
        for (index, &attacker) in ATTACKERS.iter().chain(&ATTACKERS[..LINE_PIECES]).enumerate() {
            let is_second = index >= ATTACKERS.len();
            for victim in Piece::ALL {
                let hit = |point| Self::Hit { attacker, is_second, victim, point };
                all.extend(victim.reachable_points().map(hit));
            }
        }
        for &piece in &ATTACKERS[..LINE_PIECES] {
            for file in 0..Point::FILES {
                all.extend(spans(Point::RANKS).map(|ranks| Self::FileSpan { piece, file, ranks }));
            }
            for rank in 0..Point::RANKS {
                all.extend(spans(Point::FILES).map(|files| Self::RankSpan { piece, rank, files }));
            }
        }
        for color in Color::ALL {
            for point in Point::all() {
                let legs = |blocked| Self::Legs { color, point, blocked };
                all.extend((0..LEG_PATTERNS as u8).map(legs));
            }
            for attack in 0..ATTACKS as u8 {
                let material = |defence| Self::Material { color, attack, defence };
                all.extend((0..DEFENCES as u8).map(material));
            }
        }
        all
    }

    #[inline(always)]
    pub const fn row(self) -> u16 {
        let row = match self {
            Self::Hit { attacker, is_second, victim, point } => {
                first_hit(attacker, is_second) + PieceSquare::new(victim, point).index()
            }
            Self::FileSpan { piece, file, ranks } => first_span(piece) + file_span(file, ranks),
            Self::RankSpan { piece, rank, files } => first_span(piece) + rank_span(rank, files),
            Self::Legs { color, point, blocked } => {
                let horse = color.index() * Point::COUNT + point.index();
                FIRST_LEGS + horse * LEG_PATTERNS + blocked as usize
            }
            Self::Material { color, attack, defence } => {
                let attack = color.index() * ATTACKS + attack as usize;
                FIRST_MATERIAL + attack * DEFENCES + defence as usize
            }
        };
        row as u16
    }

    /// The same input in Black's perspective.
    pub fn flipped(self) -> Self {
        let flip = |rank| Point::RANKS - 1 - rank;
        match self {
            Self::Hit { attacker, is_second, victim, point } => {
                let (attacker, victim) = (attacker.recolored(), victim.recolored());
                Self::Hit { attacker, is_second, victim, point: point.flipped() }
            }
            Self::FileSpan { piece, file, ranks: [low, high] } => {
                Self::FileSpan { piece: piece.recolored(), file, ranks: [flip(high), flip(low)] }
            }
            Self::RankSpan { piece, rank, files } => {
                Self::RankSpan { piece: piece.recolored(), rank: flip(rank), files }
            }
            Self::Legs { color, point, blocked } => {
                let blocked = blocked & 0b1100 | blocked << 1 & 0b10 | blocked >> 1 & 0b01;
                Self::Legs { color: !color, point: point.flipped(), blocked }
            }
            Self::Material { color, attack, defence } => {
                Self::Material { color: !color, attack, defence }
            }
        }
    }

    /// That of `color`'s attack, from the number of each piece.
    #[inline(always)]
    fn material(color: Color, counts: &[u8; Piece::COUNT]) -> Self {
        use PieceKind::*;
        let count = |color, kind| counts[Piece::new(color, kind).index()];
        let majors = (count(color, Rook) * 3 + count(color, Cannon)) * 3 + count(color, Horse);
        let attack = majors * (MOST_PAWNS + 1) + count(color, Pawn).min(MOST_PAWNS);
        let defence = count(!color, Advisor) * 3 + count(!color, Elephant);
        Self::Material { color, attack, defence }
    }
}

/// For each row, that of the same input in Black's perspective.
pub fn flipped_rows() -> Vec<u16> {
    let mut rows = vec![NONE; ROWS];
    for threat in Threat::all() {
        rows[usize::from(threat.row())] = threat.flipped().row();
    }
    rows
}

/// The place of `attacker` in [`ATTACKERS`].
#[inline(always)]
const fn place(attacker: Piece) -> usize {
    [0, 1, 0, 0, 0, 0, 6, 7, 2, 3, 4, 5, 0, 0][attacker.index()]
}

#[inline(always)]
const fn first_hit(attacker: Piece, is_second: bool) -> usize {
    FIRST_HIT + (is_second as usize * ATTACKERS.len() + place(attacker)) * PieceSquare::COUNT
}

#[inline(always)]
const fn first_span(piece: Piece) -> usize {
    FIRST_SPAN + place(piece) * SPANS
}

#[inline(always)]
const fn file_span(file: u8, ranks: [u8; 2]) -> usize {
    file as usize * SPANS_OF_FILE + span(ranks)
}

#[inline(always)]
const fn rank_span(rank: u8, files: [u8; 2]) -> usize {
    FILES * SPANS_OF_FILE + rank as usize * SPANS_OF_RANK + span(files)
}

#[inline(always)]
const fn span([low, high]: [u8; 2]) -> usize {
    high as usize * (high as usize - 1) / 2 + low as usize
}

/// Whether a hit on a piece of the attacker's own side is an input. The others would often change
/// and tell little.
#[inline(always)]
const fn hits_own_side(attacker: Piece, is_second: bool) -> bool {
    match attacker.kind() {
        PieceKind::King => false,
        PieceKind::Rook => !is_second,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_has_one_input_and_flipping_twice_changes_nothing() {
        let mut rows: Vec<_> = Threat::all().into_iter().map(Threat::row).collect();
        rows.sort_unstable();
        assert!(rows.into_iter().eq(1..ROWS as u16));
        assert!(Threat::all().into_iter().all(|threat| threat.flipped().flipped() == threat));
    }
}
