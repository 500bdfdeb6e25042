//! Options. Both listings and `setoption` come from the declarations in [`table`].

mod assignment;
mod table;

use std::fmt::Write;
use std::path::Path;

pub use assignment::Assignment;

use super::session::Session;
use super::style::Dialect;
use super::words;

/// Stands for no text, since a line that ends after `default` hides the engine from some GUIs.
const EMPTY: &str = "<empty>";

/// Changes the session, or leaves it as it was and says why.
type Setter<T> = fn(&mut Session, T) -> Result<(), String>;

enum Kind {
    Check {
        default: bool,
        set: fn(&mut Session, bool),
    },
    Spin {
        default: u32,
        min: u32,
        max: u32,
        set: Setter<u32>,
    },
    /// A spin from 1 up, for which 0 asks the engine to choose.
    Resource {
        default: u32,
        max: u32,
        chosen: fn() -> u32,
        set: Setter<u32>,
    },
    /// The setter gets the index of the choice.
    Combo {
        default: &'static str,
        choices: Vec<&'static str>,
        set: fn(&mut Session, usize),
    },
    File {
        set: fn(&mut Session, Option<&Path>) -> Result<(), String>,
    },
    Button {
        press: fn(&mut Session),
    },
    /// Another engine's option, whose value is read in its own way.
    Foreign {
        set: fn(&mut Session, &str) -> Result<(), String>,
    },
}

struct Declaration {
    name: &'static str,
    /// The word that the UCCI specification has for it.
    ucci_name: Option<&'static str>,
    aliases: &'static [&'static str],
    /// Every option is accepted in both protocols, but listed only in these.
    listed: &'static [Dialect],
    kind: Kind,
}

impl Declaration {
    fn new(name: &'static str, kind: Kind) -> Self {
        let listed = &[Dialect::Uci, Dialect::Ucci];
        Self { name, ucci_name: None, aliases: &[], listed, kind }
    }

    fn in_ucci(self, name: &'static str) -> Self {
        Self { ucci_name: Some(name), ..self }
    }

    fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    fn listed(self, listed: &'static [Dialect]) -> Self {
        Self { listed, ..self }
    }

    fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.name].into_iter().chain(&self.ucci_name).chain(self.aliases);
        names.any(|own| words::is_same_name(own, name))
    }

    fn line(&self, dialect: Dialect) -> Option<String> {
        let spin = |default: &u32, min: &u32, max: &u32| {
            ("spin", Some(default.to_string()), format!(" min {min} max {max}"))
        };
        let (kind, default, values) = match &self.kind {
            Kind::Check { default, .. } => ("check", Some(default.to_string()), String::new()),
            Kind::Spin { default, min, max, .. } => spin(default, min, max),
            Kind::Resource { default, max, .. } => spin(default, &1, max),
            Kind::Combo { default, choices, .. } => {
                ("combo", Some(default.to_string()), format!(" var {}", choices.join(" var ")))
            }
            Kind::File { .. } => ("string", Some(EMPTY.into()), String::new()),
            Kind::Button { .. } => ("button", None, String::new()),
            Kind::Foreign { .. } => return None,
        };
        let default = default.map(|default| format!(" default {default}")).unwrap_or_default();
        self.listed.contains(&dialect).then(|| match dialect {
            Dialect::Uci => format!("option name {} type {kind}{default}{values}", self.name),
            Dialect::Ucci => {
                let name = self.ucci_name.unwrap_or(self.name).replace(' ', "_");
                format!("option {name} type {kind}{values}{default}")
            }
        })
    }
}

/// The `option` lines of a greeting.
pub fn listing(dialect: Dialect) -> String {
    let mut text = String::new();
    for line in table::DECLARATIONS.iter().filter_map(|option| option.line(dialect)) {
        let _ = writeln!(text, "{line}");
    }
    text
}
