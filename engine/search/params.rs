//! Every number that shapes the tree. Margins are in centipawns, and depths in plies.

/// What the men are worth in an exchange, by `Piece as usize`. They order and prune moves, and never score.
pub const EXCHANGE_VALUE: [i32; 8] = [100, 360, 360, 560, 1080, 0, 0, 0];

/// The evaluation fades as the fifty-move count grows, and would reach zero at this many plies.
pub const FADE_PLIES: i32 = 220;

pub mod aspiration {
    pub const MIN_DEPTH: i32 = 4;
    pub const WINDOW: i32 = 12;
    /// Large scores swing more: the window grows by the score squared over this.
    pub const SCORE_DIVISOR: i32 = 12_000;
    pub const GROWTH_PERCENT: i32 = 150;
    /// Each fail high takes a ply off the repeated search, up to this many.
    pub const MAX_SHORTENING: i32 = 3;
}

pub mod hindsight {
    /// After a reduction this large, a ply is given back if the move proved good.
    pub const LARGE_REDUCTION: i32 = 3;
    /// After any reduction, another ply goes if the move lost this much.
    pub const LOSS: i32 = 80;
}

pub mod reverse_futility {
    pub const MAX_DEPTH: i32 = 9;
    pub const PER_DEPTH: i32 = 68;
    pub const IMPROVING: i32 = 60;
    pub const LEAST: i32 = 20;
}

pub mod razoring {
    pub const MAX_DEPTH: i32 = 3;
    pub const PER_DEPTH: i32 = 280;
}

pub mod null_move {
    pub const MIN_DEPTH: i32 = 3;
    /// The evaluation must pass beta by this, less `PER_DEPTH` for each ply.
    pub const MARGIN: i32 = 120;
    pub const PER_DEPTH: i32 = 18;
    pub const REDUCTION: i32 = 4;
    pub const DEPTH_DIVISOR: i32 = 3;
    pub const LEAD_PER_PLY: i32 = 200;
    pub const MAX_FOR_LEAD: i32 = 3;
    /// From this depth, a search with real moves must confirm the cut, in case of zugzwang.
    pub const VERIFY_DEPTH: i32 = 12;
}

pub mod probcut {
    pub const MIN_DEPTH: i32 = 5;
    pub const MARGIN: i32 = 180;
    pub const IMPROVING: i32 = 40;
    pub const REDUCTION: i32 = 4;
}

/// From this depth, a position with no move in the table is searched a ply less.
pub const UNKNOWN_POSITION_DEPTH: i32 = 4;

pub mod late_moves {
    /// Quiet moves are tried until this many, plus the depth squared; half that if not improving.
    pub const BASE: i32 = 3;
}

pub mod futility {
    pub const MAX_DEPTH: i32 = 8;
    pub const BASE: i32 = 100;
    pub const PER_DEPTH: i32 = 90;
    pub const HISTORY_DIVISOR: i32 = 300;
    /// From this depth, no check counts as futile.
    pub const CHECKS_FROM_DEPTH: i32 = 3;
    /// For captures that lose material.
    pub const NOISY_MAX_DEPTH: i32 = 5;
    pub const NOISY_PER_DEPTH: i32 = 110;
}

pub mod history_pruning {
    pub const MAX_DEPTH: i32 = 5;
    pub const PER_DEPTH: i32 = -3000;
}

pub mod exchange_pruning {
    pub const QUIET_PER_DEPTH_SQUARED: i32 = -22;
    pub const NOISY_PER_DEPTH: i32 = -95;
    pub const HISTORY_DIVISOR: i32 = 64;
}

pub mod singular {
    pub const MIN_DEPTH: i32 = 6;
    /// The table's depth may be this much less than ours.
    pub const TABLE_DEPTH_SLACK: i32 = 3;
    /// The other moves must stay below the table's score by this many sixteenths for each ply.
    pub const MARGIN_PER_DEPTH: i32 = 16;
    pub const DOUBLE_MARGIN: i32 = 14;
    pub const TRIPLE_MARGIN: i32 = 90;
}

