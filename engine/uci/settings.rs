//! The UCI options: how each is advertised, and what setting it does.

use std::path::Path;

use lucena::endgame::MAX_PIECES;
use lucena::support::{Error, Result, nearest};

use super::info;
use crate::engine::Engine;
use crate::level::Strength;
use crate::options::{MAX_ELO, MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, MIN_ELO, Options};
use crate::weights::{MAX_PERCENT, MAX_WEIGHT, Percents, Stage, Term, Theme};

/// No position has more legal moves.
const MAX_MULTI_PV: i64 = 256;
const DEFAULT_ELO: u32 = 1500;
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
    pub show_wdl: bool,
    level: u8,
    elo: u32,
    /// Whether `elo` applies instead of `level`.
    limit_strength: bool,
    fixed_options: Vec<UciOption>,
}

#[derive(Clone)]
struct UciOption {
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
    Elo,
    SyzygyProbeLimit,
    Seed,
    Dial(Stage, Term),
    /// Whether it is for the engine's own side, and whether for the enemy's.
    Theme(Theme, [bool; 2]),
    #[cfg(feature = "tune")]
    Tunable(&'static crate::search::Tunable),
}

#[derive(Clone, Copy)]
enum Check {
    Ponder,
    Chess960,
    OwnBook,
    LimitStrength,
    ShowWdl,
    Syzygy50MoveRule,
}

#[derive(Clone, Copy)]
enum File {
    Book,
    Weights,
    Syzygy,
}

impl Settings {
    /// The command line gives the defaults. Naming a book there turns the book on.
    pub fn new(options: &Options) -> Self {
        let own_book = options.book.is_some();
        let file = |path: Option<&Path>| path.map_or(EMPTY.into(), |path| path.display().to_string());
        let seed = options.seed.map_or(-1, |seed| seed.min(i32::MAX as u64) as i64);
        let (elo, limit_strength) = (options.elo.unwrap_or(DEFAULT_ELO), options.elo.is_some());
        let fixed = [
            ("Hash", Kind::Spin(Spin::Hash, options.hash.into(), 1..=MAX_HASH_MB.into())),
            ("Threads", Kind::Spin(Spin::Threads, options.threads.into(), 1..=MAX_THREADS.into())),
            ("MultiPV", Kind::Spin(Spin::MultiPv, 1, 1..=MAX_MULTI_PV)),
            ("Ponder", Kind::Check(Check::Ponder, false)),
            ("Move Overhead", Kind::Spin(Spin::Overhead, DEFAULT_OVERHEAD_MS, 0..=MAX_OVERHEAD_MS)),
            ("UCI_Chess960", Kind::Check(Check::Chess960, options.chess960)),
            ("Skill Level", Kind::Spin(Spin::Level, options.level.into(), 1..=MAX_LEVEL.into())),
            ("UCI_LimitStrength", Kind::Check(Check::LimitStrength, limit_strength)),
            ("UCI_Elo", Kind::Spin(Spin::Elo, elo.into(), MIN_ELO.into()..=MAX_ELO.into())),
            ("UCI_ShowWDL", Kind::Check(Check::ShowWdl, false)),
            ("SyzygyPath", Kind::File(File::Syzygy, file(options.syzygy.as_ref().map(Path::new)))),
            (
                "SyzygyProbeLimit",
                Kind::Spin(Spin::SyzygyProbeLimit, MAX_PIECES as i64, 0..=MAX_PIECES as i64),
            ),
            ("Syzygy50MoveRule", Kind::Check(Check::Syzygy50MoveRule, true)),
            ("OwnBook", Kind::Check(Check::OwnBook, own_book)),
            ("BookFile", Kind::File(File::Book, file(options.book.as_deref()))),
            ("WeightsFile", Kind::File(File::Weights, file(options.weights.as_deref()))),
            ("Seed", Kind::Spin(Spin::Seed, seed, -1..=i32::MAX.into())),
            ("Clear Hash", Kind::Button(Engine::new_game)),
            ("Reset Dials", Kind::Button(Engine::reset_dials)),
        ];
        let fixed_options = fixed.into_iter().map(|(name, kind)| UciOption { name: name.into(), kind });
        #[cfg(feature = "tune")]
        let fixed_options = fixed_options.chain(crate::search::TUNABLES.iter().map(|&tunable| {
            let range = i64::from(*tunable.range.start())..=i64::from(*tunable.range.end());
            UciOption {
                name: tunable.name.into(),
                kind: Kind::Spin(Spin::Tunable(tunable), tunable.get().into(), range),
            }
        }));
        Self {
            multi_pv: 1,
            overhead_ms: DEFAULT_OVERHEAD_MS as u64,
            chess960: options.chess960,
            own_book,
            show_wdl: false,
            level: options.level,
            elo,
            limit_strength,
            fixed_options: fixed_options.collect(),
        }
    }

