//! One thread of a search: what it shares, what it remembers, and the line that it is looking at.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use lucena::endgame::{self, Verdict};
use lucena::{Board, Game, Piece, Position};

use super::correction::{Corrections, Features};
use super::history::{Histories, Recent};
use super::moves::{Candidate, Packed};
use super::ordering::Context;
use super::params::FADE_PLIES;
use super::placement::Placement;
use super::root::Root;
use super::score::{DRAW, FIFTY_MOVES, MAX_PLY, NO_SCORE, mated_in, mating_in};
use super::table::{CHECK_MASK, Table};
use super::threats::Threats;
use super::time::Budget;
use super::{Limits, Signals};
use crate::eval::{Caches, Evaluator, MAX_EVALUATION};

/// The clock and the signals are looked at once in this many nodes.
const NODES_PER_CHECK: u64 = 512;
/// More than `MAX_PLY`, so that looking back from the root wraps around to frames that are never written.
const FRAMES: usize = 256;

/// What all threads of one search share.
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub evaluator: &'a Evaluator,
    pub root_moves: Vec<Packed>,
    pub budget: Budget,
    pub start: Instant,
    finished: AtomicBool,
    /// The nodes of every thread but the leader.
    helper_nodes: AtomicU64,
}

impl<'a> Task<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        signals: &'a Signals,
        table: &'a Table,
        evaluator: &'a Evaluator,
    ) -> Self {
        let mut moves = game.position().legal_moves();
        let budget = Budget::new(limits, moves.len() == 1);
        if moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            moves.retain(|mv| limits.root_moves.contains(mv));
        }
        let root_moves = moves.into_iter().map(Into::into).collect();
        let (start, finished, helper_nodes) = (Instant::now(), AtomicBool::new(false), AtomicU64::new(0));
        Self { game, limits, signals, table, evaluator, root_moves, budget, start, finished, helper_nodes }
    }

    /// Tells the helping threads to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn is_pondering(&self) -> bool {
        self.signals.pondering.load(Relaxed)
    }
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    pub histories: Histories,
    pub corrections: Corrections,
    caches: Caches,
}

impl Memory {
    pub fn clear(&mut self) {
        self.histories.clear();
        self.corrections.clear();
        self.caches.clear();
    }
}

/// One ply of the line that is being searched.
#[derive(Clone, Copy)]
pub struct Frame {
    key: u64,
    placement: Placement,
    /// How many plies back a position could be the same as this one.
    reversible: usize,
    /// The corrected evaluation; `NO_SCORE` in check.
    pub evaluation: i32,
    pub threats: Threats,
    /// The move that is being tried here, and by how many plies it is reduced.
    pub played: Candidate,
    pub reduction: i32,
    pub killer: Packed,
    /// How many positions at this ply were refuted since the one two plies back was entered.
    pub refutations: i32,
}

impl Frame {
    /// The table takes an entry's place from the high bits, and checks the entry by the low ones.
    #[inline(always)]
    pub fn table_key(&self) -> u64 {
        self.placement.0 ^ (self.key & CHECK_MASK)
    }
}

pub struct Worker<'a> {
    pub task: &'a Task<'a>,
    pub table: &'a Table,
    pub memory: &'a mut Memory,
    /// The leader watches the limits and reports; the others only fill the table.
    is_leader: bool,
    pub root: Root,
    pub nodes: u64,
    next_check: u64,
    /// Once it is set, every score is meaningless and the search unwinds.
    pub stopped: bool,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_from: usize,
    frames: [Frame; FRAMES],
    /// The keys of the game's positions before the root, the latest first.
    earlier_keys: Vec<u64>,
}

