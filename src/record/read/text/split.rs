//! Finds where one game ends and the next begins, and which text belongs to neither.

use std::collections::VecDeque;

use super::lexer::{LexerState, TextLine, Words, check_size};
use super::passage::{self, begins_with_subject, is_move};
use super::phrases::{introduces_alternative, is_lead_in};
use super::prose::{Prose, ProseLines, Sentence};
use super::raw_game::{RawGame, legal_length, main_line};
use super::surroundings::{Surroundings, first_number};
use super::token::Token;
use crate::board::Position;
use crate::record::notation::Written;
use crate::record::read::fault::excerpt;
use crate::record::read::fields::tag_for;
use crate::record::read::{Cause, Fault, Misnumbering};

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
    /// Whether a line of moves begins a game wherever it can.
    are_openings: bool,
    /// The last line that had moves or a position.
    last_line: usize,
    /// The text of a game's only line so far, if it has prose among its moves.
    possible_title: Option<String>,
    /// Whether the last line of moves began with a number above 1.
    is_past_first_turn: bool,
    /// Whether the game began with a "1." that may be a slip for the next number of the game above.
    may_be_misnumbered: bool,
    pub may_have_bad_bytes: bool,
}

impl Splitter {
    pub fn new(are_openings: bool) -> Self {
        Self { are_openings, ..Self::default() }
    }

