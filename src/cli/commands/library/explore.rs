//! `chuhe library explore`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::filters::FilterArgs;
use crate::board::{Color, Position};
use crate::book::OpeningName;
use crate::cli::args::position::Side;
use crate::cli::args::wording::{JsonArg, WordingArgs};
use crate::cli::io::streams::{print, print_note};
use crate::explain::{Language, printable};
use crate::library::{GameId, Library, MoveCount, Summary};
use crate::rules::{Game, Rules};
use crate::sys::terminal;

/// A line is a weakness if the player has at least so many games in it, and under this share of the points.
const WEAK_GAMES: u64 = 3;
const WEAK_SCORE: f64 = 0.45;
const WEAKNESSES: usize = 5;

/// Show the moves that were played from a position, with their games and results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe library explore games.db --moves 炮二平五 --depth 3
  chuhe library explore games.db --player 王天一 --side black")]
pub struct Args {
    /// The library's file
    library: PathBuf,
    /// The plies of the tree [default: 1; with --side, up to that player's reply]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
    /// How many replies to each move are shown
    #[arg(long, value_name = "N", default_value_t = 3)]
    width: usize,
    /// Leave out the moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

struct Branch {
    before: Position,
    count: MoveCount,
    /// Of the games that went on from there.
    share: f64,
    /// The name after the move, if that is a new one.
    opening: Option<&'static OpeningName>,
    example: Summary,
    replies: Vec<Branch>,
}

struct Explorer<'a> {
    args: &'a Args,
    library: Library,
    within: Option<Vec<GameId>>,
    game: Game,
}

pub fn run(args: &Args) -> Result<()> {
    let language = args.wording.language();
    let (filters, library) = (args.filters.filters(language)?, Library::open(&args.library)?);
    let game = args.filters.position.game(Rules::default(), language)?;
    let (position, opening) = (*game.position(), OpeningName::of_game(&game));
    let side = args.filters.side.map(Side::color);
    let depth =
        args.depth.unwrap_or(side.map_or(1, |side| if side == position.turn() { 3 } else { 2 }));
    let mut explorer =
        Explorer { args, within: filters.find_without_position(&library)?, library, game };
    let (games, branches) = explorer.branches(depth, usize::MAX)?;
    if games == 0 {
        print_note(filters.why_none(&explorer.library, language)?);
    }
    if args.json.is_wanted {
        let object = json!({ "fen": position.to_string(), "opening": opening.map(names), "games": games, "moves": to_json(&branches) });
        return Ok(print(object)?);
    }
    let name = opening
        .map(|it| format!("{}\n", language.pick(&it.english, &it.chinese)))
        .unwrap_or_default();
    let count = language.pick(format!("Games: {games}."), format!("共{games}局。"));
    let table = (!branches.is_empty()).then(|| table(&branches, side, args));
    let weaknesses = side.and_then(|side| weaknesses(&branches, side, args));
    Ok(print(
        [name + &count].into_iter().chain(table).chain(weaknesses).collect::<Vec<_>>().join("\n\n"),
    )?)
}

impl Explorer<'_> {
    fn branches(&mut self, depth: u8, width: usize) -> Result<(usize, Vec<Branch>)> {
        let before = *self.game.position();
        let found =
            self.library.explore(&before, self.args.filters.reach(), self.within.as_deref())?;
        let total: u64 = found.moves.iter().map(|it| it.results.games()).sum();
        let (opening, mut branches) = (OpeningName::of_game(&self.game), Vec::new());
        for count in found
            .moves
            .into_iter()
            .filter(|it| it.results.games() >= self.args.min_games)
            .take(width)
        {
            self.game.push(count.mv);
            let opening = OpeningName::of_game(&self.game).filter(|&next| Some(next) != opening);
            let replies =
                if depth > 1 { self.branches(depth - 1, self.args.width)?.1 } else { Vec::new() };
            self.game.undo();
            let (share, example) =
                (count.results.games() as f64 / total as f64, self.library.summary(count.example)?);
            branches.push(Branch { before, count, share, opening, example, replies });
        }
        Ok((found.games, branches))
    }
}

fn names(opening: &OpeningName) -> Value {
    json!({ "en": opening.english, "zh": opening.chinese })
}

