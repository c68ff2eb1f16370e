//! A player as the user writes it: `lucena depth=8`, `cmd=stockfish tc=3+0.03`.

mod conduct;
mod frozen;
mod launch;
mod stderr;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf, is_separator};
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use lucena::support::resume::join_words;
use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result, excerpt, nearest, one_line};
use lucena::{Color, Position};

use super::limits::{Limits, parse_seconds};
use crate::expect;
pub use conduct::Conduct;
use frozen::Snapshot;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const KINDS: [(&str, Kind); 6] = [
    ("human", Kind::Human),
    ("random", Kind::Random),
    ("greedy", Kind::Greedy),
    ("exact", Kind::Exact),
    ("heuristic", Kind::Heuristic),
    ("lucena", Kind::Lucena),
];
const KEYS_FOR_ALL: [&str; 9] =
    ["name", "depth", "plies", "nodes", "st", "tc", "timemargin", "timeout", "seed"];
const KEYS_FOR_PROGRAMS: [&str; 15] = [
    "proto",
    "profile",
    "arg",
    "dir",
    "option.NAME",
    "restart",
    "ponder",
    "whitepov",
    "initstr",
    "elo",
    "syzygy",
    "nodestime",
    "book",
    "bookdepth",
    "stderr",
];
const KEYS_FOR_LUCENA: [&str; 4] = ["weights", "ideas", "human", "level"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Human,
    Random,
    Greedy,
    Exact,
    Heuristic,
    Lucena,
    Program(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    Prompt,
    Uci,
    Xboard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerSpec {
    pub name: String,
    pub kind: Kind,
    pub limits: Limits,
    /// How long the program may stay silent where no clock runs.
    pub timeout: Duration,
    pub weights: Option<String>,
    /// A file or a shipped name; for `lucena`, `none` too.
    pub book: Option<String>,
    /// The book is left after this many moves.
    pub(super) book_depth: Option<usize>,
    /// The file to which its stderr is added.
    stderr: Option<PathBuf>,
    pub ideas: Option<String>,
    pub human: Option<String>,
    pub level: Option<u8>,
    pub elo: Option<u32>,
    pub seed: Option<u64>,
    pub conduct: Conduct,
    pub(super) syzygy: Option<String>,
    /// Whether each game gets a fresh process.
    pub(super) restarts: bool,
    pub ponders: bool,
    /// Whether it gives scores from White's side, and not from its own.
    white_pov: bool,
    init_lines: Vec<String>,
    pub(super) protocol: Option<Protocol>,
    pub(super) profile: Option<PathBuf>,
    pub(super) arguments: Vec<String>,
    pub(super) folder: Option<PathBuf>,
    pub(super) options: Vec<(String, String)>,
    pub(super) margin: Duration,
    pub(super) nodes_per_ms: Option<u32>,
    /// The files that must be unchanged for it to start; see [`PlayerSpec::start_frozen`].
    pub(super) frozen: Vec<Snapshot>,
}

impl PlayerSpec {
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, "")
    }

    /// `each` holds settings for every player that can take them. A player's own override them.
    pub fn parse_with(text: &str, each: &str) -> Result<Self> {
        let read = || Self::read(split_words(text)?, split_words(each)?);
        read().map_err(|cause| spec_error(text, &cause))
    }

    /// [`PlayerSpec::parse_with`], for words that a shell has split already.
    pub fn from_words(own: &[String], each: &[String]) -> Result<Self> {
        Self::read(own.to_vec(), each.to_vec()).map_err(|cause| spec_error(&own.join(" "), &cause))
    }

    fn read(mut own: Vec<String>, mut shared: Vec<String>) -> Result<Self, String> {
        let shared_kind = take_command(&mut shared);
        let kind = match own.first().filter(|word| !word.contains('=')) {
            Some(_) => kind_named(&own.remove(0))?,
            None => {
                take_command(&mut own).or(shared_kind).ok_or_else(|| format!("start with {}", kinds()))?
            }
        };
        let mut spec = Self::new(kind);
        for (word, is_own) in
            shared.iter().map(|word| (word, false)).chain(own.iter().map(|word| (word, true)))
        {
            let (key, value) = split_setting(word)?;
            if spec.takes(&key) {
                spec.set(&key, value).map_err(|advice| format!("`{}`: {advice}", excerpt(word)))?;
            } else if is_own {
                let whom = if KEYS_FOR_LUCENA.contains(&key.as_str()) { "lucena" } else { "lucena and cmd=" };
                let has_option = key == "weights" && matches!(spec.kind, Kind::Program(_));
                let advice = if has_option { "; give another build of it option.WeightsFile=" } else { "" };
                return Err(format!("`{}=` is only for {whom}{advice}", excerpt(&key)));
            }
        }
        if let Some(control) = &mut spec.limits.control {
            (control.margin, control.nodes_per_ms) = (spec.margin, spec.nodes_per_ms);
        }
        spec.check_protocol()?;
        Ok(spec)
    }

    fn new(kind: Kind) -> Self {
        let name = match &kind {
            Kind::Program(program) => {
                program.trim_end_matches(is_separator).rsplit(is_separator).next().unwrap_or(program).into()
            }
            kind => KINDS.iter().filter(|(_, known)| known == kind).map(|&(word, _)| word).collect(),
        };
        Self { name, kind, timeout: DEFAULT_TIMEOUT, ..Self::default() }
    }

    fn takes(&self, key: &str) -> bool {
        match self.kind {
            Kind::Lucena => true,
            Kind::Program(_) => !KEYS_FOR_LUCENA.contains(&key),
            _ => KEYS_FOR_ALL.contains(&key),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if value.contains(['\n', '\r', '\0']) {
            return Err("a value is one line of text".into());
        }
        if let Some(name) = key.strip_prefix("option.") {
            self.set_option(name, value);
            return Ok(());
        }
        match key {
            "arg" => self.arguments.push(value.into()),
            _ if value.trim().is_empty() => return Err("the value is missing".into()),
            "name" => self.name = one_line(value).trim().into(),
            "proto" => {
                self.protocol = Some(Protocol::from_str(value, true).or(Err("write prompt, uci or xboard"))?)
            }
            "profile" => self.profile = Some(value.into()),
            "dir" => self.folder = Some(value.into()),
            "depth" | "plies" => self.limits.depth = Some(number(value, 1..=1_000)?),
            "nodes" => self.limits.nodes = Some(number(value, 1..=i64::MAX as u64)?),
            // The later of `st` and `tc` wins, so that a player's own replaces a shared one.
            "st" => (self.limits.movetime, self.limits.control) = (Some(parse_seconds(value)?), None),
            "tc" if value == "inf" => self.limits.control = None,
            "tc" => (self.limits.control, self.limits.movetime) = (Some(value.parse()?), None),
            "timemargin" => self.margin = Duration::from_millis(number(value, 0..=3_600_000)?),
            "nodestime" => self.nodes_per_ms = Some(number(value, 1..=100_000)?),
            "timeout" => self.timeout = parse_seconds(value)?,
            "weights" => self.weights = Some(value.into()),
            "book" if self.kind != Kind::Lucena && value.eq_ignore_ascii_case("none") => self.book = None,
            "book" => self.book = Some(value.into()),
            "bookdepth" => self.book_depth = Some(number(value, 1..=10_000)?),
            "stderr" => self.stderr = Some(value.into()),
            "ideas" => self.ideas = Some(value.into()),
            "human" => self.human = Some(value.into()),
            "level" => (self.level, self.elo) = (Some(number(value, 1..=lucena::levels::MAX_LEVEL)?), None),
            "elo" => (self.elo, self.level) = (Some(number(value, 0..=5_000)?), None),
            "syzygy" => self.syzygy = Some(value.into()),
            "restart" => self.restarts = !value.eq_ignore_ascii_case("auto") && on_or_off(value)?,
            "ponder" => self.ponders = on_or_off(value)?,
            "whitepov" => self.white_pov = on_or_off(value)?,
            "initstr" => self.init_lines.extend(value.split("\\n").map(String::from)),
            _ => self.seed = Some(number(value, 0..=u64::MAX)?),
        }
        Ok(())
    }

    /// The value of its `option.NAME=`.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn set_option(&mut self, name: &str, value: &str) {
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        self.options.push((name.into(), value.into()));
    }

    /// Whether its settings name an opening book, or turn one on.
    pub fn names_a_book(&self) -> bool {
        let is_book = |(name, value): &(String, String)| {
            name.to_lowercase().contains("book")
                && !["false", "none", "0", ""].contains(&&*value.to_lowercase())
        };
        (self.book.is_some() && self.has_book()) || self.options.iter().any(is_book)
    }

    /// Whether its scores in this position are the opposite of the mover's.
    pub(super) fn flips_scores(&self, position: &Position) -> bool {
        self.white_pov && position.side_to_move() == Color::Black
    }

    /// Its settings that need UCI or xboard.
    pub(super) fn keys_unsupported_by_prompts(&self) -> impl Iterator<Item = &'static str> {
        let lacks_flags = self.kind != Kind::Lucena;
        let keys = [
            ("ponder", self.ponders),
            ("whitepov", self.white_pov),
            ("initstr", !self.init_lines.is_empty()),
            ("stderr", self.stderr.is_some()),
            ("elo", lacks_flags && self.elo.is_some()),
            ("syzygy", lacks_flags && self.syzygy.is_some()),
        ];
        keys.into_iter().filter(|&(_, is_set)| is_set).map(|(key, _)| key)
    }

    pub fn speaks_uci(&self) -> bool {
        self.protocol() == Protocol::Uci
    }

    /// Whether it speaks UCI when asked to, whatever it plays its games in.
    pub fn can_speak_uci(&self) -> bool {
        self.kind == Kind::Lucena || self.speaks_uci()
    }

    pub fn protocol(&self) -> Protocol {
        let fits_prompts = || {
            self.limits.control.is_none()
                && self.keys_unsupported_by_prompts().next().is_none()
                && self.options.iter().all(|(name, _)| lucena_flag(name).is_some())
        };
        let by_prompts = self.profile.is_some() || (self.kind == Kind::Lucena && fits_prompts());
        self.protocol.unwrap_or(if by_prompts { Protocol::Prompt } else { Protocol::Uci })
    }

    fn check_protocol(&self) -> Result<(), String> {
        let is_lucena = self.kind == Kind::Lucena;
        let needs_uci_option = self.options.iter().any(|(name, _)| !is_lucena || lucena_flag(name).is_none());
        let counts_nodes = self.nodes_per_ms.is_some();
        Err(match self.protocol() {
            _ if counts_nodes && self.limits.control.is_none() => "nodestime= goes with tc=",
            _ if counts_nodes && self.ponders => "a clock that runs in nodes leaves no time to ponder in",
            Protocol::Prompt | Protocol::Xboard if counts_nodes => "nodestime= needs proto=uci",
            Protocol::Xboard if is_lucena => "lucena speaks proto=prompt and proto=uci",
            Protocol::Uci | Protocol::Xboard if self.profile.is_some() => "profile= goes with proto=prompt",
            Protocol::Prompt if !is_lucena && self.profile.is_none() => "proto=prompt needs profile=FILE",
            Protocol::Prompt if is_lucena && self.limits.control.is_some() => "tc= needs proto=uci",
            Protocol::Prompt if is_lucena && needs_uci_option => "that option needs proto=uci",
            _ => return Ok(()),
        }
        .into())
    }

    /// Makes its paths relative to `folder`, where its program then runs too.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        // A bare word that names no file there may be a shipped profile's name.
        let is_name =
            |path: &Path| path.file_stem() == Some(path.as_os_str()) && !folder.join(path).is_file();
        self.profile =
            self.profile.map(|profile| if is_name(&profile) { profile } else { folder.join(profile) });
        self.stderr = self.stderr.map(|file| folder.join(file));
        self.folder = Some(self.folder.map_or(folder.into(), |own| folder.join(own)));
        self
    }

    /// Every setting that affects its play or its explanations, in a fixed order and spelling.
    pub fn settings(&self) -> String {
        fn word(key: &str, value: Option<impl Display>) -> Option<String> {
            value.map(|value| format!("{key}={value}"))
        }
        let Limits { depth, nodes, movetime, control } = self.limits;
        let is_program = matches!(self.kind, Kind::Lucena | Kind::Program(_));
        let fixed = [
            match &self.kind {
                Kind::Program(program) => word("cmd", Some(program)),
                kind => Some(Self::new(kind.clone()).name),
            },
            word("proto", is_program.then(|| format!("{:?}", self.protocol()).to_lowercase())),
            word("profile", self.profile.as_deref().map(Path::display)),
            word("dir", self.folder.as_deref().map(Path::display)),
            word("depth", depth),
            word("nodes", nodes),
            word("st", movetime.map(|time| time.as_millis() as f64 / 1000.0)),
            word("tc", control),
            word("timemargin", Some(self.margin.as_millis()).filter(|&margin| margin > 0)),
            word("nodestime", self.nodes_per_ms),
            word("weights", self.weights.as_ref()),
            word("book", self.book.as_ref()),
            word("bookdepth", self.book_depth),
            word("ideas", self.ideas.as_ref()),
            word("human", self.human.as_ref()),
            word("level", self.level),
            word("elo", self.elo),
            word("syzygy", self.syzygy.as_ref()),
            word("seed", self.seed),
            word("restart", self.restarts.then_some("on")),
            word("ponder", self.ponders.then_some("on")),
            word("whitepov", self.white_pov.then_some("on")),
            word("initstr", Some(self.init_lines.join("\\n")).filter(|lines| !lines.is_empty())),
        ];
        let arguments = self.arguments.iter().map(|argument| format!("arg={argument}"));
        let mut options: Vec<_> =
            self.options.iter().map(|(name, value)| format!("option.{name}={value}")).collect();
        options.sort();
        join_words(fixed.into_iter().flatten().chain(arguments).chain(options))
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

/// Appends `#2`, `#3` and so on to repeated names.
pub fn make_names_unique(specs: &mut [PlayerSpec]) {
    make_names_unique_with('#', specs);
}

pub fn make_names_unique_with(sign: char, specs: &mut [PlayerSpec]) {
    for index in 0..specs.len() {
        let plain = specs[index].name.clone();
        let mut count = 1;
        while specs[..index].iter().any(|earlier| earlier.name == specs[index].name) {
            count += 1;
            specs[index].name = format!("{plain}{sign}{count}");
        }
    }
}

/// Lucena's command-line flag for a UCI option, if it has one.
fn lucena_flag(option: &str) -> Option<&'static str> {
    ["--hash", "--threads"].into_iter().find(|flag| flag[2..].eq_ignore_ascii_case(option))
}

