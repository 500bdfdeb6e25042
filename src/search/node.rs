//! The search of one node, as a list of steps.

use super::move_loop::Best;
use super::params::*;
use super::score::{self, MATE, Value};
use super::table::Entry;
use super::worker::{Searched, Worker};
use super::{Bound, history};
use crate::board::Move;

/// The place of a node in the tree. As a type, it costs nothing to ask about.
pub trait Kind {
    const IS_ROOT: bool = false;
    /// Whether the window is open, so that the node may join the principal variation.
    const IS_PV: bool = true;
}

pub struct Root;
pub struct Pv;
/// A node that only asks whether its score reaches a threshold.
pub struct Scout;

impl Kind for Root {
    const IS_ROOT: bool = true;
}

impl Kind for Pv {}

impl Kind for Scout {
    const IS_PV: bool = false;
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// Whether one of its moves is expected to reach beta.
    pub expects_cut: bool,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Move>,
}

impl Query {
    /// For the score, if it lies between `alpha` and `beta`.
    #[inline]
    pub fn window(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, expects_cut: false, excluded: None }
    }

    /// For whether the score reaches `beta`.
    #[inline]
    pub fn reaches(beta: Value, depth: i32, expects_cut: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, expects_cut, excluded: None }
    }
}

/// What is known of a node before any of its moves is searched.
pub struct Outlook {
    pub entry: Entry,
    /// The corrected evaluation; none in check.
    pub eval: Option<Value>,
    /// Whether the mover stands better than it did two plies ago.
    pub improving: bool,
    /// Whether the position is, or has been, on a principal variation.
    pub on_pv: bool,
    /// The move that brings a ruling on a repetition. It is quiet, and may win all the same, so it
    /// is searched first and nothing cuts the node short.
    pub closing_move: Option<Move>,
}

