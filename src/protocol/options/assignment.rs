//! `setoption`, in the syntax of either protocol.

use super::table::{DECLARATIONS, TOLERATED};
use super::{Declaration, EMPTY, Kind, Setter};
use crate::protocol::input;
use crate::protocol::session::Session;
use crate::protocol::words::{self, Words};

/// No option's name has more words.
const MAX_NAME_WORDS: usize = 3;

pub struct Assignment {
    name: String,
    /// As it was sent, since a file's name may be in any encoding.
    value: Vec<u8>,
}

impl Assignment {
    /// `words` are what follows `setoption` in `text`, which was decoded from `bytes`.
    pub fn parse(mut words: Words, text: &str, bytes: &[u8]) -> Self {
        let marked = words.accept("name").then(|| words.around("value")).flatten();
        let (name, value) = marked.unwrap_or_else(|| split_unmarked(words));
        // Up to the value, the line of a known option is the same before and after decoding.
        let value = bytes.get(text.len() - value.len()..).unwrap_or_default();
        Self { name: name.into(), value: value.into() }
    }

    pub fn apply(&self, session: &mut Session) {
        match find(&self.name) {
            Some(option) => {
                if let Err(reason) = self.assign(option, session) {
                    session.note(format_args!("{} is unchanged: {reason}", option.name));
                }
            }
            None if is_tolerated(&self.name) => {}
            None => session.note(format_args!("unknown option {}", words::quoted(&self.name))),
        }
    }

    fn assign(&self, option: &Declaration, session: &mut Session) -> Result<(), String> {
        let text = String::from_utf8_lossy(&self.value);
        let word = Words::new(&text).collect::<Vec<_>>().join(" ");
        let number = || words::number(&word).map_or_else(|| (option.number_of)(&word), Ok);
        match option.kind {
            // UCCI's first version turns a switch on by naming it.
            Kind::Check { set, .. } if word.is_empty() => set(session, true),
            Kind::Check { set, .. } => set(session, words::truth(&word).ok_or(EXPECTED_TRUTH)?),
            Kind::Spin { min, max, set, .. } => spin(session, option, number()?, (min, max), set)?,
            Kind::Resource { chosen, set, .. } if number()? == 0.0 => set(session, chosen())?,
            Kind::Resource { max, set, .. } => spin(session, option, number()?, (1, max), set)?,
            Kind::Combo { ref choices, set, .. } => set(session, choose(choices, &word)?),
            Kind::File { set } if word.is_empty() || word == EMPTY => set(session, None)?,
            Kind::File { set } => set(session, Some(&input::path_of(&self.value)))?,
            Kind::Files { set } if word == EMPTY => set(session, Vec::new()),
            Kind::Files { set } => set(session, input::paths_of(&self.value)),
            Kind::Button { press } => press(session),
            Kind::Foreign { set } => set(session, &word)?,
        }
        Ok(())
    }
}

pub const EXPECTED_TRUTH: &str = "expected true or false";

/// The index of `word` among `choices`.
pub fn choose(choices: &[&str], word: &str) -> Result<usize, String> {
    let found = choices.iter().position(|choice| words::is_same_name(choice, word));
    found.ok_or_else(|| format!("expected {}", choices.join(" or ")))
}

fn spin(
    session: &mut Session,
    option: &Declaration,
    number: f64,
    (min, max): (u32, u32),
    set: Setter<u32>,
) -> Result<(), String> {
    let clamped = number.clamp(min.into(), max.into());
    set(session, clamped as u32)?;
    if clamped != number {
        session.note(format_args!("{} goes from {min} to {max}; taking {clamped}", option.name));
    }
    Ok(())
}

fn find(name: &str) -> Option<&'static Declaration> {
    DECLARATIONS.iter().find(|option| option.is_called(name))
}

fn is_tolerated(name: &str) -> bool {
    TOLERATED.iter().any(|tolerated| words::is_same_name(tolerated, name))
}

/// With no `value` to mark its end, the name is the longest that is known, or else one word.
fn split_unmarked<'a>(words: Words<'a>) -> (&'a str, &'a str) {
    let after = |count: usize| {
        let mut value = words;
        value.nth(count - 1);
        let name = &words.rest()[..words.rest().len() - value.rest().len()];
        value.accept("value");
        (name, value.rest())
    };
    let mut splits = (1..=MAX_NAME_WORDS).rev().map(after);
    splits.find(|(name, _)| find(name).is_some() || is_tolerated(name)).unwrap_or(after(1))
}
