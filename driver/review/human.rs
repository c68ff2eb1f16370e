//! A review beside the model of human play: the good moves that few would find, and the mistakes that most avoid.

use lucena::levels::{DEFAULT_ELO, MAX_ELO, MIN_ELO};
use lucena::pgn::Tags;
use lucena::support::{Result, rounded};
use lucena::{Color, Game};

use super::judgement::{EvalSwing, Judgement};
use super::praise::{self, Praise};
use super::reviewer::{history, shown_line};
use super::types::{ByColor, MoveAnalysis, ReviewedMove};
use super::{Review, Reviewer};
use crate::analysis::SearchBudget;

/// A move is seldom found if its probability is under this.
const SELDOM: f64 = 0.2;
/// The likeliest moves are judged until they have this much of the probability, or are this many.
const ENOUGH_PROBABILITY: f64 = 0.85;
const MAX_MOVES_JUDGED: usize = 8;

/// Each side's rating: `given` for `sides`, and else the one in the tags.
pub fn ratings(tags: &Tags, given: Option<u32>, sides: &[Color]) -> ByColor<u32> {
    ByColor::of(|color| {
        // Some sites write 0 for a player with no rating.
        let of_tag = tags.rating(color).filter(|&elo| elo > 0).map(|elo| elo.clamp(MIN_ELO, MAX_ELO));
        given.filter(|_| sides.contains(&color)).or(of_tag).unwrap_or(DEFAULT_ELO)
    })
}

impl Reviewer<'_> {
    /// Adds `praise` and `avoided` to the review just made, while the engine's hash table still holds the game.
    pub fn compare_with_people(&mut self, game: &Game, review: &mut Review, elo: ByColor<u32>) -> Result<()> {
        if !self.explainer().predicts() {
            return Ok(());
        }
        review.elo = Some(elo);
        for (ply, analysis) in review.moves.iter_mut().enumerate().rev() {
            let (position, played) = (&game.positions()[ply], game.moves()[ply]);
            let (reviewed, elo) = (ReviewedMove { analysis, position, played }, elo[position.side_to_move()]);
            let is_past_book = review.left_book[reviewed.mover()].is_some_and(|exit| exit <= analysis.ply);
            if analysis.is_serious() {
                analysis.avoided = self.share_avoiding(&history(game, ply), &reviewed, elo)?;
            } else if reviewed.best() == Some(played)
                && reviewed.movers_chances() >= praise::MIN_CHANCES
                && !praise::is_recapture(game, ply)
                && history(game, ply).repetitions() == 1
                && (is_past_book || !self.is_in_book(position, played)?)
                && let Some(praised) = self.praised(&history(game, ply), &reviewed, elo)?
            {
                *analysis = praised;
            }
        }
        Ok(())
    }

    /// The share of people who make no mistake here: neither this one, nor another as bad.
    fn share_avoiding(&mut self, game: &Game, mistake: &ReviewedMove, elo: u32) -> Result<Option<f64>> {
        let best_score = mistake.analysis.best_score.centipawns();
        let before = if mistake.mover() == Color::White { best_score } else { -best_score };
        let (mut judged, mut good) = (0.0, 0.0);
        for likely in self.explainer().predict(game, elo)?.into_iter().take(MAX_MOVES_JUDGED) {
            let Ok(mv) = game.position().parse_move(&likely.uci) else { continue };
            let is_good = if mv == mistake.played || Some(mv) == mistake.best() {
                mv != mistake.played
            } else {
                let reply =
                    self.engine.best_line(&game.clone().followed_by(&[mv]), SearchBudget::ThirtySecond)?;
                let swing = EvalSwing { before, after: -reply.score, calibration: self.calibration };
                swing.judgement() < Some(Judgement::Mistake)
            };
            judged += likely.probability;
            good += if is_good { likely.probability } else { 0.0 };
            if judged >= ENOUGH_PROBABILITY {
                break;
            }
        }
        Ok((judged > 0.0).then(|| rounded(good / judged, 2)))
    }

    /// The analysis with its praise, if the move is hard to find, and both a short and a full search bear it out.
    fn praised(&mut self, game: &Game, reviewed: &ReviewedMove, elo: u32) -> Result<Option<MoveAnalysis>> {
        let (position, played) = (reviewed.position, reviewed.played);
        let predictions = self.explainer().predict(game, elo)?;
        if !predictions.iter().any(|it| it.uci == position.uci(played) && it.probability < SELDOM) {
            return Ok(None);
        }
        let mut found = None;
        for budget in [SearchBudget::Sixteenth, SearchBudget::Full] {
            let result = self.engine.best_two_lines(game, budget)?;
            let Some(second) = result.second_score.filter(|_| result.line.first() == Some(&played)) else {
                return Ok(None);
            };
            let chances = [result.score, second].map(|score| self.calibration.chances(score));
            let Some(praise) = Praise::of(position, played, chances) else { return Ok(None) };
            found = Some(MoveAnalysis {
                praise: Some(praise),
                line: shown_line(position, (result.score, &result.line), &[]),
                comment: praise.sentence().into(),
                ..reviewed.analysis.clone()
            });
        }
        Ok(found)
    }
}
