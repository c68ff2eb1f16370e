//! What a move does for the knights, bishops, rooks and queens.

use lucena::exchange::{exchange_value, is_en_prise};
use lucena::measures::lead;
use lucena::{BitBoard, Board, Color, File, Move, Piece, Position, Square};

use super::Feature::{self, *};
use super::feature::Change;
use crate::eval::geometry::{CENTER_36, CENTRAL_FILES, pawn_attacks, pieces_of, rank_of, ranks};
use crate::explain::board::{
    self, has_bishop_pair, is_at_home, is_ending, is_hemmed_in, is_shut_in, minors, outposts, pawns,
    safe_moves, those,
};

pub fn propose(change: &Change, out: &mut Vec<Feature>) {
    trades(change, out);
    if change.piece_stays() {
        out.extend(trapped_by(change.before(), change.after()).map(Traps));
        minor_piece(change, out);
        rook(change, out);
        bishops_at_home(change, out);
        any_piece(change, out);
        pressure(change, out);
    }
}

/// The enemy piece that a move shuts in.
pub fn trapped_by(before: &Position, after: &Position) -> Option<Square> {
    let enemy = pieces_of(after.board(), after.side_to_move());
    let can_take = |square| {
        let captures = |mv: &Move| mv.from == square && after.captured_by(*mv).is_some();
        after.legal_moves().into_iter().filter(captures).any(|mv| exchange_value(after, mv) >= 0)
    };
    enemy.into_iter().find(|&square| {
        is_shut_in(after, square)
            && !can_take(square)
            && !is_shut_in(before, square)
            && !is_en_prise(before, square)
    })
}

/// The minor pieces that have yet to leave home, while that still matters.
fn undeveloped(board: &Board, side: Color) -> BitBoard {
    those(minors(board, side), |square| !is_ending(board) && is_at_home(board, side, square))
}

fn minor_piece(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    if !minors(before, us).has(mv.from) {
        return;
    }
    out.extend(guard_to_remove(change));
    if outposts(after, us).has(mv.to) && !outposts(before, us).has(mv.from) {
        out.push(Outpost);
    }
    if change.piece() == Some(Piece::Knight) && [File::A, File::H].contains(&mv.to.file()) {
        if safe_moves(change.after(), mv.to).len() <= 3 {
            out.push(KnightToRim);
        }
    } else if undeveloped(before, us).has(mv.from) && rank_of(us, mv.to) > 1 {
        out.push(Develops);
    }
    if undeveloped(after, us).has(mv.to) {
        out.push(Undevelops);
    }
}

/// A knight of the mover's must be able to use the outpost, and the line must go on to the trade.
fn guard_to_remove(change: &Change) -> Option<Feature> {
    let (mv, us, after) = (change.mv(), change.mover(), change.after());
    let enemy_minors = minors(after.board(), !us);
    let own_moves = change.line.moves().iter().step_by(2).take(4);
    let guard = own_moves.skip(1).find(|next| next.from == mv.to).map(|next| next.to)?;
    let is_new_target = !change.before().attacks_from(mv.from).has(guard);
    let knights = after.board().colored_pieces(us, Piece::Knight) - mv.to.bitboard();
    let is_guarded_by_it_alone = |&outpost: &Square| {
        after.attackers(outpost, !us) & enemy_minors == guard.bitboard()
            && !after.attackers(outpost, us).is_disjoint(knights)
    };
    let free = (outposts(after.board(), us) & CENTRAL_FILES) - after.board().occupied();
    let outpost = free.into_iter().find(is_guarded_by_it_alone)?;
    let attacks_guard = after.attacks_from(mv.to).has(guard);
    if is_new_target && attacks_guard { Some(RemovesGuard { guard, outpost }) } else { None }
}

fn rook(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [_, after]) = (change.mv(), change.mover(), change.boards());
    if change.piece() != Some(Piece::Rook) {
        return;
    }
    let has_targets = !pawns(after, !us).is_disjoint(ranks(us, 7, 7)) || rank_of(us, after.king(!us)) == 8;
    if rank_of(us, mv.to) == 7 && rank_of(us, mv.from) != 7 && has_targets && !pawns(after, !us).is_empty() {
        out.push(SeventhRank);
    }
    let file = mv.to.file().bitboard();
    let sees_along = (change.after().attacks_from(mv.to) & file).len() >= 3;
    // With few pawns, most files are open.
    let matters = after.pieces(Piece::Pawn).len() >= 8;
    let partner = change.after().attacks_from(mv.to) & file & after.colored_pieces(us, Piece::Rook);
    if mv.from.file() != mv.to.file() && pawns(after, us).is_disjoint(file) && !partner.is_empty() {
        out.push(DoublesRooks);
    } else if mv.from.file() != mv.to.file() && pawns(after, us).is_disjoint(file) && sees_along && matters {
        out.push(OpenFile { is_half_open: !pawns(after, !us).is_disjoint(file) });
    }
}

