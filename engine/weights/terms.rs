//! Every term of the evaluation, declared once under its theme. Weights files, `explain`, UCI options and the
//! tuner derive from this list, and `eval/` counts each term. The doc comments are shown to users.
//!
//! A piece is a knight, bishop, rook or queen. Ranks count from the side's own end, and distance is in
//! king steps. A released key keeps its shape and meaning, so that stored files play the same.

use super::custom::CustomTerm;
use super::declaration::{Declaration, Role, declare_terms};
use super::direction::Trend::{Falling, Rising, RisingSteeply, RisingThrough};
use super::direction::{BAD, EARLY, EITHER, END, GENERIC, GOOD, LATE, RELATIVE, Sign};
use super::shape::Axis::{self, Names, Numbers};
use super::shape::Shape::{self, Grid, List, Single};
use super::theme::Theme;

const RANKS_DOWN: Axis = Names("rank", &["8", "7", "6", "5", "4", "3", "2", "1"]);
const BOARD: Shape = Grid(RANKS_DOWN, Names("file", &["a", "b", "c", "d", "e", "f", "g", "h"]));
const PAWN_RANK: Axis = Numbers("rank", 2, 7);
const FILE_PAIR: Axis = Names("file", &["a/h", "b/g", "c/f", "d/e"]);
const FILE_AHEAD: Axis = Names("file ahead", &["has an enemy pawn", "open"]);
const DISTANCE: Axis = Numbers("distance", 1, 7);
const PAWNS: Axis = Numbers("pawns", 0, 8);
const MINORS: Axis = Names("piece", &["knight", "bishop"]);
const PIECES: Axis = Names("piece", &["knight", "bishop", "rook", "queen"]);
const MINORS_AND_ROOK: Axis = Names("piece", &["knight", "bishop", "rook"]);
const PAWN_AND_PIECES: Axis = Names("piece", &["pawn", "knight", "bishop", "rook", "queen"]);
const ATTACKERS: Axis = Names(
    "attacker",
    &[
        "knight",
        "bishop",
        "rook",
        "queen",
        "king",
        "knight, to move",
        "bishop, to move",
        "rook, to move",
        "queen, to move",
        "king, to move",
    ],
);
const KING_OFFSET: Shape = Grid(Numbers("ranks apart", 0, 7), FILES_APART);
const TO_MOVE: Axis = Names("to move", &["enemy", "own"]);
const FILES_APART: Axis = Numbers("files apart", 0, 7);
const MINOR_LEAD: Axis = Numbers("extra minor pieces", -3, 3);
const KING_FILES: Axis =
    Names("file", &["a/h", "b/g", "c/f", "d/e", "a/h, king's", "b/g, king's", "c/f, king's", "d/e, king's"]);
const NEAREST_PAWN: Axis = Names("rank", &["none", "2", "3", "4", "5", "6", "7"]);

