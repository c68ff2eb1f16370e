//! The Universal Chess Interface. Another thread searches, so this one is never deaf to `stop`.

mod command;
mod genfens;
mod info;
mod settings;
mod thinker;
mod wdl;
mod weights_json;

use std::path::Path;
use std::time::Duration;

use lucena::support::text::TextReader;
use lucena::support::{Error, Result};
use lucena::{Game, outln};

use crate::engine::Engine;
use crate::options::Options;
use crate::{bench, explain, perft};
use command::first_word;
use settings::Settings;
use thinker::Thinker;

/// Speak UCI, as chess interfaces and match runners expect
///
/// The options give the defaults of the UCI options. The book is used only if --book names one.
#[derive(clap::Parser)]
#[command(after_help = "Examples:
  lucena uci
  lucena uci --weights classic --book default --hash 256")]
pub struct Args {
    #[command(flatten)]
    options: Options,
}

struct Session {
    engine: Engine,
    settings: Settings,
    game: Game,
    thinker: Thinker,
}

#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    Quit,
}

pub fn run(args: Args) -> Result<()> {
    let session = Session::new(Engine::new(&args.options)?, &args.options)?;
    session.serve(TextReader::open(Path::new("-"))?)
}

/// Whether the program was started as OpenBench does it, with a line of UCI in each argument.
pub fn is_in_arguments() -> bool {
    let starts_so =
        |line: &str| ["genfens ", "setoption ", "position ", "go "].iter().any(|word| line.starts_with(word));
    std::env::args_os().nth(1).is_some_and(|first| starts_so(&first.to_string_lossy()))
}

/// Obeys each argument to its end.
pub fn run_arguments() -> Result<()> {
    let Args { options } = clap::Parser::parse_from(["uci"]);
    let mut session = Session::new(Engine::new(&options)?, &options)?;
    for line in std::env::args_os().skip(1) {
        if session.obey(&line.to_string_lossy())? == Flow::Quit {
            break;
        }
        session.thinker.finish()?;
    }
    Ok(())
}

/// Takes over from the dialogue, whose first answer was `uci`.
pub fn take_over(engine: Engine, options: &Options, input: TextReader) -> Result<()> {
    let session = Session::new(engine, options)?;
    session.introduce()?;
    session.serve(input)
}

impl Session {
    fn new(engine: Engine, options: &Options) -> Result<Self> {
        let settings = Settings::new(options);
        Ok(Self { engine, settings, game: Game::default(), thinker: Thinker::start()? })
    }

    fn serve(mut self, mut input: TextReader) -> Result<()> {
        while let Some(line) = input.next_line()? {
            if self.obey(line)? == Flow::Quit {
                break;
            }
        }
        self.thinker.stop()
    }

    /// As the protocol asks, unknown words are passed over until one is a command.
    fn obey(&mut self, line: &str) -> Result<Flow> {
        let (mut word, mut rest) = first_word(line);
        let mut complained = false;
        while !word.is_empty() {
            if let Some(flow) = self.execute(&word.to_lowercase(), rest)? {
                return Ok(flow);
            }
            if !std::mem::replace(&mut complained, true) {
                info::say(format_args!("error: unknown command `{word}`"))?;
            }
            (word, rest) = first_word(rest);
        }
        Ok(Flow::Continue)
    }

    /// `None` if the word is no command.
    fn execute(&mut self, word: &str, rest: &str) -> Result<Option<Flow>> {
        let wants_json = rest.eq_ignore_ascii_case("json");
        let position = self.game.position();
        match word {
            "uci" => self.introduce()?,
            "isready" => {
                self.prepare().or_else(info::refuse)?;
                outln!("readyok")?;
            }
            "setoption" => self.set_option(rest).or_else(info::refuse)?,
            "ucinewgame" => self.engine.new_game(),
            "position" => self.set_position(rest)?,
            "go" if first_word(rest).0.eq_ignore_ascii_case("perft") => {
                self.in_turn(|session| session.perft(first_word(rest).1))?
            }
            "go" => self.go(rest)?,
            "d" => outln!("{}", info::display(position))?,
            "eval" => outln!(
                "{}",
                explain::table(position, &self.engine.weights(), self.engine.stage()).trim_end()
            )?,
            "bench" => self.in_turn(|_| {
                bench::measure(command::depth(rest, Some(bench::DEPTH), 1..=bench::MAX_DEPTH)?, 1)
            })?,
            "genfens" => self.in_turn(|session| {
                genfens::run(rest, session.settings.chess960, session.engine.spare_searcher())
            })?,
            "stop" => self.thinker.stop()?,
            "ponderhit" => self.thinker.ponderhit(),
            "quit" => return Ok(Some(Flow::Quit)),
            #[cfg(feature = "tune")]
            "spsa" => {
                crate::search::TUNABLES.iter().try_for_each(|number| outln!("{}", number.spsa_line()))?
            }
            "debug" | "register" => {}
            "reload" => self.engine.reload().map_or_else(info::refuse, info::say)?,
            "explain" => explain::Explainer::new(&self.game, &self.engine.weights(), self.engine.stage())
                .json(rest)
                .map_or_else(info::refuse, |answer| outln!("{answer}"))?,
            "book" if wants_json => outln!("{}", self.engine.book().probe_json(position))?,
            "dials" if wants_json => outln!("{}", weights_json::dials(&self.engine.weights()))?,
            "themes" if wants_json => outln!("{}", weights_json::themes(&self.engine.weights()))?,
            "terms" if wants_json => outln!("{}", weights_json::terms(&self.engine.weights()))?,
            "book" | "dials" | "themes" | "terms" => info::say(format_args!("error: write `{word} json`"))?,
            _ => return Ok(None),
        }
        Ok(Some(Flow::Continue))
    }

    fn introduce(&self) -> Result<()> {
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
        if self.thinker.is_idle() { self.engine.prepare() } else { Ok(()) }
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        let mut faults = Vec::new();
        if let Some(game) = command::position(text, self.settings.chess960, &mut faults) {
            self.game = game;
        }
        faults.into_iter().try_for_each(info::say)
    }

    fn go(&mut self, text: &str) -> Result<()> {
        let mut faults = Vec::new();
        let go = command::go(text, self.game.position(), &mut faults);
        faults.into_iter().try_for_each(info::say)?;

        let is_analysis = go.infinite || go.limits.mate.is_some() || !go.limits.root_moves.is_empty();
        let mut limits = if go.infinite { go.limits } else { self.engine.bounded(go.limits) };
        limits.multi_pv = self.settings.multi_pv;
        limits.overhead = Duration::from_millis(self.settings.overhead_ms);
        let task = self.engine.task(&self.game, limits, self.settings.own_book && !is_analysis);
        self.thinker.think(task, go.infinite, go.ponder, self.settings.show_wdl)
    }

    /// For the commands that testers pipe in: each waits for the searches before it, and runs to its end before
    /// more input is read.
    fn in_turn(&mut self, work: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        self.thinker.finish()?;
        work(self).or_else(info::refuse)
    }

    fn perft(&self, text: &str) -> Result<()> {
        let total = perft::divide(self.game.position(), command::depth(text, None, 0..=perft::MAX_DEPTH)?)?;
        outln!("\nNodes searched: {total}")
    }
}
