//! Pawn structure, passed pawns and king shelter. They depend only on pawns and kings, so they are cached.

use cozy_chess::get_king_moves;
use lucena::{BitBoard, Board, Color, File, Piece, Square};

use super::geometry::*;
use super::info::psqt_slot;
use super::sink::Sink;
use crate::weights::Term::*;

/// Pawns and kings as one side sees them.
#[derive(Clone, Copy)]
struct PawnInfo {
    side: Color,
    ours: BitBoard,
    theirs: BitBoard,
    our_king: Square,
    their_king: Square,
}

/// Returns the side's passed pawns.
#[inline(always)]
pub fn structure(board: &Board, side: Color, sink: &mut impl Sink) -> BitBoard {
    let pawns = PawnInfo {
        side,
        ours: board.colored_pieces(side, Piece::Pawn),
        theirs: board.colored_pieces(!side, Piece::Pawn),
        our_king: board.king(side),
        their_king: board.king(!side),
    };
    placement(pawns, sink);
    strengths_and_weaknesses(pawns, sink);
    king_shelter(pawns, sink);
    passed_pawns(pawns, sink)
}

#[inline(always)]
fn placement(PawnInfo { side, ours, theirs, our_king, their_king }: PawnInfo, sink: &mut impl Sink) {
    let opposite_wings = (our_king.file() < File::E) != (their_king.file() < File::E);
    let protected = pawn_attacks(side, ours);
    let mut summed_ranks = 0;
    for pawn in ours {
        let rank = rank_of(side, pawn);
        summed_ranks += rank;
        sink.once(side, psqt_slot(PawnSquare, side, our_king, pawn), pawn);
        if opposite_wings {
            sink.once(side, psqt_slot(PawnSquareOpposite, side, our_king, pawn), pawn);
        }
        let (ranks_ahead, files_apart) = (rank - rank_of(side, our_king), offset(pawn, our_king).1);
        sink.once(side, PawnOwnKing.cell(ranks_ahead, files_apart), pawn);
        sink.once(side, PawnCover.cell(ranks_ahead, files_apart), pawn);
        sink.once(side, PawnAim.cell(rank, offset(pawn, their_king).1), pawn);
        sink.once(side, PawnEnemyKing.cell(protected.has(pawn).into(), distance(pawn, their_king)), pawn);
    }
    sink.add(side, AdvancePawn, summed_ranks, ours);
    if !any(get_king_moves(our_king) & (ours | theirs))
        && let Some(nearest) = (ours | theirs).iter().map(|pawn| distance(our_king, pawn)).min()
    {
        sink.once(side, KingFarFromPawns.at(nearest), our_king);
    }
    let d_and_e = files(File::D, File::E);
    for rank in 3..=5 {
        let central = ours & CENTRAL_FILES & ranks(side, rank, rank);
        sink.each(side, CenterPawn.cell(rank as i32, 0), central - d_and_e);
        sink.each(side, CenterPawn.cell(rank as i32, 1), central & d_and_e);
    }
}

#[inline(always)]
fn strengths_and_weaknesses(PawnInfo { side, ours, theirs, .. }: PawnInfo, sink: &mut impl Sink) {
    let unopposed = !ahead(!side, theirs);
    let is_open = |pawn| i32::from(unopposed.has(pawn));
    let isolated = ours - beside(files_of(ours));
    let doubled = ours & ahead(!side, ours);
    let supportable = beside(ours | ahead(side, ours));
    let stopped = forward(!side, theirs | pawn_attacks(!side, theirs));

    sink.add(side, PawnDoubled, count(doubled), ours & files_of(doubled));
    for pawn in doubled {
        sink.once(side, PawnStacked.cell(isolated.has(pawn).into(), file_pair(pawn.file())), pawn);
    }
    for pawn in isolated {
        sink.once(side, PawnIsolated.cell(is_open(pawn), file_pair(pawn.file())), pawn);
    }
    for pawn in (ours & stopped) - isolated - supportable {
        sink.once(side, PawnBackward.cell(is_open(pawn), rank_of(side, pawn)), pawn);
    }
    for pawn in ours & pawn_attacks(side, ours) {
        sink.once(side, PawnSupported.cell(is_open(pawn), rank_of(side, pawn)), pawn);
    }
    for pawn in ours & beside(ours) {
        sink.once(side, PawnPhalanx.cell(is_open(pawn), rank_of(side, pawn)), pawn);
    }
    let unconnected = ours - isolated - pawn_attacks(side, ours) - beside(ours);
    sink.each(side, PawnUnconnected.at(0), unconnected - unopposed);
    sink.each(side, PawnUnconnected.at(1), unconnected & unopposed);
    let holes = (CENTRAL_FILES & ranks(side, 3, 4)) - beside(ahead(side, ours)) - ours;
    sink.each(side, PawnHole, holes);
    for pawn in ours & pawn_attacks(!side, theirs) {
        sink.once(side, PawnLever.cell(pawn_attacks(side, ours).has(pawn).into(), rank_of(side, pawn)), pawn);
    }
    for pawn in ours & forward(!side, theirs) & ranks(side, 5, 6) {
        sink.once(side, PawnWedge.cell(rank_of(side, pawn), file_pair(pawn.file())), pawn);
    }
}

