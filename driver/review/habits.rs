//! One player's recurring mistakes and blunders, over any number of games in bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use lucena::support::{excerpt, rounded};
use lucena::{Color, Move, Position, color_name};
use serde::Serialize;

use super::causes::causes;
use super::clock::PlayerClock;
use super::endings::{Endings, is_lost_on_time};
use super::homework::{self, Assignment, Exercises};
use super::report::{GameReport, score_text};
use super::types::ReviewedMove;
use crate::tactics::Phase;
use crate::tournament::results::Mean;

/// A mistake is recurring if it was made in at least this many games.
const MIN_GAMES: u64 = 3;
const MAX_EXAMPLES: usize = 3;
/// A later mistake says nothing about the opening.
const LAST_OPENING_MOVE: u32 = 20;
/// No new openings are added beyond this, since the `Opening` tag can hold anything.
const MAX_HABITS: usize = 2_000;
/// Each band with its exclusive upper bound, in seconds left.
const CLOCK_BANDS: [(f64, &str); 5] = [
    (10.0, "Under 10 seconds"),
    (30.0, "10 to 30 seconds"),
    (120.0, "30 seconds to 2 minutes"),
    (600.0, "2 to 10 minutes"),
    (f64::INFINITY, "Over 10 minutes"),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Motif,
    Theme,
    Phase,
    Opening,
    TimeLeft,
}

impl Category {
    fn title(self) -> &'static str {
        ["By motif", "By theme", "By phase", "By opening, to move 20", "By time left"][self as usize]
    }

    /// Whether it is the reason for a mistake, as opposed to a context that every move has.
    fn is_reason(self) -> bool {
        self <= Self::Theme
    }
}

#[derive(Serialize)]
pub struct Habit {
    #[serde(rename = "aspect")]
    category: Category,
    pub title: String,
    /// Mistakes and blunders.
    pub mistakes: u64,
    /// The number of games with such a mistake.
    pub games: u64,
    /// The expected points that they cost, at most 1 in a game.
    #[serde(skip)]
    pub points: f64,
    /// All the moves made in this context; `None` for a motif or a theme.
    moves: Option<u64>,
    /// Each from a different game: those that people mostly avoid first, and then the worst.
    pub examples: Vec<HabitExample>,
    #[serde(skip)]
    last_game: u64,
    #[serde(skip)]
    points_in_last_game: f64,
}

#[derive(Clone, Serialize)]
pub struct HabitExample {
    pub game: u64,
    pub ply: usize,
    fen: String,
    #[serde(rename = "move")]
    name: String,
    pub comment: String,
    #[serde(skip)]
    pub position: Position,
    #[serde(skip)]
    pub played: Move,
    #[serde(skip)]
    pub best: Option<Move>,
    #[serde(skip)]
    is_avoidable: bool,
    #[serde(skip)]
    points: f64,
}

pub struct Habits {
    summary: PlayerSummary,
    accuracy: Mean,
    habits: BTreeMap<(Category, String), Habit>,
    /// Losses on time, and mistakes in time trouble.
    clock: Habit,
    pub exercises: Exercises,
}

#[derive(Default, Serialize)]
pub struct PlayerSummary {
    name: String,
    games: u64,
    moves: u64,
    /// The mean over the games.
    accuracy: Option<f64>,
    inaccuracies: u64,
    mistakes: u64,
    blunders: u64,
    missed_wins: u64,
    endings: Endings,
    /// By category, and then the most frequent first.
    pub recurring: Vec<Habit>,
    pub homework: Vec<Assignment>,
}

impl Habits {
    pub fn new(player: &str, exercises: Exercises) -> Self {
        let summary = PlayerSummary { name: player.into(), ..PlayerSummary::default() };
        let clock = Habit::new(&(Category::TimeLeft, "Running short of time".into()));
        Self { summary, accuracy: Mean::default(), habits: BTreeMap::new(), clock, exercises }
    }

    pub fn add(&mut self, report: &GameReport) {
        self.summary.games += 1;
        for &side in report.sides {
            self.summary.endings.add(report.pgn, side);
            report.review.accuracy[side].into_iter().for_each(|accuracy| self.accuracy.add(accuracy));
            let clock = PlayerClock::of(report.pgn, side);
            self.add_moves(report, side, &clock);
            self.add_time_trouble(report, side, &clock);
        }
    }

