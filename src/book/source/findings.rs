//! `searched.txt`: the moves that the search has dropped from the book, and added to it.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Move, Position};
use crate::book::{Builder, lines};
use crate::record::Notation;

/// About the last move of a line from the start.
pub(super) enum Finding {
    /// With the share of a point that the move gives away.
    Drop(Vec<Move>, f64),
    Add(Vec<Move>),
}

/// `method` says how they were found.
pub(super) fn write(findings: &[Finding], candidates: &Builder, method: &str) -> String {
    let mut text = format!(
        "# What the search made of the moves in lines.txt and masters.txt, written by `make book`.\n\
         # A row is about the last move of its line: `drop`, with the expected score that it gives\n\
         # away, or `add`, where the search found a move for a position that had none.\n\
         # {method}\n{}\n",
        checksum_line(candidates)
    );
    for finding in findings {
        let (verdict, line) = match finding {
            Finding::Drop(line, loss) => (format!("drop {:.0}%", loss * 100.0), line),
            Finding::Add(line) => ("add".to_owned(), line),
        };
        let moves = Notation::Chinese.write_line(&Position::start(), line).join(" ");
        let _ = writeln!(text, "{verdict}: {moves}");
    }
    text
}

pub(super) fn apply(text: &str, candidates: &mut Builder) -> Result<()> {
    let mut rows = lines::rows(text);
    let is_fresh = rows.next().is_some_and(|(_, row)| row == checksum_line(candidates));
    ensure!(is_fresh, "the search has not checked these moves; run `make book`");
    for (number, row) in rows {
        apply_row(row, candidates).with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

fn apply_row(row: &str, builder: &mut Builder) -> Result<()> {
    let (verdict, moves) = row.split_once(':').context("expected a verdict and a colon")?;
    let (position, mv) = lines::read_steps(moves)?.pop().context("expected moves")?;
    match verdict.split(' ').next() {
        Some("drop") => builder.remove(&position, mv),
        Some("add") => _ = builder.entry(&position, mv),
        _ => bail!("expected drop or add"),
    }
    Ok(())
}

/// Ties the findings to the candidates, so that no move gets into the book unchecked.
fn checksum_line(candidates: &Builder) -> String {
    let checksum = crc32fast::hash(&candidates.to_bytes());
    format!("checked {} moves, checksum {checksum:08x}", candidates.move_count())
}
