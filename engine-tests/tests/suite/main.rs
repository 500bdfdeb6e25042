//! One test executable, so that the crate is linked once.

mod analyse;
mod book;
mod commands;
mod convert;
mod dialogues;
mod fen;
#[cfg(target_os = "linux")]
mod io_failures;
mod judge;
mod layers;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod matches;
mod mates;
mod notation;
mod perft;
mod play;
mod protocol_stress;
mod puzzles;
mod record_files;
mod records;
mod records_corpus;
mod rules;
mod rules_in_search;
mod skill;
mod tables;
mod tables_in_search;
mod training;
