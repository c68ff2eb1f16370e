//! A hint in three steps: the idea, the piece, and the move with its reason.

use lucena::tactics::Motif;
use lucena::{Move, Position, piece_name};
use serde_json::{Value, json};

use super::claims::{Checked, Claim, Feature, Forced};
use super::ideas::{Ideas, Instance, Kind};
use super::plans::Plan;
use super::reasons::Reason;
use super::sentences::is_recapture;

pub struct Hint {
    pub mv: Move,
    /// It names neither the piece nor the move.
    pub idea: String,
    pub piece: String,
    /// The first reason that `explain why` gives for the move, if one passes its check.
    pub reason: Option<String>,
    /// The plan that the move starts.
    pub plan: Option<String>,
}

impl Hint {
    /// `reason` is worded about the move, and `plan` starts with it.
    pub fn of(
        position: &Position,
        mv: Move,
        reason: Option<&Reason>,
        plan: Option<Plan>,
        ideas: &Ideas,
    ) -> Self {
        let checked = reason.map(|reason| &reason.checked);
        let advice = advice(position, checked, ideas);
        let idea = match (checked, &plan, advice) {
            _ if position.legal_moves().len() == 1 => "There is only one legal move.".to_owned(),
            (.., Some(advice)) if checked.is_some() || plan.is_none() => advice,
            (Some(checked), ..) => idea(checked),
            (None, Some(plan), _) => plan.idea().to_owned(),
            _ if position.in_check() => "Find the best way out of check.".to_owned(),
            _ => "The best move has no simple idea that Lucena can name.".to_owned(),
        };
        let piece = position.board().piece_on(mv.from).map_or("", piece_name);
        let piece = format!("Move the {piece} on {}.", mv.from);
        Self {
            mv,
            idea,
            piece,
            reason: reason.map(|reason| reason.text.clone()),
            plan: plan.map(|plan| plan.text),
        }
    }

    pub fn json(&self, position: &Position) -> Value {
        let Self { mv, idea, piece, reason, plan } = self;
        let (uci, san) = (position.uci(*mv), position.san(*mv));
        json!({ "move": uci, "san": san, "idea": idea, "piece": piece, "reason": reason, "plan": plan })
    }
}

/// The textbook's advice for the mover: of the idea that names the move, of an ending unless the move is a tactic, or
/// of any idea where the move has no reason.
fn advice(position: &Position, reason: Option<&Checked>, ideas: &Ideas) -> Option<String> {
    let is_apt = |it: &&Instance| match reason {
        Some(Checked { claim: Claim::Idea(named), .. }) => named.name == it.idea.name,
        Some(reason) => it.idea.kind == Kind::Ending && !reason.is_forcing(),
        None => it.idea.kind == Kind::Ending || !position.in_check(),
    };
    let for_mover = |it: &Instance| {
        let (_, text) = it.advice().into_iter().find(|&(side, _)| side == position.side_to_move())?;
        Some(format!("General advice ({}): {text}", it.idea.title))
    };
    ideas.in_position(position).iter().filter(is_apt).find_map(for_mover)
}

fn idea(checked: &Checked) -> String {
    match &checked.claim {
        Claim::Wins(forced) => return tactical_idea(forced),
        Claim::Queens(_) => "A pawn can be made to queen.",
        Claim::Combination(_) => "You can win material, but it takes several moves.",
        Claim::Takes => "Something can be taken.",
        Claim::Draws(_) => "You can force a draw.",
        Claim::Stops(threat) if threat.mate().is_some() => "Your opponent threatens mate. Stop it.",
        Claim::Stops(_) => "Your opponent threatens to win material. Stop it.",
        Claim::Threatens(_) => "Make a threat.",
        Claim::Prepares(_) => "Prepare a pawn break.",
        Claim::OffersForAttack => "Look for a sacrifice near the enemy king.",
        Claim::Idea(idea) => return format!("Think of the {}.", idea.title),
        Claim::Feature(feature) => positional_idea(*feature),
        _ => "Look for what the other moves allow.",
    }
    .to_owned()
}

fn tactical_idea(forced: &Forced) -> String {
    match (forced.mate(), forced.motifs.first().map(|finding| finding.motif)) {
        (Some(moves @ ..=3), _) => return format!("There is a mate in {moves}."),
        (Some(_), _) => "There is a forced mate.",
        _ if is_recapture(forced) => "Win back what was taken.",
        (_, Some(Motif::HangingPiece { .. })) => "Something is undefended.",
        (_, Some(Motif::Fork { .. })) => "Look for a fork.",
        (_, Some(Motif::Pin { .. })) => "Look for a pin, or a pinned piece.",
        (_, Some(Motif::Skewer { .. })) => "Look for a skewer.",
        (_, Some(Motif::DiscoveredAttack { .. } | Motif::DoubleCheck)) => "Look for a discovered attack.",
        (_, Some(Motif::TrappedPiece { .. })) => "An enemy piece is short of squares.",
        (
            _,
            Some(Motif::CapturingDefender { .. } | Motif::Deflection { .. } | Motif::Interference { .. }),
        ) => "Get rid of a defender.",
        (_, Some(Motif::Promotion)) => "A pawn can promote.",
        _ => "You can win material.",
    }
    .to_owned()
}

fn positional_idea(feature: Feature) -> &'static str {
    use Feature::*;
    match feature {
        Traps(_) => "An enemy piece is short of squares.",
        RemovesGuard { .. } | Outpost => "Look for a square that no enemy pawn can guard.",
        DoublesRooks | SeventhRank | OpenFile { .. } => "Look for an open line.",
        Pins { .. } => "Look for a pin.",
        Develops | FreesBishop(_) => "Get on with your development.",
        Trades | WinsBishopPair | TradesBadBishop | TradesQueensAhead | PawnEnding { .. } => {
            "A trade would suit you."
        }
        MakesPasser(_) | PushesPasser | BlocksPasser(_) | RookBehindPasser(_) | CatchesPawn(_) => {
            "Think of the passed pawns."
        }
        Break(_) => "Challenge the enemy's pawns.",
        GainsSpace | KeepsOut { .. } => "Take squares from the enemy's pieces.",
        Presses(_) | Supports(_) => "Count the attackers and the defenders of the pawns.",
        CentrePawn => "Take a share of the centre.",
        Weakens { .. } => "You can weaken the enemy's pawns.",
        Castles | FlightSquare => "See to your king.",
        JoinsAttack(_) | StormsCover(_) | OpensKing { .. } | DrivesKing { .. } => "Go for the enemy king.",
        KingHeadsFor(_) | KingToCentre | CutsOffKing => "In this ending, the kings' places matter.",
        _ => "One of your pieces or pawns can stand better.",
    }
}
