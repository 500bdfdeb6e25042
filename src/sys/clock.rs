//! The clock. WebAssembly has none of its own, and `std::time::Instant` panics there.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "web-time"))]
pub use web_time::Instant;

/// Whether time passes for an [`Instant`].
pub const HAS_CLOCK: bool =
    !cfg!(all(target_family = "wasm", target_os = "unknown", not(feature = "web-time")));

/// A clock that stands still.
#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "web-time")))]
#[derive(Clone, Copy, Debug, Hash)]
pub struct Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "web-time")))]
impl Instant {
    pub fn now() -> Self {
        Self
    }

    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}
