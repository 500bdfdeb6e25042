//! Finds where one game ends and the next begins, and which text belongs to neither.

use std::collections::VecDeque;

use super::lexer::{LexerState, TextLine, check_size};
use super::prose::{Prose, ProseLines};
use super::raw_game::{RawGame, legal_length, main_line};
use super::token::{Token, is_damaged_move, is_gap, skip_gaps};
use crate::board::Position;
use crate::record::GameResult;
use crate::record::notation::Written;
use crate::record::read::fields::tag_for;
use crate::record::read::{Cause, Fault};

/// So many legal moves from the start are no accident.
const SURE_OPENING: usize = 4;
/// Past this length a game is not replayed to see whether a line continues it.
const LONGEST_REPLAY: usize = 1000;

#[derive(Default)]
pub struct Splitter {
    game: RawGame,
    pending: ProseLines,
    ready: VecDeque<RawGame>,
    /// The bytes of text since the last game.
    size: usize,
    in_wxf: bool,
    has_a_game_to_a_line: bool,
}

impl Splitter {
    pub fn state(&self) -> LexerState {
        LexerState { has_tags: self.game.has_tags, in_wxf: self.in_wxf, depth: self.game.depth }
    }

    pub fn pop(&mut self) -> Option<RawGame> {
        self.ready.pop_front()
    }

    pub fn finish(&mut self) {
        let outside = self.end_game();
        self.ignore(outside);
    }

    /// Stops at a fault. The game in hand is kept only if it was complete.
    pub fn abandon(&mut self) {
        if self.game.is_ended {
            self.finish();
        }
    }

    pub fn take(&mut self, number: usize, line: TextLine) -> Result<(), Fault> {
        match line {
            TextLine::Blank if matches!(self.pending.last(), Some((_, Prose::Blank))) => {}
            TextLine::Blank => self.pending.push((number, Prose::Blank)),
            TextLine::Rule => self.pending.push((number, Prose::Rule)),
            TextLine::Tag(name, value) => {
                self.take_tag(number, &name, &value);
                self.size += name.len();
                self.add_text(number, &value);
            }
            TextLine::Fields(fields, text) => {
                self.in_wxf |= fields[0].0 == "Format";
                self.size += text.len();
                self.pending.push((number, Prose::Fields(fields, text)));
            }
            TextLine::Start { label, fen } => self.take_start(number, &label, fen),
            TextLine::Result { result, leads, is_caption } => {
                self.take_result(number, result, leads, is_caption);
            }
            TextLine::Words(tokens, text) => self.take_words(number, tokens, text),
        }
        let words = self.game.tokens.len() + self.game.warnings.len() + self.pending.len();
        check_size(number, self.size, words)
    }

