//! Without move numbers, only the laws of the game can tell a move with a comment from a note that
//! begins with a move.

use std::ops::Range;

use super::passage::is_move;
use super::raw_game::{legal_length, main_line};
use super::token::{Token, Tokens};
use crate::board::Position;
use crate::record::read::Misnumbering;

/// Each costs a replay of the game.
const LINES_TRIED: usize = 20;

/// Cuts the game at the first line of moves and prose, unless one such line was surely played:
/// the first of the game, or one that later moves depend on.
pub fn cut_at_doubtful_line(tokens: &mut Tokens, start: &Position) {
    let lines = lines_with_prose(tokens);
    let Some(first) = lines.first() else { return };
    let moves: Vec<_> = main_line(tokens).collect();
    let legal = legal_length(start, &moves);
    let plies =
        |line: &Range<usize>| [line.start, line.end].map(|end| main_line(&tokens[..end]).count());
    let was_played = |line: &Range<usize>| {
        let [from, to] = plies(line);
        let without = [&moves[..from], &moves[to..]].concat();
        from == 0 || legal > legal_length(start, &without) + to - from
    };
    // An illegal move is named by the replay.
    if legal >= plies(first)[1] && !lines.iter().take(LINES_TRIED).any(was_played) {
        let cut = (tokens[first.start].0, Token::Misnumbered(Misnumbering::MovesOrNote));
        tokens.insert(first.start, cut);
    }
}

/// The lines of the main line that begin with a move and end in prose.
fn lines_with_prose(tokens: &Tokens) -> Vec<Range<usize>> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for line in tokens.chunk_by(|a, b| a.0 == b.0) {
        let last = &line[line.len() - 1].1;
        let ends_in_prose = matches!(last, Token::Word(_)) && !is_move(last);
        if depth == 0 && matches!(line[0].1, Token::Move(..)) && ends_in_prose {
            found.push(start..start + line.len());
        }
        start += line.len();
        depth = line.iter().fold(depth, |depth, (_, token)| token.depth_after(depth));
    }
    found
}
