//! The dialogue: opens games, and does what each line asks.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::command::Command;
use super::folder::LockedGame;
use super::saved_game::{GameSettings, SavedGame};
use super::{Folder, Opponent, Screen, command, list_games, list_results};
use crate::board::{Color, Move};

/// What the next line may agree to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    LosingMove(Move),
    Draw,
}

pub(crate) struct TerminalGame<W> {
    pub(super) screen: Screen,
    pub(super) opponent: Opponent,
    pub(super) saved: SavedGame,
    pub(super) question: Option<Question>,
    folder: Folder,
    lock: LockedGame,
    is_saved: bool,
    bottom: Color,
    out: W,
}

impl<W: Write> TerminalGame<W> {
    /// Resumes the game called `name`, or begins it on `settings`. With no name it resumes the latest
    /// unfinished game, unless the player `chose_settings`.
    pub fn start(
        folder: Folder,
        name: Option<&str>,
        (settings, chose_settings): (GameSettings, bool),
        opponent: Opponent,
        screen: Screen,
        out: W,
    ) -> Result<Self> {
        let latest = if name.is_none() && !chose_settings { folder.lock_latest()? } else { None };
        let lock = match (name, latest) {
            (Some(name), _) => folder.lock(name)?,
            (None, Some(latest)) => latest,
            (None, None) => folder.lock_unused()?,
        };
        let is_saved = lock.path.exists();
        let saved =
            if is_saved { folder.read(&lock.name)? } else { SavedGame::new(settings.clone()) };
        let (question, bottom) = (None, Color::Red);
        let mut session =
            Self { screen, opponent, saved, question, folder, lock, is_saved, bottom, out };
        session.begin(name.is_some())?;
        if chose_settings && session.saved.settings != settings {
            session.say_in(
                "This game keeps the players and rules that it began with.",
                "本局沿用开局时的棋手和规则。",
            )?;
        }
        Ok(session)
    }

    pub fn prompt(&self) -> String {
        let position = self.saved.game().position();
        let side = |color| self.screen.language.side(color);
        match self.question {
            _ if self.saved.is_over() => "> ".into(),
            Some(Question::Draw) => format!("{}> ", side(!position.turn())),
            _ => format!("{}. {}> ", position.move_number(), side(position.turn())),
        }
    }

    /// Fails only if the output does. Any other trouble is told to the player.
    pub fn handle_line(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let done = match Command::read(line.trim()) {
            _ if line.trim().is_empty() => Ok(()),
            Some((Command::Quit, _)) => return Ok(ControlFlow::Break(())),
            Some((command, name)) => self.run_command(command, name),
            None => self.try_move(line.trim()),
        };
        if let Err(error) = done {
            self.say(format_args!("{error:#}"))?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fails if the game has moves that could not be saved.
    pub fn finish(mut self) -> Result<()> {
        self.save_if_unsaved()?;
        if !self.is_saved || self.saved.is_over() {
            return Ok(());
        }
        let name = &self.lock.name;
        let name = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
        Ok(self.say_in(
            format!("The game is saved. To go on: chuhe play {name}"),
            format!("对局已保存。继续对局：chuhe play {name}"),
        )?)
    }

    fn run_command(&mut self, command: Command, name: &str) -> Result<()> {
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
            (Command::Fen, _) => self.say(*self.saved.game().position())?,
            (Command::Review, _) => self.review()?,
            (Command::Stats, _) => self.say(list_results(&self.folder)?)?,
            (Command::Open, _) if !name.is_empty() => self.open(name)?,
            (Command::Games | Command::Open, _) => self.say(list_games(&self.folder)?)?,
            (Command::New, _) => self.begin_another(name)?,
            (Command::Help, _) => self.say(command::help(&command::ROWS, self.screen.language))?,
            (Command::Quit, _) => {}
        }
        Ok(())
    }

    fn open(&mut self, name: &str) -> Result<()> {
        if name == self.lock.name {
            return Ok(self.show()?);
        }
        let lock = self.folder.lock(name)?;
        let unknown = format!("There is no game called {name}.");
        ensure!(
            lock.path.exists(),
            self.screen.language.pick(unknown, format!("没有名为 {name} 的对局。"))
        );
        let saved = self.folder.read(&lock.name)?;
        self.change_to(lock, saved, true)
    }

    fn begin_another(&mut self, name: &str) -> Result<()> {
        let taken = format!("There is a game called {name} already.");
        let taken = self.screen.language.pick(taken, format!("已有名为 {name} 的对局。"));
        ensure!(name != self.lock.name, taken);
        let lock =
            if name.is_empty() { self.folder.lock_unused()? } else { self.folder.lock(name)? };
        ensure!(!lock.path.exists(), taken);
        self.change_to(lock, SavedGame::new(self.saved.settings.clone()), !name.is_empty())
    }

    fn change_to(&mut self, lock: LockedGame, saved: SavedGame, is_named: bool) -> Result<()> {
        self.save_if_unsaved()?;
        self.is_saved = lock.path.exists();
        (self.lock, self.saved) = (lock, saved);
        self.begin(is_named)
    }

    /// A game with neither a name of its own nor a move is not worth a file.
    fn begin(&mut self, is_named: bool) -> Result<()> {
        let language = self.screen.language;
        let verb = match self.is_saved {
            true => language.pick("Resuming", "继续对局"),
            false => language.pick("New game", "新对局"),
        };
        if is_named && !self.is_saved {
            self.lock.save(&self.saved, language)?;
            self.is_saved = true;
        }
        self.bottom = self.saved.engine().map_or(Color::Red, |(color, _)| !color);
        self.let_the_engine_move()?;
        self.show()?;
        let (name, rules) = (&self.lock.name, language.rule_set(self.saved.settings.rules.set));
        Ok(self.say_in(
            format!("{verb} {name}, {rules}. Type a move such as h2e2, or help."),
            format!("{verb} {name}，{rules}。请输入着法（如 炮二平五）或“帮助”。"),
        )?)
    }

    /// A failure does not stop the game, since the next save may succeed and holds every move.
    pub(super) fn save(&mut self) {
        self.is_saved = self.lock.save(&self.saved, self.screen.language).is_ok();
    }

    fn save_if_unsaved(&mut self) -> Result<()> {
        if !self.is_saved && self.has_begun() {
            self.lock.save(&self.saved, self.screen.language)?;
            self.is_saved = true;
        }
        Ok(())
    }

    fn has_begun(&self) -> bool {
        self.saved.game().plies() > 0 || self.saved.is_over() || self.lock.path.exists()
    }

    pub(super) fn show(&mut self) -> io::Result<()> {
        self.say(self.screen.board(&self.saved, self.bottom))?;
        self.screen.status_lines(&self.saved).iter().try_for_each(|line| self.say(line))?;
        self.warn_if_unsaved()
    }

    pub(super) fn warn_if_unsaved(&mut self) -> io::Result<()> {
        let Err(error) = self.save_if_unsaved() else { return Ok(()) };
        self.say_in(format!("The game is NOT saved: {error:#}"), format!("对局未能保存：{error:#}"))
    }

    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}").and_then(|()| self.out.flush())
    }

    pub(super) fn say_in<T: Display>(&mut self, english: T, chinese: T) -> io::Result<()> {
        self.say(self.screen.language.pick(english, chinese))
    }
}
