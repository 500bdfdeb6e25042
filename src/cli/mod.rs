//! The command line.
//!
//! Exit status is 0 when done, 1 on bad input with the cause on stderr, and 2 on wrong usage.

mod args;
mod commands;
mod help;
mod io;
mod worker_pool;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::commands::{Command, serve};
use self::io::streams::{is_closed_pipe, of_stdout, print_error};
use crate::explain::Language;

/// Chuhe (楚河), a xiangqi engine. With no command it speaks UCI or UCCI to a GUI.
#[derive(Parser)]
#[command(after_help = "For help in Chinese (中文帮助), give --help --lang zh.")]
#[command(name = "chuhe", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

const WRONG_USAGE: u8 = 2;

/// Flags that are each in order, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Runs the command given on the command line.
pub fn run() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().filter_or("CHUHE_LOG", "warn"));
    outlive_file_size_limit();
    let result = match Cli::try_parse() {
        Ok(Cli { command: Some(command), .. }) => commands::run(command, Cli::command),
        Ok(Cli { command: None, serve }) => serve::run(&serve),
        // Naming the net takes a moment, which no other start should pay for.
        Err(error) if error.kind() == ErrorKind::DisplayVersion => serve::print_version(),
        Err(error) => explain_usage(error),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(format_args!("{error:#}"));
            if error.is::<UsageError>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

/// Prints the help that was asked for, or ends the process for wrong usage.
fn explain_usage(error: clap::Error) -> anyhow::Result<()> {
    // Any command's help takes `--lang`, though not every command does.
    let (language, words) = help::take_language(std::env::args_os());
    let command = match language {
        Language::English => Cli::command(),
        Language::Chinese => help::in_chinese(Cli::command()),
    };
    match command.try_get_matches_from(words) {
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            Ok(help.print().map_err(of_stdout)?)
        }
        _ => error.exit(),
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
