//! `setoption`, in the syntax of either protocol.

use super::declaration::{Declaration, EMPTY, EXPECTED_TRUTH, OptionType, Setter, choose};
use super::table::{DECLARATIONS, IGNORED};
use crate::encoding;
use crate::protocol::state::SessionState;
use crate::protocol::words::Words;
use crate::protocol::{input, words};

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

    pub fn apply(&self, state: &mut SessionState) {
        match find(&self.name) {
            Some(option) => {
                if let Err(reason) = self.assign(option, state) {
                    state.note(format_args!("{} is unchanged: {reason}", option.name));
                }
            }
            None if is_ignored(&self.name) => {}
            None => state.note(format_args!("unknown option {}", words::quoted(&self.name))),
        }
    }

    fn assign(&self, option: &Declaration, state: &mut SessionState) -> Result<(), String> {
        let text = encoding::decode_to_match(&self.value, |text| (option.number_of)(text).is_ok());
        let word = Words::new(&text).collect::<Vec<_>>().join(" ");
        let number = || words::number(&word).map_or_else(|| (option.number_of)(&word), Ok);
        match option.kind {
            // UCCI's first version turns a switch on by naming it.
            OptionType::Check { set, .. } if word.is_empty() => set(state, true),
            OptionType::Check { set, .. } => set(state, words::truth(&word).ok_or(EXPECTED_TRUTH)?),
            OptionType::Spin { min, max, set, .. } => {
                spin(state, option, number()?, (min, max), set)?
            }
            OptionType::Resource { chosen, set, .. } if number()? == 0.0 => set(state, chosen())?,
            OptionType::Resource { max, set, .. } => spin(state, option, number()?, (1, max), set)?,
            OptionType::Combo { ref choices, set, .. } => {
                let index = choose(choices, &word).or_else(|refusal| {
                    (option.number_of)(&word).map(|index| index as usize).or(Err(refusal))
                })?;
                set(state, index);
            }
            OptionType::File { set } if word.is_empty() || word == EMPTY => set(state, None)?,
            OptionType::File { set } => set(state, Some(&input::path_of(&self.value)))?,
            OptionType::Files { set } if word == EMPTY => set(state, Vec::new()),
            OptionType::Files { set } => set(state, input::paths_of(&self.value)),
            OptionType::Button { press } => press(state),
            OptionType::Foreign { set } => set(state, &word)?,
        }
        Ok(())
    }
}

fn spin(
    state: &mut SessionState,
    option: &Declaration,
    number: f64,
    (min, max): (u32, u32),
    set: Setter<u32>,
) -> Result<(), String> {
    let clamped = number.clamp(min.into(), max.into());
    set(state, clamped as u32)?;
    if clamped != number {
        state.note(format_args!("{} goes from {min} to {max}; taking {clamped}", option.name));
    }
    Ok(())
}

fn find(name: &str) -> Option<&'static Declaration> {
    DECLARATIONS.iter().find(|option| option.is_called(name))
}

fn is_ignored(name: &str) -> bool {
    IGNORED.iter().any(|ignored| words::is_same_name(ignored, name))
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
    splits.find(|(name, _)| find(name).is_some() || is_ignored(name)).unwrap_or(after(1))
}
