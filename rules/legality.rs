//! Why a move is not legal, in words for a learner.

use std::fmt;

use cozy_chess::{
    BitBoard, Color, File, Move, Piece, PieceMoves, Rank, Square, get_between_rays, get_bishop_rays,
    get_pawn_quiets, get_rook_rays,
};

use crate::{Position, color_name, piece_name};

/// Why a text or a move was refused. Squares in it are in lower case.
///
/// ```
/// let error = lucena::Position::startpos().parse_move("Bc4").unwrap_err();
/// assert_eq!(error.to_string(), "the bishop on f1 is blocked by the pawn on e2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in any notation.
    NotUnderstood,
    /// More than one legal move fits; they are given in SAN.
    Ambiguous(Vec<String>),
    /// It reads as a move, but the rules forbid it, for this reason.
    Illegal(String),
    /// It would be a move, but names its piece in another language than English.
    ForeignLetter,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotUnderstood => f.write_str("not understood as a move"),
            Self::ForeignLetter => {
                f.write_str("not understood; piece letters must be English: K, Q, R, B and N")
            }
            Self::Ambiguous(moves) => write!(f, "ambiguous: it could be {}", moves.join(" or ")),
            Self::Illegal(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for MoveError {}

/// The squares that a piece crosses and lands on.
fn path(from: Square, to: Square) -> BitBoard {
    get_between_rays(from, to) | to.bitboard()
}

/// Why a move is illegal.
///
/// ```
/// use lucena::{Position, Square};
///
/// let position = Position::from_fen("4k3/4r3/8/8/8/8/4N3/4K3 w - -")?;
/// let (mv, reason) = position.possible_moves(Square::E2).remove(0);
/// assert!(position.possible_targets(Square::E2).has(mv.to));
/// assert_eq!(reason.as_deref(), Some("the knight on e2 is pinned to its king by the rook on e7"));
/// assert_eq!(position.why_illegal(mv), reason);
/// # Ok::<(), lucena::FenError>(())
/// ```
impl Position {
    /// The pseudo-legal moves of the piece on `from`, as if it were its turn.
    /// A move that is not legal comes with the reason.
    pub fn possible_moves(&self, from: Square) -> Vec<(Move, Option<String>)> {
        let Some((color, piece)) = self.piece_on(from) else { return Vec::new() };
        let mut moves = Vec::new();
        let to = self.possible_targets(from) - self.board.pieces(Piece::King);
        for mv in (PieceMoves { piece, from, to }) {
            moves.push((mv, self.why_king_unsafe(color, piece, mv)));
        }
        for mv in
            self.castling_moves(color).filter(|&mv| mv.from == from && self.castling_blocker(mv).is_none())
        {
            moves.push((mv, self.why_castling_unsafe(color, mv)));
        }
        moves
    }

    /// The targets of the pseudo-legal moves of the piece on `from`. Castling is left out.
    pub fn possible_targets(&self, from: Square) -> BitBoard {
        let Some((color, piece)) = self.piece_on(from) else { return BitBoard::EMPTY };
        if piece != Piece::Pawn {
            return self.attacks_from(from) - self.board.colors(color);
        }
        let mut victims = self.board.colors(!color);
        if let Some(file) = self.board.en_passant().filter(|_| color == self.side_to_move()) {
            victims |= Square::new(file, Rank::Sixth.relative_to(color)).bitboard();
        }
        (self.attacks_from(from) & victims) | get_pawn_quiets(from, color, self.board.occupied())
    }

    /// The reason why the side to move may not play `mv`, or `None` if it may.
    pub fn why_illegal(&self, mv: Move) -> Option<String> {
        if self.is_legal(mv) {
            return None;
        }
        let us = self.side_to_move();
        let Some((color, piece)) = self.piece_on(mv.from) else {
            return Some(format!("no piece there: {} is empty", mv.from));
        };
        Some(if color != us {
            format!("no piece there of yours: {} is {}'s", self.describe(mv.from), color_name(color))
        } else if piece == Piece::King && self.castling_moves(us).any(|castling| castling == mv) {
            self.why_not_castle(mv)?
        } else if !self.possible_targets(mv.from).has(mv.to) {
            self.why_out_of_reach(piece, mv)
        } else if let Some(reason) = self.why_king_unsafe(us, piece, mv) {
            reason
        } else if piece == Piece::Pawn && mv.to.rank() == Rank::Eighth.relative_to(us) {
            "a pawn promotes to a queen, rook, bishop or knight".into()
        } else {
            "only a pawn that reaches the last rank promotes".into()
        })
    }

    /// The castling move on that wing, if the right remains; it may still be illegal.
    pub(crate) fn castling_move(&self, color: Color, short: bool) -> Option<Move> {
        let rights = self.board.castle_rights(color);
        let from = self.board.king(color);
        let rook = if short { rights.short } else { rights.long }?;
        Some(Move { from, to: Square::new(rook, from.rank()), promotion: None })
    }

    fn castling_moves(&self, color: Color) -> impl Iterator<Item = Move> {
        [true, false].into_iter().filter_map(move |short| self.castling_move(color, short))
    }

    pub(crate) fn why_not_castle(&self, castling: Move) -> Option<String> {
        let blocked = |blocker| format!("castling is blocked by {}", self.describe(blocker));
        (self.castling_blocker(castling).map(blocked))
            .or_else(|| self.why_castling_unsafe(self.side_to_move(), castling))
    }

    fn castling_blocker(&self, mv: Move) -> Option<Square> {
        let rook_lands = Square::new(if mv.to > mv.from { File::F } else { File::D }, mv.from.rank());
        let paths = path(mv.from, self.landing_square(mv)) | path(mv.to, rook_lands);
        (paths & (self.board.occupied() - mv.from.bitboard() - mv.to.bitboard())).next_square()
    }

    fn why_castling_unsafe(&self, us: Color, mv: Move) -> Option<String> {
        if let Some(checker) = self.attackers(mv.from, !us).next_square() {
            let by = self.describe(checker);
            return Some(format!("the king is in check from {by}, and may not castle out of it"));
        }
        let others = self.board.occupied() - mv.from.bitboard() - mv.to.bitboard();
        path(mv.from, self.landing_square(mv)).into_iter().find_map(|square| {
            let by = self.describe(self.attackers_through(square, !us, others).next_square()?);
            Some(format!(
                "the king would be in check on {square} from {by}, and may not castle through or into it"
            ))
        })
    }

    /// Where the piece would reach on an empty board, with a pawn's captures left out.
    pub(crate) fn unobstructed_targets(&self, piece: Piece, from: Square) -> BitBoard {
        match piece {
            Piece::Pawn => get_pawn_quiets(from, self.side_to_move(), BitBoard::EMPTY),
            Piece::Bishop => get_bishop_rays(from),
            Piece::Rook => get_rook_rays(from),
            Piece::Queen => get_bishop_rays(from) | get_rook_rays(from),
            Piece::Knight | Piece::King => self.attacks_from(from),
        }
    }

    fn why_out_of_reach(&self, piece: Piece, mv: Move) -> String {
        let mover = self.describe(mv.from);
        if self.unobstructed_targets(piece, mv.from).has(mv.to) {
            let between = get_between_rays(mv.from, mv.to) & self.board.occupied();
            let nearest = between.into_iter().min_by_key(|&square| (square as i32 - mv.from as i32).abs());
            format!("{mover} is blocked by {}", self.describe(nearest.unwrap_or(mv.to)))
        } else if piece == Piece::Pawn && self.attacks_from(mv.from).has(mv.to) {
            format!("{mover} has nothing to capture on {}", mv.to)
        } else {
            format!("{mover} does not move that way: it cannot reach {}", mv.to)
        }
    }

    fn why_king_unsafe(&self, us: Color, piece: Piece, mv: Move) -> Option<String> {
        let mut occupied = self.board.occupied() - mv.from.bitboard();
        if piece == Piece::Pawn && !occupied.has(mv.to) && mv.from.file() != mv.to.file() {
            occupied -= Square::new(mv.to.file(), mv.from.rank()).bitboard();
        }
        let king = if piece == Piece::King { mv.to } else { self.board.king(us) };
        let attackers = self.attackers_through(king, !us, occupied | mv.to.bitboard()) - mv.to.bitboard();
        let attacker = attackers.next_square()?;
        let by = self.describe(attacker);
        Some(if piece == Piece::King {
            format!("the king would be in check on {} from {by}", mv.to)
        } else if self.attackers(king, !us).has(attacker) {
            format!("the king is in check from {by}, and this move leaves it so")
        } else {
            format!("{} is pinned to its king by {by}", self.describe(mv.from))
        })
    }

    fn describe(&self, square: Square) -> String {
        format!("the {} on {square}", self.board.piece_on(square).map_or("square", piece_name))
    }
}
