//! The built-in puzzles, which `make puzzles` finds in Chuhe's own games and tables.

use super::{Goal, Puzzle};
use crate::explain::Language;

/// As `chuhe mine` prints it: a header, and then `fen`, `moves`, `pv` and `goal`.
pub(crate) const BUILT_IN: &str = include_str!("../../puzzles/built-in.tsv");

/// The goal and the numbers of moves of each chapter, and its names.
const CHAPTERS: [(Goal, [usize; 2], [&str; 2]); 9] = [
    (Goal::Mate, [1, 1], ["Mate in 1", "一步杀"]),
    (Goal::Mate, [2, 2], ["Mate in 2", "两步杀"]),
    (Goal::Mate, [3, 3], ["Mate in 3", "三步杀"]),
    (Goal::Mate, [4, 4], ["Mate in 4", "四步杀"]),
    (Goal::Mate, [5, usize::MAX], ["Longer mates", "多步杀"]),
    (Goal::Material, [1, usize::MAX], ["Winning material", "得子"]),
    (Goal::Save, [1, usize::MAX], ["Saving the game", "解围"]),
    (Goal::WonEnding, [1, usize::MAX], ["Won endings", "必胜残局"]),
    (Goal::DrawnEnding, [1, usize::MAX], ["Draws to hold", "守和残局"]),
];

/// Built-in puzzles of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chapter {
    /// Its name.
    pub title: &'static str,
    /// The shortest first, and of those the ones with fewest pieces.
    pub puzzles: Vec<Puzzle>,
}

impl Chapter {
    /// All of them, the easiest first.
    pub fn built_in(language: Language) -> Vec<Self> {
        Self::of_table(BUILT_IN, language).expect("a test reads the built-in puzzles")
    }

    /// A web page loads the table apart.
    pub(crate) fn of_table(table: &str, language: Language) -> Option<Vec<Self>> {
        let mut all: Vec<_> = table.lines().skip(1).map(read_row).collect::<Option<_>>()?;
        all.sort_by_key(|puzzle| (puzzle.moves(), puzzle.position.pieces().count()));
        let chapter =
            |(goal, [least, most], [english, chinese]): (Goal, [usize; 2], [&'static str; 2])| {
                let is_in = |it: &&Puzzle| it.goal == goal && (least..=most).contains(&it.moves());
                Self {
                    title: language.pick(english, chinese),
                    puzzles: all.iter().filter(is_in).cloned().collect(),
                }
            };
        Some(CHAPTERS.map(chapter).into())
    }
}

fn read_row(row: &str) -> Option<Puzzle> {
    let [fen, _, pv, goal] = Vec::from_iter(row.split('\t'))[..] else { return None };
    let line = pv.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?;
    Some(Puzzle { position: fen.parse().ok()?, goal: Goal::from_code(goal)?, line })
}
