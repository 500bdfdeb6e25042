//! The names of sides, pieces and moves.

use super::Language;
use crate::board::{Color, Move, Piece, PieceKind, Point, Position};
use crate::rules::{Class, RuleSet};

impl Language {
    pub(crate) fn side(self, color: Color) -> &'static str {
        match color {
            Color::Red => self.pick("Red", "红方"),
            Color::Black => self.pick("Black", "黑方"),
        }
    }

    /// Without its colour, though some Chinese names differ between the sides.
    pub(crate) fn piece(self, piece: Piece) -> &'static str {
        let by_side = |red, black| if piece.color() == Color::Red { red } else { black };
        match piece.kind() {
            PieceKind::King => self.pick("king", by_side("帅", "将")),
            PieceKind::Advisor => self.pick("advisor", by_side("仕", "士")),
            PieceKind::Elephant => self.pick("elephant", by_side("相", "象")),
            PieceKind::Horse => self.pick("horse", "马"),
            PieceKind::Rook => self.pick("rook", "车"),
            PieceKind::Cannon => self.pick("cannon", "炮"),
            PieceKind::Pawn => self.pick("pawn", by_side("兵", "卒")),
        }
    }

    /// "rook on b4", "红车(b4)".
    pub(crate) fn piece_on(self, position: &Position, point: Point) -> String {
        let Some(piece) = position.piece_at(point) else { return point.to_string() };
        let name = self.piece(piece);
        let color = if piece.color() == Color::Red { "红" } else { "黑" };
        self.pick(format!("{name} on {point}"), format!("{color}{name}({point})"))
    }

    /// "Red's move 12", "第12回合红方", of the move that is to be made in `position`.
    pub(crate) fn turn(self, position: &Position) -> String {
        let (side, number) = (self.side(position.turn()), position.move_number());
        self.pick(format!("{side}'s move {number}"), format!("第{number}回合{side}"))
    }

    /// "Red's move 12 (h2e2)", "第12回合红方炮二平五".
    pub(crate) fn numbered_move(self, position: &Position, mv: Move) -> String {
        let (turn, text) = (self.turn(position), self.notation().write(position, mv));
        self.pick(format!("{turn} ({text})"), format!("{turn}{text}"))
    }

    pub(crate) fn rule_set(self, set: RuleSet) -> &'static str {
        match set {
            RuleSet::Lenient => self.pick("Lenient rules", "宽松规则"),
            RuleSet::Asian => self.pick("Asian rules", "亚洲规则"),
            RuleSet::Chinese => self.pick("Chinese rules", "中国规则"),
        }
    }

    pub(crate) fn class(self, class: Class) -> &'static str {
        match class {
            Class::Check => self.pick("check", "将"),
            Class::MateThreat => self.pick("mate threat", "杀"),
            Class::Chase => self.pick("chase", "捉"),
            Class::Idle => self.pick("idle", "闲"),
        }
    }
}

/// `text` with spaces after it, up to `width` columns of a terminal.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// How many columns of a terminal `text` takes.
pub(crate) fn columns(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}
