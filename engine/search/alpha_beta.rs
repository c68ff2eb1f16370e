//! Alpha-beta: the steps taken at each node, up to the move loop.

use lucena::Board;

use super::Bound;
use super::correction::CorrectionKeys;
use super::movegen::is_legal;
use super::moves::PackedMove;
use super::pruning::tt_probcut;
use super::score::{DRAW, INFINITE, MAX_PLY, NO_SCORE, is_decisive, mated_in, mating_in};
use super::transposition::TtEntry;
use super::worker::{Worker, corrected_eval};
use crate::cpu::multiversion;

/// The type of a node, known at compile time.
pub trait NodeType {
    /// On the principal variation, where the exact score is wanted.
    const PV: bool;
    const ROOT: bool = false;
}

pub struct RootNode;
pub struct PvNode;
/// Searched with a null window, only to learn whether it fails high or low.
pub struct NonPvNode;

impl NodeType for RootNode {
    const PV: bool = true;
    const ROOT: bool = true;
}

impl NodeType for PvNode {
    const PV: bool = true;
}

impl NodeType for NonPvNode {
    const PV: bool = false;
}

/// The arguments of a recursive call.
#[derive(Clone, Copy)]
pub struct SearchArgs {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// The node is expected to fail high.
    pub cut_node: bool,
    /// The move that a singular search leaves out.
    pub excluded: PackedMove,
}

impl SearchArgs {
    pub fn new(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, cut_node: false, excluded: PackedMove::NONE }
    }

    /// A search that only tells whether the score reaches `beta`.
    pub fn null_window(beta: i32, depth: i32, ply: usize, cut_node: bool) -> Self {
        Self { cut_node, ..Self::new(beta - 1, beta, depth, ply) }
    }
}

/// A position being searched, with what is known of it before the move loop.
pub struct Node<'b> {
    pub board: &'b Board,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub cut_node: bool,
    pub excluded: PackedMove,
    pub in_check: bool,
    /// Its move is legal or `NONE`.
    pub tt_entry: TtEntry,
    pub was_pv: bool,
    pub correction_keys: CorrectionKeys,
    /// The static evaluation, before and after `corrected_eval`. Both are `NO_SCORE` in check.
    pub raw_eval: i32,
    pub static_eval: i32,
    pub correction: i32,
    /// `static_eval`, or the TT score where its bound makes that the better estimate.
    pub eval_estimate: i32,
    /// The static evaluation is higher than on this side's previous move.
    pub improving: bool,
    /// Bounds on the score, from the tablebases.
    pub min_score: i32,
    pub max_score: i32,
}

