//! `chuhe book show`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use crate::board::Position;
use crate::book::{BookMove, OpeningName};
use crate::cli::args::position::PositionArgs;
use crate::cli::args::wording::{JsonArg, WordingArgs};
use crate::cli::io::streams::print;
use crate::explain::Language;
use crate::record::Notation;
use crate::rules::Rules;
use crate::sys::terminal;

const ENGLISH_HEADINGS: [&str; 7] = ["Move", "Chance", "Games", "Red", "Draw", "Black", "Score"];
const CHINESE_HEADINGS: [&str; 7] = ["着法", "选用率", "局数", "红胜", "和", "黑胜", "得分率"];

/// List a position's book moves, with their games, results and opening names
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe book show --moves 炮二平五 马8进7")]
pub struct Args {
    /// A book of `chuhe book build`, or ElephantEye's BOOK.DAT [default: the built-in book]
    book: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    json: JsonArg,
}

struct Row {
    found: BookMove,
    /// How often the engine chooses it, from 0 to 1.
    chance: f64,
    /// The name after the move, if that is a new one.
    opening: Option<&'static OpeningName>,
}

pub fn run(args: &Args) -> Result<()> {
    let (book, language) = (super::open(args.book.as_deref())?, args.wording.language());
    let mut game = args.position.game(Rules::default(), language)?;
    let (position, opening) = (*game.position(), OpeningName::of_game(&game));

    let moves = book.moves(&position);
    let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
    let row = |found: BookMove| {
        game.push(found.mv);
        let next = OpeningName::of_game(&game).filter(|&next| Some(next) != opening);
        game.undo();
        Row { found, chance: f64::from(found.weight) / total.max(1.0), opening: next }
    };
    let rows: Vec<_> = moves.into_iter().map(row).collect();

    let text = if args.json.is_wanted {
        to_json(&position, opening, &rows).to_string()
    } else {
        let notation = args.wording.notation();
        let name = opening.map(|opening| name(opening, language).to_owned());
        let lines: Vec<_> =
            name.into_iter().chain([table(&position, &rows, language, notation)]).collect();
        lines.join("\n")
    };
    Ok(print(text)?)
}

fn name(opening: &OpeningName, language: Language) -> &str {
    language.pick(&opening.english, &opening.chinese)
}

fn table(position: &Position, rows: &[Row], language: Language, notation: Notation) -> String {
    if rows.is_empty() {
        return language.pick("The book has no move here.", "开局库中没有此局面的着法。").into();
    }
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let describe = |&Row { found: BookMove { mv, results, .. }, chance, opening }: &Row| {
        let count = |count: u64| if results.games() == 0 { "-".into() } else { count.to_string() };
        vec![
            notation.write(position, mv),
            percent(chance),
            count(results.games()),
            count(results.red_wins.into()),
            count(results.draws.into()),
            count(results.black_wins.into()),
            results.score(position.turn()).map_or("-".into(), percent),
            opening.map_or("", |opening| name(opening, language)).to_owned(),
        ]
    };
    let headings = language.pick(ENGLISH_HEADINGS, CHINESE_HEADINGS).map(String::from);
    let numeric = 1..headings.len();
    terminal::table([headings.to_vec()].into_iter().chain(rows.iter().map(describe)), numeric)
}

fn to_json(position: &Position, opening: Option<&OpeningName>, rows: &[Row]) -> Value {
    let names = |opening: &OpeningName| json!({ "en": opening.english, "zh": opening.chinese });
    let describe = |&Row { found: BookMove { mv, weight, results }, chance, opening }: &Row| {
        json!({
            "move": mv.to_string(),
            "weight": weight,
            "chance": chance,
            "games": results.games(),
            "red_wins": results.red_wins,
            "draws": results.draws,
            "black_wins": results.black_wins,
            "opening": opening.map(names),
        })
    };
    json!({
        "fen": position.to_string(),
        "opening": opening.map(names),
        "moves": rows.iter().map(describe).collect::<Vec<_>>(),
    })
}
