//! How games end from each score, and the model of win, draw and loss that fits them best.

use std::collections::BTreeMap;

use crate::search::WdlModel;
use crate::train::game_file::{Finish, TrainingGame};

/// Scores are counted in bins of this width.
const BIN: i16 = 20;
/// Beyond this lead nearly every game is won, and the few others would bend the fit.
const MAX_LEAD: i16 = 1500;
/// The fit takes steps of this size, and halves them until they are below one.
const FIRST_STEP: f64 = 64.0;

/// For each bin of scores, the mover's wins, draws and losses.
#[derive(Default)]
pub struct WdlFit(BTreeMap<i16, [u64; 3]>);

impl WdlFit {
    /// Only games that are played out count: among the others, those with a result are no fair sample.
    pub fn add(&mut self, game: &TrainingGame) {
        if !game.origin.is_played_out() {
            return;
        }
        let movers = [game.start.turn(), !game.start.turn()].into_iter().cycle();
        for (&(_, score), mover) in game.plies.iter().zip(movers) {
            let result = match game.finish {
                Finish::LostBy(loser) if loser != mover => 0,
                Finish::Drawn => 1,
                Finish::LostBy(_) => 2,
                Finish::Abandoned => return,
            };
            if (-MAX_LEAD..=MAX_LEAD).contains(&score) {
                self.0.entry((score + BIN / 2).div_euclid(BIN)).or_default()[result] += 1;
            }
        }
    }

    /// The model under which the results are likeliest.
    pub fn fit(&self) -> WdlModel {
        let (mut best, mut step) = (WdlModel::FITTED, FIRST_STEP);
        while step >= 1.0 {
            let moved = |(lead, spread): (f64, f64)| WdlModel {
                winning_lead: (best.winning_lead + lead).clamp(1.0, MAX_LEAD.into()),
                spread: (best.spread + spread).clamp(1.0, MAX_LEAD.into()),
            };
            let neighbours = [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)].map(moved);
            let to_beat = self.log_likelihood(best);
            match neighbours.into_iter().find(|&wdl_model| self.log_likelihood(wdl_model) > to_beat)
            {
                Some(better) => best = better,
                None => step /= 2.0,
            }
        }
        best
    }

    fn log_likelihood(&self, wdl_model: WdlModel) -> f64 {
        let of_bin = |(&bin, counts): (&i16, &[u64; 3])| -> f64 {
            let wdl = wdl_model.wdl(f64::from(bin * BIN));
            let shares = [wdl.win, wdl.draw, wdl.loss];
            let terms = counts.iter().zip(shares);
            terms.map(|(&count, share)| count as f64 * share.max(f64::MIN_POSITIVE).ln()).sum()
        };
        self.0.iter().map(of_bin).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Color, Position};
    use crate::train::game_file::Origin;

    #[test]
    fn a_game_that_might_have_been_cut_short_does_not_count() {
        let mut results = WdlFit::default();
        for number in 0..10 {
            results.add(&TrainingGame {
                origin: Origin { seed: 0, number, net: 0, soft_nodes: 1, rule_set: b'A' },
                start: Position::start(),
                finish: Finish::LostBy(Color::Black),
                plies: vec![("h2e2".parse().unwrap(), 0)],
            });
        }
        assert_eq!(results.0[&0], [2, 0, 0]);
    }

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WdlModel { winning_lead: 512.0, spread: 137.0 };
        let counts = |bin: i16| {
            let wdl = truth.wdl(f64::from(bin * BIN));
            (bin, [wdl.win, wdl.draw, wdl.loss].map(|share| (share * 1e6) as u64))
        };
        let fit = WdlFit((-50..=50).map(counts).collect()).fit();
        assert!((fit.winning_lead - truth.winning_lead).abs() < 3.0, "{fit:?}");
        assert!((fit.spread - truth.spread).abs() < 3.0, "{fit:?}");
    }
}
