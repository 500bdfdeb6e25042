//! Options. Both listings and `setoption` come from the declarations in [`table`].

mod assignment;
mod table;

use std::fmt::Write;
use std::path::{Path, PathBuf};

pub use self::assignment::Assignment;
use super::state::State;
use super::style::Protocol;
use super::words;

/// Stands for no text, since a line that ends after `default` hides the engine from some GUIs.
const EMPTY: &str = "<empty>";

/// Changes the session, or leaves it as it was and says why.
type Setter<T> = fn(&mut State, T) -> Result<(), String>;

enum OptionType {
    Check {
        default: bool,
        set: fn(&mut State, bool),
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
        set: fn(&mut State, usize),
    },
    File {
        set: fn(&mut State, Option<&Path>) -> Result<(), String>,
    },
    /// Paths with `;` between them.
    Files {
        set: fn(&mut State, Vec<PathBuf>),
    },
    Button {
        press: fn(&mut State),
    },
    /// Another engine's option, whose value is read in its own way.
    Foreign {
        set: fn(&mut State, &str) -> Result<(), String>,
    },
}

struct Declaration {
    name: &'static str,
    /// The word that the UCCI specification has for it.
    ucci_name: Option<&'static str>,
    aliases: &'static [&'static str],
    /// Every option is accepted in both protocols, but listed only in these.
    listed: &'static [Protocol],
    kind: OptionType,
    /// The number, or the index of the choice, for which a word stands that is not listed.
    number_of: fn(&str) -> Result<f64, String>,
}

impl Declaration {
    fn new(name: &'static str, kind: OptionType) -> Self {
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

    fn in_ucci(self, name: &'static str) -> Self {
        Self { ucci_name: Some(name), ..self }
    }

    fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    fn listed(self, listed: &'static [Protocol]) -> Self {
        Self { listed, ..self }
    }

    fn with_words(self, number_of: fn(&str) -> Result<f64, String>) -> Self {
        Self { number_of, ..self }
    }

    fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.name].into_iter().chain(&self.ucci_name).chain(self.aliases);
        names.any(|own| words::is_same_name(own, name))
    }

    fn line(&self, protocol: Protocol) -> Option<String> {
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

const EXPECTED_TRUTH: &str = "expected true or false";

/// The index of `word` among `choices`.
fn choose(choices: &[&str], word: &str) -> Result<usize, String> {
    let found = choices.iter().position(|choice| words::is_same_name(choice, word));
    found.ok_or_else(|| format!("expected {}", choices.join(" or ")))
}

/// The `option` lines of a greeting.
pub fn listing(protocol: Protocol) -> String {
    let mut text = String::new();
    for line in table::DECLARATIONS.iter().filter_map(|option| option.line(protocol)) {
        let _ = writeln!(text, "{line}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::table::{DECLARATIONS, IGNORED};
    use super::*;

    const MANUAL: &str = include_str!("../../../docs/options.md");

    /// The cells of the manual's row for a listed option, up to its meaning.
    fn row(option: &Declaration) -> Option<String> {
        let lines = [Protocol::Uci, Protocol::Ucci].map(|protocol| option.line(protocol));
        let [uci, ucci] = lines.each_ref().map(|line| {
            let (name, _) = line.as_ref()?.split_once(" type ")?;
            Some(format!("`{}`", name.trim_start_matches("option ").trim_start_matches("name ")))
        });
        let (default, values) = match &option.kind {
            _ if lines == [None, None] => return None,
            OptionType::Check { default, .. } => (default.to_string(), "true, false".into()),
            OptionType::Spin { default, min, max, .. } => {
                (default.to_string(), format!("{min} to {max}"))
            }
            OptionType::Resource { default, max, .. } => {
                (default.to_string(), format!("1 to {max}"))
            }
            OptionType::Combo { default, choices, .. } => (default.to_string(), choices.join(", ")),
            OptionType::File { .. } => ("none".into(), "a path".into()),
            OptionType::Files { .. } => ("none".into(), "paths".into()),
            OptionType::Button { .. } | OptionType::Foreign { .. } => {
                ("-".into(), "a button".into())
            }
        };
        let [uci, ucci] = [uci, ucci].map(|name| name.unwrap_or("-".into()));
        Some(format!("| {uci} | {ucci} | {default} | {values} "))
    }

    #[test]
    fn the_manual_lists_what_the_engine_lists() {
        let table = MANUAL.lines().skip_while(|line| !line.starts_with("|-")).skip(1);
        let rows = table.map_while(|line| line.strip_suffix('|')?.rsplit_once('|'));
        let documented: Vec<_> = rows.map(|(cells, _meaning)| cells).collect();
        assert_eq!(documented, DECLARATIONS.iter().filter_map(row).collect::<Vec<_>>());
    }

    #[test]
    fn the_manual_has_every_name_and_no_name_has_two_meanings() {
        let declared =
            DECLARATIONS.iter().flat_map(|option| [&option.name].into_iter().chain(option.aliases));
        for name in declared.chain(IGNORED) {
            assert!(MANUAL.contains(&format!("`{name}`")), "{name} is not in the manual");
            let meanings = DECLARATIONS.iter().filter(|option| option.is_called(name)).count();
            assert_eq!(meanings + usize::from(IGNORED.contains(name)), 1, "{name}");
        }
    }

    #[test]
    fn no_listing_holds_a_word_at_which_a_gui_cuts_the_line() {
        for line in [Protocol::Uci, Protocol::Ucci].map(listing).concat().lines() {
            let is_clear = ["name", "type", "default"].map(|word| line.matches(word).count() <= 1);
            assert!(is_clear == [true; 3] && !line.trim_end().ends_with("default"), "{line}");
        }
    }
}
