//! The built-in endgame tables, which give the distance to mate.
//!
//! A mate is reported only with its complete PV.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Once;
use std::thread;
use std::time::Duration;

use lucena::endgame::{self, BishopAndKnight, Verdict};
use lucena::{Board, Move, Piece};

use super::moves::each_move;
use super::score::{DRAW, FIFTY_MOVES, MATE, TABLEBASE_WIN, is_mate, mated_in, mating_in};
use super::{Bound, Limits, PvLine, Score};

/// With less time than this, a search does not wait for bishop and knight to be solved.
const TIME_TO_SOLVE: Duration = Duration::from_secs(1);

/// Every three-piece ending; and bishop and knight, if the root is that ending.
#[derive(Clone, Copy)]
pub struct SolvedEndings(Option<&'static BishopAndKnight>);

impl SolvedEndings {
    pub fn for_root(board: &Board, limits: &Limits) -> Self {
        static IN_BACKGROUND: Once = Once::new();
        if BishopAndKnight::attacker(board).is_none() {
            return Self(None);
        }
        let mut times = limits.clock.map(|clock| clock.remaining).into_iter().chain(limits.movetime);
        if limits.nodes_per_ms.is_some() || times.all(|time| time >= TIME_TO_SOLVE) {
            return Self(Some(BishopAndKnight::solved()));
        }
        // If the thread cannot be spawned, the search has to find the mate itself.
        IN_BACKGROUND.call_once(|| drop(thread::Builder::new().spawn(BishopAndKnight::solved)));
        Self(BishopAndKnight::if_solved())
    }

    #[inline(always)]
    pub fn probe(self, board: &Board) -> Option<Verdict> {
        endgame::probe(board).or_else(|| self.0?.probe(board))
    }

    /// The score of a position `ply` plies from the root, with the fifty-move rule.
    #[inline(always)]
    pub fn score(self, board: &Board, ply: usize) -> Option<i32> {
        let in_time = |plies: u8| usize::from(board.halfmove_clock()) + usize::from(plies) <= FIFTY_MOVES;
        match self.probe(board)? {
            Verdict::Win(plies) if in_time(plies) => Some(mating_in(ply + usize::from(plies))),
            Verdict::Loss(plies) if in_time(plies) => Some(mated_in(ply + usize::from(plies))),
            // Whether a pawn can move in time is left to the search.
            verdict => (verdict == Verdict::Draw || board.pieces(Piece::Pawn).is_empty()).then_some(DRAW),
        }
    }

    /// Extends a mating PV through the tables, where the search stopped. An interrupted search may have a mate
    /// score without its full PV; that is reported as a tablebase win instead.
    pub fn extend_to_mate(self, root: &Board, mut line: PvLine) -> PvLine {
        if !is_mate(line.score.0) {
            return line;
        }
        let (mut board, plies) = (root.clone(), (MATE - line.score.0.abs()) as usize);
        line.pv.iter().for_each(|&mv| board.play_unchecked(mv));
        while line.pv.len() < plies
            && let Some(mv) = self.best_move(&board)
        {
            line.pv.push(mv);
            board.play_unchecked(mv);
        }
        if line.pv.len() != plies || board.checkers().is_empty() || board.generate_moves(|_| true) {
            line.bound = if line.score.0 > 0 { Bound::Lower } else { Bound::Upper };
            line.score = Score(line.score.0.signum() * TABLEBASE_WIN);
        }
        line
    }

    fn best_move(self, board: &Board) -> Option<Move> {
        let verdict = self.probe(board)?;
        let is_optimal = |next: &Board| self.probe(next).map(Verdict::one_ply_earlier) == Some(verdict);
        each_move(board, |mv, next| if is_optimal(next) { Break(mv) } else { Continue(()) })
    }
}