    fn add_text(&mut self, number: usize, text: &str) {
        self.size += text.len();
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.game.warnings.push(Fault::on_line(number, Cause::BadEncoding));
        }
    }

    fn take_tag(&mut self, number: usize, name: &str, value: &str) {
        let game = &self.game;
        let is_repeated = match tag_for(name) {
            Some("FEN") => game.has_start,
            _ if name.eq_ignore_ascii_case("Game") => !self.pending.is_empty(),
            tag => game.tags.get(tag.unwrap_or(name)).is_some() && !self.pending.is_empty(),
        };
        if game.plies > 0 || game.is_ended || (is_repeated && game.has_tags) {
            self.finish();
        }
        let above = std::mem::take(&mut self.pending);
        self.ignore(above);
        (self.game.has_tags, self.game.is_begun) = (true, true);
        self.game.set_field(number, name, value);
    }

    fn take_start(&mut self, number: usize, label: &str, fen: Option<String>) {
        if self.game.plies > 0 || self.game.is_ended || self.game.has_start {
            self.pending = self.end_game();
        }
        self.game.adopt_heading(&mut self.pending);
        if label.contains(char::is_alphabetic) && self.game.tags.get("Title").is_none() {
            self.game.tags.set("Title", label);
        }
        self.game.fen = fen.map(|fen| (number, fen));
        self.game.has_start = true;
    }

    fn take_result(&mut self, number: usize, result: GameResult, leads: bool, is_caption: bool) {
        let has_heading = self.pending.iter().any(|(_, prose)| prose.is_known_field());
        if leads || (self.game.is_ended && has_heading) {
            if self.game.plies > 0 || self.game.is_ended || self.game.has_start {
                self.pending = self.end_game();
            }
            self.game.adopt_heading(&mut self.pending);
        } else if self.game.plies > 0 {
            if !self.game.is_ended {
                self.game.adopt_comments(&mut self.pending);
            }
        } else if has_heading || self.game.is_begun {
            self.game.adopt_heading(&mut self.pending);
        }
        self.game.state_result(number, result);
        self.game.is_ended |= !leads && (self.game.plies > 0 || self.game.is_begun && !is_caption);
    }

    fn take_words(&mut self, number: usize, tokens: Vec<(usize, Token)>, text: String) {
        let count = |test: fn(&Token) -> bool| tokens.iter().filter(|it| test(&it.1)).count();
        let moves = count(|token| matches!(token, Token::Move(..)));
        let words = count(|token| matches!(token, Token::Word(_) | Token::Result(_)));
        let is_in_play = self.game.plies > 0 && !self.game.is_ended;
        if words > 0 && !self.holds_moves(&tokens, &text, moves, words) {
            self.size += text.len();
            self.pending.push((number, Prose::Sentence { text, mentions_moves: moves > 1 }));
        } else if count(|token| !matches!(token, Token::Number(..))) == 0 {
            // A date or a page number says nothing of where a game ends.
        } else if moves + words == 0 && !is_in_play {
            self.size += text.len();
            let comments = tokens.into_iter().filter(|(_, token)| token.is_comment());
            self.pending.extend(comments.map(|(line, token)| (line, Prose::Comment(token))));
        } else {
            if moves > 0 && self.starts_game(&tokens) {
                self.pending = self.end_game();
            }
            if self.game.plies == 0 {
                self.game.adopt_heading(&mut self.pending)
            } else {
                self.game.adopt_comments(&mut self.pending)
            }
            self.add_text(number, &text);
            self.game.is_ended = false;
            tokens.into_iter().for_each(|(line, token)| self.game.push(line, token));
        }
    }

    /// Whether a line with words that are not moves is part of the score rather than prose.
    fn holds_moves(
        &self,
        tokens: &[(usize, Token)],
        text: &str,
        moves: usize,
        words: usize,
    ) -> bool {
        let game = &self.game;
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
            (Some(Token::Word(word)), next) => {
                moves > words
                    || moves == words && is_damaged_move(word) && !game.is_ended
                    || is_in_play && next.is_none() && is_damaged_move(word)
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

    fn starts_game(&mut self, tokens: &[(usize, Token)]) -> bool {
        let game = &self.game;
        let first = tokens.iter().find(|(_, token)| !token.is_comment());
        match first {
            _ if game.depth > 0 => false,
            Some((_, Token::Number(number, _))) => {
                *number == 1 && (game.plies > 1 || game.is_ended)
            }
            _ if game.is_ended => true,
            _ if game.has_tags || game.is_numbered => false,
            _ if !(1..LONGEST_REPLAY).contains(&game.plies) => {
                self.has_a_game_to_a_line && game.plies > 0
            }
            _ => {
                // Nothing but the moves can tell a game to a line from one game wrapped.
                let moves: Vec<Written> = main_line(tokens).collect();
                if self.has_a_game_to_a_line {
                    return game.continues_for(&moves) < moves.len();
                }
                let afresh = legal_length(&Position::start(), &moves);
                self.has_a_game_to_a_line = afresh >= moves.len().clamp(2, SURE_OPENING)
                    && afresh > game.continues_for(&moves);
                self.has_a_game_to_a_line
            }
        }
    }

    /// Closes the game in hand, and returns the lines of prose that are not part of it.
    fn end_game(&mut self) -> ProseLines {
        if !self.game.is_begun {
            return std::mem::take(&mut self.pending);
        }
        let outside = self.game.adopt_ending(&mut self.pending);
        self.size = 0;
        self.ready.push_back(std::mem::take(&mut self.game));
        outside
    }

    /// Passes over a title above the tags or advertising after the game.
    fn ignore(&mut self, pending: ProseLines) {
        let game = self.ready.back_mut().unwrap_or(&mut self.game);
        for (line, prose) in pending {
            match prose {
                Prose::Sentence { mentions_moves: true, .. } => {
                    game.warnings.push(Fault::on_line(line, Cause::IgnoredMoves));
                }
                Prose::Comment(token) => game.push(line, token),
                _ => {}
            }
        }
    }
}
