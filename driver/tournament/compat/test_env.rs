//! `-testEnv`: our warnings under the words by which Fishtest's worker knows fastchess's.

use lucena::Termination;

use crate::game::Scoresheet;
use crate::players::{Warning, WarningKind};

pub fn of_warning(Warning { kind, text }: &Warning) -> Option<String> {
    let words = match kind {
        WarningKind::IllegalPv => "Illegal PV move",
        WarningKind::ShortPv => "Incomplete mating PV",
        WarningKind::FalseMate => "Mating PV does not end with checkmate",
        WarningKind::PvPastDraw if text.contains("fifty-move") => "PV continues after fifty-move rule",
        WarningKind::PvPastDraw => "PV continues after threefold repetition",
        WarningKind::MoveNotInPv => "Bestmove does not match beginning of last PV",
        WarningKind::MateDispute => "Sign mismatch in mate scores",
        WarningKind::NoScore => "No info line available to extract score from engine",
        WarningKind::BadNotation => "Move does not match uci move format",
        WarningKind::BadOption if text.contains("lists no option") => "Engine doesn't have option",
        WarningKind::BadOption => "Invalid value for option",
        WarningKind::BadPonder | WarningKind::Overrun => return None,
    };
    Some(format!("Warning; {words} :: {text}"))
}

pub fn of_game(sheet: &Scoresheet) -> impl Iterator<Item = String> {
    let is_illegal = sheet.outcome.is_some_and(|outcome| outcome.termination == Termination::IllegalMove);
    let illegal = is_illegal.then(|| format!("Warning; Illegal move :: {}", sheet.fault_comment()));
    sheet.warnings.iter().filter_map(|(_, warning)| of_warning(warning)).chain(illegal)
}
