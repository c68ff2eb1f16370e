//! One player's recurring mistakes and blunders, over any number of games in bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use lucena::support::{excerpt, rounded};
use lucena::{Move, Position, color_name};
use serde::Serialize;

use super::report::GameReport;
use super::types::ReviewedMove;
use crate::analysis::Reason;
use crate::game::clock_text;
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
    mistakes: u64,
    /// The number of games with such a mistake.
    games: u64,
    /// All the moves made in this context; `None` for a motif or a theme.
    moves: Option<u64>,
    /// The worst first, each from a different game.
    pub examples: Vec<HabitExample>,
    #[serde(skip)]
    last_game: u64,
}

#[derive(Serialize)]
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
    loss: f64,
}

pub struct Habits {
    summary: PlayerSummary,
    accuracy: Mean,
    habits: BTreeMap<(Category, String), Habit>,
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
    /// By category, and then the most frequent first.
    pub recurring: Vec<Habit>,
}

impl Habits {
    pub fn new(player: &str) -> Self {
        let summary = PlayerSummary { name: player.into(), ..PlayerSummary::default() };
        Self { summary, accuracy: Mean::default(), habits: BTreeMap::new() }
    }

    pub fn add(&mut self, report: &GameReport) {
        let summary = &mut self.summary;
        summary.games += 1;
        for accuracy in report.sides.iter().filter_map(|&side| report.review.accuracy[side]) {
            self.accuracy.add(accuracy);
        }
        let family = report.opening().and_then(|name| name.split([':', ',']).next()).map(excerpt);
        for reviewed in report.shown_moves() {
            summary.moves += 1;
            summary.missed_wins += u64::from(reviewed.analysis.missed_win);
            if let Some(judgement) = reviewed.analysis.judgement {
                *[&mut summary.inaccuracies, &mut summary.mistakes, &mut summary.blunders]
                    [judgement as usize] += 1;
            }
            let seconds = seconds_left(report.pgn.comment(reviewed.analysis.ply - 1));
            let reasons = if reviewed.analysis.is_serious() { &reviewed.analysis.reasons[..] } else { &[] };
            for key in contexts(&reviewed, family.as_deref(), seconds).into_iter().chain(causes(reasons)) {
                let is_full = key.0 == Category::Opening && self.habits.len() >= MAX_HABITS;
                if !is_full || self.habits.contains_key(&key) {
                    self.habits.entry(key).or_insert_with_key(Habit::new).add(report.number, &reviewed);
                }
            }
        }
    }

