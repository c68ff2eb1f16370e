//! The UCI options: how each is advertised, and what setting it does.

use std::path::Path;

use lucena::support::{Error, Result, nearest};
use serde_json::{Value, json};

use crate::engine::Engine;
use crate::eval::Stage;
use crate::options::{MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, Options};
use crate::weights::{MAX_WEIGHT, Term, Weights};

/// No position has more legal moves.
const MAX_MULTI_PV: i64 = 256;
const DEFAULT_OVERHEAD_MS: i64 = 10;
const MAX_OVERHEAD_MS: i64 = 5_000;
/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

/// The options that belong to the protocol and not to the engine.
pub struct Settings {
    pub multi_pv: usize,
    pub overhead_ms: u64,
    pub chess960: bool,
    pub own_book: bool,
    declarations: Vec<Declaration>,
}

struct Declaration {
    name: String,
    kind: Kind,
}

/// An option's type with its default, and which option it is.
#[derive(Clone)]
enum Kind {
    Spin(Spin, i64, std::ops::RangeInclusive<i64>),
    Check(Check, bool),
    File(File, String),
    Button(fn(&mut Engine)),
}

#[derive(Clone, Copy)]
enum Spin {
    Hash,
    Threads,
    MultiPv,
    Overhead,
    Level,
    Seed,
    Dial(Stage, Term),
}

#[derive(Clone, Copy)]
enum Check {
    Ponder,
    Chess960,
    OwnBook,
}

#[derive(Clone, Copy)]
enum File {
    Book,
    Weights,
}

impl Settings {
    /// The command line gives the defaults. Naming a book there turns the book on.
    pub fn new(options: &Options, engine: &Engine) -> Self {
        let own_book = options.book.is_some();
        let file = |path: Option<&Path>| path.map_or(EMPTY.into(), |path| path.display().to_string());
        let seed = options.seed.map_or(-1, |seed| seed.min(i32::MAX as u64) as i64);
        let fixed = [
            ("Hash", Kind::Spin(Spin::Hash, options.hash.into(), 1..=MAX_HASH_MB.into())),
            ("Threads", Kind::Spin(Spin::Threads, options.threads.into(), 1..=MAX_THREADS.into())),
            ("MultiPV", Kind::Spin(Spin::MultiPv, 1, 1..=MAX_MULTI_PV)),
            ("Ponder", Kind::Check(Check::Ponder, false)),
            ("Move Overhead", Kind::Spin(Spin::Overhead, DEFAULT_OVERHEAD_MS, 0..=MAX_OVERHEAD_MS)),
            ("UCI_Chess960", Kind::Check(Check::Chess960, options.chess960)),
            ("Skill Level", Kind::Spin(Spin::Level, options.level.into(), 1..=MAX_LEVEL.into())),
            ("OwnBook", Kind::Check(Check::OwnBook, own_book)),
            ("BookFile", Kind::File(File::Book, file(options.book.as_deref()))),
            ("WeightsFile", Kind::File(File::Weights, file(options.weights.as_deref()))),
            ("Seed", Kind::Spin(Spin::Seed, seed, -1..=i32::MAX.into())),
            ("Clear Hash", Kind::Button(Engine::new_game)),
            ("Reset Dials", Kind::Button(Engine::reset_dials)),
        ];
        let mut declarations: Vec<_> =
            fixed.into_iter().map(|(name, kind)| Declaration { name: name.into(), kind }).collect();
        let weights = engine.weights();
        for stage in Stage::ALL {
            for dial in Term::dials() {
                let (default, most) = (weights.get(dial, stage).into(), i64::from(MAX_WEIGHT));
                let kind = Kind::Spin(Spin::Dial(stage, dial), default, -most..=most);
                declarations.push(Declaration { name: format!("{stage}.{}", dial.key()), kind });
            }
        }
        Self {
            multi_pv: 1,
            overhead_ms: DEFAULT_OVERHEAD_MS as u64,
            chess960: options.chess960,
            own_book,
            declarations,
        }
    }

    /// An `option` line for each.
    pub fn advertise(&self) -> String {
        let line = |Declaration { name, kind }: &Declaration| {
            let kind = match kind {
                Kind::Spin(_, default, range) => {
                    format!("spin default {default} min {} max {}", range.start(), range.end())
                }
                Kind::Check(_, default) => format!("check default {default}"),
                Kind::File(_, default) => format!("string default {default}"),
                Kind::Button(_) => "button".into(),
            };
            format!("option name {name} type {kind}\n")
        };
        self.declarations.iter().map(line).collect()
    }

    /// A value that is refused leaves the option as it was.
    pub fn set(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<()> {
        let Declaration { name, kind } = self.find(name)?;
        let refuse = |wanted: &str| Error::input(format!("{name} takes {wanted}, not `{value}`"));
        match kind.clone() {
            // Drivers derive seeds of 64 bits, which the range that GUIs are told cannot hold.
            Kind::Spin(Spin::Seed, ..) if value.parse::<u64>().is_ok() => engine.set_seed(value.parse().ok()),
            Kind::Spin(option, _, range) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let wanted = || refuse(&format!("a whole number from {} to {}", range.start(), range.end()));
                self.set_number(engine, option, number.ok_or_else(wanted)?);
            }
            Kind::Check(option, _) => {
                let on = value.to_lowercase().parse().map_err(|_| refuse("true or false"))?;
                match option {
                    // It only tells the GUI that `go ponder` is understood.
                    Check::Ponder => {}
                    Check::Chess960 => self.chess960 = on,
                    Check::OwnBook => self.own_book = on,
                }
            }
            Kind::File(option, _) => {
                let path =
                    Some(value.trim_matches('"')).filter(|path| !["", EMPTY].contains(path)).map(Path::new);
                match option {
                    File::Book => engine.load_book(path)?,
                    File::Weights => engine.load_weights(path)?,
                }
            }
            Kind::Button(press) => press(engine),
        }
        Ok(())
    }

    fn set_number(&mut self, engine: &mut Engine, option: Spin, number: i64) {
        match option {
            Spin::Hash => engine.set_hash(number as u32),
            Spin::Threads => engine.set_threads(number as usize),
            Spin::MultiPv => self.multi_pv = number as usize,
            Spin::Overhead => self.overhead_ms = number as u64,
            Spin::Level => engine.set_level(number as u8),
            Spin::Seed => engine.set_seed(number.try_into().ok()),
            Spin::Dial(stage, dial) => engine.set_dial(dial, stage, number as i32),
        }
    }

    fn find(&self, name: &str) -> Result<&Declaration> {
        let plain = name.to_lowercase().replace("centre", "center");
        self.declarations.iter().find(|known| known.name.eq_ignore_ascii_case(&plain)).ok_or_else(|| {
            let nearest = nearest(name, self.declarations.iter().map(|known| known.name.as_str()));
            Error::input(format!("unknown option `{name}`; did you mean `{}`?", nearest.unwrap_or_default()))
        })
    }
}

/// Each dial with what it counts and the values now in force.
pub fn dials_json(weights: &Weights) -> Value {
    let row = |dial: Term| {
        let mut row = json!({ "name": dial.key(), "title": dial.title(), "description": dial.help() });
        for stage in Stage::ALL {
            row[stage.name()] = weights.get(dial, stage).into();
        }
        row
    };
    Term::dials().map(row).collect()
}
