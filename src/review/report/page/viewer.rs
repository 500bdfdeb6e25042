//! The part of the page in which the scripts show a game: the buttons, and the words that they need.

use maud::{Markup, html};
use serde_json::json;

use crate::explain::{Language, html};
use crate::record::Notation;

/// The action, the label in English and in Chinese, the key, and the icon.
const BUTTONS: [[&str; 5]; 7] = [
    ["first", "Start", "开局", "Home", "M7 5v14M18 5l-7 7 7 7"],
    ["back", "Back", "上一着", "←", "M15 5l-7 7 7 7"],
    ["forward", "Forward", "下一着", "→", "M9 5l7 7-7 7"],
    ["last", "End", "终局", "End", "M17 5v14M6 5l7 7-7 7"],
    ["fault", "Next ?", "失误", "N", "M8 9a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3M12 19.5v.01"],
    ["flipped", "Flip", "翻转", "F", "M8 19V5L4 9M16 5v14l4-4"],
    ["lettered", "Letters", "字母", "L", "M6 19l6-14 6 14M8 14h8"],
];

pub fn empty(language: Language, notation: Notation) -> Markup {
    let words = json!({
        "board": language.pick("Board", "棋盘"),
        "graph": language.pick("Score graph", "局势图"),
        "variation": language.pick("Variation", "变着"),
        "variations": language.pick("Variations", "变着"),
        "choices": language.pick("Moves here", "此处着法"),
        "return": language.pick("Back to the game:", "返回对局："),
        "copied": language.pick("Copied", "已复制"),
    });
    html! {
        div #viewer hidden data-words=(words) data-coordinates=(html::coordinates(notation)) {
            div.table {
                nav.controls {
                    @for [action, english, chinese, key, icon] in BUTTONS {
                        button data-action=(action) title=(key) {
                            svg viewBox="0 0 24 24" aria-hidden="true" { path d=(icon) {} }
                            (language.pick(english, chinese))
                        }
                    }
                }
            }
            div.beside {
                div.note aria-live="polite" {}
                div.share {
                    input readonly aria-label="FEN";
                    button data-copy="fen" { (language.pick("Copy FEN", "复制 FEN")) }
                    button data-copy="link" { (language.pick("Copy link", "复制链接")) }
                }
            }
        }
    }
}
