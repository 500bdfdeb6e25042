//! Rook and cannon attacks: one look-up for the file and one for the rank.
//!
//! A piece at the end of a line blocks nothing, so only the inner points make up an index.

use crate::board::{Bitboard, Point};

const FILES: usize = Point::FILES as usize;
const RANKS: usize = Point::RANKS as usize;
const FILE_PATTERNS: usize = 1 << (RANKS - 2);
const RANK_PATTERNS: usize = 1 << (FILES - 2);
const FILE_A: u128 = (1 << RANKS) - 1;
const RANK_0: u128 = spread((1 << FILES) - 1);

/// The seven inner points of a rank, once shifted down so that the first is bit 0.
const INNER_RANK: u64 = spread(RANK_PATTERNS as u16 - 1) as u64;
const GATHER_SHIFT: usize = 64 - (FILES - 2);
/// Multiplying by this brings those seven bits together at the top of a word.
const GATHER: u64 = {
    let mut factor = 0;
    let mut file = 0;
    while file < FILES - 2 {
        factor |= 1 << (GATHER_SHIFT - file * (RANKS - 1));
        file += 1;
    }
    factor
};

/// What is seen along the file and rank of a point.
#[derive(Clone, Copy)]
pub struct LineAttacks {
    /// Up to and including the first piece in each direction: a rook's attacks.
    pub direct: Bitboard,
    /// From behind the first piece up to and including the second: a cannon's attacks.
    pub screened: Bitboard,
}

impl LineAttacks {
    #[inline]
    pub fn cannon_destinations(self, occupied: Bitboard) -> Bitboard {
        (self.direct & !occupied) | (self.screened & occupied)
    }
}

#[inline(always)]
pub fn sight(from: Point, occupied: Bitboard) -> LineAttacks {
    let (file, rank) = (sight_on_file(from, occupied), sight_on_rank(from, occupied));
    LineAttacks { direct: file.direct | rank.direct, screened: file.screened | rank.screened }
}

/// Like [`sight_on_file`] but cheaper, as the palace files lie in the low word of a bitboard.
#[inline(always)]
pub fn sight_on_palace_file(from: Point, occupied: Bitboard) -> LineAttacks {
    let file_start = from.file() as u32 * RANKS as u32;
    debug_assert!(file_start + RANKS as u32 <= u64::BITS);
    let pattern = (occupied.0 as u64).wrapping_shr(file_start + 1) as usize % FILE_PATTERNS;
    let (direct, screened) = ALONG_FILE[from.rank() as usize][pattern];
    let place = |ranks: u16| Bitboard(u64::from(ranks).wrapping_shl(file_start).into());
    LineAttacks { direct: place(direct), screened: place(screened) }
}

#[inline(always)]
fn sight_on_file(from: Point, occupied: Bitboard) -> LineAttacks {
    let file_start = from.file() as usize * RANKS;
    let (direct, screened) = ALONG_FILE[from.rank() as usize][file_pattern(from, occupied)];
    let place = |ranks: u16| Bitboard::of_word_at(ranks.into(), file_start);
    LineAttacks { direct: place(direct), screened: place(screened) }
}

#[inline(always)]
pub fn sight_on_rank(from: Point, occupied: Bitboard) -> LineAttacks {
    // The remainder shows the compiler that the shifts are short.
    let rank = from.rank() as usize % 16;
    let (direct, screened) = ALONG_RANK[from.file() as usize][rank_pattern(from, occupied)];
    LineAttacks { direct: Bitboard(direct << rank), screened: Bitboard(screened << rank) }
}

/// The ranks of the first pieces below and above `from`, and then of the second. A line that runs
/// out first gives its end, and after that the rank of `from`.
#[inline(always)]
pub fn blockers_on_file(from: Point, occupied: Bitboard) -> [u8; 4] {
    static BLOCKERS: [[[u8; 4]; FILE_PATTERNS]; RANKS] = blockers_table();
    BLOCKERS[from.rank() as usize][file_pattern(from, occupied)]
}

/// Likewise the files, to the left and to the right.
#[inline(always)]
pub fn blockers_on_rank(from: Point, occupied: Bitboard) -> [u8; 4] {
    static BLOCKERS: [[[u8; 4]; RANK_PATTERNS]; FILES] = blockers_table();
    BLOCKERS[from.file() as usize][rank_pattern(from, occupied)]
}

#[inline(always)]
fn file_pattern(from: Point, occupied: Bitboard) -> usize {
    occupied.word_at(from.file() as usize * RANKS + 1) as usize % FILE_PATTERNS
}

