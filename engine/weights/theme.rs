//! The nine themes that the terms are grouped in, and the percentages that scale them.

use lucena::support::nearest;

/// The largest percentage that a theme may have.
pub const MAX_PERCENT: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Theme {
    Material,
    Mobility,
    PawnStructure,
    CenterControl,
    KingSafety,
    PassedPawns,
    Threats,
    Endgame,
    Tempo,
}

impl Theme {
    pub const ALL: [Self; 9] = [
        Self::Material,
        Self::Mobility,
        Self::PawnStructure,
        Self::CenterControl,
        Self::KingSafety,
        Self::PassedPawns,
        Self::Threats,
        Self::Endgame,
        Self::Tempo,
    ];

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Material => ["material", "Material", "piece values, the bishop pair, imbalances"],
            Self::Mobility => ["mobility", "Mobility", "how active and well placed the pieces are"],
            Self::PawnStructure => {
                ["pawn_structure", "Pawn structure", "doubled, isolated, backward and connected pawns; holes"]
            }
            Self::CenterControl => {
                ["center_control", "Centre control", "pawns and pieces in the centre, attacks on it, space"]
            }
            Self::KingSafety => ["king_safety", "King safety", "shelter, castling, the attack"],
            Self::PassedPawns => ["passed_pawns", "Passed pawns", "passed pawns and candidates"],
            Self::Threats => ["threats", "Threats", "attacked, hanging, pinned or forked pieces"],
            Self::Endgame => ["endgame", "Endgame", "drawish endings; king activity; mating a bare king"],
            Self::Tempo => ["tempo", "Tempo", "having the move"],
        }
    }

    /// The name in files, JSON and UCI options.
    pub fn key(self) -> &'static str {
        self.words()[0]
    }

    /// The name as a heading.
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What its terms cover.
    pub fn help(self) -> &'static str {
        self.words()[2]
    }

    /// The theme with this key or title, however it is spelt; else an error that suggests the nearest.
    pub fn from_key(key: &str) -> Result<Self, String> {
        let plain = super::normalize_key(key).replace([' ', '-'], "_");
        Self::ALL.into_iter().find(|theme| theme.key() == plain).ok_or_else(|| {
            let nearest = nearest(&plain, Self::ALL.map(Self::key)).unwrap_or_default();
            format!("unknown theme `{key:.60}`; did you mean `{nearest}`?")
        })
    }
}

/// How much a theme counts for the engine's own side and for the enemy's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percents {
    pub own: i32,
    pub enemy: i32,
}

impl Percents {
    pub const NEUTRAL: Self = Self { own: 100, enemy: 100 };
}
