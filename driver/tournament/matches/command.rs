//! A match's command line: its games record it, and `--resume` prints it. Nothing here runs it.

use std::collections::HashMap;
use std::path::Path;

use lucena::pgn::{PgnReader, Tags};
use lucena::support::resume::{join_words, stored_words};
use lucena::support::{Error, Result, one_line};
use lucena::{note, outln};

use super::settings::{PLAYER_TAGS, RULES_TAG, SEED_TAG};
use crate::tournament::results::{GameId, Shard, is_cut_off, listed_players};

pub const COMMAND_TAG: &str = "MatchCommand";

/// The flags of this run, except those that only affect its output.
pub fn current() -> String {
    const WITH_A_FILE: [&str; 4] = ["--pgn", "--resume", "--html", "--log"];
    const ALONE: [&str; 5] = ["--append", "--force", "--json", "--style", "--debug"];
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let (mut words, mut kept) =
        (words.skip(1).skip_while(|word| word != "match").skip(1).peekable(), Vec::new());
    while let Some(word) = words.next() {
        match word.split_once('=').map_or(word.as_str(), |(flag, _)| flag) {
            flag if WITH_A_FILE.contains(&flag) => drop(words.next_if(|next| !next.starts_with("--"))),
            flag if ALONE.contains(&flag) => {}
            _ => kept.push(word),
        }
    }
    join_words(kept)
}

/// Prints the command that resumes the last match in a file.
pub fn print_recorded(path: &Path) -> Result<()> {
    let mut reader = PgnReader::open(path)?.on_warning(drop);
    let (mut last, mut settings) = (None, HashMap::new());
    while let Some(raw) = reader.next_raw()? {
        let tags = raw.tags();
        if !is_cut_off(&raw)
            && let Some(id) = GameId::read(tags)
        {
            let players = PLAYER_TAGS.map(|[name, settings, _]| tags.get(name).zip(tags.get(settings)));
            settings.extend(players.into_iter().flatten().map(|(name, words)| (name.into(), words.into())));
            last = Some((tags.clone(), id));
        }
    }
    let Some((tags, id)) = last else {
        return Err(Error::input(format!("{}: it holds no game of a match", reader.name())));
    };
    let flags = tags.get(COMMAND_TAG).map_or_else(|| rebuild_flags(&tags, &id, &settings), stored_words);
    let ending = ["--pgn".into(), path.display().to_string(), "--resume".into()];
    // Quoted again, so that a hostile file cannot inject a second command into the pasted line.
    let quoted = |word: String| crate::expect::quote_word(&one_line(&word));
    let words: Vec<_> = flags.into_iter().chain(ending).map(quoted).collect();
    let name = reader.name();
    note!("{name} was made by this command. It starts the programs that it names, so read it first:");
    outln!("lucena-driver match {}", words.join(" "))
}

/// Rebuilds the flags from the other tags, for files without `MatchCommand`. Those tags do not name the
/// openings file, and have settings only for players who have played.
fn rebuild_flags(tags: &Tags, id: &GameId, settings: &HashMap<String, String>) -> Vec<String> {
    let (names, rules) = (listed_players(tags), stored_words(tags.get(RULES_TAG).unwrap_or("")));
    let player = |name: &String| {
        let settings = settings.get(name).map_or("PLAYER", String::as_str);
        ["--engine".into(), format!("{settings} {}", join_words([format!("name={name}")]))]
    };
    let rule = |word: &String| match word.split_once('=') {
        Some(("openings", _)) => {
            note!("warning: the games do not name their openings; put that file for FILE, with any --plies");
            "--openings=FILE".into()
        }
        _ => format!("--{word}"),
    };
    let others = names.len().saturating_sub(1);
    let pairings =
        if rules.iter().any(|word| word == "gauntlet") { others } else { others * names.len() / 2 };
    let numbers = [
        id.total.map(|total| format!("--games={}", total / pairings.max(1) as u64)),
        tags.get(SEED_TAG).map(|seed| format!("--seed={seed}")),
        (id.shard != Shard::WHOLE).then(|| format!("--shard={}", id.shard)),
    ];
    names.iter().flat_map(player).chain(rules.iter().map(rule)).chain(numbers.into_iter().flatten()).collect()
}
