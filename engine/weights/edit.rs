//! `weights set`: changes values of a weights file so that they take effect, and keeps its comments and layout.

use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result, excerpt, nearest};
use toml_edit::{InlineTable, Item, Value};

use super::document::{Document, replace};
use super::read::{SECTIONS, find_weight};
use super::section::{Part, Section};
use super::slips::why_ignored;
use super::{MAX_WEIGHT, Shape, Stage, Term, Theme, Weights, inspect, normalize_key, suggest};

/// A file's text after an edit.
pub struct Edited {
    pub text: String,
    /// What has no effect, or is probably a mistake. Those that loading the file gives are not among them.
    pub warnings: Vec<String>,
}

impl Edited {
    /// Checks the result, and adds the warnings of `weights check` that the edit has brought about.
    pub(super) fn new(name: &str, before: &Weights, text: String, mut warnings: Vec<String>) -> Result<Self> {
        let old = inspect::warnings(before);
        let new = inspect::warnings(&parse_result(name, &text)?);
        warnings.extend(new.into_iter().filter(|warning| !old.contains(warning)));
        Ok(Self { text, warnings })
    }
}

struct Change {
    path: Vec<String>,
    /// `None` removes the key.
    value: Option<Value>,
}

struct Editor {
    document: Document,
    warnings: Vec<String>,
}

/// Applies each change, a key such as `middle.fork` and its value, to the text of the file `name`. An empty
/// value removes the key. The file must be valid before and after.
pub fn edit(name: &str, text: &str, changes: &[(String, String)]) -> Result<Edited> {
    let before = Weights::parse(name, text)?;
    let mut editor = Editor { document: Document::parse(text).map_err(Error::input)?, warnings: Vec::new() };
    let changes: Vec<Change> = changes.iter().flat_map(|(key, value)| Change::parse(key, value)).collect();

    // Definitions come first, since weights may be for new terms, and `all` before the stages that override it.
    for change in changes.iter().filter(|change| change.section().is_none()) {
        editor.change_key(change).map_err(|cause| change.error(&cause))?;
    }
    let base = parse_result(name, &editor.document.only(&["base", "themes", "terms"]).to_string())?;
    // A term that is no longer defined takes its weights with it.
    let removed: Vec<Term> = before.custom_terms().filter(|&term| base.definition(term).is_none()).collect();
    for (&term, section) in removed.iter().flat_map(|term| Section::ALL.map(|section| (term, section))) {
        if changes.iter().any(|change| change.removes(term)) {
            section.remove(&mut editor.document, &Part::whole(term)).map_err(Error::input)?;
        }
    }
    let is_done = |change: &Change| removed.iter().any(|&term| change.removes(term));
    let mut written = Vec::new();
    for section in Section::ALL {
        for change in changes.iter().filter(|change| change.section() == Some(section) && !is_done(change)) {
            let part = editor.change_weights(change, section, &base).map_err(|cause| change.error(&cause))?;
            written.extend(change.value.as_ref().map(|_| (change, section, part)));
        }
    }

    let edited = editor.document.to_string().replace("\r\n", "\n");
    let after = parse_result(name, &edited)?;
    // A file with a base gets these whenever it is loaded.
    if editor.has_no_base() {
        for (change, section, part) in written {
            let cause = why_ignored(&after, section, &part.slots().collect::<Vec<_>>());
            editor.warnings.extend(cause.map(|cause| format!("`{}` has no effect: {cause}", change.key())));
        }
    }
    if after == before && edited != text && changes.iter().any(|change| change.path == ["base"]) {
        editor.warnings.push("`base` makes no difference to this file's weights".into());
    }
    let edited = if text.contains("\r\n") { edited.replace('\n', "\r\n") } else { edited };
    Edited::new(name, &before, edited, editor.warnings)
}

/// An error names no line, since nobody sees this text.
fn parse_result(name: &str, text: &str) -> Result<Weights> {
    Weights::parse(name, text).map_err(|error| match error {
        Error::Input { cause, .. } => Error::input(cause),
        other => other,
    })
}

impl Change {
    fn parse(key: &str, text: &str) -> Vec<Self> {
        let path: Vec<String> = key.split('.').map(normalize_key).collect();
        let value = match plain_punctuation(text).trim() {
            "" => None,
            _ if path[0] == "terms" => Some(text.into()),
            plain => Some(plain.parse().unwrap_or_else(|_| plain.into())),
        };
        Self { path, value }.split()
    }

    /// `end.piece_value={ rook = 500, queen = 900 }` is a change for each entry.
    fn split(self) -> Vec<Self> {
        match &self.value {
            Some(Value::InlineTable(entries))
                if Section::from_key(&self.path[0]).is_some() || self.path == ["themes"] =>
            {
                let change = |(key, value): (&str, &Value)| Self {
                    path: [&self.path[..], &[normalize_key(key)]].concat(),
                    value: Some(value.clone()),
                };
                entries.iter().map(change).flat_map(Self::split).collect()
            }
            _ => vec![self],
        }
    }