impl Worker<'_> {
    /// The score of the current position, or a bound on it that lies outside the window.
    #[inline]
    pub(super) fn search<K: Kind>(&mut self, query: Query) -> Searched {
        if query.depth > 0 {
            self.search_node::<K>(query)
        } else {
            self.quiesce::<K>(query.alpha, query.beta)
        }
    }

    fn search_node<K: Kind>(&mut self, mut query: Query) -> Searched {
        self.enter::<K>();
        if !K::IS_ROOT {
            if let Some(value) = self.end_of_line() {
                return Ok(value);
            }
            if let Some(value) = self.narrow_by_mate_distance(&mut query) {
                return Ok(value);
            }
        }

        self.extend_if_checked::<K>(&mut query);
        let outlook = self.size_up::<K>(&query);
        if !K::IS_PV && outlook.closing_move.is_none() {
            if self.is_answered_by(&outlook.entry, &query) {
                self.learn_from_hash_cut(&outlook.entry, &query);
                return Ok(outlook.entry.value);
            }
            if let Some(value) = self.prune_node(&query, &outlook)? {
                return Ok(value);
            }
        }
        self.reduce_if_unhashed::<K>(&mut query, &outlook);

        let best = self.search_moves::<K>(&query, &outlook)?;
        if self.saw_every_move::<K>(&query) {
            self.remember(&query, &outlook, best);
            self.correct_evaluation(&query, &outlook, best);
        }
        Ok(best.value)
    }

    /// A node that may join the principal variation starts with an empty line.
    #[inline]
    pub(super) fn enter<K: Kind>(&mut self) {
        if K::IS_PV {
            self.lines[self.ply].clear();
            self.selective_depth = self.selective_depth.max(self.ply);
        }
    }

    /// No line from here can beat a mate that has been found nearer the root.
    #[inline]
    fn narrow_by_mate_distance(&self, query: &mut Query) -> Option<Value> {
        query.alpha = query.alpha.max(self.mated());
        query.beta = query.beta.min(MATE - self.ply as Value - 1);
        (query.alpha >= query.beta).then_some(query.alpha)
    }

    /// The answer to a check costs no depth, or a side that is losing could check until its loss lay
    /// beyond the horizon. Counter-checks and long lines are left out, to keep the tree small.
    #[inline]
    fn extend_if_checked<K: Kind>(&self, query: &mut Query) {
        if !K::IS_ROOT
            && self.position().in_check()
            && self.selective
            && query.excluded.is_none()
            && self.frame_back(1).eval.is_some()
            && (self.ply as i32) < check_max_ply_factor() * self.root_depth
        {
            query.depth += 1;
        }
    }

    /// Exact mode takes no score from a deeper search: it would be better, but not the same.
    #[inline]
    fn is_answered_by(&self, entry: &Entry, query: &Query) -> bool {
        let is_deep_enough =
            entry.depth == query.depth || entry.depth > query.depth && self.selective;
        is_deep_enough && entry.decides(query.beta)
    }

    /// A quiet move whose stored score reaches beta has done as well as one that was searched.
    #[inline]
    fn learn_from_hash_cut(&mut self, entry: &Entry, query: &Query) {
        let Some(mv) = entry.best.filter(|_| entry.value >= query.beta) else { return };
        let (position, context) = (self.game.position(), self.context());
        // The entry may be that of another position, with no piece to make its move.
        if position.piece_at(mv.from()).is_some() && !position.is_capture(mv) {
            let bonus = history::bonus(query.depth) * history_hash_cut_percent() / 100;
            self.memory.history.reward(position, context, mv, bonus);
        }
    }

    /// With a move excluded, the node is already evaluated, and its hash entry does not apply.
    #[inline]
    fn size_up<K: Kind>(&mut self, query: &Query) -> Outlook {
        let mut entry = Entry::default();
        if query.excluded.is_none() {
            // The net goes first, while the hash entry is still on its way from memory.
            self.frame_mut().eval = (!self.position().in_check()).then(|| self.evaluate());
            entry = self.probe();
        }
        self.clear_cuts_below();
        let eval = self.frame().eval;
        let improving = eval > self.frame_back(2).eval;
        Outlook {
            entry,
            eval,
            improving,
            on_pv: K::IS_PV || entry.on_pv,
            closing_move: self.game.closing_move(),
        }
    }

    /// A node that matters would have a hash move by now. A shallower search will find it one.
    #[inline]
    fn reduce_if_unhashed<K: Kind>(&self, query: &mut Query, outlook: &Outlook) {
        let should_have_one =
            (K::IS_PV || query.expects_cut) && !K::IS_ROOT && query.excluded.is_none();
        if self.selective
            && should_have_one
            && outlook.entry.best.is_none()
            && query.depth >= unhashed_min_depth()
        {
            query.depth -= 1;
        }
    }

    /// Draws a `value` that has reached `beta` back towards it, the more the shallower its search.
    #[inline]
    pub(super) fn temper(&self, value: Value, beta: Value, depth: i32) -> Value {
        if !self.selective || score::is_decisive(value) || score::is_decisive(beta) {
            return value;
        }
        value - (value - beta) / (depth.max(1) + 1)
    }

    /// Only then is the result a fact about the position.
    #[inline]
    fn saw_every_move<K: Kind>(&self, query: &Query) -> bool {
        query.excluded.is_none() && (!K::IS_ROOT || self.root_moves.admits_all())
    }

    #[inline]
    fn remember(&self, query: &Query, outlook: &Outlook, Best { value, mv }: Best) {
        let bound = Some(Bound::of(value, query.alpha, query.beta));
        self.store(Entry { best: mv, bound, value, depth: query.depth, on_pv: outlook.on_pv });
    }

    /// Learns from the gap between the result and the evaluation, unless tactics explain it.
    #[inline]
    fn correct_evaluation(&mut self, query: &Query, outlook: &Outlook, Best { value, mv }: Best) {
        let Some(eval) = outlook.eval else { return };
        let position = self.game.position();
        let is_tactical = score::is_decisive(value) || mv.is_some_and(|mv| position.is_capture(mv));
        let may_be_right = match Bound::of(value, query.alpha, query.beta) {
            Bound::Upper => eval < value,
            Bound::Lower => eval >= value,
            Bound::Exact => false,
        };
        if !is_tactical && !may_be_right {
            let last_move = self.frame_back(1).played;
            self.memory.corrections.learn(position, last_move, value - eval, query.depth);
        }
    }
}
