//! The positions from which games start.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Adjudication;
use crate::board::{Move, Position};
use crate::record::{Reader, Record};
use crate::rules::{Game, Rules};

const BUILT_IN: &str = include_str!("../../openings/unbalanced.txt");
const MAX_PLIES: usize = Adjudication::MAX_MOVES as usize;
/// Ends an endless input.
const MAX_GAMES: usize = 2_000_000;

#[derive(Debug)]
struct Opening {
    start: Position,
    moves: Vec<Move>,
}

/// At least one opening, each leading to a different position in which play goes on.
#[derive(Debug)]
pub struct Openings(Vec<Opening>);

impl Openings {
    /// The set that is used when no other is given.
    pub fn built_in(plies: Option<usize>, rules: Rules) -> Result<Self> {
        let records: Result<Vec<_>, _> =
            Reader::openings_in(BUILT_IN)?.map(|entry| entry.record).collect();
        Self::new(records?, plies, rules)
    }

    /// The main line of each record, cut to `plies`. Repeated and finished ones are left out.
    pub fn new(
        records: impl IntoIterator<Item = Record>,
        plies: Option<usize>,
        rules: Rules,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let mut openings = Vec::new();
        for (number, record) in (1..).zip(records) {
            ensure!(number <= MAX_GAMES, "there may be at most {MAX_GAMES} openings");
            let moves: Vec<_> = record.moves().take(plies.unwrap_or(usize::MAX)).collect();
            ensure!(
                moves.len() <= MAX_PLIES,
                "game {number}: an opening may have at most {MAX_PLIES} plies"
            );
            let mut game = Game::new(*record.start(), rules);
            moves.iter().for_each(|&mv| game.push(mv));
            if game.outcome().is_none() && seen.insert(game.position().key()) {
                openings.push(Opening { start: *record.start(), moves });
            }
        }
        ensure!(!openings.is_empty(), "there is no opening with play left in it");
        Ok(Self(openings))
    }

    pub fn shuffle(&mut self, seed: u64) {
        self.0.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Tells one list of openings, in its order, from another.
    pub(super) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for opening in &self.0 {
            hasher.update(opening.start.to_string().as_bytes());
            opening.moves.iter().for_each(|mv| hasher.update(&mv.to_bits().to_le_bytes()));
        }
        hasher.finalize()
    }

    /// The game with the opening of `round` played. After the last opening comes the first again.
    pub(super) fn game(&self, round: u64, rules: Rules) -> Game {
        let opening = &self.0[((round - 1) % self.0.len() as u64) as usize];
        let mut game = Game::new(opening.start, rules);
        opening.moves.iter().for_each(|&mv| game.push(mv));
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::START_FEN;

    fn parse(text: &str, plies: Option<usize>) -> Result<Openings> {
        let records: Result<Vec<_>, _> =
            Reader::openings_in(text)?.map(|entry| entry.record).collect();
        Openings::new(records?, plies, Rules::default())
    }

    #[test]
    fn every_form_of_one_opening_is_the_same() {
        let board = START_FEN.split(' ').next().unwrap();
        let lines = [
            "h2e2 h9g7".into(),
            "1. H2-E2 H9-G7 2. H0-G2 # a comment".into(),
            "1/2-1/2\th2e2 h9g7 h0g2 i9h9".into(),
            "position startpos moves h2e2 h9g7".into(),
            format!("{START_FEN} moves h2e2 h9g7"),
            format!("fen {board} w h2e2 h9g7\r"),
            "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2; id".into(),
        ];
        assert_eq!(parse(&lines.join("\n"), Some(2)).unwrap().count(), 1);
        assert_eq!(parse(&lines.join("\n"), None).unwrap().count(), 3);
    }

    #[test]
    fn each_line_is_an_opening_even_if_it_could_go_on_from_the_last() {
        let text = format!(
            "{START_FEN}\nh2e2 h9g7\nc3c4 g6g5\n1. g3g4\n1. b0c2\n3k5/9/9/9/9/9/9/9/R8/4K4 w - - bm a1d1; id \"a; b\";"
        );
        let lengths: Vec<_> =
            parse(&text, None).unwrap().0.iter().map(|it| it.moves.len()).collect();
        assert_eq!(lengths, [0, 2, 2, 1, 1, 0]);
    }

    #[test]
    fn errors_name_the_line_and_the_move() {
        let error = format!("{:#}", parse("h2e2\n\nh2e2 h2e2", None).unwrap_err());
        assert!(error.starts_with("line 3: ") && error.contains("h2e2"), "{error}");
        assert!(parse("9/9 w", None).is_err());
        assert!(parse("# nothing\n4k4/9/9/9/9/9/9/9/9/3K5 w", None).is_err());
    }

    #[test]
    fn every_built_in_opening_is_playable_and_different() {
        let lines = BUILT_IN.lines().filter(|line| !line.starts_with('#'));
        assert_eq!(parse(BUILT_IN, None).unwrap().count(), lines.count());
    }

    #[test]
    fn the_seed_decides_the_order() {
        let checksum = |seed| {
            let mut openings = parse("a3a4\nc3c4\ne3e4\ng3g4\ni3i4\nh2e2\nb0c2", None).unwrap();
            openings.shuffle(seed);
            openings.checksum()
        };
        assert_eq!(checksum(1), checksum(1));
        assert_ne!(checksum(1), checksum(2));
    }
}
