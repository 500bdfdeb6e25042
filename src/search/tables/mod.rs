//! Endgame tables in the search: within the tree here, and at the [`root`].

pub(super) mod root;

use std::sync::atomic::Ordering::Relaxed;

use super::node::{NodeType, Query};
use super::score::{DRAW, TABLE_WIN, Value};
use super::worker::{SearchResult, Worker};
use crate::board::PieceKind;
use crate::tables::{TableResult, Tables};

const BARE_DRAW_DIVISOR: Value = 8;

impl Worker<'_> {
    /// The score that the tables give, just after a capture. Only there is the count towards the
    /// move limit known to be 0, and no repetition under way.
    #[inline]
    pub fn probe_tables(&self) -> Option<Value> {
        let position = self.position();
        let tables = self
            .tables
            .filter(|it| position.plies_since_capture() == 0 && it.may_have(position))?;
        self.look_up(tables)
    }

    #[inline(never)]
    fn look_up(&self, tables: &Tables) -> Option<Value> {
        let result = tables.result_after_capture(self.position(), self.game.rules())?;
        self.shared.table_hits.fetch_add(1, Relaxed);
        let win = TABLE_WIN - self.ply as Value;
        Some([-win, DRAW, win][result as usize])
    }

    /// A table's win is only a bound, as a mate scores higher. The node is searched if that matters.
    #[inline(never)]
    pub fn search_known<N: NodeType>(&mut self, known: Value, query: Query) -> SearchResult {
        if known > DRAW && known < query.beta {
            Ok(self.search_node::<N>(query)?.max(known))
        } else if known < DRAW && known > query.alpha {
            Ok(self.search_node::<N>(query)?.min(known))
        } else {
            self.enter::<N>();
            Ok(known)
        }
    }

    /// A lone rook, horse or pawn that could not win without its own guards seldom wins with them.
    /// It sometimes does, so this only scales the evaluation.
    #[inline]
    pub fn scale_bare_draw(&self, value: Value) -> Value {
        let is_lone = self.position().attacking_pieces().without_first().is_empty();
        if is_lone && self.is_bare_draw() { value / BARE_DRAW_DIVISOR } else { value }
    }

    #[inline(never)]
    fn is_bare_draw(&self) -> bool {
        let mut bare = *self.position();
        let attacker = bare.attacking_pieces() & !bare.kind(PieceKind::Cannon);
        let owner = attacker.first().and_then(|point| bare.piece_at(point)).map(|it| it.color());
        let (Some(tables), Some(owner)) = (self.tables, owner) else { return false };
        let guards = bare.side(owner) & !attacker & !bare.kind(PieceKind::King);
        guards.for_each(|point| bare.remove(point));
        // Without the guards the kings may face each other.
        bare.checkers_of(!bare.turn()).is_empty()
            && !bare.checkers().intersects(bare.kind(PieceKind::King))
            && tables.result_after_capture(&bare, self.game.rules()) == Some(TableResult::Draw)
    }
}
