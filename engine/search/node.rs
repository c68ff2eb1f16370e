//! The alpha-beta search of one position, as a list of steps.

use lucena::Board;

use super::Bound;
use super::correction::Features;
use super::moves::Packed;
use super::pruning::tt_probcut;
use super::score::{DRAW, INFINITE, MAX_PLY, NO_SCORE, is_decisive, mated_in, mating_in};
use super::transposition::Entry;
use super::worker::{Worker, adjusted};
use crate::cpu::at_full_speed;

/// Where in the tree a position is, known when compiling.
pub trait NodeType {
    /// On the principal variation, where the exact score is wanted.
    const PV: bool;
    const ROOT: bool = false;
}

pub struct RootNode;
pub struct PvNode;
/// Searched with a null window, of one centipawn, only to learn on which side of it the score lies.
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

/// What is asked about a position.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Some move is expected to reach beta.
    pub cut_node: bool,
    /// Search as if this move did not exist.
    pub excluded: Packed,
}

impl Query {
    pub fn new(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, cut_node: false, excluded: Packed::NONE }
    }

    /// Asks only whether the score reaches `beta`.
    pub fn reaches(beta: i32, depth: i32, ply: usize, cut_node: bool) -> Self {
        Self { cut_node, ..Self::new(beta - 1, beta, depth, ply) }
    }
}

/// A position under search, with what is known of it before any move is tried.
pub struct Node<'b> {
    pub board: &'b Board,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub cut_node: bool,
    pub excluded: Packed,
    pub in_check: bool,
    /// What the transposition table knows. Its move is legal, or none.
    pub entry: Entry,
    pub was_pv: bool,
    pub features: Features,
    /// The static evaluation as it is, and as the search adjusts it. Both are `NO_SCORE` in check.
    pub raw_evaluation: i32,
    pub evaluation: i32,
    pub correction: i32,
    /// The evaluation, or the table's score where that is known to be nearer the truth.
    pub estimate: i32,
    /// The evaluation is better than at this side's last turn.
    pub improving: bool,
    /// What the tablebases prove of the score.
    pub floor: i32,
    pub ceiling: i32,
}

impl Node<'_> {
    /// How far the evaluation is above alpha; nothing in check.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        if self.in_check { 0 } else { self.evaluation - self.alpha }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search<N: NodeType>(&mut self, board: &Board, query: Query) -> i32 {
        if query.depth <= 0 {
            return self.quiesce::<N>(board, query.alpha, query.beta, query.ply);
        }
        self.search_to_depth::<N>(board, &query)
    }

    #[inline(never)]
    fn search_to_depth<N: NodeType>(&mut self, board: &Board, query: &Query) -> i32 {
        at_full_speed!(alpha_beta, || self.take_steps::<N>(board, *query))
    }

    #[inline(always)]
    fn take_steps<N: NodeType>(&mut self, board: &Board, mut query: Query) -> i32 {
        if N::PV {
            self.root.clear_pv(query.ply);
        }
        if !N::ROOT {
            if self.stopped {
                return DRAW;
            }
            if let Some(score) = self.settled_score(board, query.ply) {
                return score;
            }
            // Mate distance pruning: no line from here beats a mate that is nearer to the root.
            query.alpha = query.alpha.max(mated_in(query.ply));
            query.beta = query.beta.min(mating_in(query.ply + 1));
            if query.alpha >= query.beta {
                return query.alpha;
            }
        }

        if !N::ROOT && query.alpha < DRAW && !query.excluded.is_some() && self.can_repeat(board, query.ply) {
            query.alpha = DRAW;
            if query.alpha >= query.beta {
                return DRAW;
            }
        }

        let mut node = self.probe_tt::<N>(board, query);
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
        self.assess(&mut node);
        if !N::PV && !node.in_check && !node.excluded.is_some() {
            self.adjust_in_hindsight(&mut node);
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
        self.try_moves::<N>(&mut node)
    }

    #[inline(always)]
    fn probe_tt<'b, N: NodeType>(&mut self, board: &'b Board, query: Query) -> Node<'b> {
        let Query { alpha, beta, depth, ply, cut_node, excluded } = query;
        // These are found while the table's entry is on its way from memory.
        let features = self.features(board, ply);
        let correction = if board.checkers().is_empty() { self.memory.corrections.get(features) } else { 0 };
        let mut entry = self.tt.probe(self.frame(ply).tt_key(), ply);
        if N::ROOT && self.root.expected_move().is_some() {
            entry.mv = self.root.expected_move();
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
            entry,
            was_pv: N::PV || entry.was_pv,
            features,
            raw_evaluation: NO_SCORE,
            evaluation: NO_SCORE,
            correction,
            estimate: NO_SCORE,
            improving: false,
            floor: -INFINITE,
            ceiling: INFINITE,
        }
    }

    /// An earlier search, as deep as this one, may have answered the question.
    #[inline(always)]
    fn tt_cutoff(&mut self, node: &Node) -> Option<i32> {
        /// The table does not know the fifty-move count, so near its end the table is not trusted.
        const LAST_TRUSTED_CLOCK: u8 = 90;
        let entry = &node.entry;
        let clock = node.board.halfmove_clock();
        let usable = entry.depth >= node.depth && entry.settles(node.beta) && !node.excluded.is_some();
        (usable && clock <= LAST_TRUSTED_CLOCK && !entry.mates_too_late(clock, node.ply))
            .then_some(entry.score)
    }

    /// Evaluates the position, and sets up what the later steps read.
    #[inline(always)]
    fn assess(&mut self, node: &mut Node) {
        let (board, ply) = (node.board, node.ply);
        if node.entry.mv.is_some() && !board.is_legal(node.entry.mv.unpack()) {
            node.entry = Entry::NONE;
        }
        if !node.in_check {
            node.raw_evaluation = node.entry.evaluation;
            if node.raw_evaluation == NO_SCORE {
                node.raw_evaluation = self.evaluate(board);
                let entry = Entry { evaluation: node.raw_evaluation, was_pv: node.was_pv, ..Entry::NONE };
                self.tt.store(self.frame(ply).tt_key(), ply, entry);
            }
            node.evaluation = adjusted(board, node.raw_evaluation, node.correction);
            let tt_knows_better = node.entry.settles(node.evaluation) && !is_decisive(node.entry.score);
            node.estimate = if tt_knows_better { node.entry.score } else { node.evaluation };
            let last = self.before(ply, 2).evaluation;
            let earlier = if last == NO_SCORE { self.before(ply, 4).evaluation } else { last };
            node.improving = earlier == NO_SCORE || node.evaluation > earlier;
        }
        if !node.excluded.is_some() {
            self.frame_mut(ply).evaluation = node.evaluation;
            self.frame_mut(ply + 1).killer = Packed::NONE;
            self.frame_mut(ply + 2).cutoffs = 0;
            self.credit_last_move_with_its_gain(node);
        }
    }

    #[inline(always)]
    pub fn remember(&self, node: &Node, mv: Packed, score: i32, bound: Bound, depth: i32) {
        let entry = Entry {
            mv,
            score,
            bound: Some(bound),
            evaluation: node.raw_evaluation,
            depth,
            was_pv: node.was_pv,
        };
        self.tt.store(self.frame(node.ply).tt_key(), node.ply, entry);
    }
}
