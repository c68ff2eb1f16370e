//! What each flag of those tools asks for. One that we cannot honour is refused by name.

use std::path::PathBuf;

use clap::ValueEnum;
use lucena::support::{Error, Result, pool};
use regex::Regex;

use super::figures::{Scale, Test};
use super::flags::{self, Flag};
use super::pgn::{Notation, PgnOptions};
use crate::tournament::runner::adjudication::{Adjudication, Convention, Rule, Tablebases};
use crate::tournament::runner::{MOST_GAMES, MOST_PLAYERS, MOST_WORKERS, MoveDetail, OpeningFormat};
use crate::tournament::stats::{EloModel, Sprt};

const QUICK: &str = "-rounds 25000 -recover -draw movenumber=30 movecount=8 score=8 -output format=cutechess";
/// What to do in place of a flag that we lack.
const ADVICE: [(&str, &str); 5] = [
    ("-config", "`lucena-driver match --resume` goes on from a PGN file"),
    ("-autosaveinterval", "no config.json is written, so give 0 or leave it out"),
    ("-use-affinity", "start the driver under taskset"),
    ("-show-latency", "use -pgnout latency=true"),
    ("--compliance", "use `lucena-driver check`"),
];

#[derive(Default)]
pub struct Options {
    pub tool: Convention,
    pub engines: Vec<Flag>,
    pub each: Vec<Flag>,
    pub timeout_ms: u64,
    pub rounds: u64,
    /// In one encounter of two players.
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
    pub test: Option<Test>,
    /// Whether the figures come from pairs of games.
    pub pentanomial: bool,
    /// `-output format=cutechess`: fastchess's own likeness of that tool's lines.
    pub imitates_cutechess: bool,
    /// In games or pairs; 0 is only at the end.
    pub rating_interval: u64,
    pub score_interval: u64,
    pub outcome_interval: u64,
    pub pgn: PgnOptions,
    pub pgn_file: Option<OutputFile>,
    pub epd_file: Option<OutputFile>,
    pub log: Option<Log>,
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
    /// How many to pass over.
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

pub struct OutputFile {
    pub path: PathBuf,
    pub append: bool,
}

pub struct Log {
    pub file: OutputFile,
    pub has_traffic: bool,
    pub has_warnings: bool,
    pub has_games: bool,
}

impl Options {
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
        options.settled()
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
            "-tournament" => match flag.value::<String>()?.as_str() {
                kind @ ("roundrobin" | "round-robin" | "gauntlet") => self.is_gauntlet = kind == "gauntlet",
                kind => return Err(flag.refuse(kind)),
            },
            "-variant" => match flag.value::<String>()?.as_str() {
                kind @ ("standard" | "fischerandom") => self.chess960 = kind == "fischerandom",
                kind => return Err(flag.refuse(kind)),
            },
            "-seeds" => self.seeds = flag.value::<usize>()?.max(1),
            "-noswap" => self.no_swap = flag.is_set()?,
            "-reverse" => self.reverse = flag.is_set()?,
            "-wait" => self.wait = flag.value::<u32>()?.into(),
            "-concurrency" => {
                // Zero and less count down from the number of cores.
                let count: i64 = flag.value::<i32>()?.into();
                let count = if count > 0 { count } else { count + pool::cores() as i64 };
                let is_fit = (1..=MOST_WORKERS).contains(&count);
                self.concurrency =
                    is_fit.then_some(count as usize).ok_or(flag.error("it is from 1 to 1024"))?;
            }
            // We never limit the concurrency, and our warnings are already single lines off stdout.
            "-force-concurrency" | "-testEnv" => drop(flag.is_set()?),
            "-autosaveinterval" if flag.value() == Ok(0) => {}
            "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" => {
                match (flag.value()?, flag.name == "-startup-ms") {
                    (limit @ 60_000.., _) | (limit @ 10_000.., true) => {
                        self.timeout_ms = self.timeout_ms.max(limit)
                    }
                    _ => return Err(flag.error("we have one limit on silence, which this can only lengthen")),
                }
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
                        _ => return Err(flag.refuse_pair(pair)),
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

    fn settled(mut self) -> Result<Self, String> {
        if self.tool == Convention::Fastchess && self.games > 2 {
            // It takes such a count for a mix-up of the two flags.
            (self.games, self.rounds) = (self.rounds, self.games);
            if self.games > 2 {
                return Err(
                    "-games: fastchess plays 1 or 2 in a round; for more, add -as cutechess-cli".into()
                );
            }
        }
        if self.rounds == 0 && self.test.is_some() {
            self.rounds = 500_000;
        }
        let has_pairs = self.test.is_none_or(|test| test.scale == Scale::Own);
        self.pentanomial &= self.games == 2 && !self.imitates_cutechess && has_pairs;
        let players = self.engines.len();
        if !(2..=MOST_PLAYERS).contains(&players) {
            Err(format!("a match has 2 to {MOST_PLAYERS} engines; give -engine for each"))
        } else if self.repeat == 0 || !(1..=MOST_GAMES).contains(&self.rounds.saturating_mul(self.games)) {
            Err(format!("-rounds, -games and -repeat are at least 1, for {MOST_GAMES} games at most"))
        } else if self.test.is_some() && players > 2 {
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
                _ => return Err(flag.refuse_pair(pair)),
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
                    openings.policy = Policy::from_str(policy, false).map_err(|_| flag.refuse_pair(pair))?;
                }
                _ => return Err(flag.refuse_pair(pair)),
            }
        }
        Ok(())
    }

