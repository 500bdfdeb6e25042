//! The positions from which games start.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Adjudication;
use crate::board::{Move, Position};
use crate::rules::{Game, Rules};

/// Words that may stand around the FEN and the moves, and mean nothing here.
const FILLERS: [&str; 8] = ["position", "fen", "startpos", "moves", "1-0", "0-1", "1/2-1/2", "*"];
const MAX_PLIES: usize = Adjudication::MAX_MOVES as usize;

#[derive(Debug)]
struct Opening {
    start: Position,
    moves: Vec<Move>,
}

/// At least one opening, each leading to a different position in which play goes on.
#[derive(Debug)]
pub struct Openings(Vec<Opening>);

impl Openings {
    /// The text of the set that is used when no other is given.
    pub const BUILT_IN: &str = include_str!("../../openings/unbalanced.txt");

    /// Reads an opening a line, each cut to `plies`. Repeated and finished ones are left out.
    pub fn parse(text: &str, plies: Option<usize>, rules: Rules) -> Result<Self> {
        let mut seen = HashSet::new();
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split(['#', ';']).next().unwrap_or_default().trim();
            if line.is_empty() {
                continue;
            }
            let game = read_line(line, plies, rules).with_context(|| format!("line {number}"))?;
            if game.outcome().is_none() && seen.insert(game.position().key()) {
                openings
                    .push(Opening { start: *game.position_at(0), moves: game.moves().collect() });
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

fn read_line(line: &str, plies: Option<usize>, rules: Rules) -> Result<Game> {
    let is_move_number = |word: &str| word.ends_with('.') && word.starts_with(char::is_numeric);
    let mut words = line.split_whitespace().skip_while(|word| FILLERS.contains(word)).peekable();
    let start = if words.peek().is_some_and(|word| word.contains('/')) {
        // A FEN's later fields are a letter, dashes and numbers.
        let is_field = |word: &&str| word.len() == 1 || word.parse::<u32>().is_ok();
        let mut fields: Vec<_> = words.next().into_iter().collect();
        fields.extend(std::iter::from_fn(|| words.next_if(is_field)));
        fields.join(" ").parse().context("bad FEN")?
    } else {
        Position::start()
    };
    let mut game = Game::new(start, rules);
    let moves = words.filter(|word| !FILLERS.contains(word) && !is_move_number(word));
    for word in moves.take(plies.unwrap_or(usize::MAX)) {
        let context = || format!("`{}`", word.escape_debug());
        game.play(word.parse().with_context(context)?).with_context(context)?;
        ensure!(game.plies() <= MAX_PLIES, "an opening may have at most {MAX_PLIES} plies");
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::START_FEN;

    fn parse(text: &str, plies: Option<usize>) -> Result<Openings> {
        Openings::parse(text, plies, Rules::default())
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
    fn errors_name_the_line_and_the_move() {
        let error = format!("{:#}", parse("h2e2\n\nh2e2 h2e2", None).unwrap_err());
        assert!(error.starts_with("line 3: `h2e2`"), "{error}");
        assert!(parse("9/9 w", None).is_err());
        assert!(parse("# nothing\n4k4/9/9/9/9/9/9/9/9/3K5 w", None).is_err());
    }

    #[test]
    fn every_built_in_opening_is_playable_and_different() {
        let lines = Openings::BUILT_IN.lines().filter(|line| !line.starts_with('#'));
        assert_eq!(parse(Openings::BUILT_IN, None).unwrap().count(), lines.count());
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
