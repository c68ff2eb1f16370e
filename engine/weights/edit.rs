//! Edits single values of a weights file, and keeps its comments and layout.

use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result, excerpt};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Shape, Term, Weights, normalize_key};

/// Applies each change, a key such as `middle.fork` and its value, to the text of the file `name`. An empty
/// value removes the key. The file must be valid before and after.
pub fn edit(name: &str, text: &str, changes: &[(String, String)]) -> Result<String> {
    Weights::parse(name, text)?;
    let parsed = text.parse().or_else(|_| plain_punctuation(text).parse());
    let mut document: DocumentMut = parsed.map_err(|error| Error::input(format!("{name}: {error}")))?;
    for (key, value) in changes {
        let path: Vec<String> = key.split('.').map(normalize_key).collect();
        change(document.as_table_mut(), &path, value)
            .map_err(|cause| Error::input(format!("cannot set `{}`: {cause}", excerpt(key))))?;
    }
    let edited = document.to_string();
    Weights::parse(&format!("{name}, as it would be"), &edited)?;
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

fn change(file: &mut Table, path: &[String], text: &str) -> Result<(), String> {
    let value = match text.trim().parse::<Value>() {
        _ if text.is_empty() => None,
        Ok(value) if path[0] != "terms" => Some(value),
        _ => Some(text.into()),
    };
    let headings = if path[0] == "terms" { 2 } else { 1 };
    put(file, path, headings, shape_of(path), value)
}

/// The shape of the table of weights that a path leads into, if it does.
fn shape_of(path: &[String]) -> Option<Shape> {
    let [section, key, _, ..] = path else { return None };
    if section == "themes" || section == "terms" { None } else { Term::from_key(key).ok().map(Term::shape) }
}

/// The first `headings` words of the path are written as a `[heading]`, and the rest as a dotted key.
fn put(
    table: &mut dyn TableLike,
    path: &[String],
    headings: usize,
    shape: Option<Shape>,
    value: Option<Value>,
) -> Result<(), String> {
    let spelt = table
        .iter()
        .map(|(key, _)| key)
        .find(|key| normalize_key(key) == path[0])
        .unwrap_or(&path[0])
        .to_owned();
    let rest = &path[1..];
    if value.is_none() && (rest.is_empty() || !table.contains_key(&spelt)) {
        table.remove(&spelt);
        return Ok(());
    }
    let item = table.entry(&spelt).or_insert(Item::None);
    match (item, value) {
        (Item::Value(old), Some(new)) if rest.is_empty() => replace(old, new),
        (item, Some(new)) if rest.is_empty() => *item = Item::Value(new),
        (Item::Value(list @ Value::Array(_)), new) => {
            replace(entry_of(list, shape.unwrap_or(Shape::Single), rest)?, new.unwrap_or(0.into()));
        }
        (item, value) => {
            make_table(item, headings);
            let inner = item.as_table_like_mut().ok_or("it has no parts")?;
            return put(inner, rest, headings.saturating_sub(1), shape, value);
        }
    }
    Ok(())
}

/// Turns an item into a table: a new section, or `{ own, enemy }` in place of a theme's one percentage.
fn make_table(item: &mut Item, headings: usize) {
    match item {
        Item::None => {
            let mut section = Table::new();
            section.set_implicit(true);
            section.set_dotted(headings == 0);
            *item = Item::Table(section);
        }
        Item::Value(old) => {
            if let Some(percent) = old.as_integer() {
                replace(old, InlineTable::from_iter([("own", percent), ("enemy", percent)]).into());
            }
        }
        _ => {}
    }
}

/// The entry that some words name, in a table that is written out as a list.
fn entry_of<'a>(list: &'a mut Value, shape: Shape, words: &[String]) -> Result<&'a mut Value, String> {
    let (mut index, mut part) = (0, shape);
    for word in words {
        let (start, smaller) = part.part(word)?;
        (index, part) = (index + start, smaller);
    }
    let at = |list: &'a mut Value, index| list.as_array_mut().and_then(|list| list.get_mut(index));
    match (shape, part) {
        (Shape::Grid(..), Shape::Single)
            if list.as_array().is_some_and(|rows| rows.iter().all(Value::is_array)) =>
        {
            at(list, index / shape.width()).and_then(|row| at(row, index % shape.width()))
        }
        (Shape::Grid(..), Shape::List(_)) => at(list, index / shape.width()),
        (Shape::List(_), _) => at(list, index),
        _ => None,
    }
    .ok_or_else(|| "the file gives that table in another way; edit it by hand".into())
}

/// The spaces and the comment around the old value stay.
fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, changes: &[(&str, &str)]) -> Result<String> {
        edit("w", text, &changes.iter().map(|&(key, value)| (key.into(), value.into())).collect::<Vec<_>>())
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
             [all]\nknight_square.a4 = -20\n\n[terms.rim]\ncount = \"own.knights & file_a\"\ntheme = \"mobility\"\n"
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