/// Reductions are counted in parts of a ply.
pub mod reduction {
    pub const PLY: i32 = 1024;
    /// A late move loses `BASE + SCALE × log2(depth) × log2(its number)`.
    pub const QUIET_BASE: i32 = 800;
    pub const QUIET_SCALE: i32 = 205;
    pub const NOISY_BASE: i32 = -100;
    pub const NOISY_SCALE: i32 = 170;
    pub const OFF_MAIN_LINE: i32 = 400;
    pub const ONCE_MAIN_LINE: i32 = -1000;
    pub const NOT_IMPROVING: i32 = 600;
    pub const EXPECTED_CUT: i32 = 1500;
    pub const TABLE_MOVE_IS_NOISY: i32 = 900;
    pub const GIVES_CHECK: i32 = -800;
    pub const KILLER: i32 = -600;
    /// The positions one ply on have been refuted more often than `EASY_REFUTATIONS`.
    pub const EASILY_REFUTED: i32 = 800;
    pub const EASY_REFUTATIONS: i32 = 2;
    /// For each centipawn by which the evaluation had to be corrected.
    pub const PER_CORRECTION: i32 = -6;
    pub const QUIET_HISTORY_DIVISOR: i32 = 10;
    pub const NOISY_HISTORY_DIVISOR: i32 = 8;
    /// A reduced move that beats the best so far by this much is searched again a ply deeper.
    pub const DEEPER_MARGIN: i32 = 40;
    pub const DEEPER_PER_DEPTH: i32 = 3;
    /// And a ply less deep, if it beats it by no more than this.
    pub const SHALLOWER_MARGIN: i32 = 8;
}

pub mod quiescence {
    /// If the evaluation plus this is below alpha, a capture must win material to be tried.
    pub const FUTILITY: i32 = 110;
    pub const LEAST_EXCHANGE: i32 = -30;
    /// Beyond this many moves, only recaptures are tried.
    pub const MOVES: i32 = 2;
}

pub mod ordering {
    pub const VICTIM_FACTOR: i32 = 12;
    /// A capture counts as good if it loses less than its ordering score over this.
    pub const GOOD_CAPTURE_DIVISOR: i32 = 48;
    /// What a promotion to less than a queen counts as having won.
    pub const UNDERPROMOTION: i32 = -4000;
    pub const KILLER: i32 = 16_000;
    pub const CHECK: i32 = 8000;
    /// For leaving a square that a lesser man attacks, and against entering one, by `Piece as usize`.
    pub const ESCAPE: [i32; 8] = [0, 8000, 8000, 12_000, 18_000, 0, 0, 0];
}

pub mod history {
    pub const LIMIT: i32 = 16_384;
    pub const BONUS_PER_DEPTH: i32 = 240;
    pub const BONUS_BASE: i32 = -100;
    pub const MAX_BONUS: i32 = 2200;
    pub const MALUS_PER_DEPTH: i32 = 280;
    pub const MALUS_BASE: i32 = -100;
    pub const MAX_MALUS: i32 = 1700;
    /// A move that beats beta by this much is rewarded as if searched a ply deeper.
    pub const CLEAR_MARGIN: i32 = 60;
    /// A quiet move is credited with this many times what it gained in evaluation, up to `MAX_GAIN`.
    pub const PER_GAIN: i32 = 6;
    pub const MAX_GAIN: i32 = 600;
}

pub mod correction {
    pub const LIMIT: i32 = 1024;
    /// An error is learnt as `error × depth / DEPTH_DIVISOR`, up to `MAX_STEP`.
    pub const DEPTH_DIVISOR: i32 = 6;
    pub const MAX_STEP: i32 = 256;
    /// The centipawns that a table adds at its limit: pawns, own pieces, enemy pieces, minor pieces,
    /// heavy pieces, the last two moves, and the last move with what it took.
    pub const WEIGHTS: [i32; 7] = [64, 56, 48, 40, 48, 56, 40];
}

pub mod time {
    /// With no move count, the time left is shared among this many moves.
    pub const HORIZON: u32 = 20;
    pub const INCREMENT_SHARE: f64 = 0.8;
    /// Of a move's share, the part after which no new depth is begun, before the factors below.
    pub const SOFT: f64 = 0.64;
    /// A search is cut off at this many shares, or at this part of the clock.
    pub const HARD: f64 = 4.5;
    pub const MOST_OF_CLOCK: f64 = 0.5;
    /// By how many depths in a row the best move has stayed the same.
    pub const STABILITY: [f64; 7] = [1.9, 1.35, 1.12, 1.0, 0.93, 0.87, 0.82];
    /// The factor is `EFFORT_BASE − EFFORT_SLOPE × the best move's share of the nodes`.
    pub const EFFORT_BASE: f64 = 2.35;
    pub const EFFORT_SLOPE: f64 = 1.7;
    /// More time for each centipawn that the score has dropped, within these factors.
    pub const PER_DROP: f64 = 0.012;
    pub const DROP_RANGE: (f64, f64) = (0.85, 1.5);
}
