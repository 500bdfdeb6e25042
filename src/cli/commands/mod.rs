//! The subcommands, each with its flags.

mod analyse;
mod bench;
mod book;
mod completions;
mod convert;
mod judge;
mod library;
mod matches;
mod mine;
mod perft;
mod play;
mod puzzles;
mod selfplay;
mod selftest;
pub mod serve;
mod solve;
mod tables;
pub mod train;
#[cfg(feature = "tune")]
mod tune;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    Analyse(Box<analyse::Args>),
    Judge(judge::Args),
    Solve(solve::Args),
    Mine(mine::Args),
    Convert(convert::Args),
    Library(Box<library::Args>),
    Play(play::Args),
    Puzzles(puzzles::Args),
    Book(book::Args),
    Tables(tables::Args),
    Match(Box<matches::Args>),
    Perft(perft::Args),
    Bench(bench::Args),
    Selfplay(selfplay::Args),
    Train(train::Args),
    #[cfg(feature = "tune")]
    Tune(tune::Args),
    Selftest(selftest::Args),
    Completions(completions::Args),
}

/// `whole` describes the whole command line, for the completions.
pub fn run(command: Command, whole: impl FnOnce() -> clap::Command) -> Result<()> {
    match command {
        Command::Analyse(args) => analyse::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Mine(args) => mine::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Library(args) => library::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Train(args) => train::run(&args),
        #[cfg(feature = "tune")]
        Command::Tune(args) => tune::run(&args),
        Command::Selftest(_) => selftest::run(),
        Command::Completions(args) => completions::run(&args, whole()),
    }
}
