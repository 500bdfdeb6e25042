//! What the proof searches share: the nodes that they walk, the table and the budget.
//!
//! A shortest mate never repeats a position. So the history matters only through the positions that
//! may not stand again, and a proof can be shared by every path to its position. That fails where a
//! count of moves may end the game. There the nodes are *refereed*: each is known by its whole path,
//! and the game is asked about it.

use super::budget::{Budget, Paused};
use super::dfpn::Branches;
use super::length::{Length, MateBound, Scope};
use super::ordering::MoveOrdering;
use super::table::ProofTable;
use super::{Guide, Problem};
use crate::board::{Color, Move, MoveList, Position};
use crate::rules::Game;
use crate::search::Signals;

/// Sets the key of a root apart from that of its position, since not all its moves may be allowed.
const ROOT_SALTS: [u64; 2] = [0x6A09_E667_F3BC_C908, 0xBB67_AE85_84CA_A73B];
/// A position after a pass may be one that the rules would not let stand.
const PASS_SALT: u64 = 0x3C6E_F372_FE94_F82B;
const PATH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    pub key: u64,
    pub ply: usize,
    /// Whether a rule has ended the game here. A win by rule is not a mate.
    pub is_ruled: bool,
    is_refereed: bool,
}

impl Node {
    #[inline]
    pub fn is_attackers_turn(&self) -> bool {
        self.ply.is_multiple_of(2)
    }

    #[inline]
    pub fn key_after(&self, mv: Move) -> u64 {
        let path = if self.is_refereed { self.key.rotate_left(u32::BITS) } else { 0 };
        self.position.key_after(mv) ^ path.wrapping_mul(PATH_FACTOR)
    }

    /// What the other side could do if it were its turn. The side to move must not be in check.
    pub fn passed(&self) -> Self {
        let mut position = self.position;
        position.pass();
        let key = position.key() ^ PASS_SALT;
        Self { position, key, ply: self.ply + 1, is_refereed: false, ..*self }
    }
}

pub struct ProofSearch<'a> {
    pub table: &'a mut ProofTable,
    pub guide: Option<&'a mut dyn Guide>,
    pub scope: Scope,
    pub ordering: MoveOrdering,
    /// The positions above the proof-number search: the key of each, and whether it is a check.
    pub path: Vec<(u64, bool)>,
    /// Whether that search takes the defender's perpetual check for a mate. What it then stores holds
    /// only for one path, and proves nothing until it is checked.
    pub defender_must_vary: bool,
    /// The lists that finished nodes of that search have left, to be used again.
    pub spare_branches: Vec<Branches>,
    /// Numbers the proof-number searches that start afresh, by scope.
    pub attempts: [u8; 2],
    pub budget: Budget<'a>,
    /// Holds the path to the latest refereed node.
    game: Game,
    problem: &'a Problem<'a>,
    keys_seen_twice: Vec<u64>,
}

impl<'a> ProofSearch<'a> {
    pub fn new(table: &'a mut ProofTable, problem: &'a Problem, signals: &'a Signals) -> Self {
        Self {
            table,
            guide: None,
            scope: problem.scope,
            ordering: MoveOrdering::default(),
            path: Vec::new(),
            defender_must_vary: false,
            spare_branches: Vec::new(),
            attempts: [0; 2],
            budget: Budget::new(&problem.limits, signals),
            game: problem.game.clone(),
            problem,
            keys_seen_twice: problem.game.keys_seen_twice(),
        }
    }

    /// The root for a proof that holds wherever no count of moves ends the game. What is refuted
    /// from here is refuted under any rules.
    pub fn free_root(&self) -> Node {
        self.root(false)
    }

    /// The root for a proof of this length that holds under the rules.
    pub fn root_for(&self, length: Length) -> Node {
        self.root(self.needs_referee(length))
    }

    /// Whether a count of moves may end the game before a mate of this length.
    pub fn needs_referee(&self, length: Length) -> bool {
        2 * u32::from(length.saturating_sub(1)) >= self.problem.game.plies_to_any_count().max(1)
    }

    fn root(&self, is_refereed: bool) -> Node {
        let position = *self.problem.game.position();
        let key = position.key() ^ ROOT_SALTS[usize::from(is_refereed)];
        Node { position, key, ply: 0, is_ruled: false, is_refereed }
    }

    /// Makes a move. No other node of the ply of `parent`, or above, may have been made since it.
    #[inline(always)]
    pub fn child(&mut self, parent: &Node, mv: Move) -> Result<Node, Paused> {
        let position = self.position_after(parent, mv)?;
        let (key, is_ruled) = if parent.is_refereed {
            (parent.key_after(mv), self.ask_referee(parent, mv))
        } else {
            let is_drawn = position.attacking_pieces().is_empty() && position.has_legal_move();
            (position.key(), is_drawn || self.keys_seen_twice.contains(&position.key()))
        };
        Ok(Node { position, key, ply: parent.ply + 1, is_ruled, is_refereed: parent.is_refereed })
    }

    /// The node that `moves` lead to.
    pub fn walk(&mut self, root: &Node, moves: &[Move]) -> Result<Node, Paused> {
        moves.iter().try_fold(*root, |node, &mv| self.child(&node, mv))
    }

    /// The position after a move, for a look that goes no deeper. A mate there outranks any rule.
    #[inline(always)]
    pub fn position_after(&mut self, parent: &Node, mv: Move) -> Result<Position, Paused> {
        self.budget.spend()?;
        Ok(parent.position.after(mv))
    }

    #[inline(never)]
    fn ask_referee(&mut self, parent: &Node, mv: Move) -> bool {
        while self.game.plies() > self.problem.game.plies() + parent.ply {
            self.game.undo();
        }
        debug_assert_eq!(self.game.position(), &parent.position);
        self.game.push(mv);
        self.game.outcome().is_some() && self.game.position().has_legal_move()
    }

    /// The attacker's checks.
    #[inline]
    pub fn checks(&self, node: &Node) -> MoveList {
        let mut checks = node.position.checks();
        if node.ply == 0 {
            checks.retain(|mv| self.allows(node, *mv));
        }
        checks
    }

    /// The attacker's other moves, if they are in scope.
    pub fn quiet_moves(&self, node: &Node) -> MoveList {
        if self.scope == Scope::Checks {
            return MoveList::new();
        }
        let mut moves = node.position.legal_moves();
        moves.retain(|mv| !node.position.gives_check(*mv) && self.allows(node, *mv));
        moves
    }

    #[inline]
    pub fn allows(&self, node: &Node, mv: Move) -> bool {
        node.ply > 0 || self.problem.only.is_none_or(|only| only.contains(&mv))
    }

    /// What the table knows of a mate within `left`.
    #[inline]
    pub fn known(&self, node: &Node, left: Length) -> Option<MateBound> {
        self.table.get(node.key)?.bound(self.scope, left)
    }

    /// Stores a mate that took `nodes` to prove, with the attacker's move if it is his turn.
    #[inline]
    pub fn note_mate(&mut self, node: &Node, length: Length, best: Option<Move>, nodes: u64) {
        let entry = self.table.entry(node.key, nodes);
        if length <= entry.bounds(self.scope).most {
            entry.best = best.or(entry.best);
        }
        entry.learn(self.scope, MateBound::Mate(length));
    }

    /// Asks the CPU for the entries of the positions after `moves`.
    #[inline]
    pub fn prefetch(&self, node: &Node, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.table.prefetch(node.key_after(mv)));
    }

    pub fn attacker(&self) -> Color {
        self.problem.game.position().turn()
    }

    /// Runs `work` with the attacker held to `scope`.
    pub fn within<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }
}
