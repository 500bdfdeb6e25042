//! The ratings of several engines, fitted together by maximum likelihood, as Ordo does.
//!
//! Each engine's expected points against its actual opponents equal the points that it scored. The
//! ratings of engines that are linked by games average zero.

use std::collections::BTreeMap;

use super::standings::Results;
use crate::elo::{Estimate, PAIR_SCORES, Z_95, elo_of};

const MAX_STEPS: usize = 100;
/// In natural logits. A longer step of Newton's method can overshoot.
const MAX_STEP: f64 = 1.0;
const PRECISION: f64 = 1e-9;
/// A few games may all end alike. So much of a prior keeps the range from shrinking to nothing.
const PRIOR_VARIANCE: f64 = 0.5;

type Matrix = Vec<Vec<f64>>;

/// The games of two engines, and the first one's points.
struct Pairing<'a> {
    engines: (usize, usize),
    games: f64,
    points: f64,
    results: &'a Results,
}

/// The rating of each of `count` engines, from the `results` by engine and opponent. An engine
/// without games has none.
pub fn fit(count: usize, results: &BTreeMap<(usize, usize), Results>) -> Vec<Option<Estimate>> {
    let pairings = pairings(count, results);
    let is_linked = reachable(count, results.keys().copied());
    // Adding this to the information matrix fixes the mean of each group, which the games leave free.
    let group_means: Matrix = is_linked
        .iter()
        .map(|row| {
            let size = row.iter().filter(|&&linked| linked).count() as f64;
            row.iter().map(|&linked| f64::from(linked) / size).collect()
        })
        .collect();

    let (mut logits, mut covariance) = (vec![0.0; count], Matrix::new());
    for _ in 0..MAX_STEPS {
        let (mut surplus, mut information) = (vec![0.0; count], group_means.clone());
        for pairing @ Pairing { engines: (one, other), games, points, .. } in &pairings {
            let expected = pairing.expected(&logits);
            for (own, opponent, sign) in [(*one, *other, 1.0), (*other, *one, -1.0)] {
                surplus[own] += sign * (points - games * expected);
                information[own][own] += games * expected * (1.0 - expected);
                information[own][opponent] -= games * expected * (1.0 - expected);
            }
        }
        covariance = inverse(information);
        let steps: Vec<f64> = covariance
            .iter()
            .map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum())
            .collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        logits
            .iter_mut()
            .zip(steps)
            .for_each(|(logit, step)| *logit += step / (longest / MAX_STEP).max(1.0));
        if longest < PRECISION {
            break;
        }
    }

    let dispersion = dispersion(&pairings, &logits);
    let elo = |logit: f64| logit * elo_of(sigmoid(1.0));
    let estimate = |engine: usize| {
        let variance = dispersion * (covariance[engine][engine] - group_means[engine][engine]);
        let (value, margin) = (elo(logits[engine]), elo(Z_95 * variance.sqrt()));
        (group_means[engine][engine] < 1.0).then_some(Estimate {
            value,
            low: value - margin,
            high: value + margin,
        })
    };
    (0..count).map(estimate).collect()
}

/// Whether a chain of games leads from each engine to each other.
pub fn are_linked(count: usize, results: &BTreeMap<(usize, usize), Results>) -> bool {
    reachable(count, results.keys().copied()).iter().flatten().all(|&linked| linked)
}

/// Where no chain of points leads back from one engine to the other, their difference would be
/// infinite. Half a point then goes to the loser, which makes that difference a lower bound.
fn pairings(count: usize, results: &BTreeMap<(usize, usize), Results>) -> Vec<Pairing<'_>> {
    let scored = results.iter().filter(|(_, it)| it.games[1] + it.games[2] > 0);
    let has_scored = reachable(count, scored.map(|(&engines, _)| engines));
    let once = results.iter().filter(|((one, other), _)| one < other);
    once.map(|(&(one, other), results)| {
        let [losses, draws, wins] = results.games.map(|count| count as f64);
        let gift = 0.5 * (f64::from(!has_scored[one][other]) - f64::from(!has_scored[other][one]));
        Pairing {
            engines: (one, other),
            games: losses + draws + wins,
            points: wins + draws / 2.0 + gift,
            results,
        }
    })
    .collect()
}

