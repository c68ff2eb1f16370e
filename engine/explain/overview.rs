//! The evaluation on one screen: who stands better, and each theme with the facts behind it.

use lucena::endgame::{Verdict, probe};
use lucena::support::{rounded, table, wrap};
use lucena::{BitBoard, Color, Position};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, sign};
use super::comparison::Comparison;
use super::facts::{Fact, Facts};
use super::headline::known_result;
use super::layout::{SCREEN_WIDTH, pawns, round_to_total};
use super::report::json_number;
use super::standing::Standing;
use super::words::{capitalized, listed, square_names};
use crate::weights::Theme;

/// What is left of the screen beside a theme's title and score.
const SENTENCE_WIDTH: usize = SCREEN_WIDTH - "Pawn structure  +10.00  ".len();

/// Scores are in centipawns from White's side.
pub struct Overview {
    pub summary: String,
    total: i32,
    /// All nine, in the order of their declaration.
    themes: Vec<ThemeRow>,
}

struct ThemeRow {
    theme: Theme,
    score: f64,
    /// Empty where the theme has nothing to say.
    text: String,
    /// The squares of White's facts, and of Black's.
    squares: [BitBoard; 2],
    /// The score without the clamp, and the main fact behind it, if that is an advantage.
    advantage: Option<(f64, String)>,
    /// Whether it says that a lead is hard to win with.
    is_drawish: bool,
}

impl ThemeRow {
    /// `unclamped` is the part of the score that the facts are about.
    fn new(theme: Theme, score: f64, unclamped: f64, facts: &[&Fact], sentence: &str) -> Self {
        let mut sentences = Vec::new();
        let mut squares = [BitBoard::EMPTY; 2];
        if rounded(unclamped, 3) != 0.0 && !sentence.is_empty() {
            sentences.push(capitalized(sentence) + ".");
            facts.iter().for_each(|fact| squares[fact.side as usize] |= fact.squares);
        }
        if rounded(score - unclamped, 3) != 0.0 {
            let clamp = pawns(score - unclamped);
            sentences
                .push(format!("Of this row, {clamp} is no material: it keeps the score within its limit."));
        }
        Self { theme, score, text: sentences.join(" "), squares, advantage: None, is_drawish: false }
    }
}

impl Overview {
    pub fn of(breakdown: &Breakdown) -> Self {
        let facts = Facts::of(breakdown);
        let row = |theme| {
            let (score, unclamped) = (breakdown.theme_score(theme), breakdown.unclamped_score(theme));
            let behind = facts.behind(theme, unclamped);
            let main = behind.first().filter(|fact| !fact.is_drawish());
            ThemeRow {
                advantage: main.map(|&fact| (unclamped, facts.sentence(&[fact]))),
                is_drawish: behind.iter().any(|fact| fact.is_drawish()),
                ..ThemeRow::new(theme, score, unclamped, &behind, &facts.sentence(&behind))
            }
        };
        let mut overview =
            Self { summary: String::new(), total: breakdown.total, themes: Theme::ALL.map(row).into() };
        overview.summary =
            known_result(&breakdown.position).unwrap_or_else(|| overview.standing(&breakdown.position));
        if probe(breakdown.position.board()).is_some_and(|verdict| verdict != Verdict::Draw) {
            overview.drop_doubts();
        }
        overview
    }

    /// The second evaluation less the first, each theme with the fact that was gained or lost.
    pub fn of_change(comparison: &Comparison) -> Self {
        let [old, new] = &comparison.breakdowns;
        let [then, now] = [old, new].map(Facts::of);
        let row = |theme| {
            let score = new.theme_score(theme) - old.theme_score(theme);
            let unclamped = new.unclamped_score(theme) - old.unclamped_score(theme);
            let (facts, sentence) = now.change_since(&then, theme, unclamped).unwrap_or_default();
            ThemeRow::new(theme, score, unclamped, &facts.iter().collect::<Vec<_>>(), &sentence)
        };
        Self { summary: String::new(), total: new.total - old.total, themes: Theme::ALL.map(row).into() }
    }

    /// For a position that is known to be won, where no row may say that it is hard to win.
    pub fn drop_doubts(&mut self) {
        for row in self.themes.iter_mut().filter(|row| row.is_drawish) {
            (row.text, row.squares) = Default::default();
        }
    }

