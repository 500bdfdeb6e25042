//! `chuhe convert`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::input::{Games, Source};
use super::output::Output;
use crate::record::{Notation, Record};

/// Convert game records: XQF, CBR, CBL, CBF, PGN, WXF, DhtmlXQ and plain move lists
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe convert library.cbl --to pgn --notation chinese -o library.pgn
  chuhe convert games.pgn --to xqf -o games/")]
pub struct Args {
    /// Record files or folders; standard input if there is none, or for -
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write [default: by the extension of OUT]
    #[arg(long, ignore_case = true, required_unless_present_any = ["output", "json"])]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// How moves are written: iccs, iccs-upper, wxf, chinese or traditional
    #[arg(long, default_value_t)]
    notation: Notation,
    /// The encoding of PGN and text; older Chinese programs need gbk or big5
    #[arg(long, ignore_case = true, value_enum, default_value_t)]
    encoding: Encoding,
    /// The file to write, or a folder (ending in /) for a file to each game
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Overwrite files that exist
    #[arg(short, long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Pgn,
    Xqf,
    #[value(alias = "txt")]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Encoding {
    #[default]
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    #[value(alias = "gb18030")]
    Gbk,
    Big5,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Xqf => "xqf",
            Self::Text => "txt",
            Self::Json => "json",
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.format()?;
    ensure!(
        args.encoding == Encoding::Utf8 || matches!(format, Format::Pgn | Format::Text),
        "--encoding applies to pgn and text only"
    );
    let mut games = Games::new(&args.files);
    match args.output.as_deref() {
        Some(path) if is_folder(path) => write_folder(args, format, &mut games, path)?,
        _ if format == Format::Xqf => write_only_game(args, &mut games)?,
        _ => write_stream(args, format, &mut games)?,
    }
    games.finish()
}

impl Args {
    fn format(&self) -> Result<Format> {
        let by_name = || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        let asked = self.to.or(self.json.then_some(Format::Json));
        asked.or_else(by_name).context("the name after -o tells no format; give --to")
    }

    fn render(&self, format: Format, source: &Source, record: &Record) -> Vec<u8> {
        let text = match format {
            Format::Pgn => record.to_pgn(self.notation),
            Format::Text => record.to_text(self.notation),
            Format::Json => record.to_json(self.notation),
            Format::Xqf => {
                let (bytes, losses) = record.to_xqf();
                losses.iter().for_each(|loss| source.warn(loss));
                return bytes;
            }
        };
        let encoding = match self.encoding {
            Encoding::Utf8 => return text.into_bytes(),
            Encoding::Gbk => encoding_rs::GB18030,
            Encoding::Big5 => encoding_rs::BIG5,
        };
        let (bytes, _, is_lossy) = encoding.encode(&text);
        if is_lossy {
            let name = encoding.name();
            source.warn(format_args!("characters that {name} lacks were written as &#number;"));
        }
        bytes.into_owned()
    }

    /// Replacing a file would lose whatever could not be read from it, or from its fellows.
    fn ensure_nothing_is_lost(&self, games: &Games) -> Result<()> {
        let real = |path: &PathBuf| path.canonicalize().ok();
        let Some(output) = self.output.as_ref().and_then(real) else { return Ok(()) };
        ensure!(
            !games.has_failed()
                || !self.files.iter().filter_map(real).any(|it| output.starts_with(it)),
            "{} is left as it was, since it is an input and not all games were read",
            output.display()
        );
        Ok(())
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(is_separator)
}

fn write_stream(args: &Args, format: Format, games: &mut Games) -> Result<()> {
    let mut output = Output::open(args.output.as_deref(), args.force)?;
    let mut is_empty = true;
    for (source, record) in &mut *games {
        output.write_all(&args.render(format, &source, &record))?;
        is_empty = false;
    }
    args.ensure_nothing_is_lost(games)?;
    if is_empty { Ok(()) } else { output.finish() }
}

fn write_only_game(args: &Args, games: &mut Games) -> Result<()> {
    ensure!(args.output.is_some() || !io::stdout().is_terminal(), "XQF is binary; give -o OUT");
    let mut output = Output::open(args.output.as_deref(), args.force)?;
    let Some((source, record)) = games.next() else { return Ok(()) };
    if games.next().is_some() {
        bail!("an XQF file holds one game and there are more; name a folder, as in -o games/");
    }
    output.write_all(&args.render(Format::Xqf, &source, &record))?;
    args.ensure_nothing_is_lost(games)?;
    output.finish()
}

/// Each game is named after its file, with its number if that file has others.
fn write_folder(args: &Args, format: Format, games: &mut Games, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let mut taken = HashSet::new();
    let mut next = games.next();
    while let Some((source, record)) = next {
        next = games.next();
        let is_alone = source.number == 1
            && next.as_ref().is_none_or(|(next, _)| next.path != source.path || next.number == 1);
        let path = folder.join(file_name(&source, is_alone, format, &mut taken));
        let write = || {
            ensure!(
                source.path.as_ref().is_none_or(|input| !is_same_file(input, &path)),
                "{} is the input itself; name another folder",
                path.display()
            );
            let mut output = Output::open(Some(&path), args.force)?;
            output.write_all(&args.render(format, &source, &record))?;
            output.finish()
        };
        if let Err(error) = write() {
            games.fail(&source, error);
        }
    }
    Ok(())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// A name that this run has not used, even where letter case does not count.
fn file_name(
    source: &Source,
    is_alone: bool,
    format: Format,
    taken: &mut HashSet<String>,
) -> String {
    let stem = source.path.as_ref().and_then(|path| path.file_stem());
    let mut stem = stem.map_or(Cow::from("game"), |stem| stem.to_string_lossy());
    if !is_alone {
        stem = format!("{stem}-{:04}", source.number).into();
    }
    let extension = format.extension();
    let (mut name, mut copy) = (format!("{stem}.{extension}"), 1);
    while !taken.insert(name.to_lowercase()) {
        copy += 1;
        name = format!("{stem} ({copy}).{extension}");
    }
    name
}
