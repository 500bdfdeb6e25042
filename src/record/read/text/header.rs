//! Lines that come before the moves: tags, labelled fields and positions.

use percent_encoding::percent_decode_str;

use super::token::{is_gap, near, skip_gaps, starts_with_move, strip_keyword};
use crate::board::Setup;
use crate::record::read::fields::tag_for;

const QUOTES: [char; 4] = ['"', '“', '”', '＂'];
const COLONS: [char; 2] = [':', '：'];
/// In bytes. A longer line is neither a field nor the label of a position.
const LONGEST_FIELD: usize = 600;

/// Splits `[Name "value"]` from the front of `text`, forgiving quotes that are missing or extra.
pub fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let inner = text.strip_prefix('[')?.trim_start();
    let after_name = inner.trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c));
    let name = Some(&inner[..inner.len() - after_name.len()]).filter(|name| !name.is_empty())?;
    let Some(quoted) = after_name.trim_start().strip_prefix(QUOTES) else {
        tag_for(name).filter(|_| after_name.starts_with(' '))?;
        let (value, rest) = after_name.split_once(']').unwrap_or((after_name, ""));
        return Some((name, value.trim().trim_matches('\'').into(), rest));
    };

    let opens_plainly = after_name.trim_start().starts_with('"');
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(['\\', '"']) && rest.trim_end() != "\"]" {
            value.extend(chars.next());
        } else if QUOTES.contains(&c)
            && let Some(rest) = rest.trim_start().strip_prefix(']')
            && (c == '"' || !opens_plainly || rest.trim_start().is_empty())
        {
            return Some((name, value, rest));
        } else {
            value.push(c);
        }
    }
    Some((name, value.trim_end().trim_end_matches([']', '"']).into(), ""))
}

/// The fields of a line such as `红方：胡荣华  黑方：杨官璘`, or WXF's `RED  name ; 1200`.
/// The name of a field that no format knows is kept as it is.
pub fn fields(line: &str, in_wxf: bool, in_mid_game: bool) -> Option<Vec<(String, String)>> {
    if line.len() > LONGEST_FIELD {
        return None;
    } else if let Some(fields) = wxf_fields(line, in_wxf) {
        return Some(fields);
    } else if !COLONS.iter().any(|&colon| line.contains(colon)) {
        // Most lines hold moves, and one character at a time is searched for much faster.
        return None;
    }
    let (label, rest) = line.split_once(COLONS)?;
    let mut name = label.replace(char::is_whitespace, "");
    let is_label = name.chars().all(|c| c.is_alphabetic() || c == '_')
        && !rest.starts_with("//")
        && !starts_with_move(label);
    // A title may begin with a move, but `红方：炮二平五` is one.
    let labels_move = match tag_for(&name) {
        Some("Red" | "Black") => {
            in_mid_game || !rest.trim_start().starts_with(|c: char| c.is_ascii())
        }
        tag => tag.is_none(),
    };
    if name.is_empty() || !is_label || (labels_move && starts_with_move(rest)) {
        return None;
    }

    let (mut fields, mut value) = (Vec::new(), String::new());
    for word in rest.split_inclusive(char::is_whitespace) {
        let after_wide_gap = value.ends_with("  ");
        match word.split_once(COLONS) {
            Some((label, start))
                if tag_for(label).is_some() || (after_wide_gap && !label.is_ascii()) =>
            {
                let next = match (label, tag_for(&name)) {
                    ("耗时" | "用时", Some(side @ ("Red" | "Black"))) => format!("{side}Time"),
                    _ => label.into(),
                };
                fields.push((name, value));
                (name, value) = (next, start.into());
            }
            _ => value.push_str(word),
        }
    }
    fields.push((name, value));
    // CCBridge appends this to its annotator and its author, even to none.
    Some(fields.into_iter().map(|(name, value)| (name, value.replace("(Email:)", ""))).collect())
}

fn wxf_fields(line: &str, in_wxf: bool) -> Option<Vec<(String, String)>> {
    let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_format = |value: &str| value.trim().eq_ignore_ascii_case("WXF");
    let is_capitals = keyword.bytes().all(|byte| byte.is_ascii_uppercase());
    if !(in_wxf || is_capitals || is_format(value)) || value.trim_start().starts_with(COLONS) {
        return None;
    }
    let tag = if keyword.eq_ignore_ascii_case("GAME") { "Title" } else { tag_for(keyword)? };
    let mut parts = value.split(';').map(|part| part.trim().to_owned());
    let mut fields = vec![(tag.into(), parts.next()?)];
    match tag {
        "Red" | "Black" => fields.extend(parts.next().map(|rating| (format!("{tag}Elo"), rating))),
        "Event" => fields.extend(parts.next().map(|time| ("TimeControl".into(), time))),
        _ => fields[0].1 = value.trim().into(),
    }
    Some(fields)
}

