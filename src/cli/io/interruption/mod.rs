//! Turns Ctrl-C and its kin into an orderly stop.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use self::system::Interruption;
