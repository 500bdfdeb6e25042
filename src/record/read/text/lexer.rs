//! Sorts text into kinds of line. A tag, a position or a result ends its line, and a comment
//! carries one on.

use super::phrases::{introduces_alternative, is_predicate};
use super::prose::is_advert;
use super::token::{Token, Tokens, is_gap, near, skip_gaps, starts_with_move, strip_keyword};
use super::{header, token};
use crate::record::GameResult;
use crate::record::read::results::result_for;
use crate::record::read::{Cause, Fault, Lines, MAX_GAME_BYTES, MAX_WORDS};

/// Enough for most lines.
const USUAL_TOKENS: usize = 16;

pub enum TextLine {
    Blank,
    /// A line that begins with `%`, `#` or `//`.
    Remark,
    /// A row of `=` or `-`, as comes before advertising.
    Rule,
    Tag(String, String),
    Fields(Vec<(String, String)>, String),
    Start {
        label: String,
        fen: Option<String>,
        /// Those of EPD, such as `bm h2e2;`.
        operations: Vec<(String, String)>,
    },
    /// What stands in WXF's `SETUP{ }`.
    Setup(String),
    /// WXF's `START{`.
    MovesBlock,
    /// WXF's `VAR[1]{`.
    VariationBlock(u32),
    /// A result, and whether it heads the line of its game instead of ending the game.
    Result {
        result: GameResult,
        leads: bool,
        is_caption: bool,
        text: String,
    },
    Words(Words),
}

/// A line of moves or prose.
pub struct Words {
    pub tokens: Tokens,
    pub text: String,
    /// Where each token begins in the text.
    pub starts: Vec<usize>,
}

/// What the lexer needs to know of the game so far.
#[derive(Clone, Copy)]
pub struct LexerState {
    pub has_tags: bool,
    pub in_wxf: bool,
    pub has_moves: bool,
    pub depth: usize,
}

pub struct Lexer {
    lines: Lines,
    text: String,
    /// How much of `text` is used up.
    offset: usize,
    /// A search has shown that no comment closes before this line.
    unclosed_until: usize,
}

impl Lexer {
    pub fn new(lines: Lines) -> Self {
        Self { lines, text: String::new(), offset: 0, unclosed_until: 0 }
    }

    /// The next line, with its number.
    pub fn next(&mut self, state: LexerState) -> Result<Option<(usize, TextLine)>, Fault> {
        let is_fresh = skip_gaps(self.rest()).is_empty();
        if is_fresh {
            let Some(text) = self.lines.next()? else { return Ok(None) };
            (self.text, self.offset) = (text, 0);
        }
        let number = self.lines.number();
        if let Some(rest) = strip_keyword(skip_gaps(self.rest()), "SETUP")
            && rest.trim_start().starts_with('{')
        {
            self.leave(rest.trim_start().len());
            let pieces = match self.comment('{')? {
                Token::Comment(pieces) => pieces,
                _ => "{".into(),
            };
            return Ok(Some((number, TextLine::Setup(pieces))));
        }
        let (line, left) = match classify(skip_gaps(self.rest()), is_fresh, state) {
            Some((line, rest)) => (line, rest.len()),
            None => return Ok(Some((number, self.words(state)?))),
        };
        self.leave(left);
        Ok(Some((number, line)))
    }

    pub fn may_have_bad_bytes(&self) -> bool {
        self.lines.may_have_bad_bytes()
    }

    fn rest(&self) -> &str {
        &self.text[self.offset..]
    }

    fn leave(&mut self, bytes: usize) {
        self.offset = self.text.len() - bytes;
    }