/// Splits as a shell would, and accepts a word processor's curly quotes. A lone curly apostrophe is part of a name.
pub fn split_words(text: &str) -> Result<Vec<String>, String> {
    let text = if text.contains(['‘', '“', '„', '\u{a0}']) {
        plain_punctuation(text)
    } else {
        Cow::Borrowed(text)
    };
    expect::split_words(&text).ok_or_else(|| "a quotation mark is not closed".into())
}

fn spec_error(player: &str, cause: &str) -> Error {
    Error::input(format!("player `{}`: {cause}", excerpt(player)))
}

fn kinds() -> String {
    format!("{} or cmd=PROGRAM", KINDS.map(|(word, _)| word).join(", "))
}

fn kind_named(word: &str) -> Result<Kind, String> {
    let known = KINDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
    known.map(|(_, kind)| kind).ok_or_else(|| {
        format!("start with {}; for a program of that name write cmd={}", kinds(), excerpt(word))
    })
}

fn take_command(words: &mut Vec<String>) -> Option<Kind> {
    let is_command = |word: &String| word.len() > 4 && word.as_bytes()[..4].eq_ignore_ascii_case(b"cmd=");
    let index = words.iter().position(is_command)?;
    Some(Kind::Program(words.remove(index).split_off(4)))
}

