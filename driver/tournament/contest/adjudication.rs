//! Ending games early, when both players agree on how they stand.

use lucena::{Outcome, Termination};

use crate::game::Record;

const DRAW_DEFAULTS: &str = "movenumber=40,movecount=8,score=10";
const RESIGN_DEFAULTS: &str = "movecount=3,score=600";

#[derive(clap::Args, Clone, Copy)]
pub struct Adjudication {
    /// Call a draw once, after move `movenumber`, both scores have stayed within `score` centipawns for
    /// `movecount` moves [alone: movenumber=40,movecount=8,score=10]
    #[arg(long, value_name = "RULE", num_args = 0..=1, default_missing_value = "", value_parser = |text: &str| Rule::parse(DRAW_DEFAULTS, text))]
    draw: Option<Rule>,
    /// Call a win once both players have seen one side lead by `score` centipawns for `movecount` moves
    /// [alone: movecount=3,score=600]
    #[arg(long, value_name = "RULE", num_args = 0..=1, default_missing_value = "", value_parser = |text: &str| Rule::parse(RESIGN_DEFAULTS, text))]
    resign: Option<Rule>,
}

#[derive(Clone, Copy, Default)]
struct Rule {
    move_number: u16,
    move_count: u16,
    score: u16,
}

impl Rule {
    fn parse(defaults: &str, text: &str) -> Result<Self, String> {
        let mut rule = Self::default();
        for word in defaults.split(',').chain(text.split([',', ' '])).filter(|word| !word.is_empty()) {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            match (key.to_lowercase().as_str(), value.parse()) {
                ("movenumber", Ok(number)) => rule.move_number = number,
                ("movecount", Ok(count @ 1..)) => rule.move_count = count,
                ("score", Ok(score)) => rule.score = score,
                _ => return Err(format!("cannot read `{word}`; write whole numbers, as in {defaults}")),
            }
        }
        Ok(rule)
    }

    /// Whether each of the last scores passes, as seen by the side that has just moved. A move without
    /// a score passes nothing.
    fn holds(self, record: &Record, passes: impl Fn(i32, i32) -> bool) -> bool {
        let plies = 2 * usize::from(self.move_count);
        let latest_first = record.notes.iter().rev().take(plies).zip([1, -1].into_iter().cycle());
        let scores = latest_first.map_while(|(note, side)| Some(side * note.thought?.score?.centipawns()));
        record.game.position().fullmove_number() > self.move_number.into()
            && scores.take_while(|&score| passes(score, self.score.into())).count() == plies
    }
}

impl Adjudication {
    pub fn judge(&self, record: &Record) -> Option<Outcome> {
        let to_move = record.game.position().side_to_move();
        let wins = |side: i32| {
            self.resign.is_some_and(|rule| rule.holds(record, |score, lead| side * score >= lead.max(1)))
        };
        if wins(1) || wins(-1) {
            return Some(Outcome::win(if wins(1) { !to_move } else { to_move }, Termination::Adjudication));
        }
        let is_level = self.draw?.holds(record, |score, most| score.abs() <= most);
        is_level.then_some(Outcome::draw(Termination::Adjudication))
    }

    /// The rules in force, as settings of the match.
    pub fn words(&self) -> impl Iterator<Item = String> {
        [("draw", self.draw), ("resign", self.resign)].into_iter().filter_map(|(name, rule)| {
            let Rule { move_number, move_count, score } = rule?;
            Some(format!("{name}=movenumber={move_number},movecount={move_count},score={score}"))
        })
    }
}
