//! The blocks of a WXF file: `SETUP{ }` for the start, and `VAR[1]{ }` for a variation.

use std::collections::HashMap;

use super::token::{Token, Tokens};
use crate::board::{Color, Piece, Point, Setup};
use crate::record::Record;
use crate::record::read::fault::excerpt;
use crate::record::read::{Cause, Damage};

/// Reads `Ra0; Ke0; kd9; MOVE 1, RED`.
pub fn setup(text: &str) -> Result<Setup, Cause> {
    let mut setup = Setup::default();
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ';' | ','));
    let (mut words, mut owner) = (words.filter(|word| !word.is_empty()).peekable(), None);
    let mut is_after_move = false;
    while let Some(word) = words.next() {
        match word.to_ascii_uppercase().as_str() {
            "MOVE" => is_after_move = true,
            side @ ("RED" | "BLACK") => {
                let color = if side == "RED" { Color::Red } else { Color::Black };
                // Before a list of pieces, it says whose they are.
                let heads_list = words.peek().is_some_and(|next| placement(next).is_some());
                if !std::mem::take(&mut is_after_move) && heads_list {
                    owner = Some(color)
                } else {
                    setup.turn = color
                }
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                setup.move_number = word.parse().map_err(|_| unreadable(word))?;
            }
            _ => {
                let (piece, point) = placement(word).ok_or_else(|| unreadable(word))?;
                let is_capital = piece.color() == Color::Red;
                let piece = owner
                    .filter(|_| is_capital)
                    .map_or(piece, |color| Piece::new(color, piece.kind()));
                if setup.board[point.index()].replace(piece).is_some() {
                    return Err(Cause::Damaged(Damage::SharedPoint(point)));
                }
            }
        }
    }
    Ok(setup)
}

fn unreadable(word: &str) -> Cause {
    Cause::Damaged(Damage::SetupWord(excerpt(word)))
}

fn placement(word: &str) -> Option<(Piece, Point)> {
    let &[letter, file, rank] = word.as_bytes() else { return None };
    // Guard and minister.
    let letter = match letter {
        b'G' | b'g' => letter - (b'g' - b'a'),
        b'M' | b'm' => letter - (b'm' - b'e'),
        other => other,
    };
    let point = Point::new(file.to_ascii_lowercase().checked_sub(b'a')?, rank.checked_sub(b'0')?)?;
    Some((Piece::from_letter(letter.into())?, point))
}

/// Moves each variation's block to its mark, where PGN would have it. One without a mark stays behind
/// the main line, and its move numbers place it.
pub fn inline_variations(tokens: Tokens) -> Tokens {
    let is_wxf =
        |token: &Token| matches!(token, Token::VariationMark(_) | Token::VariationBlock(_));
    if !tokens.iter().any(|(_, token)| is_wxf(token)) {
        return tokens;
    }
    let (main, mut blocks) = take_blocks(tokens);
    let mut by_number = HashMap::new();
    for (index, block) in blocks.iter().enumerate().rev() {
        by_number.insert(block.0, index);
    }
    let mut out = Tokens::new();
    let mut lines = vec![main.into_iter()];
    let mut unmarked = 0..blocks.len();
    loop {
        let is_shallow = lines.len() <= Record::MAX_NESTING + 1;
        match lines.last_mut().and_then(Iterator::next) {
            Some((line, Token::VariationMark(number))) => {
                match by_number.remove(&number).filter(|_| is_shallow) {
                    Some(index) => {
                        out.push((line, Token::Open));
                        let mut block = std::mem::take(&mut blocks[index].1);
                        block.push((line, Token::Close));
                        lines.push(block.into_iter());
                    }
                    None => out.push((line, Token::Comment(number.to_string()))),
                }
            }
            Some(token) => out.push(token),
            None if lines.len() > 1 => drop(lines.pop()),
            None => {
                let Some(index) = unmarked.find(|&index| !blocks[index].1.is_empty()) else {
                    return out;
                };
                let block = std::mem::take(&mut blocks[index].1);
                out.push((block[0].0, Token::Comment(String::new())));
                lines = vec![block.into_iter()];
            }
        }
    }
}

/// The main line, and each block with its number. A block may stand within another.
fn take_blocks(tokens: Tokens) -> (Tokens, Vec<(u32, Tokens)>) {
    let (mut main, mut blocks) = (Tokens::new(), Vec::<(u32, Tokens)>::new());
    // For each bracket that is open, the block that its content goes to.
    let mut open: Vec<(Option<usize>, bool)> = Vec::new();
    for (line, token) in tokens {
        let current = open.last().and_then(|it| it.0);
        let is_kept = match token {
            Token::VariationBlock(number) => {
                open.push((Some(blocks.len()), true));
                blocks.push((number, Tokens::new()));
                false
            }
            Token::Open => {
                open.push((current, false));
                true
            }
            Token::Close => open.pop().is_none_or(|(_, is_block)| !is_block),
            _ => true,
        };
        if is_kept {
            current.map_or(&mut main, |index| &mut blocks[index].1).push((line, token));
        }
    }
    (main, blocks)
}
