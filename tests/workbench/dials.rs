//! The thirteen dials count as the manual defines them: in fixed positions, and against a slow implementation
//! of the definitions on shakmaty's board.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::Value;
use shakmaty::fen::Fen;
use shakmaty::{Chess, Color, EnPassantMode, Position, Role, Square};

use crate::{Workdir, row};

fn explained(fen: &str) -> Value {
    Workdir::new().json(&format!("explain --static --weights classic --fen '{fen}'"))
}

fn counts(explained: &Value, dial: &str) -> [i32; 2] {
    ["white", "black"].map(|side| row(explained, dial)[side].as_i64().unwrap() as i32)
}

#[test]
fn each_dial_counts_these_cases() {
    for (dial, fen, expected) in [
        ("material_balance", lucena::STARTPOS_FEN, [41, 41]),
        ("material_balance", "4k3/pp6/1n6/8/8/8/8/R2QKB2 w - -", [18, 5]),
        ("mobility", lucena::STARTPOS_FEN, [4, 4]),
        // A pinned piece still attacks, an enemy's square counts, and a shared square counts twice.
        ("mobility", "4r1k1/8/8/8/8/8/4N3/1N2K3 w - -", [9, 11]),
        ("pawn_doubled", "4k3/p6p/p6p/8/2P5/2P5/2PP4/4K3 w - -", [2, 2]),
        ("bishop_doubled", "3qkb2/8/8/8/8/5B2/4P3/3QK3 w - -", [1, 0]),
        ("bishop_doubled", "4k3/8/8/8/8/1B3B2/8/3QK3 w - -", [2, 0]),
        ("bishop_doubled", "4k3/8/8/8/8/1Q3Q2/8/3BK3 w - -", [1, 0]),
        ("rook_doubled", "r3k3/7r/8/8/8/R7/8/R3K2R w - -", [1, 0]),
        ("rook_doubled", "r3k3/p7/r7/8/8/8/8/4K2R w - -", [0, 1]),
        ("fork", "r3k3/2N5/8/2n1b3/3P4/8/8/7K b - -", [2, 0]),
        // Pawns are no targets, and a king does not fork.
        ("fork", "4k3/2p1p3/8/3N4/8/8/5nn1/6K1 w - -", [0, 0]),
        ("can_castle", "r3k2r/8/8/8/8/8/8/R3K2R w KQ -", [1, 0]),
        ("has_castled", "2kr3r/8/8/8/8/8/8/R4RK1 w - -", [1, 1]),
        ("has_castled", "r1k5/8/8/8/8/8/8/6KR w - -", [0, 0]),
        ("has_castled", "5k2/8/8/8/8/8/6K1/8 w - -", [0, 0]),
        ("has_castled", "k7/7r/8/8/8/8/8/1K5R w - -", [1, 1]),
        ("center_control", lucena::STARTPOS_FEN, [6, 6]),
        ("center_control", "8/1p6/2k5/n7/3PK3/5N2/6B1/7R w - -", [6, 1]),
        ("near_king", "4k3/3n4/8/7Q/8/8/P7/R3K3 b - -", [8, 1]),
        ("king_safety", "4k3/3n4/8/7Q/8/8/P7/R3K3 b - -", [6, 10]),
        ("king_center", "8/8/6k1/8/8/2K5/P7/8 w - -", [1, 0]),
        ("advance_pawn", "4k3/P6p/8/8/4P3/8/1p6/4K3 w - -", [11, 9]),
    ] {
        assert_eq!(counts(&explained(fen), dial), expected, "{dial} in {fen}");
    }
}

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

