//! The exact result of every position with three pieces or fewer, solved at build time, and Syzygy for more.
//!
//! The engine's search and the driver's `endgame` command both read it. Like other distance-to-mate
//! tablebases, it knows nothing of repetitions or of the fifty-move count.

mod bishop_knight;
mod layout;
mod syzygy;

use std::cmp::Ordering;

use cozy_chess::{Board, Color, Move, Piece, Square};

pub use bishop_knight::BishopAndKnight;
use layout::{ENTRIES, ExtraPiece, NO_MATE, ToMove};
pub use syzygy::{MAX_PIECES, Syzygy, Wdl};

static DISTANCES: &[u8; ENTRIES] = include_bytes!(concat!(env!("OUT_DIR"), "/endgames.bin"));

/// What best play gives the side to move, with the plies to mate. The greater verdict is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `Loss(0)` is checkmate.
    Loss(u8),
    Draw,
    Win(u8),
}

impl Verdict {
    /// The verdict for the side whose move led here.
    pub fn one_ply_earlier(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies + 1),
        }
    }

    fn rank(self) -> i16 {
        match self {
            Self::Loss(plies) => i16::MIN + i16::from(plies),
            Self::Draw => 0,
            Self::Win(plies) => i16::MAX - i16::from(plies),
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The verdict for the side to move, or `None` with more than three pieces on the board.
#[inline]
pub fn probe(board: &Board) -> Option<Verdict> {
    (board.occupied().len() <= 3).then(|| look_up(board))
}

/// The verdict for the side that makes a legal move, counted from before that move.
pub fn probe_move(board: &Board, mv: Move) -> Option<Verdict> {
    let mut next = board.clone();
    next.play(mv);
    probe(&next).map(Verdict::one_ply_earlier)
}

fn look_up(board: &Board) -> Verdict {
    let Some(square) = (board.occupied() - board.pieces(Piece::King)).next_square() else {
        return Verdict::Draw;
    };
    let piece = match board.piece_on(square) {
        Some(Piece::Queen) => ExtraPiece::Queen,
        Some(Piece::Rook) => ExtraPiece::Rook,
        Some(Piece::Pawn) => ExtraPiece::Pawn,
        _ => return Verdict::Draw,
    };
    let attacker = if board.colors(Color::White).has(square) { Color::White } else { Color::Black };
    let rights = board.castle_rights(attacker);
    if rights.short.or(rights.long).is_some()
        && let Some(verdict) = best_of_moves(board)
    {
        return verdict;
    }
    let turn = if board.side_to_move() == attacker { ToMove::Attacker } else { ToMove::Defender };
    let seen = |square: Square| square.relative_to(attacker) as usize;
    let index =
        layout::index(piece, turn, seen(board.king(attacker)), seen(square), seen(board.king(!attacker)));
    match (DISTANCES[index], turn) {
        (NO_MATE, _) => Verdict::Draw,
        (plies, ToMove::Attacker) => Verdict::Win(plies),
        (plies, ToMove::Defender) => Verdict::Loss(plies),
    }
}

/// The tablebase has no castling. Any move of the attacker gives that right up, so this goes two plies at most.
fn best_of_moves(board: &Board) -> Option<Verdict> {
    let mut best = None;
    board.generate_moves(|moves| {
        best = best.max(moves.into_iter().filter_map(|mv| probe_move(board, mv)).max());
        false
    });
    best
}