    fn words(&mut self, state: LexerState) -> Result<TextLine, Fault> {
        let (mut tokens, mut raw) = (Vec::with_capacity(USUAL_TOKENS), String::new());
        let mut has_dots = false;
        let mut starts = Vec::with_capacity(USUAL_TOKENS);
        let (mut depth, mut start, mut has_moves) = (state.depth, self.offset, false);
        loop {
            self.leave(skip_gaps(self.rest()).len());
            let (text, number) = (self.rest(), self.lines.number());
            let token_start = raw.len() + self.offset - start;
            let (token, rest) = match text.chars().next() {
                None => break,
                Some('V') if !tokens.is_empty() && split_variation_block(text).is_some() => break,
                Some('}') if state.in_wxf && depth > 0 => {
                    (Some(Token::Close), strip_keyword(&text[1..], "END").unwrap_or(&text[1..]))
                }
                Some('[') if has_moves && header::split_tag(text).is_some() => break,
                Some('}') if has_moves && is_wxf_end(text) => break,
                Some(open @ ('{' | '｛')) => {
                    raw.push_str(&self.text[start..self.offset]);
                    let comment = self.comment(open)?;
                    if let Token::Comment(text) | Token::DoubtfulComment(text) = &comment {
                        raw.push_str(text);
                    }
                    start = self.offset;
                    (Some(comment), self.rest())
                }
                Some(_) => split_token(text, state),
            };
            let left = rest.len();
            let spelled = self.text.get(self.offset..self.text.len() - left).unwrap_or_default();
            let text_is_words = spelled.contains(char::is_alphabetic);
            let is_footnote =
                spelled.starts_with(['(', '（']) && !self.text[..self.offset].ends_with(is_gap);
            let token = match token {
                Some(Token::Result(_)) if depth > 0 => Some(Token::Comment(spelled.into())),
                Some(Token::Result(_)) if text_is_words && is_note(&tokens) => {
                    Some(Token::Word(spelled.into()))
                }
                // A footnote's mark, or a figure such as the seconds that a move took.
                Some(Token::Number(..))
                    if has_moves
                        && (is_footnote
                            || (has_dots && spelled.bytes().all(|it| it.is_ascii_digit()))) =>
                {
                    Some(Token::Comment(spelled.into()))
                }
                Some(Token::Result(_)) if has_moves || is_only_marks(&tokens) => break,
                Some(Token::Word(word)) if has_moves && depth == 0 && ends_game(&word, rest) => {
                    break;
                }
                other => other,
            };
            match token {
                Some(Token::Open) => depth += 1,
                Some(Token::Close) => depth = depth.saturating_sub(1),
                Some(Token::Move(..)) => has_moves = true,
                Some(Token::Number(..)) if tokens.is_empty() => has_dots = spelled.ends_with('.'),
                _ => {}
            }
            self.leave(left);
            starts.extend(token.as_ref().map(|_| token_start));
            tokens.extend(token.map(|token| (number, token)));
            check_size(number, raw.len(), tokens.len())?;
        }
        raw.push_str(&self.text[start..self.offset]);
        Ok(TextLine::Words(Words { tokens, text: raw, starts }))
    }

    /// Reads the comment that opens here, over as many lines as it takes.
    fn comment(&mut self, open: char) -> Result<Token, Fault> {
        let close = if open == '{' { '}' } else { '｝' };
        self.offset += open.len_utf8();
        if self.lines.number() < self.unclosed_until {
            return Ok(Token::UnclosedComment);
        }
        let mut comment = String::new();
        if !self.rest().contains(close) {
            let Some(mut lines) = self.lines_to_close(open, close)? else {
                return Ok(Token::UnclosedComment);
            };
            let last = lines.pop().unwrap_or_default();
            comment.extend([self.rest(), "\n"]);
            comment.extend(lines.iter().flat_map(|line| [line, "\n"]));
            (self.text, self.offset) = (last, 0);
        }

        let mut unmatched = comment.matches(open).count();
        loop {
            let (part, rest) = self.rest().split_once(close).unwrap_or((self.rest(), ""));
            comment.push_str(part);
            unmatched += part.matches(open).count();
            let is_nested = unmatched > 0 && rest.matches([open, close]).next() == Some("}");
            self.leave(rest.len());
            match (is_nested, unmatched) {
                (false, 0) => return Ok(Token::Comment(comment)),
                (false, _) => return Ok(Token::DoubtfulComment(comment)),
                (true, _) => comment.push(close),
            }
            unmatched -= 1;
        }
    }

