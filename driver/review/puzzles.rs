//! A player's mistakes as puzzles. `tactics solve` takes one answer, so each move of the solver must be the only
//! good one.

use lucena::measures;
use lucena::support::Result;
use lucena::{Game, Position};

use super::Review;
use super::causes::{causes, puzzle_theme};
use crate::analysis::{Analyst, Calibration, InputGame, SearchBudget};
use crate::players::Score;
use crate::tactics::{CLEAR_GAIN, Puzzle};

/// In winning chances: the second-best move must be at least a mistake.
const MIN_GAP: f64 = 0.2;
const MAX_SOLVER_MOVES: usize = 5;

/// For each mistake or blunder, a puzzle to find the better move or, if that is not unique, the refutation. Each
/// comes with the themes of the habits behind it.
pub fn of_mistakes(
    analyst: &mut Analyst,
    calibration: Calibration,
    input: &InputGame,
    review: &Review,
) -> Result<Vec<(Puzzle, Vec<String>)>> {
    let (game, mut puzzles) = (&input.pgn.game, Vec::<(Puzzle, _)>::new());
    for reviewed in review.moves_of(game, &input.sides).filter(|reviewed| reviewed.analysis.is_serious()) {
        let mistake = reviewed.analysis.ply - 1;
        for first in mistake.checked_sub(1).into_iter().chain([mistake]) {
            let line = Game::of(&game.positions()[first], &[game.moves()[first]]);
            let is_move_played = |puzzle: &Puzzle| first < mistake && puzzle.solution()[0] == reviewed.played;
            if let Some(puzzle) = solution(analyst, calibration, line)?.filter(|it| !is_move_played(it)) {
                // A tactic that both sides overlook recurs move after move.
                if puzzles.iter().all(|(earlier, _)| earlier.solution() != puzzle.solution()) {
                    puzzles.push((
                        puzzle,
                        causes(&reviewed).iter().map(|(_, title)| puzzle_theme(title)).collect(),
                    ));
                }
                break;
            }
        }
    }
    Ok(puzzles)
}

/// Extends `line` with the solver's only good moves and the best replies, up to mate or a clear gain.
fn solution(analyst: &mut Analyst, calibration: Calibration, mut line: Game) -> Result<Option<Puzzle>> {
    let solver = line.position().side_to_move();
    let lead = |position: &Position| measures::lead(position.board(), solver);
    let (first_lead, mut longest) = (lead(line.position()), None);
    for _ in 0..MAX_SOLVER_MOVES {
        let result = analyst.best_two_lines(&line, SearchBudget::Quarter)?;
        let Some(&mv) = result.line.first() else { break };
        line.play(mv);
        if line.position().is_checkmate() {
            return Ok(Puzzle::new(line).ok());
        }
        let gap = |second| calibration.chances(result.score) - calibration.chances(second);
        match result.second_score.map(gap) {
            Some(MIN_GAP..) => longest = Puzzle::new(line.clone()).ok(),
            // A forced move needs no finding, so no puzzle starts or ends with one.
            None if longest.is_some() => {}
            _ => break,
        }
        let Some(&reply) = result.line.get(1) else { break };
        line.play(reply);
        let goes_for_mate = matches!(Score::from_centipawns(result.score), Score::Mate(1..));
        let has_gained = lead(line.position()) >= first_lead + CLEAR_GAIN;
        if (has_gained && !goes_for_mate) || line.repetitions() > 1 {
            break;
        }
    }
    Ok(longest)
}
