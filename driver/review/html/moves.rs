//! Moves as the page's script reads them. Each says which squares change, so the script needs no rules.

use lucena::{Color, Move, Position, Square, piece_letter};

/// Where a move's arrow points. In Chess960 a king may castle without moving, and then it points at the rook.
pub fn target(position: &Position, mv: Move) -> Square {
    let landing = position.landing_square(mv);
    if landing == mv.from { mv.to } else { landing }
}

/// The move in coordinates, and then each square that changes, with its piece or `-`. A king in check has `+`:
/// `d8h4 h4qd8-e1+`.
pub fn encode(position: &Position, mv: Move) -> String {
    let after = position.after(mv);
    let mut text = format!("{} ", Move { to: target(position, mv), ..mv });
    for square in Square::ALL.into_iter().filter(|&it| position.piece_on(it) != after.piece_on(it)) {
        let letter = match after.piece_on(square) {
            Some((Color::White, piece)) => piece_letter(piece),
            Some((Color::Black, piece)) => piece_letter(piece).to_ascii_lowercase(),
            None => '-',
        };
        text += &format!("{square}{letter}");
    }
    if after.in_check() {
        text += &format!("{}+", after.board().king(after.side_to_move()));
    }
    text
}

/// `12. Qb3`, or without its number for a move of Black's that follows another.
pub fn numbered(position: &Position, mv: Move, is_first: bool) -> String {
    if is_first || position.side_to_move() == Color::White {
        position.san_line(&[mv])
    } else {
        position.san(mv)
    }
}

/// A line that a reader can step through.
pub fn line(start: &Position, moves: &[Move]) -> String {
    let mut position = start.clone();
    let step = |(index, &mv): (usize, &Move)| {
        let (code, name) = (encode(&position, mv), numbered(&position, mv, index == 0));
        position.play(mv);
        format!("<span data-move=\"{code}\">{name}</span>")
    };
    moves.iter().enumerate().map(step).collect::<Vec<_>>().join(" ")
}

/// The legal moves, between commas. Each has its SAN, its code, the rook's square if it castles, and what is known of
/// it. Only the move played and the best were searched, so of the others that is no more than the rules tell.
pub fn tries(position: &Position, played: Move, best: Move) -> String {
    let entry = |mv: Move| {
        let after = position.after(mv);
        let known = match after.mate_in_one() {
            _ if mv == best => "best".into(),
            _ if mv == played => "played".into(),
            _ if after.is_checkmate() => "mate".into(),
            _ if !after.has_legal_move() => "stalemate".into(),
            Some(mate) => format!("mated {}", after.san(mate)),
            None => String::new(),
        };
        let rook = if position.is_castling(mv) { mv.to.to_string() } else { String::new() };
        format!("{} {} {rook} {known}", position.san(mv), encode(position, mv)).trim_end().to_owned()
    };
    position.legal_moves().into_iter().map(entry).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_has_every_square_that_changes() {
        for (fen, san, code) in [
            ("5k2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "e1g1 e1-f1Rg1Kh1-f8+"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", "e5d6 d5-e5-d6P"),
            ("4k3/8/8/8/8/8/1p6/R3K3 b - - 0 1", "bxa1=N", "b2a1n a1nb2-"),
            // Chess960: the king stays, and then the king and the rook change places.
            ("4k3/8/8/8/8/8/8/6KR w H - 0 1", "O-O", "g1h1 f1Rh1-"),
            ("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "O-O", "f1g1 f1Rg1K"),
        ] {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(encode(&position, position.parse_move(san).unwrap()), code);
        }
    }

    #[test]
    fn a_try_is_judged_only_as_far_as_is_known() {
        let position = Position::from_fen("7k/5K2/8/8/8/8/8/6Q1 w - - 0 1").unwrap();
        let [played, best] = ["Qa1", "Qg7"].map(|san| position.parse_move(san).unwrap());
        let tries = tries(&position, played, best);
        let known = |san| tries.split(',').find(|it| it.starts_with(san)).unwrap().split(' ').nth(4);
        assert_eq!(
            ["Qg7#", "Qa1+", "Qg8#", "Qg6", "Qg2"].map(known),
            [Some("best"), Some("played"), Some("mate"), Some("stalemate"), None]
        );
    }
}
