//! `chuhe tables stats`.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::FolderArg;
use crate::cli::args::tables::name_faults;
use crate::cli::args::wording::{JsonArg, LanguageArgs};
use crate::cli::io::streams::print;
use crate::sys::terminal;
use crate::tables::Material;

/// Count the positions of a table that are won, drawn and lost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables stats KR-KAABB")]
pub struct Args {
    /// Each side's pieces, as in KR-KAABB
    material: Material,
    #[command(flatten)]
    folder: FolderArg,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    json: JsonArg,
}

pub fn run(args: &Args) -> Result<()> {
    let (material, language) = (args.material, args.language.language());
    ensure!(
        material.has_table(),
        language.pick(
            "with no attacker every position is drawn",
            "双方都没有进攻子力，所有局面均为和棋"
        )
    );
    let tables = args.folder.open();
    let table = tables.checked_table(material);
    name_faults(&tables);
    let table =
        table.with_context(|| super::probe::how_to_build(material, &args.folder, language))?;
    let [mut red, mut black] = table.summary.counts;
    if material.canonical().1 {
        (red, black) = (black, red);
    }
    let longest = table.summary.longest_phase;
    let text = if args.json.is_wanted {
        let [red, black] = [red, black]
            .map(|[lost, drawn, won]| json!({ "won": won, "drawn": drawn, "lost": lost }));
        json!({ "material": material.to_string(), "red_to_move": red, "black_to_move": black, "longest_phase": longest }).to_string()
    } else {
        let row = |name: &str, [lost, drawn, won]: [u64; 3]| {
            [name.into(), won.to_string(), drawn.to_string(), lost.to_string()]
        };
        let heading = language
            .pick(["To move", "Won", "Drawn", "Lost"], ["走棋方", "胜", "和", "负"])
            .map(String::from);
        let rows = [
            heading,
            row(language.pick("Red", "红方"), red),
            row(language.pick("Black", "黑方"), black),
        ];
        let last = language.pick(
            format!("The longest wait for a capture or mate is {longest} plies."),
            format!("最多{longest}个半回合即可吃子或将死。"),
        );
        format!("{}\n{last}", terminal::table(rows, 1..4))
    };
    Ok(print(text)?)
}
