//! What must hold for any bytes that reach a parser. `make fuzz` hunts for bytes that break it,
//! and a test tries seeded changes to the inputs in `fuzz/seeds/`.

mod commands;
mod files;
mod moves;
mod records;
#[cfg(test)]
mod tests;

/// Panics on a fault. Otherwise it returns whether the parser took the bytes.
pub type Target = fn(&[u8]) -> bool;

/// Each target, by the name of its folder of seeds.
pub const TARGETS: [(&str, Target); 16] = [
    ("fen", moves::fen),
    ("notation", moves::notation),
    ("protocol", commands::protocol),
    ("text", records::any),
    ("dhtmlxq", records::dhtmlxq),
    ("cbf", records::cbf),
    ("xqf", records::xqf),
    ("cbr", records::cbr),
    ("cbl", records::cbl),
    ("mxq", records::mxq),
    ("che", records::che),
    ("ccm", records::ccm),
    ("chn", records::chn),
    ("net", files::net),
    ("book", files::book),
    ("training", files::training),
];
