//! A match's settings, as each of its games records them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lucena::pgn::Tags;
use lucena::support::{Result, excerpt, one_line};

use super::command::{self, COMMAND_TAG};
use crate::players::{PlayerSpec, checksum, join_words};
use crate::tournament::results::{PLAYERS_TAG, Shard, digest, listed_players, split_tag};

pub const SEED_TAG: &str = "MatchSeed";
pub const RULES_TAG: &str = "MatchSettings";
/// White's and Black's.
pub const PLAYER_TAGS: [[&str; 3]; 2] =
    [["White", "WhiteSettings", "WhiteFiles"], ["Black", "BlackSettings", "BlackFiles"]];

pub struct MatchSettings {
    command: String,
    rules: String,
    names: String,
    players: Vec<PlayerSettings>,
}

struct PlayerSettings {
    name: String,
    settings: String,
    /// `NAME=CHECKSUM` for its program, and for each file that its settings name.
    files: String,
}

impl MatchSettings {
    /// Files are checksummed only if the match is `recorded` in a file.
    pub fn new(rules: Vec<String>, players: &[PlayerSpec], recorded: bool) -> Result<Self> {
        let mut known: HashMap<PathBuf, String> = HashMap::new();
        let mut player_settings = |spec: &PlayerSpec| {
            let files = if recorded { spec.files()? } else { Vec::new() };
            let word = |path| known.entry(path).or_insert_with_key(|path| file_word(path)).clone();
            let files = join_words(files.into_iter().map(word));
            Ok(PlayerSettings { name: spec.name.clone(), settings: one_line(&spec.settings()), files })
        };
        Ok(Self {
            command: command::current(),
            rules: rules.join(" "),
            names: join_words(players.iter().map(|spec| &spec.name)),
            players: players.iter().map(&mut player_settings).collect::<Result<_>>()?,
        })
    }

    /// All the settings as one list of words, as an SPSA history file stores them.
    pub fn words(&self) -> String {
        let players = self.players.iter().flat_map(|player| [&player.settings, &player.files]);
        players.chain([&self.rules]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The same for every shard of a match.
    pub fn match_id(&self, seed: u64, shard: Shard) -> String {
        let split = format!("{seed} {}", shard.count);
        let players = self.players.iter().flat_map(|player| [&player.settings, &player.files]);
        digest([&split, &self.rules, &self.names].into_iter().chain(players))
    }

    pub fn write(&self, players: [usize; 2], seed: u64, tags: &mut Tags) {
        tags.set(SEED_TAG, seed);
        let mut set = |tag, value: &str| {
            if !value.is_empty() {
                tags.set(tag, value);
            }
        };
        set(COMMAND_TAG, &self.command);
        set(PLAYERS_TAG, &self.names);
        set(RULES_TAG, &self.rules);
        for ([_, settings_tag, files_tag], index) in PLAYER_TAGS.into_iter().zip(players) {
            set(settings_tag, &self.players[index].settings);
            set(files_tag, &self.players[index].files);
        }
    }

    /// The first difference between a game's tags and these settings.
    pub fn difference(&self, tags: &Tags) -> Option<String> {
        let recorded = |tag| tags.get(tag).unwrap_or("");
        if recorded(PLAYERS_TAG) != self.names {
            let [then, now] = [listed_players(tags), split_tag(&self.names)].map(|names| names.join(", "));
            return Some(format!("the players were {}, and are now {}", excerpt(&then), excerpt(&now)));
        }
        describe_change("the settings", recorded(RULES_TAG), &self.rules).or_else(|| {
            PLAYER_TAGS.into_iter().find_map(|tags| {
                let [name, settings, files] = tags.map(recorded);
                let player = self.players.iter().find(|player| player.name == name)?;
                let what = format!("the settings of {name}");
                describe_change(&what, settings, &player.settings).or_else(|| {
                    // A file that did not exist before, such as a log, cannot have affected the earlier games.
                    let gone = words_only_in(files, &player.files).into_iter().next()?;
                    let file = gone.rsplit_once('=').map_or(gone.as_str(), |(file, _)| file);
                    Some(format!("the file {} of {name} has changed", excerpt(file)))
                })
            })
        })
    }
}

pub fn describe_change(what: &str, then: &str, now: &str) -> Option<String> {
    let list = |text, other| match words_only_in(text, other).join(" ") {
        words if words.is_empty() => "nothing".into(),
        words => format!("`{}`", excerpt(&words)),
    };
    (then != now).then(|| format!("{what} had {} where they now have {}", list(then, now), list(now, then)))
}

fn words_only_in(text: &str, other: &str) -> Vec<String> {
    if text == other {
        return Vec::new();
    }
    let others = split_tag(other);
    split_tag(text).into_iter().filter(|word| !others.contains(word)).collect()
}

/// Only the file's own name counts, as its folder may differ from machine to machine.
fn file_word(path: &Path) -> String {
    let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
    // A program may be executable but not readable.
    format!("{name}={}", checksum(path).map_or("unreadable".into(), |sum| format!("{sum:08x}")))
}
