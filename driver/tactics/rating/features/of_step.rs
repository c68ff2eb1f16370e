//! What can be said of one step of the solution: the choice on offer, and how the right move pays off.

use lucena::{Move, Position};

use super::{DISTANCES, FEW, Feature, GAINS, MANY, SEVERAL, WORTHS, YES_OR_NO, features};
use crate::tactics::material::{self, distance};
use crate::tactics::puzzle::Ply;
use crate::tactics::rating::lookahead::{self, Sight};
use crate::tactics::rating::scene::{Candidate, Step, endangered, gain, worth};

features! { Step;
    moves_before, &[0, 1, 2, 3, 6], "moves that the solver has made", |it| it.number;
    moves_after, &[0, 1, 2, 3, 6], "moves still to find after this one", |it| moves_after(it);
    moves_to_mate, &[0, 1, 2, 3, 4, 6], "moves to mate, if it ends in mate",
        |it| if it.puzzle.ends_in_mate() { moves_after(it) + 1 } else { 0 };
    quiet_moves_after, FEW, "later moves that neither check nor capture", |it| later(it).filter(|&ply| is_quiet(ply)).count();
    checks_after, FEW, "later moves that check", |it| later(it).filter(Ply::gives_check).count();
    sacrifices_after, FEW, "later moves that give up material",
        |it| later(it).filter(|ply| lookahead::exchange(ply.before, ply.mv) < 0).count();
    other_moves, MANY, "other legal moves", |it| it.rivals().len();
    other_checks, SEVERAL, "checks that fail", |it| rivals(it, |rival| rival.after.in_check());
    other_safe_checks, SEVERAL, "safe checks that fail", |it| rivals(it, |rival| rival.after.in_check() && rival.exchange >= 0);
    other_captures, SEVERAL, "captures that fail", |it| rivals(it, |rival| it.ply().before.captured_by(rival.mv).is_some());
    other_ways_there, FEW, "other men that can go to the same square", |it| rivals(it, |rival| rival.mv.to == it.ply().mv.to);
    other_checks_by_man, FEW, "other checks by the same man",
        |it| rivals(it, |rival| rival.mv.from == it.ply().mv.from && rival.after.in_check());
    plausible_at_a_glance, MANY, "other moves within two pawns of the best at a glance",
        |it| rivals(it, |rival| rival.at_a_glance > it.best_at_a_glance - 2);
    plausible_after_reply, MANY, "other moves within two pawns of the best a reply later",
        |it| rivals(it, |rival| rival.after_reply > it.best_after_reply - 2);
    margin_at_a_glance, GAINS, "pawns by which it beats every other move at a glance",
        |it| it.right().at_a_glance - best_rival(it, |rival| rival.at_a_glance);
    margin_after_reply, GAINS, "pawns by which it beats every other move a reply later",
        |it| it.right().after_reply - best_rival(it, |rival| rival.after_reply);
    bait, GAINS, "pawns that the best wrong move seems to win", |it| best_rival(it, |rival| rival.at_a_glance);
    gain_by_checks, GAINS, "pawns that it is seen to win by following checks",
        |it| gain(it.ply().before, it.ply().after, Sight::FORCING);
    gain_in_depth, GAINS, "pawns that it is seen to win two moves deep",
        |it| gain(it.ply().before, it.ply().after, Sight::DEEP);
    gain_to_come, GAINS, "pawns won from here to the end", |it| lead(it, it.puzzle.line().position()) - lead(it, it.ply().before);
    lead, GAINS, "the solver's lead in pawns", |it| lead(it, it.ply().before);
    in_check, YES_OR_NO, "the solver is in check", |it| it.ply().before.in_check();
    danger, &[0, 1, 3, 5, 9, 15, 60], "pawns that the opponent threatens to win", |it| it.danger;
    own_men_hanging, FEW, "the solver's men in danger", |it| it.endangered.len();
    enemy_men_hanging, FEW, "the opponent's men in danger", |it| endangered(it.ply().before, !it.puzzle.solver()).len();
    just_lost, WORTHS, "worth of what the opponent just took", |it| worth(it.provocation().captured());
    replies, MANY, "legal replies", |it| it.ply().after.legal_moves().len();
    defences_at_a_glance, MANY, "replies that no capture punishes", |it| defences(it, Sight::GLANCE);
    defences_to_checks, MANY, "replies that no series of checks punishes", |it| defences(it, Sight::CHECKS);
    forcing_replies, SEVERAL, "replies that check or win material", |it| forcing_replies(it);
    false_wins, SEVERAL, "wrong moves that seem to win two pawns a reply later",
        |it| rivals(it, |rival| rival.after_reply >= 2);
    lasting_bait, GAINS, "pawns that the best wrong move wins by following checks", |it| lasting_bait(it);
    reply_shortfall, GAINS, "pawns by which another reply looks better at a glance", |it| reply_shortfall(it);
    reply_takes, WORTHS, "worth of what the reply takes", |it| it.sequel().map_or(0, |(reply, _)| worth(reply.captured()));
    reply_checks, YES_OR_NO, "the reply is a check", |it| it.sequel().is_some_and(|(reply, _)| reply.gives_check());
    reply_gives_up, WORTHS, "pawns that the reply gives up, to avoid worse",
        |it| it.sequel().map_or(0, |(reply, _)| -lookahead::exchange(reply.before, reply.mv).min(0));
    declined_gain, &[0, 1, 3, 5, 9], "pawns that the reply could seem to win and does not", |it| declined_gain(it);
    next_by_same_man, YES_OR_NO, "the same man moves next", |it| it.sequel().is_some_and(|(_, next)| next.mv.from == it.ply().to());
    next_distance, &[0, 1, 2, 4, 7], "squares between this move and the next",
        |it| it.sequel().map_or(0, |(_, next)| distance(next.to(), it.ply().to()));
    next_takes, WORTHS, "worth of what the next move takes", |it| it.sequel().map_or(0, |(_, next)| worth(next.captured()));
    next_already_possible, YES_OR_NO, "the next move could be played first",
        |it| it.sequel().is_some_and(|(_, next)| it.ply().before.is_legal(next.mv));
    start_king_distance, DISTANCES, "distance of the man to move from the enemy king",
        |it| distance(it.ply().mv.from, it.board().king(!it.puzzle.solver()));
    quiet_in_ending, YES_OR_NO, "a quiet move with at most two pieces left",
        |it| is_quiet(it.ply()) && material::pieces(it.board()).len() <= 2;
    quiet_last_move, YES_OR_NO, "the last move is quiet", |it| is_quiet(it.ply()) && moves_after(it) == 0;
    first_move_takes, WORTHS, "worth of what the first move takes", |it| if it.number == 0 { worth(it.ply().captured()) } else { 0 };
    first_move_checks, YES_OR_NO, "the first move checks", |it| it.number == 0 && it.ply().gives_check();
    first_move_gives_up, WORTHS, "pawns that the first move gives up", |it| if it.number == 0 { -it.right().exchange.min(0) } else { 0 };
}

