//! A proof as a game record: every defence, each with its answer.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::board::{Move, Position};
use crate::record::Record;

/// Other programs can still open a record of this size.
const MOST_MOVES: usize = 20_000;

/// The words for where a line of the tree ends early.
pub struct TreeWords<'a> {
    pub transposition: &'a str,
    pub cut: &'a str,
}

/// `answer` gets the moves since the start, and what it last returned on that line beside its move.
/// It is not asked along the `main` line, where that number is the attacker's moves that remain.
/// The shallow defences come first, so that a tree that is too large loses only its depths.
pub(super) fn defence_tree(
    start: &Position,
    main: &[Move],
    words: &TreeWords,
    mut answer: impl FnMut(&[Move], &Position, u8) -> Option<(Move, u8)>,
) -> Record {
    let (mut record, mut seen) = (Record::new(*start), HashSet::new());
    let mut waiting = VecDeque::from([(record.root(), Vec::new(), 0)]);
    while let Some((at, mut path, left)) = waiting.pop_front() {
        let is_main = main.starts_with(&path) && path.len() < main.len();
        let found = match is_main {
            true => Some((main[path.len()], ((main.len() - path.len()) / 2) as u8)),
            false if record.move_count() + waiting.len() > MOST_MOVES => None,
            false => answer(&path, at.position(), left),
        };
        let played = found.and_then(|(mv, left)| Some((mv, left, record.play(&at, mv).ok()?)));
        let Some((mv, left, after)) = played else {
            record.add_comment(at.node(), words.cut);
            continue;
        };
        path.push(mv);
        let mut defences = after.position().legal_moves();
        if !seen.insert(after.position().key()) && !is_main && !defences.is_empty() {
            record.add_comment(after.node(), words.transposition);
            continue;
        }
        let first = main.get(path.len()).filter(|_| is_main);
        defences.sort_by_key(|defence| Some(defence) != first);
        for defence in defences {
            let Ok(next) = record.play(&after, defence) else { break };
            let entry = (next, [path.as_slice(), &[defence]].concat(), left);
            if Some(&defence) == first {
                waiting.push_front(entry)
            } else {
                waiting.push_back(entry)
            }
        }
    }
    record
}

/// Notes the attacker's moves in `tree` by their positions' keys. Earlier answers stay, so that
/// play cannot go back and forth between two proofs.
pub(super) fn add_answers(tree: &Record, answers: &mut HashMap<u64, Move>) {
    let mut waiting = vec![tree.root()];
    while let Some(at) = waiting.pop() {
        for (mv, after) in tree.children(at) {
            answers.entry(at.position().key()).or_insert(mv);
            waiting.extend(tree.children(after).map(|(_, next)| next));
        }
    }
}
