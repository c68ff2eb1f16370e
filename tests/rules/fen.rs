//! Reading and writing FEN.

use lucena::{Position, STARTPOS_FEN};

use crate::{game, position};

#[test]
fn four_fields_keep_the_capture_en_passant() {
    assert_eq!(
        game("4k3/8/8/2pP4/8/8/8/4K3 w - c6", "d5c6").position().fen(),
        "4k3/8/2P5/8/8/8/8/4K3 b - - 0 1"
    );
}

#[test]
fn an_en_passant_square_makes_another_position_only_if_a_pawn_can_take() {
    assert_eq!(game("4k3/8/8/2p5/8/8/8/4K3 w - c6", ""), game("4k3/8/8/2p5/8/8/8/4K3 w - -", ""));
    assert_ne!(game("4k3/8/8/2pP4/8/8/8/4K3 w - c6", ""), game("4k3/8/8/2pP4/8/8/8/4K3 w - -", ""));
}

#[test]
fn it_is_read_as_people_write_it() {
    for (text, clean) in [
        ("4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("  4k3/8/8/8/8/8/8/4K3/\tB  –  − 3 0\r\n", "4k3/8/8/8/8/8/8/4K3 b - - 3 1"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 150 70000", "4k3/8/8/8/8/8/8/4K3 w - - 150 70000"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w qkQK -", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha -", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
    ] {
        assert_eq!(position(text).fen(), clean);
    }
    assert_eq!(position(STARTPOS_FEN), Position::startpos());
}

#[test]
fn a_refusal_says_what_is_wrong() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "White has two kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "last rank, on a8"),
        ("4k3/8/8/8/8/8/8/4RK2 w", "the side not to move, Black, is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w", "the kings touch"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "White has more than 8 pawns"),
        ("4k3/8/8/8/8/N7/NNNNNNNN/NNNNKNNN w", "White has more than 16 pieces and pawns"),
        ("4k3/8/3N1N2/8/8/8/8/4RK2 b", "more than two pieces"),
        ("", "empty"),
        ("4k3/8/8/4K3 w", "this has 4"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w", "`X` on rank 1"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move is missing"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move is `x`"),
        ("4k3/8/8/8/8/8/8/4K3 w 0 1", "castling rights `0`"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "`e9`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock `-1`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "`e2e4` follows"),
    ] {
        let error = Position::from_fen(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn rights_that_the_board_cannot_have_are_dropped_with_a_warning() {
    for (fen, kept, warning) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQ -", "w K -", "castling right Q"),
        ("4k3/8/8/8/8/8/8/3K3R w K -", "w - -", "castling right K"),
        ("4k3/8/8/3P4/8/8/8/4K3 w - c6", "w - -", "en-passant square c6"),
        ("4k3/8/8/2pP4/8/8/8/4K3 w - c3", "w - -", "en-passant square c3"),
    ] {
        let (position, warnings) = Position::parse_fen(fen, false).unwrap();
        assert!(position.epd().ends_with(kept), "{fen}");
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{fen}: {warnings:?}");
    }
}

#[test]
fn in_chess960_k_and_q_are_the_outermost_rooks() {
    let (position, warnings) = Position::parse_fen("rr2k1rr/8/8/8/8/8/8/R1R1K3 w Ckq -", true).unwrap();
    assert_eq!((position.epd().as_str(), warnings.len()), ("rr2k1rr/8/8/8/8/8/8/R1R1K3 w Cha -", 0));
}

#[test]
fn file_letters_make_it_chess960_only_if_standard_chess_lacks_the_right() {
    let read = |rights| Position::from_fen(&format!("4k1rr/8/8/8/8/8/8/4K3 b {rights}")).unwrap();
    assert!(read("g").is_chess960() && read("g").epd().ends_with("b g -"));
    assert!(!read("h").is_chess960() && read("h").epd().ends_with("b k -"));
}

#[test]
fn chess960_starts_follow_scharnagls_numbers() {
    assert_eq!(Position::chess960_startpos(0).epd(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf -");
    assert_eq!(Position::chess960_startpos(518).board(), Position::startpos().board());
}
