//! The features of a move that make a person more or less likely to play it.

use cozy_chess::{get_bishop_rays, get_rook_rays};
use lucena::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use lucena::measures::{distance, lead, value, value_on};
use lucena::tactics::threat_to;
use lucena::{BitBoard, File, Position, Square};

use super::candidate::{Candidate, threatened};
use crate::eval::geometry::forward;
use crate::explain::board::{is_at_home, minors, passed_pawns, pawns, pin_by, those};

/// A lead in material counts up to this many pawns.
const MAX_LEAD: i32 = 3;

pub struct Feature {
    /// The heading under which the file has it.
    pub section: &'static str,
    pub name: &'static str,
    pub meaning: &'static str,
    pub value: fn(&Candidate) -> f64,
}

impl Feature {
    pub fn is_loss(&self) -> bool {
        self.section == "calculation"
    }
}

/// `name, "meaning", value;` where the value is a number, or true or false, computed from the candidate.
macro_rules! features {
    ($it:ident; $([$section:ident] $($name:ident, $meaning:literal, $value:expr;)+)+) => {
        pub const FEATURES: &[Feature] = &[$($(Feature {
            section: stringify!($section),
            name: stringify!($name),
            meaning: $meaning,
            value: |$it| f64::from($value),
        },)+)+];
    };
}

