//! Tools for measuring and improving the engine.

pub(crate) mod matches;
