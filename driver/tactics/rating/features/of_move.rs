//! The features of a legal move.

use cozy_chess::{get_between_rays, get_king_moves};
use lucena::measures::{self, distance, value_on};
use lucena::{BitBoard, Board, Piece, Square};

use super::{DISTANCES, FEW, Feature, GAINS, PIECE_VALUES, SEVERAL, YES_OR_NO, features};
use crate::tactics::rating::lines;
use crate::tactics::rating::step::{MoveContext, en_prise, value_of};

const SHORTFALLS: &[i8] = &[0, 1, 2, 3, 5, 9, 15, 60];
const THREATS: &[i8] = &[0, 1, 3, 5, 9, 15, 60];

features! { MoveContext;
    pawn, YES_OR_NO, "a pawn moves", |it| it.ply.piece() == Piece::Pawn;
    knight, YES_OR_NO, "a knight moves", |it| it.ply.piece() == Piece::Knight;
    bishop, YES_OR_NO, "a bishop moves", |it| it.ply.piece() == Piece::Bishop;
    queen, YES_OR_NO, "the queen moves", |it| it.ply.piece() == Piece::Queen;
    king, YES_OR_NO, "the king moves", |it| it.ply.piece() == Piece::King;
    checks, &[0, 1, 2], "checks that it gives", |it| it.ply.after.board().checkers().len();
    safe_check, YES_OR_NO, "it checks from a safe square", |it| it.ply.gives_check() && it.candidate.exchange >= 0;
    capturing_check, YES_OR_NO, "it captures with check", |it| it.ply.gives_check() && it.ply.captured().is_some();
    mates, YES_OR_NO, "it mates", |it| it.ply.after.is_checkmate();
    answers_to_check, SEVERAL, "legal replies to its check", |it| answers_to_check(it);
    takes, PIECE_VALUES, "value of what it takes", |it| value_of(it.ply.captured());
    takes_last_mover, YES_OR_NO, "it takes the piece that just moved", |it| it.ply.to() == it.step.last_move().to();
    recaptures, YES_OR_NO, "it recaptures",
        |it| it.ply.to() == it.step.last_move().to() && it.step.last_move().captured().is_some();
    promotes, PIECE_VALUES, "value of what it promotes to", |it| value_of(it.ply.mv.promotion);
    exchange, &[-9, -5, -3, -2, -1, 0, 1, 2, 3, 5, 9], "pawns won in the exchange on its square", |it| it.candidate.exchange;
    can_be_taken, PIECE_VALUES, "value of the piece, if it lands under attack", |it| value_exposed(it);
    gain_at_a_glance, GAINS, "pawns won once all captures are played out", |it| it.candidate.after_captures;
    gain_after_reply, GAINS, "pawns won against the best reply", |it| it.candidate.after_reply;
    shortfall_at_a_glance, SHORTFALLS, "pawns by which another move looks better after captures",
        |it| it.step.best_after_captures - it.candidate.after_captures;
    shortfall_after_reply, SHORTFALLS, "pawns by which another move looks better a reply later",
        |it| it.step.best_after_reply - it.candidate.after_reply;
    lead_after_reply, GAINS, "lead in pawns that it leaves against the best reply",
        |it| it.candidate.after_reply + measures::lead(it.step.board(), it.ply.mover());
    threat, THREATS, "pawns that it threatens to win", |it| it.candidate.threat;
    safe_threat, THREATS, "pawns that it threatens to win at no risk",
        |it| if it.candidate.after_captures >= 0 { it.candidate.threat } else { 0 };
    targets, FEW, "enemy pieces, the king too, that it attacks with profit", |it| targets(it).len();
    best_target, PIECE_VALUES, "value of the most valuable piece that it attacks with profit", |it| max_value(it.ply.after.board(), targets(it));
    uncovers, &[0, 1, 3, 5, 9, 60], "value of the piece on which it uncovers an attack", |it| uncovered(it);
    lines_up, PIECE_VALUES, "value of a piece that it pins or skewers", |it| lined_up(it);
    rescues, PIECE_VALUES, "value of the piece, if it was en prise",
        |it| max_value(it.step.board(), it.step.en_prise & it.ply.mv.from.bitboard());
    leaves_hanging, PIECE_VALUES, "value of another piece that it leaves en prise",
        |it| max_value(it.ply.after.board(), en_prise(it.ply.after, it.ply.mover()) - it.ply.to().bitboard());
    advance, &[-4, -1, 0, 1, 2, 4, 7], "ranks that it goes forward", |it| rank(it, it.ply.to()) - rank(it, it.ply.mv.from);
    squares_travelled, DISTANCES, "squares that it travels", |it| distance(it.ply.mv.from, it.ply.to());
    rank, &[1, 2, 4, 6, 7, 8], "rank that it lands on", |it| rank(it, it.ply.to());
    pawn_rank, &[0, 3, 5, 6, 7, 8], "rank that a pawn lands on",
        |it| if it.ply.piece() == Piece::Pawn { rank(it, it.ply.to()) } else { 0 };
    passed_pawn, YES_OR_NO, "the pawn that moves is passed", |it| is_passed(it);
    edge_distance, FEW, "files between it and the edge", |it| (it.ply.to().file() as i32).min(7 - it.ply.to().file() as i32);
    king_distance, DISTANCES, "its distance from the enemy king", |it| distance(it.ply.to(), enemy_king(it));
    king_approach, &[-3, -1, 0, 1, 3, 6], "squares by which it approaches the enemy king",
        |it| distance(it.ply.mv.from, enemy_king(it)) - distance(it.ply.to(), enemy_king(it));
    king_squares, &[0, 1, 2, 4], "squares next to the enemy king that it attacks",
        |it| (it.ply.after.attacks_from(it.ply.to()) & get_king_moves(enemy_king(it))).len();
    last_move_distance, &[0, 1, 2, 4, 7], "its distance from the piece that just moved",
        |it| distance(it.ply.to(), it.step.last_move().to());
    same_man, YES_OR_NO, "the solver moves the same piece again",
        |it| it.step.previous().is_some_and(|previous| previous.to() == it.ply.mv.from);
    newly_possible, YES_OR_NO, "it was not possible a move ago", |it| !was_possible(it);
    square_abandoned, YES_OR_NO, "the piece that just moved used to guard its square", |it| square_abandoned(it);
    supporters, FEW, "own pieces that guard its square", |it| it.ply.after.attackers(it.ply.to(), it.ply.mover()).len();
    false_guard, YES_OR_NO, "its square looks guarded, but the guard cannot legally capture", |it| has_false_guard(it);
    pawn_approach, &[-1, 0, 1], "squares by which the king approaches the closest enemy pawn", |it| pawn_approach(it);
}

