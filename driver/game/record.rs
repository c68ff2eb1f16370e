//! What the referee writes down about a game, and the PGN that it makes.

use std::fmt::Write;
use std::time::Duration;

use lucena::pgn::{PgnGame, today};
use lucena::{Game, Move, Outcome};

use crate::players::{Clock, Thought};

#[derive(Clone, Debug)]
pub struct Record {
    pub game: Game,
    /// White's and Black's, as the clocks are.
    pub names: [String; 2],
    pub clocks: [Option<Clock>; 2],
    /// How many of the moves were given and not chosen.
    pub opening_plies: usize,
    /// One for each move after the opening.
    pub notes: Vec<Note>,
    /// `None` while the game is open, or if it was left unfinished.
    pub outcome: Option<Outcome>,
    /// What a player did wrong, if that ended the game. It names the player; its first line stands alone.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub thought: Option<Thought>,
    pub time: Duration,
    clock_before: Option<Clock>,
}

impl Record {
    pub(super) fn new(opening: Game) -> Self {
        Self {
            opening_plies: opening.moves().len(),
            game: opening,
            names: Default::default(),
            clocks: [None; 2],
            notes: Vec::new(),
            outcome: None,
            fault: None,
        }
    }

    fn movers_clock(&mut self) -> &mut Option<Clock> {
        &mut self.clocks[self.game.position().side_to_move() as usize]
    }

    pub(super) fn play(&mut self, mv: Move, thought: Option<Thought>, time: Duration) {
        let clock_before = *self.movers_clock();
        if let Some(clock) = self.movers_clock() {
            clock.press(time);
        }
        self.notes.push(Note { thought, time, clock_before });
        self.game.play(mv);
    }

    /// Goes back to the mover's last turn, clocks too, if it has had one.
    pub(super) fn undo_turn(&mut self) {
        if self.game.moves().len() < 2 {
            return;
        }
        for _ in 0..2 {
            self.game.undo();
            match self.notes.pop() {
                Some(note) => *self.movers_clock() = note.clock_before,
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
        pgn.comments = vec!["book".into(); self.opening_plies];
        pgn.comments.extend(self.notes.iter().map(Note::comment));
        if let Some(cause) = self.fault.as_ref().and_then(|fault| fault.lines().next()) {
            pgn.add_comment(cause);
        }
        pgn
    }
}

impl Note {
    /// `+0.25/12 0.513s`, as cutechess-cli writes it, or as much of that as is known.
    fn comment(&self) -> String {
        let Some(thought) = self.thought else { return String::new() };
        let mut text = String::with_capacity(24);
        // Writing to a string cannot fail.
        let _ = match (thought.score, thought.depth) {
            (Some(score), Some(depth)) => write!(text, "{score}/{depth} "),
            (Some(score), None) => write!(text, "{score} "),
            (None, _) => Ok(()),
        };
        let _ = write!(text, "{}.{:03}s", self.time.as_secs(), self.time.subsec_millis());
        text
    }
}
