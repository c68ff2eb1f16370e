//! One search thread: its tables, its search stack, and making moves.

use std::sync::atomic::Ordering::Relaxed;

use lucena::{BitBoard, Board, Position};

use super::correction::{CorrectionHistory, CorrectionKeys};
use super::history::{Histories, RecentMoves};
use super::moves::{Candidate, PackedMove};
use super::ordering::OrderingContext;
use super::params::fifty_moves;
use super::proof_number::ProofGraph;
use super::root::Root;
use super::score::{DRAW, FIFTY_MOVES, MAX_PLY, NO_SCORE, mated_in};
use super::shared::SharedState;
use super::threats::Threats;
use super::transposition::{CHECK_MASK, TranspositionTable};
use super::zobrist::PlacementKey;
use crate::eval::{Caches, MAX_EVALUATION};

/// More than `MAX_PLY`, so that looking back past the root wraps around to entries that are never written.
const STACK_PLIES: usize = 256;
/// A null move counts as neither early nor late in the move order.
const NULL_MOVE_NUMBER: i32 = 3;

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadData {
    pub histories: Histories,
    pub corrections: CorrectionHistory,
    caches: Caches,
    pub proofs: ProofGraph,
    pub sidelines: Vec<Board>,
}

impl ThreadData {
    pub fn clear(&mut self) {
        self.histories.clear();
        self.corrections.clear();
        self.caches.clear();
        self.proofs = ProofGraph::default();
    }
}

/// One ply of the search stack.
#[derive(Clone, Copy, Default)]
pub struct StackEntry {
    pub key: u64,
    pub placement: PlacementKey,
    /// The occupancy of the side to move, then of the other side. Not set at the root.
    pub occupancy: [BitBoard; 2],
    /// The plies since the last irreversible move or null move.
    pub reversible: usize,
    /// After correction; `NO_SCORE` in check.
    pub static_eval: i32,
    pub threats: Threats,
    /// The move being searched, its number in the move order, and its reduction in plies.
    pub played: Candidate,
    pub number: i32,
    pub reduction: i32,
    pub killer: PackedMove,
    /// The beta cutoffs at this ply since the grandparent node was entered.
    pub cutoffs: i32,
}

impl StackEntry {
    /// The TT is indexed by the high bits, and verifies an entry by the low ones.
    #[inline(always)]
    pub fn tt_key(&self) -> u64 {
        self.placement.0 ^ (self.key & CHECK_MASK)
    }
}

pub struct Worker<'a> {
    pub shared: &'a SharedState<'a>,
    pub tt: &'a TranspositionTable,
    pub data: &'a mut ThreadData,
    /// The main thread reports; helpers only fill the TT.
    pub is_main: bool,
    pub root: Root,
    pub nodes: u64,
    /// The part of `nodes` that has been added to the shared count.
    reported_nodes: u64,
    next_check: u64,
    next_sideline: u64,
    /// Once it is set, every score is meaningless and the search unwinds.
    pub stopped: bool,
    /// No null move is tried before this ply, during a verification search.
    pub nmp_min_ply: usize,
    stack: [StackEntry; STACK_PLIES],
    /// The keys of the game's positions before the root, the latest first.
    pub earlier_keys: Vec<u64>,
}

