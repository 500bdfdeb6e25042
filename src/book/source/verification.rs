//! Has the search check every move of a book, and find one where there is none.
//!
//! Every position gets a short search, and a move is measured by the position that it leads to.
//! Only the moves that look doubtful get a long one. The same net gives the same findings.

use std::collections::{HashMap, HashSet};

use super::findings::Finding;
use super::{WIDE_PLIES, findings};
use crate::board::{Move, Position};
use crate::book::entry::SymmetricKey;
use crate::book::{Book, Builder};
use crate::rules::Game;
use crate::search::{Limits, Request, Searcher, Signals};

/// How many times the nodes a doubtful move gets, and a position that needs a move.
const SUSPECT_EFFORT: u64 = 5;
const CHOICE_EFFORT: u64 = 2;
/// As shares of a mistake: the loss that makes a move doubtful, and the loss that drops it. Both
/// are below a whole one, since another search will not come to quite the same figure.
const SUSPECT: f64 = 0.6;
const DROPPED: f64 = 0.7;

/// The best move of a search, and the score that the mover can expect from it.
#[derive(Clone, Copy)]
struct Searched {
    best: Move,
    expectation: f64,
}

pub(crate) struct Verification {
    pub searcher: Searcher,
    /// For each position.
    pub nodes: u64,
    /// The expected score, from 0 to 1, that a move must give away to be a mistake.
    pub mistake: f64,
}

impl Verification {
    /// The text of `searched.txt`. `on_progress` gets the positions done, and their number.
    pub fn run(
        &mut self,
        candidates: &Builder,
        net: &str,
        mut on_progress: impl FnMut(usize, usize),
    ) -> String {
        let book = candidates.to_book();
        let mut lines_to_search = Vec::new();
        collect_lines(&book, &mut Game::default(), &mut HashSet::new(), &mut lines_to_search);
        let (mut expectations, mut found) = (HashMap::new(), Vec::new());
        for (done, route) in lines_to_search.iter().enumerate() {
            let mut game = Game::default();
            route.iter().for_each(|&mv| game.push(mv));
            found.extend(self.examine(&book, &game, &mut expectations));
            on_progress(done + 1, lines_to_search.len());
        }
        let method = format!(
            "Net {net}; {} positions at {} nodes or more; a mistake gives away {:.0}%.",
            lines_to_search.len(),
            self.nodes,
            self.mistake * 100.0
        );
        findings::write(&found, candidates, &method)
    }

    /// `expectations` has the mover's expected score in each position examined so far.
    fn examine(
        &mut self,
        book: &Book,
        game: &Game,
        expectations: &mut HashMap<u64, f64>,
    ) -> Vec<Finding> {
        let key = |position: &Position| SymmetricKey::of(position).key;
        let line = |mv| game.moves().chain([mv]).collect();
        let moves = book.moves(game.position());
        let needs_move = game.plies() <= WIDE_PLIES;
        let effort = if needs_move && moves.is_empty() { CHOICE_EFFORT } else { 1 };
        let Some(first) = self.search(game, None, effort) else { return Vec::new() };

        let (mut second, mut found) = (None, Vec::new());
        for mv in moves.iter().map(|found| found.mv) {
            let reply = expectations.get(&key(&game.position().after(mv)));
            let loss = reply.map(|reply| first.expectation - (1.0 - reply));
            if loss.is_some_and(|loss| loss < SUSPECT * self.mistake) {
                continue;
            }
            second = second.or_else(|| self.search(game, None, SUSPECT_EFFORT));
            let loss = self.loss(game, mv, second.unwrap_or(first));
            if loss >= DROPPED * self.mistake {
                found.push(Finding::Drop(line(mv), loss));
            }
        }
        let last = second.unwrap_or(first);
        if needs_move && found.len() == moves.len() {
            found.push(Finding::Add(line(last.best)));
        }
        expectations.insert(key(game.position()), last.expectation);
        found
    }

    fn loss(&mut self, game: &Game, mv: Move, searched: Searched) -> f64 {
        let own = (mv != searched.best).then(|| self.search(game, Some(mv), SUSPECT_EFFORT));
        own.flatten().map_or(0.0, |own| searched.expectation - own.expectation)
    }

    fn search(&mut self, game: &Game, only: Option<Move>, effort: u64) -> Option<Searched> {
        let mut request = Request::from(Limits::nodes(self.nodes.saturating_mul(effort)));
        request.only = only.map(|mv| vec![mv]);
        let report = self.searcher.search(game, &request, &Signals::new());
        let line = report.lines.first()?;
        Some(Searched { best: line.moves[0], expectation: line.score.expectation() })
    }
}

/// A line to every position, each after the positions that its moves lead to. In this order a
/// search finds the work on the replies in the hash table.
fn collect_lines(
    book: &Book,
    game: &mut Game,
    seen: &mut HashSet<u64>,
    lines_to_search: &mut Vec<Vec<Move>>,
) {
    if !seen.insert(SymmetricKey::of(game.position()).key) {
        return;
    }
    for found in book.moves(game.position()) {
        game.push(found.mv);
        collect_lines(book, game, seen, lines_to_search);
        game.undo();
    }
    lines_to_search.push(game.moves().collect());
}
