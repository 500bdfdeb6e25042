//! Moves as people write them. Text is matched against the legal moves, and one must fit.

mod algebraic;
mod descriptive;
mod keypad;
mod spelling;
mod vietnamese;

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use thiserror::Error;

use self::algebraic::Algebraic;
use self::descriptive::Descriptive;
pub(super) use self::spelling::{is_damaged_chinese, is_misspelt_chinese};
use crate::board::{Color, IllegalMove, Move, Position, Ranks};

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `h2e2`
    #[default]
    Iccs,
    /// `H2-E2`, the only ICCS that some older programs read.
    IccsUpper,
    /// `C2.5`, `H8+7`
    Wxf,
    /// 炮二平五, 马８进７
    Chinese,
    /// 炮二平五, 馬８進７
    Traditional,
    /// `P2-5`, `M8.7`
    Vietnamese,
}

/// A name that is no [`Notation`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("expected one of {}", Notation::ALL.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownNotation;

/// Why text names no single legal move.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationError {
    /// The text has the form of no notation.
    #[error("not a move in any known notation (h2e2, C2.5, 炮二平五, Che2, p2p5)")]
    NotAMove,
    /// The side to move has no piece where the text says.
    #[error("{0} is to move and has no such piece")]
    NoSuchPiece(Color),
    /// The piece is there, but the text sends it where its kind cannot go.
    #[error("no such piece of {0} can move that way")]
    NoSuchMove(Color),
    /// The text names this move, which is illegal.
    #[error("{0} is illegal: {1}")]
    Illegal(Move, IllegalMove),
    /// The text fits both of these moves.
    #[error("it fits two moves, {0} and {1}")]
    Ambiguous(Move, Move),
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Iccs,
        Self::IccsUpper,
        Self::Wxf,
        Self::Chinese,
        Self::Traditional,
        Self::Vietnamese,
    ];

    /// XQWizard, ElephantEye and vschess read no other ICCS.
    pub(crate) const FOR_PGN: Self = Self::IccsUpper;

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Iccs => "iccs",
            Self::IccsUpper => "iccs-upper",
            Self::Wxf => "wxf",
            Self::Chinese => "chinese",
            Self::Traditional => "traditional",
            Self::Vietnamese => "vietnamese",
        }
    }

    /// A legal move of `position` in this notation.
    pub fn write(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        self.push(&mut text, position, mv);
        text
    }

    /// Like [`read_move`]. Text that fits two notations is read in this one: `P7.6` is a pawn's step
    /// in WXF, and a cannon's advance in Vietnamese.
    pub fn read(self, position: &Position, text: &str) -> Result<Move, NotationError> {
        let is_mark = |c| matches!(narrow(c), '!' | '?');
        let text = text.trim().trim_end_matches(is_mark).replace(char::is_whitespace, "");
        if let Some(wxf) = keypad::to_wxf(&text) {
            return Self::Wxf.read(position, &wxf);
        }
        let scanned = Written::scan(&text).filter(|&(_, length)| length == text.len());
        let (written, _) = scanned.ok_or(NotationError::NotAMove)?;
        let vietnamese = self == Self::Vietnamese;
        written.resolve(position, Convention { vietnamese, ..Convention::of([written]) })
    }

    /// The notation in which to [`read`](Self::read) each of these moves of one game.
    pub(crate) fn for_reading<'a>(moves: impl Iterator<Item = &'a str>) -> Self {
        let convention = Convention::of(moves.filter_map(|text| Some(Written::scan(text)?.0)));
        if convention.vietnamese { Self::Vietnamese } else { Self::default() }
    }

    /// Each move of a line in this notation, as far as the line is legal.
    pub fn write_line(self, start: &Position, moves: &[Move]) -> Vec<String> {
        let mut position = *start;
        let write_and_play = |&mv: &Move| {
            let text = self.write(&position, mv);
            position = position.try_after(mv).ok()?;
            Some(text)
        };
        moves.iter().map_while(write_and_play).collect()
    }

    pub(super) fn push(self, out: &mut String, position: &Position, mv: Move) {
        let script = match self {
            Self::Iccs | Self::IccsUpper | Self::Vietnamese => None,
            Self::Wxf => Some(&spelling::WXF),
            Self::Chinese => Some(&spelling::SIMPLIFIED),
            Self::Traditional => Some(&spelling::TRADITIONAL),
        };
        if !matches!(self, Self::Iccs | Self::IccsUpper)
            && let Some(described) = Descriptive::of(position, mv)
        {
            return match script {
                Some(script) => script.push(out, described, position.turn()),
                None => vietnamese::push(out, described),
            };
        }
        let digit = |rank| char::from(b'0' + rank);
        let [from, to] = [mv.from(), mv.to()].map(|at| [at.file_letter(), digit(at.rank())]);
        if self == Self::IccsUpper {
            out.extend(from.iter().chain(&['-']).chain(&to).map(char::to_ascii_uppercase));
        } else {
            out.extend(from.into_iter().chain(to));
        }
    }
}

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let found = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.copied().ok_or(UnknownNotation)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Whether a move in Chinese notation stands anywhere in `text`.
pub(crate) fn has_chinese_move(text: &str) -> bool {
    text.match_indices(['平', '进', '進', '退']).any(|(direction, _)| {
        let start = text[..direction].char_indices().nth_back(1);
        start.is_some_and(|(start, _)| Written::scan(&text[start..]).is_some())
    })
}

