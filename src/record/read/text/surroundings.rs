//! Tells a line of moves from a line of prose, by its words and by what stands above it.

use super::lexer::Words;
use super::passage::{begins_with_subject, is_move};
use super::phrases::{introduces_alternative, is_heading};
use super::prose::Prose;
use super::raw_game::RawGame;
use super::token::{Token, is_damaged_move, is_gap, skip_gaps};
use crate::record::notation::is_misspelt_chinese;

/// The game so far, and the lines without moves that have come since.
pub struct Surroundings<'a> {
    pub game: &'a RawGame,
    pub pending: &'a [(usize, Prose)],
}

impl Surroundings<'_> {
    /// Whether a line in mid-game may well be a note, although it begins with moves or has many.
    pub fn is_aside(&self, line: &Words, words: usize) -> bool {
        let Words { tokens, text, .. } = line;
        if !self.is_in_main_line(tokens) || (words == 0 && self.follows_heading()) {
            return false;
        } else if words > 0 && begins_with_subject(line) {
            return true;
        } else if let Some(number) = first_number(tokens) {
            // An alternative goes on to a further number only from a numbered line just above.
            let ends_alternative = match self.pending {
                [.., (_, Prose::Sentence(it)), (_, Prose::Blank)] => it.is_moves_only,
                [.., (_, Prose::Sentence(it))] => {
                    it.is_moves_only && !it.text.starts_with(char::is_numeric)
                }
                _ => false,
            };
            return number > self.game.last_number && self.follows_lead_in() && !ends_alternative;
        }
        if self.game.is_numbered {
            let has_number = tokens.iter().any(|(_, token)| matches!(token, Token::Number(..)));
            let follows_text = self.pending.iter().rev().take(2).any(|(_, prose)| prose.is_text());
            return words > 0 || (follows_text && !has_number);
        }
        let first_move = tokens.iter().find_map(|(_, token)| match token {
            Token::Move(_, spelled) => text.find(spelled.as_str()),
            _ => None,
        });
        let is_led_in = |start| words > 0 && introduces_alternative(&text[..start]);
        first_move.is_some_and(|start| self.follows_lead_in() || is_led_in(start))
    }

    /// Whether a line begins and ends outside any variation.
    pub fn is_in_main_line(&self, tokens: &[(usize, Token)]) -> bool {
        let is_unclosed = |token: &Token| matches!(token, Token::UnclosedComment);
        self.game.depth == 0
            && tokens.iter().fold(0, |depth, (_, token)| token.depth_after(depth)) == 0
            && !tokens.iter().any(|(_, token)| is_unclosed(token))
    }

    pub fn follows_heading(&self) -> bool {
        let mut last = self.pending.iter().rev().take(2);
        last.any(|(_, prose)| matches!(prose, Prose::Sentence(it) if is_heading(&it.text)))
    }

    pub fn follows_lead_in(&self) -> bool {
        match self.pending {
            [.., (_, prose), (_, Prose::Blank)] | [.., (_, prose)] => prose.is_lead_in(),
            [] => false,
        }
    }

    /// Whether a line with words that are not moves is part of the score rather than prose.
    pub fn holds_moves(
        &self,
        tokens: &[(usize, Token)],
        text: &str,
        moves: usize,
        words: usize,
    ) -> bool {
        let game = self.game;
        let is_in_play = (game.plies > 0 || game.has_tags || game.has_start) && !game.is_ended;
        let mut telling = tokens
            .iter()
            .map(|it| &it.1)
            .filter(|token| matches!(token, Token::Number(..) | Token::Move(..) | Token::Word(_)));
        match (telling.next(), telling.next()) {
            _ if game.depth > 0 && game.has_tags => true,
            (Some(Token::Number(..)), Some(Token::Move(..))) => true,
            (Some(Token::Number(number, _)), Some(Token::Word(word))) => {
                let is_due = (*number as usize).abs_diff(game.plies / 2 + 1) <= 1;
                moves >= words
                    || is_damaged_move(word) && (is_in_play || *number == 1)
                    || is_in_play && is_due && words <= 2 && !self.has_end_mark()
            }
            (Some(Token::Move(_, first)), _) => {
                let after = skip_gaps(text).strip_prefix(first.as_str()).unwrap_or_default();
                let stands_alone = after.is_empty() || after.starts_with(is_gap);
                let is_due = is_in_play && (game.has_tags || !game.is_numbered);
                moves > words || stands_alone && (is_due || self.is_damaged_list(tokens))
            }
            (Some(Token::Word(word)), _) => {
                let are_all_moves =
                    tokens.iter().all(|it| is_move(&it.1) || !matches!(it.1, Token::Word(_)));
                moves > words
                    || !game.is_ended && is_misspelt_chinese(word) && (are_all_moves || is_in_play)
                    || is_in_play && are_all_moves
                    || moves == words && is_damaged_move(word) && !game.is_ended
            }
            _ => moves > words,
        }
    }

    fn has_end_mark(&self) -> bool {
        const LINES_LOOKED_AT: usize = 20;
        self.pending.iter().take(LINES_LOOKED_AT).any(|(_, prose)| prose.ends_game())
    }

    /// Whether each word of a line could be a move gone wrong.
    fn is_damaged_list(&self, tokens: &[(usize, Token)]) -> bool {
        let is_prose = |token: &Token| matches!(token, Token::Word(word) if !is_damaged_move(word) && !word.is_ascii());
        !self.game.is_ended && !tokens.iter().any(|(_, token)| is_prose(token))
    }
}

pub fn first_number(tokens: &[(usize, Token)]) -> Option<u32> {
    let (_, first) = tokens.iter().find(|(_, token)| !token.is_comment())?;
    if let Token::Number(number, _) = first { Some(*number) } else { None }
}
