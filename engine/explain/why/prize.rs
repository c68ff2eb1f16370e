//! What a line wins or loses for good. The far end of a line is an accident of the search, so material counts
//! only where it changes hands early and stays there.

use lucena::measures::lead;
use lucena::motifs::Ply;
use lucena::{Color, Game, Move, Position};

use super::Claim;
use crate::analysis::winning_capture;
use crate::search::PvLine;

/// For how many plies after it is won material must stay won.
const PLIES_KEPT: usize = 4;

/// The start of a line, and what it comes to for the side that begins it.
#[derive(Clone, Debug)]
pub struct Prize {
    pub moves: Vec<Move>,
    pub claim: Claim,
}

impl Prize {
    pub fn is_won(&self) -> bool {
        matches!(self.claim, Claim::Mate(1..) | Claim::Material(1..))
    }

    /// Whether each move of the winner's, after the line's first, is a check or a capture.
    pub fn is_forced(&self, start: &Position) -> bool {
        let line = Game::of(start, &self.moves);
        let mut blows =
            (if self.is_won() { 2 } else { 1 }..self.moves.len()).step_by(2).map(|ply| Ply::of(&line, ply));
        blows.all(|blow| blow.gives_check() || blow.captured().is_some())
    }

    /// In pawns, with a mate above all material.
    pub fn size(&self) -> i32 {
        match self.claim {
            Claim::Mate(moves) => 1000 * moves.signum(),
            Claim::Material(pawns) => pawns,
        }
    }
}

/// One line's material, ply by ply.
pub struct Tally {
    line: Game,
    /// The first mover's gain after each number of plies at which no exchange is under way.
    settled: Vec<(usize, i32)>,
}

impl Tally {
    pub fn of(start: &Position, moves: &[Move]) -> Self {
        let mut tally = Self { line: Game::of(start, moves), settled: Vec::new() };
        let settled = (1..=moves.len()).filter(|&plies| is_settled(&tally.line, plies));
        tally.settled = settled.map(|plies| (plies, tally.gain_after(plies))).collect();
        tally
    }

    fn gain_after(&self, plies: usize) -> i32 {
        let (start, end) = (self.line.start(), &self.line.positions()[plies]);
        lead(end.board(), start.side_to_move()) - lead(start.board(), start.side_to_move())
    }

    /// The settled gains up to a little beyond the horizon.
    fn within(&self, horizon: usize) -> &[(usize, i32)] {
        let count = self.settled.iter().take_while(|&&(plies, _)| plies <= horizon + PLIES_KEPT).count();
        &self.settled[..count.max(1).min(self.settled.len())]
    }

    /// The gain where the search's line can last be trusted.
    pub fn final_gain(&self, horizon: usize) -> i32 {
        self.within(horizon).last().map_or(0, |&(_, gain)| gain)
    }

    /// The mate if the line ends in one, else the material that one side has won within the horizon.
    pub fn prize(&self, line: &PvLine, horizon: usize) -> Option<Prize> {
        let moves = self.line.moves();
        if line.score.mate_in().is_some() && self.line.position().is_checkmate() {
            let sign = if moves.len() % 2 == 1 { 1 } else { -1 };
            let count = if sign > 0 { moves.len().div_ceil(2) } else { moves.len() / 2 };
            return Some(Prize { moves: moves.to_vec(), claim: Claim::Mate(sign * count as i32) });
        }
        let (settled, last) = (self.within(horizon), self.final_gain(horizon));
        let sign = last.signum();
        // What comes of a won position later is not what this move won.
        let enough =
            |plies: usize| if plies <= 8 { (last.abs() + 1) / 2 } else { 2 * last.abs() / 3 }.clamp(1, 3);
        let is_kept = |index: usize| {
            let (plies, gain) = (settled[index].0, sign * settled[index].1);
            let kept = settled[index..].iter().map(|&(_, later)| sign * later).min().unwrap_or(0);
            let soon = settled[index..].iter().take_while(|&&(later, _)| later <= plies + PLIES_KEPT);
            let grows = soon
                .map(|&(_, later)| sign * later)
                .any(|later| later >= gain + if gain < 3 { 3 } else { 6 } && later <= last.abs());
            kept >= enough(plies) && gain - kept <= (gain + 1) / 3 && !grows
        };
        let (plies, gain) = settled[(0..settled.len()).find(|&index| is_kept(index))?];
        let mover = self.line.start().side_to_move();
        let plies = self.shortest(plies, if sign > 0 { mover } else { !mover });
        (plies <= horizon).then(|| Prize { moves: moves[..plies].to_vec(), claim: Claim::Material(gain) })
    }

    /// The fewest plies after which the gain is what it is after `plies`, with nothing to be taken back.
    fn shortest(&self, plies: usize, winner: Color) -> usize {
        let (positions, gain) = (self.line.positions(), self.gain_after(plies));
        let holds = |later: usize| {
            positions[later].side_to_move() == winner || gain.signum() * (self.gain_after(later) - gain) >= 0
        };
        let is_decided = |&early: &usize| {
            let position = &positions[early];
            self.gain_after(early) == gain
                && (position.side_to_move() == winner || winning_capture(position).is_none())
                && (early..plies).all(holds)
        };
        (1..plies).find(is_decided).unwrap_or(plies)
    }
}

/// Whether, after so many plies, nobody is in check and the line's next move takes nothing.
pub fn is_settled(line: &Game, plies: usize) -> bool {
    let next = (plies < line.moves().len()).then(|| Ply::of(line, plies));
    !line.positions()[plies].in_check()
        && next.is_none_or(|ply| ply.captured().is_none() && ply.mv.promotion.is_none())
}