    /// The section, if the key names weights in one.
    fn section(&self) -> Option<Section> {
        Section::from_key(&self.path[0]).filter(|_| self.path.len() > 1)
    }

    /// Whether it removes this term's definition, or one of its weights.
    fn removes(&self, term: Term) -> bool {
        self.value.is_none() && self.path.get(1).map_or(self.path[0] == "terms", |key| key == term.key())
    }

    fn key(&self) -> String {
        excerpt(&self.path.join("."))
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(format!("cannot set `{}`: {cause}", self.key()))
    }
}

impl Editor {
    /// Changes the base, a theme or a definition, or removes a whole section.
    fn change_key(&mut self, change @ Change { path, value }: &Change) -> Result<(), String> {
        if !SECTIONS.contains(&path[0].as_str()) {
            return Err(format!("unknown section; did you mean `{}`?", excerpt(&with_section(path))));
        }
        if let [section, theme, sides @ ..] = &path[..]
            && section == "themes"
        {
            // Where it is set, the reader's error says more.
            if value.is_none() {
                Theme::from_key(theme)?;
            }
            if !matches!(sides.join(".").as_str(), "" | "own" | "enemy") {
                return Err("a theme's sides are `own` and `enemy`".into());
            }
            if let ([_], Some(Item::Value(old))) = (sides, self.document.get_mut(&path[..2]))
                && let Some(percent) = old.as_integer()
            {
                replace(old, InlineTable::from_iter([("own", percent), ("enemy", percent)]).into());
            }
        }
        match value {
            Some(_) if path.len() == 1 && path[0] != "base" => {
                return Err("it is a section; name a key in it, as in `middle.fork=25`".into());
            }
            Some(value) => self.document.put(path, if path[0] == "terms" { 2 } else { 1 }, value.clone())?,
            None if self.document.remove(path)? => {}
            None => self.warnings.push(not_there(change)),
        }
        Ok(())
    }

    /// `base` is what the file would be without its weights.
    fn change_weights(&mut self, change: &Change, section: Section, base: &Weights) -> Result<Part, String> {
        let term = find_weight(&base.terms().collect::<Vec<_>>(), &change.path[1])?;
        let part = Part::named(term, &change.path[2..])?;
        match &change.value {
            Some(value) => self.set_weights(section, &part, &weights_in(value, part.shape)?)?,
            None => self.remove_weights(change, section, &part, base)?,
        }
        Ok(part)
    }

    fn set_weights(&mut self, section: Section, part: &Part, weights: &[i32]) -> Result<(), String> {
        let document = &mut self.document;
        if section == Section::All {
            // The stages' own lines override `[all]`, so they change too. If they cover it, it needs no new line.
            Section::ALL.into_iter().for_each(|section| section.overwrite(document, part, weights));
            if Stage::ALL
                .into_iter()
                .all(|stage| !Section::Stage(stage).given(document, part).contains(&None))
            {
                return Ok(());
            }
        }
        section.write(document, part, weights)
    }

    fn remove_weights(
        &mut self,
        change: &Change,
        named: Section,
        part: &Part,
        base: &Weights,
    ) -> Result<(), String> {
        let givers = self.sections_giving(part);
        // `all.fork=25` may have changed only the stages' lines, and `all.fork=` should undo it.
        let is_target =
            |&section: &Section| section == named || named == Section::All && !givers.contains(&named);
        let targets: Vec<Section> = givers.iter().copied().filter(is_target).collect();
        for &section in &targets {
            section.remove(&mut self.document, part)?;
            // An entry cannot be left out of a list, so it gets the value that would show through.
            match section {
                Section::Stage(stage) => {
                    let shared = Section::All.given(&mut self.document, part);
                    let inherited =
                        |(slot, shared): (_, Option<i32>)| shared.unwrap_or(base.get(slot, stage));
                    let weights: Vec<i32> = part.slots().zip(shared).map(inherited).collect();
                    section.overwrite(&mut self.document, part, &weights);
                }
                Section::All => self.restore_in_shared_list(part, base)?,
            }
        }

        let key = change.key();
        let applies = |other: &&Section| !targets.contains(other) && [named, **other].contains(&Section::All);
        let others: Vec<String> = givers.iter().filter(applies).map(Section::to_string).collect();
        if !others.is_empty() {
            self.warnings.push(format!("`{key}` is still set under {}", others.join(" and ")));
        } else if targets.is_empty() {
            self.warnings.push(not_there(change));
        } else if self.has_no_base() {
            self.warnings.push(format!("`{key}` is now 0, since the file's base is \"none\""));
        }
        Ok(())
    }