    fn add_moves(&mut self, report: &GameReport, side: Color, clock: &PlayerClock) {
        let summary = &mut self.summary;
        let family = report.opening().and_then(|name| name.split([':', ',']).next()).map(excerpt);
        for reviewed in report.review.moves_of(&report.pgn.game, &[side]) {
            summary.moves += 1;
            summary.missed_wins += u64::from(reviewed.analysis.missed_win);
            if let Some(judgement) = reviewed.analysis.judgement {
                *[&mut summary.inaccuracies, &mut summary.mistakes, &mut summary.blunders]
                    [judgement as usize] += 1;
            }
            let seconds = clock.seconds_left(reviewed.analysis.ply - 1);
            for key in contexts(&reviewed, family.as_deref(), seconds).into_iter().chain(causes(&reviewed)) {
                let is_full = key.0 == Category::Opening && self.habits.len() >= MAX_HABITS;
                if !is_full || self.habits.contains_key(&key) {
                    self.habits.entry(key).or_insert_with_key(Habit::new).add_move(report.number, &reviewed);
                }
            }
        }
    }

    fn add_time_trouble(&mut self, report: &GameReport, side: Color, clock: &PlayerClock) {
        let moves = || report.all_moves().filter(|reviewed| reviewed.mover() == side);
        for reviewed in moves().filter(|reviewed| clock.is_in_trouble(reviewed.analysis.ply - 1)) {
            self.clock.add_move(report.number, &reviewed);
        }
        if is_lost_on_time(report.pgn, side)
            && let Some((last_own, last)) = moves().last().zip(report.all_moves().last())
        {
            let chances = if last.mover() == side { last.movers_chances() } else { -last.movers_chances() };
            self.clock.add(HabitExample {
                comment: format!("Then lost on time, at {}.", score_text(last.analysis.score)),
                best: None,
                is_avoidable: true,
                points: f64::midpoint(1.0, chances),
                ..HabitExample::of(report.number, &last_own)
            });
        }
        if self.clock.last_game == report.number {
            self.exercises.control = clock.control;
            self.exercises.elo = report.review.elo.map(|elo| elo[side]);
        }
    }

    pub fn summary(self) -> PlayerSummary {
        let PlayerSummary { moves, mistakes, blunders, ref endings, .. } = self.summary;
        let reasons = self.habits.values().filter(|habit| habit.category.is_reason());
        let homework =
            homework::assign(reasons, &self.clock, endings.loses_mostly_on_time(), &self.exercises);
        // Everyone errs in the middlegame. A context is a habit only if it is no better than the player's average.
        let is_habit = |habit: &Habit| {
            habit.games >= MIN_GAMES
                && habit.mistakes * moves >= (mistakes + blunders) * habit.moves.unwrap_or(0)
        };
        let mut recurring: Vec<_> = self.habits.into_values().filter(is_habit).collect();
        recurring.sort_by_key(|habit| {
            let per_move = habit.mistakes * 1_000_000 / habit.moves.unwrap_or(1);
            (habit.category, Reverse(per_move))
        });
        let accuracy = self.accuracy.value().map(|mean| rounded(mean, 1));
        PlayerSummary { accuracy, recurring, homework, ..self.summary }
    }
}

/// The phase, opening and clock band of a move.
fn contexts(reviewed: &ReviewedMove, opening: Option<&str>, seconds: Option<f64>) -> Vec<(Category, String)> {
    let mut all = vec![(Category::Phase, format!("{:?}", Phase::of(reviewed.position)))];
    if let (Some(name), ..=LAST_OPENING_MOVE) = (opening, reviewed.position.fullmove_number()) {
        all.push((Category::Opening, format!("{name}, as {}", color_name(reviewed.mover()))));
    }
    let band = seconds.and_then(|seconds| CLOCK_BANDS.into_iter().find(|band| seconds < band.0));
    all.extend(band.map(|(_, title)| (Category::TimeLeft, title.into())));
    all
}

