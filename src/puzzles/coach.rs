//! Judges the answers to a puzzle, and plays the defence.

use std::sync::Arc;

use super::tactics::{DEEP_NODES, Tactics};
use super::{Goal, Puzzle, endings};
use crate::board::{Move, Position};
use crate::mate::{MAX_LENGTH, Problem, Solver};
use crate::nnue::Network;
use crate::rules::{Game, MoveError, Rules};
use crate::search::{HashError, Limits, Line, Request, Searcher, Signals};
use crate::tables::{TableResult, Tables};

const MEBIBYTES: usize = 16;
const PROOF_NODES: u64 = 3_000_000;
/// For a mate that is only of interest, and for a reply.
const GLANCE_NODES: u64 = 200_000;
/// A draw counts as held after so many moves.
const HELD_MOVES: usize = 4;
/// A move that gives away no more of the chances than this is as good as the solution's.
const TOLERANCE: f64 = 0.06;

/// Sets puzzles, and judges the answers. It accepts any move that it can show to be as good as its own.
///
/// ```
/// use chuhe::puzzles::{Attempt, Coach, Goal, Verdict};
///
/// let mut coach = Coach::new()?;
/// let puzzle = coach.set("4k4/R8/9/9/9/9/9/9/9/1R1K5 w".parse()?).unwrap();
/// assert_eq!((puzzle.goal, puzzle.moves()), (Goal::Mate, 1));
///
/// let mut attempt = Attempt::new(puzzle);
/// assert_eq!(coach.answer(&mut attempt, "b0b1".parse()?)?, Verdict::Slower(2));
/// assert_eq!(coach.answer(&mut attempt, "b0b9".parse()?)?, Verdict::Solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Coach {
    solver: Solver,
    searcher: Searcher,
}

/// A puzzle, and the right moves that have been made in it.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub(crate) puzzle: Puzzle,
    pub(crate) game: Game,
    /// A solution from here on.
    pub(crate) rest: Vec<Move>,
}

/// What an answer comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is right, and the puzzle is done.
    Solved,
    /// It is right, and this reply has been played.
    Reply(Move),
    /// It mates in so many moves, which is too slow. It is not played.
    Slower(u8),
    /// It does not reach the goal, and is not played. With it comes the best reply, if there is any.
    Wrong(Option<Move>),
}

impl Attempt {
    /// One with no move made.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            game: Game::new(puzzle.position, Rules::default()),
            rest: puzzle.line.clone(),
            puzzle,
        }
    }

    /// What is being solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The moves so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A solution from the current position, whose first move is the hint. It is empty once solved.
    pub fn solution(&self) -> &[Move] {
        &self.rest
    }
}

impl Coach {
    /// One with the built-in endgame tables.
    pub fn new() -> Result<Self, HashError> {
        Ok(Self {
            solver: Solver::new(MEBIBYTES)?,
            searcher: Searcher::new(Network::embedded(), MEBIBYTES)?,
        })
    }

    /// Changes the endgame tables.
    pub fn set_tables(&mut self, tables: impl Into<Arc<Tables>>) {
        self.searcher.set_tables(tables);
    }

    /// Finds out what can be reached in `position`: a mate, else what the tables say, else what a deep
    /// search does. A position that is lost or has many good moves, or a game that is over, makes no puzzle.
    pub fn set(&mut self, position: Position) -> Option<Puzzle> {
        /// In a table, a longer mate is a won ending.
        const SHORT_MATE: u8 = 4;
        let game =
            Some(Game::new(position, Rules::default())).filter(|it| it.outcome().is_none())?;
        let is_in_table = self.searcher.tables().probe(&game).is_some();
        let most = if is_in_table { SHORT_MATE } else { MAX_LENGTH };
        if let Some(line) = self.mate(&game, None, most, PROOF_NODES) {
            return Some(Puzzle { position, goal: Goal::Mate, line });
        } else if is_in_table {
            return endings::puzzle_of(&game, self.searcher.tables());
        }
        self.searcher.forget();
        Tactics { searcher: &mut self.searcher, signals: &Signals::new() }.puzzle_of(&game)
    }

