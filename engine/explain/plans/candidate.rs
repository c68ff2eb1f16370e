//! A plan as one line shows it, before it is known to recur.

use lucena::{Color, Move, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub side: Color,
    /// Of one piece or pawn, and never empty.
    pub moves: Vec<Move>,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// `blocker` is a piece of the pawn's own side that must make way.
    Break {
        target: Square,
        blocker: Option<Square>,
    },
    Route(Purpose),
    Exchange {
        target: Square,
        motive: Option<Motive>,
    },
    KingWalk(Purpose),
}

/// What a piece finds at the end of its route. A square is that of a pawn, unless it is said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Outpost,
    /// It covers this outpost.
    EyesOutpost(Square),
    Blockades(Square),
    Attacks(Square),
    /// It pins the piece on this square.
    Pins(Square),
    LongDiagonal,
    Centre,
    NearKing,
    OpenFile,
    HalfOpenFile,
    DoublesRooks,
    SeventhRank,
    BehindPasser(Square),
    SupportsPasser(Square),
    StopsPasser(Square),
}

/// Why an exchange suits the side that seeks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    BadBishop,
    Outpost,
    BishopPair,
    DoublesPawns,
    MaterialLead,
}

impl Candidate {
    pub fn origin(&self) -> Square {
        self.moves[0].from
    }

    pub fn destination(&self) -> Square {
        self.moves[self.moves.len() - 1].to
    }

    /// Whether the two are one exchange, seen from each side.
    pub fn mirrors(&self, other: &Self) -> bool {
        let trades_for =
            |a: &Self, b: &Self| matches!(a.aim, Aim::Exchange { target, .. } if target == b.origin());
        trades_for(self, other) && trades_for(other, self)
    }

    /// As JSON names it.
    pub fn kind(&self) -> &'static str {
        match self.aim {
            Aim::Break { .. } => "pawn_break",
            Aim::Route(_) => "route",
            Aim::Exchange { .. } => "exchange",
            Aim::KingWalk(_) => "king",
        }
    }

    pub fn squares(&self) -> Vec<Square> {
        match self.aim {
            Aim::Break { target, .. } => vec![target],
            Aim::Exchange { target, .. } => vec![self.origin(), target],
            Aim::Route(purpose) | Aim::KingWalk(purpose) => {
                [self.destination()].into_iter().chain(purpose.square()).collect()
            }
        }
    }
}

impl Purpose {
    fn square(self) -> Option<Square> {
        match self {
            Self::EyesOutpost(square)
            | Self::Blockades(square)
            | Self::Attacks(square)
            | Self::Pins(square)
            | Self::BehindPasser(square)
            | Self::SupportsPasser(square)
            | Self::StopsPasser(square) => Some(square),
            _ => None,
        }
    }
}
