//! Why a move cannot be played.

use super::Language;
use crate::board::{IllegalMove, PieceKind, Position};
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
