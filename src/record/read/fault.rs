//! What can be wrong with a file, and where.

use std::{fmt, io};

use thiserror::Error;

use super::Reader;
use crate::board::{Color, FenError, Point, SetupError};
use crate::record::{Cursor, GameResult, NotationError, TreeError};

/// Something wrong in a record file. Its message has the cause, and what is known of the place.
#[derive(Debug, Error)]
pub struct Fault {
    /// The line of a text file, from 1.
    pub line: Option<usize>,
    /// The move at fault.
    pub(crate) at: Option<Box<MoveRef>>,
    /// What is wrong.
    pub(crate) cause: Cause,
    /// Whether the main line ends here. Reading goes on, but the entry fails.
    pub(super) cuts_main_line: bool,
}

/// A move as its file gives it.
#[derive(Debug)]
pub struct MoveRef {
    /// Its number, as a score sheet counts.
    pub number: u16,
    /// The side that is to move.
    pub side: Color,
    /// Its place in its line, from 1 at the start of the game.
    pub ply: usize,
    /// Its text.
    pub text: String,
    /// Whether it stands in a variation, which is cut there.
    pub in_variation: bool,
}

/// The kinds of [`Fault`].
#[derive(Debug, Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("no game found: it holds no moves, tags or position")]
    NoGame,
    #[error(
        "not a game record in a known format (XQF, CBR, CBL, CBF, PGN, WXF, DhtmlXQ, SGF, MXQ, CHE, CCM, CHN, text)"
    )]
    UnknownFormat,
    #[error("this is {0}, a format that is not supported yet")]
    Unsupported(Foreign),
    #[error("truncated: the data ends within {0}")]
    Truncated(Section),
    #[error("damaged: {0}")]
    Damaged(Damage),
    #[error("a game may take at most {} MiB", Reader::MAX_GAME_MEBIBYTES)]
    GameTooLarge,
    #[error(
        "a CBL library of {} MiB or more cannot be piped in; name its file",
        Reader::MAX_STREAMED_LIBRARY_MEBIBYTES
    )]
    LibraryTooLarge,
    #[error("a line may take at most {} MiB", Reader::MAX_LINE_MEBIBYTES)]
    LineTooLong,
    #[error("a game in text may have at most {0} words")]
    TooManyWords(usize),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("impossible start position: {0}")]
    Setup(#[from] SetupError),
    #[error("skipped a title card's board, which is impossible and has no moves: {0}")]
    TitleCard(SetupError),
    #[error("{0}")]
    Notation(#[from] NotationError),
    #[error("{}{}", if matches!(.0, TreeError::Illegal(_)) { "illegal: " } else { "" }, .0)]
    Tree(#[from] TreeError),
    #[error("it leaves the board")]
    OffBoard,
    #[error("left out the last two moves, in which a check is overlooked and the king is taken")]
    KingTaken,
    #[error("a comment opens here and is never closed")]
    OpenComment,
    #[error("a comment holds another '{{'; if a '}}' is missing, moves were read as comment")]
    NestedComment,
    #[error("a quote opens in this row, and takes in the rows after it")]
    OpenQuote,
    #[error("a variation opens here and is never closed")]
    OpenVariation,
    #[error("ignored a ')' that closes no variation")]
    StrayClose,
    #[error("left out a variation that branches from no move")]
    LooseVariation,
    #[error("kept \"{0}\" as a comment, as it is not a move")]
    StrayText(String),
    #[error("took the moves on this line as played, and kept \"{0}\" as a comment")]
    TextAmongMoves(String),
    #[error("left out text outside the game that mentions moves")]
    IgnoredMoves,
    #[error("the moves begin with Black's move, so Black starts instead of Red")]
    BlackBegins,
    #[error("{0}")]
    Misnumbered(Misnumbering),
    #[error("kept \"{0}\" as a comment, as nothing shows that it was played")]
    MovesInProse(String),
    #[error("the numbers go back to {0}, so these moves were read as a variation")]
    NumberedVariation(u32),
    #[error("\"{0}\" is no result that is known; kept it as the tag Termination")]
    UnknownResult(String),
    #[error("this text belongs to no game")]
    TextOutsideGames,
    #[error("its format holds things that are not read")]
    UnwritableFormat,
    #[error("some bytes are no text in the encoding of the rest, and were replaced")]
    BadEncoding,
    #[error("the result is given as {0} and then as {1}; kept {0}")]
    TwoResults(GameResult, GameResult),
}

/// How the move numbers contradict the moves.
#[derive(Clone, Copy, Debug, Error)]
pub enum Misnumbering {
    #[error("number {0} lacks a move")]
    MissingMove(u32),
    #[error("number {0} has more moves than the next number allows")]
    TooManyMoves(u32),
    #[error("number {1} follows number {0}, so moves are missing")]
    Gap(u32, u32),
    #[error("number {0} comes a second time, or out of order")]
    Repeated(u32),
    #[error("number {0} lacks a move, and it is unclear which of those in the text was played")]
    Unclear(u32),
    #[error("these moves may be played or a note; number the moves, or put the note in braces")]
    MovesOrNote,
}

impl Fault {
    /// Whether no move was lost although the entry holds no record, as with a library's title card.
    pub fn is_harmless(&self) -> bool {
        matches!(self.cause, Cause::TitleCard(_))
    }

    pub(super) fn on_line(line: usize, cause: impl Into<Cause>) -> Self {
        Self { line: Some(line), ..Self::from(cause.into()) }
    }

    /// A fault in the move that would follow `at`.
    pub(super) fn in_move(at: &Cursor, text: &str, in_variation: bool, cause: Cause) -> Self {
        let (number, side) = (at.position().move_number(), at.position().turn());
        let at = MoveRef { number, side, ply: at.ply() + 1, text: excerpt(text), in_variation };
        Self { at: Some(Box::new(at)), ..cause.into() }
    }

    pub(super) fn cutting(self) -> Self {
        Self { cuts_main_line: true, ..self }
    }

    /// A bad move only cuts its line, and joins the `warnings`. A limit ends the reading.
    pub(super) fn or_warn(mut self, warnings: &mut Vec<Self>) -> Result<(), Self> {
        let is_limit =
            matches!(self.cause, Cause::Tree(error) if !matches!(error, TreeError::Illegal(_)));
        let Some(at) = &mut self.at else { return Err(self) };
        if is_limit {
            at.in_variation = false;
            return Err(self);
        }
        self.cuts_main_line = !at.in_variation;
        warnings.push(self);
        Ok(())
    }
}

/// The start of `text`, fit to be shown in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut shown: String = text.chars().filter(|c| !c.is_control()).take(LENGTH).collect();
    if text.chars().nth(LENGTH).is_some() {
        shown.push_str("...");
    }
    shown
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { line: None, at: None, cause, cuts_main_line: false }
    }
}

