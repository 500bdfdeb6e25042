//! Measures the figures of `docs/performance.md`: `measure CHUHE [RIVAL...]`.
//!
//! The engines take turns at every trial, so that a noisy machine treats them alike.

mod engine;
mod trials;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use trials::{TRIALS, Trial};

/// Each figure is the median of this many.
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let locate =
        |path: String| std::fs::canonicalize(&path).with_context(|| format!("cannot find {path}"));
    let engines: Vec<PathBuf> = std::env::args().skip(1).map(locate).collect::<Result<_>>()?;
    ensure!(!engines.is_empty(), "usage: measure CHUHE [RIVAL...]");

    let mut figures = vec![vec![Vec::new(); engines.len()]; TRIALS.len()];
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        for (Trial { run, is_for_rivals, .. }, row) in TRIALS.iter().zip(&mut figures) {
            let measured = if *is_for_rivals { engines.len() } else { 1 };
            for (path, cell) in engines.iter().zip(row).take(measured) {
                cell.extend(run(path)?);
            }
        }
    }

    let names: Vec<_> =
        engines.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    println!("| | {} |\n|---|{}", names.join(" | "), "---|".repeat(names.len()));
    for (trial, row) in TRIALS.iter().zip(figures) {
        let cells: Vec<_> = row.into_iter().map(median).collect();
        println!("| {} | {} |", trial.name, cells.join(" | "));
    }
    Ok(())
}

fn median(mut figures: Vec<f64>) -> String {
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).map_or(String::new(), |figure| format!("{figure:.2}"))
}
