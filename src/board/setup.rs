//! Unchecked arrangements of pieces, and the validation that makes positions of them.

use thiserror::Error;

use super::{Bitboard, Color, Piece, PieceKind, Point, Position};

/// Pieces on a board and a side to move, as an editor or a file gives them: possibly impossible.
///
/// ```
/// use chuhe::board::{Piece, Point, Setup, SetupError};
///
/// let mut setup = Setup::default();
/// setup.board[Point::E0.index()] = Some(Piece::RedKing);
/// setup.board[Point::E9.index()] = Some(Piece::BlackKing);
/// assert_eq!(setup.to_position(), Err(SetupError::KingsFacing(Point::E0, Point::E9)));
///
/// setup.board[Point::E4.index()] = Some(Piece::RedPawn);
/// assert_eq!(setup.to_position()?.to_string(), "4k4/9/9/9/9/4P4/9/9/9/4K4 w - - 0 1");
/// # Ok::<(), SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The piece on each point, by [`Point::index`].
    pub board: [Option<Piece>; Point::COUNT],
    /// The side to move.
    pub turn: Color,
    /// The plies since the last capture.
    pub plies_since_capture: u16,
    /// Starts at 1 and rises after each move of Black.
    pub move_number: u16,
}

/// Why no game can reach a [`Setup`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// Each king stands in the other's palace.
    #[error("the board is upside down: the red king is on {0}, but a FEN lists Black's side first")]
    UpsideDown(Point),
    /// There are more of a piece than a side starts with; the point is that of the last one.
    #[error("the {0} on {1} is one too many: a side has at most {most}", most = .0.kind().full_count())]
    TooMany(Piece, Point),
    /// A piece stands where it can never go.
    #[error("the {0} on {1} cannot get there: {why}", why = confinement(*.0, *.1))]
    Unreachable(Piece, Point),
    /// Two pawns of one side share a file before the river.
    #[error(
        "the {0}s on {1} and {2} share a file before the river, where pawns cannot move sideways"
    )]
    DoubledPawns(Piece, Point, Point),
    /// The kings face each other on an open file.
    #[error("the kings on {0} and {1} are facing on an open file")]
    KingsFacing(Point, Point),
    /// This piece attacks the king of the side that is not to move.
    #[error("the {0} on {1} could take the king: {waiting} is in check but not to move", waiting = !.0.color())]
    WaitingSideInCheck(Piece, Point),
}

fn confinement(piece: Piece, point: Point) -> &'static str {
    match piece.kind() {
        PieceKind::King => "a king stays in its palace",
        PieceKind::Advisor => "an advisor stays on the five diagonal points of its palace",
        PieceKind::Elephant if point.is_home_of(piece.color()) => {
            "an elephant keeps to its seven points"
        }
        PieceKind::Elephant => "an elephant may not cross the river",
        _ => "before the river a pawn only moves forward from its starting point",
    }
}

impl Default for Setup {
    /// An empty board with Red to move.
    fn default() -> Self {
        Self {
            board: [None; Point::COUNT],
            turn: Color::Red,
            plies_since_capture: 0,
            move_number: 1,
        }
    }
}

impl Position {
    /// An entry of an endgame table. Unlike any other position, it may have two pawns on one file at
    /// home, or the waiting side in check.
    pub(crate) fn of_table_entry(
        pieces: impl Iterator<Item = (Point, Piece)>,
        kings: [Point; 2],
        turn: Color,
    ) -> Self {
        let mut setup = Setup { turn, ..Setup::default() };
        pieces.for_each(|(point, piece)| setup.board[point.index()] = Some(piece));
        Self::unchecked(&setup, kings)
    }
}

impl Setup {
    /// Every piece with its point.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        Point::all().zip(self.board).filter_map(|(point, piece)| Some((point, piece?)))
    }

    /// Validates the setup: the position, or the first reason why there can be none.
    pub fn to_position(&self) -> Result<Position, SetupError> {
        let mut points = [Bitboard::EMPTY; Piece::COUNT];
        for (point, piece) in self.pieces() {
            points[piece.index()] |= Bitboard::of(point);
        }
        let king = |color| {
            points[Piece::new(color, PieceKind::King).index()]
                .first()
                .ok_or(SetupError::NoKing(color))
        };
        let (red_king, black_king) = (king(Color::Red)?, king(Color::Black)?);
        if red_king.is_in_palace_of(Color::Black) && black_king.is_in_palace_of(Color::Red) {
            return Err(SetupError::UpsideDown(red_king));
        }
        for piece in Piece::ALL {
            check_placement(piece, points[piece.index()])?;
        }

        let position = Position::unchecked(self, [red_king, black_king]);
        let checker = position.checkers_of(!self.turn).first();
        match checker.and_then(|point| Some((point, self.board[point.index()]?))) {
            None => Ok(position),
            Some((_, piece)) if piece.kind() == PieceKind::King => {
                Err(SetupError::KingsFacing(red_king, black_king))
            }
            Some((point, piece)) => Err(SetupError::WaitingSideInCheck(piece, point)),
        }
    }
}

fn check_placement(piece: Piece, points: Bitboard) -> Result<(), SetupError> {
    if let Some(extra) = points.skip(piece.kind().full_count()).last() {
        return Err(SetupError::TooMany(piece, extra));
    }
    if let Some(stray) = (points & !piece.reachable_points()).first() {
        return Err(SetupError::Unreachable(piece, stray));
    }
    if piece.kind() == PieceKind::Pawn {
        for pawn in points {
            if let Some(ahead) = pawn.offset(0, piece.color().forward())
                && ahead.is_home_of(piece.color())
                && points.contains(ahead)
            {
                return Err(SetupError::DoubledPawns(piece, pawn, ahead));
            }
        }
    }
    Ok(())
}
