//! The flags of fastchess and cutechess-cli. An unsupported flag is an error that names it.

use std::path::PathBuf;

use clap::ValueEnum;
use lucena::pgn::Notation;
use lucena::support::files::Existing;
use lucena::support::{Error, Result, pool};
use regex::Regex;

use super::flags::{self, Flag};
use super::pgn::PgnOptions;
use super::stats::{BoundsScale, SprtConfig};
use crate::tournament::runner::adjudication::{Adjudication, Convention, ScoreRule, Tablebases};
use crate::tournament::runner::{MAX_GAMES, MAX_PLAYERS, MAX_WORKERS, MoveDetail, OpeningFormat};
use crate::tournament::stats::{EloModel, Sprt};

const QUICK: &str = "-rounds 25000 -recover -draw movenumber=30 movecount=8 score=8 -output format=cutechess";
/// What to do instead of an unsupported flag.
const ADVICE: [(&str, &str); 5] = [
    ("-config", "`lucena-driver match --resume` continues from a PGN file"),
    ("-autosaveinterval", "no config.json is written, so give 0 or leave it out"),
    ("-use-affinity", "start the driver under taskset"),
    ("-show-latency", "use -pgnout latency=true"),
    ("--compliance", "use `lucena-driver check`"),
];

#[derive(Default)]
pub struct CompatOptions {
    pub tool: Convention,
    pub engines: Vec<Flag>,
    pub each: Vec<Flag>,
    pub timeout_ms: u64,
    pub rounds: u64,
    /// The number of games in one encounter of two players.
    pub games: u64,
    /// How often cutechess-cli plays each opening.
    pub repeat: u64,
    pub is_gauntlet: bool,
    pub seeds: usize,
    pub no_swap: bool,
    pub reverse: bool,
    pub wait: u64,
    pub concurrency: usize,
    pub recover: bool,
    pub chess960: bool,
    pub seed: Option<u64>,
    pub openings: OpeningOptions,
    pub adjudication: Adjudication,
    tablebases: Vec<Flag>,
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
    pub checks_mate_pvs: bool,
    pub is_strict: bool,
    pub debug: bool,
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

pub struct OutputOptions {
    pub path: PathBuf,
    pub append: bool,
}

impl OutputOptions {
    pub fn existing(&self, is_right_kind: fn(&str) -> bool) -> Existing {
        if self.append { Existing::ContinueIf(is_right_kind) } else { Existing::Replace }
    }
}

pub struct LogOptions {
    pub file: OutputOptions,
    pub has_traffic: bool,
    pub has_warnings: bool,
    pub has_games: bool,
}

impl CompatOptions {
    pub fn read(words: Vec<String>, called_as: Option<Convention>) -> Result<Self, String> {
        let mut flags = flags::split(words)?;
        let chosen = flags.extract_if(.., |flag| flag.name == "-as").last().map(|flag| {
            flags::tool_named(&flag.value::<String>()?).ok_or(flag.error("write fastchess or cutechess-cli"))
        });
        let tool = chosen.transpose()?.or(called_as).unwrap_or_else(|| flags::guess_tool(&flags));
        let is_fastchess = tool == Convention::Fastchess;
        let (rounds, games, rating_interval) = if is_fastchess { (2, 2, 10) } else { (1, 1, 0) };
        let mut options =
            Self { tool, rounds, games, rating_interval, pentanomial: is_fastchess, ..Self::default() };
        (options.repeat, options.seeds, options.concurrency, options.score_interval) = (1, 1, 1, 1);
        options.pgn.event = if is_fastchess { "Fastchess Tournament" } else { "?" }.into();
        flags.into_iter().try_for_each(|flag| options.apply(flag))?;
        options.validated()
    }

