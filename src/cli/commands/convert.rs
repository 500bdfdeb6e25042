//! `chuhe convert`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::UsageError;
use crate::cli::args::wording::{EncodingArg, LanguageArgs};
use crate::cli::io::destination::{Destination, DestinationArgs, Format};
use crate::cli::io::input::{Games, Salvage};
use crate::record::Notation;

/// Convert game records: XQF, CBR, CBL, CBF, PGN, WXF, DhtmlXQ, SGF, MXQ, CHE, CCM, CHN and plain move lists
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe convert library.cbl --to pgn --notation chinese -o library.pgn
  chuhe convert games.pgn --to xqf -o games/")]
pub struct Args {
    /// Record files or folders; standard input if there is none, or for -
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, ignore_case = true, required_unless_present_any = ["output", "json"])]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// How moves are written: iccs, iccs-upper, wxf, chinese, traditional or vietnamese
    /// [default: iccs-upper in PGN, or else iccs]
    #[arg(long)]
    notation: Option<Notation>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let language = args.language.language();
    let format = args.to.or(args.json.then_some(Format::Json));
    let format = format.or(args.destination.format_by_name()).ok_or(UsageError(
        language
            .pick(
                "the name after -o tells no format; give --to",
                "从 -o 的文件名看不出格式，请用 --to 指定",
            )
            .into(),
    ))?;
    let mut games = Games::new(&args.files)
        .in_encoding(args.encoding.given)
        .in_language(language)
        .salvaging(Salvage::MovesAndTitleCards);
    // Ctrl-C while a game is being pasted must not leave an unfinished file behind.
    games.peek();
    if let Some(path) =
        args.destination.output.as_ref().filter(|it| format == Format::Json && it.is_file())
    {
        // JSON cannot be read back.
        games.protect(path)?;
    }
    let mut destination = Destination::open(&args.destination, format, language)?;
    while let Some((source, record)) = games.next() {
        let Some(slot) = destination.reserve(&source, &mut games)? else { continue };
        let bytes = destination.bytes_of(&source, &record, args.notation);
        destination.write(slot, &source, &bytes, &mut games)?;
    }
    destination.finish(&games)?;
    games.finish()
}
