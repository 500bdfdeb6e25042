//! The referee's full report on a game.

use super::words::padded;
use super::{Language, conduct, verdict};
use crate::board::Move;
use crate::record::Notation;
use crate::rules::{Game, Grounds, RuleSet};

const NUMBER_COLUMN: usize = 6;
const SIDE_COLUMN: usize = 6;
const MOVE_COLUMN: usize = 10;
const CLASS_COLUMN: usize = 13;
const CHINESE_CLASS_COLUMN: usize = 4;
const SET_COLUMN: usize = 15;

/// A game with the grounds of its ruling, ready to be put into words. The wording may change.
///
/// ```
/// use chuhe::explain::{Judgement, Language};
/// use chuhe::rules::{Game, Rules};
///
/// let mut game = Game::new("4k4/R8/9/9/9/9/9/9/9/3K5 w".parse()?, Rules::default());
/// for text in ["a8a9", "e9e8", "a9a8", "e8e9"].repeat(2) {
///     game.play(text.parse()?)?;
/// }
/// let judgement = Judgement::new(game, Language::Chinese);
/// assert!(judgement.explanation().contains("长将"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(crate) game: Game,
    pub(crate) grounds: Grounds,
    language: Language,
    moves: Vec<Move>,
}

impl Judgement {
    /// Judges the game by its own rules.
    pub fn new(game: Game, language: Language) -> Self {
        Self { grounds: game.grounds(), moves: game.moves().collect(), game, language }
    }

    /// The same moves judged by every rule set.
    pub(crate) fn under_every_set(game: &Game, language: Language) -> Vec<Self> {
        let judge = |&set: &RuleSet| {
            let (mut game, mut rules) = (game.clone(), game.rules());
            rules.set = set;
            game.set_rules(rules);
            Self::new(game, language)
        };
        RuleSet::ALL.iter().map(judge).collect()
    }

    /// The sentence that a referee would read out.
    pub fn explanation(&self) -> String {
        verdict::explanation(self.language, &self.game, &self.grounds)
    }

    /// What the move that follows the first `ply` plies does.
    ///
    /// # Panics
    ///
    /// If the game has no such move.
    pub fn explanation_of_move(&self, ply: usize, notation: Notation) -> String {
        let after = self.game.position_at(ply + 1);
        conduct::explanation(self.language, notation, after, &self.grounds.moves[ply])
    }

    /// A line for each move, then the verdict.
    pub(crate) fn lines(&self, notation: Notation) -> Vec<String> {
        let line = |ply| {
            let is_judged = self.grounds.judged_since.is_some_and(|since| ply >= since);
            let mark = if is_judged { '*' } else { ' ' };
            let class =
                padded(self.class(ply), self.language.pick(CLASS_COLUMN, CHINESE_CLASS_COLUMN));
            let line = format!(
                "{mark}{}{class}{}",
                self.heading(ply, notation),
                self.explanation_of_move(ply, notation)
            );
            line.trim_end().to_owned()
        };
        let mut lines: Vec<_> = (0..self.moves.len()).map(line).collect();
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend(self.verdict_lines(self.language.pick(" (marked *)", "（标 * 的着法）")));
        lines
    }

    /// A table of each move's class in judgements of the same moves, then their verdicts.
    pub(crate) fn side_by_side(judgements: &[Self], notation: Notation) -> Vec<String> {
        let Some(first) = judgements.first() else { return Vec::new() };
        let row = |heading: String, cell: &dyn Fn(&Self) -> &'static str| {
            let cells: String = judgements.iter().map(|it| padded(cell(it), SET_COLUMN)).collect();
            (heading + &cells).trim_end().to_owned()
        };
        let mut lines = Vec::new();
        if !first.moves.is_empty() {
            let indent = " ".repeat(NUMBER_COLUMN + SIDE_COLUMN + MOVE_COLUMN);
            lines.push(row(indent, &Self::rule_set));
        }
        for ply in 0..first.moves.len() {
            lines.push(row(first.heading(ply, notation), &|it| it.class(ply)));
        }
        for judgement in judgements {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend(judgement.verdict_lines(""));
        }
        lines
    }

    fn heading(&self, ply: usize, notation: Notation) -> String {
        let position = self.game.position_at(ply);
        let side = padded(self.language.side(position.turn()), SIDE_COLUMN);
        let text = padded(&notation.write(position, self.moves[ply]), MOVE_COLUMN);
        let number = format!("{}. ", position.move_number());
        format!("{number:>NUMBER_COLUMN$}{side}{text}")
    }

    fn class(&self, ply: usize) -> &'static str {
        self.language.class(self.grounds.moves[ply].class)
    }

    fn rule_set(&self) -> &'static str {
        self.language.rule_set(self.game.rules().set)
    }

    fn verdict_lines(&self, marked: &str) -> Vec<String> {
        let language = self.language;
        let ongoing = || language.pick("the game goes on", "对局继续").to_owned();
        let verdict =
            self.grounds.outcome.map_or_else(ongoing, |outcome| language.outcome(outcome));
        let set = self.rule_set();
        let headline = language.pick(format!("{set}: {verdict}."), format!("{set}：{verdict}。"));
        let mut lines = vec![headline, self.explanation()];
        if let Some(start) = self.grounds.judged_since.map(|ply| self.numbered_move(ply)) {
            let is_counted = self.game.rules().set == RuleSet::Lenient;
            let what = if is_counted {
                language.pick("count", "计数")
            } else {
                language.pick("cycle", "循环")
            };
            lines.push(language.pick(
                format!("The {what}{marked} starts with {start}."),
                format!("{what}{marked}自{start}开始。"),
            ));
        }
        if let Some((plies, outcome)) = self.grounds.earlier {
            let outcome = language.outcome(outcome);
            let when = match plies.checked_sub(1).map(|ply| self.numbered_move(ply)) {
                Some(mv) => language.pick(format!("after {mv}"), format!("{mv}之后")),
                None => language.pick("in the starting position", "初始局面").to_owned(),
            };
            lines.push(language.pick(
                format!("A verdict first fell due {when}: {outcome}."),
                format!("早在{when}即应裁决：{outcome}。"),
            ));
        }
        lines
    }

    fn numbered_move(&self, ply: usize) -> String {
        self.language.numbered_move(self.game.position_at(ply), self.moves[ply])
    }
}
