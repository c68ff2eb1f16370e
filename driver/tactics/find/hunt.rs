//! Finding the puzzles in one game: a quick pass for the mistakes, and a deep one to confirm each.

use lucena::motifs::mates::mate_in_one;
use lucena::support::Result;
use lucena::{Color, Game, Move, Position};

use super::standard::Standard;
use crate::analysis::{Analyst, Effort};
use crate::players::Score;
use crate::tactics::rating::{Sight, outlook};
use crate::tactics::{Puzzle, material};

const MOST_SOLVER_MOVES: usize = 12;
/// A line with a longer mate ends like any other, when its gain is plain.
const LONGEST_MATE_SHOWN: i32 = 8;
/// In pawns. Once so much is won and kept, nothing is left to show.
const PLAIN_GAIN: i32 = 2;
/// With so few pieces a line may win by the place of a king or a pawn, and take nothing.
const MOST_PIECES_IN_A_RACE: u32 = 2;

pub struct Hunt<'a> {
    pub analyst: &'a mut Analyst,
    pub standard: Standard,
}

impl Hunt<'_> {
    /// Each puzzle for one of `solvers`, with the number in the game of its mistake.
    pub fn puzzles_in(&mut self, game: &Game, solvers: &[Color]) -> Result<Vec<(usize, Puzzle)>> {
        self.analyst.forget()?;
        let scores = self.quick_scores(game)?;
        let mut found: Vec<(usize, Puzzle)> = Vec::new();
        for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            let after = &game.positions()[ply + 1];
            let passes_through = |puzzle: &Puzzle| puzzle.line().positions().contains(after);
            if solvers.contains(&after.side_to_move())
                && self.standard.lenient().is_chance(-scores[ply], scores[ply + 1], lead_of_mover(after))
                && !found.iter().any(|(_, earlier)| passes_through(earlier))
                && let Some(puzzle) = self.confirm(position, mv)?
                // A chance that both sides overlook comes back move after move.
                && found.iter().all(|(_, earlier)| earlier.solution() != puzzle.solution())
            {
                found.push((ply, puzzle));
            }
        }
        Ok(found)
    }

    /// A score for each position, from its mover's side. They are searched from the last to the first, so
    /// that each knows what came of it.
    fn quick_scores(&mut self, game: &Game) -> Result<Vec<i32>> {
        let mut scores = vec![0; game.positions().len()];
        for (ply, position) in game.positions().iter().enumerate().rev() {
            let opinion = self.analyst.best(&Game::new(position.clone()), Effort::Quick)?;
            scores[ply] = match game.moves().get(ply) {
                Some(played) if opinion.line.first() == Some(played) => -scores[ply + 1],
                Some(_) => opinion.score.max(-scores[ply + 1]),
                None => opinion.score,
            };
        }
        Ok(scores)
    }

    /// The cheaper tests come first.
    fn confirm(&mut self, position: &Position, mistake: Move) -> Result<Option<Puzzle>> {
        let before = Game::new(position.clone());
        let mut line = before.clone();
        line.play(mistake);
        let first_look = self.analyst.best_two(&line, Effort::Light)?;
        let looks_unique = first_look.second.is_some()
            && self.standard.lenient().is_only_good_move(first_look.score, first_look.second);
        if !looks_unique && mate_in_one(line.position()).is_none() {
            return Ok(None);
        }
        let score_before = -self.analyst.best(&before, Effort::Medium)?.score;
        if !self.standard.lenient().is_chance(score_before, first_look.score, lead_of_mover(line.position()))
        {
            return Ok(None);
        }
        self.solve(line, score_before)
    }

    /// Follows the solver's only good moves and the best replies, from a line that holds just the mistake.
    fn solve(&mut self, mut line: Game, score_before: i32) -> Result<Option<Puzzle>> {
        let (standard, lead) = (self.standard, lead_of_mover(line.position()));
        let is_chance = |score| standard.is_chance(score_before, score, lead);
        let mut longest_sound = None;
        for step in 0..MOST_SOLVER_MOVES {
            if let Some(mate) = mate_in_one(line.position()) {
                line.play(mate);
                return Ok(Puzzle::new(line).ok().filter(|_| is_chance(Score::Mate(1).centipawns())));
            }
            let opinion = self.analyst.best_two(&line, Effort::Deep)?;
            let is_sound = self.standard.is_only_good_move(opinion.score, opinion.second)
                && (step > 0 || is_chance(opinion.score));
            let Some(&mv) = opinion.line.first().filter(|_| is_sound) else { break };
            line.play(mv);
            // The only legal move is no find, so no puzzle ends on it.
            if opinion.second.is_some() {
                let puzzle = Puzzle::new(line.clone()).ok();
                let mate_is_near = opinion.score >= Score::Mate(LONGEST_MATE_SHOWN).centipawns();
                match puzzle.as_ref().map(Gain::of) {
                    Some(Gain::Plain) if !mate_is_near => return Ok(puzzle),
                    Some(Gain::Plain) => longest_sound = puzzle,
                    Some(Gain::InSight) if !mate_is_near => longest_sound = puzzle,
                    _ => {}
                }
            }
            let Some(reply) = self.best_reply(&line, opinion.line.get(1).copied())? else { break };
            line.play(reply);
            if line.repetitions() > 1 {
                break;
            }
        }
        Ok(longest_sound)
    }

    /// The deep search of the solver's move has usually `foreseen` it.
    fn best_reply(&mut self, line: &Game, foreseen: Option<Move>) -> Result<Option<Move>> {
        match foreseen {
            Some(reply) => Ok(Some(reply)),
            None => Ok(self.analyst.best(line, Effort::Deep)?.line.first().copied()),
        }
    }
}

fn lead_of_mover(position: &Position) -> i32 {
    material::lead(position.board(), position.side_to_move())
}

/// What a person can see at the end of a line, by counting material.
#[derive(Debug, PartialEq, Eq)]
enum Gain {
    /// It has been taken, and no check or capture wins it back.
    Plain,
    /// It is a move or two away.
    InSight,
    Hidden,
}

impl Gain {
    fn of(puzzle: &Puzzle) -> Self {
        let end = puzzle.line().position().board();
        let first_lead = material::lead(puzzle.position().board(), puzzle.solver());
        let kept_lead = material::lead(end, puzzle.solver()).min(-outlook(end, Sight::CHECKS));
        if kept_lead >= first_lead.max(0) + PLAIN_GAIN {
            return Self::Plain;
        }
        let wanted = match puzzle.length() {
            1 => PLAIN_GAIN,
            _ => (material::pieces(end).len() > MOST_PIECES_IN_A_RACE).into(),
        };
        if -outlook(end, Sight::DEEP) >= first_lead + wanted { Self::InSight } else { Self::Hidden }
    }
}

#[test]
fn the_gain_of_a_fork_is_in_sight_at_once_and_plain_when_the_queen_is_taken() {
    let gain = |moves| Gain::of(&Puzzle::parse("4k3/q6p/8/3N4/8/8/7P/4K3 b - - 0 1", moves).unwrap());
    assert_eq!(gain("Qa8 h3"), Gain::Hidden);
    assert_eq!(gain("Qa8 Nc7+"), Gain::InSight);
    assert_eq!(gain("Qa8 Nc7+ Kf7 Nxa8"), Gain::Plain);
}
