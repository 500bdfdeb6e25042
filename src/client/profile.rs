//! An engine that has been tried once before the match, so that all about it is known.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::connection::{Connection, quote};
use super::dialect::{Dialect, Protocol, TimeUnit};
use super::launch::first_synchronise;
use super::reply::Greeting;
use super::spec::same_option;
use super::{BestMove, ClientSettings, Failure, Spec};
use crate::board::{Move, Position, Ranks};
use crate::rules::Rules;

/// How long an engine of unknown protocol gets for `uciok` before `ucci` is tried.
const FIRST_TRY: Duration = Duration::from_secs(2);
/// How Chuhe refuses a value. With a mistyped net, a match would test a net against itself.
const REFUSAL: &str = " is unchanged: ";

#[derive(Debug)]
pub struct Profile {
    pub name: String,
    pub spec: Spec,
    /// What the engine printed while it took its options, such as a net that it could not load.
    pub remarks: Vec<String>,
    pub(super) dialect: Dialect,
    /// Its spelling of that option, if it has it.
    pub(super) multi_pv: Option<String>,
    /// The lines that follow the greeting.
    pub(super) setup: String,
}

impl Profile {
    /// Tries every engine, and makes their names differ.
    pub fn of_all(specs: Vec<Spec>, rules: Rules, settings: &ClientSettings) -> Result<Vec<Self>> {
        let mut profiles: Vec<Self> = Vec::new();
        for (number, spec) in (1..).zip(specs) {
            let label = spec.label();
            let mut profile = Self::enter(spec, rules, settings)
                .with_context(|| format!("engine {number} ({label})"))?;
            while profiles.iter().any(|other| other.name == profile.name) {
                ensure!(profile.spec.name.is_none(), "two engines are named {}", profile.name);
                profile.name += &format!(" #{number}");
            }
            profiles.push(profile);
        }
        Ok(profiles)
    }

    fn enter(spec: Spec, rules: Rules, settings: &ClientSettings) -> Result<Self> {
        ensure!(spec.limit.is_set(), "no limit; give --tc, --movetime, --nodes or --depth");
        if let Some(folder) = &spec.folder {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        }
        let (mut connection, protocol, greeting) = find_protocol(&spec, settings)?;
        let setup = setup_lines(&spec, &greeting, protocol, rules)?;
        ensure!(
            protocol == Protocol::Uci || spec.limit.nodes.is_none() || spec.limit.depth.is_none(),
            "UCCI cannot limit a search by both nodes and depth; give it one of them"
        );
        let (remarks, answers_isready) =
            first_synchronise(&mut connection, &setup, protocol, settings)?;
        if let Some(refusal) = remarks.iter().find(|remark| remark.contains(REFUSAL)) {
            bail!("it refused an option: {refusal}");
        }

        // Fairy-Stockfish, known by this option, counts ranks from 1 under UCI. Its older
        // versions also take milliseconds under UCCI without saying so.
        let has_variants = greeting.listed("UCI_Variant").is_some();
        let ranks = match spec.ranks {
            None if has_variants && protocol == Protocol::Uci => {
                find_ranks(&mut connection, settings)?
            }
            ranks => ranks.unwrap_or_default(),
        };
        let in_milliseconds =
            protocol == Protocol::Uci || has_variants || greeting.listed("usemillisec").is_some();
        let usual_unit = if in_milliseconds { TimeUnit::Milliseconds } else { TimeUnit::Seconds };
        let dialect = Dialect {
            protocol,
            ranks,
            time_unit: spec.time_unit.unwrap_or(usual_unit),
            answers_isready,
        };
        connection.quit();

        let own_name = greeting.name.as_deref().map(quote);
        let name = spec.name.clone().or(own_name).unwrap_or_else(|| spec.label());
        let multi_pv = greeting.listed("MultiPV").map(String::from);
        Ok(Self { name, spec, remarks, dialect, multi_pv, setup })
    }
}

/// Each try has a fresh process, as the first line decides the protocol of many engines.
fn find_protocol<'a>(
    spec: &Spec,
    settings: &'a ClientSettings,
) -> Result<(Connection<'a>, Protocol, Greeting)> {
    let try_with = |protocol, timeout| {
        let (connection, greeting) = spec.connect(protocol, timeout, settings)?;
        Ok::<_, Failure>((connection, protocol, greeting))
    };
    if let Some(protocol) = spec.protocol {
        return Ok(try_with(protocol, settings.setup_timeout())?);
    }
    let mut timeout = FIRST_TRY;
    loop {
        let uci = match try_with(Protocol::Uci, timeout) {
            Err(failure @ (Failure::Silent { .. } | Failure::Crashed(_))) => failure,
            settled => return Ok(settled?),
        };
        let ucci = match try_with(Protocol::Ucci, timeout) {
            Err(failure @ (Failure::Silent { .. } | Failure::Crashed(_))) => failure,
            settled => return Ok(settled?),
        };
        ensure!(
            timeout < settings.setup_timeout(),
            "it speaks neither UCI ({uci}) nor UCCI ({ucci})"
        );
        timeout = settings.setup_timeout();
    }
}

/// The match's own settings, for the engines that list them, and then the user's.
fn setup_lines(
    spec: &Spec,
    greeting: &Greeting,
    protocol: Protocol,
    rules: Rules,
) -> Result<String> {
    let in_milliseconds = (spec.time_unit != Some(TimeUnit::Seconds)).to_string();
    let move_limit = rules.move_limit.to_string();
    let usual = [
        ("UCI_Variant", "xiangqi"),
        ("usemillisec", &in_milliseconds),
        ("Ponder", "false"),
        ("OwnBook", "false"),
        ("usebook", "false"),
        ("RuleSet", rules.set.name()),
        ("MoveLimit", &move_limit),
        ("LenientWindow", &rules.lenient_window.to_string()),
        ("LenientThreshold", &rules.lenient_threshold.to_string()),
    ];
    let mut lines = String::new();
    for (name, value) in usual {
        let is_given = spec.options.iter().any(|(given, _)| same_option(given, name));
        if let Some(name) = greeting.listed(name).filter(|_| !is_given) {
            lines += &protocol.set_option(name, value);
        }
    }
    for (name, value) in &spec.options {
        let Some(name) = greeting.listed(name) else {
            let options = quote_all(&greeting.options);
            bail!("it has no option `{name}`, only [{options}]; init=LINE sends any line");
        };
        lines += &protocol.set_option(name, value);
    }
    lines.extend(spec.init.iter().map(|line| format!("{line}\n")));
    Ok(lines)
}

fn quote_all(names: &[String]) -> String {
    names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ")
}

/// No first move is legal in both numberings, so one move tells them apart.
fn find_ranks(connection: &mut Connection, settings: &ClientSettings) -> Result<Ranks, Failure> {
    connection.send("position startpos\ngo depth 1\n")?;
    let (answer, _) = connection
        .wait_for("bestmove", settings.setup_timeout(), |line| BestMove::read(&line.text))?;
    let counts_from_one = matches!(answer, BestMove::Move { best, .. }
        if Move::parse(&best, Ranks::FromOne).is_ok_and(|mv| Position::start().is_legal(mv)));
    Ok(if counts_from_one { Ranks::FromOne } else { Ranks::FromZero })
}
