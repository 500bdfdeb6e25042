//! Opening books, and the names of openings.
//!
//! A position and its mirror image are one position here, however they were reached.

mod key;
mod lines;
mod names;

pub use lines::Opening;
