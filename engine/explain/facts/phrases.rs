//! What each count says about the board. A built-in term with no phrase here is never a sentence.

use cozy_chess::get_king_moves;
use lucena::exchange::en_prise;
use lucena::{BitBoard, Board, Color, File, Piece, Position, Square};

use super::phrase::Phrase;
use super::phrase::Sense::{self, *};
use crate::eval::TermCount;
use crate::eval::geometry::{
    CENTER_4, CENTER_36, ahead, beside, distance, file_pair, files, files_of, forward, only_if, pieces_of,
    rank_of, ranks, same_color,
};
use crate::explain::board::{self, is_ending, needs_shelter, those};
use crate::explain::breakdown::{Breakdown, Subject, WeightedCount};
use crate::explain::words::listed;
use crate::weights::Term::*;
use crate::weights::{Definition, Slot, Theme};

/// An attack on the king that scores less, in centipawns, is not called one.
const MIN_ATTACK: f64 = 15.0;

/// A slot's row and column. A list is one row.
pub fn row_and_column(slot: Slot) -> (usize, usize) {
    let width = slot.term.shape().width();
    (slot.index / width, slot.index % width)
}

/// A phrase about these squares, if there are any.
fn about(squares: BitBoard, sense: Sense, template: &'static str) -> Option<Phrase> {
    if squares.is_empty() { None } else { Some(Phrase::new(sense, template, squares)) }
}

/// That the side has more of something. It stands out with a lead of `margin`.
fn more(
    template: &'static str,
    measure: fn(&Position, Color) -> i32,
    margin: i32,
    position: &Position,
    side: Color,
) -> Phrase {
    let [own, enemy] = [side, !side].map(|side| measure(position, side));
    Phrase::new(More(own), template, BitBoard::EMPTY).stands_out_if(own >= enemy + margin)
}

/// The phrases that are true of one count.
pub fn of(entry: &WeightedCount, position: &Position) -> Vec<Phrase> {
    let (count, board) = (&entry.count, position.board());
    if let Custom(term) = count.slot.term {
        return users_term(term.definition, entry, board).into_iter().collect();
    }
    let topics = [pawns, passed_pawns, pieces, center, threats, king];
    let matters = match count.slot.term.theme() {
        Theme::CenterControl => !is_ending(board),
        Theme::KingSafety => needs_shelter(board, count.side),
        Theme::Endgame => is_ending(board) || count.slot.term == MateBareKing,
        _ => true,
    };
    topics.iter().flat_map(|topic| topic(count, position)).map(|phrase| phrase.told_if(matters)).collect()
}

/// A user's term is told by its `about`, or else by its name.
fn users_term(definition: &'static Definition, entry: &WeightedCount, board: &Board) -> Option<Phrase> {
    let TermCount { side, squares, .. } = entry.count;
    let is_piece_value =
        |&piece: &Piece| piece != Piece::King && squares == board.colored_pieces(side, piece);
    if definition.theme == Theme::Material
        && definition.when.is_none()
        && Piece::ALL.iter().any(is_piece_value)
    {
        // The difference in material is described once, for all of these.
        return None;
    }
    // Counting the king is the way to count a condition once, and its square means nothing.
    let is_condition = definition.count.text().trim() == "own.king";
    let template = match (definition.about.trim().is_empty(), is_condition, entry.weight > 0.0) {
        (true, true, _) => "{side} {has} \"{name}\"",
        (true, false, _) => "{side} {has} \"{name}\" ({squares})",
        (false, true, true) => "{about} ({for} {side})",
        (false, true, false) => "{about} ({against} {side})",
        (false, false, true) => "{about} ({for} {side}: {squares})",
        (false, false, false) => "{about} ({against} {side}: {squares})",
    };
    Some(Phrase { definition: Some(definition), ..Phrase::new(Either, template, squares) })
}

fn pawns(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let (board, side, squares) = (position.board(), count.side, count.squares);
    let [own, enemy] = [side, !side].map(|side| board.colored_pieces(side, Piece::Pawn));
    let say = |sense, template| Phrase::new(sense, template, squares);
    vec![match count.slot.term {
        PawnDoubled | PawnStacked => Phrase::new(Bad, "{pieces} {is} doubled", own & files_of(squares)),
        PawnIsolated => {
            // In an ending, a passed pawn is none the worse for standing alone.
            let stoppable = ahead(!side, enemy | beside(enemy));
            let weak = if is_ending(board) { stoppable } else { BitBoard::FULL };
            say(Bad, "{pieces} {is} isolated").naming(weak).told_if(files_of(own).len() > 8)
        }
        PawnBackward => say(Bad, "{pieces} {is} backward").naming(!forward(!side, enemy)),
        PawnHole => {
            say(Bad, "{side} {has} {holes} on {squares}").naming(board::usable_holes(board, side, squares))
        }
        PawnWedge => say(Good, "{pieces} {cramps} {enemy}").naming(files(File::C, File::F)),
        PawnBreak => say(Good, "{side} {has} a pawn break on {squares}").told_if(squares.len() <= 2),
        _ => return Vec::new(),
    }]
}

