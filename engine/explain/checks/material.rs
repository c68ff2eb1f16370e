//! The check of material won: every defence loses as much, or is worse by search.

use lucena::exchange::{cheapest_capture, exchange_value, immediate_gain, is_en_prise};
use lucena::measures::lead;
use lucena::{Color, Game, Move, Piece, Position, Termination};

use super::gains::{best_capture, is_quiet, lasting_lead};
use super::prover::{Prover, Study, capped};
use crate::search::PvLine;

const DEFENCES_TRIED: usize = 3;
const PLIES_OF_DELAY: usize = 3;
/// A lone pawn is claimed only if it falls this soon after the winner's first move, or by checks and captures.
const MAX_PLIES_FOR_A_PAWN: usize = 3;

/// A line that is played out step by step, each by a search of its own.
struct Playout<'a> {
    prover: &'a mut Prover,
    game: Game,
    /// The longer search that proposed the claim.
    study: &'a Study,
    moves: Vec<Move>,
    winner: Color,
    /// The winner's lead at the start.
    start: i32,
    max_plies: usize,
    /// Whether a move that is plainer to tell is chosen over one that scores a little more.
    prefers_plain: bool,
    /// The least that any good defence so far would have lost.
    floor: i32,
    /// Whether the winner has made a move that is no check or capture.
    has_quiet_move: bool,
    /// What the loser has offered without need. That is not won by force.
    given: i32,
    parries_mate: bool,
}

pub struct Won {
    pub moves: Vec<Move>,
    /// Whether the loser gives the material up to stop a mate.
    pub parries_mate: bool,
    /// Whether every good defence loses as much, give or take a pawn.
    pub is_exact: bool,
}

/// The moves up to the first point where `winner` has won material that stays won.
pub fn line(prover: &mut Prover, study: &Study, winner: Color, max_plies: usize) -> Option<Won> {
    for prefers_plain in [true, false] {
        let won = play_out(prover, study, winner, max_plies, prefers_plain)?;
        if is_confirmed(prover, study, &won.moves, winner) {
            return Some(won);
        }
    }
    None
}

fn play_out(
    prover: &mut Prover,
    study: &Study,
    winner: Color,
    max_plies: usize,
    prefers_plain: bool,
) -> Option<Won> {
    let (position, mv) = (study.position(), study.mv());
    let mut playout = Playout {
        prover,
        game: study.game.clone(),
        study,
        moves: Vec::new(),
        winner,
        start: lead(position.board(), winner),
        max_plies,
        prefers_plain,
        floor: i32::MAX,
        has_quiet_move: false,
        given: 0,
        parries_mate: false,
    };
    let is_proposed = playout.most_kept(&study.line.pv) > 0;
    playout.play(mv);
    let is_hanging = position.side_to_move() != winner && best_capture(playout.position()).is_some();
    if is_proposed || is_hanging { playout.run(is_proposed) } else { None }
}

/// Whether a longer search from the end of a line keeps much of the gain, and scores about what the study did. If
/// it does not, one of the short searches chose a bad move.
fn is_confirmed(prover: &mut Prover, study: &Study, moves: &[Move], winner: Color) -> bool {
    let (end, start) = (study.game.clone().followed_by(moves), lead(study.position().board(), winner));
    let (gain, last) = (lead(end.position().board(), winner) - start, end.position());
    let Some(line) = prover.confirm(&end).filter(|_| study.line.score.mate_in().is_none()) else {
        return true;
    };
    let for_winner =
        |position: &Position, score: i32| if position.side_to_move() == winner { score } else { -score };
    let (before, after) = (for_winner(study.position(), study.score()), for_winner(last, capped(&line)));
    // Only the winner's choice can be wrong where the loser has made none.
    let has_defence = moves.len() > 1 + usize::from(study.position().side_to_move() != winner);
    let margin = 80 + before.abs() / 3;
    let is_kept = lasting_lead(last, &line.pv, 1, winner) - start >= gain - gain / 2
        || after >= 100 * (start + gain).max(gain) + 200;
    is_kept && after >= before - margin && (after <= before + margin || !has_defence)
}

