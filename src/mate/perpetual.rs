//! Proves a win as the classical books count it: the defender is mated, or can put that off only by
//! checking for ever, which the rules forbid.
//!
//! The proof-number search suggests a move for each position. That is a proof once the graph of all
//! play against those moves has no cycle but the defender's perpetual checks.

use std::collections::HashMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::budget::Paused;
use super::proof_search::{Node, ProofSearch};
use super::tree::defence_tree;
use super::{MAX_LENGTH, Scope, TreeWords};
use crate::board::{Move, Position};
use crate::record::Record;

const FIRST_SLICE: u64 = 10_000;
const LAST_SLICE: u64 = 5_000_000;
const MOST_FAILURES: u32 = 3;
/// This bounds the memory of the graph.
const MOST_POSITIONS: usize = 300_000;

/// A way to win against every defence, if no move limit applies.
pub struct Win {
    /// Up to the first perpetual check, and then on to a mate.
    pub line: Vec<Move>,
    /// The attacker's move in each position, by its key.
    moves: HashMap<u64, Move>,
}

impl Win {
    pub fn tree(&self, start: &Position, words: &TreeWords) -> Record {
        defence_tree(start, &self.line, words, |_, at, _| Some((*self.moves.get(&at.key())?, 0)))
    }
}

/// A position with the attacker to move.
struct Attack {
    node: Node,
    mv: Move,
    /// The position before, and the defence that first led here from it.
    arrival: Option<(NodeIndex, Move)>,
}

/// An edge is a move of the attacker and a defence, which is its weight.
type Play = DiGraph<Attack, Move>;

impl ProofSearch<'_> {
    pub(super) fn prove_win(&mut self) -> Option<Win> {
        self.defender_must_vary = true;
        let (root, mut slice, mut failures) = (self.free_root(), FIRST_SLICE, 0);
        while failures < MOST_FAILURES && !self.budget.is_exhausted() {
            if let (Some(guide), Scope::All) = (&mut self.guide, self.scope) {
                self.budget.nodes += guide.explore(slice / 2);
            }
            self.budget.grant(slice);
            match self.dfpn(&root, MAX_LENGTH) {
                Ok(Some(_)) => {
                    self.budget.grant(u64::MAX);
                    let play = self.all_play(root).ok()??;
                    let first_cycle = first_cycle_if_sound(&play)?;
                    return Some(self.win_of(&play, first_cycle));
                }
                Ok(None) => failures += 1,
                Err(Paused) => slice = (slice + slice / 2).min(LAST_SLICE),
            }
        }
        None
    }

    /// None if some defence leads to a position without a winning move.
    fn all_play(&mut self, root: Node) -> Result<Option<Play>, Paused> {
        let Some(mv) = self.winning_move(&root)? else { return Ok(None) };
        let mut play = Play::new();
        let first = play.add_node(Attack { node: root, mv, arrival: None });
        let mut known = HashMap::from([(root.position.key(), first)]);
        for from in (0..).map(NodeIndex::new) {
            let Some(&Attack { node, mv, .. }) = play.node_weight(from) else { break };
            let between = self.child(&node, mv)?;
            for defence in between.position.legal_moves() {
                let mut node = self.child(&between, defence)?;
                if between.is_ruled || node.is_ruled || play.node_count() > MOST_POSITIONS {
                    return Ok(None);
                }
                // Any even ply will do, and a low one leaves room for a search below it.
                node.ply = 2;
                let to = match known.get(&node.position.key()) {
                    Some(&to) => to,
                    None => {
                        let Some(mv) = self.winning_move(&node)? else { return Ok(None) };
                        play.add_node(Attack { node, mv, arrival: Some((from, defence)) })
                    }
                };
                known.insert(node.position.key(), to);
                play.add_edge(from, to, defence);
            }
        }
        Ok(Some(play))
    }

    fn winning_move(&mut self, node: &Node) -> Result<Option<Move>, Paused> {
        let stored = |search: &Self| {
            let entry = search.table.get(node.key).filter(|it| it.bounds(search.scope).has_mate());
            entry?.best.filter(|&mv| node.position.is_legal(mv))
        };
        if let Some(mv) = self.mate_at_once(node)?.1.or_else(|| stored(self)) {
            return Ok(Some(mv));
        }
        self.dfpn(node, MAX_LENGTH)?;
        Ok(stored(self))
    }

    fn win_of(&self, play: &Play, first_cycle: NodeIndex) -> Win {
        let (mut line, mut at) = (Vec::new(), first_cycle);
        while let Some((before, defence)) = play[at].arrival {
            line.splice(..0, [play[before].mv, defence]);
            at = before;
        }
        let mut seen = vec![first_cycle];
        while let Some(&at) = seen.last() {
            line.push(play[at].mv);
            let resistance = |to: NodeIndex| {
                let node = &play[to].node;
                let length = self.table.get(node.key).map(|it| it.bounds(self.scope).most);
                (!node.position.in_check(), length.filter(|&it| it <= MAX_LENGTH))
            };
            let fresh = play.edges(at).filter(|edge| !seen.contains(&edge.target()));
            let Some(edge) = fresh.max_by_key(|edge| resistance(edge.target())) else { break };
            line.push(*edge.weight());
            seen.push(edge.target());
        }
        Win { line, moves: play.node_weights().map(|it| (it.node.position.key(), it.mv)).collect() }
    }
}

/// The earliest position on a cycle, or the start. None unless the defender always checks on each
/// cycle, and the attacker does not.
fn first_cycle_if_sound(play: &Play) -> Option<NodeIndex> {
    let position = |at: NodeIndex| -> &Position { &play[at].node.position };
    let on_cycles =
        Vec::from_iter(kosaraju_scc(play).into_iter().filter(|it| it.len() > 1).flatten());
    let gives_check = |at, attack: &Attack| position(at).gives_check(attack.mv).then_some(());
    let checking = play.filter_map(gives_check, |_, _| Some(()));
    let is_sound = on_cycles.iter().all(|&at| position(at).in_check())
        && kosaraju_scc(&checking).iter().all(|it| it.len() == 1);
    is_sound.then(|| on_cycles.into_iter().min().unwrap_or_default())
}
