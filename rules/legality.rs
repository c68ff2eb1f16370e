//! Why a move is not legal, in words for a learner.

use std::fmt;

use cozy_chess::{
    BitBoard, Color, File, Move, Piece, Rank, Square, get_between_rays, get_bishop_rays, get_pawn_quiets,
    get_rook_rays,
};

use crate::{Position, color_name, piece_name};

/// Why a text or a move was refused. Squares in it are in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is no move in any notation.
    NotUnderstood,
    /// More than one legal move fits; they are given in SAN.
    Ambiguous(Vec<String>),
    /// It reads as a move, but the rules forbid it, for this reason.
    Illegal(String),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotUnderstood => f.write_str("not understood as a move"),
            Self::Ambiguous(moves) => write!(f, "ambiguous: it could be {}", moves.join(" or ")),
            Self::Illegal(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for MoveError {}

impl Position {
    /// Where the man on `from` could go if its king's safety did not matter. Castling is left out.
    pub fn possible_targets(&self, from: Square) -> BitBoard {
        let Some((color, piece)) = self.man_on(from) else { return BitBoard::EMPTY };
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
        let Some((color, piece)) = self.man_on(mv.from) else {
            return Some(format!("no piece there: {} is empty", mv.from));
        };
        Some(if color != us {
            format!("no piece there of yours: {} is {}'s", self.describe(mv.from), color_name(color))
        } else if piece == Piece::King && self.castling_rooks().has(mv.to) {
            self.why_not_castle(mv.to > mv.from)
        } else if !self.possible_targets(mv.from).has(mv.to) {
            self.why_out_of_reach(piece, mv)
        } else if let Some(reason) = self.why_king_unsafe(piece, mv) {
            reason
        } else if piece == Piece::Pawn && mv.to.rank() == Rank::Eighth.relative_to(us) {
            "a pawn promotes to a queen, rook, bishop or knight".into()
        } else {
            "only a pawn that reaches the last rank promotes".into()
        })
    }

    /// The castling move on that wing, if the right remains; it may still be illegal.
    pub(crate) fn castling_move(&self, short: bool) -> Option<Move> {
        let us = self.side_to_move();
        let rights = self.board.castle_rights(us);
        let from = self.board.king(us);
        let rook = if short { rights.short } else { rights.long }?;
        Some(Move { from, to: Square::new(rook, from.rank()), promotion: None })
    }

    pub(crate) fn why_not_castle(&self, short: bool) -> String {
        let Some(mv) = self.castling_move(short) else {
            return "castling on that side is no longer allowed: the king or the rook has moved".into();
        };
        if let Some(checker) = self.board.checkers().next_square() {
            return format!(
                "the king is in check from {}, and may not castle out of it",
                self.describe(checker)
            );
        }
        let path = |from, to: Square| get_between_rays(from, to) | to.bitboard();
        let king_path = path(mv.from, self.landing_square(mv));
        let rook_path = path(mv.to, Square::new(if short { File::F } else { File::D }, mv.from.rank()));
        let others = self.board.occupied() - mv.from.bitboard() - mv.to.bitboard();
        if let Some(blocker) = ((king_path | rook_path) & others).next_square() {
            return format!("castling is blocked by {}", self.describe(blocker));
        }
        let attacked =
            |&square: &Square| !self.attackers_through(square, !self.side_to_move(), others).is_empty();
        let square = king_path.into_iter().find(attacked).unwrap_or(self.landing_square(mv));
        format!("the king would be in check on {square}, and may not castle through or into it")
    }

    fn castling_rooks(&self) -> BitBoard {
        [true, false].into_iter().filter_map(|short| self.castling_move(short)).map(|mv| mv.to).collect()
    }

    /// Where the man would reach on an empty board, with a pawn's captures left out.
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

    fn why_king_unsafe(&self, piece: Piece, mv: Move) -> Option<String> {
        let us: Color = self.side_to_move();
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
        } else if self.board.checkers().has(attacker) {
            format!("the king is in check from {by}, and this move leaves it so")
        } else {
            format!("{} is pinned to its king by {by}", self.describe(mv.from))
        })
    }

    fn describe(&self, square: Square) -> String {
        format!("the {} on {square}", self.board.piece_on(square).map_or("square", piece_name))
    }
}
