//! Text beside the moves: a heading, a comment without braces, or no part of the game at all.

use super::phrases::is_lead_in;
use super::raw_game::RawGame;
use super::token::{Token, Tokens};
use crate::record::read::fault::excerpt;
use crate::record::read::fields::tag_for;
use crate::record::read::{Cause, Fault};

/// Each with the number of its line.
pub type ProseLines = Vec<(usize, Prose)>;

/// A line without moves. What it is depends on what follows it.
pub enum Prose {
    Blank,
    Rule,
    Fields(Vec<(String, String)>, String),
    Comment(Token),
    Sentence(Sentence),
}

pub struct Sentence {
    pub text: String,
    /// The moves that it mentions.
    pub moves: usize,
    /// In a numbered game, the text again as passages, if the numbers may need a move of it.
    pub passages: Tokens,
    /// Whether it says, or goes on to give, moves that were not played.
    pub is_lead_in: bool,
    /// Whether it has nothing but moves.
    pub is_moves_only: bool,
}

impl RawGame {
    /// Takes what follows the last move and belongs to the game, and returns the rest.
    pub fn adopt_ending(&mut self, pending: &mut ProseLines) -> ProseLines {
        let within = pending.iter().take_while(|(_, prose)| !prose.ends_game()).count();
        let has_moves =
            |(_, prose): &(usize, Prose)| matches!(prose, Prose::Sentence(it) if it.is_moves_only);
        if let Some(last) = pending[..within].iter().rposition(has_moves).filter(|_| !self.is_ended)
        {
            self.adopt_comments(&mut pending.drain(..=last).collect());
        }
        let mut outside = Vec::new();
        let (mut is_adjacent, mut is_cut_off) = (true, false);
        for (line, prose) in pending.drain(..) {
            is_adjacent &= !matches!(prose, Prose::Blank);
            let takes_prose = !self.has_tags && (is_adjacent || self.has_bare_comments);
            match prose {
                _ if is_cut_off => outside.push((line, prose)),
                Prose::Comment(token) => self.push(line, token),
                // It may be all that is left of a last move.
                Prose::Sentence(Sentence { text, .. })
                    if is_adjacent && !self.is_ended && is_one_word(&text) =>
                {
                    self.warnings.push(Fault::on_line(line, Cause::StrayText(excerpt(&text))));
                    self.push(line, Token::Comment(text));
                }
                Prose::Sentence(it)
                    if (takes_prose || (is_adjacent && !it.passages.is_empty()))
                        && !self.is_ended
                        && !is_advert(&it.text) =>
                {
                    self.push_sentence(line, it);
                }
                Prose::Fields(fields, _)
                    if is_adjacent && tag_for(&fields[0].0) == Some("Result") =>
                {
                    fields.iter().for_each(|(name, value)| self.set_field(line, name, value));
                }
                Prose::Blank => {}
                _ => {
                    is_cut_off = true;
                    outside.push((line, prose));
                }
            }
        }
        outside
    }

    /// Takes what stands before the first move as fields, a title and an opening comment.
    pub fn adopt_heading(&mut self, pending: &mut ProseLines) {
        let has_fields = pending.iter().any(|(_, prose)| prose.is_known_field());
        for (line, prose) in pending.drain(..) {
            match prose {
                Prose::Fields(fields, _) if has_fields => {
                    fields.iter().for_each(|(name, value)| self.set_field(line, name, value));
                    self.is_begun = true;
                }
                Prose::Sentence(Sentence { text, .. }) | Prose::Fields(_, text) => {
                    if !self.is_begun && self.tags.get("Title").is_none() {
                        self.tags.set("Title", text);
                    } else {
                        self.push(line, Token::Comment(text));
                    }
                }
                Prose::Comment(token) => self.push(line, token),
                Prose::Blank | Prose::Rule => {}
            }
        }
        self.is_begun = true;
    }

    /// Takes what stands between two moves as comment.
    pub fn adopt_comments(&mut self, pending: &mut ProseLines) {
        self.has_bare_comments |= pending.iter().any(|(_, prose)| prose.is_text());
        for (line, prose) in pending.drain(..) {
            match prose {
                Prose::Sentence(sentence) => self.push_sentence(line, sentence),
                Prose::Fields(_, text) => self.push(line, Token::Comment(text)),
                Prose::Comment(token) => self.push(line, token),
                Prose::Blank | Prose::Rule => {}
            }
        }
    }

    fn push_sentence(&mut self, line: usize, Sentence { text, passages, .. }: Sentence) {
        if passages.is_empty() {
            self.push(line, Token::Comment(text));
        }
        passages.into_iter().for_each(|(line, token)| self.push(line, token));
    }
}

impl Prose {
    /// Whether the game is over here, unless real moves follow.
    pub fn ends_game(&self) -> bool {
        matches!(self, Self::Rule) || matches!(self, Self::Sentence(it) if is_advert(&it.text))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Sentence(_) | Self::Fields(..))
    }

    /// Whether the moves on the next line were not played.
    pub fn is_lead_in(&self) -> bool {
        match self {
            Self::Sentence(sentence) => sentence.is_lead_in,
            Self::Fields(_, text) => is_lead_in(text),
            _ => false,
        }
    }

    pub fn is_known_field(&self) -> bool {
        matches!(self, Self::Fields(fields, _) if tag_for(&fields[0].0).is_some())
    }
}

fn is_one_word(text: &str) -> bool {
    text.trim().bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub fn is_advert(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["://", "www.", ".com", "欢迎访问", "歡迎訪問", "转载", "下载", "公众号"]
        .iter()
        .any(|sign| text.contains(sign))
}
