//! The list of saved games, and the results that are worked out from them.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Folder;
use super::saved_game::{Player, SavedGame};
use crate::board::Color;
use crate::record::GameResult;
use crate::sys::terminal;

/// Every saved game, the latest last.
pub(crate) fn list_games(folder: &Folder) -> Result<String> {
    let language = folder.language;
    let (games, complaints) = read_all(folder)?;
    let row = |(name, saved): (String, SavedGame)| {
        let [red, black] = Color::ALL.map(|color| saved.player(color).describe(language));
        let result = match saved.result() {
            GameResult::Unknown => language.pick("unfinished", "未完"),
            result => result.as_str(),
        };
        [name, red, black, saved.game().plies().div_ceil(2).to_string(), result.into()]
    };
    let headings = language.pick(
        ["Game", "Red", "Black", "Moves", "Result"],
        ["对局", "红方", "黑方", "回合", "结果"],
    );
    let none = language.pick("No game is saved yet.", "还没有保存的对局。");
    Ok(complaints + &table(headings, games.into_iter().map(row).collect(), none))
}

/// Each person's wins, draws and losses against each level and each other person.
pub(crate) fn list_results(folder: &Folder) -> Result<String> {
    let language = folder.language;
    let (games, complaints) = read_all(folder)?;
    let mut counts: BTreeMap<(&String, &Player), [u32; 3]> = BTreeMap::new();
    for (_, saved) in &games {
        for color in Color::ALL {
            let Player::Person(name) = saved.player(color) else { continue };
            let column = match (saved.result(), color) {
                (GameResult::Unknown, _) => continue,
                (GameResult::RedWins, Color::Red) | (GameResult::BlackWins, Color::Black) => 0,
                (GameResult::Draw, _) => 1,
                _ => 2,
            };
            counts.entry((name, saved.player(!color))).or_default()[column] += 1;
        }
    }
    let row = |((name, opponent), counts): ((&String, &Player), [u32; 3])| {
        let [wins, draws, losses] = counts.map(|count| count.to_string());
        [name.clone(), opponent.describe(language), wins, draws, losses]
    };
    let headings = language
        .pick(["Player", "Against", "Wins", "Draws", "Losses"], ["棋手", "对手", "胜", "和", "负"]);
    let none = language.pick("No game is finished yet.", "暂无已结束的对局。");
    Ok(complaints + &table(headings, counts.into_iter().map(row).collect(), none))
}

/// The sound games with their names, and a line about each other file.
fn read_all(folder: &Folder) -> Result<(Vec<(String, SavedGame)>, String)> {
    let (mut games, mut complaints) = (Vec::new(), String::new());
    for name in folder.names()? {
        match folder.read(&name) {
            Ok(saved) => games.push((name, saved)),
            Err(error) => complaints += &format!("{error:#}\n"),
        }
    }
    Ok((games, complaints))
}

fn table<const N: usize>(headings: [&str; N], mut rows: Vec<[String; N]>, none: &str) -> String {
    if rows.is_empty() {
        return none.into();
    }
    rows.insert(0, headings.map(String::from));
    terminal::table(rows, 0..0)
}
