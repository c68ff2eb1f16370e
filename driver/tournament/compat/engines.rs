//! Translating `-engine` and `-each` into player specs.

use std::path::Path;

use lucena::support::{Error, Result, one_line};

use super::flags::Flag;
use super::options::CompatOptions;
use crate::players::{PlayerSpec, make_names_unique_with, split_words};
use crate::tournament::runner::adjudication::Convention;

const DEFAULT_TIMEOUT_MS: u64 = 60_000;

pub fn specs(options: &CompatOptions) -> Result<Vec<PlayerSpec>> {
    let specs = options.engines.iter().map(|engine| spec(engine, options));
    let mut specs = specs.collect::<Result<Vec<_>>>()?;
    make_names_unique_with('_', &mut specs);
    Ok(specs)
}

fn spec(engine: &Flag, options: &CompatOptions) -> Result<PlayerSpec> {
    // In both tools `-each` overrides `-engine`.
    let flags = || [engine].into_iter().chain(&options.each);
    let last =
        |wanted: &str| flags().flat_map(Flag::pairs).filter(|&(key, _)| key == wanted).last().map(|it| it.1);
    let error = |cause: &str| Error::input(engine.error(cause));
    let command = last("cmd").ok_or_else(|| error("it needs cmd=PROGRAM"));
    let mut words = Vec::new();
    for flag in flags() {
        words.extend(translate(flag).map_err(Error::input)?);
    }
    // cutechess-cli lets a command hold its arguments.
    let (command, folder) = (command?, Path::new(last("dir").unwrap_or("")));
    let is_split = options.tool == Convention::Cutechess && !folder.join(command).is_file();
    let parts =
        if is_split { split_words(command).map_err(|cause| error(&cause))? } else { vec![command.into()] };
    let start =
        parts.iter().enumerate().map(|(at, part)| format!("{}={part}", if at == 0 { "cmd" } else { "arg" }));
    let timeout = format!("timeout={}", options.timeout_ms.max(DEFAULT_TIMEOUT_MS) as f64 / 1000.0);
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
    spec.keeps_own_seed = true;
    spec.keeps_output = options.pgn.has_pv || !options.pgn.lines.is_empty();
    if let Some(control) = &mut spec.limits.control {
        // A control of `0+1` has been given its increment already.
        let is_bare =
            last("tc").and_then(|text| text.split_once('+')).is_some_and(|(time, _)| time.parse() == Ok(0.0));
        control.starts_with_increment = options.tool == Convention::Fastchess && !is_bare;
    }
    if last("name").is_none() {
        let own = match options.tool {
            Convention::Cutechess => spec.start()?.identity().name,
            _ => Path::new(command).file_stem().map(|stem| stem.to_string_lossy().into()),
        };
        spec.name = own.filter(|name| !name.is_empty()).map_or(spec.name, |name| one_line(&name));
    }
    Ok(spec)
}

/// A flag's settings in our syntax, except `cmd=` and `timemargin=`.
fn translate(flag: &Flag) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    for (word, pair) in flag.values.iter().zip(flag.pairs()) {
        match pair {
            ("cmd" | "timemargin", _) | ("nodes" | "depth" | "plies" | "st", "0") => {}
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
            | ("nodes" | "depth" | "plies", _) => words.push(word.clone()),
            (key, _) if key.starts_with("option.") => words.push(format!("{key}={}", pair.1)),
            _ => return Err(flag.unsupported_pair(pair)),
        }
    }
    Ok(words)
}