features! { it;
    [calculation]
    worse_at_a_glance, "loss of chances, once the captures are played out", it.chances_lost(0);
    worse_after_reply, "loss of chances, against the best reply", it.chances_lost(1);
    worse_in_two_moves, "loss of chances, four plies ahead", it.chances_lost(2);
    worse_on_reflection, "loss of chances, seven plies ahead", it.chances_lost(3);
    costs_at_a_glance, "loss of pawns, once the captures are played out", it.pawns_lost(0);
    costs_on_reflection, "loss of pawns, seven plies ahead", it.pawns_lost(3);
    takes_guarded_lesser, "loss of chances by taking a guarded lesser piece or pawn",
        f64::from(takes_guarded_lesser(it)) * it.chances_lost(3);

    [judgement]
    book_move, "the square root of its share in the book", book_share(it).sqrt();
    improves, "pawns by which a quiet move raises the evaluation", f64::from(it.is_quiet()) * it.gain.total;
    calmly_improves, "the same, if it threatens and saves nothing", f64::from(it.is_calm()) * it.gain.total;
    activates, "pawns that such a move gains in mobility", f64::from(it.is_calm()) * it.gain.mobility;
    mends_pawns, "pawns that it gains in pawn structure", it.gain.pawn_structure;

    [captures]
    captures, "it takes something", it.captures();
    recaptures, "it takes back", recaptures(it);
    wins_most, "no capture wins more material", wins_most(it);
    carries_out_threat, "it takes what the mover's last move attacked", carries_out_threat(it);
    was_declined, "the same capture could be made a move ago", was_declined(it);
    trades, "it trades pieces evenly", it.trades();
    trades_when_ahead, "the same, for each pawn of lead up to 3", i32::from(it.trades()) * capped_lead(it);
    offers_trade_when_ahead, "it offers a trade, for each pawn of lead", i32::from(offers_trade(it)) * capped_lead(it);
    queens, "a pawn becomes a queen", it.mv.promotion == Some(Queen);
    underpromotes, "a pawn becomes another piece", it.mv.promotion.is_some_and(|piece| piece != Queen);

    [attack]
    checks, "it gives check", it.after.in_check();
    checks_again, "so did the mover's last move", checks_again(it);
    few_replies, "for a check, 1 divided by the number of replies", few_replies(it);
    mates, "it mates", it.after.is_checkmate();
    threatens_mate, "it threatens mate in one", threatens_mate(it);
    threatens, "it safely threatens to win material", it.is_safe() && !it.threatens.is_empty();
    hits_last_mover, "it safely attacks what has just moved", hits_last_mover(it);
    pins, "it safely pins to the king or queen", it.is_safe() && pin_by(&it.after, it.to).is_some();
    lines_up, "a rook or bishop comes into line with the king or queen", lines_up(it);
    nears_king, "steps by which it nears the enemy king", nears_king(it);

    [defence]
    is_unsafe, "it loses material on its own square", !it.is_safe();
    gives_away, "pawns that it loses there", (-it.exchange).max(0);
    danger_is_far, "for such a move, how far off the nearest attacker is", danger_distance(it);
    offers_pawn, "such a move is a pawn break", offers_pawn(it);
    flees, "the piece was attacked by the last move", attacked_by_last_move(it).has(it.from);
    saves, "pawns that the piece stood to lose", saves(it);
    guards, "it guards something that the last move attacked", guards(it);
    ignores_threat, "it leaves the last move's threat standing", ignores_threat(it);
    adds_tension, "more of the mover's pieces have no guard to spare", tension(&it.after, it) - tension(it.before, it);

    [attention]
    far_from_last_move, "its distance from the opponent's last move", it.distance_to(it.situation.last_to);
    far_from_own_move, "its distance from the mover's last move", it.distance_to(it.situation.own_last_to);
    far_pawn, "the same again, for a pawn", i32::from(it.piece == Pawn) * it.distance_to(it.situation.own_last_to);
    newly_possible, "it could not be played a move ago", is_newly_possible(it);
    backward, "it goes backwards", it.rank(it.to) < it.rank(it.from);

    [pieces]
    bishop, "a bishop moves", it.piece == Bishop;
    rook, "a rook moves", it.piece == Rook;
    queen, "the queen moves", it.piece == Queen;
    king, "the king moves of its own will, before the ending", king_wanders(it);
    castles, "it castles", it.before.is_castling(it.mv);
    prepares_castling, "it clears the way for castling short", prepares_castling(it);
    loses_castling, "it gives up a right to castle", loses_castling(it);
    fianchetto, "a bishop develops to the long diagonal", fianchettos(it);
    neglects_development, "minor pieces at home while another piece moves", neglected_pieces(it);
    knight_to_rim, "a knight goes to the a- or h-file", it.piece == Knight && is_rook_file(it.to);
    blocks_center_pawn, "a piece stands in front of its unmoved d- or e-pawn", blocks_center_pawn(it);
    rook_to_open_file, "a rook goes to a file that has no pawn of its own", takes_open_file(it);
    king_to_pawns, "steps by which the king nears an enemy pawn in the ending", king_nears_pawns(it);

    [pawns]
    frees_bishop, "a pawn lets a bishop out", frees_bishop(it);
    supports_pawn, "a pawn steps up to guard another", it.is_pawn_push() && !it.attacks().is_disjoint(own_pawns(it));
    is_supported, "a pawn steps up to be guarded by another", is_supported(it);
    pushes_past, "a pawn steps past one that it could take", pushes_past(it);
    c_pawn, "the c-pawn advances", it.is_pawn_push() && it.to.file() == File::C;
    rook_pawn_storms, "the a- or h-pawn advances in the enemy's half",
        it.is_pawn_push() && is_rook_file(it.to) && it.rank(it.to) > 4;
    passed_pawn, "the rank that a passed pawn reaches", passed_pawn_rank(it);
}

fn takes_guarded_lesser(it: &Candidate) -> bool {
    it.victim.is_some_and(|victim| value(victim) < value(it.piece)) && !it.is_safe()
}

fn book_share(it: &Candidate) -> f64 {
    let moves = it.situation.question.book_moves;
    let weight = moves.iter().find(|entry| entry.mv == it.mv).map_or(0, |entry| entry.weight);
    weight as f64 / moves.iter().map(|entry| entry.weight as f64).sum::<f64>().max(1.0)
}

