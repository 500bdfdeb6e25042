//! `masters.txt`: the tree of the moves that masters often play, with their results.

use std::collections::HashSet;
use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::WIDE_PLIES;
use crate::board::Position;
use crate::book::entry::SymmetricKey;
use crate::book::{Book, BookMove, Builder, Results, lines};
use crate::record::{Notation, read_move};

/// The plies of each game that are counted. The tree is one shorter.
pub(crate) const PLIES: usize = 21;
/// The games that must reach a position, in the wide part of the book and after it.
const WIDE_GAMES: u64 = 3;
const DEEP_GAMES: u64 = 12;
/// In the wide part, the games that are enough for a position's only move.
const ONLY_MOVE_GAMES: u64 = 2;

const HEADER: &str = "\
# The moves that masters often play, written by `make book-masters`. Each is indented under the move
# that it answers, with the games that Red won, drew and lost after it. A position that several
# lines reach, in either mirror image, is continued under the first of them.
#
# Counted from the Chinese Chess Practical Dataset by Yu-Han Tseng and Bo-Nian Chen (2026), CC BY 4.0,
# https://github.com/Yvonne761/Chinese-Chess-Practical-Dataset
";

/// The text of the file, from the counts of all the games.
pub(crate) fn tree_of_common_moves(games: &Builder) -> String {
    let mut tree = Tree { games: games.to_book(), seen: HashSet::new(), text: HEADER.into() };
    tree.write(&Position::start(), 0);
    tree.text
}

struct Tree {
    games: Book,
    seen: HashSet<u64>,
    text: String,
}

impl Tree {
    fn write(&mut self, position: &Position, ply: usize) {
        if !self.seen.insert(SymmetricKey::of(position).key) {
            return;
        }
        for BookMove { mv, results, .. } in self.common_moves(position, ply) {
            let Results { red_wins, draws, black_wins, .. } = results;
            let text = Notation::Chinese.write(position, mv);
            let _ = writeln!(self.text, "{:ply$}{text} {red_wins} {draws} {black_wins}", "");
            self.write(&position.after(mv), ply + 1);
        }
    }

    fn common_moves(&self, position: &Position, ply: usize) -> Vec<BookMove> {
        let played = self.games.moves(position);
        let least = if ply < WIDE_PLIES { WIDE_GAMES } else { DEEP_GAMES };
        let is_common = |found: &BookMove| self.games_in(&position.after(found.mv)) >= least;
        let mut moves: Vec<_> = played.iter().copied().filter(is_common).collect();
        if moves.is_empty() && ply <= WIDE_PLIES {
            moves.extend(played.iter().find(|found| found.results.games() >= ONLY_MOVE_GAMES));
        }
        moves
    }

    fn games_in(&self, position: &Position) -> u64 {
        self.games.moves(position).iter().map(|found| found.results.games()).sum()
    }
}

pub(super) fn parse(text: &str) -> Result<Builder> {
    let mut builder = Builder::default();
    let mut path = vec![Position::start()];
    for (number, row) in lines::rows(text) {
        read_row(row, &mut path, &mut builder).with_context(|| format!("line {number}"))?;
    }
    Ok(builder)
}

/// `path` has the positions from the start to that after the row before.
fn read_row(row: &str, path: &mut Vec<Position>, builder: &mut Builder) -> Result<()> {
    let ply = row.len() - row.trim_start().len();
    let position = *path.get(ply).context("it is indented too far")?;
    let [text, red_wins, draws, black_wins] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("expected a move and three counts");
    };
    let mv = read_move(&position, text)?;
    *builder.entry(&position, mv) = Results {
        red_wins: red_wins.parse()?,
        draws: draws.parse()?,
        black_wins: black_wins.parse()?,
        unknown: 0,
    };
    path.truncate(ply + 1);
    path.push(position.after(mv));
    Ok(())
}
