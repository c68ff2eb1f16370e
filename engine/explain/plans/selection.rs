//! Which of the plans that the lines show recurs enough to be told.

use lucena::{Color, Game, Move, Piece};

use super::candidate::{Aim, Candidate};
use super::journey::Journey;
use super::{breaks, exchanges, routes, walks};

/// The whole plan must be carried out in this many lines.
const MIN_LINES: usize = 2;
/// A line's vote, in percent, for the side's first to fifth move in it. Later moves are less well searched.
const VOTES: [usize; 5] = [100, 100, 80, 60, 40];
/// The mean vote that a plan's first move needs. Lower tells more plans, and fewer that a deeper search confirms.
const MIN_SUPPORT: usize = 40;

pub fn choose(lines: &[&Game], side: Color) -> Option<Candidate> {
    let proposed: Vec<Candidate> = lines.iter().flat_map(|line| propose(line, side)).collect();
    let count = |candidate: &Candidate| proposed.iter().filter(|&it| it == candidate).count();
    let support = |candidate: &Candidate| support(lines, side, candidate.moves[0]);
    let recurring = proposed.iter().filter(|it| count(it) >= MIN_LINES && support(it) >= MIN_SUPPORT);
    // Reversed, so that a tie goes to the better line.
    recurring.rev().max_by_key(|it| (!is_slight(it), support(it), it.moves.len(), count(it))).cloned()
}

/// All that a side's pieces and pawns do in a line that could be called a plan.
fn propose(line: &Game, side: Color) -> Vec<Candidate> {
    let mut found = Vec::new();
    for journey in line.start().board().colors(side).into_iter().filter_map(|it| Journey::of(line, it)) {
        match journey.piece {
            Piece::Pawn => found.extend(breaks::propose(&journey)),
            Piece::King => found.extend(walks::propose(&journey)),
            Piece::Queen => found.extend(exchanges::propose(&journey)),
            _ => found.extend(routes::propose(&journey).into_iter().chain(exchanges::propose(&journey))),
        }
    }
    found
}

/// The mean vote for a move. One more line is counted against it, so that a few lines prove less than many.
fn support(lines: &[&Game], side: Color, mv: Move) -> usize {
    let vote = |line: &&Game| {
        let own_moves = line.moves().iter().skip(usize::from(line.start().side_to_move() != side)).step_by(2);
        own_moves.zip(VOTES).find(|&(&it, _)| it == mv).map_or(0, |(_, vote)| vote)
    };
    lines.iter().map(vote).sum::<usize>() / (lines.len() + 1)
}

/// A piece's single move, or an exchange with no motive, is told only for want of a bigger plan.
fn is_slight(candidate: &Candidate) -> bool {
    match candidate.aim {
        Aim::Route(_) => candidate.moves.len() == 1,
        Aim::Exchange { motive, .. } => motive.is_none(),
        Aim::Break { .. } | Aim::KingWalk(_) => false,
    }
}
