//! Chooses the players: from the command line, or else from the tags of a saved game.
//!
//! A tag must never name a program to run or a file to read. So `WhitePlayer` has only the harmless settings, and
//! `WhiteNeeds` the keys of the others, each with a checksum by which to know the player when it is given again.

use lucena::support::resume::{changed_file, changed_settings, join_words, stored_words};
use lucena::support::{Error, Result, excerpt, one_line};
use lucena::{Color, color_name, note};

use super::saved::SavedGame;
use crate::players::{Kind, PlayerSpec, make_names_unique};

const KINDS: [&str; 6] = ["human", "random", "greedy", "exact", "heuristic", "lucena"];
const KEYS: [&str; 8] = ["level", "elo", "depth", "nodes", "st", "tc", "seed", "timemargin"];
/// A player that differs only in these is the same player.
const MINOR_KEYS: [&str; 3] = ["proto", "seed", "timemargin"];

/// White and Black, from what was `given` for each and the game so far.
pub fn choose(given: [Option<&str>; 2], saved: Option<&SavedGame>) -> Result<[PlayerSpec; 2]> {
    let player = |color: Color| match (given[color as usize], saved) {
        (Some(text), Some(saved)) if saved.is_resumed => SavedPlayer { saved, color }.confirm(text),
        (Some(text), _) => PlayerSpec::parse(text),
        (None, Some(saved)) => SavedPlayer { saved, color }.restore(),
        (None, None) => default_player(color),
    };
    let mut specs = [player(Color::White)?, player(Color::Black)?];
    make_names_unique(&mut specs);
    Ok(specs)
}

fn default_player(color: Color) -> Result<PlayerSpec> {
    PlayerSpec::parse(if color == Color::White { "human" } else { "lucena" })
}

/// The tags that record the players in a saved game.
pub fn tags_of(specs: &[PlayerSpec; 2]) -> Vec<(String, String)> {
    let mut tags = Vec::new();
    for (spec, side) in specs.iter().zip(Color::ALL.map(color_name)) {
        let (harmless, needs) = record(spec);
        if !matches!(spec.kind, Kind::Program(_)) {
            tags.push((format!("{side}Player"), join_words(harmless)));
        }
        if matches!(spec.kind, Kind::Lucena | Kind::Program(_)) || !needs.is_empty() {
            tags.push((
                format!("{side}Needs"),
                if needs.is_empty() { "-".into() } else { join_words(needs) },
            ));
        }
    }
    tags
}

/// A player's harmless settings, and what else it needs. A program needs all of its settings.
fn record(spec: &PlayerSpec) -> (Vec<String>, Vec<String>) {
    let is_program = matches!(spec.kind, Kind::Program(_));
    let mut needs = stored_words(&spec.settings());
    let harmless = needs.extract_if(.., |word| is_harmless(word) && !is_program).collect();
    let with_checksum = |word: &String| {
        let (key, value) = word.split_once('=').filter(|_| !is_minor(word))?;
        Some(format!("{key}={}", spec.setting_checksum(key, value)))
    };
    (harmless, needs.iter().filter_map(with_checksum).collect())
}

fn is_harmless(word: &str) -> bool {
    let is_numeric = |value: &str| value.chars().all(|c| c.is_ascii_digit() || "+/.:".contains(c));
    KINDS.contains(&word)
        || word.split_once('=').is_some_and(|(key, value)| KEYS.contains(&key) && is_numeric(value))
}

fn is_minor(word: &str) -> bool {
    word.split_once('=').is_some_and(|(key, _)| MINOR_KEYS.contains(&key))
}

struct SavedPlayer<'a> {
    saved: &'a SavedGame,
    color: Color,
}

