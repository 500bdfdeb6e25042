//! Every number of the search, each with the range in which it makes sense.
//!
//! Margins are in the net's units. Reductions are in [`PLY`]ths of a ply.

pub const PLY: i32 = 1024;

macro_rules! fixed {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {$(
        pub const $name: i32 = $value;
        const _: () = assert!(matches!($name, $least..=$most));
    )*};
}

/// These are constants too, except in a build with the feature `tune`.
macro_rules! tunable {
    ($($name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        $(const _: () = assert!(matches!($value, $least..=$most));)*

        $(
            #[cfg(not(feature = "tune"))]
            pub const fn $name() -> i32 {
                $value
            }
        )*

        #[cfg(feature = "tune")]
        super::tunables::tunables!($($name = $value in $least..=$most;)*);
    };
}

fixed! {
    // The worth of pieces in an exchange.
    PAWN_VALUE = 120 in 50..=300;
    CROSSED_PAWN_VALUE = 220 in 100..=500;
    GUARD_VALUE = 250 in 100..=500;
    HORSE_VALUE = 700 in 400..=1200;
    CANNON_VALUE = 700 in 400..=1200;
    ROOK_VALUE = 1400 in 900..=2500;

    // The hash table, in plies: what an entry loses of its worth with each search, and how much
    // deeper an entry of this search may be and still give way to a bound on its own position.
    TT_AGING = 4 in 1..=16;
    TT_REPLACEMENT_SLACK = 3 in 0..=8;

    // The sizes of the histories.
    HISTORY_LIMIT = 16384 in 4096..=32767;
    HISTORY_MAX_PENALISED = 32 in 8..=128;
    CORRECTION_LIMIT = 1024 in 256..=4096;

    // Near the move limit, stored scores are not trusted and the evaluation fades.
    TT_MOVE_LIMIT_GUARD = 10 in 0..=30;
    LIMIT_FADE_PERCENT = 50 in 0..=100;

    // The share of the target time that a move gets, by how settled the search is.
    TIME_MIN_DEPTH = 5 in 1..=10;
    TIME_EFFORT_BASE_PERCENT = 210 in 150..=280;
    TIME_EFFORT_SLOPE_PERCENT = 150 in 50..=200;
    TIME_UNSTABLE_PERCENT = 135 in 100..=200;
    TIME_STABILITY_STEP_PERCENT = 9 in 0..=15;
    TIME_MAX_STABILITY = 6 in 1..=8;
    TIME_DROP_DIVISOR = 250 in 50..=1000;
    TIME_MAX_DROP_PERCENT = 50 in 0..=100;

    // A mate is taken as the shortest once the depth is so many times its length, and more.
    SETTLED_MATE_FACTOR = 2 in 1..=4;
    SETTLED_MATE_MARGIN = 8 in 0..=20;
}

tunable! {
    // Aspiration windows.
    aspiration_min_depth = 4 in 2..=8;
    aspiration_window = 13 in 4..=40;
    aspiration_score_divisor = 20 in 8..=64;
    aspiration_growth_percent = 150 in 120..=250;
    aspiration_max_reduction = 2 in 0..=4;

    // Reverse futility and razoring.
    reverse_futility_max_depth = 9 in 3..=14;
    reverse_futility_margin = 76 in 20..=160;
    reverse_futility_improving = 24 in 0..=120;
    razor_max_depth = 3 in 0..=6;
    razor_margin = 450 in 150..=900;

    // Null move.
    null_min_depth = 2 in 1..=5;
    null_reduction = 4 in 2..=6;
    null_depth_divisor = 2 in 1..=5;
    null_eval_divisor = 210 in 100..=600;
    null_eval_max_reduction = 3 in 0..=6;

    // A node without a hash move is searched less deeply.
    iir_min_depth = 3 in 2..=8;

    // Pruning of single moves.
    late_move_base = 8 in 2..=16;
    late_move_not_improving_divisor = 2 in 1..=4;
    futility_max_depth = 7 in 2..=12;
    futility_base = 60 in -100..=250;
    futility_margin = 165 in 40..=300;
    futility_history_divisor = 256 in 64..=512;
    capture_futility_max_depth = 5 in 0..=9;
    capture_futility_base = 150 in 0..=400;
    capture_futility_margin = 130 in 40..=300;
    history_pruning_max_depth = 3 in 0..=8;
    history_pruning_margin = 5000 in 1000..=10000;
    quiet_see_margin = 70 in 10..=120;
    capture_see_margin = 260 in 50..=500;
    check_see_max_depth = 2 in 0..=6;
    check_see_margin = 500 in 100..=1000;

    // Check extensions.
    check_max_ply_factor = 2 in 0..=4;

    // Singular extensions.
    singular_min_depth = 6 in 4..=10;
    singular_depth_slack = 3 in 1..=5;
    singular_depth_divisor = 2 in 2..=4;
    singular_max_ply_factor = 2 in 1..=4;
    singular_margin = 2 in 1..=6;
    double_extension_margin = 24 in 0..=100;

    // Late move reductions.
    reduction_min_depth = 2 in 2..=4;
    reduction_base = 1100 in 0..=2200;
    reduction_slope = 455 in 100..=800;
    reduction_of_capture = -700 in -2048..=0;
    reduction_of_check = -1024 in -2048..=0;
    reduction_of_evasion = -800 in -2048..=0;
    reduction_on_pv = -1100 in -2048..=0;
    reduction_at_cut_node = 1280 in 0..=2560;
    reduction_not_improving = 600 in 0..=1536;
    reduction_after_tt_capture = 768 in 0..=1536;
    reduction_after_cutoffs = 800 in 0..=1536;
    reduction_min_cutoffs = 3 in 1..=8;
    reduction_history_divisor = 14 in 4..=32;

    // A reduced move that beats alpha is searched again, a ply less or more by its lead on the best.
    shallower_lead = 8 in 0..=30;
    deeper_lead = 39 in 10..=120;
    deeper_lead_per_ply = 2 in 0..=8;

    // Between these depths, a move that raises alpha takes a ply from those that follow.
    raised_min_depth = 3 in 2..=6;
    raised_max_depth = 13 in 6..=20;

    // Quiescence.
    quiescence_futility = 340 in 50..=600;
    quiescence_max_captures = 2 in 1..=4;
    quiescence_see_floor = -50 in -200..=0;
    mate_in_one_nodes = 400 in 0..=4000;

    // Move ordering.
    history_bonus_slope = 760 in 100..=1400;
    history_bonus_offset = 125 in 0..=400;
    history_bonus_max = 3000 in 1000..=6000;
    history_malus_percent = 120 in 40..=220;
    history_tt_cutoff_percent = 50 in 0..=150;
    history_butterfly_sixteenths = 12 in 0..=24;
    check_bonus = 13000 in 0..=30000;
    victim_weight = 16 in 4..=32;
    good_capture_history_divisor = 64 in 16..=256;

    // The policy.
    policy_min_depth = 2 in 1..=4;
    policy_weight = 30 in 0..=80;
    policy_check_bonus = 4000 in 0..=24000;
    policy_usual_logit_gap = 450 in 0..=1200;
    reduction_by_logit_gap = 470 in 0..=1200;
    policy_pruning_base = 800 in 0..=2000;
    policy_pruning_margin = 200 in 0..=700;
    policy_pruning_history_divisor = 32 in 8..=96;

    // Correction of the evaluation by what searches of like positions found.
    correction_rate_divisor = 4 in 1..=12;
    correction_max_step = 210 in 64..=512;
    correction_divisor = 30 in 4..=64;
}