    /// An `option` line for each.
    pub fn advertise(&self, engine: &Engine) -> String {
        let line = |UciOption { name, kind }: &UciOption| {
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
        self.all(engine).iter().map(line).collect()
    }

    /// An invalid value leaves the option as it was.
    pub fn set(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<()> {
        let UciOption { name, kind } = self.find(engine, name)?;
        let invalid = |wanted: &str| Error::input(format!("{name} takes {wanted}, not `{value}`"));
        match kind {
            // Drivers derive seeds of 64 bits, which the range that GUIs are told cannot hold.
            Kind::Spin(Spin::Seed, ..) if value.parse::<u64>().is_ok() => engine.set_seed(value.parse().ok()),
            Kind::Spin(option, _, range) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let wanted = || invalid(&format!("a whole number from {} to {}", range.start(), range.end()));
                self.set_number(engine, option, number.ok_or_else(wanted)?);
            }
            Kind::Check(option, _) => {
                let on = value.to_lowercase().parse().map_err(|_| invalid("true or false"))?;
                match option {
                    // It only tells the GUI that `go ponder` is understood.
                    Check::Ponder => {}
                    Check::Chess960 => self.chess960 = on,
                    Check::OwnBook => self.own_book = on,
                    Check::LimitStrength => self.limit_strength = on,
                    Check::ShowWdl => self.show_wdl = on,
                    Check::Syzygy50MoveRule => {
                        engine.change_tablebases(|tablebases| tablebases.fifty_move_rule = on)
                    }
                }
            }
            Kind::File(option, _) => {
                let path =
                    Some(value.trim_matches('"')).filter(|path| !["", EMPTY].contains(path)).map(Path::new);
                match option {
                    File::Book => engine.load_book(path)?,
                    File::Weights => engine.load_weights(path)?,
                    File::Syzygy => open_syzygy(engine, path.unwrap_or(Path::new("")))?,
                }
            }
            Kind::Button(press) => press(engine),
        }
        engine.set_strength(if self.limit_strength {
            Strength::of_elo(self.elo)
        } else {
            Strength::of_level(self.level)
        });
        Ok(())
    }

    fn set_number(&mut self, engine: &mut Engine, option: Spin, number: i64) {
        match option {
            Spin::Hash => engine.set_hash(number as u32),
            Spin::Threads => engine.set_threads(number as usize),
            Spin::MultiPv => self.multi_pv = number as usize,
            Spin::Overhead => self.overhead_ms = number as u64,
            Spin::Level => self.level = number as u8,
            Spin::Elo => self.elo = number as u32,
            Spin::SyzygyProbeLimit => {
                engine.change_tablebases(|tablebases| tablebases.probe_limit = number as usize)
            }
            Spin::Seed => engine.set_seed(number.try_into().ok()),
            Spin::Theme(theme, [own, enemy]) => {
                engine.set_theme(theme, own.then_some(number as i32), enemy.then_some(number as i32))
            }
            Spin::Dial(stage, dial) => engine.set_dial(dial, stage, number as i32),
            #[cfg(feature = "tune")]
            Spin::Tunable(tunable) => tunable.set(number as i32),
        }
    }

    /// The fixed options and those of the loaded weights, which may define custom terms.
    fn all(&self, engine: &Engine) -> Vec<UciOption> {
        let (mut all, weights) = (self.fixed_options.clone(), engine.weights());
        let mut spin = |name, option, default: i32, min: i32, max: i32| {
            all.push(UciOption { name, kind: Kind::Spin(option, default.into(), min.into()..=max.into()) });
        };
        for theme in Theme::ALL {
            let Percents { own, enemy } = weights.percents(theme);
            for (suffix, sides, default) in
                [("", [true, true], own), (".own", [true, false], own), (".enemy", [false, true], enemy)]
            {
                let name = format!("theme.{}{suffix}", theme.key());
                spin(name, Spin::Theme(theme, sides), default, 0, MAX_PERCENT);
            }
        }
        for stage in Stage::ALL {
            for dial in Term::dials().chain(weights.custom_terms()) {
                let name = format!("{stage}.{}", dial.key());
                spin(name, Spin::Dial(stage, dial), weights.get(dial, stage), -MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        all
    }

    fn find(&self, engine: &Engine, name: &str) -> Result<UciOption> {
        let (all, plain) = (self.all(engine), name.to_lowercase().replace("centre", "center"));
        all.iter().find(|known| known.name.eq_ignore_ascii_case(&plain)).cloned().ok_or_else(|| {
            let nearest = nearest(name, all.iter().map(|known| known.name.as_str()));
            Error::input(format!("unknown option `{name}`; did you mean `{}`?", nearest.unwrap_or_default()))
        })
    }
}

/// A folder that is missing is no error: bots and GUIs name one by default.
fn open_syzygy(engine: &mut Engine, folders: &Path) -> Result<()> {
    let syzygy = engine.open_syzygy(folders.as_os_str());
    syzygy.take_warnings().iter().try_for_each(|warning| info::string(format_args!("warning: {warning}")))?;
    match (syzygy.file_counts(), syzygy.max_pieces()) {
        ((0, 0), _) => Ok(()),
        ((wdl, dtz), pieces) => info::string(format_args!(
            "found {wdl} WDL and {dtz} DTZ Syzygy files, for up to {pieces} pieces"
        )),
    }
}
