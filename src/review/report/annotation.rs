//! The findings written into the record, beside the comments and variations that it has.

use super::remark::Addition;
use super::{ANNOTATOR, ReviewReport, remark};
use crate::board::{Color, Move};
use crate::explain::{Language, RedScore};
use crate::record::{Cursor, NodeId, Record};
use crate::review::Review;
use crate::review::game_review::MainLineMove;

const PLIES_IN_A_VARIATION: usize = 10;
const PLIES_IN_A_COMMENT: usize = 4;

impl Review {
    /// A copy of the record with scores, marks and the better lines, commented in `language`.
    pub fn annotated(&self, language: Language) -> Record {
        let notation = language.notation();
        ReviewReport { review: self, file: None, number: 1, language, notation }.annotated()
    }
}

impl ReviewReport<'_> {
    /// A copy of the record with scores, marks and the better lines.
    pub fn annotated(&self) -> Record {
        let mut record = self.review.record.clone();
        if record.tags.get("Annotator").is_none_or(is_a_release_of_ours) {
            record.tags.set("Annotator", ANNOTATOR);
        }
        for line in &self.review.lines {
            let (root, red_score) = (record.root(), self.review.red_score_of(line));
            self.add_line(&mut record, root, &line.moves, red_score);
        }
        self.review.main_line().for_each(|turn| self.annotate(&mut record, &turn));
        self.remark(&mut record, NodeId::ROOT, Addition::Nothing, &self.overview().join("\n"));
        record
    }

    fn overview(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.review.is_position() {
            let (summary_rows, language) = (self.summary_rows(), self.language);
            for side in Color::ALL {
                let figures = summary_rows
                    .iter()
                    .map(|it| format!("{} {}", it.label, it.figures[side.index()]));
                let figures = figures.collect::<Vec<_>>().join(language.pick(", ", "，"));
                remarks.push([language.side(side), language.pick(": ", "："), &figures].concat());
            }
        }
        remarks.extend(
            [self.turning_point(), self.verdict(), self.incomplete_note(), self.engine_note()]
                .into_iter()
                .flatten(),
        );
        remarks
    }

    fn annotate(&self, record: &mut Record, turn: &MainLineMove) {
        let node = turn.after.node();
        let (mut remarks, mut addition) = (Vec::new(), Addition::Nothing);
        if let Some(it) = turn.move_review {
            remarks.push(self.red_score(it.after()) + self.language.pick(".", "。"));
            remarks
                .extend(it.is_book.then(|| self.book().to_owned() + self.language.pick(".", "。")));
            remarks.extend(self.fault(it).into_iter().chain(self.missed_mate(it)));
            if !it.is_best() {
                let line = self.line(turn.position(), &it.best.moves, PLIES_IN_A_COMMENT);
                let label = self.language.pick("Best: ", "最佳：");
                remarks.push(format!("{label}{line} ({})", it.before()));
            }
            if it.is_criticised() {
                self.add_line(record, turn.before, &it.best.moves, it.before());
            }
            // A move takes one sign, and the user's own comes first.
            let has_sign = record.glyphs(node).iter().any(|glyph| glyph.sign().is_some())
                || remark::leading_sign(record.comment(node)).is_some();
            if let Some(mark) = it.mark().filter(|_| !has_sign) {
                record.add_glyph(node, mark.glyph());
                addition = Addition::Sign(mark.glyph());
            }
        }
        remarks.extend(turn.class.map(|class| self.repetition(class)));
        self.remark(record, node, addition, &remarks.join(" "));
    }

    /// Follows the moves that the record has already, and stops early if the record is full.
    fn add_line(&self, record: &mut Record, mut at: Cursor, moves: &[Move], red_score: RedScore) {
        let (mut known, mut added) = (Vec::new(), Vec::new());
        for &mv in moves.iter().take(PLIES_IN_A_VARIATION) {
            let child = record.children(at).find(|&(child, _)| child == mv).map(|(_, next)| next);
            let Some(next) = child.or_else(|| record.play(&at, mv).ok()) else { break };
            if child.is_some() {
                known.push(next.node())
            } else {
                added.push(next.node())
            }
            at = next;
        }
        for (nodes, addition) in
            [(&known, Addition::Nothing), (&added, Addition::Line(added.len()))]
        {
            if let Some(&first) = nodes.first() {
                self.remark(record, first, addition, &self.red_score(red_score));
            }
        }
    }

    fn remark(&self, record: &mut Record, node: NodeId, addition: Addition, text: &str) {
        if !text.is_empty() {
            record.add_comment(node, &remark::signed(addition, text, self.language));
        }
    }
}

fn is_a_release_of_ours(annotator: &str) -> bool {
    let version = annotator.strip_prefix("Chuhe ");
    version.is_some_and(|version| version.chars().all(|c| c.is_ascii_digit() || c == '.'))
}
