//! Which tool a command line is for, and what the other would make of it.

use std::fmt::{self, Display};

use lucena::support::excerpt;

use super::flags::Flag;
use super::options::CompatOptions;
use super::schedule::CompatSchedule;
use super::stats::BoundsScale;
use crate::tournament::stats::EloModel;

/// Flags, and keys of engines, that only one of the tools has.
const ONLY_FASTCHESS: &str = "-autosaveinterval -check-mate-pvs -config -crc32 -force-concurrency -log -output \
    -ping-ms -quick -report -scoreinterval -show-latency -startup-ms -strict -tbadjudicate -testEnv \
    -ucinewgame-ms -use-affinity args= plies= model= roundrobin";
const ONLY_CUTECHESS: &str = "-bookmode -debug -outcomeinterval -resultformat arg= book= bookdepth= conf= initstr= \
    stderr= tscale= debug ponder whitepov trust proto=xboard restart=auto policy=default policy=encounter \
    round-robin pyramid";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Fastchess,
    Cutechess,
}

impl Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Cutechess { "cutechess-cli" } else { "fastchess" })
    }
}

impl Tool {
    pub fn named(name: &str) -> Option<Self> {
        let tools = [("fastchess", Self::Fastchess), ("cutechess", Self::Cutechess)];
        tools.into_iter().find(|(start, _)| name.to_lowercase().starts_with(start)).map(|(_, tool)| tool)
    }

    /// The tool that `-as` names.
    pub fn chosen(flags: &[Flag]) -> Result<Option<Self>, String> {
        let named = |flag: &Flag| {
            Self::named(&flag.value::<String>()?).ok_or(flag.error("write fastchess or cutechess-cli"))
        };
        flags.iter().rfind(|flag| flag.name == "-as").map(named).transpose()
    }

    /// The tool, and the words that show it. A command that both would take is fastchess's.
    pub fn guess(flags: &[Flag]) -> (Self, Option<String>) {
        let marker = |markers: &str| {
            let is_marker = |word: &str| {
                markers.split(' ').any(|it| word == it || (it.ends_with('=') && word.starts_with(it)))
            };
            // Both tools have `plies=` among their openings, and any text as an event or a site.
            let has_markers = |flag: &Flag| !matches!(flag.name.as_str(), "-event" | "-site");
            let counts = |flag: &Flag, word: &str| !(flag.name == "-openings" && word.starts_with("plies="));
            let in_flag =
                |flag: &Flag| flag.words().find(|word| counts(flag, word) && is_marker(word)).cloned();
            flags.iter().filter(|flag| has_markers(flag)).find_map(in_flag)
        };
        let with_value = |names: [&str; 2], fits: fn(&str) -> bool| {
            let flag = flags
                .iter()
                .find(|it| names.contains(&&*it.name) && it.values.first().is_some_and(|it| fits(it)))?;
            Some(format!("{} {}", flag.name, flag.values[0]))
        };
        let output = |fits| with_value(["-pgnout", "-epdout"], fits);
        if let Some(words) = marker(ONLY_FASTCHESS).or_else(|| output(|value| value.contains('='))) {
            return (Self::Fastchess, Some(words));
        }
        // cutechess-cli needs `proto=`, and fastchess plays no more than two games in a round.
        let above_two = with_value(["-games", "-repeat"], |value| value.parse().is_ok_and(|it: u64| it > 2));
        match marker(ONLY_CUTECHESS).or_else(|| output(|_| true)).or(marker("proto=").and(above_two)) {
            Some(words) => (Self::Cutechess, Some(words)),
            None => (Self::Fastchess, None),
        }
    }

    fn other(self) -> Self {
        if self == Self::Cutechess { Self::Fastchess } else { Self::Cutechess }
    }
}

/// Says why a tool was guessed, and what that changed.
pub fn describe_guess(options: &CompatOptions, flags: &[Flag], clue: Option<&str>) -> String {
    let (tool, other) = (options.tool, options.tool.other());
    let why =
        clue.map_or("though both tools take it".into(), |clue| format!("because of `{}`", excerpt(clue)));
    let mut text = format!("This command is read as {tool} reads it, {why}");
    let Ok(otherwise) = CompatOptions::read(flags, other) else { return text + "." };
    let (own, others): (Vec<_>, Vec<_>) =
        meanings(options).into_iter().zip(meanings(&otherwise)).filter(|(own, other)| own != other).unzip();
    if own.is_empty() {
        text += &format!(". With -as {other} it has as many games, from the same openings.");
    } else {
        text += &format!(": {}. With -as {other}: {}.", own.join(", "), others.join(", "));
    }
    text
}

/// What the tools differ on most.
fn meanings(options: &CompatOptions) -> Vec<String> {
    let count = |games| if games == 1 { "1 game".into() } else { format!("{games} games") };
    let mut meanings = vec![count(CompatSchedule::new(options).total())];
    if options.openings.file.is_some() {
        let games = if options.tool == Tool::Fastchess { options.games } else { options.repeat };
        meanings.push(format!("{} from each opening", count(games)));
        meanings.push(format!(
            "{} order",
            if options.openings.is_random {
                format!("{}'s random", options.tool)
            } else {
                "the file's".into()
            }
        ));
    }
    meanings.extend(options.sprt.map(|test| match (test.scale, test.sprt.model) {
        (BoundsScale::Bayesian, _) => "SPRT bounds in BayesElo".into(),
        (_, EloModel::Normalized) => "SPRT bounds in nElo".into(),
        _ => "SPRT bounds in Elo".into(),
    }));
    meanings
}

#[cfg(test)]
mod tests {
    use super::super::flags::split;
    use super::*;

    #[test]
    fn a_command_is_read_as_fastchess_unless_only_cutechess_would_take_it() {
        for (words, tool) in [
            ("-each proto=uci tc=1 -games 2 -rounds 9 -repeat -openings file=b plies=4", Tool::Fastchess),
            ("-each proto=uci -pgnout file=g.pgn -games 8", Tool::Fastchess),
            ("-games 8 -event debug", Tool::Fastchess),
            ("-each proto=uci -games 8", Tool::Cutechess),
            ("-pgnout g.pgn min -openings file=b plies=4", Tool::Cutechess),
            ("-engine cmd=a ponder", Tool::Cutechess),
        ] {
            let flags = split(words.split(' ').map(String::from)).unwrap();
            assert_eq!(Tool::guess(&flags).0, tool, "{words}");
        }
    }
}
