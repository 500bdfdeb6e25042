//! Numbers the placements of a material, by mixed radix over groups of pieces.
//!
//! A side's king, advisors and elephants are one group, and like attackers are another. Of a
//! placement and its mirror image only one has a number, which the first group decides. Where that
//! group is symmetric, both have one. Some numbers stand for two pieces on one point.

use std::ops::Range;

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;
use rand::prelude::*;

use super::Material;
use super::material::ATTACKERS;
use crate::board::PieceKind::{Advisor, Elephant, King};
use crate::board::{Bitboard, Color, Piece, PieceKind, Point, Position};

/// No table that fits any disk has more.
pub const MAX_PIECES: usize = 16;
const MAX_GROUPS: usize = 2 * (1 + ATTACKERS.len());
const MAX_IN_GROUP: usize = 5;
/// A guard group's code has a bit for each point of an elephant, then of an advisor, and then the king's point.
const ADVISOR_SHIFT: usize = 7;
const KING_SHIFT: usize = ADVISOR_SHIFT + 5;
const GUARD_CODES: usize = 9 << KING_SHIFT;

type Points = ArrayVec<Point, MAX_IN_GROUP>;

pub struct Index {
    /// The piece in each slot of a placement. Those of a group stand together.
    pub pieces: ArrayVec<Piece, MAX_PIECES>,
    pub kings: [usize; 2],
    /// The slots of each side, its attackers first.
    pub sides: [ArrayVec<usize, MAX_PIECES>; 2],
    pub groups: ArrayVec<Group, MAX_GROUPS>,
    group_of: ArrayVec<usize, MAX_PIECES>,
    first_slots: [usize; Piece::COUNT],
    /// So many placements of the first group have a number. Their mirror images follow them.
    pub kept: usize,
    /// The entries before this one have a symmetric first group.
    symmetric_entries: usize,
}

pub struct Group {
    pub slots: Range<usize>,
    pub stride: usize,
    /// The points of each placement, padded to one length, which makes them cheap to copy.
    pub points: Vec<[Point; MAX_IN_GROUP]>,
    pub occupied: Vec<Bitboard>,
    pub mirror_images: Vec<u32>,
    /// For each slot, what a piece adds to a guard code on each point, or its place among its points.
    terms: ArrayVec<[u16; Point::COUNT], MAX_IN_GROUP>,
    /// For guards, the code of each placement, and the placement of each code.
    codes: Vec<u16>,
    by_code: Vec<u16>,
}

/// Where the pieces of an entry stand.
#[derive(Clone, Copy)]
pub struct Placement {
    pub points: [Point; MAX_PIECES + MAX_IN_GROUP],
    pub occupied: Bitboard,
    pub digits: [u32; MAX_GROUPS],
    pub entry: usize,
}

fn guards(material: Material, color: Color) -> ArrayVec<Piece, MAX_IN_GROUP> {
    let pieces = [King, Advisor, Elephant].map(|kind| Piece::new(color, kind));
    pieces.into_iter().flat_map(|piece| std::iter::repeat_n(piece, material.count(piece))).collect()
}

/// Every way to place `pieces`, with like ones in the order of their points.
fn placements(pieces: &[Piece]) -> Vec<Points> {
    let mut all = vec![Points::new()];
    for (slot, piece) in pieces.iter().enumerate() {
        let follows_twin = slot > 0 && pieces[slot - 1] == *piece;
        let longer = all.iter().flat_map(|placed| {
            let is_free = move |point: &Point| {
                !placed.contains(point) && (!follows_twin || *point > placed[slot - 1])
            };
            piece
                .reachable_points()
                .filter(is_free)
                .map(|point| placed.iter().copied().chain([point]).collect())
        });
        all = longer.collect();
    }
    all
}

