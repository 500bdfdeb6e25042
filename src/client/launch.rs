//! Finding an engine's program, starting it, and waiting until it is ready.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::connection::{Connection, quote};
use super::dialect::{Dialect, Protocol};
use super::reply::Greeting;
use super::spec::same_option;
use super::{ClientSettings, Failure, Spec};
use crate::board::START_FEN;

const MAX_REMARKS: usize = 5;
/// How long a UCCI engine gets for `readyok` before a search is tried.
const UCCI_PATIENCE: Duration = Duration::from_secs(2);

impl Spec {
    /// Whether the user has switched on the engine's `Ponder` option.
    pub(super) fn ponders(&self) -> bool {
        let is_on = |value: &str| value.eq_ignore_ascii_case("true");
        self.options.iter().any(|(name, value)| same_option(name, "Ponder") && is_on(value))
    }

    /// What to call the engine before it has told its name.
    pub(super) fn label(&self) -> String {
        let path = self.command.as_ref().map(|path| path.display().to_string());
        self.name.clone().or(path).unwrap_or_else(|| env!("CARGO_PKG_NAME").into())
    }

    /// A relative path is looked for here, then in the engine's folder, then on `PATH`.
    fn program(&self) -> std::io::Result<PathBuf> {
        let Some(command) = &self.command else { return std::env::current_exe() };
        let folders = [Some(Path::new("")), self.folder.as_deref()];
        let paths = folders.into_iter().flatten().map(|folder| folder.join(command));
        let found = paths
            .flat_map(|path| {
                [path.clone(), path.with_added_extension(std::env::consts::EXE_EXTENSION)]
            })
            .find(|path| path.is_file());
        found.map_or_else(|| Ok(command.clone()), std::path::absolute)
    }

    /// Starts the engine and exchanges greetings.
    pub(super) fn connect<'a>(
        &self,
        protocol: Protocol,
        timeout: Duration,
        settings: &'a ClientSettings,
    ) -> Result<(Connection<'a>, Greeting), Failure> {
        let mut command = Command::new(self.program().map_err(Failure::Launch)?);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut connection = Connection::open(command, &self.label(), settings)?;
        connection.send(&format!("{}\n", protocol.greeting()))?;
        let mut greeting = Greeting::default();
        connection.wait_for(protocol.acknowledgement(), timeout, |line| {
            greeting.update(&line.text, protocol);
            (line.text == protocol.acknowledgement()).then_some(())
        })?;
        Ok((connection, greeting))
    }
}

/// Sends `lines` and waits until the engine has dealt with them. Returns what it had to say.
pub(super) fn synchronise(
    connection: &mut Connection,
    lines: &str,
    dialect: &Dialect,
    settings: &ClientSettings,
) -> Result<Vec<String>, Failure> {
    let mut remarks = Vec::new();
    if dialect.answers_isready {
        connection.send(&format!("{lines}isready\n"))?;
        await_readyok(connection, settings.setup_timeout(), &mut remarks)?;
    } else {
        connection.send(lines)?;
        await_short_search(connection, settings)?;
    }
    Ok(remarks)
}

/// Like [`synchronise`], for an engine that is new to us. Also tells whether it answers `isready`.
pub(super) fn first_synchronise(
    connection: &mut Connection,
    lines: &str,
    protocol: Protocol,
    settings: &ClientSettings,
) -> Result<(Vec<String>, bool), Failure> {
    let mut remarks = Vec::new();
    connection.send(&format!("{lines}isready\n"))?;
    let patience =
        if protocol == Protocol::Ucci { UCCI_PATIENCE } else { settings.setup_timeout() };
    let answers = match await_readyok(connection, patience, &mut remarks) {
        Err(Failure::Silent { .. }) if protocol == Protocol::Ucci => {
            await_short_search(connection, settings)?
        }
        ready => ready.map(|()| true)?,
    };
    Ok((remarks, answers))
}

fn await_readyok(
    connection: &mut Connection,
    allowed: Duration,
    remarks: &mut Vec<String>,
) -> Result<(), Failure> {
    let ready = connection.wait_for("readyok", allowed, |line| {
        let is_ready = line.text == "readyok";
        if !is_ready && remarks.len() < MAX_REMARKS {
            remarks.push(quote(&line.text));
        }
        is_ready.then_some(())
    });
    ready.map(drop)
}

/// Every engine answers a search, so one shows that it is ready. Tells whether a `readyok` came first.
fn await_short_search(
    connection: &mut Connection,
    settings: &ClientSettings,
) -> Result<bool, Failure> {
    let mut saw_readyok = false;
    connection.interject(&format!("position fen {START_FEN}\ngo depth 1\n"))?;
    connection.wait_for("readyok or bestmove", settings.setup_timeout(), |line| {
        saw_readyok |= line.text == "readyok";
        line.text.starts_with("bestmove").then_some(())
    })?;
    Ok(saw_readyok)
}
