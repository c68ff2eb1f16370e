//! Every number that shapes the tree, with the range in which a tuner may move it. Margins are in
//! centipawns, and depths in plies.

use super::tunable::{list, tunable};

tunable! {
    /// What the men are worth in a static exchange evaluation. They order and prune moves, and never score.
    see {
        pawn = 100, 60..=160;
        knight = 360, 250..=480;
        bishop = 360, 250..=480;
        rook = 560, 480..=760;
        queen = 1080, 800..=1400;
    }

    fifty_moves {
        /// The evaluation fades as the count grows, and would reach zero at this many plies.
        fade_plies = 222, 120..=400;
    }

    aspiration {
        min_depth = 4, 2..=8;
        window = 11, 3..=24;
        /// Large scores swing more: the window grows by the score squared over this.
        score_divisor = 7440, 1900..=19000;
        growth_percent = 153, 125..=250;
        /// Each fail high takes a ply off the repeated search, up to this many.
        max_shortening = 3, 0..=6;
    }

    hindsight {
        /// After a reduction this large, a ply is given back if the move proved good.
        large_reduction = 3, 1..=6;
        /// After any reduction, another ply goes if the move lost this much.
        loss = 42, 0..=200;
    }

    /// Reverse futility pruning.
    rfp {
        max_depth = 9, 4..=14;
        per_depth = 44, 12..=140;
        improving = 32, 0..=120;
        least = 12, 0..=60;
        /// The margin grows by this share of what the evaluation had to be corrected by.
        correction_percent = 43, 0..=150;
        /// The share of the lead over beta that is returned.
        kept_percent = 58, 10..=100;
    }

    razoring {
        max_depth = 3, 1..=6;
        per_depth = 194, 50..=500;
    }

    /// Null move pruning.
    nmp {
        min_depth = 3, 1..=6;
        /// The evaluation must pass beta by this, less `per_depth` for each ply.
        margin = 87, 0..=300;
        per_depth = 10, 0..=40;
        /// And by this much more where no move is expected to reach beta.
        all_node = 31, 0..=200;
        /// In parts of a ply: see [`PLY`].
        reduction = 4290, 2000..=6500;
        reduction_per_depth = 354, 150..=560;
        lead_per_ply = 120, 31..=400;
        max_for_lead = 3, 1..=6;
        /// From this depth, a search with real moves must confirm the cut, in case of zugzwang.
        verify_depth = 12, 6..=20;
    }

    probcut {
        min_depth = 5, 3..=8;
        margin = 120, 50..=320;
        improving = 27, 0..=80;
        /// The capture must win, by `see`, this percentage of what the evaluation lacks.
        see_percent = 161, 80..=240;
        reduction = 4, 2..=6;
        /// A lower bound in the table that is this far above beta is believed, though it is that much shallower.
        tt_margin = 231, 80..=500;
    }

    /// Internal iterative reduction.
    iir {
        min_depth = 4, 2..=8;
    }

    /// Late move pruning.
    lmp {
        /// Quiet moves are tried until `base + factor × depth²`, in hundredths of a move.
        base = 164, 100..=500;
        factor = 52, 20..=110;
        improving_base = 360, 100..=800;
        improving_factor = 93, 40..=180;
    }

    futility {
        max_depth = 8, 3..=14;
        base = 36, 0..=240;
        per_depth = 43, 16..=180;
        history_divisor = 498, 160..=1500;
        /// From this depth, no check counts as futile.
        checks_from_depth = 3, 1..=6;
        /// For captures that lose material.
        noisy_max_depth = 5, 2..=9;
        noisy_per_depth = 69, 19..=220;
    }

    history_pruning {
        max_depth = 5, 2..=9;
        per_depth = -3360, -6000..=-1000;
    }

    /// In the values of `see`.
    see_pruning {
        quiet_per_depth_squared = -22, -50..=-5;
        noisy_per_depth = -90, -180..=-30;
        history_divisor = 60, 24..=160;
    }

    singular {
        min_depth = 6, 4..=10;
        /// The transposition table's depth may be this much less than ours.
        tt_depth_slack = 3, 1..=5;
        /// The other moves must stay below its score by this many sixteenths for each ply.
        margin_per_depth = 8, 2..=40;
        double_margin = 9, 0..=50;
        triple_margin = 56, 12..=200;
    }

    /// Late move reductions, in parts of a ply: see [`PLY`].
    lmr {
        /// A late move loses `base + scale × log2(depth) × log2(its number)`.
        quiet_base = 890, 0..=1800;
        quiet_scale = 198, 100..=340;
        noisy_base = 14, -1000..=1000;
        noisy_scale = 185, 60..=300;
        non_pv = 468, 0..=1600;
        was_pv = -944, -2200..=0;
        not_improving = 614, 0..=1600;
        cut_node = 1420, 0..=2800;
        tt_move_is_noisy = 997, 0..=2000;
        gives_check = -814, -2000..=0;
        killer = -589, -1600..=0;
        /// The table's score is no more than alpha; the table's search was as deep as this one.
        tt_fails_low = 411, 0..=1400;
        tt_is_deep = -281, -1400..=0;
        /// The positions one ply on have had more than `few_cutoffs` beta cutoffs.
        many_cutoffs = 728, 0..=1800;
        few_cutoffs = 2, 1..=6;
        /// For each centipawn by which the evaluation had to be corrected.
        per_correction = -12, -39..=0;
        quiet_history_divisor = 12, 4..=24;
        noisy_history_divisor = 9, 3..=24;
        /// A reduced move that beats the best so far by this much is searched again a ply deeper.
        deeper_margin = 26, 3..=100;
        deeper_per_depth = 2, 0..=8;
        /// And a ply less deep, if it beats it by no more than this.
        shallower_margin = 6, 0..=24;
    }

    quiescence {
        /// If the evaluation plus this is below alpha, a capture must win material to be tried.
        futility = 78, 12..=240;
        least_see = -32, -120..=0;
        /// The share of the lead over beta that is returned.
        kept_percent = 50, 10..=100;
        /// Beyond this many moves, only recaptures are tried.
        moves = 2, 1..=5;
    }

    ordering {
        /// Captures go by their most valuable victim (MVV), and by their history.
        victim_factor = 11, 4..=24;
        /// A capture counts as good if it loses less than its ordering score over this.
        good_capture_divisor = 53, 16..=120;
        /// What a promotion to less than a queen counts as having won.
        underpromotion = -4000, -4500..=0;
        killer = 15_960, 0..=28_000;
        check = 7980, 0..=16_000;
        /// For leaving a square that a lesser man attacks, and against entering one.
        minor_escapes = 8300, 0..=16_000;
        rook_escapes = 12_850, 0..=24_000;
        queen_escapes = 16_990, 0..=28_000;
    }

    history {
        bonus_per_depth = 242, 100..=480;
        bonus_base = -96, -200..=100;
        max_bonus = 2130, 800..=4000;
        malus_per_depth = 326, 100..=560;
        malus_base = -91, -200..=100;
        max_malus = 1490, 600..=3400;
        /// Each later move that failed gets this share of the malus of the one before it.
        later_malus_percent = 92, 70..=100;
        /// Shares of the bonus, for a move that left the opponent no good answer.
        unanswered_percent = 47, 0..=150;
        unanswered_continuation_percent = 36, 0..=150;
        /// A move that beats beta by this much is rewarded as if searched a ply deeper.
        clear_margin = 35, 0..=160;
        /// A quiet move is credited with this many times what it gained in evaluation, up to `max_gain`.
        per_gain = 11, 0..=39;
        max_gain = 538, 100..=1600;
    }

    correction {
        /// An error is learnt as `error × depth × rate / 96`, up to `max_step`.
        rate = 36, 6..=100;
        max_step = 256, 64..=512;
        /// The centipawns that each feature adds at most.
        pawns = 36, 0..=128;
        own_pieces = 36, 0..=128;
        enemy_pieces = 30, 0..=128;
        minor_pieces = 22, 0..=128;
        major_pieces = 32, 0..=128;
        last_two_moves = 34, 0..=128;
        last_move = 25, 0..=128;
    }

    /// How many nodes the proof-number search gets.
    mate_hunt {
        /// A search that is shorter has none.
        first_node = 10_000, 1000..=50_000;
        /// Of the nodes of alpha-beta, while the root's proof number is low.
        share_percent = 33, 0..=100;
        low_proof = 120, 40..=300;
        /// Of the score, what is added to `low_proof`.
        lead_percent = 25, 0..=100;
    }

    /// The first guess at a position's proof number.
    proof {
        unit = 4, 1..=12;
        /// For each of the defender's moves, in check and out of it, and for each that is the king's.
        per_evasion = 4, 1..=12;
        per_reply = 8, 1..=20;
        per_flight = 16, 0..=40;
        /// Added each time that the defender can repeat the line.
        repetition = 64, 8..=200;
        /// A move is searched until its number passes the next best by this part.
        patience_divisor = 8, 2..=20;
    }

    /// Time management. Shares and factors are in thousandths.
    time {
        /// With no move count, the time left is shared among this many moves.
        horizon = 20, 12..=36;
        increment_share = 800, 500..=1000;
        /// Of a move's share, the part after which no new depth is begun, before the factors below.
        soft = 640, 400..=1000;
        /// A search is cut off at this many shares, or at this part of the clock.
        hard = 4500, 2500..=7000;
        most_of_clock = 500, 300..=750;
        /// By how many depths in a row the best move has stayed the same.
        stable_0 = 1900, 1200..=2800;
        stable_1 = 1350, 1000..=1900;
        stable_2 = 1120, 850..=1500;
        stable_3 = 1000, 750..=1300;
        stable_4 = 930, 700..=1200;
        stable_5 = 870, 600..=1100;
        stable_6 = 820, 550..=1100;
        /// The factor is `effort_base − effort_slope × the best move's share of the nodes`.
        effort_base = 2350, 2000..=3000;
        effort_slope = 1700, 1000..=2000;
        /// More time for each centipawn that the score has dropped, within these factors.
        per_drop = 19, 0..=77;
        least_for_drop = 850, 600..=1000;
        most_for_drop = 1500, 1000..=2200;
    }
}

