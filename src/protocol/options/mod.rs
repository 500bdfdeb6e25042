//! Options. Both listings and `setoption` come from the declarations in [`table`].

mod assignment;
mod books;
mod table;

use std::fmt::Write;
use std::path::{Path, PathBuf};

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
    /// Paths with `;` between them.
    Files {
        set: fn(&mut Session, Vec<PathBuf>),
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
    /// The number for which a word stands, in an option that takes numbers.
    number_of: fn(&str) -> Result<f64, String>,
}

impl Declaration {
    fn new(name: &'static str, kind: Kind) -> Self {
        let listed = &[Dialect::Uci, Dialect::Ucci];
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

    fn listed(self, listed: &'static [Dialect]) -> Self {
        Self { listed, ..self }
    }

    fn with_words(self, number_of: fn(&str) -> Result<f64, String>) -> Self {
        Self { number_of, ..self }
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
                // XBoard takes the first choice for the default, and sends it back.
                let others = choices.iter().filter(|&choice| choice != default);
                let values = [default].into_iter().chain(others).map(|name| format!(" var {name}"));
                ("combo", Some(default.to_string()), values.collect())
            }
            Kind::File { .. } | Kind::Files { .. } => ("string", Some(EMPTY.into()), String::new()),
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

#[cfg(test)]
mod tests {
    use super::table::{DECLARATIONS, TOLERATED};
    use super::*;

    const MANUAL: &str = include_str!("../../../docs/options.md");

    /// The cells of the manual's row for a listed option, up to its meaning.
    fn row(option: &Declaration) -> Option<String> {
        let lines = [Dialect::Uci, Dialect::Ucci].map(|dialect| option.line(dialect));
        let [uci, ucci] = lines.each_ref().map(|line| {
            let (name, _) = line.as_ref()?.split_once(" type ")?;
            Some(format!("`{}`", name.trim_start_matches("option ").trim_start_matches("name ")))
        });
        let (default, values) = match &option.kind {
            _ if lines == [None, None] => return None,
            Kind::Check { default, .. } => (default.to_string(), "true, false".into()),
            Kind::Spin { default, min, max, .. } => {
                (default.to_string(), format!("{min} to {max}"))
            }
            Kind::Resource { default, max, .. } => (default.to_string(), format!("1 to {max}")),
            Kind::Combo { default, choices, .. } => (default.to_string(), choices.join(", ")),
            Kind::File { .. } => ("none".into(), "a path".into()),
            Kind::Files { .. } => ("none".into(), "paths".into()),
            Kind::Button { .. } | Kind::Foreign { .. } => ("-".into(), "a button".into()),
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
        for name in declared.chain(TOLERATED) {
            assert!(MANUAL.contains(&format!("`{name}`")), "{name} is not in the manual");
            let meanings = DECLARATIONS.iter().filter(|option| option.is_called(name)).count();
            assert_eq!(meanings + usize::from(TOLERATED.contains(name)), 1, "{name}");
        }
    }

    #[test]
    fn no_listing_holds_a_word_at_which_a_gui_cuts_the_line() {
        for line in [Dialect::Uci, Dialect::Ucci].map(listing).concat().lines() {
            let is_clear = ["name", "type", "default"].map(|word| line.matches(word).count() <= 1);
            assert!(is_clear == [true; 3] && !line.trim_end().ends_with("default"), "{line}");
        }
    }
}
