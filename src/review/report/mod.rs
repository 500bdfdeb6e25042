//! The forms in which an analysis is handed over.

mod annotation;
mod json;
mod page;
mod players;
mod remark;
mod strip_annotations;
mod table;
mod wording;

use std::path::Path;

pub(crate) use self::page::Page;
pub(crate) use self::strip_annotations::strip_annotations;
use super::Review;
use crate::explain::Language;
use crate::record::Notation;

/// The name under which the findings are signed.
const ANNOTATOR: &str = concat!("Chuhe ", env!("CARGO_PKG_VERSION"));

/// An analysis with all that is needed to put it into words.
#[derive(Clone, Copy)]
pub(crate) struct ReviewReport<'a> {
    pub review: &'a Review,
    pub file: Option<&'a Path>,
    /// The game's place in its file or stream, from 1.
    pub number: usize,
    pub language: Language,
    pub notation: Notation,
}
