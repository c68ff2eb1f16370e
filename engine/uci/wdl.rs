//! The chances of a win, a draw and a loss, for `UCI_ShowWDL`. `scripts/fit/wdl.py` fits the model to the
//! engine's games against itself.

use lucena::{Board, Piece};

use crate::search::{PvLine, Score};

/// The score at which half of the games are won: with bare kings, and with full material.
const HALF_WON: [f64; 2] = [153.0, 91.0];
/// The score that multiplies the odds of a win by e, likewise.
const SPREAD: [f64; 2] = [37.0, 83.0];
/// The material at the start, counted as 1, 3, 3, 5 and 9.
const FULL_MATERIAL: u32 = 78;

/// In thousandths, for the side to move.
pub fn chances(line: &PvLine, board: &Board, is_solved: bool) -> [u32; 3] {
    // In a solved ending, or with no move left, a score of zero is a certain draw.
    if line.score == Score(0) && (is_solved || line.pv.is_empty()) {
        return [0, 1000, 0];
    }
    let material: u32 = Piece::ALL
        .into_iter()
        .take(5)
        .map(|piece| lucena::measures::value(piece) as u32 * board.pieces(piece).len())
        .sum();
    let blend = |[bare, full]: [f64; 2]| {
        bare + (full - bare) * f64::from(material.min(FULL_MATERIAL)) / f64::from(FULL_MATERIAL)
    };
    let wins = |score: Score| {
        (1000.0 / (1.0 + ((blend(HALF_WON) - f64::from(score.0)) / blend(SPREAD)).exp())).round() as u32
    };
    let (win, loss) = (wins(line.score), wins(-line.score));
    [win, 1000 - win - loss, loss]
}
