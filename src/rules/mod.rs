//! The referee: a game's history, and the rulings that depend on it.
//!
//! Search, self-play and matches all ask [`Game`], so they cannot disagree about a verdict.

mod asian;
mod chase;
mod chinese;
mod conduct;
mod cycle;
mod game;
mod grounds;
mod history;
mod idle;
mod lenient;
mod move_limit;
mod outcome;
mod referee;
mod rule_set;

pub(crate) use self::chase::chased_by;
pub use self::conduct::{Class, Conduct, Threat};
pub(crate) use self::conduct::{Excuse, Exemption, Means};
pub use self::game::{Game, MoveError};
pub use self::grounds::Grounds;
pub(crate) use self::grounds::{PerpetualChase, SideConduct};
pub use self::outcome::{Outcome, Reason};
pub use self::rule_set::{RuleSet, Rules, UnknownRuleSet};
