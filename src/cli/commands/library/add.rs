//! `chuhe library add`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::Result;

use crate::cli::args::wording::{EncodingArg, LanguageArgs};
use crate::cli::io::input::{Games, Salvage, Source};
use crate::cli::io::interruption::Interruption;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print_note;
use crate::explain::Language;
use crate::library::{Added, Import, Library};
use crate::record::Record;

/// The games that may be read ahead of those that are stored.
const GAMES_AHEAD: usize = 256;

/// Add games, with their variations and comments. A game that is there already counts once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe library add games.db my-games/ masters.cbl")]
pub struct Args {
    /// The library's file, which is made if there is none
    library: PathBuf,
    /// Record files or folders, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let language = args.language.language();
    let games = Games::new(&args.files).in_encoding(args.encoding.given).in_language(language);
    let mut games = games.salvaging(Salvage::MovesAndTitleCards);
    // A library is not made for nothing, and until a pasted game has come, Ctrl-C just ends the program.
    if games.peek().is_none() {
        return games.finish();
    }
    let library = Library::open_to_write(&args.library, true)?;
    let interruption = Interruption::catch(&Arc::default())?;
    let mut import = Import::new(&library);
    let stored = thread::scope(|scope| {
        let (sender, received) = sync_channel(GAMES_AHEAD);
        let games = &mut games;
        let read = move || games.try_for_each(|game| sender.send(game).ok());
        thread::Builder::new().spawn_scoped(scope, read)?;
        store(received.into_iter().take_while(|_| !interruption.has_come()), &mut import, language)
    });
    print_note(format_args!("{}: {}", args.library.display(), describe(import.saved, language)));
    drop(library);
    interruption.pass_on()?;
    stored.and(games.finish())
}

fn store(
    games: impl Iterator<Item = (Source, Record)>,
    import: &mut Import,
    language: Language,
) -> Result<()> {
    const GAMES_PER_NEWS: usize = 200;
    let (mut progress, mut file) = (Progress::new(None), (None::<Arc<Path>>, String::from("-")));
    for (count, (Source { path, number, .. }, record)) in games.enumerate() {
        if path != file.0 {
            let whole = path.as_deref().map(std::path::absolute).transpose()?;
            file = (path, whole.map_or("-".into(), |it| it.to_string_lossy().into()));
        }
        import.add(&record, &file.1, number)?;
        if count % GAMES_PER_NEWS == 0 {
            progress.advance(0, describe(import.so_far, language));
        }
    }
    import.commit()
}

fn describe(Added { new, duplicates, enriching }: Added, language: Language) -> String {
    language.pick(
        format!("games added {new}; duplicates {duplicates}, of which {enriching} brought tags, comments or variations"),
        format!("新增{new}局；重复{duplicates}局，其中{enriching}局补充了标签、注释或变着"),
    )
}
