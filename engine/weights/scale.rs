//! `weights scale`: multiplies the weights of themes and terms, and keeps the file's comments and layout.

use lucena::support::{Error, Result, excerpt};

use super::document::Document;
use super::edit::Edited;
use super::section::{Part, Section};
use super::{MAX_WEIGHT, Slot, Stage, Term, Theme, Weights, normalize_key, suggest};

/// A table that needs more new entries than this is written out whole.
const MAX_NAMED_ENTRIES: usize = 4;

/// One `KEY=PERCENT`.
struct Factor<'a> {
    key: &'a str,
    section: Section,
    parts: Vec<Part>,
    breadth: Breadth,
    percent: f64,
}

/// Of the keys that name a weight, the narrowest scales it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Breadth {
    Slots(usize),
    Pattern(usize),
    Theme,
}

/// Multiplies the weights that each key names by its percentage, in the text of the file `name`. Those that come
/// from the base are written into the file.
pub fn scale(name: &str, text: &str, percents: &[(String, f64)]) -> Result<Edited> {
    let before = Weights::parse(name, text)?;
    let mut factors = Vec::new();
    for (key, percent) in percents {
        factors.push(Factor::new(&before, key, *percent).map_err(|cause| error(key, &cause))?);
    }
    // A sort keeps the order of equals, so the last of them wins.
    factors.sort_by_key(|factor| std::cmp::Reverse((factor.breadth, factor.section == Section::All)));

    let mut after = before.clone();
    for factor in &factors {
        factor
            .cells()
            .for_each(|(slot, stage)| after.set(slot, stage, factor.apply(before.get(slot, stage))));
    }
    let mut warnings = Vec::new();
    for factor in &factors {
        let scaled = |(slot, stage)| factor.apply(before.get(slot, stage));
        let is_clamped = |&cell: &(Slot, Stage)| {
            scaled(cell).abs() > MAX_WEIGHT && after.get(cell.0, cell.1).abs() == MAX_WEIGHT
        };
        if let Some(cell @ (slot, stage)) = factor.cells().find(is_clamped) {
            let cause = format!("`{stage}.{slot}` would be {}, and the limit is ±{MAX_WEIGHT}", scaled(cell));
            return Err(error(factor.key, &cause));
        }
        if factor.percent != 100.0 && factor.cells().all(|cell| scaled(cell) == before.get(cell.0, cell.1)) {
            let is_off = factor.cells().all(|cell| scaled(cell) == 0);
            let cause = if is_off { "its weights are 0" } else { "its weights round to what they were" };
            warnings.push(format!("`{}` changes nothing: {cause}", excerpt(factor.key)));
        }
    }

    let mut document = Document::parse(text).map_err(Error::input)?;
    for term in before.terms() {
        write_term(&mut document, term, [&before, &after]).map_err(|cause| error(term.key(), &cause))?;
    }
    Edited::new(name, &before, document.to_string(), warnings)
}

fn error(key: &str, cause: &str) -> Error {
    Error::input(format!("cannot scale `{}`: {cause}", excerpt(key)))
}

