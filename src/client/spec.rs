//! An engine as the user describes it, in `key=value` words.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Limit;
use super::dialect::{Protocol, TimeUnit};
use crate::board::Ranks;

/// What is `None` is found out by asking the engine.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// `None` is this executable.
    pub command: Option<PathBuf>,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub name: Option<String>,
    pub protocol: Option<Protocol>,
    pub ranks: Option<Ranks>,
    pub time_unit: Option<TimeUnit>,
    pub options: Vec<(String, String)>,
    /// Lines sent as they are, after the options.
    pub init: Vec<String>,
    pub limit: Limit,
}

impl Spec {
    /// These settings with `words` laid over them. A limit among the words replaces every earlier
    /// limit, so that one engine can play on nodes while the others have a clock.
    pub fn with(&self, words: &[String]) -> Result<Self> {
        let mut spec = Self { limit: Limit::default(), ..self.clone() };
        for (index, word) in words.iter().enumerate() {
            let (key, value) = match word.split_once('=') {
                Some(pair) => pair,
                None if index == 0 => ("cmd", word.as_str()),
                None => bail!("`{word}` is not KEY=VALUE; each engine needs its own --engine"),
            };
            spec.set(key, value).with_context(|| format!("bad engine setting `{word}`"))?;
        }
        if !spec.limit.is_set() {
            spec.limit = self.limit;
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        ensure!(!value.contains(char::is_control), "it holds a control character");
        if let Some(name) = key.strip_prefix("option.") {
            self.options.retain(|(earlier, _)| !same_option(earlier, name));
            self.options.push((name.into(), value.into()));
            return Ok(());
        }
        ensure!(!value.is_empty() || key == "arg", "the value is missing");
        match (key, value.to_ascii_lowercase().as_str()) {
            ("cmd", _) => self.command = Some(value.into()),
            ("arg", _) => self.arguments.push(value.into()),
            ("dir", _) => self.folder = Some(value.into()),
            ("name", _) => self.name = Some(value.into()),
            ("init", _) => self.init.push(value.into()),
            ("proto", "uci") => self.protocol = Some(Protocol::Uci),
            ("proto", "ucci") => self.protocol = Some(Protocol::Ucci),
            ("proto", _) => bail!("choose uci or ucci"),
            ("ranks", "0-9") => self.ranks = Some(Ranks::FromZero),
            ("ranks", "1-10") => self.ranks = Some(Ranks::FromOne),
            ("ranks", _) => bail!("choose 0-9 or 1-10"),
            ("timeunit", "ms") => self.time_unit = Some(TimeUnit::Milliseconds),
            ("timeunit", "s") => self.time_unit = Some(TimeUnit::Seconds),
            ("timeunit", _) => bail!("choose ms or s"),
            ("tc", _) => self.limit.clock = Some(value.parse()?),
            ("movetime", _) => {
                self.limit.movetime = Some(Duration::from_millis(count::<u32>(value)?.into()));
            }
            ("nodes", _) => self.limit.nodes = Some(count(value)?),
            ("depth", _) => self.limit.depth = Some(count(value)?),
            _ => bail!(
                "the keys are cmd, arg, dir, name, proto, ranks, timeunit, init, tc, movetime, \
                 nodes and depth; for an engine option write option.{key}={value}"
            ),
        }
        Ok(())
    }
}

fn count<T: std::str::FromStr + Default + PartialOrd>(text: &str) -> Result<T> {
    text.parse().ok().filter(|count| *count > T::default()).context("expected a number above zero")
}

/// Names match whatever their case, spaces and underscores. UCCI calls `Hash` `hashsize`.
pub(super) fn same_option(left: &str, right: &str) -> bool {
    let plain =
        |name: &str| name.to_lowercase().replace([' ', '_'], "").replace("hashsize", "hash");
    plain(left) == plain(right)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn over(base: &Spec, words: &str) -> Result<Spec> {
        base.with(&words.split(' ').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn own_settings_replace_shared_ones() {
        let each = over(&Spec::default(), "tc=1+0.01 option.Hash=16 option.Threads=2").unwrap();
        let own = over(&each, "./rival nodes=3000 option.hashsize=8").unwrap();
        assert_eq!(own.limit.to_string(), "nodes=3000");
        assert_eq!(own.options, [("Threads".into(), "2".into()), ("hashsize".into(), "8".into())]);
        assert_eq!(over(&each, "./rival").unwrap().limit.to_string(), "tc=1+0.01");
    }

    #[test]
    fn refuses_what_it_does_not_know() {
        for words in ["a b", "Hash=16", "nodes=0", "proto=xboard", "name=", "init=a\nb", "depth=x"]
        {
            assert!(over(&Spec::default(), words).is_err(), "{words}");
        }
    }
}
