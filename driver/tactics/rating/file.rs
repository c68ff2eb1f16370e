//! The model as a TOML file that a person can read and edit.

use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::Result;
use lucena::support::text::TextReader;
use lucena::support::toml::{self, Item};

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
        toml::read(name, text, "", read_model)
    }
}

fn read_model(file: Item) -> Result<Model> {
    let [appeal, of_move, step, puzzle] = Section::ALL.map(Section::name);
    let [base, sections @ ..] = file.fields(["base", appeal, of_move, step, puzzle])?;
    let mut curves = Section::ALL.map(|section| vec![None; section.features().len()]);
    for (section, item) in Section::ALL.into_iter().zip(sections) {
        let names: Vec<_> = section.features().iter().map(|feature| feature.name).collect();
        for entry in item.map(Item::entries).transpose()?.unwrap_or_default() {
            let feature = entry.key_among(&names)?;
            if curves[section as usize][feature].replace(read_curve(entry)?).is_some() {
                return Err(entry.key_error(format!("`{}` is given twice", names[feature])));
            }
        }
    }
    let base = points(base.ok_or_else(|| file.error("a model starts with a line such as `base = 1500`"))?)?;
    let or_level = |curve: Option<Curve>| curve.unwrap_or_else(|| Curve::new(Vec::new()));
    Ok(Model { base, curves: curves.map(|curves| curves.into_iter().map(or_level).collect()) })
}

fn read_curve(curve: Item) -> Result<Curve> {
    let mut knots: Vec<(i8, f32)> = Vec::new();
    for knot in curve.entries().map_err(|_| curve.error("expected a curve, such as { 0 = -10, 3 = 40 }"))? {
        let is_new = |reading: &i8| {
            (-LARGEST_READING..=LARGEST_READING).contains(reading)
                && knots.iter().all(|knot| knot.0 != *reading)
        };
        let reading = knot.key().parse().ok().filter(is_new).ok_or_else(|| {
            knot.key_error(format!("readings are different whole numbers, up to ±{LARGEST_READING}"))
        })?;
        knots.push((reading, points(knot)?));
    }
    knots.sort_by_key(|knot| knot.0);
    Ok(Curve::new(knots))
}

fn points(item: Item) -> Result<f32> {
    Ok(item.integer(-LARGEST_POINTS..=LARGEST_POINTS)? as f32)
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
            ("\nbase = 1.5", "line 2: `base` must be a whole number"),
            ("", "base = 1500"),
        ] {
            let error = Model::parse("m.toml", text).err().unwrap().to_string();
            assert!(error.contains(wanted), "{error}");
        }
    }
}
