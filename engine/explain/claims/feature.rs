//! The facts of position that a move may bring about: a coach's list.

use lucena::{BitBoard, Board, Color, Game, Move, Piece, Position, Square};

use super::{kings, pawns, pieces};
use crate::weights::{Term, Theme};

/// Unless a variant names a square, it is about the moved piece. Sides are seen from the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    // Pieces.
    Traps(Square),
    /// The moved piece can trade itself for the only minor piece that guards an outpost.
    RemovesGuard {
        guard: Square,
        outpost: Square,
    },
    Outpost,
    SeventhRank,
    OpenFile {
        is_half_open: bool,
    },
    Pins {
        pinned: Square,
        behind: Square,
    },
    Develops,
    FreesBishop(Square),
    /// A piece gains many safe moves.
    Activates,
    DoublesRooks,
    /// The moved piece becomes the second to attack this pawn.
    Presses(Square),
    /// It defends this pawn, which had no defender to spare.
    Supports(Square),
    Trades,
    WinsBishopPair,
    TradesBadBishop,
    TradesQueensAhead,
    GivesUpBishopPair,
    KnightToRim,
    Undevelops,
    BlocksBishop(Square),
    // Pawns.
    MakesPasser(Square),
    PushesPasser,
    BlocksPasser(Square),
    RookBehindPasser(Square),
    Break(Square),
    CentrePawn,
    GainsSpace,
    /// The moved pawn denies this minor piece a square in the mover's half.
    KeepsOut {
        piece: Square,
        square: Square,
    },
    Weakens {
        owner: Owner,
        weakness: Weakness,
        pawns: BitBoard,
    },
    GivesPasser(Square),
    LeavesHole(Square),
    // Kings.
    Castles,
    /// The moved piece newly aims at these squares beside the enemy king.
    JoinsAttack(BitBoard),
    /// A pawn that covered the king is gone from this square.
    OpensKing {
        owner: Owner,
        pawn: Square,
    },
    /// The moved pawn attacks this one, which covers the enemy king.
    StormsCover(Square),
    /// A check that the king must walk away from, to this square.
    DrivesKing {
        to: Square,
        loses_castling: bool,
    },
    FlightSquare,
    LosesCastling,
    CatchesPawn(Square),
    CutsOffKing,
    KingHeadsFor(Square),
    KingToCentre,
    KingRetreats,
    /// The last pieces are traded, and the search finds the pawn ending won or lost.
    PawnEnding {
        is_won: bool,
    },
    /// A term of the user's own counts these squares, as it did not before.
    UsersTerm {
        term: Term,
        squares: BitBoard,
        is_good: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Mover,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    Doubled,
    Isolated,
    Backward,
}

/// A move, with the exchange that it forces, and the line that the search expects.
pub struct Change<'a> {
    pub line: &'a Game,
    /// How many plies of the line the move and that exchange take: three at most.
    pub plies: usize,
}

impl Change<'_> {
    pub fn mv(&self) -> Move {
        self.line.moves()[0]
    }

    pub fn mover(&self) -> Color {
        self.before().side_to_move()
    }

    pub fn piece(&self) -> Option<Piece> {
        self.before().board().piece_on(self.mv().from)
    }

    pub fn before(&self) -> &Position {
        self.line.start()
    }

    pub fn after(&self) -> &Position {
        &self.line.positions()[self.plies]
    }

    pub fn boards(&self) -> [&Board; 2] {
        [self.before().board(), self.after().board()]
    }

    /// A few moves on, to see what lasts.
    pub fn later(&self) -> &Position {
        &self.line.positions()[(self.plies + 4).min(self.line.moves().len())]
    }

    /// Whether the moved piece still stands on its square after the reply.
    pub fn piece_stays(&self) -> bool {
        let after_reply = &self.line.positions()[self.line.moves().len().min(2)];
        self.plies == 1 && after_reply.board().color_on(self.mv().to) == Some(self.mover())
    }

    /// All that the board suggests, the most telling first.
    pub fn proposals(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        pieces::propose(self, &mut features);
        pawns::propose(self, &mut features);
        kings::propose(self, &mut features);
        features.sort_by_key(|feature| feature.rank());
        features
    }
}