/// Splits `KEY=VALUE`. The key is checked and lower-cased, except for the name in `option.NAME`.
fn split_setting(word: &str) -> Result<(String, &str), String> {
    let shown = excerpt(word);
    let bare = ["ponder", "whitepov"].contains(&word).then_some((word, "on"));
    let Some((key, value)) = word.split_once('=').or(bare) else {
        return Err(format!(
            "`{shown}` is not KEY=VALUE; quote a setting with spaces, as in 'option.Use NNUE=false'"
        ));
    };
    let keys = || KEYS_FOR_ALL.into_iter().chain(KEYS_FOR_PROGRAMS).chain(KEYS_FOR_LUCENA);
    match key.split_once('.') {
        Some((prefix, name))
            if prefix.eq_ignore_ascii_case("option")
                && !name.is_empty()
                && !name.contains(char::is_control) =>
        {
            Ok((format!("option.{name}"), value))
        }
        _ => match keys().find(|known| known.eq_ignore_ascii_case(key)) {
            Some(known) => Ok((known.into(), value)),
            None if key.eq_ignore_ascii_case("cmd") => Err("a player is one word or one cmd=PROGRAM".into()),
            None => Err(format!(
                "`{shown}` is not a setting; did you mean {}=?",
                nearest(key, keys()).unwrap_or_default()
            )),
        },
    }
}

fn on_or_off(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err("write on or off".into()),
    }
}

fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a whole number from {} to {}", range.start(), range.end()))
}

#[cfg(test)]
mod tests;
