//! `chuhe library`.

mod add;
mod explore;
mod filters;
mod find;
mod info;

use anyhow::Result;

/// Keep games in a library, and find them by position, player or material
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chuhe library add games.db my-games/\n  chuhe library find games.db --moves 炮二平五 炮8平5 --player 许银川"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Add(add::Args),
    Find(find::Args),
    Explore(explore::Args),
    Export(find::ExportArgs),
    Remove(find::RemoveArgs),
    Info(info::Args),
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Add(args) => add::run(args),
        Command::Find(args) => find::run(args),
        Command::Explore(args) => explore::run(args),
        Command::Export(args) => find::export(args),
        Command::Remove(args) => find::remove(args),
        Command::Info(args) => info::run(args),
    }
}
