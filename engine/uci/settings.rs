//! The UCI options: how each is advertised, and what setting it does.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use lucena::endgame::MAX_PIECES;
use lucena::levels::{DEFAULT_ELO, MAX_ELO, MAX_LEVEL, MIN_ELO};
use lucena::support::{Error, Result, nearest};

use super::info;
use crate::engine::Engine;
use crate::level::Strength;
use crate::options::{EngineOptions, MAX_HASH_MB, MAX_THREADS};
use crate::weights::{MAX_PERCENT, MAX_WEIGHT, Percents, Stage, Term, Theme, suggest};

/// No position has more legal moves.
const MAX_MULTI_PV: i64 = 256;
const DEFAULT_OVERHEAD_MS: i64 = 10;
const MAX_OVERHEAD_MS: i64 = 5_000;
const MAX_NODES_PER_MS: i64 = 100_000;
/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

/// The options that belong to the protocol and not to the engine.
pub struct Settings {
    pub multi_pv: usize,
    pub overhead_ms: u64,
    pub nodes_per_ms: Option<NonZeroU64>,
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
    option_type: OptionType,
}

type SetNumber = dyn Fn(&mut Settings, &mut Engine, i64);
type SetFlag = fn(&mut Settings, &mut Engine, bool);
/// `None` is the empty string.
type SetPath = fn(&mut Engine, Option<&Path>) -> Result<()>;

/// An option's type, with its default and what setting it does.
#[derive(Clone)]
enum OptionType {
    Spin(i64, RangeInclusive<i64>, Rc<SetNumber>),
    Check(bool, SetFlag),
    Path(String, SetPath),
    Button(fn(&mut Engine)),
}

fn spin<T: Into<i64>>(
    name: &str,
    default: T,
    range: RangeInclusive<T>,
    set: impl Fn(&mut Settings, &mut Engine, i64) + 'static,
) -> UciOption {
    let (min, max) = range.into_inner();
    let option_type = OptionType::Spin(default.into(), min.into()..=max.into(), Rc::new(set));
    UciOption { name: name.into(), option_type }
}

fn fixed_options(options: &EngineOptions) -> Vec<UciOption> {
    let option = |name: &str, option_type| UciOption { name: name.into(), option_type };
    let check = |name, default, set: SetFlag| option(name, OptionType::Check(default, set));
    let path = |name, default: Option<&Path>, set: SetPath| {
        option(name, OptionType::Path(default.map_or(EMPTY.into(), |path| path.display().to_string()), set))
    };
    let seed = options.seed.map_or(-1, |seed| seed.try_into().unwrap_or(i32::MAX));
    let elo = options.elo.unwrap_or(DEFAULT_ELO);
    vec![
        spin("Hash", options.hash, 1..=MAX_HASH_MB, |_, engine, megabytes| engine.set_hash(megabytes as u32)),
        spin("Threads", options.threads, 1..=MAX_THREADS, |_, engine, n| engine.set_threads(n as usize)),
        spin("MultiPV", 1, 1..=MAX_MULTI_PV, |settings, _, lines| settings.multi_pv = lines as usize),
        // It only tells the GUI that `go ponder` is understood.
        check("Ponder", false, |_, _, _| {}),
        spin("Move Overhead", DEFAULT_OVERHEAD_MS, 0..=MAX_OVERHEAD_MS, |settings, _, milliseconds| {
            settings.overhead_ms = milliseconds as u64;
        }),
        spin("nodestime", 0, 0..=MAX_NODES_PER_MS, |settings, _, nodes| {
            settings.nodes_per_ms = NonZeroU64::new(nodes as u64);
        }),
        check("UCI_Chess960", options.chess960, |settings, _, on| settings.chess960 = on),
        spin("Skill Level", options.level, 1..=MAX_LEVEL, |settings, _, level| settings.level = level as u8),
        check("UCI_LimitStrength", options.elo.is_some(), |settings, _, on| settings.limit_strength = on),
        spin("UCI_Elo", elo, MIN_ELO..=MAX_ELO, |settings, _, elo| settings.elo = elo as u32),
        check("UCI_ShowWDL", false, |settings, _, on| settings.show_wdl = on),
        path("SyzygyPath", options.syzygy.as_ref().map(Path::new), open_syzygy),
        spin("SyzygyProbeLimit", MAX_PIECES as i64, 0..=MAX_PIECES as i64, |_, engine, pieces| {
            engine.change_tablebases(|tablebases| tablebases.probe_limit = pieces as usize);
        }),
        check("Syzygy50MoveRule", true, |_, engine, on| {
            engine.change_tablebases(|tablebases| tablebases.fifty_move_rule = on);
        }),
        check("OwnBook", options.book.is_some(), |settings, _, on| settings.own_book = on),
        path("BookFile", options.book.as_deref(), |engine, file| warn(engine.load_book(file)?)),
        path("WeightsFile", options.weights.as_deref(), |engine, file| warn(engine.load_weights(file)?)),
        path("IdeasFile", options.ideas.as_deref(), Engine::load_ideas),
        path("HumanFile", options.human.as_deref(), Engine::load_human),
        spin("Seed", seed, -1..=i32::MAX, |_, engine, seed| engine.set_seed(seed.try_into().ok())),
        option("Clear Hash", OptionType::Button(Engine::new_game)),
        option("Reset Dials", OptionType::Button(Engine::reset_dials)),
    ]
}

