//! The words of move text.

use arrayvec::ArrayString;

use super::passage::Passage;
use super::signs::{is_ornament, split_clock, split_glyph, split_number};
use crate::record::notation::{Written, is_damaged_chinese, narrow};
use crate::record::read::Misnumbering;
use crate::record::read::results::result_for;
use crate::record::{GameResult, Glyph};

/// Room for any move, even in full-width letters.
type MoveText = ArrayString<32>;

/// Each with the number of its line.
pub type Tokens = Vec<(usize, Token)>;

#[derive(Debug)]
pub enum Token {
    /// A move number, and whether dots after it stand in for Red's move.
    Number(u32, bool),
    Move(Written, MoveText),
    Result(GameResult),
    Glyph(Glyph),
    Comment(String),
    /// A comment with another opening brace in it.
    DoubtfulComment(String),
    UnclosedComment,
    Open,
    Close,
    /// In WXF: `(1)`, which marks the place of the block `VAR[1]{`, and the start of that block.
    VariationMark(u32),
    VariationBlock(u32),
    /// Text that is moves if the move numbers need it, and else a comment.
    Passage(Box<Passage>),
    /// The main line cannot be trusted from here on.
    Misnumbered(Misnumbering),
    /// Anything else: prose, or a damaged move.
    Word(String),
}

pub fn is_gap(c: char) -> bool {
    match c {
        'a'..='z' | '0'..='9' => false,
        ','
        | '|'
        | '"'
        | '，'
        | '、'
        | '。'
        | '；'
        | '…'
        | '\u{200b}'..='\u{200d}'
        | '\u{feff}' => true,
        _ => c.is_whitespace() || c.is_control(),
    }
}

