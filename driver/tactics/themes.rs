//! Detecting a puzzle's themes. Their names are Lichess's.

use lucena::measures::{pieces, value};
use lucena::tactics::{Finding, Motif, Ply, motifs, plays_fork, relies_on_pin};
use lucena::{Game, Piece, Position, Rank};

use super::{Phase, Puzzle};

type Detector = fn(&Puzzle) -> bool;

/// For a theme that a puzzle has only through the motif of that name.
const MOTIF: Detector = |_| false;

/// Every theme, in alphabetical order, as rows list them. A puzzle has it if its solution has the motif of that
/// name, or if the detector says so.
pub const THEMES: &[(&str, Detector)] = &[
    ("advancedPawn", |puzzle| puzzle.solver_moves().any(advances_far)),
    ("attraction", MOTIF),
    ("backRankMate", MOTIF),
    ("bishopEndgame", |puzzle| is_ending_of(puzzle, Some(Piece::Bishop))),
    ("castling", |puzzle| puzzle.solver_moves().any(|ply| ply.before.is_castling(ply.mv))),
    ("discoveredAttack", MOTIF),
    ("doubleCheck", MOTIF),
    ("enPassant", takes_en_passant),
    ("endgame", |puzzle| Phase::of(puzzle.position()) == Phase::Endgame),
    ("fork", |puzzle| plays_fork(&solution_of(puzzle))),
    ("hangingPiece", MOTIF),
    ("knightEndgame", |puzzle| is_ending_of(puzzle, Some(Piece::Knight))),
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
    ("pawnEndgame", |puzzle| is_ending_of(puzzle, None)),
    ("pin", |puzzle| relies_on_pin(&solution_of(puzzle))),
    ("promotion", |puzzle| puzzle.solver_moves().any(|ply| ply.mv.promotion.is_some())),
    ("queenEndgame", |puzzle| is_ending_of(puzzle, Some(Piece::Queen))),
    ("quietMove", |puzzle| puzzle.solver_moves().take(puzzle.length() - 1).any(is_quiet)),
    ("rookEndgame", |puzzle| is_ending_of(puzzle, Some(Piece::Rook))),
    ("sacrifice", MOTIF),
    ("short", |puzzle| puzzle.length() == 2),
    ("skewer", MOTIF),
    ("smotheredMate", MOTIF),
    ("underPromotion", underpromotes),
    ("veryLong", |puzzle| puzzle.length() >= 4),
];

pub fn themes_of(puzzle: &Puzzle) -> Vec<&'static str> {
    let mut found = motifs(&solution_of(puzzle));
    found.retain(|finding| is_theme(puzzle, finding));
    let has_motif = |name| found.iter().any(|finding| finding.motif.name() == name);
    THEMES
        .iter()
        .filter(|&&(name, detect)| has_motif(name) || detect(puzzle))
        .map(|&(name, _)| name)
        .collect()
}

fn solution_of(puzzle: &Puzzle) -> Game {
    Game::of(puzzle.position(), puzzle.solution())
}

/// Whoever asks for hanging pieces or forks expects neither a plain recapture nor a check that picks up a pawn.
fn is_theme(puzzle: &Puzzle, finding: &Finding) -> bool {
    match finding.motif {
        Motif::HangingPiece { .. } => !completes_a_trade(puzzle),
        Motif::Fork { targets } => {
            (targets - puzzle.solver_move(finding.ply / 2).after.board().pieces(Piece::Pawn)).len() > 1
        }
        _ => true,
    }
}

/// The first move takes back no more than the mistake took.
fn completes_a_trade(puzzle: &Puzzle) -> bool {
    let mistake = puzzle.opponent_move(0);
    puzzle.solver_move(0).captures_on(mistake.to()) && mistake.material() >= value(mistake.piece())
}

fn advances_far(ply: Ply) -> bool {
    ply.piece() == Piece::Pawn && ply.to().rank().relative_to(ply.mover()) >= Rank::Seventh
}

/// It forces nothing that shows: no check, capture or attack, and no pawn about to promote. King moves are left
/// out, since nearly all of them are so.
fn is_quiet(ply: Ply) -> bool {
    let attacks = !ply.after.attacks_from(ply.to()).is_disjoint(ply.after.board().colors(!ply.mover()));
    let is_forcing = ply.gives_check() || ply.captured().is_some() || attacks || advances_far(ply);
    !is_forcing && !ply.before.in_check() && ply.piece() != Piece::King
}

/// Kings and pawns aside, there are pieces of this kind and no other, both before and after the first move.
fn is_ending_of(puzzle: &Puzzle, kind: Option<Piece>) -> bool {
    let holds = |position: &Position| {
        let (board, pieces) = (position.board(), pieces(position.board()));
        kind.map_or(pieces.is_empty(), |kind| !pieces.is_empty() && pieces == board.pieces(kind))
    };
    holds(puzzle.position()) && holds(puzzle.solver_move(0).after)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn has(theme: &str, fen: &str, moves: &str) -> bool {
        themes_of(&Puzzle::parse(fen, moves).unwrap()).contains(&theme)
    }

    #[test]
    fn a_recapture_is_a_hanging_piece_only_if_the_trade_was_uneven() {
        assert!(!has("hangingPiece", "4k3/8/8/8/1b6/2N5/1P6/4K3 b", "Bxc3+ bxc3"));
        assert!(has("hangingPiece", "4k3/8/8/8/1b6/2P5/1P6/4K3 b", "Bxc3+ bxc3"));
    }

    #[test]
    fn a_mate_has_the_theme_of_the_pin_that_forbids_a_block() {
        assert!(has("pin", "6k1/p4rpp/8/8/8/1B6/6PP/3R3K b", "a6 Rd8#"));
        assert!(!has("pin", "6k1/p4ppp/8/8/8/1B6/6PP/3R3K b", "a6 Rd8#"));
    }

    #[test]
    fn a_pin_is_a_theme_if_it_forbids_a_capture_even_before_anything_is_won() {
        assert!(has("pin", "4k3/p3p3/8/8/2N5/8/8/4R1K1 b", "a6 Nd6+"));
        assert!(!has("pin", "4k3/p3p3/8/8/2N5/8/8/4R1K1 b", "a6 Ne5"));
    }

    #[test]
    fn a_fork_is_a_theme_if_it_hits_two_pieces_and_is_not_just_passed_on_the_way_to_mate() {
        assert!(has("fork", "r3k3/7p/8/3N4/8/8/7P/4K3 b", "h6 Nc7+"));
        assert!(has("fork", "r2qk3/7p/8/1N6/5B2/8/7P/4K3 b", "h6 Nc7+ Qxc7 Bxc7"));
        assert!(!has("fork", "4k3/1p5p/8/8/2N5/8/7P/4K3 b", "h6 Nd6+ Kd7 Nxb7"));
        assert!(!has("fork", "7k/p6p/3b3P/8/8/5Q2/8/2K5 b", "a6 Qf6+ Kg8 Qg7#"));
    }

    #[test]
    fn an_ending_is_named_for_its_only_kind_of_piece() {
        assert!(has("rookEndgame", "r5k1/p7/8/8/8/8/6PP/3R3K b", "a6 Rd7"));
        assert!(!has("rookEndgame", "r5k1/p7/8/8/8/8/6PP/3R1N1K b", "a6 Rd7"));
        assert!(has("pawnEndgame", "6k1/p7/8/8/8/8/6PP/7K b", "a6 h4"));
    }
}
