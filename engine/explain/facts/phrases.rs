//! What each count says about the board. A term with no phrase here is described by its title.

use std::borrow::Cow;

use cozy_chess::get_king_moves;
use lucena::exchange::is_en_prise;
use lucena::{BitBoard, Color, File, Piece, Position, Rank, Square};

use crate::eval::TermCount;
use crate::eval::geometry::{
    CENTER_4, CENTER_36, ahead, file_pair, files, files_of, forward, rank_of, ranks, same_color,
};
use crate::explain::breakdown::{Breakdown, Subject};
use crate::explain::words::listed;
use crate::weights::Term::*;
use crate::weights::{Shape, Slot};
use Sense::*;

/// Which side a phrase favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The side that has the count.
    Good,
    /// Its enemy.
    Bad,
    /// The side whose count is the greater.
    More,
    /// The side that the weights favour.
    Either,
    /// The side that scores more in a generic table, such as a piece-square table.
    Vague,
}

pub struct Phrase {
    pub sense: Sense,
    pub template: Cow<'static, str>,
    pub squares: BitBoard,
}

/// The phrases that are true of one count.
struct Phrases {
    squares: BitBoard,
    found: Vec<Phrase>,
}

impl Phrases {
    fn say(&mut self, sense: Sense, template: &'static str) {
        self.say_if(true, sense, template);
    }

    fn say_if(&mut self, is_true: bool, sense: Sense, template: &'static str) {
        if is_true {
            self.found.push(Phrase { sense, template: template.into(), squares: self.squares });
        }
    }

    /// A phrase about other squares than the count's, if there are any.
    fn say_of(&mut self, squares: BitBoard, sense: Sense, template: &'static str) {
        if !squares.is_empty() {
            self.found.push(Phrase { sense, template: template.into(), squares });
        }
    }
}

/// A slot's row and column. A list is one row.
pub fn row_and_column(slot: Slot) -> (usize, usize) {
    let width = slot.term.shape().width();
    (slot.index / width, slot.index % width)
}

pub fn of(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let mut phrases = Phrases { squares: count.squares, found: Vec::new() };
    let is_known = [material, pawns, passed_pawns, pieces, space, threats, king]
        .iter()
        .any(|topic| topic(&mut phrases, count, position));
    if !is_known {
        phrases.found.push(by_title(count));
    }
    phrases.found
}

fn by_title(count: &TermCount) -> Phrase {
    let (term, squares) = (count.slot.term, count.squares);
    let title = term.title().replace(['{', '}'], "");
    let (sense, template) = match term.shape() {
        Shape::Single if squares.is_empty() || squares.len() > 6 => {
            (Either, format!("{{side}} {{has}} \"{title}\""))
        }
        Shape::Single => (Either, format!("{{side}} {{has}} \"{title}\" ({{squares}})")),
        _ => (Vague, format!("{{side}} {{does}} better on {title}")),
    };
    Phrase { sense, template: template.into(), squares }
}

fn material(out: &mut Phrases, count: &TermCount, _: &Position) -> bool {
    match count.slot.term {
        BishopPair => out.say(Good, "{side} {has} the bishop pair"),
        // The difference in material is described once, for all of these.
        PieceValue | PawnCount | SecondPiece | PieceWithPawns | PieceAgainstPawns | PieceWhenClosed => {}
        Imbalance | QueenImbalance | PawnLead => {}
        Tempo => out.say(Good, "{side} {is} to move"),
        _ => return false,
    }
    true
}

fn pawns(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    let own = position.board().colored_pieces(count.side, Piece::Pawn);
    match count.slot.term {
        PawnDoubled | PawnStacked => {
            let doubled = own & files_of(count.squares);
            out.say_of(doubled, Bad, "{pieces} {is} doubled");
        }
        PawnIsolated => out.say(Bad, "{pieces} {is} isolated"),
        PawnBackward => out.say(Bad, "{pieces} {is} backward"),
        PawnUnconnected => out.say(Bad, "{pieces} {has} no pawn in support"),
        PawnHole => out.say(Bad, "{side} {has} no pawn that can ever guard {squares}"),
        PawnLoose => out.say(Vague, "{side}'s pawns {are} better defended"),
        PawnSupported | PawnPhalanx => out.say(More, "{side} {has} more pawns that support one another"),
        PawnWedge => out.say(Good, "{pieces} {cramps} {enemy}"),
        PawnLever => out.say(Vague, "{side} {stands} better where pawns can take each other"),
        PawnBreak => out.say(Good, "{side} {has} a pawn break on {squares}"),
        AdvancePawn => out.say(More, "{side}'s pawns {are} further advanced"),
        PawnSquare | PawnSquareOpposite => out.say(Vague, "{side}'s pawns {stand} on better squares"),
        PawnOwnKing | PawnEnemyKing => out.say(Vague, "{side}'s king {is} better placed among the pawns"),
        _ => return false,
    }
    true
}

