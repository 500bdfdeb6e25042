//! MXQ, of 弈天: a run of strings, each after its length.

use super::{Cause, Fault, Section, main_line};
use crate::board::{Move, Point};
use crate::encoding::{Encoding, decode};
use crate::record::{GameResult, NodeId, Record};

/// The strings before `Moves`.
const FIELDS: usize = 11;
/// Each tag, and the string that has it.
const TAGS: [(&str, usize); 5] =
    [("Site", 0), ("Date", 1), ("RedElo", 3), ("BlackElo", 4), ("Termination", 10)];
const PLAYERS: usize = 2;
/// What stands between the players.
const RESULTS: [(&str, GameResult); 5] = [
    ("-胜-", GameResult::RedWins),
    ("-勝-", GameResult::RedWins),
    ("-和-", GameResult::Draw),
    ("-负-", GameResult::BlackWins),
    ("-負-", GameResult::BlackWins),
];

fn strings(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = *bytes.split_off_first()?;
        bytes.split_off(..usize::from(length))
    })
}

pub fn fits(head: &[u8]) -> bool {
    strings(head).nth(FIELDS) == Some(b"Moves")
}

pub fn read(
    bytes: &[u8],
    encoding: Option<Encoding>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    let mut strings = strings(bytes);
    let fields: Vec<_> = strings.by_ref().take(FIELDS + 1).collect();
    let players = *fields
        .get(PLAYERS)
        .filter(|_| fields.len() > FIELDS)
        .ok_or(Cause::Truncated(Section::Header))?;
    let has_result = |text: &str| RESULTS.iter().any(|it| text.contains(it.0));
    // The word for the result shows the encoding.
    let shown = [encoding_rs::GBK, encoding_rs::BIG5]
        .into_iter()
        .find(|it| has_result(&it.decode(players).0));
    let text = |bytes| decode(bytes, encoding.or(shown.map(Encoding)));

    let mut is_cut = true;
    let moves: Vec<_> = strings
        .by_ref()
        .take_while(|&it| {
            is_cut = it != b"Ends";
            is_cut
        })
        .map(read_move)
        .collect();
    let mut record = main_line(moves.into_iter(), is_cut, warnings)?;
    let names = text(players);
    let split = RESULTS.iter().find_map(|&(word, result)| Some((names.split_once(word)?, result)));
    match split {
        Some(((red, black), result)) => {
            [("Red", red), ("Black", black)]
                .into_iter()
                .for_each(|(tag, name)| record.tags.set(tag, without_grade(name)));
            record.result = result;
        }
        None => record.tags.set("Title", &names),
    }
    TAGS.into_iter().for_each(|(tag, index)| record.tags.set(tag, text(fields[index])));
    // No file is known that shows which move a comment belongs to.
    for comment in strings.take_while(|&it| it != b"CommentsEnd") {
        record.add_comment(NodeId::ROOT, &text(comment));
    }
    Ok(record)
}

/// `7C-4C` is h2e2.
fn read_move(text: &[u8]) -> Option<Move> {
    let point = |file: u8, rank: u8| Point::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'A'));
    let &[a, b, b'-', c, d] = text else { return None };
    Some(Move::new(point(a, b)?, point(c, d)?))
}

/// A player's grade, as in `name(5r)`, changes from game to game.
fn without_grade(name: &str) -> &str {
    let (bare, grade) =
        name.strip_suffix(')').and_then(|it| it.rsplit_once('(')).unwrap_or((name, ""));
    if grade.len() <= 3 && grade.starts_with(|c: char| c.is_ascii_digit()) { bare } else { name }
}
