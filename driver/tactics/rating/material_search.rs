//! A small alpha-beta search that counts only material, to imitate a person calculating captures and checks. It
//! uses no engine, so a rating does not depend on which engine found the puzzle.

use cozy_chess::{get_bishop_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::measures::{self, value, value_on};
use lucena::{BitBoard, Board, Move, Piece, Rank, Square};

use super::lines;

/// The score of mate, in pawns.
pub const MATE: i32 = 200;
/// For each search. It bounds the time on a board full of queens.
const NODE_LIMIT: u32 = 2500;
/// The longest sequence of captures, checks and evasions.
const MAX_QUIESCENCE_PLIES: i8 = 10;

/// How far the search looks.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// Full-width plies. It goes negative in the quiescence search.
    plies: i8,
    /// Quiescence plies in which checks are searched as well as captures.
    checking_plies: i8,
}

impl Horizon {
    /// Captures alone.
    pub const CAPTURES: Self = Self { plies: 0, checking_plies: 0 };
    /// Captures, and a check on the first ply.
    pub const ONE_CHECK: Self = Self { plies: 0, checking_plies: 1 };
    /// Captures, and up to three checks.
    pub const THREE_CHECKS: Self = Self { plies: 0, checking_plies: 5 };
    /// Any reply, and then a check or captures.
    pub const ONE_PLY: Self = Self { plies: 1, checking_plies: 1 };
    /// Any reply, and then up to three checks.
    pub const ONE_PLY_AND_CHECKS: Self = Self { plies: 1, checking_plies: 5 };
    /// Any reply, any move, any reply, and then a check or captures.
    pub const THREE_PLIES: Self = Self { plies: 3, checking_plies: 1 };

    fn next(self) -> Self {
        Self { plies: self.plies - 1, ..self }
    }

    fn is_full_width(self) -> bool {
        self.plies > 0
    }

    fn searches_checks(self) -> bool {
        self.plies + self.checking_plies > 0
    }
}

/// The material lead of the side to move, in pawns.
pub fn material_lead(board: &Board) -> i32 {
    measures::lead(board, board.side_to_move())
}

/// The material lead that the side to move can force.
pub fn forced_lead(board: &Board, horizon: Horizon) -> i32 {
    MaterialSearch::new().alpha_beta(board, material_lead(board), horizon, -MATE, MATE)
}

/// Whether the side to move can force this lead. Its null window makes it much faster than [`forced_lead`].
pub fn can_force(board: &Board, horizon: Horizon, wanted: i32) -> bool {
    MaterialSearch::new().alpha_beta(board, material_lead(board), horizon, wanted - 1, wanted) >= wanted
}

/// What the side that has just moved would win, in pawns, if it could move again.
pub fn threat(board: &Board, horizon: Horizon) -> i32 {
    board.null_move().map_or(0, |again| forced_lead(&again, horizon) - material_lead(&again))
}

const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// The material that a move gains at once.
fn gain(board: &Board, mv: Move) -> i32 {
    let taken = if board.colors(!board.side_to_move()).has(mv.to) {
        value_on(board, mv.to)
    } else {
        (board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file()).into()
    };
    taken + mv.promotion.map_or(0, |piece| value(piece) - 1)
}

#[derive(Clone, Copy)]
struct ScoredMove {
    mv: Move,
    gain: i32,
    may_check: bool,
}

struct MaterialSearch {
    nodes: u32,
    /// The moves of every node on the path.
    moves: Vec<ScoredMove>,
    /// A killer move for each full-width ply.
    killers: [Option<Move>; 4],
}

impl MaterialSearch {
    fn new() -> Self {
        Self { nodes: 0, moves: Vec::with_capacity(64), killers: [None; 4] }
    }

