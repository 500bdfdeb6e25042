//! Who plays whom, and in what order.

use std::str::FromStr;

use anyhow::{Context, Error, Result};

/// In each round every pairing plays that round's opening twice, once with each colour.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// Only the first engine plays the others.
    pub gauntlet: bool,
    /// `None` goes on until the match is stopped.
    pub rounds: Option<u64>,
    pub part: Part,
}

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub round: u64,
    /// The engines that play Red and Black.
    pub engines_by_color: [usize; 2],
}

/// `K/N`: every Nth round, starting with the Kth.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    number: u32,
    count: u32,
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.parse().ok()?, count.parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        read().context("expected K/N with K from 1 to N")
    }
}

impl Schedule {
    pub(super) fn pairings(&self, engines: usize) -> impl Iterator<Item = Pairing> + use<> {
        let colorings = self.colorings(engines);
        let rounds = u64::from(self.part.number)..=self.rounds.unwrap_or(u64::MAX);
        rounds.step_by(self.part.count as usize).flat_map(move |round| {
            colorings
                .clone()
                .into_iter()
                .map(move |engines_by_color| Pairing { round, engines_by_color })
        })
    }

    /// The number of games, if there is an end to them.
    pub fn games(&self, engines: usize) -> Option<u64> {
        let from_first = (self.rounds? + 1).saturating_sub(self.part.number.into());
        Some(from_first.div_ceil(self.part.count.into()) * self.colorings(engines).len() as u64)
    }

    fn colorings(&self, engines: usize) -> Vec<[usize; 2]> {
        let hosts = if self.gauntlet { 1 } else { engines };
        let pairings = (0..hosts).flat_map(|one| (one + 1..engines).map(move |other| (one, other)));
        pairings.flat_map(|(one, other)| [[one, other], [other, one]]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairings(gauntlet: bool, part: &str) -> Vec<Pairing> {
        let schedule = Schedule { gauntlet, rounds: Some(5), part: part.parse().unwrap() };
        let pairings: Vec<_> = schedule.pairings(4).collect();
        assert_eq!(schedule.games(4), Some(pairings.len() as u64));
        pairings
    }

    #[test]
    fn a_gauntlet_is_the_first_engines_share_of_a_round_robin() {
        let mut all = pairings(false, "1/1");
        assert_eq!(all.len(), 5 * 4 * 3);
        all.retain(|pairing| pairing.engines_by_color.contains(&0));
        assert_eq!(pairings(true, "1/1"), all);
    }

    #[test]
    fn parts_make_up_the_whole() {
        for count in [2, 3, 7] {
            let parts = (1..=count).flat_map(|part| pairings(false, &format!("{part}/{count}")));
            let mut joined: Vec<_> = parts.collect();
            joined.sort_by_key(|pairing| pairing.round);
            assert_eq!(joined, pairings(false, "1/1"));
        }
    }
}
