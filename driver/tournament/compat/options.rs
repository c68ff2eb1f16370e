//! The flags of fastchess and cutechess-cli. An unsupported flag is an error that names it.

use std::path::PathBuf;

use clap::ValueEnum;
use lucena::support::pool;
use lucena::support::resume::join_words;

use super::flags::{self, Flag};
use super::output_options::{LogOptions, OutputOptions, read_log, read_output};
use super::pgn::PgnOptions;
use super::rules::ToolRules;
use super::stats::{BoundsScale, SprtConfig};
use super::tool::Tool;
use crate::tournament::runner::{CoreList, MAX_GAMES, MAX_PLAYERS, MAX_WORKERS, OpeningFormat};
use crate::tournament::stats::{EloModel, Sprt};

const QUICK: &str = "-rounds 25000 -recover -draw movenumber=30 movecount=8 score=8 -output format=cutechess";

#[derive(Default)]
pub struct CompatOptions {
    pub tool: Tool,
    pub engines: Vec<Flag>,
    pub each: Vec<Flag>,
    pub timeout_ms: u64,
    pub rounds: u64,
    /// The number of games in one encounter of two players.
    pub games: u64,
    /// How often cutechess-cli plays each opening.
    pub repeat: u64,
    pub system: System,
    pub seeds: usize,
    pub no_swap: bool,
    pub reverse: bool,
    pub wait: u64,
    pub concurrency: usize,
    pub affinity: Option<CoreList>,
    pub recover: bool,
    pub chess960: bool,
    pub seed: Option<u64>,
    pub openings: OpeningOptions,
    pub rules: ToolRules,
    pub tablebases: Vec<Flag>,
    pub sprt: Option<SprtConfig>,
    /// Whether the statistics are over game pairs.
    pub pentanomial: bool,
    /// `-output format=cutechess`: fastchess's imitation of cutechess-cli's output.
    pub imitates_cutechess: bool,
    /// How often to print, in games or pairs; 0 means only at the end.
    pub rating_interval: u64,
    pub score_interval: u64,
    pub outcome_interval: u64,
    pub pgn: PgnOptions,
    pub pgn_file: Option<OutputOptions>,
    pub epd_file: Option<OutputOptions>,
    pub log: Option<LogOptions>,
    pub prints_crc: bool,
    pub shows_latency: bool,
    /// Whether a testing framework reads the output.
    pub is_test_env: bool,
    /// After how many games the saved run is flushed to disk; with 0 it is saved only at the end.
    pub autosave_interval: u64,
    result_format: Option<Flag>,
    pub is_strict: bool,
    pub debug: bool,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum System {
    #[default]
    RoundRobin,
    Gauntlet,
    /// Each player in turn meets all before it.
    Pyramid,
}

#[derive(Default)]
pub struct OpeningOptions {
    pub file: Option<PathBuf>,
    pub format: Option<OpeningFormat>,
    pub is_random: bool,
    pub plies: Option<usize>,
    /// How many openings to skip at the start.
    pub skipped: u64,
    pub policy: Policy,
}

/// When cutechess-cli moves on to the next opening.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Policy {
    #[default]
    Default,
    Encounter,
    Round,
}

impl CompatOptions {
    pub fn read(flags: &[Flag], tool: Tool) -> Result<Self, String> {
        let is_fastchess = tool == Tool::Fastchess;
        let (rounds, games, rating_interval) = if is_fastchess { (2, 2, 10) } else { (1, 1, 0) };
        let mut options =
            Self { tool, rounds, games, rating_interval, pentanomial: is_fastchess, ..Self::default() };
        (options.repeat, options.seeds, options.concurrency, options.score_interval) = (1, 1, 1, 1);
        options.pgn.event = if is_fastchess { "Fastchess Tournament" } else { "?" }.into();
        (options.rules.tool, options.autosave_interval) = (tool, 20);
        flags.iter().try_for_each(|flag| options.apply(flag.clone()))?;
        options.validated()
    }

