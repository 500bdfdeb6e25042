//! Writers: one file to a format.

mod json;
mod movetext;
mod pgn;
mod text;
mod xqf;

pub use xqf::XqfLoss;
