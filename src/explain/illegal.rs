//! Why a move cannot be played, or a position cannot exist.

use super::Language;
use super::Language::Chinese;
use crate::board::{FenError, IllegalMove, Piece, PieceKind, Position, SetupError};
use crate::record::NotationError;

/// Names the move written as `text`, its number, and the rule that it breaks in `position`.
pub(crate) fn unplayable_move(
    language: Language,
    position: &Position,
    text: &str,
    error: NotationError,
) -> String {
    let turn = language.turn(position);
    let cause = match (language, error) {
        (Language::English, NotationError::Illegal(_, fault)) => format!("is illegal: {fault}"),
        (Language::English, _) => format!("cannot be played: {error}"),
        _ => unreadable_in_chinese(error),
    };
    language.pick(format!("{turn}, `{text}`, {cause}"), format!("{turn}“{text}”{cause}"))
}

pub(super) fn unreadable_in_chinese(error: NotationError) -> String {
    match error {
        NotationError::Illegal(_, fault) => format!("不合规则：{}", in_chinese(fault)),
        NotationError::NotAMove => "无法识别，应写作 h2e2、C2.5 或 炮二平五".to_owned(),
        NotationError::NoSuchPiece(_) => "不合规则：该处没有这个棋子".to_owned(),
        NotationError::NoSuchMove(_) => "不合规则：这个棋子不能这样走".to_owned(),
        NotationError::Ambiguous(one, other) => format!("有歧义：可指 {one} 或 {other}"),
    }
}

pub(super) fn in_chinese(fault: IllegalMove) -> String {
    let language = Language::Chinese;
    match fault {
        IllegalMove::NoPiece(point) => format!("{point} 处没有棋子"),
        IllegalMove::NotItsTurn(piece, point) => {
            let (owner, mover) = (language.side(piece.color()), language.side(!piece.color()));
            format!("{point} 处是{owner}的{}，现在轮到{mover}走", language.piece(piece))
        }
        IllegalMove::OwnPiece(piece, point) => {
            format!("{point} 处有己方的{}", language.piece(piece))
        }
        IllegalMove::WrongShape(_) => "这个棋子不能这样走".to_owned(),
        IllegalMove::LeavesPalace(PieceKind::King) => "帅（将）不能出九宫".to_owned(),
        IllegalMove::LeavesPalace(_) => "仕（士）不能出九宫".to_owned(),
        IllegalMove::CrossesRiver => "相（象）不能过河".to_owned(),
        IllegalMove::PawnBackwards => "兵（卒）不能后退".to_owned(),
        IllegalMove::PawnSideways => "兵（卒）未过河不能横走".to_owned(),
        IllegalMove::BlockedLeg(point) => format!("{point} 处蹩马腿"),
        IllegalMove::BlockedEye(point) => format!("{point} 处塞象眼"),
        IllegalMove::BlockedLine(point) => format!("{point} 处有棋子挡路"),
        IllegalMove::WrongScreens(0) => "炮吃子须隔一个炮架，这里没有炮架".to_owned(),
        IllegalMove::WrongScreens(count) => format!("炮吃子须隔一个炮架，这里隔了{count}个"),
        IllegalMove::KingsFacing => "走后将帅照面".to_owned(),
        IllegalMove::InCheck(piece, point) => {
            format!("走后被 {point} 处的{}将军", language.piece(piece))
        }
    }
}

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
        FenError::Impossible(error) => setup_in_chinese(error),
    }
}

pub(super) fn setup_in_chinese(error: SetupError) -> String {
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
