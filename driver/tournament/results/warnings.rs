//! A player's warnings, as a game's tags count them: `illegal_pv=2 overrun=1`.

use lucena::Color;
use lucena::pgn::Tags;

use crate::players::WarningKind;

/// White's and Black's.
const TAGS: [&str; 2] = ["WhiteWarnings", "BlackWarnings"];

#[derive(Clone, Copy, Default)]
pub struct WarningCounts([u64; WarningKind::COUNT]);

impl WarningCounts {
    pub fn of(kinds: impl Iterator<Item = WarningKind> + Clone) -> Self {
        Self(WarningKind::all().map(|wanted| kinds.clone().filter(|&kind| kind == wanted).count() as u64))
    }

    /// The kinds that occurred.
    pub fn iter(self) -> impl Iterator<Item = (WarningKind, u64)> {
        WarningKind::all().into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn write(self, color: Color, tags: &mut Tags) {
        let words: Vec<_> = self.iter().map(|(kind, count)| format!("{}={count}", kind.key())).collect();
        if !words.is_empty() {
            tags.set(TAGS[color as usize], words.join(" "));
        }
    }

    pub(super) fn add_from(&mut self, color: Color, tags: &Tags) {
        let words = tags.get(TAGS[color as usize]).unwrap_or("").split(' ');
        for (key, count) in words.filter_map(|word| word.split_once('=')) {
            let Some(index) = WarningKind::all().iter().position(|kind| kind.key() == key) else { continue };
            let (total, count) = (&mut self.0[index], count.parse::<u32>().map_or(0, u64::from));
            // Options are set once, but every game's tags repeat the warnings about them.
            let is_repeated = WarningKind::all()[index] == WarningKind::BadOption;
            *total = if is_repeated { count.max(*total) } else { *total + count };
        }
    }
}
