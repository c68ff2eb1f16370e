//! Ending games early: by the tablebases, by the players' scores, or by their length.

use std::fmt::{self, Display};

use lucena::endgame::Syzygy;
use lucena::support::{Error, Result};
use lucena::{Outcome, Position, Termination};

use crate::game::Scoresheet;

/// The plies without a capture or a pawn move that draw.
const FIFTY_MOVES: i32 = 100;

/// Whose way of counting holds. The three tools mean slightly different things by the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    Lucena,
    Fastchess,
    Cutechess,
}

#[derive(Default)]
pub struct Adjudication {
    pub convention: Convention,
    pub draw: Option<Rule>,
    pub resign: Option<Rule>,
    /// Whether the loser's scores are enough for a resignation.
    pub is_one_sided: bool,
    /// The other tools' limit on a game's moves, which yields to the rules above. Ours is the referee's.
    pub max_moves: Option<usize>,
    pub tablebases: Option<Tablebases>,
}

#[derive(Clone, Copy, Default)]
pub struct Rule {
    pub move_number: u16,
    pub move_count: u16,
    pub score: u16,
}

pub struct Tablebases {
    syzygy: Syzygy,
    pub most_men: usize,
    pub fifty_move_rule: bool,
    pub ends_wins: bool,
    pub ends_draws: bool,
}

impl Rule {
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

    /// Whether a player's last scores all pass: the one who has just moved (0), or the other (1). Each score
    /// is from that player's own side. A move without a score passes nothing.
    fn holds(self, sheet: &Scoresheet, player: usize, passes: impl Fn(i32, i32) -> bool) -> bool {
        let notes = sheet.notes.iter().rev().skip(player).step_by(2).take(self.move_count.into());
        let scores = notes.map_while(|note| Some(note.thought?.score?.centipawns()));
        scores.take_while(|&score| passes(score, self.score.into())).count() == usize::from(self.move_count)
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "movenumber={},movecount={},score={}", self.move_number, self.move_count, self.score)
    }
}

impl Tablebases {
    pub fn open(folders: &str) -> Result<Self> {
        let syzygy = Syzygy::open(folders);
        let cause = match (syzygy.take_warnings().into_iter().next(), syzygy.max_men()) {
            (Some(warning), _) => warning,
            (None, 0) => format!("{folders}: there are no Syzygy files of results (.rtbw) there"),
            (None, most_men) => {
                return Ok(Self {
                    syzygy,
                    most_men,
                    fifty_move_rule: true,
                    ends_wins: true,
                    ends_draws: true,
                });
            }
        };
        Err(Error::input(cause))
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let (board, clock) = (position.board(), position.halfmove_clock() as i32);
        let wdl = (board.occupied().len() as usize <= self.most_men).then(|| self.syzygy.wdl(board))??;
        let winner = match wdl.sign(self.fifty_move_rule) {
            0 => return self.ends_draws.then_some(Outcome::draw(Termination::Adjudication)),
            1 => position.side_to_move(),
            _ => !position.side_to_move(),
        };
        // Once the fifty moves are running, a win holds only if its next capture or pawn move comes in time.
        let is_in_time = || self.syzygy.dtz(board).is_some_and(|plies| clock + plies.abs() < FIFTY_MOVES);
        (self.ends_wins && (clock == 0 || !self.fifty_move_rule || is_in_time()))
            .then_some(Outcome::win(winner, Termination::Adjudication))
    }
}

impl Adjudication {
    pub fn by_tablebases(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let position = sheet.game.position();
        let looks = match self.convention {
            Convention::Lucena => true,
            Convention::Fastchess => position.halfmove_clock() == 0,
            Convention::Cutechess => !sheet.notes.is_empty(),
        };
        self.tablebases.as_ref().filter(|_| looks)?.outcome(position)
    }

    pub fn by_the_moves(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let plies = match self.convention {
            Convention::Cutechess if !sheet.notes.is_empty() => sheet.game.moves().len(),
            _ => sheet.notes.len(),
        };
        let is_too_long = self.max_moves.is_some_and(|moves| plies >= 2 * moves);
        self.resignation(sheet)
            .or_else(|| self.is_drawn(sheet).then_some(Outcome::draw(Termination::Adjudication)))
            .or(is_too_long.then_some(Outcome::draw(Termination::MoveLimit)))
    }

    fn resignation(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let (rule, position) = (self.resign?, sheet.game.position());
        let trails = |player| rule.holds(sheet, player, |score, lead| -score >= lead.max(1));
        let leads = |player| rule.holds(sheet, player, |score, lead| score >= lead.max(1));
        let is_lopsided = |player| rule.holds(sheet, player, |score, lead| score.abs() >= lead);
        let last_score = sheet.notes.last()?.thought?.score?.centipawns();
        let is_over = match self.convention {
            Convention::Lucena => {
                position.fullmove_number() > rule.move_number.into()
                    && ((trails(0) && leads(1)) || (leads(0) && trails(1)))
            }
            _ if self.is_one_sided => trails(0),
            Convention::Fastchess => last_score < 0 && is_lopsided(0) && is_lopsided(1),
            Convention::Cutechess => trails(0) && leads(1),
        };
        let winner = if last_score < 0 { position.side_to_move() } else { !position.side_to_move() };
        is_over.then_some(Outcome::win(winner, Termination::Adjudication))
    }

    fn is_drawn(&self, sheet: &Scoresheet) -> bool {
        let (Some(rule), position) = (self.draw, sheet.game.position()) else { return false };
        let moves_made = match self.convention {
            Convention::Cutechess => sheet.game.moves().len() / 2,
            _ => position.fullmove_number() as usize - 1,
        };
        // The other tools start their count again with each capture or pawn move.
        let is_quiet = self.convention == Convention::Lucena
            || position.halfmove_clock() as usize + 1 >= 2 * usize::from(rule.move_count);
        let is_level = |player| rule.holds(sheet, player, |score, most| score.abs() <= most);
        moves_made >= rule.move_number.into() && is_quiet && is_level(0) && is_level(1)
    }

    /// About tablebase files that have turned out to be damaged.
    pub fn take_warnings(&self) -> Vec<String> {
        self.tablebases.iter().flat_map(|tablebases| tablebases.syzygy.take_warnings()).collect()
    }
}
