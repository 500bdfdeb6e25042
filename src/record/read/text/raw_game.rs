//! A game as text gives it, before its moves are validated.

use super::token::Token;
use crate::board::{Position, Ranks};
use crate::record::notation::{Convention, Written};
use crate::record::read::fields::{result_for, tag_for};
use crate::record::read::{Cause, Damage, Fault, MAX_TAGS};
use crate::record::{GameResult, Tags};

#[derive(Default)]
pub struct RawGame {
    pub tags: Tags,
    tag_count: usize,
    /// The start position, and its line.
    pub fen: Option<(usize, String)>,
    pub result: GameResult,
    pub tokens: Vec<(usize, Token)>,
    pub warnings: Vec<Fault>,

    /// Whether it has tags in brackets, which make it PGN.
    pub has_tags: bool,
    pub has_start: bool,
    /// Whether anything so far shows that this is a game.
    pub is_begun: bool,
    pub is_numbered: bool,
    pub is_ended: bool,
    pub has_bare_comments: bool,
    /// The number of moves outside variations.
    pub plies: usize,
    /// The number of variations still open.
    pub depth: usize,
}

impl RawGame {
    pub fn set_field(&mut self, line: usize, name: &str, value: &str) {
        self.tag_count += 1;
        match tag_for(name) {
            _ if self.tag_count == MAX_TAGS + 1 => {
                let cause = Cause::Damaged(Damage::TooManyTags(MAX_TAGS));
                self.warnings.push(Fault::on_line(line, cause));
            }
            _ if self.tag_count > MAX_TAGS || value.trim().is_empty() => {}
            Some("FEN") => (self.fen, self.has_start) = (Some((line, value.into())), true),
            Some("Result") => self.state_result(line, result_for(value.trim()).unwrap_or_default()),
            // Elsewhere these are other words for a known field, but PGN has tags of such names.
            Some(tag) if self.has_tags && !name.eq_ignore_ascii_case(tag) && name.is_ascii() => {
                let is_white = name.to_ascii_lowercase().starts_with("white");
                self.tags.set(if is_white { tag } else { name }, value);
            }
            tag => self.tags.set(tag.unwrap_or(name), value),
        }
    }

    pub fn state_result(&mut self, line: usize, result: GameResult) {
        if self.result == GameResult::Unknown {
            self.result = result;
        } else if result != self.result && result != GameResult::Unknown {
            self.warnings.push(Fault::on_line(line, Cause::TwoResults(self.result, result)));
        }
    }

    pub fn push(&mut self, line: usize, token: Token) {
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Move(..) if self.depth == 0 => self.plies += 1,
            Token::Number(..) => self.is_numbered = true,
            _ => {}
        }
        self.tokens.push((line, token));
    }

    /// How many of `moves` can legally follow the main line.
    pub fn continues_for(&self, moves: &[Written]) -> usize {
        let start = self.fen.as_ref().map_or(Ok(Position::start()), |(_, fen)| fen.parse());
        let all: Vec<_> = main_line(&self.tokens).chain(moves.iter().copied()).collect();
        start.map_or(0, |start| legal_length(&start, &all).saturating_sub(self.plies))
    }
}

/// The moves outside variations.
pub fn main_line(tokens: &[(usize, Token)]) -> impl Iterator<Item = Written> {
    let mut depth = 0_usize;
    tokens.iter().filter_map(move |(_, token)| {
        match token {
            Token::Move(written, _) if depth == 0 => return Some(*written),
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        None
    })
}

/// How many of `moves` can be played from `start`, however their ranks are counted.
pub fn legal_length(start: &Position, moves: &[Written]) -> usize {
    let algebraic = moves.iter().any(|written| written.is_algebraic());
    let length = |ranks| {
        let mut position = *start;
        let play = |written: &&Written| {
            let mv = written.resolve(&position, Convention { ranks, algebraic });
            mv.map(|mv| position.play(mv)).is_ok()
        };
        moves.iter().take_while(play).count()
    };
    length(Ranks::FromZero).max(length(Ranks::FromOne))
}
