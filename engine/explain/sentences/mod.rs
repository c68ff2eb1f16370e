//! Checked claims in words. Each is a predicate whose subject is the move: "forks the king and the rook on a8".

mod features;
mod tactics;

use lucena::{BitBoard, Game, Square, color_name, piece_name};

use super::claims::{Checked, Claim, Draw, Race};
use super::words::{describe_piece, move_in_prose};
pub use tactics::{is_recapture, motif_phrase, threat_sentence, win_predicate};

/// The squares that a text names.
pub fn named_squares(text: &str) -> BitBoard {
    (0..text.len()).filter_map(|start| text.get(start..start + 2)?.parse::<Square>().ok()).collect()
}

pub fn predicate(Checked { claim, line, .. }: &Checked) -> String {
    let (start, mv) = (line.start(), line.moves()[0]);
    match claim {
        Claim::Wins(forced) => win_predicate(forced),
        Claim::Loses(forced, lapse) => tactics::loss_predicate(forced, *lapse),
        Claim::Queens(Race { is_breakthrough: true, .. }) => {
            format!("breaks through, and a pawn queens: {}", spelt(line))
        }
        Claim::Queens(Race { pawn, .. }) if *pawn == mv.from => {
            format!("runs with the pawn, which cannot be stopped from queening on {}", queening_square(line))
        }
        Claim::Queens(Race { pawn, .. }) => {
            format!("sees the pawn on {pawn} through to a queen: {}", spelt(line))
        }
        Claim::AllowsQueening(Race { is_breakthrough: true, .. }) => {
            format!("allows a breakthrough, and a pawn queens: {}", spelt(line))
        }
        Claim::AllowsQueening(Race { pawn, .. }) => format!("lets the pawn on {pawn} queen: {}", spelt(line)),
        Claim::Draws(draw) => format!("saves the game by {}{}", draw_words(*draw), proof(line)),
        Claim::AllowsDraw(Draw::Stalemate) if line.moves().len() == 1 => {
            "is stalemate, and a draw".to_owned()
        }
        Claim::AllowsDraw(draw) => format!("allows a draw by {}{}", draw_words(*draw), proof(line)),
        Claim::Stops(threat) => {
            let blow = move_in_prose(threat.line.start(), threat.first_move());
            match (
                threat.mate(),
                threat.victim().and_then(|square| start.board().piece_on(square).zip(Some(square))),
            ) {
                (None, Some((piece, square))) if threat.first_move().to == square => {
                    format!("stops the threat of {blow}, and saves the {}", piece_name(piece))
                }
                _ => format!("stops the threat of {blow}{}", tactics::would_win(threat)),
            }
        }
        Claim::Ignores(threat) => {
            format!("ignores the threat of {}", move_in_prose(threat.line.start(), threat.first_move()))
        }
        Claim::Threatens(threat) => tactics::threat_predicate(threat, mv),
        Claim::Prepares(next) => {
            let dots = if start.side_to_move() == lucena::Color::Black { "..." } else { "" };
            let supporter = describe_piece(line.position().board(), mv.to);
            format!("prepares the break {dots}{}, with {supporter} in support", next.to)
        }
        Claim::OffersForAttack => {
            let offered = describe_piece(line.positions()[1].board(), mv.to);
            let enemy = color_name(!start.side_to_move());
            format!("offers {offered} for an attack on {enemy}'s king: {}", spelt(line))
        }
        Claim::Allows(deed) => {
            format!(
                "allows {}, which {}",
                move_in_prose(deed.line.start(), deed.line.moves()[0]),
                predicate(deed)
            )
        }
        Claim::AllowsReply { better, is_ruled_out } => {
            let (reply, better) = (move_in_prose(&line.positions()[1], line.moves()[1]), start.san(*better));
            let otherwise = if *is_ruled_out { "is not possible" } else { "is much weaker" };
            format!("allows the strong reply {reply}, which {otherwise} after {better}")
        }
        Claim::Feature(feature) => features::predicate(*feature, line),
    }
}

/// A line with its move numbers.
pub fn spelt(line: &Game) -> String {
    line.start().san_line(line.moves())
}

/// The line after a colon, unless it is only the move.
fn proof(line: &Game) -> String {
    if line.moves().len() == 1 { String::new() } else { format!(": {}", spelt(line)) }
}

fn queening_square(line: &Game) -> Square {
    line.moves()[line.moves().len() - 1].to
}

pub fn draw_words(draw: Draw) -> &'static str {
    match draw {
        Draw::Stalemate => "stalemate",
        Draw::Repetition => "repetition",
        Draw::PerpetualCheck => "perpetual check",
        Draw::DeadEnding => "an ending that cannot be won",
    }
}
