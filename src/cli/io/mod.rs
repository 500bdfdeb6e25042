//! What commands read and write: record files, output files, the terminal and its signals.

pub mod destination;
mod folder_names;
pub mod input;
pub mod interruption;
pub mod keyboard;
pub mod new_records;
pub mod output;
pub mod progress;
mod record_file;
pub mod streams;
