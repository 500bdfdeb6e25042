//! Material with which a side cannot force a win, however the net likes it.

use super::score::{DRAW, Value};
use crate::board::{Color, PieceKind, Point, Position};

/// Keeps a side that cannot win from standing better than level. Where its opponent has walled
/// its own king in, the search still finds the mate.
#[inline]
pub fn cap(value: Value, position: &Position) -> Value {
    let leader = if value > DRAW { position.turn() } else { !position.turn() };
    let has = |kind| !position.points_of(leader, kind).is_empty();
    if has(PieceKind::Rook)
        || has(PieceKind::Horse)
        || can_win_with_cannons_or_pawns(position, leader)
    {
        value
    } else {
        DRAW
    }
}

/// A pawn on the last rank cannot reach a king that has left it. A cannon needs a screen that can
/// follow the king from file to file, which an elephant cannot.
fn can_win_with_cannons_or_pawns(position: &Position, side: Color) -> bool {
    let [mut pawns, cannons, advisors] = [PieceKind::Pawn, PieceKind::Cannon, PieceKind::Advisor]
        .map(|kind| position.points_of(side, kind));
    if cannons.is_empty() {
        pawns.any(|point| point.relative_to(side).rank() < Point::RANKS - 1)
    } else {
        !(cannons.without_first() | pawns | advisors).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lead_that_cannot_be_turned_into_a_win_is_capped() {
        for (board, red_can_win) in [
            ("3k5/9/9/9/9/9/9/4B4/4A4/4K4", false),
            ("3k3PP/9/9/9/9/9/9/9/4A4/4K4", false),
            ("3k5/4a4/9/9/9/9/9/4B4/9/C1B1K4", false),
            ("3k5/9/9/9/9/9/r8/9/9/C3K4", false),
            ("3k4P/8P/9/9/9/9/9/9/9/4K4", true),
            ("3k5/9/9/9/9/9/9/9/4A4/C3K4", true),
            ("3k5/9/9/9/9/9/9/9/9/CC2K4", true),
            ("3k4P/9/9/9/9/9/9/9/9/C3K4", true),
            ("3k5/9/9/9/9/9/9/9/9/N3K4", true),
            ("3k5/9/9/9/9/9/9/9/9/R3K4", true),
        ] {
            for (turn, reds_lead) in [("w", 300), ("b", -300)] {
                let position: Position = format!("{board} {turn}").parse().unwrap();
                let expected = if red_can_win { reds_lead } else { DRAW };
                assert_eq!(cap(reds_lead, &position), expected, "{position}");
                assert_eq!(cap(reds_lead, &position.flipped()), expected, "{position}");
            }
        }
    }
}
