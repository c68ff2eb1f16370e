//! A player's mistakes as puzzles. `tactics solve` takes one answer, so each move of the solver must be the only
//! good one.

use lucena::motifs::material;
use lucena::support::Result;
use lucena::{Game, Position};

use super::Review;
use crate::analysis::{Analyst, Curve, Effort, Source};
use crate::players::Score;
use crate::tactics::Puzzle;

/// In winning chances: any other move than the solver's would be a mistake.
const LEAST_LEAD: f64 = 0.2;
const MOST_SOLVER_MOVES: usize = 5;
/// In pawns. Once so much is won and kept, nothing is left to show.
const PLAIN_GAIN: i32 = 2;

/// For each mistake or blunder: find the better move, or else, where several would do, the punishment.
pub fn of_mistakes(
    analyst: &mut Analyst,
    curve: Curve,
    source: &Source,
    review: &Review,
) -> Result<Vec<Puzzle>> {
    let (game, mut puzzles) = (&source.pgn.game, Vec::<Puzzle>::new());
    for moment in review.moves_of(game, &source.sides).filter(|moment| moment.verdict.is_serious()) {
        let mistake = moment.verdict.ply - 1;
        for first in mistake.checked_sub(1).into_iter().chain([mistake]) {
            let mut line = Game::new(game.positions()[first].clone());
            line.play(game.moves()[first]);
            let is_no_answer = |puzzle: &Puzzle| first < mistake && puzzle.solution()[0] == moment.played;
            if let Some(puzzle) = solve(analyst, curve, line)?.filter(|puzzle| !is_no_answer(puzzle)) {
                // A chance that both sides overlook comes back move after move.
                let is_new = puzzles.iter().all(|earlier| earlier.solution() != puzzle.solution());
                puzzles.extend(is_new.then_some(puzzle));
                break;
            }
        }
    }
    Ok(puzzles)
}

/// Follows the solver's only good moves and the best replies, until the point is made.
fn solve(analyst: &mut Analyst, curve: Curve, mut line: Game) -> Result<Option<Puzzle>> {
    let solver = line.position().side_to_move();
    let lead = |position: &Position| material::lead(position.board(), solver);
    let (first_lead, mut longest) = (lead(line.position()), None);
    for _ in 0..MOST_SOLVER_MOVES {
        let opinion = analyst.best_two(&line, Effort::Medium)?;
        let Some(&mv) = opinion.line.first() else { break };
        line.play(mv);
        if line.position().is_checkmate() {
            return Ok(Puzzle::new(line).ok());
        }
        match opinion.second.map(|second| curve.chances(opinion.score) - curve.chances(second)) {
            Some(LEAST_LEAD..) => longest = Puzzle::new(line.clone()).ok(),
            // The only legal move is no find, so no puzzle starts or ends with it.
            None if longest.is_some() => {}
            _ => break,
        }
        let Some(&reply) = opinion.line.get(1) else { break };
        line.play(reply);
        let goes_for_mate = matches!(Score::from_centipawns(opinion.score), Score::Mate(1..));
        let has_gained = lead(line.position()) >= first_lead + PLAIN_GAIN;
        if (has_gained && !goes_for_mate) || line.repetitions() > 1 {
            break;
        }
    }
    Ok(longest)
}
