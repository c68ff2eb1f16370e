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
        fade_plies = 173, 120..=400;
    }

    aspiration {
        min_depth = 4, 2..=8;
        window = 10, 3..=24;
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
        loss = 45, 0..=200;
    }

    /// Reverse futility pruning.
    rfp {
        max_depth = 9, 4..=14;
        per_depth = 50, 12..=140;
        improving = 32, 0..=120;
        least = 12, 0..=60;
        /// The margin grows by this share of what the evaluation had to be corrected by.
        correction_percent = 43, 0..=150;
        /// It shrinks by these shares: each time that the last move's number doubles, and for a lower bound in the table.
        late_percent = 12, 0..=25;
        tt_percent = 15, 0..=45;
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
        margin = 137, 0..=300;
        per_depth = 10, 0..=40;
        /// And by this much more where no move is expected to reach beta.
        all_node = 43, 0..=200;
        /// In parts of a ply: see [`PLY`].
        reduction = 4060, 2000..=6500;
        reduction_per_depth = 354, 150..=560;
        lead_per_ply = 120, 31..=400;
        max_for_lead = 3, 1..=6;
        /// From this depth, a search with real moves must confirm the cut, in case of zugzwang.
        verify_depth = 12, 6..=20;
    }

    probcut {
        min_depth = 5, 3..=8;
        margin = 109, 50..=320;
        improving = 27, 0..=80;
        /// The capture must win, by `see`, this percentage of what the evaluation lacks.
        see_percent = 161, 80..=240;
        reduction = 4, 2..=6;
        /// A lower bound in the table that is this far above beta is believed, though it is that much shallower.
        tt_margin = 231, 80..=500;
    }

    /// Internal iterative reduction.
    iir {
        min_depth = 5, 2..=8;
    }

    /// What lowers and raises the [`Bar`](super::selection::Bar), in the unit of the histories.
    bar {
        max_depth = 10, 4..=16;
        base = 1950, -20_000..=15_000;
        per_depth = 12_400, 5000..=20_000;
        /// Each time that the move's number doubles.
        per_doubling = 11_900, 4000..=20_000;
        /// For each centipawn of the evaluation above alpha, and below it. The last is divided by the depth.
        per_lead = 94, 0..=1000;
        per_deficit = 205, 40..=400;
        per_shallow_deficit = 320, 0..=800;
        improving = 5800, 0..=16_000;
        pv = 5900, 0..=20_000;
        /// Hardly any move promises this much.
        out_of_reach = 27_400, 8000..=60_000;
    }

    futility {
        /// From this depth, no check counts as futile.
        checks_from_depth = 3, 1..=6;
        /// For captures that lose material.
        noisy_max_depth = 5, 2..=9;
        noisy_per_depth = 69, 19..=220;
    }

    /// In the values of `see`.
    see_pruning {
        quiet_per_depth_squared = -26, -50..=-5;
        noisy_per_depth = -106, -180..=-30;
        history_divisor = 60, 24..=160;
    }

    singular {
        min_depth = 6, 4..=10;
        /// The transposition table's depth may be this much less than ours.
        tt_depth_slack = 3, 1..=5;
        /// The other moves must stay below its score by this many sixteenths for each ply.
        margin_per_depth = 15, 2..=40;
        double_margin = 11, 0..=50;
        triple_margin = 59, 12..=200;
        /// Below `min_depth`, an evaluation this far under alpha stands in for the search of the other moves.
        shallow_deficit = 25, 0..=120;
    }

    /// Late move reductions, in parts of a ply: see [`PLY`].
    lmr {
        /// A late move loses `base + scale × log2(depth) × log2(its number)`.
        quiet_base = 910, 0..=1800;
        quiet_scale = 216, 100..=340;
        noisy_base = -168, -1000..=1000;
        noisy_scale = 185, 60..=300;
        non_pv = 393, 0..=1600;
        root = -700, -1600..=400;
        was_pv = -1300, -2200..=0;
        not_improving = 302, 0..=1600;
        cut_node = 980, 0..=2800;
        cut_node_without_move = 330, 0..=1600;
        tt_move_is_noisy = 997, 0..=2000;
        gives_check = -950, -2000..=0;
        killer = -500, -1600..=0;
        /// The table's score is no more than alpha; the table's search was as deep as this one.
        tt_fails_low = 411, 0..=1400;
        tt_is_deep = -281, -1400..=0;
        /// The positions one ply on have had more than `few_cutoffs` beta cutoffs.
        many_cutoffs = 860, 0..=1800;
        few_cutoffs = 2, 1..=6;
        /// For each centipawn by which the evaluation had to be corrected.
        per_correction = -18, -39..=0;
        quiet_history_divisor = 15, 4..=24;
        noisy_history_divisor = 9, 3..=24;
        /// A reduced move that beats the best so far by this much is searched again a ply deeper.
        deeper_margin = 26, 3..=100;
        deeper_per_depth = 2, 0..=8;
        /// And a ply less deep, if it beats it by no more than this.
        shallower_margin = 6, 0..=24;
    }

    quiescence {
        /// If the evaluation plus this is below alpha, a capture must win material: this share of what is lacking.
        futility = 106, 12..=240;
        lack_percent = 75, 0..=150;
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
        good_capture_divisor = 50, 16..=120;
        /// What a promotion to less than a queen counts as having won.
        underpromotion = -4000, -4500..=0;
        killer = 12_300, 0..=28_000;
        check = 15_000, 0..=28_000;
        threat = 7000, 0..=20_000;
        far_pawn = 6000, 0..=16_000;
        /// Against every quiet move while a piece is in danger, and for taking a man out of danger.
        piece_in_danger = 5600, 0..=20_000;
        pawn_escapes = 3000, 0..=12_000;
        minor_escapes = 9400, 0..=24_000;
        rook_escapes = 12_400, 0..=28_000;
        queen_escapes = 15_400, 0..=32_000;
        /// Against putting it there.
        pawn_hangs = 3500, 0..=12_000;
        minor_hangs = 11_800, 0..=28_000;
        rook_hangs = 13_800, 0..=30_000;
        queen_hangs = 16_800, 0..=32_000;
    }

    history {
        bonus_per_depth = 279, 100..=480;
        bonus_base = -96, -200..=100;
        max_bonus = 2280, 800..=4000;
        malus_per_depth = 470, 100..=560;
        malus_base = -91, -200..=100;
        max_malus = 2020, 600..=3400;
        /// The bonus grows by this share for each move that failed first.
        late_percent = 12, 0..=30;
        /// Each later move that failed gets this share of the malus of the one before it.
        later_malus_percent = 92, 70..=100;
        /// Shares of the bonus, for a move that left the opponent no good answer.
        unanswered_percent = 59, 0..=150;
        unanswered_continuation_percent = 47, 0..=150;
        /// From this depth it earns them even where no answer was expected to hold.
        unanswered_depth = 4, 1..=10;
        /// A move that beats beta by this much is rewarded as if searched a ply deeper.
        clear_margin = 35, 0..=160;
        /// A quiet move is credited with this many times what it gained in evaluation, up to `max_gain`.
        per_gain = 14, 0..=39;
        max_gain = 590, 100..=1600;
    }

    correction {
        /// An error is learnt as `error × depth × rate / 96`, up to `max_step`. One above `max_error` is a tactic.
        max_error = 110, 40..=400;
        rate = 43, 6..=100;
        max_step = 256, 64..=512;
        /// The centipawns that each feature adds at most.
        pawns = 45, 0..=128;
        own_pieces = 45, 0..=128;
        enemy_pieces = 37, 0..=128;
        minor_pieces = 28, 0..=128;
        major_pieces = 40, 0..=128;
        last_two_moves = 42, 0..=128;
        last_move = 32, 0..=128;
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
        /// With no move count, the time left is shared among this many moves, and more while there are pieces.
        horizon = 16, 8..=30;
        /// For a minor piece; a rook counts twice and a queen four times.
        horizon_per_piece = 410, 0..=1400;
        increment_share = 800, 500..=1000;
        /// Of a move's share, the part after which no new depth is begun, before the factors below.
        soft = 760, 400..=1000;
        /// A search is cut off at this many shares, or at this part of the clock.
        hard = 5200, 2500..=7000;
        most_of_clock = 500, 300..=750;
        /// By how many depths in a row the best move has stayed the same.
        stable_0 = 1650, 1200..=2800;
        stable_1 = 1280, 1000..=1900;
        stable_2 = 1120, 850..=1500;
        stable_3 = 1000, 750..=1300;
        stable_4 = 930, 700..=1200;
        stable_5 = 910, 600..=1100;
        stable_6 = 870, 550..=1100;
        /// The factor is `effort_base − effort_slope × the best move's share of the nodes`.
        effort_base = 2340, 2000..=3000;
        effort_slope = 1710, 1000..=2000;
        /// More time for each centipawn that the score has dropped, within these factors.
        per_drop = 32, 0..=77;
        least_for_drop = 850, 600..=1000;
        most_for_drop = 1800, 1000..=2200;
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
    use ordering::{minor_escapes, pawn_escapes, queen_escapes, rook_escapes};
    list![pawn_escapes(), minor_escapes(), minor_escapes(), rook_escapes(), queen_escapes(), 0, 0, 0]
        [kind % 8]
}

/// By `Piece as usize`.
#[inline(always)]
pub fn unsafe_penalty(kind: usize) -> i32 {
    use ordering::{minor_hangs, pawn_hangs, queen_hangs, rook_hangs};
    list![pawn_hangs(), minor_hangs(), minor_hangs(), rook_hangs(), queen_hangs(), 0, 0, 0][kind % 8]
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