fn binomial(from: usize, chosen: usize) -> usize {
    (0..chosen).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

impl Group {
    /// Also returns the number of placements that come no later than their mirror images. Those of
    /// guards are put first, and the symmetric ones first of all.
    fn new(pieces: &[Piece], first_slot: usize) -> (Self, usize) {
        let are_guards = pieces[0].kind() == King;
        let terms = pieces.iter().map(|piece| {
            let mut terms = [0; Point::COUNT];
            for (place, point) in (0..).zip(piece.reachable_points()) {
                terms[point.index()] = match piece.kind() {
                    King => place << KING_SHIFT,
                    Advisor => 1 << ADVISOR_SHIFT << place,
                    Elephant => 1 << place,
                    _ => place,
                };
            }
            terms
        });
        let (slots, terms) = (first_slot..first_slot + pieces.len(), terms.collect());
        let mut group = Self {
            slots,
            stride: 0,
            points: Vec::new(),
            occupied: Vec::new(),
            mirror_images: Vec::new(),
            terms,
            codes: Vec::new(),
            by_code: Vec::new(),
        };
        let mirrored =
            |points: &Points| -> Points { points.iter().map(|point| point.mirrored()).collect() };

        let mut all = placements(pieces);
        let is_dropped =
            |points: &Points| are_guards && group.code(&mirrored(points)) < group.code(points);
        all.sort_by_cached_key(|points| {
            let is_asymmetric = || group.code(&mirrored(points)) != group.code(points);
            (
                is_dropped(points),
                if are_guards { is_asymmetric().into() } else { group.digit(points) },
            )
        });
        let kept = all.partition_point(|points| !is_dropped(points));
        if are_guards {
            let mut by_code = vec![0; GUARD_CODES];
            (0..).zip(&all).for_each(|(digit, points)| by_code[group.code(points)] = digit);
            group.codes = all.iter().map(|points| group.code(points) as u16).collect();
            group.by_code = by_code;
        }
        group.mirror_images = all.iter().map(|points| group.digit(&mirrored(points))).collect();
        group.occupied = all.iter().map(|points| points.iter().copied().collect()).collect();
        let padded = |points: &Points| std::array::from_fn(|at| points[at % points.len()]);
        group.points = all.iter().map(padded).collect();
        (group, kept)
    }

    #[inline]
    fn code(&self, points: &[Point]) -> usize {
        self.terms.iter().zip(points).map(|(terms, point)| usize::from(terms[point.index()])).sum()
    }

    /// The digit that follows from `digit` when the piece in `slot` goes to `to`.
    #[inline(always)]
    pub fn digit_after(&self, placement: &Placement, digit: u32, slot: usize, to: Point) -> u32 {
        let terms = &self.terms[slot - self.slots.start];
        if let Some(code) = self.codes.get(digit as usize) {
            self.by_code
                [usize::from(code - terms[placement.points[slot].index()] + terms[to.index()])]
            .into()
        } else if self.slots.len() == 1 {
            terms[to.index()].into()
        } else {
            let mut points = placement.points;
            points[slot] = to;
            self.digit(&points[self.slots.clone()])
        }
    }

    #[inline(always)]
    pub fn digit(&self, points: &[Point]) -> u32 {
        let place = |point: &Point| usize::from(self.terms[0][point.index()]);
        match points {
            _ if !self.by_code.is_empty() => self.by_code[self.code(points)].into(),
            [only] => place(only) as u32,
            [one, other] => {
                let (low, high) = (place(one).min(place(other)), place(one).max(place(other)));
                (low + high * high.saturating_sub(1) / 2) as u32
            }
            _ => {
                let mut places: ArrayVec<usize, MAX_IN_GROUP> = points.iter().map(place).collect();
                places.sort_unstable();
                (1..).zip(places).map(|(nth, place)| binomial(place, nth) as u32).sum()
            }
        }
    }
}

/// The placements of a side's guards, and those that are kept of them.
fn guard_counts(material: Material, color: Color) -> (usize, usize) {
    static COUNTS: Lazy<[[(usize, usize); 3]; 3]> = Lazy::new(|| {
        std::array::from_fn(|advisors| {
            std::array::from_fn(|elephants| {
                let kinds =
                    [[King].as_slice(), &[Advisor; 2][..advisors], &[Elephant; 2][..elephants]]
                        .concat();
                let pieces: Vec<_> =
                    kinds.into_iter().map(|kind| Piece::new(Color::Red, kind)).collect();
                let (group, kept) = Group::new(&pieces, 0);
                (group.mirror_images.len(), kept)
            })
        })
    });
    let count = |kind: PieceKind| material.count(Piece::new(color, kind));
    COUNTS[count(Advisor)][count(Elephant)]
}

/// First the side whose guards have more placements, as mirroring saves more of those.
fn sides(material: Material) -> [Color; 2] {
    let [red, black] = Color::ALL.map(|color| guard_counts(material, color).0);
    if red > black { Color::ALL } else { [Color::Black, Color::Red] }
}

fn attackers() -> impl Iterator<Item = Piece> {
    ATTACKERS
        .into_iter()
        .rev()
        .flat_map(|kind| [Color::Black, Color::Red].map(|color| Piece::new(color, kind)))
}

impl Material {
    /// The size of its table. It saturates.
    pub fn entries(self) -> u64 {
        let [first, second] = sides(self).map(|color| guard_counts(self, color));
        let ways =
            attackers().map(|piece| binomial(piece.reachable_points().len(), self.count(piece)));
        ways.chain([first.1, second.0]).fold(1, |entries, ways| entries.saturating_mul(ways as u64))
    }
}

impl Index {
    /// None for a material with too many pieces or placements to be numbered.
    pub fn new(material: Material) -> Option<Self> {
        if material.pieces() > MAX_PIECES || material.entries() >= isize::MAX as u64 {
            return None;
        }
        let like = |piece| std::iter::repeat_n(piece, material.count(piece)).collect();
        let members = sides(material)
            .map(|color| guards(material, color))
            .into_iter()
            .chain(attackers().map(like));
        let (mut pieces, mut groups, mut group_of) =
            (ArrayVec::<Piece, MAX_PIECES>::new(), ArrayVec::new(), ArrayVec::new());
        for members in members.filter(|members| !members.is_empty()) {
            group_of.extend(members.iter().map(|_| groups.len()));
            groups.push(Group::new(&members, pieces.len()).0);
            pieces.extend(members);
        }
        let mut stride = 1;
        for group in groups.iter_mut().rev() {
            group.stride = stride;
            stride = stride.saturating_mul(group.mirror_images.len());
        }
        let Group { mirror_images, stride, .. } = &groups[0];
        let symmetric_entries =
            stride * (0..).zip(mirror_images).take_while(|(digit, image)| digit == *image).count();
        let first_slots =
            Piece::ALL.map(|piece| pieces.iter().position(|&it| it == piece).unwrap_or(0));
        let slots_of =
            |color| (0..pieces.len()).rev().filter(|&slot| pieces[slot].color() == color).collect();
        let by_side = Color::ALL.map(slots_of);
        let kings = Color::ALL.map(|color| first_slots[Piece::new(color, King).index()]);
        Some(Self {
            pieces,
            sides: by_side,
            kings,
            groups,
            group_of,
            first_slots,
            symmetric_entries,
            kept: guard_counts(material, sides(material)[0]).1,
        })
    }

    pub fn len(&self) -> usize {
        self.kept * self.groups[0].stride
    }

    /// None if two pieces would share a point.
    #[inline(always)]
    pub fn placement(&self, entry: usize) -> Option<Placement> {
        let mut placement = Placement {
            points: [Point::A0; _],
            occupied: Bitboard::EMPTY,
            digits: [0; MAX_GROUPS],
            entry,
        };
        let mut rest = entry;
        for (group, stored) in self.groups.iter().zip(&mut placement.digits) {
            let digit = rest / group.stride;
            (rest, *stored) = (rest % group.stride, digit as u32);
            if placement.occupied.intersects(group.occupied[digit]) {
                return None;
            }
            placement.occupied |= group.occupied[digit];
            placement.points[group.slots.start..][..MAX_IN_GROUP]
                .copy_from_slice(&group.points[digit]);
        }
        Some(placement)
    }

    /// The entry of `pieces`, which must be those of this material.
    #[inline]
    pub fn entry_of(&self, pieces: impl Iterator<Item = (Point, Piece)>) -> usize {
        let (mut points, mut slots) = ([Point::A0; MAX_PIECES], self.first_slots);
        for (point, piece) in pieces {
            points[slots[piece.index()]] = point;
            slots[piece.index()] += 1;
        }
        let mut digits = [0; MAX_GROUPS];
        for (digit, group) in digits.iter_mut().zip(&self.groups) {
            *digit = group.digit(&points[group.slots.clone()]);
        }
        self.sum(&digits, digits[0] as usize >= self.kept)
    }

    /// The entry with the piece in `slot` on the empty point `to`, and whether it is the mirror image.
    #[inline(always)]
    pub fn entry_after(&self, placement: &Placement, slot: usize, to: Point) -> (usize, bool) {
        let number = self.group_of[slot];
        let group = &self.groups[number];
        let digit = group.digit_after(placement, placement.digits[number], slot, to);
        if number == 0 && digit as usize >= self.kept {
            let mut digits = placement.digits;
            digits[0] = digit;
            return (self.sum(&digits, true), true);
        }
        (
            placement.entry - placement.digits[number] as usize * group.stride
                + digit as usize * group.stride,
            false,
        )
    }

    /// The slots of the rooks, cannons, horses and pawns.
    #[inline]
    pub fn attacker_slots(&self) -> Range<usize> {
        self.groups[1].slots.end..self.pieces.len()
    }

    /// How many placements an entry stands for, its mirror image included.
    pub fn weight(&self, entry: usize) -> u64 {
        if entry < self.symmetric_entries { 1 } else { 2 }
    }

    /// The entry of the mirror image, if it has one of its own.
    #[inline]
    pub fn twin(&self, entry: usize) -> Option<usize> {
        if entry >= self.symmetric_entries {
            return None;
        }
        self.placement(entry).map(|placement| self.sum(&placement.digits, true))
    }

    #[inline]
    pub fn sum(&self, digits: &[u32], is_mirrored: bool) -> usize {
        let term = |(group, &digit): (&Group, &u32)| {
            group.stride
                * if is_mirrored { group.mirror_images[digit as usize] } else { digit } as usize
        };
        self.groups.iter().zip(digits).map(term).sum()
    }

    pub fn pieces_of(&self, placement: &Placement) -> impl Iterator<Item = (Point, Piece)> {
        placement.points.into_iter().zip(self.pieces.iter().copied())
    }

    /// The side that is not to move must not be in check.
    pub fn position(&self, placement: &Placement, turn: Color) -> Position {
        Position::of_table_entry(
            self.pieces_of(placement),
            self.kings.map(|slot| placement.points[slot]),
            turn,
        )
    }
}

/// Possible positions of `material`, each as likely as any other. None if it cannot be numbered.
pub fn random_positions(
    material: Material,
    mut rng: impl Rng,
) -> Option<impl Iterator<Item = Position>> {
    let index = Index::new(material)?;
    let draw = move || {
        let placement = index.placement(rng.random_range(0..index.len()))?;
        let position = index.position(&placement, Color::ALL[usize::from(rng.random::<bool>())]);
        let position = if rng.random() { position.mirrored() } else { position };
        position.to_setup().to_position().ok()
    };
    Some(std::iter::repeat_with(draw).flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_and_its_mirror_image_lead_back_to_their_entry() {
        for name in ["KR-KAB", "KPPP-K", "KNNA-KB"] {
            let material: Material = name.parse().unwrap();
            let index = Index::new(material).unwrap();
            assert_eq!(index.len() as u64, material.entries());
            for entry in (0..index.len()).step_by(37) {
                let Some(placement) = index.placement(entry) else { continue };
                let mirrored =
                    index.pieces_of(&placement).map(|(point, piece)| (point.mirrored(), piece));
                assert_eq!(index.entry_of(index.pieces_of(&placement)), entry);
                assert_eq!(index.entry_of(mirrored), index.twin(entry).unwrap_or(entry));
            }
        }
    }
}
