//! A position of a test suite, and what counts as solving it.

use lucena::epd::Epd;
use lucena::{Move, Position};

use crate::players::Score;

pub struct Problem {
    pub id: String,
    pub line: usize,
    pub position: Position,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// In moves; negative where the side to move is mated.
    mate: Option<i32>,
    /// What each move earns, in the Strategic Test Suite.
    points: Vec<(Move, u32)>,
}

impl Problem {
    /// `None` if the line gives no best move, move to avoid or mate.
    pub fn read(epd: Epd) -> Result<Option<Self>, String> {
        let (mut best, avoid, mate) = (epd.moves("bm")?, epd.moves("am")?, epd.mate_in()?);
        let points = points_in_c0(&epd).or_else(|| points_in_c8(&epd)).unwrap_or_default();
        if best.is_empty() {
            let max = points.iter().map(|&(_, points)| points).max();
            best.extend(points.iter().filter(|&&(_, points)| Some(points) == max).map(|&(mv, _)| mv));
        }
        if best.is_empty() && avoid.is_empty() && mate.is_none() {
            return Ok(None);
        }
        if let Some(outcome) = lucena::Game::new(epd.position.clone()).outcome() {
            return Err(format!("the game is over there: {outcome}"));
        }
        let id = epd.operation("id").map_or_else(|| format!("line {}", epd.line), str::to_owned);
        Ok(Some(Self { id, line: epd.line, position: epd.position, best, avoid, mate, points }))
    }

    /// A mate often has several solutions, so any move passes that mates or comes with a mate score at least as short.
    pub fn is_solved_by(&self, mv: Move, score: Option<Score>) -> bool {
        let claims_mate = match (score, self.mate) {
            (Some(Score::Mate(found)), Some(set)) => (set.min(1)..=set.max(-1)).contains(&found),
            _ => false,
        };
        let is_avoid_only = self.best.is_empty() && self.mate.is_none();
        let mates = claims_mate || self.position.after(mv).is_checkmate();
        !self.avoid.contains(&mv) && (self.best.contains(&mv) || mates || is_avoid_only)
    }

    /// The points for an answer and the maximum, if the problem gives points.
    pub fn points_for(&self, answer: Option<Move>) -> Option<[u64; 2]> {
        let earned = self.points.iter().find(|&&(mv, _)| Some(mv) == answer).map_or(0, |&(_, points)| points);
        Some([earned, self.points.iter().map(|&(_, points)| points).max()?].map(u64::from))
    }

    /// The Strategic Test Suite names a position by its theme, a dot and a number.
    pub fn theme(&self) -> Option<&str> {
        if self.points.is_empty() { None } else { Some(self.id.rsplit_once('.')?.0) }
    }

    /// `Qg6 or Rh3`, `not Nxe5`, `Qf6, mate in 2`.
    pub fn solution(&self) -> String {
        let list = |prefix: &str, moves: &[Move]| {
            let names: Vec<_> = moves.iter().map(|&mv| self.position.san(mv)).collect();
            (!names.is_empty()).then(|| format!("{prefix}{}", names.join(" or ")))
        };
        let parts = [
            list("", &self.best),
            list("not ", &self.avoid),
            self.mate.map(|moves| format!("{} in {}", if moves > 0 { "mate" } else { "mated" }, moves.abs())),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// `c0 "f5=10, Be5+=2"`. Any other comment gives `None`.
fn points_in_c0(epd: &Epd) -> Option<Vec<(Move, u32)>> {
    let entries = epd.operation("c0")?.split(',').filter(|entry| !entry.trim().is_empty());
    entries.map(|entry| entry.rsplit_once('=').and_then(|entry| scored_move(epd, entry))).collect()
}

/// `c8 "10 2"; c9 "f4f5 d4e5"`, or the moves in `c7`.
fn points_in_c8(epd: &Epd) -> Option<Vec<(Move, u32)>> {
    let moves = epd.operation("c9").or(epd.operation("c7"))?.split_whitespace();
    moves.zip(epd.operation("c8")?.split_whitespace()).map(|entry| scored_move(epd, entry)).collect()
}

fn scored_move(epd: &Epd, (mv, points): (&str, &str)) -> Option<(Move, u32)> {
    epd.position.parse_move(mv.trim()).ok().zip(points.trim().parse().ok())
}