impl Habit {
    fn new((category, title): &(Category, String)) -> Self {
        let (category, title) = (*category, title.clone());
        let moves = if category.is_reason() { None } else { Some(0) };
        let examples = Vec::new();
        Self {
            category,
            title,
            mistakes: 0,
            games: 0,
            points: 0.0,
            moves,
            examples,
            last_game: 0,
            points_in_last_game: 0.0,
        }
    }

    fn add_move(&mut self, game: u64, reviewed: &ReviewedMove) {
        self.moves = self.moves.map(|moves| moves + 1);
        if reviewed.analysis.is_serious() {
            self.add(HabitExample::of(game, reviewed));
        }
    }

    fn add(&mut self, example: HabitExample) {
        if self.last_game != example.game {
            (self.last_game, self.points_in_last_game) = (example.game, 0.0);
            self.games += 1;
        }
        let points = example.points.min(1.0 - self.points_in_last_game);
        self.points_in_last_game += points;
        self.points += points;
        self.mistakes += 1;
        self.examples.push(example);
        self.examples.sort_by(|a, b| b.is_avoidable.cmp(&a.is_avoidable).then(b.points.total_cmp(&a.points)));
        let mut games = HashSet::new();
        self.examples.retain(|example| games.insert(example.game));
        self.examples.truncate(MAX_EXAMPLES);
    }

    fn row(&self) -> Vec<String> {
        let rate = self.moves.map(|moves| per_hundred(self.mistakes, moves));
        let counts = [self.title.clone(), self.mistakes.to_string(), self.games.to_string()];
        counts.into_iter().chain(rate).chain(self.examples.first().map(HabitExample::location)).collect()
    }
}

impl HabitExample {
    fn of(game: u64, reviewed: &ReviewedMove) -> Self {
        let analysis = reviewed.analysis;
        Self {
            game,
            ply: analysis.ply,
            fen: reviewed.position.fen(),
            name: reviewed.notation(),
            comment: analysis.comment.clone(),
            position: reviewed.position.clone(),
            played: reviewed.played,
            best: reviewed.best(),
            is_avoidable: analysis.is_avoidable(),
            // Chances run from -1 to 1, and points from 0 to 1.
            points: analysis.loss / 2.0,
        }
    }

    pub fn location(&self) -> String {
        format!("game {}, {}", self.game, self.name)
    }
}

impl PlayerSummary {
    /// A title, and then sentences.
    pub fn overview(&self) -> [String; 3] {
        let Self { name, games, moves, inaccuracies, mistakes, blunders, missed_wins, .. } = self;
        let accuracy = self.accuracy.map(|it| format!("Accuracy {it:.0}%. ")).unwrap_or_default();
        let endings = self.endings.text().map(|text| text + " ").unwrap_or_default();
        [
            format!("{name} in {games} {}", if *games == 1 { "game" } else { "games" }),
            format!(
                "{endings}{accuracy}Inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}, missed wins \
                 {missed_wins}."
            ),
            match self.recurring.is_empty() {
                true => format!("No kind of mistake recurs in {MIN_GAMES} games or more."),
                false => format!(
                    "Mistakes and blunders per 100 moves: {}. These recur in {MIN_GAMES} games or more:",
                    per_hundred(mistakes + blunders, *moves)
                ),
            },
        ]
    }

    /// One table for each category that has a recurring mistake, with its headings in the first row.
    pub fn tables(&self) -> impl Iterator<Item = Vec<Vec<String>>> {
        let table = |habits: &[Habit]| {
            let category = habits[0].category;
            let rate = if category.is_reason() { None } else { Some("per 100 moves") };
            let headings =
                [category.title(), "times", "games"].into_iter().chain(rate).chain(["for example"]);
            [headings.map(String::from).collect()].into_iter().chain(habits.iter().map(Habit::row)).collect()
        };
        self.recurring.chunk_by(|a, b| a.category == b.category).map(table)
    }

    pub fn homework_heading(&self) -> String {
        match self.homework.is_empty() {
            true => format!("No homework: no habit shows in {} games or more.", homework::MIN_GAMES),
            false => "Homework: the habits that cost most points".into(),
        }
    }
}

fn per_hundred(mistakes: u64, moves: u64) -> String {
    format!("{:.1}", 100.0 * mistakes as f64 / moves as f64)
}