fn passed_pawns(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    let (row, column) = row_and_column(count.slot);
    let is_rook = count.squares.is_subset(position.board().pieces(Piece::Rook));
    match count.slot.term {
        Passed => {
            out.say(Good, "{pieces} {is} passed");
            out.say_of(count.squares & ranks(count.side, 6, 7), Good, "{pieces} {is} close to queening");
        }
        PawnCandidate => {
            let blockaded = forward(!count.side, position.board().colors(!count.side));
            out.say_of(count.squares - blockaded, Good, "{pieces} {has} the support to become passed");
        }
        PassedConnected => out.say(Good, "{pieces} {has} a pawn in support"),
        PassedRunaway if column == 0 => out.say(Good, "{pieces} {outruns} {enemy}'s king"),
        PassedRookBehind if row == 0 && is_rook => out.say(Good, "{pieces} {stands} behind its passed pawn"),
        PassedRookBehind if row == 1 => out.say(Bad, "{pieces} {stands} behind {side}'s passed pawn"),
        PassedPath if row == 0 => out.say(Bad, "{pieces} {is} blockaded"),
        PassedPath if row == 5 => out.say(Good, "{pieces} {has} a clear path to queening"),
        PassedOwnKing if column <= 1 => out.say(Good, "{pieces} {is} escorted by the king"),
        PassedEnemyKing if column <= 1 => out.say(Bad, "{pieces} {is} held back by {enemy}'s king"),
        PassedWeak if row == 0 => out.say(Bad, "{pieces} {is} undefended"),
        PassedWeak => out.say(Bad, "{pieces} {is} under attack"),
        PassedRookBehind => {}
        PassedRunaway | PassedPath | PassedOwnKing | PassedEnemyKing | PassedEscorted | PassedToMove => {
            out.say(Good, "{pieces} {is} passed");
        }
        _ => return false,
    }
    true
}

fn pieces(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    let (board, side, (row, column)) = (position.board(), count.side, row_and_column(count.slot));
    // The counts for a bishop name the pawns on its colour.
    let color = count.squares.next_square().map_or(BitBoard::EMPTY, same_color);
    let bishop = board.colored_pieces(side, Piece::Bishop) & color;
    match count.slot.term {
        KnightSquare | BishopSquare | RookSquare | QueenSquare | KnightMobility | BishopMobility
        | RookMobility | QueenMobility | SafeMoves => {
            out.say(Vague, "{side}'s pieces {are} better placed");
            count.squares.into_iter().for_each(|square| one_piece(out, position, side, square));
        }
        KnightAim | BishopAim | RookAim | QueenAim => {
            out.say(Vague, "{side}'s pieces {are} better placed against the enemy king");
        }
        Undeveloped => out.say(Bad, "{pieces} {is} undeveloped"),
        KnightEdge => out.say(Bad, "{pieces} {is} on the rim"),
        RookSeventh => out.say(Good, "{pieces} {is} on the seventh rank"),
        Mobility => out.say(More, "{side}'s pieces {have} more moves"),
        Reach => out.say(More, "{side}'s pieces {reach} more squares in the enemy's half"),
        Outpost => out.say(Good, "{pieces} {holds} an outpost"),
        OutpostInReach => out.say(Good, "{side} {can} bring a piece to an outpost on {squares}"),
        MinorBehindPawn => out.say(Vague, "{side}'s pieces {are} better placed"),
        PieceSupport if column == 0 => out.say(Bad, "{pieces} {is} undefended"),
        PieceSupport => out.say(Vague, "{side}'s pieces {are} better protected"),
        BishopPawns => {
            let own = board.colored_pieces(side, Piece::Pawn);
            let in_the_way = own & color & files(File::C, File::F) & ranks(side, 3, 6);
            let is_behind = bishop.is_subset(ranks(side, 1, 3));
            let is_crowded = (own & color).len() > (own - color).len().max(2);
            if row < 3 && in_the_way.len() >= 2 && is_crowded && is_behind {
                out.say_of(bishop, Bad, "{pieces} {is} hemmed in by pawns on its own colour");
            } else {
                out.say(Vague, "{side} {has} the better pawns for the bishops on the board");
            }
        }
        BishopLongDiagonal => out.say(Good, "{pieces} {commands} a long diagonal"),
        BishopOnGranite => out.say_of(bishop, Bad, "{pieces} {runs} into protected pawns"),
        BishopScope => out.say(More, "{side} {has} more open diagonals"),
        BishopDoubled => out.say(Good, "{pieces} {shares} a diagonal"),
        RookDoubled => out.say(Good, "{pieces} {shares} a line"),
        RookFile if column == 0 => out.say(Good, "{pieces} {has} an open file"),
        RookFile if column == 1 => out.say(Good, "{pieces} {has} a half-open file"),
        RookFile => out.say(Vague, "{side}'s pieces {are} better placed"),
        RookShutIn => out.say(Bad, "{pieces} {is} shut in by the king"),
        _ => return false,
    }
    true
}

