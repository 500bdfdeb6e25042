//! The threat inputs of a position, and those that a move changes.
//!
//! Each input has a fixed slot with the piece that it starts from. A move looks again along the
//! lines that it touches, and whatever then differs in a slot is a change.

use super::{LEG_PATTERNS, LEGS, NONE, Threat, first_hit, first_span, hits_own_side};
use crate::board::{
    Bitboard, Color, Move, Piece, PieceKind, PieceSquare, Point, Position, attacks,
};
use crate::nnue::Simd;
use crate::nnue::kernels::{NarrowBlock, RowGroup, RowList};
use crate::sys;

/// The kings, rooks, cannons and horses of a full set.
const MOST_ATTACKERS: usize = 14;

/// A point's code is the [`PieceSquare`] of its piece, and one of these flags.
const RED: u16 = 1 << 10;
const BLACK: u16 = RED << 1;
const EMPTY: u16 = RED << 2;
const _: () = assert!(PieceSquare::COUNT <= RED as usize);
const _: () = assert!(super::SPANS <= RED as usize);

/// The rows that a move adds to an accumulator, and those that it takes out.
#[derive(Default)]
pub struct ThreatChanges {
    pub added: RowList,
    pub removed: RowList,
}

impl ThreatChanges {
    /// Asks for the first rows that are added, each of `length` blocks. A fixed number of them
    /// costs no branch, and those of earlier moves do no harm.
    #[inline(always)]
    pub fn prefetch(&self, weights: &[NarrowBlock], length: usize) {
        for row in self.added.first_group() {
            let row = &weights[usize::from(row) * length..][..length];
            row.as_chunks::<2>().0.iter().for_each(sys::prefetch);
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.added.clear();
        self.removed.clear();
    }

    #[inline(always)]
    fn replace(&mut self, simd: Simd, slots: &mut RowGroup, rows: RowGroup) {
        let old = std::mem::replace(slots, rows);
        simd.list_differing(&mut self.added, rows, old);
        simd.list_differing(&mut self.removed, old, rows);
    }
}

/// The threat inputs of one position, in Red's perspective.
#[derive(Clone, Copy)]
pub struct ActiveThreats {
    /// For each attacker, those of its file and of its rank, or else its jumps and its legs.
    slots: [[RowGroup; 2]; MOST_ATTACKERS],
    material: RowGroup,
    codes: [u16; Point::COUNT],
    /// For a point with an attacker, the place of that one's slots.
    places: [u8; Point::COUNT],
    counts: [u8; Piece::COUNT],
}

impl ActiveThreats {
    pub const EMPTY: Self = Self {
        slots: [[[NONE; _]; _]; _],
        material: [NONE; _],
        codes: [EMPTY; _],
        places: [0; _],
        counts: [0; _],
    };

    /// Those of `pieces`, which are no more than a full set. They all become added `changes`.
    #[inline(always)]
    pub fn new(simd: Simd, pieces: &[(Point, Piece)], changes: &mut ThreatChanges) -> Self {
        let (mut active, mut occupied) = (Self::EMPTY, Bitboard::EMPTY);
        for &(point, piece) in pieces {
            occupied |= Bitboard::of(point);
            active.codes[point.index()] = code(piece, point);
            active.counts[piece.index()] += 1;
        }
        changes.clear();
        for (place, &(point, piece)) in (0..).zip(pieces.iter().filter(|it| has_slots(it.1))) {
            active.places[point.index()] = place;
            if piece.kind() == PieceKind::Horse {
                active.update_horse(simd, piece, point, changes);
            } else {
                active.update_file(simd, piece, point, occupied, changes);
                active.update_rank(simd, piece, point, occupied, changes);
            }
        }
        active.update_material(simd, changes);
        active
    }

