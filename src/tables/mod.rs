//! Endgame tables: the exact result of every position with some material, under the Asian rules.
//!
//! A table gives each position its result, and the plies to the next capture or mate (DTC). A win
//! that rests on the rules on repetition has an *order* above 0 instead, and promises no length.

mod file;
#[cfg(feature = "cli")]
pub(crate) mod generator;
mod index;
mod material;
mod probe;
mod value;
#[cfg(feature = "cli")]
pub(crate) mod verifier;

pub(crate) use self::file::{Table, TableError};
pub(crate) use self::material::Material;
pub(crate) use self::probe::{ProbedMove, Tables};
pub(crate) use self::value::{TableResult, Value};