/// What a player would say of one piece, whichever table scores it.
fn one_piece(out: &mut Phrases, position: &Position, side: Color, square: Square) {
    let board = position.board();
    let Some(piece) = board.piece_on(square) else { return };
    let moves = (position.attacks_from(square) - board.colors(side)).len();
    let homes: &[File] = match piece {
        Piece::Knight => &[File::B, File::G],
        Piece::Bishop => &[File::C, File::F],
        _ => &[],
    };
    let is_early = board.occupied().len() >= 24;
    let at_home = is_early && rank_of(side, square) == 1 && homes.contains(&square.file());
    let (few, many) = [(0, 0), (2, 7), (2, 8), (2, 10), (3, 17), (0, 0)][piece as usize];
    out.say_if(at_home, Bad, "{pieces} {is} undeveloped");
    out.say_if(piece == Piece::Knight && !at_home && !CENTER_36.has(square), Bad, "{pieces} {is} on the rim");
    out.say_if(moves <= few && !at_home, Bad, "{pieces} {is} short of moves");
    out.say_if(moves >= many, Good, "{pieces} {is} active");
    out.say_if(piece == Piece::Rook && rank_of(side, square) == 7, Good, "{pieces} {is} on the seventh rank");
}

fn space(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    match count.slot.term {
        CenterControl => {
            out.say(More, "{side} {has} more pieces and pawns near the centre");
            let central = count.squares & CENTER_4 & position.board().colors(count.side);
            out.say_of(central, Good, "{pieces} {holds} the centre");
        }
        CenterPawn if count.squares.is_subset(CENTER_4) => out.say(Good, "{pieces} {holds} the centre"),
        CenterPawn => out.say(Good, "{pieces} {backs} up the fight for the centre"),
        CenterAttack => out.say(More, "{side} {has} more attacks on the centre"),
        Space => out.say(More, "{side} {has} more space"),
        Territory => out.say(More, "{side} {holds} more squares in the enemy's half"),
        Restriction => out.say(More, "{side} {contests} more squares"),
        _ => return false,
    }
    true
}

fn threats(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    let board = position.board();
    let en_prise: BitBoard =
        count.squares.into_iter().filter(|&square| is_en_prise(position, square)).collect();
    match count.slot.term {
        ThreatByPawn | ThreatOnWeak | ThreatOnDefended | Hanging => {
            out.say_of(en_prise, Good, "{pieces} {is} in danger of being taken");
            out.say_of(count.squares - en_prise, Good, "{pieces} {is} under pressure");
        }
        PawnPushThreat => {
            out.say_of(count.squares - board.pieces(Piece::King), Good, "{pieces} {can} be chased by a pawn");
        }
        QueenHarassed => out.say(Good, "{enemy}'s queen {can} be attacked from {squares}"),
        Fork => out.say(Good, "{pieces} {attacks} two pieces at once"),
        Pinned => out.say(Bad, "{pieces} {is} pinned to the king"),
        Discovery => out.say(Good, "{pieces} {can} move with discovered check"),
        QueenExposed => out.say(Bad, "{pieces} {stands} in line with an enemy rook or bishop"),
        PinnedToQueen => out.say(Bad, "{pieces} {is} pinned to the queen"),
        QueenTied => out.say(Bad, "{pieces} {is} defended only by the queen"),
        BackRank => {
            let way_out = get_king_moves(board.king(count.side)) - ranks(count.side, 1, 1);
            let is_walled_in = !way_out.is_disjoint(board.colors(count.side));
            out.say_if(is_walled_in, Bad, "{side}'s back rank {is} weak");
            out.say_if(!is_walled_in, Bad, "{side}'s king {is} confined to the back rank");
        }
        SafeCheck => out.say(Good, "{enemy}'s king {can} be checked from {squares}"),
        ForkingCheck => out.say(Good, "{side} {has} a check that forks, on {squares}"),
        _ => return false,
    }
    true
}

