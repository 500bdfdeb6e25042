//! Game review: each move is searched beside the best one, and marked by what it gives away.

mod analyst;
mod effort;
mod game_review;
mod history;
mod move_review;
mod move_search;
mod proofs;
pub(crate) mod report;
mod reviewer;
mod summary;

pub(crate) use self::analyst::{Analyst, Engines};
pub(crate) use self::effort::limits_for_a_move;
pub use self::game_review::Review;
pub(crate) use self::move_review::MISTAKE;
pub use self::move_review::{Mark, MoveReview};
pub use self::reviewer::Reviewer;
pub(crate) use self::summary::Players;
