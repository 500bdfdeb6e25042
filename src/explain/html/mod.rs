//! What the pages that Chuhe writes have in common. Each is one file that needs nothing else.
//!
//! The scripts are modules, which the board in `web/` imports as they are. A page joins them into one.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Language;
use crate::record::Notation;

const STYLE: &str = concat!(include_str!("theme.css"), include_str!("board.css"));
const SCRIPTS: [&str; 2] = [include_str!("dom.js"), include_str!("board.js")];
/// The browser itself then keeps the page off the network.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'\
    %3E%3Ccircle cx='1' cy='1' r='1' fill='%23b3261e'/%3E%3C/svg%3E";

/// All that comes before the content. `head` has the title, and the page's own style.
pub fn beginning(language: Language, head: Markup) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped(language.pick(r#"<html lang="en">"#, r#"<html lang="zh-Hans">"#)))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="generator" content=(concat!("Chuhe ", env!("CARGO_PKG_VERSION")));
            link rel="icon" href=(ICON);
            style { (PreEscaped(STYLE)) }
            (head)
        }
        (PreEscaped("<body>"))
    }
}

/// All that comes after the content, with the page's own `scripts`.
pub fn ending(scripts: &[&str]) -> String {
    let lines = SCRIPTS.iter().chain(scripts).flat_map(|script| script.lines());
    let code: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    format!("<script type=\"module\">\n{}\n</script></body></html>\n", code.join("\n"))
}

/// The kind of labels on the board's edges that `notation` uses.
pub fn coordinates(notation: Notation) -> &'static str {
    match notation {
        Notation::Iccs | Notation::IccsUpper => "letters",
        Notation::Wxf | Notation::Vietnamese => "digits",
        Notation::Chinese | Notation::Traditional => "numerals",
    }
}
