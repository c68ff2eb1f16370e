//! Reasons of a draw: the worse move lets a win slip into one, or the better move saves one.

use lucena::endgame::{Verdict, probe};
use lucena::{BitBoard, Move, Termination};

use super::{Grounds, MOST_PLIES_TOLD, Reason, Rivals};
use crate::explain::words::move_in_prose;
use crate::search::{PvLine, Score};

/// A search's scores for a draw lie this near zero.
const DRAWN: i32 = 5;

pub fn grounds(rivals: &Rivals) -> Grounds {
    let [name, other] = rivals.names();
    let found = [(&rivals.worse, false), (&rivals.better, true)]
        .into_iter()
        .find_map(|(line, missed)| Some((drawn(rivals, line)?, missed)));
    let Some(((key, draw, line), missed)) = found else { return Grounds::default() };
    let shown = rivals.position().san_line(&line);
    let reply = line
        .get(1)
        .filter(|_| !missed)
        .map(|&reply| move_in_prose(&rivals.position_after(&line[..1]), reply));
    let opening = reply.map_or_else(String::new, |reply| format!(", starting with {reply}"));
    let how = if (2..=MOST_PLIES_TOLD).contains(&line.len()) {
        format!("{draw} after {shown}")
    } else {
        format!("{draw}{opening}")
    };
    let texts = if missed {
        [format!("{name} saves the game by {how}."), format!("Misses a draw: {name} reaches {how}.")]
    } else {
        [format!("{name} plays on for a win, while {other} allows {how}."), format!("Allows {how}.")]
    };
    let reason = |text| {
        vec![Reason {
            kind: "draw",
            name: key,
            text,
            squares: BitBoard::EMPTY,
            line: line.clone(),
            missed,
            claim: None,
        }]
    };
    let [reasons, faults] = texts.map(reason);
    Grounds { reasons, faults }
}

/// The kind of draw that a line comes to, by its name and in words, and the moves that lead there.
fn drawn(rivals: &Rivals, line: &PvLine) -> Option<(&'static str, &'static str, Vec<Move>)> {
    if !(Score(-DRAWN)..=Score(DRAWN)).contains(&line.score) {
        return None;
    }
    let mut game = rivals.game.clone();
    line.pv.iter().enumerate().find_map(|(ply, &mv)| {
        game.play(mv);
        let positions = game.positions();
        let repeats_line = positions[positions.len() - ply - 2..positions.len() - 1]
            .iter()
            .any(|earlier| earlier.key() == game.position().key());
        let is_checking =
            |back: usize| positions.iter().rev().skip(back).step_by(2).take(2).all(|it| it.in_check());
        let (name, words) = match game.outcome().map(|outcome| outcome.termination) {
            Some(Termination::Stalemate) => ("stalemate", "stalemate"),
            Some(Termination::FiftyMoves) => ("fiftyMoves", "a draw under the fifty-move rule"),
            _ if repeats_line && (is_checking(0) || is_checking(1)) => ("repetition", "perpetual check"),
            Some(Termination::ThreefoldRepetition) => ("repetition", "a draw by repetition"),
            _ if repeats_line => ("repetition", "a repetition of moves"),
            Some(Termination::InsufficientMaterial) => ("drawnEnding", "an ending with too little to mate"),
            _ if probe(game.position().board()) == Some(Verdict::Draw) => ("drawnEnding", "a drawn ending"),
            _ => return None,
        };
        Some((name, words, line.pv[..=ply].to_vec()))
    })
}