fn enemy_king(it: &MoveContext) -> Square {
    it.step.board().king(!it.ply.mover())
}

/// From 1, on the mover's side.
fn rank(it: &MoveContext, square: Square) -> i32 {
    square.rank().relative_to(it.ply.mover()) as i32 + 1
}

fn answers_to_check(it: &MoveContext) -> usize {
    if it.ply.gives_check() { it.ply.after.legal_moves().len() } else { 0 }
}

fn attackers(it: &MoveContext) -> BitBoard {
    it.ply.after.attackers(it.ply.to(), !it.ply.mover())
}

fn value_exposed(it: &MoveContext) -> i32 {
    if attackers(it).is_empty() || has_false_guard(it) { 0 } else { value_of(Some(it.ply.piece())) }
}

fn has_false_guard(it: &MoveContext) -> bool {
    let board = it.ply.after.board();
    let guards = attackers(it) - board.pieces(Piece::King);
    !guards.is_empty() && !board.generate_moves_for(guards, |moves| moves.to.has(it.ply.to()))
}

/// The value of the most valuable piece on `squares`, kings aside.
fn max_value(board: &Board, squares: BitBoard) -> i32 {
    (squares - board.pieces(Piece::King)).into_iter().map(|square| value_on(board, square)).max().unwrap_or(0)
}

fn targets(it: &MoveContext) -> BitBoard {
    let (after, board) = (it.ply.after, it.ply.after.board());
    let attacked = after.attacks_from(it.ply.to()) & board.colors(!it.ply.mover());
    let pays = |&target: &Square| {
        value_on(board, target) > value_on(board, it.ply.to())
            || after.attackers(target, !it.ply.mover()).is_empty()
    };
    attacked.into_iter().filter(pays).collect()
}

fn uncovered(it: &MoveContext) -> i32 {
    let (before, after, us) = (it.ply.before, it.ply.after, it.ply.mover());
    let behind = lines::aimed_at(before.board(), it.ply.mv.from, us).into_iter();
    let opened = behind
        .flat_map(|from| (after.attacks_from(from) - before.attacks_from(from)) & after.board().colors(!us));
    opened.map(|target| value_on(after.board(), target)).max().unwrap_or(0)
}

/// The value of the cheaper of two enemy pieces that the moved piece pins or skewers.
fn lined_up(it: &MoveContext) -> i32 {
    let (board, us, to) = (it.ply.after.board(), it.ply.mover(), it.ply.to());
    let enemies = board.colors(!us) - board.pieces(Piece::Pawn);
    let aimed_at = enemies.into_iter().filter(|&far| lines::aimed_at(board, far, us).has(to));
    let pairs = aimed_at.filter_map(|far| {
        let between = get_between_rays(to, far) & board.occupied();
        let near = between.next_square().filter(|&near| between.len() == 1 && enemies.has(near))?;
        Some(value_on(board, near).min(value_on(board, far)))
    });
    pairs.max().unwrap_or(0)
}

fn is_passed(it: &MoveContext) -> bool {
    let (to, mut pawns) =
        (it.ply.to(), it.ply.after.board().colored_pieces(!it.ply.mover(), Piece::Pawn).into_iter());
    it.ply.piece() == Piece::Pawn
        && pawns
            .all(|pawn| (pawn.file() as i32 - to.file() as i32).abs() > 1 || rank(it, pawn) <= rank(it, to))
}

fn was_possible(it: &MoveContext) -> bool {
    if let Some(previous) = it.step.previous() {
        return previous.before.is_legal(it.ply.mv);
    }
    it.step.last_move().before.board().null_move().is_some_and(|board| board.is_legal(it.ply.mv))
}

fn square_abandoned(it: &MoveContext) -> bool {
    let last = it.step.last_move();
    last.before.attacks_from(last.mv.from).has(it.ply.to())
        && !attackers(it).has(last.to())
        && last.to() != it.ply.to()
}

fn pawn_approach(it: &MoveContext) -> i32 {
    let pawns = it.step.board().colored_pieces(!it.ply.mover(), Piece::Pawn);
    let nearest = |from| pawns.into_iter().map(|pawn| distance(from, pawn)).min().unwrap_or(0);
    if it.ply.piece() == Piece::King { nearest(it.ply.mv.from) - nearest(it.ply.to()) } else { 0 }
}