/// The key for repetitions. The board's own hash includes the en passant square even where no pawn can capture.
#[inline(always)]
pub fn repetition_key(board: &Board) -> u64 {
    if board.en_passant().is_none() { board.hash() } else { Position::from_board(board.clone(), false).key() }
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a SharedState<'a>, data: &'a mut ThreadData, is_main: bool) -> Self {
        let board = shared.board;
        let earlier = shared.ctx.game.positions().iter().rev().skip(1).take(board.halfmove_clock().into());
        let earlier_keys: Vec<u64> = earlier.map(Position::key).collect();
        let blank = StackEntry { static_eval: NO_SCORE, ..StackEntry::default() };
        let mut stack = [blank; STACK_PLIES];
        stack[0] = StackEntry {
            key: repetition_key(board),
            placement: PlacementKey::of(board),
            reversible: earlier_keys.len(),
            ..blank
        };
        let (tt, root) = (shared.ctx.tt, Root::new(shared.root_moves.clone()));
        Self {
            shared,
            tt,
            data,
            is_main,
            root,
            nodes: 0,
            reported_nodes: 0,
            next_check: 0,
            next_sideline: shared.ctx.limits.sideline_every.unwrap_or(u64::MAX),
            stopped: false,
            nmp_min_ply: 0,
            stack,
            earlier_keys,
        }
    }

    #[inline(always)]
    pub fn stack(&self, ply: usize) -> &StackEntry {
        &self.stack[ply % STACK_PLIES]
    }

    #[inline(always)]
    pub fn stack_mut(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.stack[ply % STACK_PLIES]
    }

    /// The entry `plies` before this one; a blank one before the root.
    #[inline(always)]
    pub fn stack_back(&self, ply: usize, plies: usize) -> &StackEntry {
        self.stack(ply.wrapping_sub(plies))
    }

    #[inline(always)]
    pub fn recent(&self, ply: usize) -> RecentMoves {
        let back = |plies| self.stack_back(ply, plies).played.piece_to;
        [back(1), back(2), back(4)]
    }

    #[inline(always)]
    pub fn ordering_context(&self, ply: usize) -> OrderingContext<'_> {
        let entry = self.stack(ply);
        OrderingContext {
            histories: &self.data.histories,
            threats: &entry.threats,
            recent: self.recent(ply),
            killer: entry.killer,
        }
    }

    /// Prefetches the child's TT entry. A cache miss takes longer than making the move, so call this early.
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, ply: usize, candidate: Candidate) {
        self.tt.prefetch(self.stack(ply).placement.after(board, candidate).unwrap_or_default().0);
    }

    /// Makes a move on `next`, a copy of the board, and pushes it on the stack. Returning the board instead would
    /// copy it again, and stall on the writes just made.
    #[inline(always)]
    pub fn make_move(&mut self, next: &mut Board, ply: usize, candidate: Candidate, number: i32) {
        let placement = self.stack(ply).placement.after(next, candidate);
        next.play_unchecked(candidate.mv.unpack());
        self.stack_mut(ply + 1).placement = placement.unwrap_or_else(|| PlacementKey::of(next));
        let reversible = (self.stack(ply).reversible + 1).min(next.halfmove_clock().into());
        self.push(next, ply, candidate, number, reversible);
    }

    /// `None` in check.
    #[inline(always)]
    pub fn make_null_move(&mut self, board: &Board, ply: usize) -> Option<Board> {
        let placement = self.stack(ply).placement.after_null_move();
        self.tt.prefetch(placement.0);
        self.stack_mut(ply + 1).placement = placement;
        let next = board.null_move()?;
        self.push(&next, ply, Candidate::default(), NULL_MOVE_NUMBER, 0);
        Some(next)
    }

    #[inline(always)]
    fn push(&mut self, next: &Board, ply: usize, played: Candidate, number: i32, reversible: usize) {
        let key = repetition_key(next);
        let parent = self.stack_mut(ply);
        (parent.played, parent.number) = (played, number);
        let entry = self.stack_mut(ply + 1);
        (entry.key, entry.reversible) = (key, reversible);
        entry.occupancy = [next.colors(next.side_to_move()), next.colors(!next.side_to_move())];
        self.count_node();
        if self.nodes >= self.next_sideline {
            self.sample_sideline(next);
        }
    }

    #[cold]
    fn sample_sideline(&mut self, board: &Board) {
        self.data.sidelines.push(board.clone());
        self.next_sideline =
            self.nodes.saturating_add(self.shared.ctx.limits.sideline_every.unwrap_or(u64::MAX));
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    #[cold]
    fn check_limits(&mut self) {
        let nodes_until_check = self.shared.nodes_until_check(self.nodes - self.reported_nodes);
        (self.reported_nodes, self.next_check) = (self.nodes, self.nodes + nodes_until_check.unwrap_or(1));
        self.stopped = nodes_until_check.is_none() && (self.root.has_best_move() || !self.is_main);
    }

    /// The nodes of all threads, as this one sees them.
    pub fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes - self.reported_nodes
    }

    /// The score of a draw by rule, of a solved ending, or at the maximum ply.
    #[inline(always)]
    pub fn terminal_score(&mut self, board: &Board, ply: usize) -> Option<i32> {
        let clock = usize::from(board.halfmove_clock());
        if clock >= FIFTY_MOVES {
            let is_mated = !board.checkers().is_empty() && !board.generate_moves(|_| true);
            return Some(if is_mated { mated_in(ply) } else { DRAW });
        }
        if self.is_repetition(ply) {
            return Some(DRAW);
        }
        if board.occupied().len() <= 4
            && let Some(score) = self.shared.solved.score(board, ply)
        {
            return Some(score);
        }
        if ply >= MAX_PLY - 1 { Some(self.evaluate(board)) } else { None }
    }

    #[inline(never)]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.shared.ctx.evaluator.evaluate(board, &mut self.data.caches)
    }

    #[inline(always)]
    pub fn correction_keys(&self, board: &Board, ply: usize) -> CorrectionKeys {
        CorrectionKeys::of(board, self.stack_back(ply, 1).played, self.stack_back(ply, 2).played)
    }
}

/// The static evaluation, scaled down as the fifty-move limit nears, plus the correction history.
#[inline(always)]
pub fn corrected_eval(board: &Board, static_eval: i32, correction: i32) -> i32 {
    let plies = fifty_moves::fade_plies();
    let faded = static_eval * (plies - i32::from(board.halfmove_clock())) / plies;
    (faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}
