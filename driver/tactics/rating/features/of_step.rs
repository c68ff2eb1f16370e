//! The features of one step of the solution: the alternatives, and how the right move pays off.

use lucena::exchange::exchange_value;
use lucena::measures::{self, distance};
use lucena::tactics::Ply;
use lucena::{Move, Position};

use super::{DISTANCES, FEW, Feature, GAINS, MANY, PIECE_VALUES, SEVERAL, YES_OR_NO, features};
use crate::tactics::rating::material_search::{self, Horizon};
use crate::tactics::rating::step::{Candidate, SolutionStep, en_prise, gain, value_of};

features! { SolutionStep;
    moves_before, &[0, 1, 2, 3, 6], "moves that the solver has made", |it| it.number;
    moves_after, &[0, 1, 2, 3, 6], "moves still to find after this one", |it| moves_after(it);
    moves_to_mate, &[0, 1, 2, 3, 4, 6], "moves to mate, if it ends in mate",
        |it| if it.puzzle.ends_in_mate() { moves_after(it) + 1 } else { 0 };
    quiet_moves_after, FEW, "later moves that neither check nor capture", |it| later(it).filter(|&ply| is_quiet(ply)).count();
    checks_after, FEW, "later moves that check", |it| later(it).filter(Ply::gives_check).count();
    sacrifices_after, FEW, "later moves that give up material",
        |it| later(it).filter(|ply| exchange_value(ply.before, ply.mv) < 0).count();
    other_moves, MANY, "other legal moves", |it| it.wrong_moves().len();
    other_checks, SEVERAL, "checks that fail", |it| count_wrong(it, |wrong| wrong.after.in_check());
    other_safe_checks, SEVERAL, "safe checks that fail", |it| count_wrong(it, |wrong| wrong.after.in_check() && wrong.exchange >= 0);
    other_captures, SEVERAL, "captures that fail", |it| count_wrong(it, |wrong| it.ply().before.captured_by(wrong.mv).is_some());
    other_ways_there, FEW, "other pieces that can go to the same square", |it| count_wrong(it, |wrong| wrong.mv.to == it.ply().mv.to);
    other_checks_by_man, FEW, "other checks by the same piece",
        |it| count_wrong(it, |wrong| wrong.mv.from == it.ply().mv.from && wrong.after.in_check());
    plausible_at_a_glance, MANY, "other moves within two pawns of the best after captures",
        |it| count_wrong(it, |wrong| wrong.after_captures > it.best_after_captures - 2);
    plausible_after_reply, MANY, "other moves within two pawns of the best a reply later",
        |it| count_wrong(it, |wrong| wrong.after_reply > it.best_after_reply - 2);
    margin_at_a_glance, GAINS, "pawns by which it beats every other move after captures",
        |it| it.right().after_captures - best_wrong(it, |wrong| wrong.after_captures);
    margin_after_reply, GAINS, "pawns by which it beats every other move a reply later",
        |it| it.right().after_reply - best_wrong(it, |wrong| wrong.after_reply);
    bait, GAINS, "pawns that the best wrong move seems to win", |it| best_wrong(it, |wrong| wrong.after_captures);
    gain_by_checks, GAINS, "pawns that it wins in a search of checks",
        |it| gain(it.ply().before, it.ply().after, Horizon::ONE_PLY_AND_CHECKS);
    gain_in_depth, GAINS, "pawns that it wins in a search two moves deep",
        |it| gain(it.ply().before, it.ply().after, Horizon::THREE_PLIES);
    gain_to_come, GAINS, "pawns won from here to the end", |it| lead(it, it.puzzle.line().position()) - lead(it, it.ply().before);
    lead, GAINS, "the solver's lead in pawns", |it| lead(it, it.ply().before);
    in_check, YES_OR_NO, "the solver is in check", |it| it.ply().before.in_check();
    danger, &[0, 1, 3, 5, 9, 15, 60], "pawns that the opponent threatens to win", |it| it.danger;
    own_men_hanging, FEW, "the solver's pieces en prise", |it| it.en_prise.len();
    enemy_men_hanging, FEW, "the opponent's pieces en prise", |it| en_prise(it.ply().before, !it.puzzle.solver()).len();
    just_lost, PIECE_VALUES, "value of what the opponent just took", |it| value_of(it.last_move().captured());
    replies, MANY, "legal replies", |it| it.ply().after.legal_moves().len();
    defences_at_a_glance, MANY, "replies that no capture punishes", |it| defences(it, Horizon::CAPTURES);
    defences_to_checks, MANY, "replies that no series of checks punishes", |it| defences(it, Horizon::THREE_CHECKS);
    forcing_replies, SEVERAL, "replies that check or win material", |it| forcing_replies(it);
    false_wins, SEVERAL, "wrong moves that seem to win two pawns a reply later",
        |it| count_wrong(it, |wrong| wrong.after_reply >= 2);
    lasting_bait, GAINS, "pawns that the best wrong move wins in a search of checks", |it| best_wrong_gain_by_checks(it);
    reply_shortfall, GAINS, "pawns by which another reply looks better after captures", |it| reply_shortfall(it);
    reply_takes, PIECE_VALUES, "value of what the reply takes", |it| it.continuation().map_or(0, |(reply, _)| value_of(reply.captured()));
    reply_checks, YES_OR_NO, "the reply is a check", |it| it.continuation().is_some_and(|(reply, _)| reply.gives_check());
    reply_gives_up, PIECE_VALUES, "pawns that the reply gives up, to avoid worse",
        |it| it.continuation().map_or(0, |(reply, _)| -exchange_value(reply.before, reply.mv).min(0));
    declined_gain, &[0, 1, 3, 5, 9], "pawns that the reply could seem to win and does not", |it| declined_gain(it);
    next_by_same_man, YES_OR_NO, "the same piece moves next", |it| it.continuation().is_some_and(|(_, next)| next.mv.from == it.ply().to());
    next_distance, &[0, 1, 2, 4, 7], "squares between this move and the next",
        |it| it.continuation().map_or(0, |(_, next)| distance(next.to(), it.ply().to()));
    next_takes, PIECE_VALUES, "value of what the next move takes", |it| it.continuation().map_or(0, |(_, next)| value_of(next.captured()));
    next_already_possible, YES_OR_NO, "the next move could be played first",
        |it| it.continuation().is_some_and(|(_, next)| it.ply().before.is_legal(next.mv));
    start_king_distance, DISTANCES, "distance of the piece to move from the enemy king",
        |it| distance(it.ply().mv.from, it.board().king(!it.puzzle.solver()));
    quiet_in_ending, YES_OR_NO, "a quiet move with at most two pieces left, kings and pawns aside",
        |it| is_quiet(it.ply()) && measures::pieces(it.board()).len() <= 2;
    quiet_last_move, YES_OR_NO, "the last move is quiet", |it| is_quiet(it.ply()) && moves_after(it) == 0;
    first_move_takes, PIECE_VALUES, "value of what the first move takes", |it| if it.number == 0 { value_of(it.ply().captured()) } else { 0 };
    first_move_checks, YES_OR_NO, "the first move checks", |it| it.number == 0 && it.ply().gives_check();
    first_move_gives_up, PIECE_VALUES, "pawns that the first move gives up", |it| if it.number == 0 { -it.right().exchange.min(0) } else { 0 };
}

