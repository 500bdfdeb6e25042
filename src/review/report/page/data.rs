//! A game's tree and findings, as `game.js` reads them. They are deflated, which makes a page of many
//! games a sixth of the size, and only the game on show is unpacked.

use base64::prelude::*;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};

use crate::board::{Move, Position};
use crate::explain::RedScore;
use crate::record::{Cursor, NodeId};
use crate::review::game_review::MainLineMove;
use crate::review::move_review::Mark;
use crate::review::report::{ReviewReport, remark};
use crate::search::Line;

const PLIES_IN_A_LINE: usize = 8;
const COMPRESSION_LEVEL: u8 = 6;

impl ReviewReport<'_> {
    pub(super) fn packed_data(&self) -> String {
        let turning = self.review.turning_point().map(|(ply, _)| ply + 1);
        let data = json!({
            "fen": self.review.record.start().to_string(),
            "nodes": self.nodes(),
            "turning": { "ply": turning, "text": self.turning_point() },
        });
        BASE64_STANDARD.encode(compress_to_vec_zlib(data.to_string().as_bytes(), COMPRESSION_LEVEL))
    }

    /// The start and then every move, each after its parent and after the earlier of its siblings.
    fn nodes(&self) -> Vec<Value> {
        let record = &self.review.record;
        let mut turns = self.review.main_line();
        let mut nodes = vec![self.node(
            NodeId::ROOT,
            json!({ "parent": -1, "text": self.side_to_move(), "review": self.start_findings() }),
        )];
        let mut waiting: Vec<(usize, Cursor)> = vec![(0, record.root())];
        while let Some((parent, at)) = waiting.pop() {
            for (mv, next) in record.children(at) {
                let text = self.notation.write(at.position(), mv);
                let mut node = json!({ "parent": parent, "move": mv.to_string(), "text": text });
                if next.nesting() == 0
                    && let Some(turn) = turns.next()
                {
                    node["review"] = self.findings(&turn);
                }
                waiting.push((nodes.len(), next));
                nodes.push(self.node(next.node(), node));
            }
        }
        nodes
    }

    /// `node` with the author's sign and comment. XQF keeps the sign in the comment.
    fn node(&self, id: NodeId, mut node: Value) -> Value {
        let record = &self.review.record;
        let mut comment = record.comment(id);
        let mut sign = record.glyphs(id).iter().find_map(|glyph| glyph.sign());
        if let Some((glyph, rest)) =
            remark::leading_sign(comment).filter(|_| sign.is_none() && id != NodeId::ROOT)
        {
            (sign, comment) = (glyph.sign(), rest);
        }
        if let Some(sign) = sign {
            node["sign"] = sign.into();
        }
        if !comment.is_empty() {
            node["comment"] = comment.replace("&nbsp;", " ").into();
        }
        node
    }

    fn start_findings(&self) -> Value {
        let review = self.review;
        let line = |line: &Line| {
            let red_score = review.red_score_of(line);
            self.line_data(
                &self.red_score(red_score),
                None,
                review.record.start(),
                &line.moves,
                red_score,
            )
        };
        let verdict = self.verdict().filter(|_| review.is_position());
        json!({
            "standing": review.first_score().map(|it| self.standing(it)),
            "remarks": Vec::from_iter(self.incomplete_note().into_iter().chain(verdict)),
            "lines": Vec::from_iter(review.lines.iter().map(line)),
        })
    }

    fn findings(&self, turn: &MainLineMove) -> Value {
        let language = self.language;
        let verdict = self.verdict().filter(|_| turn.ply + 1 == self.review.game.plies());
        let mut remarks =
            Vec::from_iter(turn.class.map(|it| self.repetition(it)).into_iter().chain(verdict));
        let mut tags = Vec::from_iter(turn.class.map(|class| language.class(class)));
        let Some(it) = turn.move_review else { return json!({ "remarks": remarks, "tags": tags }) };
        tags.extend(it.missed_mate().map(|_| language.pick("missed mate", "漏杀")));
        if it.is_book {
            tags.push(self.book());
            remarks.push(language.pick("Opening theory.", "开局谱着。").into());
        }
        let mut lines = Vec::new();
        if !it.is_best() {
            let label = format!("{} {}", language.pick("Best", "最佳"), it.before());
            lines.push(self.line_data(
                &label,
                Some(true),
                turn.position(),
                &it.best.moves,
                it.before(),
            ));
        }
        if (it.is_best() || it.is_criticised()) && it.played.moves.len() > 1 {
            let (label, replies) = (language.pick("Now follows", "此后"), &it.played.moves[1..]);
            lines.push(self.line_data(
                label,
                Some(false),
                turn.after.position(),
                replies,
                it.after(),
            ));
        }
        if it.is_best() && !it.is_book {
            remarks.push(language.pick("The best move.", "最佳着法。").into());
        }
        json!({
            "standing": self.standing(it.after()),
            "score": it.after().to_string(),
            "mark": it.mark().map(Mark::code),
            "sign": it.mark().map(Mark::sign),
            "better": it.is_criticised().then(|| it.best_move().to_string()),
            "faults": Vec::from_iter(self.fault(it).into_iter().chain(self.missed_mate(it))),
            "tags": tags,
            "remarks": remarks,
            "lines": lines,
        })
    }

    fn standing(&self, red_score: RedScore) -> Value {
        let rounded = |share: f64| (share * 1000.0).round() / 1000.0;
        let wdl = red_score.wdl();
        json!({
            "score": red_score.to_string(),
            "words": red_score.words(self.language),
            "chances": rounded(wdl.win + wdl.draw / 2.0),
            "wdl": ([wdl.win, wdl.draw, wdl.loss].map(rounded)),
            "odds": self.chances(red_score).join(" · "),
        })
    }

    /// A line at a move `replaces` that move or follows it. A position's line is shown whole.
    fn line_data(
        &self,
        label: &str,
        replaces: Option<bool>,
        start: &Position,
        moves: &[Move],
        red_score: RedScore,
    ) -> Value {
        let is_whole = replaces.is_none() || red_score.mate().is_some();
        let moves = &moves[..if is_whole { moves.len() } else { moves.len().min(PLIES_IN_A_LINE) }];
        let texts = moves.iter().zip(self.notation.write_line(start, moves));
        json!({
            "label": label,
            "replaces": replaces == Some(true),
            "moves": Vec::from_iter(texts.map(|(mv, text)| format!("{mv}{text}"))),
            "standing": self.standing(red_score),
        })
    }
}