declare_terms! {
    Material {
        /// The value of a pawn. It multiplies all material, counted in pawns by piece_value.
        MaterialBalance "material_balance" "material" Dial Single, GOOD;
        /// In hundredths of a pawn; material_balance turns them into centipawns.
        PieceValue "piece_value" "piece values" Table List(PAWN_AND_PIECES), GOOD;
        /// Bishops on both colours.
        BishopPair "bishop_pair" "bishop pair" Table Single, GOOD;
        /// A second piece of the same kind.
        SecondPiece "second_piece" "second piece of a kind" Table List(PIECES), EITHER;
        /// With equal pieces, for the side with more pawns.
        PawnLead "pawn_lead" "extra pawns" Table
            Grid(Names("pieces", &["some", "none"]), Numbers("extra pawns", 1, 4)),
            GOOD.along(Rising);
        /// With equal queens, for the side with more rooks, or else more minor pieces.
        Imbalance "imbalance" "unequal pieces" Table Grid(Numbers("extra rooks", 0, 2), MINOR_LEAD), EITHER;
        /// For the side with more queens.
        QueenImbalance "queen_imbalance" "queen against pieces" Table
            Grid(Numbers("extra rooks", -2, 1), MINOR_LEAD),
            EITHER;
        /// For the side that is a piece or more ahead, by how many pawns it has given for that.
        PieceForPawns "piece_for_pawns" "piece against pawns" Table
            List(Numbers("pawns", 1, 4)),
            GOOD.along(Rising);
        /// By how many pawns the side has, on top of their piece value.
        PawnCount "pawn_count" "number of pawns" Table List(PAWNS), GENERIC;
        /// Each piece, by how many pawns its side has.
        PieceWithPawns "piece_with_pawns" "pieces with own pawns" Table
            Grid(PIECES, PAWNS),
            GENERIC.in_each_row();
        /// Each piece, by how many pawns the enemy has.
        PieceAgainstPawns "piece_against_pawns" "pieces against enemy pawns" Table
            Grid(PIECES, PAWNS),
            GENERIC.in_each_row();
        /// Each piece, by how many of its side's pawns are blocked by an enemy pawn.
        PieceWhenClosed "piece_when_closed" "pieces in a closed position" Table
            Grid(PIECES, Numbers("locked pawns", 0, 5)),
            GENERIC.in_each_row();
    }

    Mobility {
        /// For each piece, the squares that it attacks and its own side does not occupy.
        Mobility "mobility" "mobility" Dial Single, GOOD;
        /// Two rooks share a rank or a file, whatever stands between.
        RookDoubled "rook_doubled" "doubled rooks" Dial Single, GOOD;
        /// Bishops on a diagonal with a queen of their own, whatever stands between.
        BishopDoubled "bishop_doubled" "bishop lined up with queen" Dial Single, GOOD;
        /// A minor piece on its own first rank.
        Undeveloped "undeveloped" "undeveloped pieces" Table List(MINORS), BAD.only(EARLY);
        /// Knights on file a or h; in a corner, twice.
        KnightEdge "knight_edge" "knights on the rim" Table Single, BAD;
        /// A minor piece on ranks 4 to 6 that no enemy pawn can ever attack.
        Outpost "outpost" "outposts" Table
            Grid(MINORS, Names("a pawn protects it", &["no", "yes"])),
            GOOD.along(Rising);
        /// Empty, protected outposts that a minor piece can move to.
        OutpostInReach "outpost_in_reach" "outposts within reach" Table List(MINORS), GOOD;
        /// A minor piece right behind a pawn.
        MinorBehindPawn "minor_behind_pawn" "minor pieces behind pawns" Table List(MINORS), GOOD;
        /// For each bishop, the pawns on its colour.
        BishopPawns "bishop_pawns" "pawns on the bishop's colour" Table Grid(
            Names("pawns", &["own", "own, blocked", "own, blocked, central", "enemy", "enemy, blocked"]),
            Names("enemy bishop on that colour", &["yes", "no"])
        ), BAD;
        /// A bishop that attacks two centre squares, with only pawns counted as obstacles.
        BishopLongDiagonal "bishop_long_diagonal" "bishop on a long diagonal" Table Single, GOOD;
        /// Enemy pawns that block a bishop's diagonals and are protected by a pawn.
        BishopOnGranite "bishop_on_granite" "bishop blocked by protected pawns" Table Single, BAD;
        /// A bishop on a7 or b8 behind enemy pawns on b6 and c7, or the same on the kingside.
        BishopTrapped "bishop_trapped" "bishop shut in by pawns" Table Single, BAD;
        /// Squares in the enemy's half on a bishop's diagonals, as far as the nearest pawn.
        BishopScope "bishop_scope" "open diagonals" Table Single, GOOD;
        /// A rook on an open or half-open file, or on the file of a blocked pawn of its own.
        RookFile "rook_file" "rook files" Table
            List(Names("file", &["open", "half-open", "own pawn is blocked"])),
            GOOD.along(Falling);
        /// Rooks on rank 7, while an enemy pawn stands there or the enemy king behind it.
        RookSeventh "rook_seventh" "rooks on the seventh" Table Single, GOOD;
        /// A rook with few moves, shut in the corner by its own king.
        RookShutIn "rook_shut_in" "rook shut in by king" Table
            List(Names("can castle", &["no", "yes"])),
            BAD.along(Rising);
        /// Squares of the mobility area in the enemy's half that each type of piece attacks.
        Reach "reach" "reach into the enemy's half" Table List(PIECES), GOOD;
        /// A minor piece on rank 7 or 8 with no safe move back.
        MinorCutOff "minor_cut_off" "minor pieces with no way back" Table List(MINORS), BAD;
        /// Each knight by the squares that it attacks in the mobility area: all but those that an enemy pawn
        /// attacks, and those of its own king and its blocked or unmoved pawns.
        KnightMobility "knight_mobility" "knight activity" Table
            List(Numbers("squares", 0, 8)),
            RELATIVE.along(Rising);
        /// Each bishop by the squares that it attacks in the mobility area, x-raying queens.
        BishopMobility "bishop_mobility" "bishop activity" Table
            List(Numbers("squares", 0, 13)),
            RELATIVE.along(Rising);
        /// Each rook by the squares that it attacks in the mobility area, x-raying queens and its own rooks.
        RookMobility "rook_mobility" "rook activity" Table
            List(Numbers("squares", 0, 14)),
            RELATIVE.along(Rising);
        /// Each queen by the squares that it attacks in the mobility area.
        QueenMobility "queen_mobility" "queen activity" Table
            List(Numbers("squares", 0, 23)),
            RELATIVE.along(Rising);
        /// Each piece by its moves to squares that are not attacked, or are defended and have no cheaper
        /// attacker.
        SafeMoves "safe_moves" "safe moves" Table
            Grid(PIECES, Numbers("squares", 0, 5)),
            RELATIVE.in_each_row().along(Rising);
        /// Each knight by its square, mirrored while its king is on files a to d.
        KnightSquare "knight_square" "knight squares" Table BOARD, GENERIC;
        /// Each bishop by its square, mirrored while its king is on files a to d.
        BishopSquare "bishop_square" "bishop squares" Table BOARD, GENERIC;
        /// Each rook by its square, mirrored while its king is on files a to d.
        RookSquare "rook_square" "rook squares" Table BOARD, GENERIC;
        /// Each queen by its square, mirrored while its king is on files a to d.
        QueenSquare "queen_square" "queen squares" Table BOARD, GENERIC;
    }

    PawnStructure {
        /// On each file, pawns beyond the first.
        PawnDoubled "pawn_doubled" "doubled pawns" Dial Single, BAD;
        /// A pawn with one of its own ahead of it on the file.
        PawnStacked "pawn_stacked" "rear doubled pawns" Table
            Grid(Names("neighbours", &["some", "none"]), FILE_PAIR),
            BAD.down(Falling);
        /// A pawn with no pawn of its own on a neighbouring file.
        PawnIsolated "pawn_isolated" "isolated pawns" Table Grid(FILE_AHEAD, FILE_PAIR), BAD;
        /// A pawn behind its neighbours, whose next square an enemy pawn occupies or attacks.
        PawnBackward "pawn_backward" "backward pawns" Table Grid(FILE_AHEAD, Numbers("rank", 2, 5)), BAD;
        /// Squares on files c to f and ranks 3 and 4 that no pawn of the side can ever guard.
        PawnHole "pawn_hole" "holes" Table Single, BAD;
        /// A pawn that has neighbours, but none that protects it or stands beside it.
        PawnUnconnected "pawn_unconnected" "unconnected pawns" Table List(FILE_AHEAD), BAD;
        /// A pawn that a pawn protects.
        PawnSupported "pawn_supported" "protected pawns" Table
            Grid(FILE_AHEAD, Numbers("rank", 3, 7)),
            GOOD.along(Rising);
        /// A pawn with one of its own beside it.
        PawnPhalanx "pawn_phalanx" "pawns side by side" Table Grid(FILE_AHEAD, PAWN_RANK), GOOD.along(Rising);
        /// Squares from which a pawn, pushed with the support of another, would attack a pawn.
        PawnBreak "pawn_break" "pawn breaks" Table Single, GOOD;
        /// A pawn that can capture a pawn.
        PawnLever "pawn_lever" "pawn levers" Table
            Grid(Names("a pawn protects it", &["no", "yes"]), Numbers("rank", 2, 6)),
            GOOD;
        /// Each pawn by its square. Boards are seen from the side's own end, and are mirrored left to right
        /// while its king is on files a to d.
        PawnSquare "pawn_square" "pawn squares" Table BOARD, GENERIC;
        /// Added to pawn_square while the kings are on opposite wings.
        PawnSquareOpposite "pawn_square_opposite" "pawn squares, opposite kings" Table
            BOARD,
            GENERIC.only(EARLY);
    }

    CenterControl {
        /// For each pawn and piece: 3 on the four centre squares, then 2, 1, and 0 on the rim.
        CenterControl "center_control" "pieces near the centre" Dial Single, GOOD;
        /// The summed rank of the pawns: 2 for a pawn at home.
        AdvancePawn "advance_pawn" "advanced pawns" Dial Single, GOOD;
        /// A pawn on files c to f and ranks 3 to 5.
        CenterPawn "center_pawn" "pawns in the centre" Table
            Grid(Numbers("rank", 3, 5), Names("file", &["c/f", "d/e"])),
            GOOD.along(Rising);
        /// The four centre squares that a pawn attacks, and those that a piece attacks.
        CenterAttack "center_attack" "attacks on the centre" Table
            List(Names("by", &["pawns", "pieces"])),
            GOOD;
        /// Safe squares on files c to f and ranks 2 to 4, those behind a pawn twice, by how many pieces use them.
        Space "space" "space" Table List(Numbers("own pieces", 2, 7)), GOOD.only(EARLY);
        /// Squares in the enemy's half that the side attacks more often than the enemy.
        Territory "territory" "squares held in the enemy's half" Table Single, GOOD;
        /// Squares that both sides attack and the enemy does not strongly protect, by a pawn or by more pieces.
        Restriction "restriction" "squares denied to the enemy" Table Single, GOOD;
        /// A pawn in the enemy's half that an enemy pawn blocks.
        PawnWedge "pawn_wedge" "pawn wedges" Table Grid(Numbers("rank", 5, 6), FILE_PAIR), GOOD;
    }

    KingSafety {
        /// The side still has a castling right.
        CanCastle "can_castle" "can still castle" Dial Single, GOOD.only(EARLY);
        /// The side has a castling right, and nothing stands between the king and that rook.
        CastlingReady "castling_ready" "ready to castle" Table Single, GOOD.only(EARLY);
        /// No castling right is left, and the king is at home on file a, b, c, g or h with no rook shut in.
        HasCastled "has_castled" "has castled" Dial Single, GOOD.only(EARLY);
        /// The king is on the central sixteen squares.
        KingCenter "king_center" "king in the centre" Dial Single, BAD.only(EARLY);
        /// The summed distance of the pieces from their own king.
        NearKing "near_king" "pieces far from own king" Dial Single, BAD.only(EARLY);
        /// The summed distance of the enemy's pieces from the king.
        KingSafety "king_safety" "enemy pieces far from king" Dial Single, GOOD.only(EARLY);
        /// On the three files around the king, the nearest own pawn that is not behind it.
        Shelter "shelter" "king's pawn shelter" Table
            Grid(KING_FILES, NEAREST_PAWN),
            RELATIVE.along(RisingThrough(&[0, 3, 2, 1])).only(EARLY);
        /// On the three files around the king, the nearest enemy pawn, unless an own pawn blocks it.
        Storm "storm" "enemy pawn storm" Table
            Grid(KING_FILES, NEAREST_PAWN),
            RELATIVE.along(RisingThrough(&[2, 3, 4, 5])).only(EARLY);
        /// On the three files around the king, the nearest enemy pawn if an own pawn blocks it.
        StormBlocked "storm_blocked" "blocked pawn storm" Table
            Grid(FILE_PAIR, Numbers("rank", 3, 6)),
            BAD.only(EARLY);
        /// The king by its safe moves.
        KingFlight "king_flight" "king's flight squares" Table
            List(Numbers("squares", 0, 8)),
            RELATIVE.along(Rising).only(EARLY);
        /// Attacks on the enemy king's wing, on the enemy's first five ranks; a square attacked twice counts
        /// twice. It needs a queen or two pieces, as do the danger_ terms for checks, pins and weak squares.
        WingPressure "wing_pressure" "pressure on the king's wing" Table Single, GOOD.only(EARLY);
        /// A constant. Danger below zero scores nothing, so a negative value is a threshold.
        DangerBase "danger_base" "attack threshold" Danger Single, EITHER;
        /// The attacker has no queen.
        DangerNoQueen "danger_no_queen" "attack without a queen" Danger Single, BAD;
        /// The defender has no queen.
        DangerNoDefendingQueen "danger_no_defending_queen" "no defending queen" Danger Single, EITHER;
        /// By how many more pieces the attacker has.
        DangerExtraPieces "danger_extra_pieces" "extra pieces in the attack" Danger
            List(Numbers("extra pieces", -1, 1)),
            EITHER;
        /// By the attacker's lead in material, in pawns. An attack counts for more as compensation.
        DangerCompensation "danger_compensation" "attack for material" Danger
            List(Numbers("lead", -3, 2)),
            EITHER.along(Falling);
        /// Each side has one bishop, on opposite colours.
        DangerOppositeBishops "danger_opposite_bishops" "attack with opposite bishops" Danger Single, GOOD;
        /// The attacker is to move.
        DangerTempo "danger_tempo" "attack with the move" Danger Single, GOOD;
        /// Each piece by how many squares it attacks in the king zone: the nine squares around the enemy king.
        DangerAttacker "danger_attacker" "attackers" Danger
            Grid(PIECES, Numbers("squares", 0, 3)),
            GOOD.along(Rising);
        /// Squares of the king zone on a bishop's diagonals, with only pieces in the way.
        DangerMaskedBishop "danger_masked_bishop" "masked bishops" Danger Single, GOOD;
        /// On the three files around the enemy king, the squares where a pawn can take a pawn, or step up to one.
        DangerPawnBreak "danger_pawn_break" "pawn breaks against the king" Danger Single, GOOD;
        /// Squares of the king zone that a pawn attacks.
        DangerPawnAttack "danger_pawn_attack" "pawns near the king" Danger Single, GOOD;
        /// Squares of the king zone that are attacked, and defended by the king or queen at most.
        DangerWeakSquare "danger_weak_square" "weak squares" Danger Single, GOOD;
        /// Squares of the king zone that are attacked twice and that no pawn defends.
        DangerDoubleAttack "danger_double_attack" "squares attacked twice" Danger Single, GOOD;
        /// Each type of piece by its safe checks.
        DangerSafeCheck "danger_safe_check" "safe checks" Danger
            Grid(PIECES, Numbers("checks", 0, 2)),
            GOOD.along(Rising);
        /// Squares from which a piece can give check but be captured.
        DangerUnsafeCheck "danger_unsafe_check" "unsafe checks" Danger List(PIECES), GOOD;
        /// Pieces and pawns of either side that alone stand between the king and a bishop, rook or queen.
        DangerPin "danger_pin" "pins and discoveries" Danger Single, GOOD;
        /// Squares of the king zone that a defender's minor piece guards.
        DangerDefender "danger_defender" "defending minor pieces" Danger List(MINORS), BAD;
        /// Attacks on the king's wing, as in wing_pressure.
        DangerWingAttack "danger_wing_attack" "attacks on the wing" Danger Single, GOOD;
        /// Squares of the king's wing that the defender guards.
        DangerWingDefense "danger_wing_defense" "defence of the wing" Danger Single, BAD;
        /// The enemy king by its safe moves.
        DangerFlight "danger_flight" "flight squares" Danger
            List(Numbers("squares", 0, 4)),
            GOOD.along(Falling);
        /// On the three files around the enemy king, its nearest pawn.
        DangerShelter "danger_shelter" "holes in the shelter" Danger
            Grid(FILE_PAIR, NEAREST_PAWN),
            GOOD.along(RisingThrough(&[1, 2, 3, 0]));
        /// On the three files around the enemy king, the attacker's nearest pawn, by rank from the defender's
        /// end.
        DangerStorm "danger_storm" "storming pawns" Danger List(NEAREST_PAWN), GOOD;
        /// The enemy king by its square.
        DangerKingSquare "danger_king_square" "exposed king" Danger
            Grid(Numbers("rank", 1, 4), FILE_PAIR),
            GOOD.down(Rising);
        /// Each pawn by its position relative to its own king, as shelter.
        PawnCover "pawn_cover" "pawns around the king" Table
            Grid(Numbers("ranks ahead of it", -3, 4), FILES_APART),
            GENERIC.only(EARLY);
        /// The king by its square.
        KingSquare "king_square" "king square" Table Grid(RANKS_DOWN, FILE_PAIR), GENERIC.only(EARLY);
        /// Each pawn by its rank, and by how many files it is from the enemy king.
        PawnAim "pawn_aim" "pawns and the enemy king's wing" Table
            Grid(PAWN_RANK, Numbers("files apart", 0, 5)),
            GENERIC.in_each_row().only(EARLY);
        /// Each knight by its position relative to the enemy king.
        KnightAim "knight_aim" "knights and the enemy king" Table KING_OFFSET, GENERIC.only(EARLY);
        /// Each bishop by its position relative to the enemy king.
        BishopAim "bishop_aim" "bishops and the enemy king" Table KING_OFFSET, GENERIC.only(EARLY);
        /// Each rook by its position relative to the enemy king.
        RookAim "rook_aim" "rooks and the enemy king" Table KING_OFFSET, GENERIC.only(EARLY);
        /// Each queen by its position relative to the enemy king.
        QueenAim "queen_aim" "queen and the enemy king" Table KING_OFFSET, GENERIC.only(EARLY);
    }

    PassedPawns {
        /// A pawn that no enemy pawn can stop.
        Passed "passed" "passed pawns" Table Grid(PAWN_RANK, FILE_PAIR), GOOD.down(RisingSteeply);
        /// A pawn with no pawn ahead of it, and at least as many pawns to support it as enemy pawns to pass.
        PawnCandidate "pawn_candidate" "candidate passed pawns" Table
            List(Numbers("rank", 2, 6)),
            GOOD.along(Rising);
        /// A passed pawn that a pawn protects or stands beside.
        PassedConnected "passed_connected" "connected passed pawns" Table List(PAWN_RANK), GOOD.along(Rising);
        /// A passed pawn, by what lies between it and promotion.
        PassedPath "passed_path" "path of passed pawns" Table Grid(
            Names("path", &["enemy blocks", "own man blocks", "next square lost", "next square contested", "next square safe", "all safe"]),
            Numbers("rank", 3, 7)
        ), GOOD.down(RisingThrough(&[0, 2, 3, 4, 5])).along(Rising);
        /// A passed pawn whose next square its own side guards.
        PassedEscorted "passed_escorted" "escorted passed pawns" Table
            List(Numbers("rank", 3, 7)),
            GOOD.along(Rising);
        /// A passed pawn that nothing defends, and one that the enemy attacks.
        PassedWeak "passed_weak" "weak passed pawns" Table
            Grid(Names("it is", &["undefended", "attacked"]), Numbers("rank", 3, 7)),
            BAD.along(Falling);
        /// A passed pawn with a rook or queen behind it.
        PassedRookBehind "passed_rook_behind" "rook behind passed pawn" Table
            Grid(Names("whose", &["own", "enemy"]), Numbers("rank", 3, 7)),
            GOOD.except_row(1, Sign::Bad).along(Rising);
        /// A passed pawn, by its own king's distance from the square ahead.
        PassedOwnKing "passed_own_king" "king escorts passed pawn" Table
            Grid(Numbers("rank", 3, 7), Numbers("distance", 0, 7)),
            GOOD.along(Falling);
        /// A passed pawn, by the enemy king's distance from the square ahead.
        PassedEnemyKing "passed_enemy_king" "enemy king and passed pawn" Table
            Grid(Numbers("rank", 3, 7), Numbers("distance", 0, 7)),
            GOOD.along(Rising);
        /// A passed pawn, by how many files it is from the enemy king.
        PassedOutside "passed_outside" "outside passed pawns" Table
            List(Numbers("files apart", 2, 5)),
            GOOD.along(Rising);
        /// A passed pawn on rank 4 or beyond, by the enemy piece that blocks it.
        PassedBlockader "passed_blockader" "blockaded passed pawns" Table List(PIECES), BAD;
        /// A passed pawn whose queening square only one side's bishop can cover.
        PassedBishop "passed_bishop" "bishop and queening square" Table
            Grid(Names("whose", &["own", "enemy"]), Numbers("rank", 3, 7)),
            GOOD.except_row(1, Sign::Bad).along(Rising);
        /// A passed pawn on rank 5 or beyond with an empty path, of which its side guards all that the enemy does.
        PassedSupportedPath "passed_supported_path" "supported path to queening" Table
            Grid(TO_MOVE, Numbers("rank", 5, 7)),
            GOOD.along(Rising).down(Rising);
        /// In a pawn ending, the side has a pawn that queens by force, and a full move before any of the enemy's.
        PassedWinsRace "passed_wins_race" "winning the pawn race" Table Single, GOOD.only(END);
        /// A passed pawn that the enemy king cannot catch.
        PassedRunaway "passed_runaway" "passed pawn outruns king" Table
            List(Names("enemy has", &["no piece", "one minor piece", "more"])),
            GOOD.along(Falling);
        /// A passed pawn of the side to move.
        PassedToMove "passed_to_move" "passed pawns with the move" Table
            List(Numbers("rank", 3, 7)),
            GOOD.along(Rising);
    }

    Threats {
        /// Pawns and pieces that each attack two or more enemy pieces, the king included.
        Fork "fork" "forks" Dial Single, GOOD;
        /// A piece or pawn that is pinned to its king.
        Pinned "pinned" "pinned pieces" Table
            Grid(Names("attacked twice", &["no", "yes"]), PAWN_AND_PIECES),
            BAD.down(Falling);
        /// A piece or pawn that can move away to give discovered check.
        Discovery "discovery" "possible discovered checks" Table List(Names("blocker", &["pawn", "other"])), GOOD;
        /// Just one piece or pawn stands between the queen and an enemy rook or bishop.
        QueenExposed "queen_exposed" "queen behind a pin" Table Single, BAD;
        /// A piece that alone shields its queen from an enemy rook or bishop.
        PinnedToQueen "pinned_to_queen" "pieces pinned to the queen" Table List(MINORS_AND_ROOK), BAD;
        /// Attacked pieces and pawns that only the queen defends.
        QueenTied "queen_tied" "queen tied to defence" Table Single, BAD;
        /// The king cannot leave its first rank, and an enemy rook or queen has an open file.
        BackRank "back_rank" "weak back rank" Table Single, BAD;
        /// By how many unguarded squares there are from which a piece could check.
        SafeCheck "safe_check" "available checks" Table
            Grid(TO_MOVE, Numbers("squares", 1, 3)),
            GOOD.along(Rising);
        /// A safe check would also attack a piece that is undefended, or worth more.
        ForkingCheck "forking_check" "checks that fork" Table List(TO_MOVE), GOOD;
        /// The queen can give check next to the enemy king, on a square that is supported and that only the king
        /// defends.
        ContactCheck "contact_check" "queen checks next to the king" Table List(TO_MOVE), GOOD.along(Rising);
        /// An enemy piece or pawn that is attacked and has no defender.
        Hanging "hanging" "hanging pieces" Table Grid(TO_MOVE, Names("victim", &["pawn", "piece"])), GOOD;
        /// An enemy piece that a pawn attacks.
        ThreatByPawn "threat_by_pawn" "pawn threats" Table
            Grid(Names("the pawn is", &["unsafe", "safe", "unsafe, to move", "safe, to move"]), PIECES),
            GOOD;
        /// An enemy piece or pawn that is attacked and not strongly protected, by a pawn or by more pieces.
        ThreatOnWeak "threat_on_weak" "threats on weak pieces" Table Grid(ATTACKERS, PAWN_AND_PIECES), GOOD;
        /// A strongly protected enemy piece that a minor piece or rook attacks.
        ThreatOnDefended "threat_on_defended" "pressure on defended pieces" Table
            Grid(Names("attacker", &["knight", "bishop", "rook"]), PIECES),
            GOOD;
        /// An enemy piece that a safe pawn push would attack.
        PawnPushThreat "pawn_push_threat" "pawn pushes that threaten" Table List(TO_MOVE), GOOD;
        /// Safe squares from which a piece could attack the enemy queen.
        QueenHarassed "queen_harassed" "moves that attack the queen" Table
            Grid(TO_MOVE, MINORS_AND_ROOK),
            GOOD;
        /// Pawns that nothing defends.
        PawnLoose "pawn_loose" "loose pawns" Table Single, BAD;
        /// Each piece by what defends it.
        PieceSupport "piece_support" "loose and protected pieces" Table
            Grid(PIECES, Names("defender", &["none", "no pawn", "a pawn"])),
            RELATIVE.in_each_row().along(Rising);
    }

    Endgame {
        /// The king, by how far it has advanced and how central it is.
        KingActivity "king_activity" "active king" Table
            Grid(Numbers("rank", 1, 6), FILE_PAIR),
            RELATIVE.along(Rising).down(RisingThrough(&[0, 1, 2, 3])).only(END);
        /// Each pawn by its position relative to its own king.
        PawnOwnKing "pawn_own_king" "pawns and own king" Table
            Grid(Numbers("ranks ahead of it", -3, 4), FILES_APART),
            GENERIC.only(END);
        /// Each pawn by its distance from the enemy king.
        PawnEnemyKing "pawn_enemy_king" "pawns and the enemy king" Table
            Grid(Names("a pawn protects it", &["no", "yes"]), DISTANCE),
            GENERIC.in_each_row().only(END);
        /// The king by its distance from the nearest pawn of either side.
        KingFarFromPawns "king_far_from_pawns" "king far from the pawns" Table
            List(Numbers("distance", 2, 6)),
            BAD.along(Falling).only(END);
        /// By the stronger side's lead in material, in pawns, and by how many pawns it has. Below zero it enlarges
        /// the advantage: a clear lead with many pawns left is easy to win.
        DrawSmallLead "draw_small_lead" "little extra material" Drawish
            Grid(Numbers("lead", 0, 3), Numbers("pawns", 1, 5)),
            EITHER.along(Falling).down(Falling).only(END);
        /// The stronger side has one to four pawns, and no lead in pieces.
        DrawNoExtraPiece "draw_no_extra_piece" "no extra piece" Drawish
            List(Numbers("pawns", 1, 4)),
            GOOD.along(Falling).only(LATE);
        /// By how many of the stronger side's pawns no enemy pawn holds back, by blocking or by guarding the next
        /// square.
        DrawFreePawns "draw_free_pawns" "few pawns that can advance" Drawish
            List(Numbers("pawns", 0, 4)),
            GOOD.along(Falling).only(END);
        /// The stronger side has no pawn without an enemy pawn ahead, three or more files from the enemy king.
        DrawNoDistantPawn "draw_no_distant_pawn" "no pawn to draw the king away" Drawish Single, GOOD.only(END);
        /// The enemy queen has a safe check.
        DrawQueenChecks "draw_queen_checks" "checks by the enemy queen" Drawish Single, GOOD.only(LATE);
        /// By how many pawns the stronger side has.
        DrawPawns "draw_pawns" "few pawns to win with" Drawish List(PAWNS), GOOD.along(Falling).only(END);
        /// The stronger side has no pawn; by its lead in pieces, with a minor piece as 3, a rook 5 and a queen 9.
        DrawNoPawns "draw_no_pawns" "no pawn to win with" Drawish List(Numbers("lead", 0, 5)), GOOD.only(LATE);
        /// The stronger side has one pawn; by its lead in pieces.
        DrawLastPawn "draw_last_pawn" "one pawn to win with" Drawish
            List(Numbers("lead", -1, 3)),
            GOOD.only(LATE);
        /// The stronger side has one or two pawns; by the rank of the most advanced.
        DrawPawnRank "draw_pawn_rank" "pawns far from promotion" Drawish
            Grid(Numbers("pawns", 1, 2), Numbers("rank", 4, 7)),
            GOOD.along(Falling).only(LATE);
        /// The stronger side has no pawn, and just one minor piece or two knights.
        DrawCannotMate "draw_cannot_mate" "insufficient material" Drawish Single, GOOD.only(LATE);
        /// Each side has one bishop, on opposite colours, by the lead in pawns.
        DrawOppositeBishops "draw_opposite_bishops" "opposite bishops" Drawish
            Grid(Names("other pieces", &["none", "some"]), Numbers("extra pawns", 0, 3)),
            GOOD.down(Falling).only(LATE);
        /// Each side has one piece, of the same kind, by the lead in pawns.
        DrawLikePieces "draw_like_pieces" "same piece on each side" Drawish
            Grid(PIECES, Numbers("extra pawns", 0, 2)),
            GOOD.along(Falling).only(LATE);
        /// No piece is left.
        DrawPawnEnding "draw_pawn_ending" "pawn ending" Drawish Single, GOOD.only(END);
        /// By how many files lie between the outermost pawns, both included.
        DrawPawnSpan "draw_pawn_span" "pawns on one wing" Drawish
            List(Numbers("files", 1, 8)),
            GOOD.along(RisingThrough(&[7, 6, 5, 4, 3, 2])).only(END);
        /// By how many files have pawns of just one side.
        DrawSymmetry "draw_symmetry" "symmetrical pawns" Drawish
            List(Numbers("files", 0, 5)),
            GOOD.along(Falling).only(END);
        /// By the rank of the stronger side's king.
        DrawKingRank "draw_king_rank" "passive king" Drawish
            List(Numbers("rank", 1, 6)),
            GOOD.along(Falling).only(END);
        /// By how many passed pawns the stronger side has.
        DrawPassedPawns "draw_passed_pawns" "no passed pawn" Drawish
            List(Numbers("passed pawns", 0, 2)),
            GOOD.along(Falling).only(END);
        /// By how many of the stronger side's pawns are blocked by an enemy pawn.
        DrawLockedPawns "draw_locked_pawns" "locked pawns" Drawish
            List(Numbers("pawns", 0, 6)),
            GOOD.along(Rising).only(END);
        /// The stronger side has no lead in pieces, and the enemy king stands in front of all its pawns.
        DrawKingInFront "draw_king_in_front" "king in front of the pawns" Drawish Single, GOOD.only(END);
        /// Only rook's pawns and at most a bishop of the wrong colour, and the enemy king holds the corner.
        DrawWrongCorner "draw_wrong_corner" "wrong rook's pawn" Drawish Single, GOOD.only(LATE);
        /// The enemy king is bare, and the side has the pieces to mate it.
        MateBareKing "mate_bare_king" "bare king" Mating Single, GOOD;
        /// Files plus ranks between the bare king and the centre.
        MateEdge "mate_edge" "bare king driven to the edge" Mating Single, GOOD;
        /// Files plus ranks between the two kings.
        MateKingsApart "mate_kings_apart" "king far from the bare king" Mating Single, BAD;
        /// With a knight and one bishop: steps from the long diagonal toward a corner of the bishop's colour.
        MateCorner "mate_corner" "bare king in the bishop's corner" Mating Single, GOOD;
    }

    Tempo {
        /// The side is to move.
        Tempo "tempo" "the move" Table Single, GOOD;
    }
}