fn to_json(branches: &[Branch]) -> Value {
    let weight = |it: &Branch| it.count.results.weight(it.before.turn());
    let total: f64 = branches.iter().map(|it| f64::from(weight(it))).sum();
    let object = |it: &Branch| {
        let MoveCount { mv, results, example } = it.count;
        json!({
            "move": mv.to_string(),
            "weight": weight(it),
            "chance": f64::from(weight(it)) / total,
            "games": results.games(),
            "red_wins": results.red_wins,
            "draws": results.draws,
            "black_wins": results.black_wins,
            "opening": it.opening.map(names),
            "example": example,
            "moves": to_json(&it.replies),
        })
    };
    branches.iter().map(object).collect()
}

/// Each branch with the moves that lead to it, its own last.
fn flattened<'a>(
    branches: &'a [Branch],
    path: &[String],
    args: &Args,
) -> Vec<(Vec<String>, &'a Branch)> {
    let with_replies = |branch: &'a Branch| {
        let path =
            [path, &[args.wording.notation().write(&branch.before, branch.count.mv)]].concat();
        let replies = flattened(&branch.replies, &path, args);
        [(path, branch)].into_iter().chain(replies)
    };
    branches.iter().flat_map(with_replies).collect()
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// The score is that of the player's `side`, or else of whoever makes the move.
fn table(branches: &[Branch], side: Option<Color>, args: &Args) -> String {
    let language = args.wording.language();
    let score = side.map_or(language.pick("Score", "得分率").into(), |side| {
        language.pick(format!("{side}'s score"), format!("{}得分率", language.side(side)))
    });
    let headings = language.pick(
        ["Move", "Games", "Share", "Red", "Draw", "Black", &score, "Example", "Opening"],
        ["着法", "局数", "比例", "红胜", "和", "黑胜", &score, "局例", "布局"],
    );
    let row = |(path, branch): (Vec<String>, &Branch)| {
        let results = branch.count.results;
        [
            "  ".repeat(path.len() - 1) + &path[path.len() - 1],
            results.games().to_string(),
            percent(branch.share),
            results.red_wins.to_string(),
            results.draws.to_string(),
            results.black_wins.to_string(),
            results.score(side.unwrap_or(branch.before.turn())).map_or("-".into(), percent),
            example(&branch.example, language),
            branch.opening.map_or("", |it| language.pick(&it.english, &it.chinese)).into(),
        ]
    };
    let rows = flattened(branches, &[], args).into_iter().map(row);
    terminal::table([headings.map(String::from)].into_iter().chain(rows), 1..7)
}

fn example(Summary { id, red, black, day, .. }: &Summary, language: Language) -> String {
    let players = red
        .as_ref()
        .zip(black.as_ref())
        .map(|(red, black)| format!(" {red}{}{black}", language.pick(" - ", "－")));
    let year = day.as_deref().and_then(|day| day.get(..4)).map(|year| format!(" {year}"));
    printable(&format!("#{id}{}{}", players.unwrap_or_default(), year.unwrap_or_default()))
}

/// The lines in which the player has dropped the most points below an even score.
fn weaknesses(branches: &[Branch], side: Color, args: &Args) -> Option<String> {
    let language = args.wording.language();
    let scored = |(path, branch): (Vec<String>, &Branch)| {
        let results = branch.count.results;
        let games = results.games() - u64::from(results.unknown);
        Some((
            path,
            games,
            results.score(side).filter(|&it| it < WEAK_SCORE && games >= WEAK_GAMES)?,
        ))
    };
    let mut weak: Vec<_> = flattened(branches, &[], args).into_iter().filter_map(scored).collect();
    weak.sort_by(|a, b| (a.1 as f64 * (a.2 - 0.5)).total_cmp(&(b.1 as f64 * (b.2 - 0.5))));
    let line = |(path, games, score): &(Vec<String>, u64, f64)| {
        let (moves, score) = (path.join(" "), percent(*score));
        language.pick(
            format!("\n  {moves}: {score} in {games} games"),
            format!("\n  {moves}：{games}局，得分率 {score}"),
        )
    };
    let player = printable(args.filters.player.as_deref()?);
    let heading =
        language.pick(format!("Where {player} scores badly:"), format!("{player}得分不佳的变化："));
    (!weak.is_empty())
        .then(|| heading + &weak.iter().take(WEAKNESSES).map(line).collect::<String>())
}
