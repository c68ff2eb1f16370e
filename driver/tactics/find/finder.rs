//! Finding the puzzles in one game: a quick pass for the mistakes, and a deep one to confirm each.

use lucena::measures;
use lucena::support::Result;
use lucena::{Color, Game, Move, Position};

use super::criteria::Criteria;
use crate::analysis::{Analyst, SearchBudget};
use crate::players::Score;
use crate::tactics::Puzzle;
use crate::tactics::rating::{Horizon, forced_lead, material_lead};

const MAX_SOLVER_MOVES: usize = 12;
/// In moves. A longer mate is not played out: the solution ends at a clear gain of material.
const MAX_MATE_LENGTH: i32 = 8;
/// In pawns. The solution ends once this much material is won and kept.
pub const CLEAR_GAIN: i32 = 2;
/// With this few pieces, a line can win by king or pawn placement without winning material.
const MAX_PIECES_IN_A_RACE: u32 = 2;

pub struct PuzzleFinder<'a> {
    pub analyst: &'a mut Analyst,
    pub criteria: Criteria,
}

impl PuzzleFinder<'_> {
    /// The puzzles for any of `solvers`, each with the ply of its mistake.
    pub fn puzzles_in(&mut self, game: &Game, solvers: &[Color]) -> Result<Vec<(usize, Puzzle)>> {
        self.analyst.new_game()?;
        let scores = self.quick_scores(game)?;
        let mut found: Vec<(usize, Puzzle)> = Vec::new();
        for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            let after = &game.positions()[ply + 1];
            let passes_through = |puzzle: &Puzzle| puzzle.line().positions().contains(after);
            let lead = material_lead(after.board());
            if solvers.contains(&after.side_to_move())
                && self.criteria.lenient().allows_tactic(-scores[ply], scores[ply + 1], lead)
                && !found.iter().any(|(_, earlier)| passes_through(earlier))
                && let Some(puzzle) = self.confirm(position, mv)?
                // A tactic that both sides overlook recurs move after move.
                && found.iter().all(|(_, earlier)| earlier.solution() != puzzle.solution())
            {
                found.push((ply, puzzle));
            }
        }
        Ok(found)
    }

    /// Scores each position for the side to move. It goes backwards, so that each score can use the next one.
    fn quick_scores(&mut self, game: &Game) -> Result<Vec<i32>> {
        let mut scores = vec![0; game.positions().len()];
        for (ply, position) in game.positions().iter().enumerate().rev() {
            let result = self.analyst.best_line(&Game::new(position.clone()), SearchBudget::ThirtySecond)?;
            scores[ply] = match game.moves().get(ply) {
                Some(played) if result.line.first() == Some(played) => -scores[ply + 1],
                Some(_) => result.score.max(-scores[ply + 1]),
                None => result.score,
            };
        }
        Ok(scores)
    }

    /// The puzzle that follows a suspected mistake, if it meets the criteria. The cheaper searches come first.
    fn confirm(&mut self, position: &Position, mistake: Move) -> Result<Option<Puzzle>> {
        let line = Game::of(position, &[mistake]);
        let shallow = self.analyst.best_two_lines(&line, SearchBudget::Eighth)?;
        let looks_unique = shallow.second_score.is_some()
            && self.criteria.lenient().is_only_good_move(shallow.score, shallow.second_score);
        if !looks_unique && line.position().mate_in_one().is_none() {
            return Ok(None);
        }
        let score_before =
            -self.analyst.best_line(&Game::new(position.clone()), SearchBudget::Quarter)?.score;
        let lead = material_lead(line.position().board());
        if !self.criteria.lenient().allows_tactic(score_before, shallow.score, lead) {
            return Ok(None);
        }
        self.solve(line, score_before)
    }

    /// Extends `line`, which holds just the mistake, with the solver's only good moves and the best replies.
    fn solve(&mut self, mut line: Game, score_before: i32) -> Result<Option<Puzzle>> {
        let (criteria, lead) = (self.criteria, material_lead(line.position().board()));
        let allows_tactic = |score| criteria.allows_tactic(score_before, score, lead);
        let mut longest_sound = None;
        for step in 0..MAX_SOLVER_MOVES {
            if let Some(mate) = line.position().mate_in_one() {
                line.play(mate);
                let is_sound = allows_tactic(Score::Mate(1).centipawns());
                return Ok(if is_sound { Puzzle::new(line).ok() } else { None });
            }
            let result = self.analyst.best_two_lines(&line, SearchBudget::Full)?;
            let is_sound = criteria.is_only_good_move(result.score, result.second_score)
                && (step > 0 || allows_tactic(result.score));
            let (true, Some(&mv)) = (is_sound, result.line.first()) else { break };
            line.play(mv);
            // A forced move needs no finding, so no puzzle ends on one.
            if result.second_score.is_some() {
                let puzzle = Puzzle::new(line.clone()).ok();
                let mate_is_near = result.score >= Score::Mate(MAX_MATE_LENGTH).centipawns();
                match puzzle.as_ref().map(MaterialGain::of) {
                    Some(MaterialGain::Clear) if !mate_is_near => return Ok(puzzle),
                    Some(MaterialGain::Clear) => longest_sound = puzzle,
                    Some(MaterialGain::Imminent) if !mate_is_near => longest_sound = puzzle,
                    _ => {}
                }
            }
            let reply = match result.line.get(1) {
                Some(&reply) => Some(reply),
                None => self.analyst.best_line(&line, SearchBudget::Full)?.line.first().copied(),
            };
            let Some(reply) = reply else { break };
            line.play(reply);
            if line.repetitions() > 1 {
                break;
            }
        }
        Ok(longest_sound)
    }
}

/// How obvious the gain of material is at the end of a line.
#[derive(Debug, PartialEq, Eq)]
enum MaterialGain {
    /// The material has been won, and no check or capture wins it back.
    Clear,
    /// It will be won within a move or two.
    Imminent,
    Unclear,
}

impl MaterialGain {
    fn of(puzzle: &Puzzle) -> Self {
        let end = puzzle.line().position().board();
        let first_lead = measures::lead(puzzle.position().board(), puzzle.solver());
        let kept_lead = measures::lead(end, puzzle.solver()).min(-forced_lead(end, Horizon::THREE_CHECKS));
        if kept_lead >= first_lead.max(0) + CLEAR_GAIN {
            return Self::Clear;
        }
        let wanted = match puzzle.length() {
            1 => CLEAR_GAIN,
            _ => (measures::pieces(end).len() > MAX_PIECES_IN_A_RACE).into(),
        };
        let gain = -forced_lead(end, Horizon::THREE_PLIES) - first_lead;
        if gain >= wanted { Self::Imminent } else { Self::Unclear }
    }
}

#[test]
fn the_gain_of_a_fork_is_imminent_at_once_and_clear_when_the_queen_is_taken() {
    let gain = |moves| MaterialGain::of(&Puzzle::parse("4k3/q6p/8/3N4/8/8/7P/4K3 b - - 0 1", moves).unwrap());
    assert_eq!(gain("Qa8 h3"), MaterialGain::Unclear);
    assert_eq!(gain("Qa8 Nc7+"), MaterialGain::Imminent);
    assert_eq!(gain("Qa8 Nc7+ Kf7 Nxa8"), MaterialGain::Clear);
}
