//! Reviewing one game: a quick pass over every position, and deeper searches around the doubtful moves.

use std::ops::Range;

use lucena::support::{Result, rounded};
use lucena::{Color, Game, Move, Position};

use super::ideas;
use super::judgement::{EvalSwing, Judgement, accuracies};
use super::theory::Theory;
use super::types::{ByColor, MoveAnalysis, Review};
use crate::analysis::{Analyst, Calibration, Idea, Reason, SearchBudget, SearchResult};
use crate::players::Score;

/// The budget of each pass. A move gets the next pass while its judgement is in doubt.
const PASSES: [SearchBudget; 3] = [SearchBudget::Sixteenth, SearchBudget::Quarter, SearchBudget::Full];
/// A move that seems to lose this much in winning chances gets the second pass.
pub const DOUBTFUL_LOSS: f64 = 0.07;
/// So does a move that seems to gain this much.
const SURPRISING_GAIN: f64 = 0.2;
/// Losses in this range, around the thresholds of a mistake and a blunder, get the third pass.
pub const BORDERLINE_LOSS: Range<f64> = 0.13..0.45;
/// The quick pass's approximate share of the time, for reporting progress.
const SHARE_OF_QUICK_PASS: f64 = 0.25;
/// A line is shown up to this length, or to the end of an exchange that is under way there.
const SHOWN_PLIES: usize = 6;
const MAX_BOOK_PLIES: usize = 60;

/// Receives the fraction done, and can stop the review by returning an error.
type OnProgress<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

pub struct Reviewer<'a> {
    pub engine: &'a mut Analyst,
    /// Lucena, for the reasons, the ideas and the book, if `engine` is another program.
    pub explainer: Option<&'a mut Analyst>,
    pub calibration: Calibration,
}

impl<'a> Reviewer<'a> {
    /// Lucena both scores the moves and explains them.
    pub fn new(lucena: &'a mut Analyst) -> Self {
        Self { engine: lucena, explainer: None, calibration: Calibration::LUCENA }
    }

    pub fn review(&mut self, game: &Game, progress: OnProgress) -> Result<Review> {
        self.engine.new_game()?;
        self.explainer().new_game()?;
        let ideas = self.ideas_by_position(game.positions())?;
        let theory = self.theory_by_move(game, &ideas)?;
        let results = self.search_all(game, &theory, progress)?;
        let mut moves = Vec::new();
        for (ply, ideas) in ideas::entered(&ideas).into_iter().enumerate() {
            let analysis = self.judge_move(game, ply, [&results[ply], &results[ply + 1]], theory[ply])?;
            moves.push(MoveAnalysis { ideas, ..analysis });
        }
        let of_first_side = |(ply, result): (usize, &SearchResult)| {
            self.calibration.chances(if ply % 2 == 0 { result.score } else { -result.score })
        };
        let chances: Vec<_> = results.iter().enumerate().map(of_first_side).collect();
        let accuracies = accuracies(&chances, |ply| {
            theory[ply].keeps_result(self.swing(&results[ply], &results[ply + 1]))
        });
        let accuracy = ByColor::of(|color| {
            accuracies[usize::from(color != game.start().side_to_move())].map(|it| rounded(it, 1))
        });
        Ok(Review { accuracy, left_book: self.left_book(game, &theory)?, elo: None, moves })
    }

    /// Judges `mv` as the next move of `game`.
    pub fn try_move(&mut self, game: &Game, mv: Move) -> Result<MoveAnalysis> {
        let (ply, game) = (game.moves().len(), game.clone().followed_by(&[mv]));
        self.engine.new_game()?;
        let after = self.engine.best_line(&game, SearchBudget::Full)?;
        let before = self.engine.best_line(&history(&game, ply), SearchBudget::Full)?;
        let last_move = Game::of(&game.positions()[ply], &[mv]);
        let ideas = self.ideas_by_position(last_move.positions())?;
        let theory = self.theory_by_move(&last_move, &ideas)?[0];
        self.judge_move(&game, ply, [&before, &after], theory)
    }

    pub(super) fn explainer(&mut self) -> &mut Analyst {
        self.explainer.as_deref_mut().unwrap_or(self.engine)
    }

