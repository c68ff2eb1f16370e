//! Boards as text.

use lucena::{Color, Diagram, DiagramStyle, Position, Square};

use crate::position;

#[test]
fn the_plain_board_is_the_one_that_scripts_expect() {
    let expected = "    a b c d e f g h
  +-----------------+
8 | r n b q k b n r | 8
7 | p p p p p p p p | 7
6 | . . . . . . . . | 6
5 | . . . . . . . . | 5
4 | . . . . . . . . | 4
3 | . . . . . . . . | 3
2 | P P P P P P P P | 2
1 | R N B Q K B N R | 1
  +-----------------+
    a b c d e f g h";
    assert_eq!(Diagram::new(&Position::startpos(), DiagramStyle::Plain).to_string(), expected);
}

#[test]
fn black_sees_the_board_turned_round() {
    let text = Diagram::new(&Position::startpos(), DiagramStyle::Unicode).seen_by(Color::Black).to_string();
    assert!(
        text.starts_with("    h g f e d c b a\n  +-----------------+\n1 | ♖ ♘ ♗ ♔ ♕ ♗ ♘ ♖ | 1\n"),
        "{text}"
    );
}

#[test]
fn marks_keep_the_files_in_line() {
    let position = position("4k3/8/8/8/8/8/8/n1b1K3 w");
    let first_rank = |style| {
        let diagram = Diagram::new(&position, style)
            .reachable([Square::A1, Square::B1].into_iter().collect())
            .forbidden([Square::B1, Square::C1, Square::D1].into_iter().collect());
        diagram.to_string().lines().find(|line| line.starts_with('1')).unwrap().to_owned()
    };
    assert_eq!(first_rank(DiagramStyle::Grid), "1 |(bN)| ** |[bB]| xx | wK |    |    |    | 1");
    assert_eq!(first_rank(DiagramStyle::Plain), "1 |(n) * [b] x  K  .  .  . | 1");
}
