//! Splitting a command line into `-flag value key=value …`, and guessing which tool it is for.

use std::fmt::Display;
use std::str::FromStr;

use lucena::support::excerpt;

use crate::tournament::runner::adjudication::Convention;

/// Flags, and keys of engines, that only one of the tools has.
const ONLY_FASTCHESS: &str = "-autosaveinterval -check-mate-pvs -config -crc32 -force-concurrency -log -output \
    -ping-ms -quick -report -scoreinterval -show-latency -startup-ms -strict -tbadjudicate -testEnv \
    -ucinewgame-ms -use-affinity args= plies= model= roundrobin";
const ONLY_CUTECHESS: &str = "-bookmode -debug -outcomeinterval -resultformat arg= conf= initstr= stderr= ponder \
    whitepov trust proto=xboard restart=auto policy=default policy=encounter round-robin";

pub struct Flag {
    /// With its dash.
    pub name: String,
    pub values: Vec<String>,
}

pub fn is_flag(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
}

pub fn split(words: impl IntoIterator<Item = String>) -> Result<Vec<Flag>, String> {
    let mut flags: Vec<Flag> = Vec::new();
    for word in words {
        match flags.last_mut() {
            _ if is_flag(&word) || word.starts_with("--") => {
                flags.push(Flag { name: word, values: Vec::new() })
            }
            Some(flag) => flag.values.push(word),
            None => return Err(format!("`{}` is not a flag; start with -engine", excerpt(&word))),
        }
    }
    Ok(flags)
}

pub fn tool_named(name: &str) -> Option<Convention> {
    let tools = [("fastchess", Convention::Fastchess), ("cutechess", Convention::Cutechess)];
    tools.into_iter().find(|(start, _)| name.to_lowercase().starts_with(start)).map(|(_, tool)| tool)
}

pub fn name_of(tool: Convention) -> &'static str {
    if tool == Convention::Cutechess { "cutechess-cli" } else { "fastchess" }
}

/// A command that both tools would take is fastchess's.
pub fn guess_tool(flags: &[Flag]) -> Convention {
    let has_any = |markers: &str| {
        let is_marker = |word: &str| {
            markers.split(' ').any(|it| word == it || (it.ends_with('=') && word.starts_with(it)))
        };
        // Both tools have `plies=` among their openings.
        let counts = |flag: &Flag, word: &str| !(flag.name == "-openings" && word.starts_with("plies="));
        let has_value = |flag: &Flag| flag.values.iter().any(|word| counts(flag, word) && is_marker(word));
        flags.iter().any(|flag| is_marker(&flag.name) || has_value(flag))
    };
    let values =
        |name: &'static str| flags.iter().filter(move |flag| flag.name == name).flat_map(|it| &it.values);
    let output = values("-pgnout").next().or(values("-epdout").next());
    let above_two = |name| values(name).any(|value| value.parse().is_ok_and(|number: u64| number > 2));
    // cutechess-cli needs `proto=`, and fastchess plays no more than two games in a round.
    let names_protocol = values("-each").chain(values("-engine")).any(|word| word.starts_with("proto="));
    let is_cutechess = has_any(ONLY_CUTECHESS)
        || output.is_some()
        || (names_protocol && (above_two("-games") || above_two("-repeat")));
    let is_fastchess = has_any(ONLY_FASTCHESS) || output.is_some_and(|word| word.contains('='));
    if is_cutechess && !is_fastchess { Convention::Cutechess } else { Convention::Fastchess }
}

impl Flag {
    pub fn error(&self, cause: impl Display) -> String {
        format!("{}: {cause}", excerpt(&self.name))
    }

    pub fn unsupported(&self, word: &str) -> String {
        self.error(format!("`{}` is not supported", excerpt(word)))
    }

    /// For a flag that takes no value.
    pub fn is_set(&self) -> Result<bool, String> {
        self.values.first().map_or(Ok(true), |value| Err(self.unsupported(value)))
    }

    pub fn value<T: FromStr>(&self) -> Result<T, String> {
        match &self.values[..] {
            [value] => self.parse(value),
            _ => Err(self.error("it takes one value")),
        }
    }

    pub fn one_of(&self, words: &[&str]) -> Result<String, String> {
        let word: String = self.value()?;
        if words.contains(&word.as_str()) { Ok(word) } else { Err(self.unsupported(&word)) }
    }

    pub fn parse<T: FromStr>(&self, text: &str) -> Result<T, String> {
        text.parse().map_err(|_| self.error(format!("cannot read `{}`", excerpt(text))))
    }

    /// Its `key=value` words. A word without a value has an empty one.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|word| word.split_once('=').unwrap_or((word, "")))
    }

    pub fn unsupported_pair(&self, (key, value): (&str, &str)) -> String {
        self.unsupported(format!("{key}={value}").trim_end_matches('='))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_read_as_fastchess_unless_only_cutechess_would_take_it() {
        for (words, tool) in [
            ("-each proto=uci tc=1 -games 2 -rounds 9 -repeat -openings file=b plies=4", "fastchess"),
            ("-each proto=uci -pgnout file=g.pgn -games 8", "fastchess"),
            ("-games 8", "fastchess"),
            ("-each proto=uci -games 8", "cutechess-cli"),
            ("-pgnout g.pgn min -openings file=b plies=4", "cutechess-cli"),
            ("-engine cmd=a ponder", "cutechess-cli"),
        ] {
            let flags = split(words.split(' ').map(String::from)).unwrap();
            assert_eq!(name_of(guess_tool(&flags)), tool, "{words}");
        }
    }
}
