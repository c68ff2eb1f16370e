//! Reading a weights file.

use std::collections::HashSet;

use lucena::support::toml::{self, Item};
use lucena::support::{Result, excerpt, one_line};

use super::custom::{self, Definition, MAX_CUSTOM_SCORE, MAX_CUSTOM_TERMS};
use super::formula::Formula;
use super::section::Section;
use super::slips::{self, GivenWeights};
use super::{
    MAX_PERCENT, MAX_WEIGHT, Percents, Shape, Sign, Slot, Term, Theme, Weights, normalize_key, suggest,
};

/// The top-level keys.
pub(super) const SECTIONS: [&str; 7] = ["base", "themes", "terms", "all", "opening", "middle", "end"];

impl Weights {
    /// Reads the text of a file; `name` stands for it in errors.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::parse_with_warnings(name, text).map(|(weights, _)| weights)
    }

    /// Each warning names its line.
    pub fn parse_with_warnings(name: &str, text: &str) -> Result<(Self, Vec<String>)> {
        toml::read(name, text, "a weight is written as `fork = 25`", |file| {
            file.entries()?.into_iter().try_for_each(check_top_level_key)?;
            let [base, themes, terms, sections @ ..] = file.fields(SECTIONS)?;
            let mut weights = base.map_or_else(|| Ok(Self::default()), read_base)?;
            let has_base = weights != Self::none();
            let themes = themes.map_or(Ok(Vec::new()), |themes| weights.read_themes(themes))?;
            terms.map_or(Ok(()), |terms| weights.read_terms(terms))?;
            let mut given = Vec::new();
            for (section, item) in Section::ALL.into_iter().zip(sections) {
                given.extend(item.map_or(Ok(Vec::new()), |item| weights.read_weights(item, section))?);
            }
            if weights.largest_custom_score() > MAX_CUSTOM_SCORE {
                return Err(terms.unwrap_or(file).key_error(format!(
                    "the file's own terms could add up to {} centipawns, and a score holds {MAX_CUSTOM_SCORE}; \
                     lower their weights, or their themes' percentages",
                    weights.largest_custom_score()
                )));
            }
            let of_themes =
                themes.into_iter().filter_map(|(theme, entry)| slips::of_theme(&weights, theme, entry));
            let warnings = of_themes.chain(slips::of_weights(&weights, &given, has_base)).collect();
            Ok((weights, warnings))
        })
    }

    fn read_themes<'a>(&mut self, section: Item<'a>) -> Result<Vec<(Theme, Item<'a>)>> {
        let mut given = Vec::new();
        for entry in section_entries(section)? {
            let key = entry.key();
            let explain = |cause| {
                if self.term(key).is_ok() { misplaced_weight(key) } else { unknown_theme(key, cause) }
            };
            let theme = Theme::from_key(key).map_err(|cause| entry.key_error(explain(cause)))?;
            if given.iter().any(|&(seen, _)| seen == theme) {
                return Err(entry.key_error(format!("`{}` is given twice in [themes]", theme.key())));
            }
            let [own, enemy] =
                if entry.is_section() { entry.fields(["own", "enemy"])? } else { [Some(entry); 2] };
            let percent =
                |given: Option<Item>, old| given.map_or(Ok(old), |item| item.integer(0..=MAX_PERCENT));
            let old = self.percents(theme);
            self.set_percents(
                theme,
                Percents { own: percent(own, old.own)?, enemy: percent(enemy, old.enemy)? },
            );
            given.push((theme, entry));
        }
        Ok(given)
    }

    fn read_terms(&mut self, section: Item) -> Result<()> {
        let mut seen = HashSet::new();
        for entry in section_entries(section)? {
            let definition = read_definition(entry)?;
            if !seen.insert(definition.key.clone()) {
                return Err(entry.key_error(format!("the term `{}` is defined twice", definition.key)));
            }
            self.define(definition);
            if self.custom.len() > MAX_CUSTOM_TERMS {
                return Err(
                    entry.key_error(format!("a file may have {MAX_CUSTOM_TERMS} terms of its own at most"))
                );
            }
        }
        Ok(())
    }

    fn read_weights<'a>(&mut self, item: Item<'a>, section: Section) -> Result<Vec<GivenWeights<'a>>> {
        let terms: Vec<Term> = self.terms().collect();
        let (mut seen, mut given) = (HashSet::new(), Vec::new());
        for entry in section_entries(item)? {
            let term = find_weight(&terms, entry.key()).map_err(|cause| entry.key_error(cause))?;
            let (mut numbers, mut weights) = (Vec::new(), Vec::new());
            collect_numbers(entry, term, term.shape(), 0, &mut numbers)?;
            for (index, number) in numbers {
                let (slot, weight) = (Slot { term, index }, number.integer(-MAX_WEIGHT..=MAX_WEIGHT)?);
                if !seen.insert(slot.offset()) {
                    return Err(number.error(format!("`{slot}` is given twice in {section}")));
                }
                section.stages().for_each(|stage| self.set(slot, stage, weight));
                weights.push((slot, weight));
            }
            given.push(GivenWeights { entry, section, term, weights });
        }
        Ok(given)
    }
}

