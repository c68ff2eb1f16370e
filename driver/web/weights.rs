//! The page's weights: a file with some changes. The engine applies them, and plays by the text that is downloaded.

use std::collections::BTreeMap;
use std::process::Command;

use lucena::support::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::{ApiError, ApiResult};
use super::json::RequestGame;
use super::upload::{self, TempFile};
use crate::players::locate::engine_path;

/// The shipped weights that a file can name as its base. The others are small files themselves.
const BASES: [&str; 2] = ["default", "classic"];
/// Safely below every system's limit on the length of a command line.
const MAX_ARGUMENT_BYTES: usize = 30_000;

#[derive(Clone, Default, Deserialize, PartialEq, Eq)]
pub struct Weights {
    pub text: String,
    /// By the keys of `lucena weights set`, such as `middle.king_safety`.
    pub dials: BTreeMap<String, Setting>,
}

#[derive(Clone, Deserialize, PartialEq, Eq)]
#[serde(untagged)]
pub enum Setting {
    Number(i32),
    Text(String),
}

impl Weights {
    pub fn to_toml(&self) -> ApiResult<String> {
        if self.dials.is_empty() {
            return Ok(self.text.clone());
        }
        let file = TempFile::with_text(&self.text)?;
        let changes = self.dials.iter().map(|(key, setting)| match setting {
            Setting::Number(number) => format!("{key}={number}"),
            Setting::Text(text) => format!("{key}={text}"),
        });
        let words: Vec<_> = [file.path()].into_iter().chain(changes).collect();
        run_engine(&["weights", "set", "--out", "-"], &words).map_err(|error| {
            let ApiError { status, message } = error.into();
            // The error is in the changes, so a line number would mean nothing to the user.
            let cause =
                message.split_once(", as it would be: line ").and_then(|(_, rest)| rest.split_once(": "));
            ApiError::new(
                status,
                cause.map_or(message.as_str(), |(_, cause)| cause).replace(&file.path(), upload::FILE_NAME),
            )
        })
    }
}

/// What one of the engine's commands prints. Its operands may come from a request, and are never taken for flags.
fn run_engine(command: &[&str], operands: &[String]) -> Result<String> {
    let size: usize = operands.iter().map(String::len).sum();
    if size > MAX_ARGUMENT_BYTES || operands.iter().any(|operand| operand.contains('\0')) {
        return Err(Error::input(format!(
            "the page's changes may be {MAX_ARGUMENT_BYTES} bytes of text at most"
        )));
    }
    let engine = engine_path()?;
    let output = Command::new(&engine).args(command).arg("--").args(operands).output();
    let output = output.map_err(|error| Error::run(format!("cannot run {}: {error}", engine.display())))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let cause = stderr.trim().trim_start_matches("error: ");
    match output.status.code() {
        Some(0) => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        Some(2) => Err(Error::input(cause)),
        _ => Err(Error::run(format!("{} failed ({}): {cause}", engine.display(), output.status))),
    }
}

#[derive(Deserialize)]
pub struct WeightsRequest {
    pub weights: Weights,
}

pub fn write(request: WeightsRequest) -> ApiResult {
    Ok(json!({ "text": request.weights.to_toml()? }))
}

#[derive(Deserialize)]
pub struct SquaresRequest {
    line: RequestGame,
    expression: String,
}

/// The squares that the expression of a term counts for each side.
pub fn squares(SquaresRequest { line: RequestGame(game), expression }: SquaresRequest) -> ApiResult {
    let text = run_engine(&["weights", "squares", "--json", "--fen", &game.position().fen()], &[expression])?;
    let found: Value = serde_json::from_str(&text).map_err(ApiError::engine_failed)?;
    Ok(json!({ "white": found["white_squares"], "black": found["black_squares"] }))
}

#[derive(Serialize)]
pub struct Preset {
    name: String,
    text: String,
}

/// The weights that the engine ships.
pub fn presets() -> Result<Vec<Preset>> {
    let preset = |(name, path): (&str, &str)| {
        let text = match BASES.contains(&name) {
            true => format!("base = \"{name}\"\n"),
            false => run_engine(&["files"], &[path.into()])?,
        };
        Ok(Preset { name: name.into(), text })
    };
    let listing = run_engine(&["files"], &[])?;
    let files =
        listing.lines().filter_map(|line| line.split_once(' ')).map(|(name, path)| (name, path.trim()));
    files.filter(|(_, path)| path.starts_with("weights/")).map(preset).collect()
}
