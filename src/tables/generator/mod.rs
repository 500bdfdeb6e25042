//! Builds a table by retrograde analysis, from the tables that its captures lead to.

mod bit_set;
mod moves;
mod neighbours;
mod perpetual;
mod retrograde;
#[cfg(test)]
mod tests;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;

use self::retrograde::Generator;
use super::file::{self, BLOCK_ENTRIES, Summary};
use super::value::Step;
use super::{Material, TableResult, Tables};
use crate::board::Color;
use crate::sys::files::AtomicFile;

/// What building a table takes, roughly. The figures are in `docs/tables.md`.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub core_seconds: f64,
    pub memory_bytes: u64,
    pub disk_bytes: u64,
}

impl Cost {
    pub fn of(material: Material) -> Self {
        let entries = material.entries();
        let (microseconds, memory, disk) =
            if material.are_both_armed() { (0.8, 12, 0.35) } else { (0.45, 7, 0.25) };
        Self {
            core_seconds: entries as f64 * microseconds / 1e6,
            memory_bytes: entries.saturating_mul(memory),
            disk_bytes: (entries as f64 * disk) as u64,
        }
    }

    /// Of building these one after another.
    pub fn of_all(materials: impl IntoIterator<Item = Material>) -> Self {
        materials.into_iter().map(Self::of).fold(Self::default(), |sum, cost| Self {
            core_seconds: sum.core_seconds + cost.core_seconds,
            memory_bytes: sum.memory_bytes.max(cost.memory_bytes),
            disk_bytes: sum.disk_bytes.saturating_add(cost.disk_bytes),
        })
    }
}

/// Writes the table of `material`, which must be canonical, into `folder`. That must have the tables
/// that it needs. The file appears only when it is complete.
pub fn build(material: Material, folder: &Path) -> Result<()> {
    let (path, tables) = (folder.join(material.file_name()), &Tables::open([folder]));
    let cannot_write = || format!("cannot write {}", path.display());
    // This fails early, and leaves nothing behind for a kill to strand.
    drop(AtomicFile::create(&path).with_context(cannot_write)?);

    let mut generator = Generator::new(material, tables)?;
    generator.decide_plain_results()?;
    if material.are_both_armed() {
        perpetual::decide(&mut generator)?;
    }
    generator.check_sub_tables()?;

    let runs = (0..generator.index.len().div_ceil(BLOCK_ENTRIES)).into_par_iter();
    let runs =
        runs.map(|run| run * BLOCK_ENTRIES..generator.index.len().min((run + 1) * BLOCK_ENTRIES));
    let compress = |entries: std::ops::Range<usize>| {
        let steps = |turn| {
            entries
                .clone()
                .map(move |entry| (entry, turn))
                .map(|(entry, turn)| generator.step(entry, turn))
        };
        Color::ALL.map(|turn| file::compress(steps(turn), &generator.rounds)).into_iter().flatten()
    };
    let blocks: Vec<_> = runs.flat_map_iter(compress).collect();
    let counts = Color::ALL.map(|turn| count_results(&generator, turn));
    let summary =
        Summary { counts, longest_phase: generator.longest_phase, rounds: generator.rounds };

    let write = || {
        let mut file = AtomicFile::create(&path)?;
        let mut output = BufWriter::new(&mut file);
        output.write_all(&file::header(material, &summary, &blocks))?;
        blocks.iter().try_for_each(|block| output.write_all(block))?;
        output.into_inner()?.commit(true)
    };
    write().with_context(cannot_write)
}

fn count_results(generator: &Generator, turn: Color) -> [u64; 3] {
    let count = |mut counts: [u64; 3], entry| {
        match generator.step(entry, turn) {
            Step::ILLEGAL => {}
            Step::UNDECIDED => counts[TableResult::Draw as usize] += generator.index.weight(entry),
            step => counts[step.value(&[]).result as usize] += generator.index.weight(entry),
        }
        counts
    };
    let parts = generator.entries().fold(|| [0; 3], count);
    parts.reduce(|| [0; 3], |sum, counts| std::array::from_fn(|at| sum[at] + counts[at]))
}
