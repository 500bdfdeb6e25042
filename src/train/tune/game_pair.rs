//! Two games from one start between two settings, each of which has each colour once.

use std::time::{Duration, Instant};

use crate::board::Color;
use crate::client::{GameClock, TimeControl};
use crate::elo::expected_score;
use crate::search::tunables::Values;
use crate::search::{Clock, HashError, Limits, Score};
use crate::train::game_file::{PLAYED_OUT_PERIOD, TrainingGame};
use crate::train::selfplay::{Adjudication, Recipe, SelfPlayer};
use crate::train::trainer::HELD_OUT_PERIOD;

/// Soft nodes, and the Elo that `--try-nodes` measured for twice as many.
const DOUBLING_GAINS: [(f64, f64); 2] = [(3_000.0, 140.0), (22_000.0, 58.0)];
/// The share of the points in a level match.
pub const LEVEL: f64 = 0.5;
/// A pair's second game has the first one's number and this. The two are much alike, so training
/// must hold out both or neither.
pub const MOST_PAIRS: u32 = 400_000_000;
const _: () = assert!(MOST_PAIRS.is_multiple_of(HELD_OUT_PERIOD));

pub struct GamePair {
    pub number: u32,
    pub values: [Values; 2],
    /// With one, the games are not limited by nodes.
    pub time_control: Option<TimeControl>,
}

/// How the first side did.
pub struct PairResult {
    pub games: Vec<TrainingGame>,
    /// Its share of the points.
    pub score: f64,
    /// The binary logarithm of its thinking time over the other's.
    pub doublings: f64,
    /// The other side's nodes, which decide what time is worth.
    pub soft_nodes: u32,
}

impl PairResult {
    /// The score, less what the time bought. Nodes are not all as dear, so it is time that counts.
    pub fn score_at_equal_time(&self) -> f64 {
        let worth_of_doubling = expected_score(elo_per_doubling(self.soft_nodes)) - LEVEL;
        self.score - worth_of_doubling * self.doublings
    }
}

/// Time is worth less the longer the search. This is a power law through the measured gains.
fn elo_per_doubling(soft_nodes: u32) -> f64 {
    let [(few, gain_at_few), (many, gain_at_many)] = DOUBLING_GAINS;
    let exponent = (gain_at_many / gain_at_few).log(many / few);
    gain_at_few * (f64::from(soft_nodes.max(1)) / few).powf(exponent)
}

impl GamePair {
    pub fn play(&self, recipes: &[Recipe; 2]) -> Result<PairResult, HashError> {
        let mut players = [SelfPlayer::new(&recipes[0])?, SelfPlayer::new(&recipes[1])?];
        Values::default().apply();
        let opening = players[0].open(self.number);
        let (mut games, mut points, mut times) = (Vec::new(), 0.0, [Duration::ZERO; 2]);
        for color in Color::ALL {
            players.iter_mut().for_each(SelfPlayer::forget);
            // No game has the number of one that is played out.
            let number = (self.number + MOST_PAIRS * color.index() as u32) * PLAYED_OUT_PERIOD + 1;
            let mut clocks = [self.time_control.map(GameClock::new); 2];
            let origin = players[0].origin(number);
            let game = opening.clone().play_out(Adjudication::Tuning, origin, |so_far| {
                let side = usize::from(so_far.game().position().turn() != color);
                self.values[side].apply();
                let started = Instant::now();
                let by_nodes = players[side].node_limits(1);
                let limits = clocks[side].as_ref().map_or(by_nodes, limits_of);
                let (mv, score) = players[side].choose(so_far.game(), limits);
                match &mut clocks[side] {
                    Some(clock) => clock.press(started.elapsed()),
                    None => times[side] += started.elapsed(),
                }
                so_far.push(mv, score);
            });
            points += points_of(color, &game);
            games.push(game);
        }
        let [own, other] = times.map(|time| time.max(Duration::from_nanos(1)));
        let (score, doublings) = (points / games.len() as f64, own.div_duration_f64(other).log2());
        Ok(PairResult { games, score, doublings, soft_nodes: recipes[1].soft_nodes })
    }
}

fn limits_of(clock: &GameClock) -> Limits {
    let (increment, moves_to_go) = (clock.increment(), clock.moves_to_go());
    let clock = Clock { remaining: clock.left(Duration::ZERO), increment, moves_to_go };
    Limits { clock: Some(clock), ..Limits::default() }
}

/// An abandoned game gives what the two players last expected, on average.
fn points_of(color: Color, game: &TrainingGame) -> f64 {
    if let Some(points) = game.finish.points_of(color) {
        return points.into();
    }
    let expectation = |(ply, &(_, score)): (usize, &(_, i16))| {
        let is_own = ply.is_multiple_of(2) == (game.start.turn() == color);
        let of_mover = Score::of_net(score.into()).expectation();
        if is_own { of_mover } else { 1.0 - of_mover }
    };
    let last = game.plies.iter().enumerate().rev().take(Color::ALL.len());
    last.map(expectation).sum::<f64>() / Color::ALL.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Network;
    use crate::rules::Rules;
    use crate::train::selfplay::Starts;

    fn mean_score(nodes: [u32; 2], values: [Values; 2]) -> f64 {
        const PAIRS: u32 = 6;
        let recipes = nodes.map(|soft_nodes| Recipe {
            network: Network::embedded(),
            tables: crate::tables::Tables::built_in(),
            rules: Rules::default(),
            starts: Starts::new(0.0),
            soft_nodes,
            seed: 1,
        });
        let score =
            |number| GamePair { number, values, time_control: None }.play(&recipes).unwrap().score;
        (0..PAIRS).map(score).sum::<f64>() / f64::from(PAIRS)
    }

    #[test]
    fn the_stronger_side_gets_the_points_whichever_is_first() {
        let alike = [Values::default(); 2];
        assert!(mean_score([2000, 20], alike) > 0.8);
        assert!(mean_score([20, 2000], alike) < 0.2);
    }

    #[test]
    fn time_is_paid_for_at_its_worth_in_a_search_of_that_length() {
        for (nodes, gain) in DOUBLING_GAINS {
            let (score, soft_nodes) = (expected_score(gain), nodes as u32);
            let result = PairResult { games: Vec::new(), score, doublings: 1.0, soft_nodes };
            assert!((result.score_at_equal_time() - LEVEL).abs() < 1e-9);
        }
    }
}
