//! Syzygy tablebases in the search: they rank the root moves, and bound the scores below.
//! See rules/endgame/syzygy/FORMAT.md.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use lucena::endgame::{MAX_PIECES, Syzygy, Wdl};
use lucena::{Game, Move, Position};

use super::alpha_beta::Node;
use super::root::RootMove;
use super::score::{DRAW, FIFTY_MOVES, TABLEBASE_WIN};
use super::shared::repeated_keys;
use super::worker::Worker;

#[derive(Clone)]
pub struct Tablebases {
    pub syzygy: Arc<Syzygy>,
    /// No position with more pieces is probed.
    pub probe_limit: usize,
    /// Whether a win that comes too late for the fifty-move rule is a draw.
    pub fifty_move_rule: bool,
}

impl Default for Tablebases {
    fn default() -> Self {
        Self { syzygy: Arc::default(), probe_limit: MAX_PIECES, fifty_move_rule: true }
    }
}

/// A root move's rank by the tablebases, from worst to best. The search chooses among those of the highest rank.
/// The numbers are the plies from the move to the next zeroing move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TbRank {
    Loss,
    /// An opponent who takes twice as long as necessary runs into the fifty-move rule.
    LongLoss(usize),
    BlessedLoss,
    Draw,
    CursedWin(Reverse<usize>),
    /// Only the shortest way is safe from the fifty-move rule, or from a repetition.
    UrgentWin(Reverse<usize>),
    /// With time to spare.
    Win,
}

impl TbRank {
    pub fn score(self) -> i32 {
        match self {
            Self::Loss | Self::LongLoss(_) => -TABLEBASE_WIN,
            Self::BlessedLoss | Self::Draw | Self::CursedWin(_) => DRAW,
            Self::UrgentWin(_) | Self::Win => TABLEBASE_WIN,
        }
    }
}

fn unranked(moves: &[Move]) -> Vec<RootMove> {
    moves.iter().map(|&mv| RootMove::new(mv, None)).collect()
}

impl Tablebases {
    /// The moves, the best first, and the most pieces with which to probe below the root.
    pub fn probe_root(&self, game: &Game, moves: &[Move]) -> (Vec<RootMove>, usize) {
        let max_pieces = self.probe_limit.min(self.syzygy.max_pieces());
        if game.position().board().occupied().len() as usize > max_pieces {
            return (unranked(moves), max_pieces);
        }
        let repeated = repeated_keys(game);
        let ranked = |use_dtz| {
            let mut ranked = Vec::new();
            for &mv in moves {
                let tb_rank = self.tb_rank(&game.position().after(mv), &repeated, use_dtz)?;
                ranked.push(RootMove::new(mv, Some(tb_rank)));
            }
            ranked.sort_by_key(|ranked| Reverse(ranked.tb_rank));
            Some(ranked)
        };
        match ranked(true) {
            // DTZ ensures progress, so the search is left to look for the mate.
            Some(ranked) => (ranked, 0),
            None => (ranked(false).unwrap_or_else(|| unranked(moves)), max_pieces),
        }
    }

    /// Of the move that leads to `next`. The positions in `repeated` have occurred twice.
    fn tb_rank(&self, next: &Position, repeated: &[u64], use_dtz: bool) -> Option<TbRank> {
        let clock = next.halfmove_clock() as usize;
        let is_threefold = |position: &Position| repeated.contains(&position.key());
        if next.is_checkmate() {
            return Some(TbRank::Win);
        }
        if is_threefold(next) {
            return Some(TbRank::Draw);
        }
        let wdl = -self.syzygy.wdl(next.board())?;
        if self.fifty_move_rule && clock >= FIFTY_MOVES {
            // The draw may go unclaimed, so a sound move still comes first.
            return Some(if wdl < Wdl::Draw { TbRank::BlessedLoss } else { TbRank::Draw });
        }
        let plies = match wdl {
            _ if use_dtz && clock > 0 => self.syzygy.dtz(next.board())?.unsigned_abs() as usize,
            // After a zeroing move the WDL is the whole truth, and without DTZ it is all that is known.
            Wdl::CursedWin | Wdl::BlessedLoss => FIFTY_MOVES + 1,
            _ => 0,
        };
        let final_clock = clock + plies;
        let is_too_late = self.fifty_move_rule && final_clock > FIFTY_MOVES;
        Some(match wdl {
            Wdl::Draw => TbRank::Draw,
            Wdl::Loss | Wdl::BlessedLoss if is_too_late => TbRank::BlessedLoss,
            Wdl::Loss | Wdl::BlessedLoss if final_clock + plies > FIFTY_MOVES => TbRank::LongLoss(plies),
            Wdl::Loss | Wdl::BlessedLoss => TbRank::Loss,
            _ if next.legal_moves().into_iter().any(|reply| is_threefold(&next.after(reply))) => TbRank::Draw,
            _ if is_too_late => TbRank::CursedWin(Reverse(plies)),
            // One ply is kept in hand, since the DTZ may be that much short.
            _ if final_clock < FIFTY_MOVES && repeated.is_empty() => TbRank::Win,
            _ => TbRank::UrgentWin(Reverse(plies)),
        })
    }
}

impl Worker<'_> {
    /// Bounds the node's score by its WDL, and gives the score if that leaves nothing of the window to search.
    #[inline(always)]
    pub fn tablebase_cutoff(&self, node: &mut Node) -> Option<i32> {
        let board = node.board;
        let is_covered = board.occupied().len() as usize <= self.shared.probe_pieces;
        if !is_covered || board.halfmove_clock() > 0 || node.excluded.is_some() {
            return None;
        }
        let tablebases = self.shared.ctx.tablebases;
        let sign = tablebases.syzygy.wdl(board)?.sign(tablebases.fifty_move_rule);
        self.shared.tbhits.fetch_add(1, Relaxed);
        let score = sign * (TABLEBASE_WIN - node.ply as i32);
        // A win or a loss is a bound on one side only, since the search may yet find the mate.
        if score >= DRAW {
            node.min_score = score;
        }
        if score <= DRAW {
            node.max_score = score;
        }
        (node.alpha.max(node.min_score) >= node.beta.min(node.max_score)).then_some(score)
    }
}
