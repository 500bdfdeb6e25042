//! The findings written into the record, beside the comments and variations that it has.

use super::{ANNOTATOR, Report};
use crate::board::{Color, Move};
use crate::record::{Cursor, NodeId, Record};
use crate::study::analysis::Turn;

const PLIES_IN_A_VARIATION: usize = 10;
const PLIES_IN_A_COMMENT: usize = 4;

impl Report<'_> {
    /// A copy of the record with scores, marks and the better lines.
    pub fn annotated(&self) -> Record {
        let mut record = self.analysis.record.clone();
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", ANNOTATOR);
        }
        for line in &self.analysis.lines {
            let (root, standing) = (record.root(), self.analysis.standing_of(line));
            add_line(&mut record, root, &line.moves, &self.standing(standing));
        }
        self.analysis.turns().for_each(|turn| self.annotate(&mut record, &turn));
        for remark in self.overview() {
            add_once(&mut record, NodeId::ROOT, &remark);
        }
        record
    }

    fn overview(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.analysis.is_position() {
            let (tallies, language) = (self.tallies(), self.language);
            for side in Color::ALL {
                let figures =
                    tallies.iter().map(|it| format!("{} {}", it.label, it.figures[side.index()]));
                let figures = figures.collect::<Vec<_>>().join(language.pick(", ", "，"));
                remarks.push([language.side(side), language.pick(": ", "："), &figures].concat());
            }
        }
        remarks
            .extend([self.turning_point(), self.verdict(), self.shortfall()].into_iter().flatten());
        remarks
    }

    fn annotate(&self, record: &mut Record, turn: &Turn) {
        let node = turn.after.node();
        let mut remarks = Vec::new();
        if let Some(it) = turn.assessment {
            remarks.push(format!("[{}]", self.standing(it.after())));
            remarks.extend(self.fault(it).into_iter().chain(self.missed_mate(it)));
            if !it.is_best() {
                let line = self.line(turn.position(), &it.best.moves, PLIES_IN_A_COMMENT);
                let label = self.language.pick("Best: ", "最佳：");
                remarks.push(format!("{label}{line} [{}]", it.before()));
            }
            if it.is_faulted() {
                add_line(record, turn.before, &it.best.moves, &self.standing(it.before()));
            }
            // A move takes one sign, and the user's own comes first.
            let has_sign = record.glyphs(node).iter().any(|glyph| glyph.sign().is_some());
            if let Some(mark) = it.mark().filter(|_| !has_sign) {
                record.add_glyph(node, mark.glyph());
            }
        }
        remarks.extend(turn.class.map(|class| self.repetition(class)));
        add_once(record, node, &remarks.join(" "));
    }
}

/// Follows the moves that the record has already, and stops early if the record is full.
fn add_line(record: &mut Record, mut at: Cursor, moves: &[Move], standing: &str) {
    for (index, &mv) in moves.iter().take(PLIES_IN_A_VARIATION).enumerate() {
        let known = record.children(at).find(|&(child, _)| child == mv).map(|(_, next)| next);
        let Some(next) = known.or_else(|| record.play(&at, mv).ok()) else { return };
        if index == 0 {
            add_once(record, next.node(), &format!("[{standing}]"));
        }
        at = next;
    }
}

/// A record that is analysed again does not get the same remark twice.
fn add_once(record: &mut Record, node: NodeId, remark: &str) {
    if !record.comment(node).contains(remark) {
        record.add_comment(node, remark);
    }
}
