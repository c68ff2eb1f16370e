//! The parameter list, in OpenBench's format: `name, int, start, min, max, c_end, r_end`.

use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::text::{plain_punctuation, read_text};
use lucena::support::{Error, Result, excerpt};

const FORMAT: &str = "name, int, start, min, max, c_end, r_end";
const MAX_PARAMETERS: usize = 10_000;
const MAX_MAGNITUDE: f64 = 1e15;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub is_int: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// The size of the perturbation at the end of the run.
    pub c_end: f64,
    /// The final learning rate: the fraction of `c_end` by which a win moves the value.
    pub r_end: f64,
}

pub fn read(path: &Path) -> Result<Vec<Parameter>> {
    let (text, mut parameters) = (read_text(path)?, Vec::<Parameter>::new());
    let mut may_be_header = true;
    for (number, line) in (1..).zip(plain_punctuation(&text).lines()) {
        let (error, cells) = (|cause| Error::at(path.display(), number, cause), cells(line));
        // A title, a header or a spreadsheet's `sep=,` has no number among its cells.
        let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok();
        let has_number = cells
            .iter()
            .any(|cell| is_number(cell) || cell.split(' ').filter(|word| is_number(word)).count() > 2);
        let is_header = may_be_header || cells.last().is_some_and(|last| last.eq_ignore_ascii_case("r_end"));
        if cells.is_empty() || (is_header && !has_number) {
            let place = |cell: &str| FORMAT.split(", ").position(|name| name.eq_ignore_ascii_case(cell));
            if cells.len() == 7 && (0..7).any(|at| place(cells[at]).is_some_and(|wanted| wanted != at)) {
                return Err(error(format!("its columns must be in the order `{FORMAT}`")));
            }
            continue;
        }
        may_be_header = false;
        let parameter = Parameter::of(&cells).map_err(error)?;
        if parameters.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&parameter.name)) {
            return Err(error(format!("`{}` is listed twice", excerpt(&parameter.name))));
        } else if parameters.len() == MAX_PARAMETERS {
            return Err(error(format!("a list holds {MAX_PARAMETERS} parameters at most")));
        }
        parameters.push(parameter);
    }
    if parameters.is_empty() {
        let name = path.display();
        return Err(Error::input(format!("{name}: it lists no parameter; write lines of `{FORMAT}`")));
    }
    Ok(parameters)
}

/// A spreadsheet's export may use another separator, quote the cells, and add empty ones.
fn cells(line: &str) -> Vec<&str> {
    let opens_comment = |&(at, _): &(usize, &str)| {
        // One within the first cell is part of a name.
        line[..at].trim_matches([' ', '\t', '"']).is_empty() || line[..at].contains([',', ';', '\t'])
    };
    let line = line.match_indices('#').find(opens_comment).map_or(line, |(at, _)| &line[..at]);
    let separator = [';', '\t'].into_iter().find(|&it| line.matches(it).count() >= 6).unwrap_or(',');
    let cells = line.split(separator).map(|cell| cell.trim().trim_matches('"').trim());
    cells.filter(|cell| !cell.is_empty()).collect()
}

impl Parameter {
    fn of(cells: &[&str]) -> Result<Self, String> {
        let &[name, kind, start, min, max, c_end, r_end] = cells else {
            return Err(format!("it has {} values; write the seven of `{FORMAT}`", cells.len()));
        };
        let number = |text: &str| {
            let number =
                text.replace(',', ".").parse().ok().filter(|number: &f64| number.abs() <= MAX_MAGNITUDE);
            number.ok_or_else(|| format!("`{}` is not a number; write `{FORMAT}`", excerpt(text)))
        };
        let is_int = kind.eq_ignore_ascii_case("int");
        let (start, min, max) = (number(start)?, number(min)?, number(max)?);
        let (c_end, r_end) = (number(c_end)?, number(r_end)?);
        if !is_int && !kind.eq_ignore_ascii_case("float") {
            Err(format!("`{}` is not a type; write int or float", excerpt(kind)))
        } else if name.contains(|c: char| c.is_control() || c == ',') {
            Err("a name cannot contain a comma or a control character".into())
        } else if is_int && (min.fract() != 0.0 || max.fract() != 0.0) {
            Err("the bounds of an int must be integers".into())
        } else if !(min..=max).contains(&start) {
            Err(format!("the start, {start}, is not from {min} to {max}"))
        } else if c_end.min(r_end) <= 0.0 {
            Err("c_end and r_end must be above 0".into())
        } else {
            Ok(Self { name: name.into(), is_int, start, min, max, c_end, r_end })
        }
    }

    /// A value rounded and clamped, as it is sent to the engine and written to the list.
    pub fn quantize(&self, value: f64) -> f64 {
        let value = if self.is_int { value.round() } else { format!("{value:.5e}").parse().unwrap_or(value) };
        // Adding zero turns minus zero into zero.
        value.clamp(self.min, self.max) + 0.0
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, is_int, start, min, max, c_end, r_end } = self;
        let kind = if *is_int { "int" } else { "float" };
        write!(f, "{name}, {kind}, {start}, {min}, {max}, {c_end}, {r_end}")
    }
}