    fn alpha_beta(&mut self, board: &Board, lead: i32, horizon: Horizon, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if self.nodes > NODE_LIMIT || horizon.plies < -MAX_QUIESCENCE_PLIES {
            return lead;
        }
        let in_check = !board.checkers().is_empty();
        let can_stand_pat = !in_check && !horizon.is_full_width();
        if can_stand_pat {
            if lead >= beta {
                return beta;
            }
            alpha = alpha.max(lead);
        }
        // Delta pruning: if the opponent can stand pat next, skip moves that win too little and do not check.
        let min_gain = |alpha: i32| if horizon.next().is_full_width() { i32::MIN } else { alpha - lead + 1 };
        let first = self.moves.len();
        let has_moves = self.push_moves(board, horizon, min_gain(alpha));
        if !has_moves && !can_stand_pat {
            return if in_check { -MATE } else { 0 };
        }
        for index in first..self.moves.len() {
            let ScoredMove { mv, gain, may_check } = self.moves[index];
            if gain < min_gain(alpha) && !may_check {
                continue;
            }
            let mut next = board.clone();
            next.play_unchecked(mv);
            alpha = alpha.max(-self.alpha_beta(&next, -lead - gain, horizon.next(), -beta, -alpha));
            if alpha >= beta {
                if horizon.is_full_width() {
                    self.killers[horizon.plies as usize] = Some(mv);
                }
                break;
            }
        }
        self.moves.truncate(first);
        alpha
    }

    /// Pushes the moves that win `min_gain` or may check, in MVV-LVA order. False if there is no legal move.
    fn push_moves(&mut self, board: &Board, horizon: Horizon, min_gain: i32) -> bool {
        let (first, us) = (self.moves.len(), board.side_to_move());
        let checks = if horizon.searches_checks() { Some(CheckSquares::on(board)) } else { None };
        let valuable = Piece::ALL.into_iter().filter(|&piece| value(piece) >= min_gain);
        let victims =
            valuable.fold(BitBoard::EMPTY, |all, piece| all | board.pieces(piece)) & board.colors(!us);
        let mut has_moves = false;
        board.generate_moves(|mut batch| {
            has_moves = true;
            let promotions = if batch.piece == Piece::Pawn { LAST_RANKS } else { BitBoard::EMPTY };
            let checking =
                checks.as_ref().map_or(BitBoard::EMPTY, |checks| checks.by(batch.piece, batch.from));
            if min_gain > 0 {
                batch.to &= victims | promotions | checking;
            }
            for to in batch.to {
                let mv = Move { from: batch.from, to, promotion: promotions.has(to).then_some(Piece::Queen) };
                self.moves.push(ScoredMove { mv, gain: gain(board, mv), may_check: checking.has(to) });
            }
            false
        });
        let killer = if horizon.is_full_width() { self.killers[horizon.plies as usize] } else { None };
        // A stable sort: moves are generated from the pawns up.
        self.moves[first..].sort_by_key(|it| {
            if killer == Some(it.mv) { i32::MIN } else { -2 * it.gain - i32::from(it.may_check) }
        });
        has_moves
    }
}

/// The squares from which each kind of piece of the side to move would give check.
struct CheckSquares {
    squares: [BitBoard; 6],
    /// The pieces that may give a discovered check.
    blockers: BitBoard,
}

impl CheckSquares {
    fn on(board: &Board) -> Self {
        let them = !board.side_to_move();
        let (king, occupied) = (board.king(them), board.occupied());
        let (diagonals, lines) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
        let by_pawn = get_pawn_attacks(king, them) | LAST_RANKS;
        Self {
            squares: [by_pawn, get_knight_moves(king), diagonals, lines, diagonals | lines, BitBoard::EMPTY],
            blockers: lines::blockers(board, king, !them),
        }
    }

    fn by(&self, piece: Piece, from: Square) -> BitBoard {
        if self.blockers.has(from) { BitBoard::FULL } else { self.squares[piece as usize] }
    }
}

#[cfg(test)]
mod tests {
    use lucena::Position;

    use super::*;

    fn position(fen: &str) -> Position {
        Position::from_fen(fen).unwrap()
    }

    #[test]
    fn a_knight_fork_is_found_only_if_checks_are_searched() {
        let fork = position("q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1");
        assert_eq!(forced_lead(fork.board(), Horizon::CAPTURES), 3 + 1 - 9);
        assert_eq!(forced_lead(fork.board(), Horizon::ONE_CHECK), 3 + 1);
    }
}
