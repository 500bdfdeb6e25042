//! DhtmlXQ, the markup that dpxq.com and many forums show as a board.

use std::fmt::Write;

use crate::board::{Point, Position};
use crate::record::{GameResult, NodeId, Record, Visit};

/// Each tag that has a field, and the field's name.
const FIELDS: [(&str, &str); 22] = [
    ("Title", "title"),
    ("Event", "event"),
    ("Site", "place"),
    ("Date", "date"),
    ("Round", "round"),
    ("Group", "group"),
    ("Table", "table"),
    ("Red", "red"),
    ("RedTeam", "redteam"),
    ("RedElo", "redrating"),
    ("RedTime", "redtime"),
    ("Black", "black"),
    ("BlackTeam", "blackteam"),
    ("BlackElo", "blackrating"),
    ("BlackTime", "blacktime"),
    ("Termination", "endtype"),
    ("TimeControl", "timerule"),
    ("Opening", "open"),
    ("Annotator", "remark"),
    ("Author", "author"),
    ("Referee", "judge"),
    ("Source", "from"),
];

/// A line of play: the name of its field, its moves, and the ply of its last move.
struct Line {
    field: String,
    digits: String,
    ply: usize,
}

impl Record {
    /// The record as DhtmlXQ, and the names of the tags that it has no field for. Marks go to the
    /// front of comments.
    pub fn to_dhtmlxq(&self) -> (String, Vec<String>) {
        let (mut fields, mut lost) = (Vec::new(), Vec::new());
        for (name, value) in self.tags.iter() {
            match FIELDS.iter().find(|field| field.0.eq_ignore_ascii_case(name)) {
                Some(field) => fields.push((field.1.to_owned(), escaped(value))),
                None => lost.push(name.into()),
            }
        }
        let result = match self.result {
            GameResult::RedWins => "红胜",
            GameResult::BlackWins => "黑胜",
            GameResult::Draw => "和棋",
            GameResult::Unknown => "未知",
        };
        fields.push(("result".into(), result.into()));
        fields.push((
            "binit".into(),
            self.slot_points().map(|it| it.map_or("99".into(), digits)).collect(),
        ));
        // Only this says whose turn it is in a position without moves.
        fields.extend(
            (*self.start() != Position::start()).then(|| ("fen".into(), self.start().to_string())),
        );

        let mut comments = vec![(String::from("comment0"), NodeId::ROOT)];
        let (mut lines, mut open) =
            (vec![Line { field: "movelist".into(), digits: String::new(), ply: 0 }], vec![0]);
        self.walk(|step| {
            let number = open[open.len() - 1];
            match step {
                Visit::Move(node, mv, _) => {
                    let line = &mut lines[number];
                    line.digits.extend([mv.from(), mv.to()].map(digits));
                    line.ply += 1;
                    let prefix = if number > 0 { format!("{number}_") } else { String::new() };
                    comments.push((format!("comment{prefix}{}", line.ply), node));
                }
                Visit::Enter => {
                    let (ply, new) = (lines[number].ply, lines.len());
                    lines.push(Line {
                        field: format!("move_{number}_{ply}_{new}"),
                        digits: String::new(),
                        ply: ply - 1,
                    });
                    open.push(new);
                }
                Visit::Leave => drop(open.pop()),
            }
        });
        fields.extend(lines.into_iter().map(|line| (line.field, line.digits)));
        let comments = comments
            .into_iter()
            .map(|(name, node)| (name, escaped(&self.comment_with_marks(node))));
        fields.extend(comments.filter(|it| !it.1.is_empty()));

        let mut text = String::from("[DhtmlXQ]\n");
        for (name, value) in fields {
            let _ = writeln!(text, "[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]");
        }
        (text + "[/DhtmlXQ]\n", lost)
    }
}

fn digits(point: Point) -> String {
    format!("{}{}", point.file(), point.flipped().rank())
}

/// A forum would take brackets for its own markup, and `||` is a line break.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('[', "&#91;").replace('|', "&#124;").replace('\n', "||")
}
