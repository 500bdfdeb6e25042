//! What a net makes of a horse, to which the printed scores are scaled.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::dataset::Sample;
use crate::board::{PieceKind, Position};
use crate::nnue::Network;

/// The rooks, horses and cannons on the board in a middlegame.
const MIDDLEGAME: RangeInclusive<u8> = 7..=11;
const MOST_POSITIONS: usize = 20_000;

/// What a side loses, at the median, when one of its horses is taken out of a middlegame.
/// None if no middlegame among the `samples` has a horse.
pub fn horse_value(network: &Arc<Network>, samples: &[Sample]) -> Option<i32> {
    let mut losses: Vec<_> = samples
        .iter()
        .step_by(samples.len() / MOST_POSITIONS + 1)
        .filter(|sample| MIDDLEGAME.contains(&sample.major_pieces))
        .filter_map(|sample| sample.board.to_setup().to_position().ok())
        .flat_map(|position| losses_by_horse(network, position))
        .collect();
    losses.sort_unstable();
    losses.get(losses.len() / 2).copied()
}

fn losses_by_horse(network: &Arc<Network>, position: Position) -> impl Iterator<Item = i32> {
    let score = network.evaluate(&position);
    position.kind(PieceKind::Horse).map(move |horse| {
        let mut without = position;
        without.remove(horse);
        let movers_loss = score - network.evaluate(&without);
        if position.side(position.turn()).contains(horse) { movers_loss } else { -movers_loss }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worth_in(fen: &str) -> Option<i32> {
        horse_value(&Network::embedded(), &[Sample::new(&fen.parse().unwrap(), None, 0.5)])
    }

    #[test]
    fn a_horse_is_a_loss_to_its_owner_whoever_is_to_move() {
        let board = "r1bakab1r/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1CN3N2/9/R1BAKAB1R";
        for turn in ["w", "b"] {
            let worth = worth_in(&format!("{board} {turn}")).unwrap();
            assert!((200..900).contains(&worth), "{worth} with {turn} to move");
        }
    }

    #[test]
    fn an_ending_does_not_count() {
        assert_eq!(worth_in("3k5/4a4/9/6N2/9/9/9/9/9/4K4 w"), None);
    }
}
