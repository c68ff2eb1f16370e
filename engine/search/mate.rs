//! A mate solver that skips no move, for the problems whose quiet key the usual search prunes away.

use std::ops::ControlFlow::{self, Break, Continue};

use lucena::{Board, Move};

use super::moves::Packed;
use super::score::{MAX_PLY, mating_in};
use super::worker::Worker;
use super::{Bound, Line, Score};

/// Calls `visit` with each legal move and the board after it, until it breaks.
fn each_move<T>(board: &Board, mut visit: impl FnMut(Move, &Board) -> ControlFlow<T>) -> Option<T> {
    let mut found = None;
    board.generate_moves(|moves| {
        found = moves.into_iter().try_for_each(|mv| visit(mv, &after(board, mv))).break_value();
        found.is_some()
    });
    found
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

/// The defence that last refuted an attack, by the moves that the attacker had left.
type Refutations = [Packed; MAX_PLY / 2];

impl Worker<'_> {
    /// The shortest mate, if there is one within `most_moves`.
    pub fn solve_mate(&mut self, most_moves: u32) -> Option<Line> {
        let root = self.task.order.game.position().board();
        let refutations = &mut [Packed::NONE; MAX_PLY / 2];
        let most_moves = (most_moves as usize).min(refutations.len());
        let (key, moves) = (1..=most_moves).find_map(|moves| {
            let mut keys = self.task.root_moves.iter().map(|ranked| ranked.mv.unpack());
            keys.find(|&key| self.is_lost(&after(root, key), moves - 1, refutations)).map(|key| (key, moves))
        })?;

        let (mut pv, mut board) = (vec![key], after(root, key));
        for left in (1..moves).rev() {
            let longest_defence =
                each_move(&board, |defence, next| match self.attack(next, left - 1, refutations) {
                    None => Break((defence, self.attack(next, left, refutations))),
                    Some(_) => Continue(()),
                });
            let Some((defence, Some(attack))) = longest_defence else { break };
            pv.extend([defence, attack]);
            board = after(&after(&board, defence), attack);
        }
        Some(
            self.task
                .solved
                .play_to_mate(root, Line { score: Score(mating_in(2 * moves - 1)), bound: Bound::Exact, pv }),
        )
    }

    /// A move that mates within `moves` moves. Checks are tried first.
    fn attack(&mut self, board: &Board, moves: usize, refutations: &mut Refutations) -> Option<Move> {
        [true, false].into_iter().take(moves).find_map(|checks| {
            each_move(board, |mv, next| {
                let is_due = next.checkers().is_empty() != checks;
                if is_due && self.is_lost(next, moves - 1, refutations) { Break(mv) } else { Continue(()) }
            })
        })
    }

    /// Whether the side to move is mated now, or within `moves` more moves of the attacker.
    fn is_lost(&mut self, board: &Board, moves: usize, refutations: &mut Refutations) -> bool {
        self.count_node();
        if !board.generate_moves(|_| true) {
            return !board.checkers().is_empty();
        }
        if moves == 0 || self.stopped || board.halfmove_clock() >= 99 {
            return false;
        }
        let last = refutations[moves].unpack();
        if board.is_legal(last) && self.attack(&after(board, last), moves, refutations).is_none() {
            return false;
        }
        let escape = each_move(board, |mv, next| {
            if mv != last && self.attack(next, moves, refutations).is_none() {
                Break(mv)
            } else {
                Continue(())
            }
        });
        escape.inspect(|&mv| refutations[moves] = mv.into()).is_none()
    }
}
