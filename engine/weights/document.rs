//! A TOML document whose values are found by loosely spelt keys, and changed without losing a comment.

use std::fmt;
use std::ops::Range;

use lucena::support::text::plain_punctuation;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::normalize_key;

#[derive(Clone)]
pub struct Document(DocumentMut);

impl Document {
    pub fn parse(text: &str) -> Result<Self, String> {
        let parsed = text.parse::<DocumentMut>().or_else(|_| plain_punctuation(text).parse());
        let mut document = parsed.map_err(|error| error.message().to_owned())?;
        // In a file of comments alone, new lines go below them.
        if document.is_empty() {
            let comments = document.trailing().clone();
            document.decor_mut().set_prefix(comments);
            document.set_trailing("");
        }
        Ok(Self(document))
    }

    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Item> {
        find(self.0.as_item(), path)
    }

    pub fn get_mut(&mut self, path: &[impl AsRef<str>]) -> Option<&mut Item> {
        path.iter().try_fold(self.0.as_item_mut(), |item, key| {
            let table = item.as_table_like_mut()?;
            table.get_mut(&spelling(table, key.as_ref()))
        })
    }

    /// Where they are new, the first `headings` keys are written as a `[heading]`, and the rest as a dotted key.
    pub fn put(&mut self, path: &[String], headings: usize, value: Value) -> Result<(), String> {
        if self.get(path).is_some_and(Item::is_table) {
            self.remove(path)?;
        }
        let mut item = self.0.as_item_mut();
        let mut is_inline = false;
        for (depth, key) in path.iter().enumerate() {
            if item.is_none() {
                *item = new_table(is_inline, depth > headings);
            }
            is_inline = item.is_value();
            let table =
                item.as_table_like_mut().ok_or("the file gives it in another way; edit it by hand")?;
            item = table.entry(&spelling(table, key)).or_insert(Item::None);
        }
        match item {
            Item::Value(old) => replace(old, value),
            _ => *item = Item::Value(value),
        }
        Ok(())
    }

    /// Removes a value or a whole section, and says whether it was there. Its comments stay.
    pub fn remove(&mut self, path: &[impl AsRef<str>]) -> Result<bool, String> {
        let (Some((key, parent)), Some(_)) = (path.split_last(), self.get(path)) else { return Ok(false) };
        if let Some(table) = self.get_mut(parent).and_then(Item::as_inline_table_mut) {
            table.remove(&spelling(table, key.as_ref()));
            if !table.to_string().contains('\n') {
                table.fmt();
            }
            return Ok(true);
        }
        // The crate drops the comments around what it removes, so the lines are cut from the text instead.
        let mut text = self.to_string();
        let parsed = toml_edit::Document::parse(text.clone()).map_err(|error| error.message().to_owned())?;
        let mut cuts = Vec::new();
        find(parsed.as_item(), path).into_iter().for_each(|item| collect_cuts(item, &text, &mut cuts));
        cuts.sort_by_key(|(lines, _)| lines.start);
        cuts.into_iter().rev().for_each(|(lines, comments)| text.replace_range(lines, &comments));
        *self = Self::parse(&text)?;
        Ok(true)
    }

    /// The same document with only these top-level keys.
    pub fn only(&self, keys: &[&str]) -> Self {
        let mut document = self.0.clone();
        document.retain(|key, _| keys.contains(&normalize_key(key).as_str()));
        Self(document)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The spaces and the comment around the old value stay.
pub fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn find<'a>(root: &'a Item, path: &[impl AsRef<str>]) -> Option<&'a Item> {
    path.iter().try_fold(root, |item, key| {
        let table = item.as_table_like()?;
        table.get(&spelling(table, key.as_ref()))
    })
}

/// How the table spells a key, if it has it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    if table.contains_key(key) {
        return key.to_owned();
    }
    let loose = |key: &str| normalize_key(key).replace([' ', '-'], "_");
    table.iter().map(|(known, _)| known).find(|known| loose(known) == loose(key)).unwrap_or(key).to_owned()
}

fn new_table(is_inline: bool, is_dotted: bool) -> Item {
    if is_inline {
        return Item::Value(InlineTable::new().into());
    }
    let mut table = Table::new();
    table.set_implicit(true);
    table.set_dotted(is_dotted);
    Item::Table(table)
}

/// Collects the lines of each value and heading in an item, with the comments that stand on them.
fn collect_cuts(item: &Item, text: &str, cuts: &mut Vec<(Range<usize>, String)>) {
    if let Item::Table(table) = item {
        table.iter().for_each(|(_, item)| collect_cuts(item, text, cuts));
        if table.is_dotted() || table.is_implicit() {
            return;
        }
    }
    let Some(span) = item.span() else { return };
    // A `#` in a text starts no comment.
    let has_text = |value: &Value| {
        value.is_str() || value.as_inline_table().is_some_and(|table| table.iter().any(|(_, it)| it.is_str()))
    };
    let comments_start = if item.as_value().is_some_and(has_text) { span.end } else { span.start };
    let last = if item.is_table() { span.start } else { span.end };
    let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[last..].find('\n').map_or(text.len(), |newline| last + newline + 1);
    let comment = |line: &str| Some(format!("{}\n", &line[line.find('#')?..]));
    cuts.push((start..end, text[comments_start..end].lines().filter_map(comment).collect()));
}
