//! `chuhe tables probe`.

use anyhow::Result;

use super::FolderArg;
use crate::cli::args::position::PositionArgs;
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::tables::{build_command, name_faults};
use crate::cli::args::wording::{JsonArg, WordingArgs};
use crate::cli::io::streams::print;
use crate::explain::Language;
use crate::rules::Game;
use crate::sys::terminal;
use crate::tables::{Findings, Material, ProbedMove, TableResult, Tables, Value};

/// A larger table needs terabytes of memory to build.
const MOST_ADVISED_ENTRIES: u64 = 1 << 38;

/// Look a position up: its result, that of each move, and the best line
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chuhe tables probe --fen \"3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w\""
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    folder: FolderArg,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    json: JsonArg,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.position.game(args.rules.rules()?, args.wording.language())?;
    let tables = args.folder.open();
    let findings = Findings::of(&game, &tables);
    name_faults(&tables);
    Ok(print(if args.json.is_wanted {
        findings.to_json(game.position()).to_string()
    } else {
        to_text(args, &game, &findings)
    })?)
}

fn to_text(args: &Args, game: &Game, findings: &Findings) -> String {
    let (language, notation) = (args.wording.language(), args.wording.notation());
    let (position, material) = (game.position(), Material::of(game.position()));
    let Some(value) = findings.value else {
        return match Tables::hold_under(game.rules().set, material) {
            true => how_to_build(material, &args.folder, language),
            false => language
                .pick("The table does not hold under these rules.", "残局库不适用于这种规则。")
                .into(),
        };
    };
    let side = language.side(position.turn());
    let [result, distance] = words(Some(value), language);
    let mut lines = vec![language.pick(
        format!("{material}, {side} to move: {result} {distance}"),
        format!("{material}，{side}先走：{result} {distance}"),
    )];
    lines.extend(game.outcome().map(|outcome| language.outcome(outcome)));
    if value.result != TableResult::Draw && !findings.is_within_move_limit {
        lines.push(language.pick("The move limit may come first.", "可能先达到自然限着。").into());
    }
    lines.extend(
        Some(notation.write_line(position, &findings.line).join(" "))
            .filter(|line| !line.is_empty()),
    );
    let row = |probed: &ProbedMove| {
        [notation.write(position, probed.mv)].into_iter().chain(words(probed.value, language))
    };
    lines.extend([String::new(), terminal::table(findings.moves.iter().map(row), 0..0)]);
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The result for the mover, and how far off it is.
fn words(value: Option<Value>, language: Language) -> [String; 2] {
    let Some(Value { result, order, plies, .. }) = value else {
        return [language.pick("unknown", "未知").into(), String::new()];
    };
    let distance = match (result, order) {
        (TableResult::Draw, _) => String::new(),
        (_, 0) => language.pick(
            format!("(capture or mate at ply {plies})"),
            format!("（第{plies}个半回合吃子或将死）"),
        ),
        _ => language
            .pick(
                "(by the rules on repetition, or very slowly)",
                "（依靠循环着法的棋规，或需极多着数）",
            )
            .into(),
    };
    [language.pick(["loss", "draw", "win"], ["负", "和", "胜"])[result as usize].into(), distance]
}

pub(super) fn how_to_build(material: Material, folder: &FolderArg, language: Language) -> String {
    if material.entries() > MOST_ADVISED_ENTRIES {
        return language.pick(
            format!("There is no table of {material}, and it has too many pieces for one."),
            format!("没有 {material} 的残局库，其子力过多，无法生成。"),
        );
    }
    let command = build_command(material, folder.dir.as_deref());
    language.pick(
        format!("There is no table of {material}. To build it: {command}"),
        format!("没有 {material} 的残局库。生成方法：{command}"),
    )
}
