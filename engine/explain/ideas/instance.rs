//! An idea that holds in a position, in that position's words and squares.

use lucena::{BitBoard, Color, GameResult, Move, Position, color_name};
use serde_json::{Value, json};

use super::idea::{Idea, Kind, KnownResult, Lesson, TextbookMove};
use crate::explain::words::{capitalized, known_result_words, result_key, side_key, square_names};
use crate::weights::formula::{Formula, View};

/// The longest standard wins take 33 moves, so beyond this count the fifty-move rule may come first.
const MAX_HALFMOVE_CLOCK: u32 = 30;

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub idea: &'a Idea,
    pub(super) lesson: &'a Lesson,
    pub(super) view: View<'a>,
}

/// What an idea calls a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveIdea {
    pub name: String,
    pub title: String,
    pub kind: Kind,
    /// Its subject is the move: "builds the bridge".
    pub predicate: String,
}

impl Instance<'_> {
    pub fn side(&self) -> Color {
        self.view.side
    }

    pub fn position(&self) -> &Position {
        self.view.position
    }

    pub fn text(&self) -> String {
        self.lesson.text.fill(self.view)
    }

    /// The text, after the title unless it has that.
    pub fn titled_text(&self) -> String {
        let (text, title) = (self.text(), &self.idea.title);
        if text.to_lowercase().contains(&title.to_lowercase()) {
            text
        } else {
            format!("{}: {text}", capitalized(title))
        }
    }

    pub fn squares(&self) -> BitBoard {
        self.idea.squares.as_ref().map_or(BitBoard::EMPTY, |squares| self.view.squares(squares))
    }

    /// The textbook's plan for each side that it has one for, the idea's own side first.
    pub fn advice(&self) -> Vec<(Color, String)> {
        let sides = [self.side(), !self.side()].into_iter().zip(&self.lesson.advice);
        sides.filter_map(|(side, advice)| Some((side, advice.as_ref()?.fill(self.view)))).collect()
    }

    pub fn advice_sentences(&self) -> Vec<String> {
        let sentence = |(side, text)| format!("General advice for {}: {text}", color_name(side));
        self.advice().into_iter().map(sentence).collect()
    }

    pub fn result(&self) -> Option<GameResult> {
        match self.lesson.result? {
            KnownResult::Draw => Some(GameResult::Draw),
            _ if self.view.position.halfmove_clock() > MAX_HALFMOVE_CLOCK => None,
            KnownResult::Win => Some(GameResult::win_for(self.side())),
            KnownResult::Loss => Some(GameResult::win_for(!self.side())),
        }
    }

    /// `White wins with best play (Lucena position).`
    pub fn verdict(&self) -> Option<String> {
        let outcome = match self.result()? {
            GameResult::WhiteWins => "White wins",
            GameResult::BlackWins => "Black wins",
            _ => "It is a draw",
        };
        Some(format!("{outcome} with best play ({}).", self.idea.title))
    }

    /// Words for a move that leads to this ending, whose result is known.
    pub fn entered(&self) -> MoveIdea {
        let result = self.result().map_or("ending", known_result_words);
        self.move_idea(format!("leads to a known {result} ({})", self.idea.title))
    }

    /// The idea's words for a legal move of the position.
    pub fn textbook_move(&self, mv: Move) -> Option<MoveIdea> {
        let (view, position) = (self.view, self.view.position);
        let (to, after) = (position.landing_square(mv), position.after(mv));
        let moved =
            View { position: &after, it: view.it.map(|it| if it == mv.from { to } else { it }), ..view };
        let has =
            |set: &Option<Formula>, square| set.as_ref().is_none_or(|set| view.squares(set).has(square));
        let holds =
            |condition: &Option<Formula>, view: View| condition.as_ref().is_none_or(|it| view.holds(it));
        let fits = |it: &&TextbookMove| {
            has(&it.from, mv.from) && has(&it.to, to) && holds(&it.when, view) && holds(&it.after, moved)
        };
        let moves = &self.idea.moves[usize::from(position.side_to_move() != self.side())];
        moves.iter().find(fits).map(|it| self.move_idea(it.text.fill(view)))
    }

    /// Its words for the move that brought it about.
    pub(super) fn reached(&self) -> Option<MoveIdea> {
        self.idea.reached.as_ref().map(|text| self.move_idea(text.fill(self.view)))
    }

    fn move_idea(&self, predicate: String) -> MoveIdea {
        let Idea { name, title, kind, .. } = self.idea;
        let predicate = predicate.trim_end_matches('.').to_owned();
        MoveIdea { name: name.clone(), title: title.clone(), kind: *kind, predicate }
    }

    pub fn json(&self) -> Value {
        let advice = |(side, text)| json!({ "side": side_key(side), "text": text });
        json!({
            "name": self.idea.name,
            "side": side_key(self.side()),
            "squares": square_names(self.squares()),
            "text": self.text(),
            "title": self.idea.title,
            "kind": self.idea.kind.name(),
            "result": self.result().map(result_key),
            "advice": self.advice().into_iter().map(advice).collect::<Value>(),
        })
    }
}