    fn apply(&mut self, flag: Flag) -> Result<(), String> {
        let is_fastchess = self.tool == Tool::Fastchess;
        match flag.name.as_str() {
            "-as" => {}
            "-engine" => self.engines.push(flag),
            "-each" => self.each.push(flag),
            "-quick" => self.read_quick(&flag)?,
            "-rounds" => self.rounds = flag.value()?,
            "-games" => self.games = flag.value()?,
            "-repeat" => {
                let count = if flag.values.is_empty() { 2 } else { flag.value()? };
                *(if is_fastchess { &mut self.games } else { &mut self.repeat }) = count;
            }
            "-tournament" => {
                self.system = match flag.value::<String>()?.as_str() {
                    "roundrobin" | "round-robin" => System::RoundRobin,
                    "gauntlet" => System::Gauntlet,
                    "pyramid" if !is_fastchess => System::Pyramid,
                    other => return Err(flag.unsupported(other)),
                }
            }
            "-variant" => self.chess960 = flag.one_of(&["standard", "fischerandom"])? == "fischerandom",
            "-seeds" => self.seeds = flag.value::<usize>()?.max(1),
            "-noswap" => self.no_swap = flag.is_set()?,
            "-reverse" => self.reverse = flag.is_set()?,
            "-wait" => self.wait = flag.value::<u32>()?.into(),
            "-concurrency" => {
                // A count of zero or less is relative to the number of cores.
                let count: i64 = flag.value::<i32>()?.into();
                let count = if count > 0 { count } else { count + pool::cores() as i64 };
                if !(1..=MAX_WORKERS).contains(&count) {
                    return Err(flag.error(format!("it must be from 1 to {MAX_WORKERS}")));
                }
                self.concurrency = count as usize;
            }
            // We never cap the concurrency, and a book plays the same from memory as from the disk.
            "-force-concurrency" => drop(flag.is_set()?),
            "-bookmode" => drop(flag.one_of(&["ram", "disk"])?),
            "-use-affinity" => {
                self.affinity = Some(flag.values.join(",").parse().map_err(|cause| flag.error(cause))?)
            }
            "-testEnv" => self.is_test_env = flag.is_set()?,
            "-autosaveinterval" if is_fastchess => self.autosave_interval = flag.value()?,
            "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" => {
                let limit = flag.value()?;
                if limit < if flag.name == "-startup-ms" { 10_000 } else { 60_000 } {
                    return Err(flag.error("there is one timeout for all replies, which this can only raise"));
                }
                self.timeout_ms = self.timeout_ms.max(limit);
            }
            "-recover" => self.recover = flag.is_set()?,
            "-srand" => self.seed = Some(flag.value()?),
            "-openings" => self.read_openings(&flag)?,
            "-draw" | "-resign" => self.rules.read_rule(&flag)?,
            "-maxmoves" => {
                self.rules.max_moves = Some(flag.value::<u32>()? as usize).filter(|&moves| moves > 0);
            }
            "-tb" | "-tbpieces" | "-tbignore50" | "-tbadjudicate" => self.tablebases.push(flag),
            "-sprt" => self.read_sprt(&flag)?,
            "-report" | "-output" | "-crc32" => {
                for pair in flag.pairs() {
                    match (flag.name.as_str(), pair) {
                        ("-report", ("penta", value)) => self.pentanomial = flag.parse(value)?,
                        ("-crc32", ("pgn", value)) => self.prints_crc = flag.parse(value)?,
                        ("-output", ("format", kind @ ("cutechess" | "fastchess"))) => {
                            self.imitates_cutechess = kind == "cutechess"
                        }
                        _ => return Err(flag.unsupported_pair(pair)),
                    }
                }
            }
            "-ratinginterval" => self.rating_interval = flag.value()?,
            "-scoreinterval" => self.score_interval = flag.value()?,
            "-outcomeinterval" => self.outcome_interval = flag.value()?,
            "-pgnout" => self.pgn_file = Some(read_output(&flag, Some(&mut self.pgn))?),
            "-epdout" => self.epd_file = Some(read_output(&flag, None)?),
            "-event" => self.pgn.event = flag.values.join(" "),
            "-site" => self.pgn.site = Some(flag.values.join(" ")),
            "-log" => self.log = read_log(&flag)?,
            "-debug" => {
                self.debug = true;
                if !flag.values.is_empty() {
                    flag.one_of(&["all"])?;
                    self.each.push(Flag { values: vec!["debug".into()], ..flag });
                }
            }
            "-resultformat" => self.result_format = Some(flag),
            "-show-latency" => self.shows_latency = flag.is_set()?,
            "-check-mate-pvs" => self.rules.checks_mate_pvs = flag.is_set()?,
            "-strict" => self.is_strict = flag.is_set()?,
            _ => return Err(flag.error("this flag is not supported")),
        }
        Ok(())
    }

    fn validated(mut self) -> Result<Self, String> {
        if self.tool == Tool::Fastchess && self.games > 2 {
            // fastchess assumes that the two flags were swapped.
            (self.games, self.rounds) = (self.rounds, self.games);
            if self.games > 2 {
                return Err("-games: fastchess plays 1 or 2 a round; for more, add -as cutechess-cli".into());
            }
        }
        if self.rounds == 0 && self.sprt.is_some() {
            self.rounds = 500_000;
        }
        let has_pairs = self.sprt.is_none_or(|sprt| sprt.scale == BoundsScale::Model);
        self.pentanomial &= self.games == 2 && !self.imitates_cutechess && has_pairs;
        let players = self.engines.len();
        // Only three or more players have a table.
        if let Some(flag) = self.result_format.as_ref().filter(|flag| players > 2 || flag.values == ["help"])
        {
            flag.one_of(&["default"])?;
        }
        if !(2..=MAX_PLAYERS).contains(&players) {
            Err(format!("a match has 2 to {MAX_PLAYERS} engines; give -engine for each"))
        } else if self.repeat == 0 || !(1..=MAX_GAMES).contains(&self.rounds.saturating_mul(self.games)) {
            Err(format!("-rounds, -games and -repeat are at least 1, for {MAX_GAMES} games at most"))
        } else if self.sprt.is_some() && players > 2 {
            Err(format!("-sprt compares two engines, not {players}"))
        } else {
            Ok(self)
        }
    }

