//! Statistics of playing style: castling, centre control, pawns, attack and game length.

use lucena::measures::distance;
use lucena::{BitBoard, Color, Game, Piece, Position};

use crate::tournament::stats::Z_95;

/// Centre control is measured once both sides have made this move.
const CENTER_MOVE: u32 = 10;
/// The same, for the distance to the enemy king and the pawn balance.
const MIDDLE_GAME_MOVE: u32 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        *self =
            Self { count: self.count + 1.0, sum: self.sum + value, squares: self.squares + value * value };
    }

    pub fn value(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    /// Half the width of the 95% interval.
    pub fn error(&self) -> Option<f64> {
        let squared_deviations = (self.squares - self.sum * self.value()?).max(0.0);
        (self.count > 1.0).then(|| Z_95 * (squared_deviations / (self.count - 1.0) / self.count).sqrt())
    }
}

/// Each is a mean over the games in which it can be measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub castled_percent: Mean,
    pub castling_move: Mean,
    pub center: Mean,
    pub doubled_pawns: Mean,
    pub moves: Mean,
    pub king_distance: Mean,
    pub pawn_lead: Mean,
}

impl Style {
    pub fn add(&mut self, game: &Game, color: Color) {
        if game.moves().is_empty() {
            return;
        }
        let (start, positions) = (game.start(), game.positions());
        let rights = start.board().castle_rights(color);
        if rights.short.or(rights.long).is_some() {
            let castles = |&(position, &mv): &(&Position, _)| {
                position.side_to_move() == color && position.is_castling(mv)
            };
            let castling = positions.iter().zip(game.moves()).find(castles);
            self.castled_percent.add(if castling.is_some() { 100.0 } else { 0.0 });
            if let Some((position, _)) = castling {
                self.castling_move.add(position.fullmove_number().into());
            }
        }
        if let Some(position) = after_move(game, CENTER_MOVE) {
            self.center.add(center_count(position, color).into());
        }
        if let Some(position) = after_move(game, MIDDLE_GAME_MOVE) {
            let pawns = |color| f64::from(position.board().colored_pieces(color, Piece::Pawn).len());
            self.pawn_lead.add(pawns(color) - pawns(!color));
            if let Some(mean) = enemy_king_distance(position, color) {
                self.king_distance.add(mean);
            }
        }
        let doubled: u32 = positions.iter().map(|position| doubled_pawns(position, color)).sum();
        self.doubled_pawns.add(f64::from(doubled) / positions.len() as f64);
        self.moves.add(game.moves().len().div_ceil(2) as f64);
    }
}

/// The position once both sides have made this move, if the game includes it.
fn after_move(game: &Game, number: u32) -> Option<&Position> {
    if game.start().fullmove_number() > number {
        return None;
    }
    game.positions().iter().find(|position| position.fullmove_number() > number)
}

/// The mean distance of its knights, bishops, rooks and queens, if it has any.
fn enemy_king_distance(position: &Position, color: Color) -> Option<f64> {
    let (board, mut distances) = (position.board(), Mean::default());
    for square in board.colors(color) - board.pieces(Piece::Pawn) - board.pieces(Piece::King) {
        distances.add(distance(square, board.king(!color)).into());
    }
    distances.value()
}

/// The count of the dial `center_control`: 3 for a pawn or piece on the four centre squares, then 2, 1, 0.
fn center_count(position: &Position, color: Color) -> u32 {
    const NESTED_SQUARES: [u64; 3] = [0x0000_0018_1800_0000, 0x0000_3c3c_3c3c_0000, 0x007e_7e7e_7e7e_7e00];
    let pieces = position.board().colors(color) - position.board().pieces(Piece::King);
    NESTED_SQUARES.into_iter().map(|squares| (pieces & BitBoard(squares)).len()).sum()
}

/// On each file, the pawns beyond the first.
fn doubled_pawns(position: &Position, color: Color) -> u32 {
    let pawns = position.board().colored_pieces(color, Piece::Pawn);
    let files = pawns.0.to_le_bytes().into_iter().fold(0, |files, rank| files | rank);
    pawns.len() - files.count_ones()
}
