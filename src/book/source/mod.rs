//! How the built-in book is made from the readable files in `book/`.
//!
//! The named lines and the masters' moves are the candidates. The search drops some of them and
//! adds its own. Its findings are a file too, so that compiling needs neither games nor a search.

mod findings;
mod masters;
#[cfg(test)]
mod tests;
mod verification;

use anyhow::{Context, Result};

pub(crate) use self::masters::{PLIES as MASTERS_PLIES, tree_of_common_moves};
pub(crate) use self::verification::Verification;
use super::{Builder, lines};

/// Up to this ply the book is wide: it knows every position of a few games, and has a move there.
const WIDE_PLIES: usize = 8;

/// The moves that the search is to check, from the texts of `lines.txt` and `masters.txt`.
pub(crate) fn candidates(lines: &str, masters: &str) -> Result<Builder> {
    let mut builder = masters::parse(masters).context("in masters.txt")?;
    for line in lines::parse(lines).context("in lines.txt")? {
        for (position, mv) in line.steps {
            builder.entry(&position, mv);
        }
    }
    Ok(builder)
}

/// The book, from its candidates and the text of `searched.txt`.
pub(crate) fn compile(mut candidates: Builder, searched: &str) -> Result<Builder> {
    findings::apply(searched, &mut candidates).context("in searched.txt")?;
    Ok(candidates)
}
