//! `chuhe book`.

mod build;
mod maintenance;
mod show;

use std::path::Path;

use anyhow::{Context, Result};

use crate::book::Book;

/// Make an opening book from games, or look into one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe book show --moves h2e2")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Show(show::Args),
    #[command(flatten)]
    Maintenance(maintenance::Command),
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Build(args) => build::run(args),
        Command::Show(args) => show::run(args),
        Command::Maintenance(command) => maintenance::run(command),
    }
}

/// The book in a file, or else the built-in one.
pub fn open(path: Option<&Path>) -> Result<Book> {
    let Some(path) = path else { return Ok(Book::built_in()) };
    Book::open(path).with_context(|| format!("cannot use {}", path.display()))
}