fn passed_pawns(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let (board, side, squares) = (position.board(), count.side, count.squares);
    let (row, column) = row_and_column(count.slot);
    let say = |sense, template| Phrase::new(sense, template, squares);
    let passed = say(Good, "{pieces} {is} passed");
    let blockaded = forward(!side, board.colors(!side));
    let safe = || !en_prise(position, squares);
    let has_rival = !board.colored_pieces(!side, Piece::Pawn).is_empty();
    match count.slot.term {
        Passed => {
            let close = about(squares & ranks(side, 6, 7), Good, "{pieces} {is} close to queening");
            let is_free = !forward(!side, board.occupied());
            [passed].into_iter().chain(close.map(|it| it.naming(is_free & safe()))).collect()
        }
        PawnCandidate => {
            vec![
                say(Good, "{pieces} {has} the support to become passed")
                    .naming(ranks(side, 4, 6) - blockaded),
            ]
        }
        PassedConnected => vec![passed, say(Good, "{pieces} {has} a pawn in support")],
        PassedRunaway if column == 0 => {
            vec![passed, say(Good, "{pieces} {outruns} {enemy}'s king").naming(safe())]
        }
        PassedRookBehind if row == 1 => vec![say(Bad, "{pieces} {stands} behind {side}'s passed pawn")],
        PassedRookBehind => {
            vec![say(Good, "{pieces} {stands} behind a passed pawn").naming(board.pieces(Piece::Rook))]
        }
        PassedBishop if row == 1 => {
            vec![
                say(Bad, "{pieces} {covers} the queening square of {side}'s passed pawn")
                    .told_if(is_ending(board)),
            ]
        }
        PassedWinsRace => {
            vec![passed, say(Good, "{pieces} {wins} the race to queen").naming(safe()).told_if(has_rival)]
        }
        PassedPath if row == 0 => vec![say(Bad, "{pieces} {is} blockaded")],
        PassedBlockader => vec![say(Bad, "{pieces} {is} blockaded")],
        PassedPath if row == 5 => {
            let free = those(squares & ranks(side, 5, 7), |pawn| board::has_free_run(board, side, pawn));
            vec![passed, say(Good, "{pieces} {has} a clear path to queening").naming(free & safe())]
        }
        PassedOwnKing if column <= 1 => {
            vec![passed, say(Good, "{pieces} {is} escorted by the king").told_if(is_ending(board))]
        }
        PassedEnemyKing if column <= 1 => {
            vec![say(Bad, "{pieces} {is} held back by {enemy}'s king").naming(ranks(side, 3, 7))]
        }
        PassedRunaway | PassedPath | PassedOwnKing | PassedEnemyKing | PassedEscorted | PassedToMove
        | PassedOutside | PassedSupportedPath => {
            vec![passed]
        }
        _ => Vec::new(),
    }
}