    /// Follows `mv`, which has led to `position`.
    #[inline(always)]
    pub fn update(
        &mut self,
        simd: Simd,
        position: &Position,
        (mv, mover, captured): (Move, Piece, Option<Piece>),
        changes: &mut ThreatChanges,
    ) {
        let (occupied, from, to) = (position.occupied(), mv.from(), mv.to());
        changes.clear();
        if let Some(victim) = captured {
            if has_slots(victim) {
                for group in self.slots_at(to) {
                    changes.replace(simd, group, [NONE; _]);
                }
            }
            self.counts[victim.index()] -= 1;
            self.update_material(simd, changes);
        }
        self.places[to.index()] = self.places[from.index()];
        (self.codes[from.index()], self.codes[to.index()]) = (EMPTY, code(mover, to));

        let line_pieces = position.kind(PieceKind::King)
            | position.kind(PieceKind::Rook)
            | position.kind(PieceKind::Cannon);
        for point in line_pieces & (attacks::file_of(from) | attacks::file_of(to)) {
            let Some(piece) = position.piece_at(point) else { continue };
            self.update_file(simd, piece, point, occupied, changes);
        }
        for point in line_pieces & (attacks::rank_of(from) | attacks::rank_of(to)) {
            let Some(piece) = position.piece_at(point) else { continue };
            self.update_rank(simd, piece, point, occupied, changes);
        }
        let near = HORSE_ZONES[from.index()] | HORSE_ZONES[to.index()];
        for point in position.kind(PieceKind::Horse) & near {
            let Some(piece) = position.piece_at(point) else { continue };
            self.update_horse(simd, piece, point, changes);
        }
    }

    #[inline(always)]
    fn update_file(
        &mut self,
        simd: Simd,
        piece: Piece,
        from: Point,
        occupied: Bitboard,
        changes: &mut ThreatChanges,
    ) {
        let ranks = attacks::blockers_on_file(from, occupied);
        let span = super::file_span(from.file(), [ranks[0], ranks[1]]);
        let line = (from.index() - usize::from(from.rank()), 1);
        let rows = LINE_RULES[piece.index()].rows(self.codes_on_line(from, line, ranks, span));
        changes.replace(simd, &mut self.slots_at(from)[0], rows);
    }

    #[inline(always)]
    fn update_rank(
        &mut self,
        simd: Simd,
        piece: Piece,
        from: Point,
        occupied: Bitboard,
        changes: &mut ThreatChanges,
    ) {
        let files = attacks::blockers_on_rank(from, occupied);
        let span = super::rank_span(from.rank(), [files[0], files[1]]);
        let line = (from.rank().into(), Point::RANKS.into());
        let rows = LINE_RULES[piece.index()].rows(self.codes_on_line(from, line, files, span));
        changes.replace(simd, &mut self.slots_at(from)[1], rows);
    }

    /// The line's points have the indices from `start` on, a `step` apart.
    #[inline(always)]
    fn codes_on_line(
        &mut self,
        from: Point,
        (start, step): (usize, usize),
        blockers: [u8; 4],
        span: usize,
    ) -> RowGroup {
        let own = std::mem::replace(&mut self.codes[from.index()], EMPTY);
        let code = |index: usize| self.codes[start + step * usize::from(blockers[index])];
        let codes = [code(0), code(1), code(2), code(3), span as u16, 0, 0, 0];
        self.codes[from.index()] = own;
        codes
    }

    #[inline(always)]
    fn update_horse(&mut self, simd: Simd, horse: Piece, from: Point, changes: &mut ThreatChanges) {
        let (jumps, color) = (&JUMPS[from.index()], horse.color());
        let bit = |leg: usize| u8::from(self.codes[jumps[leg][0].index()] != EMPTY) << leg;
        let blocked = bit(0) | bit(1) | bit(2) | bit(3);
        let own = std::mem::replace(&mut self.codes[from.index()], EMPTY);
        let mut codes = [0; _];
        for (index, code) in codes.iter_mut().enumerate() {
            *code = self.codes[jumps[index / 2][1 + index % 2].index()];
        }
        self.codes[from.index()] = own;

        let [hits, legs] = self.slots_at(from);
        changes.replace(simd, hits, HORSE_RULES[color.index()][usize::from(blocked)].rows(codes));
        let row = Threat::Legs { color, point: from, blocked }.row();
        changes.replace(simd, legs, [row, NONE, NONE, NONE, NONE, NONE, NONE, NONE]);
    }

