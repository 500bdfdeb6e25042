//! What a score means for the result of the game.

use super::Score;
use super::score::is_decisive;

/// A logistic model of results, in the net's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WdlModel {
    /// The lead at which half of the games are won.
    pub winning_lead: f64,
    /// The further lead that multiplies the odds of a win by e.
    pub spread: f64,
}

impl WdlModel {
    /// As `chuhe train` fitted them to self-play games.
    pub const FITTED: Self = Self { winning_lead: 281.0, spread: 164.0 };

    pub fn wdl(self, lead: f64) -> Wdl {
        let win_with = |lead: f64| 1.0 / (1.0 + ((self.winning_lead - lead) / self.spread).exp());
        let (win, loss) = (win_with(lead), win_with(-lead));
        Wdl { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}

/// The shares of games that the side to move wins, draws and loses. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    /// The share won.
    pub win: f64,
    /// The share drawn.
    pub draw: f64,
    /// The share lost.
    pub loss: f64,
}

impl Wdl {
    pub(crate) const DRAWN: Self = Self { win: 0.0, draw: 1.0, loss: 0.0 };

    /// Wins, draws and losses in a thousand games.
    pub(crate) fn per_mille(self) -> [u32; 3] {
        const GAMES: u32 = 1000;
        let [win, loss] = [self.win, self.loss].map(|share| (share * f64::from(GAMES)).round());
        let (win, loss) = (win as u32, (loss as u32).min(GAMES - win as u32));
        [win, GAMES - win - loss, loss]
    }
}

impl Score {
    /// How Chuhe's games against itself end from positions with this score.
    pub(crate) fn wdl(self) -> Wdl {
        let certainty = if is_decisive(self.0) { f64::INFINITY } else { 1.0 };
        WdlModel::FITTED.wdl(f64::from(self.0) * certainty)
    }

    /// The points that the side to move can expect, from 0 for a loss to 1 for a win.
    pub(crate) fn expectation(self) -> f64 {
        let Wdl { win, draw, .. } = self.wdl();
        win + draw / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_rise_with_the_score_and_are_the_reverse_for_the_other_side() {
        for value in (-3000..3000).step_by(7) {
            let (score, better) = (Score(value), Score(value + 1));
            assert!(score.expectation() < better.expectation());
            assert_eq!(score.wdl().win, (-score).wdl().loss);
            assert_eq!(score.wdl().per_mille().iter().sum::<u32>(), 1000);
        }
        assert_eq!(Score::MATED.wdl().per_mille(), [0, 0, 1000]);
        assert_eq!((-Score::MATED).expectation(), 1.0);
    }
}