#[inline(always)]
fn passed_pawns(pawns: PawnInfo, sink: &mut impl Sink) -> BitBoard {
    let PawnInfo { side, ours, theirs, our_king, their_king } = pawns;
    let on_open_files = ours - ahead(!side, ours | theirs);
    let passed = on_open_files - beside(ahead(!side, theirs));
    let connected = pawn_attacks(side, ours) | beside(ours);
    for pawn in passed {
        let (rank, stop) = (rank_of(side, pawn), step_forward(side, pawn));
        sink.once(side, Passed.cell(rank, file_pair(pawn.file())), pawn);
        sink.when(side, PassedConnected.at(rank), connected.has(pawn), pawn.bitboard());
        sink.once(side, PassedOwnKing.cell(rank, distance(our_king, stop)), pawn);
        sink.once(side, PassedEnemyKing.cell(rank, distance(their_king, stop)), pawn);
        let files_apart = offset(pawn, their_king).1;
        sink.when(side, PassedOutside.at(files_apart), files_apart >= 2, pawn.bitboard());
    }
    for pawn in on_open_files - passed {
        let sentries = beside(ahead(side, pawn.bitboard()));
        let helpers = pawn.file().adjacent() - sentries;
        let candidate = count(ours & helpers) >= count(theirs & sentries);
        sink.when(side, PawnCandidate.at(rank_of(side, pawn)), candidate, pawn.bitboard());
    }
    passed
}

/// The king's square, and the pawn shelter and pawn storm on the three files around it.
#[inline(always)]
fn king_shelter(PawnInfo { side, ours, theirs, our_king: king, .. }: PawnInfo, sink: &mut impl Sink) {
    let (king_rank, king_file) = (rank_of(side, king), file_pair(king.file()));
    sink.once(side, KingSquare.cell(8 - king_rank, king_file), king);
    sink.once(side, KingActivity.cell(king_rank, king_file), king);
    sink.once(!side, DangerKingSquare.cell(king_rank, king_file), king);
    sink.each(side, KingCenter, king.bitboard() & CENTER_16);

    let not_behind = ranks(side, king_rank as u32, 8);
    let middle = (king.file() as usize).clamp(1, 6);
    for &file in &File::ALL[middle - 1..=middle + 1] {
        // Column 0 stands for no pawn, and column 1 for rank 2.
        let (own, enemy) = (ours & file.bitboard() & not_behind, theirs & file.bitboard() & not_behind);
        let (shelter, storm) = ((rearmost_rank(side, own) - 1) % 8, (rearmost_rank(side, enemy) - 1) % 8);
        let (shelter_pawn, storm_pawn) = (rearmost(side, own), rearmost(side, enemy));
        let row = file_pair(file) + if file == king.file() { 4 } else { 0 };
        sink.add(side, Shelter.cell(row, shelter), 1, shelter_pawn);
        if shelter > 0 && storm == shelter + 1 {
            sink.add(side, StormBlocked.cell(file_pair(file), storm + 1), 1, storm_pawn);
        } else {
            sink.add(side, Storm.cell(row, storm), 1, storm_pawn);
        }
        sink.add(!side, DangerShelter.cell(file_pair(file), shelter), 1, shelter_pawn);
        sink.add(!side, DangerStorm.at(storm), 1, storm_pawn);
    }
}