    /// The lines up to the one that closes a comment. If another game's tags and then one of its
    /// comments come first, the lines are put back: one missing brace must not swallow a file.
    fn lines_to_close(&mut self, open: char, close: char) -> Result<Option<Vec<String>>, Fault> {
        let (mut lines, mut size, mut past_tags) = (Vec::new(), 0, false);
        while size < MAX_GAME_BYTES / 2
            && let Some(line) = self.lines.next()?
        {
            past_tags |= header::split_tag(&line).is_some();
            let brace = line.chars().find(|&c| c == close || (c == open && past_tags));
            size += line.len() + size_of::<String>();
            lines.push(line);
            match brace {
                Some(brace) if brace == close => return Ok(Some(lines)),
                Some(_) => break,
                None => {}
            }
        }
        self.unclosed_until = self.lines.number() + usize::from(!past_tags);
        lines.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(None)
    }
}

/// Refuses a game that has grown to so many bytes and words by `line`.
pub fn check_size(line: usize, bytes: usize, words: usize) -> Result<(), Fault> {
    if bytes > MAX_GAME_BYTES {
        Err(Fault::on_line(line, Cause::GameTooLarge))
    } else if words > MAX_WORDS {
        Err(Fault::on_line(line, Cause::TooManyWords(MAX_WORDS)))
    } else {
        Ok(())
    }
}

/// Any line but one of words, and what is left of `text` after it.
fn classify(text: &str, is_fresh: bool, state: LexerState) -> Option<(TextLine, &str)> {
    const SHORTEST_RULE: usize = 3;
    if text.is_empty() || (is_fresh && text.starts_with("```")) {
        return Some((TextLine::Blank, ""));
    } else if is_fresh && ["%", "#", "//"].iter().any(|sign| text.starts_with(sign)) {
        return Some((TextLine::Remark, ""));
    } else if text.chars().all(|c| "=-_*~—─━＝ ".contains(c))
        && text.trim().chars().count() >= SHORTEST_RULE
    {
        return Some((TextLine::Rule, ""));
    } else if let Some((name, value, rest)) = header::split_tag(text) {
        return Some((TextLine::Tag(name.into(), value), rest));
    } else if let Some(rest) =
        strip_keyword(text, "START").and_then(|it| it.trim_start().strip_prefix('{'))
    {
        return Some((TextLine::MovesBlock, rest));
    } else if let Some((number, rest)) = split_variation_block(text) {
        return Some((TextLine::VariationBlock(number), rest));
    } else if is_wxf_end(text) && state.depth == 0 {
        let (result, text) = (GameResult::Unknown, String::new());
        return Some((TextLine::Result { result, leads: false, is_caption: false, text }, ""));
    }
    if state.depth == 0
        && !text.starts_with(['{', '｛'])
        && let (Some(Token::Result(result)), rest) = split_token(text, state)
    {
        let leads =
            is_fresh && (starts_with_move(rest) || header::split_start(skip_gaps(rest)).is_some());
        let is_caption = !text.starts_with(|c: char| c.is_ascii_digit() || c == '*');
        // "Draw" and 和棋 also begin sentences.
        if !is_fresh || !is_caption || leads || skip_gaps(rest).is_empty() {
            let text = text[..text.len() - rest.len()].trim_matches(['(', ')', '（', '）']).into();
            return Some((TextLine::Result { result, leads, is_caption, text }, rest));
        }
    }
    if let Some(header::Start { label, fen, rest }) = header::split_start(text) {
        let operations = header::epd_operations(rest);
        let rest = if operations.is_empty() { rest } else { "" };
        return Some((TextLine::Start { label: label.into(), fen, operations }, rest));
    }
    Some((TextLine::Fields(header::fields(text, state.in_wxf, state.has_moves)?, text.into()), ""))
}