    pub fn summary(self) -> PlayerSummary {
        let mut recurring: Vec<_> = self.habits.into_values().filter(|it| it.games >= MIN_GAMES).collect();
        recurring.sort_by_key(|habit| {
            let per_move = habit.mistakes * 1_000_000 / habit.moves.unwrap_or(1);
            (habit.category, Reverse(per_move))
        });
        let accuracy = self.accuracy.value().map(|mean| rounded(mean, 1));
        PlayerSummary { accuracy, recurring, ..self.summary }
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

/// The main reason for a mistake, any mate with its pattern, and any threat that it ignored. Other motifs may be too
/// deep in a line to count.
fn causes(reasons: &[Reason]) -> BTreeSet<(Category, String)> {
    let always_counts = |reason: &&Reason| {
        reason.name == "mate" || reason.name.ends_with("Mate") || (reason.name == "threat" && !reason.missed)
    };
    reasons.first().into_iter().chain(reasons.iter().filter(always_counts)).map(cause).collect()
}

fn cause(reason: &Reason) -> (Category, String) {
    let title = match (reason.kind.as_str(), reason.name.as_str()) {
        ("threat", "threatens") => "Chance to make a threat missed".into(),
        ("threat", "allows") => "Strong reply allowed".into(),
        ("threat", _) if reason.missed => "Best defence missed".into(),
        ("threat", _) => "Threat overlooked".into(),
        ("tactic" | "draw", name) if reason.missed => in_words(name) + " missed",
        ("tactic", "material" | "recapture") => "Material lost".into(),
        ("tactic", "hangingPiece") => "Piece left hanging".into(),
        ("tactic" | "draw", name) => in_words(name) + " allowed",
        (_, theme) => {
            let fact = reason.details.get("fact").and_then(|fact| fact.as_str());
            return (Category::Theme, fact.map_or_else(|| in_words(theme), fact_title));
        }
    };
    (Category::Motif, title)
}

/// A subject to study, which is as true of a good move missed as of a bad move made.
fn fact_title(fact: &str) -> String {
    let title = match fact {
        "active_king" => "King activity",
        "activity" => "Piece activity",
        "attack" => "Attack on the king",
        "centre" => "Pawns in the centre",
        "hole" => "Weak square",
        "king_cut_off" => "Cutting off the king",
        "open_king" => "A king's pawn cover",
        "removes_guard" => "Winning an outpost",
        "trade" => "Trading when ahead",
        "trapped_piece" => "Trapping a piece",
        _ => return in_words(fact),
    };
    title.into()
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
    fn new((category, title): &(Category, String)) -> Self {
        let (category, title) = (*category, title.clone());
        let moves = if category.is_reason() { None } else { Some(0) };
        Self { category, title, mistakes: 0, games: 0, moves, examples: Vec::new(), last_game: 0 }
    }

    fn add(&mut self, game: u64, reviewed: &ReviewedMove) {
        self.moves = self.moves.map(|moves| moves + 1);
        let analysis = reviewed.analysis;
        if !analysis.is_serious() {
            return;
        }
        self.mistakes += 1;
        self.games += u64::from(std::mem::replace(&mut self.last_game, game) != game);
        self.examples.retain(|example| example.game != game || example.loss >= analysis.loss);
        if self.examples.iter().all(|example| example.game != game) {
            self.examples.push(HabitExample {
                game,
                ply: analysis.ply,
                fen: reviewed.position.fen(),
                name: reviewed.notation(),
                comment: analysis.comment.clone(),
                position: reviewed.position.clone(),
                played: reviewed.played,
                best: reviewed.best(),
                loss: analysis.loss,
            });
            self.examples.sort_by(|a, b| b.loss.total_cmp(&a.loss));
            self.examples.truncate(MAX_EXAMPLES);
        }
    }

    fn row(&self) -> Vec<String> {
        let rate = self.moves.map(|moves| per_hundred(self.mistakes, moves));
        let counts = [self.title.clone(), self.mistakes.to_string(), self.games.to_string()];
        counts.into_iter().chain(rate).chain(self.examples.first().map(HabitExample::location)).collect()
    }
}

impl HabitExample {
    pub fn location(&self) -> String {
        format!("game {}, {}", self.game, self.name)
    }
}

impl PlayerSummary {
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
            let headings = [category.title(), "times", "games"].into_iter().chain(rate).chain(["the worst"]);
            [headings.map(String::from).collect()].into_iter().chain(habits.iter().map(Habit::row)).collect()
        };
        self.recurring.chunk_by(|a, b| a.category == b.category).map(table)
    }

    /// The motifs and themes, the most frequent first.
    pub fn most_frequent(&self) -> impl Iterator<Item = &Habit> {
        let mut reasons: Vec<_> = self.recurring.iter().filter(|habit| habit.category.is_reason()).collect();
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

#[test]
fn a_cause_says_what_the_player_did_wrong() {
    // Each reason is its kind, its name, `missed` or `made`, and perhaps a fact.
    let reason = |text: &str| -> Reason {
        let words: Vec<&str> = text.split(' ').collect();
        let (kind, name, missed, fact) = (words[0], words[1], words[2] == "missed", words.get(3));
        let json =
            serde_json::json!({ "kind": kind, "name": name, "text": "", "missed": missed, "fact": fact });
        serde_json::from_value(json).unwrap()
    };
    for (reasons, expected) in [
        ("", ""),
        ("threat threatens missed", "Chance to make a threat missed"),
        ("threat allows made", "Strong reply allowed"),
        ("threat threat made", "Threat overlooked"),
        ("tactic fork made, tactic pin made, threat threat made", "Fork allowed, Threat overlooked"),
        ("tactic fork missed, threat threat missed", "Fork missed"),
        ("tactic recapture missed", "Recapture missed"),
        ("tactic recapture made", "Material lost"),
        ("tactic promotion made", "Promotion allowed"),
        ("tactic promotion missed", "Promotion missed"),
        ("theme mobility missed open_file", "Open file"),
        ("theme king_safety made open_king", "A king's pawn cover"),
        ("theme king_safety made", "King safety"),
    ] {
        let reasons: Vec<Reason> = reasons.split_terminator(", ").map(reason).collect();
        let titles: Vec<String> = causes(&reasons).into_iter().map(|(_, title)| title).collect();
        assert_eq!(titles.join(", "), expected);
    }
}
