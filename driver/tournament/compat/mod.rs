//! The command lines of fastchess and cutechess-cli, translated onto our match runner.

mod engines;
mod flags;
mod options;
mod pgn;
mod reporter;
mod schedule;
mod standings;
mod stats;

use std::path::Path;
use std::time::{Duration, Instant};

use lucena::support::{Error, Result};
use lucena::{note, outln};

use super::runner::adjudication::Convention;
use super::runner::{self, GameWorker, MatchConfig, Openings};
use crate::expect::{signals, traffic};
use crate::players::WarningKind::{BadPonder, FalseMate, Overrun, ShortPv};
use options::CompatOptions;
use reporter::{Reporter, ReporterFiles};
use schedule::CompatSchedule;

/// The fastchess release whose command line this accepts. OpenBench's worker checks the version.
const FASTCHESS_VERSION: &str = "1.8.2";
const HELP: &str = "Usage: lucena-driver -engine cmd=A -engine cmd=B -each tc=10+0.1 -rounds 100 ...

This takes the flags of fastchess and cutechess-cli, with their meanings and their output. It tells the two
apart by their flags; -as fastchess or -as cutechess-cli chooses one. See docs/fastchess.md.";

/// The arguments of this process, if they are meant for one of those tools.
pub struct CommandLine {
    /// The tool that the driver was called as, through a link or a copy.
    called_as: Option<Convention>,
    words: Vec<String>,
}

impl CommandLine {
    pub fn of_this_process() -> Option<Self> {
        let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let called_as = flags::tool_named(&Path::new(&words.next()?).file_name()?.to_string_lossy());
        let words: Vec<_> = words.collect();
        let is_tool_flag = |first: &String| flags::is_flag(first) && !matches!(first.as_str(), "-h" | "-V");
        (called_as.is_some() || words.first().is_some_and(is_tool_flag)).then_some(Self { called_as, words })
    }

    pub fn run(self) -> Result<()> {
        match self.words.first().map_or("help", |word| word.trim_start_matches('-')) {
            "help" | "h" => outln!("{HELP}"),
            "version" | "v" => {
                outln!("as fastchess {FASTCHESS_VERSION}: lucena-driver {}", env!("CARGO_PKG_VERSION"))
            }
            _ => CompatOptions::read(self.words, self.called_as).map_err(Error::input).and_then(play),
        }
    }
}

fn play(mut options: CompatOptions) -> Result<()> {
    let (started, stop) = (Instant::now(), signals::listen_for_stop()?);
    let tool = options.tool;
    note!("This command is read as {} reads it; -as chooses the other tool.", flags::name_of(tool));
    traffic::set_debug(options.debug);
    let book = &options.openings;
    let mut openings = Openings::load(book.file.as_deref(), book.format, book.plies, options.chess960)?;
    let seed = options.seed.unwrap_or_else(rand::random);
    if book.is_random {
        schedule::shuffle(&mut openings.list, seed);
    }
    openings.keep(book.skipped, CompatSchedule::new(&options).max_openings());
    let ignored_warnings: &[_] = match options.checks_mate_pvs {
        true => &[BadPonder, Overrun],
        false => &[BadPonder, Overrun, ShortPv, FalseMate],
    };
    let config = MatchConfig {
        players: engines::specs(&options)?,
        openings,
        max_moves: None,
        adjudication: options.take_adjudication()?,
        seed,
        concurrency: options.concurrency,
        pause: Duration::from_millis(options.wait),
        is_strict: options.is_strict,
        ignored_warnings,
    };
    let mut files = ReporterFiles::declare(&options, &config)?;
    if options.log.as_ref().is_some_and(|log| log.has_traffic) {
        files.log.take().map(traffic::log_to).transpose()?;
    }
    let mut identities = Vec::new();
    let first_worker = GameWorker::start(&config, None, |player| identities.push(player.identity()))?;
    let mut reporter = Reporter::new(&options, &config, identities, files)?;
    let result = runner::run(first_worker, &mut reporter, &stop);
    reporter.close(result, started.elapsed())
}
