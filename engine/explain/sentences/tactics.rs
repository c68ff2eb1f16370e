//! Forced lines and their motifs in words.

use std::cmp::Reverse;

use lucena::tactics::{Finding, Motif};
use lucena::{BitBoard, Board, Color, Move, Piece, Position, Square, color_name, piece_name};

use super::{proof, spelt};
use crate::eval::geometry::{pieces_of, rank_of};
use crate::explain::board::{fork_targets, safe_moves};
use crate::explain::claims::{Forced, Lapse};
use crate::explain::words::{MaterialDiff, describe_piece, listed, move_in_prose};

/// `a rook for a knight`, or `material` where that depends on the defence.
pub fn gain_words(forced: &Forced) -> String {
    let [then, now] =
        [forced.line.start(), forced.line.position()].map(|it| MaterialDiff::of(it.board(), forced.winner));
    let gain = now.since(then).with_minors_equal();
    // After several trades the sum may be a knight where a rook fell, which no reader would follow.
    let victim = forced.victim().and_then(|square| forced.line.start().board().piece_on(square));
    let is_plain = gain.best_piece().is_none_or(|piece| piece == Piece::Pawn || Some(piece) == victim);
    if forced.is_exact && is_plain { gain.words() } else { "material".to_owned() }
}

/// Whether the winner ends the line with a queen more than it had.
fn makes_queen(forced: &Forced) -> bool {
    let queens = |position: &Position| position.board().colored_pieces(forced.winner, Piece::Queen).len();
    queens(forced.line.position()) > queens(forced.line.start())
}

/// Whether the line only takes back what the last moves gave up, and needs no motif for that.
pub fn is_recapture(forced: &Forced) -> bool {
    wins_back(forced) && forced.motifs.iter().all(|it| matches!(it.motif, Motif::HangingPiece { .. }))
}

fn wins_back(forced: &Forced) -> bool {
    let now = MaterialDiff::of(forced.line.position().board(), forced.winner);
    forced.mate().is_none() && forced.before_exchange.is_some_and(|then| now.since(then).value() <= 0)
}

/// `wins a rook`, `wins back a knight`, `makes a queen`.
fn outcome(forced: &Forced) -> String {
    if makes_queen(forced) {
        if forced.first_move().promotion.is_some() {
            "makes a new queen"
        } else {
            "makes sure that a pawn queens"
        }
        .to_owned()
    } else if wins_back(forced) {
        format!("wins back {}", gain_words(forced))
    } else {
        format!("wins {}", gain_words(forced))
    }
}

/// What a motif's move does, and the squares of the pieces that this names.
pub fn motif_phrase(forced: &Forced, Finding { motif, ply }: Finding) -> (String, BitBoard) {
    let (before, after) = (forced.line.positions()[ply].board(), forced.line.positions()[ply + 1].board());
    let mv = forced.line.moves()[ply];
    let mut named = BitBoard::EMPTY;
    let mut on = |square: Square| {
        named |= square.bitboard();
        describe_piece(after, square)
    };
    let text = match motif {
        Motif::HangingPiece { target } => {
            format!("takes the undefended {} on {target}", before.piece_on(target).map_or("", piece_name))
        }
        Motif::Fork { targets } => return (fork_phrase(after, targets), targets),
        Motif::Pin { pinner, pinned, behind } if pinner == mv.to && after.piece_on(pinned).is_some() => {
            format!("pins {} to {}", on(pinned), on(behind))
        }
        Motif::Pin { pinned, behind, .. } => {
            let board = if after.color_on(pinned) == Some(!forced.winner) { after } else { before };
            format!("uses the pin of {} to {}", describe_piece(board, pinned), on(behind))
        }
        Motif::Skewer { front, behind } => format!("skewers {} and {}", on(front), on(behind)),
        Motif::DiscoveredAttack { attacker, target } if after.piece_on(target) == Some(Piece::King) => {
            format!("gives discovered check by {}", on(attacker))
        }
        Motif::DiscoveredAttack { attacker, target } => {
            format!("uncovers an attack by {} on {}", on(attacker), on(target))
        }
        Motif::DoubleCheck => "gives double check".to_owned(),
        Motif::TrappedPiece { target } => format!("traps {}", on(target)),
        Motif::CapturingDefender { guarded } => format!("takes the defender of {}", on(guarded)),
        Motif::Deflection { defender, guarded } => format!("forces {} away from {}", on(defender), guarded),
        Motif::Attraction { victim } => format!("lures {} to {}", on(victim), mv.to),
        Motif::Interference { defender, guarded } => format!("cuts {} off from {}", on(defender), guarded),
        Motif::Intermezzo { delayed } => format!("comes in between, before the capture on {delayed}"),
        Motif::Sacrifice => "is a sacrifice".to_owned(),
        Motif::Promotion => format!("promotes the pawn on {}", mv.to),
        Motif::BackRankMate => "is a back-rank mate".to_owned(),
        Motif::SmotheredMate => "is a smothered mate".to_owned(),
    };
    (text, named)
}

