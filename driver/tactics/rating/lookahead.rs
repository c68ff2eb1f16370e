//! A tiny search that counts only material, as a person does who calculates: "I take, he takes, I check".
//! It owes nothing to an engine, so a rating is the same whichever engine found the puzzle.

use cozy_chess::{get_bishop_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Board, Move, Piece, Position, Rank, Square};

use crate::tactics::material::{self, value, value_on};

/// Mate, as a lead in pawns.
pub const MATE: i32 = 200;
/// For one question. It keeps a board full of queens from taking for ever.
const NODE_LIMIT: u32 = 2500;
/// How many captures, checks and answers to checks may follow one another.
const LONGEST_FIGHT: i8 = 10;

/// How far ahead somebody looks.
#[derive(Clone, Copy)]
pub struct Sight {
    /// Plies in which every move is tried.
    plies: i8,
    /// Plies after those in which checks are tried beside captures.
    checking_plies: i8,
}

impl Sight {
    /// Captures alone.
    pub const GLANCE: Self = Self { plies: 0, checking_plies: 0 };
    /// Captures, and a check at once.
    pub const CHECK: Self = Self { plies: 0, checking_plies: 1 };
    /// Captures, and up to three checks.
    pub const CHECKS: Self = Self { plies: 0, checking_plies: 5 };
    /// Any reply, and then a check or captures.
    pub const SHORT: Self = Self { plies: 1, checking_plies: 1 };
    /// Any reply, and then up to three checks.
    pub const FORCING: Self = Self { plies: 1, checking_plies: 5 };
    /// Any reply, any move, any reply, and then a check or captures.
    pub const DEEP: Self = Self { plies: 3, checking_plies: 1 };

    fn next(self) -> Self {
        Self { plies: self.plies - 1, ..self }
    }

    fn tries_all(self) -> bool {
        self.plies > 0
    }

    fn tries_checks(self) -> bool {
        self.plies + self.checking_plies > 0
    }
}

/// The lead in pawns that the side to move can reach.
pub fn outlook(board: &Board, sight: Sight) -> i32 {
    let lead = material::lead(board, board.side_to_move());
    Search::new().best(board, lead, sight, -MATE, MATE)
}

/// Whether the side to move can reach this lead. It is far quicker to ask than [`outlook`].
pub fn reaches(board: &Board, sight: Sight, wanted: i32) -> bool {
    let lead = material::lead(board, board.side_to_move());
    Search::new().best(board, lead, sight, wanted - 1, wanted) >= wanted
}

/// What the side that has just moved would win, in pawns, if it could move again.
pub fn threat(board: &Board, sight: Sight) -> i32 {
    board.null_move().map_or(0, |again| outlook(&again, sight) - material::lead(&again, again.side_to_move()))
}

/// What a move wins, in pawns, if both sides go on taking on its square while that pays.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    let won = spoils(position.board(), mv);
    let after = position.after(mv);
    let takers = after.attackers(mv.to, after.side_to_move()).into_iter();
    let promotes = |from| after.board().pieces(Piece::Pawn).has(from) && LAST_RANKS.has(mv.to);
    let recaptures =
        takers.map(|from| Move { from, to: mv.to, promotion: promotes(from).then_some(Piece::Queen) });
    let cheapest = recaptures
        .filter(|&recapture| after.is_legal(recapture) && after.captured_by(recapture).is_some())
        .min_by_key(|recapture| value_on(after.board(), recapture.from));
    won - cheapest.map_or(0, |recapture| exchange(&after, recapture).max(0))
}

const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// The material that a move gains at once.
fn spoils(board: &Board, mv: Move) -> i32 {
    let taken = if board.colors(!board.side_to_move()).has(mv.to) {
        value_on(board, mv.to)
    } else {
        (board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file()).into()
    };
    taken + mv.promotion.map_or(0, |piece| value(piece) - 1)
}

#[derive(Clone, Copy)]
struct Try {
    mv: Move,
    spoils: i32,
    may_check: bool,
}

struct Search {
    nodes: u32,
    /// The moves of every node on the path.
    moves: Vec<Try>,
    /// For each ply in which all moves are tried, the one that last refuted the move before.
    killers: [Option<Move>; 4],
}

impl Search {
    fn new() -> Self {
        Self { nodes: 0, moves: Vec::with_capacity(64), killers: [None; 4] }
    }

