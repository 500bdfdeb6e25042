//! A game as text gives it, before its moves are validated.

use super::token::Token;
use super::wxf;
use crate::board::{FenError, Position, Ranks};
use crate::record::notation::{Convention, Written};
use crate::record::read::fault::excerpt;
use crate::record::read::fields::tag_for;
use crate::record::read::results::{is_bare_result, result_for};
use crate::record::read::{Cause, Damage, Fault, MAX_TAGS};
use crate::record::{GameResult, Tags};

#[derive(Default)]
pub struct RawGame {
    pub tags: Tags,
    pub tag_count: usize,
    /// The start position, and its line.
    pub fen: Option<(usize, String)>,
    /// The same as WXF's `SETUP` gives it.
    pub setup: Option<(usize, String)>,
    pub is_vietnamese: bool,
    /// The first line with text that the record has no place for.
    pub left_out: Option<usize>,
    pub result: GameResult,
    pub tokens: Vec<(usize, Token)>,
    pub warnings: Vec<Fault>,

    /// Whether it has tags in brackets, which make it PGN.
    pub has_tags: bool,
    pub has_start: bool,
    /// Whether anything so far shows that this is a game.
    pub is_begun: bool,
    pub is_numbered: bool,
    pub last_number: u32,
    /// Whether it is WXF or EPD, which are not written and not read in all their fields.
    pub is_foreign: bool,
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
            Some("Result") => {
                let result = result_for(value.trim());
                if result.is_none() && value.contains(char::is_alphanumeric) {
                    self.warnings
                        .push(Fault::on_line(line, Cause::UnknownResult(excerpt(value.trim()))));
                }
                self.state_result(line, result.unwrap_or_default(), value);
            }
            _ if name.eq_ignore_ascii_case("Game")
                && !value.trim().eq_ignore_ascii_case("Chinese Chess") =>
            {
                self.leave_out(line);
            }
            Some("Format") => self.is_vietnamese = value.trim().eq_ignore_ascii_case("Vietnamese"),
            // Elsewhere these are other words for a known field, but PGN has tags of such names.
            Some(tag) if self.has_tags && !name.eq_ignore_ascii_case(tag) && name.is_ascii() => {
                let is_white = name.to_ascii_lowercase().starts_with("white");
                self.add_tag(if is_white { tag } else { name }, value);
            }
            tag => self.add_tag(tag.unwrap_or(name), value),
        }
    }

    /// A tag that is given twice keeps both values.
    fn add_tag(&mut self, name: &str, value: &str) {
        match self.tags.get(name).filter(|&earlier| earlier != value.trim()) {
            Some(earlier) => self.tags.set(name, format!("{earlier}; {}", value.trim())),
            None => self.tags.set(name, value),
        }
    }

    pub fn leave_out(&mut self, line: usize) {
        self.left_out.get_or_insert(line);
    }

    /// `words` that give a cause as well, such as 黑方超时, are kept.
    pub fn state_result(&mut self, line: usize, result: GameResult, words: &str) {
        if words.contains(char::is_alphabetic) && !is_bare_result(words.trim()) {
            self.add_tag("Termination", words);
        }
        if self.result == GameResult::Unknown {
            self.result = result;
        } else if result != self.result && result != GameResult::Unknown {
            self.warnings.push(Fault::on_line(line, Cause::TwoResults(self.result, result)));
        }
    }

    pub fn push(&mut self, line: usize, token: Token) {
        self.depth = token.depth_after(self.depth);
        match token {
            Token::Move(..) if self.depth == 0 => self.plies += 1,
            Token::Number(number, _) if self.depth == 0 => {
                (self.is_numbered, self.last_number) = (true, number)
            }
            _ => {}
        }
        self.tokens.push((line, token));
    }

    pub fn stated_start(&self) -> Result<Position, Fault> {
        let (line, setup) = match (&self.fen, &self.setup) {
            (Some((line, fen)), _) => (*line, fen.parse().map_err(Cause::Fen)),
            (None, Some((line, pieces))) => {
                (*line, wxf::setup(pieces).and_then(|it| Ok(it.to_position()?)))
            }
            (None, None) => return Ok(Position::start()),
        };
        setup.map_err(|cause| match cause {
            Cause::Fen(FenError::Impossible(error)) if self.has_tags && self.plies == 0 => {
                Fault::on_line(line, Cause::TitleCard(error))
            }
            _ => Fault::on_line(line, cause),
        })
    }

    /// How many of `moves` can legally follow the main line.
    pub fn continues_for(&self, moves: &[Written]) -> usize {
        let all: Vec<_> = main_line(&self.tokens).chain(moves.iter().copied()).collect();
        self.stated_start().map_or(0, |start| legal_length(&start, &all).saturating_sub(self.plies))
    }
}

/// The moves outside variations.
pub fn main_line(tokens: &[(usize, Token)]) -> impl Iterator<Item = Written> {
    let mut depth = 0_usize;
    tokens.iter().filter_map(move |(_, token)| {
        depth = token.depth_after(depth);
        if let (Token::Move(written, _), 0) = (token, depth) { Some(*written) } else { None }
    })
}

/// How many of `moves` can be played from `start`, however their ranks are counted.
pub fn legal_length(start: &Position, moves: &[Written]) -> usize {
    let convention = Convention::of(moves.iter().copied());
    let length = |ranks| {
        let mut position = *start;
        let play = |written: &&Written| {
            let mv = written.resolve(&position, Convention { ranks, ..convention });
            mv.map(|mv| position.play(mv)).is_ok()
        };
        moves.iter().take_while(play).count()
    };
    length(Ranks::FromZero).max(length(Ranks::FromOne))
}
