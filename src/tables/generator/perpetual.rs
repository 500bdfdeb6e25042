//! Decides the positions in which a side must check, or chase one piece, for ever or lose otherwise.
//!
//! A side is *bound* in a position if every move of it that is not lost already commits the offence. It
//! loses if the opponent can keep it bound, and can force a move of its own that is no offence again and
//! again. That is a Büchi game on the bound positions. Mutual offences stay drawn.
//!
//! This misses a winner that has to chase two pieces in turn, and an active chase against a passive one.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;

use super::bit_set::BitSet;
use super::moves::moved;
use super::retrograde::Generator;
use crate::board::{Bitboard, Color, Move, PieceKind, Point, attacks};
use crate::rules::chased_by;
use crate::tables::index::Placement;
use crate::tables::value::{Offence, Step};

/// A position with the offender to move, and the piece that it chases.
type Node = (usize, Option<Point>);

/// One offence by one side.
struct Case {
    offender: Color,
    offence: Offence,
    bound: BitSet,
    /// A new loss can lie only beyond a position that has changed since the case was last looked at.
    fresh: Mutex<Vec<usize>>,
}

pub fn decide(generator: &mut Generator) -> Result<()> {
    let cases = [Offence::Check, Offence::Chase]
        .into_iter()
        .flat_map(|offence| Color::ALL.map(|offender| (offender, offence)));
    let new_case = |(offender, offence)| Case {
        offender,
        offence,
        bound: BitSet::new(generator.index.len()),
        fresh: Mutex::default(),
    };
    let cases: Vec<_> = cases.map(new_case).collect();
    let review = |generator: &Generator, entry, turn| {
        let Some((offence, _)) = offence_in(generator, entry, turn) else { return };
        for case in cases.iter().filter(|case| (case.offender, case.offence) == (turn, offence)) {
            case.bound.set(entry, true);
            case.fresh.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
        }
    };
    for turn in Color::ALL {
        if let Some(changed) = &generator.changed {
            changed[turn.index()].drain(|_| {});
        }
        generator.entries().for_each(|entry| review(generator, entry, turn));
    }

    let take_fresh = |case: &Case| {
        std::mem::take(&mut *case.fresh.lock().unwrap_or_else(PoisonError::into_inner))
    };
    while let Some((case, fresh)) =
        cases.iter().map(|case| (case, take_fresh(case))).find(|(_, fresh)| !fresh.is_empty())
    {
        let losses = Graph::beyond(generator, case, fresh).losses();
        let Some(ranks) = losses.iter().map(|&(_, rank)| rank + 1).max() else { continue };
        let first_step = generator.begin_round(case.offence, ranks)?;
        for (entry, rank) in losses {
            for entry in [entry].into_iter().chain(generator.index.twin(entry)) {
                if generator.step(entry, case.offender) == Step::UNDECIDED {
                    generator.decide_now(entry, case.offender, Step::new(first_step + rank, false));
                }
            }
        }
        generator.propagate()?;
        for (turn, changed) in Color::ALL.into_iter().zip(generator.changed.iter().flatten()) {
            changed.drain(|entry| review(generator, entry, turn));
        }
    }
    Ok(())
}

/// Each quiet move that leads to an undecided position: the slot, the target, the entry, and whether it is mirrored.
fn open_moves(
    generator: &Generator,
    placement: &Placement,
    turn: Color,
) -> impl Iterator<Item = (usize, Point, usize, bool)> {
    let index = &generator.index;
    let moves = index
        .slots_of(turn)
        .flat_map(|slot| index.quiet_targets(placement, slot).map(move |to| (slot, to)));
    moves.filter_map(move |(slot, to)| {
        let (entry, is_mirrored) = index.entry_after(placement, slot, to);
        (generator.step(entry, !turn) == Step::UNDECIDED).then_some((slot, to, entry, is_mirrored))
    })
}

fn gives_check(generator: &Generator, placement: &Placement, slot: usize, to: Point) -> bool {
    generator.index.is_in_check(
        &moved(placement, slot, to),
        !generator.index.pieces[slot].color(),
        None,
    )
}

/// The pieces that a move chases, by the referee's word.
fn victims(generator: &Generator, placement: &Placement, slot: usize, to: Point) -> Bitboard {
    let (index, after) = (&generator.index, moved(placement, slot, to));
    let turn = index.pieces[slot].color();
    // Most moves leave nothing attacked, and need no whole position to show it.
    let may_chase =
        |slot: &usize| !matches!(index.pieces[*slot].kind(), PieceKind::King | PieceKind::Pawn);
    let attacked = index.slots_of(turn).filter(may_chase).fold(Bitboard::EMPTY, |all, slot| {
        all | attacks::captures(index.pieces[slot], after.points[slot], after.occupied)
    });
    if !index.slots_of(!turn).any(|slot| attacked.contains(after.points[slot])) {
        return Bitboard::EMPTY;
    }
    chased_by(&index.position(placement, turn), Move::new(placement.points[slot], to))
}

/// The offence to which the mover of an undecided position is bound, and for a chase its victims.
fn offence_in(generator: &Generator, entry: usize, turn: Color) -> Option<(Offence, Bitboard)> {
    let placement = (generator.step(entry, turn) == Step::UNDECIDED)
        .then(|| generator.index.placement(entry))??;
    let (mut offence, mut always_chased) = (None, Bitboard::ALL);
    for (slot, to, ..) in open_moves(generator, &placement, turn) {
        let kind = if gives_check(generator, &placement, slot, to) {
            Offence::Check
        } else {
            Offence::Chase
        };
        if *offence.get_or_insert(kind) != kind {
            return None;
        } else if kind == Offence::Chase {
            always_chased &= victims(generator, &placement, slot, to);
            (!always_chased.is_empty()).then_some(())?;
        }
    }
    offence
        .filter(|_| generator.do_captures_lose(&placement, turn))
        .map(|offence| (offence, always_chased))
}