impl Playout<'_> {
    fn run(&mut self, is_proposed: bool) -> Option<Won> {
        let mut won = None;
        while self.game.outcome().is_none() {
            let mut lines = if self.is_winners_turn() { self.attack() } else { self.good_defences() };
            let next = if self.is_winners_turn() { lines.first()?.pv[0] } else { self.defence(&lines)? };
            lines.extend(self.deeper_defence(&lines));
            if self.is_won(&lines, next) {
                won = Some(Won {
                    moves: self.moves.clone(),
                    parries_mate: self.parries_mate,
                    is_exact: self.floor >= self.gain() - 1,
                });
                // A pawn on the way to a queen is not the point.
                let (gain, at_last) = (self.gain(), lines.iter().map(|line| self.most_kept(&line.pv)).min()?);
                if gain > 2 || at_last < gain + 2 {
                    break;
                }
            }
            if !self.is_winners_turn() {
                self.floor = lines.iter().map(|line| self.most_kept(&line.pv)).fold(self.floor, i32::min);
            }
            if !self.is_winners_turn() && self.is_voluntary(next) && !self.is_needed(next) {
                self.given -= exchange_value(self.position(), next);
            }
            let is_idle =
                !is_proposed && self.is_winners_turn() && immediate_gain(self.position(), next) == 0;
            if self.moves.len() == self.max_plies || self.floor < 1 || self.given > 1 || is_idle {
                break;
            }
            self.play(next);
        }
        if self.game.outcome().is_some_and(|end| end.termination == Termination::InsufficientMaterial)
            && self.gain() > 0
        {
            return Some(Won { moves: self.moves.clone(), parries_mate: false, is_exact: true });
        }
        won
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn is_winners_turn(&self) -> bool {
        self.position().side_to_move() == self.winner
    }

    fn gain(&self) -> i32 {
        lead(self.position().board(), self.winner) - self.start
    }

    fn play(&mut self, mv: Move) {
        self.has_quiet_move |= self.is_winners_turn() && is_quiet(self.position(), mv);
        self.moves.push(mv);
        self.game.play(mv);
    }

    /// The winner's gain once a line from here has come to rest, after `plies` at least.
    fn kept(&self, line: &[Move], plies: usize) -> i32 {
        lasting_lead(self.position(), line, plies, self.winner) - self.start
    }

    /// A defence may put the loss off beyond the plies that are told.
    fn most_kept(&self, line: &[Move]) -> i32 {
        let horizon =
            self.max_plies - self.moves.len() + if self.moves.is_empty() { 1 } else { PLIES_OF_DELAY };
        (1..=horizon).map(|plies| self.kept(line, plies)).max().unwrap_or(0)
    }

    /// The rest of the longer search's line, while the playout has followed it and enough of it is left.
    fn expected(&self) -> Option<PvLine> {
        let line = &self.study.line;
        let pv = line.pv.strip_prefix(&self.moves[..]).filter(|rest| rest.len() > 2)?.to_vec();
        let score = if self.moves.len().is_multiple_of(2) { line.score } else { -line.score };
        Some(PvLine { score, pv, ..*line })
    }

    /// The defence of the line that came with the question. It may refute a claim, but is never told.
    fn deeper_defence(&self, good: &[PvLine]) -> Option<PvLine> {
        let rest = self.study.given.strip_prefix(&self.moves[..]).filter(|rest| rest.len() > 3)?;
        if self.is_winners_turn() { None } else { Some(PvLine { pv: rest.to_vec(), ..*good.first()? }) }
    }

    /// The best move that just saves what is attacked, if the winner's last move was a quiet one.
    fn plain_defence(&mut self) -> Option<PvLine> {
        let (position, before) = (self.position(), &self.game.positions()[self.game.moves().len() - 1]);
        let was_quiet = is_quiet(before, self.moves[self.moves.len() - 1]);
        best_capture(&position.after_null_move().filter(|_| was_quiet)?)?;
        let mut saving = position.legal_moves();
        saving.retain(|&mv| best_capture(&position.after(mv)).is_none());
        self.prover.best_of(&self.game, &saving)
    }

    /// The winner's line. A plain capture is preferred to a cleverer move that is hardly better.
    fn attack(&mut self) -> Vec<PvLine> {
        let Some(best) = self.expected().or_else(|| self.prover.best(&self.game)) else { return Vec::new() };
        let capture =
            best_capture(self.position()).filter(|&mv| self.prefers_plain && mv.to != best.pv[0].to);
        let plain = capture.and_then(|mv| self.prover.best_of(&self.game, &[mv]));
        vec![plain.filter(|line| is_about_as_good(line, &best)).unwrap_or(best)]
    }

    /// The best defence, and those that are about as good. Taking back and saving the victim are always tried.
    fn good_defences(&mut self) -> Vec<PvLine> {
        let mut lines = self.prover.best_few(&self.game, DEFENCES_TRIED);
        let Some(best) = lines.first().cloned() else { return lines };
        let last = self.moves[self.moves.len() - 1];
        let recapture = cheapest_capture(self.position(), last.to);
        let is_tried = lines.iter().any(|line| line.pv[0].to == last.to);
        if let Some(recapture) = recapture.filter(|&mv| !is_tried && exchange_value(self.position(), mv) > 0)
        {
            lines.extend(self.prover.best_of(&self.game, &[recapture]));
        }
        lines.extend(self.plain_defence());
        lines.retain(|line| is_about_as_good(line, &best));
        // The longer search's defence is good, whatever the short one thinks of it.
        lines.splice(..0, self.expected().map(|line| PvLine { pv: line.pv, ..best }));
        lines
    }

    /// The defence to tell: one that takes back, or else gives nothing away and does not put the loss off.
    fn defence(&self, good: &[PvLine]) -> Option<Move> {
        let last = self.moves[self.moves.len() - 1];
        let takes_back = |mv: Move| mv.to == last.to && exchange_value(self.position(), mv) > 0;
        let delay = |line: &PvLine| {
            let (most, played) = (self.most_kept(&line.pv), Game::of(self.position(), &line.pv));
            let gains = played
                .positions()
                .iter()
                .skip(2)
                .step_by(2)
                .map(|it| lead(it.board(), self.winner) - self.start);
            gains.take_while(|&gain| gain < most - most / 3).count()
        };
        let plainest = good
            .iter()
            .min_by_key(|line| (!takes_back(line.pv[0]), self.is_voluntary(line.pv[0]), delay(line)));
        if self.prefers_plain { plainest } else { good.first() }.map(|line| line.pv[0])
    }

    /// Whether the loser, not in check, gives up something that was safe.
    fn is_voluntary(&self, mv: Move) -> bool {
        let position = self.position();
        !position.in_check() && exchange_value(position, mv) < 0 && !is_en_prise(position, mv.from)
    }

    /// Whether such a gift is more than a pawn, and all other moves lose as much or are mated.
    fn is_needed(&mut self, gift: Move) -> bool {
        let (cost, mut others) = (-exchange_value(self.position(), gift), self.position().legal_moves());
        others.retain(|&mv| !self.is_voluntary(mv));
        if cost <= 1 {
            return false;
        }
        let Some(line) = self.prover.best_of(&self.game, &others) else { return true };
        let is_mated = line.score.mate_in().is_some_and(i32::is_negative);
        self.parries_mate |= is_mated && self.moves.len() <= 2;
        is_mated || self.most_kept(&line.pv) >= self.gain() + cost
    }

    /// Whether the winner gives material back by choice with its next move, and the score shows all of the gain.
    fn is_invested(&self, line: &PvLine) -> bool {
        let ([defence, next, ..], false) = (&line.pv[..], self.is_winners_turn()) else { return false };
        let position = self.position().after(*defence);
        let is_free = !position.in_check() && immediate_gain(self.position(), *defence) == 0;
        let lead = (self.start + self.gain()).max(self.gain());
        is_free && exchange_value(&position, *next) < 0 && -capped(line) >= 100 * lead + 200
    }

    /// Whether something has just been taken, the exchange is over, and no good defence gets much of it back.
    fn is_won(&self, lines: &[PvLine], next: Move) -> bool {
        let (gain, plies) = (self.gain(), self.moves.len());
        let before = &self.game.positions()[self.game.moves().len() - 1];
        let last = self.moves[plies - 1];
        let goes_on = next.to == last.to
            || (self.is_winners_turn()
                && self.position().in_check()
                && immediate_gain(self.position(), next) > 0);
        // A few pawns that go back do not undo a piece won.
        let slack = 2 * gain / 5;
        let holds = |line: &PvLine| {
            let is_mated = !self.is_winners_turn() && line.score.mate_in().is_some_and(i32::is_negative);
            is_mated
                || self.is_invested(line)
                || (self.kept(&line.pv, 1) >= gain - slack && self.kept(&line.pv, 3) >= gain - gain / 2)
        };
        let own_plies = plies - usize::from(before.side_to_move() == self.winner && plies.is_multiple_of(2));
        let is_far_pawn = gain == 1
            && before.captured_by(last) == Some(Piece::Pawn)
            && self.has_quiet_move
            && own_plies > MAX_PLIES_FOR_A_PAWN;
        let is_forced = self.floor >= gain - slack && gain > 2 * self.given;
        gain > 0
            && immediate_gain(before, last) > 0
            && !goes_on
            && !is_far_pawn
            && is_forced
            && lines.iter().all(holds)
    }
}

/// The margin grows with the score, since a pawn more or less then changes little.
pub fn is_about_as_good(line: &PvLine, best: &PvLine) -> bool {
    capped(line) >= capped(best) - 50 - capped(best).abs() / 12
}
