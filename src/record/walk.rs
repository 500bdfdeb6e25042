//! Visits a whole tree in the order in which a book prints it, without recursion.

use super::{NodeId, Record};
use crate::board::{Move, Position};

/// What [`Record::walk`] meets.
#[derive(Clone, Copy, Debug)]
pub enum Visit<'a> {
    /// A move, with the position in which it is played.
    Move(NodeId, Move, &'a Position),
    /// A variation begins: its first move replaces the last move of the enclosing line.
    Enter,
    /// The variation ends.
    Leave,
}

/// A line that waits while the alternatives to its last move are visited.
struct Fork {
    before: Position,
    played: (NodeId, Move),
    latest: NodeId,
}

impl Record {
    /// Hands `visit` every move, each followed by the variations that replace it.
    pub(crate) fn walk(&self, mut visit: impl FnMut(Visit<'_>)) {
        let mut forks: Vec<Fork> = Vec::new();
        let (mut position, mut last) = (*self.start(), NodeId::ROOT);
        loop {
            if let Some((node, mv)) = self.reply(last) {
                visit(Visit::Move(node, mv, &position));
                if self.alternative(node).is_none() {
                    position.play(mv);
                    last = node;
                    continue;
                }
                forks.push(Fork { before: position, played: (node, mv), latest: node });
            } else if !forks.is_empty() {
                visit(Visit::Leave);
            }

            let Some(fork) = forks.last_mut() else { return };
            position = fork.before;
            let (node, mv) = match self.alternative(fork.latest) {
                Some((node, mv)) => {
                    fork.latest = node;
                    visit(Visit::Enter);
                    visit(Visit::Move(node, mv, &position));
                    (node, mv)
                }
                None => {
                    let played = fork.played;
                    forks.pop();
                    played
                }
            };
            position.play(mv);
            last = node;
        }
    }
}