fn pieces(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let (board, side, squares) = (position.board(), count.side, count.squares);
    let (row, column) = row_and_column(count.slot);
    let say = |sense, template| Phrase::new(sense, template, squares);
    // The counts for a bishop name the pawns on its colour.
    let color = squares.next_square().map_or(BitBoard::EMPTY, same_color);
    let bishops = board.colored_pieces(side, Piece::Bishop) & color;
    let seeing = |pieces, targets| those(pieces, |piece| !position.attacks_from(piece).is_disjoint(targets));
    // Where the enemy has few pawns left, any square is an outpost.
    let outposts = only_if(board.colored_pieces(!side, Piece::Pawn).len() >= 3, files(File::B, File::G));
    let phrase = match count.slot.term {
        KnightSquare | BishopSquare | RookSquare | QueenSquare | KnightMobility | BishopMobility
        | RookMobility | QueenMobility | SafeMoves | Undeveloped | KnightEdge | RookSeventh => {
            return squares.into_iter().flat_map(|square| one_piece(position, side, square)).collect();
        }
        BishopPair => Some(
            say(Good, "{side} {has} the bishop pair").stands_out_if(!board::has_bishop_pair(board, !side)),
        ),
        Mobility => {
            // More pieces have more moves as a matter of course.
            let [own, enemy] = [side, !side].map(|side| pieces_of(board, side).len());
            let phrase = more("{side}'s pieces {have} more moves", board::piece_moves, 8, position, side);
            Some(phrase.told_if(own >= 2).stands_out_if(own <= enemy))
        }
        Outpost => Some(
            say(Good, "{pieces} {holds} an outpost")
                .naming(outposts - en_prise(position, squares))
                .told_if(column == 1),
        ),
        OutpostInReach => Some(
            say(Good, "{side} {can} bring a knight to an outpost on {squares}")
                .naming(outposts)
                .told_if(column == 0 && squares.len() <= 2),
        ),
        MinorCutOff => Some(say(Bad, "{pieces} {has} no safe way back")),
        // From the last rank it may still take the pawn on the seventh.
        BishopTrapped => Some(say(Bad, "{pieces} {has} no safe way back").naming(ranks(side, 7, 7))),
        BishopPawns if row < 3 => about(
            those(bishops, |bishop| board::is_hemmed_in(board, side, bishop)),
            Bad,
            "{pieces} {is} hemmed in by pawns on its own colour",
        ),
        BishopLongDiagonal => Some(
            say(Good, "{pieces} {commands} a long diagonal")
                .naming(!en_prise(position, squares))
                .naming(those(squares, |bishop| (position.attacks_from(bishop) & CENTER_4).len() >= 2)),
        ),
        BishopDoubled => about(
            seeing(board.colored_pieces(side, Piece::Bishop), board.colored_pieces(side, Piece::Queen)),
            Good,
            "{pieces} {lines} up with the queen",
        ),
        RookDoubled => {
            let rooks = board.colored_pieces(side, Piece::Rook);
            let is_doubled = |rook: Square| {
                !(position.attacks_from(rook) & rooks).is_disjoint(rook.file().bitboard() | ranks(side, 7, 7))
            };
            about(those(rooks, is_doubled), Good, "{pieces} {is} doubled")
        }
        // With few pawns left, most files are open.
        RookFile if column < 2 => Some(
            say(Good, ["{pieces} {has} an open file", "{pieces} {has} a half-open file"][column])
                .told_if(board.pieces(Piece::Pawn).len() >= 8),
        ),
        RookShutIn => Some(
            say(Bad, "{pieces} {is} shut in by the king")
                .told_if(column == 0 && rank_of(side, board.king(side)) == 1),
        ),
        _ => None,
    };
    phrase.into_iter().collect()
}

/// What a player would say of one piece, whichever table scores it.
fn one_piece(position: &Position, side: Color, square: Square) -> Vec<Phrase> {
    let board = position.board();
    let Some(piece) = board.piece_on(square) else { return Vec::new() };
    let say = |sense, template| Phrase::new(sense, template, square.bitboard());
    let (rank, moves) = (rank_of(side, square), (position.attacks_from(square) - board.colors(side)).len());
    let (few, many) = [(0, 0), (2, 7), (2, 8), (2, 10), (3, 17), (0, 0)][piece as usize];
    let is_early = board.occupied().len() >= 24 && position.fullmove_number() <= 20;
    let is_undeveloped = is_early && board::is_at_home(board, side, square);
    let mut phrases = Vec::new();
    if board::is_at_home(board, side, square) {
        phrases.push(say(Bad, "{pieces} {is} undeveloped").told_if(is_early));
    }
    if piece == Piece::Knight && !CENTER_36.has(square) {
        phrases.push(say(Bad, "{pieces} {is} on the rim").told_if(!is_undeveloped && rank > 1));
    }
    if moves <= few {
        // A rook or queen that waits on the first rank is no news.
        let is_waiting = rank == 1 && (is_early || piece >= Piece::Rook);
        phrases.push(say(Bad, "{pieces} {is} short of moves").told_if(!is_waiting));
    }
    if moves >= many {
        // On an empty board, any piece has many moves.
        let matters = rank >= 3 && board.occupied().len() >= 12;
        phrases.push(
            say(Good, "{pieces} {is} active").naming(!en_prise(position, square.bitboard())).told_if(matters),
        );
    }
    if piece == Piece::Rook && rank == 7 {
        let has_targets = ranks(side, 8, 8).has(board.king(!side))
            || !board.colored_pieces(!side, Piece::Pawn).is_disjoint(ranks(side, 7, 7));
        phrases.push(say(Good, "{pieces} {is} on the seventh rank").told_if(has_targets));
    }
    phrases
}