    #[inline(always)]
    fn update_material(&mut self, simd: Simd, changes: &mut ThreatChanges) {
        let mut rows = [NONE; _];
        for color in Color::ALL {
            rows[color.index()] = Threat::material(color, &self.counts).row();
        }
        changes.replace(simd, &mut self.material, rows);
    }

    #[inline(always)]
    fn slots_at(&mut self, point: Point) -> &mut [RowGroup; 2] {
        &mut self.slots[usize::from(self.places[point.index()])]
    }
}

#[inline(always)]
fn has_slots(piece: Piece) -> bool {
    !matches!(piece.kind(), PieceKind::Advisor | PieceKind::Elephant | PieceKind::Pawn)
}

#[inline(always)]
fn code(piece: Piece, point: Point) -> u16 {
    PieceSquare::new(piece, point).index() as u16 | RED << piece.color().index()
}

/// How a group of codes becomes rows.
#[derive(Clone, Copy)]
struct RowRule {
    first_rows: RowGroup,
    /// A code with one of these flags gives no row.
    unwanted: RowGroup,
}

impl RowRule {
    const BLANK: Self = Self { first_rows: [NONE; _], unwanted: [0; _] };

    #[inline(always)]
    fn rows(&self, mut codes: RowGroup) -> RowGroup {
        for (slot, code) in codes.iter_mut().enumerate() {
            let wanted = u16::from(*code & self.unwanted[slot] == 0).wrapping_neg();
            *code = (self.first_rows[slot] + *code % RED) & wanted;
        }
        codes
    }

