//! Why there can be no such position, in Chinese.

use super::Language::Chinese;
use crate::board::{FenError, Piece, SetupError};

pub(super) fn fen_in_chinese(error: FenError) -> String {
    match error {
        FenError::NotFen => "应有10行，以“/”分隔".to_owned(),
        FenError::WesternChess => "这是国际象棋的棋盘；象棋的 FEN 有10行，每行9路".to_owned(),
        FenError::RankCount(ranks) => format!("棋盘应有10行，这里有{ranks}行"),
        FenError::RankLength(rank, points) => format!("{rank} 号横线应有9路，这里有{points}路"),
        FenError::UnknownPiece(rank, letter) => format!(
            "{rank} 号横线上的“{}”既不是棋子（KABNRCP），也不是空位数（1-9）",
            letter.escape_debug()
        ),
        FenError::UnknownSide => "走棋方应为 w、r 或 b".to_owned(),
        FenError::UnknownField => "走棋方之后只能有“-”和两个计数".to_owned(),
        FenError::Impossible(error) => in_chinese(error),
    }
}

pub(super) fn in_chinese(error: SetupError) -> String {
    let name = |piece: Piece| format!("{}的{}", Chinese.side(piece.color()), Chinese.piece(piece));
    match error {
        SetupError::NoKing(side) => format!("{}没有帅（将）", Chinese.side(side)),
        SetupError::UpsideDown(point) => {
            format!("棋盘上下颠倒：红帅在 {point}，而 FEN 应从黑方写起")
        }
        SetupError::TooMany(piece, point) => {
            format!("{}最多{}个，{point} 处多了一个", name(piece), piece.kind().full_count())
        }
        SetupError::Unreachable(piece, point) => format!("{}走不到 {point}", name(piece)),
        SetupError::DoubledPawns(piece, one, other) => {
            format!("{}未过河，不能同在一路（{one}、{other}）", name(piece))
        }
        SetupError::KingsFacing(one, other) => format!("将帅照面（{one}、{other}）"),
        SetupError::WaitingSideInCheck(piece, point) => {
            let side = Chinese.side(piece.color());
            format!("轮到{side}走，但 {point} 处的{}已可吃掉对方的帅（将）", Chinese.piece(piece))
        }
    }
}
