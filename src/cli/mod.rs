//! The command line: one file to a subcommand.
//!
//! Exit status is 0 when done, 1 on bad input with the cause on stderr, and 2 on wrong usage.

mod analyse;
mod bench;
mod book;
mod completions;
mod convert;
mod crew;
mod destination;
mod input;
mod interruption;
mod judge;
mod matches;
mod mine;
mod output;
mod perft;
mod play;
mod position_args;
mod progress;
mod recipe_args;
mod resources;
mod rules_args;
mod selfplay;
mod selftest;
mod serve;
mod side_args;
mod solve;
mod streams;
mod train;
#[cfg(feature = "tune")]
mod tune;
mod wording_args;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use self::streams::{complain, is_closed_pipe, of_stdout};

/// Chuhe (楚河), a xiangqi engine. With no command it speaks UCI or UCCI to a GUI.
#[derive(Parser)]
#[command(name = "chuhe", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    Analyse(Box<analyse::Args>),
    Judge(judge::Args),
    Solve(solve::Args),
    Mine(mine::Args),
    Convert(convert::Args),
    Play(play::Args),
    Book(book::Args),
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

const WRONG_USAGE: u8 = 2;

/// Flags that are each in order, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Misuse(String);

/// Runs the command given on the command line.
pub fn run() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().filter_or("CHUHE_LOG", "warn"));
    outlive_file_size_limit();
    let result = match Cli::try_parse() {
        Ok(Cli { command: Some(command), .. }) => dispatch(command),
        Ok(Cli { command: None, serve }) => serve::run(&serve),
        // Naming the net takes a moment, which no other start should pay for.
        Err(error) if error.kind() == ErrorKind::DisplayVersion => serve::print_version(),
        Err(help) if !help.use_stderr() => help.print().map_err(|error| of_stdout(error).into()),
        Err(error) => error.exit(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("{error:#}"));
            if error.is::<Misuse>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Analyse(args) => analyse::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Mine(args) => mine::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Train(args) => train::run(&args),
        #[cfg(feature = "tune")]
        Command::Tune(args) => tune::run(&args),
        Command::Selftest(_) => selftest::run(),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}

/// Past a quota on the size of files, a write then fails as on a full disk, and does not kill.
fn outlive_file_size_limit() {
    #[cfg(unix)]
    {
        let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread);
    }
}
