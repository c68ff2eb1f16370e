//! `conf=`: the engines that Cute Chess keeps in `engines.json`.

use std::env;
use std::path::PathBuf;

use lucena::support::text::read_text;
use lucena::support::{Error, Result, excerpt, nearest};
use serde::Deserialize;
use serde_json::Value;

use super::flags::Flag;

const FILE: &str = "engines.json";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ConfiguredEngine {
    pub name: String,
    command: String,
    working_directory: String,
    stderr_file: String,
    protocol: String,
    restart: String,
    init_strings: Vec<String>,
    timeout_scale_factor: Option<f64>,
    validate_claims: Option<bool>,
    whitepov: bool,
    ponder: bool,
    debug: bool,
    options: Vec<ConfiguredOption>,
}

#[derive(Deserialize)]
struct ConfiguredOption {
    name: String,
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default)]
    value: Value,
}

/// The file of the current folder, or else the one that the Cute Chess GUI writes.
pub fn path() -> PathBuf {
    let settings = match env::var_os(if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" }) {
        Some(folder) if !folder.is_empty() => Some(PathBuf::from(folder)),
        _ => env::home_dir().map(|home| home.join(".config")),
    };
    let shared = settings.map(|folder| folder.join("cutechess").join(FILE));
    shared.filter(|shared| shared.exists() && !PathBuf::from(FILE).exists()).unwrap_or(FILE.into())
}

pub fn read() -> Result<Vec<ConfiguredEngine>> {
    let path = path();
    serde_json::from_str(&read_text(&path)?).map_err(|error| super::json_error(&path, &error))
}

/// The flag, with that engine's settings in the place of each `conf=NAME`.
pub fn expand(flag: &Flag) -> Result<Flag> {
    let mut values = Vec::new();
    for word in &flag.values {
        let Some(name) = word.strip_prefix("conf=") else {
            values.push(word.clone());
            continue;
        };
        let engines = read()?;
        let engine = engines.iter().find(|engine| engine.name == name).ok_or_else(|| {
            let advice = nearest(name, engines.iter().map(|engine| engine.name.as_str()));
            let advice = advice.map_or(String::new(), |name| format!("; did you mean `{}`?", excerpt(name)));
            Error::input(format!("{}: it has no engine `{}`{advice}", path().display(), excerpt(name)))
        })?;
        values.extend(engine.words());
    }
    Ok(Flag { name: flag.name.clone(), values })
}

impl ConfiguredEngine {
    fn words(&self) -> Vec<String> {
        let texts = [
            ("name", &self.name),
            ("cmd", &self.command),
            ("dir", &self.working_directory),
            ("stderr", &self.stderr_file),
            ("proto", &self.protocol),
            ("restart", &self.restart),
        ];
        let texts = texts.into_iter().chain(self.init_strings.iter().map(|line| ("initstr", line)));
        let mut words: Vec<_> = texts.map(|(key, value)| format!("{key}={value}")).collect();
        words.extend(self.timeout_scale_factor.map(|scale| format!("tscale={scale}")));
        for ConfiguredOption { name, value, .. } in
            self.options.iter().filter(|option| option.kind != "button")
        {
            words.push(format!(
                "option.{name}={}",
                value.as_str().map_or_else(|| value.to_string(), String::from)
            ));
        }
        words.retain(|word| word.split_once('=').is_some_and(|(_, value)| !value.is_empty()));
        let is_trusted = self.validate_claims == Some(false);
        let switches = [
            ("whitepov", self.whitepov),
            ("ponder", self.ponder),
            ("debug", self.debug),
            ("trust", is_trusted),
        ];
        words.extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(word, _)| word.into()));
        words
    }
}
