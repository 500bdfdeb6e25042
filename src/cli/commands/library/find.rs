//! `chuhe library find`, `export` and `remove`, which do three things with the games that are found.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::filters::FilterArgs;
use crate::cli::UsageError;
use crate::cli::args::wording::{JsonArg, LanguageArgs, WordingArgs};
use crate::cli::io::destination::{DestinationArgs, Format};
use crate::cli::io::new_records::NewRecords;
use crate::cli::io::streams::{print, print_note};
use crate::explain::{Language, printable};
use crate::library::{GameId, Library, Summary};
use crate::sys::terminal;

const LISTED_GAMES: usize = 100;

/// List the games that meet all the conditions, or write them to a file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe library find games.db --moves h2e2 h7e7 --player 许银川 --side black
  chuhe library find games.db --material \"KRP*-KR*\" --result 1-0 -o endings.cbl")]
pub struct Args {
    #[command(flatten)]
    output: ExportArgs,
    /// The most games to give [default: 100 in a list, and otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    filters: FilterArgs,
}

/// Write every game of a library, with its tags, variations and comments
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe library export games.db -o all.pgn")]
pub struct ExportArgs {
    /// The library's file
    library: PathBuf,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    to: Option<Format>,
    #[command(flatten)]
    destination: DestinationArgs,
    /// Show the files that each game came from, or write them as its tag File
    #[arg(long)]
    sources: bool,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    wording: WordingArgs,
}

/// Remove the games that meet all the conditions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe library remove games.db --id 12,15 --force")]
pub struct RemoveArgs {
    /// The library's file
    library: PathBuf,
    /// Remove them; without this they are only listed
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (output, language) = (&args.output, args.output.wording.language());
    let (filters, library) = (args.filters.filters(language)?, Library::open(&output.library)?);
    let found = filters.find(&library)?;
    if found.is_empty() {
        print_note(filters.why_none(&library, language)?);
        return Ok(());
    }
    let is_list =
        output.destination.output.is_none() && output.to.is_none() && !output.json.is_wanted;
    let limit = args.limit.unwrap_or(if is_list { LISTED_GAMES } else { usize::MAX });
    let given = &found[..limit.min(found.len())];
    if is_list {
        print(list(&library, given, output.sources, language)?)?;
        return Ok(print(count(found.len(), given.len(), language))?);
    }
    output.write(&library, given)?;
    print_note(count(found.len(), given.len(), language));
    Ok(())
}

pub fn export(args: &ExportArgs) -> Result<()> {
    let library = Library::open(&args.library)?;
    let all = library.find([])?;
    args.write(&library, &all)?;
    print_note(count(all.len(), all.len(), args.wording.language()));
    Ok(())
}

pub fn remove(args: &RemoveArgs) -> Result<()> {
    let language = args.language.language();
    let filters = args.filters.filters(language)?;
    let no_condition =
        language.pick("give a condition, such as --id or --file", "请给出条件，如 --id 或 --file");
    ensure!(!filters.is_empty(), UsageError(no_condition.into()));
    let library = Library::open(&args.library)?;
    let found = filters.find(&library)?;
    ensure!(!found.is_empty(), filters.why_none(&library, language)?);
    let games = found.len();
    if !args.force {
        print(list(&library, &found[..games.min(LISTED_GAMES)], false, language)?)?;
    }
    ensure!(
        args.force,
        language.pick(
            format!("nothing was removed; to remove these games ({games}), give --force"),
            format!("未删除任何对局；如要删除这{games}局，请加 --force")
        )
    );
    drop(library);
    Library::open_to_write(&args.library, false)?.remove(&found)?;
    print_note(language.pick(format!("Games removed: {games}."), format!("已删除{games}局。")));
    Ok(())
}

impl ExportArgs {
    fn write(&self, library: &Library, games: &[GameId]) -> Result<()> {
        let (destination, language) = (&self.destination, self.wording.language());
        let real = |path: &Path| path.canonicalize().ok();
        ensure!(
            destination.output.as_deref().and_then(real) != real(&self.library),
            language.pick(
                "the output is the library itself; name another",
                "输出文件就是棋库本身，请另选输出位置"
            )
        );
        let format = destination
            .format_or_pgn(self.to.or(self.json.is_wanted.then_some(Format::Json)), language)?;
        let mut records =
            NewRecords::open(destination, format, "game", self.wording.notation, language)?;
        for &id in games {
            let mut record = library.record(id)?;
            if self.sources {
                record.tags.set("File", sources(library, id, language)?);
            }
            records.add(&record)?;
        }
        records.finish()
    }
}

fn sources(library: &Library, id: GameId, language: Language) -> Result<String> {
    let places = library
        .sources(id)?
        .into_iter()
        .map(|(path, number)| language.game_in(&path, number as usize));
    Ok(places.collect::<Vec<_>>().join("; "))
}

fn count(found: usize, given: usize, language: Language) -> String {
    match given < found {
        true => language.pick(
            format!("Games: {found}, of which these are the first {given}."),
            format!("共{found}局，这是前{given}局。"),
        ),
        false => language.pick(format!("Games: {found}."), format!("共{found}局。")),
    }
}

fn list(
    library: &Library,
    games: &[GameId],
    has_sources: bool,
    language: Language,
) -> Result<String> {
    let headings = language.pick(
        ["Id", "Plies", "Red", "Result", "Black", "Date", "Event or title"],
        ["编号", "着数", "红方", "结果", "黑方", "日期", "赛事或标题"],
    );
    let mut rows = vec![Vec::from(headings.map(String::from))];
    for &id in games {
        let Summary { id, red, black, occasion, day, result, plies } = library.summary(id)?;
        let [red, black, day] = [red, black, day].map(Option::unwrap_or_default);
        let cells = [id.to_string(), plies.to_string(), red, result, black, day, occasion];
        let sources = has_sources.then(|| sources(library, id, language)).transpose()?;
        rows.push(cells.iter().map(|cell| printable(cell)).chain(sources).collect());
    }
    Ok(terminal::table(rows, 0..2))
}
