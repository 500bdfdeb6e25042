//! The entries that a quiet move leads to, or can have come from. The generator spends most of its
//! time here, so the steps of the guards are worked out beforehand.

use crate::board::{Bitboard, Color, PieceKind, Point, attacks};
use crate::tables::index::{Index, Placement};

pub struct Neighbours {
    /// By side.
    guards: [GuardSteps; 2],
    /// By side, the group and the slot of each attacker.
    attackers: [Vec<(usize, usize)>; 2],
}

struct GuardSteps {
    group: usize,
    /// Both by the group's digit. A guard can take any step back.
    forward: Vec<Vec<GuardStep>>,
    backward: Vec<Vec<GuardStep>>,
}

#[derive(Clone, Copy)]
struct GuardStep {
    /// The target, and an elephant's eye.
    must_be_empty: Bitboard,
    /// What the group adds to the entry after the step.
    term: usize,
    /// Whether that entry has the other groups mirrored.
    is_mirrored: bool,
}

impl GuardSteps {
    fn new(index: &Index, color: Color) -> Self {
        let number = usize::from(index.pieces[0].color() != color);
        let group = &index.groups[number];
        let steps_from = |digit: usize, is_backward: bool| {
            let mut steps = Vec::new();
            for (place, slot) in group.slots.clone().enumerate() {
                let (piece, mut points) = (index.pieces[slot], group.points[digit]);
                let (from, occupied) = (points[place], group.occupied[digit]);
                for to in attacks::destinations(piece, from, occupied) & !occupied {
                    points[place] = to;
                    let after = group.digit(&points[..group.slots.len()]) as usize;
                    let image = group.mirror_images[after] as usize;
                    let is_mirrored = number == 0 && after >= index.kept;
                    let eye = match piece.kind() {
                        PieceKind::Elephant => Point::from_index(from.index().midpoint(to.index())),
                        _ => to,
                    };
                    let step = GuardStep {
                        must_be_empty: Bitboard::of(to) | Bitboard::of(eye),
                        term: group.stride * if is_mirrored { image } else { after },
                        is_mirrored,
                    };
                    steps.push(step);
                    // The mirror image of that position leads here too, through our own mirror image.
                    if is_backward && number == 0 && image == after {
                        steps.push(GuardStep { is_mirrored: true, ..step });
                    }
                }
            }
            steps
        };
        let [forward, backward] = [false, true].map(|is_backward| {
            (0..group.points.len()).map(|digit| steps_from(digit, is_backward)).collect()
        });
        Self { group: number, forward, backward }
    }

    #[inline(always)]
    fn entries<'a>(
        &self,
        steps: &'a [Vec<GuardStep>],
        index: &Index,
        placement: &Placement,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let (group, digit) = (&index.groups[self.group], placement.digits[self.group] as usize);
        let mut others = [placement.entry - digit * group.stride; 2];
        if self.group == 0 {
            let image = group.mirror_images[digit] as usize;
            others[1] = index.sum(&placement.digits, true) - image * group.stride;
        }
        let occupied = placement.occupied;
        let open = steps[digit].iter().filter(move |it| !it.must_be_empty.intersects(occupied));
        open.map(move |step| step.term + others[usize::from(step.is_mirrored)])
    }
}

impl Neighbours {
    pub fn new(index: &Index) -> Self {
        let attackers = |color| {
            let groups = index.groups.iter().enumerate().skip(Color::ALL.len());
            let slots =
                groups.flat_map(|(number, it)| it.slots.clone().map(move |at| (number, at)));
            slots.filter(|&(_, slot)| index.pieces[slot].color() == color).collect()
        };
        Self {
            guards: Color::ALL.map(|color| GuardSteps::new(index, color)),
            attackers: Color::ALL.map(attackers),
        }
    }

    /// Whether `test` holds for the entry after each quiet move of `mover`, legal or not.
    #[inline(always)]
    pub fn all_later(
        &self,
        index: &Index,
        placement: &Placement,
        mover: Color,
        test: impl Fn(usize) -> bool,
    ) -> bool {
        let guards = &self.guards[mover.index()];
        let by_attacker = |&(group, slot): &(usize, usize)| {
            let targets = index.quiet_targets(placement, slot);
            targets.map(entry_with(index, placement, group, slot)).all(&test)
        };
        self.attackers[mover.index()].iter().all(by_attacker)
            && guards.entries(&guards.forward, index, placement).all(&test)
    }

    /// Visits each entry from which a quiet move of `mover` can have led to `placement`.
    #[inline(always)]
    pub fn for_each_earlier(
        &self,
        index: &Index,
        placement: &Placement,
        mover: Color,
        visit: impl Fn(usize),
    ) {
        for &(group, slot) in &self.attackers[mover.index()] {
            let entry_with = entry_with(index, placement, group, slot);
            index.origins(placement, slot).for_each(|from| visit(entry_with(from)));
        }
        let guards = &self.guards[mover.index()];
        guards.entries(&guards.backward, index, placement).for_each(visit);
    }
}

/// The entry with the attacker in `slot` on another point.
#[inline(always)]
fn entry_with(
    index: &Index,
    placement: &Placement,
    group: usize,
    slot: usize,
) -> impl Fn(Point) -> usize {
    let (group, digit) = (&index.groups[group], placement.digits[group]);
    let others = placement.entry - digit as usize * group.stride;
    move |point| others + group.digit_after(placement, digit, slot, point) as usize * group.stride
}
