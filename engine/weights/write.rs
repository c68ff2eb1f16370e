//! Writing a complete weights file that a person can read.

use super::declaration::Axis;
use super::{Role, Shape, Term, Weights};
use crate::eval::Stage;

const COMMENT_WIDTH: usize = 100;

impl Weights {
    /// Every term in every stage, on no base, so that the file plays the same in later releases.
    /// `preface` becomes the opening comment.
    pub fn to_toml(&self, preface: &str) -> String {
        let mut text = comment(preface) + "\nbase = \"none\"\n";
        for stage in Stage::ALL {
            text += &format!("\n[{stage}]\n");
            for &term in Term::ALL {
                let values: Vec<i32> = term.slots().map(|slot| self.get(slot, stage)).collect();
                text += &format!("\n{}{}", comment(&describe(term)), assignment(term, &values));
            }
        }
        text
    }
}

fn describe(term: Term) -> String {
    let unit = match term.role() {
        Role::Dial | Role::Table | Role::Technique => "",
        Role::Danger => "King danger, squared with the rest of it. ",
        Role::Drawish => "Percent off the lead of the side ahead. ",
    };
    let (initial, rest) = term.title().split_at(1);
    format!("{}{rest}. {unit}{}", initial.to_uppercase(), term.help())
}

fn comment(text: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::from("#");
        for word in paragraph.split_whitespace() {
            if line.len() + word.len() >= COMMENT_WIDTH {
                lines.push(std::mem::replace(&mut line, "#".into()));
            }
            line += &format!(" {word}");
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}

fn assignment(term: Term, values: &[i32]) -> String {
    let key = term.key();
    match term.shape() {
        Shape::Single => format!("{key} = {}\n", values[0]),
        Shape::List(axis) => {
            let columns = Columns::new(axis, values);
            format!(
                "{key} = [\n  # {}   ({})\n    {}\n]\n",
                columns.labels(),
                axis.title(),
                columns.row(values)
            )
        }
        Shape::Grid(rows, axis) => {
            let columns = Columns::new(axis, values);
            let mut text = format!("{key} = [\n  #{}   ({})\n", columns.labels(), axis.title());
            for (index, row) in values.chunks(axis.size()).enumerate() {
                text += &format!("  [{}], # {}: {}\n", columns.row(row), rows.title(), rows.label(index));
            }
            text + "]\n"
        }
    }
}

/// Each column's label, and the width that fits it and the numbers.
struct Columns(Vec<(String, usize)>);

impl Columns {
    fn new(axis: Axis, values: &[i32]) -> Self {
        let widest = values.iter().map(|value| value.to_string().len()).max().unwrap_or(0).max(3);
        let labels = (0..axis.size()).map(|index| axis.label(index));
        Self(labels.map(|label| (label.clone(), widest.max(label.len()))).collect())
    }

    fn labels(&self) -> String {
        self.0.iter().map(|(label, width)| format!("{label:>width$}")).collect::<Vec<_>>().join("  ")
    }

    fn row(&self, values: &[i32]) -> String {
        let cells = values.iter().zip(&self.0).map(|(value, (_, width))| format!("{value:>width$}"));
        cells.collect::<Vec<_>>().join(", ")
    }
}
