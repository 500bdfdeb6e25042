//! The dialogue of `chuhe puzzles`.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use super::command::{self, PUZZLE_ROWS, PuzzleCommand};
use super::puzzle_progress::Grade;
use super::{PuzzleProgress, Screen};
use crate::board::Position;
use crate::explain::{Diagram, Language, printable, unplayable_move};
use crate::puzzles::{Attempt, Chapter, Coach, Goal, Puzzle, Verdict};
use crate::sys::terminal;

/// A chapter, or a file.
pub(crate) struct PuzzleSet {
    title: String,
    /// A file's goals are worked out only when their turn comes.
    entries: Vec<(Position, Option<Puzzle>)>,
}

impl PuzzleSet {
    pub fn built_in(language: Language) -> Vec<Self> {
        let set = |Chapter { title, puzzles }| Self {
            title: title.into(),
            entries: puzzles.into_iter().map(|it| (it.position, Some(it))).collect(),
        };
        Chapter::built_in(language).into_iter().map(set).collect()
    }

    pub fn of_positions(title: &str, positions: Vec<Position>) -> Self {
        Self {
            title: printable(title),
            entries: positions.into_iter().map(|it| (it, None)).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// A set, and a puzzle in it.
type Place = (usize, usize);

pub(crate) struct TerminalPuzzles<W> {
    sets: Vec<PuzzleSet>,
    coach: Coach,
    progress: PuzzleProgress,
    screen: Screen,
    out: W,
    place: Place,
    /// None once no puzzle is left.
    attempt: Option<Attempt>,
    /// The puzzles that have had a hint or a wrong move in this run.
    helped: HashSet<Place>,
    /// The hints that were given for the move that is due.
    hints: u32,
}

impl<W: Write> TerminalPuzzles<W> {
    pub fn new(
        sets: Vec<PuzzleSet>,
        coach: Coach,
        progress: PuzzleProgress,
        screen: Screen,
        out: W,
    ) -> Self {
        Self {
            sets,
            coach,
            progress,
            screen,
            out,
            place: (0, 0),
            attempt: None,
            helped: HashSet::new(),
            hints: 0,
        }
    }

    pub fn begin(&mut self, chapter: Option<usize>) -> io::Result<()> {
        self.say_in("Type a move such as h2e2, or help.", "请输入着法（如 炮二平五）或“帮助”。")?;
        match chapter {
            Some(chapter) => self.open_chapter(chapter),
            None => self.go_on_from((0, 0)),
        }
    }

    pub fn chapters(&self) -> String {
        let row = |(index, set): (usize, &PuzzleSet)| {
            let grades =
                || set.entries.iter().filter_map(|(position, _)| self.progress.grade(position));
            let unaided = grades().filter(|&grade| grade == Grade::Unaided).count();
            [
                (index + 1).to_string(),
                set.title.clone(),
                set.entries.len().to_string(),
                grades().count().to_string(),
                unaided.to_string(),
            ]
        };
        let headings = self.screen.language.pick(
            ["", "Chapter", "Puzzles", "Solved", "Unaided"],
            ["", "章", "题数", "已解", "独立解出"],
        );
        let rows = self.sets.iter().enumerate().map(row);
        terminal::table([headings.map(String::from)].into_iter().chain(rows), 2..5)
    }

    pub fn prompt(&self) -> String {
        let side =
            self.attempt.as_ref().map(|it| self.screen.language.side(it.game().position().turn()));
        format!("{}> ", side.unwrap_or_default())
    }

    pub fn handle_line(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let (language, line) = (self.screen.language, line.trim());
        match (command::find(&PUZZLE_ROWS, line), self.attempt.clone()) {
            _ if line.is_empty() => {}
            (Some((PuzzleCommand::Quit, _)), _) => return Ok(ControlFlow::Break(())),
            (Some((PuzzleCommand::Help, _)), _) => {
                self.say(command::help(&PUZZLE_ROWS, language))?
            }
            (Some((PuzzleCommand::Chapter, numbers)), _) => self.choose(numbers)?,
            (_, None) => self.say(self.chapters())?,
            (Some((PuzzleCommand::Show, _)), _) => self.show()?,
            (Some((PuzzleCommand::Fen, _)), Some(attempt)) => {
                self.say(attempt.game().position())?
            }
            (Some((PuzzleCommand::Hint, _)), Some(attempt)) => self.hint(&attempt)?,
            (Some((PuzzleCommand::Solution, _)), Some(attempt)) => {
                self.helped.insert(self.place);
                let moves =
                    self.screen.notation.write_line(attempt.game().position(), attempt.solution());
                self.say(moves.join(" "))?;
            }
            (Some((PuzzleCommand::Retry, _)), Some(attempt)) => {
                (self.attempt, self.hints) = (Some(Attempt::new(attempt.puzzle().clone())), 0);
                self.show()?;
            }
            (Some((PuzzleCommand::Next, _)), _) => {
                self.go_on_from((self.place.0, self.place.1 + 1))?
            }
            (None, Some(attempt)) => self.answer(attempt, line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes a chapter's number, and perhaps a puzzle's.
    fn choose(&mut self, numbers: &str) -> io::Result<()> {
        let indices =
            numbers.split_whitespace().map(|word| word.parse::<usize>().ok()?.checked_sub(1));
        match indices.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[set]) if set < self.sets.len() => self.open_chapter(set),
            Some(&[set, index])
                if self.sets.get(set).is_some_and(|it| index < it.entries.len()) =>
            {
                self.open((set, index)).map(drop)
            }
            Some(&[]) => self.say(self.chapters()),
            _ => {
                self.say_in("There is no such chapter or puzzle.", "没有这一章或这一题。")?;
                self.say(self.chapters())
            }
        }
    }

    /// A chapter that is finished begins again.
    fn open_chapter(&mut self, set: usize) -> io::Result<()> {
        match self.sets[set]
            .entries
            .iter()
            .all(|(position, _)| self.progress.grade(position).is_some())
        {
            true => self.open((set, 0)).map(drop),
            false => self.go_on_from((set, 0)),
        }
    }

    /// Sets the next puzzle that is not solved, and after the last one those that were skipped.
    fn go_on_from(&mut self, from: Place) -> io::Result<()> {
        let sets = self.sets.iter().enumerate();
        let places =
            sets.flat_map(|(set, it)| (0..it.entries.len()).map(move |index| (set, index)));
        let mut open: Vec<_> = places
            .filter(|&(set, index)| self.progress.grade(&self.sets[set].entries[index].0).is_none())
            .collect();
        open.sort_by_key(|&place| place < from);
        for place in open {
            if self.open(place)? {
                return Ok(());
            }
        }
        self.attempt = None;
        self.say(self.chapters())?;
        self.say_in(
            "No puzzle is left. To do one again, type chapter and its numbers, as in chapter 1 2.",
            "题目已全部做完。如要重做，请输入“章”及章号和题号，如“章 1 2”。",
        )
    }

    /// Tells whether the position makes a puzzle.
    fn open(&mut self, place: Place) -> io::Result<bool> {
        let Some((position, puzzle)) = self.sets[place.0].entries.get_mut(place.1) else {
            return Ok(false);
        };
        *puzzle = puzzle.take().or_else(|| self.coach.set(*position));
        let Some(puzzle) = puzzle.clone() else {
            let number = place.1 + 1;
            self.say_in(
                format!(
                    "Number {number} is no puzzle: the side to move is lost or has many good moves, or the game is over."
                ),
                format!("第{number}题不成题：先走方已是败势或可走的好棋很多，或对局已经结束。"),
            )?;
            return Ok(false);
        };
        (self.place, self.attempt, self.hints) = (place, Some(Attempt::new(puzzle)), 0);
        self.show().map(|()| true)
    }

    fn answer(&mut self, mut attempt: Attempt, text: &str) -> io::Result<()> {
        let (screen, before) = (self.screen, *attempt.game().position());
        let mv = match screen.notation.read(&before, text) {
            Ok(mv) => mv,
            Err(error) => return self.say(unplayable_move(screen.language, &before, text, error)),
        };
        let spell = |reply| screen.spell(&before.after(mv), reply);
        match self.coach.answer(&mut attempt, mv).map_err(io::Error::other)? {
            Verdict::Solved => {
                self.say_in("Solved!", "解出！")?;
                let was_helped = self.helped.contains(&self.place);
                let grade = if was_helped { Grade::Helped } else { Grade::Unaided };
                if let Err(error) = self.progress.save(&attempt.puzzle().position, grade) {
                    self.say_in(
                        format!("Your progress is NOT saved: {error:#}"),
                        format!("进度未能保存：{error:#}"),
                    )?;
                }
                self.go_on_from((self.place.0, self.place.1 + 1))
            }
            Verdict::Reply(reply) => {
                (self.attempt, self.hints) = (Some(attempt), 0);
                self.show()?;
                self.say_in(
                    format!("Right. The reply is {}.", spell(reply)),
                    format!("正确。对方应 {}。", spell(reply)),
                )
            }
            Verdict::Slower(moves) => {
                self.helped.insert(self.place);
                self.say_in(
                    format!("That mates in {moves}, and there is a faster way. Try again."),
                    format!("这样要{moves}步才成杀，还有更快的。请再试。"),
                )
            }
            Verdict::Wrong(reply) => {
                self.helped.insert(self.place);
                let reply = reply.map(|it| {
                    screen.language.pick(
                        format!(": the reply is {}", spell(it)),
                        format!("：对方应 {}", spell(it)),
                    )
                });
                let reply = reply.unwrap_or_default();
                self.say_in(
                    format!("Not that{reply}. Try again."),
                    format!("不对{reply}。请再试。"),
                )
            }
        }
    }

    /// First the piece, and then the move.
    fn hint(&mut self, attempt: &Attempt) -> io::Result<()> {
        let (Some(&mv), position) = (attempt.solution().first(), attempt.game().position()) else {
            return Ok(());
        };
        self.helped.insert(self.place);
        self.hints += 1;
        let (piece, text) =
            (self.screen.language.piece_on(position, mv.from()), self.screen.spell(position, mv));
        match self.hints {
            1 => self.say_in(format!("Hint: move the {piece}."), format!("提示：走{piece}。")),
            _ => self.say_in(format!("Hint: {text}."), format!("提示：{text}。")),
        }
    }

    fn show(&mut self) -> io::Result<()> {
        let Some(attempt) = &self.attempt else { return Ok(()) };
        let (Screen { language, pieces, is_coloured, .. }, game) = (self.screen, attempt.game());
        let (bottom, last_move) = (attempt.puzzle().position.turn(), game.moves().next_back());
        let board = Diagram { pieces, is_coloured, bottom, last_move, ..Diagram::default() }
            .draw(game.position());
        let mut puzzle = attempt.puzzle().clone();
        if puzzle.goal == Goal::Mate {
            puzzle.line = attempt.solution().into();
        }
        let (set, number) = (&self.sets[self.place.0], self.place.1 + 1);
        let text = format!(
            "{board}{} {number}/{}{}{}",
            set.title,
            set.entries.len(),
            language.pick(": ", "："),
            puzzle.task(language)
        );
        self.say(text)
    }

    fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}").and_then(|()| self.out.flush())
    }

    fn say_in<T: Display>(&mut self, english: T, chinese: T) -> io::Result<()> {
        self.say(self.screen.language.pick(english, chinese))
    }
}
