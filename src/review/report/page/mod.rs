//! One HTML file with any number of games. Each has its heading and summary here, and its moves as
//! data for the scripts. `maud` escapes every value.

mod data;
mod game;
mod viewer;

use std::io;
use std::io::Write;

use maud::{Markup, PreEscaped, html};

use super::ReviewReport;
use crate::explain::{Language, html};
use crate::review::Players;

const STYLE: &str = concat!(
    include_str!("graph.css"),
    include_str!("moves.css"),
    include_str!("notes.css"),
    include_str!("layout.css"),
);
const SCRIPTS: [&str; 5] = [
    include_str!("game.js"),
    include_str!("graph.js"),
    include_str!("moves.js"),
    include_str!("note.js"),
    include_str!("page.js"),
];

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
    pub fn finish(mut self, players: &Players, language: Language) -> io::Result<Option<W>> {
        if !self.is_begun {
            return Ok(None);
        }
        write!(self.out, "{}{}", players_table(players, language).0, html::ending(&SCRIPTS))?;
        Ok(Some(self.out))
    }
}

fn beginning(first: &ReviewReport) -> Markup {
    let language = first.language;
    let head = html! {
        meta name="description" content=[first.turning_point()];
        title { (first.title()) }
        style { (PreEscaped(STYLE)) }
        noscript { style { ":root body article[hidden] { display: grid }" } }
    };
    html! {
        (html::beginning(language, head))
        select #games hidden aria-label=(language.pick("Game", "对局")) {}
        (viewer::empty(language, first.notation))
    }
}

fn players_table(players: &Players, language: Language) -> Markup {
    html! {
        @if let Some(rows) = players.rows(language) {
            details.players open {
                summary { (language.pick("The players in all these games", "各棋手在全部对局中的表现")) }
                p { (Players::legend(language)) }
                table {
                    tr { @for heading in &rows[0] { th { (heading) } } }
                    @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } }
                }
            }
        }
    }
}
