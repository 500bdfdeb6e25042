//! The standings as people and scripts read them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::played_game::Forfeit;
use super::sprt::{Hypothesis, SprtStatus};
use super::standings::Results;
use super::{Sprt, Standings, ratings};
use crate::elo::{Estimate, Pairs};
use crate::sys::terminal;

#[derive(Debug, Serialize)]
pub struct Summary {
    pub games: u64,
    /// Each engine against all its opponents, in the order of entry.
    engines: Vec<EngineRow>,
    pairings: Vec<PairingRow>,
    /// How many games ended in each way.
    reasons: BTreeMap<String, u64>,
    repeated_pairs: u64,
    sprt: Option<SprtStatus>,
    #[serde(skip)]
    are_linked: bool,
}

#[derive(Debug, Serialize)]
struct EngineRow {
    name: String,
    #[serde(flatten)]
    score: Points,
    faults: BTreeMap<&'static str, u64>,
}

#[derive(Debug, Serialize)]
struct PairingRow {
    engine: String,
    opponent: String,
    #[serde(flatten)]
    score: Points,
}

#[derive(Debug, Serialize)]
struct Points {
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: Pairs,
    elo: Option<Estimate>,
}

impl Points {
    fn new(tally: &Results) -> Self {
        let [losses, draws, wins] = tally.games;
        Self { wins, draws, losses, pairs: tally.pairs, elo: tally.pairs.elo() }
    }

    fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn percent(&self) -> f64 {
        100.0 * self.points() / self.games().max(1) as f64
    }
}

impl Summary {
    /// The test, if any, is of the first engine against the second.
    pub fn new(standings: &Standings, sprt: Option<Sprt>) -> Self {
        let Standings { names, results, reasons, .. } = standings;
        let ratings = (names.len() > 2).then(|| ratings::fit(names.len(), results));
        let engine_row = |(engine, name): (usize, &String)| {
            let own = results.range((engine, 0)..(engine + 1, 0));
            let total = own.fold(Results::default(), |sum, (_, tally)| sum.plus(tally));
            let faults = Forfeit::ALL.map(Forfeit::name).into_iter().zip(total.faults).collect();
            let mut score = Points::new(&total);
            if let Some(ratings) = &ratings {
                score.elo = ratings[engine];
            }
            EngineRow { name: name.clone(), score, faults }
        };
        let pairing_row = |(&(engine, opponent), tally): (&(usize, usize), &Results)| PairingRow {
            engine: names[engine].clone(),
            opponent: names[opponent].clone(),
            score: Points::new(tally),
        };
        let pairings = results.iter().filter(|((engine, opponent), _)| engine < opponent);
        let tested = results.get(&(0, 1)).copied().unwrap_or_default();
        Self {
            games: reasons.values().sum(),
            engines: names.iter().enumerate().map(engine_row).collect(),
            pairings: pairings.map(pairing_row).collect(),
            reasons: reasons.clone(),
            are_linked: ratings::are_linked(names.len(), results),
            repeated_pairs: standings.repeated_pairs,
            sprt: sprt.map(|sprt| sprt.status(&tested.pairs)),
        }
    }

    /// Whether the SPRT has ended.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|status| status.accepted.is_some())
    }

    /// The first engine's results, in one line.
    pub fn headline(&self) -> String {
        let mut line = format!("{} games", self.games);
        line.extend(self.engines.first().map(|row| format!(", {} {}", row.name, row.score)));
        line.extend(self.sprt.map(|status| format!(", LLR {:.2}", status.llr)));
        line
    }

    /// What changes from game to game: the table or the one pairing, and the test.
    pub fn standings(&self) -> String {
        let mut lines = Vec::new();
        if self.engines.len() > 2 {
            let rows = (1..).zip(self.ranked()).map(|(rank, EngineRow { name, score, .. })| {
                let points = format!("{:.1}/{}", score.points(), score.games());
                [format!("{rank:2}"), name.clone(), points, score.to_string()]
            });
            lines.push(terminal::table(rows, 2..3));
        } else {
            lines.extend(self.pairings.iter().map(PairingRow::to_string));
        }
        lines.extend(self.sprt.map(|status| status.to_string()));
        lines.join("\n")
    }

    fn ranked(&self) -> Vec<&EngineRow> {
        let rating = |row: &EngineRow| row.score.elo.map_or(f64::NEG_INFINITY, |elo| elo.value);
        let mut ranked: Vec<_> = self.engines.iter().collect();
        ranked.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
        ranked
    }

    /// Each engine's points against each other one, which is given by its rank.
    fn cross_table(&self) -> String {
        let ranked = self.ranked();
        let points = |own: &String, other: &String| {
            let found = self.pairings.iter().find_map(|PairingRow { engine, opponent, score }| {
                let (won, lost) = (score.points(), score.games() as f64 - score.points());
                let own = (engine == own && opponent == other)
                    .then_some((won, lost))
                    .or((engine == other && opponent == own).then_some((lost, won)));
                own.map(|(won, lost)| format!("{won}-{lost}"))
            });
            found.unwrap_or_else(|| ".".into())
        };
        let row = |(rank, own): (usize, &&EngineRow)| {
            let cells = ranked.iter().map(|other| points(&own.name, &other.name));
            Vec::from_iter([format!("{rank:2}"), own.name.clone()].into_iter().chain(cells))
        };
        let ranks = (1..=ranked.len()).map(|rank| rank.to_string());
        let heading = Vec::from_iter([String::new(), String::new()].into_iter().chain(ranks));
        terminal::table([heading].into_iter().chain((1..).zip(&ranked).map(row)), 2..usize::MAX)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return writeln!(f, "No games.");
        }
        writeln!(f, "{}", self.standings())?;
        if self.engines.len() > 2 {
            writeln!(f, "\n{}\n", self.cross_table())?;
            self.pairings.iter().try_for_each(|row| writeln!(f, "{row}"))?;
        }
        let reasons = self.reasons.iter().map(|(reason, count)| format!("{reason} {count}"));
        writeln!(f, "{} games: {}", self.games, reasons.collect::<Vec<_>>().join(", "))?;
        for EngineRow { name, faults, .. } in &self.engines {
            let counts = faults.iter().filter(|(_, count)| **count > 0);
            let counts: Vec<_> = counts.map(|(fault, count)| format!("{fault} {count}")).collect();
            if !counts.is_empty() {
                writeln!(f, "Forfeits by {name}: {}", counts.join(", "))?;
            }
        }
        if self.engines.len() == 2 && self.pairings.iter().all(|row| row.score.elo.is_none()) {
            writeln!(f, "No Elo: it needs pairs of games with the colours swapped.")?;
        } else if !self.are_linked {
            writeln!(
                f,
                "No games link some of these engines, so their ratings cannot be compared."
            )?;
        }
        if self.repeated_pairs > 0 {
            let count = self.repeated_pairs;
            writeln!(
                f,
                "Pairs that repeat another move for move: {count}. The range is too narrow."
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for PairingRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, opponent, score } = self;
        write!(f, "{engine} vs {opponent}: {score}, pairs {:?}", score.pairs.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{} ({:.1}%)", self.wins, self.draws, self.losses, self.percent())?;
        match self.elo {
            Some(Estimate { value, low, high }) => {
                write!(f, ", Elo {value:+.1} [{low:+.1}, {high:+.1}]")
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, .. }, llr, lower, upper, accepted } = self;
        let verdict = match accepted {
            Some(Hypothesis::H1) => "H1 accepted (passed)",
            Some(Hypothesis::H0) => "H0 accepted (failed)",
            None => "undecided",
        };
        write!(f, "SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}")
    }
}
