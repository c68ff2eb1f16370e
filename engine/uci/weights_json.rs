//! The weights in force, as JSON for a program that lets people adjust them.

use serde_json::{Value, json};

use crate::weights::{Percents, Stage, Term, Theme, Weights};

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

fn row(weights: &Weights, term: Term) -> Value {
    let mut row = json!({ "name": term.key(), "title": term.title(), "description": term.help() });
    for stage in Stage::ALL {
        row[stage.name()] = weights.get(term, stage).into();
    }
    row["theme"] = term.theme().key().into();
    row
}
