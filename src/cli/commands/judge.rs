//! `chuhe judge`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::args::position::PositionArgs;
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::wording::{EncodingArg, JsonArg, WordingArgs};
use crate::cli::io::input::{Games, Source};
use crate::cli::io::streams::Stdout;
use crate::explain::Judgement;
use crate::rules::Game;

/// Rule on the position after the last move, and say why
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe judge --fen \"4k4/9/1c7/9/9/R8/9/9/9/3K5 w\" \
    --moves \"a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4 a7b7\" --all-rules")]
pub struct Args {
    /// Record files or folders, or - for standard input; any --moves follow those of each game
    #[arg(value_name = "FILE", conflicts_with = "fen")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    rules: RulesArgs,
    /// Show the three rule sets side by side
    #[arg(long, conflicts_with = "set")]
    all_rules: bool,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    json: JsonArg,
}

pub fn run(args: &Args) -> Result<()> {
    let (rules, language) = (args.rules.rules()?, args.wording.language());
    let mut out = BufWriter::new(Stdout);
    if args.files.is_empty() {
        return report(&mut out, args, args.position.game(rules, language)?, None);
    }
    let mut games = Games::new(&args.files).in_encoding(args.encoding.given).in_language(language);
    while let Some((source, record)) = games.next() {
        let game = record.to_game(args.rules.rules_of(&record)?);
        match args.position.continued(game, language) {
            Ok(game) => report(&mut out, args, game, Some(&source))?,
            Err(error) => games.fail(source, error),
        }
    }
    games.finish()
}

fn report(out: &mut impl Write, args: &Args, game: Game, source: Option<&Source>) -> Result<()> {
    let language = args.wording.language();
    let judgements = if args.all_rules {
        Judgement::under_every_set(&game, language)
    } else {
        vec![Judgement::new(game, language)]
    };
    let notation = args.wording.notation();
    let lines: Vec<_> = match judgements.as_slice() {
        all if args.json.is_wanted => {
            let line = |judgement: &Judgement| {
                let mut object = judgement.to_json(notation);
                object["source"] = source.map(Source::to_string).into();
                object.to_string()
            };
            all.iter().map(line).collect()
        }
        [only] => only.lines(notation),
        all => Judgement::side_by_side(all, notation),
    };
    match source.filter(|_| !args.json.is_wanted) {
        Some(source) => writeln!(out, "{source}\n{}\n", lines.join("\n"))?,
        None => writeln!(out, "{}", lines.join("\n"))?,
    }
    Ok(out.flush()?)
}
