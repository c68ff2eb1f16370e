//! The plain-text dialogue. Its prompts are fixed, because people script against them.

mod commands;
mod console;
mod questions;
mod reasons;
mod recorder;

use std::path::PathBuf;

use lucena::cli::diagram_style;
use lucena::pgn::PgnGame;
use lucena::support::files::Force;
use lucena::support::{Error, Result, today};
use lucena::{Color, Diagram, DiagramStyle, Game, Move, Outcome, Position, note};

use crate::engine::Engine;
use crate::job::{MoveChoice, SearchEvent};
use crate::options::EngineOptions;
use crate::search::{Limits, Signals};
use crate::uci;
use console::{Console, sanitize};
use questions::{PlayerKind, Start};
use recorder::PgnRecorder;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: EngineOptions,
    /// Declare a draw once each side has made this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Record the games in this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// How to draw the board
    #[arg(long, value_name = "STYLE", value_parser = diagram_style(), default_value = "plain")]
    board: DiagramStyle,
    /// Return to the prompt after a game ends
    #[arg(long)]
    stay: bool,
    /// Print the candidate moves and their scores on stderr
    #[arg(short, long)]
    verbose: bool,
}

struct Dialogue {
    console: Console,
    engine: Engine,
    options: Args,
    recorder: PgnRecorder,
    players: [PlayerKind; 2],
    game: Game,
    resigned: Option<Outcome>,
    /// Where the last move came from, if it was the engine's.
    choice: Option<MoveChoice>,
    named_opening: Option<String>,
}

/// The dialogue's next step.
enum Next {
    /// Have the engine move.
    Think,
    /// Draw the board, and the result if there is one; then ask.
    Show,
    Ask,
    Quit,
}

pub fn run(options: Args) -> Result<()> {
    let mut engine = Engine::new(&options.engine)?;
    let recorder = PgnRecorder::open(&options)?;
    let mut console = Console::default();
    let answers = match questions::ask_all(&mut console, options.engine.chess960)? {
        Start::Game(answers) => answers,
        Start::Uci => return uci::take_over(engine, &options.engine, console.into_input()?),
        Start::Quit => return console.flush(),
    };
    engine.set_stage(answers.stage);
    let mut dialogue = Dialogue {
        console,
        engine,
        options,
        recorder,
        players: answers.players,
        game: Game::new(answers.position),
        resigned: None,
        choice: None,
        named_opening: None,
    };
    let played = dialogue.play();
    played.and(dialogue.console.flush()).and(dialogue.recorder.close_game())
}

impl Dialogue {
    fn play(&mut self) -> Result<()> {
        let mut next = Next::Show;
        loop {
            if self.recorder.is_logging() {
                self.recorder.update(&self.pgn())?;
            }
            next = match next {
                Next::Show => self.show(),
                Next::Think => self.think()?,
                Next::Ask => self.ask()?,
                Next::Quit => return Ok(()),
            };
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.or_else(|| self.game.outcome_within(self.options.max_moves))
    }

    fn player(&self, side: Color) -> PlayerKind {
        self.players[side as usize]
    }

    fn engine_is_to_move(&self) -> bool {
        self.player(self.game.position().side_to_move()) == PlayerKind::Computer && self.outcome().is_none()
    }

    fn show_board(&mut self) {
        self.console.say("The Board :");
        self.console.say(Diagram::new(self.game.position(), self.options.board));
    }

    fn show(&mut self) -> Next {
        self.show_board();
        match self.outcome() {
            Some(outcome) => {
                self.console.say(format_args!("Game over: {outcome}"));
                if self.options.stay { Next::Ask } else { Next::Quit }
            }
            None if self.engine_is_to_move() => Next::Think,
            None => Next::Ask,
        }
    }

    fn ask(&mut self) -> Result<Next> {
        let Some(line) = self.console.ask("Please enter move: ")? else { return Ok(Next::Quit) };
        self.handle_line(&line).or_else(|error| match error {
            Error::Input { .. } | Error::Run(_) => {
                self.console.say_sanitized(format_args!("Error: {error}"));
                Ok(Next::Ask)
            }
            Error::Interrupted | Error::OutputClosed => Err(error),
        })
    }

    /// After a typed move. If the engine replies, no board is drawn first, and `think` names the opening.
    fn after_move(&mut self) -> Next {
        if self.engine_is_to_move() {
            return Next::Think;
        }
        self.name_opening();
        Next::Show
    }

    fn think(&mut self) -> Result<Next> {
        self.console.flush_text()?;
        let limits = self.engine.with_default_limits(Limits::default());
        let job = self.engine.job(&self.game, limits, !self.options.engine.no_book);
        let choice = job.run(&Signals::default(), &mut |_| {}, &|event| {
            if let SearchEvent::Warning(warning) = event {
                note!("warning: {warning}");
            }
        });
        let &mv = choice.pv().first().ok_or_else(|| Error::run("the search found no move"))?;
        if self.options.verbose {
            note!("{}", sanitize(&reasons::candidates(&self.engine, &self.game, &choice)));
        }
        let announcement =
            format!("My move is: {} {:>6}", announced_form(self.game.position(), mv), choice.score().0);
        self.game.play(mv);
        self.choice = Some(choice);
        // Before the move, since m2chess clients would read an ECO code after it as a square.
        self.name_opening();
        self.console.say(announcement);
        Ok(Next::Show)
    }

    fn name_opening(&mut self) {
        if let Some(name) = self.engine.book().opening(&self.game)
            && self.named_opening.as_deref() != Some(name)
        {
            self.console.say_sanitized(format_args!("Opening: {name}"));
            self.named_opening = Some(name.to_owned());
        }
    }

    fn pgn(&self) -> PgnGame {
        let name = |side| if self.player(side) == PlayerKind::Computer { "Lucena" } else { "human" };
        let mut pgn = PgnGame::new(self.game.clone(), self.outcome().map(|outcome| outcome.result))
            .with_tag("Event", "Casual game")
            .with_tag("Date", today())
            .with_tag("White", name(Color::White))
            .with_tag("Black", name(Color::Black));
        if let Some(opening) = self.engine.book().opening(&self.game) {
            pgn.tags.set("Opening", opening);
        }
        if let Some(outcome) = self.outcome() {
            pgn.add_comment(&outcome.termination.to_string());
        }
        pgn
    }
}

/// A move as the dialogue announces it: `E7-E5`, `E1-G1`, `E7-E8=Q`.
fn announced_form(position: &Position, mv: Move) -> String {
    let mut text = position.uci(mv).to_ascii_uppercase();
    if mv.promotion.is_some() {
        text.insert(4, '=');
    }
    text.insert(2, '-');
    text
}
