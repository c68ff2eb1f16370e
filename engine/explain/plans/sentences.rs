//! A plan in words.

use lucena::{Board, Color, Piece, Position, Square, color_name, piece_name};

use super::candidate::{Aim, Candidate, Motive, Purpose};
use crate::eval::geometry::same_color;
use crate::explain::board::passed_pawns;
use crate::explain::words::{describe_piece, listed};

pub fn sentence(position: &Position, plan: &Candidate, must_wait: bool) -> String {
    let board = position.board();
    let words = match plan.aim {
        Aim::Break { target, blocker } => pawn_break(board, plan, target, blocker),
        Aim::Route(purpose) | Aim::KingWalk(purpose) => route(board, plan, purpose),
        Aim::Exchange { target, motive } => exchange(board, plan, target, motive),
    };
    format!("{}'s plan is {}{words}.", color_name(plan.side), if must_wait { "to prepare " } else { "" })
}

fn pawn_break(board: &Board, plan: &Candidate, target: Square, blocker: Option<Square>) -> String {
    let dots = if plan.side == Color::Black { "..." } else { "" };
    let path: Vec<String> = plan.moves.iter().map(|mv| mv.to.to_string()).collect();
    let wait =
        blocker.map(|it| format!(", once the {} has left {it}", name_on(board, it))).unwrap_or_default();
    format!("{dots}{}-{}, against {target}{wait}", plan.origin(), path.join("-"))
}

fn route(board: &Board, plan: &Candidate, purpose: Purpose) -> String {
    let (from, to) = (plan.origin(), plan.destination());
    let stops = listed(plan.moves[1..].iter().map(|mv| mv.from));
    let by = if stops.is_empty() { stops } else { format!(", by {stops}") };
    let pawn = |square| {
        let is_passed = Color::ALL.into_iter().any(|side| passed_pawns(board, side).has(square));
        format!("the {}pawn on {square}", if is_passed { "passed " } else { "" })
    };
    let (piece, file) = (name_on(board, from), to.file());
    let why = match purpose {
        Purpose::Outpost => return format!("to bring the {piece} from {from} to the outpost on {to}{by}"),
        Purpose::Centre => return format!("to centralise the {piece}, from {from} to {to}{by}"),
        Purpose::EyesOutpost(square) => format!("where it eyes the outpost on {square}"),
        Purpose::Blockades(square) => format!("to blockade {}", pawn(square)),
        Purpose::Attacks(square) => format!("to attack {}", pawn(square)),
        Purpose::Pins(square) => format!("to pin {}", describe_piece(board, square)),
        Purpose::LongDiagonal => "on the long diagonal".to_owned(),
        Purpose::NearKing => format!("near {}'s king", color_name(!plan.side)),
        Purpose::OpenFile => format!("on the open {file}-file"),
        Purpose::HalfOpenFile => format!("on the half-open {file}-file"),
        Purpose::DoublesRooks => format!("to double rooks on the {file}-file"),
        Purpose::SeventhRank => {
            format!("on the {} rank", if plan.side == Color::White { "seventh" } else { "second" })
        }
        Purpose::BehindPasser(square) => format!("behind {}", pawn(square)),
        Purpose::SupportsPasser(square) => format!("to support {}", pawn(square)),
        Purpose::StopsPasser(square) => format!("to stop {}", pawn(square)),
    };
    format!("to bring the {piece} from {from} to {to}{by}, {why}")
}

fn exchange(board: &Board, plan: &Candidate, target: Square, motive: Option<Motive>) -> String {
    let own = plan.origin();
    let bad = if motive == Some(Motive::BadBishop) { "bad " } else { "" };
    let pieces = match (board.piece_on(own), board.piece_on(target)) {
        (Some(Piece::Queen), _) => "queens".to_owned(),
        (Some(Piece::Bishop), Some(Piece::Bishop)) if bad.is_empty() => {
            format!("the {}-squared bishops", if same_color(Square::A1).has(own) { "dark" } else { "light" })
        }
        _ => format!("the {bad}{} on {own} for {}", name_on(board, own), describe_piece(board, target)),
    };
    let stops = listed(plan.moves.iter().map(|mv| mv.to).filter(|&to| to != target));
    let by = if stops.is_empty() { stops } else { format!(", by way of {stops}") };
    let why = match motive {
        Some(Motive::Outpost) => ", to remove it from its outpost".to_owned(),
        Some(Motive::BishopPair) => format!(", to break up {}'s bishop pair", color_name(!plan.side)),
        Some(Motive::DoublesPawns) => format!(", to double {}'s pawns", color_name(!plan.side)),
        Some(Motive::MaterialLead) => format!(", as {} is ahead in material", color_name(plan.side)),
        Some(Motive::BadBishop) | None => String::new(),
    };
    format!("to exchange {pieces}{by}{why}")
}

fn name_on(board: &Board, square: Square) -> &'static str {
    board.piece_on(square).map_or("piece", piece_name)
}
