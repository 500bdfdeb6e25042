//! Whether two records are copies of one game, and what the one that is kept takes from the other.

use super::names::{day, is_same_player, plain};
use crate::record::{GameResult, NodeId, Record, Tags, TreeError};

/// Up to this many plies, the same moves say little.
const TELLING_PLIES: usize = 10;
const FULL_DAY: usize = "YYYY-MM-DD".len();

/// What sets a game apart from others with the same moves. A part that is not known is empty.
pub struct Identity {
    players: [String; 2],
    day: String,
    event: String,
    round: String,
    /// Of a short record without players its title, and of one without moves its text. It must be the same.
    content: Option<String>,
    result: GameResult,
}

impl Identity {
    /// The same for records with the same start and main line. It is stored, so it must never change.
    pub fn fingerprint(record: &Record) -> i64 {
        const ODD_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, bits: u64| (hash ^ bits).wrapping_mul(ODD_FACTOR).rotate_left(29);
        let points = record.moves().flat_map(|mv| [mv.from(), mv.to()]);
        points.map(|point| point.index() as u64 + 1).fold(record.start().key(), mix) as i64
    }

    pub fn of(record: &Record) -> Self {
        let tag = |name| plain(record.tags.get(name).unwrap_or_default());
        let players = ["Red", "Black"].map(tag);
        let has_little =
            players.iter().all(String::is_empty) && record.moves().nth(TELLING_PLIES).is_none();
        let content = match record.move_count() {
            0 => Some(tag("Title") + &words(record.comment(NodeId::ROOT))),
            _ => has_little.then(|| tag("Title")),
        };
        Self {
            day: record.tags.get("Date").and_then(day).unwrap_or_default(),
            event: tag("Event"),
            round: tag("Round")
                .replace(|c: char| !c.is_ascii_digit(), "")
                .trim_start_matches('0')
                .into(),
            content,
            result: record.result,
            players,
        }
    }

    /// Whether nothing shows two records with the same moves to be different games.
    pub fn fits(&self, other: &Self) -> bool {
        let agree = |one: &str, other: &str, test: fn(&str, &str) -> bool| {
            one.is_empty() || other.is_empty() || test(one, other) || test(other, one)
        };
        let mut players = self.players.iter().zip(&other.players);
        let is_sure = |it: &Self| it.day.len() == FULL_DAY && !it.players.contains(&String::new());
        players.all(|(one, other)| agree(one, other, is_same_player))
            && agree(&self.day, &other.day, |one, other| one.starts_with(other))
            && agree(&self.round, &other.round, |one, other| one == other)
            && self.content == other.content
            && (self.result == other.result || [self.result, other.result].contains(&GameResult::Unknown))
            // One event goes by many names.
            && (agree(&self.event, &other.event, is_same_event) || (is_sure(self) && is_sure(other)))
    }
}

/// "Cup 1" is part of "Cup 12", and is another event.
fn is_same_event(long: &str, short: &str) -> bool {
    let has_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    long.split_once(short).is_some_and(|(before, after)| {
        let cuts_start = has_digit(before.chars().next_back()) && has_digit(short.chars().next());
        let cuts_end = has_digit(after.chars().next()) && has_digit(short.chars().next_back());
        !cuts_start && !cuts_end
    })
}

/// Copies of a comment differ in their spacing.
fn words(comment: &str) -> String {
    comment.replace("&nbsp;", "").replace(char::is_whitespace, "")
}

/// Gives `kept` the fuller tags, and the variations, comments and marks that only `copy` has.
pub fn merge(kept: &mut Record, copy: &Record) -> Result<(), TreeError> {
    merge_tags(&mut kept.tags, &copy.tags);
    if kept.result == GameResult::Unknown {
        kept.result = copy.result;
    }
    let mut waiting = vec![(kept.root(), copy.root())];
    while let Some((at, theirs)) = waiting.pop() {
        let (own, comment) = (kept.comment(at.node()), copy.comment(theirs.node()));
        let (known, new) = (words(own), words(comment));
        if !known.contains(&new) {
            if new.contains(&known) {
                kept.remove_comment(at.node());
            }
            kept.add_comment(at.node(), comment);
        }
        copy.glyphs(theirs.node()).iter().for_each(|&glyph| kept.add_glyph(at.node(), glyph));
        // A move may stand twice among its alternatives, and each has its own counterpart.
        let mut unmatched: Vec<_> = kept.children(at).collect();
        for (mv, next) in copy.children(theirs) {
            let known =
                unmatched.iter().position(|it| it.0 == mv).map(|index| unmatched.remove(index).1);
            waiting.push((known.map_or_else(|| kept.play(&at, mv), Ok)?, next));
        }
    }
    Ok(())
}

fn merge_tags(kept: &mut Tags, copy: &Tags) {
    for (name, value) in copy.iter() {
        let own = kept.get(name).unwrap_or_default();
        let [known, new] = match name {
            "Date" => [own, value].map(|date| day(date).unwrap_or_else(|| plain(date))),
            _ => [own, value].map(plain),
        };
        if own.is_empty() || new.chars().count() > known.chars().count() {
            kept.set(name, value);
        }
    }
}
