//! The motifs, each with the pieces that take part in it.

use crate::{BitBoard, Square};

/// A motif, and the winner's move that makes it or uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub motif: Motif,
    /// That move's index in the line, which is even.
    pub ply: usize,
}

/// Unless a variant says otherwise, its squares are where the pieces stand right after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// The move takes a piece on `target` that nothing defends.
    HangingPiece {
        target: Square,
    },
    /// The moved piece attacks several targets, the king perhaps among them, and one of them falls.
    Fork {
        targets: BitBoard,
    },
    /// The pinned piece falls because it cannot leave, or fails as a defender because it cannot capture.
    Pin {
        pinner: Square,
        pinned: Square,
        behind: Square,
    },
    /// The piece in front has to move, and the one behind it falls.
    Skewer {
        front: Square,
        behind: Square,
    },
    /// The move opens a line from `attacker` to `target`, which may be the king.
    DiscoveredAttack {
        attacker: Square,
        target: Square,
    },
    DoubleCheck,
    /// The piece is attacked, has no safe square, and falls.
    TrappedPiece {
        target: Square,
    },
    /// The move takes the piece that guarded a piece or a square.
    CapturingDefender {
        guarded: Square,
    },
    /// The move forces `defender` away from a piece or a square.
    Deflection {
        defender: Square,
        guarded: Square,
    },
    /// The move draws the piece on `victim` to the square moved to, where the next move hits it.
    Attraction {
        victim: Square,
    },
    /// The move, or the answer that it forces, cuts `defender` off from a piece or a square.
    Interference {
        defender: Square,
        guarded: Square,
    },
    /// The move forces an answer before a capture on `delayed` that was there to be made.
    Intermezzo {
        delayed: Square,
    },
    /// The move gives up material, which the line more than wins back or ends in mate.
    Sacrifice,
    /// The move promotes a pawn.
    Promotion,
    /// The move mates on the back rank a king that its own pieces shut in.
    BackRankMate,
    /// The move mates with a knight a king that its own pieces surround.
    SmotheredMate,
}

impl Motif {
    /// The name that puzzle files and JSON give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::HangingPiece { .. } => "hangingPiece",
            Self::Fork { .. } => "fork",
            Self::Pin { .. } => "pin",
            Self::Skewer { .. } => "skewer",
            Self::DiscoveredAttack { .. } => "discoveredAttack",
            Self::DoubleCheck => "doubleCheck",
            Self::TrappedPiece { .. } => "trappedPiece",
            Self::CapturingDefender { .. } => "capturingDefender",
            Self::Deflection { .. } => "deflection",
            Self::Attraction { .. } => "attraction",
            Self::Interference { .. } => "interference",
            Self::Intermezzo { .. } => "intermezzo",
            Self::Sacrifice => "sacrifice",
            Self::Promotion => "promotion",
            Self::BackRankMate => "backRankMate",
            Self::SmotheredMate => "smotheredMate",
        }
    }
}