fn by_definition(game: &Chess, us: Color) -> [(&'static str, i32); 13] {
    let board = game.board();
    let squares_of = |side: Color, roles: &[Role]| -> Vec<Square> {
        let fits = |&square: &Square| {
            board.piece_at(square).is_some_and(|piece| piece.color == side && roles.contains(&piece.role))
        };
        Square::ALL.into_iter().filter(fits).collect()
    };
    let [pawns, bishops, rooks, queens] =
        [Role::Pawn, Role::Bishop, Role::Rook, Role::Queen].map(|role| squares_of(us, &[role]));
    let (pieces, their_pieces, king) =
        (squares_of(us, &PIECES), squares_of(!us, &PIECES), squares_of(us, &[Role::King])[0]);
    let pawns_and_pieces = [&pawns[..], &pieces].concat();
    let targets = [their_pieces.clone(), squares_of(!us, &[Role::King])].concat();

    let file = |square: Square| square as i32 % 8;
    let rank =
        |square: Square| if us == Color::White { 1 + square as i32 / 8 } else { 8 - square as i32 / 8 };
    let apart = |a, b| ((file(a) - file(b)).abs(), (rank(a) - rank(b)).abs());
    let from_king = |square| apart(square, king).0.max(apart(square, king).1);
    let ring = |square| file(square).min(7 - file(square)).min(rank(square) - 1).min(8 - rank(square));
    let sum = |squares: &[Square], each: &dyn Fn(Square) -> i32| {
        squares.iter().map(|&square| each(square)).sum::<i32>()
    };
    let count =
        |squares: &[Square], fits: &dyn Fn(Square) -> bool| sum(squares, &|square| fits(square).into());
    let attacks = |from, to| board.attacks_from(from).contains(to);
    let value = |square| [1, 3, 3, 6, 9][board.role_at(square).unwrap() as usize - 1];

    let can_castle = game.castles().has_color(us);
    let toward_corner = |rook| if file(king) < 4 { file(rook) < file(king) } else { file(rook) > file(king) };
    let shut_in = count(&rooks, &|rook| rank(rook) == 1 && toward_corner(rook)) > 0;
    let on_castled_square = rank(king) == 1 && [0, 1, 2, 6, 7].contains(&file(king));
    let lined_up = |a| count(&rooks, &|b| a != b && (file(a) == file(b) || rank(a) == rank(b))) > 0;
    [
        ("material_balance", sum(&pawns_and_pieces, &value)),
        (
            "mobility",
            sum(&pieces, &|from| {
                count(&Square::ALL, &|to| attacks(from, to) && board.color_at(to) != Some(us))
            }),
        ),
        ("pawn_doubled", (0..8).map(|on| (count(&pawns, &|pawn| file(pawn) == on) - 1).max(0)).sum()),
        ("bishop_doubled", count(&bishops, &|a| count(&queens, &|b| apart(a, b).0 == apart(a, b).1) > 0)),
        ("rook_doubled", count(&rooks, &lined_up).min(1)),
        ("fork", count(&pawns_and_pieces, &|from| count(&targets, &|to| attacks(from, to)) >= 2)),
        ("can_castle", can_castle.into()),
        ("has_castled", (!can_castle && on_castled_square && !shut_in).into()),
        ("center_control", sum(&pawns_and_pieces, &ring)),
        ("near_king", sum(&pieces, &from_king)),
        ("king_safety", sum(&their_pieces, &from_king)),
        ("king_center", (ring(king) >= 2).into()),
        ("advance_pawn", sum(&pawns, &rank)),
    ]
}

#[test]
fn in_random_games_classic_is_the_thirteen_definitions_and_nothing_else() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut seen = [false; 13];
    for plies in (0..240).step_by(2) {
        let mut game = Chess::default();
        for _ in 0..plies + plies / 2 % 2 {
            let Some(&mv) = game.legal_moves().choose(&mut rng) else { break };
            game.play_unchecked(mv);
        }
        let fen = Fen::from_position(&game, EnPassantMode::Legal).to_string();
        let explained = explained(&fen);
        let [white, black] = [Color::White, Color::Black].map(|side| by_definition(&game, side));
        let mut total = 0.0;
        for (index, ((dial, white), (_, black))) in white.into_iter().zip(black).enumerate() {
            assert_eq!(counts(&explained, dial), [white, black], "{dial} in {fen}");
            total += row(&explained, dial)["weight"].as_f64().unwrap() * f64::from(white - black);
            seen[index] |= white != black;
        }
        assert!((total - explained["total"].as_f64().unwrap()).abs() < 1.1, "{total} in {fen}");
    }
    assert_eq!(seen, [true; 13]);
}
