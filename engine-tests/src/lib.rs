//! What the tests in `tests/` share.
//!
//! Our own cases are the tables in `cases/`. Tests marked `#[ignore]` run other people's suites
//! from the folder named by `CORPUS`; `make conformance` runs them.

mod binary;
mod client;
mod folder;
mod synthetic;
mod table;

#[cfg(unix)]
pub use binary::let_children_be_interrupted;
pub use binary::{binary, chuhe};
pub use client::Client;
pub use folder::Folder;
pub use synthetic::synthetic_game;
pub use table::{Row, cases, corpus, corpus_path, rules};
