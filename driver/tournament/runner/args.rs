//! The flags that say how games are played, which `match` and `spsa` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;
use lucena::support::files::{Existing, Files, Force, PendingLog};
use lucena::support::{Result, shipped};

use super::adjudication::{OwnRules, ScoreRule};
use super::{CoreList, MatchConfig, Openings, Tablebases};
use crate::players::{PlayerSpec, make_names_unique, parse_seconds};

pub const MAX_PLAYERS: usize = 1000;
pub const MAX_GAMES: u64 = 1_000_000_000;
pub const MAX_WORKERS: i64 = 1024;
const DRAW_DEFAULTS: &str = "movenumber=40,movecount=8,score=10";
const RESIGN_DEFAULTS: &str = "movecount=3,score=600";

#[derive(clap::Args)]
pub struct GameArgs {
    /// Settings for every player, as in 'tc=10+0.1 option.Hash=16'
    #[arg(long, value_name = "SETTINGS")]
    pub each: Vec<String>,
    /// Openings in PGN, EPD, a .txt book or a Polyglot .bin; `default` is the built-in book, and `none` the start position. Each is
    /// played with both colours [default: varied ones from the built-in book]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Use no more than this many half-moves of each opening [default: all; 10 of a book]
    #[arg(long, value_name = "N", requires = "openings")]
    plies: Option<usize>,
    /// Play Chess960; without --openings, from its 960 starts
    #[arg(long)]
    pub chess960: bool,
    /// Seed for the order of the openings and every random choice [default: random; 0 for a shard]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play this many games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_WORKERS))]
    concurrency: u16,
    /// Pin each game's programs to cores of their own, chosen from all or from a list such as 2,4-7
    #[arg(long, value_name = "CORES", num_args = 0..=1, default_missing_value = "")]
    affinity: Option<CoreList>,
    /// Declare a draw after this many moves by each side
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// Adjudicate a draw once, after move `movenumber`, both scores have stayed within `score` centipawns for
    /// `movecount` moves [alone: movenumber=40,movecount=8,score=10]
    #[arg(long, value_name = "RULE", num_args = 0..=1, default_missing_value = "", value_parser = |text: &str| ScoreRule::parse(DRAW_DEFAULTS, text))]
    draw: Option<ScoreRule>,
    /// Adjudicate a win once both players have seen one side lead by `score` centipawns for `movecount` moves
    /// [alone: movecount=3,score=600]
    #[arg(long, value_name = "RULE", num_args = 0..=1, default_missing_value = "", value_parser = |text: &str| ScoreRule::parse(RESIGN_DEFAULTS, text))]
    resign: Option<ScoreRule>,
    /// Adjudicate by the Syzygy tablebases in these folders
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
    /// How long to wait for a program's reply when no clock is running [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Stop, and exit with 1, at the first warning about a player or the first forfeit
    #[arg(long)]
    strict: bool,
    /// Append every line sent to or received from a program to this file, with its time and game
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl GameArgs {
    /// `seed` is the default for `--seed`; without either, the seed is random.
    pub fn config(&self, players: &[String], seed: Option<u64>) -> Result<MatchConfig> {
        let timeout = self.timeout.map(|timeout| format!("timeout={}", timeout.as_secs_f64()));
        let each = timeout.into_iter().chain(self.each.clone()).collect::<Vec<_>>().join(" ");
        let players = players.iter().map(|text| PlayerSpec::parse_with(text, &each));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        make_names_unique(&mut players);
        let cores = self
            .affinity
            .as_ref()
            .map(|list| list.share_out("--affinity", &players, self.concurrency.into()));
        Ok(MatchConfig {
            cores: cores.transpose()?,
            players,
            tablebases: self.syzygy.as_deref().map(Tablebases::open).transpose()?,
            openings: Openings::load(self.openings_file(), self.plies, self.chess960)?,
            rules: Box::new(OwnRules { max_moves: self.max_moves, draw: self.draw, resign: self.resign }),
            seed: self.seed.or(seed).unwrap_or_else(|| rand::random::<u32>().into()),
            concurrency: self.concurrency.into(),
            pause: Duration::ZERO,
            is_strict: self.strict,
        })
    }

    pub fn openings_file(&self) -> Option<&Path> {
        self.openings.as_deref().filter(|path| !shipped::is_named(path, "none"))
    }

    /// The run's files, with those that the games read.
    pub fn files(&self, config: &MatchConfig) -> Result<Files> {
        let mut files = Files::new(self.force);
        files.reads("--openings", self.openings_file())?;
        config.players.iter().try_for_each(|spec| spec.declare_files(&mut files))?;
        Ok(files)
    }

    pub fn declare_log(&self, files: &mut Files) -> Result<Option<PendingLog>> {
        self.log.as_ref().map(|path| files.logs("--log", path, Existing::Refuse)).transpose()
    }

    /// What must stay the same for `--resume`, apart from the players and the seed. Match files store these
    /// words in this order, so neither may change.
    pub fn rules(&self, config: &MatchConfig, gauntlet: bool, sprt: Option<String>) -> Vec<String> {
        let tablebases = config.tablebases.as_ref();
        let words = [
            config.openings.is_endless.then(|| "openings=varied".into()),
            self.openings_file().map(|_| format!("openings={}", config.openings.digest)),
            self.chess960.then(|| "chess960".into()),
            gauntlet.then(|| "gauntlet".into()),
            self.max_moves.map(|moves| format!("max-moves={moves}")),
            sprt.map(|sprt| format!("sprt={sprt}")),
            self.timeout.map(|timeout| format!("timeout={}", timeout.as_secs_f64())),
            self.draw.map(|rule| format!("draw={rule}")),
            self.resign.map(|rule| format!("resign={rule}")),
            tablebases.map(|tablebases| format!("syzygy={}", tablebases.max_pieces)),
        ];
        words.into_iter().flatten().collect()
    }
}
