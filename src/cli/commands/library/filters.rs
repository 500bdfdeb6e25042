//! The flags that choose games, and what to say when none is left.

use anyhow::Result;

use crate::cli::args::position::{PositionArgs, Side};
use crate::explain::{Language, printable};
use crate::library::{BoardPattern, Condition, DateRange, GameId, Library, MaterialPattern, Reach};
use crate::record::GameResult;
use crate::rules::Rules;

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions")]
pub struct FilterArgs {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Take the mirror image of the position or board too
    #[arg(long)]
    mirror: bool,
    /// Look in variations too
    #[arg(long)]
    variations: bool,
    /// Pieces that must stand on these points, and . for an empty one: "Ce2 ng7 .e6"
    #[arg(long, value_name = "PIECES")]
    board: Option<BoardPattern>,
    /// Each side's pieces at some moment, as in KR-KAABB; * stands for any advisors and elephants
    #[arg(long, value_name = "MATERIAL")]
    material: Option<MaterialPattern>,
    /// A player's name or part of it, in simplified or traditional characters
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// The side that this player had
    #[arg(long, ignore_case = true, requires = "player")]
    pub side: Option<Side>,
    /// The other player
    #[arg(long, value_name = "NAME", requires = "player")]
    opponent: Option<String>,
    /// Part of the event's name
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// A year, month or day, or a range such as 1990..1995-06
    #[arg(long)]
    date: Option<DateRange>,
    /// 1-0, 0-1, 1/2-1/2 or *
    #[arg(long, value_parser = result)]
    result: Option<GameResult>,
    /// Part of the opening's name, in Chinese or English, or its ECCO code
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// Words in the title, in any other tag, or in the file's name
    #[arg(long)]
    text: Option<String>,
    /// Part of the path of a file that the game came from
    #[arg(long, value_name = "PATH")]
    file: Option<String>,
    /// The numbers that a list gives the games, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    id: Vec<GameId>,
}

fn result(text: &str) -> Result<GameResult, &'static str> {
    match text.to_lowercase().as_str() {
        "1-0" | "red" | "红胜" | "紅勝" => Ok(GameResult::RedWins),
        "0-1" | "black" | "黑胜" | "黑勝" => Ok(GameResult::BlackWins),
        "1/2-1/2" | "1/2" | "draw" | "和" | "和棋" => Ok(GameResult::Draw),
        "*" | "unknown" => Ok(GameResult::Unknown),
        _ => Err("expected 1-0, 0-1, 1/2-1/2 or *"),
    }
}

/// Each condition with its flag, the cheapest first.
pub struct Filters(Vec<(&'static str, Condition)>);

impl FilterArgs {
    pub fn reach(&self) -> Reach {
        Reach { mirror_images: self.mirror, variations: self.variations }
    }

    pub fn filters(&self, language: Language) -> Result<Filters> {
        let position = self
            .position
            .are_given()
            .then(|| self.position.game(Rules::default(), language))
            .transpose()?;
        let position =
            position.map(|game| Condition::Position((*game.position()).into(), self.reach()));
        let (side, has_board) =
            (self.side.map(Side::color), self.material.is_some() || self.board.is_some());
        let board = has_board
            .then(|| Condition::Board(self.material.clone(), self.board.clone(), self.reach()));
        let all = [
            ("--id", (!self.id.is_empty()).then(|| Condition::Ids(self.id.clone()))),
            (
                if side.is_some() { "--player --side" } else { "--player" },
                self.player.clone().map(|it| Condition::Player(it, side)),
            ),
            (
                "--opponent",
                self.opponent.clone().map(|it| Condition::Player(it, side.map(|side| !side))),
            ),
            ("--event", self.event.clone().map(Condition::Event)),
            (language.pick("the position", "局面"), position),
            ("--file", self.file.clone().map(Condition::File)),
            ("--date", self.date.clone().map(Condition::Date)),
            ("--result", self.result.map(Condition::Result)),
            ("--opening", self.opening.clone().map(Condition::Opening)),
            ("--text", self.text.clone().map(Condition::Text)),
            (
                [["", "--board"], ["--material", "--material --board"]]
                    [usize::from(self.material.is_some())][usize::from(self.board.is_some())],
                board,
            ),
        ];
        Ok(Filters(
            all.into_iter().filter_map(|(flag, condition)| Some((flag, condition?))).collect(),
        ))
    }
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, library: &Library) -> Result<Vec<GameId>> {
        library.find(self.0.iter().map(|it| &it.1))
    }

    /// None if the position is the only condition.
    pub fn find_without_position(&self, library: &Library) -> Result<Option<Vec<GameId>>> {
        let others: Vec<_> = self
            .0
            .iter()
            .map(|it| &it.1)
            .filter(|it| !matches!(it, Condition::Position(..)))
            .collect();
        (!others.is_empty()).then(|| library.find(others)).transpose()
    }

    /// Names the conditions that no game meets, or else those that rule the last games out.
    pub fn why_none(&self, library: &Library, language: Language) -> Result<String> {
        let mut lines = vec![language.pick("No game matches.", "没有符合条件的对局。").to_owned()];
        for (flag, condition) in &self.0 {
            if library.find([condition])?.is_empty() {
                lines.push(language.pick(
                    format!("No game at all meets {flag}."),
                    format!("没有任何对局符合 {flag}。"),
                ));
                lines.extend(advice(library, condition, language)?);
            }
        }
        let is_explained = lines.len() > 1;
        for (left_out, (flag, _)) in self.0.iter().enumerate().filter(|_| !is_explained) {
            let others = self.0.iter().enumerate().filter(|it| it.0 != left_out);
            if let count @ 1.. = library.find(others.map(|(_, it)| &it.1))?.len() {
                lines.push(language.pick(
                    format!("Without {flag}: {count}."),
                    format!("不限 {flag} 则有{count}局。"),
                ));
            }
        }
        Ok(lines.join("\n"))
    }
}

fn advice(library: &Library, condition: &Condition, language: Language) -> Result<Option<String>> {
    let everywhere = Reach { mirror_images: true, variations: true };
    let (wider, how) = match condition {
        Condition::Position(position, _) => (
            Condition::Position(position.clone(), everywhere),
            language.pick("With --mirror --variations", "加上 --mirror --variations"),
        ),
        Condition::Player(name, Some(_)) => {
            (Condition::Player(name.clone(), None), language.pick("Without --side", "不限 --side"))
        }
        _ => (Condition::Ids(Vec::new()), ""),
    };
    if let count @ 1.. = library.find([&wider])?.len() {
        return Ok(Some(
            language.pick(format!("{how}: {count}."), format!("{how} 则有{count}局。")),
        ));
    }
    let names = printable(&library.near_names(condition)?.join(language.pick(", ", "、")));
    Ok((!names.is_empty())
        .then(|| language.pick(format!("Near names: {names}"), format!("相近的名称：{names}"))))
}
