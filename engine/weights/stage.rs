//! The three stages of a game, each of which has its own weights.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Opening,
    Middle,
    End,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::End];

    pub fn name(self) -> &'static str {
        ["opening", "middle", "end"][self as usize]
    }

    pub fn in_words(self) -> &'static str {
        ["in the opening", "in the middle game", "in the end game"][self as usize]
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Stage {
    type Err = String;

    /// By prefix either way and in any case: `mid`, `opening0` and `End game` all pass.
    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let fits = |stage: &Self| word.starts_with(stage.name()) || stage.name().starts_with(&word);
        Self::ALL.into_iter().find(fits).ok_or_else(|| "the stage is opening, middle or end".into())
    }
}
