//! The flags that give a position or a game on the command line.

use anyhow::{Result, anyhow};

use crate::board::{Color, Position};
use crate::explain::{Language, unplayable_move};
use crate::record::Notation;
use crate::rules::{Game, Rules};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

#[derive(clap::Args)]
pub struct FenArg {
    /// The position to begin in, or `startpos` [default: the start]
    #[arg(long)]
    fen: Option<String>,
}

impl FenArg {
    pub fn is_given(&self) -> bool {
        self.fen.is_some()
    }

    pub fn position(&self, language: Language) -> Result<Position> {
        match self.fen.as_deref().map(str::trim) {
            None | Some("startpos") => Ok(Position::start()),
            Some(fen) => fen.parse().map_err(|error| anyhow!(language.bad_fen(error))),
        }
    }
}

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    start: FenArg,
    /// The moves from there, in any notation, with spaces between them
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
}

impl PositionArgs {
    pub fn are_given(&self) -> bool {
        self.start.is_given() || !self.moves.is_empty()
    }

    pub fn game(&self, rules: Rules, language: Language) -> Result<Game> {
        self.continued(Game::new(self.start.position(language)?, rules), language)
    }

    /// `game` with the moves added to it.
    pub fn continued(&self, mut game: Game, language: Language) -> Result<Game> {
        let texts = || self.moves.iter().flat_map(|moves| moves_in(moves));
        let notation = Notation::for_reading(texts());
        for text in texts() {
            let mv = notation.read(game.position(), text);
            game.play(mv.map_err(|error| {
                anyhow!(unplayable_move(language, game.position(), text, error))
            })?)?;
        }
        Ok(game)
    }
}

/// Move numbers, commas and the result, as in a pasted game, are passed over.
fn moves_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，'));
    let unnumbered = words.map(|word| {
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
        after_number.strip_prefix(['.', '、']).map_or(word, |rest| rest.trim_start_matches('.'))
    });
    unnumbered.filter(|text| !text.is_empty() && !RESULTS.contains(text))
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Side {
    #[value(aliases = ["红", "红方", "紅", "紅方"])]
    Red,
    #[value(aliases = ["黑", "黑方"])]
    Black,
}

impl Side {
    pub fn color(self) -> Color {
        match self {
            Self::Red => Color::Red,
            Self::Black => Color::Black,
        }
    }
}