/// Skips gaps, and the tags and spaces of a web page.
pub fn skip_gaps(mut text: &str) -> &str {
    const LONGEST_HTML_TAG: usize = 200;
    loop {
        text = text.trim_start_matches(is_gap);
        let end = match text.as_bytes() {
            [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => near(text, LONGEST_HTML_TAG).find('>'),
            [b'&', b'n', b'b', b's', b'p', b';', ..] => text.find(';'),
            _ => None,
        };
        let Some(end) = end else { return text };
        text = &text[end + 1..];
    }
}

/// The first `reach` bytes, so that a long line is not searched over and over.
pub fn near(text: &str, reach: usize) -> &str {
    &text[..text.floor_char_boundary(reach)]
}

pub fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = text.split_at_checked(keyword.len())?;
    word.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// Whether `text` begins with a move, numbered or not.
pub fn starts_with_move(text: &str) -> bool {
    let text = skip_gaps(text.trim_start_matches(|c| is_gap(c) || c == ';'));
    let after_number = split_number(text).map_or(text, |(_, rest)| rest);
    let after_dots = after_number.trim_start_matches(|c| is_gap(c) || narrow(c) == '.');
    Written::scan(text).or_else(|| Written::scan(after_dots)).is_some()
}

/// Splits the first token from `text`, which is neither empty nor a bracket. Labels and stray
/// punctuation give no token.
pub fn split(text: &str) -> (Option<Token>, &str) {
    if let Some((clock, rest)) = split_clock(text) {
        return (Some(Token::Comment(clock.into())), rest);
    }
    let number = split_number(text);
    // `12.5` is a move too, but a number and a gap never are.
    if number.is_none_or(|(_, rest)| !rest.starts_with(' '))
        && let Some((written, length)) = Written::scan(text).or_else(|| scan_joined(text))
    {
        let (spelled, rest) = text.split_at(length);
        return (Some(Token::Move(written, MoveText::from(spelled).unwrap_or_default())), rest);
    }
    if let Some((number, rest)) = number.filter(|&(number, _)| number > 0) {
        let skips_red = ["..", "．．", "…"].iter().any(|dots| rest.trim_start().starts_with(dots));
        return (Some(Token::Number(number, skips_red)), rest);
    }
    if let Some((glyph, rest)) = split_glyph(text) {
        return (Some(Token::Glyph(glyph)), rest);
    }
    let undotted = text.trim_start_matches(['.', '．']);
    if undotted.len() < text.len() {
        return (None, undotted);
    }
    let bare = text.trim_start_matches(is_ornament);
    if bare.len() < text.len() && (starts_with_move(bare) || split_number(bare).is_some()) {
        return (None, bare);
    }

    // A result may take several words, if nothing follows them.
    if let Some(result) = result_for(text) {
        return (Some(Token::Result(result)), "");
    }
    let first = text.chars().next().map_or(0, char::len_utf8);
    let ends_word = |c| is_gap(c) || matches!(narrow(c), '(' | ')' | '{' | '}' | '[' | ';' | '<');
    let mut end = first;
    for c in text[first..].chars().take_while(|&c| !ends_word(c)) {
        end += c.len_utf8();
        if narrow(c) == ':' && starts_with_move(&text[end..]) {
            let (label, rest) = text.split_at(end);
            return ((!is_label_of_moves(label)).then(|| Token::Word(label.into())), rest);
        }
    }
    let (word, rest) = text.split_at(end);
    let token = match result_for(word) {
        Some(result) => Some(Token::Result(result)),
        None if !word.is_ascii() && is_label_of_moves(word) && starts_with_move(rest) => None,
        None if word.chars().all(|c| c != '?' && narrow(c).is_ascii_punctuation()) => None,
        None => Some(Token::Word(word.into())),
    };
    (token, rest)
}

/// Whether a word with its colon only says that moves follow, or whose they are.
fn is_label_of_moves(word: &str) -> bool {
    const LABELS: &str = "红 紅 黑 红方 紅方 黑方 红棋 紅棋 黑棋 着法 著法 招法 走法 棋谱 棋譜 主变 主變 \
                          red black white r b w moves move game pv";
    let label = word.trim_end_matches([':', '：']);
    LABELS.split(' ').any(|known| known.eq_ignore_ascii_case(label))
}

/// The first of several ICCS moves with nothing between them, as in `h2e2h9g7`.
fn scan_joined(text: &str) -> Option<(Written, usize)> {
    const MOVE: usize = "h2e2".len();
    let is_point = |point: &[u8]| matches!(point, [b'a'..=b'i' | b'A'..=b'I', b'0'..=b'9']);
    let is_joined = text.as_bytes().get(..2 * MOVE)?.chunks(2).all(is_point);
    Written::scan(text.get(..MOVE).filter(|_| is_joined)?)
}

/// Whether a word was surely meant as a move.
pub fn is_damaged_move(word: &str) -> bool {
    const LONGEST: usize = 7;
    let narrowed: String = word.chars().take(LONGEST + 1).map(narrow).collect();
    let has = |test: fn(&u8) -> bool| narrowed.as_bytes().iter().any(test);
    narrowed.chars().count() <= LONGEST
        && (word.contains(char::REPLACEMENT_CHARACTER)
            || match narrowed.is_ascii() {
                true => {
                    (has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic))
                        || is_misread_by_ocr(&narrowed)
                }
                false => is_damaged_chinese(word),
            })
}

/// `Rl.Z` or `P+l`: a move in letters whose digits have become letters too.
fn is_misread_by_ocr(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'A'..=b'Z', _, b'+' | b'-' | b'.' | b'=' | b'/', _] | [b'A'..=b'Z', b'+' | b'=', _]
    )
}

impl Token {
    /// The number of open variations after this token.
    pub fn depth_after(&self, depth: usize) -> usize {
        match self {
            Self::Open | Self::VariationBlock(_) => depth + 1,
            Self::Close => depth.saturating_sub(1),
            _ => depth,
        }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::DoubtfulComment(_) | Self::UnclosedComment)
    }
}
