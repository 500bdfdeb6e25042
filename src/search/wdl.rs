//! What a score means for the result of the game.

use super::Score;
use super::score::is_decisive;
use crate::board::{PieceKind, Position};

/// The attacking material that is left, from 0 for none to 1 for that of the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Phase(u8);

impl Phase {
    const WEIGHTS: [(PieceKind, usize); 4] =
        [(PieceKind::Rook, 4), (PieceKind::Horse, 2), (PieceKind::Cannon, 2), (PieceKind::Pawn, 1)];

    pub fn of(position: &Position) -> Self {
        let weights = Self::WEIGHTS.map(|(kind, weight)| weight * position.kind(kind).len());
        Self(weights.iter().sum::<usize>() as u8)
    }

    fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::of(&Position::start()).0)
    }
}

/// A model of results, in the net's units. The score alone gives the expected points, as the net is
/// taught those whatever the material. The material tells how many of them come from draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WdlModel {
    /// The expected points are the mean of two logistic curves, centred this far to either side of 0.
    pub winning_lead: f64,
    /// The further lead that multiplies the odds on each curve by e.
    pub spread: f64,
    /// The logarithm of the draws to a win in a level position, with no material and with all of it.
    pub drawishness: [f64; 2],
}

impl WdlModel {
    /// As `chuhe train` fitted them to self-play games at 30,000 nodes a move.
    pub const FITTED: Self = Self { winning_lead: 158.0, spread: 84.0, drawishness: [5.8, 2.0] };

    fn expectation(self, lead: f64) -> f64 {
        let curve = |lead: f64| 1.0 / (1.0 + ((self.winning_lead - lead) / self.spread).exp());
        (1.0 + (curve(lead) - curve(-lead))) / 2.0
    }

    /// As in Davidson's model, the draws are a multiple of the geometric mean of wins and losses.
    pub fn wdl(self, lead: f64, phase: Phase) -> Wdl {
        let [bare, full] = self.drawishness;
        let multiple = (bare + phase.share() * (full - bare)).exp();
        let (own, other) = (self.expectation(lead), self.expectation(-lead));
        let both = 4.0 * (own * other);
        let draw = both / (1.0 + (1.0 + both * (4.0 / multiple.powi(2) - 1.0)).sqrt());
        let [win, loss] = [own, other].map(|points| (points - draw / 2.0).max(0.0));
        Wdl { win, draw, loss }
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
    pub(crate) fn wdl(self, phase: Phase) -> Wdl {
        WdlModel::FITTED.wdl(self.lead(), phase)
    }

    /// The points that the side to move can expect, from 0 for a loss to 1 for a win.
    pub(crate) fn expectation(self) -> f64 {
        WdlModel::FITTED.expectation(self.lead())
    }

    fn lead(self) -> f64 {
        f64::from(self.0) * if is_decisive(self.0) { f64::INFINITY } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_rise_with_the_score_and_are_the_reverse_for_the_other_side() {
        for phase in [Phase::default(), Phase::of(&Position::start())] {
            for value in (-3000..3000).step_by(7) {
                let (score, better) = (Score(value), Score(value + 1));
                let wdl = score.wdl(phase);
                let rise = better.expectation() - score.expectation();
                // Further out, the rise is too small for an f64.
                assert!(rise > 0.0 || (rise == 0.0 && value.abs() > 2500));
                assert!((wdl.win + wdl.draw / 2.0 - score.expectation()).abs() < 1e-9);
                assert_eq!(wdl.win, (-score).wdl(phase).loss);
                assert_eq!(wdl.per_mille().iter().sum::<u32>(), 1000);
            }
            assert_eq!(Score::MATED.wdl(phase).per_mille(), [0, 0, 1000]);
        }
        assert_eq!((-Score::MATED).expectation(), 1.0);
    }

    #[test]
    fn a_level_ending_is_drawn_more_often_than_a_level_opening() {
        let draws = |position: &Position| Score::DRAW.wdl(Phase::of(position)).draw;
        let ending = "3k4r/9/9/9/9/9/9/9/9/R3K4 w".parse().unwrap();
        assert!(draws(&ending) > draws(&Position::start()) + 0.1);
    }
}