impl Pairing<'_> {
    fn expected(&self, logits: &[f64]) -> f64 {
        sigmoid(logits[self.engines.0] - logits[self.engines.1])
    }
}

/// The variance of the results, as a share of what it would be without draws and shared openings.
fn dispersion(pairings: &[Pairing], logits: &[f64]) -> f64 {
    let (mut seen, mut binomial) = (PRIOR_VARIANCE, PRIOR_VARIANCE);
    for pairing in pairings {
        let (expected, Results { games, pairs, .. }) = (pairing.expected(logits), pairing.results);
        // Each outcome with its count, its share of the points and its number of games.
        let outcomes: Vec<_> = match pairs.count() {
            0 => games
                .iter()
                .zip([0.0, 0.5, 1.0])
                .map(|(&count, score)| (count, score, 1.0))
                .collect(),
            _ => {
                pairs.0.iter().zip(PAIR_SCORES).map(|(&count, score)| (count, score, 2.0)).collect()
            }
        };
        for (count, score, games) in outcomes {
            seen += count as f64 * f64::powi(games * (score - expected), 2);
            binomial += count as f64 * games * expected * (1.0 - expected);
        }
    }
    seen / binomial
}

fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// For each two engines, whether `links` lead from the first to the second.
fn reachable(count: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<bool>> {
    let mut reaches: Vec<Vec<bool>> =
        (0..count).map(|from| (0..count).map(|to| from == to).collect()).collect();
    links.for_each(|(from, to)| reaches[from][to] = true);
    for middle in 0..count {
        let onward = reaches[middle].clone();
        for row in reaches.iter_mut().filter(|row| row[middle]) {
            row.iter_mut().zip(&onward).for_each(|(known, &new)| *known |= new);
        }
    }
    reaches
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|cell| *cell /= divisor);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(cell, term)| *cell -= factor * term);
        }
        matrix[pivot] = row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::elo::expected_score;

    /// From each pairing's losses, draws and wins.
    fn ratings(count: usize, pairings: &[(usize, usize, [u64; 3])]) -> Vec<Option<Estimate>> {
        let both_ways = pairings.iter().flat_map(|&(one, other, [losses, draws, wins])| {
            [((one, other), [losses, draws, wins]), ((other, one), [wins, draws, losses])]
        });
        fit(
            count,
            &both_ways
                .map(|(engines, games)| (engines, Results { games, ..Results::default() }))
                .collect(),
        )
    }

    #[test]
    fn in_a_gauntlet_each_difference_is_that_of_its_own_games() {
        let fitted = ratings(4, &[(0, 1, [1, 1, 4]), (0, 2, [6, 0, 0])]);
        let value = |engine: usize| fitted[engine].unwrap().value;
        assert!((value(0) - value(1) - elo_of(0.75)).abs() < 1e-6);
        assert!((value(2) - value(0) - elo_of(5.5 / 6.0)).abs() < 1e-6);
        assert!((value(0) + value(1) + value(2)).abs() < 1e-6 && fitted[3].is_none());
    }

    #[test]
    fn the_ranges_hold_the_true_ratings_95_times_in_100() {
        const TRUTH: [f64; 4] = [150.0, 20.0, -50.0, -120.0];
        const DRAWS: f64 = 0.3;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut held = 0;
        for _ in 0..1000 {
            let pairings = [(0, 1), (0, 2), (1, 2), (2, 3)].map(|(one, other)| {
                let (mut games, wins) =
                    ([0; 3], expected_score(TRUTH[one] - TRUTH[other]) - DRAWS / 2.0);
                for luck in (0..100).map(|_| rng.random::<f64>()) {
                    games[usize::from(luck < wins) + usize::from(luck < wins + DRAWS)] += 1;
                }
                (one, other, games)
            });
            let fitted = ratings(4, &pairings).into_iter().flatten();
            held +=
                fitted.zip(TRUTH).filter(|(it, truth)| (it.low..it.high).contains(truth)).count();
        }
        assert!((3740..=3860).contains(&held), "{held} of 4000");
    }
}
