//! What each count says about the board. A term with no phrase here is told by its title.

use std::borrow::Cow;

use cozy_chess::get_king_moves;
use lucena::motifs::material::is_en_prise;
use lucena::{BitBoard, Color, File, Piece, Position, Rank, Square};

use crate::eval::Count;
use crate::eval::geometry::{
    CENTER_4, CENTER_36, ahead, file_pair, files, files_of, forward, rank_of, ranks, same_color,
};
use crate::explain::breakdown::{Breakdown, Subject};
use crate::explain::words::listed;
use crate::weights::Term::*;
use crate::weights::{Shape, Slot};
use Sense::*;

/// Whom a phrase speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The side that has the count.
    Good,
    /// Its enemy.
    Bad,
    /// The side whose count is the greater.
    More,
    /// Whom the weights say.
    Either,
    /// The side that scores more by a table which stands for no one idea.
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
        self.found.extend(is_true.then(|| Phrase {
            sense,
            template: template.into(),
            squares: self.squares,
        }));
    }

    /// Of other squares than the count's, if there are any.
    fn say_of(&mut self, squares: BitBoard, sense: Sense, template: &'static str) {
        self.found.extend((!squares.is_empty()).then(|| Phrase {
            sense,
            template: template.into(),
            squares,
        }));
    }
}

/// A slot's row and column. A list is one row.
pub fn place(slot: Slot) -> (usize, usize) {
    let width = slot.term.shape().width();
    (slot.index / width, slot.index % width)
}

pub fn of(count: &Count, position: &Position) -> Vec<Phrase> {
    let mut phrases = Phrases { squares: count.squares, found: Vec::new() };
    let is_known = [material, pawns, passed_pawns, pieces, space, threats, king]
        .iter()
        .any(|topic| topic(&mut phrases, count, position));
    if !is_known {
        phrases.found.push(by_title(count));
    }
    phrases.found
}