fn check_top_level_key(entry: Item) -> Result<()> {
    let key = normalize_key(entry.key());
    let is_heading = SECTIONS[1..].contains(&key.as_str()) && !entry.is_section();
    let cause = match (Theme::named(&key).is_some(), Term::named(&key).is_some()) {
        (true, true) => format!("{}; the theme of that name goes under [themes]", misplaced_weight(&key)),
        (true, false) => misplaced_theme(&key),
        (false, is_term) if is_term || is_heading => misplaced_weight(&key),
        _ if key == "base" || entry.is_section() => return Ok(()),
        _ => format!("unknown key `{}`; did you mean `{}`?", excerpt(entry.key()), suggest::top_level(&key)),
    };
    Err(entry.key_error(cause))
}

fn misplaced_weight(key: &str) -> String {
    format!("`{key}` is misplaced: weights go under a line [opening], [middle], [end] or [all]")
}

fn misplaced_theme(key: &str) -> String {
    format!("`{key}` is a theme: its percentage goes under a line [themes]")
}

/// The term for a key in a section of weights.
pub(super) fn find_weight(terms: &[Term], key: &str) -> Result<Term, String> {
    Term::find(terms.iter().copied(), key).ok_or_else(|| {
        if let Some(theme) = Theme::named(key) {
            return misplaced_theme(theme.key());
        }
        let (meant, key) = (suggest::weight_or_theme(terms, key), excerpt(key));
        let place = match (suggest::is_theme(meant), Term::named(meant).is_some()) {
            (true, true) => " The theme of that name, a percentage, goes under [themes].",
            (true, false) => " That is a theme, and goes under [themes].",
            (false, _) => "",
        };
        format!("unknown key `{key}`; did you mean `{meant}`?{place} A term of your own needs a section [terms.{key}]")
    })
}

fn unknown_theme(key: &str, cause: String) -> String {
    match suggest::theme_or_weight(key) {
        theme if suggest::is_theme(theme) => cause,
        weight => format!("{cause} Or the weight `{weight}`, which goes under [all] or a stage?"),
    }
}

fn section_entries(section: Item) -> Result<Vec<Item>> {
    let entries = section.entries()?;
    match entries.iter().find(|entry| normalize_key(entry.key()) == "base") {
        Some(base) => Err(base.key_error("`base` goes before the first [section]")),
        None => Ok(entries),
    }
}

fn read_base(base: Item) -> Result<Weights> {
    let name = base.text().unwrap_or_default();
    let weights =
        if name.eq_ignore_ascii_case("none") { Some(Weights::none()) } else { Weights::shipped(name) };
    weights
        .ok_or_else(|| base.error(r#"`base` must be "default", "classic", another shipped name, or "none""#))
}

fn read_definition(entry: Item) -> Result<Definition> {
    if !entry.is_section() {
        return Err(entry
            .key_error("a term is a section, such as [terms.knight_on_rim], with `count = \"…\"` below it"));
    }
    let key = custom::key_for(entry.key()).map_err(|cause| entry.key_error(cause))?;
    let [count, when, theme, direction, about] =
        entry.fields(["count", "when", "theme", "direction", "about"])?;
    let missing = |line: &str| entry.key_error(format!("the term `{key}` needs a line such as `{line}`"));
    let formula = |item: Item, parse: fn(&str) -> Result<Formula, String>| {
        parse(item.text()?)
            .map_err(|cause| item.error(format!("in the `{}` of `{key}`, {cause}", item.key())))
    };
    let count = formula(count.ok_or_else(|| missing("count = \"own.knights & file_a\""))?, Formula::set)?;
    let when = when.map(|when| formula(when, Formula::condition)).transpose()?;
    let theme = theme.ok_or_else(|| missing("theme = \"mobility\""))?;
    let theme = Theme::from_key(theme.text()?).map_err(|cause| theme.error(cause))?;
    let about = one_line(about.map_or(Ok(""), Item::text)?).trim().to_owned();
    Ok(Definition { key, count, when, theme, sign: direction.map_or(Ok(Sign::Either), read_sign)?, about })
}

fn read_sign(direction: Item) -> Result<Sign> {
    let name = normalize_key(direction.text()?);
    let sign = Sign::ALL.into_iter().find(|sign| sign.name() == name);
    sign.ok_or_else(|| direction.error(r#"`direction` must be "good", "bad" or "either""#))
}

/// Collects the numbers in a value, each with its index in the term. The value covers the part of the term that
/// has this shape and starts at `first`: as a whole list, or as named entries.
fn collect_numbers<'a>(
    value: Item<'a>,
    term: Term,
    shape: Shape,
    first: usize,
    numbers: &mut Vec<(usize, Item<'a>)>,
) -> Result<()> {
    if value.is_section() {
        return value.entries()?.into_iter().try_for_each(|entry| {
            let (start, part) = shape
                .part(entry.key())
                .map_err(|cause| entry.key_error(format!("`{}`: {cause}", term.key())))?;
            collect_numbers(entry, term, part, first + start, numbers)
        });
    }
    let (size, what, part) = match shape {
        Shape::Single => {
            numbers.push((first, value));
            return Ok(());
        }
        Shape::List(axis) => (axis.size(), "numbers", Shape::Single),
        Shape::Grid(rows, columns) => (rows.size(), "rows", Shape::List(columns)),
    };
    match value.list() {
        Some(items) if items.len() == size => (0..size).try_for_each(|index| {
            collect_numbers(items[index], term, part, first + index * part.size(), numbers)
        }),
        other => {
            let found = other.map_or("no list".into(), |items| items.len().to_string());
            Err(value.error(format!(
                "`{}` needs a list of {size} {what} here, and has {found}; one entry is set as `{} = 5`",
                term.key(),
                Slot { term, index: first + shape.size() - 1 },
            )))
        }
    }
}
