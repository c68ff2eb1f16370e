//! The rules of a match beyond those of chess, and adjudication by the players' scores.

use std::fmt::{self, Display};

use lucena::{Game, Outcome, Termination};

use crate::game::{Referee, Scoresheet};
use crate::players::{Score, SearchInfo};

pub trait MatchRules: Sync {
    fn referee(&self, opening: Game) -> Referee;

    /// Whether the tablebases may end the game here.
    fn allows_tablebases(&self, _sheet: &Scoresheet) -> bool {
        true
    }

    /// Called at the start and after each move, until the game is over.
    fn adjudicate(&self, sheet: &Scoresheet) -> Option<Outcome>;

    /// Called when the game is over.
    fn amend(&self, _sheet: &mut Scoresheet) {}
}

/// The rules of `match` and `spsa`.
pub struct OwnRules {
    pub max_moves: Option<u32>,
    pub draw: Option<ScoreRule>,
    pub resign: Option<ScoreRule>,
}

impl MatchRules for OwnRules {
    fn referee(&self, opening: Game) -> Referee {
        Referee::new(opening, self.max_moves)
    }

    fn adjudicate(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let (position, exact): (_, ScoreOf) = (sheet.game.position(), |search| search.score);
        let applies = |rule: &ScoreRule| position.fullmove_number() > rule.move_number.into();
        if let Some(rule) = self.resign.filter(applies) {
            for (leader, winner) in [(0, !position.side_to_move()), (1, position.side_to_move())] {
                if rule.leads(sheet, leader, exact) && rule.trails(sheet, 1 - leader, exact) {
                    return Some(Outcome::win(winner, Termination::Adjudication));
                }
            }
        }
        let is_drawn = self.draw.filter(applies).is_some_and(|rule| rule.is_level(sheet, exact));
        is_drawn.then_some(Outcome::draw(Termination::Adjudication))
    }
}

/// Which score of a search counts. It is from the player's own side.
pub type ScoreOf = fn(&SearchInfo) -> Option<Score>;

#[derive(Clone, Copy, Default)]
pub struct ScoreRule {
    pub move_number: u16,
    pub move_count: u16,
    pub score: u16,
}

impl ScoreRule {
    pub fn parse(defaults: &str, text: &str) -> Result<Self, String> {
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

    /// Whether a player's last `move_count` scores all pass. `player` is 0 for the one who has just moved and 1 for the
    /// other. A move without a score fails.
    pub fn holds(
        self,
        sheet: &Scoresheet,
        player: usize,
        score: ScoreOf,
        passes: impl Fn(i32) -> bool,
    ) -> bool {
        let records = sheet.records.iter().rev().skip(player).step_by(2).take(self.move_count.into());
        let scores = records.map_while(|record| score(&record.search?));
        scores.take_while(|score| passes(score.centipawns())).count() == usize::from(self.move_count)
    }

    pub fn is_level(self, sheet: &Scoresheet, score: ScoreOf) -> bool {
        [0, 1].into_iter().all(|player| self.holds(sheet, player, score, |it| it.abs() <= self.score.into()))
    }

    pub fn leads(self, sheet: &Scoresheet, player: usize, score: ScoreOf) -> bool {
        self.holds(sheet, player, score, |it| it >= self.score.max(1).into())
    }

    pub fn trails(self, sheet: &Scoresheet, player: usize, score: ScoreOf) -> bool {
        self.holds(sheet, player, score, |it| -it >= self.score.max(1).into())
    }
}

impl Display for ScoreRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "movenumber={},movecount={},score={}", self.move_number, self.move_count, self.score)
    }
}
