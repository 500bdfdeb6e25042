//! Takes an earlier analysis out of a record, and leaves all that is the user's.

use super::remark;
use super::remark::Addition;
use crate::record::{Cursor, NodeId, Record, TreeError};

/// A copy without our remarks, signs and lines. A line stays if the user has built on it.
pub(crate) fn strip_annotations(record: &Record) -> Result<Record, TreeError> {
    let mut copy = Record::new(*record.start());
    (copy.tags, copy.result) = (record.tags.clone(), record.result);
    let mut waiting = vec![(record.root(), copy.root())];
    while let Some((at, copy_at)) = waiting.pop() {
        copy_own_notes(record, at.node(), &mut copy, copy_at.node());
        for (mv, next) in record.children(at).filter(|&(_, next)| !is_our_line(record, next)) {
            waiting.push((next, copy.play(&copy_at, mv)?));
        }
    }
    Ok(copy)
}

fn copy_own_notes(record: &Record, node: NodeId, copy: &mut Record, copy_node: NodeId) {
    let (comment, additions) = remark::split(record.comment(node));
    let (mut comment, mut glyphs) = (comment.as_str(), record.glyphs(node).to_vec());
    for addition in additions {
        let Addition::Sign(ours) = addition else { continue };
        if glyphs.contains(&ours) {
            glyphs.retain(|&glyph| glyph != ours);
        } else if let Some((_, rest)) = remark::leading_sign(comment).filter(|it| it.0 == ours) {
            comment = rest;
        }
    }
    copy.add_comment(copy_node, comment);
    glyphs.into_iter().for_each(|glyph| copy.add_glyph(copy_node, glyph));
}

/// Whether a line of ours begins at `at`, with no move, mark or word of the user's in it.
fn is_our_line(record: &Record, mut at: Cursor) -> bool {
    let (mut comment, additions) = remark::split(record.comment(at.node()));
    let [Addition::Line(plies)] = additions[..] else { return false };
    for _ in 0..plies {
        if !comment.trim().is_empty() || !record.glyphs(at.node()).is_empty() {
            return false;
        }
        let mut replies = record.children(at);
        match (replies.next(), replies.next()) {
            (None, _) => return true,
            (Some((_, next)), None) => (at, comment) = (next, record.comment(next.node()).into()),
            _ => return false,
        }
    }
    false
}
