//! The steps behind `make book` and `make book-masters`. They are hidden, and may change.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::board::Color;
use crate::book::source::Verification;
use crate::book::{Builder, source};
use crate::cli::args::resources::NetArg;
use crate::cli::io::input::Games;
use crate::cli::io::output::Output;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::print;
use crate::review::MISTAKE;
use crate::search::Searcher;

const HASH_MEBIBYTES: usize = 64;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write FOLDER/masters.txt from games
    #[command(hide = true)]
    Masters {
        folder: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
    },
    /// Compile FOLDER/chuhe.book
    #[command(hide = true)]
    Compile {
        folder: PathBuf,
        /// First search every position with so many nodes, and write FOLDER/searched.txt
        #[arg(long)]
        nodes: Option<u64>,
        #[command(flatten)]
        net: NetArg,
    },
    /// Count the games in which a book has a move after so many plies
    #[command(hide = true)]
    Coverage {
        book: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long, default_value_t = 8)]
        plies: usize,
    },
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Masters { folder, games } => write_masters(folder, games),
        Command::Compile { folder, nodes, net } => compile(folder, *nodes, net),
        Command::Coverage { book, games, plies } => print_coverage(book, games, *plies),
    }
}

fn write_masters(folder: &Path, files: &[PathBuf]) -> Result<()> {
    let (mut games, mut builder) = (Games::new(files), Builder::default());
    for (_, record) in &mut games {
        builder.add_game(&record, source::MASTERS_PLIES, &Color::ALL);
    }
    games.finish()?;
    Output::replace(&folder.join("masters.txt"), source::tree_of_common_moves(&builder).as_bytes())
}

fn compile(folder: &Path, nodes: Option<u64>, net: &NetArg) -> Result<()> {
    let read = |name| {
        let path = folder.join(name);
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let candidates = source::candidates(&read("lines.txt")?, &read("masters.txt")?)?;
    if let Some(nodes) = nodes {
        let net = net.load()?;
        let name = net.name();
        let searcher = Searcher::new(net, HASH_MEBIBYTES)?;
        let mut progress = Progress::new(None);
        let searched = Verification { searcher, nodes, mistake: MISTAKE }.run(
            &candidates,
            &name,
            |done, all| progress.advance(1, format!("{done} of {all} positions searched")),
        );
        Output::replace(&folder.join("searched.txt"), searched.as_bytes())?;
    }
    let book = source::compile(candidates, &read("searched.txt")?)?;
    Output::replace(&folder.join("chuhe.book"), &book.to_bytes())?;
    Ok(print(format_args!("{} positions, {} moves", book.position_count(), book.move_count()))?)
}

fn print_coverage(book: &Path, files: &[PathBuf], plies: usize) -> Result<()> {
    let (book, mut games) = (super::open(Some(book))?, Games::new(files));
    let (mut covered, mut all) = (0, 0);
    for (_, record) in &mut games {
        let places = record.main_line().map(|(_, at)| at);
        if let Some(at) = [record.root()].into_iter().chain(places).nth(plies) {
            covered += u32::from(!book.moves(at.position()).is_empty());
            all += 1;
        }
    }
    let percent = 100.0 * f64::from(covered) / f64::from(all).max(1.0);
    print(format_args!("{covered} of {all} games, {percent:.1}%"))?;
    games.finish()
}