    pub fn total(&self) -> i32 {
        self.total
    }

    /// The themes that favour `side` for a concrete reason, the biggest first. Each has its centipawns for that
    /// side, and its main fact as a clause with no full stop: `Black's king is in the centre`.
    pub fn advantages(&self, side: Color) -> Vec<(Theme, f64, String)> {
        let of_row = |row: &ThemeRow| {
            let (score, clause) = row.advantage.clone()?;
            Some((row.theme, sign(side) * score, clause))
        };
        let mut advantages: Vec<_> = self.themes.iter().filter_map(of_row).collect();
        advantages.retain(|&(_, score, _)| rounded(score, 3) > 0.0);
        advantages.sort_by(|a, b| b.1.total_cmp(&a.1));
        advantages
    }

    /// Who stands better by the total, and through which themes.
    fn standing(&self, position: &Position) -> String {
        let standing = Standing::of(position, self.total);
        let Some(side) = standing.leader() else { return standing.words() + "." };
        // A threat is for a search to judge, and the move is no lasting advantage.
        let lasts = |theme| !matches!(theme, Theme::Threats | Theme::Tempo);
        let lasting = self.themes.iter().filter(|row| lasts(row.theme));
        let biggest = lasting.map(|row| sign(side) * row.score).fold(0.0, f64::max);
        let least = (biggest / 2.0).max(f64::from(self.total.abs()) / 3.0);
        let main =
            self.advantages(side).into_iter().filter(|&(theme, score, _)| lasts(theme) && score > least);
        let main = listed(
            main.take(2).map(|(theme, ..)| theme.title().to_lowercase().replace("endgame", "the ending")),
        );
        let through = if main.is_empty() { main } else { format!(", mainly through {main}") };
        format!("{}{through}.", standing.words())
    }

    /// The themes with something to say, the biggest first, and then the sum of the others. As printed, they add
    /// up to the total.
    pub fn table(&self) -> String {
        self.table_of(Theme::ALL.len())
    }

    /// The same with as many themes as fit in so many lines, and one at least.
    pub fn table_within(&self, lines: usize) -> String {
        let mut tables = (2..=Theme::ALL.len()).rev().map(|themes| self.table_of(themes));
        tables.find(|table| table.lines().count() <= lines).unwrap_or_else(|| self.table_of(1))
    }

    fn table_of(&self, max_themes: usize) -> String {
        let scores: Vec<f64> = self.themes.iter().map(|row| rounded(row.score, 3)).collect();
        let mut rows: Vec<(&ThemeRow, i32)> =
            self.themes.iter().zip(round_to_total(&scores, self.total)).collect();
        rows.retain(|&(row, score)| score != 0 && !row.text.is_empty());
        rows.sort_by_key(|&(_, score)| -score.abs());
        rows.truncate(max_themes);
        let other = self.total - rows.iter().map(|&(_, score)| score).sum::<i32>();
        let mut lines = Vec::new();
        for (row, score) in rows {
            let mut head = [row.theme.title().to_owned(), pawns(score.into())];
            for words in wrap(&row.text, SENTENCE_WIDTH) {
                let [title, score] = std::mem::take(&mut head);
                lines.push([title, score, words]);
            }
        }
        if other != 0 {
            lines.push(["Other".to_owned(), pawns(other.into()), String::new()]);
        }
        lines.push(["Total".to_owned(), pawns(self.total.into()), String::new()]);
        table(&lines, &[0, 2])
    }

    /// `Pawn structure -0.25: White's d4 pawn is isolated.`
    pub fn sentence(&self, theme: Theme) -> String {
        let ThemeRow { score, text, .. } = &self.themes[theme as usize];
        let head = format!("{} {}", theme.title(), pawns(*score));
        if text.is_empty() { head + "." } else { format!("{head}: {text}") }
    }

    pub fn json(&self) -> Value {
        let row = |ThemeRow { theme, score, text, squares: [white, black], .. }: &ThemeRow| {
            json!({
                "name": theme.key(),
                "score": json_number(*score),
                "title": theme.title(),
                "text": text,
                "squares": square_names(*white | *black),
                "white_squares": square_names(*white),
                "black_squares": square_names(*black),
            })
        };
        self.themes.iter().map(row).collect()
    }
}