/// One by one, since a blanket conversion would show [`Cause`] in the public API.
macro_rules! fault_from {
    ($($Error:ty),*) => {$(
        impl From<$Error> for Fault {
            fn from(error: $Error) -> Self {
                Cause::from(error).into()
            }
        }
    )*};
}

fault_from!(io::Error, FenError, SetupError, TreeError);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(at) = &self.at {
            if at.in_variation {
                f.write_str("cut a variation at ")?;
            }
            write!(f, "move {} of {} (ply {}), \"{}\": ", at.number, at.side, at.ply, at.text)?;
        }
        self.cause.fmt(f)
    }
}

/// A kind of file that is recognised but not read.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Foreign {
    /// A format with a name that needs no translation.
    #[error("{0}")]
    Named(&'static str),
    #[error("the old compressed CBL")]
    CompressedCbl,
    #[error("a CBR version other than 1 and 2")]
    CbrVersion,
    #[error("SGF of another game, or with pieces placed one by one")]
    OtherSgf,
    #[error("an SQLite database, such as an OBK book")]
    Database,
    #[error("a {0} archive (unpack it first)")]
    Archive(&'static str),
}

/// The part of a file within which its data ends.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Section {
    #[error("the header")]
    Header,
    #[error("the library's index")]
    Index,
    #[error("a field")]
    Field,
    #[error("the moves")]
    Moves,
    #[error("the main line")]
    MainLine,
    #[error("the variations")]
    Variations,
}

/// What is malformed in a file of a known format.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    #[error("bad XML: {0}")]
    Xml(String),
    #[error("it does not hold what a file of {0} does")]
    NotAsNamed(&'static str),
    #[error("no CCBridge record starts here")]
    NoRecord,
    #[error("the board holds the unknown piece {0:#04x}")]
    UnknownPiece(u8),
    #[error("two pieces start on {0}")]
    SharedPoint(Point),
    #[error("the board (binit) is not {0} digits")]
    BoardLength(usize),
    #[error("\"{0}\" in SETUP is no piece on a point")]
    SetupWord(String),
    #[error("bad SGF at \"{0}\"")]
    Sgf(String),
    #[error("left out the tags after the first {0}")]
    TooManyTags(usize),
}
