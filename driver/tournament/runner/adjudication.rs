//! Adjudication: ending games early by the tablebases, the players' scores or the number of moves.

use std::fmt::{self, Display};

use lucena::endgame::Syzygy;
use lucena::support::{Error, Result};
use lucena::{Outcome, Position, Termination};

use crate::game::Scoresheet;

/// The fifty-move rule, in plies.
const FIFTY_MOVES: i32 = 100;

/// Which match runner's behaviour to follow. The three read the same numbers slightly differently.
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
    pub draw: Option<ScoreRule>,
    pub resign: Option<ScoreRule>,
    /// Whether the loser's scores are enough for a resignation.
    pub is_one_sided: bool,
    /// `-maxmoves`, which is checked after the rules above. Our own `--max-moves` is the referee's.
    pub max_moves: Option<usize>,
    pub tablebases: Option<Tablebases>,
}

#[derive(Clone, Copy, Default)]
pub struct ScoreRule {
    pub move_number: u16,
    pub move_count: u16,
    pub score: u16,
}

pub struct Tablebases {
    syzygy: Syzygy,
    pub max_pieces: usize,
    pub fifty_move_rule: bool,
    pub ends_wins: bool,
    pub ends_draws: bool,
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

    /// Whether `passes(score, threshold)` holds for a player's last `move_count` scores, each from its own
    /// side. `player` is 0 for the one who has just moved and 1 for the other. A move without a score fails.
    fn holds(self, sheet: &Scoresheet, player: usize, passes: impl Fn(i32, i32) -> bool) -> bool {
        let records = sheet.records.iter().rev().skip(player).step_by(2).take(self.move_count.into());
        let scores = records.map_while(|record| Some(record.search?.score?.centipawns()));
        scores.take_while(|&score| passes(score, self.score.into())).count() == usize::from(self.move_count)
    }
}

impl Display for ScoreRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "movenumber={},movecount={},score={}", self.move_number, self.move_count, self.score)
    }
}

impl Tablebases {
    pub fn open(folders: &str) -> Result<Self> {
        let syzygy = Syzygy::open(folders);
        if let Some(warning) = syzygy.take_warnings().into_iter().next() {
            return Err(Error::input(warning));
        }
        let max_pieces = syzygy.max_pieces();
        if max_pieces == 0 {
            return Err(Error::input(format!("{folders}: there are no Syzygy WDL files (.rtbw) there")));
        }
        Ok(Self { syzygy, max_pieces, fifty_move_rule: true, ends_wins: true, ends_draws: true })
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let (board, clock) = (position.board(), position.halfmove_clock() as i32);
        if board.occupied().len() as usize > self.max_pieces {
            return None;
        }
        let winner = match self.syzygy.wdl(board)?.sign(self.fifty_move_rule) {
            0 => return self.ends_draws.then_some(Outcome::draw(Termination::Adjudication)),
            1 => position.side_to_move(),
            _ => !position.side_to_move(),
        };
        // With the fifty-move counter running, a win holds only if its next capture or pawn move comes in time.
        let is_in_time = || self.syzygy.dtz(board).is_some_and(|plies| clock + plies.abs() < FIFTY_MOVES);
        (self.ends_wins && (clock == 0 || !self.fifty_move_rule || is_in_time()))
            .then_some(Outcome::win(winner, Termination::Adjudication))
    }
}

impl Adjudication {
    pub fn by_tablebases(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let position = sheet.game.position();
        let should_probe = match self.convention {
            Convention::Lucena => true,
            Convention::Fastchess => position.halfmove_clock() == 0,
            Convention::Cutechess => !sheet.records.is_empty(),
        };
        if should_probe { self.tablebases.as_ref()?.outcome(position) } else { None }
    }

    pub fn by_scores_or_length(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let plies = match self.convention {
            Convention::Cutechess if !sheet.records.is_empty() => sheet.game.moves().len(),
            _ => sheet.records.len(),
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
        let is_decisive = |player| rule.holds(sheet, player, |score, lead| score.abs() >= lead);
        let last_score = sheet.records.last()?.search?.score?.centipawns();
        let is_over = match self.convention {
            Convention::Lucena => {
                position.fullmove_number() > rule.move_number.into()
                    && ((trails(0) && leads(1)) || (leads(0) && trails(1)))
            }
            _ if self.is_one_sided => trails(0),
            Convention::Fastchess => last_score < 0 && is_decisive(0) && is_decisive(1),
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
        // fastchess and cutechess-cli restart the count at each capture or pawn move.
        let is_quiet = self.convention == Convention::Lucena
            || position.halfmove_clock() as usize + 1 >= 2 * usize::from(rule.move_count);
        let is_level = |player| rule.holds(sheet, player, |score, margin| score.abs() <= margin);
        moves_made >= rule.move_number.into() && is_quiet && is_level(0) && is_level(1)
    }

    /// Warnings about tablebase files that were found to be damaged.
    pub fn take_warnings(&self) -> Vec<String> {
        self.tablebases.iter().flat_map(|tablebases| tablebases.syzygy.take_warnings()).collect()
    }
}
