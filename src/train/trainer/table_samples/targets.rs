//! What the net is taught to say of a position in a table.
//!
//! A win is discounted by its plies to the mate, as in a game. A table only counts to the next capture,
//! and a net that learnt that distance would put the capture off. So the rest is estimated.

use std::collections::HashMap;

use super::Known;
use crate::board::Color;
use crate::tables::{Material, Tables};
use crate::train::trainer::targets::LEVEL;

/// What a win counts as if it has no distance, as one by the rules on repetition.
const UNMEASURED_PLIES: u32 = 60;
const LINES_OF_ESTIMATE: u32 = 24;

pub struct TableTargets {
    discount: f32,
    /// By material and loser, the plies from the next capture to the mate in some lines, and how many those are.
    later_plies: HashMap<(Material, Color), (u32, u32)>,
}

impl TableTargets {
    pub fn new(discount: f32) -> Self {
        Self { discount, later_plies: HashMap::new() }
    }

    /// The expected result for the mover.
    pub fn of(&mut self, known: &Known, tables: &Tables) -> f32 {
        let Known { position, value } = known;
        let Some(loser) = value.result.loser(position.turn()) else { return LEVEL };
        let plies = value.distance().map(u32::from).map_or(UNMEASURED_PLIES, |distance| {
            let (sum, lines) = self.later_plies.entry((Material::of(position), loser)).or_default();
            if *lines < LINES_OF_ESTIMATE {
                *sum += plies_to_mate(*known, tables).saturating_sub(distance);
                *lines += 1;
            }
            distance + *sum / *lines
        });
        let lead = LEVEL * (1.0 - self.discount).powi(plies as i32);
        if loser == position.turn() { LEVEL - lead } else { LEVEL + lead }
    }
}

/// Along a line on which each side makes the most of the distance to the next capture.
fn plies_to_mate(mut here: Known, tables: &Tables) -> u32 {
    let mut plies = 0;
    while let Some(distance) = here.value.distance() {
        let best = here.position.legal_moves().into_iter().find_map(|mv| {
            let next = Known::new(here.position.after(mv), tables)?;
            let left = if here.position.is_capture(mv) { 0 } else { next.value.distance()? };
            (next.value.result == -here.value.result && left + 1 == distance).then_some(next)
        });
        let Some(next) = best else { return plies };
        (here, plies) = (next, plies + 1);
    }
    plies + UNMEASURED_PLIES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_is_discounted_by_its_plies_to_the_mate_and_not_to_the_next_capture() {
        let tables = Tables::built_in();
        let known = |fen: &str| Known::new(fen.parse().unwrap(), &tables).unwrap();
        let target = |fen: &str| TableTargets::new(0.01).of(&known(fen), &tables);
        assert_eq!(target("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w"), LEVEL);
        assert_eq!(target("3k5/9/9/9/9/9/9/9/9/R3K4 w"), 0.995);

        // The next capture takes 35 plies, and the shortest mate 63.
        let longest = "3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w";
        let plies = plies_to_mate(known(longest), &tables);
        assert!((45..=75).contains(&plies), "{plies}");
        assert_eq!(target(longest), LEVEL + LEVEL * 0.99_f32.powi(plies as i32));
    }
}
