//! Making new openings from a short list, so that a long match does not repeat its games.

use lucena::measures::value;
use lucena::{Game, Move, Piece, Position};

use super::derive_seed;

/// After this many rounds through the list, two more plies would often give an opening again.
const ROUNDS_WITH_TWO_PLIES: u64 = 16;

/// An opening as it is played in a later `round` through its list: followed by a few harmless moves, chosen by `seed`.
pub fn vary(mut game: Game, round: u64, seed: u64) -> Game {
    let plies = if round <= ROUNDS_WITH_TWO_PLIES { 2 } else { 4 };
    // A line may end in the middle of an exchange.
    while harmless_moves(game.position()).next().is_none() && game.undo().is_some() {}
    for ply in 0..plies {
        // The choice must not depend on the order in which the rules list the moves.
        let rank = |mv: &Move| derive_seed(derive_seed(seed, ply), 64 * mv.from as u64 + mv.to as u64);
        let Some(mv) = harmless_moves(game.position()).min_by_key(rank) else { break };
        game.play(mv);
    }
    game
}

fn harmless_moves(position: &Position) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(|&mv| is_harmless(position, mv))
}

/// A quiet move, not of the king, after which nothing can be taken for less than it is worth.
fn is_harmless(position: &Position, mv: Move) -> bool {
    let (side, after) = (position.side_to_move(), position.after(mv));
    let worth = |square| after.piece_on(square).map_or(0, |(_, piece)| value(piece));
    let is_en_prise = |square| {
        let is_guarded = !after.attackers(square, side).is_empty();
        after.attackers(square, !side).into_iter().any(|from| !is_guarded || worth(from) < worth(square))
    };
    position.captured_by(mv).is_none()
        && position.board().piece_on(mv.from) != Some(Piece::King)
        && !after.in_check()
        && after.has_legal_move()
        && !after.board().colors(side).into_iter().any(is_en_prise)
}

#[test]
fn a_harmless_move_leaves_nothing_to_be_taken() {
    let (position, _) =
        Position::parse_fen("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -", false).unwrap();
    let passes = |text| is_harmless(&position, position.parse_move(text).unwrap());
    assert_eq!(
        ["Bc4", "d3", "Ba6", "Ng5", "Nxe5", "Ke2"].map(passes),
        [true, true, false, false, false, false]
    );
}
