//! The tunable numbers of the search as variables, of which each thread has its own set.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use super::params::TUNABLES;
use super::params::VALUES;

/// A number of the search that may be varied.
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
}

/// Defines the list of parameters, and a function that reads each.
macro_rules! tunables {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        use std::cell::Cell;

        use super::tunables::Tunable;

        pub const TUNABLES: &[Tunable] =
            &[$(Tunable { name: stringify!($name), default: $value, range: $least..=$most }),*];

        #[allow(non_camel_case_types)]
        enum Index {
            $($name),*
        }

        thread_local! {
            pub static VALUES: [Cell<i32>; TUNABLES.len()] = const { [$(Cell::new($value)),*] };
        }

        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                VALUES.with(|values| values[Index::$name as usize].get())
            }
        )*
    };
}
pub(super) use tunables;

/// A parameter's place in [`TUNABLES`].
pub fn find(name: &str) -> Result<usize, String> {
    let index = TUNABLES.iter().position(|tunable| tunable.name == name);
    index.ok_or_else(|| format!("{name} is none of the tunable numbers in src/search/params.rs"))
}

/// A value for one parameter, written as `name=value`.
#[derive(Clone, Copy, Debug)]
pub struct Override {
    index: usize,
    value: i32,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected name=value")?;
        let index = find(name)?;
        let range = &TUNABLES[index].range;
        let value = value.parse().ok().filter(|value| range.contains(value));
        let value = value.ok_or_else(|| format!("{name} takes a number in {range:?}"))?;
        Ok(Self { index, value })
    }
}

/// A value for every parameter, in the order of [`TUNABLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values(pub [i32; TUNABLES.len()]);

impl Default for Values {
    fn default() -> Self {
        Self(std::array::from_fn(|index| TUNABLES[index].default))
    }
}

impl Values {
    pub fn with(mut self, changes: &[Override]) -> Self {
        for change in changes {
            self.0[change.index] = change.value;
        }
        self
    }

    /// Applies these values to the searches on this thread.
    pub fn apply(&self) {
        VALUES.with(|cells| cells.iter().zip(self.0).for_each(|(cell, value)| cell.set(value)));
    }
}

/// The values that differ from the defaults, between commas.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed =
            TUNABLES.iter().zip(self.0).filter(|(tunable, value)| tunable.default != *value);
        let changes: Vec<_> =
            changed.map(|(tunable, value)| format!("{}={value}", tunable.name)).collect();
        f.write_str(&changes.join(","))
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
        let values = Values::default().with(&[text.parse().unwrap()]);
        assert_eq!(values.to_string(), text);

        values.apply();
        assert_eq!(razor_margin(), usual + 1);
        assert_eq!(std::thread::spawn(razor_margin).join().unwrap(), usual);
    }

    #[test]
    fn a_bad_turn_is_refused_with_its_cause() {
        let refusal = |text: &str| text.parse::<Override>().unwrap_err();
        assert!(refusal("razor_margin").contains("name=value"));
        assert!(refusal("razor=1").contains("razor is none"));
        assert!(refusal("razor_margin=-1").contains("takes a number in"));
    }
}
