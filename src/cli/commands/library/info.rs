//! `chuhe library info`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::args::wording::{JsonArg, LanguageArgs};
use crate::cli::io::streams::print;
use crate::explain::printable;
use crate::library::Library;
use crate::sys::terminal;

/// Say what a library holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe library info games.db")]
pub struct Args {
    /// The library's file
    library: PathBuf,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (info, language) = (Library::open(&args.library)?.info()?, args.language.language());
    let counts = [
        ("games", ["Games", "对局"], info.games),
        ("annotated", ["With comments or variations", "含注释或变着"], info.annotated),
        ("duplicates", ["Duplicates merged", "已合并的重复对局"], info.duplicates),
        ("plies", ["Plies of main lines", "主变着数"], info.plies),
        ("files", ["Files", "来源文件"], info.files),
        ("players", ["Players", "棋手"], info.players),
    ];
    if args.json.is_wanted {
        let (first, last) = info.dates.unzip();
        let mut object = json!({ "first_date": first, "last_date": last });
        counts.into_iter().for_each(|(name, _, count)| object[name] = count.into());
        return Ok(print(object)?);
    }
    let mut rows = Vec::from(counts.map(|(_, [english, chinese], count)| {
        [language.pick(english, chinese).into(), count.to_string()]
    }));
    rows.extend(
        info.top_players
            .into_iter()
            .map(|(name, games)| [format!("  {}", printable(&name)), games.to_string()]),
    );
    rows.extend(info.dates.map(|(first, last)| {
        [language.pick("Dates", "日期").into(), printable(&format!("{first} .. {last}"))]
    }));
    Ok(print(terminal::table(rows, 1..2))?)
}