fn center(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let (board, side) = (position.board(), count.side);
    let attacks =
        || more("{side} {has} more attacks on the centre", board::center_attacks, 3, position, side);
    let holders = count.squares & CENTER_4 & board.colors(side);
    let holds = || {
        let lasting = (board.pieces(Piece::Pawn) | board.pieces(Piece::Knight)) - en_prise(position, holders);
        about(holders, Good, "{pieces} {holds} the centre").map(|phrase| phrase.naming(lasting))
    };
    match count.slot.term {
        CenterControl => holds().into_iter().chain([attacks()]).collect(),
        CenterPawn => holds().into_iter().collect(),
        CenterAttack => vec![attacks()],
        Space | Territory | AdvancePawn => {
            vec![more("{side} {has} more space", board::space, 2, position, side)]
        }
        _ => Vec::new(),
    }
}

fn threats(count: &TermCount, position: &Position) -> Vec<Phrase> {
    const FORK: &str = "{pieces} {attacks} two pieces at once";
    let (board, side, squares) = (position.board(), count.side, count.squares);
    let say = |sense, template| Phrase::new(sense, template, squares);
    vec![match count.slot.term {
        ThreatByPawn | ThreatOnWeak | ThreatOnDefended | Hanging => {
            let in_danger = those(squares, |square| board::is_in_danger(position, square));
            // A check only puts the danger off.
            let exposed = if position.in_check() { squares } else { en_prise(position, squares) };
            let pressed = those(squares - exposed, |square| position.attackers(square, side).len() >= 2);
            let danger = about(exposed, Good, "{pieces} {is} in danger of being taken");
            let attackers = squares.into_iter().flat_map(|square| position.attackers(square, side)).collect();
            let forkers = those(attackers, |square| !board::fork_targets(position, square).is_empty());
            let pressure = say(Good, "{pieces} {is} under pressure").naming(pressed);
            return danger
                .map(|phrase| phrase.naming(in_danger))
                .into_iter()
                .chain([pressure])
                .chain(about(forkers, Good, FORK))
                .collect();
        }
        Fork => {
            say(Good, FORK).naming(those(squares, |square| !board::fork_targets(position, square).is_empty()))
        }
        Pinned => say(Bad, "{pieces} {is} pinned to the king")
            .told_if(row_and_column(count.slot).0 == 1 || squares.is_disjoint(board.pieces(Piece::Pawn))),
        PinnedToQueen => {
            // A piece is not pinned by one that it can take.
            let is_held = |square: Square| {
                let rivals =
                    board.piece_on(square).map_or(BitBoard::EMPTY, |it| board.colored_pieces(!side, it));
                board.pieces(Piece::Knight).has(square) || position.attacks_from(square).is_disjoint(rivals)
            };
            say(Bad, "{pieces} {is} pinned to the queen").naming(those(squares, is_held))
        }
        Discovery => {
            let checks = board::safe_checks(position, side);
            let uncovers =
                |(mv, after): &&(lucena::Move, Position)| after.board().checkers() != mv.to.bitboard();
            say(Good, "{pieces} {can} move with discovered check")
                .naming(checks.iter().filter(uncovers).map(|(mv, _)| mv.from).collect())
        }
        ForkingCheck => {
            let checks = board::safe_checks(position, side);
            let forks = checks.iter().filter(|(mv, after)| !board::fork_targets(after, mv.to).is_empty());
            say(Good, "{side} {has} a check that forks, on {squares}")
                .naming(forks.map(|(mv, _)| mv.to).collect())
        }
        ContactCheck => {
            let checks = board::safe_checks(position, side);
            say(Good, "{side} {has} a queen check next to the king, on {squares}")
                .naming(checks.iter().map(|(mv, _)| mv.to).collect())
        }
        BackRank => {
            let (back_rank, way_out) =
                (ranks(side, 1, 1), get_king_moves(board.king(side)) - ranks(side, 1, 1));
            let guards = (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) & board.colors(side);
            if way_out.is_disjoint(board.colors(side)) {
                say(Bad, "{side}'s king {is} confined to the back rank")
            } else {
                say(Bad, "{side}'s back rank {is} weak").told_if(guards.is_disjoint(back_rank))
            }
        }
        _ => return Vec::new(),
    }]
}

