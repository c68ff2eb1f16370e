//! Reading a file of ideas. Every error names its line.

use lucena::support::toml::{self, Item};
use lucena::support::{Result, excerpt, nearest};

use super::Ideas;
use super::idea::{Conditions, Idea, Kind, KnownResult, Lesson, TextbookMove};
use super::material::Material;
use super::named_tests::NamedTest;
use super::template::{Template, prose};
use crate::weights::formula::{Formula, Scope, ValueType};
use crate::weights::{MAX_CUSTOM_TERMS, checked_name, normalize_key};

#[rustfmt::skip]
const KEYS: [&str; 18] = [
    "when", "test", "text", "result", "own_plan", "enemy_plan",
    "title", "kind", "material", "either_wing", "each", "words", "squares", "cases", "instead_of",
    "reached", "own_moves", "enemy_moves",
];
const CASE_KEYS: [&str; 6] = ["when", "test", "text", "result", "own_plan", "enemy_plan"];

impl Ideas {
    /// These ideas and a file's, which replace those of the same name. `name` stands for the file in errors.
    pub(super) fn with_file(&self, name: &str, text: &str, is_users: bool) -> Result<Self> {
        toml::read(name, text, "an idea starts with `[ideas.my_idea]`, and its texts are in quotes", |file| {
            let [ideas, openings] = file.fields(["ideas", "openings"])?;
            let entries = ideas.map_or(Ok(Vec::new()), Item::entries)?;
            if let Some(entry) = entries.get(MAX_CUSTOM_TERMS) {
                return Err(entry.key_error(format!("a file may have {MAX_CUSTOM_TERMS} ideas at most")));
            }
            let mut names: Vec<String> = Vec::new();
            for entry in &entries {
                let name = checked_name(entry.key(), "an idea").map_err(|cause| entry.key_error(cause))?;
                if names.contains(&name) {
                    return Err(entry.key_error(format!("the idea `{name}` is defined twice")));
                }
                names.push(name);
            }
            let mut all = self.clone();
            all.ideas.retain(|idea| !names.contains(&idea.name));
            names.extend(all.ideas.iter().map(|idea| idea.name.clone()));
            for (&entry, name) in entries.iter().zip(&names) {
                all.ideas.push(Idea { is_users, ..read_idea(entry, name, &names)? });
            }
            all.ideas.sort_by_key(|idea| !idea.is_users);
            for entry in openings.map_or(Ok(Vec::new()), Item::entries)? {
                let text = prose(entry.text()?).map_err(|cause| entry.error(cause))?;
                all.openings.push((entry.key().trim().to_owned(), text));
            }
            Ok(all)
        })
    }
}

fn read_idea(entry: Item, name: &str, all_names: &[String]) -> Result<Idea> {
    if !entry.is_section() {
        let cause = "an idea is a section, such as [ideas.my_idea], with `when` and `text` below it";
        return Err(entry.key_error(cause));
    }
    let [when, test, text, result, own_plan, enemy_plan, rest @ ..] = entry.fields(KEYS)?;
    let [title, kind, material, either_wing, each, words, squares, cases, instead_of, rest @ ..] = rest;
    let [reached, own_moves, enemy_moves] = rest;
    let missing = |line: &str| entry.key_error(format!("the idea `{name}` needs a line such as `{line}`"));
    if when.is_none_or(|it| it.one_or_many().is_empty()) && material.is_none() && test.is_none() {
        return Err(missing("when = \"own.pawns & d4\""));
    }
    let text = text.ok_or_else(|| missing("text = \"{own} has a pawn on {d4}.\""))?;
    let mut reader = Reader { name, scope: Scope::default() };
    let each = optional(each, |it| reader.formula(it, ValueType::Set))?;
    reader.scope.has_it = each.is_some();
    words.map_or(Ok(Vec::new()), Item::entries)?.into_iter().try_for_each(|word| reader.define(word))?;
    let bare = Lesson { text: reader.template(text)?, result: None, advice: [None, None] };
    let lesson = reader.lesson([None, result, own_plan, enemy_plan], &bare)?;
    let case = |item: Item| {
        let [when, test, rest @ ..] = item.fields(CASE_KEYS)?;
        Ok((reader.conditions(when, test)?, reader.lesson(rest, &lesson)?))
    };
    let others: Vec<_> = all_names.iter().filter(|it| *it != name).map(|it| (it.as_str(), it)).collect();
    let usual_kind = if lesson.result.is_some() { Kind::Ending } else { Kind::Pattern };
    let moves = |item| many(item, |it| reader.textbook_move(it));
    Ok(Idea {
        name: name.to_owned(),
        title: optional(title, |it| reader.parsed(it, prose))?.unwrap_or_else(|| name.replace('_', " ")),
        kind: optional(kind, |it| choice(it, &Kind::NAMES))?.unwrap_or(usual_kind),
        is_users: false,
        material: many(material, |it| reader.parsed(it, Material::parse))?,
        either_wing: either_wing.map_or(Ok(false), Item::flag)?,
        each,
        conditions: reader.conditions(when, test)?,
        squares: optional(squares, |it| reader.formula(it, ValueType::Set))?,
        cases: many(cases, case)?,
        lesson,
        instead_of: many(instead_of, |it| choice(it, &others).cloned())?,
        reached: optional(reached, |it| reader.template(it))?,
        moves: [moves(own_moves)?, moves(enemy_moves)?],
    })
}

