//! What a coach knows by name: pawn structures, standard endings, patterns and openings, from a file that people edit.

pub mod command;
mod idea;
mod instance;
mod material;
mod named_tests;
mod read;
mod scan;
mod template;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::LazyLock;

use lucena::book::OpeningNames;
use lucena::support::text::read_text;
use lucena::support::{Error, Result, excerpt, nearest, shipped};
use lucena::{Game, Move, Position};
use serde_json::{Value, json};

use crate::weights::normalize_key;
pub use idea::{Idea, Kind};
pub use instance::{Instance, MoveIdea};
use named_tests::TestResults;

pub const SHIPPED: [(&str, &str); 1] = [("ideas", include_str!("../../../book/ideas.toml"))];

#[derive(Clone, Default)]
pub struct Ideas {
    /// A user's, and then the shipped ones, each in the order of their file.
    ideas: Vec<Idea>,
    /// The start of an opening's name, and its idea. A user's come last.
    openings: Vec<(String, String)>,
}

/// The opening that a game is still in.
#[derive(Clone)]
pub struct Opening {
    pub name: String,
    pub text: Option<String>,
}

impl Ideas {
    pub fn shipped() -> &'static Self {
        // A test checks that the file has no error.
        static IDEAS: LazyLock<Ideas> =
            LazyLock::new(|| Ideas::default().with_file("ideas", SHIPPED[0].1, false).unwrap_or_default());
        &IDEAS
    }

    /// The shipped ideas, with those of a user's file.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self::shipped().clone()) };
        let text =
            shipped::text(file, &SHIPPED).map_or_else(|| read_text(file), |text| Ok(text.to_owned()))?;
        Self::shipped().with_file(&file.display().to_string(), &text, true)
    }

    /// By its name or its title.
    pub fn named(&self, name: &str) -> Result<&Idea> {
        let key_of = |text: &str| normalize_key(text).replace([' ', '-'], "_");
        let (key, all) = (key_of(name), || self.ideas.iter());
        all()
            .find(|idea| idea.name == key)
            .or_else(|| all().find(|idea| key_of(&idea.title) == key))
            .ok_or_else(|| {
                let meant =
                    nearest(&key, self.ideas.iter().map(|idea| idea.name.as_str())).unwrap_or_default();
                Error::input(format!(
                    "`{}` names no idea; did you mean `{meant}`? `lucena ideas list` has all",
                    excerpt(name)
                ))
            })
    }

    /// The ideas that hold in a position, each once for a side, in the order in which to tell them.
    pub fn in_position<'a>(&'a self, position: &'a Position) -> Vec<Instance<'a>> {
        let mut found: Vec<Instance> = Vec::new();
        for new in self.instances(position) {
            let mut namesakes = found.iter().filter(|old| old.idea.name == new.idea.name);
            if !namesakes.any(|old| old.side() == new.side() || old.text() == new.text()) {
                found.push(new);
            }
        }
        found
    }

    /// Every way in which an idea holds: it may on both wings, or for several squares.
    fn instances<'a>(&'a self, position: &'a Position) -> Vec<Instance<'a>> {
        if !position.has_legal_move() {
            return Vec::new();
        }
        let (results, mover) = (TestResults::default(), position.side_to_move());
        let of_idea = |idea: &'a Idea| [mover, !mover].map(|side| idea.instances(position, side, &results));
        let mut found: Vec<Instance> = self.ideas.iter().flat_map(of_idea).flatten().collect();
        let replaced: Vec<&String> = found.iter().flat_map(|it| &it.idea.instead_of).collect();
        found.retain(|it| !replaced.contains(&&it.idea.name));
        found.sort_by_key(|it| it.result().is_none());
        found
    }

    /// The ending that says how a position ends with best play.
    pub fn known_ending<'a>(&'a self, position: &'a Position) -> Option<Instance<'a>> {
        if !self.ideas.iter().any(|idea| idea.may_give_result(position)) {
            return None;
        }
        self.instances(position).into_iter().find(|it| it.result().is_some())
    }

    /// What a move is called by the ideas that hold before it.
    pub fn textbook_move(&self, position: &Position, mv: Move) -> Option<MoveIdea> {
        self.instances(position).iter().find_map(|it| it.textbook_move(mv))
    }

    /// The idea that a move brings about for its side, if that has words for it.
    pub fn reached_by(&self, position: &Position, mv: Move) -> Option<MoveIdea> {
        let (after, mover) = (position.after(mv), position.side_to_move());
        let before = self.instances(position);
        let is_new = |new: &&Instance| {
            new.side() == mover
                && !before.iter().any(|old| old.side() == mover && old.idea.name == new.idea.name)
        };
        self.instances(&after).iter().filter(is_new).find_map(Instance::reached)
    }

    /// `None` once the game has left the book.
    pub fn opening(&self, names: &OpeningNames, game: &Game) -> Option<Opening> {
        names.of_position(game.position())?;
        let name = names.of_game(game.positions())?;
        let starts_name = |start: &str| {
            let head = name.get(..start.len()).filter(|head| head.eq_ignore_ascii_case(start));
            head.is_some() && !name[start.len()..].starts_with(char::is_alphanumeric)
        };
        let fitting = self.openings.iter().filter(|(start, _)| starts_name(start));
        let text = fitting.max_by_key(|(start, _)| start.len()).map(|(_, text)| text.clone());
        Some(Opening { name: name.to_owned(), text })
    }

    /// The ideas of a game's last position and its opening, with no search.
    pub fn json(&self, names: &OpeningNames, game: &Game) -> Value {
        let ideas: Value = self.in_position(game.position()).iter().map(Instance::json).collect();
        json!({ "ideas": ideas, "opening": self.opening(names, game).map(|it| it.json()) })
    }
}

impl Opening {
    /// `Opening: Ruy Lopez. White presses on…`
    pub fn sentence(&self) -> String {
        format!("Opening: {}", self.name_and_idea())
    }

    pub fn sentence_after(&self, mv: &str) -> String {
        format!("Opening after {mv}: {}", self.name_and_idea())
    }

    fn name_and_idea(&self) -> String {
        let idea = self.text.as_ref().map_or_else(String::new, |text| format!(" {text}"));
        format!("{}.{idea}", self.name.trim_end_matches('.'))
    }

    pub fn json(&self) -> Value {
        json!({ "name": self.name, "text": self.text })
    }
}