fn king(count: &TermCount, position: &Position) -> Vec<Phrase> {
    let (board, side, squares) = (position.board(), count.side, count.squares);
    let say = |sense, template| Phrase::new(sense, template, squares);
    let (king, enemy_king) = (board.king(side), board.king(!side));
    let (rank, is_on_wing) = (rank_of(side, king), file_pair(king.file()) < 3);
    let is_enemy_uncastled = files(File::D, File::F).has(enemy_king);
    let wings = !files(File::D, File::E);
    vec![match count.slot.term {
        CanCastle => {
            let rights = board.castle_rights(!side);
            let is_lost = rights.short.is_none() && rights.long.is_none() && is_enemy_uncastled;
            say(Good, "{side} {has} the right to castle").stands_out_if(is_lost)
        }
        CastlingReady => say(Good, "{side} {has} the way clear to castle").stands_out_if(false),
        HasCastled => say(Good, "{side}'s king {is} in a castled position").stands_out_if(is_enemy_uncastled),
        KingCenter | KingSquare if rank > 2 => say(Bad, "{pieces} {is} out in the open"),
        KingActivity if rank > 2 && CENTER_36.has(king) => say(Good, "{pieces} {is} active"),
        KingActivity if rank == 1 => {
            say(Bad, "{side}'s king {is} on the back rank").stands_out_if(rank_of(!side, enemy_king) > 2)
        }
        KingFarFromPawns => say(Bad, "{pieces} {is} far from the pawns").told_if(count.slot.index >= 2),
        Shelter if is_on_wing => {
            let (row, column) = row_and_column(count.slot);
            let cover = board.colored_pieces(side, Piece::Pawn) & ranks(side, rank as u32, 8);
            let in_front = get_king_moves(king) & ahead(side, king.rank().bitboard()) & wings;
            let bare = those(in_front - files_of(cover), |square| {
                column == 0 && file_pair(square.file()) as usize == row % 4
            });
            let far =
                (squares & files_of(in_front) & ranks(side, 1, 5)) - ranks(side, 1, (rank + 2).min(8) as u32);
            let lacks = about(bare, Bad, "{side}'s king {lacks} a pawn on {files}");
            return lacks
                .into_iter()
                .chain(about(far, Bad, "{pieces} {is} too far forward to cover the king"))
                .collect();
        }
        Storm | StormBlocked if is_on_wing && !squares.is_disjoint(ranks(side, 2, 4)) => {
            say(Bad, "{pieces} {is} close to {side}'s king").naming(wings)
        }
        MateBareKing => say(Good, "{side} {has} the pieces to mate a bare king"),
        _ => return Vec::new(),
    }]
}

/// That the side's king has stayed in the centre, which no one term counts.
pub fn of_central_king(board: &Board, side: Color) -> Option<Phrase> {
    let king = those(board.king(side).bitboard(), |_| board::is_king_central(board, side));
    let phrase = about(king, Bad, "{side}'s king {is} in the centre")?;
    Some(phrase.told_if(needs_shelter(board, side) && board::is_king_left_behind(board, side)))
}

/// The side's attack on the enemy king: the pieces that take part or, if there are few, the checks.
pub fn of_attack(breakdown: &Breakdown, side: Color) -> Vec<Phrase> {
    let position = &breakdown.position;
    let attack = breakdown.row(Subject::KingDanger).counts[side as usize];
    let matters = attack >= MIN_ATTACK && board::can_attack_king(position.board(), side);
    let attackers = board::king_attackers(position, side);
    let aim = about(attackers, Good, "{pieces} {aims} at the squares around {enemy}'s king");
    let checks: BitBoard = board::safe_checks(position, side).iter().map(|(mv, _)| mv.to).collect();
    let open = about(checks, Good, "{enemy}'s king {is} open to checks from {squares}");
    // One piece makes no attack, unless it is a queen close by.
    let (board, queens) = (position.board(), attackers & position.board().pieces(Piece::Queen));
    let is_massed =
        attackers.len() >= 2 || queens.into_iter().any(|queen| distance(queen, board.king(!side)) <= 2);
    let aim = aim.map(|phrase| phrase.told_if(matters && is_massed));
    let open = open.map(|phrase| phrase.told_if(matters && !is_massed && checks.len() >= 2));
    aim.into_iter().chain(open).collect()
}

/// `the g-file`, `the g- and h-files`.
pub fn file_names(squares: BitBoard) -> String {
    let files: Vec<File> =
        File::ALL.into_iter().filter(|file| !squares.is_disjoint(file.bitboard())).collect();
    let plural = if files.len() > 1 { "s" } else { "" };
    format!("the {}file{plural}", listed(files.iter().map(|file| format!("{file}-"))))
}
