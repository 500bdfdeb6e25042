//! Cuts a line that mixes prose and moves into passages of one kind. Which of its moves belong to
//! the game is left to the move numbers.

use super::lexer::Words;
use super::phrases::{introduces_alternative, is_predicate};
use super::token::{Token, Tokens, is_damaged_move};

#[derive(Debug)]
pub struct Passage {
    pub text: String,
    /// Empty for prose.
    pub tokens: Tokens,
    pub context: Context,
}

/// What stands around the moves of a passage. The first is the likeliest to be part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Context {
    OwnLine,
    AmongMoves,
    InSentence,
    /// Before words such as 也很常见 or "is sharper".
    Subject,
    /// After words such as 另一种走法 or "better is".
    Alternative,
}

impl Passage {
    /// Its move number, and whether dots stand in for Red's move.
    pub fn number(&self) -> Option<(u32, bool)> {
        match self.tokens.first()?.1 {
            Token::Number(number, skips_red) => Some((number, skips_red)),
            _ => None,
        }
    }
}

/// The passages of a line whose variations are all closed. Moves at the start of a line stay plain
/// tokens if `trusts_start`.
pub fn split(words: Words, trusts_start: bool, follows_lead_in: bool) -> Tokens {
    let Words { tokens, text, starts } = words;
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|it| test(&it.1)).count();
    let (moves, prose) = (count(is_move), count(|it| matches!(it, Token::Word(_)) && !is_move(it)));
    let usual = match prose {
        0 => Context::OwnLine,
        _ if prose < moves => Context::AmongMoves,
        _ => Context::InSentence,
    };
    let bounds = bounds(&tokens);
    let is_numbered_line = matches!(tokens.first(), Some((_, Token::Number(..))));

    let (mut passages, mut is_alternative) = (Tokens::new(), follows_lead_in);
    let mut tokens = tokens.into_iter();
    for (index, &(first, is_prose)) in bounds.iter().enumerate() {
        let end = bounds.get(index + 1).map_or(starts.len(), |next| next.0);
        let from = if index == 0 { 0 } else { starts[first] };
        let (text, after) =
            text[from..].split_at(starts.get(end).copied().unwrap_or(text.len()) - from);
        let own: Tokens = tokens.by_ref().take(end - first).collect();
        let (line, is_numbered) = (own[0].0, matches!(own[0].1, Token::Number(..)));
        let is_subject = bounds.get(index + 1).is_some_and(|next| next.1) && is_predicate(after);
        if index == 0 && trusts_start && !is_prose {
            passages.extend(own);
            continue;
        }
        if is_prose {
            let ends_sentence = text.contains(['。', '.', '；', ';']);
            is_alternative = introduces_alternative(text) || (is_alternative && !ends_sentence);
        } else if is_numbered
            && index > 0
            && !bounds[index - 1].1
            && is_numbered_line
            && !follows_lead_in
        {
            is_alternative = false;
        }
        let context = match usual {
            _ if is_alternative => Context::Alternative,
            _ if is_subject => Context::Subject,
            _ if is_numbered && is_numbered_line => usual.min(Context::AmongMoves),
            _ => usual,
        };
        let tokens = if is_prose { Tokens::new() } else { own };
        passages
            .push((line, Token::Passage(Passage { text: text.into(), tokens, context }.into())));
    }
    passages
}

/// Whether a line begins with moves that are the subject of a sentence.
pub fn begins_with_subject(Words { tokens, text, starts }: &Words) -> bool {
    let first_prose = bounds(tokens).into_iter().find(|it| it.1);
    first_prose.is_some_and(|(token, _)| token > 0 && is_predicate(&text[starts[token]..]))
}

/// The index of the token with which each passage begins, and whether it is prose.
fn bounds(tokens: &[(usize, Token)]) -> Vec<(usize, bool)> {
    let (mut bounds, mut depth) = (Vec::<(usize, bool)>::new(), 0_usize);
    let mut is_after_number = false;
    for (index, (_, token)) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map(|it| &it.1);
        let was_prose = bounds.last().map(|it| it.1);
        let is_number =
            matches!(token, Token::Number(..)) && (index == 0 || next.is_some_and(is_move));
        let is_prose = match token {
            _ if depth > 0 || is_after_number => was_prose.unwrap_or(false),
            _ if is_number || is_move(token) => false,
            Token::Word(_) | Token::Result(_) | Token::Number(..) => true,
            _ => was_prose.unwrap_or(false),
        };
        if was_prose != Some(is_prose) || (is_number && depth == 0) {
            bounds.push((index, is_prose));
        }
        is_after_number = is_number;
        depth = token.depth_after(depth);
    }
    bounds
}

/// Whether a token is a move, sound or damaged.
pub fn is_move(token: &Token) -> bool {
    matches!(token, Token::Move(..)) || matches!(token, Token::Word(word) if is_damaged_move(word))
}
