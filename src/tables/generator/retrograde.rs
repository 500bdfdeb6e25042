//! Retrograde analysis. A position is won if a move leads to a lost one, and lost once all its moves
//! lead to won ones. Each step goes one ply further back from the mates and the winning captures.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::bit_set::BitSet;
use super::neighbours::Neighbours;
use crate::board::Color;
use crate::sys::advise_huge_pages;
use crate::tables::index::{Index, Placement};
use crate::tables::value::{Offence, Round, Step};
use crate::tables::{Material, Table, TableResult, Tables};

const ENTRIES_PER_JOB: usize = 4096;

pub struct Generator {
    pub index: Index,
    pub rounds: Vec<Round>,
    pub longest_phase: u16,
    /// The number of the step under way.
    pub number: u16,
    /// If both sides are armed: the undecided positions of which a move has lately proved to lose.
    pub changed: Option<[BitSet; 2]>,
    neighbours: Neighbours,
    steps: [Vec<AtomicU16>; 2],
    /// What this step has decided, and what the next one has.
    frontier: [BitSet; 2],
    next_frontier: [BitSet; 2],
    /// The positions that may have become lost in this step.
    maybe_lost: [BitSet; 2],
    /// For the capture of each slot's piece, its table and whether that has the colours swapped.
    sub_tables: Vec<Option<(Arc<Table>, bool)>>,
    /// Order 0 takes a capture's result only if that is proved.
    takes_unproved: bool,
    has_met_unproved: AtomicBool,
    has_met_damage: AtomicBool,
}

impl Generator {
    pub fn new(material: Material, tables: &Tables) -> Result<Self> {
        let index =
            Index::new(material).with_context(|| format!("{material} has too many pieces"))?;
        let sub_table = |&piece| {
            let Some(left) = material.without(piece).filter(|left| left.has_table()) else {
                return Ok(None);
            };
            let table = tables.table(left);
            let table = table.with_context(|| format!("there is no usable table of {left}"))?;
            Ok(Some((Arc::clone(table), left.canonical().1)))
        };
        let sub_tables: Vec<_> = index.pieces.iter().map(sub_table).collect::<Result<_>>()?;
        let steps: [Vec<AtomicU16>; 2] = Color::ALL.map(|_| bytemuck::zeroed_vec(index.len()));
        steps.iter().for_each(|steps| advise_huge_pages(steps));
        let sets = || Color::ALL.map(|_| BitSet::new(index.len()));
        Ok(Self {
            rounds: Vec::new(),
            longest_phase: sub_tables
                .iter()
                .flatten()
                .map(|(table, _)| table.summary.longest_phase)
                .max()
                .unwrap_or(0),
            number: 0,
            changed: material.are_both_armed().then(sets),
            neighbours: Neighbours::new(&index),
            steps,
            frontier: sets(),
            next_frontier: sets(),
            maybe_lost: sets(),
            sub_tables,
            takes_unproved: false,
            has_met_unproved: false.into(),
            has_met_damage: false.into(),
            index,
        })
    }

    #[inline]
    pub fn step(&self, entry: usize, turn: Color) -> Step {
        Step(self.steps[turn.index()][entry].load(Relaxed))
    }

    #[inline]
    fn set_step(&self, entry: usize, turn: Color, step: Step) {
        self.steps[turn.index()][entry].store(step.0, Relaxed);
    }

    /// Decides a position whose predecessors the step under way will look at.
    pub fn decide_now(&self, entry: usize, turn: Color, step: Step) {
        self.set_step(entry, turn, step);
        self.frontier[turn.index()].set(entry, true);
    }

    #[inline]
    fn decide_next(&self, entry: usize, turn: Color, wins: bool) {
        self.set_step(entry, turn, Step::new(self.number + 1, wins));
        self.next_frontier[turn.index()].set(entry, true);
    }

    /// Decides all that does not rest on a repetition within this table.
    pub fn decide_plain_results(&mut self) -> Result<()> {
        self.entries().for_each(|entry| {
            let placement = self.index.placement(entry);
            for turn in Color::ALL {
                if placement.as_ref().is_none_or(|it| self.index.is_in_check(it, !turn, None)) {
                    self.set_step(entry, turn, Step::ILLEGAL);
                }
            }
        });
        self.decide_by_captures_and_mates();
        self.propagate()?;
        let plain = self.number.saturating_sub(2);
        self.longest_phase = self.longest_phase.max(plain);
        self.takes_unproved = true;
        if self.has_met_unproved.load(Relaxed) {
            self.begin_round(Offence::Check, 0)?;
            self.decide_by_captures_and_mates();
            self.propagate()?;
        }
        Ok(())
    }

    /// Begins an order, whose first steps are kept for so many ranks of perpetual offence. Returns the first.
    pub fn begin_round(&mut self, offence: Offence, ranks: u16) -> Result<u16> {
        let first_step = self.number;
        self.advance(ranks)?;
        self.rounds.push(Round { first_step, perpetual_until: self.number, offence });
        Ok(first_step)
    }

