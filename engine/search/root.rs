//! A thread's root moves, and its table of principal variations (PVs).

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use lucena::Move;

use super::moves::PackedMove;
use super::score::{INFINITE, MAX_PLY};
use super::tablebases::TbRank;
use super::{Bound, PvLine, Score};

type Pv = ArrayVec<PackedMove, MAX_PLY>;

#[derive(Clone)]
pub struct RootMove {
    pub mv: PackedMove,
    /// `None` for every move, unless the tablebases know them all.
    pub tb_rank: Option<TbRank>,
    /// `-INFINITE` unless this move was the best when it was last searched.
    score: i32,
    bound: Bound,
    /// The PV after this move.
    pv: Pv,
    nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move, tb_rank: Option<TbRank>) -> Self {
        Self { mv: mv.into(), tb_rank, score: -INFINITE, bound: Bound::Upper, pv: Pv::new(), nodes: 0 }
    }
}

/// The MultiPV lines of one iteration.
#[derive(Clone, Default)]
pub struct Iteration {
    pub depth: i32,
    pub lines: Vec<PvLine>,
}

pub struct Root {
    /// The best first, as far as that is known.
    moves: Vec<RootMove>,
    /// The current MultiPV line. The moves before it already have their lines in this iteration.
    pub line_index: usize,
    /// The depth that is being searched.
    pub depth: i32,
    pub seldepth: usize,
    /// Of the last usable iteration.
    pub result: Iteration,
    /// The triangular PV table.
    pvs: Vec<Pv>,
}

impl Root {
    pub fn new(moves: Vec<RootMove>) -> Self {
        let pvs = vec![Pv::new(); MAX_PLY + 1];
        Self { moves, line_index: 0, depth: 0, seldepth: 0, result: Iteration::default(), pvs }
    }

    pub fn has_best_move(&self) -> bool {
        !self.result.lines.is_empty()
    }

    pub fn is_first_line(&self) -> bool {
        self.line_index == 0
    }

    /// Whether the current line may start with this move: no earlier line does, and none has a higher tablebase rank.
    pub fn is_searchable(&self, mv: PackedMove) -> bool {
        let remaining = &self.moves[self.line_index..];
        remaining.iter().any(|other| other.mv == mv && other.tb_rank == remaining[0].tb_rank)
    }

    /// The current line's first move in the previous iteration.
    pub fn previous_best(&self) -> PackedMove {
        if self.depth > 1 { self.moves[self.line_index].mv } else { PackedMove::NONE }
    }

    #[inline(always)]
    pub fn clear_pv(&mut self, ply: usize) {
        self.pvs[ply].clear();
        self.seldepth = self.seldepth.max(ply);
    }

    pub fn extend_pv(&mut self, ply: usize, mv: PackedMove) {
        let (own, later) = self.pvs.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].extend(std::iter::once(mv).chain(later[0].iter().copied()).take(MAX_PLY));
    }

    /// Records a root move's result. If it is the best so far, it becomes the current line's move.
    pub fn record(&mut self, mv: PackedMove, score: i32, bound: Bound, nodes: u64) {
        let remaining = &mut self.moves[self.line_index..];
        let Some(index) = remaining.iter().position(|remaining| remaining.mv == mv) else { return };
        let searched = &mut remaining[index];
        searched.nodes += nodes;
        if bound == Bound::Upper {
            searched.score = -INFINITE;
        } else {
            (searched.score, searched.bound) = (score, bound);
            searched.pv.clone_from(&self.pvs[1]);
            remaining[..=index].rotate_right(1);
        }
    }

    /// Clears the current line's score before a new iteration.
    pub fn reset_line(&mut self) {
        self.moves[self.line_index].score = -INFINITE;
    }

    /// The current line, if some move has beaten alpha in this iteration.
    pub fn line(&self) -> Option<PvLine> {
        let head = self.moves.get(self.line_index).filter(|head| head.score > -INFINITE)?;
        let pv = std::iter::once(head.mv).chain(head.pv.iter().copied()).map(PackedMove::unpack).collect();
        Some(PvLine { score: Score(head.score), bound: head.bound, pv })
    }

    /// Sorts an iteration's lines and their root moves, by their tablebase rank and then by score.
    pub fn sort(&mut self, lines: &mut [PvLine]) {
        self.moves[..lines.len()].sort_by_key(|root_move| Reverse((root_move.tb_rank, root_move.score)));
        lines.sort_by_key(|line| self.moves.iter().position(|root_move| root_move.mv.unpack() == line.pv[0]));
    }

    /// The best move's share of the nodes.
    pub fn effort(&self) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.moves[0].nodes as f64 / total.max(1) as f64
    }
}
