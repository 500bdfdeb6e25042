//! What the move numbers tell. Chinese and WXF moves do not show their side, so a score in which a
//! turn is skipped can be legal and yet wrong.

use super::token::Token;
use crate::record::read::{Cause, Fault};

/// Whether the score begins as `1... 马８进７` does.
pub fn black_begins(tokens: &[(usize, Token)]) -> bool {
    let is_telling = |token: &&Token| matches!(token, Token::Number(..) | Token::Move(..));
    matches!(tokens.iter().map(|(_, token)| token).find(is_telling), Some(Token::Number(_, true)))
}

/// The first number of the main line that has one move where the number before it had two.
pub fn missing_move(tokens: &[(usize, Token)]) -> Option<Fault> {
    let (mut depth, mut number, mut moves, mut earlier_moves) = (0_usize, 0, 0, 0);
    for (line, token) in tokens {
        match *token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Move(..) if depth == 0 => moves += 1,
            Token::Number(next, _) if depth == 0 && next != number => {
                if (earlier_moves, moves) == (2, 1) && next == number + 1 {
                    return Some(Fault::on_line(*line, Cause::MissingMove(number)));
                }
                (number, earlier_moves, moves) = (next, moves, 0);
            }
            _ => {}
        }
    }
    None
}
