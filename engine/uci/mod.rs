//! The Universal Chess Interface. The search runs on another thread, so this one can always read `stop`.

mod command;
mod genfens;
mod info;
mod search_thread;
mod settings;
mod wdl;
mod weights_json;

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::time::Duration;

use lucena::support::text::TextReader;
use lucena::support::{Error, Result};
use lucena::{Game, outln};
use serde_json::Value;

use crate::commands::squares;
use crate::engine::Engine;
use crate::options::EngineOptions;
use crate::{bench, perft};
use command::first_word;
use search_thread::SearchThread;
use settings::Settings;

/// Speak UCI, as chess interfaces and match runners expect
///
/// The options give the defaults of the UCI options. The book is used only if --book names one.
#[derive(clap::Parser)]
#[command(after_help = "Examples:
  lucena uci
  lucena uci --weights classic --book default --hash 256")]
pub struct Args {
    #[command(flatten)]
    options: EngineOptions,
}

struct UciSession {
    engine: Engine,
    settings: Settings,
    game: Game,
    search_thread: SearchThread,
}

pub fn run(args: Args) -> Result<()> {
    let session = UciSession::new(Engine::new(&args.options)?, &args.options)?;
    session.serve(TextReader::open(Path::new("-"))?)
}

/// Whether the program was started as OpenBench does it, with a line of UCI in each argument.
pub fn is_in_arguments() -> bool {
    let is_uci =
        |line: &str| ["genfens ", "setoption ", "position ", "go "].iter().any(|word| line.starts_with(word));
    std::env::args_os().nth(1).is_some_and(|first| is_uci(&first.to_string_lossy()))
}

/// Runs each argument as a UCI command, and waits for it to finish.
pub fn run_arguments() -> Result<()> {
    let Args { options } = clap::Parser::parse_from(["uci"]);
    let mut session = UciSession::new(Engine::new(&options)?, &options)?;
    for line in std::env::args_os().skip(1) {
        if session.handle_line(&line.to_string_lossy())?.is_break() {
            break;
        }
        session.search_thread.finish()?;
    }
    Ok(())
}

/// Takes over from the dialogue, whose first answer was `uci`.
pub fn take_over(engine: Engine, options: &EngineOptions, input: TextReader) -> Result<()> {
    let session = UciSession::new(engine, options)?;
    session.identify()?;
    session.serve(input)
}

impl UciSession {
    fn new(engine: Engine, options: &EngineOptions) -> Result<Self> {
        let settings = Settings::new(options);
        Ok(Self { engine, settings, game: Game::default(), search_thread: SearchThread::start()? })
    }

    fn serve(mut self, mut input: TextReader) -> Result<()> {
        while let Some(line) = input.next_line()? {
            if self.handle_line(line)?.is_break() {
                break;
            }
        }
        self.search_thread.stop()
    }

    /// Breaks on `quit`. As the protocol requires, unknown words are skipped until one is a command.
    fn handle_line(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (mut word, mut rest) = first_word(line);
        let mut reported = false;
        while !word.is_empty() {
            if let Some(flow) = self.execute(&word.to_lowercase(), rest)? {
                return Ok(flow);
            }
            if !std::mem::replace(&mut reported, true) {
                info::string(format_args!("error: unknown command `{word}`"))?;
            }
            (word, rest) = first_word(rest);
        }
        Ok(Continue(()))
    }

    /// `None` if the word is not a command.
    fn execute(&mut self, word: &str, rest: &str) -> Result<Option<ControlFlow<()>>> {
        let position = self.game.position();
        match word {
            "uci" => self.identify()?,
            "isready" => {
                self.prepare().or_else(info::error)?;
                outln!("readyok")?;
            }
            "setoption" => self.set_option(rest).or_else(info::error)?,
            "ucinewgame" => self.engine.new_game(),
            "position" => self.set_position(rest)?,
            "go" if first_word(rest).0.eq_ignore_ascii_case("perft") => {
                self.run_blocking(|session| session.perft(first_word(rest).1))?
            }
            "go" => self.go(rest)?,
            "d" => outln!("{}", info::display(position))?,
            "eval" => outln!("{}", self.engine.explain(&self.game, |it| it.every_term()).trim_end())?,
            "bench" => self.run_blocking(|_| {
                bench::measure(command::depth(rest, Some(bench::DEPTH), 1..=bench::MAX_DEPTH)?, 1)
            })?,
            "genfens" => self.run_blocking(|session| {
                genfens::run(rest, session.settings.chess960, session.engine.new_searcher())
            })?,
            "stop" => self.search_thread.stop()?,
            "ponderhit" => self.search_thread.ponderhit(),
            "quit" => return Ok(Some(Break(()))),
            #[cfg(feature = "tune")]
            "spsa" => {
                crate::search::TUNABLES.iter().try_for_each(|number| outln!("{}", number.spsa_line()))?
            }
            "debug" | "register" => {}
            "reload" => self.engine.reload().map_or_else(info::error, info::string)?,
            "explain" => self
                .engine
                .explain(&self.game, |it| it.json(rest))
                .map_or_else(info::error, |answer| outln!("{answer}"))?,
            "book" | "ideas" | "predict" | "dials" | "themes" | "terms" | "squares" | "weights" => {
                self.json(word, rest).map_or_else(info::error, |reply| outln!("{reply}"))?
            }
            _ => return Ok(None),
        }
        Ok(Some(Continue(())))
    }

