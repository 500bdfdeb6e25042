//! A position: where the pieces stand and whose turn it is.

use std::fmt;

use once_cell::sync::Lazy;

use super::{Bitboard, Color, Move, Piece, PieceKind, Point, START_FEN, Setup, attacks, zobrist};

/// A position that the laws of movement allow. It parses from and prints as FEN.
///
/// ```
/// use chuhe::board::Position;
///
/// let next = Position::start().try_after("h2e2".parse()?)?;
/// assert!(next.to_string().ends_with("1C2C4/9/RNBAKABNR b - - 1 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    by_kind: [Bitboard; PieceKind::COUNT],
    by_color: [Bitboard; 2],
    checkers: Bitboard,
    key: u64,
    mailbox: [Option<Piece>; Point::COUNT],
    kings: [Point; 2],
    turn: Color,
    plies_since_capture: u16,
    move_number: u16,
}

impl Position {
    /// The position in which a game starts.
    pub fn start() -> Self {
        static START: Lazy<Position> =
            Lazy::new(|| START_FEN.parse().expect("the start position is valid"));
        *START
    }

    /// For validation alone, once it has found one king of each side.
    pub(super) fn unchecked(setup: &Setup, kings: [Point; 2]) -> Self {
        let mut position = Self {
            by_kind: Default::default(),
            by_color: Default::default(),
            checkers: Bitboard::EMPTY,
            key: if setup.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            mailbox: setup.board,
            kings,
            turn: setup.turn,
            plies_since_capture: setup.plies_since_capture,
            move_number: setup.move_number.max(1),
        };
        for (point, piece) in setup.pieces() {
            position.toggle(piece, point);
        }
        position.checkers = position.checkers_of(setup.turn);
        position
    }

    /// The position as plain data that may be edited.
    pub fn to_setup(&self) -> Setup {
        Setup {
            board: self.mailbox,
            turn: self.turn,
            plies_since_capture: self.plies_since_capture,
            move_number: self.move_number,
        }
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The Zobrist key of the pieces and the side to move, which leaves out the two counters.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The plies since the last capture, as FEN counts them.
    #[inline]
    pub fn plies_since_capture(&self) -> u16 {
        self.plies_since_capture
    }

    /// Starts at 1 and rises after each move of Black.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// The piece on `point`.
    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<Piece> {
        self.mailbox[point.index()]
    }

    /// The piece that makes `mv`, which must start from an occupied point.
    #[inline]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a move starts from a piece")
    }

    /// Whether `mv` lands on a piece.
    #[inline]
    pub(crate) fn is_capture(&self, mv: Move) -> bool {
        self.piece_at(mv.to()).is_some()
    }

    /// Every piece with its point.
    pub fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        self.occupied().filter_map(|point| Some((point, self.piece_at(point)?)))
    }

    /// The points that hold a piece.
    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The points of one side's pieces.
    #[inline]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The points of both sides' pieces of one kind.
    #[inline]
    pub(crate) fn kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The points of one side's pieces of one kind.
    #[inline]
    pub(crate) fn points_of(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.side(color) & self.kind(kind)
    }

    /// The points of both sides' rooks, horses and cannons (大子).
    #[inline]
    pub(crate) fn major_pieces(&self) -> Bitboard {
        self.kind(PieceKind::Rook) | self.kind(PieceKind::Horse) | self.kind(PieceKind::Cannon)
    }

    /// The points of both sides' pieces that can cross the river.
    #[inline]
    pub(crate) fn attacking_pieces(&self) -> Bitboard {
        self.major_pieces() | self.kind(PieceKind::Pawn)
    }

    /// Where `color`'s king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Point {
        self.kings[color.index()]
    }

    /// The pieces that check the side to move.
    #[inline]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers.is_empty()
    }

    /// The pieces of both sides that could capture on `target` if only the points in `occupied`
    /// held pieces. Pins and the facing of kings are not considered.
    #[inline]
    pub(crate) fn attackers(&self, target: Point, occupied: Bitboard) -> Bitboard {
        let sight = attacks::sight(target, occupied);
        let pawns = |color| attacks::pawn_sources(color, target) & self.side(color);
        let attackers = (sight.direct & self.kind(PieceKind::Rook))
            | (sight.screened & self.kind(PieceKind::Cannon))
            | (attacks::horse_sources(target, occupied) & self.kind(PieceKind::Horse))
            | ((pawns(Color::Red) | pawns(Color::Black)) & self.kind(PieceKind::Pawn))
            | (attacks::elephant(target, occupied) & self.kind(PieceKind::Elephant))
            | (attacks::advisor(target) & self.kind(PieceKind::Advisor))
            | (attacks::king(target) & self.kind(PieceKind::King));
        attackers & occupied
    }

    /// The position after `mv`, which must be legal. See [`try_after`](Self::try_after).
    #[inline]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// The key that the position has after `mv`.
    #[inline]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let captured = self.piece_at(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        let moved = zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to());
        self.key ^ moved ^ captured ^ zobrist::BLACK_TO_MOVE
    }

    /// Makes `mv`, which must be legal.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.mover(mv);
        // Reading it back after the changes would stall on the stores.
        let occupied = self.occupied_after(mv);
        self.plies_since_capture = self.plies_since_capture.saturating_add(1);
        if let Some(victim) = self.piece_at(to) {
            self.toggle(victim, to);
            self.plies_since_capture = 0;
        }
        self.toggle(piece, from);
        self.toggle(piece, to);
        self.mailbox[from.index()] = None;
        self.mailbox[to.index()] = Some(piece);
        if piece.kind() == PieceKind::King {
            self.kings[self.turn.index()] = to;
        }
        self.move_number = self.move_number.saturating_add(u16::from(self.turn == Color::Black));
        self.pass();
        self.checkers = self.king_attackers(self.turn, self.king(self.turn), occupied);
    }

    /// Gives the turn away. If the side to move is in check, its king is left to be taken.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.turn = !self.turn;
        self.checkers = Bitboard::EMPTY;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    /// Takes a piece other than a king off the board, which may leave either king in check.
    pub(crate) fn remove(&mut self, point: Point) {
        if let Some(piece) = self.mailbox[point.index()].take() {
            self.toggle(piece, point);
            self.checkers = self.checkers_of(self.turn);
        }
    }

    /// The same position with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        let mut setup = self.to_setup();
        setup.board =
            std::array::from_fn(|index| self.piece_at(Point::from_index(index).mirrored()));
        Self::unchecked(&setup, self.kings.map(Point::mirrored))
    }

    /// The same position with the sides exchanged: each piece changes colour and river bank.
    pub fn flipped(&self) -> Self {
        let opposite =
            |index| self.piece_at(Point::from_index(index).flipped()).map(Piece::recolored);
        let setup =
            Setup { board: std::array::from_fn(opposite), turn: !self.turn, ..self.to_setup() };
        Self::unchecked(&setup, Color::ALL.map(|color| self.king(!color).flipped()))
    }

    #[inline]
    fn toggle(&mut self, piece: Piece, point: Point) {
        self.by_kind[piece.kind().index()] ^= Bitboard::of(point);
        self.by_color[piece.color().index()] ^= Bitboard::of(point);
        self.key ^= zobrist::piece(piece, point);
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
