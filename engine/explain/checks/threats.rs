//! The checks on threats: after a pass, the move gains much by search, and wins by force.

use lucena::exchange::{exchange_value, immediate_gain};
use lucena::measures::lead;
use lucena::{Game, Move};

use super::forced;
use super::gains::{gain_after, is_quiet, lasting_lead};
use super::prover::{Prover, Study, capped};
use crate::explain::claims::{Forced, MAX_PLIES};

/// A pass must cost this many centipawns, which is well over a tempo.
const MIN_COST: i32 = 75;
/// A threat that costs this much is told even if what it wins comes too late to be proved.
const GRAVE_COST: i32 = 300;

/// What the waiting side would do after a pass.
#[derive(Clone)]
pub struct Threat {
    pub forced: Forced,
    /// What it would score for that side.
    score: i32,
    /// How much more that is than the side has now.
    pub cost: i32,
}

/// The waiting side's main threat. `score` is the position's, for the side to move.
pub fn main_threat(prover: &mut Prover, game: &Game, score: i32) -> Option<Threat> {
    threat_among(prover, game, score, &[])
}

/// Its next threat, if something else hangs that is about as serious.
pub fn second_threat(prover: &mut Prover, game: &Game, score: i32, first: &Threat) -> Option<Threat> {
    let passed = game.position().after_null_move()?;
    let (victim, known) = (first.forced.victim(), first.forced.first_move());
    let mut captures = passed.legal_moves();
    captures.retain(|&mv| exchange_value(&passed, mv) > 0 && mv.to != known.to && Some(mv.to) != victim);
    if captures.is_empty() || first.forced.mate().is_some() {
        return None;
    }
    let second = threat_among(prover, game, score, &captures)?;
    let is_direct = second.forced.victim() == Some(second.forced.first_move().to);
    if is_direct && second.score >= first.score - 2 * MIN_COST { Some(second) } else { None }
}

fn threat_among(prover: &mut Prover, game: &Game, score: i32, moves: &[Move]) -> Option<Threat> {
    let passed = Game::new(game.position().after_null_move()?);
    let mut study = prover.study(&passed, moves, &[])?;
    // A mate at hand is a threat even to a side that is lost anyway.
    let is_near_mate =
        study.line.score.mate_in().is_some_and(|moves| (1..=forced::MAX_NEAR_MATE).contains(&moves));
    if study.score() + score >= MIN_COST && !is_near_mate {
        study = without_waiting(prover, study);
    }
    let cost = study.score() + score;
    if cost < MIN_COST && !is_near_mate {
        return None;
    }
    let short = forced::all(prover, &study, passed.position().side_to_move()).into_iter().next();
    // A mate that is far off is no threat of mate to a player.
    let short = short.filter(|it| it.mate().is_none_or(|moves| moves <= forced::MAX_NEAR_MATE));
    let long = || if cost >= GRAVE_COST { forced::in_the_end(&study) } else { None };
    let forced = match short {
        Some(short) if short.worth() <= 100 && short.line.moves().len() > 1 => long().unwrap_or(short),
        short => short.or_else(long)?,
    };
    // A pass may also cost because it misses a chance. Then a pawn that falls by the way is no threat.
    let is_direct = passed.position().captured_by(study.mv()).is_some() || forced.worth() >= 200;
    let is_by_the_way = !is_direct && cost > 3 * forced.worth();
    if is_by_the_way { None } else { Some(Threat { forced, score: study.score(), cost }) }
}

/// A side that cannot be stopped may well begin with a waiting move. Its threat is then the move after that.
fn without_waiting(prover: &mut Prover, study: Study) -> Study {
    let (position, first) = (study.position(), study.mv());
    let next = study.line.pv.get(2).filter(|&&next| is_quiet(position, first) && position.is_legal(next));
    let sooner = next.and_then(|&next| prover.study(&study.game, &[next], &[]));
    sooner.filter(|it| it.score() > study.score() - MIN_COST).unwrap_or(study)
}

/// Whether the study's move parries the threat, and leaves the other side with much less than it would have had.
pub fn is_stopped(prover: &mut Prover, threat: &Threat, study: &Study) -> bool {
    let is_played_anyway = study.line.pv.get(1) == Some(&threat.forced.first_move());
    !is_played_anyway && -study.score() <= threat.score - MIN_COST && threat.is_parried(prover, study)
}

impl Threat {
    /// Whether its move, which must be legal after the study's, is still the same check or capture.
    pub fn is_same_after(&self, study: &Study) -> bool {
        let blow = self.forced.first_move();
        self.forced.line.start().san(blow) == study.position().after(study.mv()).san(blow)
    }
    /// Whether its move is illegal after the study's move, or no longer wins.
    pub fn is_parried(&self, prover: &mut Prover, study: &Study) -> bool {
        let (played, mv, blow) = (study.played(), study.mv(), self.forced.first_move());
        let (position, winner) = (played.position(), self.forced.winner);
        if position.in_check() {
            // A check only puts a threat off, unless it also moves the victim or takes the attacker.
            return Some(mv.from) == self.forced.victim() || mv.to == blow.from;
        }
        prover.forget();
        let Some(line) = prover.best_of(&played, &[blow]) else { return true };
        if self.forced.mate().is_some() {
            return line.score.mate_in().is_none_or(i32::is_negative);
        }
        // What the other side takes in return does not save the victim.
        let takes_at_once = exchange_value(position, blow) > 0;
        let gain = lasting_lead(position, &line.pv, self.forced.line.moves().len(), winner)
            - lead(position.board(), winner);
        let was_direct = self.forced.victim() == Some(blow.to);
        gain < self.forced.material().min(2)
            && !(takes_at_once && was_direct)
            && capped(&line) <= self.score - MIN_COST
    }
}

/// Whether the best reply to the study's move is the threat, and gains much of what it would have.
pub fn is_ignored(threat: &Threat, study: &Study) -> bool {
    let blow = threat.forced.first_move();
    let lands_there = study.position().landing_square(study.mv()) == blow.to;
    let victim_moved = Some(study.mv().from) == threat.forced.victim();

    let loses = threat.forced.mate().is_some() || gain_after(study, threat.forced.winner, 4) > 0;
    let still_works = loses && -study.score() >= threat.score - threat.cost / 2;
    study.line.pv.get(1) == Some(&blow)
        && threat.is_same_after(study)
        && !lands_there
        && !victim_moved
        && still_works
}

/// What the study's move threatens, if the mover could not have done that at once.
pub fn new_threat(prover: &mut Prover, study: &Study) -> Option<Threat> {
    let is_taken = study.line.pv.get(1).is_some_and(|reply| reply.to == study.mv().to);
    if is_taken {
        return None;
    }
    let threat = main_threat(prover, &study.played(), -study.score())?;
    let (position, blow) = (study.position(), threat.forced.first_move());
    if !threat.forced.is_short() {
        return None;
    }
    let taken = immediate_gain(position, study.mv());
    let was_possible = position.is_legal(blow)
        && prover.best_of(&study.game, &[blow]).is_some_and(|line| {
            let gain = lasting_lead(position, &line.pv, MAX_PLIES, threat.forced.winner)
                - lead(position.board(), threat.forced.winner);
            capped(&line) + 100 * taken > threat.score - MIN_COST
                || (threat.forced.mate().is_none() && gain >= threat.forced.material())
        });
    if was_possible { None } else { Some(threat) }
}