    /// A list under `[all]` has one value for three stages, so a stage whose base differs needs a line of its own.
    fn restore_in_shared_list(&mut self, part: &Part, base: &Weights) -> Result<(), String> {
        let document = &mut self.document;
        let left = Section::All.given(document, part);
        for (slot, _) in part.slots().zip(left).filter(|(_, left)| left.is_some()) {
            let (entry, shared) = (Part::entry(slot), base.get(slot, Stage::Middle));
            Section::All.overwrite(document, &entry, &[shared]);
            for stage in Stage::ALL.into_iter().filter(|&stage| base.get(slot, stage) != shared) {
                if Section::Stage(stage).given(document, &entry) == [None] {
                    Section::Stage(stage).write(document, &entry, &[base.get(slot, stage)])?;
                }
            }
        }
        Ok(())
    }

    fn sections_giving(&mut self, part: &Part) -> Vec<Section> {
        let gives = |section: &Section| section.given(&mut self.document, part).iter().any(Option::is_some);
        Section::ALL.into_iter().filter(gives).collect()
    }

    fn has_no_base(&self) -> bool {
        self.document
            .get(&["base"])
            .and_then(Item::as_str)
            .is_some_and(|name| name.eq_ignore_ascii_case("none"))
    }
}

fn not_there(change: &Change) -> String {
    format!("`{}` is not in the file, so nothing is removed", change.key())
}

/// The key that was probably meant by one that starts with no section.
fn with_section(path: &[String]) -> String {
    let key = path.join(".");
    match path {
        [first, ..] if Theme::named(first).is_some() => format!("themes.{key}"),
        [first, ..] if Term::named(first).is_some() => format!("all.{key}"),
        [first, rest @ ..] if !rest.is_empty() => {
            format!("{}.{}", nearest(first, SECTIONS).unwrap_or_default(), rest.join("."))
        }
        _ => suggest::top_level(&key),
    }
}

/// The numbers in a value that must have this shape.
fn weights_in(value: &Value, shape: Shape) -> Result<Vec<i32>, String> {
    if let Shape::Single = shape {
        let weight = value.as_integer().and_then(|weight| i32::try_from(weight).ok());
        let weight = weight.filter(|weight| (-MAX_WEIGHT..=MAX_WEIGHT).contains(weight));
        return weight
            .map(|weight| vec![weight])
            .ok_or(format!("a weight is a whole number from -{MAX_WEIGHT} to {MAX_WEIGHT}"));
    }
    let (element, length) = (shape.element(), shape.size() / shape.element().size());
    let Some(list) = value.as_array().filter(|list| list.len() == length) else {
        let what = if let Shape::Grid(..) = shape { "rows" } else { "numbers" };
        let entry = shape.entry_name(shape.size() - 1).join(".");
        return Err(format!(
            "it needs a list of {length} {what}; for one entry, add a name such as `.{entry}`"
        ));
    };
    Ok(list.iter().map(|value| weights_in(value, element)).collect::<Result<Vec<_>, _>>()?.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, changes: &[(&str, &str)]) -> Result<String> {
        let changes: Vec<_> = changes.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        edit("w", text, &changes).map(|edited| edited.text)
    }

    #[test]
    fn a_value_is_replaced_however_its_key_is_spelt_and_the_comments_stay() {
        let text = "# mine\nBase = “classic”\n[END]\n# bold\nKing_Centre = −5  # why\nfork = 1\n";
        assert_eq!(
            edited(text, &[("end.king_center", "40"), ("opening.fork", "-2"), ("end.fork", "")]).unwrap(),
            "# mine\nBase = \"classic\"\n[END]\n# bold\nKing_Centre = 40  # why\n\n[opening]\nfork = -2\n"
        );
    }

    #[test]
    fn entries_sides_and_terms_are_set_by_name() {
        let text = "[themes]\nthreats = 150 # sharp\n[end]\npiece_value = [100, 3, 3, 5, 9]\n";
        let changes = [
            ("themes.threats.own", "0"),
            ("end.piece_value.rook", "500"),
            ("all.knight_square.a4", "-20"),
            ("terms.rim.count", "own.knights & file_a"),
            ("terms.rim.theme", "mobility"),
        ];
        assert_eq!(
            edited(text, &changes).unwrap(),
            "[themes]\nthreats = { own = 0, enemy = 150 } # sharp\n[end]\npiece_value = [100, 3, 3, 500, 9]\n\n\
             [terms.rim]\ncount = \"own.knights & file_a\"\ntheme = \"mobility\"\n\n[all]\nknight_square.a4 = -20\n"
        );
    }

    #[test]
    fn a_change_that_would_make_the_file_invalid_is_an_error() {
        for (key, value, cause) in
            [("end.frok", "1", "`fork`"), ("end.fork", "much", "whole number"), ("", "1", "unknown")]
        {
            assert!(edited("", &[(key, value)]).unwrap_err().to_string().contains(cause), "{key}");
        }
    }
}
