//! A page of diagrams to print, with the solutions on a page of their own.

use maud::{PreEscaped, html};

use super::Puzzle;
use crate::board::Color;
use crate::explain::{Language, html};
use crate::record::Notation;

pub fn sheet(puzzles: &[Puzzle], language: Language, notation: Notation) -> String {
    let title = language.pick("Puzzles", "象棋习题");
    let head = html! { title { (title) } style { (PreEscaped(include_str!("sheet.css"))) } };
    let page = html! {
        (html::beginning(language, head))
        h1 { (title) }
        main data-coordinates=(html::coordinates(notation)) {
            @for (number, puzzle) in (1..).zip(puzzles) {
                figure.flipped[puzzle.position.turn() == Color::Black] data-fen=(puzzle.position) {
                    figcaption { b { (number) "." } " " (puzzle.task(language)) }
                }
            }
        }
        section {
            h2 { (language.pick("Solutions", "答案")) }
            ol { @for it in puzzles { li { (notation.write_line(&it.position, &it.line).join(" ")) } } }
        }
    };
    page.0 + &html::ending(&[include_str!("sheet.js")])
}
