//! The reason for a piece that is offered to the king, as in the Greek gift. The search's line often declines
//! it, and then shows nothing of the attack.

use lucena::measures::value;
use lucena::motifs::material::is_undefended;
use lucena::{Move, Piece, color_name, piece_name};

use super::{Grounds, Reason, Rivals};
use crate::analysis::{Analyst, QUICK_SEARCH_NODES};
use crate::weights::Theme;

const PLIES_SHOWN: usize = 5;

pub fn grounds(rivals: &Rivals, analyst: &mut Analyst) -> Option<Grounds> {
    let (start, offer, defender) = (rivals.position(), rivals.better.pv[0], !rivals.mover());
    let (piece, after) = (start.board().piece_on(offer.from)?, start.after(offer));
    let king = after.board().king(defender);
    let accept = Move { from: king, to: offer.to, promotion: None };
    let is_offer = value(piece) > start.captured_by(offer).map_or(1, value)
        && after.in_check()
        && !start.is_castling(offer)
        && is_undefended(&after, offer.to)
        && after.is_legal(accept);
    let has_queen = !start.board().colored_pieces(rivals.mover(), Piece::Queen).is_empty();
    if !(is_offer && has_queen) {
        return None;
    }
    let sequel = match rivals.better.pv.get(1..) {
        Some([reply, sequel @ ..]) if *reply == accept && !sequel.is_empty() => sequel.to_vec(),
        _ => analyst.quick_search(&rivals.continued(&[offer, accept]), 5 * QUICK_SEARCH_NODES)?.pv,
    };
    let line: Vec<Move> = [offer, accept].into_iter().chain(sequel).take(PLIES_SHOWN).collect();
    if !rivals.position_after(&line[..3]).in_check() {
        return None;
    }
    let [name, _] = rivals.names();
    let deed = format!(
        "offers the {} for an attack on {}'s king: {}",
        piece_name(piece),
        color_name(defender),
        start.san_line(&line)
    );
    let reason = |text| {
        let (name, squares) = (Theme::KingSafety.key(), offer.to.bitboard() | king.bitboard());
        vec![Reason { kind: "theme", name, text, squares, line: line.clone(), missed: true, claim: None }]
    };
    Some(Grounds {
        reasons: reason(format!("{name} {deed}.")),
        faults: reason(format!("Misses {name}, which {deed}.")),
    })
}
