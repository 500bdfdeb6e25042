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
    Fen,
    Review,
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
pub(super) type Row<C> = (C, &'static [&'static str], [&'static str; 2]);

pub(super) const ROWS: [Row<Command>; 15] = [
    (Command::Show, &["show", "查看", "board", "d"], ["draw the board again", "重新显示棋盘"]),
    (Command::Hint, &["hint", "提示"], ["suggest a move", "推荐一步棋"]),
    (Command::Undo, &["undo", "悔棋"], ["take your last move back", "收回上一步棋"]),
    (Command::Flip, &["flip", "翻转", "翻轉"], ["turn the board round", "上下翻转棋盘"]),
    (Command::Resign, &["resign", "认输", "認輸"], ["give the game up", "放弃本局"]),
    (Command::Draw, &["draw", "求和"], ["offer a draw", "提议和棋"]),
    (Command::Moves, &["moves", "棋谱", "棋譜"], ["list the moves so far", "列出本局着法"]),
    (Command::Fen, &["fen", "局面"], ["print the position as FEN", "显示局面的 FEN"]),
    (
        Command::Review,
        &["review", "复盘", "復盤", "覆盤"],
        ["find the mistakes so far", "分析本局的失误"],
    ),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PuzzleCommand {
    Show,
    Hint,
    Solution,
    Retry,
    Next,
    Chapter,
    Fen,
    Help,
    Quit,
}

pub(super) const PUZZLE_ROWS: [Row<PuzzleCommand>; 9] = [
    (
        PuzzleCommand::Show,
        &["show", "查看", "board", "d"],
        ["draw the board again", "重新显示棋盘"],
    ),
    (
        PuzzleCommand::Hint,
        &["hint", "提示"],
        ["the piece to move; then the move", "先提示棋子，再提示着法"],
    ),
    (PuzzleCommand::Solution, &["answer", "答案", "solution"], ["show a solution", "显示解法"]),
    (
        PuzzleCommand::Retry,
        &["retry", "重来", "重來", "undo", "悔棋"],
        ["begin this puzzle again", "重做本题"],
    ),
    (
        PuzzleCommand::Next,
        &["next", "下一题", "下一題", "skip"],
        ["leave it for later", "暂时跳过本题"],
    ),
    (
        PuzzleCommand::Chapter,
        &["chapter", "章", "chapters", "list", "stats"],
        [
            "[N [M]]: list the chapters, or go to one, or to its puzzle M",
            "[N [M]]：列出各章，或转到第 N 章（第 M 题）",
        ],
    ),
    (PuzzleCommand::Fen, &["fen", "局面"], ["print the position as FEN", "显示局面的 FEN"]),
    (PuzzleCommand::Help, &["help", "帮助", "幫助", "?", "？"], ["this list", "本说明"]),
    (
        PuzzleCommand::Quit,
        &["quit", "退出", "exit", "q"],
        ["leave; your progress is kept", "离开，进度已保存"],
    ),
];

const YES: [&str; 4] = ["yes", "y", "是", "同意"];

impl Command {
    /// The command that `line` is, and the name that it takes, which may be empty.
    pub fn read(line: &str) -> Option<(Self, &str)> {
        let (command, name) =
            find(&ROWS, line).or_else(|| find(&[(Self::Yes, &YES, [""; 2])], line))?;
        (name.is_empty() || matches!(command, Self::Open | Self::New)).then_some((command, name))
    }
}

/// The command that `line` begins with, and the words after it.
pub(super) fn find<'a, C: Copy>(rows: &[Row<C>], line: &'a str) -> Option<(C, &'a str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let row = rows.iter().find(|row| row.1.iter().any(|known| known.eq_ignore_ascii_case(word)))?;
    Some((row.0, rest.trim()))
}

pub(crate) fn is_command(line: &str) -> bool {
    Command::read(line.trim()).is_some() || find(&PUZZLE_ROWS, line.trim()).is_some()
}

pub(super) fn help<C>(rows: &[Row<C>], language: Language) -> String {
    let mut text = String::from(language.pick(
        "Type a move in any notation, such as h2e2, C2.5 or 炮二平五, or a command:",
        "输入着法，如 炮二平五、h2e2 或 C2.5；或输入命令：",
    ));
    for (_, words, [english, chinese]) in rows {
        let [own, other] = language.pick([0, 1], [1, 0]).map(|it| padded(words[it], WORD_COLUMN));
        text.extend(["\n  ", &own, &other, language.pick(english, chinese)]);
    }
    text
}