fn king(out: &mut Phrases, count: &TermCount, position: &Position) -> bool {
    let (board, side, (row, column)) = (position.board(), count.side, row_and_column(count.slot));
    let king = board.king(side);
    let faces_queen = !board.colored_pieces(!side, Piece::Queen).is_empty();
    match count.slot.term {
        CanCastle => out.say(Good, "{side} {has} the right to castle"),
        CastlingReady => out.say(Good, "{side} {has} the way clear to castle"),
        HasCastled => out.say(Good, "{side}'s king {is} in a castled position"),
        KingCenter => out.say(Either, "{pieces} {is} in the middle of the board"),
        KingSquare => {
            let (rank, is_central) = (rank_of(side, king), file_pair(king.file()) == 3);
            out.say(Vague, "{side}'s king {stands} on the better square");
            out.say_if(faces_queen && is_central && rank <= 2, Bad, "{side}'s king {is} in the centre");
            out.say_if(faces_queen && rank > 2, Bad, "{pieces} {is} out in the open");
        }
        KingActivity => {
            let (rank, other) = (rank_of(side, king), rank_of(!side, board.king(!side)));
            out.say(Vague, "{side}'s king {is} the more active");
            out.say_if(rank > 2 && CENTER_36.has(king), Good, "{pieces} {is} active");
            out.say_if(rank == 1 && other > 1, Bad, "{pieces} {is} on the back rank");
        }
        Shelter => {
            out.say(Vague, "{side}'s king {has} the better pawn cover");
            let pawns = board.colored_pieces(side, Piece::Pawn);
            let in_front =
                (get_king_moves(king) & ahead(side, king.rank().bitboard())) - files(File::D, File::E);
            let is_bare = |square: &Square| {
                let cover =
                    square.file().bitboard() & (king.rank().bitboard() | ahead(side, king.rank().bitboard()));
                file_pair(square.file()) as usize == row % 4 && pawns.is_disjoint(cover)
            };
            let is_on_wing = faces_queen && file_pair(king.file()) < 3;
            if is_on_wing && column == 0 {
                let bare = in_front.into_iter().filter(is_bare).collect();
                out.say_of(bare, Bad, "{side}'s king {lacks} a pawn on {files}");
            }
            let far = count.squares - ranks(side, 1, (rank_of(side, king) + 2).min(8) as u32);
            if is_on_wing {
                out.say_of(
                    far - files(File::D, File::E),
                    Bad,
                    "{pieces} {is} too far forward to cover the king",
                );
            }
        }
        Storm | StormBlocked => {
            out.say(Vague, "{side}'s king {has} less to fear from enemy pawns");
            out.say_of(count.squares & ranks(side, 2, 4), Bad, "{pieces} {is} close to {side}'s king");
        }
        KingFlight if column == 0 && king.rank() == Rank::First.relative_to(side) => {
            out.say_of(king.bitboard(), Bad, "{side}'s king {lacks} a flight square");
        }
        KingFlight => out.say(Vague, "{side}'s king {has} the better flight squares"),
        NearKing => out.say(Vague, "{side}'s pieces {stand} at a better distance from their king"),
        KingSafety => out.say(More, "{side}'s king {is} further from the enemy's pieces"),
        WingPressure => out.say(More, "{side} {presses} harder on the enemy king's wing"),
        MateBareKing => out.say(Good, "{side} {has} the pieces to mate a bare king"),
        MateEdge | MateCorner | MateKingsApart => out.say(Vague, "{side} {is} closing in on a bare king"),
        _ => return false,
    }
    true
}

/// The side's attack on the enemy king, by what it mostly consists of.
pub fn of_attack(breakdown: &Breakdown, side: Color) -> Phrase {
    let attackers = breakdown.row(Subject::KingDanger).squares[side as usize];
    let entries = breakdown.entries_of(Subject::KingDanger).map(|entry| entry.count);
    let checks = entries.filter(|count| count.side == side && count.slot.term == DangerSafeCheck);
    let checks = checks.fold(BitBoard::EMPTY, |all, count| all | count.squares);
    let (sense, template, squares) = match (attackers.len(), checks.is_empty()) {
        (2.., _) | (1, true) => (Good, "{pieces} {aims} at the squares around {enemy}'s king", attackers),
        (_, false) => (Good, "{enemy}'s king {is} open to checks from {squares}", checks),
        _ => (Vague, "{enemy}'s king {is} the easier to attack", BitBoard::EMPTY),
    };
    Phrase { sense, template: template.into(), squares }
}

/// `the g-file`, `the g- and h-files`.
pub fn file_names(squares: BitBoard) -> String {
    let files: Vec<File> =
        File::ALL.into_iter().filter(|file| !squares.is_disjoint(file.bitboard())).collect();
    let plural = if files.len() > 1 { "s" } else { "" };
    format!("the {}file{plural}", listed(files.iter().map(|file| format!("{file}-"))))
}