/// A hash that is the same for positions that are the same by the rules. The board's own hash has the
/// en-passant square even where no pawn can take.
#[inline(always)]
fn key_of(board: &Board) -> u64 {
    if board.en_passant().is_none() { board.hash() } else { Position::from_board(board.clone(), false).key() }
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task<'a>, memory: &'a mut Memory, is_leader: bool) -> Self {
        let board = task.game.position().board();
        let earlier = task.game.positions().iter().rev().skip(1).take(board.halfmove_clock().into());
        let earlier_keys: Vec<u64> = earlier.map(Position::key).collect();
        let (threats, played, killer) = Default::default();
        let blank = Frame {
            key: 0,
            placement: Placement::default(),
            reversible: 0,
            evaluation: NO_SCORE,
            threats,
            played,
            reduction: 0,
            killer,
            refutations: 0,
        };
        let mut frames = [blank; FRAMES];
        frames[0] = Frame {
            key: key_of(board),
            placement: Placement::of(board),
            reversible: earlier_keys.len(),
            ..blank
        };
        let (table, root) = (task.table, Root::new(&task.root_moves));
        Self {
            task,
            table,
            memory,
            is_leader,
            root,
            nodes: 0,
            next_check: 0,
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

    /// Plays a move on a copy of the board, which becomes part of the line. Returning the board would copy it
    /// again, and wait for all that was just written to it.
    #[inline(always)]
    pub fn play(&mut self, next: &mut Board, ply: usize, candidate: Candidate) {
        let placement = self.frame(ply).placement.after(next, candidate);
        self.table.prefetch(placement.unwrap_or_default().0);
        next.play_unchecked(candidate.mv.unpack());
        self.frame_mut(ply + 1).placement = placement.unwrap_or_else(|| Placement::of(next));
        let reversible = (self.frame(ply).reversible + 1).min(next.halfmove_clock().into());
        self.enter(next, ply, candidate, reversible);
    }

    /// The board after the side to move passes; `None` in check.
    #[inline(always)]
    pub fn pass(&mut self, board: &Board, ply: usize) -> Option<Board> {
        let placement = self.frame(ply).placement.passed();
        self.table.prefetch(placement.0);
        self.frame_mut(ply + 1).placement = placement;
        let next = board.null_move()?;
        self.enter(&next, ply, Candidate::default(), 0);
        Some(next)
    }

    #[inline(always)]
    fn enter(&mut self, next: &Board, ply: usize, played: Candidate, reversible: usize) {
        let key = key_of(next);
        self.frame_mut(ply).played = played;
        let frame = self.frame_mut(ply + 1);
        (frame.key, frame.reversible) = (key, reversible);
        self.count_node();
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
        let task = self.task;
        self.next_check = self.nodes + NODES_PER_CHECK;
        if !self.is_leader {
            task.helper_nodes.fetch_add(if self.nodes > 1 { NODES_PER_CHECK } else { 1 }, Relaxed);
            self.stopped = task.finished.load(Relaxed);
            return;
        }
        let nodes_left = task.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.all_nodes()));
        self.next_check = self.nodes + nodes_left.min(NODES_PER_CHECK);
        let out_of_time =
            task.budget.hard.is_some_and(|hard| task.start.elapsed() >= hard) && !task.is_pondering();
        self.stopped =
            self.root.has_a_move() && (nodes_left == 0 || out_of_time || task.signals.stop.load(Relaxed));
    }

    /// The nodes of all threads, as the leader sees them.
    pub fn all_nodes(&self) -> u64 {
        self.nodes + self.task.helper_nodes.load(Relaxed)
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
        if board.occupied().len() <= 3
            && let Some(verdict) = endgame::probe(board)
        {
            let in_time =
                |plies: usize| clock + plies <= FIFTY_MOVES || !board.pieces(Piece::Pawn).is_empty();
            return Some(match verdict {
                Verdict::Win(plies) if in_time(plies.into()) => mating_in(ply + usize::from(plies)),
                Verdict::Loss(plies) if in_time(plies.into()) => mated_in(ply + usize::from(plies)),
                _ => DRAW,
            });
        }
        (ply >= MAX_PLY - 1).then(|| self.evaluate(board))
    }

    /// What was repeated once since the root can be repeated again, so that is a draw already. A position
    /// of the game itself must have stood there twice.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let Frame { key, reversible, .. } = *self.frame(ply);
        let mut seen_in_game = false;
        let mut back = 4;
        while back <= reversible {
            let earlier =
                if back <= ply { self.before(ply, back).key } else { self.earlier_keys[back - ply - 1] };
            if earlier == key && (back < ply || std::mem::replace(&mut seen_in_game, true)) {
                return true;
            }
            back += 2;
        }
        false
    }

    #[inline(never)]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.task.evaluator.evaluate(board, &mut self.memory.caches)
    }

    #[inline(always)]
    pub fn features(&self, board: &Board, ply: usize) -> Features {
        Features::of(board, self.before(ply, 1).played, self.before(ply, 2).played)
    }

    /// Whether a weakened search fails to see this move.
    #[inline(always)]
    pub fn overlooks(&self, board: &Board, mv: Packed, ply: usize) -> bool {
        self.task
            .limits
            .oversight
            .as_ref()
            .is_some_and(|oversight| oversight.overlooks(board, mv.unpack(), ply))
    }
}

/// The search's guess at a position's score: the evaluation, faded toward the fifty-move draw and corrected.
#[inline(always)]
pub fn adjusted(board: &Board, evaluation: i32, correction: i32) -> i32 {
    let faded = evaluation * (FADE_PLIES - i32::from(board.halfmove_clock())) / FADE_PLIES;
    (faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}
