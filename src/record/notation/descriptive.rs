//! The grammar that Chinese notation, WXF, pinyin and Vietnamese share: a piece, which one, a direction and a
//! number, all as the mover sees them.

use std::cmp::Ordering;

use super::{NotationError, only_legal};
use crate::board::{Color, Move, PieceKind, Point, Position};

#[derive(Clone, Copy, Debug)]
pub(in crate::record) struct Descriptive {
    pub(super) kind: PieceKind,
    /// The pinyin initials j and s each stand for the king too.
    pub(super) or_king: bool,
    pub(super) file: Option<u8>,
    pub(super) place: Option<Place>,
    pub(super) direction: Direction,
    /// The distance if the piece stays on its file, and otherwise the file arrived at.
    pub(super) number: u8,
}

/// Which of several like pieces on a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Front,
    Middle,
    Rear,
    /// From 1 at the front. With no file named, the count runs on through every shared file,
    /// from the mover's right.
    Nth(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Each side counts files from 1 at its own right.
fn file_number(point: Point, color: Color) -> u8 {
    match color {
        Color::Red => Point::FILES - point.file(),
        Color::Black => point.file() + 1,
    }
}

/// How a piece stands among those of its kind.
#[derive(Default)]
struct Placement {
    /// The pieces on its file, itself included.
    on_file: u8,
    ahead: u8,
    /// The pieces that share other files, and those of them on files further right.
    doubled_elsewhere: u8,
    doubled_to_the_right: u8,
}

impl Placement {
    fn of(position: &Position, kind: PieceKind, point: Point) -> Self {
        let color = position.turn();
        let pieces = position.points_of(color, kind);
        let mut standing = Self::default();
        for other in pieces {
            if other.file() == point.file() {
                standing.on_file += 1;
                standing.ahead += u8::from(other.relative_to(color) > point.relative_to(color));
            } else if kind == PieceKind::Pawn
                && pieces.filter(|pawn| pawn.file() == other.file()).count() > 1
            {
                standing.doubled_elsewhere += 1;
                standing.doubled_to_the_right +=
                    u8::from(file_number(other, color) < file_number(point, color));
            }
        }
        standing
    }

    fn is_at(&self, place: Place, file_is_named: bool) -> bool {
        let fits = match place {
            Place::Front => self.ahead == 0,
            Place::Middle => 2 * self.ahead + 1 == self.on_file,
            Place::Rear => self.ahead + 1 == self.on_file,
            Place::Nth(nth) if file_is_named => nth == self.ahead + 1,
            Place::Nth(nth) => nth == self.doubled_to_the_right + self.ahead + 1,
        };
        fits && self.on_file > 1
    }

    fn place(&self) -> Option<Place> {
        match (self.on_file, self.ahead, self.doubled_elsewhere) {
            (1, ..) => None,
            (2 | 3, 0, 0) => Some(Place::Front),
            (3, 1, 0) => Some(Place::Middle),
            (2 | 3, _, 0) => Some(Place::Rear),
            _ => Some(Place::Nth(self.doubled_to_the_right + self.ahead + 1)),
        }
    }
}

impl Descriptive {
    /// Describes a move, if it starts from a piece of the side to move.
    pub(super) fn of(position: &Position, mv: Move) -> Option<Self> {
        let (color, from, to) = (position.turn(), mv.from(), mv.to());
        let kind = position.piece_at(from).filter(|piece| piece.color() == color)?.kind();
        let place = match kind {
            // Of two on a file only the rear one can advance, and only the front one retreat.
            PieceKind::Advisor | PieceKind::Elephant => None,
            _ => Placement::of(position, kind, from).place(),
        };
        let direction = match to.relative_to(color).rank().cmp(&from.relative_to(color).rank()) {
            Ordering::Greater => Direction::Forward,
            Ordering::Less => Direction::Back,
            Ordering::Equal => Direction::Sideways,
        };
        let number = if from.file() == to.file() {
            from.rank().abs_diff(to.rank())
        } else {
            file_number(to, color)
        };
        let file = place.is_none().then(|| file_number(from, color));
        Some(Self { kind, or_king: false, file, place, direction, number })
    }

    /// Whether a piece of its kind could move so in any position.
    pub(super) fn is_possible(self) -> bool {
        match (self.kind, self.direction) {
            (PieceKind::Pawn, Direction::Back) => false,
            (PieceKind::Pawn, Direction::Sideways) => {
                self.file.is_none_or(|file| file.abs_diff(self.number) == 1)
            }
            (PieceKind::Advisor | PieceKind::Elephant | PieceKind::Horse, Direction::Sideways) => {
                false
            }
            _ => true,
        }
    }

    pub(super) fn resolve(self, position: &Position) -> Result<Move, NotationError> {
        let color = position.turn();
        let mut pieces = position.points_of(color, self.kind);
        if self.or_king {
            pieces |= position.points_of(color, PieceKind::King);
        }
        let is_named = |&from: &Point| {
            self.file.is_none_or(|file| file == file_number(from, color))
                && self.place.is_none_or(|place| {
                    from != position.king(color)
                        && Placement::of(position, self.kind, from)
                            .is_at(place, self.file.is_some())
                })
        };
        let mut named = pieces.filter(is_named).peekable();
        named.peek().ok_or(NotationError::NoSuchPiece(color))?;
        only_legal(position, named.filter_map(|from| self.move_from(position, from)))
    }

    fn move_from(self, position: &Position, from: Point) -> Option<Move> {
        let (color, number) = (position.turn(), self.number as i8);
        let files = (file_number(from, color) as i8 - number) * color.forward();
        let sign = match self.direction {
            Direction::Forward => color.forward(),
            Direction::Back => -color.forward(),
            Direction::Sideways => 0,
        };
        let (files, ranks) = match position.piece_at(from)?.kind() {
            PieceKind::Horse if files.abs() == 1 => (files, 2 * sign),
            PieceKind::Horse | PieceKind::Advisor => (files, sign),
            PieceKind::Elephant => (files, 2 * sign),
            _ if sign == 0 => (files, 0),
            _ => (0, number * sign),
        };
        from.offset(files, ranks).filter(|&to| to != from).map(|to| Move::new(from, to))
    }
}
