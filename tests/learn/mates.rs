//! The engine's search in the basic mates.

use lucena::endgame::{probe, probe_move};
use lucena::{Color, Piece, Position};

use crate::common::{engine, stdout_of};
use crate::tables::positions;

/// The engine's move in each position, one game after another in the dialogue.
pub fn moves_chosen(options: &str, positions: &[Position]) -> Vec<lucena::Move> {
    let games: String = positions.iter().map(|position| format!("new {}\ngo\n", position.fen())).collect();
    let mut command = engine();
    command.args(["--stay", "--no-book", "--hash", "1"]).args(options.split_whitespace());
    let screen = stdout_of(command.write_stdin(format!("opening\nyes\nh\nh\n{games}")));
    let answers: Vec<_> =
        screen.split("My move is: ").skip(1).filter_map(|rest| rest.split(' ').next()).collect();
    assert_eq!(answers.len(), positions.len());
    positions.iter().zip(answers).map(|(position, text)| position.parse_move(text).unwrap()).collect()
}

#[test]
fn with_three_pieces_it_finds_the_shortest_mate_and_the_longest_defence() {
    let mut sample = Vec::new();
    for piece in [Piece::Queen, Piece::Rook, Piece::Pawn] {
        for turn in Color::ALL {
            sample
                .extend(positions(piece, turn).step_by(2003).map(|board| Position::from_board(board, false)));
        }
    }
    sample.retain(Position::has_legal_move);
    assert!(sample.len() > 500);
    for limit in ["--depth 1", "--depth 8"] {
        for (position, mv) in sample.iter().zip(moves_chosen(limit, &sample)) {
            assert_eq!(
                probe_move(position.board(), mv),
                probe(position.board()),
                "{mv} in {}",
                position.fen()
            );
        }
    }
}

#[test]
fn it_mates_with_two_bishops_and_with_bishop_and_knight_inside_fifty_moves() {
    for (fen, nodes) in [
        ("8/8/8/4k3/8/8/8/2B1KB2 w", "100000"),
        ("8/8/8/4k3/8/8/8/1NB1K3 w", "1"),
        ("8/8/3B3k/K7/8/8/6N1/8 w", "1000"),
        ("8/8/8/4k3/8/8/8/4KBN1 w", "1"),
    ] {
        let answers = format!("end\nno\n{fen}\nc\nc\n");
        let screen = stdout_of(engine().args(["--nodes", nodes]).write_stdin(answers));
        assert!(screen.ends_with("Game over: 1-0 (checkmate)\n"), "{fen}: {:?}", screen.lines().last());
    }
}
