//! What a line wins, and where each victim stood earlier in it.

use super::{Finding, Motif, Ply};
use crate::exchange::gain_on;
use crate::measures::lead;
use crate::{Color, Game, Piece, Square};

/// The profit of a mate: more than any material.
pub const MATE: i32 = 1000;

/// A forced line that starts with the winner's move.
pub struct Line<'a> {
    game: &'a Game,
}

/// A move of the winner that mates, promotes, or takes something that is not paid for.
pub struct Gain<'a> {
    pub ply: Ply<'a>,
    /// In pawns, once the exchange on its square is over.
    pub profit: i32,
}

impl Gain<'_> {
    pub fn is_mate(&self) -> bool {
        self.profit == MATE
    }

    /// The piece or pawn that is won. What a mating move happens to take is not.
    pub fn victim(&self) -> Option<Piece> {
        if self.is_mate() { None } else { self.ply.captured() }
    }
}

impl Ply<'_> {
    pub(super) fn shows(&self, motif: Motif) -> Finding {
        Finding { motif, ply: self.index }
    }
}

impl<'a> Line<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game }
    }

    pub fn winner(&self) -> Color {
        self.game.start().side_to_move()
    }

    pub fn ply(&self, index: usize) -> Option<Ply<'a>> {
        (index < self.game.moves().len()).then(|| Ply::of(self.game, index))
    }

    /// The loser's answer to a move of the winner.
    pub fn reply_to(&self, ply: &Ply) -> Option<Ply<'a>> {
        self.ply(ply.index + 1)
    }

    /// The winner's move before this one, and the answer to it.
    pub fn previous_turn(&self, ply: &Ply) -> Option<(Ply<'a>, Ply<'a>)> {
        self.ply(ply.index.checked_sub(2)?).zip(self.ply(ply.index - 1))
    }

    /// The winner's moves before the ply with this index, in order.
    pub fn moves_before(&self, end: usize) -> impl DoubleEndedIterator<Item = Ply<'a>> + use<'a> {
        let game = self.game;
        (0..end).step_by(2).map(move |index| Ply::of(game, index))
    }

    /// The winner's moves up to and with this one.
    pub fn moves_through(&self, ply: &Ply) -> impl DoubleEndedIterator<Item = Ply<'a>> + use<'a> {
        self.moves_before(ply.index + 1)
    }

    /// The winner's moves between two of them.
    pub fn moves_between(&self, earlier: &Ply, later: &Ply) -> impl Iterator<Item = Ply<'a>> + use<'a> {
        self.moves_before(later.index).skip(earlier.index / 2 + 1)
    }

    pub fn ends_in_mate(&self) -> bool {
        self.game.position().is_checkmate() && self.game.position().side_to_move() != self.winner()
    }

    /// Whether every move of the winner between these two is a check.
    pub fn only_checks_between(&self, earlier: &Ply, later: &Ply) -> bool {
        self.moves_between(earlier, later).all(|ply| ply.gives_check())
    }

    /// The material won in the first `plies` plies, or in all if there are fewer.
    pub fn balance_after(&self, plies: usize) -> i32 {
        let lead_after = |plies: usize| lead(self.game.positions()[plies].board(), self.winner());
        lead_after(plies.min(self.game.moves().len())) - lead_after(0)
    }

    /// The material won by the whole line, once its last exchange is over.
    pub fn net_gain(&self) -> i32 {
        self.balance_after(usize::MAX) + self.last_exchange()
    }

    /// What the captures still to come on the square of the last move are worth to the winner.
    fn last_exchange(&self) -> i32 {
        let Some(last) = self.game.moves().last() else { return 0 };
        sign(self.game.moves().len()) * gain_on(self.game.position(), last.to)
    }

    /// Empty if the line as a whole wins nothing. A pawn counts only where nothing greater is won.
    pub fn gains(&self) -> Vec<Gain<'a>> {
        if !self.ends_in_mate() && (self.net_gain() <= 0 || self.game.position().is_checkmate()) {
            return Vec::new();
        }
        let mut gains: Vec<_> = self
            .moves_before(self.game.moves().len())
            .map(|ply| Gain { ply, profit: self.profit(&ply) })
            .filter(|gain| gain.profit > 0)
            .collect();
        let is_pawn = |gain: &Gain| gain.victim() == Some(Piece::Pawn) && gain.ply.mv.promotion.is_none();
        if gains.iter().any(|gain| !is_pawn(gain) && gain.profit > 1) {
            gains.retain(|gain| !is_pawn(gain));
        }
        gains
    }

    /// What a move wins by the end of the exchange on its square. A recapture first pays for what was just lost.
    pub fn profit(&self, ply: &Ply) -> i32 {
        if ply.after.is_checkmate() {
            return MATE;
        }
        if ply.material() == 0 {
            return 0;
        }
        let previous = ply.index.checked_sub(1).and_then(|index| self.ply(index));
        let lost =
            previous.filter(|previous| previous.mv.to == ply.mv.to).map_or(0, |previous| previous.material());
        let end = self.end_of_exchange(ply);
        let won: i32 = (ply.index..end).map(|index| sign(index) * Ply::of(self.game, index).material()).sum();
        won - lost + if end == self.game.moves().len() { self.last_exchange() } else { 0 }
    }

    /// The index of the first later ply that does not capture on this move's square.
    pub fn end_of_exchange(&self, ply: &Ply) -> usize {
        ply.index + self.game.moves()[ply.index..].iter().take_while(|mv| mv.to == ply.mv.to).count()
    }

    /// Where the piece that a gain takes stood right after an earlier move.
    pub fn victim_square(&self, gain: &Gain, earlier: &Ply) -> Option<Square> {
        let mut square = gain.ply.captured_square()?;
        for ply in (earlier.index + 1..gain.ply.index).rev().step_by(2).map(|index| Ply::of(self.game, index))
        {
            if ply.to() == square {
                square = ply.mv.from;
            }
        }
        // A rook that castled, or a pawn that promoted, is lost track of.
        (earlier.after.piece_on(square) == Some((!self.winner(), gain.ply.captured()?))).then_some(square)
    }

    /// Whether what is on a square after one move is still there, unmoved, before a later one.
    pub fn stays(&self, square: Square, earlier: &Ply, later: &Ply) -> bool {
        self.game.moves()[earlier.index + 1..later.index]
            .iter()
            .all(|mv| mv.from != square && mv.to != square)
    }
}

/// 1 for the winner's plies, and -1 for the loser's.
fn sign(index: usize) -> i32 {
    if index.is_multiple_of(2) { 1 } else { -1 }
}
