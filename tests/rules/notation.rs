//! Reading and writing moves, and the reasons for refusing them.

use lucena::{Position, STARTPOS_FEN};

use crate::{game, position};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
const PROMOTING: &str = "3r3k/4P3/8/8/8/8/8/4K3 w";
/// A bishop and the b-pawn can both take on c3.
const TWO_BS: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w";

#[test]
fn every_notation_is_read() {
    let cases: &[(&str, &str, &[&str])] = &[
        (STARTPOS_FEN, "e2e4", &["e2e4", "E2-E4", "e2 e4", "e4", "E4", "Pe4", "e2–e4", " e4!? ", "♙e4"]),
        (STARTPOS_FEN, "g1f3", &["Nf3", "nf3", "NF3", "♘f3", "Ng1-f3", "Ngf3", "N1f3", "Nf3+!"]),
        (STARTPOS_FEN, "b2b4", &["b4", "B4", "B2-B4", "B2B4"]),
        (STARTPOS_FEN, "b1c3", &["b1c3", "B1-C3"]),
        (CASTLING, "e1g1", &["O-O", "0-0", "o-o", "OO", "O–O+", "e1g1", "E1-G1", "e1h1", "Ke1-g1"]),
        (CASTLING, "e1c1", &["O-O-O", "0-0-0", "e1c1", "e1a1"]),
        (PROMOTING, "e7e8q", &["e7e8", "e8", "e8Q", "e8=Q+", "E7-E8=Q", "e8(Q)", "e8=♕"]),
        (PROMOTING, "e7d8n", &["e7d8n", "exd8=N", "ed8N", "E7xD8/N"]),
        (PROMOTING, "e7e8b", &["e7e8b", "e8=B"]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", &["exd6", "exd6 e.p.", "exd6ep", "exd6+ e.p.", "e5:d6"]),
        (TWO_BS, "b2c3", &["bxc3", "b2c3", "B2-C3"]),
        (TWO_BS, "d2c3", &["Bxc3", "Bd2xc3", "♗c3"]),
        (TWO_BS, "d2f4", &["bf4", "BF4"]),
    ];
    for &(fen, meant, texts) in cases {
        let position = position(fen);
        for text in texts {
            assert_eq!(position.parse_move(text).map(|mv| position.uci(mv)).as_deref(), Ok(meant), "{text}");
        }
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    for (fen, text, reason) in [
        (STARTPOS_FEN, "hello", "not understood"),
        (STARTPOS_FEN, "", "not understood"),
        (STARTPOS_FEN, "e2e9", "not understood"),
        (STARTPOS_FEN, "e3e4", "no piece there: e3 is empty"),
        (STARTPOS_FEN, "e7e5", "the pawn on e7 is Black's"),
        (STARTPOS_FEN, "Nd4", "no piece there"),
        (STARTPOS_FEN, "a1a3", "the rook on a1 is blocked by the pawn on a2"),
        (STARTPOS_FEN, "Bc4", "the bishop on f1 is blocked by the pawn on e2"),
        (STARTPOS_FEN, "g1e2", "blocked by the pawn on e2"),
        (STARTPOS_FEN, "e2e5", "cannot reach e5"),
        (STARTPOS_FEN, "e5", "the pawn on e2 does not move that way"),
        (STARTPOS_FEN, "e2d3", "nothing to capture on d3"),
        (STARTPOS_FEN, "e2e4q", "only a pawn that reaches the last rank"),
        (STARTPOS_FEN, "O-O", "blocked by the bishop on f1"),
        (PROMOTING, "e7e8k", "promotes to a queen, rook, bishop or knight"),
        (PROMOTING, "Kd1", "would be in check on d1 from the rook on d8"),
        (TWO_BS, "bxa3", "nothing to capture on a3"),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w", "Nc3", "the knight on e2 is pinned to its king by the rook on e7"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "pinned to its king by the rook on h5"),
        ("4k3/4r3/8/8/8/8/P7/4K3 w", "a3", "in check from the rook on e7"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w", "Nd2", "ambiguous: it could be Nbd2 or Nfd2"),
        ("4k3/8/8/8/8/8/8/4K2R w - -", "O-O", "the king or the rook has moved"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K -", "O-O", "may not castle out of it"),
        ("4k3/5r2/8/8/8/8/8/4K2R w K -", "e1g1", "in check on f1 from the rook on f7"),
    ] {
        let error = position(fen).parse_move(text).expect_err(text).to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn san_names_no_more_of_the_origin_than_it_must() {
    let position = position("6k1/8/8/8/8/Q7/8/Q1Q1K3 w");
    for (coordinates, san) in [("a1b2", "Qa1b2"), ("a3b2", "Q3b2"), ("c1b2", "Qcb2"), ("a3a8", "Qa8+")] {
        assert_eq!(position.san(position.parse_move(coordinates).unwrap()), san);
    }
}

#[test]
fn a_line_that_black_starts_is_numbered_with_dots() {
    let game = game(STARTPOS_FEN, "e4 e5 Nf3");
    assert_eq!(game.positions()[1].san_line(&game.moves()[1..]), "1... e5 2. Nf3");
}

#[test]
fn in_chess960_a_kings_step_is_not_castling() {
    let (position, _) = Position::parse_fen("4k3/8/8/8/8/8/8/5K1R w H -", true).unwrap();
    let san = |text| position.san(position.parse_move(text).unwrap());
    assert_eq!(["f1g1", "Kg1", "f1h1"].map(san), ["Kg1", "Kg1", "O-O"]);
    assert_eq!(position.uci(position.parse_move("O-O").unwrap()), "f1h1");
}
