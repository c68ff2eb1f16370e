//! Facts of position in words. Each names a square of the move.

use lucena::measures::lead;
use lucena::support::one_line;
use lucena::{Game, color_name, piece_name};

use crate::explain::board::safe_moves;
use crate::explain::claims::Feature::{self, *};
use crate::explain::claims::{Owner, Weakness};
use crate::explain::words::{MaterialDiff, describe_piece, listed, move_in_prose, square_names};

/// `line` is the move and the exchange that it forces.
pub fn predicate(feature: Feature, line: &Game) -> String {
    let (start, mv) = (line.start(), line.moves()[0]);
    let (before, after, us) = (start.board(), line.position().board(), start.side_to_move());
    let (from, to, file) = (mv.from, start.landing_square(mv), mv.to.file());
    let (piece, [own, enemy]) = (before.piece_on(from).map_or("", piece_name), [us, !us].map(color_name));
    let on = |square| describe_piece(after, square);
    let side = |owner| if owner == Owner::Mover { own } else { enemy };
    // What brings about a fact that is elsewhere on the board.
    let cause = match line.moves() {
        [_] if start.captured_by(mv).is_some() => format!("by taking on {to}"),
        [_] => format!("with the {piece} gone from {from} to {to}"),
        [_, reply, ..] => {
            format!(
                "after {} on {to} ({})",
                if lead(before, us) == lead(after, us) { "the trade" } else { "the captures" },
                move_in_prose(&line.positions()[1], *reply)
            )
        }
        [] => String::new(),
    };
    let is_moved_pawn = |squares: lucena::BitBoard| line.moves().len() == 1 && squares.has(to);
    match feature {
        Traps(square) => format!("traps {}: with the {piece} on {to}, it has no safe way back", on(square)),
        RemovesGuard { guard, outpost } => {
            format!(
                "prepares to trade the {piece} on {to} for {}, which removes the guard of {outpost}",
                on(guard)
            )
        }
        Outpost => format!("puts the {piece} on the outpost {to}, where no pawn can attack it"),
        SeventhRank => format!("brings the rook to {to}, on its seventh rank"),
        OpenFile { is_half_open } => {
            format!(
                "puts the rook on {to}, on the {}open {file}-file",
                if is_half_open { "half-" } else { "" }
            )
        }
        Pins { pinned, behind } => format!("pins {} to {}, from {to}", on(pinned), on(behind)),
        Develops => format!("develops the {piece} to {to}"),
        FreesBishop(bishop) => format!("frees {}, by clearing {from}", on(bishop)),
        Activates => {
            let [then, now] = [(start, from), (line.position(), to)].map(|(it, at)| safe_moves(it, at).len());
            format!("gives the {piece} more scope: {now} safe squares from {to}, against {then} from {from}")
        }
        Trades => {
            let taken = start.captured_by(mv).map_or("", piece_name);
            if taken == piece {
                format!("trades {piece}s on {to}")
            } else {
                format!("trades the {piece} for the {taken} on {to}")
            }
        }
        DoublesRooks => format!("doubles the rooks on the {file}-file, with the rook on {to}"),
        Presses(target) => format!("adds to the pressure on {}, from {to}", on(target)),
        Supports(target) => format!("gives {} another defender, the {piece} on {to}", on(target)),
        GainsSpace => {
            format!(
                "gains space on the {}, with the pawn on {to}",
                if file < lucena::File::E { "queenside" } else { "kingside" }
            )
        }
        KeepsOut { piece: enemy_piece, square } => {
            format!("keeps {} off {square}, with the pawn on {to}", on(enemy_piece))
        }
        WinsBishopPair => {
            format!("trades the {piece} for the bishop on {to}, which leaves only {own} the bishop pair")
        }
        TradesBadBishop => format!("trades off the bad bishop from {from}, which its own pawns hem in"),
        TradesQueensAhead => {
            let surplus = MaterialDiff::of(after, us).with_minors_equal().words();
            format!("trades queens on {to}, while {own} is ahead in material ({surplus})")
        }
        GivesUpBishopPair => format!("gives up the bishop pair, by the trade on {to}"),
        KnightToRim => format!("puts the knight on the rim, with few moves from {to}"),
        Undevelops => format!("takes the {piece} back home to {to}"),
        BlocksBishop(bishop) => format!("shuts in {}, with the {piece} on {to}", on(bishop)),
        MakesPasser(pawn) if is_moved_pawn(pawn.bitboard()) => format!("makes a passed pawn on {pawn}"),
        MakesPasser(pawn) => format!("makes the pawn on {pawn} a passed pawn, {cause}"),
        PushesPasser => format!("advances the passed pawn to {to}"),
        BlocksPasser(pawn) => format!("blocks the passed pawn on {pawn}, with the {piece} on {to}"),
        RookBehindPasser(pawn) => format!("puts the rook on {to}, behind the passed pawn on {pawn}"),
        Break(target) => format!("challenges the pawn on {target}, with a pawn break on {to}"),
        CentrePawn => format!("takes a share of the centre, with a pawn on {to}"),
        Weakens { owner, weakness, pawns } => {
            let what = match (weakness, pawns.len()) {
                (Weakness::Doubled, _) => "doubled pawns",
                (Weakness::Isolated, 1) => "an isolated pawn",
                (Weakness::Isolated, _) => "isolated pawns",
                (Weakness::Backward, 1) => "a backward pawn",
                (Weakness::Backward, _) => "backward pawns",
            };
            let text = format!("leaves {} with {what} on {}", side(owner), listed(square_names(pawns)));
            if is_moved_pawn(pawns) { text } else { format!("{text}, {cause}") }
        }
        GivesPasser(pawn) => format!("gives {enemy} a passed pawn on {pawn}, {cause}"),
        LeavesHole(hole) => format!("leaves a hole on {hole}, which the pawn on {to} can no longer guard"),
        Castles => format!("castles the king to {to}, and brings the rook into play"),
        JoinsAttack(targets) => {
            format!(
                "brings the {piece} into the attack on {enemy}'s king: from {to} it aims at {}",
                listed(square_names(targets))
            )
        }
        OpensKing { owner: Owner::Mover, pawn } => {
            format!("opens {own}'s king, which the pawn on {pawn} covered")
        }
        OpensKing { pawn, .. } if pawn == to => {
            format!("opens {enemy}'s king, which the pawn on {pawn} covered")
        }
        OpensKing { pawn, .. } => {
            format!("opens {enemy}'s king: the pawn on {pawn} no longer covers it {cause}")
        }
        StormsCover(pawn) => {
            format!("attacks {enemy}'s king cover on {pawn}, with the pawn on {to}")
        }
        DrivesKing { loses_castling: true, .. } => {
            format!("costs {enemy} the right to castle, since only a king move answers the {piece} on {to}")
        }
        DrivesKing { to: square, .. } => {
            format!("drives {enemy}'s king out to {square}, with the {piece} on {to}")
        }
        FlightSquare => format!("gives the king a flight square on {from}"),
        LosesCastling => format!("gives up castling, and leaves the king on {to}"),
        CatchesPawn(pawn) => {
            format!("brings the king to {to}, inside the square of the passed pawn on {pawn}")
        }
        CutsOffKing => format!("cuts {enemy}'s king off along the {file}-file, with the rook on {to}"),
        KingHeadsFor(pawn) => format!("heads for the pawn on {pawn}, by way of {to}"),
        KingToCentre => format!("brings the king toward the centre, to {to}"),
        KingRetreats => format!("takes the king away from the centre, to {to}"),
        PawnEnding { is_won } => {
            format!(
                "trades the last pieces on {to}, into a pawn ending that {} wins",
                if is_won { own } else { enemy }
            )
        }
        UsersTerm { term, is_good, .. } => {
            let verb = if is_good { "gains" } else { "pays" };
            format!(
                "{verb} on {to} for the term {}: {}",
                term.key(),
                one_line(term.help()).trim_end_matches('.')
            )
        }
    }
}