/// The bound positions that play can reach from some, while the offender stays bound.
#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    /// For each node, its range in `moves`. It is empty if the offender has a way out.
    moves_of: Vec<Range<usize>>,
    /// For each move of the offender, its range in `replies`.
    moves: Vec<Range<usize>>,
    /// The node that each reply leads to, and whether it is free of offence.
    replies: Vec<(usize, bool)>,
}

impl Graph {
    fn beyond(generator: &Generator, case: &Case, mut entries: Vec<usize>) -> Self {
        // Threads have found them in any order, and the table must not depend on that.
        entries.sort_unstable();
        entries.dedup();
        let nodes_of = |entry: usize| {
            let chased =
                offence_in(generator, entry, case.offender).filter(|it| it.0 == case.offence);
            let victims = chased
                .filter(|_| case.offence == Offence::Chase)
                .map_or(Bitboard::EMPTY, |it| it.1);
            let check = chased.filter(|_| case.offence == Offence::Check).map(|_| None);
            victims.map(Some).chain(check).map(move |victim| (entry, victim))
        };
        let mut graph = Self {
            nodes: entries.into_par_iter().flat_map_iter(nodes_of).collect(),
            ..Self::default()
        };
        let mut numbers: HashMap<Node, usize> = graph.nodes.iter().copied().zip(0..).collect();
        while graph.moves_of.len() < graph.nodes.len() {
            let waiting = &graph.nodes[graph.moves_of.len()..];
            let expanded: Vec<_> =
                waiting.par_iter().map(|&node| expand(generator, case, node)).collect();
            for moves in expanded {
                let first_move = graph.moves.len();
                for replies in moves.unwrap_or_default() {
                    let first_reply = graph.replies.len();
                    for (node, is_clean) in replies {
                        let number = *numbers.entry(node).or_insert_with(|| {
                            graph.nodes.push(node);
                            graph.nodes.len() - 1
                        });
                        graph.replies.push((number, is_clean));
                    }
                    graph.moves.push(first_reply..graph.replies.len());
                }
                graph.moves_of.push(first_move..graph.moves.len());
            }
        }
        graph
    }

    /// The entries that the offender loses, each with the most replies that can come before a clean
    /// one, the lowest first.
    fn losses(&self) -> Vec<(usize, u16)> {
        let mut kept: Vec<usize> =
            (0..self.nodes.len()).filter(|&node| !self.moves_of[node].is_empty()).collect();
        loop {
            let mut is_kept = vec![false; self.nodes.len()];
            kept.iter().for_each(|&node| is_kept[node] = true);
            let (mut has_rank, mut ranked, mut waiting) =
                (vec![false; self.nodes.len()], Vec::new(), kept.clone());
            for rank in 0.. {
                let gets_on = |&(next, is_clean): &(usize, bool)| {
                    has_rank[next] || (is_clean && is_kept[next])
                };
                let is_answered =
                    |replies: &Range<usize>| self.replies[replies.clone()].iter().any(gets_on);
                let found: Vec<_> = waiting
                    .extract_if(.., |node| {
                        self.moves[self.moves_of[*node].clone()].iter().all(is_answered)
                    })
                    .collect();
                if found.is_empty() {
                    break;
                }
                found.iter().for_each(|&node| has_rank[node] = true);
                ranked.extend(found.into_iter().map(|node| (node, rank)));
            }
            if ranked.len() == kept.len() {
                return ranked.into_iter().map(|(node, rank)| (self.nodes[node].0, rank)).collect();
            }
            kept = ranked.into_iter().map(|(node, _)| node).collect();
        }
    }
}

/// For each move of the offender, the replies that may keep it bound. None if it has a way out.
fn expand(
    generator: &Generator,
    case: &Case,
    (entry, victim): Node,
) -> Option<Vec<Vec<(Node, bool)>>> {
    let (offence, chased) = offence_in(generator, entry, case.offender)?;
    (offence == case.offence && victim.is_none_or(|victim| chased.contains(victim)))
        .then_some(())?;
    let oriented = |point: Point, is_mirrored| if is_mirrored { point.mirrored() } else { point };
    let replies_to = |(.., between, is_mirrored): (usize, Point, usize, bool)| {
        let (placement, victim) =
            (generator.index.placement(between)?, victim.map(|it| oriented(it, is_mirrored)));
        let binding = open_moves(generator, &placement, !case.offender)
            .filter(|&(.., next, _)| case.bound.contains(next));
        let reply = |(slot, to, next, is_mirrored): (usize, Point, usize, bool)| {
            let victim = victim.map(|point| {
                oriented(if point == placement.points[slot] { to } else { point }, is_mirrored)
            });
            let is_clean = !gives_check(generator, &placement, slot, to)
                && (offence == Offence::Check
                    || victims(generator, &placement, slot, to).is_empty());
            ((next, victim), is_clean)
        };
        Some(binding.map(reply).collect::<Vec<_>>()).filter(|replies| !replies.is_empty())
    };
    let placement = generator.index.placement(entry)?;
    open_moves(generator, &placement, case.offender).map(replies_to).collect()
}
