//! The opening book: moves looked up by position, from a text file or a Polyglot one.

mod build;
mod check;
pub mod command;
mod filter;
mod polyglot;
mod polyglot_keys;
mod probe;
mod soundness;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use lucena::book::{self as text, BookMove, OpeningNames, TextBook};
use lucena::support::Result;
use lucena::{Game, Move, Position, Termination, note};
use rand::Rng;
use rand::seq::IndexedRandom;

use polyglot::Polyglot;

pub struct Book {
    /// With a Polyglot book, which has no names of its own, this only names the openings.
    text: Cow<'static, TextBook>,
    polyglot: Option<Polyglot>,
}

impl Book {
    pub fn shipped() -> Self {
        Self { text: Cow::Borrowed(TextBook::shipped()), polyglot: None }
    }

    /// [`Book::load_with_warnings`], with the warnings on stderr.
    pub fn load(path: &Path) -> Result<Self> {
        let (book, warnings) = Self::load_with_warnings(path)?;
        warnings.iter().for_each(|warning| note!("warning: {warning}"));
        Ok(book)
    }

    /// Reads a text book, a Polyglot `.bin`, or the compiled-in book by the name `default`. The warnings name the
    /// typed lines that will not be played.
    pub fn load_with_warnings(path: &Path) -> Result<(Self, Vec<String>)> {
        let (book, mut warnings) = if text::is_polyglot(path) {
            (Self { polyglot: Some(Polyglot::read(path)?), ..Self::shipped() }, Vec::new())
        } else {
            let (text, warnings) = TextBook::read_with_warnings(text::open(path)?)?;
            (Self { text: Cow::Owned(text), polyglot: None }, warnings)
        };
        if book.text.is_empty()
            || book.polyglot.as_ref().is_some_and(|polyglot| polyglot.entries().is_empty())
        {
            warnings.push("the book is empty".into());
        }
        Ok((book, warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect()))
    }

    /// The legal moves that the book knows in a position, heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some(polyglot) = &self.polyglot else { return self.text.moves(position) };
        let mut moves = polyglot.moves(position);
        moves.retain(|entry| position.is_legal(entry.mv));
        moves.sort_by_key(|entry| Reverse(entry.weight));
        moves
    }

    /// A move chosen at random by weight, or `None` out of book.
    fn choose(&self, position: &Position, rng: &mut impl Rng) -> Option<Move> {
        self.moves(position).choose_weighted(rng, |entry| entry.weight).ok().map(|entry| entry.mv)
    }

    /// The book's move in a game. A book ignores the game's history, so where its move would draw by repetition
    /// or the fifty-move rule, or let the opponent do so, the search decides instead.
    pub fn move_for(&self, game: &Game, rng: &mut impl Rng) -> Option<Move> {
        self.choose(game.position(), rng).filter(|&mv| !allows_draw(game.clone(), mv))
    }

    /// The name of the opening that a game has reached.
    pub fn opening(&self, game: &Game) -> Option<&str> {
        self.names().of_game(game.positions())
    }

    pub fn names(&self) -> &OpeningNames {
        self.text.names()
    }
}

fn allows_draw(mut game: Game, mv: Move) -> bool {
    let is_drawn = |game: &Game| {
        let by_history = [Termination::ThreefoldRepetition, Termination::FiftyMoves];
        game.outcome().is_some_and(|outcome| by_history.contains(&outcome.termination))
    };
    game.play(mv);
    is_drawn(&game)
        || game.position().legal_moves().into_iter().any(|reply| {
            game.play(reply);
            let draws = is_drawn(&game);
            game.undo();
            draws
        })
}
