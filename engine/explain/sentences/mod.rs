//! Checked claims in words. Each is a predicate whose subject is the move: "forks the king and the rook on a8".

mod features;
mod tactics;

use lucena::{BitBoard, Game, Square, color_name, piece_name};

use super::claims::{Checked, Claim, Draw, Race};
use super::words::{describe_piece, move_in_prose};
pub use tactics::{gain_words, is_recapture, motif_phrase, threat_sentence};

/// The squares that a text names.
pub fn named_squares(text: &str) -> BitBoard {
    (0..text.len()).filter_map(|start| text.get(start..start + 2)?.parse::<Square>().ok()).collect()
}

pub fn predicate(Checked { claim, line, .. }: &Checked) -> String {
    let (start, mv) = (line.start(), line.moves()[0]);
    match claim {
        Claim::Wins(forced) => tactics::win_predicate(forced),
        Claim::Loses(forced, lapse) => tactics::loss_predicate(forced, *lapse),
        Claim::Combination(_) => "starts a longer sequence that wins material".to_owned(),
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
        Claim::Draws(Draw::DeadEnding) => {
            format!("saves the game, since the ending that follows is drawn{}", proof(line))
        }
        Claim::AllowsDraw(Draw::DeadEnding) => format!("leads to an ending that is drawn{}", proof(line)),
        Claim::AllowsDraw(draw @ (Draw::Repetition | Draw::FiftyMoves)) if line.moves().len() == 1 => {
            format!("draws at once, by {}", draw_words(*draw))
        }
        Claim::Draws(draw) => format!("saves the game by {}{}", draw_words(*draw), proof(line)),
        Claim::AllowsDraw(Draw::Stalemate) if line.moves().len() == 1 => {
            "is stalemate, and a draw".to_owned()
        }
        Claim::AllowsDraw(draw) => format!("allows a draw by {}{}", draw_words(*draw), proof(line)),
        Claim::Stops(threat) => {
            let blow = threat.first_move();
            let stops = format!("stops the threat of {}", move_in_prose(threat.line.start(), blow));
            let victim = start.board().piece_on(blow.to).filter(|_| threat.victim() == Some(blow.to));
            // A piece that trades itself off is not saved.
            let is_traded =
                mv.from == blow.to && line.position().attackers(mv.to, threat.winner) != BitBoard::EMPTY;
            match (threat.mate(), victim) {
                (Some(2..), _) => stops + " and mate",
                (None, Some(piece)) if !is_traded => format!("{stops}, and saves the {}", piece_name(piece)),
                _ => stops,
            }
        }
        Claim::Takes => format!("takes {}", describe_piece(start.board(), mv.to)),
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
        Claim::Idea(idea) => idea.predicate.clone(),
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
        Draw::FiftyMoves => "the fifty-move rule",
        Draw::PerpetualCheck => "perpetual check",
        Draw::DeadEnding => "a drawn ending",
    }
}
