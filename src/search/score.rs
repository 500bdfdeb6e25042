//! Scores, and the bands that keep mates, wins by rule, wins by table and evaluations apart.

use super::MAX_PLY;

/// A score for the side to move, as the search computes with it.
pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(crate) const MAX_EVAL: Value = 9_999;
pub(super) const TABLE_WIN: Value = 15_000;
pub(super) const RULE_WIN: Value = 20_000;
pub(super) const MATE: Value = 30_000;
pub(super) const INFINITE: Value = MATE + 1;

/// Distances that are read from the hash table add up, so a band is wider than one search is deep.
const BAND_WIDTH: Value = 8 * MAX_PLY as Value;

/// What the net makes of an extra horse in the middlegame. It anchors the printed scales.
pub(super) const HORSE: Value = 525;

/// Whether the value is a win or a loss, by mate, by rule or by table.
#[inline]
pub(crate) fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

#[inline]
pub(super) fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}

#[inline]
pub(super) fn is_mate(value: Value) -> bool {
    value.abs() > MATE - BAND_WIDTH
}

/// For either side.
pub(crate) fn is_table_win(value: Value) -> bool {
    matches!(Score(value).kind(), ScoreKind::Table { .. })
}

/// A table's win, whose next capture or mate is so many plies away.
pub(super) fn table_win(plies: u32) -> Value {
    TABLE_WIN - plies.min(BAND_WIDTH as u32 - 1) as Value
}

/// The plies to a mate, or to the capture that leads into a table; 0 for any other value.
#[inline]
pub(super) fn plies_of_line(value: Value) -> u32 {
    match is_decisive(value).then(|| Score(value).kind()) {
        Some(ScoreKind::Mate { plies, .. }) => plies,
        Some(ScoreKind::Table { .. }) => TABLE_WIN.abs_diff(value.abs()),
        _ => 0,
    }
}

/// Moves the origin of a win or loss so many plies towards it; a negative number moves it back.
#[inline]
pub(super) fn shifted(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

/// What a search makes of a position for the side to move. A higher score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) Value);

/// The bands of a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreKind {
    /// One side is left without a move, by checkmate or stalemate.
    Mate {
        /// Whether the side to move wins.
        wins: bool,
        /// The distance to the end.
        plies: u32,
    },
    /// One side loses by a rule on repetition.
    Rule {
        /// Whether the side to move wins.
        wins: bool,
        /// The distance to the ruling.
        plies: u32,
    },
    /// An endgame table shows that one side wins, but not how soon.
    Table {
        /// Whether the side to move wins.
        wins: bool,
    },
    /// Nothing is decided; see [`Score::centipawns`].
    Evaluation,
}

impl Score {
    /// A draw, or a level position.
    pub const DRAW: Self = Self(DRAW);
    /// The side to move has no move.
    pub(crate) const MATED: Self = Self(-MATE);

    /// An output of the net.
    pub(crate) fn of_net(output: i32) -> Self {
        Self(output.clamp(-MAX_EVAL, MAX_EVAL))
    }

    /// The side to move mates in so many plies.
    pub(crate) fn mating(plies: u32) -> Self {
        Self(MATE - plies as Value)
    }

    /// The same result, counted from the position before.
    pub(crate) fn one_ply_earlier(self) -> Self {
        Self(shifted(self.0, -1))
    }

    /// The band of this score.
    pub fn kind(self) -> ScoreKind {
        let wins = self.0 > 0;
        if is_mate(self.0) {
            ScoreKind::Mate { wins, plies: MATE.abs_diff(self.0.abs()) }
        } else if self.0.abs() > RULE_WIN - BAND_WIDTH {
            ScoreKind::Rule { wins, plies: RULE_WIN.abs_diff(self.0.abs()) }
        } else if is_decisive(self.0) {
            ScoreKind::Table { wins }
        } else {
            ScoreKind::Evaluation
        }
    }

    /// Like [`centipawns`](Self::centipawns), on a scale where a horse is about `horse`.
    pub(crate) fn scaled(self, horse: u16) -> i32 {
        if is_decisive(self.0) {
            self.0
        } else {
            (self.0 * Value::from(horse) / HORSE).clamp(-MAX_EVAL, MAX_EVAL)
        }
    }

    /// One number for any band: an evaluation is within 10000, with a pawn at about 100; a win by
    /// table is 15000 less the plies to a capture, one by rule is 20000 less its plies, and a mate 30000 less its plies.
    pub fn centipawns(self) -> i32 {
        const HORSE_IN_CENTIPAWNS: u16 = 400;
        self.scaled(HORSE_IN_CENTIPAWNS)
    }

    /// The score in the net's own units, which may change from release to release.
    pub(crate) fn raw(self) -> i32 {
        self.0
    }
}

impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
