//! The tunable numbers of the search as variables, of which each thread has its own set.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use super::params::KNOBS;
use super::params::VALUES;

/// A number of the search that may be varied.
pub struct Knob {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
}

/// Defines the list of knobs, and a function that reads each.
macro_rules! knobs {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        use std::cell::Cell;

        use super::knobs::Knob;

        pub const KNOBS: &[Knob] =
            &[$(Knob { name: stringify!($name), default: $value, range: $least..=$most }),*];

        #[allow(non_camel_case_types)]
        enum Place {
            $($name),*
        }

        thread_local! {
            pub static VALUES: [Cell<i32>; KNOBS.len()] = const { [$(Cell::new($value)),*] };
        }

        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                VALUES.with(|values| values[Place::$name as usize].get())
            }
        )*
    };
}
pub(super) use knobs;

/// A knob's place in [`KNOBS`].
pub fn find(name: &str) -> Result<usize, String> {
    let place = KNOBS.iter().position(|knob| knob.name == name);
    place.ok_or_else(|| format!("{name} is none of the tunable numbers in src/search/params.rs"))
}

/// A value for one knob, written as `name=value`.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    place: usize,
    value: i32,
}

impl FromStr for Turn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected name=value")?;
        let place = find(name)?;
        let range = &KNOBS[place].range;
        let value = value.parse().ok().filter(|value| range.contains(value));
        let value = value.ok_or_else(|| format!("{name} takes a number in {range:?}"))?;
        Ok(Self { place, value })
    }
}

/// A value for every knob, in the order of [`KNOBS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting(pub [i32; KNOBS.len()]);

impl Default for Setting {
    fn default() -> Self {
        Self(std::array::from_fn(|place| KNOBS[place].default))
    }
}

impl Setting {
    pub fn turned(mut self, turns: &[Turn]) -> Self {
        for turn in turns {
            self.0[turn.place] = turn.value;
        }
        self
    }

    /// Makes it that of the searches on this thread.
    pub fn apply(&self) {
        VALUES.with(|cells| cells.iter().zip(self.0).for_each(|(cell, value)| cell.set(value)));
    }
}

/// The turns that lead to it from the defaults, between commas.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = KNOBS.iter().zip(self.0).filter(|(knob, value)| knob.default != *value);
        let turns: Vec<_> = changed.map(|(knob, value)| format!("{}={value}", knob.name)).collect();
        f.write_str(&turns.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::params::razor_margin;

    #[test]
    fn a_setting_holds_on_its_own_thread_and_prints_as_it_is_read() {
        let usual = razor_margin();
        let text = format!("razor_margin={}", usual + 1);
        let setting = Setting::default().turned(&[text.parse().unwrap()]);
        assert_eq!(setting.to_string(), text);

        setting.apply();
        assert_eq!(razor_margin(), usual + 1);
        assert_eq!(std::thread::spawn(razor_margin).join().unwrap(), usual);
    }

    #[test]
    fn a_bad_turn_is_refused_with_its_cause() {
        let refusal = |text: &str| text.parse::<Turn>().unwrap_err();
        assert!(refusal("razor_margin").contains("name=value"));
        assert!(refusal("razor=1").contains("razor is none"));
        assert!(refusal("razor_margin=-1").contains("takes a number in"));
    }
}
