//! One idea of the file, and whether it holds in a position.

use lucena::{Color, Position};

use super::instance::Instance;
use super::material::Material;
use super::named_tests::{NamedTest, TestResults};
use super::template::Template;
use crate::weights::formula::{Formula, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ending,
    Structure,
    Pattern,
}

impl Kind {
    pub const NAMES: [(&str, Self); 3] =
        [("ending", Self::Ending), ("structure", Self::Structure), ("pattern", Self::Pattern)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// What best play gives the side that has the idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownResult {
    Win,
    Draw,
    Loss,
}

impl KnownResult {
    pub const NAMES: [(&str, Self); 3] = [("win", Self::Win), ("draw", Self::Draw), ("loss", Self::Loss)];
}

#[derive(Clone)]
pub struct Idea {
    pub name: String,
    pub title: String,
    pub kind: Kind,
    pub is_users: bool,
    /// Any one will do, and so will any material if there is none.
    pub(super) material: Vec<Material>,
    pub(super) either_wing: bool,
    pub(super) each: Option<Formula>,
    pub(super) conditions: Conditions,
    pub(super) squares: Option<Formula>,
    pub(super) lesson: Lesson,
    /// The first that holds is taught in place of `lesson`.
    pub(super) cases: Vec<(Conditions, Lesson)>,
    pub(super) instead_of: Vec<String>,
    pub(super) reached: Option<Template>,
    /// The own side's, and the enemy's.
    pub(super) moves: [Vec<TextbookMove>; 2],
}

/// All must hold. The tests cost more, and so come last.
#[derive(Clone)]
pub struct Conditions {
    pub when: Vec<Formula>,
    pub tests: Vec<NamedTest>,
}

/// What an idea says where it holds.
#[derive(Clone)]
pub struct Lesson {
    pub text: Template,
    pub result: Option<KnownResult>,
    /// For the own side, and for the enemy.
    pub advice: [Option<Template>; 2],
}

/// The moves that an idea has words for. A part that is `None` fits every move.
#[derive(Clone)]
pub struct TextbookMove {
    pub from: Option<Formula>,
    pub to: Option<Formula>,
    pub when: Option<Formula>,
    pub after: Option<Formula>,
    pub text: Template,
}

impl Idea {
    pub(super) fn instances<'a>(
        &'a self,
        position: &'a Position,
        side: Color,
        results: &TestResults,
    ) -> Vec<Instance<'a>> {
        if !self.has_material(position, side) {
            return Vec::new();
        }
        let mut views = self.views(position, side);
        views.retain(|&view| self.conditions.hold(view, results));
        let instance = |view| {
            let case = self.cases.iter().find(|(conditions, _)| conditions.hold(view, results));
            Instance { idea: self, lesson: case.map_or(&self.lesson, |(_, lesson)| lesson), view }
        };
        views.into_iter().map(instance).collect()
    }

    /// Where the idea's nearest try for a side fails, for its author. `None` if it holds.
    pub(super) fn failure(&self, position: &Position, side: Color) -> Option<String> {
        if !self.has_material(position, side) {
            let wanted: Vec<&str> = self.material.iter().map(Material::text).collect();
            return Some(format!("the material is not {}", wanted.join(" or ")));
        }
        let results = TestResults::default();
        let views = self.views(position, side).into_iter();
        let Some(met) = views.map(|view| self.conditions.met(view, &results)).max() else {
            return Some("`each` has no square".to_owned());
        };
        let Conditions { when, tests } = &self.conditions;
        match when.get(met) {
            Some(condition) => Some(format!("`{}` is false", condition.text())),
            None => tests.get(met - when.len()).map(|test| format!("the test `{}` fails", test.name())),
        }
    }

    /// A quick test, by the material alone.
    pub(super) fn may_give_result(&self, position: &Position) -> bool {
        let mut lessons = self.cases.iter().map(|(_, lesson)| lesson).chain([&self.lesson]);
        lessons.any(|it| it.result.is_some())
            && Color::ALL.into_iter().any(|side| self.has_material(position, side))
    }

    fn has_material(&self, position: &Position, side: Color) -> bool {
        self.material.is_empty() || self.material.iter().any(|it| it.fits(position.board(), side))
    }

    fn views<'a>(&self, position: &'a Position, side: Color) -> Vec<View<'a>> {
        let mut views = Vec::new();
        for &is_mirrored in if self.either_wing { &[false, true][..] } else { &[false] } {
            let view = View { position, side, is_mirrored, it: None };
            match &self.each {
                Some(each) => {
                    views.extend(view.squares(each).into_iter().map(|it| View { it: Some(it), ..view }))
                }
                None => views.push(view),
            }
        }
        views
    }
}

impl Conditions {
    fn hold(&self, view: View, results: &TestResults) -> bool {
        self.met(view, results) == self.when.len() + self.tests.len()
    }

    /// How many of the conditions, and then of the tests, hold before the first that does not.
    fn met(&self, view: View, results: &TestResults) -> usize {
        let conditions = self.when.iter().map(|condition| view.holds(condition));
        let tests = self.tests.iter().map(|&test| results.passes(test, view));
        conditions.chain(tests).take_while(|&holds| holds).count()
    }
}
