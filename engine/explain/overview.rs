//! The evaluation on one screen: who stands better, and each theme with the facts behind it.

use lucena::endgame::{Verdict, probe};
use lucena::support::{rounded, table, wrap};
use lucena::{BitBoard, Color, Game, Position, color_name};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, sign};
use super::comparison::{Comparison, RowChange};
use super::facts::{Fact, Facts};
use super::layout::{SCREEN_WIDTH, pawns, round_to_total};
use super::report::json_number;
use super::words::{capitalized, listed, square_names};
use crate::analysis::winning_capture;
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
    /// Empty where the theme scores nothing.
    text: String,
    /// The squares of White's facts, and of Black's.
    squares: [BitBoard; 2],
}

impl ThemeRow {
    fn new(theme: Theme, score: f64, describe: impl FnOnce() -> (Vec<Fact>, String)) -> Self {
        let mut row = Self { theme, score, text: String::new(), squares: [BitBoard::EMPTY; 2] };
        if rounded(score, 3) != 0.0 {
            let (facts, text) = describe();
            row.text = capitalized(&text) + ".";
            facts.iter().for_each(|fact| row.squares[fact.side as usize] |= fact.squares);
        }
        row
    }
}

impl Overview {
    pub fn of(breakdown: &Breakdown) -> Self {
        let facts = Facts::of(breakdown);
        let row = |theme| {
            let score = breakdown.theme_score(theme);
            ThemeRow::new(theme, score, || facts.behind(theme, score))
        };
        let mut overview =
            Self { summary: String::new(), total: breakdown.total, themes: Theme::ALL.map(row).into() };
        overview.summary = known_result(&breakdown.position).unwrap_or_else(|| overview.standing());
        overview
    }

    /// The second evaluation less the first, each theme with the fact that was gained or lost.
    pub fn of_change(comparison: &Comparison) -> Self {
        let [old, new] = &comparison.breakdowns;
        let [then, now] = [old, new].map(Facts::of);
        let row = |theme| {
            let score = new.theme_score(theme) - old.theme_score(theme);
            ThemeRow::new(theme, score, || {
                now.change_since(&then, theme, score)
                    .unwrap_or_else(|| (Vec::new(), main_term(comparison, theme, score)))
            })
        };
        Self { summary: String::new(), total: new.total - old.total, themes: Theme::ALL.map(row).into() }
    }

    /// Who stands better by the total, and through which themes.
    fn standing(&self) -> String {
        let side = if self.total >= 0 { Color::White } else { Color::Black };
        let (name, score) = (color_name(side), pawns(self.total.into()));
        let standing = match self.total.abs() {
            ..25 => return format!("The position is about level ({score})."),
            25..70 => "stands slightly better",
            70..150 => "stands better",
            150..400 => "stands much better",
            _ => "has a winning lead",
        };
        let mut themes: Vec<&ThemeRow> = self.themes.iter().filter(|row| row.theme != Theme::Tempo).collect();
        themes.sort_by(|a, b| (sign(side) * b.score).total_cmp(&(sign(side) * a.score)));
        let main = themes
            .iter()
            .take(2)
            .filter(|row| sign(side) * row.score > (sign(side) * themes[0].score / 2.0).max(0.0));
        let main = listed(main.map(|row| row.theme.title().to_lowercase().replace("endgame", "the ending")));
        let through = if main.is_empty() { main } else { format!(", mainly through {main}") };
        format!("{name} {standing} ({score}){through}.")
    }

    /// The themes that score, the biggest first. As printed, they add up to the total.
    pub fn table(&self) -> String {
        let scores: Vec<f64> = self.themes.iter().map(|row| rounded(row.score, 3)).collect();
        let mut rows: Vec<(&ThemeRow, i32)> =
            self.themes.iter().zip(round_to_total(&scores, self.total)).collect();
        rows.retain(|&(_, score)| score != 0);
        rows.sort_by_key(|&(_, score)| -score.abs());
        let mut lines = Vec::new();
        for (row, score) in rows {
            let mut head = [row.theme.title().to_owned(), pawns(score.into())];
            for words in wrap(&row.text, SENTENCE_WIDTH) {
                let [title, score] = std::mem::take(&mut head);
                lines.push([title, score, words]);
            }
        }
        lines.push(["Total".to_owned(), pawns(self.total.into()), String::new()]);
        table(&lines, &[0, 2])
    }

    /// `Pawn structure -0.25: White's d4 pawn is isolated.`
    pub fn sentence(&self, theme: Theme) -> String {
        let ThemeRow { score, text, .. } = &self.themes[theme as usize];
        let text = if text.is_empty() { "neither side is ahead." } else { text };
        format!("{} {}: {text}", theme.title(), pawns(*score))
    }

    pub fn json(&self) -> Value {
        let row = |ThemeRow { theme, score, text, squares: [white, black] }: &ThemeRow| {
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

/// Where no fact applies: the term that changes most in the theme's direction.
fn main_term(comparison: &Comparison, theme: Theme, score: f64) -> String {
    let side = color_name(if score > 0.0 { Color::White } else { Color::Black });
    let agrees = |change: &RowChange| {
        change.subject.theme() == theme && sign(comparison.viewer) * change.score() * score > 0.0
    };
    let title = comparison.changes().into_iter().find(agrees).map(|change| change.subject.title());
    format!("{side} gains, mostly on \"{}\"", title.unwrap_or(theme.title()))
}

/// What the rules, a solved ending or a mate in one say, where they overrule the terms.
pub fn known_result(position: &Position) -> Option<String> {
    if let Some(end) = Game::new(position.clone()).outcome() {
        return Some(format!("The rules end the game here, whatever the terms say: {end}."));
    }
    let mover = position.side_to_move();
    let wins = |side, plies: u8| format!("{} mates in {}", color_name(side), plies.div_ceil(2));
    let Some(verdict) = probe(position.board()) else {
        let mate = position.san(position.mate_in_one()?);
        return Some(format!("{} mates at once with {mate}, whatever the terms say.", color_name(mover)));
    };
    let result = match verdict {
        Verdict::Draw => "it is a draw".to_owned(),
        Verdict::Win(plies) => wins(mover, plies),
        Verdict::Loss(plies) => wins(!mover, plies),
    };
    Some(format!("This ending is solved, whatever the terms say: with best play {result}."))
}

/// A warning if a capture wins material, which the static evaluation does not see.
pub fn capture_warning(position: &Position) -> Option<String> {
    let mover = color_name(position.side_to_move());
    let capture = position.san(winning_capture(position)?);
    Some(format!("Nothing is searched here, and {mover} may be about to gain by {capture}."))
}
