//! The dialogue: opens games, and does what each line asks.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::command::{self, Command};
use super::contest::{Contest, Terms};
use super::folder::Claim;
use super::{Folder, Look, Opponent, list_games, list_results};
use crate::board::{Color, Move};

/// What the next line may agree to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    LosingMove(Move),
    Draw,
}

pub(crate) struct Session<W> {
    pub(super) look: Look,
    pub(super) opponent: Opponent,
    pub(super) contest: Contest,
    pub(super) question: Option<Question>,
    folder: Folder,
    claim: Claim,
    is_saved: bool,
    bottom: Color,
    out: W,
}

impl<W: Write> Session<W> {
    /// Resumes the game called `name`, or begins it on `terms`. With no name it resumes the latest
    /// unfinished game, unless the player `chose_terms`.
    pub fn start(
        folder: Folder,
        name: Option<&str>,
        (terms, chose_terms): (Terms, bool),
        opponent: Opponent,
        look: Look,
        out: W,
    ) -> Result<Self> {
        let latest = if name.is_none() && !chose_terms { folder.claim_latest()? } else { None };
        let claim = match (name, latest) {
            (Some(name), _) => folder.claim(name)?,
            (None, Some(latest)) => latest,
            (None, None) => folder.claim_unused()?,
        };
        let is_saved = claim.path.exists();
        let contest =
            if is_saved { folder.read(&claim.name)? } else { Contest::new(terms.clone()) };
        let (question, bottom) = (None, Color::Red);
        let mut session =
            Self { look, opponent, contest, question, folder, claim, is_saved, bottom, out };
        session.begin(name.is_some())?;
        if chose_terms && session.contest.terms != terms {
            session.say_in(
                "This game keeps the players and rules that it began with.",
                "本局沿用开局时的棋手和规则。",
            )?;
        }
        Ok(session)
    }

    pub fn prompt(&self) -> String {
        let position = self.contest.game().position();
        let side = |color| self.look.language.side(color);
        match self.question {
            _ if self.contest.is_over() => "> ".into(),
            Some(Question::Draw) => format!("{}> ", side(!position.turn())),
            _ => format!("{}. {}> ", position.move_number(), side(position.turn())),
        }
    }

