//! Naming what makes an ending drawish.

use lucena::{BitBoard, Board, File, Piece};

use super::phrase::{Phrase, Sense};
use super::phrases::row_and_column;
use crate::eval::geometry::files;
use crate::explain::board::is_ending;
use crate::explain::breakdown::{Breakdown, Subject, WeightedCount};
use crate::weights::Term::*;

/// With a greater lead than this, in centipawns, what is drawish no longer matters.
const MAX_LEAD: i32 = 400;

/// The main reason why the stronger side's advantage is scaled down, and its squares.
pub fn cause(breakdown: &Breakdown) -> Option<(&'static str, BitBoard)> {
    // Prefer a cause that a player would name to the number of pawns, which applies to every ending.
    let rank = |entry: &WeightedCount| match entry.count.slot.term {
        DrawWrongCorner | DrawCannotMate => 8.0 * entry.product(),
        DrawOppositeBishops | DrawNoPawns | DrawKingInFront => 3.0 * entry.product(),
        _ => entry.product(),
    };
    let named = breakdown
        .entries_of(Subject::Scaling)
        .filter_map(|entry| Some((entry, name(entry, breakdown.position.board())?)));
    let (entry, name) =
        named.filter(|(entry, _)| entry.product() > 0.0).max_by(|a, b| rank(a.0).total_cmp(&rank(b.0)))?;
    Some((name, entry.count.squares))
}

/// `None` where the term's title is not true of this entry, as "few pawns" is not of eight.
fn name(entry: &WeightedCount, board: &Board) -> Option<&'static str> {
    let slot = entry.count.slot;
    let (row, column) = row_and_column(slot);
    let wings = [files(File::A, File::D), files(File::E, File::H)];
    let is_one_wing = wings.into_iter().any(|wing| board.pieces(Piece::Pawn).is_subset(wing));
    Some(match slot.term {
        DrawPawns if column == 0 => "no pawn to win with",
        DrawPawns if column > 3 => return None,
        DrawPawnSpan if !is_one_wing => return None,
        DrawPawnRank | DrawKingRank if column > 1 => return None,
        DrawSymmetry | DrawPassedPawns if column > 0 => return None,
        DrawLockedPawns if column < 2 => return None,
        DrawSmallLead if row == 0 => "no extra material",
        DrawFreePawns if column == 0 => "all its pawns are held back",
        DrawSmallLead | DrawFreePawns => return None,
        DrawLastPawn => "only one pawn to win with",
        DrawLikePieces => {
            ["knight against knight", "bishop against bishop", "a rook ending", "a queen ending"][row]
        }
        DrawOppositeBishops => "opposite-coloured bishops",
        DrawKingInFront => "the enemy king is in front of the pawns",
        DrawWrongCorner => "a rook's pawn, and the enemy king holds its corner",
        DrawKingRank => "a passive king",
        DrawPawnEnding => "no pieces left",
        term => term.title(),
    })
}

pub(super) fn phrase(breakdown: &Breakdown) -> Option<Phrase> {
    let percent = breakdown.row(Subject::Scaling).counts[breakdown.leader as usize];
    if percent <= 0.0 {
        return None;
    }
    let (cause, squares) = cause(breakdown)?;
    // The weights scale won endings down too, such as the Lucena position or a race, and those are not hard to win.
    let wins_race = breakdown.entries_of(Subject::Term(PassedWinsRace)).next().is_some();
    let is_drawish = percent >= 50.0 && breakdown.total.abs() < 100 && !wins_race;
    let verdict = if is_drawish { "hard to turn into a win" } else { "worth less" };
    let matters = breakdown.total.abs() <= MAX_LEAD && is_ending(breakdown.position.board());
    let template = format!("{{side}}'s lead {{is}} {verdict} ({cause})");
    Some(Phrase::new(Sense::Drawish, template, squares).told_if(matters))
}
