//! The page's weights: a file with some dials turned. Engines play by the very text that is downloaded.

use std::collections::BTreeMap;
use std::process::Command;

use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use toml::{Table, Value};

use super::http::Refusal;
use super::routes::Answer;
use crate::players::engine_path;

const STAGES: [&str; 3] = ["opening", "middle", "end"];
/// The shipped weights that a file can name as its base. The others are small files themselves.
const BASES: [&str; 2] = ["default", "classic"];

#[derive(Clone, Default, Deserialize, PartialEq, Eq)]
pub struct Weights {
    pub text: String,
    /// By names such as `middle.king_safety`.
    pub dials: BTreeMap<String, i32>,
}

impl Weights {
    pub fn to_toml(&self) -> Result<String, Refusal> {
        if self.dials.is_empty() {
            return Ok(self.text.clone());
        }
        let file: Table = plain_punctuation(&self.text).parse().map_err(Refusal::input)?;
        let mut file = with_plain_keys(file);
        let mut stages = STAGES.map(|stage| match file.remove(stage) {
            Some(Value::Table(terms)) => with_plain_keys(terms),
            _ => Table::new(),
        });
        for (name, &value) in &self.dials {
            let (stage, dial) = name.split_once('.').unwrap_or_default();
            let stage = STAGES.iter().position(|known| *known == stage);
            let stage = stage.ok_or_else(|| Refusal::input(format!("`{name:.40}` names no dial")))?;
            stages[stage].insert(dial.into(), value.into());
        }
        let sections = STAGES.iter().zip(stages).filter(|(_, terms)| !terms.is_empty());
        Ok(sections.fold(file.to_string(), |text, (stage, terms)| format!("{text}\n[{stage}]\n{terms}")))
    }
}

/// Spells keys as the dials do, so that a turned dial replaces the file's own value.
fn with_plain_keys(table: Table) -> Table {
    table.into_iter().map(|(key, value)| (key.to_lowercase().replace("centre", "center"), value)).collect()
}

#[derive(Deserialize)]
pub struct Request {
    pub weights: Weights,
}

pub fn write(request: Request) -> Answer {
    Ok(json!({ "text": request.weights.to_toml()? }))
}

#[derive(Serialize)]
pub struct Preset {
    name: String,
    text: String,
}

/// The weights that the engine ships.
pub fn presets() -> Result<Vec<Preset>> {
    let preset = |(name, path): (&str, &str)| {
        let text = if BASES.contains(&name) { format!("base = \"{name}\"\n") } else { shipped(&[path])? };
        Ok(Preset { name: name.into(), text })
    };
    let listing = shipped(&[])?;
    let files =
        listing.lines().filter_map(|line| line.split_once(' ')).map(|(name, path)| (name, path.trim()));
    files.filter(|(_, path)| path.starts_with("weights/")).map(preset).collect()
}

fn shipped(arguments: &[&str]) -> Result<String> {
    let engine = engine_path()?;
    let failure =
        |cause: String| Error::run(format!("{} does not list its files: {cause}", engine.display()));
    let output = Command::new(&engine)
        .arg("files")
        .args(arguments)
        .output()
        .map_err(|error| failure(error.to_string()))?;
    if !output.status.success() {
        return Err(failure(String::from_utf8_lossy(&output.stderr).trim().into()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_dial_replaces_the_files_value_however_it_is_spelt() {
        let text = "Base = “classic”\n[END]\nKing_Centre = −5\nfork = 1\n".into();
        let dials = [("end.king_center".into(), 40), ("opening.fork".into(), -2)].into();
        let expected = "base = \"classic\"\n\n[opening]\nfork = -2\n\n[end]\nfork = 1\nking_center = 40\n";
        assert_eq!(Weights { text, dials }.to_toml().unwrap(), expected);
    }
}