    /// Fails only if the output does. Any other trouble is told to the player.
    pub fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let done = match Command::read(line.trim()) {
            _ if line.trim().is_empty() => Ok(()),
            Some((Command::Quit, _)) => return Ok(ControlFlow::Break(())),
            Some((command, name)) => self.carry_out(command, name),
            None => self.try_move(line.trim()),
        };
        if let Err(error) = done {
            self.say(format_args!("{error:#}"))?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fails if the game has moves that could not be saved.
    pub fn finish(mut self) -> Result<()> {
        self.save_at_last()?;
        if !self.is_saved || self.contest.is_over() {
            return Ok(());
        }
        let name = &self.claim.name;
        let name = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
        Ok(self.say_in(
            format!("The game is saved. To go on: chuhe play {name}"),
            format!("对局已保存。继续对局：chuhe play {name}"),
        )?)
    }

    fn carry_out(&mut self, command: Command, name: &str) -> Result<()> {
        match (command, self.question.take()) {
            (Command::Yes, Some(Question::LosingMove(mv))) => self.play(mv)?,
            (Command::Yes | Command::Draw, Some(Question::Draw)) => self.agree_to_a_draw()?,
            (Command::Yes, None) => self.say_in("Nothing was asked.", "没有需要确认的事。")?,
            (Command::Show, _) => self.show()?,
            (Command::Flip, _) => {
                self.bottom = !self.bottom;
                self.show()?;
            }
            (Command::Hint, _) => self.hint()?,
            (Command::Undo, _) => self.undo()?,
            (Command::Resign, _) => self.resign()?,
            (Command::Draw, _) => self.offer_a_draw()?,
            (Command::Moves, _) => self.list_moves()?,
            (Command::Stats, _) => self.say(list_results(&self.folder)?)?,
            (Command::Open, _) if !name.is_empty() => self.open(name)?,
            (Command::Games | Command::Open, _) => self.say(list_games(&self.folder)?)?,
            (Command::New, _) => self.begin_another(name)?,
            (Command::Help, _) => self.say(command::help(self.look.language))?,
            (Command::Quit, _) => {}
        }
        Ok(())
    }

    fn open(&mut self, name: &str) -> Result<()> {
        if name == self.claim.name {
            return Ok(self.show()?);
        }
        let claim = self.folder.claim(name)?;
        let unknown = format!("There is no game called {name}.");
        ensure!(
            claim.path.exists(),
            self.look.language.pick(unknown, format!("没有名为 {name} 的对局。"))
        );
        let contest = self.folder.read(&claim.name)?;
        self.change_to(claim, contest, true)
    }

    fn begin_another(&mut self, name: &str) -> Result<()> {
        let taken = format!("There is a game called {name} already.");
        let taken = self.look.language.pick(taken, format!("已有名为 {name} 的对局。"));
        ensure!(name != self.claim.name, taken);
        let claim =
            if name.is_empty() { self.folder.claim_unused()? } else { self.folder.claim(name)? };
        ensure!(!claim.path.exists(), taken);
        self.change_to(claim, Contest::new(self.contest.terms.clone()), !name.is_empty())
    }

    fn change_to(&mut self, claim: Claim, contest: Contest, is_named: bool) -> Result<()> {
        self.save_at_last()?;
        self.is_saved = claim.path.exists();
        (self.claim, self.contest) = (claim, contest);
        self.begin(is_named)
    }

    /// A game with neither a name of its own nor a move is not worth a file.
    fn begin(&mut self, is_named: bool) -> Result<()> {
        let language = self.look.language;
        let verb = match self.is_saved {
            true => language.pick("Resuming", "继续对局"),
            false => language.pick("New game", "新对局"),
        };
        if is_named && !self.is_saved {
            self.claim.save(&self.contest, language)?;
            self.is_saved = true;
        }
        self.bottom = self.contest.engine().map_or(Color::Red, |(color, _)| !color);
        self.let_the_engine_move()?;
        self.show()?;
        let (name, rules) = (&self.claim.name, language.rule_set(self.contest.terms.rules.set));
        Ok(self.say_in(
            format!("{verb} {name}, {rules}. Type a move such as h2e2, or help."),
            format!("{verb} {name}，{rules}。请输入着法（如 炮二平五）或“帮助”。"),
        )?)
    }

    /// A failure does not stop the game, since the next save may succeed and holds every move.
    pub(super) fn save(&mut self) {
        self.is_saved = self.claim.save(&self.contest, self.look.language).is_ok();
    }

    fn save_at_last(&mut self) -> Result<()> {
        if !self.is_saved && self.has_begun() {
            self.claim.save(&self.contest, self.look.language)?;
            self.is_saved = true;
        }
        Ok(())
    }

    fn has_begun(&self) -> bool {
        self.contest.game().plies() > 0 || self.contest.is_over() || self.claim.path.exists()
    }

    pub(super) fn show(&mut self) -> io::Result<()> {
        self.say(self.look.board(&self.contest, self.bottom))?;
        self.look.news(&self.contest).iter().try_for_each(|line| self.say(line))?;
        self.own_up_if_unsaved()
    }

    pub(super) fn own_up_if_unsaved(&mut self) -> io::Result<()> {
        let Err(error) = self.save_at_last() else { return Ok(()) };
        self.say_in(format!("The game is NOT saved: {error:#}"), format!("对局未能保存：{error:#}"))
    }

    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}").and_then(|()| self.out.flush())
    }

    pub(super) fn say_in<T: Display>(&mut self, english: T, chinese: T) -> io::Result<()> {
        self.say(self.look.language.pick(english, chinese))
    }
}