impl Settings {
    /// The command line gives the defaults. Naming a book there turns the book on.
    pub fn new(options: &EngineOptions) -> Self {
        let fixed_options = fixed_options(options).into_iter();
        #[cfg(feature = "tune")]
        let fixed_options = fixed_options.chain(crate::search::TUNABLES.iter().map(|&tunable| {
            spin(tunable.name, tunable.get(), tunable.range.clone(), |_, _, value| tunable.set(value as i32))
        }));
        Self {
            multi_pv: 1,
            overhead_ms: DEFAULT_OVERHEAD_MS as u64,
            nodes_per_ms: None,
            chess960: options.chess960,
            own_book: options.book.is_some(),
            show_wdl: false,
            level: options.level,
            elo: options.elo.unwrap_or(DEFAULT_ELO),
            limit_strength: options.elo.is_some(),
            fixed_options: fixed_options.collect(),
        }
    }

    /// An `option` line for each.
    pub fn advertise(&self, engine: &Engine) -> String {
        let line = |UciOption { name, option_type }: &UciOption| {
            let description = match option_type {
                OptionType::Spin(default, range, _) => {
                    format!("spin default {default} min {} max {}", range.start(), range.end())
                }
                OptionType::Check(default, _) => format!("check default {default}"),
                OptionType::Path(default, _) => format!("string default {default}"),
                OptionType::Button(_) => "button".into(),
            };
            format!("option name {name} type {description}\n")
        };
        self.all(engine).iter().map(line).collect()
    }

    /// An invalid value leaves the option as it was.
    pub fn set(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<()> {
        let UciOption { name, option_type } = self.find(engine, name)?;
        let invalid = |wanted: &str| Error::input(format!("{name} takes {wanted}, not `{value}`"));
        match option_type {
            // Drivers derive seeds of 64 bits, which the range that GUIs are told cannot hold.
            _ if name == "Seed" && value.parse::<u64>().is_ok() => engine.set_seed(value.parse().ok()),
            OptionType::Spin(_, range, set) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let wanted = || invalid(&format!("a whole number from {} to {}", range.start(), range.end()));
                set(self, engine, number.ok_or_else(wanted)?);
            }
            OptionType::Check(_, set) => {
                set(self, engine, value.to_lowercase().parse().map_err(|_| invalid("true or false"))?);
            }
            OptionType::Path(_, set) => {
                let path = Some(value.trim_matches('"')).filter(|path| !["", EMPTY].contains(path));
                set(engine, path.map(Path::new))?;
            }
            OptionType::Button(press) => press(engine),
        }
        engine.set_strength(if self.limit_strength {
            Strength::of_elo(self.elo)
        } else {
            Strength::of_level(self.level)
        });
        Ok(())
    }

    /// The fixed options and those of the loaded weights, which may define custom terms.
    fn all(&self, engine: &Engine) -> Vec<UciOption> {
        let (mut all, weights) = (self.fixed_options.clone(), engine.weights());
        for theme in Theme::ALL {
            let Percents { own, enemy } = weights.percents(theme);
            for (suffix, sets_own, sets_enemy) in
                [("", true, true), (".own", true, false), (".enemy", false, true)]
            {
                let name = format!("theme.{}{suffix}", theme.key());
                let default = if sets_own { own } else { enemy };
                all.push(spin(&name, default, 0..=MAX_PERCENT, move |_, engine, percent| {
                    let percent = percent as i32;
                    engine.set_theme(theme, sets_own.then_some(percent), sets_enemy.then_some(percent));
                }));
            }
        }
        for stage in Stage::ALL {
            for dial in Term::dials().chain(weights.custom_terms()) {
                let (name, default) = (format!("{stage}.{}", dial.key()), weights.get(dial, stage));
                all.push(spin(&name, default, -MAX_WEIGHT..=MAX_WEIGHT, move |_, engine, weight| {
                    engine.set_dial(dial, stage, weight as i32);
                }));
            }
        }
        all
    }

    fn find(&self, engine: &Engine, name: &str) -> Result<UciOption> {
        let (all, plain) = (self.all(engine), name.to_lowercase().replace("centre", "center"));
        all.iter().find(|known| known.name.eq_ignore_ascii_case(&plain)).cloned().ok_or_else(|| {
            let nearest =
                nearest(&with_known_key(engine, &plain), all.iter().map(|known| known.name.as_str()));
            Error::input(format!("unknown option `{name}`; did you mean `{}`?", nearest.unwrap_or_default()))
        })
    }
}

/// An option's name with the key that was probably meant, as `middle.has_castled` for `middle.castling`.
fn with_known_key(engine: &Engine, name: &str) -> String {
    let mut words: Vec<&str> = name.split('.').collect();
    if let [section, key, ..] = &mut words[..] {
        let dials: Vec<Term> = Term::dials().chain(engine.weights().custom_terms()).collect();
        *key = if section.starts_with("theme") { suggest::theme(key) } else { suggest::weight(&dials, key) };
    }
    words.join(".")
}

fn warn(warnings: Vec<String>) -> Result<()> {
    warnings.iter().try_for_each(|warning| info::string(format_args!("warning: {warning}")))
}

/// A folder that is missing is no error: bots and GUIs name one by default.
fn open_syzygy(engine: &mut Engine, folders: Option<&Path>) -> Result<()> {
    let syzygy = engine.open_syzygy(folders.map(Path::as_os_str).unwrap_or_default());
    syzygy.take_warnings().iter().try_for_each(|warning| info::string(format_args!("warning: {warning}")))?;
    match (syzygy.file_counts(), syzygy.max_pieces()) {
        ((0, 0), _) => Ok(()),
        ((wdl, dtz), pieces) => info::string(format_args!(
            "found {wdl} WDL and {dtz} DTZ Syzygy files, for up to {pieces} pieces"
        )),
    }
}