    fn apply(&mut self, flag: Flag) -> Result<(), String> {
        let is_fastchess = self.tool == Convention::Fastchess;
        match flag.name.as_str() {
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
                self.is_gauntlet = flag.one_of(&["roundrobin", "round-robin", "gauntlet"])? == "gauntlet"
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
            // Nothing to do: we never cap the concurrency, and our warnings are already single lines on stderr.
            "-force-concurrency" | "-testEnv" => drop(flag.is_set()?),
            "-autosaveinterval" if flag.value() == Ok(0) => {}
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
            "-draw" => self.adjudication.draw = self.read_rule(&flag)?,
            "-resign" => self.adjudication.resign = self.read_rule(&flag)?,
            "-maxmoves" => {
                self.adjudication.max_moves = Some(flag.value::<u32>()? as usize).filter(|&moves| moves > 0);
            }
            "-tb" | "-tbpieces" | "-tbignore50" | "-tbadjudicate" => self.tablebases.push(flag),
            "-sprt" => self.read_sprt(&flag)?,
            "-report" | "-output" => {
                for pair in flag.pairs() {
                    match pair {
                        ("penta", value) => self.pentanomial = flag.parse(value)?,
                        ("format", kind @ ("cutechess" | "fastchess")) => {
                            self.imitates_cutechess = kind == "cutechess"
                        }
                        _ => return Err(flag.unsupported_pair(pair)),
                    }
                }
            }
            "-ratinginterval" => self.rating_interval = flag.value()?,
            "-scoreinterval" => self.score_interval = flag.value()?,
            "-outcomeinterval" => self.outcome_interval = flag.value()?,
            "-pgnout" => self.pgn_file = Some(self.read_output(&flag, "pgn")?),
            "-epdout" => self.epd_file = Some(self.read_output(&flag, "epd")?),
            "-event" => self.pgn.event = flag.values.join(" "),
            "-site" => self.pgn.site = Some(flag.values.join(" ")),
            "-log" => self.log = read_log(&flag)?,
            "-debug" => self.debug = flag.is_set()?,
            "-check-mate-pvs" => self.checks_mate_pvs = flag.is_set()?,
            "-strict" => self.is_strict = flag.is_set()?,
            name => {
                let advice =
                    ADVICE.iter().find(|(known, _)| *known == name).map(|(_, advice)| format!("; {advice}"));
                return Err(flag.error(format!("this flag is not supported{}", advice.unwrap_or_default())));
            }
        }
        Ok(())
    }

    fn validated(mut self) -> Result<Self, String> {
        if self.tool == Convention::Fastchess && self.games > 2 {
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
                ("format", "epd") => openings.format = Some(OpeningFormat::Epd),
                ("format", "pgn") => openings.format = Some(OpeningFormat::Pgn),
                ("order", order @ ("random" | "sequential")) => openings.is_random = order == "random",
                ("plies", plies) => openings.plies = flag.parse::<i32>(plies)?.try_into().ok(),
                ("start", start) => {
                    openings.skipped = (flag.parse::<std::num::NonZeroU32>(start)?.get() - 1).into();
                }
                ("policy", "round") if self.tool == Convention::Fastchess => {}
                ("policy", policy) if self.tool == Convention::Cutechess => {
                    openings.policy =
                        Policy::from_str(policy, false).map_err(|_| flag.unsupported_pair(pair))?;
                }
                _ => return Err(flag.unsupported_pair(pair)),
            }
        }
        Ok(())
    }

    /// `None` where the numbers turn the rule off.
    fn read_rule(&mut self, flag: &Flag) -> Result<Option<ScoreRule>, String> {
        let (mut rule, mut is_two_sided) = (ScoreRule { move_count: 1, ..ScoreRule::default() }, false);
        let is_draw = flag.name == "-draw";
        for pair in flag.pairs() {
            match pair {
                ("movenumber", number) if is_draw => rule.move_number = flag.parse(number)?,
                ("movecount", count) => rule.move_count = flag.parse(count)?,
                ("score", score) => rule.score = flag.parse(score)?,
                ("twosided", value) if !is_draw => is_two_sided = flag.parse(value)?,
                _ => return Err(flag.unsupported_pair(pair)),
            }
        }
        if !is_draw {
            self.adjudication.is_one_sided = !is_two_sided;
        }
        let switch = if is_draw { rule.move_number } else { rule.move_count };
        Ok(if switch > 0 || self.tool == Convention::Fastchess { Some(rule) } else { None })
    }

