//! The flags that several commands share.

pub mod player;
pub mod position;
pub mod resources;
pub mod rules;
pub mod screen;
pub mod selfplay;
pub mod tables;
pub mod wording;

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// `chuhe` in the user's data folder.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("chuhe"))
}

/// Reads a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}
