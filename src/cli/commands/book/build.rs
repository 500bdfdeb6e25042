//! `chuhe book build`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::book::Builder;
use crate::cli::args::player::PlayerArgs;
use crate::cli::args::wording::{EncodingArg, LanguageArgs};
use crate::cli::io::input::{Games, Salvage};
use crate::cli::io::output::Output;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::library::Identity;

/// Make a book from game records, their variations included
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe book build my-games/ -o my.book --min-games 2")]
pub struct Args {
    /// Record files or folders, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// The book to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How many plies of each game to take
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    plies: u16,
    /// Leave out the moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    #[command(flatten)]
    player: PlayerArgs,
    /// Overwrite OUT if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let language = args.language.language();
    let mut games = Games::new(&args.files)
        .in_encoding(args.encoding.given)
        .in_language(language)
        .salvaging(Salvage::Moves);
    games.protect(&args.output)?;
    let mut output = Output::open(Some(&args.output), args.force, language)?;
    let (mut builder, mut taken) = (Builder::default(), 0);
    let mut known: HashMap<_, Vec<(Identity, _)>> = HashMap::new();
    let mut progress = Progress::new(None);
    for (_, record) in &mut games {
        let sides = args.player.sides_in(&record);
        if sides.is_empty() {
            continue;
        }
        let (identity, copies) =
            (Identity::of(&record), known.entry(Identity::fingerprint(&record)).or_default());
        match copies.iter_mut().find(|(other, _)| other.fits(&identity)) {
            Some((_, counted)) => builder.add_copy(&record, args.plies.into(), &sides, counted),
            None => {
                copies.push((identity, builder.add_game(&record, args.plies.into(), &sides)));
                taken += 1;
            }
        }
        progress.advance(1, format!("{taken} games"));
    }
    drop(progress);

    builder.require_games(args.min_games);
    let moves = builder.move_count();
    if moves > 0 {
        output.write_all(&builder.to_bytes())?;
        output.finish()?;
        let (path, positions) = (args.output.display(), builder.position_count());
        print_note(language.pick(
            format!("{path}: games {taken}, positions {positions}, moves {moves}"),
            format!("{path}：{taken}局，{positions}个局面，{moves}个着法"),
        ));
    }
    games.finish()?;
    ensure!(
        moves > 0,
        language.pick(
            "no move of the games qualifies, so no book was written",
            "棋谱中没有符合条件的着法，未生成开局库"
        )
    );
    Ok(())
}
