//! The model as a TOML file that a person can read and edit.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::text::{TextReader, plain_punctuation};
use lucena::support::warnings::excerpt;
use lucena::support::{Error, Result, nearest};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::curve::Curve;
use super::features::{LARGEST_READING, Section};
use super::model::Model;

const LARGEST_POINTS: i32 = 10_000;

const PREFACE: &str = "\
# How Lucena rates a puzzle. Each feature has a curve, written as { reading = rating points }: straight
# between the readings given, and level beyond them. Yes reads as 1, and a mate as 60 pawns.
# A feature that is left out counts for nothing.
";

impl Model {
    pub const SHIPPED: &str = include_str!("model.toml");

    /// The model in a file, or else the shipped one.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::parse("the shipped model", Self::SHIPPED) };
        let mut text = TextReader::open(path)?;
        let contents = text.read_all()?;
        Self::parse(text.name(), &contents)
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let text = plain_punctuation(text);
        read_model(&text).map_err(|(offset, cause)| Error::at_offset(name, &text, offset, cause))
    }
}

/// A place in the text, and what is wrong there.
type Fault = (usize, String);

fn read_model(text: &str) -> Result<Model, Fault> {
    let document = DeTable::parse(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let mut curves = Section::ALL.map(|section| vec![Curve::new(Vec::new()); section.features().len()]);
    let (mut base, mut seen) = (None, HashSet::new());
    let headings: Vec<_> = Section::ALL.map(Section::name).into_iter().chain(["base"]).collect();
    for (heading, value) in document.get_ref() {
        let Some(&section) = Section::ALL.get(place_among(heading, &headings)?) else {
            base = Some(points(value)?);
            continue;
        };
        let names: Vec<_> = section.features().iter().map(|feature| feature.name).collect();
        for (key, value) in table(value, "a section, such as [step]")? {
            let feature = place_among(key, &names)?;
            if !seen.insert((section as usize, feature)) {
                return Err((key.span().start, format!("`{}` is given twice", names[feature])));
            }
            curves[section as usize][feature] = read_curve(value)?;
        }
    }
    Ok(Model { base: base.ok_or((0, "a model starts with a line such as `base = 1500`".into()))?, curves })
}

fn place_among(key: &Spanned<DeString>, names: &[&str]) -> Result<usize, Fault> {
    names.iter().position(|name| name.eq_ignore_ascii_case(key.get_ref())).ok_or_else(|| {
        let nearest = nearest(key.get_ref(), names.iter().copied()).unwrap_or_default();
        (key.span().start, format!("unknown key `{}`; did you mean `{nearest}`?", excerpt(key.get_ref())))
    })
}

fn table<'v, 'a>(value: &'v Spanned<DeValue<'a>>, wanted: &str) -> Result<&'v DeTable<'a>, Fault> {
    value.get_ref().as_table().ok_or_else(|| (value.span().start, format!("expected {wanted}")))
}

fn read_curve(value: &Spanned<DeValue>) -> Result<Curve, Fault> {
    let mut knots: Vec<(i8, f32)> = Vec::new();
    for (key, height) in table(value, "a curve, such as { 0 = -10, 3 = 40 }")? {
        let is_new = |reading: &i8| {
            (-LARGEST_READING..=LARGEST_READING).contains(reading)
                && knots.iter().all(|knot| knot.0 != *reading)
        };
        let reading = key.get_ref().parse().ok().filter(is_new).ok_or_else(|| {
            (key.span().start, format!("readings are different whole numbers, up to ±{LARGEST_READING}"))
        })?;
        knots.push((reading, points(height)?));
    }
    knots.sort_by_key(|knot| knot.0);
    Ok(Curve::new(knots))
}

fn points(value: &Spanned<DeValue>) -> Result<f32, Fault> {
    let whole = value.get_ref().as_integer().and_then(|n| i32::from_str_radix(n.as_str(), n.radix()).ok());
    let points = whole.filter(|points| (-LARGEST_POINTS..=LARGEST_POINTS).contains(points));
    let cause = || format!("rating points are whole numbers, up to ±{LARGEST_POINTS}");
    points.map(|points| points as f32).ok_or_else(|| (value.span().start, cause()))
}

impl Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{PREFACE}\nbase = {}", self.base as i32)?;
        for section in Section::ALL {
            writeln!(f, "\n# {}\n[{}]", section.meaning(), section.name())?;
            for (feature, curve) in section.features().iter().zip(self.section(section)) {
                let knot = |&(reading, points): &(i8, f32)| format!("{reading} = {}", points as i32);
                let knots: Vec<_> = curve.knots().iter().map(knot).collect();
                writeln!(f, "{} = {{ {} }}  # {}", feature.name, knots.join(", "), feature.meaning)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::{mutated, seeded};

    const SMALL: &str = "base = 900\n[puzzle]\nlength = { 1 = -50, 3 = 500 }\n[step]\nlead = { -9 = 4 }\n";

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn mutated_rating_models_are_refused_or_make_a_round_trip(bytes in mutated(SMALL.into())) {
            if let Ok(model) = Model::parse("m.toml", &String::from_utf8_lossy(&bytes)) {
                let written = model.to_string();
                prop_assert_eq!(Model::parse("m.toml", &written).unwrap().to_string(), written);
            }
        }
    }

    #[test]
    fn the_shipped_model_has_every_feature_and_is_written_back_as_it_was_read() {
        assert!(Model::SHIPPED.ends_with(&Model::load(None).unwrap().to_string()));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, wanted) in [
            ("base = 1\n[puzzle]\nlenght = {}", "line 3: unknown key `lenght`; did you mean `length`?"),
            ("base = 1\n[puzzle]\nlength = {}\nLength = {}", "`length` is given twice"),
            ("base = 1\n[puzzle]\nlength = 4", "line 3: expected a curve"),
            ("base = 1\n[puzzle]\nlength = { 1 = 5, 01 = 6 }", "line 3: readings are different"),
            ("base = 1\n[puzzle]\nlength = { -128 = 5 }", "line 3: readings are different"),
            ("\nbase = 1.5", "line 2: rating points are whole numbers"),
            ("", "base = 1500"),
        ] {
            let error = Model::parse("m.toml", text).err().unwrap().to_string();
            assert!(error.contains(wanted), "{error}");
        }
    }
}