    /// Searches every position. Each pass runs backwards through the game, so that the engine's hash table already
    /// holds the consequences of each move.
    fn search_all(
        &mut self,
        game: &Game,
        theory: &[Theory],
        progress: OnProgress,
    ) -> Result<Vec<SearchResult>> {
        let plies = game.moves().len();
        let done = |ply| 1.0 - ply as f64 / plies.max(1) as f64;
        let mut results = Vec::new();
        for ply in (0..=plies).rev() {
            results.push(self.engine.best_line(&history(game, ply), PASSES[0])?);
            progress(SHARE_OF_QUICK_PASS * done(ply))?;
        }
        results.reverse();
        let mut passes = vec![0; plies + 1];
        let (mut unsettled, mut earliest) = (plies, plies);
        while let Some(ply) = unsettled.checked_sub(1) {
            // The positions before and after a move get the same budget, the later one first.
            let at = if passes[ply + 1] <= passes[ply] { ply + 1 } else { ply };
            let swing = self.swing(&results[ply], &results[ply + 1]);
            if theory[ply].excuses(swing) || passes[at] >= pass_for(swing) {
                unsettled = ply;
                continue;
            }
            passes[at] += 1;
            results[at] = self.engine.best_line(&history(game, at), PASSES[passes[at]])?;
            // The new score affects the move from that position, as well as the move to it.
            (unsettled, earliest) = (plies.min(at + 1), earliest.min(at));
            progress(SHARE_OF_QUICK_PASS + (1.0 - SHARE_OF_QUICK_PASS) * done(earliest))?;
        }
        Ok(results)
    }

    fn swing(&self, before: &SearchResult, after: &SearchResult) -> EvalSwing {
        EvalSwing { before: before.score, after: -after.score, calibration: self.calibration }
    }

    /// Judges the move after `ply` plies of `game`, from the searches before and after it.
    fn judge_move(
        &mut self,
        game: &Game,
        ply: usize,
        [before, after]: [&SearchResult; 2],
        theory: Theory,
    ) -> Result<MoveAnalysis> {
        let (played, game) = (game.moves()[ply], &history(game, ply));
        let (position, swing) = (game.position(), self.swing(before, after));
        let best = before.line.first().copied().unwrap_or(played);
        let judgement = if best == played || theory.excuses(swing) { None } else { swing.judgement() };
        let for_white = |score: i32| if position.side_to_move() == Color::White { score } else { -score };
        let mut analysis = MoveAnalysis {
            ply: ply + 1,
            san: position.san(played),
            judgement,
            praise: None,
            avoided: None,
            best: position.uci(best),
            reasons: Vec::new(),
            best_score: Score::from_centipawns(for_white(swing.before)),
            score: Score::from_centipawns(for_white(swing.after)),
            chances: rounded(self.calibration.chances(for_white(swing.after)), 3),
            loss: if best == played || theory.keeps_result(swing) { 0.0 } else { rounded(swing.loss(), 3) },
            missed_win: judgement.is_some() && swing.misses_win(),
            ideas: Vec::new(),
            line: Vec::new(),
            refutation: Vec::new(),
            comment: String::new(),
        };
        let Some(judgement) = judgement else { return Ok(analysis) };
        let refutation = [&[played], &after.line[..]].concat();
        let lines = [(swing.before, &before.line[..]), (swing.after, &refutation)];
        analysis.reasons = self.explainer().compare_lines(game, lines)?.faults;
        [analysis.line, analysis.refutation] =
            lines.map(|line| shown_line(position, line, &analysis.reasons));
        let why = analysis.main_reason();
        // The reason for a miss is about the best move, and names it.
        analysis.comment = match analysis.reasons.first() {
            Some(reason) if reason.missed => format!("{judgement}. {why}"),
            _ => format!("{judgement}. {why} {} was best.", position.san(best)),
        };
        Ok(analysis)
    }

    fn ideas_by_position(&mut self, positions: &[Position]) -> Result<Vec<Vec<Idea>>> {
        let ideas_of =
            |position: &Position| Ok(self.explainer().recognize(&Game::new(position.clone()))?.ideas);
        positions.iter().map(ideas_of).collect()
    }