/// A line that sets up a position.
pub struct Start<'a> {
    /// What stands before the position, if it is more than a keyword.
    pub label: &'a str,
    /// None for the usual start.
    pub fen: Option<String>,
    pub rest: &'a str,
}

/// Splits a FEN or `startpos`, with the keywords of UCI, from the front of `line`.
pub fn split_start(line: &str) -> Option<Start<'_>> {
    let text = strip_keyword(line, "position").map_or(line, str::trim_start);
    let (label, fen, rest) = if let Some(rest) = strip_keyword(text, "startpos") {
        ("", None, rest)
    } else if let Some((label, from_board)) = split_at_board(text) {
        let (fen, rest) = split_fen(from_board);
        (label, Some(fen), rest)
    } else {
        ("", Some(odd_fen(text)?), "")
    };

    let label = label.trim_end_matches(|c: char| is_gap(c) || ":：=\"'“".contains(c));
    let is_keyword = |word: &str| word.eq_ignore_ascii_case("fen");
    let cut = label.len().saturating_sub("fen".len());
    let label = if label.get(cut..).is_some_and(is_keyword) { &label[..cut] } else { label };
    let rest = skip_gaps(rest.trim_start_matches(['"', '\'', '”']));
    Some(Start { label: label.trim(), fen, rest: strip_keyword(rest, "moves").unwrap_or(rest) })
}

/// The operations that EPD puts after a position: `bm h2e2; id "first";`.
pub fn epd_operations(text: &str) -> Vec<(String, String)> {
    let is_opcode = |word: &str| {
        matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
            || (word.len() > 1
                && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_'))
    };
    let is_perft = text.starts_with(";D1 ");
    let (first, _) = text.split_once(' ').unwrap_or_default();
    let is_numbered_remark = first.len() == 2 && text[first.len()..].trim_start().starts_with('"');
    if !is_perft
        && (!is_opcode(first)
            || !text.contains(';')
            || (starts_with_move(text) && !is_numbered_remark))
    {
        return Vec::new();
    }
    let mut is_quoted = false;
    let operations = text.split(|c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    let operations = operations.filter_map(|operation| operation.trim().split_once(' '));
    operations.map(|(name, value)| (name.into(), value.trim().trim_matches('"').into())).collect()
}

fn split_at_board(text: &str) -> Option<(&str, &str)> {
    /// Fewer than a board has, so that a damaged one is reported.
    const FEWEST_SLASHES: usize = 6;
    let slash = near(text, LONGEST_FIELD).find('/')?;
    let is_board = |c: char| c.is_ascii_alphanumeric() || c == '/';
    let label = text[..slash].trim_end_matches(is_board);
    let board = text[label.len()..].split(|c| !is_board(c)).next()?;
    let is_position = board.matches('/').count() >= FEWEST_SLASHES
        && !board.starts_with('/')
        && !label.contains(['{', ';', '｛'])
        && !starts_with_move(label);
    is_position.then(|| text.split_at(label.len()))
}

/// The board, and as many words as can be a FEN's other fields.
fn split_fen(text: &str) -> (String, &str) {
    const FIELDS_AFTER_BOARD: usize = 5;
    let word_end = |text: &str| text.find(|c| is_gap(c) || "\"'”;{".contains(c));
    let mut end = word_end(text).unwrap_or(text.len());
    for index in 0..FIELDS_AFTER_BOARD {
        let rest = text[end..].trim_start();
        let word = &rest[..word_end(rest).unwrap_or(rest.len())];
        let is_side = word.len() == 1 || ["red", "black"].contains(&&*word.to_ascii_lowercase());
        let is_counter = word.bytes().all(|byte| byte.is_ascii_digit());
        if word.is_empty() || !(word == "-" || is_counter || (index == 0 && is_side)) {
            break;
        }
        end = text.len() - rest.len() + word.len();
    }
    (text[..end].into(), &text[end..])
}

/// A link to a position, or whatever follows the label `FEN` in place of a board.
fn odd_fen(text: &str) -> Option<String> {
    if let Some(rest) = strip_keyword(text, "fen") {
        let value = rest.trim_start_matches(|c: char| c.is_whitespace() || COLONS.contains(&c));
        return (value.len() < rest.len() && value.contains('/')).then(|| value.into());
    }
    let is_link = text.starts_with("http") && text.len() < LONGEST_FIELD;
    let link = percent_decode_str(is_link.then_some(text)?).decode_utf8_lossy();
    link.parse::<Setup>().is_ok().then(|| link.into())
}
