//! A full-width mate solver: it finds the quiet key moves that alpha-beta prunes.

use std::ops::ControlFlow::{Break, Continue};

use lucena::{Board, Move};

use super::moves::{PackedMove, after, each_move};
use super::score::{MAX_PLY, mating_in};
use super::worker::Worker;
use super::{Bound, PvLine, Score};

/// Killer defences, by the number of moves that the attacker has left.
type Refutations = [PackedMove; MAX_PLY / 2];

impl Worker<'_> {
    /// The shortest mate, if there is one within `max_moves`.
    pub fn solve_mate(&mut self, max_moves: u32) -> Option<PvLine> {
        let root = self.shared.board;
        let refutations = &mut [PackedMove::NONE; MAX_PLY / 2];
        let max_moves = (max_moves as usize).min(refutations.len());
        let (key, moves) = (1..=max_moves).find_map(|moves| {
            let mut keys = self.shared.root_moves.iter().map(|ranked| ranked.mv.unpack());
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
        let line = PvLine { score: Score(mating_in(2 * moves - 1)), bound: Bound::Exact, pv };
        Some(self.shared.solved.extend_to_mate(root, line))
    }

    /// A move that mates within `moves` moves. Checks are tried first.
    fn attack(&mut self, board: &Board, moves: usize, refutations: &mut Refutations) -> Option<Move> {
        [true, false].into_iter().take(moves).find_map(|checks| {
            each_move(board, |mv, next| {
                let in_this_pass = next.checkers().is_empty() != checks;
                if in_this_pass && self.is_lost(next, moves - 1, refutations) {
                    Break(mv)
                } else {
                    Continue(())
                }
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
            let refutes = mv != last && self.attack(next, moves, refutations).is_none();
            if refutes { Break(mv) } else { Continue(()) }
        });
        let Some(escape) = escape else { return true };
        refutations[moves] = escape.into();
        false
    }
}