    fn theory_by_move(&mut self, game: &Game, ideas: &[Vec<Idea>]) -> Result<Vec<Theory>> {
        let at = |ply: usize| (&game.positions()[ply], &ideas[ply][..]);
        let theory = |(ply, &mv): (usize, &Move)| {
            let is_in_book = ply < MAX_BOOK_PLIES && self.is_in_book(at(ply).0, mv)?;
            Ok(Theory::of(mv, is_in_book, at(ply), at(ply + 1)))
        };
        game.moves().iter().enumerate().map(theory).collect()
    }

    pub(super) fn is_in_book(&mut self, position: &Position, mv: Move) -> Result<bool> {
        let known = self.explainer().book_moves(&Game::new(position.clone()))?;
        Ok(known.iter().any(|book_move| book_move.uci == position.uci(mv)))
    }

    /// A game may transpose back into the book. If the book has neither its start nor any of its moves, neither side
    /// leaves it.
    fn left_book(&mut self, game: &Game, theory: &[Theory]) -> Result<ByColor<Option<usize>>> {
        let first_ply = |color| usize::from(color != game.start().side_to_move());
        let mut next = Color::ALL.map(first_ply);
        let mut has_book = !self.explainer().book_moves(&Game::new(game.start().clone()))?.is_empty();
        for ply in (0..theory.len()).filter(|&ply| theory[ply].is_in_book) {
            next[game.positions()[ply].side_to_move() as usize] = ply + 2;
            has_book = true;
        }
        Ok(ByColor::of(|color| {
            Some(next[color as usize] + 1).filter(|&ply| has_book && ply <= game.moves().len())
        }))
    }
}

/// The last pass that a move needs, given the scores so far.
fn pass_for(swing: EvalSwing) -> usize {
    match swing.judgement() {
        _ if BORDERLINE_LOSS.contains(&swing.loss()) => 2,
        // One search may have seen a mate that the other was too shallow to find.
        Some(Judgement::Mistake | Judgement::Blunder) if swing.loss() < BORDERLINE_LOSS.start => 2,
        // The move did far better than the best one, so the search before it overlooked something.
        _ if (EvalSwing { before: swing.after, after: swing.before, ..swing }).loss() >= SURPRISING_GAIN => 1,
        judgement => (judgement.is_some() || swing.loss() >= DOUBTFUL_LOSS).into(),
    }
}

/// The position after `plies`, with enough history to detect repetitions and recaptures. If the players played on past
/// a claimable draw, the history is dropped, so that the position is searched and not scored as drawn.
pub(super) fn history(game: &Game, plies: usize) -> Game {
    let position = &game.positions()[plies];
    let reversible = plies.saturating_sub(position.halfmove_clock().min(100) as usize);
    let is_capture = |&ply: &usize| game.positions()[ply].captured_by(game.moves()[ply]).is_some();
    let first = (0..reversible).rev().take_while(is_capture).last().unwrap_or(reversible);
    let history = Game::of(&game.positions()[first], &game.moves()[first..plies]);
    let played_on = plies < game.moves().len() && history.outcome().is_some();
    if played_on { Game::new(position.clone()) } else { history }
}

/// The part of a line to show: the moves that prove a tactic or a draw, all of a mate, or else the first few.
pub(super) fn shown_line(
    position: &Position,
    (score, line): (i32, &[Move]),
    reasons: &[Reason],
) -> Vec<String> {
    let mut moves = position.uci_line(line);
    let mut proofs = reasons.iter().filter(|reason| reason.line.first() == moves.first());
    if let Some(reason) = proofs.clone().find(|it| it.is_forced_win()).or(proofs.find(|it| it.kind == "draw"))
    {
        return reason.line.clone();
    }
    if let Score::Centipawns(_) = Score::from_centipawns(score) {
        let mut position = position.clone();
        let is_shown = |&(ply, &mv): &(usize, &Move)| {
            let is_forcing = position.in_check() || position.captured_by(mv).is_some();
            position.play(mv);
            ply < SHOWN_PLIES || is_forcing
        };
        moves.truncate(line.iter().enumerate().take_while(is_shown).count());
    }
    moves
}