    fn advance(&mut self, steps: u16) -> Result<()> {
        self.number = self.number.saturating_add(steps);
        ensure!(
            self.number < Step::LAST_NUMBER,
            "the table has more steps than its format can hold"
        );
        Ok(())
    }

    pub fn entries(&self) -> impl IndexedParallelIterator<Item = usize> {
        (0..self.index.len()).into_par_iter().with_min_len(ENTRIES_PER_JOB)
    }

    fn decide_by_captures_and_mates(&self) {
        self.entries().for_each(|entry| {
            let is_open = Color::ALL.map(|turn| self.step(entry, turn) == Step::UNDECIDED);
            let Some(placement) =
                is_open.contains(&true).then(|| self.index.placement(entry)).flatten()
            else {
                return;
            };
            for turn in Color::ALL.into_iter().filter(|turn| is_open[turn.index()]) {
                match self.best_capture(&placement, turn) {
                    Some(TableResult::Win) => self.decide_next(entry, turn, true),
                    Some(TableResult::Draw) => {}
                    _ if !self.do_quiet_moves_lose(&placement, turn) => {}
                    Some(TableResult::Loss) => self.decide_next(entry, turn, false),
                    None => self.decide_now(entry, turn, Step::new(self.number, false)),
                }
            }
        });
    }

    /// Goes back from the frontier until a step decides nothing.
    pub fn propagate(&mut self) -> Result<()> {
        for steps in 0.. {
            let mut has_decided = false;
            for turn in Color::ALL {
                has_decided |= self.frontier[turn.index()].drain(|entry| self.go_back(entry, turn));
            }
            for turn in Color::ALL {
                self.maybe_lost[turn.index()].drain(|entry| self.decide_if_lost(entry, turn));
            }
            std::mem::swap(&mut self.frontier, &mut self.next_frontier);
            self.advance(1)?;
            // Winning captures wait in the second step, even if there is no mate for the first.
            if !has_decided && steps > 0 {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn go_back(&self, entry: usize, turn: Color) {
        let (index, mover, is_lost) = (&self.index, !turn, !self.step(entry, turn).wins());
        let Some(placement) = index.placement(entry) else { return };
        let steps = &self.steps[mover.index()];
        self.neighbours.for_each_earlier(index, &placement, mover, |earlier| {
            match Step(steps[earlier].load(Relaxed)) {
                Step::UNDECIDED if is_lost => self.decide_next(earlier, mover, true),
                Step::UNDECIDED => self.maybe_lost[mover.index()].set(earlier, true),
                _ => {}
            }
        });
    }

    #[inline]
    fn decide_if_lost(&self, entry: usize, turn: Color) {
        if self.step(entry, turn) != Step::UNDECIDED {
            return;
        }
        let Some(placement) = self.index.placement(entry) else { return };
        if self.do_quiet_moves_lose(&placement, turn) && self.do_captures_lose(&placement, turn) {
            self.decide_next(entry, turn, false);
        } else if let Some(changed) = &self.changed {
            changed[turn.index()].set(entry, true);
        }
    }

    /// A win that the step under way has found does not count yet, or the distance would be short.
    #[inline]
    fn do_quiet_moves_lose(&self, placement: &Placement, turn: Color) -> bool {
        let replies = &self.steps[(!turn).index()];
        self.neighbours.all_later(&self.index, placement, turn, |later| {
            let reply = Step(replies[later].load(Relaxed));
            reply == Step::ILLEGAL || (reply.wins() && reply.number() <= self.number)
        })
    }

    pub fn do_captures_lose(&self, placement: &Placement, turn: Color) -> bool {
        self.best_capture(placement, turn).is_none_or(|result| result == TableResult::Loss)
    }

    #[inline]
    fn best_capture(&self, placement: &Placement, turn: Color) -> Option<TableResult> {
        let mut best = None;
        self.index.find_capture(placement, turn, |victim, after| {
            best = best.max(Some(-self.result_after_capture(victim, after, !turn)));
            best == Some(TableResult::Win)
        });
        best
    }

    #[inline]
    fn result_after_capture(&self, victim: usize, after: &Placement, turn: Color) -> TableResult {
        let Some((table, swapped)) = &self.sub_tables[victim] else { return TableResult::Draw };
        let left = self.index.pieces_of(after).enumerate().filter(|&(slot, _)| slot != victim);
        let (entry, turn) = table.place_of(left.map(|(_, piece)| piece), turn, *swapped);
        let result = table.proved_result(entry, turn).and_then(|proved| match proved {
            Some(result) => Ok(result),
            None if self.takes_unproved => table.value(entry, turn).map(|value| value.result),
            None => {
                self.has_met_unproved.store(true, Relaxed);
                Ok(TableResult::Draw)
            }
        });
        result.unwrap_or_else(|_| {
            self.has_met_damage.store(true, Relaxed);
            TableResult::Draw
        })
    }

    /// Fails if any answer of a sub-table could not be read.
    pub fn check_sub_tables(&self) -> Result<()> {
        ensure!(
            !self.has_met_damage.load(Relaxed),
            "a table that it needs is damaged; run the command again"
        );
        Ok(())
    }
}