impl Feature {
    /// Whether it is good for the mover.
    pub fn is_good(self) -> bool {
        use Feature::*;
        match self {
            GivesUpBishopPair | KnightToRim | Undevelops | BlocksBishop(_) | GivesPasser(_)
            | LeavesHole(_) => false,
            LosesCastling | KingRetreats => false,
            Weakens { owner, .. } | OpensKing { owner, .. } => owner == Owner::Enemy,
            PawnEnding { is_won: is_good } | UsersTerm { is_good, .. } => is_good,
            _ => true,
        }
    }

    /// 0 for what a coach mentions first, and 2 for what is true of many moves.
    fn rank(self) -> u8 {
        use Feature::*;
        match self {
            Traps(_) | RemovesGuard { .. } | Castles | CatchesPawn(_) | PawnEnding { .. } => 0,
            StormsCover(_)
            | MakesPasser(_)
            | GivesPasser(_)
            | OpensKing { .. }
            | DrivesKing { .. }
            | LosesCastling => 0,
            Activates | FreesBishop(_) | KingToCentre | Undevelops | KingRetreats | FlightSquare => 2,
            Presses(_) | Supports(_) | Trades | GainsSpace | KeepsOut { .. } => 2,
            _ => 1,
        }
    }

    pub fn is_rare(self) -> bool {
        self.rank() == 0
    }

    pub fn is_commonplace(self) -> bool {
        self.rank() == 2
    }

    /// Its name in JSON, and the theme whose terms score it.
    pub fn name_and_theme(self) -> (&'static str, Theme) {
        use Feature::*;
        use Theme::*;
        match self {
            Traps(_) => ("trapped_piece", Mobility),
            RemovesGuard { .. } => ("removes_guard", Mobility),
            Outpost => ("outpost", Mobility),
            SeventhRank => ("seventh_rank", Mobility),
            OpenFile { .. } | DoublesRooks => ("open_file", Mobility),
            Pins { .. } => ("pin", Threats),
            Develops | FreesBishop(_) | Undevelops | BlocksBishop(_) => ("development", Mobility),
            Activates | KnightToRim => ("activity", Mobility),
            WinsBishopPair | GivesUpBishopPair => ("bishop_pair", Material),
            TradesBadBishop => ("bad_bishop", Mobility),
            Trades => ("trade", Material),
            TradesQueensAhead => ("trade", Endgame),
            Presses(_) => ("pressure", Threats),
            Supports(_) => ("support", Threats),
            GainsSpace => ("space", CenterControl),
            KeepsOut { .. } => ("denies_square", Mobility),
            MakesPasser(_) | PushesPasser | GivesPasser(_) | RookBehindPasser(_) => {
                ("passed_pawn", PassedPawns)
            }
            BlocksPasser(_) => ("blockade", PassedPawns),
            Break(_) => ("pawn_break", PawnStructure),
            CentrePawn => ("centre", CenterControl),
            Weakens { .. } => ("weak_pawn", PawnStructure),
            LeavesHole(_) => ("hole", PawnStructure),
            Castles | LosesCastling => ("castling", KingSafety),
            JoinsAttack(_) | StormsCover(_) | DrivesKing { .. } => ("attack", KingSafety),
            OpensKing { .. } => ("open_king", KingSafety),
            FlightSquare => ("flight_square", Threats),
            CatchesPawn(_) => ("rule_of_the_square", PassedPawns),
            CutsOffKing => ("king_cut_off", Endgame),
            KingHeadsFor(_) | KingToCentre | KingRetreats => ("active_king", Endgame),
            PawnEnding { .. } => ("pawn_ending", Endgame),
            UsersTerm { term, .. } => (term.key(), term.theme()),
        }
    }
}
