//! Attacks of the pieces that step. Horse and elephant are indexed by their four blocking points.

use crate::board::{Bitboard, Color, Piece, PieceKind, Point};

/// Files to the right and ranks up.
type Offset = (i8, i8);
type ByPoint<T> = [T; Point::COUNT];

const STRAIGHT: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const DIAGONAL: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const PATTERNS: usize = 16;

/// Four neighbours of a point, and the means to pack their occupancy into an index.
struct Neighbours {
    steps: [Offset; 4],
    /// Multiplying their bits of the window by this moves them to the top four bits of a word.
    gather: u32,
}

const LEGS: Neighbours = Neighbours { steps: STRAIGHT, gather: 1 << 27 | 1 << 19 | 1 << 9 };
const EYES: Neighbours = Neighbours { steps: DIAGONAL, gather: 1 << 28 | 1 << 9 };

impl Neighbours {
    /// The window is the run of bits around a point that holds all eight of its neighbours.
    const WINDOW_CENTRE: i8 = Point::RANKS as i8 + 1;

    const fn bit((files, ranks): Offset) -> u32 {
        1 << (Self::WINDOW_CENTRE + files * Point::RANKS as i8 + ranks)
    }

    #[inline(always)]
    const fn pack(&self, window: u32) -> usize {
        let [a, b, c, d] = self.steps;
        let mask = Self::bit(a) | Self::bit(b) | Self::bit(c) | Self::bit(d);
        ((window & mask).wrapping_mul(self.gather) >> (u32::BITS - PATTERNS.ilog2())) as usize
    }

    #[inline(always)]
    fn pattern(&self, point: Point, occupied: Bitboard) -> usize {
        self.pack(Bitboard(occupied.0 << Self::WINDOW_CENTRE).word_at(point.index()) as u32)
    }
}

#[inline]
pub fn king(from: Point) -> Bitboard {
    KING[from.index()]
}

#[inline]
pub fn advisor(from: Point) -> Bitboard {
    ADVISOR[from.index()]
}

#[inline]
pub fn elephant(from: Point, occupied: Bitboard) -> Bitboard {
    ELEPHANT[from.index()][EYES.pattern(from, occupied)]
}

#[inline]
pub fn horse(from: Point, occupied: Bitboard) -> Bitboard {
    HORSE[from.index()][LEGS.pattern(from, occupied)]
}

/// The points from which a horse strikes `target`. Seen from there, the legs lie diagonally.
#[inline]
pub fn horse_sources(target: Point, occupied: Bitboard) -> Bitboard {
    HORSE_SOURCES[target.index()][EYES.pattern(target, occupied)]
}

/// The points a horse's move away, blocked or not.
#[inline]
pub fn horse_ring(point: Point) -> Bitboard {
    HORSE_SOURCES[point.index()][0]
}

/// The point that blocks a horse's move from `from` to `to`.
#[inline]
pub fn horse_leg(from: Point, to: Point) -> Point {
    let half_way = |start: u8, end: u8| (end as isize - start as isize) / 2;
    let step =
        half_way(from.file(), to.file()) * Point::RANKS as isize + half_way(from.rank(), to.rank());
    Point::from_index(from.index().wrapping_add_signed(step))
}

#[inline]
pub fn pawn(color: Color, from: Point) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The points from which a pawn of `color` strikes `target`.
#[inline]
pub fn pawn_sources(color: Color, target: Point) -> Bitboard {
    PAWN_SOURCES[color.index()][target.index()]
}

static KING: ByPoint<Bitboard> = palace_table(PieceKind::King, STRAIGHT);
static ADVISOR: ByPoint<Bitboard> = palace_table(PieceKind::Advisor, DIAGONAL);

static ELEPHANT: ByPoint<[Bitboard; PATTERNS]> = blockable_table(PieceKind::Elephant, EYES);
static HORSE: ByPoint<[Bitboard; PATTERNS]> = blockable_table(PieceKind::Horse, LEGS);
static HORSE_SOURCES: ByPoint<[Bitboard; PATTERNS]> = blockable_table(PieceKind::Horse, EYES);
static PAWN: [ByPoint<Bitboard>; 2] = [pawn_table(Color::Red, 1), pawn_table(Color::Black, 1)];
static PAWN_SOURCES: [ByPoint<Bitboard>; 2] =
    [pawn_table(Color::Red, -1), pawn_table(Color::Black, -1)];

/// The bit of the point one `step` away, if a `kind` can stand on both ends of that step.
const fn landing(kind: PieceKind, from: Point, step: Offset) -> u128 {
    let owner = if from.is_home_of(Color::Red) { Color::Red } else { Color::Black };
    let piece = Piece::new(owner, kind);
    match from.offset(step.0, step.1) {
        Some(to) if piece.can_reach(from) && piece.can_reach(to) => 1 << to.index(),
        _ => 0,
    }
}

const fn palace_table(kind: PieceKind, steps: [Offset; 4]) -> ByPoint<Bitboard> {
    let mut table = [Bitboard::EMPTY; Point::COUNT];
    let mut entry = 0;
    while entry < Point::COUNT * steps.len() {
        let (from, step) = (entry / steps.len(), steps[entry % steps.len()]);
        table[from].0 |= landing(kind, Point::from_index(from), step);
        entry += 1;
    }
    table
}

/// The points that lie behind one blocking point.
const fn behind(kind: PieceKind, from: Point, blocker: Offset) -> u128 {
    let (first, second) = match (kind, blocker) {
        (PieceKind::Elephant, (files, ranks)) => {
            return landing(kind, from, (2 * files, 2 * ranks));
        }
        (_, (0, ranks)) => ((-1, 2 * ranks), (1, 2 * ranks)),
        (_, (files, 0)) => ((2 * files, -1), (2 * files, 1)),
        (_, (files, ranks)) => ((2 * files, ranks), (files, 2 * ranks)),
    };
    landing(kind, from, first) | landing(kind, from, second)
}

const fn blockable_table(kind: PieceKind, blockers: Neighbours) -> ByPoint<[Bitboard; PATTERNS]> {
    let mut table = [[Bitboard::EMPTY; PATTERNS]; Point::COUNT];
    let count = blockers.steps.len();
    let mut entry = 0;
    while entry < Point::COUNT * count {
        let (from, blocker) = (entry / count, blockers.steps[entry % count]);
        let targets = behind(kind, Point::from_index(from), blocker);
        let blocked = blockers.pack(Neighbours::bit(blocker));
        let mut pattern = 0;
        while pattern < PATTERNS {
            if pattern & blocked == 0 {
                table[from][pattern].0 |= targets;
            }
            pattern += 1;
        }
        entry += 1;
    }
    table
}

/// With a `direction` of 1, where a pawn goes; with -1, where it comes from.
const fn pawn_table(color: Color, direction: i8) -> ByPoint<Bitboard> {
    let mut table = [Bitboard::EMPTY; Point::COUNT];
    let steps = [(0, color.forward() * direction), (-1, 0), (1, 0)];
    let mut entry = 0;
    while entry < Point::COUNT * steps.len() {
        let from = Point::from_index(entry / steps.len());
        let (files, ranks) = steps[entry % steps.len()];
        if let Some(to) = from.offset(files, ranks)
            && (files == 0 || !from.is_home_of(color))
        {
            table[from.index()].0 |= 1 << to.index();
        }
        entry += 1;
    }
    table
}
