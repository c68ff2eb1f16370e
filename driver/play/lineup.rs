//! Chooses the players: from the command line, or else from the tags of a saved game.

use lucena::pgn::Tags;
use lucena::support::{Error, Result, one_line};
use lucena::{Color, color_name};

use crate::players::{PlayerSpec, make_names_unique};

/// All that a PGN tag may say about a player. It must never name a program to run or a file to read.
const KINDS: [&str; 6] = ["human", "random", "greedy", "exact", "heuristic", "lucena"];
const KEYS: [&str; 6] = ["level", "elo", "depth", "nodes", "st", "tc"];

/// White and Black, from what was `given` for each and the tags of the game so far.
pub fn choose(given: [Option<&str>; 2], tags: &Tags) -> Result<[PlayerSpec; 2]> {
    let player = |color: Color| match (given[color as usize], saved_player(tags, color)) {
        (Some(text), _) => PlayerSpec::parse(text),
        (None, Some(text)) => {
            let mut spec = PlayerSpec::parse(&text).map_err(|error| {
                let flag = color_name(color).to_lowercase();
                Error::input(format!("the saved game's {} tag: {error}; or give --{flag}", tag(color)))
            })?;
            if let Some(name) = tags.known(color_name(color)) {
                spec.name = one_line(name);
            }
            Ok(spec)
        }
        (None, None) => {
            let faces_human = saved_player(tags, !color).is_some_and(|other| other.starts_with("human"));
            PlayerSpec::parse(if color == Color::White && !faces_human { "human" } else { "lucena" })
        }
    };
    let mut specs = [player(Color::White)?, player(Color::Black)?];
    make_names_unique(&mut specs);
    Ok(specs)
}

/// The tags that record the players in a saved game.
pub fn tags_of(specs: &[PlayerSpec; 2]) -> Vec<(String, String)> {
    let pair = |color: Color| Some((tag(color), safe_settings(&specs[color as usize].settings())?));
    Color::ALL.into_iter().filter_map(pair).collect()
}

fn tag(color: Color) -> String {
    format!("{}Player", color_name(color))
}

fn saved_player(tags: &Tags, color: Color) -> Option<String> {
    safe_settings(&tags.get(&tag(color))?.to_lowercase())
}

fn safe_settings(settings: &str) -> Option<String> {
    let words = shlex::split(settings)?;
    let (kind, settings) = words.split_first().filter(|(kind, _)| KINDS.contains(&kind.as_str()))?;
    let is_numeric = |value: &str| value.chars().all(|c| c.is_ascii_digit() || "+/.:".contains(c));
    let is_kept = |word: &&String| {
        word.split_once('=').is_some_and(|(key, value)| KEYS.contains(&key) && is_numeric(value))
    };
    Some([kind].into_iter().chain(settings.iter().filter(is_kept)).cloned().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(white: &str, black: &str) -> [String; 2] {
        let mut tags = Tags::default();
        tags.set("WhitePlayer", white);
        tags.set("BlackPlayer", black);
        choose([None; 2], &tags).unwrap().map(|spec| spec.settings())
    }

    #[test]
    fn a_file_never_names_a_program_or_another_file() {
        assert_eq!(chosen("cmd=stockfish", "human"), ["lucena proto=prompt", "human"]);
        assert_eq!(
            chosen("", "lucena level=3 book=b.txt arg=--pgn 'depth=2 dir=x'"),
            ["human", "lucena proto=prompt level=3"]
        );
    }
}
