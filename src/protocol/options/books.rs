//! The options of the opening book.

use std::path::PathBuf;

use super::Declaration;
use super::Kind::{Check, Files};
use crate::protocol::session::Session;
use crate::protocol::style::Dialect::{Ucci, Uci};

pub fn declarations() -> Vec<Declaration> {
    let switch =
        |default| Check { default, set: |session, on| session.manners.uses_book = Some(on) };
    let analysis = Check { default: false, set: |session, on| session.manners.is_analysing = on };
    vec![
        Declaration::new("OwnBook", switch(false)).listed(&[Uci]),
        Declaration::new("usebook", switch(true)).listed(&[Ucci]),
        Declaration::new("BookFile", Files { set: load }).in_ucci("bookfiles"),
        Declaration::new("UCI_AnalyseMode", analysis).listed(&[]),
    ]
}

fn load(session: &mut Session, paths: Vec<PathBuf>) {
    for (path, error) in session.engine.books.load(paths) {
        session.note(format_args!("cannot use the book {}: {error}", path.display()));
    }
}
