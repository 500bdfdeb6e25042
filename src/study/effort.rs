//! How hard each position is looked at.

use std::time::Duration;

use crate::limits::Limits;

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);
/// A second look takes this many times the time or nodes of the first, or this many more plies.
const SECOND_LOOK_FACTOR: u32 = 3;
const SECOND_LOOK_PLIES: u32 = 2;

/// The limits that the user gave, of which there may be none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Effort {
    pub(super) fn for_a_move(self) -> Limits {
        self.or(TIME_FOR_A_MOVE)
    }

    pub(super) fn for_a_position(self) -> Limits {
        self.or(TIME_FOR_A_POSITION)
    }

    /// The limits for checking a doubtful move, if `spare_time` allows better than the first look.
    pub(super) fn for_a_second_look(self, spare_time: Duration) -> Option<Limits> {
        let first = self.for_a_move();
        let move_time =
            first.move_time.map(|time| time.saturating_mul(SECOND_LOOK_FACTOR).min(spare_time));
        (move_time >= first.move_time).then(|| Limits {
            move_time,
            depth: first.depth.map(|depth| depth.saturating_add(SECOND_LOOK_PLIES)),
            nodes: first.nodes.map(|nodes| nodes.saturating_mul(SECOND_LOOK_FACTOR.into())),
            ..first
        })
    }

    fn or(self, usual_time: Duration) -> Limits {
        let Self { time, depth, nodes } = self;
        let move_time = time.or((depth.is_none() && nodes.is_none()).then_some(usual_time));
        Limits { move_time, depth, nodes, ..Limits::default() }
    }
}