/// Built-in terms that a user's term of the same name overrides, since stored files may already use the name.
/// Every new term belongs here.
pub const OVERRIDABLE: &[Term] = {
    use Term::*;
    &[
        Undeveloped,
        KnightEdge,
        RookSeventh,
        PawnUnconnected,
        CenterPawn,
        CenterAttack,
        KingActivity,
        DrawPawnRank,
        PawnCover,
        CastlingReady,
        PassedWeak,
        PinnedToQueen,
        QueenTied,
        BackRank,
        SafeCheck,
        ForkingCheck,
        PieceForPawns,
        MinorCutOff,
        DangerCompensation,
        DangerMaskedBishop,
        DangerPawnBreak,
        PawnAim,
        PassedOutside,
        PassedBlockader,
        PassedBishop,
        PassedSupportedPath,
        PassedWinsRace,
        ContactCheck,
        KingFarFromPawns,
        DrawSmallLead,
        DrawNoExtraPiece,
        DrawFreePawns,
        DrawNoDistantPawn,
        DrawQueenChecks,
        BishopTrapped,
    ]
};

/// Linear terms that are counted for the attacker, but belong to the defender's king safety.
pub const KING_ATTACK_TERMS: &[Term] = {
    use Term::*;
    &[WingPressure, PawnAim, KnightAim, BishopAim, RookAim, QueenAim]
};