fn recaptures(it: &Candidate) -> bool {
    let last_move_took =
        it.situation.move_before(1).is_some_and(|(before, mv)| before.captured_by(mv).is_some());
    it.captures() && last_move_took && it.situation.last_to == Some(it.to)
}

fn wins_most(it: &Candidate) -> bool {
    let mut targets = it.situation.enemy_threatened.into_iter();
    it.exchange > 0 && targets.all(|square| threat_to(it.before, square) <= it.exchange)
}

fn carries_out_threat(it: &Candidate) -> bool {
    let own_attacks = it.situation.own_last_to.map(|square| it.before.attacks_from(square));
    it.captures() && own_attacks.unwrap_or_default().has(it.to) && it.situation.last_to != Some(it.to)
}

fn was_declined(it: &Candidate) -> bool {
    let could =
        |(before, _): (&Position, _)| before.is_legal(it.mv) && before.captured_by(it.mv) == it.victim;
    it.captures() && it.situation.move_before(2).is_some_and(could)
}

fn capped_lead(it: &Candidate) -> i32 {
    lead(it.before.board(), it.side).clamp(-MAX_LEAD, MAX_LEAD)
}

fn offers_trade(it: &Candidate) -> bool {
    let is_equal = |square| value_on(it.after.board(), square) == value(it.piece);
    it.is_quiet() && it.is_safe() && it.piece != Pawn && it.attackers().into_iter().any(is_equal)
}

fn checks_again(it: &Candidate) -> bool {
    it.after.in_check() && it.situation.move_before(1).is_some_and(|(before, _)| before.in_check())
}

fn few_replies(it: &Candidate) -> f64 {
    if it.after.in_check() { 1.0 / it.after.legal_moves().len().max(1) as f64 } else { 0.0 }
}

fn threatens_mate(it: &Candidate) -> bool {
    it.after.after_null_move().is_some_and(|passed| passed.mate_in_one().is_some())
}

fn hits_last_mover(it: &Candidate) -> bool {
    let is_hit = |square| it.attacks().has(square) && it.after.board().piece_on(square) != Some(King);
    it.is_safe() && it.situation.last_to.is_some_and(is_hit)
}

fn lines_up(it: &Candidate) -> bool {
    let rays = match it.piece {
        Bishop => get_bishop_rays,
        Rook => get_rook_rays,
        _ => return false,
    };
    let board = it.after.board();
    let targets = board.colors(!it.side) & (board.pieces(King) | board.pieces(Queen));
    it.is_quiet() && !(rays(it.to) - rays(it.from)).is_disjoint(targets)
}

fn nears_king(it: &Candidate) -> i32 {
    let king = it.before.board().king(!it.side);
    if it.piece == King { 0 } else { distance(it.from, king) - distance(it.to, king) }
}

fn danger_distance(it: &Candidate) -> i32 {
    let nearest = it.attackers().into_iter().map(|square| distance(square, it.to)).min();
    if it.is_safe() { 0 } else { nearest.unwrap_or(0) }
}

fn offers_pawn(it: &Candidate) -> bool {
    it.is_pawn_push() && !it.is_safe() && !it.attacks().is_disjoint(pawns(it.after.board(), !it.side))
}

fn attacked_by_last_move(it: &Candidate) -> BitBoard {
    let attacks = it.situation.last_to.map(|square| it.before.attacks_from(square));
    attacks.unwrap_or_default() & it.before.board().colors(it.side)
}

fn saves(it: &Candidate) -> i32 {
    if it.situation.threatened.has(it.from) { threat_to(it.before, it.from) } else { 0 }
}

fn guards(it: &Candidate) -> bool {
    let newly_guarded = it.attacks() - it.before.attacks_from(it.from) - it.from.bitboard();
    !newly_guarded.is_disjoint(attacked_by_last_move(it))
}

fn ignores_threat(it: &Candidate) -> bool {
    let threats = it.situation.newly_threatened;
    !threats.is_empty() && !threats.is_disjoint(threatened(&it.after, it.side))
}

