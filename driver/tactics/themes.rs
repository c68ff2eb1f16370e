//! Detecting a puzzle's themes. Their names and definitions are Lichess's.

use lucena::Piece;
use lucena::motifs::{Phase, defenders, is_ending_of, mates, tactics};

use super::Puzzle;

type Detector = fn(&Puzzle) -> bool;

/// Every theme with its detector, in alphabetical order, as rows list them.
pub const THEMES: &[(&str, Detector)] = &[
    ("advancedPawn", |puzzle| tactics::advanced_pawn(&puzzle.combination()).is_some()),
    ("attraction", |puzzle| defenders::attraction(&puzzle.combination()).is_some()),
    ("backRankMate", |puzzle| mates::back_rank(puzzle.line().position())),
    ("bishopEndgame", |puzzle| is_ending_of(&puzzle.combination(), &[Piece::Bishop])),
    ("castling", |puzzle| puzzle.solver_moves().any(|ply| ply.before.is_castling(ply.mv))),
    ("discoveredAttack", |puzzle| tactics::discovered_attack(&puzzle.combination()).is_some()),
    ("doubleCheck", |puzzle| tactics::double_check(&puzzle.combination()).is_some()),
    ("enPassant", takes_en_passant),
    ("endgame", |puzzle| Phase::of(puzzle.position()) == Phase::Endgame),
    ("fork", |puzzle| tactics::fork(&puzzle.combination()).is_some()),
    ("hangingPiece", |puzzle| tactics::hanging_piece(&puzzle.combination()).is_some()),
    ("knightEndgame", |puzzle| is_ending_of(&puzzle.combination(), &[Piece::Knight])),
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
    ("pawnEndgame", |puzzle| is_ending_of(&puzzle.combination(), &[])),
    ("pin", |puzzle| tactics::pin(&puzzle.combination()).is_some()),
    ("promotion", |puzzle| tactics::promotion(&puzzle.combination()).is_some()),
    ("queenEndgame", |puzzle| is_ending_of(&puzzle.combination(), &[Piece::Queen])),
    ("quietMove", |puzzle| tactics::quiet_move(&puzzle.combination()).is_some()),
    ("rookEndgame", |puzzle| is_ending_of(&puzzle.combination(), &[Piece::Rook])),
    ("sacrifice", |puzzle| tactics::sacrifice(&puzzle.combination()).is_some()),
    ("short", |puzzle| puzzle.length() == 2),
    ("skewer", |puzzle| tactics::skewer(&puzzle.combination()).is_some()),
    ("smotheredMate", |puzzle| mates::smothered(puzzle.line().position())),
    ("underPromotion", underpromotes),
    ("veryLong", |puzzle| puzzle.length() >= 4),
];

pub fn themes_of(puzzle: &Puzzle) -> Vec<&'static str> {
    THEMES.iter().filter(|(_, detect)| detect(puzzle)).map(|&(name, _)| name).collect()
}

fn takes_en_passant(puzzle: &Puzzle) -> bool {
    puzzle.solver_moves().any(|ply| ply.captured().is_some() && ply.before.piece_on(ply.to()).is_none())
}

/// Mating with a new rook or bishop does not count, since a queen would mate too.
fn underpromotes(puzzle: &Puzzle) -> bool {
    puzzle.solver_moves().any(|ply| match ply.mv.promotion {
        None | Some(Piece::Queen) => false,
        Some(piece) => piece == Piece::Knight || !ply.after.is_checkmate(),
    })
}
