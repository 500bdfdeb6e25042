//! Names the opening of a game.

use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use once_cell::sync::Lazy;

use super::entry::SymmetricKey;
use super::lines::{NamedLine, OpeningName};
use super::{Book, lines};
use crate::board::Position;
use crate::rules::Game;

fn named_lines() -> Vec<NamedLine> {
    lines::parse(include_str!("../../book/lines.txt")).expect("a test reads the named lines")
}

static NAMES: Lazy<HashMap<u64, OpeningName>> = Lazy::new(|| {
    named_lines()
        .into_iter()
        .map(|line| (SymmetricKey::of(&line.end()).key, line.opening))
        .collect()
});

/// For each position that the built-in book leads to, the last name on the way there. Positions
/// are entered by the heaviest move first, so a transposition is named after its likeliest line.
static INHERITED: Lazy<HashMap<u64, Option<&'static OpeningName>>> = Lazy::new(|| {
    let (book, mut names) = (Book::built_in(), HashMap::new());
    let mut reached = vec![(Position::start(), None)];
    let mut waiting = BinaryHeap::from([(0, 0)]);
    while let Some((_, index)) = waiting.pop() {
        let (position, inherited) = reached[index];
        let Entry::Vacant(slot) = names.entry(SymmetricKey::of(&position).key) else { continue };
        let name = *slot.insert(named(&position).or(inherited));
        for found in book.moves(&position) {
            waiting.push((found.weight, reached.len()));
            reached.push((position.after(found.mv), name));
        }
    }
    names
});

impl OpeningName {
    /// The opening of a game: the name of the last named position that it went through. If it
    /// went through none but starts inside the built-in book, the name of the likeliest line there.
    pub fn of_game(game: &Game) -> Option<&'static Self> {
        (0..=game.plies()).rev().find_map(|ply| named(game.position_at(ply))).or_else(|| {
            let start = game.position_at(0);
            let is_set_up = start.key() != Position::start().key();
            is_set_up
                .then(|| INHERITED.get(&SymmetricKey::of(start).key).copied().flatten())
                .flatten()
        })
    }
}

fn named(position: &Position) -> Option<&'static OpeningName> {
    NAMES.get(&SymmetricKey::of(position).key)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_line_has_a_position_of_its_own_and_each_name_one_translation() {
        let lines = named_lines();
        assert_eq!(NAMES.len(), lines.len());
        let count = |name: fn(&OpeningName) -> String| {
            lines.iter().map(|line| name(&line.opening)).collect::<HashSet<_>>().len()
        };
        let pairs = count(|opening| format!("{opening:?}"));
        assert_eq!([count(|it| it.english.clone()), count(|it| it.chinese.clone())], [pairs; 2]);
        assert!(pairs >= 60 && lines.iter().all(|line| line.opening.english.is_ascii()));
    }

    #[test]
    fn a_name_holds_in_any_order_of_moves_and_after_the_line_ends() {
        let name = |moves: &str| {
            let mut game = Game::default();
            moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
            OpeningName::of_game(&game).map(|opening| opening.chinese.as_str())
        };
        assert_eq!(name("h2e2 b9c7 h0g2 h9g7"), Some("中炮对屏风马"));
        assert_eq!(name("b2e2 b9c7 b0c2 h9g7 e0e1 e9e8"), Some("中炮对屏风马"));
        assert_eq!(name("b2e2 b7e7 a3a4"), Some("顺炮"));
        assert_eq!([name(""), name("e0e1 e9e8")], [None; 2]);
    }

    #[test]
    fn a_bare_position_has_the_name_of_the_line_that_leads_to_it() {
        let steps = lines::read_steps("h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8").unwrap();
        let (position, mv) = steps[steps.len() - 1];
        let game = Game::new(position.after(mv), Default::default());
        assert!(named(game.position()).is_none());
        assert_eq!(OpeningName::of_game(&game).unwrap().chinese, "顺炮直车正马对横车");
    }
}
