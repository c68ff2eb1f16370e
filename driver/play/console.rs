//! The screen and keyboard of a person who plays or watches.

use std::env;
use std::fmt::Display;
use std::time::Instant;

use lucena::support::{Result, one_line, wrap};
use lucena::{BitBoard, Color, DiagramStyle, Game, Position, Square, out, outln};

use super::command::{self, HumanCommand, Input};
use super::ticker::{RunningClock, Ticker};
use super::view::{GameView, SCREEN_WIDTH};
use crate::terminal::board::{self, Appearance, Marks};
use crate::terminal::editor::Keyboard;

const PROMPT: &str = "Please enter move: ";

pub struct Console {
    appearance: Appearance,
    keyboard: Keyboard,
    /// A write error is held until the next prompt, so that the game is still saved.
    written: Result<()>,
    /// The height of the view just drawn, if nothing has followed it.
    view_rows: usize,
    /// Where that view has the running clock: how many rows up, and after what text.
    clock_place: Option<(usize, String)>,
    /// Anything that is written stops it first.
    ticker: Option<Ticker>,
    redraws: bool,
    /// The side that `flip` has put at the bottom.
    viewer: Option<Color>,
}

impl Console {
    /// With `redraws`, a colour terminal draws each view over the previous one.
    pub fn open(style: Option<DiagramStyle>, redraws: bool) -> Result<Self> {
        Ok(Self {
            appearance: Appearance::detect(style),
            keyboard: Keyboard::open(command::names().collect())?,
            written: Ok(()),
            view_rows: 0,
            clock_place: None,
            ticker: None,
            redraws,
            viewer: None,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.appearance.terminal
    }

    /// The screen's capabilities, if it is an interactive terminal.
    pub fn interactive_appearance(&self) -> Option<Appearance> {
        if matches!(self.keyboard, Keyboard::Terminal(_)) && !is_dumb() {
            Some(self.appearance)
        } else {
            None
        }
    }

    /// Keeps the mover's clock ticking until anything else is written. The view gives its time at `since`.
    pub fn run_clock(&mut self, view: &GameView, since: Instant, alarm: &'static str) {
        let left = view.clocks[view.game.position().side_to_move() as usize];
        let in_view = if self.view_rows > 0 { self.clock_place.clone() } else { None };
        let cursor_moved = self.keyboard.watch_cursor().unwrap_or_default();
        let left = if self.appearance.terminal && self.redraws && !is_dumb() { left } else { None };
        self.ticker =
            left.map(|left| Ticker::start(RunningClock { left, since, in_view, cursor_moved, alarm }));
    }

    pub fn stop_clock(&mut self) {
        self.ticker = None;
    }

    /// Whether everything so far could be shown.
    pub fn check(&self) -> Result<()> {
        self.written.clone()
    }

    pub fn say(&mut self, text: impl Display) {
        (self.view_rows, self.ticker) = (0, None);
        self.written = self.check().and_then(|()| outln!("{text}"));
    }

    /// Prints text from a file or another program, with control characters removed.
    pub fn quote(&mut self, text: &str) {
        self.say(text.trim_end().replace(|c: char| c.is_control() && c != '\n', " "));
    }

    /// Draws the whole view under a headline.
    pub fn show(&mut self, headline: &str, view: &GameView) {
        self.stop_clock();
        let view =
            &GameView { viewer: self.viewer.unwrap_or(view.viewer), opening: view.opening.clone(), ..*view };
        let mut rows = vec![String::new()];
        if !headline.is_empty() {
            rows.push(one_line(headline));
        }
        rows.extend(view.lines(self.appearance));
        if self.appearance.terminal && self.appearance.color {
            if self.redraws && self.view_rows > 0 {
                self.written = self.check().and_then(|()| out!("\r\x1b[{}A\x1b[J", self.view_rows));
            }
            // With wrapping off, a narrow window cannot upset the count of rows.
            self.say(format_args!("\x1b[?7l{}\x1b[?7h", rows.join("\n")));
        } else {
            self.say(rows.join("\n"));
        }
        self.view_rows = rows.len();
        self.clock_place = view.running_clock(&rows).map(|(row, before)| (rows.len() - row, before));
    }

    /// The moves that had no room beside the board.
    pub fn show_moves_so_far(&mut self, view: &GameView) {
        if self.appearance.terminal && view.hides_moves() {
            self.say(view.move_rows(SCREEN_WIDTH).join("\n"));
        }
    }

    pub fn show_board(&mut self, game: &Game, viewer: Color, marks: Marks) {
        for row in board::draw(game.position(), self.viewer.unwrap_or(viewer), marks, self.appearance) {
            self.say(row.trim_end());
        }
    }

    /// Asks the side to move until it gives a command. The end of input is `quit`.
    pub fn ask(&mut self, view: &GameView) -> Result<HumanCommand> {
        let (position, asked) = (view.game.position(), Instant::now());
        loop {
            self.check()?;
            self.run_clock(view, asked, "Time is up: press Enter.");
            let line = self.keyboard.ask(PROMPT, position);
            (self.view_rows, self.ticker) = (0, None);
            let Some(line) = line? else { return Ok(HumanCommand::Quit) };
            if line.trim().is_empty() {
                return Ok(HumanCommand::Nothing);
            }
            match command::parse(&line, position) {
                Ok(Input::Command(command)) => return Ok(command),
                Ok(Input::Help) => self.say(command::help()),
                Ok(Input::Moves(from)) => self.show_legal_moves(view, from),
                Ok(Input::Fen) => self.say(position.fen()),
                Ok(Input::Board) => {
                    self.show("", view);
                    self.show_moves_so_far(view);
                }
                Ok(Input::Flip) => {
                    self.viewer = Some(!self.viewer.unwrap_or(view.viewer));
                    self.show("", view);
                }
                Err(message) => self.quote(&message),
            }
        }
    }

    /// The answer to a question, or `None` at the end of input.
    pub fn ask_line(&mut self, prompt: &str, position: &Position) -> Result<Option<String>> {
        self.check()?;
        (self.view_rows, self.ticker) = (0, None);
        self.keyboard.ask(prompt, position)
    }

    /// Asks a question. Anything but yes, the end of input too, is no.
    pub fn confirm(&mut self, question: &str, position: &Position) -> Result<bool> {
        let answer = self.ask_line(&format!("{question} [y/N] "), position)?.unwrap_or_default();
        Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    }

    /// Marks where one piece of either side, or every piece of the side to move, can go.
    fn show_legal_moves(&mut self, view: &GameView, from: Option<Square>) {
        let position = view.game.position();
        if let Some(square) = from.filter(|&square| position.piece_on(square).is_none()) {
            return self.say(format_args!("There is no piece on {square}."));
        }
        let pieces = from.map_or(position.board().colors(position.side_to_move()), Square::bitboard);
        let moves = pieces.into_iter().flat_map(|square| position.possible_moves(square));
        let (legal, forbidden): (Vec<_>, Vec<_>) = moves.partition(|(_, why)| why.is_none());
        let reachable: BitBoard = legal.iter().map(|&(mv, _)| position.landing_square(mv)).collect();
        self.show_board(view.game, view.viewer, Marks { reachable, ..Marks::default() });
        let Some(from) = from else { return self.say(command::legal_moves(position)) };
        for alike in forbidden.chunk_by(|a, b| a.1 == b.1) {
            let moves: Vec<String> = alike.iter().map(|&(mv, _)| position.uci(mv)).collect();
            let message = format!("Not {}: {}", moves.join(" "), alike[0].1.as_deref().unwrap_or_default());
            self.say(wrap(&message, SCREEN_WIDTH).join("\n"));
        }
        let moves: Vec<String> = legal.iter().map(|&(mv, _)| position.uci(mv)).collect();
        let text =
            if moves.is_empty() { format!("The piece on {from} cannot move.") } else { moves.join(" ") };
        self.say(text);
    }
}

/// Whether the terminal can only print line after line.
fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}
