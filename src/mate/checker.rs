//! Replays a claimed mate against every defence.
//!
//! It shares no code with the searches. It asks them only which move to play, and believes only the
//! move generator and the referee.

use thiserror::Error;

use crate::board::Move;
use crate::rules::{Game, Outcome};

/// The places in which positions are remembered as checked.
const MEMORY: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Claim {
    pub key: Move,
    pub moves: u8,
    pub checks_only: bool,
}

/// The line on which a claim fails.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("after {}, {kind}", line.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))]
pub struct Flaw {
    /// The moves up to the point where it fails.
    pub line: Vec<Move>,
    pub(crate) kind: FlawKind,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum FlawKind {
    #[error("the proof has no move")]
    NoMove,
    #[error("the last move cannot be played")]
    Illegal,
    #[error("the last move gives no check")]
    Quiet,
    #[error("the attacker's moves are used up")]
    TooLong,
    #[error("the game ends otherwise: {0}")]
    Ended(Outcome),
}

/// Returns the number of moves played. `strategy` is given the moves since the start and the
/// number that the attacker has left, and names the next.
pub fn check(
    game: &Game,
    claim: Claim,
    strategy: impl FnMut(&[Move], u8) -> Option<Move>,
) -> Result<u64, Flaw> {
    let mut checker = Checker {
        game: game.clone(),
        line: Vec::new(),
        checks_only: claim.checks_only,
        strategy,
        checked: vec![None; MEMORY],
        played: 0,
    };
    match checker.attack(claim.key, claim.moves) {
        Ok(_) => Ok(checker.played),
        Err(kind) => Err(Flaw { line: checker.line, kind }),
    }
}

struct Checker<S> {
    game: Game,
    line: Vec<Move>,
    checks_only: bool,
    strategy: S,
    /// Keys of positions in which the defender is to move, and the moves that mate took from there.
    checked: Vec<Option<(u64, u8)>>,
    played: u64,
}

impl<S: FnMut(&[Move], u8) -> Option<Move>> Checker<S> {
    /// Returns the most moves that the mate takes, `mv` included.
    fn attack(&mut self, mv: Move, left: u8) -> Result<u8, FlawKind> {
        let left = left.checked_sub(1).ok_or(FlawKind::TooLong)?;
        self.play(mv)?;
        if self.checks_only && !self.game.position().in_check() {
            return Err(FlawKind::Quiet);
        }
        let longest = if self.game.position().has_legal_move() { self.defend(left)? } else { 0 };
        self.take_back();
        Ok(longest + 1)
    }

    fn defend(&mut self, left: u8) -> Result<u8, FlawKind> {
        self.goes_on()?;
        if left == 0 {
            return Err(FlawKind::TooLong);
        }
        // What was checked on one path holds on another, unless a count could end the game on it:
        // were the mate to repeat a position of the new path, that loop could be left out.
        let key = self.game.position().key();
        if let Some((checked, longest)) = self.checked[key as usize % MEMORY]
            && checked == key
            && longest <= left
            && 2 * u32::from(longest) <= self.game.plies_to_any_count()
        {
            return Ok(longest);
        }
        let mut longest = 0;
        for defence in self.game.position().legal_moves() {
            self.play(defence)?;
            self.goes_on()?;
            let mv = (self.strategy)(&self.line, left).ok_or(FlawKind::NoMove)?;
            longest = longest.max(self.attack(mv, left)?);
            self.take_back();
        }
        self.checked[key as usize % MEMORY] = Some((key, longest));
        Ok(longest)
    }

    fn goes_on(&self) -> Result<(), FlawKind> {
        self.game.outcome().map_or(Ok(()), |outcome| Err(FlawKind::Ended(outcome)))
    }

    fn play(&mut self, mv: Move) -> Result<(), FlawKind> {
        self.line.push(mv);
        self.played += 1;
        self.game.play(mv).map_err(|_| FlawKind::Illegal)
    }

    fn take_back(&mut self) {
        self.line.pop();
        self.game.undo();
    }
}