/// The mover's pieces and pawns that are attacked at least as often as they are guarded.
fn tension(position: &Position, it: &Candidate) -> i32 {
    let is_tense = |square| {
        position.attackers(square, !it.side).len() >= position.attackers(square, it.side).len().max(1)
    };
    those(position.board().colors(it.side) - position.board().pieces(King), is_tense).len() as i32
}

fn is_newly_possible(it: &Candidate) -> bool {
    let was_illegal = |before: &Position| !before.in_check() && !before.is_legal(it.mv);
    it.situation.own_last_to != Some(it.from)
        && it.situation.move_before(2).is_some_and(|(before, _)| was_illegal(before))
}

fn king_wanders(it: &Candidate) -> bool {
    it.piece == King && !it.before.is_castling(it.mv) && !it.situation.is_ending && !it.before.in_check()
}

fn prepares_castling(it: &Candidate) -> bool {
    let board = it.before.board();
    matches!(it.piece, Knight | Bishop)
        && board.castle_rights(it.side).short.is_some()
        && it.rank(it.from) == 1
        && it.from.file() > board.king(it.side).file()
}

fn loses_castling(it: &Candidate) -> bool {
    !it.before.is_castling(it.mv)
        && it.before.board().castle_rights(it.side) != it.after.board().castle_rights(it.side)
}

fn develops(it: &Candidate) -> bool {
    is_at_home(it.before.board(), it.side, it.from)
}

fn fianchettos(it: &Candidate) -> bool {
    it.piece == Bishop && develops(it) && it.rank(it.to) == 2 && matches!(it.to.file(), File::B | File::G)
}

fn at_home(it: &Candidate) -> BitBoard {
    let board = it.before.board();
    those(minors(board, it.side), |square| is_at_home(board, it.side, square))
}

fn neglected_pieces(it: &Candidate) -> u32 {
    let neglects = it.is_quiet() && it.piece != Pawn && !develops(it) && !it.before.is_castling(it.mv);
    if neglects { at_home(it).len() } else { 0 }
}

fn is_rook_file(square: Square) -> bool {
    matches!(square.file(), File::A | File::H)
}

/// As they stand after the move.
fn own_pawns(it: &Candidate) -> BitBoard {
    pawns(it.after.board(), it.side)
}

fn blocks_center_pawn(it: &Candidate) -> bool {
    it.piece != Pawn
        && it.rank(it.to) == 3
        && matches!(it.to.file(), File::D | File::E)
        && forward(it.side, own_pawns(it)).has(it.to)
}

fn takes_open_file(it: &Candidate) -> bool {
    it.piece == Rook && it.from.file() != it.to.file() && own_pawns(it).is_disjoint(it.to.file().bitboard())
}

fn king_nears_pawns(it: &Candidate) -> i32 {
    let targets = pawns(it.before.board(), !it.side);
    let nearest = |king| targets.into_iter().map(|pawn| distance(pawn, king)).min().unwrap_or(0);
    if it.piece == King && it.situation.is_ending { nearest(it.from) - nearest(it.to) } else { 0 }
}

fn frees_bishop(it: &Candidate) -> bool {
    let bishops = at_home(it) & it.before.board().pieces(Bishop);
    it.piece == Pawn && bishops.into_iter().any(|bishop| it.before.attacks_from(bishop).has(it.from))
}

fn is_supported(it: &Candidate) -> bool {
    it.is_pawn_push() && !it.after.attackers(it.to, it.side).is_disjoint(own_pawns(it))
}

fn pushes_past(it: &Candidate) -> bool {
    it.is_pawn_push() && !it.before.attacks_from(it.from).is_disjoint(pawns(it.before.board(), !it.side))
}

fn passed_pawn_rank(it: &Candidate) -> i32 {
    if passed_pawns(it.after.board(), it.side).has(it.to) { it.rank(it.to) } else { 0 }
}