    /// The reply to one of the commands that take the word `json`.
    fn json(&self, command: &str, rest: &str) -> Result<Value> {
        let ((format, argument), position) = (first_word(rest), self.game.position());
        let usage = || Err(Error::input(format!("write `{command} json`")));
        match (command, argument) {
            _ if !format.eq_ignore_ascii_case("json") => usage(),
            ("book", "") => Ok(crate::book::probe::json(self.engine.book(), position)),
            ("ideas", "") => Ok(self.engine.ideas().json(self.engine.book().names(), &self.game)),
            ("predict", words) => Ok(self.engine.predict(&self.game, command::elo(words)?).json(position)),
            ("dials", "") => Ok(weights_json::dials(&self.engine.weights())),
            ("themes", "") => Ok(weights_json::themes(&self.engine.weights())),
            ("terms", "") => Ok(weights_json::terms(&self.engine.weights())),
            ("weights", "") => Ok(weights_json::shipped()),
            ("weights", request) => weights_json::edited(request),
            ("squares", expression) => squares::counted(expression, None, position).map(squares::to_json),
            _ => usage(),
        }
    }

    fn identify(&self) -> Result<()> {
        let (version, options) = (env!("CARGO_PKG_VERSION"), self.settings.advertise(&self.engine));
        outln!("id name Lucena {version}\nid author the Lucena developers\n{options}uciok")
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let (name, value) = command::setoption(text)
            .ok_or_else(|| Error::input("write `setoption name NAME value VALUE`"))?;
        self.settings.set(&mut self.engine, &name, value)?;
        self.prepare()
    }

    /// Keeps slow work, such as clearing the hash table, off the clock.
    fn prepare(&mut self) -> Result<()> {
        if self.search_thread.is_idle() { self.engine.prepare() } else { Ok(()) }
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        let mut errors = Vec::new();
        if let Some(game) = command::position(text, self.settings.chess960, &mut errors) {
            self.game = game;
        }
        errors.into_iter().try_for_each(info::string)
    }

    fn go(&mut self, text: &str) -> Result<()> {
        let mut errors = Vec::new();
        let go = command::go(text, self.game.position(), &mut errors);
        errors.into_iter().try_for_each(info::string)?;

        let is_analysis = go.infinite || go.limits.mate.is_some();
        let use_book = self.settings.own_book && go.limits.root_moves.is_empty();
        let mut limits = if go.infinite { go.limits } else { self.engine.with_default_limits(go.limits) };
        limits.multi_pv = self.settings.multi_pv;
        limits.overhead = Duration::from_millis(self.settings.overhead_ms);
        limits.nodes_per_ms = limits.clock.and(self.settings.nodes_per_ms);
        let job = if is_analysis {
            self.engine.analysis_job(&self.game, limits)
        } else {
            self.engine.job(&self.game, limits, use_book)
        };
        self.search_thread.go(job, go.infinite, go.ponder, self.settings.show_wdl)
    }

    /// For `bench`, `perft` and `genfens`: waits for earlier searches, then runs the work before more input is
    /// read.
    fn run_blocking(&mut self, work: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        self.search_thread.finish()?;
        work(self).or_else(info::error)
    }

    fn perft(&self, text: &str) -> Result<()> {
        let total = perft::divide(self.game.position(), command::depth(text, None, 0..=perft::MAX_DEPTH)?)?;
        outln!("\nNodes searched: {total}")
    }
}
