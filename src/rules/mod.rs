//! The referee: a game's history, and the rulings that depend on it.
//!
//! Search, self-play and matches all ask [`Game`], so they cannot disagree about a verdict.

mod asian;
mod chase;
mod chinese;
mod conduct;
mod cycle;
mod game;
mod idle;
mod lenient;
mod move_limit;
mod outcome;
mod referee;
mod review;
mod rule_set;
mod showing;

pub(crate) use conduct::{Allowance, Class, Conduct, Excuse, Means, Threat};
pub use game::{Game, MoveError};
pub use outcome::{Outcome, Reason};
pub(crate) use review::Review;
pub use rule_set::{RuleSet, Rules, UnknownRuleSet};
pub(crate) use showing::{Pursuit, Showing};