    /// What must stay the same for a run to be resumed, apart from its players and its openings file. Saved runs
    /// store these words, so they may not change.
    pub fn rule_words(&self) -> Vec<String> {
        let Self { games, system, seeds, no_swap, reverse, chess960, openings, rules, .. } = self;
        let words = [
            Some(format!(
                "games={games} tournament={system:?} seeds={seeds} noswap={no_swap} reverse={reverse}"
            )),
            Some(format!("chess960={chess960} random={} start={}", openings.is_random, openings.skipped + 1)),
            openings.plies.map(|plies| format!("plies={plies}")),
            rules.draw.map(|rule| format!("draw={rule}")),
            rules.resign.map(|rule| format!("resign={rule},twosided={}", rules.is_two_sided)),
            rules.max_moves.map(|moves| format!("maxmoves={moves}")),
        ];
        let tablebases = self
            .tablebases
            .iter()
            .map(|flag| join_words([format!("{}={}", flag.name, flag.values.join(","))]));
        words.into_iter().flatten().chain(tablebases).collect()
    }

    fn read_quick(&mut self, flag: &Flag) -> Result<(), String> {
        let mut words: Vec<String> = QUICK.split_whitespace().map(String::from).collect();
        for pair in flag.pairs() {
            let (fixed, named) = match pair {
                ("cmd", program) => {
                    (["-engine", "tc=10+0.1"], vec![format!("cmd={program}"), format!("name={program}")])
                }
                ("book", file) => (["-openings", "order=random"], vec![format!("file={file}")]),
                _ => return Err(flag.unsupported_pair(pair)),
            };
            words.extend(fixed.map(String::from).into_iter().chain(named));
        }
        self.concurrency = pool::cores().saturating_sub(2).max(1);
        flags::split(words)?.into_iter().try_for_each(|flag| self.apply(flag))
    }

    fn read_openings(&mut self, flag: &Flag) -> Result<(), String> {
        let openings = &mut self.openings;
        for pair in flag.pairs() {
            match pair {
                ("file", file) => openings.file = Some(file.into()),
                ("format", "epd") if self.tool == Tool::Cutechess => {
                    openings.format = Some(OpeningFormat::StrictEpd)
                }
                ("format", "epd") => openings.format = Some(OpeningFormat::Epd),
                ("format", "pgn") => openings.format = Some(OpeningFormat::Pgn),
                ("order", order @ ("random" | "sequential")) => openings.is_random = order == "random",
                ("plies", plies) => openings.plies = flag.parse::<i32>(plies)?.try_into().ok(),
                ("start", start) => {
                    openings.skipped = (flag.parse::<std::num::NonZeroU32>(start)?.get() - 1).into();
                }
                ("policy", "round") if self.tool == Tool::Fastchess => {}
                ("policy", policy) if self.tool == Tool::Cutechess => {
                    openings.policy =
                        Policy::from_str(policy, false).map_err(|_| flag.unsupported_pair(pair))?;
                }
                _ => return Err(flag.unsupported_pair(pair)),
            }
        }
        Ok(())
    }

    fn read_sprt(&mut self, flag: &Flag) -> Result<(), String> {
        let (model, mut scale) = match self.tool {
            Tool::Cutechess => (EloModel::Logistic, BoundsScale::Cutechess),
            _ => (EloModel::Normalized, BoundsScale::Model),
        };
        let mut sprt = Sprt { model, ..Sprt::logistic(0.0, 0.0) };
        for pair in flag.pairs() {
            match pair {
                ("elo0", elo) => sprt.elo0 = flag.parse(elo)?,
                ("elo1", elo) => sprt.elo1 = flag.parse(elo)?,
                ("alpha", rate) => sprt.alpha = flag.parse(rate)?,
                ("beta", rate) => sprt.beta = flag.parse(rate)?,
                ("model", "normalized") => (sprt.model, scale) = (EloModel::Normalized, BoundsScale::Model),
                ("model", "logistic") => (sprt.model, scale) = (EloModel::Logistic, BoundsScale::Model),
                ("model", "bayesian") => (sprt.model, scale) = (EloModel::Logistic, BoundsScale::Bayesian),
                _ => return Err(flag.unsupported_pair(pair)),
            }
        }
        self.sprt = Some(SprtConfig { sprt: sprt.checked().map_err(|cause| flag.error(cause))?, scale });
        Ok(())
    }
}
