//! A saved game that is continued or resumed.

use std::path::Path;

use lucena::pgn::{PgnGame, PgnReader, Tags};
use lucena::support::text::read_text;
use lucena::support::{Error, Result};
use lucena::{Color, color_name, note};

pub struct SavedGame {
    pub pgn: PgnGame,
    /// Its file, in messages.
    pub name: String,
    /// Whether it goes on as the same game in the same file, and not as a copy.
    pub is_resumed: bool,
}

impl SavedGame {
    /// The last game of a file.
    pub fn read(path: &Path, is_resumed: bool) -> Result<Self> {
        let mut reader = PgnReader::open(path)?.with_variations();
        let (mut last, mut count, name) = (None, 0, reader.name().to_owned());
        while let Some(game) = reader.next_raw()? {
            (last, count) = (Some(game), count + 1);
        }
        let pgn = last.and_then(|game| reader.replay(game));
        let pgn = pgn.ok_or_else(|| Error::input(format!("{name}: there is no game to continue")))?;
        if is_resumed
            && !(path.is_file() && read_text(path)?.split_whitespace().eq(pgn.to_string().split_whitespace()))
        {
            let advice = "give --continue, and another file for --pgn";
            return Err(Error::input(format!("{name}: it holds more than this game would keep; {advice}")));
        }
        if count > 1 {
            note!("{name} holds {count} games; this is the last");
        }
        let saved = Self { pgn, name, is_resumed };
        if let Some(ending) = saved.ending_off_the_board().filter(|_| !is_resumed) {
            note!("{}: the game had ended {ending}; it goes on from its last position", saved.name);
        }
        Ok(saved)
    }

    /// `0-1 (resignation)`, if it has a result that its last position does not give.
    pub fn ending_off_the_board(&self) -> Option<String> {
        let (None, Some(result)) = (self.pgn.game.outcome(), self.pgn.result) else { return None };
        let how =
            self.pgn.tags.known("Termination").map(|how| format!(" ({})", lucena::support::excerpt(how)));
        Some(format!("{result}{}", how.unwrap_or_default()))
    }
}

/// Copies the tags of a loaded game that are still true of the game that goes on from it.
pub fn keep_tags(earlier: &Tags, tags: &mut Tags) {
    const OF_THE_OCCASION: [&str; 4] = ["Event", "Site", "Date", "Round"];
    const OUTDATED: [&str; 9] =
        ["Result", "Player", "Needs", "Clock", "TimeControl", "Settings", "Files", "Warnings", "Accuracy"];
    for (name, value) in earlier.iter() {
        let side = Color::ALL.map(color_name).into_iter().find(|side| name.starts_with(side));
        let is_outdated = OUTDATED.contains(&&name[side.map_or(0, str::len)..])
            || name.starts_with("Match")
            || side.is_some_and(|side| earlier.get(side) != tags.get(side));
        let has_priority = OF_THE_OCCASION.contains(&name) && !value.trim_matches(['?', '.']).is_empty();
        if has_priority || (tags.get(name).is_none() && !is_outdated) {
            tags.set(name, value);
        }
    }
}
