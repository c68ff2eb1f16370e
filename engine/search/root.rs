//! What a thread knows about the root's moves, and the principal variation (PV) that grows from them.

use arrayvec::ArrayVec;

use super::moves::Packed;
use super::score::{INFINITE, MAX_PLY};
use super::tablebases::RankedMove;
use super::{Bound, Line, Score};

type Moves = ArrayVec<Packed, MAX_PLY>;

struct RootMove {
    mv: Packed,
    /// By the tablebases.
    rank: i32,
    /// `-INFINITE` unless this move was the best when it was last searched.
    score: i32,
    bound: Bound,
    /// What follows it.
    line: Moves,
    nodes: u64,
}

/// The lines of one depth.
#[derive(Clone, Default)]
pub struct Findings {
    pub depth: i32,
    pub lines: Vec<Line>,
}

pub struct Root {
    /// The best first, as far as that is known.
    moves: Vec<RootMove>,
    /// The moves before this one have their lines at this depth already.
    pub line_index: usize,
    /// The depth that is being searched.
    pub depth: i32,
    pub seldepth: usize,
    /// The best that can be said so far.
    pub findings: Findings,
    /// The PV from each ply on.
    pvs: Vec<Moves>,
}

impl Root {
    pub fn new(moves: &[RankedMove]) -> Self {
        let unsearched = |&RankedMove { mv, rank, .. }| RootMove {
            mv,
            rank,
            score: -INFINITE,
            bound: Bound::Upper,
            line: Moves::new(),
            nodes: 0,
        };
        let (moves, pvs) = (moves.iter().map(unsearched).collect(), vec![Moves::new(); MAX_PLY + 1]);
        Self { moves, line_index: 0, depth: 0, seldepth: 0, findings: Findings::default(), pvs }
    }

    pub fn has_a_move(&self) -> bool {
        !self.findings.lines.is_empty()
    }

    pub fn is_first_line(&self) -> bool {
        self.line_index == 0
    }

    /// Whether the move is one of those that the present line may start with.
    pub fn is_open(&self, mv: Packed) -> bool {
        let open = &self.moves[self.line_index..];
        open.iter().any(|other| other.mv == mv && other.rank == open[0].rank)
    }

    /// The move that led the present line at the last depth.
    pub fn expected_move(&self) -> Packed {
        if self.depth > 1 { self.moves[self.line_index].mv } else { Packed::NONE }
    }

    #[inline(always)]
    pub fn clear_pv(&mut self, ply: usize) {
        self.pvs[ply].clear();
        self.seldepth = self.seldepth.max(ply);
    }

    pub fn extend_pv(&mut self, ply: usize, mv: Packed) {
        let (own, later) = self.pvs.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].extend(std::iter::once(mv).chain(later[0].iter().copied()).take(MAX_PLY));
    }

    /// Notes a root move's search. If it is the best so far, it goes to the head of the present line.
    pub fn record(&mut self, mv: Packed, score: i32, bound: Bound, nodes: u64) {
        let open = &mut self.moves[self.line_index..];
        let Some(index) = open.iter().position(|open| open.mv == mv) else { return };
        let searched = &mut open[index];
        searched.nodes += nodes;
        if bound == Bound::Upper {
            searched.score = -INFINITE;
        } else {
            (searched.score, searched.bound) = (score, bound);
            searched.line.clone_from(&self.pvs[1]);
            open[..=index].rotate_right(1);
        }
    }

    /// Forgets the score of the present line, before it is searched at a new depth.
    pub fn reopen(&mut self) {
        self.moves[self.line_index].score = -INFINITE;
    }

    /// The present line, if some move has beaten alpha at this depth.
    pub fn line(&self) -> Option<Line> {
        let head = self.moves.get(self.line_index).filter(|head| head.score > -INFINITE)?;
        let pv = std::iter::once(head.mv).chain(head.line.iter().copied()).map(Packed::unpack).collect();
        Some(Line { score: Score(head.score), bound: head.bound, pv })
    }

    /// Puts the lines of a depth, and their moves, in the order of their ranks and scores.
    pub fn sort(&mut self, lines: &mut [Line]) {
        self.moves[..lines.len()].sort_by_key(|root_move| (-root_move.rank, -root_move.score));
        lines.sort_by_key(|line| self.moves.iter().position(|root_move| root_move.mv.unpack() == line.pv[0]));
    }

    /// The best move's share of the nodes.
    pub fn effort(&self) -> f64 {
        self.moves[0].nodes as f64
            / self.moves.iter().map(|root_move| root_move.nodes).sum::<u64>().max(1) as f64
    }
}
