//! An opening book of either format: moves looked up by position.

use std::borrow::Cow;
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::polyglot::Polyglot;
use super::{BookMove, OpeningNames, TextBook, is_polyglot, open};
use crate::support::Result;
use crate::{Game, Move, Position, Termination, note};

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
        let (book, mut warnings) = if is_polyglot(path) {
            (Self::from(Polyglot::read(path)?), Vec::new())
        } else {
            let (text, warnings) = TextBook::read_with_warnings(open(path)?)?;
            (Self::from(text), warnings)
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
        self.polyglot.as_ref().map_or_else(|| self.text.moves(position), |polyglot| polyglot.moves(position))
    }

    /// A move chosen at random by weight, or `None` out of book.
    pub fn choose(&self, position: &Position, rng: &mut impl Rng) -> Option<Move> {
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

impl From<TextBook> for Book {
    fn from(text: TextBook) -> Self {
        Self { text: Cow::Owned(text), polyglot: None }
    }
}

impl From<Polyglot> for Book {
    fn from(polyglot: Polyglot) -> Self {
        Self { polyglot: Some(polyglot), ..Self::shipped() }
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
