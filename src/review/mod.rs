//! Game review: each move is searched beside the best one, and marked by what it gives away.

mod game_review;
mod history;
mod move_review;
mod move_search;
pub(crate) mod report;
mod reviewer;

pub use self::game_review::Review;
pub(crate) use self::move_review::MISTAKE;
pub use self::move_review::{Mark, MoveReview};
pub use self::reviewer::Reviewer;
