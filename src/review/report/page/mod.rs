//! One HTML file that needs nothing else. All of it is written here, so it can be read without its
//! script, which only moves pieces and shows or hides notes. `maud` escapes every value.

mod board;
mod game;
mod graph;
mod notes;

use std::io;
use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{ANNOTATOR, ReviewReport};

const STYLE: &str = concat!(
    include_str!("theme.css"),
    include_str!("layout.css"),
    include_str!("notes.css"),
    include_str!("drawings.css")
);
const SCRIPT: &str = include_str!("page.js");
/// The browser itself then keeps the page off the network.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'\
    %3E%3Ccircle cx='1' cy='1' r='1' fill='%23b3261e'/%3E%3C/svg%3E";

/// A page to which games are added one at a time, so that a library need not be held in memory.
pub(crate) struct Page<W> {
    out: W,
    is_begun: bool,
}

impl<W: Write> Page<W> {
    pub fn new(out: W) -> Self {
        Self { out, is_begun: false }
    }

    pub fn add(&mut self, report: &ReviewReport) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_begun, true) {
            self.out.write_all(beginning(report).0.as_bytes())?;
        }
        writeln!(self.out, "{}", report.article().0)
    }

    pub fn writer(&mut self) -> &mut W {
        &mut self.out
    }

    /// Ends the page and returns its writer, unless there was no game.
    pub fn finish(mut self) -> io::Result<Option<W>> {
        if !self.is_begun {
            return Ok(None);
        }
        writeln!(self.out, "<script type=\"module\">\n{SCRIPT}</script></body></html>")?;
        Ok(Some(self.out))
    }
}

fn beginning(first: &ReviewReport) -> Markup {
    let language = first.language;
    html! {
        (DOCTYPE)
        (PreEscaped(language.pick(r#"<html lang="en">"#, r#"<html lang="zh-Hans">"#)))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="generator" content=(ANNOTATOR);
            meta name="description" content=[first.turning_point()];
            link rel="icon" href=(ICON);
            title { (first.title()) }
            style { (PreEscaped(STYLE)) }
        }
        (PreEscaped("<body>"))
        select #games hidden aria-label=(language.pick("Game", "对局")) {}
    }
}
