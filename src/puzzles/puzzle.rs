//! A position, what is to be reached in it, and one way to do that.

use crate::board::{Move, Position};
use crate::explain::Language;
use crate::record::{GameResult, Record};

/// What the side to move is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// To mate in as many moves as the solution has. The solver proves it.
    Mate,
    /// To win material. This and the next two rest on a deep search.
    Material,
    /// To reach a winning position.
    Win,
    /// To stay in the game.
    Save,
    /// To play a won ending up to a capture or mate. This and the next rest on the tables.
    WonEnding,
    /// To hold a draw.
    DrawnEnding,
}

impl Goal {
    pub(crate) const ALL: [Self; 6] =
        [Self::Mate, Self::Material, Self::Win, Self::Save, Self::WonEnding, Self::DrawnEnding];

    /// The name in files and on the command line, which never changes.
    pub fn code(self) -> &'static str {
        ["mate", "material", "win", "save", "won-ending", "drawn-ending"][self as usize]
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|goal| goal.code().eq_ignore_ascii_case(code))
    }
}

/// A puzzle. Get one from a [`Chapter`](super::Chapter), or from [`Coach::set`](super::Coach::set).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where it begins.
    pub position: Position,
    /// What is asked.
    pub goal: Goal,
    /// A solution, with the best defence. It ends with a move of the side that began.
    pub line: Vec<Move>,
}

impl Puzzle {
    /// The moves of the solving side in the line.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// "Red to move and mate in 3".
    pub fn task(&self, language: Language) -> String {
        let (side, moves) = (language.side(self.position.turn()), self.moves());
        let [english, chinese] = match self.goal {
            Goal::Mate => [format!("mate in {moves}"), format!("{moves}步杀")],
            Goal::Material => ["win material", "得子"].map(String::from),
            Goal::Win => ["win", "取得胜势"].map(String::from),
            Goal::Save => ["save the game", "化解危机"].map(String::from),
            Goal::WonEnding => ["win the ending", "赢下残局"].map(String::from),
            Goal::DrawnEnding => ["hold the draw", "守和"].map(String::from),
        };
        language.pick(format!("{side} to move and {english}"), format!("{side}先走，{chinese}"))
    }

    /// With the task as its title, and the solution as its moves.
    pub(crate) fn to_record(&self, language: Language) -> Record {
        let moves = self.line.iter().copied();
        let mut record =
            Record::from_moves(self.position, moves).unwrap_or_else(|_| Record::new(self.position));
        record.tags.set("Title", self.task(language));
        if matches!(self.goal, Goal::Mate | Goal::WonEnding) {
            record.result = GameResult::lost_by(!self.position.turn());
        }
        record
    }

    /// The same for a position, its mirror image, and both with the colours exchanged.
    pub(crate) fn identity(&self) -> u64 {
        let sides = [self.position, self.position.flipped()];
        sides.iter().flat_map(|it| [it.key(), it.mirrored().key()]).fold(u64::MAX, u64::min)
    }
}
