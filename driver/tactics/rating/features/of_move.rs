//! What can be said of any legal move.

use cozy_chess::{get_between_rays, get_king_moves};
use lucena::{BitBoard, Piece, Square};

use super::{DISTANCES, FEW, Feature, GAINS, SEVERAL, WORTHS, YES_OR_NO, features};
use crate::tactics::material::{self, distance, value_on};
use crate::tactics::rating::scene::{Choice, endangered, worth};

const SHORTFALLS: &[i8] = &[0, 1, 2, 3, 5, 9, 15, 60];
const THREATS: &[i8] = &[0, 1, 3, 5, 9, 15, 60];

features! { Choice;
    pawn, YES_OR_NO, "a pawn moves", |it| it.ply.piece() == Piece::Pawn;
    knight, YES_OR_NO, "a knight moves", |it| it.ply.piece() == Piece::Knight;
    bishop, YES_OR_NO, "a bishop moves", |it| it.ply.piece() == Piece::Bishop;
    queen, YES_OR_NO, "the queen moves", |it| it.ply.piece() == Piece::Queen;
    king, YES_OR_NO, "the king moves", |it| it.ply.piece() == Piece::King;
    checks, &[0, 1, 2], "checks that it gives", |it| it.ply.after.board().checkers().len();
    safe_check, YES_OR_NO, "it checks from a safe square", |it| it.ply.gives_check() && it.candidate.exchange >= 0;
    capturing_check, YES_OR_NO, "it captures with check", |it| it.ply.gives_check() && it.ply.captured().is_some();
    mates, YES_OR_NO, "it mates", |it| it.ply.after.is_checkmate();
    answers_to_check, SEVERAL, "legal answers to its check", |it| answers_to_check(it);
    takes, WORTHS, "worth of what it takes", |it| worth(it.ply.captured());
    takes_last_mover, YES_OR_NO, "it takes the man that just moved", |it| it.ply.to() == it.step.provocation().to();
    recaptures, YES_OR_NO, "it takes back",
        |it| it.ply.to() == it.step.provocation().to() && it.step.provocation().captured().is_some();
    promotes, WORTHS, "worth of what it promotes to", |it| worth(it.ply.mv.promotion);
    exchange, &[-9, -5, -3, -2, -1, 0, 1, 2, 3, 5, 9], "pawns won in the exchange on its square", |it| it.candidate.exchange;
    can_be_taken, WORTHS, "worth of the man, if it lands under attack", |it| worth_exposed(it);
    gain_at_a_glance, GAINS, "pawns won once all captures are played out", |it| it.candidate.at_a_glance;
    gain_after_reply, GAINS, "pawns won against the best reply", |it| it.candidate.after_reply;
    shortfall_at_a_glance, SHORTFALLS, "pawns by which another move looks better at a glance",
        |it| it.step.best_at_a_glance - it.candidate.at_a_glance;
    shortfall_after_reply, SHORTFALLS, "pawns by which another move looks better a reply later",
        |it| it.step.best_after_reply - it.candidate.after_reply;
    lead_after_reply, GAINS, "lead in pawns that it leaves against the best reply",
        |it| it.candidate.after_reply + material::lead(it.step.board(), it.ply.mover());
    threat, THREATS, "pawns that it threatens to win", |it| it.candidate.threat;
    safe_threat, THREATS, "pawns that it threatens to win at no risk",
        |it| if it.candidate.at_a_glance >= 0 { it.candidate.threat } else { 0 };
    targets, FEW, "enemy men, the king too, that it attacks with profit", |it| targets(it).len();
    best_target, WORTHS, "worth of the best man that it attacks with profit", |it| dearest(it, targets(it));
    uncovers, &[0, 1, 3, 5, 9, 60], "worth of the man on which it uncovers an attack", |it| uncovered(it);
    lines_up, WORTHS, "worth of a man that it pins or skewers", |it| lined_up(it);
    rescues, WORTHS, "worth of the man, if it was in danger",
        |it| dearest_before(it, it.step.endangered & it.ply.mv.from.bitboard());
    leaves_hanging, WORTHS, "worth of another man that it leaves in danger",
        |it| dearest(it, endangered(it.ply.after, it.ply.mover()) - it.ply.to().bitboard());
    advance, &[-4, -1, 0, 1, 2, 4, 7], "ranks that it goes forward", |it| rank(it, it.ply.to()) - rank(it, it.ply.mv.from);
    squares_travelled, DISTANCES, "squares that it travels", |it| distance(it.ply.mv.from, it.ply.to());
    rank, &[1, 2, 4, 6, 7, 8], "rank that it lands on", |it| rank(it, it.ply.to());
    pawn_rank, &[0, 3, 5, 6, 7, 8], "rank that a pawn lands on",
        |it| if it.ply.piece() == Piece::Pawn { rank(it, it.ply.to()) } else { 0 };
    passed_pawn, YES_OR_NO, "the pawn that moves is passed", |it| is_passed(it);
    edge_distance, FEW, "files between it and the edge", |it| (it.ply.to().file() as i32).min(7 - it.ply.to().file() as i32);
    king_distance, DISTANCES, "its distance from the enemy king", |it| distance(it.ply.to(), enemy_king(it));
    king_approach, &[-3, -1, 0, 1, 3, 6], "steps by which it nears the enemy king",
        |it| distance(it.ply.mv.from, enemy_king(it)) - distance(it.ply.to(), enemy_king(it));
    king_squares, &[0, 1, 2, 4], "squares by the enemy king that it attacks",
        |it| (it.ply.after.attacks_from(it.ply.to()) & get_king_moves(enemy_king(it))).len();
    last_move_distance, &[0, 1, 2, 4, 7], "its distance from the man that just moved",
        |it| distance(it.ply.to(), it.step.provocation().to());
    same_man, YES_OR_NO, "the solver moves the same man again",
        |it| it.step.previous().is_some_and(|previous| previous.to() == it.ply.mv.from);
    newly_possible, YES_OR_NO, "it was not possible a move ago", |it| !was_possible(it);
    square_abandoned, YES_OR_NO, "the man that just moved used to guard its square", |it| square_abandoned(it);
    supporters, FEW, "own men that guard its square", |it| it.ply.after.attackers(it.ply.to(), it.ply.mover()).len();
    false_guard, YES_OR_NO, "its square looks guarded, but the guard may not take", |it| has_false_guard(it);
    pawn_approach, &[-1, 0, 1], "steps by which the king nears the closest enemy pawn", |it| pawn_approach(it);
}

