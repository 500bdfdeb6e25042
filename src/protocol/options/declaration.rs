//! What is declared about an option: its names, its type, and how it is listed.

use std::path::{Path, PathBuf};

use crate::protocol::state::SessionState;
use crate::protocol::style::Protocol;
use crate::protocol::words;

/// Stands for no text, since a line that ends after `default` hides the engine from some GUIs.
pub const EMPTY: &str = "<empty>";

/// Changes the session, or leaves it as it was and says why.
pub type Setter<T> = fn(&mut SessionState, T) -> Result<(), String>;

pub enum OptionType {
    Check {
        default: bool,
        set: fn(&mut SessionState, bool),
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
        set: fn(&mut SessionState, usize),
    },
    File {
        set: fn(&mut SessionState, Option<&Path>) -> Result<(), String>,
    },
    /// Paths with `;` between them.
    Files {
        set: fn(&mut SessionState, Vec<PathBuf>),
    },
    Button {
        press: fn(&mut SessionState),
    },
    /// Another engine's option, whose value is read in its own way.
    Foreign {
        set: fn(&mut SessionState, &str) -> Result<(), String>,
    },
}

pub struct Declaration {
    pub name: &'static str,
    /// The word that the UCCI specification has for it.
    pub ucci_name: Option<&'static str>,
    pub aliases: &'static [&'static str],
    /// Every option is accepted in both protocols, but listed only in these.
    pub listed: &'static [Protocol],
    pub kind: OptionType,
    /// The number, or the index of the choice, for which a word stands that is not listed.
    pub number_of: fn(&str) -> Result<f64, String>,
}

impl Declaration {
    pub fn new(name: &'static str, kind: OptionType) -> Self {
        let listed = &[Protocol::Uci, Protocol::Ucci];
        Self {
            name,
            ucci_name: None,
            aliases: &[],
            listed,
            kind,
            number_of: |_| Err("expected a number".into()),
        }
    }

    pub fn in_ucci(self, name: &'static str) -> Self {
        Self { ucci_name: Some(name), ..self }
    }

    pub fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn listed(self, listed: &'static [Protocol]) -> Self {
        Self { listed, ..self }
    }

    pub fn with_words(self, number_of: fn(&str) -> Result<f64, String>) -> Self {
        Self { number_of, ..self }
    }

    pub fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.name].into_iter().chain(&self.ucci_name).chain(self.aliases);
        names.any(|own| words::is_same_name(own, name))
    }

    pub fn line(&self, protocol: Protocol) -> Option<String> {
        let spin = |default: &u32, min: &u32, max: &u32| {
            ("spin", Some(default.to_string()), format!(" min {min} max {max}"))
        };
        let (kind, default, values) = match &self.kind {
            OptionType::Check { default, .. } => {
                ("check", Some(default.to_string()), String::new())
            }
            OptionType::Spin { default, min, max, .. } => spin(default, min, max),
            OptionType::Resource { default, max, .. } => spin(default, &1, max),
            OptionType::Combo { default, choices, .. } => {
                // XBoard takes the first choice for the default, and sends it back.
                let others = choices.iter().filter(|&choice| choice != default);
                let values = [default].into_iter().chain(others).map(|name| format!(" var {name}"));
                ("combo", Some(default.to_string()), values.collect())
            }
            OptionType::File { .. } | OptionType::Files { .. } => {
                ("string", Some(EMPTY.into()), String::new())
            }
            OptionType::Button { .. } => ("button", None, String::new()),
            OptionType::Foreign { .. } => return None,
        };
        let default = default.map(|default| format!(" default {default}")).unwrap_or_default();
        self.listed.contains(&protocol).then(|| match protocol {
            Protocol::Uci => format!("option name {} type {kind}{default}{values}", self.name),
            Protocol::Ucci => {
                let name = self.ucci_name.unwrap_or(self.name).replace(' ', "_");
                format!("option {name} type {kind}{values}{default}")
            }
        })
    }
}

pub const EXPECTED_TRUTH: &str = "expected true or false";

/// The index of `word` among `choices`.
pub fn choose(choices: &[&str], word: &str) -> Result<usize, String> {
    let found = choices.iter().position(|choice| words::is_same_name(choice, word));
    found.ok_or_else(|| format!("expected {}", choices.join(" or ")))
}
