//! How much searching a move gets: a first look, and deeper ones while its mark is in question.

use std::time::Duration;

use crate::search::Limits;

const NODES_FOR_A_MOVE: u64 = 80_000;
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);
/// Each deeper look has this many times the nodes, or the time, or this many more plies.
const NODES_FACTOR: u64 = 4;
const TIME_FACTOR: u32 = 3;
const MORE_PLIES: u32 = 2;
/// The deeper looks of a segment may have so many first looks for each of its plies. That bounds the
/// time for a wild game.
const SPARE_LOOKS_BY_NODES: u64 = 6;

pub(super) struct Effort {
    pub first: Limits,
    spare_nodes: u64,
    spare_time: Duration,
}

impl Effort {
    /// For a segment of so many plies, from the limits that the user gave.
    pub fn new(given: Limits, plies: usize) -> Self {
        let first = or_else(given, Limits::nodes(NODES_FOR_A_MOVE));
        let spare_looks = SPARE_LOOKS_BY_NODES * plies as u64;
        Self {
            first,
            spare_nodes: first.nodes.unwrap_or(0).saturating_mul(spare_looks),
            spare_time: first.move_time.unwrap_or_default().saturating_mul(plies as u32),
        }
    }

    /// The limits of the second look. It is never refused under a limit of nodes or depth.
    pub fn second(&mut self) -> Option<Limits> {
        let first = self.first;
        let move_time =
            first.move_time.map(|it| it.saturating_mul(TIME_FACTOR).min(self.spare_time / 2));
        let nodes = first.nodes.map(|nodes| nodes.saturating_mul(NODES_FACTOR));
        let depth = first.depth.map(|depth| depth.saturating_add(MORE_PLIES));
        (move_time >= first.move_time)
            .then(|| self.spend(Limits { move_time, depth, nodes, ..first }))
    }

    /// The limits of the look that confirms a mark, if it can be deeper than the second.
    pub fn third(&mut self) -> Option<Limits> {
        let second = self
            .first
            .nodes
            .filter(|_| self.first.move_time.is_none())?
            .saturating_mul(NODES_FACTOR);
        let nodes = second.saturating_mul(NODES_FACTOR).min(self.spare_nodes);
        let depth = self.first.depth.map(|depth| depth.saturating_add(2 * MORE_PLIES));
        (nodes / 2 >= second)
            .then(|| self.spend(Limits { nodes: Some(nodes), depth, ..self.first }))
    }

    /// For each position along a line that is to confirm a mark.
    pub fn along_a_line(&self) -> Limits {
        Limits { nodes: self.first.nodes.map(|nodes| nodes.saturating_mul(2)), ..self.first }
    }

    fn spend(&mut self, limits: Limits) -> Limits {
        self.spare_nodes = self.spare_nodes.saturating_sub(limits.nodes.unwrap_or(0));
        self.spare_time = self.spare_time.saturating_sub(limits.move_time.unwrap_or_default());
        limits
    }

    /// The unit of the prover's budgets.
    pub fn proof_nodes(&self) -> u64 {
        self.first.nodes.unwrap_or(NODES_FOR_A_MOVE)
    }
}

pub(crate) fn limits_for_a_move(given: Limits) -> Limits {
    Effort::new(given, 0).first
}

pub(super) fn limits_for_a_position(given: Limits) -> Limits {
    or_else(given, Limits::move_time(TIME_FOR_A_POSITION))
}

fn or_else(given: Limits, usual: Limits) -> Limits {
    let Limits { move_time, depth, nodes, .. } = given;
    Some(Limits { move_time, depth, nodes, ..Limits::default() })
        .filter(|&limits| limits != Limits::default())
        .unwrap_or(usual)
}
