//! The statistics against worked examples, and against simulated matches of known strength.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Sprt;
use super::sprt::Hypothesis;
use crate::elo::{Pairs, expected_score};

/// Pairs, the test's bounds, its LLR, and Elo with its range.
type Example = ([u64; 5], [f64; 2], f64, [f64; 3]);

/// The LLRs come from maximising the likelihood directly over all distributions, not by our λ.
const WORKED: [Example; 4] = [
    ([10, 40, 100, 60, 15], [0.0, 10.0], 1.5185, [23.20, 1.98, 44.59]),
    ([30, 200, 500, 190, 25], [0.0, 20.0], -13.0518, [-3.68, -12.58, 5.22]),
    ([30, 200, 500, 190, 25], [-10.0, 0.0], 0.6397, [-3.68, -12.58, 5.22]),
    ([1, 2, 5, 9, 13], [0.0, 50.0], 3.4179, [198.66, 116.58, 308.12]),
];

fn sprt(elo0: f64, elo1: f64) -> Sprt {
    Sprt::new(elo0, elo1, 0.05, 0.05).unwrap()
}

#[test]
fn worked_examples() {
    for (pairs, [elo0, elo1], llr, expected) in WORKED {
        let status = sprt(elo0, elo1).status(&Pairs(pairs));
        assert!((status.llr - llr).abs() < 1e-3, "{pairs:?}: {status:?}");
        assert!((status.upper - 2.944).abs() < 1e-3 && (status.lower + 2.944).abs() < 1e-3);
        let elo = Pairs(pairs).elo().unwrap();
        for (found, expected) in [elo.value, elo.low, elo.high].into_iter().zip(expected) {
            assert!((found - expected).abs() < 0.01, "{pairs:?}: {elo:?}");
        }
    }
}

#[test]
fn a_few_like_pairs_prove_nothing() {
    assert!(Pairs::default().elo().is_none());
    for kind in 0..5 {
        let mut pairs = Pairs::default();
        pairs.0[kind] = 3;
        let elo = pairs.elo().unwrap();
        assert!(elo.low < 0.0 && 0.0 < elo.high, "{elo:?}");
        assert_eq!(sprt(0.0, 10.0).status(&pairs).accepted, None);
    }
    assert_eq!(sprt(0.0, 10.0).status(&Pairs([0, 0, 0, 0, 200])).accepted, Some(Hypothesis::H1));
    assert_eq!(sprt(0.0, 10.0).status(&Pairs([0, 0, 200, 0, 0])).accepted, Some(Hypothesis::H0));
}

/// Plays a pair on an opening that favours one colour, for an engine that leads by `elo`.
fn simulate_pair(pairs: &mut Pairs, elo: f64, random: &mut ChaCha8Rng) {
    const DRAW_RATE: f64 = 0.3;
    let bias = random.random_range(0.1..0.25);
    let half_points = [bias, -bias].map(|bias| {
        let win_rate = expected_score(elo) + bias - DRAW_RATE / 2.0;
        let roll: f64 = random.random();
        usize::from(roll < win_rate) + usize::from(roll < win_rate + DRAW_RATE)
    });
    pairs.0[half_points[0] + half_points[1]] += 1;
}

#[test]
fn the_range_holds_the_truth_in_95_matches_of_100() {
    const MATCHES: usize = 4000;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for truth in [-60.0, 0.0, 25.0] {
        let holds = |_: &usize| {
            let mut pairs = Pairs::default();
            (0..200).for_each(|_| simulate_pair(&mut pairs, truth, &mut random));
            pairs.elo().is_some_and(|elo| (elo.low..elo.high).contains(&truth))
        };
        let share = (0..MATCHES).filter(holds).count() as f64 / MATCHES as f64;
        println!("{truth} Elo: held in {share}");
        assert!((0.935..0.965).contains(&share), "{truth} Elo: {share}");
    }
}

#[test]
fn the_test_errs_as_often_as_it_was_told_to() {
    const TESTS: usize = 1000;
    let test = Sprt::new(0.0, 40.0, 0.05, 0.15).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (truth, wrong, rates) in
        [(0.0, Hypothesis::H1, 0.03..0.07), (40.0, Hypothesis::H0, 0.11..0.18)]
    {
        let errs = |_: &usize| {
            let mut pairs = Pairs::default();
            loop {
                simulate_pair(&mut pairs, truth, &mut random);
                if let Some(accepted) = test.status(&pairs).accepted {
                    return accepted == wrong;
                }
            }
        };
        let rate = (0..TESTS).filter(errs).count() as f64 / TESTS as f64;
        println!("{truth} Elo: wrong in {rate}");
        assert!(rates.contains(&rate), "{truth} Elo: {rate}");
    }
}
