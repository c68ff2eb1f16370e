//! The command lines of fastchess and cutechess-cli, translated onto our match runner.

mod engines;
mod engines_json;
mod flags;
mod options;
mod output_options;
mod outputs;
mod pgn;
mod reporter;
mod resume;
mod rules;
mod saved_run;
mod schedule;
mod shuffle;
mod standings;
mod stats;
mod test_env;
mod tool;

use std::path::Path;
use std::time::{Duration, Instant};

use lucena::support::{Error, Result, one_line};
use lucena::{note, outln};

use super::runner::{self, GameWorker, MatchConfig, OpeningFile};
use crate::check;
use crate::expect::{quote_word, signals, traffic};
use crate::players::split_words;
use flags::Flag;
use options::CompatOptions;
use outputs::DeclaredOutputs;
use reporter::Reporter;
use resume::Resumption;
use rules::ToolRules;
use schedule::CompatSchedule;
use tool::Tool;

/// The releases whose command lines this accepts. OpenBench's worker checks the version.
const FASTCHESS_VERSION: &str = "1.8.2";
const CUTECHESS_VERSION: &str = "1.5.1";
const HELP: &str = "Usage: lucena-driver -engine cmd=A -engine cmd=B -each tc=10+0.1 -rounds 100 ...
       lucena-driver -config file=config.json       to resume a fastchess run
       lucena-driver --compliance PROGRAM [ARGS]    to check an engine

This takes the flags of fastchess and cutechess-cli, with their meanings and their output. Add -as fastchess or
-as cutechess-cli to say which; without it, that is guessed from the flags. See docs/fastchess.md.";

/// The arguments of this process, if they are meant for one of those tools.
pub struct CommandLine {
    /// The tool that the driver was called as, through a link or a copy.
    called_as: Option<Tool>,
    words: Vec<String>,
}

impl CommandLine {
    pub fn of_this_process() -> Option<Self> {
        let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let called_as = Tool::named(&Path::new(&words.next()?).file_name()?.to_string_lossy());
        let words: Vec<_> = words.collect();
        let is_tool_flag = |first: &String| {
            first == "--compliance" || (flags::is_flag(first) && !matches!(first.as_str(), "-h" | "-V"))
        };
        (called_as.is_some() || words.first().is_some_and(is_tool_flag)).then_some(Self { called_as, words })
    }

    pub fn run(self) -> Result<()> {
        match self.words.first().map_or("help", |word| word.trim_start_matches('-')) {
            "help" | "h" => outln!("{HELP}"),
            "version" | "v" => {
                let tool = self.called_as.unwrap_or_default();
                let version = if tool == Tool::Cutechess { CUTECHESS_VERSION } else { FASTCHESS_VERSION };
                outln!("as {tool} {version}: lucena-driver {}", env!("CARGO_PKG_VERSION"))
            }
            _ if self.words.iter().any(|word| ["-help", "--help"].contains(&word.as_str())) => {
                outln!("{HELP}")
            }
            "engines" => {
                engines_json::read()?.iter().try_for_each(|engine| outln!("{}", one_line(&engine.name)))
            }
            "compliance" => check_compliance(&self.words[1..]),
            _ => self.play(),
        }
    }

    fn play(self) -> Result<()> {
        let (started, stop) = (Instant::now(), signals::listen_for_stop()?);
        let mut flags = flags::split(self.words).map_err(Error::input)?;
        let resumption = Resumption::take_from(&mut flags)?;
        let options = read_options(&flags, self.called_as, resumption.is_some()).map_err(Error::input)?;
        let resumption = resumption.unwrap_or_default();
        traffic::set_debug(options.debug);
        let config = configure(&options, options.seed.or(resumption.seed()).unwrap_or_else(rand::random))?;
        let destination = resumption.destination();
        let saving = match options.tool {
            Tool::Fastchess => {
                Some((resumption.into_run(&flags, &options, &config.players, config.seed)?, destination))
            }
            Tool::Cutechess => None,
        };
        let mut outputs = DeclaredOutputs::new(&options, &config.players, saving)?;
        if options.log.as_ref().is_some_and(|log| log.has_traffic) {
            outputs.log.take().map(traffic::log_to).transpose()?;
        }
        let (mut identities, mut warnings) = (Vec::new(), Vec::new());
        let first_worker = GameWorker::start(&config, None, |player| {
            identities.push(player.identity());
            warnings.extend(player.option_warnings());
        })?;
        if options.is_test_env {
            warnings.iter().filter_map(test_env::of_warning).try_for_each(|line| outln!("{line}"))?;
        }
        let mut reporter = Reporter::new(&options, &config, identities, outputs)?;
        let result = runner::run(first_worker, &mut reporter, &stop);
        reporter.close(result, started.elapsed())
    }
}

/// Reads the flags as the right tool does, and says which that is.
fn read_options(flags: &[Flag], called_as: Option<Tool>, has_config: bool) -> Result<CompatOptions, String> {
    let tool = match (Tool::chosen(flags)?.or(called_as), has_config) {
        (Some(Tool::Cutechess), true) => return Err("-config: only a fastchess command has this flag".into()),
        (Some(tool), false) => tool,
        (_, true) => Tool::Fastchess,
        (None, false) => {
            let (tool, clue) = Tool::guess(flags);
            let options = CompatOptions::read(flags, tool)?;
            note!("{}", tool::describe_guess(&options, flags, clue.as_deref()));
            return Ok(options);
        }
    };
    CompatOptions::read(flags, tool).inspect(|_| note!("This command is read as {tool} reads it."))
}

fn configure(options: &CompatOptions, seed: u64) -> Result<MatchConfig> {
    let book = &options.openings;
    let mut openings = OpeningFile::read(book.file.as_deref(), book.format, book.plies, options.chess960)?;
    if book.is_random {
        outln!("Indexing opening suite...")?;
        shuffle::shuffle(&mut openings.order, options.tool, seed);
    }
    let openings = openings.select(book.skipped, CompatSchedule::new(options).max_openings())?;
    let (players, trusted) = engines::specs(options)?;
    let cores =
        options.affinity.as_ref().map(|list| list.share_out("-use-affinity", &players, options.concurrency));
    Ok(MatchConfig {
        cores: cores.transpose()?,
        players,
        openings,
        rules: Box::new(ToolRules { trusted, ..options.rules.clone() }),
        tablebases: rules::tablebases(&options.tablebases)?,
        seed,
        concurrency: options.concurrency,
        pause: Duration::from_millis(options.wait),
        is_strict: options.is_strict,
    })
}

/// `check`, in which an engine without a name, an author or a score fails too.
fn check_compliance(words: &[String]) -> Result<()> {
    let Some((program, rest)) = words.split_first() else {
        return Err(Error::input("--compliance: name a program, and then any arguments"));
    };
    let mut settings = vec![format!("cmd={program}")];
    for line in rest {
        settings.extend(
            split_words(line).map_err(Error::input)?.iter().map(|argument| format!("arg={argument}")),
        );
    }
    let player = settings.iter().map(|word| quote_word(word)).collect::<Vec<_>>().join(" ");
    let warned = check::check(check::read_player(&player)?, false)?;
    match warned.into_iter().find(|name| ["id", "info", "own_clock"].contains(name)) {
        Some(name) => Err(Error::run(format!("fastchess requires what the check `{name}` is about"))),
        None => outln!("Engine passed all compliance checks."),
    }
}

fn json_error(path: &Path, error: &serde_json::Error) -> Error {
    let text = error.to_string();
    Error::at(path.display(), error.line(), text.split(" at line ").next().unwrap_or_default())
}
