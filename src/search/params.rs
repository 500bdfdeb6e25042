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

    // Near the move limit, stored scores are not trusted.
    TT_MOVE_LIMIT_GUARD = 10 in 0..=30;

    // From this depth on, a null move is verified.
    NULL_VERIFICATION_MIN_DEPTH = 14 in 8..=24;

    // A thread's vote for its move is its depth times this plus its lead on the lowest score.
    VOTE_BASE = 10 in 1..=50;

    // From this depth on, the time of a move depends on how settled the search is.
    TIME_MIN_DEPTH = 5 in 1..=10;

    // The prover gets its first try after so many nodes, and the next at each so many times as many.
    PROVER_FIRST_NODES = 300_000 in 10_000..=10_000_000;
    PROVER_INTERVAL_FACTOR = 4 in 2..=16;
    PROVER_LEAST_NODES = 50_000 in 1000..=1_000_000;
    PROVER_NODES_DIVISOR = 64 in 8..=256;

    // A mate is taken as the shortest once the depth is so many times its length, and more.
    SETTLED_MATE_FACTOR = 2 in 1..=4;
    SETTLED_MATE_MARGIN = 8 in 0..=20;
}

tunable! {
    // The even share of a clock that a move aims for, and the shares that a hard one may take.
    time_horizon = 22 in 12..=36;
    time_target_percent = 75 in 40..=110;
    time_deadline_shares = 4 in 2..=7;

    // The share of that target that a move gets, by how settled the search is.
    time_effort_base_percent = 210 in 170..=280;
    time_effort_slope_percent = 150 in 70..=170;
    time_unstable_percent = 135 in 110..=200;
    time_stability_step_percent = 9 in 0..=12;
    time_max_stability = 6 in 1..=8;
    time_drop_divisor = 250 in 50..=500;
    time_max_drop_percent = 50 in 0..=100;

    // What an evaluation has lost when the move limit is reached.
    limit_fade_percent = 50 in 10..=100;

    // Aspiration windows.
    aspiration_min_depth = 4 in 2..=8;
    aspiration_window = 12 in 4..=28;
    aspiration_score_divisor = 20 in 8..=44;
    aspiration_growth_percent = 145 in 120..=200;
    aspiration_max_reduction = 2 in 0..=4;

    // Cutoffs by the hash table.
    tt_fail_high_extra_depth = 0 in 0..=1;
    tt_surprise_min_depth = 1 in 1..=9;

    // The depth of a reduced node, by what the last move did for the evaluation.
    hindsight_min_reduction = 4 in 1..=6;
    hindsight_good_gain = 4 in -80..=160;
    hindsight_bad_loss = 144 in 0..=360;

    // Reverse futility and razoring.
    reverse_futility_max_depth = 12 in 3..=16;
    reverse_futility_margin = 36 in 10..=130;
    reverse_futility_growth = 12 in 0..=36;
    reverse_futility_improving = 43 in 0..=120;
    reverse_futility_uncertainty_percent = 72 in 0..=200;
    reverse_futility_spares_old_pv = 1 in 0..=1;
    razor_max_depth = 3 in 0..=6;
    razor_margin = 350 in 100..=700;

    // Null move.
    null_min_depth = 2 in 1..=5;
    null_margin = 68 in -100..=380;
    null_margin_per_ply = 14 in 0..=30;
    null_reduction = 4600 in 2000..=8000;
    null_reduction_per_ply = 340 in 100..=700;
    null_eval_divisor = 210 in 100..=500;
    null_eval_max_reduction = 3 in 0..=6;

    // ProbCut.
    probcut_min_depth = 5 in 3..=12;
    probcut_margin = 190 in 80..=380;
    probcut_improving = 40 in 0..=80;
    probcut_reduction = 4 in 3..=6;

    // A node without a hash move is searched less deeply.
    iir_min_depth = 4 in 2..=9;

    // Pruning of single moves.
    late_move_base = 9 in 2..=16;
    late_move_not_improving_divisor = 2 in 1..=4;
    futility_max_depth = 9 in 2..=14;
    futility_base = 66 in -100..=250;
    futility_margin = 130 in 40..=260;
    futility_history_divisor = 187 in 64..=512;
    capture_futility_max_depth = 5 in 0..=9;
    capture_futility_base = 173 in 0..=400;
    capture_futility_margin = 138 in 40..=300;
    history_pruning_max_depth = 4 in 0..=8;
    history_pruning_margin = 5585 in 1000..=10000;
    quiet_see_margin = 61 in 10..=110;
    capture_see_margin = 242 in 50..=450;
    check_see_max_depth = 4 in 0..=9;
    check_see_margin = 463 in 100..=800;

    // Check extensions, and that of a known principal variation.
    check_max_depth = 4 in 0..=18;
    check_max_ply_factor = 2 in 0..=4;
    pv_extension_min_depth = 9 in 2..=20;

    // Singular extensions. The first two margins are in sixteenths, for each ply.
    singular_margin = 16 in 4..=46;
    singular_old_pv_margin = 12 in 0..=36;
    singular_min_depth = 5 in 3..=9;
    singular_depth_slack = 3 in 1..=5;
    singular_depth_divisor = 2 in 2..=4;
    singular_max_ply_factor = 2 in 1..=4;
    double_extension_margin = 12 in 0..=60;
    triple_extension_margin = 80 in 20..=260;
    extension_pv_margin = 150 in 0..=360;
    negative_extension = 2 in 0..=3;
    negative_extension_at_cut_node = 2 in 0..=3;

    // Late move reductions.
    reduction_min_depth = 2 in 2..=4;
    reduction_base = 1208 in 0..=2200;
    reduction_slope = 423 in 100..=800;
    reduction_of_capture = -880 in -2048..=0;
    reduction_of_check = -1018 in -2048..=0;
    reduction_of_evasion = -773 in -2048..=0;
    reduction_on_pv = -730 in -2048..=0;
    reduction_on_deep_pv = -315 in -2048..=0;
    reduction_in_open_window = -363 in -2048..=0;
    reduction_at_cut_node = 1186 in 0..=3000;
    reduction_without_tt_move = 594 in 0..=2048;
    reduction_not_improving = 830 in 0..=1536;
    reduction_after_tt_capture = 469 in 0..=1536;
    reduction_after_cutoffs = 691 in 0..=1536;
    reduction_min_cutoffs = 3 in 1..=8;
    reduction_by_history = 85 in 20..=180;
    reduction_by_uncertainty = 5 in 0..=24;

    // A reduced move that beats alpha is searched again, a ply less or more by its lead on the best.
    shallower_lead = 8 in 0..=30;
    deeper_lead = 39 in 10..=120;
    deeper_lead_per_ply = 2 in 0..=8;

    // Between these depths, a move that raises alpha takes a ply from those that follow.
    raised_min_depth = 3 in 2..=6;
    raised_max_depth = 13 in 6..=20;

    // Quiescence.
    quiescence_futility = 261 in 50..=600;
    quiescence_max_captures = 2 in 1..=4;
    quiescence_see_floor = -54 in -200..=0;
    mate_in_one_nodes = 585 in 0..=2000;

    // What the histories of moves learn.
    history_bonus_slope = 702 in 125..=1100;
    history_bonus_offset = 119 in 0..=125;
    history_bonus_max = 3747 in 1000..=6000;
    history_malus_slope = 696 in 125..=1400;
    history_malus_max = 2657 in 1000..=6000;
    history_continuation_percent = 73 in 20..=160;
    history_tt_cutoff_percent = 43 in 0..=150;
    history_unanswered_percent = 37 in 0..=120;
    history_surprise_percent = 50 in 0..=120;
    history_surprise_margin = 47 in 0..=200;
    history_eval_rate = 8 in 0..=24;
    history_eval_max_gain = 113 in 30..=240;
    history_eval_offset = 48 in 0..=90;

    // Move ordering.
    history_butterfly_sixteenths = 9 in 0..=24;
    history_four_back_sixteenths = 7 in 0..=24;
    check_bonus = 15079 in 0..=30000;
    victim_weight = 18 in 4..=32;
    good_capture_history_divisor = 64 in 16..=256;

    // The policy.
    policy_min_depth = 3 in 1..=4;
    policy_weight = 28 in 0..=80;
    policy_check_bonus = 5277 in 0..=24000;
    policy_usual_logit_gap = 423 in 0..=1200;
    reduction_by_logit_gap = 373 in 0..=1000;
    policy_pruning_base = 982 in 0..=2000;
    policy_pruning_margin = 205 in 0..=700;
    policy_pruning_history_divisor = 48 in 8..=96;

    // Correction of the evaluation by what searches of like positions found. Weights are in 1024ths.
    correction_rate_percent = 22 in 4..=50;
    correction_max_step = 206 in 64..=512;
    correction_by_pawns = 21 in 0..=90;
    correction_by_guards = 31 in 0..=90;
    correction_by_major_pieces = 46 in 0..=100;
    correction_by_last_move = 40 in 0..=90;
    correction_by_last_two_moves = 36 in 0..=100;
}