/// The legal move that `text` names, in any notation. Ranks count from 0.
///
/// ```
/// use chuhe::board::Position;
/// use chuhe::record::read_move;
///
/// for text in ["h2e2", "C2.5", "炮二平五", "Che2", "p2p5", "6225"] {
///     assert_eq!(read_move(&Position::start(), text)?.to_string(), "h2e2");
/// }
/// # Ok::<(), chuhe::record::NotationError>(())
/// ```
pub fn read_move(position: &Position, text: &str) -> Result<Move, NotationError> {
    Notation::default().read(position, text)
}

/// The ASCII twin of a full-width character or a dash, or the character itself.
pub(crate) fn narrow(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '‐'..='―' | '−' => '-',
        _ => c,
    }
}

/// What a move's text leaves open and the game around it settles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Convention {
    pub ranks: Ranks,
    /// Whether `C2e2` is a cannon from rank 2 rather than a move from c2.
    pub algebraic: bool,
    /// Whether `P2.1` is a cannon that advances rather than a pawn that steps sideways.
    pub vietnamese: bool,
}

impl Convention {
    /// What the moves of a game show of it. Ranks count from 0.
    pub fn of(moves: impl IntoIterator<Item = Written>) -> Self {
        let (mut algebraic, mut vietnamese_lead) = (false, 0_isize);
        for written in moves {
            match written {
                Written::Algebraic(it) => algebraic |= !it.is_plain_coordinates(),
                Written::Descriptive(_) => vietnamese_lead -= 1,
                Written::Vietnamese(_) => vietnamese_lead += 1,
                Written::WxfOrVietnamese(..) => {}
            }
        }
        Self { ranks: Ranks::FromZero, algebraic, vietnamese: vietnamese_lead > 0 }
    }
}

/// Text with the form of a move, not yet held against a position.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    Algebraic(Algebraic),
    Descriptive(Descriptive),
    Vietnamese(Descriptive),
    WxfOrVietnamese(Descriptive, Descriptive),
}

impl Written {
    /// No move takes more characters than `Ra10xa10+`, and one more shows where it ends.
    const WINDOW: usize = 10;

    /// The move at the start of `text`, and its length in bytes.
    pub fn scan(text: &str) -> Option<(Self, usize)> {
        let window: ArrayVec<char, { Self::WINDOW }> =
            text.chars().take_while(|&c| c != ' ').map(narrow).take(Self::WINDOW).collect();
        let (written, length) = match Algebraic::scan(&window) {
            Some((algebraic, length)) => (Self::Algebraic(algebraic), length),
            None => match (spelling::scan(&window), vietnamese::scan(&window)) {
                (Some((wxf, length)), Some((vietnamese, _))) if wxf.is_possible() => {
                    (Self::WxfOrVietnamese(wxf, vietnamese), length)
                }
                (_, Some((vietnamese, length))) => (Self::Vietnamese(vietnamese), length),
                (Some((descriptive, length)), None) => (Self::Descriptive(descriptive), length),
                (None, None) => return Self::scan_spaced(text),
            },
        };
        Some((written, text.chars().take(length).map(char::len_utf8).sum()))
    }

    /// Web pages often set the digits of a Chinese move apart: 马 8 进 7.
    fn scan_spaced(text: &str) -> Option<(Self, usize)> {
        text.chars().next().filter(|c| !c.is_ascii())?;
        let symbols = text.char_indices().take(Self::WINDOW).filter(|&(_, c)| c != ' ');
        let symbols = symbols.take(4).collect::<ArrayVec<_, 4>>().into_inner().ok()?;
        let (descriptive, length) = spelling::scan(&symbols.map(|(_, c)| narrow(c)))?;
        let (offset, last) = symbols[length - 1];
        Some((Self::Descriptive(descriptive), offset + last.len_utf8()))
    }

    pub fn resolve(
        self,
        position: &Position,
        convention: Convention,
    ) -> Result<Move, NotationError> {
        match self {
            Self::Algebraic(algebraic) => algebraic.resolve(position, convention),
            Self::WxfOrVietnamese(_, vietnamese) if convention.vietnamese => {
                vietnamese.resolve(position)
            }
            Self::Descriptive(it) | Self::Vietnamese(it) | Self::WxfOrVietnamese(it, _) => {
                it.resolve(position)
            }
        }
    }
}

/// The one legal move among `candidates`, or the most telling reason why there is none.
fn only_legal(
    position: &Position,
    candidates: impl Iterator<Item = Move>,
) -> Result<Move, NotationError> {
    let mut found = Err(NotationError::NoSuchMove(position.turn()));
    for mv in candidates {
        found = match (found, position.check_move(mv)) {
            (Ok(first), Ok(())) => return Err(NotationError::Ambiguous(first, mv)),
            (Err(_), Ok(())) => Ok(mv),
            (Ok(_), Err(_)) | (_, Err(IllegalMove::WrongShape(_))) => found,
            (Err(_), Err(fault)) => Err(NotationError::Illegal(mv, fault)),
        };
    }
    found
}
