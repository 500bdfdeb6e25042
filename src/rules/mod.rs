//! The referee: a game's history, and the rulings that depend on it.
//!
//! Search, self-play and matches all ask [`Game`], so they cannot disagree about a verdict.

mod asian;
mod chase;
mod cycle;
mod game;
mod move_limit;
mod outcome;
mod referee;
mod rule_set;

pub use game::{Game, MoveError};
pub use outcome::{Outcome, Reason};
pub use rule_set::{RuleSet, Rules, UnknownRuleSet};
