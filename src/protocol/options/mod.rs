//! Options. Both listings and `setoption` come from the declarations in [`table`].

mod assignment;
mod declaration;
mod table;

use std::fmt::Write;

pub use self::assignment::Assignment;
use super::style::Protocol;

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
    use super::declaration::*;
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