fn bishops_at_home(change: &Change, out: &mut Vec<Feature>) {
    let (us, [before, after]) = (change.mover(), change.boards());
    let bishops = undeveloped(before, us) & undeveloped(after, us) & after.pieces(Piece::Bishop);
    for bishop in bishops {
        let [then, now] = [change.before(), change.after()].map(|it| safe_moves(it, bishop).len());
        if then <= 1 && now >= 3 {
            out.push(FreesBishop(bishop));
        } else if then >= 3 && now == 0 && change.before().attacks_from(bishop).has(change.mv().to) {
            out.push(BlocksBishop(bishop));
        }
    }
}

fn any_piece(change: &Change, out: &mut Vec<Feature>) {
    const MIN_MOVES_GAINED: u32 = 3;
    let (mv, us) = (change.mv(), change.mover());
    if !pieces_of(change.before().board(), us).has(mv.from) {
        return;
    }
    let had_pin = board::pin_by(change.before(), mv.from).map(|(pinned, _)| pinned);
    if let Some((pinned, behind)) = board::pin_by(change.after(), mv.to).filter(|pin| Some(pin.0) != had_pin)
    {
        out.push(Pins { pinned, behind });
    }
    let [then, now] =
        [(change.before(), mv.from), (change.after(), mv.to)].map(|(it, at)| safe_moves(it, at));
    let goes_forward = rank_of(us, mv.to) > rank_of(us, mv.from) || CENTER_36.has(mv.to);
    let is_escape = is_en_prise(change.before(), mv.from);
    if (now - mv.from.bitboard()).len() >= then.len() + MIN_MOVES_GAINED && goes_forward && !is_escape {
        out.push(Activates);
    }
}

fn pressure(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    let newly_seen = change.after().attacks_from(mv.to) - change.before().attacks_from(mv.from);
    if !pieces_of(before, us).has(mv.from) {
        return;
    }
    // A pawn that a pawn protects is under no pressure from pieces.
    let exposed = |side| (newly_seen & pawns(after, side)) - pawn_attacks(side, pawns(after, side));
    let count = |pawn, side| change.after().attackers(pawn, side).len();
    let is_pressed = |&pawn: &Square| count(pawn, us) >= 2 && count(pawn, us) >= count(pawn, !us);
    out.extend(exposed(!us).into_iter().find(is_pressed).map(Presses));
    let was_stretched = |&pawn: &Square| count(pawn, us) >= 2 && count(pawn, !us) + 1 >= count(pawn, us);
    out.extend(exposed(us).into_iter().find(was_stretched).map(Supports));
}

fn trades(change: &Change, out: &mut Vec<Feature>) {
    let (us, [before, after]) = (change.mover(), change.boards());
    if change.plies == 1 || lead(before, us) != lead(after, us) {
        return;
    }
    let loses_pair = |side| has_bishop_pair(before, side) && !has_bishop_pair(after, side);
    let gives_bishop = change.piece() == Some(Piece::Bishop);
    let taken = change.before().captured_by(change.mv());
    if taken == Some(Piece::Bishop) && !gives_bishop && loses_pair(!us) && has_bishop_pair(after, us) {
        out.push(WinsBishopPair);
    }
    if gives_bishop && is_hemmed_in(before, us, change.mv().from) {
        out.push(TradesBadBishop);
    } else if gives_bishop && taken == Some(Piece::Knight) && loses_pair(us) && has_bishop_pair(after, !us) {
        out.push(GivesUpBishopPair);
    }
    out.push(Trades);
    let is_queen_trade = change.piece() == Some(Piece::Queen) && taken == Some(Piece::Queen);
    if is_queen_trade && after.pieces(Piece::Queen).is_empty() && lead(after, us) >= 2 {
        out.push(TradesQueensAhead);
    }
}