    const fn set_hit(&mut self, slot: usize, attacker: Piece, is_second: bool) {
        let own =
            if hits_own_side(attacker, is_second) { 0 } else { RED << attacker.color().index() };
        self.first_rows[slot] = first_hit(attacker, is_second) as u16;
        self.unwanted[slot] = EMPTY | own;
    }
}

/// By piece: for the two first hits, the two second ones, and the span.
static LINE_RULES: [RowRule; Piece::COUNT] = {
    let mut rules = [RowRule::BLANK; _];
    let mut entry = 0;
    while entry < 4 * Piece::COUNT {
        let (piece, slot) = (Piece::ALL[entry / 4], entry % 4);
        rules[piece.index()].set_hit(slot, piece, slot >= 2);
        rules[piece.index()].first_rows[4] = first_span(piece) as u16;
        entry += 1;
    }
    rules
};

/// By colour and by the legs that are blocked: for the two jumps over each leg.
static HORSE_RULES: [[RowRule; LEG_PATTERNS]; Color::ALL.len()] = {
    const SLOTS: usize = 2 * LEGS.len();
    let mut rules = [[RowRule::BLANK; _]; _];
    let mut entry = 0;
    while entry < Color::ALL.len() * LEG_PATTERNS * SLOTS {
        let (color, blocked) = (entry / SLOTS / LEG_PATTERNS, entry / SLOTS % LEG_PATTERNS);
        let (rule, slot) = (&mut rules[color][blocked], entry % SLOTS);
        rule.set_hit(slot, Piece::new(Color::ALL[color], PieceKind::Horse), false);
        if blocked >> (slot / 2) & 1 != 0 {
            rule.unwanted[slot] |= RED | BLACK;
        }
        entry += 1;
    }
    rules
};

/// For each leg of a horse, that point and the two behind it. The horse's own point stands for
/// one off the board, and for a leg with none behind it.
static JUMPS: [[[Point; 3]; LEGS.len()]; Point::COUNT] = {
    let mut table = [[[Point::A0; 3]; _]; _];
    let mut entry = 0;
    while entry < Point::COUNT * LEGS.len() {
        let (from, (files, ranks)) = (Point::from_index(entry / 4), LEGS[entry % 4]);
        let steps = [
            (files, ranks),
            (2 * files - ranks, 2 * ranks - files),
            (2 * files + ranks, 2 * ranks + files),
        ];
        let mut points = [from; 3];
        let mut index = 0;
        while index < steps.len() && from.offset(2 * files, 2 * ranks).is_some() {
            if let Some(point) = from.offset(steps[index].0, steps[index].1) {
                points[index] = point;
            }
            index += 1;
        }
        table[from.index()][entry % 4] = points;
        entry += 1;
    }
    table
};

/// The points on which a horse is affected by a change on a point.
static HORSE_ZONES: [Bitboard; Point::COUNT] = {
    let mut zones = [Bitboard::EMPTY; _];
    let mut entry = 0;
    while entry < Point::COUNT * LEGS.len() * 3 {
        let horse = Point::from_index(entry / 3 / LEGS.len());
        let point = JUMPS[horse.index()][entry / 3 % LEGS.len()][entry % 3];
        zones[point.index()] = zones[point.index()].with(horse);
        zones[horse.index()] = zones[horse.index()].with(horse);
        entry += 1;
    }
    zones
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_positions;

    /// By walking the board.
    fn reference(position: &Position) -> Vec<Threat> {
        let mut counts = [0; _];
        position.pieces().for_each(|(_, piece)| counts[piece.index()] += 1);
        let mut threats = Color::ALL.map(|color| Threat::material(color, &counts)).to_vec();
        for (from, attacker) in position.pieces().filter(|&(_, piece)| has_slots(piece)) {
            let hit = |is_second, point| {
                let victim = position.piece_at(point)?;
                (victim.color() != attacker.color() || hits_own_side(attacker, is_second))
                    .then_some(Threat::Hit { attacker, is_second, victim, point })
            };
            let rays = LEGS.map(|(files, ranks)| -> Vec<_> {
                (1..).map_while(|steps| from.offset(steps * files, steps * ranks)).collect()
            });
            let is_taken = |point: &Point| position.piece_at(*point).is_some();
            if attacker.kind() == PieceKind::Horse {
                let bit = |leg: usize| u8::from(rays[leg].len() < 2 || is_taken(&rays[leg][0]));
                let blocked = (0..LEGS.len()).map(|leg| bit(leg) << leg).sum();
                threats.push(Threat::Legs { color: attacker.color(), point: from, blocked });
                let jumps = attacks::horse(from, position.occupied());
                threats.extend(jumps.filter_map(|point| hit(false, point)));
                continue;
            }
            for ray in &rays {
                let pieces = [false, true].into_iter().zip(ray.iter().copied().filter(is_taken));
                threats.extend(pieces.filter_map(|(is_second, point)| hit(is_second, point)));
            }
            let [down, up, left, right] =
                rays.map(|ray| *ray.iter().find(|it| is_taken(it)).or(ray.last()).unwrap_or(&from));
            let (piece, file, rank) = (attacker, from.file(), from.rank());
            threats.push(Threat::FileSpan { piece, file, ranks: [down.rank(), up.rank()] });
            threats.push(Threat::RankSpan { piece, rank, files: [left.file(), right.file()] });
        }
        threats
    }

    fn sorted(rows: impl IntoIterator<Item = u16>) -> Vec<u16> {
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_unstable();
        rows
    }

    fn rows(position: &Position) -> Vec<u16> {
        sorted(reference(position).into_iter().map(Threat::row))
    }

    #[test]
    fn the_inputs_and_their_changes_are_those_of_a_walk_over_the_board() {
        let mut changes = ThreatChanges::default();
        let paths = [Simd::PLAIN, Simd::detect()].into_iter().cycle();
        for (position, simd) in random_positions(12, 400).into_iter().zip(paths) {
            let (pieces, before) = (Vec::from_iter(position.pieces()), rows(&position));
            let active = ActiveThreats::new(simd, &pieces, &mut changes);
            assert_eq!(sorted(changes.added.rows().to_vec()), before, "{position}");
            for mv in position.legal_moves() {
                let (after, mut active) = (position.after(mv), active);
                let played = (mv, position.mover(mv), position.piece_at(mv.to()));
                active.update(simd, &after, played, &mut changes);
                assert_eq!(
                    sorted([&before, changes.added.rows()].concat()),
                    sorted([&rows(&after), changes.removed.rows()].concat()),
                    "{mv} in {position}"
                );
            }
        }
    }

    #[test]
    fn a_flipped_position_has_the_flipped_inputs() {
        for position in random_positions(13, 400) {
            let flipped = reference(&position).into_iter().map(|threat| threat.flipped().row());
            assert_eq!(sorted(flipped), rows(&position.flipped()), "{position}");
        }
    }
}
