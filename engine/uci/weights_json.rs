//! The current weights, as JSON for a program that lets people adjust them.

use lucena::support::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::weights::{Percents, SHIPPED, Sign, Stage, Term, Theme, Weights, edit};

/// Each dial with what it counts and its values.
pub fn dials(weights: &Weights) -> Value {
    Term::dials().map(|dial| row(weights, dial)).collect()
}

/// The same for the file's custom terms, with their definitions.
pub fn terms(weights: &Weights) -> Value {
    let defined = |term: Term| {
        let (mut row, definition) = (row(weights, term), weights.definition(term)?);
        row["count"] = definition.count.text().into();
        row["when"] = definition.when.as_ref().map(|when| when.text()).into();
        row["direction"] = (definition.sign != Sign::Either).then(|| definition.sign.name()).into();
        row["about"] = Some(definition.about.as_str()).filter(|about| !about.is_empty()).into();
        Some(row)
    };
    weights.custom_terms().filter_map(defined).collect()
}

pub fn themes(weights: &Weights) -> Value {
    let row = |theme: Theme| {
        let Percents { own, enemy } = weights.percents(theme);
        json!({ "name": theme.key(), "title": theme.title(), "description": theme.help(), "own": own, "enemy": enemy })
    };
    Theme::ALL.into_iter().map(row).collect()
}

pub fn shipped() -> Value {
    SHIPPED.iter().map(|(name, text)| json!({ "name": name, "text": text })).collect()
}

/// `lucena weights set`, on the text in a request. The current weights stay as they are.
pub fn edited(request: &str) -> Result<Value> {
    #[derive(Deserialize)]
    struct Request {
        text: String,
        changes: Vec<(String, String)>,
    }
    let Request { text, changes } = serde_json::from_str(request)
        .map_err(|error| Error::input(format!("`weights json` takes `text` and `changes`: {error}")))?;
    match edit("the text", &text, &changes) {
        Ok(edited) => Ok(json!({ "text": edited.text })),
        // The caller cannot see the lines of the text.
        Err(Error::Input { cause, .. }) => Err(Error::input(cause)),
        Err(other) => Err(other),
    }
}

fn row(weights: &Weights, term: Term) -> Value {
    let mut row = json!({ "name": term.key(), "title": term.title(), "description": term.help() });
    for stage in Stage::ALL {
        row[stage.name()] = weights.get(term, stage).into();
    }
    row["theme"] = term.theme().key().into();
    row
}
