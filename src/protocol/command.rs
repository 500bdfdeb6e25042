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
    /// None for a line that asks for nothing.
    pub fn parse(line: &InputLine) -> Option<Self> {
        let text = String::from_utf8_lossy(&line.bytes);
        let mut words = Words::new(&text);
        let command = |text| PositionCommand::parse(text, line.is_cut);
        Some(match words.next()?.to_ascii_lowercase().as_str() {
            "uci" => Self::Greeting(Protocol::Uci),
            "ucci" => Self::Greeting(Protocol::Ucci),
            "isready" => Self::IsReady,
            "setoption" | "banmoves" if line.is_cut => Self::TooLong,
            "setoption" => Self::SetOption(Assignment::parse(words, &text, &line.bytes)),
            "ucinewgame" | "uccinewgame" | "uxinewgame" | "newgame" => Self::NewGame,
            "position" => Self::Position(command(words.rest())),
            "fen" | "startpos" => Self::Position(command(&text)),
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
