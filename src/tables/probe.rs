//! Looks positions up in a folder of tables, and ranks their moves.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::value::Offence;
use super::{Material, Table, TableError, TableResult, Value};
use crate::board::{Move, Position};
use crate::rules::{Game, RuleSet, chased_by};

pub struct Tables {
    folder: PathBuf,
    /// None for a table that is missing or cannot be used.
    opened: Mutex<HashMap<Material, Option<Arc<Table>>>>,
    faults: Mutex<BTreeMap<PathBuf, TableError>>,
}

pub struct ProbedMove {
    pub mv: Move,
    /// For the side that makes the move, and counted from before it. None if a table is missing.
    pub value: Option<Value>,
}

impl Tables {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, opened: Mutex::default(), faults: Mutex::default() }
    }

    pub fn path_of(&self, material: Material) -> PathBuf {
        self.folder.join(format!("{}.cht", material.canonical().0))
    }

    /// The files that were passed over since this was last asked, and why.
    pub fn take_faults(&self) -> BTreeMap<PathBuf, TableError> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn table(&self, material: Material) -> Option<Arc<Table>> {
        let (material, _) = material.canonical();
        let open = || match Table::open(&self.path_of(material), material) {
            Err(TableError::Io(error)) if error.kind() == io::ErrorKind::NotFound => None,
            opened => self.or_note(material, opened).map(Arc::new),
        };
        self.opened
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(material)
            .or_insert_with(open)
            .clone()
    }

    fn or_note<T>(&self, material: Material, result: Result<T, TableError>) -> Option<T> {
        let note = |error| {
            self.faults
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(self.path_of(material), error)
        };
        result.map_err(note).ok()
    }

    /// The value of a position with no history, under the Asian rules and with no move limit.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let material = Material::of(position);
        if !material.has_table() {
            return Some(Value::DRAW);
        }
        let table = self.table(material)?;
        let (entry, turn) =
            table.place_of(position.pieces(), position.turn(), material.canonical().1);
        self.or_note(material, table.value(entry, turn))
    }

    /// Under the Chinese rules more moves are forbidden, which matters only if both sides can attack.
    /// The lenient rules can forfeit a winning line that never repeats.
    pub fn hold_under(set: RuleSet, material: Material) -> bool {
        set == RuleSet::Asian || (set == RuleSet::Chinese && !material.are_both_armed())
    }

    /// The legal moves, best first. The referee overrules the table where a move ends the game.
    pub fn moves(&self, game: &Game) -> Vec<ProbedMove> {
        let (position, mut game) = (*game.position(), game.clone());
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            game.push(mv);
            let reply = match game.outcome().map(|outcome| outcome.loser) {
                Some(None) => Some(Value::DRAW),
                Some(Some(loser)) => {
                    let result =
                        if loser == position.turn() { TableResult::Win } else { TableResult::Loss };
                    Some(Value {
                        result,
                        order: game.position().has_legal_move().into(),
                        ..Value::DRAW
                    })
                }
                None => self.value(game.position()),
            };
            let rank = reply.map(|reply| rank(&game, &position, mv, reply));
            ranked.push((
                rank,
                ProbedMove { mv, value: reply.map(|reply| before_move(&position, mv, reply)) },
            ));
            game.undo();
        }
        ranked.sort_by_key(|&(rank, _)| rank.unwrap_or((TableResult::Draw, 0, 0, i32::MAX)));
        ranked.into_iter().map(|(_, probed)| probed).collect()
    }

    /// Whether the winner of `game`, whose value is that, is sure to be in time for the move limit.
    pub fn is_within_move_limit(&self, game: &Game, value: Value) -> bool {
        let limit = 2 * game.rules().move_limit;
        let longest = self
            .table(Material::of(game.position()))
            .map_or(0, |table| table.summary.longest_phase);
        limit == 0
            || (value.order == 0
                && u32::from(value.plies) <= game.plies_to_move_limit()
                && longest <= limit)
    }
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
