//! One thread of a search: what it remembers, and the line that it is looking at.

use std::sync::atomic::Ordering::Relaxed;

use lucena::{BitBoard, Board, Position};

use super::correction::{CorrectionHistory, Features};
use super::history::{Histories, Recent};
use super::moves::{Candidate, Packed};
use super::ordering::Context;
use super::oversight::Oversight;
use super::params::fifty_moves;
use super::placement::Placement;
use super::proof::ProofGraph;
use super::root::Root;
use super::score::{DRAW, FIFTY_MOVES, MAX_PLY, NO_SCORE, mated_in};
use super::task::Task;
use super::threats::Threats;
use super::transposition::{CHECK_MASK, TranspositionTable};
use crate::eval::{Caches, MAX_EVALUATION};

/// More than `MAX_PLY`, so that looking back from the root wraps around to frames that are never written.
const FRAMES: usize = 256;
/// A pass counts as a move that is neither early nor late in the order.
const NULL_MOVE_NUMBER: i32 = 3;

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    pub histories: Histories,
    pub corrections: CorrectionHistory,
    caches: Caches,
    pub proofs: ProofGraph,
    pub sidelines: Vec<Board>,
}

impl Memory {
    pub fn clear(&mut self) {
        self.histories.clear();
        self.corrections.clear();
        self.caches.clear();
        self.proofs = ProofGraph::default();
    }
}

/// One ply of the line that is being searched.
#[derive(Clone, Copy)]
pub struct Frame {
    pub key: u64,
    pub placement: Placement,
    /// The squares of the side to move, and of the other. The root's are not needed.
    pub men: [BitBoard; 2],
    /// How many plies back a position could be the same as this one.
    pub reversible: usize,
    /// The corrected evaluation; `NO_SCORE` in check.
    pub evaluation: i32,
    pub threats: Threats,
    /// The move that is being tried here, its number in the picker's order, and by how many plies it is reduced.
    pub played: Candidate,
    pub number: i32,
    pub reduction: i32,
    pub killer: Packed,
    /// The beta cutoffs at this ply since the position two plies back was entered.
    pub cutoffs: i32,
}

impl Frame {
    /// The transposition table takes an entry's place from the high bits, and checks the entry by the low ones.
    #[inline(always)]
    pub fn tt_key(&self) -> u64 {
        self.placement.0 ^ (self.key & CHECK_MASK)
    }
}

pub struct Worker<'a> {
    pub task: &'a Task<'a>,
    pub tt: &'a TranspositionTable,
    pub memory: &'a mut Memory,
    oversight: Option<&'a Oversight>,
    /// The leader reports; the others only fill the transposition table.
    pub is_leader: bool,
    pub root: Root,
    pub nodes: u64,
    /// Those that the task has been told of.
    counted_nodes: u64,
    next_check: u64,
    next_sideline: u64,
    /// Once it is set, every score is meaningless and the search unwinds.
    pub stopped: bool,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_from: usize,
    frames: [Frame; FRAMES],
    /// The keys of the game's positions before the root, the latest first.
    pub earlier_keys: Vec<u64>,
}