    pub fn state(&self) -> LexerState {
        LexerState {
            has_tags: self.game.has_tags,
            in_wxf: self.in_wxf,
            has_moves: self.game.plies > 0 && !self.game.is_ended,
            depth: self.game.depth,
        }
    }

    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { game: &self.game, pending: &self.pending }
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
            TextLine::Remark => {
                self.game.leave_out(number);
                return self.take(number, TextLine::Blank);
            }
            TextLine::MovesBlock => {
                self.in_wxf = true;
                return self.take(number, TextLine::Blank);
            }
            TextLine::VariationBlock(block) => {
                self.in_wxf = true;
                self.game.adopt_comments(&mut self.pending);
                self.game.push(number, Token::VariationBlock(block));
            }
            TextLine::Setup(pieces) => {
                self.size += pieces.len();
                if self.game.plies > 0 || self.game.fen.is_none() {
                    self.take_start(number, "", None);
                    self.game.setup = Some((number, pieces));
                }
            }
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
            TextLine::Start { label, fen, operations } => {
                self.take_start(number, &label, fen);
                self.game.is_foreign |= !operations.is_empty();
                operations
                    .iter()
                    .for_each(|(name, value)| self.game.set_field(number, name, value));
            }
            TextLine::Result { result, leads, is_caption, text } => {
                // The outcome of a line that was not played is not the game's.
                if let Some((line, Prose::Sentence(it))) = self.pending.last_mut()
                    && *line == number
                    && it.is_lead_in
                    && is_caption
                {
                    self.pending.push((number, Prose::Comment(Token::Comment(text))));
                } else {
                    self.take_result(leads, is_caption);
                    self.game.state_result(number, result, &text);
                }
            }
            TextLine::Words(words) => self.take_words(number, words),
        }
        let words = self.game.tokens.len() + self.game.warnings.len() + self.pending.len();
        check_size(number, self.size, words)
    }

    fn add_text(&mut self, number: usize, text: &str) {
        self.size += text.len();
        if self.may_have_bad_bytes && text.contains(char::REPLACEMENT_CHARACTER) {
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
        (self.game.has_start, self.last_line) = (true, number);
    }

    fn take_result(&mut self, leads: bool, is_caption: bool) {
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
        self.game.is_ended |= !leads && (self.game.plies > 0 || self.game.is_begun && !is_caption);
    }

    fn take_words(&mut self, number: usize, line: Words) {
        let Words { tokens, text, .. } = &line;
        let count = |test: fn(&Token) -> bool| tokens.iter().filter(|it| test(&it.1)).count();
        let moves = count(|token| matches!(token, Token::Move(..)));
        let words = count(|token| matches!(token, Token::Word(_) | Token::Result(_)));
        let is_in_play = self.game.plies > 0 && !self.game.is_ended;
        if count(|token| !matches!(token, Token::Number(..))) == 0 {
            // A date or a page number says nothing of where a game ends.
            if text.contains(char::is_alphanumeric) {
                self.game.leave_out(number);
            }
        } else if (words > 0 && !self.surroundings().holds_moves(tokens, text, moves, words))
            || (is_in_play && moves + words > 0 && self.surroundings().is_aside(&line, words))
        {
            self.take_sentence(number, line, moves);
        } else if moves + words == 0 && !is_in_play && self.game.depth == 0 {
            self.size += text.len();
            let comments = line.tokens.into_iter().filter(|(_, token)| token.is_comment());
            self.pending.extend(comments.map(|(line, token)| (line, Prose::Comment(token))));
        } else {
            self.take_moves(number, line, moves, words);
        }
    }

    fn take_moves(&mut self, number: usize, line: Words, moves: usize, words: usize) {
        // A first line such as "C2.5 openings, part 3" proves to be a title when the numbers begin.
        if let Some(title) =
            self.possible_title.take().filter(|_| first_number(&line.tokens) == Some(1))
        {
            self.game = RawGame {
                tags: std::mem::take(&mut self.game.tags),
                is_begun: true,
                ..RawGame::default()
            };
            self.game.set_field(number, "Title", &title);
        } else if moves > 0 && self.starts_game(&line.tokens) {
            let may_be_misnumbered = self.is_past_first_turn
                && !self.game.is_ended
                && self.pending.is_empty()
                && self.game.continues_for(&Vec::from_iter(main_line(&line.tokens))) == moves;
            self.pending = self.end_game();
            self.may_be_misnumbered = may_be_misnumbered;
        }
        self.is_past_first_turn = first_number(&line.tokens) > Some(1);
        if words > 0
            && !self.game.is_begun
            && self.pending.is_empty()
            && first_number(&line.tokens).is_none()
        {
            self.possible_title = Some(line.text.clone());
        }
        if self.game.plies == 0 {
            self.game.adopt_heading(&mut self.pending)
        } else {
            self.game.adopt_comments(&mut self.pending)
        }
        self.last_line = number;
        self.game.is_foreign |= self.in_wxf;
        self.add_text(number, &line.text);
        let in_comment = |(_, token): &(usize, Token)| {
            if let Token::Comment(it) = token { it.matches('<').count() } else { 0 }
        };
        let has_markup = line.text.matches('<').count() > line.tokens.iter().map(in_comment).sum();
        if has_markup {
            self.game.leave_out(number);
        }
        self.game.is_ended &= self.game.depth > 0;
        let is_numbered = self.game.is_numbered || first_number(&line.tokens).is_some();
        let is_prose_on_moves = |(_, token): &(usize, Token)| matches!(token, Token::Word(it) if introduces_alternative(it));
        let is_split = words > 0 && (is_numbered || line.tokens.iter().any(is_prose_on_moves));
        let tokens = if is_split && self.surroundings().is_in_main_line(&line.tokens) {
            // "12. C2.5 is the main line" may be a note on a move that stands elsewhere.
            let is_sentence =
                is_numbered && words > moves.max(1) && moves > 0 && self.game.plies > 0;
            passage::split(line, !is_sentence, false)
        } else {
            line.tokens
        };
        tokens.into_iter().for_each(|(line, token)| self.game.push(line, token));
    }

    fn take_sentence(&mut self, number: usize, line: Words, moves: usize) {
        self.size += line.text.len();
        let is_in_play = self.game.plies > 0 && !self.game.is_ended;
        let (text, follows_lead_in) = (line.text.clone(), self.surroundings().follows_lead_in());
        let is_prose = |token: &Token| matches!(token, Token::Word(_)) && !is_move(token);
        let has_moves = line.tokens.iter().any(|(_, token)| is_move(token));
        let is_moves_only =
            is_in_play && has_moves && !line.tokens.iter().any(|(_, token)| is_prose(token));
        let is_lead_in =
            if moves == 0 { is_lead_in(&text) } else { is_moves_only && follows_lead_in };
        let mut passages = Vec::new();
        if is_in_play
            && has_moves
            && self.game.is_numbered
            && self.surroundings().is_in_main_line(&line.tokens)
        {
            passages = passage::split(line, false, follows_lead_in);
        } else if is_moves_only || (is_in_play && begins_with_subject(&line)) {
            self.game
                .warnings
                .push(Fault::on_line(number, Cause::MovesInProse(excerpt(text.trim()))));
        }
        let sentence = Sentence { text, moves, passages, is_lead_in, is_moves_only };
        self.pending.push((number, Prose::Sentence(sentence)));
    }

    fn starts_game(&mut self, tokens: &[(usize, Token)]) -> bool {
        let game = &self.game;
        let first = tokens.iter().find(|(_, token)| !token.is_comment());
        let is_opening = || {
            let moves: Vec<Written> = main_line(tokens).collect();
            let is_afresh = matches!(first, Some((_, Token::Number(1, false) | Token::Move(..))));
            is_afresh
                && (game.tags.iter().next().is_none()
                    || moves.iter().all(|mv| matches!(mv, Written::Algebraic(_))))
                && (legal_length(&Position::start(), &moves) == moves.len()
                    || game.continues_for(&moves) < moves.len())
        };
        let is_new_line = tokens[0].0 > self.last_line && (game.plies > 0 || game.has_start);
        match first {
            _ if game.depth > 0 => false,
            _ if self.are_openings && !game.has_tags && is_new_line && is_opening() => true,
            Some((_, Token::Number(number, _))) => {
                *number == 1
                    && (game.is_ended || (game.plies > 1 && !self.surroundings().follows_lead_in()))
            }
            _ if game.is_ended || (game.plies > 0 && self.surroundings().follows_heading()) => true,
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
        if std::mem::take(&mut self.may_be_misnumbered)
            && self.game.last_number == 1
            && let Some(&(line, _)) = self.game.tokens.first()
        {
            self.game.tokens.insert(0, (line, Token::Misnumbered(Misnumbering::Repeated(1))));
        }
        (self.size, self.possible_title) = (0, None);
        self.ready.push_back(std::mem::take(&mut self.game));
        outside
    }

    /// Passes over a title above the tags or advertising after the game.
    fn ignore(&mut self, pending: ProseLines) {
        let game = self.ready.back_mut().unwrap_or(&mut self.game);
        for (line, prose) in pending {
            if prose.is_text() {
                game.leave_out(line);
            }
            match prose {
                Prose::Sentence(Sentence { moves: 2.., .. }) => {
                    game.warnings.push(Fault::on_line(line, Cause::IgnoredMoves));
                }
                Prose::Comment(token) => game.push(line, token),
                _ => {}
            }
        }
    }
}