    /// Judges `mv`. If it is right, it and the reply are played.
    pub fn answer(&mut self, attempt: &mut Attempt, mv: Move) -> Result<Verdict, MoveError> {
        let mut after = attempt.game.clone();
        after.play(mv)?;
        self.searcher.forget();
        let Attempt { puzzle, game, rest } = attempt;
        let line = match puzzle.goal {
            Goal::DrawnEnding => self.hold(game, mv, &after),
            _ if rest.first() == Some(&mv) => Some(rest.clone()),
            Goal::Mate => self.mate(game, Some(mv), rest.len().div_ceil(2) as u8, PROOF_NODES),
            Goal::WonEnding => self.convert(game, mv, &after),
            Goal::Material | Goal::Win | Goal::Save => {
                self.is_as_good(game, mv, rest).then(|| vec![mv])
            }
        };
        let Some(line) = line else {
            let slower = (puzzle.goal == Goal::Mate)
                .then(|| self.mate(game, Some(mv), MAX_LENGTH, GLANCE_NODES));
            return Ok(match slower.flatten() {
                Some(line) => Verdict::Slower(line.len().div_ceil(2) as u8),
                None => Verdict::Wrong(self.best(&after, None, GLANCE_NODES).map(|it| it.moves[0])),
            });
        };
        line.iter().take(2).for_each(|&mv| game.push(mv));
        *rest = line.get(2..).unwrap_or_default().into();
        Ok(if rest.is_empty() { Verdict::Solved } else { Verdict::Reply(line[1]) })
    }

    fn mate(
        &mut self,
        game: &Game,
        first: Option<Move>,
        max_moves: u8,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let (only, limits) = (first.as_ref().map(std::slice::from_ref), Limits::nodes(nodes));
        let problem = Problem { only, max_moves, limits, ..Problem::new(game) };
        Some(self.solver.solve(&problem, &Signals::new()).line).filter(|line| !line.is_empty())
    }

    /// The line from `mv` on, if it keeps the win.
    fn convert(&mut self, game: &Game, mv: Move, after: &Game) -> Option<Vec<Move>> {
        let tables = self.searcher.tables();
        let value = tables.probe(game)?.moves.into_iter().find(|it| it.mv == mv)?.value?;
        (value.result == TableResult::Win && tables.is_within_move_limit(game, value))
            .then_some(())?;
        let (mut line, mut after) = (vec![mv], after.clone());
        if let ([reply], false) =
            (tables.line(&after, 1).as_slice(), game.position().is_capture(mv))
        {
            after.push(*reply);
            line.extend([*reply].into_iter().chain(endings::winning_line(&after, tables)));
        }
        Some(line)
    }

    /// The line from `mv` on, if it keeps the draw. The search chooses the most testing reply.
    fn hold(&mut self, game: &Game, mv: Move, after: &Game) -> Option<Vec<Move>> {
        let value =
            self.searcher.tables().probe(game)?.moves.into_iter().find(|it| it.mv == mv)?.value?;
        (value.result != TableResult::Loss).then_some(())?;
        let (mut line, mut after) = (vec![mv], after.clone());
        if game.plies() / 2 + 1 < HELD_MOVES && after.outcome().is_none() {
            line.extend(self.best(&after, None, GLANCE_NODES / 10).map(|it| it.moves[0]));
            line[1..].iter().for_each(|&reply| after.push(reply));
            let next = self.searcher.tables().probe(&after).filter(|_| after.outcome().is_none());
            line.extend(next.and_then(|it| Some(it.moves.first()?.mv)));
        }
        Some(line)
    }

    fn is_as_good(&mut self, game: &Game, mv: Move, solution: &[Move]) -> bool {
        let mut chances =
            |mv| self.best(game, mv, DEEP_NODES).map_or(0.0, |it| it.score.expectation());
        chances(Some(mv)) + TOLERANCE >= chances(solution.first().copied())
    }

    fn best(&mut self, game: &Game, only: Option<Move>, nodes: u64) -> Option<Line> {
        let request = Request { only: only.map(|mv| vec![mv]), ..Limits::nodes(nodes).into() };
        self.searcher.search(game, &request, &Signals::new()).lines.pop()
    }
}