    /// `None` where the numbers turn the rule off.
    fn read_rule(&mut self, flag: &Flag) -> Result<Option<Rule>, String> {
        let (mut rule, mut is_two_sided) = (Rule { move_count: 1, ..Rule::default() }, false);
        let is_draw = flag.name == "-draw";
        for pair in flag.pairs() {
            match pair {
                ("movenumber", number) if is_draw => rule.move_number = flag.parse(number)?,
                ("movecount", count) => rule.move_count = flag.parse(count)?,
                ("score", score) => rule.score = flag.parse(score)?,
                ("twosided", value) if !is_draw => is_two_sided = flag.parse(value)?,
                _ => return Err(flag.refuse_pair(pair)),
            }
        }
        if !is_draw {
            self.adjudication.is_one_sided = !is_two_sided;
        }
        let switch = if is_draw { rule.move_number } else { rule.move_count };
        Ok(Some(rule).filter(|_| switch > 0 || self.tool == Convention::Fastchess))
    }

    fn read_sprt(&mut self, flag: &Flag) -> Result<(), String> {
        let (model, mut scale) = match self.tool {
            Convention::Cutechess => (EloModel::Logistic, Scale::Cutechess),
            _ => (EloModel::Normalized, Scale::Own),
        };
        let mut sprt = Sprt { model, ..Sprt::logistic(0.0, 0.0) };
        for pair in flag.pairs() {
            match pair {
                ("elo0", elo) => sprt.elo0 = flag.parse(elo)?,
                ("elo1", elo) => sprt.elo1 = flag.parse(elo)?,
                ("alpha", rate) => sprt.alpha = flag.parse(rate)?,
                ("beta", rate) => sprt.beta = flag.parse(rate)?,
                ("model", "normalized") => (sprt.model, scale) = (EloModel::Normalized, Scale::Own),
                ("model", "logistic") => (sprt.model, scale) = (EloModel::Logistic, Scale::Own),
                ("model", "bayesian") => (sprt.model, scale) = (EloModel::Logistic, Scale::Bayesian),
                _ => return Err(flag.refuse_pair(pair)),
            }
        }
        self.test = Some(Test { sprt: sprt.checked().map_err(|cause| flag.error(cause))?, scale });
        Ok(())
    }

    fn read_output(&mut self, flag: &Flag, extension: &str) -> Result<OutputFile, String> {
        let path = format!("fastchess_{}.{extension}", jiff::Timestamp::now().strftime("%Y%m%d_%H%M%S"));
        let (mut file, pgn) = (OutputFile { path: path.into(), append: true }, &mut self.pgn);
        for (index, pair) in flag.pairs().enumerate() {
            match pair {
                ("file", path) => file.path = path.into(),
                ("append", value) => file.append = flag.parse(value)?,
                (path, "") if index == 0 => file.path = path.into(),
                _ if extension != "pgn" => return Err(flag.refuse_pair(pair)),
                // We never write a game that is unfinished.
                ("fi", "") => {}
                ("min", value) => pgn.is_minimal = value.is_empty() || flag.parse(value)?,
                ("pv", value) => pgn.has_pv = flag.parse(value)?,
                ("notation", name) => {
                    pgn.notation = Notation::from_str(name, false).map_err(|_| flag.refuse_pair(pair))?
                }
                ("match_line", pattern) => {
                    pgn.lines.push(Regex::new(pattern).map_err(|error| flag.error(error))?)
                }
                (key, value) => {
                    let detail = MoveDetail::from_str(key, false).map_err(|_| flag.refuse_pair(pair))?;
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
            // cutechess-cli's manual has semicolons everywhere.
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
        "-tbpieces" => tablebases.most_men = Some(flag.value()?).filter(|&men| men > 0).unwrap_or(usize::MAX),
        "-tbignore50" => tablebases.fifty_move_rule = !flag.is_set()?,
        "-tbadjudicate" => match flag.value::<String>()?.as_str() {
            kind @ ("BOTH" | "WIN_LOSS" | "DRAW") => {
                (tablebases.ends_wins, tablebases.ends_draws) = (kind != "DRAW", kind != "WIN_LOSS");
            }
            kind => return Err(flag.refuse(kind)),
        },
        _ => {}
    }
    Ok(())
}

fn read_log(flag: &Flag) -> Result<Option<Log>, String> {
    let file = OutputFile { path: PathBuf::new(), append: true };
    let mut log = Log { file, has_traffic: false, has_warnings: true, has_games: false };
    for pair in flag.pairs() {
        match pair {
            ("file", path) => log.file.path = path.into(),
            ("append", value) => log.file.append = flag.parse(value)?,
            ("engine", value) => log.has_traffic = flag.parse(value)?,
            ("level", "trace" | "info") => log.has_games = true,
            ("level", "err" | "fatal") => log.has_warnings = false,
            // Each line is written as it comes, which serves either value of `realtime`.
            ("level", "warn") | ("compress", "false") | ("realtime", "true" | "false") => {}
            _ => return Err(flag.refuse_pair(pair)),
        }
    }
    Ok(Some(log).filter(|log| !log.file.path.as_os_str().is_empty()))
}
