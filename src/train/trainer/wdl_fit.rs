//! How games end from each score, and the model of win, draw and loss that fits them best.

use std::collections::BTreeMap;

use crate::search::{Phase, WdlModel};
use crate::train::game_file::{Finish, TrainingGame};

/// Scores are counted in bins of this width.
const BIN: i16 = 20;
/// Beyond this lead nearly every game is won, and the few others would bend the fit.
const MAX_LEAD: i16 = 1500;
/// Without a limit, the fit to games that are all drawn would never end.
const MAX_DRAWISHNESS: f64 = 8.0;
/// The fit's first steps, in a lead and in drawishness. It halves them so many times.
const FIRST_STEPS: [f64; 4] = [64.0, 64.0, 0.64, 0.64];
const HALVINGS: i32 = 6;

/// For each phase and bin of scores, the mover's wins, draws and losses.
#[derive(Default)]
pub struct WdlFit(BTreeMap<(Phase, i16), [u64; 3]>);

impl WdlFit {
    /// Only games that are played out count: among the others, those with a result are no fair sample.
    pub fn add(&mut self, game: &TrainingGame) {
        if !game.origin.is_played_out() {
            return;
        }
        for (&(_, score), position) in game.plies.iter().zip(game.positions()) {
            let result = match game.finish {
                Finish::LostBy(loser) if loser != position.turn() => 0,
                Finish::Drawn => 1,
                Finish::LostBy(_) => 2,
                Finish::Abandoned => return,
            };
            if (-MAX_LEAD..=MAX_LEAD).contains(&score) {
                let bin = (score + BIN / 2).div_euclid(BIN);
                self.0.entry((Phase::of(&position), bin)).or_default()[result] += 1;
            }
        }
    }

    /// The model under which the results are likeliest.
    pub fn fit(&self) -> WdlModel {
        let mut best = WdlModel::FITTED;
        for halving in 0..=HALVINGS {
            let share = 0.5_f64.powi(halving);
            while let Some(better) = self.better_neighbour(best, share) {
                best = better;
            }
        }
        best
    }

    /// A likelier model that differs in one number, by this `share` of its first step.
    fn better_neighbour(&self, model: WdlModel, share: f64) -> Option<WdlModel> {
        let moved = |index: usize, sign: f64| {
            let [bare, full] = model.drawishness;
            let mut numbers = [model.winning_lead, model.spread, bare, full];
            numbers[index] += sign * share * FIRST_STEPS[index];
            let [winning_lead, spread] = [0, 1].map(|at| numbers[at].clamp(1.0, MAX_LEAD.into()));
            let drawishness = [2, 3].map(|at| numbers[at].clamp(-MAX_DRAWISHNESS, MAX_DRAWISHNESS));
            WdlModel { winning_lead, spread, drawishness }
        };
        let to_beat = self.log_likelihood(model);
        let mut neighbours =
            (0..FIRST_STEPS.len()).flat_map(|at| [moved(at, 1.0), moved(at, -1.0)]);
        neighbours.find(|&neighbour| self.log_likelihood(neighbour) > to_beat)
    }

    fn log_likelihood(&self, wdl_model: WdlModel) -> f64 {
        let of_bin = |(&(phase, bin), counts): (&(Phase, i16), &[u64; 3])| -> f64 {
            let wdl = wdl_model.wdl(f64::from(bin * BIN), phase);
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
        assert_eq!(results.0[&(Phase::of(&Position::start()), 0)], [2, 0, 0]);
    }

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WdlModel { winning_lead: 512.0, spread: 137.0, drawishness: [3.0, 0.4] };
        let counts = |(phase, bin): (Phase, i16)| {
            let wdl = truth.wdl(f64::from(bin * BIN), phase);
            ((phase, bin), [wdl.win, wdl.draw, wdl.loss].map(|share| (share * 1e6) as u64))
        };
        let phases = [Phase::default(), Phase::of(&Position::start())];
        let bins = (-50..=50).flat_map(|bin| phases.map(|phase| (phase, bin)));
        let fit = WdlFit(bins.map(counts).collect()).fit();
        let mut drawishness = fit.drawishness.into_iter().zip(truth.drawishness);
        assert!(drawishness.all(|(found, truth)| (found - truth).abs() < 0.05), "{fit:?}");
        assert!((fit.winning_lead - truth.winning_lead).abs() < 3.0, "{fit:?}");
        assert!((fit.spread - truth.spread).abs() < 3.0, "{fit:?}");
    }
}
