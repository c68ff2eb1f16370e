//! The nine themes that the terms are grouped in, and the percentages that scale them.

use lucena::support::one_line;

use super::suggest;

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

    /// The theme with this key or title, however it is spelt.
    pub fn named(key: &str) -> Option<Self> {
        let plain = super::normalize_key(key).replace([' ', '-'], "_");
        Self::ALL.into_iter().find(|theme| theme.key() == plain)
    }

    /// The same, or else an error that suggests one.
    pub fn from_key(key: &str) -> Result<Self, String> {
        Self::named(key).ok_or_else(|| {
            format!("unknown theme `{:.60}`; did you mean `{}`?", one_line(key), suggest::theme(key))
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