fn moves_after(step: &Step) -> usize {
    step.puzzle.length() - step.number - 1
}

fn later<'a>(step: &Step<'a>) -> impl Iterator<Item = Ply<'a>> {
    step.puzzle.solver_moves().skip(step.number + 1)
}

fn is_quiet(ply: Ply) -> bool {
    !ply.gives_check() && ply.captured().is_none() && ply.mv.promotion.is_none()
}

fn lead(step: &Step, position: &Position) -> i32 {
    material::lead(position.board(), step.puzzle.solver())
}

fn rivals(step: &Step, counts: impl Fn(&Candidate) -> bool) -> usize {
    step.rivals().iter().filter(|rival| counts(rival)).count()
}

fn best_rival(step: &Step, gain: fn(&Candidate) -> i32) -> i32 {
    step.rivals().iter().map(gain).max().unwrap_or(-lookahead::MATE)
}

/// Each reply that the solver cannot punish at once is a line to calculate.
fn defences(step: &Step, sight: Sight) -> usize {
    let after = step.ply().after;
    let wanted = (lead(step, step.ply().before) + 2).max(1);
    let holds = |&reply: &Move| !lookahead::reaches(after.after(reply).board(), sight, wanted);
    after.legal_moves().into_iter().filter(holds).count()
}

fn forcing_replies(step: &Step) -> usize {
    let after = step.ply().after;
    let is_forcing = |&reply: &Move| after.after(reply).in_check() || lookahead::exchange(after, reply) > 0;
    after.legal_moves().into_iter().filter(is_forcing).count()
}

fn lasting_bait(step: &Step) -> i32 {
    let best = step.rivals().iter().max_by_key(|rival| (rival.after_reply, rival.threat));
    best.map_or(-lookahead::MATE, |rival| gain(step.ply().before, &rival.after, Sight::FORCING))
}

/// A reply that looks worse than another shows that the other has a refutation, which must be seen too.
fn reply_shortfall(step: &Step) -> i32 {
    step.sequel().map_or(0, |(reply, _)| {
        lookahead::outlook(reply.before.board(), Sight::GLANCE)
            + lookahead::outlook(reply.after.board(), Sight::GLANCE)
    })
}

/// A capture that the defender declines is a side line that the solver has to see too.
fn declined_gain(step: &Step) -> i32 {
    step.sequel().map_or(0, |(reply, _)| {
        let exchange = |mv| lookahead::exchange(reply.before, mv).max(0);
        reply.before.legal_moves().into_iter().map(exchange).max().unwrap_or(0) - exchange(reply.mv)
    })
}
