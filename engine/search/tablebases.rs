//! Syzygy tablebases in the search: they rank the root's moves, and settle positions in the tree.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use lucena::endgame::{MAX_PIECES, Syzygy};
use lucena::{Game, Move};

use super::Bound;
use super::alpha_beta::Node;
use super::moves::PackedMove;
use super::score::{DRAW, FIFTY_MOVES, MAX_PLY, TABLEBASE_WIN};
use super::shared::repeated_keys;
use super::worker::Worker;

/// The rank of a win that the fifty-move rule does not threaten. It is above any DTZ.
const SURE_WIN: i32 = 10_000;
/// A probe is stored as if it were a search this much deeper.
const DEPTH_BONUS: i32 = 6;

#[derive(Clone)]
pub struct Tablebases {
    pub syzygy: Arc<Syzygy>,
    /// No position with more men is looked up.
    pub probe_limit: usize,
    /// Whether a win that takes too long counts as a draw.
    pub fifty_move_rule: bool,
}

#[derive(Clone, Copy)]
pub struct RankedMove {
    pub mv: PackedMove,
    /// The search chooses among the moves of the highest rank.
    pub rank: i32,
    /// The tablebases' score, if they know the root.
    pub score: Option<i32>,
}

pub struct RootProbe {
    pub root_moves: Vec<RankedMove>,
    /// With how many men the search is still to look positions up.
    pub probe_pieces: usize,
    pub hits: u64,
}

impl Default for Tablebases {
    fn default() -> Self {
        Self { syzygy: Arc::default(), probe_limit: MAX_PIECES, fifty_move_rule: true }
    }
}

impl RootProbe {
    pub fn unranked(moves: &[Move], probe_pieces: usize) -> Self {
        let root_moves = moves.iter().map(|&mv| RankedMove { mv: mv.into(), rank: 0, score: None }).collect();
        Self { root_moves, probe_pieces, hits: 0 }
    }
}

impl Tablebases {
    /// Ranked by DTZ, every move of the highest rank keeps the result, so the search may look for a mate among
    /// them with no more probes. Where only WDL files are at hand, it needs the probes to make progress.
    pub fn probe_root(&self, game: &Game, moves: &[Move]) -> RootProbe {
        let (men, board) = (self.probe_limit.min(self.syzygy.max_pieces()), game.position().board());
        if board.occupied().len() as usize > men || self.syzygy.wdl(board).is_none() {
            return RootProbe::unranked(moves, men);
        }
        let has_repeated = !repeated_keys(game).is_empty();
        let ranked = |rank: &dyn Fn(&Game) -> Option<(i32, i32)>, probe_pieces| {
            let mut game = game.clone();
            let rank_move = |&mv: &Move| {
                game.play(mv);
                let is_drawn = game.repetitions() >= 3;
                let (rank, sign) = if is_drawn { (0, 0) } else { rank(&game)? };
                game.undo();
                Some(RankedMove { mv: mv.into(), rank, score: Some(sign * TABLEBASE_WIN) })
            };
            let mut root_moves: Vec<_> = moves.iter().map(rank_move).collect::<Option<_>>()?;
            root_moves.sort_by_key(|ranked| -ranked.rank);
            Some(RootProbe { root_moves, probe_pieces, hits: moves.len() as u64 })
        };
        ranked(&|after| self.rank_by_dtz(after, has_repeated), 0)
            .or_else(|| ranked(&|after| self.rank_by_wdl(after), men))
            .unwrap_or_else(|| RootProbe::unranked(moves, men))
    }

    /// The rank of the game's last move, and whether it wins (1), draws (0) or loses (−1).
    fn rank_by_dtz(&self, game: &Game, has_repeated: bool) -> Option<(i32, i32)> {
        let position = game.position();
        if position.is_checkmate() {
            return Some((SURE_WIN, 1));
        }
        let (board, clock) = (position.board(), position.halfmove_clock() as i32);
        // What the fifty-move count will have reached at the next capture, pawn move or mate.
        let dtz = if clock == 0 {
            self.syzygy.wdl(board)?.dtz_of_zeroing_move()
        } else {
            self.syzygy.dtz(board)?
        };
        let (sign, count, limit) = (-dtz.signum(), clock + dtz.abs(), FIFTY_MOVES as i32);
        // A DTZ may be one short. After a repetition the shortest way is taken, lest there be another.
        let is_sure = if sign > 0 { count < limit && !has_repeated } else { count < limit / 2 };
        let rank = sign * if is_sure { SURE_WIN } else { SURE_WIN - count };
        Some((rank, if self.fifty_move_rule && count > limit { 0 } else { sign }))
    }

    fn rank_by_wdl(&self, game: &Game) -> Option<(i32, i32)> {
        let wdl = -self.syzygy.wdl(game.position().board())?;
        Some((wdl as i32, wdl.sign(self.fifty_move_rule)))
    }
}

impl Worker<'_> {
    /// Gives the score if the tablebases answer the question. A win is only a lower bound, as a mate is better still.
    #[inline(always)]
    pub fn tablebase_cutoff(&self, node: &mut Node) -> Option<i32> {
        // The files hold only for a fifty-move count of zero.
        let is_covered = node.board.occupied().len() as usize <= self.shared.probe_pieces
            && node.board.halfmove_clock() == 0;
        if is_covered && !node.excluded.is_some() { self.probe_wdl(node) } else { None }
    }

    #[cold]
    fn probe_wdl(&self, node: &mut Node) -> Option<i32> {
        let tablebases = self.shared.ctx.tablebases;
        let sign = tablebases.syzygy.wdl(node.board)?.sign(tablebases.fifty_move_rule);
        self.shared.tbhits.fetch_add(1, Relaxed);
        let score = sign * (TABLEBASE_WIN - node.ply as i32);
        let bound = [Bound::Upper, Bound::Exact, Bound::Lower][(sign + 1) as usize];
        if score == DRAW || bound == Bound::of(score, node.alpha, node.beta) {
            self.store_tt(
                node,
                PackedMove::NONE,
                score,
                bound,
                (node.depth + DEPTH_BONUS).min(MAX_PLY as i32 - 1),
            );
            return Some(score);
        }
        *(if sign > 0 { &mut node.min_score } else { &mut node.max_score }) = score;
        None
    }
}
