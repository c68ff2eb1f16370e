//! A sentence that is true of the board, with whom it favours and whether it is worth telling.

use std::borrow::Cow;

use lucena::BitBoard;

use crate::weights::Definition;

/// Which side a phrase favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The side that has the count.
    Good,
    /// Its enemy.
    Bad,
    /// The side that has more of something, of which this side has so much.
    More(i32),
    /// The side that the weights favour.
    Either,
    /// Its enemy, who gains nothing by it but a better chance of a draw.
    Drawish,
}

/// When a phrase is told. One that is never told is still kept, so that a move is not said to end or begin it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    Never,
    AsChange,
    Always,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub sense: Sense,
    /// The sentence, with placeholders in braces; see `Fact::render`.
    pub template: Cow<'static, str>,
    pub worth: Worth,
    /// The squares that it is true of, and those of them that are worth naming.
    pub squares: BitBoard,
    pub named: BitBoard,
    /// The user's term that it tells of.
    pub definition: Option<&'static Definition>,
}

impl Phrase {
    pub fn new(sense: Sense, template: impl Into<Cow<'static, str>>, squares: BitBoard) -> Self {
        let template = template.into();
        Self { sense, template, worth: Worth::Always, squares, named: squares, definition: None }
    }

    /// It is told only if this holds.
    pub fn told_if(mut self, matters: bool) -> Self {
        if !matters {
            (self.worth, self.named) = (Worth::Never, BitBoard::EMPTY);
        }
        self
    }

    /// It is told only of these squares.
    pub fn naming(mut self, squares: BitBoard) -> Self {
        self.named &= squares;
        let is_any_left = !self.named.is_empty();
        self.told_if(is_any_left)
    }

    /// Unless this holds, it is told only as what a move changes.
    pub fn stands_out_if(mut self, stands_out: bool) -> Self {
        if !stands_out {
            self.worth = self.worth.min(Worth::AsChange);
        }
        self
    }
}