#[inline(always)]
fn rank_pattern(from: Point, occupied: Bitboard) -> usize {
    let inner = occupied.word_at(RANKS + from.rank() as usize % 16) & INNER_RANK;
    (inner.wrapping_mul(GATHER) >> GATHER_SHIFT) as usize
}

/// The whole file through `point`.
#[inline]
pub fn file_of(point: Point) -> Bitboard {
    LINES[point.index()].0
}

/// The whole rank through `point`.
#[inline]
pub fn rank_of(point: Point) -> Bitboard {
    LINES[point.index()].1
}

/// The file and the rank through `point`, less the point itself.
#[inline]
pub fn cross(point: Point) -> Bitboard {
    CROSSES[point.index()]
}

/// The points strictly between two different points of one file or rank.
#[inline]
pub fn between(first: Point, second: Point) -> Bitboard {
    let below = |point| Bitboard(Bitboard::of(point).0 - 1);
    cross(first) & cross(second) & (below(first) ^ below(second))
}

static ALONG_FILE: [[(u16, u16); FILE_PATTERNS]; RANKS] = {
    let mut table = [[(0, 0); FILE_PATTERNS]; RANKS];
    let mut entry = 0;
    while entry < RANKS * FILE_PATTERNS {
        let (rank, pattern) = (entry / FILE_PATTERNS, entry % FILE_PATTERNS);
        table[rank][pattern] = along_line(rank, pattern, RANKS);
        entry += 1;
    }
    table
};

/// Stored already spread over rank 0.
static ALONG_RANK: [[(u128, u128); RANK_PATTERNS]; FILES] = {
    let mut table = [[(0, 0); RANK_PATTERNS]; FILES];
    let mut entry = 0;
    while entry < FILES * RANK_PATTERNS {
        let (file, pattern) = (entry / RANK_PATTERNS, entry % RANK_PATTERNS);
        let (direct, screened) = along_line(file, pattern, FILES);
        table[file][pattern] = (spread(direct), spread(screened));
        entry += 1;
    }
    table
};

static CROSSES: [Bitboard; Point::COUNT] = {
    let mut table = [Bitboard::EMPTY; Point::COUNT];
    let mut index = 0;
    while index < Point::COUNT {
        let rank = index % RANKS;
        table[index] = Bitboard((FILE_A << (index - rank)) ^ (RANK_0 << rank));
        index += 1;
    }
    table
};

static LINES: [(Bitboard, Bitboard); Point::COUNT] = {
    let mut table = [(Bitboard::EMPTY, Bitboard::EMPTY); Point::COUNT];
    let mut index = 0;
    while index < Point::COUNT {
        let rank = index % RANKS;
        table[index] = (Bitboard(FILE_A << (index - rank)), Bitboard(RANK_0 << rank));
        index += 1;
    }
    table
};

const fn blockers_table<const PATTERNS: usize, const LENGTH: usize>()
-> [[[u8; 4]; PATTERNS]; LENGTH] {
    const fn ends(places: u16, from: usize) -> [u8; 2] {
        let places = places | 1 << from;
        [places.trailing_zeros() as u8, places.ilog2() as u8]
    }
    let mut table = [[[0; 4]; PATTERNS]; LENGTH];
    let mut entry = 0;
    while entry < LENGTH * PATTERNS {
        let (from, pattern) = (entry / PATTERNS, entry % PATTERNS);
        let (direct, screened) = along_line(from, pattern, LENGTH);
        let (first, second) = (ends(direct, from), ends(screened, from));
        table[from][pattern] = [first[0], first[1], second[0], second[1]];
        entry += 1;
    }
    table
}

/// The direct and the screened sight from place `from` of a line, one bit to a place.
const fn along_line(from: usize, inner_pattern: usize, length: usize) -> (u16, u16) {
    let occupied = inner_pattern << 1;
    let mut seen = [0; 2];
    let mut step = -1;
    while step <= 1 {
        let mut pieces_passed = 0;
        let mut place = from.wrapping_add_signed(step);
        while place < length && pieces_passed < seen.len() {
            seen[pieces_passed] |= 1 << place;
            pieces_passed += (occupied >> place) & 1;
            place = place.wrapping_add_signed(step);
        }
        step += 2;
    }
    (seen[0], seen[1])
}

/// Turns one bit to a file into the points of rank 0.
const fn spread(files: u16) -> u128 {
    let mut points = 0;
    let mut file = 0;
    while file < FILES {
        points |= ((files as u128 >> file) & 1) << (file * RANKS);
        file += 1;
    }
    points
}
