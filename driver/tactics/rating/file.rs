//! The model as a TOML file that a person can read and edit.

use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::Result;
use lucena::support::text::TextReader;
use lucena::support::toml::{self, Item};

use super::curve::PiecewiseLinear;
use super::features::{MAX_VALUE, Section};
use super::model::RatingModel;

const MAX_POINTS: i32 = 10_000;

const PREFACE: &str = "\
# How Lucena rates a puzzle. Each feature has a curve, written as { value = rating points }: linear
# between the values given, and constant beyond them. Yes has the value 1, and a mate that of 60 pawns.
# A feature that is left out adds nothing.
";

impl RatingModel {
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

fn read_model(file: Item) -> Result<RatingModel> {
    let [appeal, of_move, step, puzzle] = Section::ALL.map(Section::name);
    let [base, sections @ ..] = file.fields(["base", appeal, of_move, step, puzzle])?;
    let mut curves = Section::ALL.map(|section| vec![None; section.features().len()]);
    for (section, item) in Section::ALL.into_iter().zip(sections) {
        let names: Vec<_> = section.features().iter().map(|feature| feature.name).collect();
        for entry in item.map(Item::entries).transpose()?.unwrap_or_default() {
            let feature = entry.key_index(&names)?;
            if curves[section as usize][feature].replace(read_curve(entry)?).is_some() {
                return Err(entry.key_error(format!("`{}` is given twice", names[feature])));
            }
        }
    }
    let base = points(base.ok_or_else(|| file.error("a model starts with a line such as `base = 1500`"))?)?;
    let or_zero = |curve: Option<PiecewiseLinear>| curve.unwrap_or_else(|| PiecewiseLinear::new(Vec::new()));
    Ok(RatingModel { base, curves: curves.map(|curves| curves.into_iter().map(or_zero).collect()) })
}

fn read_curve(curve: Item) -> Result<PiecewiseLinear> {
    let mut knots: Vec<(i8, f32)> = Vec::new();
    for knot in curve.entries().map_err(|_| curve.error("expected a curve, such as { 0 = -10, 3 = 40 }"))? {
        let is_new = |value: &i8| {
            (-MAX_VALUE..=MAX_VALUE).contains(value) && knots.iter().all(|knot| knot.0 != *value)
        };
        let value = knot.key().parse().ok().filter(is_new).ok_or_else(|| {
            knot.key_error(format!("values must be distinct whole numbers, up to ±{MAX_VALUE}"))
        })?;
        knots.push((value, points(knot)?));
    }
    knots.sort_by_key(|knot| knot.0);
    Ok(PiecewiseLinear::new(knots))
}

fn points(item: Item) -> Result<f32> {
    Ok(item.integer(-MAX_POINTS..=MAX_POINTS)? as f32)
}

impl Display for RatingModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{PREFACE}\nbase = {}", self.base as i32)?;
        for section in Section::ALL {
            writeln!(f, "\n# {}\n[{}]", section.meaning(), section.name())?;
            for (feature, curve) in section.features().iter().zip(self.section(section)) {
                let knot = |&(value, points): &(i8, f32)| format!("{value} = {}", points as i32);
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
        fn mutated_rating_models_are_rejected_or_make_a_round_trip(bytes in mutated(SMALL.into())) {
            if let Ok(model) = RatingModel::parse("m.toml", &String::from_utf8_lossy(&bytes)) {
                let written = model.to_string();
                prop_assert_eq!(RatingModel::parse("m.toml", &written).unwrap().to_string(), written);
            }
        }
    }

    #[test]
    fn the_shipped_model_has_every_feature_and_is_written_back_as_it_was_read() {
        assert!(RatingModel::SHIPPED.ends_with(&RatingModel::load(None).unwrap().to_string()));
    }

    #[test]
    fn an_error_names_its_line() {
        for (text, wanted) in [
            ("base = 1\n[puzzle]\nlenght = {}", "line 3: unknown key `lenght`; did you mean `length`?"),
            ("base = 1\n[puzzle]\nlength = {}\nLength = {}", "`length` is given twice"),
            ("base = 1\n[puzzle]\nlength = 4", "line 3: expected a curve"),
            ("base = 1\n[puzzle]\nlength = { 1 = 5, 01 = 6 }", "line 3: values must be distinct"),
            ("base = 1\n[puzzle]\nlength = { -128 = 5 }", "line 3: values must be distinct"),
            ("\nbase = 1.5", "line 2: `base` must be a whole number"),
            ("", "base = 1500"),
        ] {
            let error = RatingModel::parse("m.toml", text).err().unwrap().to_string();
            assert!(error.contains(wanted), "{error}");
        }
    }
}
