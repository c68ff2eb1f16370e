//! The motifs of a combination, each with what its move does in words.

use std::collections::HashSet;

use lucena::measures::{lead, value};
use lucena::motifs::material::value_on;
use lucena::motifs::{Combination, Ply, Sighting, defenders, tactics};
use lucena::{BitBoard, Piece, Position, piece_name};

use crate::explain::words::{describe_piece, listed};

/// A motif that shows later than this many moves is not what the combination is about.
const LAST_MAIN_STEP: usize = 2;

type Detector = fn(&Combination) -> Option<Sighting>;

/// By the names of the puzzles' themes. Of two in one move, a player would name the earlier.
const DETECTORS: [(&str, Detector); 17] = [
    ("hangingPiece", tactics::hanging_piece),
    ("fork", tactics::fork),
    ("skewer", tactics::skewer),
    ("doubleCheck", tactics::double_check),
    ("discoveredAttack", tactics::discovered_attack),
    ("pin", tactics::pin),
    ("pin", tactics::relative_pin),
    ("trappedPiece", tactics::trapped_piece),
    ("capturingDefender", defenders::capturing_defender),
    ("deflection", defenders::deflection),
    ("interference", defenders::interference),
    ("attraction", defenders::attraction),
    ("intermezzo", tactics::intermezzo),
    ("sacrifice", tactics::sacrifice),
    ("promotion", tactics::promotion),
    ("advancedPawn", tactics::advanced_pawn),
    ("quietMove", |line| tactics::quiet_move(line).filter(|sighting| sighting.step == 0)),
];

pub struct Motif {
    pub name: &'static str,
    /// The attacker's move in which it shows, from 0.
    pub step: usize,
    /// What that move does: `forks the king and the rook on a8`.
    pub deed: String,
    pub squares: BitBoard,
    /// Whether it is how the material is won.
    pub pays: bool,
}

/// Each motif once, the main one first.
pub fn of(line: &Combination) -> Vec<Motif> {
    let motif = |&(name, detect): &(&'static str, Detector)| {
        let sighting = detect(line)?;
        Some(Motif {
            name,
            step: sighting.step,
            deed: deed(name, &sighting, line.blow(sighting.step)),
            squares: sighting.targets.iter().copied().chain([sighting.agent]).collect(),
            pays: sighting.step <= LAST_MAIN_STEP && pays(name, &sighting, line),
        })
    };
    let mut motifs: Vec<Motif> = DETECTORS.iter().filter_map(motif).collect();
    // A lure only prepares the motif that wins.
    motifs.sort_by_key(|motif| (!motif.pays, motif.name == "attraction", motif.step));
    let mut seen = HashSet::new();
    motifs.retain(|motif| seen.insert(motif.name));
    motifs
}

fn pays(name: &str, Sighting { step, agent, targets }: &Sighting, line: &Combination) -> bool {
    let blow = line.blow(*step);
    let sequel = || line.blows().skip(step + 1).take(2);
    let gained_by =
        |position: &Position| lead(position.board(), blow.mover()) - lead(line.start().board(), blow.mover());
    let (gain, gained) = (gained_by(line.end()), |ply: Ply| gained_by(ply.after));
    let is_won_already = sequel().next().is_some_and(|next| gained_by(next.before) >= gain);
    let reaps = |ply: &Ply| ply.captured().is_some() && gained(*ply) >= gain;
    match name {
        "hangingPiece" => blow.captured().is_some_and(|piece| value(piece) >= gain),
        "intermezzo" if value_on(blow.after.board(), targets[0]) < gain => false,
        _ if is_won_already && name != "pin" => false,
        "fork" => sequel()
            .filter(reaps)
            .any(|ply| [ply.mv.from, ply.to()].contains(agent) || targets.contains(&ply.to())),
        "pin" => {
            let guarded = blow.after.attacks_from(targets[0]) | targets[0].bitboard();
            let mut reaping = [blow].into_iter().chain(sequel()).filter(reaps).peekable();
            reaping.peek().is_some() && (guarded.has(blow.to()) || reaping.any(|ply| guarded.has(ply.to())))
        }
        "deflection" => sequel().any(|ply| gained(ply) >= gain),
        "sacrifice" | "promotion" | "advancedPawn" | "quietMove" => false,
        _ => [blow].iter().any(reaps) || sequel().any(|ply| reaps(&ply)),
    }
}

fn deed(name: &str, Sighting { agent, targets, .. }: &Sighting, blow: Ply) -> String {
    let board = blow.after.board();
    let target = |index: usize| describe_piece(board, targets[index]);
    let is_agent = blow.to() == *agent;
    let kind = |piece: Option<Piece>| piece_name(piece.unwrap_or(Piece::Pawn));
    match name {
        "hangingPiece" => format!("takes the undefended {} on {agent}", kind(blow.captured())),
        "fork" => format!("forks {}", listed((0..targets.len()).map(target))),
        "skewer" if is_agent => format!("skewers {} and {}", target(0), target(1)),
        "skewer" => format!("sets up a skewer of {} and {}", target(0), target(1)),
        "doubleCheck" => "gives double check".to_owned(),
        "discoveredAttack" if board.pieces(Piece::King).has(targets[0]) => {
            format!("uncovers check from {}", describe_piece(board, *agent))
        }
        "discoveredAttack" => format!("uncovers an attack on {}", target(0)),
        "pin" if is_agent => format!("pins {} to {}", target(0), target(1)),
        "pin" => format!("uses the pin of {} to {}", target(0), target(1)),
        "trappedPiece" => format!("traps {}", target(0)),
        "capturingDefender" => format!("removes the guard of {}", target(0)),
        "deflection" => format!("draws {} away from {}", target(0), target(1)),
        "interference" => format!("cuts {} off from {}", target(0), target(1)),
        "attraction" => format!("lures {} to {agent}", target(0)),
        "intermezzo" => format!("gives check before {} is taken", target(0)),
        "sacrifice" if is_agent => format!("offers the {}", kind(board.piece_on(*agent))),
        "sacrifice" if board.colors(blow.mover()).has(*agent) => {
            format!("offers {}", describe_piece(board, *agent))
        }
        "sacrifice" => "leaves material given up".to_owned(),
        "promotion" => format!("makes a {}", kind(blow.mv.promotion)),
        "advancedPawn" => format!("brings the pawn to {agent}"),
        _ => "is a quiet move that prepares it".to_owned(),
    }
}
