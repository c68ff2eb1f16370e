//! Why one move is better than another: the claims that pass their checks, in the order in which to tell them.

mod reason;
mod report;
mod selection;

use lucena::{Game, GameResult, Move};

use super::checks::{Checker, Study, capped, ideas, threats};
use super::ideas::Opening;
use crate::search::PvLine;
pub use reason::{Reason, add_gain};
pub use report::{lines_json, listing};
use selection::{MAX_GAP, MAX_REASONS};

/// Two moves that score less far apart are too close to tell.
const CLEAR_MARGIN: i32 = 10;
/// A move that is no further behind the best still deserves its name.
const PLAYABLE_MARGIN: i32 = 25;

/// Two lines from the last position of a game, and the reasons for the first.
pub struct Why<'a> {
    game: &'a Game,
    better: PvLine,
    worse: PvLine,
    /// Worded about the better move, and then about the worse. The main one is first.
    reasons: Vec<Reason>,
    faults: Vec<Reason>,
    /// What the lines' scores owe to weights that favour their own side.
    bias: i32,
    /// One of the two moves that stays in the book, and its opening.
    pub opening: Option<(Move, Opening)>,
    /// A textbook's words for the worse move, if it is about as good.
    aside: Option<String>,
    /// What a known ending says of the result, whatever the scores are.
    known_result: Option<String>,
    /// The results of the known endings that the better move and the worse lead to.
    results: [Option<GameResult>; 2],
}

impl<'a> Why<'a> {
    /// The lines name the moves, hint at what to look for, and may refute a claim. All that is said comes from the
    /// checker's own searches, so that it is the same whichever engine found them.
    pub fn of(game: &'a Game, [better, worse]: [PvLine; 2], checker: &mut Checker, is_biased: bool) -> Self {
        let is_mate = better.score.mate_in().is_some();
        let ending = if is_mate { None } else { checker.ideas.known_ending(game.position()) };
        let (reasons, faults, known_result) = (Vec::new(), Vec::new(), ending.and_then(|it| it.verdict()));
        let result = |line: &PvLine| ideas::result_after(checker.ideas, game.position(), line.pv[0]);
        let results = if is_mate { [None; 2] } else { [&better, &worse].map(result) };
        let mut why = Self {
            game,
            better,
            worse,
            reasons,
            faults,
            bias: 0,
            opening: None,
            aside: None,
            known_result,
            results,
        };
        if let Some([better, worse]) = why.studies(checker) {
            let gap = if why.is_close() { None } else { Some(capped(&why.better) - capped(&why.worse)) };
            (why.reasons, why.faults) = selection::select(&better, &worse, gap, checker);
            let is_playable = !is_mate && (why.is_close() || why.margin() <= PLAYABLE_MARGIN);
            let named = if is_playable { ideas::named_move(checker.ideas, &worse) } else { None };
            why.aside = named.and_then(|it| Some(Reason::about_better(&it, false).pop()?.text));
            if is_biased && why.better.score.mate_in().is_none() && better.line.score.mate_in().is_none() {
                why.bias = why.better.score.0 - better.score();
            }
        }
        for (line, result) in [&mut why.better, &mut why.worse].into_iter().zip(results) {
            line.pv.truncate(result.map_or(usize::MAX, |it| {
                ideas::plies_with_result(checker.ideas, game.position(), &line.pv, it)
            }));
        }
        why
    }

    pub fn best_move(&self) -> Move {
        self.better.pv[0]
    }

    /// Worded about the better move, the main one first.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    fn margin(&self) -> i32 {
        self.better.score.0 - self.worse.score.0
    }

    /// Whether the scores give nothing to choose between the moves.
    fn is_close(&self) -> bool {
        self.margin() < CLEAR_MARGIN || matches!(self.results, [Some(first), Some(second)] if first == second)
    }

    /// A move is studied again, with its given line as a hint, where the first study has not seen what that line has.
    fn studies(&self, checker: &mut Checker) -> Option<[Study; 2]> {
        const MIN_GAP_SOUGHT: i32 = 60;
        const FAR_OFF: i32 = 150;
        let game = essential_history(self.game);
        let mut study = |line: &PvLine, hint: &[Move]| checker.prover.study(&game, &line.pv[..1], hint);
        let better = study(&self.better, &[])?;
        // A move that is as good has no fault to look for.
        let worse =
            if self.is_close() { Study::new(&game, self.worse.clone()) } else { study(&self.worse, &[])? };
        let gap = capped(&self.better) - capped(&self.worse);
        let is_mate_unseen = |given: &PvLine, own: &Study| {
            given.score.mate_in().is_some() && own.line.score.mate_in().is_none()
        };
        let is_unseen = gap >= MIN_GAP_SOUGHT && better.score() - worse.score() < gap.min(MAX_GAP) / 2;
        let mut again = |given: &PvLine, own: Study| {
            let error = (capped(given) - own.score()).abs();
            let is_off = error >= gap.min(MAX_GAP) / 4 && (is_unseen || error >= FAR_OFF);
            let own = if is_off || is_mate_unseen(given, &own) { study(given, &given.pv)? } else { own };
            Some(Study { given: given.pv.clone(), ..own })
        };
        Some([again(&self.better, better)?, again(&self.worse, worse)?])
    }
}

/// What a move does, where there is no other to compare it with.
pub fn merits_of(game: &Game, mv: Move, checker: &mut Checker) -> Vec<Reason> {
    let Some(study) = checker.prover.study(&essential_history(game), &[mv], &[]) else { return Vec::new() };
    checker.threat = threats::main_threat(&mut checker.prover, &study.game, study.score());
    checker
        .merits(&study)
        .iter()
        .take(MAX_REASONS)
        .flat_map(|merit| Reason::about_better(merit, true))
        .collect()
}

/// The game without the moves that cannot matter, so that they do not sway a search. It keeps the captures that lead
/// to the position, and all moves since a position that has occurred twice.
pub fn essential_history(game: &Game) -> Game {
    let (positions, plies) = (game.positions(), game.moves().len());
    let reversible = plies.saturating_sub(game.position().halfmove_clock() as usize);
    let mut keys: Vec<u64> = positions[reversible..].iter().map(lucena::Position::key).collect();
    keys.sort_unstable();
    let first = if keys.windows(2).any(|pair| pair[0] == pair[1]) {
        reversible
    } else {
        (0..plies)
            .rev()
            .take_while(|&ply| positions[ply].captured_by(game.moves()[ply]).is_some())
            .last()
            .unwrap_or(plies)
    };
    Game::of(&positions[first], &game.moves()[first..])
}
