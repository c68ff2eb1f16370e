//! The page's weights: a file with some changes. The engine applies them, and plays by the text that is downloaded.

use std::collections::BTreeMap;

use lucena::support::Result;
use serde::Deserialize;
use serde_json::json;

use super::error::ApiResult;
use super::json::RequestGame;
use crate::analysis::{Analyst, ShippedWeights};

/// The shipped weights that a file can name as its base. The others are small files themselves.
const BASES: [&str; 2] = ["default", "classic"];

#[derive(Clone, Default, Deserialize, PartialEq, Eq)]
pub struct PageWeights {
    pub text: String,
    /// By the keys of `lucena weights set`, such as `middle.king_safety`.
    pub dials: BTreeMap<String, DialValue>,
}

#[derive(Clone, Deserialize, PartialEq, Eq)]
#[serde(untagged)]
pub enum DialValue {
    Number(i32),
    Text(String),
}

impl PageWeights {
    /// Only the engine can apply changes. Without one at hand, this starts one.
    pub fn to_toml(&self, lucena: Option<&mut Analyst>) -> Result<String> {
        let changes = self.dials.iter().map(|(key, setting)| match setting {
            DialValue::Number(number) => (key.as_str(), number.to_string()),
            DialValue::Text(text) => (key.as_str(), text.clone()),
        });
        let changes: Vec<_> = changes.collect();
        match lucena {
            _ if changes.is_empty() => Ok(self.text.clone()),
            Some(lucena) => lucena.edit_weights(&self.text, &changes),
            None => Analyst::lucena()?.edit_weights(&self.text, &changes),
        }
    }
}

#[derive(Deserialize)]
pub struct WeightsRequest {
    pub weights: PageWeights,
}

pub fn write(request: WeightsRequest) -> ApiResult {
    Ok(json!({ "text": request.weights.to_toml(None)? }))
}

#[derive(Deserialize)]
pub struct SquaresRequest {
    line: RequestGame,
    expression: String,
}

/// The squares that the expression of a term counts for each side.
pub fn squares(SquaresRequest { line: RequestGame(game), expression }: SquaresRequest) -> ApiResult {
    let found = Analyst::lucena()?.term_squares(&game, &expression)?;
    Ok(json!({ "white": found.white_squares, "black": found.black_squares }))
}

/// The shipped weights, as the page's starting points.
pub fn presets() -> Result<Vec<ShippedWeights>> {
    let mut presets = Analyst::lucena()?.shipped_weights()?;
    for base in presets.iter_mut().filter(|preset| BASES.contains(&preset.name.as_str())) {
        base.text = format!("base = \"{}\"\n", base.name);
    }
    Ok(presets)
}
