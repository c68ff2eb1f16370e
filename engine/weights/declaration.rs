//! What it means to declare a term: its shape, its role, and its place in the flat list of weights.

use std::fmt;

use super::terms::{DECLARATIONS, Term};

/// One direction of a table, with a title and a label for each entry.
#[derive(Clone, Copy, Debug)]
pub enum Axis {
    Names(&'static str, &'static [&'static str]),
    /// From the first number to the last, inclusive. The ends also stand for all beyond them.
    Numbers(&'static str, i32, i32),
}

impl Axis {
    pub const fn size(self) -> usize {
        match self {
            Self::Names(_, names) => names.len(),
            Self::Numbers(_, first, last) => (last - first + 1) as usize,
        }
    }

    pub fn title(self) -> &'static str {
        let (Self::Names(title, _) | Self::Numbers(title, ..)) = self;
        title
    }

    pub fn label(self, index: usize) -> String {
        match self {
            Self::Names(_, names) => names[index].to_owned(),
            Self::Numbers(_, first, _) => (first + index as i32).to_string(),
        }
    }

    /// The entry for a value: a name's position, or a number held within the axis.
    #[inline(always)]
    fn index(self, value: i32) -> usize {
        match self {
            Self::Names(..) => value as usize,
            Self::Numbers(_, first, last) => (value.clamp(first, last) - first) as usize,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Single,
    List(Axis),
    /// Rows, then columns.
    Grid(Axis, Axis),
}

impl Shape {
    pub const fn size(self) -> usize {
        match self {
            Self::Single => 1,
            Self::List(axis) => axis.size(),
            Self::Grid(rows, columns) => rows.size() * columns.size(),
        }
    }
}

/// How a term's `weight × count` reaches the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Added as it is. One of the thirteen for people; the tuner leaves it alone unless it is named.
    Dial,
    /// Added as it is, and fitted.
    Table,
    /// Added as it is. It guides a mate that games seldom show, so it is not fitted unless it is named.
    Technique,
    /// Summed into the side's attack on the enemy king, which is then squared.
    Danger,
    /// Summed into the percentage that the side ahead loses of its lead.
    Drawish,
}

pub struct Declaration {
    /// The name in files, JSON and UCI options.
    pub key: &'static str,
    /// The name in plain words.
    pub title: &'static str,
    pub role: Role,
    pub shape: Shape,
    /// The doc comment: what is counted.
    pub help: &'static str,
}

macro_rules! declare_terms {
    ($($(#[doc = $help:literal])+ $term:ident $key:literal $title:literal $role:ident $shape:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Term { $($(#[doc = $help])+ $term,)* }

        impl Term {
            pub const ALL: &[Term] = &[$(Term::$term),*];
        }

        pub(super) const DECLARATIONS: &[Declaration] = &[$(Declaration {
            key: $key,
            title: $title,
            role: Role::$role,
            shape: $shape,
            help: concat!($($help),+),
        }),*];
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

/// How many weights each stage has.
pub const SLOT_COUNT: usize = OFFSETS[DECLARATIONS.len()];

/// One entry of one term: the thing that has a weight in each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub term: Term,
    /// Row by row, as the file shows the table.
    pub index: usize,
}

impl Slot {
    /// Its place among all [`SLOT_COUNT`] slots.
    #[inline(always)]
    pub fn offset(self) -> usize {
        debug_assert!(self.index < self.term.shape().size(), "{self:?}");
        OFFSETS[self.term as usize] + self.index
    }

    /// Every slot, in the order of their offsets.
    pub fn all() -> impl Iterator<Item = Slot> {
        Term::ALL.iter().flat_map(|term| term.slots())
    }
}

/// Its key and its place in the file's table: `knight_square[rank: 3, file: f]`.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (key, index) = (self.term.key(), self.index);
        let place = |axis: Axis, index| format!("{}: {}", axis.title(), axis.label(index));
        match self.term.shape() {
            Shape::Single => f.write_str(key),
            Shape::List(axis) => write!(f, "{key}[{}]", place(axis, index)),
            Shape::Grid(rows, columns) => {
                let width = columns.size();
                write!(f, "{key}[{}, {}]", place(rows, index / width), place(columns, index % width))
            }
        }
    }
}

impl From<Term> for Slot {
    #[inline(always)]
    fn from(term: Term) -> Self {
        Self { term, index: 0 }
    }
}

impl Term {
    #[inline(always)]
    fn declaration(self) -> &'static Declaration {
        &DECLARATIONS[self as usize]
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

    /// The term with this key, in any letter case and either spelling of centre; else an error that
    /// suggests the nearest.
    pub fn from_key(key: &str) -> Result<Self, String> {
        let plain = key.trim().to_lowercase().replace("centre", "center");
        Self::ALL.iter().copied().find(|term| term.key() == plain).ok_or_else(|| {
            // People also type the words that `explain` shows.
            let names = |term: &Term| [term.key(), term.title()];
            let nearest = lucena::support::nearest(&plain, Self::ALL.iter().flat_map(names));
            let meant = Self::ALL.iter().find(|term| names(term).map(Some).contains(&nearest));
            format!("unknown key `{key}`; did you mean `{}`?", meant.map_or("", |term| term.key()))
        })
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        (0..self.shape().size()).map(move |index| Slot { term: self, index })
    }

    /// The entry of a list.
    #[inline(always)]
    pub fn at(self, value: i32) -> Slot {
        let Shape::List(axis) = self.shape() else { unreachable!("the term is no list") };
        Slot { term: self, index: axis.index(value) }
    }

    /// The entry of a grid.
    #[inline(always)]
    pub fn cell(self, row: i32, column: i32) -> Slot {
        let Shape::Grid(rows, columns) = self.shape() else { unreachable!("the term is no grid") };
        Slot { term: self, index: rows.index(row) * columns.size() + columns.index(column) }
    }
}
