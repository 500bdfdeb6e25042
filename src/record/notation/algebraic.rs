//! Moves that name their destination: ICCS (`h2e2`) and XBoard's algebraic form (`Che2`, `cxc5`).

use super::{Convention, NotationError, only_legal};
use crate::board::{Move, PieceKind, Point, Position};

/// Ranks are kept as written, since some programs count them from 1.
#[derive(Clone, Copy, Debug)]
pub(in crate::record) struct Algebraic {
    /// A piece or a file: a, b, c, e and h can be either.
    lead: Option<char>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to: (u8, u8),
    /// A capital letter and then a small one, as only a piece and a file are written.
    mixed_case: bool,
}

fn file_of(letter: char) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    matches!(letter, 'a'..='i').then(|| letter as u8 - b'a')
}

/// Splits a rank from the end of `text`.
fn split_rank(text: &[char]) -> (&[char], Option<u8>) {
    match text {
        [rest @ .., '1', '0'] => (rest, Some(Point::RANKS)),
        [rest @ .., digit @ '0'..='9'] => (rest, Some(*digit as u8 - b'0')),
        _ => (text, None),
    }
}

impl Algebraic {
    /// The move at the start of `text`, and its length.
    pub(super) fn scan(text: &[char]) -> Option<(Self, usize)> {
        let word_end = |from: usize| {
            from + text[from..].iter().take_while(|c| c.is_ascii_alphanumeric()).count()
        };
        let mut end = word_end(0);
        if matches!(text[end..], ['-', letter, ..] if file_of(letter).is_some()) {
            end = word_end(end + 1);
        }
        let parsed = Self::parse(&text[..end])?;
        match text[end..] {
            // `C2+4` and `C2.5` are WXF.
            ['+' | '-' | '.' | '=', '0'..='9', ..] | ['进' | '進' | '退' | '平', ..] => None,
            ['+' | '#', ..] => Some((parsed, end + 1)),
            _ => Some((parsed, end)),
        }
    }

    fn parse(word: &[char]) -> Option<Self> {
        let (rest, to_rank) = split_rank(word);
        let (&to_letter, rest) = rest.split_last()?;
        let to = (file_of(to_letter)?, to_rank?);
        let rest = match rest {
            [rest @ .., 'x' | 'X' | '-'] => rest,
            _ => rest,
        };
        let (letters, from_rank) = split_rank(rest);
        let is_piece = |letter| PieceKind::from_letter(letter).is_some();
        let (lead, from_file) = match *letters {
            [] if from_rank.is_none() => (None, None),
            [lead] if is_piece(lead) || file_of(lead).is_some() => (Some(lead), None),
            [lead, file] if is_piece(lead) => (Some(lead), Some(file_of(file)?)),
            _ => return None,
        };
        let mixed_case = lead.is_some_and(char::is_uppercase) && to_letter.is_lowercase();
        Some(Self { lead, from_file, from_rank, to, mixed_case })
    }

    fn origin(self) -> Option<(u8, u8)> {
        self.lead.and_then(file_of).filter(|_| self.from_file.is_none()).zip(self.from_rank)
    }

    pub(super) fn is_plain_coordinates(self) -> bool {
        self.origin().is_some() && !self.mixed_case
    }

    pub(super) fn resolve(
        self,
        position: &Position,
        convention: Convention,
    ) -> Result<Move, NotationError> {
        let point = |(file, rank): (u8, u8)| {
            let rank = rank.checked_sub(convention.ranks.first());
            rank.and_then(|rank| Point::new(file, rank)).ok_or(NotationError::NotAMove)
        };
        let to = point(self.to)?;
        let by_kind = |kind, file: Option<u8>| {
            let origins = position.points_of(position.turn(), kind).filter(|from| {
                file.is_none_or(|file| file == from.file())
                    && self
                        .from_rank
                        .is_none_or(|rank| rank == from.rank() + convention.ranks.first())
            });
            only_legal(position, origins.map(|from| Move::new(from, to)))
        };
        let Some(lead) = self.lead else {
            // XBoard names the file only of a pawn that steps sideways.
            let push = by_kind(PieceKind::Pawn, Some(to.file()));
            return push.or_else(|_| by_kind(PieceKind::Pawn, None));
        };

        let as_piece = || PieceKind::from_letter(lead).map(|kind| by_kind(kind, self.from_file));
        let as_file = || match self.origin() {
            Some(origin) => Some(point(origin).and_then(|from| {
                let mv = Move::new(from, to);
                position.check_move(mv).map(|()| mv).map_err(|why| NotationError::Illegal(mv, why))
            })),
            None if self.from_file.is_some() || self.mixed_case => None,
            None => file_of(lead).map(|file| by_kind(PieceKind::Pawn, Some(file))),
        };
        let piece_first = lead.is_uppercase() || self.from_rank.is_some();
        let (first, second) = match (self.origin(), piece_first) {
            (Some(_), _) if !convention.algebraic => (as_file(), None),
            (_, true) => (as_piece(), as_file()),
            (_, false) => (as_file(), as_piece()),
        };
        match (first, second) {
            (Some(Err(NotationError::NoSuchMove(_))) | None, Some(second)) => second,
            (Some(Err(NotationError::Illegal(..))), Some(Ok(second))) if !self.mixed_case => {
                Ok(second)
            }
            (first, _) => first.unwrap_or(Err(NotationError::NotAMove)),
        }
    }
}
