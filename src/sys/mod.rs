//! What differs between platforms: the clock, threads, memory, files and the terminal.

mod clock;
#[cfg(feature = "cli")]
pub mod files;
mod free_memory;
mod helper_threads;
mod hints;
#[cfg(feature = "cli")]
pub mod terminal;
mod threads;

pub use self::clock::{HAS_CLOCK, Instant};
pub use self::free_memory::{FreeMemory, MEBIBYTE, NotEnoughMemory};
pub use self::helper_threads::HelperThreads;
pub use self::hints::{advise_huge_pages, prefetch};
pub use self::threads::{parallel_map, processors};
