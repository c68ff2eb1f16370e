//! The list of what is tuned, in OpenBench's form: `name, int, start, least, most, c_end, r_end`.

use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::text::{plain_punctuation, read_text};
use lucena::support::{Error, Result, excerpt};

const FORM: &str = "name, int, start, least, most, c_end, r_end";
const MOST_PARAMETERS: usize = 10_000;
const LARGEST: f64 = 1e15;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub least: f64,
    pub most: f64,
    /// How far each of the two players is from the current value, at the end of the run.
    pub c_end: f64,
    /// The share of that distance by which a win moves the value, at the end of the run.
    pub r_end: f64,
}

pub fn read(path: &Path) -> Result<Vec<Parameter>> {
    let (text, mut parameters) = (read_text(path)?, Vec::<Parameter>::new());
    for (number, line) in (1..).zip(plain_punctuation(&text).lines()) {
        let refuse = |cause| Error::at(path.display(), number, cause);
        // A spreadsheet may part the cells otherwise, quote them, and add empty ones.
        let separator = [';', '\t'].into_iter().find(|&it| line.matches(it).count() >= 6).unwrap_or(',');
        let cells = line.split(separator).map(|cell| cell.trim().trim_matches('"').trim());
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        if cells.first().is_none_or(|first| first.starts_with('#')) || cells.last() == Some(&"r_end") {
            continue;
        }
        let parameter = Parameter::of(&cells).map_err(refuse)?;
        if parameters.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&parameter.name)) {
            return Err(refuse(format!("`{}` is listed twice", excerpt(&parameter.name))));
        } else if parameters.len() == MOST_PARAMETERS {
            return Err(refuse(format!("a list holds {MOST_PARAMETERS} parameters at most")));
        }
        parameters.push(parameter);
    }
    if parameters.is_empty() {
        return Err(Error::input(format!(
            "{}: it lists no parameter; write lines of `{FORM}`",
            path.display()
        )));
    }
    Ok(parameters)
}

impl Parameter {
    fn of(cells: &[&str]) -> Result<Self, String> {
        let &[name, kind, start, least, most, c_end, r_end] = cells else {
            return Err(format!("it has {} values; write the seven of `{FORM}`", cells.len()));
        };
        let number = |text: &str| {
            let number = text.replace(',', ".").parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
            number.ok_or_else(|| format!("`{}` is no number; write `{FORM}`", excerpt(text)))
        };
        let is_whole = kind.eq_ignore_ascii_case("int");
        let (start, least, most) = (number(start)?, number(least)?, number(most)?);
        let (c_end, r_end) = (number(c_end)?, number(r_end)?);
        Err(match () {
            () if !is_whole && !kind.eq_ignore_ascii_case("float") => {
                format!("`{}` is no type; write int or float", excerpt(kind))
            }
            () if name.contains(|c: char| c.is_control() || c == ',') => {
                "a name holds no comma and no control character".into()
            }
            () if is_whole && (least.fract() != 0.0 || most.fract() != 0.0) => {
                "an int has whole bounds".into()
            }
            () if !(least..=most).contains(&start) => {
                format!("the start, {start}, is not from {least} to {most}")
            }
            () if c_end.min(r_end) <= 0.0 => "c_end and r_end must be above 0".into(),
            () => return Ok(Self { name: name.into(), is_whole, start, least, most, c_end, r_end }),
        })
    }

    /// A value as the engine and the list get it.
    pub fn written(&self, value: f64) -> f64 {
        // Adding zero turns minus zero into zero.
        0.0 + if self.is_whole { value.round() } else { format!("{value:.5e}").parse().unwrap_or(value) }
            .clamp(self.least, self.most)
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, is_whole, start, least, most, c_end, r_end } = self;
        let kind = if *is_whole { "int" } else { "float" };
        write!(f, "{name}, {kind}, {start}, {least}, {most}, {c_end}, {r_end}")
    }
}
