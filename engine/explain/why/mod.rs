//! Why one move is better than another: first mate and material that stays won, then a draw, and else the
//! themes that hold across the two lines.

mod draw;
mod motifs;
mod offer;
mod positional;
mod prize;
mod report;
mod stakes;
mod tactic;

use lucena::{BitBoard, Color, Game, Move, Position};

use super::breakdown::TermEvaluator;
use crate::analysis::{Analyst, position_after};
use crate::search::{PvLine, Score};
pub use report::{lines_json, listing};

/// Two moves that score less far apart are too close to tell.
const CLEAR_MARGIN: i32 = 10;

/// From this margin on, whatever a line wins is the reason for it, however late.
const WIDE_MARGIN: i32 = 200;
/// A sentence spells out no longer line.
const MOST_PLIES_TOLD: usize = 7;

/// Two lines from the last position of a game, the better first.
pub struct Rivals<'a> {
    game: &'a Game,
    better: PvLine,
    worse: PvLine,
}

/// What the rivals' lines show.
pub struct Why<'a> {
    rivals: Rivals<'a>,
    /// Worded about the better move, and then about the worse. The main one is first.
    reasons: Vec<Reason>,
    faults: Vec<Reason>,
}

#[derive(Clone, Debug)]
struct Reason {
    kind: &'static str,
    name: &'static str,
    text: String,
    squares: BitBoard,
    /// The moves that show it, from the rivals' position.
    line: Vec<Move>,
    /// Whether that line is the better move's.
    missed: bool,
    claim: Option<Claim>,
}

/// What a reason's line comes to for the side that has the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    /// In this many moves; negative if it is mated.
    Mate(i32),
    /// In pawns.
    Material(i32),
}

/// Grounds for the choice, worded about the better move and about the worse.
#[derive(Default)]
struct Grounds {
    reasons: Vec<Reason>,
    faults: Vec<Reason>,
}

impl Reason {
    fn is_bare_pawn(&self) -> bool {
        self.name == "material" && self.claim == Some(Claim::Material(1))
    }
}

impl Grounds {
    fn prepend(&mut self, mut first: Self) {
        std::mem::swap(self, &mut first);
        self.extend(first);
    }

    fn extend(&mut self, other: Self) {
        self.reasons.extend(other.reasons);
        self.faults.extend(other.faults);
    }
}

impl<'a> Why<'a> {
    /// Each line needs a first move. The analyst plays them out.
    pub fn of(
        game: &'a Game,
        [better, worse]: [PvLine; 2],
        analyst: &mut Analyst,
        evaluator: &TermEvaluator,
    ) -> Self {
        // A race of pawns takes long to show, and with so few men a small search sees far.
        let is_race = game.position().board().occupied().len() <= 14;
        let is_wide = better.score.0 - worse.score.0 >= WIDE_MARGIN;
        let least_plies = if is_wide && is_race { 20 } else { 8 };
        let [better, worse] = [better, worse].map(|line| analyst.complete_line(game, line, least_plies));
        let rivals = Rivals { game, better, worse };
        let Grounds { reasons, faults } = rivals.grounds(analyst, evaluator);
        Self { rivals, reasons, faults }
    }
}

impl Rivals<'_> {
    fn grounds(&self, analyst: &mut Analyst, evaluator: &TermEvaluator) -> Grounds {
        let (mut grounds, afterthoughts) = stakes::grounds(self, analyst);
        if self.margin() < CLEAR_MARGIN {
            return grounds;
        }
        let first_claim = grounds.reasons.first().and_then(|reason| reason.claim);
        if !matches!(first_claim, Some(Claim::Mate(_))) {
            match offer::grounds(self, analyst) {
                // The pawn that a declined offer wins is the least of it.
                Some(offer) if grounds.reasons.first().is_some_and(Reason::is_bare_pawn) => {
                    grounds.prepend(offer)
                }
                Some(offer) => grounds.extend(offer),
                None if grounds.reasons.first().is_some_and(|tactic| tactic.line.len() <= 4) => {}
                None => grounds.extend(positional::grounds(self, evaluator, first_claim.is_some())),
            }
        }
        grounds.extend(afterthoughts);
        let draw = draw::grounds(self);
        if draw.reasons.iter().any(|reason| reason.line.len() <= MOST_PLIES_TOLD) {
            // A draw at hand says most of the worse move, but a tactic says more of the better.
            let tactics = grounds.reasons.iter().take_while(|reason| reason.claim.is_some()).count();
            grounds.reasons.splice(tactics..tactics, draw.reasons);
            grounds.faults.splice(..0, draw.faults);
        } else {
            grounds.extend(draw);
        }
        grounds
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    fn margin(&self) -> i32 {
        self.better.score.0 - self.worse.score.0
    }

    /// The two moves, the better first.
    fn names(&self) -> [String; 2] {
        [&self.better, &self.worse].map(|line| self.position().san(line.pv[0]))
    }

    fn position_after(&self, moves: &[Move]) -> Position {
        position_after(self.position(), moves)
    }

    /// The game so far, and then these moves.
    fn continued(&self, moves: &[Move]) -> Game {
        self.game.clone().followed_by(moves)
    }

    /// Whether the better move wins and the worse does not.
    fn is_win_at_stake(&self) -> bool {
        self.better.score >= Score(250) && self.worse.score < Score(125)
    }
}
