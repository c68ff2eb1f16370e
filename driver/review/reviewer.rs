//! Reviewing one game: a quick pass over every position, and deeper searches around the doubtful moves.

use std::ops::Range;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Position};

use super::judgement::{Judgement, Swing, accuracies};
use super::verdict::{Reason, Review, Sides, Verdict};
use crate::analysis::{Analyst, Curve, Effort, Opinion};
use crate::players::Score;

/// The efforts of the passes. A move goes on to the next while it stays in doubt.
const PASSES: [Effort; 3] = [Effort::Brief, Effort::Medium, Effort::Deep];
/// In winning chances. A move that seems to lose so much gets the second pass.
const DOUBTFUL: f64 = 0.07;
/// So does one that seems to gain so much.
const SURPRISE: f64 = 0.2;
/// The deep pass is for losses near to those that make a mistake or a blunder.
const BORDERLINE: Range<f64> = 0.14..0.7;
/// Roughly, of a game's time.
const SHARE_OF_QUICK_PASS: f64 = 0.25;
/// A line is cut here, or at the end of the exchange that is then under way.
const SHOWN_PLIES: usize = 6;
const MOST_BOOK_PLIES: usize = 60;

pub struct Reviewer<'a> {
    pub judge: &'a mut Analyst,
    /// Lucena, for the reasons and the book, where the judge is another engine.
    pub coach: Option<&'a mut Analyst>,
    pub curve: Curve,
}

impl<'a> Reviewer<'a> {
    /// With Lucena as both judge and coach.
    pub fn new(lucena: &'a mut Analyst) -> Self {
        Self { judge: lucena, coach: None, curve: Curve::LUCENA }
    }

    /// `progress` is told the share that is done, and stops the review with an error.
    pub fn review(&mut self, game: &Game, progress: &mut dyn FnMut(f64) -> Result<()>) -> Result<Review> {
        self.judge.forget()?;
        self.coach().forget()?;
        let opinions = self.opinions(game, progress)?;
        let mut moves = Vec::new();
        for (ply, &played) in game.moves().iter().enumerate() {
            let mut verdict =
                self.verdict(&history(game, ply), played, &opinions[ply], &opinions[ply + 1])?;
            verdict.ply = ply + 1;
            moves.push(verdict);
        }
        let of_first_side = |(ply, opinion): (usize, &Opinion)| {
            self.curve.chances(if ply % 2 == 0 { opinion.score } else { -opinion.score })
        };
        let accuracies = accuracies(&opinions.iter().enumerate().map(of_first_side).collect::<Vec<_>>());
        let accuracy = Sides::of(|color| {
            accuracies[usize::from(color != game.start().side_to_move())].map(|it| rounded(it, 10.0))
        });
        Ok(Review { accuracy, left_book: self.left_book(game)?, moves })
    }

    /// Judges one more move of a game.
    pub fn try_move(&mut self, game: &Game, mv: Move) -> Result<Verdict> {
        let mut next = game.clone();
        next.play(mv);
        self.judge.forget()?;
        let after = self.judge.best(&next, Effort::Deep)?;
        let game = history(&next, game.moves().len());
        let before = self.judge.best(&game, Effort::Deep)?;
        Ok(Verdict { ply: next.moves().len(), ..self.verdict(&game, mv, &before, &after)? })
    }

    fn coach(&mut self) -> &mut Analyst {
        self.coach.as_deref_mut().unwrap_or(self.judge)
    }

    /// One for each position. The passes go from the last to the first, so that the engine's hash table
    /// knows what came of each move.
    fn opinions(&mut self, game: &Game, progress: &mut dyn FnMut(f64) -> Result<()>) -> Result<Vec<Opinion>> {
        let plies = game.moves().len();
        let done = |ply| 1.0 - ply as f64 / plies.max(1) as f64;
        let mut opinions = Vec::new();
        for ply in (0..=plies).rev() {
            opinions.push(self.judge.best(&history(game, ply), PASSES[0])?);
            progress(SHARE_OF_QUICK_PASS * done(ply))?;
        }
        opinions.reverse();
        let mut passes = vec![0; plies + 1];
        let (mut unsettled, mut earliest) = (plies, plies);
        while let Some(ply) = unsettled.checked_sub(1) {
            // Both ends of a move are searched alike, the later one first.
            let at = if passes[ply + 1] <= passes[ply] { ply + 1 } else { ply };
            if passes[at] >= pass_for(self.swing(&opinions[ply], &opinions[ply + 1])) {
                unsettled = ply;
                continue;
            }
            passes[at] += 1;
            opinions[at] = self.judge.best(&history(game, at), PASSES[passes[at]])?;
            // The new score bears on the move from that position, as well as on the move to it.
            (unsettled, earliest) = (plies.min(at + 1), earliest.min(at));
            progress(SHARE_OF_QUICK_PASS + (1.0 - SHARE_OF_QUICK_PASS) * done(earliest))?;
        }
        Ok(opinions)
    }

