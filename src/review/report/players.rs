//! The summary of each player over several games.

use super::wording::percent;
use crate::explain::Language;
use crate::review::move_review::Mark;
use crate::review::summary::{Player, Players, SideSummary};

impl Players {
    /// The headings, and a row for each player, those with most games first. One game gives none.
    pub fn rows(&self, language: Language) -> Option<Vec<[String; 7]>> {
        let headings = language.pick(
            ["Player", "Games", "+ = -", "All moves", "Opening", "Middlegame", "Ending"],
            ["棋手", "局数", "胜和负", "全局", "开局", "中局", "残局"],
        );
        let row = |player: &Player| {
            let side = player.side.map(|side| language.side(side));
            let [opening, middlegame, ending] = player.phases.each_ref().map(cell);
            [
                player.name.as_deref().or(side).unwrap_or_default().into(),
                player.games.to_string(),
                player.results.map(|count| count.to_string()).join("-"),
                cell(&player.whole),
                opening,
                middlegame,
                ending,
            ]
        };
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.games));
        let rows = [headings.map(String::from)].into_iter().chain(players.into_iter().map(row));
        (self.games > 1).then(|| rows.collect())
    }

    pub fn legend(language: Language) -> &'static str {
        language.pick(
            "Accuracy, with the inaccuracies/mistakes/blunders:",
            "准确率及软着/错着/败着的次数：",
        )
    }
}

fn cell(summary: &SideSummary) -> String {
    let marks = Mark::ALL.map(|mark| summary.count(mark).to_string()).join("/");
    summary.accuracy().map_or("-".into(), |accuracy| format!("{} {marks}", percent(accuracy)))
}
