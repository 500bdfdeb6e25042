//! Game records: move notations, the game tree, and the file formats that hold it.
//!
//! Every format becomes the same [`Record`], and every move in a record is legal.

mod ccbridge_layout;
mod notation;
mod read;
mod tags;
mod tree;
mod walk;
mod write;
mod xqf_layout;

pub use self::notation::{Notation, NotationError, UnknownNotation, read_move};
pub(crate) use self::notation::{has_chinese_move, narrow};
pub(crate) use self::read::{Cause, Damage, Foreign, Misnumbering, Section};
pub use self::read::{Entry, Fault, Reader};
pub use self::tags::{GameResult, Tags};
pub use self::tree::{Cursor, Glyph, NodeId, Record, TreeError};
pub(crate) use self::walk::Visit;
pub use self::write::{CblIndex, XqfLoss};
pub use crate::encoding::{Encoding, UnknownEncoding};
