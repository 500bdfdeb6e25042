//! The commands of both protocols and of their dialects, as one type.

use super::go::Go;
use super::input::InputLine;
use super::options::Assignment;
use super::position::PositionCommand;
use super::style::Protocol;
use super::words::Words;

/// Moves stay text until their turn comes, because an earlier command may renumber the ranks.
pub enum Command {
    Greeting(Protocol),
    IsReady,
    SetOption(Assignment),
    NewGame,
    Position(PositionCommand),
    BanMoves(String),
    Go(Box<Go>),
    Stop,
    PonderHit { offers_draw: bool },
    Probe(PositionCommand),
    Display,
    Judge { all_rules: bool },
    Help,
    Quit,
    EndOfInput,
    TooLong,
    Unknown,
}

impl Command {
    /// None for a line that asks for nothing. Unknown words before a command are skipped, as UCI asks.
    pub fn parse(line: &InputLine) -> Option<Self> {
        let text = String::from_utf8_lossy(&line.bytes);
        let mut words = Words::new(&text);
        loop {
            let command = Self::at_start(words, &text, line);
            words.next();
            if !matches!(command, Some(Self::Unknown)) || words.rest().is_empty() {
                return command;
            }
        }
    }

    /// `words` are the end of `text`, which is that of `line`.
    fn at_start(mut words: Words, text: &str, line: &InputLine) -> Option<Self> {
        let whole = words.rest();
        let command = |text| PositionCommand::parse(text, line.is_cut);
        Some(match words.next()?.to_ascii_lowercase().as_str() {
            "uci" => Self::Greeting(Protocol::Uci),
            "ucci" => Self::Greeting(Protocol::Ucci),
            "isready" => Self::IsReady,
            "setoption" | "banmoves" if line.is_cut => Self::TooLong,
            // A value is found in the bytes by its place in the text, which bad bytes before it would shift.
            "setoption"
                if text[..text.len() - whole.len()].contains(char::REPLACEMENT_CHARACTER) =>
            {
                Self::Unknown
            }
            "setoption" => Self::SetOption(Assignment::parse(words, text, &line.bytes)),
            "ucinewgame" | "uccinewgame" | "uxinewgame" | "newgame" => Self::NewGame,
            "position" => Self::Position(command(words.rest())),
            "fen" | "startpos" => Self::Position(command(whole)),
            "banmoves" => Self::BanMoves(words.rest().into()),
            "go" if line.is_cut => Self::Go(Box::new(Go::cut_short())),
            "go" => Self::Go(Box::new(Go::parse(words))),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit { offers_draw: words.accept("draw") },
            "probe" => Self::Probe(command(words.rest())),
            "d" => Self::Display,
            "judge" => Self::Judge { all_rules: words.accept("all") },
            "help" => Self::Help,
            "quit" => Self::Quit,
            "debug" | "register" => return None,
            comment if comment.starts_with('#') => return None,
            _ => Self::Unknown,
        })
    }
}
