//! The shapes of terms: a number, a list or a grid, and the names of their entries.

use lucena::support::one_line;

/// One dimension of a table, with a title and a label for each entry.
#[derive(Clone, Copy, Debug)]
pub enum Axis {
    Names(&'static str, &'static [&'static str]),
    /// From the first number to the last, inclusive. Values beyond the ends are clamped.
    Numbers(&'static str, i32, i32),
}

impl Axis {
    #[inline(always)]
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

    fn word(self, index: usize) -> String {
        as_word(&self.label(index))
    }

    /// The entry with this label. Either file of a pair, such as `a/h`, names the pair.
    fn find(self, word: &str) -> Result<usize, String> {
        let wanted = as_word(word);
        let fits = |&index: &usize| {
            self.word(index) == wanted || self.label(index).split('/').any(|file| file == wanted)
        };
        (0..self.size()).find(fits).ok_or_else(|| {
            let known = match self {
                Self::Numbers(_, first, last) => format!("{first} to {last}"),
                Self::Names(..) => {
                    (0..self.size()).map(|index| self.word(index)).collect::<Vec<_>>().join(", ")
                }
            };
            format!("it has no entry `{:.40}`; for \"{}\" it has {known}", one_line(word), self.title())
        })
    }

    /// The index for a value: a name's position, or a number clamped to the axis.
    #[inline(always)]
    pub fn index(self, value: i32) -> usize {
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
    #[inline(always)]
    pub const fn size(self) -> usize {
        match self {
            Self::Single => 1,
            Self::List(axis) => axis.size(),
            Self::Grid(rows, columns) => rows.size() * columns.size(),
        }
    }

    /// How many entries a row has. A list is one row.
    pub fn width(self) -> usize {
        match self {
            Self::Single => 1,
            Self::List(columns) | Self::Grid(_, columns) => columns.size(),
        }
    }

    /// The shape of each element, where the table is written as a list.
    pub fn element(self) -> Self {
        match self {
            Self::Grid(_, columns) => Self::List(columns),
            _ => Self::Single,
        }
    }

    /// The words that follow a key to name one entry: `knight`, `a4`, or a row and then a column.
    pub fn entry_name(self, index: usize) -> Vec<String> {
        let (row, column) = (index / self.width(), index % self.width());
        match self {
            Self::Single => Vec::new(),
            Self::List(axis) => vec![axis.word(index)],
            Self::Grid(..) if self.is_board() => {
                vec![format!("{}{}", char::from(b'a' + column as u8), 8 - row)]
            }
            Self::Grid(rows, columns) => vec![rows.word(row), columns.word(column)],
        }
    }

    /// The part of the table that a word names: where it starts, and its shape.
    pub fn part(self, word: &str) -> Result<(usize, Self), String> {
        match self {
            Self::Single => Err("it is a single number, and has no entries".into()),
            Self::List(axis) => Ok((axis.find(word)?, Self::Single)),
            Self::Grid(rows, columns) => {
                let square = || {
                    let (file, rank) = word.split_at_checked(1)?;
                    Some(rows.find(rank).ok()? * columns.size() + columns.find(file).ok()?)
                };
                match (rows.find(word), square()) {
                    (Ok(row), _) => Ok((row * columns.size(), Self::List(columns))),
                    (_, Some(index)) if self.has_squares() => Ok((index, Self::Single)),
                    _ if self.is_board() => {
                        Err(format!("`{:.40}` is not a square, such as `a4`", one_line(word)))
                    }
                    (Err(cause), _) => Err(cause),
                }
            }
        }
    }

    fn has_squares(self) -> bool {
        matches!(self, Self::Grid(rows, columns) if rows.title() == "rank" && columns.title() == "file")
    }

    fn is_board(self) -> bool {
        self.has_squares() && self.size() == 64
    }
}

/// A label as a bare key of TOML: `knight_to_move` for "knight, to move".
fn as_word(label: &str) -> String {
    let label = label.to_lowercase().replace('\'', "");
    let parts: Vec<&str> =
        label.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    format!("{}{}", if label.starts_with('-') { "-" } else { "" }, parts.join("_"))
}