/// A hash that is the same for positions that are the same by the rules. The board's own hash has the
/// en-passant square even where no pawn can take.
#[inline(always)]
pub fn key_of(board: &Board) -> u64 {
    if board.en_passant().is_none() { board.hash() } else { Position::from_board(board.clone(), false).key() }
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task<'a>, memory: &'a mut Memory, is_leader: bool) -> Self {
        let board = task.order.game.position().board();
        let earlier = task.order.game.positions().iter().rev().skip(1).take(board.halfmove_clock().into());
        let earlier_keys: Vec<u64> = earlier.map(Position::key).collect();
        let (threats, played, killer) = Default::default();
        let blank = Frame {
            key: 0,
            placement: Placement::default(),
            men: [BitBoard::EMPTY; 2],
            reversible: 0,
            evaluation: NO_SCORE,
            threats,
            played,
            number: 0,
            reduction: 0,
            killer,
            cutoffs: 0,
        };
        let mut frames = [blank; FRAMES];
        frames[0] = Frame {
            key: key_of(board),
            placement: Placement::of(board),
            reversible: earlier_keys.len(),
            ..blank
        };
        let (tt, root) = (task.order.tt, Root::new(&task.root_moves));
        Self {
            task,
            tt,
            memory,
            oversight: task.order.limits.oversight.as_ref(),
            is_leader,
            root,
            nodes: 0,
            counted_nodes: 0,
            next_check: 0,
            next_sideline: task.order.limits.sideline_every.unwrap_or(u64::MAX),
            stopped: false,
            null_move_from: 0,
            frames,
            earlier_keys,
        }
    }

    #[inline(always)]
    pub fn frame(&self, ply: usize) -> &Frame {
        &self.frames[ply % FRAMES]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply % FRAMES]
    }

    /// The frame `plies` before this one; a blank one before the root.
    #[inline(always)]
    pub fn before(&self, ply: usize, plies: usize) -> &Frame {
        self.frame(ply.wrapping_sub(plies))
    }

    #[inline(always)]
    pub fn recent(&self, ply: usize) -> Recent {
        let back = |plies| self.before(ply, plies).played.arrival;
        [back(1), back(2), back(4)]
    }

    #[inline(always)]
    pub fn ordering(&self, ply: usize) -> Context<'_> {
        let frame = self.frame(ply);
        Context {
            histories: &self.memory.histories,
            threats: &frame.threats,
            recent: self.recent(ply),
            killer: frame.killer,
        }
    }

    /// Starts loading what the transposition table knows of the position after a move. The wait for memory is
    /// longer than making the move takes, so this comes as soon as the move is known.
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, ply: usize, candidate: Candidate) {
        self.tt.prefetch(self.frame(ply).placement.after(board, candidate).unwrap_or_default().0);
    }

    /// Plays a move on a copy of the board, which becomes part of the line. Returning the board would copy it
    /// again, and wait for all that was just written to it.
    #[inline(always)]
    pub fn play(&mut self, next: &mut Board, ply: usize, candidate: Candidate, number: i32) {
        let placement = self.frame(ply).placement.after(next, candidate);
        next.play_unchecked(candidate.mv.unpack());
        self.frame_mut(ply + 1).placement = placement.unwrap_or_else(|| Placement::of(next));
        let reversible = (self.frame(ply).reversible + 1).min(next.halfmove_clock().into());
        self.enter(next, ply, candidate, number, reversible);
    }

    /// The board after the side to move passes; `None` in check.
    #[inline(always)]
    pub fn pass(&mut self, board: &Board, ply: usize) -> Option<Board> {
        let placement = self.frame(ply).placement.passed();
        self.tt.prefetch(placement.0);
        self.frame_mut(ply + 1).placement = placement;
        let next = board.null_move()?;
        self.enter(&next, ply, Candidate::default(), NULL_MOVE_NUMBER, 0);
        Some(next)
    }

    #[inline(always)]
    fn enter(&mut self, next: &Board, ply: usize, played: Candidate, number: i32, reversible: usize) {
        let key = key_of(next);
        let parent = self.frame_mut(ply);
        (parent.played, parent.number) = (played, number);
        let frame = self.frame_mut(ply + 1);
        (frame.key, frame.reversible) = (key, reversible);
        frame.men = [next.colors(next.side_to_move()), next.colors(!next.side_to_move())];
        self.count_node();
        if self.nodes >= self.next_sideline {
            self.keep_sideline(next);
        }
    }

    #[cold]
    fn keep_sideline(&mut self, board: &Board) {
        self.memory.sidelines.push(board.clone());
        self.next_sideline =
            self.nodes.saturating_add(self.task.order.limits.sideline_every.unwrap_or(u64::MAX));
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
        let allowance = self.task.allowance(self.nodes - self.counted_nodes);
        (self.counted_nodes, self.next_check) = (self.nodes, self.nodes + allowance.unwrap_or(1));
        self.stopped = allowance.is_none() && (self.root.has_a_move() || !self.is_leader);
    }

    /// The nodes of all threads, as this one sees them.
    pub fn all_nodes(&self) -> u64 {
        self.task.nodes.load(Relaxed) + self.nodes - self.counted_nodes
    }

    /// The score, if the rules or the solved endings give it, or the line can grow no longer.
    #[inline(always)]
    pub fn settled_score(&mut self, board: &Board, ply: usize) -> Option<i32> {
        let clock = usize::from(board.halfmove_clock());
        if clock >= FIFTY_MOVES {
            let is_mated = !board.checkers().is_empty() && !board.generate_moves(|_| true);
            return Some(if is_mated { mated_in(ply) } else { DRAW });
        }
        if self.repeats(ply) {
            return Some(DRAW);
        }
        if board.occupied().len() <= 4
            && let Some(score) = self.task.solved.score(board, ply)
        {
            return Some(score);
        }
        (ply >= MAX_PLY - 1).then(|| self.evaluate(board))
    }

    #[inline(never)]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.task.order.evaluator.evaluate(board, &mut self.memory.caches)
    }

    #[inline(always)]
    pub fn features(&self, board: &Board, ply: usize) -> Features {
        Features::of(board, self.before(ply, 1).played, self.before(ply, 2).played)
    }

    /// Whether a weakened search fails to see this move.
    #[inline(always)]
    pub fn overlooks(&self, board: &Board, mv: Packed, ply: usize) -> bool {
        self.oversight.is_some_and(|oversight| oversight.overlooks(board, mv.unpack(), ply))
    }
}

/// The search's guess at a position's score: the evaluation, faded toward the fifty-move draw and corrected.
#[inline(always)]
pub fn adjusted(board: &Board, evaluation: i32, correction: i32) -> i32 {
    let plies = fifty_moves::fade_plies();
    let faded = evaluation * (plies - i32::from(board.halfmove_clock())) / plies;
    (faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}
