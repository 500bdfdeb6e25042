//! The words that are not moves. Those of both languages always work.

use crate::explain::{Language, padded};

const WORD_COLUMN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Show,
    Hint,
    Undo,
    Flip,
    Resign,
    Draw,
    Moves,
    Stats,
    Games,
    Open,
    New,
    Help,
    Quit,
    /// Agrees to what was just asked.
    Yes,
}

/// A command, its words, and what it does in English and in Chinese. The help shows the first two
/// words; the others are traditional characters and habits from other programs.
type Row = (Command, &'static [&'static str], [&'static str; 2]);

const ROWS: [Row; 13] = [
    (Command::Show, &["show", "查看", "board", "d"], ["draw the board again", "重新显示棋盘"]),
    (Command::Hint, &["hint", "提示"], ["suggest a move", "推荐一步棋"]),
    (Command::Undo, &["undo", "悔棋"], ["take your last move back", "收回上一步棋"]),
    (Command::Flip, &["flip", "翻转", "翻轉"], ["turn the board round", "上下翻转棋盘"]),
    (Command::Resign, &["resign", "认输", "認輸"], ["give the game up", "放弃本局"]),
    (Command::Draw, &["draw", "求和"], ["offer a draw", "提议和棋"]),
    (Command::Moves, &["moves", "棋谱", "棋譜"], ["list the moves so far", "列出本局着法"]),
    (Command::Stats, &["stats", "战绩", "戰績"], ["wins, draws and losses", "胜、和、负的统计"]),
    (Command::Games, &["games", "对局", "對局"], ["list the saved games", "列出保存的对局"]),
    (Command::Open, &["open", "打开", "打開"], ["NAME: go to another game", "名称：转到另一局"]),
    (Command::New, &["new", "新局"], ["[NAME]: another game like this", "[名称]：照此再开一局"]),
    (Command::Help, &["help", "帮助", "幫助", "?", "？"], ["this list", "本说明"]),
    (
        Command::Quit,
        &["quit", "退出", "exit", "q"],
        ["leave; the game is kept", "离开，对局已保存"],
    ),
];
const YES: [&str; 4] = ["yes", "y", "是", "同意"];

impl Command {
    /// The command that `line` is, and the name that it takes, which may be empty.
    pub fn read(line: &str) -> Option<(Self, &str)> {
        let (word, name) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        let listed = ROWS.iter().find(|(_, words, _)| is_among(words)).map(|row| row.0);
        let command = listed.or(is_among(&YES).then_some(Self::Yes))?;
        (name.is_empty() || matches!(command, Self::Open | Self::New))
            .then_some((command, name.trim()))
    }
}

pub(crate) fn is_command(line: &str) -> bool {
    Command::read(line.trim()).is_some()
}

pub(super) fn help(language: Language) -> String {
    let mut text = String::from(language.pick(
        "Type a move in any notation, such as h2e2, C2.5 or 炮二平五, or a command:",
        "输入着法，如 炮二平五、h2e2 或 C2.5；或输入命令：",
    ));
    for (_, words, [english, chinese]) in ROWS {
        let [own, other] = language.pick([0, 1], [1, 0]).map(|it| padded(words[it], WORD_COLUMN));
        text.extend(["\n  ", &own, &other, language.pick(english, chinese)]);
    }
    text
}
