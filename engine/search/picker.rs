//! Hands out a position's moves, the likeliest first. It generates them in stages, since the first few
//! usually settle the matter.

use arrayvec::ArrayVec;
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Board, Piece, Rank};

use super::exchange::gains_at_least;
use super::history::{Histories, Recent};
use super::moves::{Arrival, Candidate, LAST_RANKS, Packed, en_passant_square, pawn_goals};
use super::params::EXCHANGE_VALUE;
use super::params::ordering::*;
use super::threats::Threats;
use crate::eval::geometry::{kind_on, only_if, pawn_attacks};

/// A king and fifteen queens have fewer moves.
const MAX_MOVES: usize = 320;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    FindNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// A move below its ordering score, so that comparing two compares their scores.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    /// Scores lose their two lowest bits to fit.
    #[inline(always)]
    fn new(mv: Packed, score: i32) -> Self {
        Self((score >> 2) << 16 | i32::from(mv.0))
    }

    fn mv(self) -> Packed {
        Packed(self.0 as u16)
    }

    fn score(self) -> i32 {
        self.0 >> 16 << 2
    }
}

/// What the order of moves depends on, beside the board.
pub struct Context<'a> {
    pub histories: &'a Histories,
    pub threats: &'a Threats,
    pub recent: Recent,
    /// The quiet move that last refuted a position at this ply.
    pub killer: Packed,
}

pub struct Picker {
    stage: Stage,
    table_move: Packed,
    /// The bad noisy moves that were put off, then the moves that are still to come in this stage.
    moves: ArrayVec<Ranked, MAX_MOVES>,
    put_off: usize,
    next_put_off: usize,
    wants_quiets: bool,
    /// Whether noisy moves that lose material wait until after the quiet ones.
    defers_losses: bool,
}

impl Picker {
    /// For every legal move. The table's move must be legal, or none.
    #[inline(always)]
    pub fn all(table_move: Packed) -> Self {
        let (stage, moves) = (Stage::TableMove, ArrayVec::new());
        Self {
            stage,
            table_move,
            moves,
            put_off: 0,
            next_put_off: 0,
            wants_quiets: true,
            defers_losses: true,
        }
    }

    /// For the table's move and the noisy moves alone, whether or not they lose material.
    #[inline(always)]
    pub fn only_noisy(&mut self) {
        (self.wants_quiets, self.defers_losses) = (false, false);
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move is known not to lose material.
    #[inline(always)]
    pub fn gave_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn gave_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board, context: &Context) -> Option<Packed> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::FindNoisy;
            if self.table_move.is_some() {
                return Some(self.table_move);
            }
        }
        if self.stage == Stage::FindNoisy {
            self.add_noisy(board, context);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(best) = self.take_best() {
                if !self.defers_losses
                    || gains_at_least(board, best.mv(), -best.score() / GOOD_CAPTURE_DIVISOR)
                {
                    return Some(best.mv());
                }
                self.moves.push(best);
                let last = self.moves.len() - 1;
                self.moves.swap(self.put_off, last);
                self.put_off += 1;
            }
            if self.wants_quiets {
                self.add_quiets(board, context);
            }
            self.stage = Stage::Quiet;
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiets
                && let Some(best) = self.take_best()
            {
                return Some(best.mv());
            }
            self.stage = Stage::BadNoisy;
        }
        self.next_put_off += 1;
        self.moves[..self.put_off].get(self.next_put_off - 1).map(|ranked| ranked.mv())
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Ranked> {
        let (last, rest) = self.moves[self.put_off..].split_last_mut()?;
        // Carrying the best along needs no branch, and leaves the rest a little better sorted each time.
        let mut best = *last;
        for other in rest {
            (*other, best) = (best.min(*other), best.max(*other));
        }
        self.moves.pop();
        Some(best)
    }

    #[inline(always)]
    fn add(&mut self, mv: Packed, score: i32) {
        if mv != self.table_move {
            let _ = self.moves.try_push(Ranked::new(mv, score));
        }
    }

    #[inline(never)]
    fn add_noisy(&mut self, board: &Board, context: &Context) {
        let us = board.side_to_move();
        let (enemies, king) = (board.colors(!us), board.king(us));
        let mut add = |mv: Packed, piece: Piece, extra: i32| {
            let (arrival, victim) = (Arrival::new(us, piece as usize, mv.to()), kind_on(board, mv.to()));
            let candidate = Candidate { mv, arrival, noisy: true, victim: victim as u8 };
            let history = context.histories.of_noisy(context.threats, candidate);
            self.add(mv, VICTIM_FACTOR * (EXCHANGE_VALUE[victim] + extra) + history);
        };

        let pawn_targets = enemies | pawn_goals(board);
        let busy_pawns =
            pawn_attacks(!us, enemies | en_passant_square(board)) | Rank::Seventh.relative_to(us).bitboard();
        let movers = board.colors(us) - king.bitboard() - (board.pieces(Piece::Pawn) - busy_pawns);
        board.generate_moves_for(movers, |moves| {
            let by_pawn = moves.piece == Piece::Pawn;
            for to in moves.to & if by_pawn { pawn_targets } else { enemies } {
                let mv = Packed::new(moves.from, to);
                if by_pawn && LAST_RANKS.has(to) {
                    let queen = EXCHANGE_VALUE[Piece::Queen as usize];
                    add(mv.promoting_to(Piece::Queen), Piece::Pawn, queen);
                    for lesser in [Piece::Knight, Piece::Rook, Piece::Bishop] {
                        add(mv.promoting_to(lesser), Piece::Pawn, -4 * queen);
                    }
                } else {
                    add(mv, moves.piece, 0);
                }
            }
            false
        });
        // The generator would test every square around the king, and not just these.
        for to in get_king_moves(king) & enemies {
            if board.is_legal(Packed::new(king, to).unpack()) {
                add(Packed::new(king, to), Piece::King, 0);
            }
        }
    }

    #[inline(never)]
    fn add_quiets(&mut self, board: &Board, context: &Context) {
        let us = board.side_to_move();
        let history = context.histories.of_quiets(us, context.threats, context.recent);
        let (enemies, pawn_goals, checks) = (board.colors(!us), pawn_goals(board), checking_squares(board));
        board.generate_moves(|moves| {
            let kind = moves.piece as usize;
            let (unsafe_squares, escape) = (context.threats.against(moves.piece), ESCAPE[kind]);
            let safe_checks = checks[kind] - context.threats.all;
            let base = escape * i32::from(unsafe_squares.has(moves.from));
            for to in moves.to - enemies - only_if(moves.piece == Piece::Pawn, pawn_goals) {
                let mv = Packed::new(moves.from, to);
                let score = base + history(mv, Arrival::new(us, kind, to))
                    - escape * i32::from(unsafe_squares.has(to))
                    + CHECK * i32::from(safe_checks.has(to))
                    + KILLER * i32::from(mv == context.killer);
                self.add(mv, score);
            }
            false
        });
    }
}

/// For each kind of man, the squares from which it would attack the enemy king.
#[inline(always)]
fn checking_squares(board: &Board) -> [BitBoard; Piece::NUM] {
    let them = !board.side_to_move();
    let king = board.king(them);
    let (diagonals, lines) =
        (get_bishop_moves(king, board.occupied()), get_rook_moves(king, board.occupied()));
    [
        get_pawn_attacks(king, them),
        get_knight_moves(king),
        diagonals,
        lines,
        diagonals | lines,
        BitBoard::EMPTY,
    ]
}
