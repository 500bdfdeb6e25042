//! The tokens whose meaning depends on the game so far: brackets, semicolons and stars.

use super::lexer::Context;
use super::token::{self, Token, near, skip_gaps, starts_with_move};
use crate::record::GameResult;
use crate::record::read::fields::result_for;

const LONGEST_PARENTHESIS: usize = 600;

/// Like [`token::split`], but also for brackets and semicolons.
pub fn split_token(text: &str, context: Context) -> (Option<Token>, &str) {
    if let Some(rest) = text.strip_prefix([')', '）']) {
        (Some(Token::Close), rest)
    } else if let Some(inner) = text.strip_prefix(['(', '（']) {
        split_parenthesis(inner, context)
    } else if let Some(rest) = text.strip_prefix(';') {
        match !context.has_tags && starts_with_move(rest) {
            true => (None, rest),
            false => (Some(Token::Comment(rest.into())), ""),
        }
    } else if let Some(rest) = text.strip_prefix('*').filter(|rest| starts_with_move(rest)) {
        // CCBridge marks a move that has a comment so; only a whole line may start with a result.
        (rest.starts_with('\t').then_some(Token::Result(GameResult::Unknown)), rest)
    } else {
        token::split(text)
    }
}

/// A parenthesis holds a variation, a result or a remark.
fn split_parenthesis(inner: &str, context: Context) -> (Option<Token>, &str) {
    let end = near(inner, LONGEST_PARENTHESIS).find([')', '）', '(', '（', '{']);
    let Some(((remark, _), rest)) = end
        .map(|end| inner.split_at(end))
        .and_then(|halves| Some((halves, halves.1.strip_prefix([')', '）'])?)))
    else {
        return (Some(Token::Open), inner);
    };
    let is_numbered = matches!(token::split(skip_gaps(inner)).0, Some(Token::Number(..)));
    if let Ok(number) = remark.parse()
        && starts_with_move(rest)
    {
        return (Some(Token::Number(number, false)), rest);
    }
    match result_for(remark) {
        Some(result) if context.depth == 0 => (Some(Token::Result(result)), rest),
        _ if starts_with_move(remark) || (is_numbered && remark.contains(". ")) => {
            (Some(Token::Open), inner)
        }
        _ => (Some(Token::Comment(remark.into())), rest),
    }
}