fn enemy_king(it: &Choice) -> Square {
    it.step.board().king(!it.ply.mover())
}

/// From 1, on the mover's side.
fn rank(it: &Choice, square: Square) -> i32 {
    square.rank().relative_to(it.ply.mover()) as i32 + 1
}

fn answers_to_check(it: &Choice) -> usize {
    if it.ply.gives_check() { it.ply.after.legal_moves().len() } else { 0 }
}

fn takers(it: &Choice) -> BitBoard {
    it.ply.after.attackers(it.ply.to(), !it.ply.mover())
}

fn worth_exposed(it: &Choice) -> i32 {
    if takers(it).is_empty() || has_false_guard(it) { 0 } else { worth(Some(it.ply.piece())) }
}

fn has_false_guard(it: &Choice) -> bool {
    let board = it.ply.after.board();
    let guards = takers(it) - board.pieces(Piece::King);
    !guards.is_empty() && !board.generate_moves_for(guards, |moves| moves.to.has(it.ply.to()))
}

/// The worth of the best man but the king among those on `squares` after the move.
fn dearest(it: &Choice, squares: BitBoard) -> i32 {
    let board = it.ply.after.board();
    (squares - board.pieces(Piece::King)).into_iter().map(|square| value_on(board, square)).max().unwrap_or(0)
}

fn dearest_before(it: &Choice, squares: BitBoard) -> i32 {
    squares.into_iter().map(|square| value_on(it.step.board(), square)).max().unwrap_or(0)
}

fn targets(it: &Choice) -> BitBoard {
    let (after, board) = (it.ply.after, it.ply.after.board());
    let attacked = after.attacks_from(it.ply.to()) & board.colors(!it.ply.mover());
    let pays = |&target: &Square| {
        value_on(board, target) > value_on(board, it.ply.to())
            || after.attackers(target, !it.ply.mover()).is_empty()
    };
    attacked.into_iter().filter(pays).collect()
}

fn uncovered(it: &Choice) -> i32 {
    let (before, after, us) = (it.ply.before, it.ply.after, it.ply.mover());
    let behind = material::aimed_at(before.board(), it.ply.mv.from, us).into_iter();
    let opened = behind
        .flat_map(|man| (after.attacks_from(man) - before.attacks_from(man)) & after.board().colors(!us));
    opened.map(|target| value_on(after.board(), target)).max().unwrap_or(0)
}

/// Of two enemy men in a row on a line of the man that moved, the lesser.
fn lined_up(it: &Choice) -> i32 {
    let (board, us, to) = (it.ply.after.board(), it.ply.mover(), it.ply.to());
    let enemies = board.colors(!us) - board.pieces(Piece::Pawn);
    let aimed_at = enemies.into_iter().filter(|&far| material::aimed_at(board, far, us).has(to));
    let pairs = aimed_at.filter_map(|far| {
        let between = get_between_rays(to, far) & board.occupied();
        let near = between.next_square().filter(|&near| between.len() == 1 && enemies.has(near))?;
        Some(value_on(board, near).min(value_on(board, far)))
    });
    pairs.max().unwrap_or(0)
}

fn is_passed(it: &Choice) -> bool {
    let (to, mut pawns) =
        (it.ply.to(), it.ply.after.board().colored_pieces(!it.ply.mover(), Piece::Pawn).into_iter());
    it.ply.piece() == Piece::Pawn
        && pawns
            .all(|pawn| (pawn.file() as i32 - to.file() as i32).abs() > 1 || rank(it, pawn) <= rank(it, to))
}

fn was_possible(it: &Choice) -> bool {
    match it.step.previous() {
        Some(previous) => previous.before.is_legal(it.ply.mv),
        None => {
            it.step.provocation().before.board().null_move().is_some_and(|board| board.is_legal(it.ply.mv))
        }
    }
}

fn square_abandoned(it: &Choice) -> bool {
    let last = it.step.provocation();
    last.before.attacks_from(last.mv.from).has(it.ply.to())
        && !takers(it).has(last.to())
        && last.to() != it.ply.to()
}

fn pawn_approach(it: &Choice) -> i32 {
    let pawns = it.step.board().colored_pieces(!it.ply.mover(), Piece::Pawn);
    let nearest = |from| pawns.into_iter().map(|pawn| distance(from, pawn)).min().unwrap_or(0);
    if it.ply.piece() == Piece::King { nearest(it.ply.mv.from) - nearest(it.ply.to()) } else { 0 }
}
