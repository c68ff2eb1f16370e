//! What recurs in one player's mistakes and blunders, over many games and in flat memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use lucena::motifs::Phase;
use lucena::support::excerpt;
use lucena::{Move, Position, color_name};
use serde::Serialize;

use super::report::Report;
use super::verdict::{Moment, Reason};
use crate::game::clock_text;

/// Nothing is said to recur unless it did in so many games.
const FEWEST_GAMES: u64 = 3;
const EXAMPLES: usize = 3;
/// A later mistake says nothing about the opening.
const LAST_MOVE_COUNTED_TO_AN_OPENING: u32 = 20;
/// Openings beyond this many are not told apart: a tag may hold anything.
const MOST_HABITS: usize = 2_000;
/// In seconds left: each with the least that is too much for it.
const CLOCK_BANDS: [(f64, &str); 5] = [
    (10.0, "Under 10 seconds"),
    (30.0, "10 to 30 seconds"),
    (120.0, "30 seconds to 2 minutes"),
    (600.0, "2 to 10 minutes"),
    (f64::INFINITY, "Over 10 minutes"),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Motif,
    Theme,
    Phase,
    Opening,
    TimeLeft,
}

impl Aspect {
    const ALL: [Self; 5] = [Self::Motif, Self::Theme, Self::Phase, Self::Opening, Self::TimeLeft];

    fn title(self) -> &'static str {
        ["By motif", "By theme", "By phase", "By opening, to move 20", "By time left"][self as usize]
    }

    /// Whether it is a reason for a mistake, and not a circumstance of every move.
    fn is_reason(self) -> bool {
        self <= Self::Theme
    }
}

#[derive(Serialize)]
pub struct Habit {
    aspect: Aspect,
    pub title: String,
    /// Mistakes and blunders.
    mistakes: u64,
    /// With such a mistake.
    games: u64,
    /// Made in this circumstance; `None` for a reason.
    moves: Option<u64>,
    /// The worst first, each from another game.
    pub examples: Vec<Example>,
    #[serde(skip)]
    last_game: u64,
}

#[derive(Serialize)]
pub struct Example {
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
    loss: f64,
}

pub struct Habits {
    summary: Summary,
    accuracies: (f64, u32),
    habits: BTreeMap<(Aspect, String), Habit>,
}

#[derive(Default, Serialize)]
pub struct Summary {
    name: String,
    games: u64,
    moves: u64,
    /// The mean of the games'.
    accuracy: Option<f64>,
    inaccuracies: u64,
    mistakes: u64,
    blunders: u64,
    missed_wins: u64,
    /// By aspect, and then the commonest first.
    pub recurring: Vec<Habit>,
}

impl Habits {
    pub fn new(player: &str) -> Self {
        let summary = Summary { name: player.into(), ..Summary::default() };
        Self { summary, accuracies: (0.0, 0), habits: BTreeMap::new() }
    }

    pub fn add(&mut self, report: &Report) {
        let summary = &mut self.summary;
        summary.games += 1;
        for accuracy in report.sides.iter().filter_map(|&side| report.review.accuracy[side]) {
            self.accuracies = (self.accuracies.0 + accuracy, self.accuracies.1 + 1);
        }
        let family = report.opening().and_then(|name| name.split([':', ',']).next()).map(excerpt);
        for moment in report.review.moves_of(&report.pgn.game, report.sides) {
            summary.moves += 1;
            summary.missed_wins += u64::from(moment.verdict.missed_win);
            if let Some(judgement) = moment.verdict.judgement {
                *[&mut summary.inaccuracies, &mut summary.mistakes, &mut summary.blunders]
                    [judgement as usize] += 1;
            }
            let seconds = seconds_left(report.pgn.comment(moment.verdict.ply - 1));
            for key in circumstances(&moment, family.as_deref(), seconds).chain(grounds(&moment)) {
                if key.0 != Aspect::Opening
                    || self.habits.len() < MOST_HABITS
                    || self.habits.contains_key(&key)
                {
                    self.habits.entry(key).or_insert_with_key(Habit::new).add(report.number, &moment);
                }
            }
        }
    }

    pub fn summary(self) -> Summary {
        let mut recurring: Vec<_> = self.habits.into_values().filter(|it| it.games >= FEWEST_GAMES).collect();
        recurring.sort_by_key(|habit| {
            let per_move = habit.mistakes * 1_000_000 / habit.moves.unwrap_or(1);
            (habit.aspect, Reverse(per_move))
        });
        let (sum, count) = self.accuracies;
        let accuracy = (count > 0).then(|| (10.0 * sum / f64::from(count)).round() / 10.0);
        Summary { accuracy, recurring, ..self.summary }
    }
}

fn circumstances(
    moment: &Moment,
    opening: Option<&str>,
    seconds_left: Option<f64>,
) -> impl Iterator<Item = (Aspect, String)> + use<> {
    let opening = opening.filter(|_| moment.position.fullmove_number() <= LAST_MOVE_COUNTED_TO_AN_OPENING);
    let band = seconds_left.and_then(|seconds| CLOCK_BANDS.into_iter().find(|band| seconds < band.0));
    let all = [
        Some((Aspect::Phase, format!("{:?}", Phase::of(moment.position)))),
        opening.map(|name| (Aspect::Opening, format!("{name}, as {}", color_name(moment.mover())))),
        band.map(|(_, title)| (Aspect::TimeLeft, title.into())),
    ];
    all.into_iter().flatten()
}

