//! Every number of the search, each with the range in which it makes sense.
//!
//! Margins are in the net's units. Reductions are in [`PLY`]ths of a ply.

pub const PLY: i32 = 1024;

macro_rules! parameters {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {$(
        pub const $name: i32 = $value;
        const _: () = assert!(matches!($name, $least..=$most));
    )*};
}

parameters! {
    // The worth of pieces in an exchange.
    PAWN_VALUE = 120 in 50..=300;
    CROSSED_PAWN_VALUE = 220 in 100..=500;
    GUARD_VALUE = 250 in 100..=500;
    HORSE_VALUE = 700 in 400..=1200;
    CANNON_VALUE = 700 in 400..=1200;
    ROOK_VALUE = 1400 in 900..=2500;

    // Aspiration windows.
    ASPIRATION_MIN_DEPTH = 4 in 2..=8;
    ASPIRATION_WINDOW = 13 in 8..=80;
    ASPIRATION_SCORE_DIVISOR = 32 in 8..=256;
    ASPIRATION_GROWTH_PERCENT = 150 in 120..=250;
    ASPIRATION_MAX_REDUCTION = 2 in 0..=4;

    // The hash table, in plies: what an entry loses of its worth with each search, and how much
    // deeper an entry of this search may be and still give way to a bound on its own position.
    HASH_AGING = 4 in 1..=16;
    HASH_REPLACEMENT_SLACK = 3 in 0..=8;

    // Near the move limit, stored scores are not trusted and the evaluation fades.
    HASH_LIMIT_GUARD = 10 in 0..=30;
    LIMIT_FADE_PERCENT = 50 in 0..=100;

    // Reverse futility and razoring.
    REVERSE_FUTILITY_MAX_DEPTH = 9 in 3..=14;
    REVERSE_FUTILITY_MARGIN = 66 in 40..=250;
    REVERSE_FUTILITY_IMPROVING = 30 in 0..=200;
    RAZOR_MAX_DEPTH = 3 in 0..=6;
    RAZOR_MARGIN = 450 in 150..=900;

    // Null move.
    NULL_MIN_DEPTH = 2 in 1..=5;
    NULL_REDUCTION = 4 in 2..=6;
    NULL_DEPTH_DIVISOR = 3 in 2..=8;
    NULL_EVAL_DIVISOR = 250 in 100..=600;
    NULL_EVAL_MAX_REDUCTION = 3 in 0..=6;

    // A node without a hash move is searched less deeply.
    UNHASHED_MIN_DEPTH = 3 in 2..=8;

    // Pruning of single moves.
    LATE_MOVE_BASE = 8 in 1..=10;
    LATE_MOVE_NOT_IMPROVING_DIVISOR = 2 in 1..=4;
    FUTILITY_MAX_DEPTH = 7 in 2..=12;
    FUTILITY_BASE = 110 in 40..=400;
    FUTILITY_MARGIN = 165 in 40..=300;
    HISTORY_PRUNING_MAX_DEPTH = 4 in 0..=8;
    HISTORY_PRUNING_MARGIN = 5000 in 500..=8000;
    QUIET_EXCHANGE_MARGIN = 70 in 10..=120;
    CAPTURE_EXCHANGE_MARGIN = 260 in 50..=500;
    CHECK_EXCHANGE_MAX_DEPTH = 2 in 0..=6;
    CHECK_EXCHANGE_MARGIN = 500 in 100..=1000;

    // Singular extensions.
    SINGULAR_MIN_DEPTH = 6 in 4..=10;
    SINGULAR_DEPTH_SLACK = 3 in 1..=5;
    SINGULAR_DEPTH_DIVISOR = 2 in 2..=4;
    SINGULAR_MAX_PLY_FACTOR = 2 in 1..=4;
    SINGULAR_MARGIN = 2 in 1..=6;
    DOUBLE_EXTENSION_MARGIN = 24 in 0..=100;

    // Late move reductions.
    REDUCTION_MIN_DEPTH = 2 in 2..=4;
    REDUCTION_BASE = 1100 in 0..=1500;
    REDUCTION_SLOPE = 430 in 250..=700;
    REDUCTION_OF_CAPTURE = -700 in -2048..=0;
    REDUCTION_OF_CHECK = -1024 in -2048..=0;
    REDUCTION_OF_EVASION = -800 in -2048..=0;
    REDUCTION_ON_PV = -1100 in -2048..=0;
    REDUCTION_AT_CUT_NODE = 1280 in 0..=2560;
    REDUCTION_NOT_IMPROVING = 600 in 0..=1536;
    REDUCTION_AFTER_HASH_CAPTURE = 768 in 0..=1536;
    REDUCTION_AFTER_REFUTATIONS = 900 in 0..=1536;
    REDUCTION_MIN_REFUTATIONS = 3 in 1..=8;
    REDUCTION_HISTORY_DIVISOR = 14 in 4..=32;

    // A reduced move that beats alpha is searched again, a ply less or more by its lead on the best.
    SHALLOWER_LEAD = 7 in 0..=30;
    DEEPER_LEAD = 35 in 10..=120;
    DEEPER_LEAD_PER_PLY = 2 in 0..=8;

    // Between these depths, a move that raises alpha takes a ply from those that follow.
    RAISED_MIN_DEPTH = 3 in 2..=6;
    RAISED_MAX_DEPTH = 13 in 6..=20;

    // Quiescence.
    QUIESCENCE_FUTILITY = 300 in 50..=600;
    QUIESCENCE_EXCHANGE_FLOOR = -50 in -200..=0;

    // Move ordering.
    HISTORY_LIMIT = 16384 in 4096..=32767;
    HISTORY_BONUS_SLOPE = 650 in 100..=1000;
    HISTORY_BONUS_OFFSET = 150 in 0..=400;
    HISTORY_BONUS_MAX = 3000 in 800..=4000;
    HISTORY_MAX_FINED = 32 in 8..=128;
    CHECK_BONUS = 13000 in 0..=30000;
    VICTIM_WEIGHT = 16 in 4..=32;
    GOOD_CAPTURE_HISTORY_DIVISOR = 64 in 16..=256;

    // The policy.
    POLICY_MIN_DEPTH = 1 in 1..=99;
    POLICY_WEIGHT = 16 in 0..=64;
    POLICY_CHECK_BONUS = 4000 in 0..=30000;
    POLICY_USUAL_DOUBT = 400 in 0..=1500;
    REDUCTION_BY_DOUBT = 0 in 0..=1024;
    POLICY_PRUNING_BASE = 30000 in 0..=30000;
    POLICY_PRUNING_MARGIN = 200 in 0..=1000;
    POLICY_PRUNING_HISTORY_DIVISOR = 24 in 4..=128;

    // Correction of the evaluation by what searches of like positions found.
    CORRECTION_LIMIT = 1024 in 256..=4096;
    CORRECTION_RATE_DIVISOR = 8 in 2..=32;
    CORRECTION_MAX_STEP = 256 in 64..=1024;
    CORRECTION_DIVISOR = 26 in 4..=64;

    // The share of the target time that a move gets, by how settled the search is.
    PACE_MIN_DEPTH = 5 in 1..=10;
    PACE_EFFORT_BASE_PERCENT = 210 in 150..=280;
    PACE_EFFORT_SLOPE_PERCENT = 150 in 50..=200;
    PACE_UNSTABLE_PERCENT = 135 in 100..=200;
    PACE_STABILITY_STEP_PERCENT = 9 in 0..=15;
    PACE_MAX_STABILITY = 6 in 1..=8;
    PACE_DROP_DIVISOR = 250 in 50..=1000;
    PACE_MAX_DROP_PERCENT = 50 in 0..=100;

    // A mate is taken as the shortest once the depth is so many times its length, and more.
    SETTLED_MATE_FACTOR = 2 in 1..=4;
    SETTLED_MATE_MARGIN = 8 in 0..=20;
}
