//! Where a game enters a named structure or ending.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::analysis::Idea;

/// An idea must still hold this many plies later, or it was only a moment in an exchange. The plies between do not
/// count, since some endings depend on whose move it is.
const CONFIRMING_PLIES: [usize; 2] = [2, 4];

/// An idea as a review tells it, at a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EnteredIdea {
    #[serde(flatten)]
    pub idea: Idea,
    /// Whether it describes the game's first position, and not the one after the move.
    pub at_start: bool,
}

impl EnteredIdea {
    /// Each side's advice, marked as general: it may not fit the position.
    pub fn advice(&self) -> impl Iterator<Item = String> {
        self.idea
            .advice
            .iter()
            .map(|advice| format!("General advice for {}: {}", advice.side.name(), advice.text))
    }

    /// Its text and advice, as a comment on the move. It has single spaces, as PGN keeps it, so that a second review
    /// knows it.
    pub fn comment(&self) -> String {
        let text = format!("{}{}", if self.at_start { "At the start: " } else { "" }, self.idea.text);
        let sentences: Vec<_> = [text].into_iter().chain(self.advice()).collect();
        sentences.iter().flat_map(|sentence| sentence.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

/// What to tell at each move, from the ideas that hold in each position of a game. Each is told once for a side.
pub fn entered(by_position: &[Vec<Idea>]) -> Vec<Vec<EnteredIdea>> {
    let plies = by_position.len().saturating_sub(1);
    let (mut by_move, mut told) = (vec![Vec::new(); plies], HashSet::new());
    for (ply, ideas) in by_position.iter().enumerate() {
        let Some(at_move) = by_move.get_mut(ply.saturating_sub(1)) else { break };
        for idea in ideas.iter().filter(|idea| idea.is_structure_or_ending()) {
            let holds_after = |later: &usize| {
                by_position[plies.min(ply + later)].iter().any(|other| other.key() == idea.key())
            };
            let at_start = ply == 0;
            if (at_start || CONFIRMING_PLIES.iter().all(holds_after)) && told.insert(idea.key()) {
                at_move.push(EnteredIdea { idea: idea.clone(), at_start });
            }
        }
    }
    by_move
}

#[test]
fn an_idea_is_told_once_where_it_starts_to_last() {
    let idea = r#"{"name": "a", "side": "white", "title": "A", "kind": "ending", "text": "A."}"#;
    let idea: Idea = serde_json::from_str(idea).unwrap();
    // An `x` is a position in which it holds.
    for (positions, plies) in [
        ("..xxxxx..", &[2][..]),
        (".x..xx...", &[]),
        (".x..xxxxx..xxxxx", &[4]),
        (".x.x.x...", &[1]),
        ("......x", &[6]),
        (".....x.", &[]),
        ("x......", &[1]),
        ("xxxxxxx", &[1]),
        ("x", &[]),
    ] {
        let ideas: Vec<_> = positions.chars().map(|it| vec![idea.clone(); usize::from(it == 'x')]).collect();
        let told = entered(&ideas).into_iter().zip(1..).flat_map(|(ideas, ply)| vec![ply; ideas.len()]);
        assert_eq!(told.collect::<Vec<_>>(), plies, "{positions}");
    }
}
