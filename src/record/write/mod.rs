//! Writers: one file to a format.

mod movetext;
mod pgn;
