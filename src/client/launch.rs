//! Finding an engine's program, starting it, and waiting until it is ready.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::connection::{Connection, quote};
use super::dialect::Protocol;
use super::reply::Greeting;
use super::spec::same_option;
use super::{ClientSettings, Failure, Spec};

const MAX_REMARKS: usize = 5;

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
    settings: &ClientSettings,
) -> Result<Vec<String>, Failure> {
    connection.send(&format!("{lines}isready\n"))?;
    let mut remarks = Vec::new();
    connection.wait_for("readyok", settings.setup_timeout(), |line| {
        let is_ready = line.text == "readyok";
        if !is_ready && remarks.len() < MAX_REMARKS {
            remarks.push(quote(&line.text));
        }
        is_ready.then_some(())
    })?;
    Ok(remarks)
}
