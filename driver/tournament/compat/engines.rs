//! Translating `-engine` and `-each` into player specs.

use std::path::{self, Path};

use lucena::support::{Error, Result, one_line};

use super::engines_json;
use super::flags::Flag;
use super::options::CompatOptions;
use super::tool::Tool;
use crate::players::{Conduct, PlayerSpec, make_names_unique_with, split_words};

const DEFAULT_TIMEOUT_MS: u64 = 60_000;

/// The players, and the names of those that have `trust`.
pub fn specs(options: &CompatOptions) -> Result<(Vec<PlayerSpec>, Vec<String>)> {
    let (mut specs, mut are_trusted) = (Vec::new(), Vec::new());
    for engine in &options.engines {
        // In both tools `-each` overrides `-engine`.
        let flags = [engine]
            .into_iter()
            .chain(&options.each)
            .map(engines_json::expand)
            .collect::<Result<Vec<_>>>()?;
        let (spec, is_trusted) = (spec(&flags, options)?, has_switch(&flags, "trust"));
        if is_trusted && !spec.speaks_uci() {
            return Err(Error::input(
                engine.error("`trust` is not supported for xboard, whose claims we always check"),
            ));
        }
        specs.push(spec);
        are_trusted.push(is_trusted);
    }
    make_names_unique_with('_', &mut specs);
    let trusted = specs.iter().zip(are_trusted).filter(|&(_, is_trusted)| is_trusted);
    let trusted = trusted.map(|(spec, _)| spec.name.clone()).collect();
    Ok((specs, trusted))
}

fn has_switch(flags: &[Flag], wanted: &str) -> bool {
    flags.iter().flat_map(Flag::pairs).any(|(key, _)| key == wanted)
}

/// `flags` are an `-engine`, and then every `-each`.
fn spec(flags: &[Flag], options: &CompatOptions) -> Result<PlayerSpec> {
    let (engine, is_fastchess) = (&flags[0], options.tool == Tool::Fastchess);
    let last = |wanted: &str| {
        flags.iter().flat_map(Flag::pairs).filter(|&(key, _)| key == wanted).last().map(|it| it.1)
    };
    let error = |cause: &str| Error::input(engine.error(cause));
    let command = last("cmd").ok_or_else(|| error("it needs cmd=PROGRAM"));
    let mut words = Vec::new();
    for flag in flags {
        words.extend(translate(flag).map_err(Error::input)?);
    }
    // fastchess sets Threads before the other options, and cutechess-cli sets them in the order of their names.
    words.sort_by_cached_key(|word| {
        let name = word.strip_prefix("option.").and_then(|option| option.split('=').next())?;
        Some(if is_fastchess { (name != "Threads").to_string() } else { name.into() })
    });
    // The tool opens the book itself, so it is not in `dir=`.
    if let Some(book) = last("book").filter(|book| last("dir").is_some() && Path::new(book).is_file()) {
        words.extend(path::absolute(book).map(|book| format!("book={}", book.display())));
    }
    // cutechess-cli lets a command hold its arguments.
    let (command, folder) = (command?, Path::new(last("dir").unwrap_or("")));
    let is_split = !is_fastchess && !folder.join(command).is_file();
    let parts =
        if is_split { split_words(command).map_err(|cause| error(&cause))? } else { vec![command.into()] };
    let start =
        parts.iter().enumerate().map(|(at, part)| format!("{}={part}", if at == 0 { "cmd" } else { "arg" }));
    let scale: f64 = engine.parse(last("tscale").unwrap_or("1")).map_err(Error::input)?;
    let timeout = format!("timeout={}", scale * options.timeout_ms.max(DEFAULT_TIMEOUT_MS) as f64 / 1000.0);
    // Both tools truncate times to whole milliseconds before checking the clock.
    let margin: u32 = engine.parse(last("timemargin").unwrap_or("0")).map_err(Error::input)?;
    words.push(format!("timemargin={}", margin.saturating_add(1)));
    let is_clock = |word: &String| word.starts_with("tc=") && word != "tc=inf";
    if words.iter().any(is_clock) && words.iter().any(|word| word.starts_with("st=")) {
        return Err(error("tc= and st= cannot go together"));
    }
    let mut spec = PlayerSpec::from_words(&start.chain(words).collect::<Vec<_>>(), &[timeout])?;
    if spec.limits.is_empty() {
        return Err(error(&format!("{} needs a limit: tc=, st=, nodes= or depth=", spec.name)));
    }
    spec.conduct = Conduct {
        keeps_output: options.pgn.has_pv || !options.pgn.lines.is_empty(),
        keeps_own_seed: true,
        withholds_bad_options: true,
        refuses_buttons: !is_fastchess,
        repeats_options: is_fastchess,
        always_sets_ponder: !is_fastchess,
        debugs: has_switch(flags, "debug"),
        checks_every_mate: options.rules.checks_mate_pvs,
    };
    if let Some(control) = &mut spec.limits.control {
        // A control of `0+1` has been given its increment already.
        let is_bare =
            last("tc").and_then(|text| text.split_once('+')).is_some_and(|(time, _)| time.parse() == Ok(0.0));
        control.starts_with_increment = !is_bare;
    }
    if last("name").is_none() {
        let own = match options.tool {
            Tool::Cutechess => spec.start()?.identity().name,
            _ => Path::new(command).file_stem().map(|stem| stem.to_string_lossy().into()),
        };
        spec.name = own.filter(|name| !name.is_empty()).map_or(spec.name, |name| one_line(&name));
    }
    Ok(spec)
}

/// A flag's settings in our syntax, except those that [`spec`] reads itself.
fn translate(flag: &Flag) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    for (word, pair) in flag.values.iter().zip(flag.pairs()) {
        match pair {
            ("cmd" | "timemargin" | "tscale" | "trust" | "debug", _)
            | ("nodes" | "depth" | "plies" | "st", "0") => {}
            ("args", line) => {
                words.extend(split_words(line)?.iter().map(|argument| format!("arg={argument}")))
            }
            ("tc", "infinite" | "inf" | "0" | "0+0") => words.push("tc=inf".into()),
            ("tc", control) if !control.starts_with("hg") => {
                let control = control.trim_start_matches("infinite/").trim_start_matches("inf/");
                words.push(format!("tc={}", control.replace('s', "")));
            }
            ("st", time) => words.push(format!("st={}", time.trim_end_matches('s'))),
            ("proto", "uci" | "xboard")
            | ("name" | "dir" | "arg" | "initstr" | "restart" | "ponder" | "whitepov", _)
            | ("nodes" | "depth" | "plies" | "book" | "bookdepth" | "stderr", _) => words.push(word.clone()),
            (key, _) if key.starts_with("option.") => words.push(format!("{key}={}", pair.1)),
            _ => return Err(flag.unsupported_pair(pair)),
        }
    }
    Ok(words)
}
