//! The habits that cost a player most, each with a command that trains it.

use std::collections::HashSet;
use std::path::Path;

use lucena::Color;
use lucena::support::rounded;
use serde::Serialize;

use super::causes::puzzle_theme;
use super::habits::{Habit, HabitExample};
use crate::expect::quote_word;
use crate::players::TimeControl;
use crate::tactics::PuzzleFormat;

const MAX_ASSIGNMENTS: usize = 3;
/// What happened in one game is no habit.
pub const MIN_GAMES: u64 = 2;
/// For the clock, where the games do not give their own.
const DEFAULT_CONTROL: &str = "300+3";

#[derive(Serialize)]
pub struct Assignment {
    pub title: String,
    /// Mistakes and blunders, and for the clock also losses on time.
    pub count: u64,
    pub games: u64,
    /// The expected points that they cost.
    pub points: f64,
    pub examples: Vec<HabitExample>,
    /// What the command is for, as a sentence.
    pub task: String,
    pub command: String,
}

/// What the commands can draw on.
#[derive(Default)]
pub struct Exercises {
    /// The review's puzzles, as a word of a command, if `tactics solve` can read them.
    puzzle_file: Option<String>,
    /// The habits that have a puzzle there.
    themes: HashSet<String>,
    /// Of the latest game that the clock spoilt: its time control, and the player's rating.
    pub control: Option<TimeControl>,
    pub elo: Option<u32>,
}

impl Exercises {
    pub fn with_puzzles(path: Option<&Path>) -> Self {
        let is_solvable = |path: &&Path| {
            PuzzleFormat::of_file(path) == PuzzleFormat::Csv && path.as_os_str() != "-" && path.is_file()
        };
        let name =
            path.filter(is_solvable).and_then(Path::to_str).filter(|name| !name.contains(char::is_control));
        let word =
            |name: &str| quote_word(&if name.starts_with('-') { format!("./{name}") } else { name.into() });
        Self { puzzle_file: name.map(word), ..Self::default() }
    }

    /// `themes` are those of a puzzle that was written.
    pub fn add_puzzle(&mut self, themes: &[String]) {
        self.themes.extend(themes.iter().cloned());
    }

    fn for_habit(&self, habit: &Habit) -> Option<(&'static str, String)> {
        let theme = puzzle_theme(&habit.title);
        if let Some(file) = self.puzzle_file.as_ref().filter(|_| self.themes.contains(&theme)) {
            let command = format!("lucena-driver tactics solve {file} --theme {theme}");
            return Some(("Solve these positions from your games:", command));
        }
        let position = &habit.examples.first()?.position;
        let sides =
            if position.side_to_move() == Color::White { "" } else { " --white lucena --black human" };
        let variant = if position.is_chess960() { " --chess960" } else { "" };
        let command = format!("lucena-driver play --fen {}{variant}{sides}", quote_word(&position.fen()));
        Some(("Play the first of these again, and do better:", command))
    }

    fn for_clock(&self) -> (&'static str, String) {
        let control = self.control.map_or(DEFAULT_CONTROL.into(), |control| control.to_string());
        let elo = self.elo.map(|elo| format!(" elo={elo}")).unwrap_or_default();
        let [white, black] = [format!("human tc={control}"), format!("lucena{elo} tc={control}")]
            .map(|player| quote_word(&player));
        let command = format!("lucena-driver play --white {white} --black {black}");
        ("Play with a clock, and keep a third of your time for after move 30:", command)
    }
}

/// The costliest first. With `needs_clock`, the clock is one of them even if the games that it lost stood badly.
pub fn assign<'a>(
    habits: impl Iterator<Item = &'a Habit>,
    clock: &Habit,
    needs_clock: bool,
    exercises: &Exercises,
) -> Vec<Assignment> {
    let recurs = |habit: &&Habit| habit.games >= MIN_GAMES;
    let by_cost = |a: &Assignment, b: &Assignment| b.points.total_cmp(&a.points);
    let mut homework: Vec<_> = habits
        .filter(recurs)
        .filter_map(|habit| Some(Assignment::new(habit, exercises.for_habit(habit)?)))
        .collect();
    if recurs(&clock) {
        homework.sort_by(by_cost);
        homework.truncate(MAX_ASSIGNMENTS - usize::from(needs_clock));
        homework.push(Assignment::new(clock, exercises.for_clock()));
    }
    homework.sort_by(by_cost);
    homework.truncate(MAX_ASSIGNMENTS);
    homework
}

impl Assignment {
    fn new(habit: &Habit, (task, command): (&str, String)) -> Self {
        Self {
            title: habit.title.clone(),
            count: habit.mistakes,
            games: habit.games,
            points: rounded(habit.points, 2),
            examples: habit.examples.clone(),
            task: task.into(),
            command,
        }
    }

    /// `Fork allowed: 4 times in 3 games, about 1.2 points`
    pub fn heading(&self) -> String {
        let Self { title, count, games, points, .. } = self;
        format!("{title}: {count} times in {games} games, about {points:.1} points")
    }
}