/// One ply of reduction.
pub const PLY: i32 = 1024;
/// No entry of a move history, or of the correction history, goes beyond these.
pub const HISTORY_LIMIT: i32 = 16_384;
pub const CORRECTION_LIMIT: i32 = 1024;

/// By `Piece as usize`.
#[inline(always)]
pub fn see_value(kind: usize) -> i32 {
    list![see::pawn(), see::knight(), see::bishop(), see::rook(), see::queen(), 0, 0, 0][kind % 8]
}

/// By `Piece as usize`.
#[inline(always)]
pub fn escape_bonus(kind: usize) -> i32 {
    use ordering::{minor_escapes, queen_escapes, rook_escapes};
    list![0, minor_escapes(), minor_escapes(), rook_escapes(), queen_escapes(), 0, 0, 0][kind % 8]
}

/// In the order of [`Features`](super::correction::Features).
#[inline(always)]
pub fn correction_weights() -> [i32; 7] {
    use correction::*;
    [pawns(), own_pieces(), enemy_pieces(), minor_pieces(), major_pieces(), last_two_moves(), last_move()]
}

pub fn stability_factor(stable_depths: usize) -> i32 {
    use time::*;
    [stable_0(), stable_1(), stable_2(), stable_3(), stable_4(), stable_5(), stable_6()][stable_depths.min(6)]
}
