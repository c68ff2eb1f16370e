//! What the referee writes down about a game, and the PGN that it makes.

use std::fmt::Write;
use std::time::Duration;

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result, today};
use lucena::{Color, Game, Move, Outcome, Termination};

use crate::players::{Clock, SearchInfo, Warning};

#[derive(Clone, Debug, Default)]
pub struct Scoresheet {
    pub game: Game,
    /// White's, then Black's.
    pub names: [String; 2],
    pub clocks: [Option<Clock>; 2],
    /// How many plies came from the opening, not from the players.
    pub opening_plies: usize,
    /// One for each move after the opening.
    pub records: Vec<MoveRecord>,
    /// `None` while the game is in progress, or if it was left unfinished.
    pub outcome: Option<Outcome>,
    /// The fault that ended the game, if one did. It names the player, and its first line is a complete summary.
    pub fault: Option<String>,
    /// What each side did wrong without losing for it.
    pub warnings: Vec<(Color, Warning)>,
    /// Whether the driver was suspended while a clock ran, so that the times are not to be trusted.
    pub was_suspended: bool,
}

#[derive(Clone, Debug, Default)]
pub struct MoveRecord {
    pub search: Option<SearchInfo>,
    pub time: Duration,
    /// On the mover's clock, after the move.
    pub time_left: Option<Duration>,
    /// The engine's output for this move, if `Conduct::keeps_output` is set.
    pub output: Vec<String>,
    is_from_book: bool,
    clock_before: Option<Clock>,
}

impl Scoresheet {
    pub fn new(opening: Game) -> Self {
        Self { opening_plies: opening.moves().len(), game: opening, ..Self::default() }
    }

    fn movers_clock(&mut self) -> &mut Option<Clock> {
        &mut self.clocks[self.game.position().side_to_move() as usize]
    }

    pub(super) fn play(&mut self, mv: Move, search: Option<SearchInfo>, time: Duration, output: Vec<String>) {
        let clock_before = *self.movers_clock();
        if let Some(clock) = self.movers_clock() {
            clock.press(time);
        }
        let time_left = self.movers_clock().map(|clock| clock.left);
        self.records.push(MoveRecord { search, time, time_left, output, is_from_book: false, clock_before });
        self.game.play(mv);
    }

    pub(super) fn play_from_book(&mut self, mv: Move) {
        let clock_before = *self.movers_clock();
        self.movers_clock().iter_mut().for_each(Clock::count_move);
        let time_left = self.movers_clock().map(|clock| clock.left);
        self.records.push(MoveRecord {
            time_left,
            is_from_book: true,
            clock_before,
            ..MoveRecord::default()
        });
        self.game.play(mv);
    }

    /// Takes back the last two plies, if there are two, and restores the clocks.
    pub(super) fn undo_turn(&mut self) {
        if self.game.moves().len() < 2 {
            return;
        }
        for _ in 0..2 {
            self.game.undo();
            match self.records.pop() {
                Some(record) => *self.movers_clock() = record.clock_before,
                None => self.opening_plies -= 1,
            }
        }
    }

    pub fn to_pgn(&self) -> PgnGame {
        let mut pgn = PgnGame::new(self.game.clone(), self.outcome.map(|outcome| outcome.result))
            .with_tag("Date", today())
            .with_tag("White", &self.names[0])
            .with_tag("Black", &self.names[1])
            .with_tag("PlyCount", self.game.moves().len());
        match self.clocks.map(|clock| clock.map_or("-".into(), |clock| clock.control().to_string())) {
            [white, black] if white == black => pgn.tags.set("TimeControl", white),
            [white, black] => {
                pgn = pgn.with_tag("WhiteTimeControl", white).with_tag("BlackTimeControl", black)
            }
        }
        let termination = self.outcome.map(|outcome| outcome.termination.to_string());
        pgn.tags.set("Termination", termination.as_deref().unwrap_or("unterminated"));
        self.annotate(&mut pgn, MoveRecord::comment);
        if self.fault.is_some() {
            pgn.add_comment(&self.fault_comment());
        }
        pgn
    }

    /// Comments each move of the opening or of a book with `book`, and each other one with what `describe` makes of its record.
    pub fn annotate(&self, pgn: &mut PgnGame, describe: impl Fn(&MoveRecord) -> String) {
        let book = std::iter::repeat_n("book".to_owned(), self.opening_plies);
        let describe =
            |record: &MoveRecord| if record.is_from_book { "book".into() } else { describe(record) };
        for (ply, comment) in book.chain(self.records.iter().map(describe)).enumerate() {
            pgn.set_comment(ply, comment);
        }
    }

    /// The fault as an error, for commands that play one game. A loss on time is not an error.
    pub fn failure(&self) -> Result<()> {
        let is_flag = self.outcome.is_some_and(|outcome| outcome.termination == Termination::TimeForfeit);
        match &self.fault {
            Some(fault) if !is_flag => Err(Error::run(fault)),
            _ => Ok(()),
        }
    }

    /// The fault on one line. After a crash, it includes the program's last output.
    pub fn fault_comment(&self) -> String {
        let is_crash = self.outcome.is_some_and(|outcome| outcome.termination == Termination::Crash);
        let lines =
            self.fault.iter().flat_map(|fault| fault.lines()).take(if is_crash { usize::MAX } else { 1 });
        lines.map(str::trim).collect::<Vec<_>>().join(" | ")
    }
}

/// How many moves a side has made.
pub fn moves_by(game: &Game, color: Color) -> usize {
    (game.moves().len() + usize::from(game.start().side_to_move() == color)) / 2
}

impl MoveRecord {
    /// `+0.25/12 0.513s`, as cutechess-cli writes it, or as much of that as is known.
    fn comment(&self) -> String {
        let Some(search) = self.search else { return String::new() };
        let mut text = String::with_capacity(24);
        // Writing to a string cannot fail.
        let _ = match (search.score, search.depth) {
            (Some(score), Some(depth)) => write!(text, "{score}/{depth} "),
            (Some(score), None) => write!(text, "{score} "),
            (None, _) => Ok(()),
        };
        let _ = write!(text, "{}.{:03}s", self.time.as_secs(), self.time.subsec_millis());
        text
    }
}