    fn swing(&self, before: &Opinion, after: &Opinion) -> Swing {
        Swing { before: before.score, after: -after.score, curve: self.curve }
    }

    /// On the move `played` at the end of `game`.
    fn verdict(&mut self, game: &Game, played: Move, before: &Opinion, after: &Opinion) -> Result<Verdict> {
        let (position, swing) = (game.position(), self.swing(before, after));
        let best = before.line.first().copied().unwrap_or(played);
        let judgement = swing.judgement().filter(|_| best != played);
        let for_white = |score: i32| if position.side_to_move() == Color::White { score } else { -score };
        let mut verdict = Verdict {
            ply: 0,
            san: position.san(played),
            judgement,
            best: position.uci(best),
            reasons: Vec::new(),
            best_score: Score::from_centipawns(for_white(swing.before)),
            score: Score::from_centipawns(for_white(swing.after)),
            chances: rounded(self.curve.chances(for_white(swing.after)), 1000.0),
            loss: if best == played { 0.0 } else { rounded(swing.loss(), 1000.0) },
            missed_win: judgement.is_some() && (swing.misses_win() || swing.misses_mate()),
            line: Vec::new(),
            refutation: Vec::new(),
            comment: String::new(),
        };
        let Some(judgement) = judgement else { return Ok(verdict) };
        let refutation = [&[played], &after.line[..]].concat();
        let lines = [(swing.before, &before.line[..]), (swing.after, &refutation)];
        verdict.reasons = self.reasons(game, lines)?;
        [verdict.line, verdict.refutation] = lines.map(|line| shown(position, line, &verdict.reasons));
        let why = verdict.reasons.first().map(|reason| format!(" {}", reason.text)).unwrap_or_default();
        verdict.comment = format!("{judgement}.{why} {} was best.", position.san(best));
        Ok(verdict)
    }

    /// Against the second of two lines, each with the mover's score.
    fn reasons(&mut self, game: &Game, lines: [(i32, &[Move]); 2]) -> Result<Vec<Reason>> {
        let mut answer = self.coach().explain_lines(game, lines)?;
        let faults = answer.get_mut("faults").map(serde_json::Value::take).unwrap_or_default();
        serde_json::from_value(faults)
            .map_err(|error| Error::run(format!("bad reasons from lucena: {error}")))
    }

    /// A game may come back to the book by another order of moves. One that does not start in it has none.
    fn left_book(&mut self, game: &Game) -> Result<Sides<Option<usize>>> {
        let first_ply = |color| usize::from(color != game.start().side_to_move());
        let (mut next, mut has_book) = (Color::ALL.map(first_ply), false);
        for (ply, (position, &mv)) in
            game.positions().iter().zip(game.moves()).enumerate().take(MOST_BOOK_PLIES)
        {
            self.coach().uci.set_position(&Game::new(position.clone()))?;
            let book = self.coach().json("book json")?;
            let known = book.as_array().map_or(&[][..], Vec::as_slice);
            has_book |= !known.is_empty();
            if known.iter().any(|entry| entry["move"] == position.uci(mv)) {
                next[position.side_to_move() as usize] = ply + 2;
            }
        }
        Ok(Sides::of(|color| {
            Some(next[color as usize] + 1).filter(|&ply| has_book && ply <= game.moves().len())
        }))
    }
}

/// Which of the passes a move deserves, by what is known so far.
fn pass_for(swing: Swing) -> usize {
    match swing.judgement() {
        _ if BORDERLINE.contains(&swing.loss()) => 2,
        // One search may have seen a mate that the other was too short for.
        Some(Judgement::Mistake | Judgement::Blunder) if swing.loss() < BORDERLINE.start => 2,
        // The move did far better than the best one, so the search before it overlooked something.
        _ if (Swing { before: swing.after, after: swing.before, ..swing }).loss() >= SURPRISE => 1,
        judgement => (judgement.is_some() || swing.loss() >= DOUBTFUL).into(),
    }
}

/// The position after some plies, with those before it that could be repeated. Where the players went on
/// past a draw that they could have claimed, so does the review.
pub(super) fn history(game: &Game, plies: usize) -> Game {
    let position = &game.positions()[plies];
    let first = plies.saturating_sub(position.halfmove_clock().min(100) as usize);
    let history = Game::of(&game.positions()[first], &game.moves()[first..plies]);
    let went_on = plies < game.moves().len() && history.outcome().is_some();
    if went_on { Game::new(position.clone()) } else { history }
}

/// As much of a line as a reader needs: what bears out a tactic or a draw on it, all of a mate, or else its start.
fn shown(position: &Position, (score, line): (i32, &[Move]), reasons: &[Reason]) -> Vec<String> {
    let mut moves = position.uci_line(line);
    let proof = |kind| reasons.iter().find(|it| it.kind == kind && it.line.first() == moves.first());
    if let Some(reason) = proof("tactic").or_else(|| proof("draw")) {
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

fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
