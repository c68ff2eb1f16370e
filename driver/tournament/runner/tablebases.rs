//! Adjudication by the Syzygy tablebases.

use lucena::endgame::Syzygy;
use lucena::support::{Error, Result};
use lucena::{Outcome, Position, Termination};

/// The fifty-move rule, in plies.
const FIFTY_MOVES: i32 = 100;

pub struct Tablebases {
    syzygy: Syzygy,
    pub max_pieces: usize,
    pub fifty_move_rule: bool,
    pub ends_wins: bool,
    pub ends_draws: bool,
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

    /// Warnings about files that were found to be damaged.
    pub fn take_warnings(&self) -> Vec<String> {
        self.syzygy.take_warnings()
    }

    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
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
