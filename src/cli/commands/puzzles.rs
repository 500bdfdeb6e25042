//! `chuhe puzzles`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::board::Position;
use crate::cli::args::data_folder;
use crate::cli::args::screen::ScreenArgs;
use crate::cli::args::tables::{TablesArg, name_faults};
use crate::cli::args::wording::EncodingArg;
use crate::cli::io::input::Games;
use crate::cli::io::keyboard::converse;
use crate::cli::io::streams::{Stdout, print};
use crate::play::{PuzzleProgress, PuzzleSet, TerminalPuzzles};
use crate::puzzles::Coach;

/// Solve puzzles in the terminal: the built-in chapters, or those of a file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chuhe puzzles --chapter 3\n  chuhe puzzles mine.pgn")]
pub struct Args {
    /// Positions or records, such as `chuhe mine` writes [default: the built-in puzzles]
    file: Option<PathBuf>,
    /// The chapter to begin in [default: the first that is not finished]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u8).range(1..))]
    chapter: Option<u8>,
    /// List the chapters with your progress, and set no puzzle
    #[arg(long)]
    list: bool,
    /// The folder in which your progress is kept [default: chuhe in your data folder]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten, next_help_heading = "The screen")]
    screen: ScreenArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let screen = args.screen.screen();
    let folder = args
        .dir
        .clone()
        .or_else(data_folder)
        .context("cannot find your data folder; name one with --dir")?;
    let (progress, tables) = (PuzzleProgress::open(&folder)?, args.tables.open()?);
    let mut games = args.file.as_ref().map(|file| {
        Games::new(std::slice::from_ref(file))
            .in_encoding(args.encoding.given)
            .in_language(screen.language)
    });
    let sets = match (&mut games, &args.file) {
        (Some(games), Some(file)) => {
            // The moves of a composition are its solution, while those of a game lead to the puzzle.
            let positions = games.map(|(_, record)| match record.main_line().last() {
                Some((_, end)) if record.start().key() == Position::start().key() => {
                    *end.position()
                }
                _ => *record.start(),
            });
            vec![PuzzleSet::of_positions(&file.to_string_lossy(), positions.collect())]
        }
        _ => PuzzleSet::built_in(screen.language),
    };
    let chapter = args.chapter.map(|number| usize::from(number) - 1);
    ensure!(chapter < Some(sets.len()), "there are {} chapters", sets.len());
    let has_puzzles = sets.iter().any(|set| !set.is_empty());

    let mut coach = Coach::new()?;
    coach.set_tables(tables.clone());
    let mut session = TerminalPuzzles::new(sets, coach, progress, screen, Stdout);
    if args.list {
        print(session.chapters())?;
    } else if has_puzzles {
        converse(args.encoding.given, |keyboard| {
            session.begin(chapter)?;
            keyboard.each_line(&mut session, TerminalPuzzles::prompt, TerminalPuzzles::handle_line)
        })?;
    }
    name_faults(&tables);
    games.map_or(Ok(()), Games::finish)
}
