//! Puzzles whose goal a deep search establishes: the one move that wins, or that saves the game.

use super::{Goal, Puzzle};
use crate::board::{Color, Move, PieceKind, Position};
use crate::rules::Game;
use crate::search::{Limits, Line, Request, ScoreKind, Searcher, Signals};

/// The nodes of each filter. Only the last is believed.
const FILTERS: [u64; 3] = [4_000, 40_000, DEEP_NODES];
pub(super) const DEEP_NODES: u64 = 600_000;
/// The chances that the best move must give, and the most that any other may.
const WIN: [f64; 2] = [0.85, 0.62];
const SAVE: [f64; 2] = [0.38, 0.12];
/// A later move is part of the solution if it is better than any other by this much.
const ONLY_MOVE_GAP: f64 = 0.2;
const MOST_MOVES: usize = 4;
/// In half pawns, in the order of [`PieceKind`].
const VALUES: [i32; PieceKind::COUNT] = [0, 4, 4, 8, 18, 9, 2];
const LEAST_GAIN: i32 = 6;
/// A move that a search of this depth finds needs no thought.
const OBVIOUS_DEPTH: u32 = 2;

pub(super) struct Tactics<'a> {
    pub searcher: &'a mut Searcher,
    pub signals: &'a Signals,
}

impl Tactics<'_> {
    /// A position with one move that wins or saves. An obvious one counts only if it `was_missed`.
    pub fn only_move(&mut self, game: &Game, was_missed: impl Fn(Move) -> bool) -> Option<Puzzle> {
        let mut found = None;
        for (index, nodes) in FILTERS.into_iter().enumerate() {
            let [best, second] =
                <[Line; 2]>::try_from(self.lines(game, Limits::nodes(nodes), 2)).ok()?;
            let fits = |[least, most]: [f64; 2]| {
                best.score.expectation() >= least && second.score.expectation() <= most
            };
            let goal = [(Goal::Win, WIN), (Goal::Save, SAVE)].into_iter().find(|it| fits(it.1))?.0;
            // A mate is the solver's to set.
            if matches!(best.score.kind(), ScoreKind::Mate { .. })
                || (index == 0
                    && !was_missed(best.moves[0])
                    && self.is_obvious(game, best.moves[0]))
            {
                return None;
            }
            found = Some((goal, best));
        }
        found.map(|(goal, best)| self.puzzle(game, goal, best))
    }

    /// The puzzle of a position in which all but a few moves are clearly worse than the best.
    pub fn puzzle_of(&mut self, game: &Game) -> Option<Puzzle> {
        const MOST_GOOD_MOVES: usize = 3;
        let lines = self.lines(game, Limits::nodes(2 * DEEP_NODES), MOST_GOOD_MOVES + 1);
        let (best, worse) = (lines.first()?, lines.last()?);
        let chances = best.score.expectation();
        let goal = if chances >= WIN[1] { Goal::Win } else { Goal::Save };
        (chances - worse.score.expectation() >= ONLY_MOVE_GAP)
            .then(|| self.puzzle(game, goal, best.clone()))
    }

    fn is_obvious(&mut self, game: &Game, mv: Move) -> bool {
        self.searcher.forget();
        self.lines(game, Limits::depth(OBVIOUS_DEPTH), 1)
            .first()
            .is_some_and(|it| it.moves[0] == mv)
    }

    /// The solution goes on for as long as only one move will do.
    fn puzzle(&mut self, game: &Game, goal: Goal, mut best: Line) -> Puzzle {
        let (position, mut game, mut line) = (*game.position(), game.clone(), vec![best.moves[0]]);
        while let [mv, reply, ..] = best.moves[..] {
            [mv, reply].into_iter().for_each(|mv| game.push(mv));
            if goal == Goal::Save
                || line.len().div_ceil(2) == MOST_MOVES
                || game.outcome().is_some()
            {
                break;
            }
            let Ok([next, second]) =
                <[Line; 2]>::try_from(self.lines(&game, Limits::nodes(DEEP_NODES / 2), 2))
            else {
                break;
            };
            let chances = next.score.expectation();
            if chances < WIN[1] || chances - second.score.expectation() < ONLY_MOVE_GAP {
                break;
            }
            line.extend([reply, next.moves[0]]);
            best = next;
        }
        let gain = balance(game.position(), position.turn()) - balance(&position, position.turn());
        let goal = if goal == Goal::Win && gain >= LEAST_GAIN { Goal::Material } else { goal };
        Puzzle { position, goal, line }
    }

    fn lines(&mut self, game: &Game, limits: Limits, multi_pv: usize) -> Vec<Line> {
        // Only a whole iteration compares its lines fairly.
        let limits = Limits { soft_nodes: limits.nodes.map(|it| it / 2), nodes: None, ..limits };
        let lines =
            self.searcher.search(game, &Request { multi_pv, ..limits.into() }, self.signals).lines;
        if self.signals.is_stopped() { Vec::new() } else { lines }
    }
}

fn balance(position: &Position, side: Color) -> i32 {
    let values = position.pieces().map(|(_, piece)| (VALUES[piece.kind().index()], piece.color()));
    values.map(|(value, color)| if color == side { value } else { -value }).sum()
}