/// The main reason for a mistake, and any mate with its pattern. Other motifs may lie far down a line.
fn grounds(moment: &Moment) -> BTreeSet<(Aspect, String)> {
    let reasons = if moment.verdict.is_serious() { &moment.verdict.reasons[..] } else { &[] };
    let mates = reasons.iter().filter(|reason| reason.name == "mate" || reason.name.ends_with("Mate"));
    let ground = |reason: &Reason| {
        let name = in_words(&reason.name);
        match (reason.kind.as_str(), reason.name.as_str()) {
            ("threat", _) => (Aspect::Motif, "Threat overlooked".into()),
            ("tactic" | "draw", _) if reason.missed => (Aspect::Motif, name + " missed"),
            ("tactic", "material") => (Aspect::Motif, "Material lost".into()),
            ("tactic", "hangingPiece") => (Aspect::Motif, "Piece left hanging".into()),
            ("tactic" | "draw", _) => (Aspect::Motif, name + " allowed"),
            _ => (Aspect::Theme, name),
        }
    };
    reasons.first().into_iter().chain(mates).map(ground).collect()
}

/// `backRankMate` is `Back rank mate`, and `king_safety` is `King safety`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.push(letter.to_ascii_uppercase()),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            '_' => words.push(' '),
            _ => words.push(letter),
        }
    }
    words
}

/// From a comment's `[%clk 0:02:59.5]`.
fn seconds_left(comment: &str) -> Option<f64> {
    let (clock, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    clock_text::read(clock)
}

impl Habit {
    fn new((aspect, title): &(Aspect, String)) -> Self {
        let (aspect, title, moves) = (*aspect, title.clone(), (!aspect.is_reason()).then_some(0));
        Self { aspect, title, mistakes: 0, games: 0, moves, examples: Vec::new(), last_game: 0 }
    }

    fn add(&mut self, game: u64, moment: &Moment) {
        self.moves = self.moves.map(|moves| moves + 1);
        let verdict = moment.verdict;
        if !verdict.is_serious() {
            return;
        }
        self.mistakes += 1;
        self.games += u64::from(std::mem::replace(&mut self.last_game, game) != game);
        self.examples.retain(|example| example.game != game || example.loss >= verdict.loss);
        if self.examples.iter().all(|example| example.game != game) {
            self.examples.push(Example {
                game,
                ply: verdict.ply,
                fen: moment.position.fen(),
                name: moment.name(),
                comment: verdict.comment.clone(),
                position: moment.position.clone(),
                played: moment.played,
                best: moment.best(),
                loss: verdict.loss,
            });
            self.examples.sort_by(|a, b| b.loss.total_cmp(&a.loss));
            self.examples.truncate(EXAMPLES);
        }
    }

    fn row(&self) -> Vec<String> {
        let rate = self.moves.map(|moves| per_hundred(self.mistakes, moves));
        let counts = [self.title.clone(), self.mistakes.to_string(), self.games.to_string()];
        counts.into_iter().chain(rate).chain(self.examples.first().map(Example::place)).collect()
    }
}

impl Example {
    pub fn place(&self) -> String {
        format!("game {}, {}", self.game, self.name)
    }
}

impl Summary {
    /// A title, and then sentences.
    pub fn overview(&self) -> [String; 3] {
        let Self { name, games, moves, inaccuracies, mistakes, blunders, missed_wins, .. } = self;
        let accuracy = self.accuracy.map(|it| format!("Accuracy {it:.0}%. ")).unwrap_or_default();
        [
            format!("{name} in {games} {}", if *games == 1 { "game" } else { "games" }),
            format!(
                "{accuracy}Inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}, missed wins \
                 {missed_wins}."
            ),
            match self.recurring.is_empty() {
                true => format!("No kind of mistake recurs in {FEWEST_GAMES} games or more."),
                false => format!(
                    "Mistakes and blunders come {} times in 100 moves. These recur in {FEWEST_GAMES} games or more:",
                    per_hundred(mistakes + blunders, *moves)
                ),
            },
        ]
    }

    /// One for each aspect in which something recurs, with its headings in the first row.
    pub fn tables(&self) -> impl Iterator<Item = Vec<Vec<String>>> {
        let table = |aspect: Aspect| {
            let rate = (!aspect.is_reason()).then_some("in 100 moves");
            let headings = [aspect.title(), "times", "games"].into_iter().chain(rate).chain(["the worst"]);
            let rows = self.recurring.iter().filter(|habit| habit.aspect == aspect).map(Habit::row);
            [headings.map(String::from).collect()].into_iter().chain(rows).collect::<Vec<_>>()
        };
        Aspect::ALL.into_iter().map(table).filter(|rows| rows.len() > 1)
    }

    /// The motifs and themes, the commonest first.
    pub fn commonest(&self) -> impl Iterator<Item = &Habit> {
        let mut reasons: Vec<_> = self.recurring.iter().filter(|habit| habit.aspect.is_reason()).collect();
        reasons.sort_by_key(|habit| Reverse(habit.mistakes));
        reasons.into_iter()
    }
}

fn per_hundred(mistakes: u64, moves: u64) -> String {
    format!("{:.1}", 100.0 * mistakes as f64 / moves as f64)
}

#[test]
fn clocks_are_read_as_lichess_and_chess_com_write_them() {
    let comments = ["[%eval 0.1] [%clk 1:02:03]", "Oops [%clk 0:00:09.5]", "[%clk 2:05]", "[%clk soon]", ""];
    assert_eq!(comments.map(seconds_left), [Some(3723.0), Some(9.5), Some(125.0), None, None]);
}
