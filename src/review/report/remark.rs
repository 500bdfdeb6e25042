//! Our remarks in a record's comments, which are signed so that a later analysis knows them.
//!
//! A remark is `[Chuhe: text]`. Before the colon it names whatever else we added to its move: a
//! sign, as in `[Chuhe ??: text]`, or a line that begins there, as in `[Chuhe 10 plies: text]`.

use crate::explain::Language;
use crate::record::Glyph;

const OPENING: &str = "[Chuhe";
const CLOSING: char = ']';

/// What came into the record together with a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Addition {
    Nothing,
    Sign(Glyph),
    /// So many plies, from this move on.
    Line(usize),
}

/// `text` must hold no square bracket.
pub(super) fn signed(addition: Addition, text: &str, language: Language) -> String {
    let label = match addition {
        Addition::Nothing => String::new(),
        Addition::Sign(glyph) => format!(" {}", glyph.sign().unwrap_or_default()),
        Addition::Line(plies) => {
            format!(" {plies}{}", language.pick(if plies == 1 { " ply" } else { " plies" }, "着"))
        }
    };
    format!("{OPENING}{label}: {text}{CLOSING}")
}

/// The sign that a comment begins with, as XQF keeps it, and the rest.
pub(super) fn leading_sign(comment: &str) -> Option<(Glyph, &str)> {
    let (first, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
    Some((Glyph::from_sign(first)?, rest))
}

/// The user's part of a comment, and what our remarks in it came with.
pub(super) fn split(mut comment: &str) -> (String, Vec<Addition>) {
    let (mut own, mut additions) = (String::new(), Vec::new());
    while let Some((before, rest)) = comment.split_once(OPENING) {
        own.push_str(before);
        let Some((addition, after)) = read(rest) else {
            own.push_str(OPENING);
            comment = rest;
            continue;
        };
        additions.push(addition);
        if after.starts_with(char::is_whitespace) {
            own.truncate(own.trim_end().len());
        }
        comment = after;
    }
    (own + comment, additions)
}

/// Of the text after an opening: the remark's addition, and what follows the remark.
fn read(text: &str) -> Option<(Addition, &str)> {
    let (inside, rest) = text.split_at(text.find(['[', CLOSING])?);
    let label = inside.split_once(':')?.0.trim();
    let plies = || label.trim_end_matches(char::is_alphabetic).trim_end().parse().ok();
    let addition = match Glyph::from_sign(label) {
        Some(glyph) => Addition::Sign(glyph),
        None if label.is_empty() => Addition::Nothing,
        None => Addition::Line(plies()?),
    };
    Some((addition, rest.strip_prefix(CLOSING)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_remarks_of_ours_are_taken_out() {
        let additions =
            [Addition::Nothing, Addition::Sign(Glyph(4)), Addition::Line(1), Addition::Line(10)];
        for language in [Language::English, Language::Chinese] {
            for addition in additions {
                let comment = format!("mine\n{} too", signed(addition, "a: b\nc", language));
                assert_eq!(split(&comment), ("mine too".into(), vec![addition]));
            }
        }
        for own in ["[Chuhe]", "[Chuhe says: no]", "[Chuhe: open", "[Chuhe: a [b] c]", "[+0.35]"] {
            assert_eq!(split(own), (own.into(), vec![]));
        }
    }
}
