//! Searches for the commands that study positions instead of playing.

use lucena::book::parse_line_moves;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};

use crate::eval::Evaluator;
use crate::search::{Limits, PvLine, Searcher, wins_material};
use crate::weights::{Stage, Weights};

/// Enough to see an exchange through, and to find a mate again that a search has announced.
pub const QUICK_SEARCH_NODES: u64 = 3_000;
const MATE_NODES: u64 = 60_000;

/// Clears its tables before each analysis, so that a result does not depend on earlier ones.
pub struct Analyst {
    searcher: Searcher,
    limits: Limits,
}

impl Analyst {
    pub fn new(weights: &Weights, earliest: Stage, limits: &Limits) -> Self {
        Self { searcher: Searcher::new(Evaluator::new(weights, earliest)), limits: limits.clone() }
    }

    /// The lines of the best `count` moves among `first_moves`, or among all if that is empty.
    pub fn lines(&mut self, game: &Game, first_moves: &[Move], count: usize) -> Vec<PvLine> {
        self.searcher.clear();
        let limits = Limits { root_moves: first_moves.to_vec(), multi_pv: count, ..self.limits.clone() };
        self.search(game, &limits)
    }

    /// The best line that starts with one of these legal moves, right after [`Analyst::lines`]. What that left in the
    /// hash table lets a quarter of its nodes or time do.
    pub fn next_best(&mut self, game: &Game, first_moves: &[Move]) -> PvLine {
        let (nodes, movetime) =
            (self.limits.nodes.map(|it| it.div_ceil(4)), self.limits.movetime.map(|it| it / 4));
        let limits = Limits { root_moves: first_moves.to_vec(), nodes, movetime, ..self.limits.clone() };
        self.searcher.search(game, &limits).lines.swap_remove(0)
    }

    /// The best line, completed. `None` if there is no legal move.
    pub fn best(&mut self, position: &Position, first_moves: &[Move]) -> Option<PvLine> {
        let game = Game::new(position.clone());
        let line = self.lines(&game, first_moves, 1).pop()?;
        Some(self.complete_line(&game, line, 0))
    }

    /// A PV may be cut short by the transposition table, even in the middle of an exchange. This extends it by
    /// short searches: to the mate if the score is one, else to a quiet position at least `min_plies` away.
    pub fn complete_line(&mut self, start: &Game, mut line: PvLine, min_plies: usize) -> PvLine {
        /// Only the start of a short search's PV is reliable.
        const PLIES_TRUSTED: usize = 3;
        const MAX_PLIES_ADDED: usize = 16;
        const MAX_PLIES_TO_MATE: usize = 200;
        let mut game = start.clone().followed_by(&line.pv);
        let longest = min_plies.max(line.pv.len()) + MAX_PLIES_ADDED;
        let mut seeks_mate = line.score.mate_in().is_some();
        while game.outcome().is_none() {
            let plies = line.pv.len();
            seeks_mate &= plies < MAX_PLIES_TO_MATE;
            if !seeks_mate && (plies >= longest || (plies >= min_plies && is_quiet(game.position()))) {
                break;
            }
            let nodes = if seeks_mate { MATE_NODES } else { QUICK_SEARCH_NODES };
            let Some(continuation) = self.quick_search(&game, nodes) else { break };
            seeks_mate &= continuation.score.mate_in().is_some();
            for &mv in continuation.pv.iter().take(if seeks_mate { usize::MAX } else { PLIES_TRUSTED }) {
                game.play(mv);
                line.pv.push(mv);
            }
        }
        line
    }

    /// The best line by a short search, whatever the analyst's limits are.
    pub fn quick_search(&mut self, game: &Game, nodes: u64) -> Option<PvLine> {
        self.search(game, &Limits { nodes: Some(nodes), ..Limits::default() }).pop()
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Vec<PvLine> {
        let report = self.searcher.search(game, limits);
        report.lines.into_iter().filter(|line| !line.pv.is_empty()).collect()
    }
}

/// Whether the side to move is not in check, and no capture or promotion wins it material.
pub fn is_quiet(position: &Position) -> bool {
    !position.in_check() && winning_capture(position).is_none()
}

/// Of the captures and promotions with a positive SEE, the one with the most valuable victim.
pub fn winning_capture(position: &Position) -> Option<Move> {
    let is_noisy = |&mv: &Move| position.captured_by(mv).is_some() || mv.promotion.is_some();
    let winning =
        position.legal_moves().into_iter().filter(is_noisy).filter(|&mv| wins_material(position.board(), mv));
    winning.max_by_key(|&mv| (position.captured_by(mv), mv.promotion))
}

/// Parses moves in the notation of a book's line.
pub fn parse_moves(position: &Position, text: &str) -> Result<Vec<Move>> {
    Ok(parse_line_moves(position, text).map_err(Error::input)?.into_iter().map(|it| it.mv).collect())
}

pub fn position_after(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(start.clone(), |position, &mv| position.after(mv))
}
