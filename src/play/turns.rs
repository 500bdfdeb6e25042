//! What a player can do in a game: move, take back, ask for a hint, offer a draw, resign.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::Screen;
use super::session::{Question, TerminalGame};
use crate::board::Move;
use crate::book::OpeningName;
use crate::explain::{unplayable_move, warning_of_move};
use crate::record::NotationError;
use crate::review::Reviewer;
use crate::review::report::ReviewReport;
use crate::search::Signals;
use crate::sys::processors;

impl<W: Write> TerminalGame<W> {
    pub(super) fn try_move(&mut self, text: &str) -> Result<()> {
        let (question, language) = (self.question.take(), self.screen.language);
        let game = self.saved.game();
        let read = self.screen.notation.read(game.position(), text);
        if read == Err(NotationError::NotAMove) {
            if question.is_some() {
                return Ok(self.say_in("The game goes on.", "对局继续。")?);
            }
            bail!(language.pick(
                "That is neither a move (h2e2, C2.5, 炮二平五) nor a command; try help.",
                "这既不是着法（炮二平五、h2e2、C2.5）也不是命令；请输入“帮助”。",
            ));
        }
        self.ensure_unfinished()?;
        let mv = match read {
            Ok(mv) => mv,
            Err(error) => bail!(unplayable_move(language, game.position(), text, error)),
        };
        let is_warned = question == Some(Question::LosingMove(mv));
        match warning_of_move(game, mv, language).filter(|_| !is_warned) {
            Some(warning) => {
                self.question = Some(Question::LosingMove(mv));
                self.say(warning)?;
                Ok(self.say_in(
                    "Play another move, or type yes to play it anyway.",
                    "请变着；如仍要走，请输入“是”。",
                )?)
            }
            None => self.play(mv),
        }
    }

    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        self.saved.play(mv)?;
        self.save();
        if self.saved.engine().is_some() && !self.saved.is_over() {
            // The reply may take a while.
            self.say(self.screen.status_lines(&self.saved).join("\n"))?;
        }
        self.let_the_engine_move()?;
        Ok(self.show()?)
    }

    pub(super) fn let_the_engine_move(&mut self) -> Result<()> {
        let game = self.saved.game();
        let is_due = |&(color, _): &_| color == game.position().turn() && !self.saved.is_over();
        if let Some((_, skill)) = self.saved.engine().filter(is_due) {
            let reply = self.opponent.reply(game, skill)?;
            self.saved.play(reply)?;
            self.save();
        }
        Ok(())
    }

    /// Against the engine, its reply goes back too.
    pub(super) fn undo(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        let plies = if self.saved.engine().is_some() { 2 } else { 1 };
        let Some(kept) = self.saved.game().plies().checked_sub(plies) else {
            bail!(self.screen.language.pick("There is no move to take back.", "没有可以悔的棋。"));
        };
        self.saved.go_back_to(kept)?;
        self.save();
        Ok(self.show()?)
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        let answer = self.opponent.hint(self.saved.game())?;
        let text = self.screen.spell(self.saved.game().position(), answer.best);
        let (english, chinese) =
            if answer.is_from_book { (", a book move", "，库招") } else { ("", "") };
        Ok(self.say_in(format!("Hint: {text}{english}."), format!("提示：{text}{chinese}。"))?)
    }

    pub(super) fn list_moves(&mut self) -> Result<()> {
        let (game, language) = (self.saved.game(), self.screen.language);
        ensure!(game.plies() > 0, language.pick("No move is played yet.", "还没有走棋。"));
        let name =
            OpeningName::of_game(game).map(|it| language.pick(&it.english, &it.chinese).clone());
        let lines: Vec<_> = name.into_iter().chain(self.screen.moves(game)).collect();
        Ok(self.say(lines.join("\n"))?)
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let Screen { language, notation, is_coloured, .. } = self.screen;
        ensure!(
            self.saved.game().plies() > 0,
            language.pick("No move is played yet.", "还没有走棋。")
        );
        self.say_in("Reviewing the game...", "正在复盘……")?;
        let (tables, rules) = (self.opponent.tables(), self.saved.game().rules());
        let reviewer = Reviewer { tables, rules, threads: processors(), ..Reviewer::default() };
        let review = &reviewer.review(self.saved.record(), &Signals::new())?;
        let report = ReviewReport { review, file: None, number: 1, language, notation };
        Ok(self.say(report.table(is_coloured).trim_end())?)
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        self.saved.resign(self.saved.game().position().turn());
        self.announce_the_end()
    }

    pub(super) fn offer_a_draw(&mut self) -> Result<()> {
        self.ensure_unfinished()?;
        if self.saved.engine().is_none() {
            self.question = Some(Question::Draw);
            let side = self.screen.language.side(self.saved.game().position().turn());
            Ok(self.say_in(
                format!("{side} offers a draw. Type yes to agree, or no."),
                format!("{side}求和。同意请输入“是”，否则输入“否”。"),
            )?)
        } else if self.opponent.accepts_draw(self.saved.game())? {
            self.agree_to_a_draw()
        } else {
            Ok(self.say_in("Chuhe declines the draw.", "楚河不同意和棋。")?)
        }
    }

    pub(super) fn agree_to_a_draw(&mut self) -> Result<()> {
        self.saved.agree_to_a_draw();
        self.announce_the_end()
    }

    fn announce_the_end(&mut self) -> Result<()> {
        self.save();
        self.say(self.screen.ending(&self.saved).unwrap_or_default())?;
        Ok(self.warn_if_unsaved()?)
    }

    fn ensure_unfinished(&self) -> Result<()> {
        let is_over = self.screen.language.pick(
            "This game is over. Type new for another, or quit.",
            "本局已结束。输入“新局”再下一局，或“退出”。",
        );
        ensure!(!self.saved.is_over(), is_over);
        Ok(())
    }
}
