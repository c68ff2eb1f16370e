//! Naming what a puzzle is about, in Lichess's words.

mod mates;
mod motifs;
mod phase;

use lucena::{Piece, Rank};

use super::Puzzle;
use phase::Phase;

type Detector = fn(&Puzzle) -> bool;

/// Every theme with its test, in the alphabetical order in which rows list them.
pub const THEMES: &[(&str, Detector)] = &[
    ("advancedPawn", advances_pawn),
    ("attraction", motifs::attraction),
    ("backRankMate", mates::back_rank),
    ("bishopEndgame", |puzzle| phase::is_ending_of(puzzle, &[Piece::Bishop])),
    ("castling", |puzzle| puzzle.solver_moves().any(|ply| ply.before.is_castling(ply.mv))),
    ("discoveredAttack", motifs::discovered_attack),
    ("doubleCheck", |puzzle| puzzle.solver_moves().any(|ply| ply.after.board().checkers().len() > 1)),
    ("enPassant", takes_en_passant),
    ("endgame", |puzzle| Phase::of(puzzle.position()) == Phase::Endgame),
    ("fork", motifs::fork),
    ("hangingPiece", motifs::hanging_piece),
    ("knightEndgame", |puzzle| phase::is_ending_of(puzzle, &[Piece::Knight])),
    ("long", |puzzle| puzzle.length() == 3),
    ("mate", Puzzle::ends_in_mate),
    ("mateIn1", |puzzle| puzzle.length() == 1 && puzzle.ends_in_mate()),
    ("mateIn2", |puzzle| puzzle.length() == 2 && puzzle.ends_in_mate()),
    ("mateIn3", |puzzle| puzzle.length() == 3 && puzzle.ends_in_mate()),
    ("mateIn4", |puzzle| puzzle.length() == 4 && puzzle.ends_in_mate()),
    ("mateIn5", |puzzle| puzzle.length() >= 5 && puzzle.ends_in_mate()),
    ("middlegame", |puzzle| Phase::of(puzzle.position()) == Phase::Middlegame),
    ("oneMove", |puzzle| puzzle.length() == 1),
    ("opening", |puzzle| Phase::of(puzzle.position()) == Phase::Opening),
    ("pawnEndgame", |puzzle| phase::is_ending_of(puzzle, &[])),
    ("pin", motifs::pin),
    ("promotion", |puzzle| puzzle.solver_moves().any(|ply| ply.mv.promotion.is_some())),
    ("queenEndgame", |puzzle| phase::is_ending_of(puzzle, &[Piece::Queen])),
    ("quietMove", motifs::quiet_move),
    ("rookEndgame", |puzzle| phase::is_ending_of(puzzle, &[Piece::Rook])),
    ("sacrifice", motifs::sacrifice),
    ("short", |puzzle| puzzle.length() == 2),
    ("skewer", motifs::skewer),
    ("smotheredMate", mates::smothered),
    ("underPromotion", underpromotes),
    ("veryLong", |puzzle| puzzle.length() >= 4),
];

pub fn themes_of(puzzle: &Puzzle) -> Vec<&'static str> {
    THEMES.iter().filter(|(_, holds)| holds(puzzle)).map(|&(name, _)| name).collect()
}

fn advances_pawn(puzzle: &Puzzle) -> bool {
    let mut pawn_moves = puzzle.solver_moves().filter(|ply| ply.piece() == Piece::Pawn);
    pawn_moves.any(|ply| ply.to().rank().relative_to(ply.mover()) >= Rank::Seventh)
}

fn takes_en_passant(puzzle: &Puzzle) -> bool {
    puzzle.solver_moves().any(|ply| ply.captured().is_some() && ply.before.man_on(ply.to()).is_none())
}

/// A rook or a bishop that mates does nothing that a queen would not.
fn underpromotes(puzzle: &Puzzle) -> bool {
    puzzle.solver_moves().any(|ply| match ply.mv.promotion {
        None | Some(Piece::Queen) => false,
        Some(piece) => piece == Piece::Knight || !ply.after.is_checkmate(),
    })
}
