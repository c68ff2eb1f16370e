//! The search's parameters, each with its range for tuning. Margins are in centipawns, and depths in plies. In a
//! `tune` build, each is a UCI option named `group_name`.

use super::tunable::{list, tunable};

tunable! {
    /// Piece values for static exchange evaluation. They order and prune moves, and are no part of the evaluation.
    see {
        pawn = 100, 60..=160;
        knight = 360, 250..=480;
        bishop = 360, 250..=480;
        rook = 560, 480..=760;
        queen = 1080, 800..=1400;
    }

    fifty_moves {
        /// The evaluation is scaled down as the halfmove clock grows, and would reach zero at this many plies.
        fade_plies = 173, 120..=400;
    }

    aspiration {
        min_depth = 4, 2..=8;
        window = 10, 3..=24;
        /// Large scores swing more: the window grows by the score squared over this.
        score_divisor = 7440, 1900..=19000;
        growth_percent = 153, 125..=250;
        /// Each fail high reduces the re-search by a ply, up to this many.
        max_shortening = 3, 0..=6;
    }

    hindsight {
        /// After a reduction this large, extend by a ply if the move raised the static evaluation.
        large_reduction = 3, 1..=6;
        /// After any reduction, reduce by another ply if the move lost this much.
        loss = 45, 0..=200;
    }

    /// Reverse futility pruning.
    rfp {
        max_depth = 9, 4..=14;
        per_depth = 50, 12..=140;
        improving = 32, 0..=120;
        min_margin = 12, 0..=60;
        /// The margin grows by this percentage of the correction history's adjustment.
        correction_percent = 43, 0..=150;
        /// It shrinks by these percentages: per doubling of the previous move's number, and for a TT lower bound.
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
        /// The static evaluation must exceed beta by this, less `per_depth` for each ply.
        margin = 137, 0..=300;
        per_depth = 10, 0..=40;
        /// Added to the margin at an expected all-node.
        all_node = 43, 0..=200;
        /// In units of [`PLY`].
        reduction = 4060, 2000..=6500;
        reduction_per_depth = 354, 150..=560;
        lead_per_ply = 120, 31..=400;
        max_for_lead = 3, 1..=6;
        /// From this depth, a verification search guards against zugzwang.
        verify_depth = 12, 6..=20;
    }

    probcut {
        min_depth = 5, 3..=8;
        margin = 109, 50..=320;
        improving = 27, 0..=80;
        /// The SEE threshold, as a percentage of the gap from the static evaluation to the raised beta.
        see_percent = 161, 80..=240;
        reduction = 4, 2..=6;
        /// The margin for ProbCut from the TT.
        tt_margin = 231, 80..=500;
    }

    /// Internal iterative reduction.
    iir {
        min_depth = 5, 2..=8;
    }

    /// The [`QuietThreshold`](super::move_pruning::QuietThreshold) for pruning quiet moves, in history units.
    quiet_pruning {
        max_depth = 10, 4..=16;
        base = 1950, -20_000..=15_000;
        per_depth = 12_400, 5000..=20_000;
        /// Per doubling of the move number.
        per_doubling = 11_900, 4000..=20_000;
        /// For each centipawn of the evaluation above alpha, and below it. The last is divided by the depth.
        per_lead = 94, 0..=1000;
        per_deficit = 205, 40..=400;
        per_shallow_deficit = 320, 0..=800;
        improving = 5800, 0..=16_000;
        pv = 5900, 0..=20_000;
        /// Above this threshold, quiet moves are not generated.
        skip_quiets = 27_400, 8000..=60_000;
    }

    futility {
        /// From this depth, checks are not pruned.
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
        /// The TT entry may be this many plies shallower than the node.
        tt_depth_slack = 3, 1..=5;
        /// Singular beta is the TT score less this many sixteenths of a centipawn per ply.
        margin_per_depth = 15, 2..=40;
        double_margin = 11, 0..=50;
        triple_margin = 59, 12..=200;
        /// Below `min_depth`, a static evaluation this far under alpha replaces the singular search.
        shallow_deficit = 25, 0..=120;
    }

    /// Late move reductions, in units of [`PLY`].
    lmr {
        /// The base reduction is `base + scale × log2(depth) × log2(move number)`.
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
        breakthrough = -7000, -9000..=0;
        /// The TT score is at most alpha; the TT depth is at least the node's.
        tt_fails_low = 411, 0..=1400;
        tt_is_deep = -281, -1400..=0;
        /// The child nodes have had more than `few_cutoffs` beta cutoffs.
        many_cutoffs = 860, 0..=1800;
        few_cutoffs = 2, 1..=6;
        /// Per centipawn of the correction history's adjustment.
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
        /// Delta pruning: if the evaluation plus this is below alpha, a capture must win `lack_percent` of the gap.
        futility = 106, 12..=240;
        lack_percent = 75, 0..=150;
        min_see = -32, -120..=0;
        /// The share of the lead over beta that is returned.
        kept_percent = 50, 10..=100;
        /// Beyond this many moves, only recaptures are tried.
        moves = 2, 1..=5;
    }

    ordering {
        /// Captures go by their most valuable victim (MVV), and by their history.
        victim_factor = 11, 4..=24;
        /// A capture is good if it loses less than its move score divided by this.
        good_capture_divisor = 50, 16..=120;
        /// The material value given to an underpromotion.
        underpromotion = -4000, -4500..=0;
        killer = 12_300, 0..=28_000;
        check = 15_000, 0..=28_000;
        threat = 7000, 0..=20_000;
        far_pawn = 6000, 0..=16_000;
        /// A penalty on every quiet move while a piece is en prise; then the bonuses for moving it away.
        piece_in_danger = 5600, 0..=20_000;
        pawn_escapes = 3000, 0..=12_000;
        minor_escapes = 9400, 0..=24_000;
        rook_escapes = 12_400, 0..=28_000;
        queen_escapes = 15_400, 0..=32_000;
        /// The penalties for putting it en prise.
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
        /// The bonus grows by this percentage for each move that failed low before the best.
        late_percent = 12, 0..=30;
        /// Each later move that failed low gets this percentage of the previous one's malus.
        later_malus_percent = 92, 70..=100;
        /// The percentages of the bonus that the previous move gets when a node fails low.
        unanswered_percent = 59, 0..=150;
        unanswered_continuation_percent = 47, 0..=150;
        /// From this depth it gets them at expected all-nodes too.
        unanswered_depth = 4, 1..=10;
        /// A move that beats beta by this much is rewarded as if searched a ply deeper.
        clear_margin = 35, 0..=160;
        /// A quiet move's bonus per centipawn of static evaluation that it gained, up to `max_gain`.
        per_gain = 14, 0..=39;
        max_gain = 590, 100..=1600;
    }

    correction {
        /// The update is `error × depth × rate / 96`, up to `max_step`. Errors are capped, since large ones are
        /// tactics.
        max_error = 110, 40..=400;
        rate = 43, 6..=100;
        max_step = 256, 64..=512;
        /// The most centipawns that each table adds.
        pawns = 45, 0..=128;
        own_pieces = 45, 0..=128;
        enemy_pieces = 37, 0..=128;
        minor_pieces = 28, 0..=128;
        major_pieces = 40, 0..=128;
        last_two_moves = 42, 0..=128;
        last_move = 32, 0..=128;
    }

    /// How many nodes the searches for mates get.
    mate_search {
        /// It starts after this many nodes.
        first_node = 10_000, 1000..=50_000;
        /// Its percentage of alpha-beta's nodes, while the root's proof number is at most `low_proof`.
        share_percent = 33, 0..=100;
        low_proof = 120, 40..=300;
        /// This percentage of a positive score is added to `low_proof`.
        lead_percent = 25, 0..=100;
        /// From this score, every move is first tried for a mate in two.
        won_score = 400, 100..=1000;
    }

    /// Initial proof numbers.
    proof {
        unit = 4, 1..=12;
        /// Per legal move of the defender: in check, out of check, and extra for a king move.
        per_evasion = 4, 1..=12;
        per_reply = 8, 1..=20;
        per_flight = 16, 0..=40;
        /// Added each time that the defender can repeat the line.
        repetition = 64, 8..=200;
        /// The 1 + ε trick: a move is searched until its number exceeds the second best by one part in this many.
        patience_divisor = 8, 2..=20;
    }

    /// Time management. Shares and factors are in thousandths.
    time {
        /// Without `movestogo`, budget for this many moves, and more while there are pieces.
        horizon = 16, 8..=30;
        /// For a minor piece; a rook counts twice and a queen four times.
        horizon_per_piece = 410, 0..=1400;
        increment_share = 800, 500..=1000;
        /// The soft limit, after which no iteration starts, as a part of the move's budget. The factors below scale
        /// it.
        soft = 760, 400..=1000;
        /// The hard limit: this multiple of the budget, but at most this part of the remaining time.
        hard = 5200, 2500..=7000;
        max_of_clock = 500, 300..=750;
        /// Best move stability: the factor by how many iterations in a row kept the best move.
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
        min_for_drop = 850, 600..=1000;
        max_for_drop = 1800, 1000..=2200;
    }
}

/// One ply of reduction.
pub const PLY: i32 = 1024;
/// The largest magnitude of a history entry, and of a correction history entry.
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

/// In the order of [`CorrectionKeys`](super::correction::CorrectionKeys).
#[inline(always)]
pub fn correction_weights() -> [i32; 7] {
    use correction::*;
    [pawns(), own_pieces(), enemy_pieces(), minor_pieces(), major_pieces(), last_two_moves(), last_move()]
}

pub fn stability_factor(iterations: usize) -> i32 {
    use time::*;
    [stable_0(), stable_1(), stable_2(), stable_3(), stable_4(), stable_5(), stable_6()][iterations.min(6)]
}
