//! The habit behind a mistake: what the player did or left undone, from the reasons that the engine has checked.

use std::collections::BTreeSet;

use lucena::exchange::is_en_prise;
use lucena::{Move, Position};

use super::habits::Category;
use super::types::ReviewedMove;
use crate::analysis::Reason;

/// Of a mistake or blunder: its main reason, any mate with its pattern, and any threat that it ignored. Other motifs
/// may be too deep in a line to count.
pub fn causes(reviewed: &ReviewedMove) -> BTreeSet<(Category, String)> {
    let reasons = if reviewed.analysis.is_serious() { &reviewed.analysis.reasons[..] } else { &[] };
    let always_counts = |reason: &&Reason| {
        reason.name == "mate" || reason.name.ends_with("Mate") || (reason.name == "threat" && !reason.missed)
    };
    let counted = reasons.first().into_iter().chain(reasons.iter().filter(always_counts));
    counted
        .filter_map(|reason| cause(reason, reviewed.position, &reviewed.parse_line(&reason.line)))
        .collect()
}

/// The theme that marks a habit's puzzles: `Fork allowed` is `forkAllowed`.
pub fn puzzle_theme(title: &str) -> String {
    let mut theme = String::new();
    for word in title.to_ascii_lowercase().split(' ') {
        let mut letters = word.chars().filter(char::is_ascii_alphanumeric);
        if !theme.is_empty() {
            theme.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        }
        theme.extend(letters);
    }
    theme
}

/// `None` for a reason that names nothing to train, such as a strong reply.
fn cause(reason: &Reason, position: &Position, line: &[Move]) -> Option<(Category, String)> {
    let title = match (reason.kind.as_str(), reason.name.as_str(), reason.missed) {
        ("threat", "threat", true) => "Best defence missed".into(),
        ("threat", "threat", false) => "Threat overlooked".into(),
        ("threat", ..) => return None,
        ("tactic", "material" | "combination", true) => "Win of material missed".into(),
        ("tactic", "hangingPiece", true) => "Hanging piece not taken".into(),
        ("tactic" | "draw", name, true) => in_words(name) + " missed",
        ("tactic", "material" | "recapture", false) => how_material_was_lost(position, line)?.into(),
        ("tactic", "hangingPiece", false) => "Piece left hanging".into(),
        ("tactic" | "draw", name, false) => in_words(name) + " allowed",
        // With no fact, it is about the reply, or from the journal of a release that did not check its reasons.
        (_, _, missed) => {
            let fact = reason.details.get("fact")?.as_str()?;
            return Some((Category::Theme, if missed { left_undone(fact) } else { conceded(fact)?.into() }));
        }
    };
    Some((Category::Motif, title))
}

/// From the move played and the reply, in a line that loses material to no named motif.
fn how_material_was_lost(position: &Position, line: &[Move]) -> Option<&'static str> {
    let &[played, reply, ..] = line else { return None };
    let after = position.after(played);
    if after.captured_by(reply).is_none() {
        return after.after(reply).in_check().then_some("Check overlooked");
    }
    if reply.to == played.to {
        let is_capture = position.captured_by(played).is_some();
        return Some(if is_capture { "Exchange miscounted" } else { "Move to an unsafe square" });
    }
    if is_en_prise(position, reply.to) {
        return Some("Threat overlooked");
    }
    let was_defender = position.attacks_from(played.from).has(reply.to);
    let still_defends = after.attacks_from(position.landing_square(played)).has(reply.to);
    Some(if was_defender && !still_defends { "Defender moved away" } else { "Capture overlooked" })
}

/// Where the better move would have brought the fact about.
fn left_undone(fact: &str) -> String {
    let title = match fact {
        "active_king" => "King left passive",
        "activity" => "Piece left passive",
        "attack" | "open_king" => "Attack on the king not pressed",
        "castling" => "Castling put off",
        "development" => "Development put off",
        "denies_square" => "Enemy piece not kept out",
        "king_cut_off" => "Enemy king not cut off",
        "outpost" | "removes_guard" => "Outpost neglected",
        "pawn_ending" => "Won pawn ending missed",
        "pressure" | "weak_pawn" => "Enemy pawns not attacked",
        "support" => "Pawn not defended",
        "trade" => "Good trade missed",
        "trapped_piece" => "Trapped piece missed",
        _ => return in_words(fact) + " neglected",
    };
    title.into()
}

/// Where the move played brings the fact about.
fn conceded(fact: &str) -> Option<&'static str> {
    Some(match fact {
        "active_king" => "King left passive",
        "activity" => "Piece left passive",
        "bishop_pair" => "Bishop pair given up",
        "castling" => "Castling given up",
        "development" => "Development put off",
        "hole" => "Weak square left",
        "open_king" => "King's pawn cover weakened",
        "passed_pawn" => "Passed pawn conceded",
        "pawn_ending" => "Lost pawn ending entered",
        "weak_pawn" => "Own pawns weakened",
        _ => return None,
    })
}

/// `backRankMate` is `Back rank mate`, and `open_file` is `Open file`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.push(letter.to_ascii_uppercase()),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            '_' => words.push(' '),
            _ => words.push(letter),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cause_is_something_that_the_player_did_or_left_undone() {
        // A reason is its kind, its name, `missed` or `made`, and perhaps a fact.
        for (reason, expected) in [
            ("threat threatens missed", None),
            ("threat allows made", None),
            ("threat threat made", Some("Threat overlooked")),
            ("tactic fork made", Some("Fork allowed")),
            ("tactic backRankMate missed", Some("Back rank mate missed")),
            ("theme mobility missed open_file", Some("Open file neglected")),
            ("theme king_safety made open_king", Some("King's pawn cover weakened")),
            ("theme king_safety made", None),
        ] {
            let words: Vec<&str> = reason.split(' ').collect();
            let (kind, name, missed, fact) = (words[0], words[1], words[2] == "missed", words.get(3));
            let json = json!({ "kind": kind, "name": name, "text": "", "missed": missed, "fact": fact });
            let found = cause(&serde_json::from_value(json).unwrap(), &Position::startpos(), &[]);
            assert_eq!(found.map(|(_, title)| title).as_deref(), expected);
        }
    }

    #[test]
    fn a_loss_of_material_is_named_by_how_it_came() {
        for (fen, moves, expected) in [
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w", ["Rxd5", "cxd5"], "Exchange miscounted"),
            ("4k3/8/2p5/8/8/8/8/3RK3 w", ["Rd5", "cxd5"], "Move to an unsafe square"),
            ("4k3/8/2p5/3R4/8/8/8/4K3 w", ["Kf2", "cxd5"], "Threat overlooked"),
            ("3rk3/8/8/3N4/8/8/8/3RK3 w", ["Ra1", "Rxd5"], "Defender moved away"),
            ("3rk3/8/8/8/8/8/8/R3K3 w", ["Kf1", "Rd1+"], "Check overlooked"),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let played = position.parse_move(moves[0]).unwrap();
            let reply = position.after(played).parse_move(moves[1]).unwrap();
            assert_eq!(how_material_was_lost(&position, &[played, reply]), Some(expected));
        }
    }
}
