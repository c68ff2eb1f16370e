//! Writes a complete, commented weights file, and its checksum.

use lucena::support::resume::digest;
use lucena::support::wrap;

use super::{Centering, Definition, Percents, Role, Shape, Sign, Stage, Term, Theme, Weights};

const COMMENT_WIDTH: usize = 100;

const PREFACE: &str = "Lucena's weights. A position scores each weight times White's count less Black's, in \
centipawns, blended between the three stages by the pieces left. Each stage is laid out by theme, with the \
piece-square tables last. A piece is a knight, bishop, rook or queen. Ranks count from the side's own end, and distance is in \
king steps. This file has no base, so a term that is missing here is off.";

const ON_THEMES: &str = "To change the style, scale a whole theme: write a line such as `king_safety = 200` just \
below. That is a percentage, from 0 to 1000. `king_safety = { own = 200, enemy = 100 }` scales the engine's own \
side alone. The themes are:";

/// Which terms a file shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Everything,
    /// Those that are off in a stage are left out of it.
    InUse,
}

impl Weights {
    /// A file with no base, so that it plays the same in later releases. `remark` ends the opening comment.
    pub fn to_toml(&self, remark: &str, listing: Listing) -> String {
        let mut text = comment(format!("{PREFACE}\n\n{remark}").trim()) + "\nbase = \"none\"\n";
        text += &self.themes_section();
        text.extend(self.custom.iter().map(|custom| terms_section(custom.definition)));
        for stage in Stage::ALL {
            text += &format!("\n[{stage}]\n");
            for theme in Theme::ALL {
                let is_listed = |&term: &Term| listing == Listing::Everything || !self.is_off_in(term, stage);
                let mut terms: Vec<Term> =
                    self.terms().filter(|term| term.theme() == theme).filter(is_listed).collect();
                terms.sort_by_key(|term| !term.is_custom());
                if !terms.is_empty() {
                    text += &format!(
                        "\n{:=<COMMENT_WIDTH$}\n",
                        format!("# ==== {}, {} ", theme.title(), stage.in_words())
                    );
                }
                for term in terms {
                    let values: Vec<i32> = term.slots().map(|slot| self.get(slot, stage)).collect();
                    text += &format!("\n{}{}", comment(&describe(term)), assignment(term, &values));
                }
            }
        }
        text
    }

    /// A checksum of all that decides a score. A later release gives the same, whatever terms it adds.
    pub fn digest(&self) -> String {
        let weights = self.slots().flat_map(|slot| {
            let values = Stage::ALL.map(|stage| self.get(slot, stage));
            (values != [0; 3]).then(|| format!("{slot} {values:?}"))
        });
        let themes = Theme::ALL.into_iter().flat_map(|theme| match self.percents(theme) {
            Percents::NEUTRAL => None,
            Percents { own, enemy } => Some(format!("{} {own} {enemy}", theme.key())),
        });
        let own_terms = self.custom.iter().map(|custom| terms_section(custom.definition));
        let mut parts: Vec<String> = weights.chain(themes).chain(own_terms).collect();
        parts.sort();
        digest(parts)
    }

    fn themes_section(&self) -> String {
        let mut text = format!("\n{}", comment(ON_THEMES));
        text.extend(Theme::ALL.map(|theme| format!("#   {:<16}{}\n", theme.key(), theme.help())));
        text += "[themes]\n";
        text.extend(Theme::ALL.map(|theme| match self.percents(theme) {
            Percents::NEUTRAL => String::new(),
            Percents { own, enemy } if own == enemy => format!("{} = {own}\n", theme.key()),
            Percents { own, enemy } => format!("{} = {{ own = {own}, enemy = {enemy} }}\n", theme.key()),
        }));
        text
    }
}

fn terms_section(Definition { key, count, when, theme, sign, about }: &Definition) -> String {
    let when = when.as_ref().map_or("", |when| when.text());
    let direction = if *sign == Sign::Either { "" } else { sign.name() };
    let lines = [
        ("count", count.text()),
        ("when", when),
        ("theme", theme.key()),
        ("direction", direction),
        ("about", about),
    ];
    let given = lines.into_iter().filter(|(_, text)| !text.is_empty());
    given.fold(format!("\n[terms.{key}]\n"), |section, (name, text)| {
        format!("{section}{name} = {}\n", toml_edit::Value::from(text))
    })
}

fn describe(term: Term) -> String {
    let unit = match term.role() {
        _ if term.direction().centering != Centering::None => "Better or worse than usual.",
        Role::Dial | Role::Table | Role::Mating => "",
        Role::Danger => "Adds to king danger, which is squared.",
        Role::Drawish => "Percent off the stronger side's advantage.",
    };
    let (initial, rest) = term.title().split_at(1);
    format!("{}{rest}. {} {unit}", initial.to_uppercase(), term.help())
}

fn comment(text: &str) -> String {
    let lines = wrap(text.trim_end(), COMMENT_WIDTH - "# ".len());
    lines.iter().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}

pub(super) fn assignment(term: Term, values: &[i32]) -> String {
    let key = term.key();
    let (Shape::List(columns) | Shape::Grid(_, columns)) = term.shape() else {
        return format!("{key} = {}\n", values[0]);
    };
    let labels: Vec<String> = (0..columns.size()).map(|index| columns.label(index)).collect();
    let numbers: Vec<String> = values.iter().map(i32::to_string).collect();
    let widest = numbers.iter().map(String::len).fold(3, usize::max);
    let aligned = |cells: &[String], separator: &str| {
        let pad = |(cell, label): (_, &String)| format!("{cell:>width$}", width = widest.max(label.len()));
        cells.iter().zip(&labels).map(pad).collect::<Vec<_>>().join(separator)
    };
    let heading = format!("{}   ({})", aligned(&labels, "  "), columns.title());
    let Shape::Grid(rows, _) = term.shape() else {
        return format!("{key} = [\n  # {heading}\n    {}\n]\n", aligned(&numbers, ", "));
    };
    let mut text = format!("{key} = [\n  #{heading}\n");
    for (index, row) in numbers.chunks(columns.size()).enumerate() {
        text += &format!("  [{}], # {}: {}\n", aligned(row, ", "), rows.title(), rows.label(index));
    }
    text + "]\n"
}

#[test]
fn the_digest_is_that_of_the_weights_in_use_alone() {
    let of = |text: &str| Weights::parse("w", &format!("base = 'none'\n{text}")).unwrap().digest();
    let forks = of("[all]\nfork = 8");
    assert_eq!(forks, digest(["fork [8, 8, 8]"]));
    for other in ["[all]\nfork = 9", "[end]\nfork = 8", "[all]\nfork = 8\n[themes]\nthreats = 90"] {
        assert_ne!(of(other), forks, "{other}");
    }
}