    fn read_sprt(&mut self, flag: &Flag) -> Result<(), String> {
        let (model, mut scale) = match self.tool {
            Convention::Cutechess => (EloModel::Logistic, BoundsScale::Cutechess),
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

    fn read_output(&mut self, flag: &Flag, extension: &str) -> Result<OutputOptions, String> {
        let path = format!("fastchess_{}.{extension}", jiff::Timestamp::now().strftime("%Y%m%d_%H%M%S"));
        let (mut file, pgn) = (OutputOptions { path: path.into(), append: true }, &mut self.pgn);
        for (index, pair) in flag.pairs().enumerate() {
            match pair {
                ("file", path) => file.path = path.into(),
                ("append", value) => file.append = flag.parse(value)?,
                (path, "") if index == 0 => file.path = path.into(),
                _ if extension != "pgn" => return Err(flag.unsupported_pair(pair)),
                // We never write a game that is unfinished.
                ("fi", "") => {}
                ("min", value) => pgn.is_minimal = value.is_empty() || flag.parse(value)?,
                ("pv", value) => pgn.has_pv = flag.parse(value)?,
                ("notation", "san") => pgn.notation = Notation::San,
                ("notation", "lan") => pgn.notation = Notation::Lan,
                ("notation", "uci") => pgn.notation = Notation::Uci,
                ("match_line", pattern) => {
                    pgn.lines.push(Regex::new(pattern).map_err(|error| flag.error(error))?)
                }
                (key, value) => {
                    let detail = MoveDetail::from_str(key, false).map_err(|_| flag.unsupported_pair(pair))?;
                    pgn.details.extend(flag.parse::<bool>(value)?.then_some(detail));
                }
            }
        }
        Ok(file)
    }

    /// This opens the tablebases.
    pub fn take_adjudication(&mut self) -> Result<Adjudication> {
        let mut adjudication =
            Adjudication { convention: self.tool, ..std::mem::take(&mut self.adjudication) };
        if let Some(folders) = self.tablebases.iter().find(|flag| flag.name == "-tb") {
            // cutechess-cli's manual separates folders with semicolons on every system.
            let folders = folders.value::<String>().map_err(Error::input)?;
            let mut tablebases =
                Tablebases::open(&if cfg!(windows) { folders } else { folders.replace(';', ":") })?;
            let limited = self.tablebases.iter().try_for_each(|flag| limit(&mut tablebases, flag));
            limited.map_err(Error::input)?;
            adjudication.tablebases = Some(tablebases);
        }
        Ok(adjudication)
    }
}

fn limit(tablebases: &mut Tablebases, flag: &Flag) -> Result<(), String> {
    match flag.name.as_str() {
        "-tbpieces" => {
            tablebases.max_pieces = Some(flag.value()?).filter(|&pieces| pieces > 0).unwrap_or(usize::MAX)
        }
        "-tbignore50" => tablebases.fifty_move_rule = !flag.is_set()?,
        "-tbadjudicate" => {
            let kind = flag.one_of(&["BOTH", "WIN_LOSS", "DRAW"])?;
            (tablebases.ends_wins, tablebases.ends_draws) = (kind != "DRAW", kind != "WIN_LOSS");
        }
        _ => {}
    }
    Ok(())
}

fn read_log(flag: &Flag) -> Result<Option<LogOptions>, String> {
    let file = OutputOptions { path: PathBuf::new(), append: true };
    let mut log = LogOptions { file, has_traffic: false, has_warnings: true, has_games: false };
    for pair in flag.pairs() {
        match pair {
            ("file", path) => log.file.path = path.into(),
            ("append", value) => log.file.append = flag.parse(value)?,
            ("engine", value) => log.has_traffic = flag.parse(value)?,
            ("level", "trace" | "info") => log.has_games = true,
            ("level", "err" | "fatal") => log.has_warnings = false,
            // Each line is written as it comes, which serves either value of `realtime`.
            ("level", "warn") | ("compress", "false") | ("realtime", "true" | "false") => {}
            _ => return Err(flag.unsupported_pair(pair)),
        }
    }
    Ok(Some(log).filter(|log| !log.file.path.as_os_str().is_empty()))
}
