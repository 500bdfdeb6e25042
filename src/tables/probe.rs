//! What the tables say of a game: its result, its moves from the best down, and the best line.

use super::value::Offence;
use super::{Material, TableResult, Tables, Value};
use crate::board::{Color, Move, Position};
use crate::rules::{Game, Rules, chased_by};

/// What the tables say of the current position of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// For the side to move. It heeds the repetitions so far, but not the move limit.
    pub value: Value,
    /// Whether a win or a loss is sure to come before the move limit.
    pub is_within_move_limit: bool,
    /// The legal moves, best first.
    pub moves: Vec<ProbedMove>,
}

/// A move, and what the tables say of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProbedMove {
    /// The move.
    pub mv: Move,
    /// For the side that makes it, and counted from before it. None if a table is missing.
    pub value: Option<Value>,
}

impl Probe {
    /// The result, unless the move limit may come first.
    pub fn sure_result(&self) -> Option<TableResult> {
        let result = self.value.result;
        (result == TableResult::Draw || self.is_within_move_limit).then_some(result)
    }
}

impl Tables {
    /// None if there is no table of the position, or none that holds under the game's rules.
    pub fn probe(&self, game: &Game) -> Option<Probe> {
        let position = Some(game.position()).filter(|position| self.may_have(position))?;
        Self::hold_under(game.rules().set, Material::of(position)).then_some(())?;
        let stored = self.value(position)?;
        let moves = self.moves(&without_move_limit(game));
        // The game's history may have spoilt what the table says of the position.
        let by_moves = moves.iter().map(|it| it.value).collect::<Option<Vec<_>>>();
        let by_moves = by_moves.and_then(|values| values.first().copied());
        let differs =
            |it: &Value| it.result != stored.result || (stored.order == 0 && *it != stored);
        let value = by_moves.filter(differs).unwrap_or(stored);
        Some(Probe { value, is_within_move_limit: self.is_within_move_limit(game, value), moves })
    }

    /// The best play of both sides until the game ends, as far as it is decided and up to `plies`.
    pub fn line(&self, game: &Game, plies: usize) -> Vec<Move> {
        let (mut game, mut line) = (without_move_limit(game), Vec::new());
        while line.len() < plies
            && game.outcome().is_none()
            && let Some(&ProbedMove { mv, value: Some(value) }) = self.moves(&game).first()
            && value.result != TableResult::Draw
        {
            line.push(mv);
            game.push(mv);
        }
        line
    }

    /// The legal moves, best first. The referee overrules the table where a move ends the game, or
    /// lets the reply end it by a repetition.
    pub(crate) fn moves(&self, game: &Game) -> Vec<ProbedMove> {
        let (position, mut game) = (*game.position(), game.clone());
        let (has_repeated, mut ranked) = (game.has_repeated(), Vec::new());
        for mv in position.legal_moves() {
            game.push(mv);
            let replier = game.position().turn();
            let reply = ruled_value(&game, replier).or_else(|| {
                let stored = self.value(game.position())?;
                let ruling = has_repeated.then(|| best_ruling(&mut game)).flatten();
                Some(ruling.filter(|it| it.result > stored.result).unwrap_or(stored))
            });
            let rank = reply.map(|reply| rank(&game, &position, mv, reply));
            let value = reply.map(|reply| before_move(&position, mv, reply));
            ranked.push((rank, ProbedMove { mv, value }));
            game.undo();
        }
        ranked.sort_by_key(|&(rank, _)| rank.unwrap_or((TableResult::Draw, 0, 0, i32::MAX)));
        ranked.into_iter().map(|(_, probed)| probed).collect()
    }

    /// Whether the winner of `game`, whose value is that, is sure to be in time for the move limit.
    pub(crate) fn is_within_move_limit(&self, game: &Game, value: Value) -> bool {
        let table = || self.table(Material::of(game.position()));
        game.rules().move_limit == 0
            || (value.order == 0
                && u32::from(value.plies) <= game.plies_to_move_limit()
                && table().is_some_and(|table| table.fits_limit(game.rules())))
    }
}

/// The limit is weighed beside the result, since checks that do not count can put it off.
fn without_move_limit(game: &Game) -> Game {
    let mut unlimited = game.clone();
    unlimited.set_rules(Rules { move_limit: 0, ..game.rules() });
    unlimited
}

/// The most that the mover can get by a move that ends the game by a repetition.
fn best_ruling(game: &mut Game) -> Option<Value> {
    let mover = game.position().turn();
    let rulings = game.position().legal_moves().into_iter().filter_map(|mv| {
        game.push(mv);
        let value = game.is_repeated().then(|| ruled_value(game, mover)).flatten();
        game.undo();
        value
    });
    rulings.max_by_key(|value| value.result)
}

/// The value for `side` of a game that is over.
pub(super) fn ruled_value(game: &Game, side: Color) -> Option<Value> {
    let Some(loser) = game.outcome()?.loser else { return Some(Value::DRAW) };
    let result = if loser == side { TableResult::Loss } else { TableResult::Win };
    Some(Value { result, order: game.position().has_legal_move().into(), ..Value::DRAW })
}

/// What `mv` is worth to its maker, if the position after it has the value `reply`.
fn before_move(position: &Position, mv: Move, reply: Value) -> Value {
    match reply.result {
        TableResult::Draw => Value::DRAW,
        result if position.is_capture(mv) => {
            Value { result: -result, order: (!reply.is_proved()).into(), plies: 1, perpetual: None }
        }
        result => Value { result: -result, plies: reply.plies + 1, perpetual: None, ..reply },
    }
}

/// The lower the better. The winner heads for the lowest order and distance. Where the loser has to
/// keep up an offence, the winner must now and then make a move that is none, so it takes any chance to.
fn rank(after: &Game, position: &Position, mv: Move, reply: Value) -> (TableResult, i32, i32, i32) {
    let is_clean = |offence| {
        !position.gives_check(mv)
            && (offence == Offence::Check || chased_by(position, mv).is_empty())
    };
    if reply.result == TableResult::Draw {
        // A table knows no history, so a draw is kept by not drifting into a forbidden cycle.
        let repeats = (0..after.plies())
            .filter(|&ply| after.position_at(ply).key() == after.position().key());
        return (reply.result, 0, i32::from(!is_clean(Offence::Chase)), repeats.count() as i32);
    }
    let Value { order, plies, .. } = before_move(position, mv, reply);
    let sign = if reply.result == TableResult::Loss { 1 } else { -1 };
    (
        reply.result,
        sign * i32::from(order),
        i32::from(!reply.perpetual.is_some_and(is_clean)),
        sign * i32::from(plies),
    )
}
