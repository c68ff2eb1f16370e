//! The checks on reasons of position: the move brings the fact about, and the weights give it credit.

use lucena::exchange::{exchange_value, immediate_gain};
use lucena::measures::{distance, lead};
use lucena::{Game, Move, Piece, Position};

use super::prover::{Prover, Study, capped};
use crate::explain::board::{can_attack_king, is_pawn_ending, is_shut_in};
use crate::explain::breakdown::{Breakdown, Subject, TermEvaluator, sign};
use crate::explain::claims::{Change, Checked, Claim, Feature, break_target};
use crate::weights::{Term, Theme};

/// A fact is dropped if its theme moves this far the other way. Short of that, it is worth enough to be told of one
/// of two good moves.
const MAX_SETBACK: i32 = 8;
const MIN_WORTH: i32 = 4;
/// An attack on the king must grow by this much.
const MIN_ATTACK: i32 = 20;
/// What a fact that no term scores is taken to be worth: one of technique, and one that decides games.
pub(super) const USEFUL: i32 = 25;
pub(super) const DECISIVE: i32 = 300;

/// The facts that a move brings about, good and bad, the most telling first.
pub fn features(evaluator: &TermEvaluator, study: &Study) -> Vec<Checked> {
    let line = study.first_plies(usize::MAX);
    let Some(plies) = plies_of_exchange(&line) else { return Vec::new() };
    let change = Change { line: &line, plies };
    let ends = [change.before(), change.after()].map(|it| evaluator.evaluate_without_tempo(it));
    let later = evaluator.evaluate_without_tempo(change.later());
    let mut proposals = change.proposals();
    // Where material changes hands, a weak pawn or a passed one comes second to that.
    let [then, now] = change.boards().map(|board| lead(board, change.mover()));
    proposals.retain(|it| (now >= then && now != then + 1) || it.name_and_theme().1 == Theme::KingSafety);

    let check = |feature: Feature| {
        let worth = worth_of(feature, &change, &ends[0], &ends[1])
            .filter(|&worth| worth > -MAX_SETBACK)?
            .max(MIN_WORTH);
        // An open king or a passed pawn shows its worth a few moves on.
        let grows = matches!(feature.name_and_theme().1, Theme::KingSafety | Theme::PassedPawns)
            && feature != Feature::Castles;
        let worth = worth.max(worth_of(feature, &change, &ends[0], &later).filter(|_| grows).unwrap_or(0));
        let plies = if matches!(feature, Feature::DrivesKing { .. }) { 2 } else { plies };
        Some(Checked { claim: Claim::Feature(feature), line: study.first_plies(plies), worth })
    };
    users_terms(&change, &ends).chain(proposals).filter_map(check).collect()
}

/// How many plies a move takes with the captures that it forces on its square. `None` if that is over three.
fn plies_of_exchange(line: &Game) -> Option<usize> {
    let mv = line.moves()[0];
    if line.start().captured_by(mv).is_none() {
        return Some(1);
    }
    let plies = line.moves().iter().take_while(|next| next.to == mv.to).count();
    if plies <= 3 { Some(plies) } else { None }
}

fn worth_of(feature: Feature, change: &Change, before: &Breakdown, after: &Breakdown) -> Option<i32> {
    let (us, (_, theme)) = (change.mover(), feature.name_and_theme());
    let direction = sign(us) * if feature.is_good() { 1.0 } else { -1.0 };
    let of_row = |subject| (direction * (after.row(subject).score - before.row(subject).score)) as i32;
    let of_theme = (direction * (after.theme_score(theme) - before.theme_score(theme))) as i32;
    let is_alone = is_pawn_ending(change.after().board());
    Some(match feature {
        Feature::Traps(square) if stays_trapped(change, square) => DECISIVE,
        Feature::Traps(_) => return None,
        Feature::CatchesPawn(_) => DECISIVE,
        Feature::KingHeadsFor(_) if is_alone => DECISIVE,
        Feature::RemovesGuard { .. } | Feature::Break(_) | Feature::TradesQueensAhead => USEFUL,
        Feature::CutsOffKing | Feature::KingHeadsFor(_) => 2 * USEFUL,
        Feature::Castles => of_theme.max(0),
        Feature::Trades => 0,
        // Many moves do as much, so it cannot be what a serious mistake lacks.
        _ if feature == Feature::Develops || feature.is_commonplace() && !is_alone => of_theme.min(USEFUL),
        Feature::DrivesKing { .. } => {
            // The king's move is part of it.
            2 * USEFUL + of_theme.max(0)
        }
        Feature::JoinsAttack(_) if of_row(Subject::KingDanger) < MIN_ATTACK => return None,
        Feature::WinsBishopPair | Feature::GivesUpBishopPair => of_row(Subject::Term(Term::BishopPair)),
        Feature::UsersTerm { term, .. } => of_row(Subject::Term(term)),
        _ => of_theme,
    })
}