impl Node<'_> {
    /// Zero in check.
    #[inline(always)]
    pub fn eval_above_alpha(&self) -> i32 {
        if self.in_check { 0 } else { self.static_eval - self.alpha }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search<N: NodeType>(&mut self, board: &Board, args: SearchArgs) -> i32 {
        if args.depth <= 0 {
            return self.quiesce::<N>(board, args.alpha, args.beta, args.ply);
        }
        self.dispatch::<N>(board, &args)
    }

    #[inline(never)]
    fn dispatch<N: NodeType>(&mut self, board: &Board, args: &SearchArgs) -> i32 {
        multiversion!(alpha_beta_search, || self.alpha_beta::<N>(board, *args))
    }

    #[inline(always)]
    fn alpha_beta<N: NodeType>(&mut self, board: &Board, mut args: SearchArgs) -> i32 {
        if N::PV {
            self.root.clear_pv(args.ply);
        }
        if !N::ROOT {
            if self.stopped {
                return DRAW;
            }
            if let Some(score) = self.terminal_score(board, args.ply) {
                return score;
            }
            // Mate distance pruning: no line from here beats a mate that is nearer to the root.
            args.alpha = args.alpha.max(mated_in(args.ply));
            args.beta = args.beta.min(mating_in(args.ply + 1));
            if args.alpha >= args.beta {
                return args.alpha;
            }
        }

        // Upcoming repetition: a side that can repeat the position scores at least a draw.
        if !N::ROOT
            && args.alpha < DRAW
            && !args.excluded.is_some()
            && self.has_upcoming_repetition(board, args.ply)
        {
            args.alpha = DRAW;
            if args.alpha >= args.beta {
                return DRAW;
            }
        }

        let mut node = self.probe_tt::<N>(board, args);
        if !N::PV
            && let Some(score) = self.tt_cutoff(&node)
        {
            return score;
        }
        if !N::ROOT
            && let Some(score) = self.tablebase_cutoff(&mut node)
        {
            return score;
        }
        self.evaluate_node(&mut node);
        if !N::PV && !node.in_check && !node.excluded.is_some() {
            self.hindsight_adjustment(&mut node);
            if let Some(score) = self.reverse_futility_pruning(&node) {
                return score;
            }
            if let Some(score) = self.razoring(&node) {
                return score;
            }
            if let Some(score) = self.null_move_pruning(&node) {
                return score;
            }
            if let Some(score) = self.probcut(&node) {
                return score;
            }
        }
        if !N::PV
            && let Some(score) = tt_probcut(&node)
        {
            return score;
        }
        self.internal_iterative_reduction::<N>(&mut node);
        self.move_loop::<N>(&mut node)
    }

    #[inline(always)]
    fn probe_tt<'b, N: NodeType>(&mut self, board: &'b Board, args: SearchArgs) -> Node<'b> {
        let SearchArgs { alpha, beta, depth, ply, cut_node, excluded } = args;
        // Computed before the probe, while the prefetch is still in flight.
        let correction_keys = self.correction_keys(board, ply);
        self.data.corrections.prefetch(correction_keys);
        let mut entry = self.tt.probe(self.stack(ply).tt_key(), ply);
        if N::ROOT && self.root.previous_best().is_some() {
            entry.mv = self.root.previous_best();
        }
        Node {
            board,
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32 - 1),
            ply,
            cut_node,
            excluded,
            in_check: !board.checkers().is_empty(),
            tt_entry: entry,
            was_pv: N::PV || entry.was_pv,
            correction_keys,
            raw_eval: NO_SCORE,
            static_eval: NO_SCORE,
            correction: 0,
            eval_estimate: NO_SCORE,
            improving: false,
            min_score: -INFINITE,
            max_score: INFINITE,
        }
    }

    /// TT cutoff: an earlier search of at least this depth has already decided the node.
    #[inline(always)]
    fn tt_cutoff(&mut self, node: &Node) -> Option<i32> {
        /// The TT key leaves out the halfmove clock, so there are no cutoffs close to the fifty-move limit.
        const MAX_HALFMOVE_CLOCK: u8 = 90;
        let entry = &node.tt_entry;
        let clock = node.board.halfmove_clock();
        let usable = entry.depth >= node.depth && entry.is_conclusive(node.beta) && !node.excluded.is_some();
        let cuts = usable && clock <= MAX_HALFMOVE_CLOCK && !entry.mates_too_late(clock, node.ply);
        if cuts { Some(entry.score) } else { None }
    }

    /// Sets the static evaluation and `improving`, and resets the search stack for the children.
    #[inline(always)]
    fn evaluate_node(&mut self, node: &mut Node) {
        let (board, ply) = (node.board, node.ply);
        if node.tt_entry.mv.is_some() && !is_legal(board, node.tt_entry.mv) {
            node.tt_entry = TtEntry::NONE;
        }
        if !node.in_check {
            node.raw_eval = node.tt_entry.raw_eval;
            if node.raw_eval == NO_SCORE {
                node.raw_eval = self.evaluate(board);
                let entry = TtEntry { raw_eval: node.raw_eval, was_pv: node.was_pv, ..TtEntry::NONE };
                self.tt.store(self.stack(ply).tt_key(), ply, entry);
            }
            node.correction = self.data.corrections.get(node.correction_keys);
            node.static_eval = corrected_eval(board, node.raw_eval, node.correction);
            let use_tt_score =
                node.tt_entry.is_conclusive(node.static_eval) && !is_decisive(node.tt_entry.score);
            node.eval_estimate = if use_tt_score { node.tt_entry.score } else { node.static_eval };
            let last = self.stack_back(ply, 2).static_eval;
            let earlier = if last == NO_SCORE { self.stack_back(ply, 4).static_eval } else { last };
            node.improving = earlier == NO_SCORE || node.static_eval > earlier;
        }
        if !node.excluded.is_some() {
            self.stack_mut(ply).static_eval = node.static_eval;
            self.stack_mut(ply + 1).killer = PackedMove::NONE;
            self.stack_mut(ply + 2).cutoffs = 0;
            self.update_eval_history(node);
        }
    }

    #[inline(always)]
    pub fn store_tt(&self, node: &Node, mv: PackedMove, score: i32, bound: Bound, depth: i32) {
        let entry =
            TtEntry { mv, score, bound: Some(bound), raw_eval: node.raw_eval, depth, was_pv: node.was_pv };
        self.tt.store(self.stack(node.ply).tt_key(), node.ply, entry);
    }
}
