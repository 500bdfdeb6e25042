//! Checks a table's file against the move generator of the game. It shares only the numbering of
//! entries with the generator.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::{Material, TableResult, Tables, Value};
use crate::board::{Color, Position};

/// Checks every `stride`th entry against the positions that its moves lead to.
pub fn verify(material: Material, tables: &Tables, stride: usize) -> Result<()> {
    let table_of = |material| {
        tables.table(material).with_context(|| format!("there is no usable table of {material}"))
    };
    let table = table_of(material)?;
    Material::with_sub_tables([material]).into_iter().try_for_each(|it| table_of(it).map(drop))?;
    (0..table.index.len()).into_par_iter().step_by(stride).try_for_each(|entry| {
        let Some(placement) = table.index.placement(entry) else { return Ok(()) };
        for turn in Color::ALL {
            let position = table.index.position(&placement, turn);
            if position.checkers_of(!turn).is_empty() {
                verify_position(&position, tables)
                    .with_context(|| format!("{material} is wrong in {position}"))?;
            }
        }
        Ok(())
    })
}

fn verify_position(position: &Position, tables: &Tables) -> Result<()> {
    let value_of = |position: &Position| tables.value(position).context("a table cannot be read");
    let value = value_of(position)?;
    // For each move its result, and how late it is decided.
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        let reply = value_of(&position.after(mv))?;
        let distance = match position.is_capture(mv) {
            true => (u16::from(!reply.is_proved()), 1),
            false => (reply.order, reply.plies + 1),
        };
        moves.push((-reply.result, distance));
    }
    let best = moves.iter().map(|&(result, _)| result).max().unwrap_or(TableResult::Loss);
    ensure!(value.result == best, "it says {:?}, and its best move {best:?}", value.result);

    let distances =
        moves.iter().filter(|&&(result, _)| result == best).map(|&(_, distance)| distance);
    let (order, plies) = match best {
        TableResult::Draw => return Ok(()),
        TableResult::Win => distances.min(),
        TableResult::Loss => distances.max(),
    }
    .unwrap_or_default();
    let Value { order: stored_order, plies: stored_plies, .. } = value;
    let is_right =
        if order == 0 { (stored_order, stored_plies) == (0, plies) } else { stored_order >= order };
    ensure!(
        is_right,
        "it says {stored_plies} plies in order {stored_order}, and its moves {plies} in order {order}"
    );
    Ok(())
}