fn fork_phrase(board: &Board, targets: BitBoard) -> String {
    let mut targets: Vec<Square> = targets.into_iter().collect();
    targets.sort_by_key(|&square| Reverse(board.piece_on(square)));
    format!("forks {}", listed(targets.into_iter().map(|square| describe_piece(board, square))))
}

/// What the winner's first move does, where no motif accounts for the gain.
fn other_cause(forced: &Forced) -> Option<String> {
    if forced.parries_mate {
        return Some("threatens mate".to_owned());
    }
    let after = &forced.line.positions()[forced.first_ply() + 1];
    let targets = fork_targets(after, forced.first_move().to);
    // Where a piece is won elsewhere, the fork would be taken for the cause.
    let is_beside = forced.material() > 1 && forced.victim().is_some_and(|victim| !targets.has(victim));
    if targets.is_empty() || is_beside { None } else { Some(fork_phrase(after.board(), targets)) }
}

/// The motif that a sentence on material names.
fn main_motif(forced: &Forced) -> Option<Finding> {
    let is_told = |finding: &Finding| !matches!(finding.motif, Motif::Sacrifice | Motif::Promotion);
    if is_recapture(forced) { None } else { forced.motifs.iter().copied().find(is_told) }
}

/// `Nc7+ forks…`, or `after 1. Bxf7+ Kxf7, Ng5+ forks…` for a motif that comes later.
fn motif_clause(forced: &Forced, finding: Finding) -> String {
    let (line, ply) = (&forced.line, finding.ply);
    let subject = move_in_prose(&line.positions()[ply], line.moves()[ply]);
    let (first, (phrase, _)) = (forced.first_ply(), motif_phrase(forced, finding));
    if ply == first {
        return format!("{subject} {phrase}");
    }
    format!("after {}, {subject} {phrase}", line.positions()[first].san_line(&line.moves()[first..ply]))
}

/// `mate in 2: 1. Qg8+ Rxg8 2. Nf7#, a smothered mate`. The length of a long mate may not be the shortest, so it is
/// not told.
fn mate_words(forced: &Forced, moves: i32) -> String {
    let (line, first) = (&forced.line, forced.first_ply());
    if !forced.is_short() && line.positions()[first].in_check() {
        return "a forced mate".to_owned();
    }
    if !forced.is_short() {
        return format!(
            "a forced mate, starting with {}",
            move_in_prose(&line.positions()[first], forced.first_move())
        );
    }
    format!(
        "mate in {moves}: {}{}",
        line.positions()[first].san_line(&line.moves()[first..]),
        mate_pattern(forced)
    )
}

fn mate_pattern(forced: &Forced) -> &'static str {
    let pattern = |finding: &Finding| match finding.motif {
        Motif::BackRankMate => Some(", a back-rank mate"),
        Motif::SmotheredMate => Some(", a smothered mate"),
        _ => None,
    };
    forced.motifs.iter().find_map(pattern).unwrap_or_default()
}

pub fn win_predicate(forced: &Forced) -> String {
    let (line, outcome) = (&forced.line, outcome(forced));
    let (start, mv) = (line.start(), line.moves()[0]);
    match (forced.mate(), main_motif(forced)) {
        (Some(1), _) => format!("is checkmate{}", mate_pattern(forced)),
        (Some(_), _) if !forced.is_short() => "leads to a forced mate".to_owned(),
        (Some(moves), _) => format!("forces {}", mate_words(forced, moves)),
        (_, Some(Finding { motif: Motif::HangingPiece { target }, ply: 0 })) if line.moves().len() == 1 => {
            format!(
                "wins the undefended {} on {target}",
                start.board().piece_on(target).map_or("", piece_name)
            )
        }
        (_, Some(finding)) if finding.ply == 0 && line.moves().len() <= 4 => {
            format!("{}, and {outcome}", motif_phrase(forced, finding).0)
        }
        (_, Some(finding)) if finding.ply == 0 => {
            format!("{}, and {outcome}: {}", motif_phrase(forced, finding).0, spelt(line))
        }
        (_, Some(finding)) => format!("{outcome}: {}", motif_clause(forced, finding)),
        _ if let Some(cause) = other_cause(forced) => format!("{cause}, and {outcome}{}", proof(line)),
        _ if line.moves().len() > 1 => format!("{outcome}: {}", spelt(line)),
        _ if start.piece_on(mv.to).is_some() && mv.promotion.is_none() => format!("{outcome} on {}", mv.to),
        _ => outcome,
    }
}

