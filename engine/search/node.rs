//! The alpha-beta search of one position, as a list of steps.

use lucena::Board;

use super::Bound;
use super::correction::Features;
use super::moves::Packed;
use super::score::{DRAW, MAX_PLY, NO_SCORE, is_mate, mated_in, mating_in};
use super::table::Entry;
use super::worker::{Worker, adjusted};
use crate::cpu::at_full_speed;

/// Where in the tree a position is, known when compiling.
pub trait Kind {
    /// On the main line, where the exact score is wanted.
    const PV: bool;
    const ROOT: bool = false;
}

pub struct AtRoot;
pub struct MainLine;
/// Searched with a window of one centipawn, only to learn on which side of it the score lies.
pub struct SideLine;

impl Kind for AtRoot {
    const PV: bool = true;
    const ROOT: bool = true;
}

impl Kind for MainLine {
    const PV: bool = true;
}

impl Kind for SideLine {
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
    pub expects_cut: bool,
    /// Search as if this move did not exist.
    pub excluded: Packed,
}

impl Query {
    pub fn new(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, expects_cut: false, excluded: Packed::NONE }
    }

    /// Asks only whether the score reaches `beta`.
    pub fn reaches(beta: i32, depth: i32, ply: usize, expects_cut: bool) -> Self {
        Self { expects_cut, ..Self::new(beta - 1, beta, depth, ply) }
    }
}

/// A position under search, with what is known of it before any move is tried.
pub struct Node<'b> {
    pub board: &'b Board,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub expects_cut: bool,
    pub excluded: Packed,
    pub in_check: bool,
    /// What the table knows. Its move is legal, or none.
    pub entry: Entry,
    pub was_pv: bool,
    pub features: Features,
    /// The evaluation as it is, and as the search adjusts it. Both are `NO_SCORE` in check.
    pub raw_evaluation: i32,
    pub evaluation: i32,
    pub correction: i32,
    /// The evaluation, or the table's score where that is known to be nearer the truth.
    pub estimate: i32,
    /// The evaluation is better than at this side's last turn.
    pub improving: bool,
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search<K: Kind>(&mut self, board: &Board, query: Query) -> i32 {
        if query.depth <= 0 {
            return self.quiesce::<K>(board, query.alpha, query.beta, query.ply);
        }
        self.search_to_depth::<K>(board, &query)
    }

    #[inline(never)]
    fn search_to_depth<K: Kind>(&mut self, board: &Board, query: &Query) -> i32 {
        at_full_speed(
            #[inline(always)]
            || self.take_steps::<K>(board, *query),
        )
    }

    #[inline(always)]
    fn take_steps<K: Kind>(&mut self, board: &Board, mut query: Query) -> i32 {
        if K::PV {
            self.root.enter_main_line(query.ply);
        }
        if !K::ROOT {
            if self.stopped {
                return DRAW;
            }
            if let Some(score) = self.settled_score(board, query.ply) {
                return score;
            }
            // No line from here beats a mate that is nearer to the root.
            query.alpha = query.alpha.max(mated_in(query.ply));
            query.beta = query.beta.min(mating_in(query.ply + 1));
            if query.alpha >= query.beta {
                return query.alpha;
            }
        }

        let mut node = self.look_up::<K>(board, query);
        if !K::PV
            && let Some(score) = self.table_cutoff(&node)
        {
            return score;
        }
        self.assess(&mut node);
        if !K::PV && !node.in_check && !node.excluded.is_some() {
            self.adjust_in_hindsight(&mut node);
            if let Some(score) = self.reverse_futility(&node) {
                return score;
            }
            if let Some(score) = self.razoring(&node) {
                return score;
            }
            if let Some(score) = self.null_move(&node) {
                return score;
            }
            if let Some(score) = self.probcut(&node) {
                return score;
            }
        }
        self.shorten_if_unknown::<K>(&mut node);
        self.try_moves::<K>(&mut node)
    }

    #[inline(always)]
    fn look_up<'b, K: Kind>(&mut self, board: &'b Board, query: Query) -> Node<'b> {
        let Query { alpha, beta, depth, ply, expects_cut, excluded } = query;
        let mut entry = self.table.probe(self.frame(ply).table_key(), ply);
        if K::ROOT && self.root.expected_move().is_some() {
            entry.mv = self.root.expected_move();
        }
        Node {
            board,
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32 - 1),
            ply,
            expects_cut,
            excluded,
            in_check: !board.checkers().is_empty(),
            entry,
            was_pv: K::PV || entry.was_pv,
            features: Features::default(),
            raw_evaluation: NO_SCORE,
            evaluation: NO_SCORE,
            correction: 0,
            estimate: NO_SCORE,
            improving: false,
        }
    }

    /// An earlier search, as deep as this one, may have answered the question.
    #[inline(always)]
    fn table_cutoff(&mut self, node: &Node) -> Option<i32> {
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
            node.features = self.features(board, ply);
            node.correction = self.memory.corrections.get(node.features);
            node.raw_evaluation = node.entry.evaluation;
            if node.raw_evaluation == NO_SCORE {
                node.raw_evaluation = self.evaluate(board);
                let entry = Entry { evaluation: node.raw_evaluation, was_pv: node.was_pv, ..Entry::NONE };
                self.table.store(self.frame(ply).table_key(), ply, entry);
            }
            node.evaluation = adjusted(board, node.raw_evaluation, node.correction);
            let table_knows_better = node.entry.settles(node.evaluation) && !is_mate(node.entry.score);
            node.estimate = if table_knows_better { node.entry.score } else { node.evaluation };
            let last = self.before(ply, 2).evaluation;
            let earlier = if last == NO_SCORE { self.before(ply, 4).evaluation } else { last };
            node.improving = earlier == NO_SCORE || node.evaluation > earlier;
        }
        if !node.excluded.is_some() {
            self.frame_mut(ply).evaluation = node.evaluation;
            self.frame_mut(ply + 1).killer = Packed::NONE;
            self.frame_mut(ply + 2).refutations = 0;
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
        self.table.store(self.frame(node.ply).table_key(), node.ply, entry);
    }
}