/// Reads the values of one idea.
struct Reader<'a> {
    name: &'a str,
    scope: Scope,
}

impl Reader<'_> {
    fn define(&mut self, item: Item) -> Result<()> {
        let word = checked_name(item.key(), "a word").map_err(|cause| item.key_error(cause))?;
        let defined = self.scope.define(word.replace("colour", "color"), item.text()?);
        self.parsed(item, |_| defined)
    }

    fn conditions(&self, when: Option<Item>, test: Option<Item>) -> Result<Conditions> {
        let when = many(when, |it| self.formula(it, ValueType::Condition))?;
        Ok(Conditions { when, tests: many(test, |it| self.test(it))? })
    }

    /// What is not given is as in `base`.
    fn lesson(&self, [text, result, own, enemy]: [Option<Item>; 4], base: &Lesson) -> Result<Lesson> {
        let template = |item| optional(item, |it| self.template(it));
        let Lesson { text: base_text, result: base_result, advice: [base_own, base_enemy] } = base.clone();
        Ok(Lesson {
            text: template(text)?.unwrap_or(base_text),
            result: optional(result, |it| choice(it, &KnownResult::NAMES))?.or(base_result),
            advice: [template(own)?.or(base_own), template(enemy)?.or(base_enemy)],
        })
    }

    fn parsed<T>(&self, item: Item, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        parse(item.text()?)
            .map_err(|cause| item.error(format!("in the `{}` of `{}`, {cause}", item.key(), self.name)))
    }

    fn formula(&self, item: Item, kind: ValueType) -> Result<Formula> {
        self.parsed(item, |text| Formula::parse(text, kind, &self.scope))
    }

    fn template(&self, item: Item) -> Result<Template> {
        self.parsed(item, |text| Template::parse(text, &self.scope))
    }

    fn test(&self, item: Item) -> Result<NamedTest> {
        match choice(item, &NamedTest::NAMES)? {
            NamedTest::Trapped if !self.scope.has_it => {
                Err(item.error("the test `trapped` needs a line such as `each = \"own.pieces\"`"))
            }
            test => Ok(test),
        }
    }

    fn textbook_move(&self, item: Item) -> Result<TextbookMove> {
        let usage = || {
            item.error("a move is written as `{ from = \"own.pawns\", to = \"b4\", text = \"gains space\" }`")
        };
        if !item.is_section() {
            return Err(usage());
        }
        let [from, to, when, after, text] = item.fields(["from", "to", "when", "after", "text"])?;
        let formula = |item, kind| optional(item, |it| self.formula(it, kind));
        Ok(TextbookMove {
            from: formula(from, ValueType::Set)?,
            to: formula(to, ValueType::Set)?,
            when: formula(when, ValueType::Condition)?,
            after: formula(after, ValueType::Condition)?,
            text: self.template(text.ok_or_else(usage)?)?,
        })
    }
}

fn optional<'a, T>(item: Option<Item<'a>>, read: impl Fn(Item<'a>) -> Result<T>) -> Result<Option<T>> {
    item.map(read).transpose()
}

fn many<'a, T>(item: Option<Item<'a>>, read: impl Fn(Item<'a>) -> Result<T>) -> Result<Vec<T>> {
    item.into_iter().flat_map(Item::one_or_many).map(read).collect()
}

fn choice<T: Copy>(item: Item, choices: &[(&str, T)]) -> Result<T> {
    let word = normalize_key(item.text()?);
    choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).ok_or_else(|| {
        let meant = nearest(&word, choices.iter().map(|&(name, _)| name)).unwrap_or_default();
        item.error(format!("`{}` cannot be `{}`; did you mean `{meant}`?", item.key(), excerpt(&word)))
    })
}
