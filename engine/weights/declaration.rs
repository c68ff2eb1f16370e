//! How a term is declared: its role, and its place in the flat list of weights.

use std::fmt;

use super::direction::{Direction, Sign};
use super::shape::Shape;
use super::terms::{DECLARATIONS, KING_ATTACK_TERMS, Term};
use super::theme::Theme;

/// How a term's `weight × count` enters the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Linear. One of the thirteen single weights that are also UCI options.
    Dial,
    /// Linear.
    Table,
    /// Linear. It drives a bare king to mate, which training games seldom show, so it is fitted only on request.
    Mating,
    /// Summed into the side's king danger, which is then squared.
    Danger,
    /// Summed into the percentage by which the side's advantage is scaled down.
    Drawish,
}

#[derive(Debug)]
pub struct Declaration {
    /// The name in files, JSON and UCI options.
    pub key: &'static str,
    /// The name in plain words.
    pub title: &'static str,
    pub theme: Theme,
    pub role: Role,
    pub shape: Shape,
    pub direction: Direction,
    /// The doc comment: what is counted.
    pub help: &'static str,
}

macro_rules! declare_terms {
    ($($theme:ident {
        $($(#[doc = $help:literal])+ $term:ident $key:literal $title:literal $role:ident $shape:expr, $direction:expr;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Term {
            $($($(#[doc = $help])+ $term,)*)*
            /// One that a weights file defines.
            Custom(&'static CustomTerm),
        }

        impl Term {
            /// All that are built in. [`Weights::terms`](super::Weights::terms) adds a file's own.
            pub const ALL: &[Term] = &[$($(Term::$term,)*)*];
        }

        pub(super) const DECLARATIONS: &[Declaration] = &[$($(Declaration {
            key: $key,
            title: $title,
            theme: Theme::$theme,
            role: Role::$role,
            shape: $shape,
            direction: $direction,
            help: concat!($($help),+),
        },)*)*];
    };
}
pub(super) use declare_terms;

const OFFSETS: [usize; DECLARATIONS.len() + 1] = {
    let mut offsets = [0; DECLARATIONS.len() + 1];
    let mut term = 0;
    while term < DECLARATIONS.len() {
        offsets[term + 1] = offsets[term] + DECLARATIONS[term].shape.size();
        term += 1;
    }
    offsets
};

/// How many weights each stage has for the terms that are built in. A file's own terms come after them.
pub const SLOT_COUNT: usize = OFFSETS[DECLARATIONS.len()];

/// One entry of one term, such as `knight_square.f3`. It has a weight in each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub term: Term,
    /// Row by row, as the file shows the table.
    pub index: usize,
}

impl Slot {
    /// Its index among all slots.
    #[inline(always)]
    pub fn offset(self) -> usize {
        debug_assert!(self.index < self.term.shape().size(), "{self:?}");
        match self.term {
            Term::Custom(custom) => SLOT_COUNT + custom.number,
            term => OFFSETS[term.number()] + self.index,
        }
    }

    pub fn sign(self) -> Sign {
        self.term.direction().sign_of_row(self.index / self.term.shape().width())
    }
}

/// As a file names it: `knight_square.f3`.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.term.key())?;
        self.term.shape().entry_name(self.index).iter().try_for_each(|word| write!(f, ".{word}"))
    }
}

impl From<Term> for Slot {
    #[inline(always)]
    fn from(term: Term) -> Self {
        Self { term, index: 0 }
    }
}

impl Term {
    /// Its index in the list. A `match` over every term, inlined at each count, would be slow to compile.
    #[inline(always)]
    fn number(self) -> usize {
        // SAFETY: a `repr(u8)` enum starts with its discriminant.
        usize::from(unsafe { *std::ptr::from_ref(&self).cast::<u8>() })
    }

    #[inline(always)]
    fn declaration(self) -> &'static Declaration {
        match self {
            Self::Custom(custom) => &custom.declaration,
            _ => &DECLARATIONS[self.number()],
        }
    }

    pub fn theme(self) -> Theme {
        self.declaration().theme
    }

    pub fn direction(self) -> Direction {
        self.declaration().direction
    }

    pub fn is_custom(self) -> bool {
        matches!(self, Self::Custom(_))
    }

    /// Whether it is counted for the attacker, but belongs to the defender's king safety.
    pub fn is_king_attack(self) -> bool {
        self.role() == Role::Danger || KING_ATTACK_TERMS.contains(&self)
    }

    pub fn key(self) -> &'static str {
        self.declaration().key
    }

    pub fn title(self) -> &'static str {
        self.declaration().title
    }

    pub fn help(self) -> &'static str {
        self.declaration().help.trim_start()
    }

    #[inline(always)]
    pub fn role(self) -> Role {
        self.declaration().role
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.declaration().shape
    }

    pub fn dials() -> impl Iterator<Item = Term> {
        Self::ALL.iter().copied().filter(|term| term.role() == Role::Dial)
    }

    /// Searches the terms that are built in; [`Weights::term`](super::Weights::term) knows a file's own too.
    pub fn named(key: &str) -> Option<Self> {
        Self::find(Self::ALL.iter().copied(), key)
    }

    /// The term with this key, in any letter case and either spelling of centre.
    pub(super) fn find(mut terms: impl Iterator<Item = Self>, key: &str) -> Option<Self> {
        let plain = super::normalize_key(key);
        terms.find(|term| term.key() == plain)
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        (0..self.shape().size()).map(move |index| Slot { term: self, index })
    }

    /// The entry of a list.
    #[inline(always)]
    pub fn at(self, value: i32) -> Slot {
        let Shape::List(axis) = self.shape() else { unreachable!("the term is not a list") };
        Slot { term: self, index: axis.index(value) }
    }

    /// The entry of a grid.
    #[inline(always)]
    pub fn cell(self, row: i32, column: i32) -> Slot {
        let Shape::Grid(rows, columns) = self.shape() else { unreachable!("the term is not a grid") };
        Slot { term: self, index: rows.index(row) * columns.size() + columns.index(column) }
    }
}
