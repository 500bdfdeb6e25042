//! A position as `position` and `probe` give it: a start and the moves since.

use thiserror::Error;

use super::input::LineTooLong;
use super::words;
use super::words::Words;
use crate::board::{FenError, Move, MoveTextError, Position, Ranks};
use crate::rules::{Game, MoveError, Rules};

pub struct PositionCommand {
    /// None for the start position.
    fen: Option<String>,
    moves: String,
    is_cut: bool,
}

#[derive(Debug, Error)]
pub enum PositionError {
    #[error(transparent)]
    Cut(LineTooLong),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("move {number} of the list, {0}", number = .1 + 1)]
    Move(BadMove, usize),
    #[error("{0}; the moves fit ranks {1}, which the option Ranks can choose")]
    OtherRanks(Box<Self>, &'static str),
}

/// A word that is no legal move.
#[derive(Debug, Error)]
pub enum BadMove {
    #[error("{0}, is {1}")]
    Unreadable(String, MoveTextError),
    #[error("{0}, is illegal: {1}{note}", note = match .2 {
        Ranks::FromZero => "",
        Ranks::FromOne => " (points are named with ranks 0-9)",
    })]
    Illegal(String, MoveError, Ranks),
}

impl PositionCommand {
    pub fn parse(text: &str, is_cut: bool) -> Self {
        let mut words = Words::new(text);
        if words.accept("startpos") {
            words.accept("moves");
            return Self { fen: None, moves: words.rest().into(), is_cut };
        }
        words.accept("fen");
        let (fen, moves) = words.around("moves").unwrap_or((words.rest(), ""));
        let fen = Words::new(fen).flat_map(|word| [word, " "]).collect();
        Self { fen: Some(fen), moves: moves.into(), is_cut }
    }

    /// Whether this is a FEN with no moves.
    pub fn is_bare_fen(&self) -> bool {
        self.fen.is_some() && self.moves.is_empty()
    }

    /// The game, or its first fault. Moves that it shares with `previous` are not played again.
    pub fn to_game(
        &self,
        previous: Option<Game>,
        rules: Rules,
        ranks: Ranks,
    ) -> Result<Game, PositionError> {
        if self.is_cut {
            return Err(PositionError::Cut(LineTooLong));
        }
        let start = self.fen.as_ref().map_or_else(|| Ok(Position::start()), |fen| fen.parse())?;
        let previous = previous.filter(|game| {
            game.rules() == rules && game.position_at(0).to_setup() == start.to_setup()
        });
        let mut game = previous.unwrap_or_else(|| Game::new(start, rules));
        let Err(error) = self.follow(&mut game, ranks) else { return Ok(game) };

        let other = if ranks == Ranks::FromZero { Ranks::FromOne } else { Ranks::FromZero };
        Err(match self.follow(&mut game, other) {
            Ok(()) => PositionError::OtherRanks(Box::new(error), name_of(other)),
            Err(_) => error,
        })
    }

    fn follow(&self, game: &mut Game, ranks: Ranks) -> Result<(), PositionError> {
        let mut words = Words::new(&self.moves);
        let is_next = |mv| words.next_if(|word| Move::parse(word, ranks) == Ok(mv)).is_some();
        let shared = game.moves().map(is_next).take_while(|&is_next| is_next).count();
        while game.plies() > shared {
            game.undo();
        }
        for word in words {
            let played = read(word, ranks).and_then(|mv| {
                game.play(mv).map_err(|error| BadMove::Illegal(mv.to_text(ranks), error, ranks))
            });
            played.map_err(|fault| PositionError::Move(fault, game.plies()))?;
        }
        Ok(())
    }
}

/// The legal moves among the words of `text`, and the first fault among the others.
pub fn moves_in(text: &str, position: &Position, ranks: Ranks) -> (Vec<Move>, Option<BadMove>) {
    let (mut moves, mut first_fault) = (Vec::new(), None);
    for word in Words::new(text) {
        let checked = read(word, ranks).and_then(|mv| match position.check_move(mv) {
            Ok(()) => Ok(mv),
            Err(error) => Err(BadMove::Illegal(mv.to_text(ranks), error.into(), ranks)),
        });
        match checked {
            Ok(mv) => moves.push(mv),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    (moves, first_fault)
}

fn read(word: &str, ranks: Ranks) -> Result<Move, BadMove> {
    Move::parse(word, ranks).map_err(|error| BadMove::Unreadable(words::quoted(word), error))
}

pub const fn name_of(ranks: Ranks) -> &'static str {
    match ranks {
        Ranks::FromZero => "0-9",
        Ranks::FromOne => "1-10",
    }
}