fn split_variation_block(text: &str) -> Option<(u32, &str)> {
    let inner = text.strip_prefix("VAR")?.trim_start().strip_prefix('[')?;
    let rest = inner.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = inner[..inner.len() - rest.len()].parse().ok()?;
    Some((number, rest.strip_prefix(']')?.trim_start().strip_prefix('{')?))
}

fn is_wxf_end(text: &str) -> bool {
    text.strip_prefix('}').and_then(|rest| strip_keyword(rest.trim_start(), "END")).is_some()
}

fn ends_game(word: &str, rest: &str) -> bool {
    is_advert(word) && !starts_with_move(rest)
}

/// Whether a line so far is a note on other moves, whose outcome is not that of the game.
fn is_note(tokens: &[(usize, Token)]) -> bool {
    let is_telling = |token: &Token| matches!(token, Token::Word(it) if introduces_alternative(it) || is_predicate(it));
    matches!(tokens.first(), Some((_, Token::Word(_))))
        || tokens.iter().any(|(_, token)| is_telling(token))
}

/// Whether there are tokens, and none of them is prose.
fn is_only_marks(tokens: &[(usize, Token)]) -> bool {
    tokens.last().is_some_and(|(_, token)| !matches!(token, Token::Word(_) | Token::Result(_)))
}

const LONGEST_PARENTHESIS: usize = 600;

/// Like [`token::split`], but also for brackets and semicolons.
pub fn split_token(text: &str, state: LexerState) -> (Option<Token>, &str) {
    if let Some(rest) = text.strip_prefix([')', '）']) {
        (Some(Token::Close), rest)
    } else if let Some(inner) = text.strip_prefix(['(', '（']) {
        split_parenthesis(inner, state)
    } else if let Some(rest) = text.strip_prefix(';') {
        match !state.has_tags && starts_with_move(rest) {
            true => (None, rest),
            false => (Some(Token::Comment(rest.into())), ""),
        }
    } else if let Some(rest) = text
        .strip_prefix('#')
        .filter(|rest| !skip_gaps(rest).is_empty() && result_for(rest).is_none())
    {
        (Some(Token::Comment(rest.into())), "")
    } else if let Some(rest) = text.strip_prefix('*').filter(|rest| starts_with_move(rest)) {
        // CCBridge marks a move that has a comment so; only a whole line may start with a result.
        (rest.starts_with('\t').then_some(Token::Result(GameResult::Unknown)), rest)
    } else {
        token::split(text)
    }
}

/// A parenthesis holds a variation, a result or a remark.
fn split_parenthesis(inner: &str, state: LexerState) -> (Option<Token>, &str) {
    let end = near(inner, LONGEST_PARENTHESIS).find([')', '）', '(', '（', '{']);
    let Some(((remark, _), rest)) = end
        .map(|end| inner.split_at(end))
        .and_then(|halves| Some((halves, halves.1.strip_prefix([')', '）'])?)))
    else {
        return (Some(Token::Open), inner);
    };
    let is_numbered = matches!(token::split(skip_gaps(inner)).0, Some(Token::Number(..)));
    match remark.parse() {
        Ok(number) if state.in_wxf => return (Some(Token::VariationMark(number)), rest),
        Ok(number) if starts_with_move(rest) => return (Some(Token::Number(number, false)), rest),
        _ => {}
    }
    match result_for(remark) {
        Some(result) if state.depth == 0 => (Some(Token::Result(result)), rest),
        _ if starts_with_move(remark) || (is_numbered && remark.contains(". ")) => {
            (Some(Token::Open), inner)
        }
        _ => (Some(Token::Comment(remark.into())), rest),
    }
}
