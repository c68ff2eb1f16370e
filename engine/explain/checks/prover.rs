//! The short searches that the checks rest on.

use lucena::{Game, Move, Position};

use crate::eval::Evaluator;
use crate::search::{Limits, PvLine, Searcher};
use crate::weights::{Stage, Weights};

/// For the line that a move leads to, or a pass.
const STUDY_NODES: u64 = 30_000;
/// For one step of a line, or one move that is tried.
const STEP_NODES: u64 = 6_000;
/// Scores are capped here, so that differences between mates stay in proportion.
const MAX_SCORE: i32 = 2_000;

/// Each inquiry starts from empty tables, so that what is said of a move depends on the
/// position alone, and not on who asks.
pub struct Prover {
    searcher: Searcher,
}

/// A move, and where the search thinks that it leads.
#[derive(Clone)]
pub struct Study {
    /// The game before the move.
    pub game: Game,
    pub line: PvLine,
    /// The line of the same move that came with the question, if one did. Its search may have been deeper.
    pub given: Vec<Move>,
}

impl Study {
    pub fn new(game: &Game, line: PvLine) -> Self {
        Self { game: game.clone(), line, given: Vec::new() }
    }
    pub fn mv(&self) -> Move {
        self.line.pv[0]
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// For the mover, in centipawns.
    pub fn score(&self) -> i32 {
        capped(&self.line)
    }

    /// The game after the move.
    pub fn played(&self) -> Game {
        self.game.clone().followed_by(&[self.mv()])
    }

    /// The first plies of the line, from the position before the move.
    pub fn first_plies(&self, plies: usize) -> Game {
        Game::of(self.position(), &self.line.pv[..plies.min(self.line.pv.len())])
    }

    /// The same for the best reply.
    pub fn reply(&self) -> Option<Self> {
        let pv = self.line.pv.get(1..).filter(|rest| !rest.is_empty())?.to_vec();
        let given = self.given.iter().skip(1).copied().collect();
        Some(Self { game: self.played(), line: PvLine { score: -self.line.score, pv, ..self.line }, given })
    }
}

pub fn capped(line: &PvLine) -> i32 {
    line.score.0.clamp(-MAX_SCORE, MAX_SCORE)
}

impl Prover {
    pub fn new(weights: &Weights, earliest: Stage) -> Self {
        let mut searcher = Searcher::new(Evaluator::new(weights, earliest));
        // It is cleared often. Failing that, the default size serves too.
        searcher.set_hash(1).ok();
        Self { searcher }
    }

    /// Studies the best of some moves, or of all. The `hint` is a line of a deeper search, which is searched from
    /// its end first, so that the hash table knows what it comes to.
    pub fn study(&mut self, game: &Game, moves: &[Move], hint: &[Move]) -> Option<Study> {
        const PLIES_HINTED: usize = 8;
        self.searcher.clear();
        for plies in (1..=hint.len().min(PLIES_HINTED)).rev() {
            self.best(&game.clone().followed_by(&hint[..plies]));
        }
        let line = self.search(game, moves, 1, STUDY_NODES).pop()?;
        Some(Study::new(game, line))
    }

    /// The same for one move, with a longer search.
    pub fn study_deeply(&mut self, game: &Game, mv: Move) -> Option<Study> {
        self.searcher.clear();
        Some(Study::new(game, self.search(game, &[mv], 1, 5 * STUDY_NODES / 3).pop()?))
    }

    /// The same with a short search. `None` if the move is illegal.
    pub fn study_briefly(&mut self, game: &Game, mv: Move) -> Option<Study> {
        self.searcher.clear();
        Some(Study::new(game, self.best_of(game, &[mv])?))
    }

    /// By how many centipawns a study's move beats all others. `None` if there are none.
    pub fn margin_of(&mut self, study: &Study) -> Option<i32> {
        let mut others = study.position().legal_moves();
        others.retain(|&mv| mv != study.mv());
        let next = if others.is_empty() { None } else { self.study(&study.game, &others, &[]) }?;
        Some(study.score() - next.score())
    }

    /// Starts a new inquiry.
    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    /// `None` if there is no legal move.
    pub fn best(&mut self, game: &Game) -> Option<PvLine> {
        self.search(game, &[], 1, STEP_NODES).pop()
    }

    /// The same with a longer search.
    pub fn confirm(&mut self, game: &Game) -> Option<PvLine> {
        self.search(game, &[], 1, STUDY_NODES / 2).pop()
    }

    pub fn best_few(&mut self, game: &Game, count: usize) -> Vec<PvLine> {
        self.search(game, &[], count, STEP_NODES * 3 / 2)
    }

    /// The line of the best of these moves. `None` if none of them is legal.
    pub fn best_of(&mut self, game: &Game, moves: &[Move]) -> Option<PvLine> {
        let legal: Vec<Move> = moves.iter().copied().filter(|&mv| game.position().is_legal(mv)).collect();
        if legal.is_empty() { None } else { self.search(game, &legal, 1, STEP_NODES).pop() }
    }

    /// A mate in so many moves or fewer, if a short search finds one.
    pub fn mate_within(&mut self, game: &Game, moves: i32) -> Option<PvLine> {
        let limits =
            Limits { mate: Some(moves.unsigned_abs()), nodes: Some(STUDY_NODES), ..Limits::default() };
        let line = self.searcher.search(game, &limits).lines.swap_remove(0);
        if line.score.mate_in().is_some_and(|found| (1..=moves).contains(&found)) { Some(line) } else { None }
    }

    /// The limit is soft, since a finished iteration leaves a whole line and an exact score.
    fn search(&mut self, game: &Game, moves: &[Move], count: usize, nodes: u64) -> Vec<PvLine> {
        let limits = Limits {
            root_moves: moves.to_vec(),
            multi_pv: count,
            soft_nodes: Some(nodes * 3 / 4),
            nodes: Some(2 * nodes),
            ..Limits::default()
        };
        let mut lines = self.searcher.search(game, &limits).lines;
        lines.retain(|line| !line.pv.is_empty());
        lines
    }
}
