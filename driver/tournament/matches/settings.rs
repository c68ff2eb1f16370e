//! A match's settings, as each of its games records them.

use lucena::pgn::Tags;
use lucena::support::resume::{changed_file, changed_settings, digest, join_words, stored_words};
use lucena::support::{Result, excerpt, one_line};

use super::command::{self, COMMAND_TAG};
use crate::players::PlayerSpec;
use crate::tournament::results::{PLAYERS_TAG, Shard, listed_players};

pub const SEED_TAG: &str = "MatchSeed";
pub const RULES_TAG: &str = "MatchSettings";
/// White's and Black's.
pub const PLAYER_TAGS: [[&str; 3]; 2] =
    [["White", "WhiteSettings", "WhiteFiles"], ["Black", "BlackSettings", "BlackFiles"]];

pub struct MatchSettings {
    command: String,
    rules: String,
    pub names: String,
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
        let player_settings = |spec: &PlayerSpec| {
            let files = if recorded { spec.file_words()? } else { String::new() };
            Ok(PlayerSettings { name: spec.name.clone(), settings: one_line(&spec.settings()), files })
        };
        Ok(Self {
            command: command::current(),
            rules: rules.join(" "),
            names: join_words(players.iter().map(|spec| &spec.name)),
            players: players.iter().map(player_settings).collect::<Result<_>>()?,
        })
    }

    /// All the settings as one list of words, as an SPSA history file stores them.
    pub fn words(&self) -> String {
        let players = self.players.iter().flat_map(|player| [&player.settings, &player.files]);
        players.chain([&self.rules]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// How [`MatchSettings::words`] that were `recorded` differ from these.
    pub fn difference_from_words(&self, recorded: &str) -> Option<String> {
        let (then, mut now) = (stored_words(recorded), stored_words(&self.words()));
        let files: Vec<_> = self.players.iter().flat_map(|player| stored_words(&player.files)).collect();
        let name = |word: &str| word.rsplit_once('=').map(|(name, _)| name.to_owned());
        let is_file = |word: &&String| files.iter().any(|file| name(file) == name(word));
        let files_then = join_words(then.iter().filter(is_file));
        if let Some(file) = changed_file(&files_then, &join_words(&files)) {
            return Some(format!("the file {file} has changed"));
        }
        now.retain(|word| then.contains(word) || !files.contains(word));
        changed_settings("the settings", &join_words(then), &join_words(now))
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
            let [then, now] = [listed_players(tags), stored_words(&self.names)].map(|names| names.join(", "));
            return Some(format!("the players were {}, and are now {}", excerpt(&then), excerpt(&now)));
        }
        changed_settings("the settings", recorded(RULES_TAG), &self.rules).or_else(|| {
            PLAYER_TAGS.into_iter().find_map(|tags| {
                let [name, settings, files] = tags.map(recorded);
                let player = self.players.iter().find(|player| player.name == name)?;
                let what = format!("the settings of {name}");
                changed_settings(&what, settings, &player.settings).or_else(|| {
                    Some(format!("the file {} of {name} has changed", changed_file(files, &player.files)?))
                })
            })
        })
    }
}
