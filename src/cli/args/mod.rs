//! The flags that several commands share.

pub mod position;
pub mod resources;
pub mod rules;
pub mod selfplay;
pub mod tables;
pub mod wording;

/// Reads a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}
