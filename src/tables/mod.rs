//! Endgame tables: the exact result of every position with some material, under the Asian rules.
//!
//! A table gives each position its result, and the plies to the next capture or mate (DTC). A win
//! that rests on the rules on repetition promises no length. Start at [`Tables`].

mod collection;
mod file;
mod findings;
#[cfg(feature = "cli")]
pub(crate) mod generator;
mod index;
mod material;
pub(crate) mod pack;
mod probe;
mod value;
#[cfg(feature = "cli")]
pub(crate) mod verifier;

pub use self::collection::Tables;
pub use self::file::TableError;
pub(crate) use self::file::{Source, Table};
pub(crate) use self::findings::Findings;
pub(crate) use self::index::random_positions;
pub(crate) use self::material::Material;
pub use self::probe::{Probe, ProbedMove};
pub use self::value::{TableResult, Value};