impl SavedPlayer<'_> {
    fn tag(&self, ending: &str) -> Option<&str> {
        self.saved.pgn.tags.get(&format!("{}{ending}", color_name(self.color)))
    }

    fn name(&self) -> Option<String> {
        self.saved.pgn.tags.known(color_name(self.color)).map(one_line)
    }

    fn settings(&self) -> Option<Vec<String>> {
        self.tag("Player").map(|text| stored_words(&text.to_lowercase())).filter(|words| !words.is_empty())
    }

    fn needs(&self) -> Option<&str> {
        self.tag("Needs").map(|needs| if needs == "-" { "" } else { needs })
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(format!("{}: {cause}", self.saved.name))
    }

    /// The player as the game records it, if that is the whole of it.
    fn restore(&self) -> Result<PlayerSpec> {
        let (side, needs) = (color_name(self.color), stored_words(self.needs().unwrap_or("")));
        let flag = side.to_lowercase();
        let other = Self { color: !self.color, ..*self };
        let records_players = other.tag("Player").or(other.tag("Needs")).is_some() || self.saved.is_resumed;
        let mut spec = match self.settings() {
            Some(words) if needs.is_empty() && words.iter().all(|word| is_harmless(word)) => {
                let bad_tag = |error| self.error(&format!("its {side}Player tag: {error}; or give --{flag}"));
                if words[0] == "lucena" && self.needs().is_none() {
                    let doubt =
                        format!("does not say whether {side} had weights= or book=; if so, give --{flag}");
                    note!("warning: {} {doubt}", self.saved.name);
                }
                PlayerSpec::parse(&words.join(" ")).map_err(bad_tag)?
            }
            None if needs.is_empty() && self.tag("") == Some("human") => PlayerSpec::parse("human")?,
            None if needs.is_empty() && !records_players => return default_player(self.color),
            _ => {
                let keys: Vec<_> = needs.iter().filter_map(|word| Some(&word[..=word.rfind('=')?])).collect();
                let with = if keys.is_empty() { String::new() } else { format!(", with {}", keys.join(" ")) };
                let player = excerpt(&(self.name().unwrap_or("another player".into()) + &with));
                let cause = format!("a saved game names no program or file, so give --{flag} again");
                return Err(self.error(&format!("{side} was {player}; {cause}")));
            }
        };
        spec.name = self.name().unwrap_or(spec.name);
        Ok(spec)
    }

    /// The player that was given, if it is the one that the game records.
    fn confirm(&self, text: &str) -> Result<PlayerSpec> {
        let (mut spec, side) = (PlayerSpec::parse(text)?, color_name(self.color));
        let (harmless, needs) = record(&spec);
        let major = |words: Vec<String>| join_words(words.into_iter().filter(|word| !is_minor(word)));
        let is_program = matches!(spec.kind, Kind::Program(_));
        let difference = match self.settings() {
            Some(_) if is_program => Some(format!("{side} was not a cmd= program")),
            Some(then) => changed_settings(&format!("{side}'s settings"), &major(then), &major(harmless)),
            None if self.needs().is_some() => None,
            // Of a program, a game of version 1 or 2 has only the name.
            None => self
                .name()
                .filter(|name| !name.starts_with(&spec.name))
                .map(|name| format!("{side} was {name}")),
        };
        let difference = difference.or_else(|| {
            // A game of version 1 or 2 does not say what its players need.
            let (then, now) = (self.needs()?, join_words(needs));
            let key = changed_file(then, &now).or_else(|| changed_file(&now, then))?;
            Some(format!("{side}'s {key}= is not what it was"))
        });
        if let Some(difference) = difference {
            let advice = "undo that, or give --continue and another file for --pgn";
            return Err(self.error(&format!("cannot resume: {difference}; {advice}")));
        }
        spec.name = self.name().unwrap_or(spec.name);
        Ok(spec)
    }
}

#[test]
fn a_file_never_names_a_program_or_another_file() {
    for black in ["cmd=stockfish", "lucena level=3 book=b.txt", "lucena 'depth=2 dir=x'"] {
        let pgn =
            lucena::pgn::PgnGame::default().with_tag("WhitePlayer", "human").with_tag("BlackPlayer", black);
        let saved = SavedGame { pgn, name: "game.pgn".into(), is_resumed: false };
        assert!(choose([None; 2], Some(&saved)).unwrap_err().to_string().ends_with("give --black again"));
    }
}