/// Whether the line leaves the piece shut in for two moves at least, or takes it.
fn stays_trapped(change: &Change, square: lucena::Square) -> bool {
    let mut at = square;
    for (position, mv) in change.line.positions()[2..].iter().zip(&change.line.moves()[1..]).take(4) {
        match (mv.from == at, mv.to == at) {
            (true, _) if !is_shut_in(position, mv.to) => return false,
            (true, _) => at = mv.to,
            (_, true) => return true,
            _ => {}
        }
    }
    true
}

/// The user's terms that newly count the square moved to, for the mover.
fn users_terms(change: &Change, [before, after]: &[Breakdown; 2]) -> impl Iterator<Item = Feature> + use<> {
    let (us, to) = (change.mover(), change.before().landing_square(change.mv()));
    let gained = after.ranked().into_iter().filter_map(|row| {
        let Subject::Term(term) = row.subject else { return None };
        let old = before.row(row.subject);
        let grows = row.counts[us as usize] > old.counts[us as usize];
        let squares = row.squares[us as usize] - old.squares[us as usize];
        let is_good = sign(us) * (row.score - old.score) > 0.0;
        let feature = Feature::UsersTerm { term, squares: squares & to.bitboard(), is_good };
        if term.is_custom() && grows && squares.has(to) { Some(feature) } else { None }
    });
    gained.collect::<Vec<_>>().into_iter()
}

/// A pawn's advance that the move supports: it is bad now, and as good as any move after this one and a pass.
pub fn prepares(prover: &mut Prover, study: &Study) -> Option<Checked> {
    const BAD_NOW: i32 = 30;
    const GOOD_THEN: i32 = 40;
    let (before, mv) = (study.position(), study.mv());
    let passed = Game::new(before.after(mv).after_null_move().filter(|_| immediate_gain(before, mv) == 0)?);
    let (after, us) = (passed.position(), before.side_to_move());
    let is_supported = |next: &Move| {
        let is_push =
            after.board().piece_on(next.from) == Some(Piece::Pawn) && next.from.file() == next.to.file();
        is_push
            && before.is_legal(*next)
            && break_target(after.board(), us, next.to).is_some()
            && after.attacks_from(mv.to).has(next.to)
            && exchange_value(before, *next) < 0
            && exchange_value(after, *next) >= 0
    };
    let pushes: Vec<Move> = after.legal_moves().into_iter().filter(is_supported).collect();
    prover.forget();
    let then = prover.best_of(&passed, &pushes)?;
    let now = prover.best_of(&study.game, &then.pv[..1])?;
    let holds = capped(&now) <= study.score() - BAD_NOW && capped(&then) >= study.score() - GOOD_THEN;
    let checked = Checked { claim: Claim::Prepares(then.pv[0]), line: study.first_plies(1), worth: USEFUL };
    if holds { Some(checked) } else { None }
}

/// A piece given up beside the enemy king: if it is taken, checks follow, and the search likes that no less.
pub fn offer_for_attack(prover: &mut Prover, study: &Study) -> Option<Checked> {
    let (position, mv, us) = (study.position(), study.mv(), study.position().side_to_move());
    let is_near = distance(mv.to, position.board().king(!us)) <= 2;
    let is_piece = position.board().piece_on(mv.from) != Some(Piece::Pawn);
    if !(exchange_value(position, mv) < 0
        && is_near
        && is_piece
        && can_attack_king(position.board(), us)
        && study.score() > 0)
    {
        return None;
    }
    let played = study.played();
    let mut captures = played.position().legal_moves();
    captures.retain(|capture| capture.to == mv.to);
    prover.forget();
    let accepted = prover.best_of(&played, &captures)?;
    let line = Game::of(position, &[&[mv], &accepted.pv[..]].concat());
    let is_check = |it: &&Position| it.in_check() && it.side_to_move() != us;
    let checks = line.positions().iter().take(8).skip(2).filter(is_check).count();
    let own_moves = line.positions().iter().zip(line.moves()).step_by(2).skip(1).take(2);
    // What the defender gives up to stop the attack, by taking a second piece, is won by the attack.
    let desperate = line.positions().iter().zip(line.moves()).nth(3);
    let desperate = desperate.filter(|(it, mv)| it.captured_by(**mv).is_some()).map(|(_, mv)| mv.to);
    let is_regained = own_moves
        .filter(|(_, own)| own.to == mv.to || Some(own.to) != desperate)
        .any(|(it, &own)| it.captured_by(own).is_some_and(|taken| taken != Piece::Pawn));
    if checks == 0 || is_regained || -capped(&accepted) <= 0 || line.moves().len() < 3 {
        return None;
    }
    let line = Game::of(position, &line.moves()[..3]);
    Some(Checked { claim: Claim::OffersForAttack, line, worth: DECISIVE })
}