fn by_title(count: &Count) -> Phrase {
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

fn material(it: &mut Phrases, count: &Count, _: &Position) -> bool {
    match count.slot.term {
        BishopPair => it.say(Good, "{side} {has} the bishop pair"),
        // The difference in men is told once, for all of these.
        PieceValue | PawnCount | SecondPiece | PieceWithPawns | PieceAgainstPawns | PieceWhenClosed => {}
        Imbalance | QueenImbalance | PawnLead => {}
        Tempo => it.say(Good, "{side} {is} to move"),
        _ => return false,
    }
    true
}

fn pawns(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    let own = position.board().colored_pieces(count.side, Piece::Pawn);
    match count.slot.term {
        PawnDoubled | PawnStacked => {
            let doubled = own & files_of(count.squares);
            it.say_of(doubled, Bad, "{men} {is} doubled");
        }
        PawnIsolated => it.say(Bad, "{men} {is} isolated"),
        PawnBackward => it.say(Bad, "{men} {is} backward"),
        PawnUnconnected => it.say(Bad, "{men} {has} no pawn in support"),
        PawnHole => it.say(Bad, "{side} {has} no pawn that can ever guard {squares}"),
        PawnLoose => it.say(Vague, "{side}'s pawns {are} better defended"),
        PawnSupported | PawnPhalanx => it.say(More, "{side} {has} more pawns that support one another"),
        PawnWedge => it.say(Good, "{men} {cramps} {enemy}"),
        PawnLever => it.say(Vague, "{side} {stands} better where pawns can take each other"),
        PawnBreak => it.say(Good, "{side} {has} a pawn break on {squares}"),
        AdvancePawn => it.say(More, "{side}'s pawns {are} further advanced"),
        PawnSquare | PawnSquareOpposite => it.say(Vague, "{side}'s pawns {stand} on better squares"),
        PawnOwnKing | PawnEnemyKing => it.say(Vague, "{side}'s king {is} better placed among the pawns"),
        _ => return false,
    }
    true
}

fn passed_pawns(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    let (row, column) = place(count.slot);
    let is_rook = count.squares.is_subset(position.board().pieces(Piece::Rook));
    match count.slot.term {
        Passed => {
            it.say(Good, "{men} {is} passed");
            it.say_of(count.squares & ranks(count.side, 6, 7), Good, "{men} {is} close to queening");
        }
        PawnCandidate => {
            let blockaded = forward(!count.side, position.board().colors(!count.side));
            it.say_of(count.squares - blockaded, Good, "{men} {has} the support to become passed");
        }
        PassedConnected => it.say(Good, "{men} {has} a pawn in support"),
        PassedRunaway if column == 0 => it.say(Good, "{men} {outruns} {enemy}'s king"),
        PassedRookBehind if row == 0 && is_rook => it.say(Good, "{men} {stands} behind its passed pawn"),
        PassedRookBehind if row == 1 => it.say(Bad, "{men} {stands} behind {side}'s passed pawn"),
        PassedPath if row == 0 => it.say(Bad, "{men} {is} blockaded"),
        PassedPath if row == 5 => it.say(Good, "{men} {has} a clear road to queening"),
        PassedOwnKing if column <= 1 => it.say(Good, "{men} {is} escorted by the king"),
        PassedEnemyKing if column <= 1 => it.say(Bad, "{men} {is} held back by {enemy}'s king"),
        PassedWeak if row == 0 => it.say(Bad, "{men} {is} undefended"),
        PassedWeak => it.say(Bad, "{men} {is} under attack"),
        PassedRookBehind => {}
        PassedRunaway | PassedPath | PassedOwnKing | PassedEnemyKing | PassedEscorted | PassedToMove => {
            it.say(Good, "{men} {is} passed");
        }
        _ => return false,
    }
    true
}

fn pieces(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    let (board, side, (row, column)) = (position.board(), count.side, place(count.slot));
    // The counts for a bishop name the pawns on its colour.
    let color = count.squares.next_square().map_or(BitBoard::EMPTY, same_color);
    let bishop = board.colored_pieces(side, Piece::Bishop) & color;
    match count.slot.term {
        KnightSquare | BishopSquare | RookSquare | QueenSquare | KnightMobility | BishopMobility
        | RookMobility | QueenMobility | SafeMoves => {
            it.say(Vague, "{side}'s pieces {are} better placed");
            count.squares.into_iter().for_each(|square| one_piece(it, position, side, square));
        }
        KnightAim | BishopAim | RookAim | QueenAim => {
            it.say(Vague, "{side}'s pieces {are} better placed against the enemy king");
        }
        Undeveloped => it.say(Bad, "{men} {is} undeveloped"),
        KnightEdge => it.say(Bad, "{men} {is} on the rim"),
        RookSeventh => it.say(Good, "{men} {is} on the seventh rank"),
        Mobility => it.say(More, "{side}'s pieces {have} more moves"),
        Reach => it.say(More, "{side}'s pieces {reach} more squares in the enemy's half"),
        Outpost => it.say(Good, "{men} {holds} an outpost"),
        OutpostInReach => it.say(Good, "{side} {can} bring a piece to an outpost on {squares}"),
        MinorBehindPawn => it.say(Vague, "{side}'s pieces {are} better placed"),
        PieceSupport if column == 0 => it.say(Bad, "{men} {is} undefended"),
        PieceSupport => it.say(Vague, "{side}'s pieces {are} better protected"),
        BishopPawns => {
            let own = board.colored_pieces(side, Piece::Pawn);
            let in_the_way = own & color & files(File::C, File::F) & ranks(side, 3, 6);
            let is_behind = bishop.is_subset(ranks(side, 1, 3));
            let is_crowded = (own & color).len() > (own - color).len().max(2);
            if row < 3 && in_the_way.len() >= 2 && is_crowded && is_behind {
                it.say_of(bishop, Bad, "{men} {is} hemmed in by pawns on its own colour");
            } else {
                it.say(Vague, "{side} {has} the better pawns for the bishops on the board");
            }
        }
        BishopLongDiagonal => it.say(Good, "{men} {commands} a long diagonal"),
        BishopOnGranite => it.say_of(bishop, Bad, "{men} {runs} into protected pawns"),
        BishopScope => it.say(More, "{side} {has} more open diagonals"),
        BishopDoubled => it.say(Good, "{men} {shares} a diagonal"),
        RookDoubled => it.say(Good, "{men} {shares} a line"),
        RookFile if column == 0 => it.say(Good, "{men} {has} an open file"),
        RookFile if column == 1 => it.say(Good, "{men} {has} a half-open file"),
        RookFile => it.say(Vague, "{side}'s pieces {are} better placed"),
        RookShutIn => it.say(Bad, "{men} {is} shut in by the king"),
        _ => return false,
    }
    true
}

/// What a player sees in one piece, whichever table pays for it.
fn one_piece(it: &mut Phrases, position: &Position, side: Color, square: Square) {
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
    it.say_if(at_home, Bad, "{men} {is} undeveloped");
    it.say_if(piece == Piece::Knight && !at_home && !CENTER_36.has(square), Bad, "{men} {is} on the rim");
    it.say_if(moves <= few && !at_home, Bad, "{men} {is} short of moves");
    it.say_if(moves >= many, Good, "{men} {is} active");
    it.say_if(piece == Piece::Rook && rank_of(side, square) == 7, Good, "{men} {is} on the seventh rank");
}

fn space(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    match count.slot.term {
        CenterControl => {
            it.say(More, "{side} {has} more men near the centre");
            let central = count.squares & CENTER_4 & position.board().colors(count.side);
            it.say_of(central, Good, "{men} {holds} the centre");
        }
        CenterPawn if count.squares.is_subset(CENTER_4) => it.say(Good, "{men} {holds} the centre"),
        CenterPawn => it.say(Good, "{men} {backs} up the fight for the centre"),
        CenterAttack => it.say(More, "{side} {has} more attacks on the centre"),
        Space => it.say(More, "{side} {has} more space"),
        Territory => it.say(More, "{side} {holds} more squares in the enemy's half"),
        Restriction => it.say(More, "{side} {contests} more squares"),
        _ => return false,
    }
    true
}

fn threats(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    let board = position.board();
    let en_prise: BitBoard = count.squares.into_iter().filter(|&man| is_en_prise(position, man)).collect();
    match count.slot.term {
        ThreatByPawn | ThreatOnWeak | ThreatOnDefended | Hanging => {
            it.say_of(en_prise, Good, "{men} {is} in danger of being taken");
            it.say_of(count.squares - en_prise, Good, "{men} {is} under pressure");
        }
        PawnPushThreat => {
            it.say_of(count.squares - board.pieces(Piece::King), Good, "{men} {can} be chased by a pawn");
        }
        QueenHarassed => it.say(Good, "{enemy}'s queen {can} be attacked from {squares}"),
        Fork => it.say(Good, "{men} {attacks} two pieces at once"),
        Pinned => it.say(Bad, "{men} {is} pinned to the king"),
        Discovery => it.say(Good, "{men} {masks} a discovered check"),
        QueenExposed => it.say(Bad, "{men} {stands} in line with an enemy rook or bishop"),
        PinnedToQueen => it.say(Bad, "{men} {is} pinned to the queen"),
        QueenTied => it.say(Bad, "{men} {is} defended only by the queen"),
        BackRank => {
            let way_out = get_king_moves(board.king(count.side)) - ranks(count.side, 1, 1);
            let is_walled_in = !way_out.is_disjoint(board.colors(count.side));
            it.say_if(is_walled_in, Bad, "{side}'s back rank {is} weak");
            it.say_if(!is_walled_in, Bad, "{side}'s king {is} confined to the back rank");
        }
        SafeCheck => it.say(Good, "{enemy}'s king {can} be checked from {squares}"),
        ForkingCheck => it.say(Good, "{side} {has} a check that forks, on {squares}"),
        _ => return false,
    }
    true
}

fn king(it: &mut Phrases, count: &Count, position: &Position) -> bool {
    let (board, side, (row, column)) = (position.board(), count.side, place(count.slot));
    let king = board.king(side);
    let is_hunted = !board.colored_pieces(!side, Piece::Queen).is_empty();
    match count.slot.term {
        CanCastle => it.say(Good, "{side} {has} the right to castle"),
        CastlingReady => it.say(Good, "{side} {has} the way clear to castle"),
        HasCastled => it.say(Good, "{side}'s king {is} tucked away"),
        KingCenter => it.say(Either, "{men} {is} in the middle of the board"),
        KingSquare => {
            let (rank, is_central) = (rank_of(side, king), file_pair(king.file()) == 3);
            it.say(Vague, "{side}'s king {stands} on the better square");
            it.say_if(is_hunted && is_central && rank <= 2, Bad, "{side}'s king {is} in the centre");
            it.say_if(is_hunted && rank > 2, Bad, "{men} {is} out in the open");
        }
        KingActivity => {
            let (rank, other) = (rank_of(side, king), rank_of(!side, board.king(!side)));
            it.say(Vague, "{side}'s king {is} the more active");
            it.say_if(rank > 2 && CENTER_36.has(king), Good, "{men} {is} active");
            it.say_if(rank == 1 && other > 1, Bad, "{men} {is} on the back rank");
        }
        Shelter => {
            it.say(Vague, "{side}'s king {has} the better pawn cover");
            let pawns = board.colored_pieces(side, Piece::Pawn);
            let in_front =
                (get_king_moves(king) & ahead(side, king.rank().bitboard())) - files(File::D, File::E);
            let is_bare = |square: &Square| {
                let cover =
                    square.file().bitboard() & (king.rank().bitboard() | ahead(side, king.rank().bitboard()));
                file_pair(square.file()) as usize == row % 4 && pawns.is_disjoint(cover)
            };
            let is_on_wing = is_hunted && file_pair(king.file()) < 3;
            if is_on_wing && column == 0 {
                it.say_of(
                    in_front.into_iter().filter(is_bare).collect(),
                    Bad,
                    "{side}'s king {lacks} a pawn on {files}",
                );
            }
            let far = count.squares - ranks(side, 1, (rank_of(side, king) + 2).min(8) as u32);
            if is_on_wing {
                it.say_of(far - files(File::D, File::E), Bad, "{men} {is} too far forward to cover the king");
            }
        }
        Storm | StormBlocked => {
            it.say(Vague, "{side}'s king {has} less to fear from enemy pawns");
            it.say_of(count.squares & ranks(side, 2, 4), Bad, "{men} {is} close to {side}'s king");
        }
        KingFlight if column == 0 && king.rank() == Rank::First.relative_to(side) => {
            it.say_of(king.bitboard(), Bad, "{side}'s king {lacks} a flight square");
        }
        KingFlight => it.say(Vague, "{side}'s king {has} the better flight squares"),
        NearKing => it.say(Vague, "{side}'s pieces {stand} at a better distance from their king"),
        KingSafety => it.say(More, "{side}'s king {is} further from the enemy's pieces"),
        WingPressure => it.say(More, "{side} {presses} harder on the enemy king's wing"),
        MateBareKing => it.say(Good, "{side} {has} the pieces to mate a bare king"),
        MateEdge | MateCorner | MateKingsApart => it.say(Vague, "{side} {is} closing in on a bare king"),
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
        (2.., _) | (1, true) => (Good, "{men} {aims} at the squares around {enemy}'s king", attackers),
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
