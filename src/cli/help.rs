//! `--help` in Chinese. `help.zh.tsv` has each English text with its translation.

use std::collections::HashMap;
use std::ffi::OsString;

use clap::{Arg, ArgAction, Command};

use super::args::wording::system_language;
use crate::explain::Language;

const TRANSLATIONS: &str = include_str!("help.zh.tsv");
const TEMPLATE: &str = "{about-with-newline}\n{before-help}用法：{usage}\n\n{all-args}{after-help}";

/// The language that `--lang` names among `words`, or else the system's, and the other words.
pub fn take_language(mut words: impl Iterator<Item = OsString>) -> (Language, Vec<OsString>) {
    let (mut name, mut others) = (None, Vec::new());
    while let Some(word) = words.next() {
        match word.to_str().map(|word| word.split_once('=').unwrap_or((word, ""))) {
            Some(("--lang", "")) => name = words.next(),
            Some(("--lang", value)) => name = Some(value.into()),
            _ => others.push(word),
        }
    }
    let language = name.and_then(|name| name.to_str()?.parse().ok());
    (language.unwrap_or_else(system_language), others)
}

/// `command` with all of its help in Chinese.
pub fn in_chinese(mut command: Command) -> Command {
    // This adds the flags and the command that clap supplies itself.
    command.build();
    let translations = translations();
    translate(command, &mut |english| translations.get(english).unwrap_or(&english).to_string())
}

fn translations() -> HashMap<&'static str, &'static str> {
    TRANSLATIONS.lines().filter_map(|line| line.split_once('\t')).collect()
}

fn translate(mut command: Command, chinese: &mut dyn FnMut(&str) -> String) -> Command {
    if command.is_hide_set() {
        return command;
    }
    if let Some(about) = command.get_long_about().or(command.get_about()) {
        // The list of commands shows only the first paragraph.
        let about = by_lines(&about.to_string(), chinese);
        let summary = about.lines().next().unwrap_or_default().to_owned();
        let details = about[summary.len()..].trim();
        command = command.about(summary).long_about(None);
        if !details.is_empty() {
            command = command.before_help(details.to_owned());
        }
    }
    if let Some(notes) = command.get_after_help() {
        let notes = by_lines(&notes.to_string(), chinese);
        command = command.after_help(notes);
    }
    for subcommand in command.get_subcommands_mut() {
        *subcommand = translate(std::mem::take(subcommand), chinese);
    }
    let command = command.mut_args(|arg| translate_arg(arg, chinese));
    command.help_template(TEMPLATE).subcommand_help_heading("命令")
}

fn translate_arg(arg: Arg, chinese: &mut dyn FnMut(&str) -> String) -> Arg {
    let mut help = match (arg.get_action(), arg.get_help()) {
        (ArgAction::Help, _) => chinese("Print help"),
        (_, help) => help.map(|help| by_lines(&help.to_string(), chinese)).unwrap_or_default(),
    };
    if arg.get_action().takes_values() {
        let choices: Vec<_> =
            arg.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        if !choices.is_empty() {
            help += &format!(" [可选：{}]", choices.join("、"));
        }
        if let Some(default) =
            arg.get_default_values().first().filter(|_| !arg.is_hide_default_value_set())
        {
            help += &format!(" [默认：{}]", default.display());
        }
    }
    let usual_heading = if arg.is_positional() { "Arguments" } else { "Options" };
    let heading = chinese(arg.get_help_heading().unwrap_or(usual_heading));
    let takes_values = arg.get_action().takes_values();
    arg.help(help)
        .long_help(None)
        .help_heading(heading)
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}

/// Examples of commands stay as they are.
fn by_lines(text: &str, chinese: &mut dyn FnMut(&str) -> String) -> String {
    let line = |line: &str| {
        let words = line.trim_start();
        let is_example = words.len() < line.len() && words.contains("chuhe ");
        let indent = &line[..line.len() - words.len()];
        if words.is_empty() || is_example {
            line.to_owned()
        } else {
            indent.to_owned() + &chinese(words)
        }
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_text_of_the_help_is_translated_and_no_other() {
        let (mut command, mut texts) = (Cli::command(), BTreeSet::new());
        command.build();
        translate(command, &mut |english| {
            texts.insert(english.to_owned());
            String::new()
        });
        let translated: BTreeSet<_> = translations().into_keys().map(String::from).collect();
        let missing: Vec<_> = texts.difference(&translated).map(String::as_str).collect();
        assert!(missing.is_empty(), "help.zh.tsv lacks:\n{}", missing.join("\n"));
        // Only a build for tuning has every command.
        let stale: Vec<_> = translated.difference(&texts).collect();
        assert!(stale.is_empty() || !cfg!(feature = "tune"), "help.zh.tsv still has {stale:#?}");
    }
}