fn moves_after(step: &SolutionStep) -> usize {
    step.puzzle.length() - step.number - 1
}

fn later<'a>(step: &SolutionStep<'a>) -> impl Iterator<Item = Ply<'a>> {
    step.puzzle.solver_moves().skip(step.number + 1)
}

fn is_quiet(ply: Ply) -> bool {
    !ply.gives_check() && ply.captured().is_none() && ply.mv.promotion.is_none()
}

fn lead(step: &SolutionStep, position: &Position) -> i32 {
    measures::lead(position.board(), step.puzzle.solver())
}

fn count_wrong(step: &SolutionStep, counts: impl Fn(&Candidate) -> bool) -> usize {
    step.wrong_moves().iter().filter(|wrong| counts(wrong)).count()
}

fn best_wrong(step: &SolutionStep, gain: fn(&Candidate) -> i32) -> i32 {
    step.wrong_moves().iter().map(gain).max().unwrap_or(-material_search::MATE)
}

/// Each reply that the solver cannot punish at once is a line to calculate.
fn defences(step: &SolutionStep, horizon: Horizon) -> usize {
    let after = step.ply().after;
    let wanted = (lead(step, step.ply().before) + 2).max(1);
    let holds = |&reply: &Move| !material_search::can_force(after.after(reply).board(), horizon, wanted);
    after.legal_moves().into_iter().filter(holds).count()
}

fn forcing_replies(step: &SolutionStep) -> usize {
    let after = step.ply().after;
    let is_forcing = |&reply: &Move| after.after(reply).in_check() || exchange_value(after, reply) > 0;
    after.legal_moves().into_iter().filter(is_forcing).count()
}

fn best_wrong_gain_by_checks(step: &SolutionStep) -> i32 {
    let best = step.wrong_moves().iter().max_by_key(|wrong| (wrong.after_reply, wrong.threat));
    best.map_or(-material_search::MATE, |wrong| {
        gain(step.ply().before, &wrong.after, Horizon::ONE_PLY_AND_CHECKS)
    })
}

/// A reply that looks worse than another shows that the other has a refutation, which must be seen too.
fn reply_shortfall(step: &SolutionStep) -> i32 {
    step.continuation().map_or(0, |(reply, _)| {
        material_search::forced_lead(reply.before.board(), Horizon::CAPTURES)
            + material_search::forced_lead(reply.after.board(), Horizon::CAPTURES)
    })
}

/// A capture that the defender declines is a side line that the solver has to see too.
fn declined_gain(step: &SolutionStep) -> i32 {
    step.continuation().map_or(0, |(reply, _)| {
        let exchange = |mv| exchange_value(reply.before, mv).max(0);
        reply.before.legal_moves().into_iter().map(exchange).max().unwrap_or(0) - exchange(reply.mv)
    })
}
