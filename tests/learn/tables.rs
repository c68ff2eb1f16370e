//! The solved endgames, against published facts and the Gaviota tables.

use std::process::Command;

use cozy_chess::BoardBuilder;
use lucena::endgame::{Verdict, probe};
use lucena::{Board, Color, Piece, Position, Square};

fn verdict(fen: &str) -> Option<Verdict> {
    probe(Position::from_fen(fen).unwrap().board())
}

/// Every legal position of White's king and `piece` against Black's king.
pub fn positions(piece: Piece, turn: Color) -> impl Iterator<Item = Board> {
    (0..64 * 64 * 64).filter_map(move |number| {
        let [king, square, defender] = [number / 4096, number / 64 % 64, number % 64].map(Square::index);
        let mut builder = BoardBuilder::empty();
        *builder.square_mut(square) = Some((piece, Color::White));
        *builder.square_mut(king) = Some((Piece::King, Color::White));
        *builder.square_mut(defender) = Some((Piece::King, Color::Black));
        builder.side_to_move = turn;
        let apart = square != king && square != defender && !cozy_chess::get_king_moves(king).has(defender);
        if apart { builder.build().ok() } else { None }
    })
}

#[test]
fn the_longest_mates_are_the_published_ten_sixteen_and_twenty_eight_moves() {
    for (piece, moves) in [(Piece::Queen, 10), (Piece::Rook, 16), (Piece::Pawn, 28)] {
        let verdicts = positions(piece, Color::White).filter_map(|board| probe(&board));
        let slowest = verdicts.filter(|&verdict| verdict > Verdict::Draw).min();
        assert_eq!(slowest, Some(Verdict::Win(2 * moves - 1)), "{piece:?}");
    }
}

#[test]
fn verdicts_are_for_the_side_to_move_whichever_colour_attacks() {
    assert_eq!(verdict("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), Some(Verdict::Win(3)));
    assert_eq!(verdict("r7/8/8/8/8/5k2/8/7K b - - 0 1"), Some(Verdict::Win(3)));
    assert_eq!(verdict("R6k/8/6K1/8/8/8/8/8 b - - 0 1"), Some(Verdict::Loss(0)));
    assert_eq!(verdict("8/8/8/4p3/4k3/8/4K3/8 b - - 0 1"), Some(Verdict::Draw), "White has the opposition");
    assert!(matches!(verdict("8/8/8/4p3/4k3/8/4K3/8 w - - 0 1"), Some(Verdict::Loss(_))));
}

#[test]
fn stalemate_a_hanging_rook_and_a_lone_bishop_are_draws() {
    for fen in
        ["7k/5Q2/6K1/8/8/8/8/8 b", "7k/6R1/8/8/8/8/8/K7 b", "7k/8/8/8/8/8/8/KB6 w", "7k/8/8/8/8/8/8/K7 w"]
    {
        assert_eq!(verdict(&format!("{fen} - - 0 1")), Some(Verdict::Draw), "{fen}");
    }
    assert_eq!(verdict("7k/8/8/8/8/8/8/KBB5 w - - 0 1"), None);
}

#[test]
fn castling_counts_where_it_is_the_quickest_way() {
    // Somewhere the right to castle must shorten the mate, and it never lengthens it.
    let mut shortened = 0;
    for board in positions(Piece::Rook, Color::White) {
        if board.king(Color::White) == Square::E1 && board.pieces(Piece::Rook).has(Square::A1) {
            let with_right = verdict(&board.to_string().replace(" w - ", " w Q "));
            assert!(with_right >= probe(&board), "{board}");
            shortened += usize::from(with_right > probe(&board));
        }
    }
    assert!(shortened > 0);
}

#[test]
#[ignore = "needs python-chess and Debian's gaviotatb"]
fn every_distance_agrees_with_gaviota() {
    for piece in [Piece::Queen, Piece::Rook, Piece::Pawn] {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/learn/gaviota.py");
        let output = Command::new("python3").arg(script).arg(piece.to_string()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut compared = 0;
        for turn in Color::ALL {
            for board in positions(piece, turn) {
                let square = board.pieces(piece).next_square().unwrap();
                let squares = [board.king(Color::White), square, board.king(Color::Black)];
                let number =
                    squares.iter().fold(turn as usize, |number, &square| number * 64 + square as usize);
                let expected = match (output.stdout[number], turn) {
                    (255, _) => Verdict::Draw,
                    (plies, Color::White) => Verdict::Win(plies),
                    (plies, Color::Black) => Verdict::Loss(plies),
                };
                assert_eq!(probe(&board), Some(expected), "{board}");
                compared += 1;
            }
        }
        assert!(compared > 300_000, "only {compared} positions with a {piece:?}");
    }
}