impl<'a> Factor<'a> {
    fn new(weights: &Weights, key: &'a str, percent: f64) -> Result<Self, String> {
        let path: Vec<String> = key.split('.').map(normalize_key).collect();
        let section = Section::from_key(&path[0]).filter(|_| path.len() > 1);
        let whole = |is_named: &dyn Fn(Term) -> bool| {
            // `material_balance` multiplies `piece_value`, so scaling both would scale material twice.
            let is_twice = |term| term == Term::MaterialBalance && is_named(Term::PieceValue);
            weights
                .terms()
                .filter(|&term| is_named(term) && !is_twice(term))
                .map(Part::whole)
                .collect::<Vec<_>>()
        };
        let of_theme = |theme| (whole(&|term| term.theme() == theme), Breadth::Theme);
        let (name, words) =
            (&path[usize::from(section.is_some())], &path[usize::from(section.is_some()) + 1..]);
        let (parts, breadth) = match (Theme::named(name), Term::find(weights.terms(), name), words) {
            (_, None, [theme]) if name == "themes" => of_theme(Theme::from_key(theme)?),
            // Where a theme and a term share the name, a section before it means the term.
            (Some(theme), term, []) if section.is_none() || term.is_none() => of_theme(theme),
            (_, Some(term), _) => {
                let part = Part::named(term, words)?;
                let breadth = Breadth::Slots(part.indices.len());
                (vec![part], breadth)
            }
            (_, _, []) if name.contains('*') => {
                let parts = whole(&|term| matches_pattern(name, term.key()));
                let breadth = Breadth::Pattern(parts.len());
                (parts, breadth)
            }
            (Some(_), ..) => {
                return Err("both sides share the weights; for one side, set the theme's percentage".into());
            }
            _ => {
                let meant = suggest::weight_or_theme(&weights.terms().collect::<Vec<_>>(), name);
                return Err(format!("it is no theme or term; did you mean `{meant}`?"));
            }
        };
        if parts.is_empty() {
            return Err("it names no term; `weights show` lists them".into());
        }
        Ok(Self { key, section: section.unwrap_or(Section::All), parts, breadth, percent })
    }

    fn cells(&self) -> impl Iterator<Item = (Slot, Stage)> {
        let slots = self.parts.iter().flat_map(Part::slots);
        slots.flat_map(|slot| self.section.stages().map(move |stage| (slot, stage)))
    }

    /// Halves go to the even number, so that small weights do not drift one way.
    fn apply(&self, weight: i32) -> i32 {
        (f64::from(weight) * self.percent / 100.0).round_ties_even() as i32
    }
}

/// A `*` stands for any characters.
fn matches_pattern(pattern: &str, key: &str) -> bool {
    let Some((prefix, rest)) = pattern.split_once('*') else { return pattern == key };
    let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = key.strip_prefix(prefix).and_then(|key| key.strip_suffix(suffix));
    between
        .and_then(|key| middle.split('*').try_fold(key, |key, word| Some(key.split_once(word)?.1)))
        .is_some()
}

/// Changes the numbers that the file gives, and adds those that it lacks.
fn write_term(document: &mut Document, term: Term, [before, after]: [&Weights; 2]) -> Result<(), String> {
    let weights_of = |weights: &Weights| {
        Stage::ALL.map(|stage| term.slots().map(|slot| weights.get(slot, stage)).collect::<Vec<_>>())
    };
    let (old, new, whole) = (weights_of(before), weights_of(after), Part::whole(term));
    if old == new {
        return Ok(());
    }
    let own = Stage::ALL.map(|stage| Section::Stage(stage).given(document, &whole));
    let mut shared = Section::All.given(document, &whole);
    for (index, shared) in shared.iter_mut().enumerate() {
        // A weight under `[all]` follows the stages that use it, if they agree.
        let mut users = (0..Stage::ALL.len()).filter(|&stage| own[stage][index].is_none());
        if let (Some(weight), Some(first)) = (shared, users.next())
            && users.all(|stage| new[stage][index] == new[first][index])
        {
            *weight = new[first][index];
        }
    }
    Section::All.overwrite(document, &whole, &shared.iter().map(|it| it.unwrap_or(0)).collect::<Vec<_>>());

    for stage in Stage::ALL {
        let (section, old, new) = (Section::Stage(stage), &old[stage as usize], &new[stage as usize]);
        section.overwrite(document, &whole, new);
        let is_lacking = |&Slot { index, .. }: &Slot| {
            own[stage as usize][index].is_none() && shared[index].unwrap_or(old[index]) != new[index]
        };
        let lacking: Vec<Slot> = term.slots().filter(is_lacking).collect();
        if lacking.len() > MAX_NAMED_ENTRIES {
            section.write(document, &whole, new)?;
        } else {
            lacking
                .iter()
                .try_for_each(|&slot| section.write(document, &Part::entry(slot), &[new[slot.index]]))?;
        }
    }
    Ok(())
}