pub fn loss_predicate(forced: &Forced, lapse: Lapse) -> String {
    let line = &forced.line;
    let (after, mv, reply) = (&line.positions()[1], line.moves()[0], forced.first_move());
    let blow = move_in_prose(after, reply);
    if let Some(moves) = forced.mate() {
        return match lapse {
            Lapse::IgnoresThreat if moves == 1 => {
                format!("ignores the threat of {blow}, and allows mate in 1{}", mate_pattern(forced))
            }
            Lapse::IgnoresThreat if !forced.is_short() => {
                format!("ignores the threat of {blow}, and allows a forced mate")
            }
            Lapse::IgnoresThreat => {
                format!("ignores the threat of {blow}, and allows {}", mate_words(forced, moves))
            }
            _ => format!("allows {}", mate_words(forced, moves)),
        };
    }
    let loss = if makes_queen(forced) {
        "lets a pawn queen".to_owned()
    } else {
        format!("loses {}", gain_words(forced))
    };
    let is_plain = |finding: &Finding| matches!(finding.motif, Motif::HangingPiece { .. });
    let motif = main_motif(forced).filter(|it| !is_plain(it)).map(|finding| motif_clause(forced, finding));
    let motif = motif.or_else(|| Some(format!("{blow} {}", other_cause(forced)?)));
    let is_one_move = line.moves().len() == 2 && !makes_queen(forced);
    let is_one_exchange = line.moves().len() <= 3 && line.moves()[1..].iter().all(|next| next.to == reply.to);
    let how = motif.clone().unwrap_or_else(|| spelt(line));
    let is_quiet = line.start().captured_by(mv).is_none() && mv.promotion.is_none();
    match lapse {
        Lapse::IgnoresThreat if is_one_exchange && motif.is_none() => {
            format!("ignores the threat of {blow}, and {loss}")
        }
        Lapse::IgnoresThreat => format!("ignores the threat of {blow}, and {loss}: {how}"),
        Lapse::StepsIntoCapture if is_quiet && is_one_exchange && motif.is_none() => {
            let piece = line.start().board().piece_on(mv.from).map_or("", piece_name);
            format!("{loss}: {blow} takes the {piece} on {}", mv.to)
        }
        Lapse::DropsGuard(square) if motif.is_none() => {
            let (victim, is_bare) =
                (describe_piece(after.board(), square), after.attackers(square, !forced.winner).is_empty());
            let lapse = if is_bare {
                format!("leaves {victim} undefended")
            } else {
                format!("takes a defender away from {victim}")
            };
            if is_one_move && is_quiet {
                format!("{lapse}, and {blow} wins it")
            } else {
                format!("{lapse}, and {loss}: {how}")
            }
        }
        _ if is_one_move && is_quiet && motif.is_none() => format!("{loss} to {blow}"),
        _ => format!("{loss}: {how}"),
    }
}

/// What a threat's move would do, after a comma.
pub fn would_win(threat: &Forced) -> String {
    let noun = |finding: Finding| match finding.motif {
        Motif::Fork { .. } => Some("a fork"),
        Motif::Pin { pinner, .. } if pinner == threat.first_move().to => Some("a pin"),
        Motif::Skewer { .. } => Some("a skewer"),
        Motif::DiscoveredAttack { .. } => Some("a discovered attack"),
        Motif::DoubleCheck => Some("a double check"),
        _ => None,
    };
    let is_long = !threat.is_short();
    match (threat.mate(), main_motif(threat).filter(|finding| finding.ply == 0).and_then(noun)) {
        (Some(1), _) => String::new(),
        (Some(_), _) if is_long => ", with a forced mate".to_owned(),
        (Some(moves), _) => format!(", with mate in {moves}"),
        _ if is_long && threat.line.start().board().colors(!threat.winner).len() == 1 => {
            ", and a pawn queens in the end".to_owned()
        }
        _ if is_long => ", winning material in the end".to_owned(),
        (_, None) if threat.line.moves().len() > 2 && !makes_queen(threat) => ", winning material".to_owned(),
        (_, Some(motif)) => format!(", {motif} that {}", outcome(threat)),
        _ => format!(", {}", outcome(threat).replacen("wins", "winning", 1).replacen("makes", "making", 1)),
    }
}

/// What a move threatens. A plain attack on a piece is called that.
pub fn threat_predicate(threat: &Forced, mv: Move) -> String {
    let (passed, blow) = (threat.line.start(), threat.first_move());
    let (board, loser) = (passed.board(), !threat.winner);
    let is_plain = threat.mate().is_none() && blow.from == mv.to && threat.victim() == Some(blow.to);
    let threatens = format!("threatens {}{}", move_in_prose(passed, blow), would_win(threat));
    if !is_plain {
        return threatens;
    }
    let targets = fork_targets(passed, mv.to);
    if targets.has(blow.to) {
        return fork_phrase(board, targets);
    }
    let is_trapped = pieces_of(board, loser).has(blow.to)
        && rank_of(loser, blow.to) > 1
        && safe_moves(passed, blow.to).is_empty();
    let rest = if is_trapped { ", a piece with no safe retreat" } else { "" };
    format!("threatens to take {}{rest}", describe_piece(board, blow.to))
}

/// `White threatens Qxf7#.`, or for the side to move `Black can play ...exd4, winning a pawn.`
pub fn threat_sentence(threat: &Forced, mover: Color) -> String {
    let blow = move_in_prose(threat.line.start(), threat.first_move());
    let verb = if threat.winner == mover { "can play" } else { "threatens" };
    format!("{} {verb} {blow}{}.", color_name(threat.winner), would_win(threat))
}