    fn best(&mut self, board: &Board, lead: i32, sight: Sight, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if self.nodes > NODE_LIMIT || sight.plies < -LONGEST_FIGHT {
            return lead;
        }
        let in_check = !board.checkers().is_empty();
        let may_stand = !in_check && !sight.tries_all();
        if may_stand {
            if lead >= beta {
                return beta;
            }
            alpha = alpha.max(lead);
        }
        // If the opponent may stand still afterwards, a move that wins too little is futile unless it checks.
        let enough = |alpha: i32| if sight.next().tries_all() { i32::MIN } else { alpha - lead + 1 };
        let first = self.moves.len();
        let has_moves = self.push_moves(board, sight, enough(alpha));
        if !has_moves && !may_stand {
            return if in_check { -MATE } else { 0 };
        }
        for index in first..self.moves.len() {
            let Try { mv, spoils, may_check } = self.moves[index];
            if spoils < enough(alpha) && !may_check {
                continue;
            }
            let mut next = board.clone();
            next.play_unchecked(mv);
            alpha = alpha.max(-self.best(&next, -lead - spoils, sight.next(), -beta, -alpha));
            if alpha >= beta {
                if sight.tries_all() {
                    self.killers[sight.plies as usize] = Some(mv);
                }
                break;
            }
        }
        self.moves.truncate(first);
        alpha
    }

    /// Lists the moves that win `enough` or may check, the biggest captures first, each by the cheapest
    /// man. Tells whether there is any legal move.
    fn push_moves(&mut self, board: &Board, sight: Sight, enough: i32) -> bool {
        let (first, us) = (self.moves.len(), board.side_to_move());
        let checks = sight.tries_checks().then(|| Checks::on(board));
        let richer = Piece::ALL.into_iter().filter(|&piece| value(piece) >= enough);
        let prey = richer.fold(BitBoard::EMPTY, |all, piece| all | board.pieces(piece)) & board.colors(!us);
        let mut has_moves = false;
        board.generate_moves(|mut batch| {
            has_moves = true;
            let promotions = if batch.piece == Piece::Pawn { LAST_RANKS } else { BitBoard::EMPTY };
            let checking =
                checks.as_ref().map_or(BitBoard::EMPTY, |checks| checks.by(batch.piece, batch.from));
            if enough > 0 {
                batch.to &= prey | promotions | checking;
            }
            for to in batch.to {
                let mv = Move { from: batch.from, to, promotion: promotions.has(to).then_some(Piece::Queen) };
                self.moves.push(Try { mv, spoils: spoils(board, mv), may_check: checking.has(to) });
            }
            false
        });
        let killer = if sight.tries_all() { self.killers[sight.plies as usize] } else { None };
        // A stable sort: moves are generated from the pawns up.
        self.moves[first..].sort_by_key(|it| {
            if killer == Some(it.mv) { i32::MIN } else { -2 * it.spoils - i32::from(it.may_check) }
        });
        has_moves
    }
}

/// Where the men of the side to move would give check.
struct Checks {
    squares: [BitBoard; 6],
    /// The men that may uncover one.
    shields: BitBoard,
}

impl Checks {
    fn on(board: &Board) -> Self {
        let them = !board.side_to_move();
        let (king, occupied) = (board.king(them), board.occupied());
        let (diagonals, lines) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
        let by_pawn = get_pawn_attacks(king, them) | LAST_RANKS;
        Self {
            squares: [by_pawn, get_knight_moves(king), diagonals, lines, diagonals | lines, BitBoard::EMPTY],
            shields: material::shields(board, king, !them),
        }
    }

    fn by(&self, piece: Piece, from: Square) -> BitBoard {
        if self.shields.has(from) { BitBoard::FULL } else { self.squares[piece as usize] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(fen: &str) -> Position {
        Position::from_fen(fen).unwrap()
    }

    #[test]
    fn a_knight_fork_is_seen_only_by_one_who_looks_at_checks() {
        let fork = position("q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1");
        assert_eq!(outlook(fork.board(), Sight::GLANCE), 3 + 1 - 9);
        assert_eq!(outlook(fork.board(), Sight::CHECK), 3 + 1);
    }

    #[test]
    fn an_exchange_counts_the_rook_behind_the_rook() {
        let doubled = position("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - - 0 1");
        let single = position("3r2k1/8/8/3p4/8/8/3R4/6K1 w - - 0 1");
        let takes = "d2d5".parse().unwrap();
        assert_eq!((exchange(&doubled, takes), exchange(&single, takes)), (1, 1 - 5));
    }
}
