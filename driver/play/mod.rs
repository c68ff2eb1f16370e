//! `lucena-driver play`: one game, to take part in or to watch.

mod adviser;
pub mod board;
mod command;
mod console;
mod desk;
pub mod editor;
mod files;
mod human;
mod seats;
mod view;

use std::cell::RefCell;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use lucena::pgn::PgnGame;
use lucena::support::warnings::read_fen;
use lucena::support::{Error, Result};
use lucena::{Color, DiagramStyle, Game, Position, Termination};

use crate::expect::{is_debugging, signals};
use crate::game::Referee;
use crate::players::{Kind, Player, PlayerSpec, Seed};
pub use command::Command;
pub use console::Console;
use desk::Desk;
use files::SavedGame;
pub use files::{GameFiles, spare_games};
use human::Human;
pub use view::View;

/// Play one game, or watch one
///
/// At the move prompt, Tab completes and `help` lists the commands.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver play --black 'lucena level=5' --pgn game.pgn
  lucena-driver play --pgn game.pgn --resume
  lucena-driver play --white 'lucena tc=300+3' --black 'human tc=300+3'
  lucena-driver play --white greedy --black random --pause 500 --svg board.svg")]
pub struct Args {
    /// human, random, greedy, lucena or cmd=PROGRAM, and its settings [default: human]
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    /// The same for Black [default: lucena]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// Start from this position
    #[arg(long, conflicts_with_all = ["continued", "resume"])]
    fen: Option<String>,
    /// Read the castling rights of --fen as Chess960 does; without --fen, draw a Chess960 start
    #[arg(long, conflicts_with_all = ["continued", "resume"])]
    chess960: bool,
    /// Go on with the last game of this PGN file, and with its players unless others are given
    #[arg(long = "continue", value_name = "FILE")]
    continued: Option<PathBuf>,
    /// Record the game in this new file, as it goes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with the game in the --pgn file
    #[arg(long, requires = "pgn", conflicts_with = "continued")]
    resume: bool,
    /// Draw the board, with the last move, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Declare a draw once each side has made this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Makes the random choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Wait this many milliseconds before each turn of a program, off the clock
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pause: u64,
    /// How to draw the board [default: unicode on a colour terminal that can show it, else plain]
    #[arg(long, value_name = "STYLE", value_enum)]
    board: Option<DiagramStyle>,
}

pub fn run(args: Args) -> Result<()> {
    let source = if args.resume { &args.pgn } else { &args.continued };
    let saved = source.as_deref().map(SavedGame::read).transpose()?;
    let files = GameFiles::new(args.pgn.clone(), args.svg.clone(), saved.as_ref())?;
    let earlier = match saved {
        Some(saved) => saved.pgn,
        None => PgnGame::new(Game::new(args.start()?), None),
    };
    let specs = seats::choose([args.white.as_deref(), args.black.as_deref()], &earlier.tags)?;
    let mut referee = Referee::new(earlier.game.clone(), args.max_moves);
    let desk = RefCell::new(Desk::new(Console::open(args.board, !is_debugging())?, files, &specs, earlier));
    let [mut white, mut black] = [seat(&specs, Color::White, &desk)?, seat(&specs, Color::Black, &desk)?];
    white.check_opening(&referee.record.game).and(black.check_opening(&referee.record.game))?;

    let played = conduct(&mut referee, [&mut *white, &mut *black], &desk, &args);
    let record = &referee.record;
    let is_flag = record.outcome.is_some_and(|outcome| outcome.termination == Termination::TimeForfeit);
    let fault = record.fault.as_ref().filter(|_| !is_flag).map(Error::run);
    desk.borrow_mut().close(record, played.and(fault.map_or(Ok(()), Err)))
}

fn seat<'a>(
    specs: &'a [PlayerSpec; 2],
    color: Color,
    desk: &'a RefCell<Desk>,
) -> Result<Box<dyn Player + 'a>> {
    let (spec, opponent) = (&specs[color as usize], &specs[!color as usize]);
    Ok(if spec.kind == Kind::Human { Box::new(Human::new(spec, opponent, desk)?) } else { spec.start()? })
}

fn conduct(
    referee: &mut Referee,
    players: [&mut dyn Player; 2],
    desk: &RefCell<Desk>,
    args: &Args,
) -> Result<()> {
    let [white, black] = players;
    referee.seat([&mut *white, &mut *black], Seed { run: args.seed, game: 0 })?;
    desk.borrow().set_adjourned_clocks(&mut referee.record);
    loop {
        desk.borrow_mut().follow(&referee.record)?;
        if let Some(outcome) = referee.record.outcome {
            white.game_over(outcome);
            black.game_over(outcome);
            return Ok(());
        }
        if !desk.borrow().is_person(referee.record.game.position().side_to_move()) {
            pause(Duration::from_millis(args.pause))?;
        }
        if !referee.turn([&mut *white, &mut *black], &mut ())? {
            return Ok(());
        }
    }
}

/// How many moves a side has made.
pub fn moves_by(game: &Game, color: Color) -> usize {
    (game.moves().len() + usize::from(game.start().side_to_move() == color)) / 2
}

fn pause(length: Duration) -> Result<()> {
    let start = Instant::now();
    while let Some(left) = length.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
        thread::sleep(left.min(Duration::from_millis(50)));
        signals::check()?;
    }
    Ok(())
}

impl Args {
    fn start(&self) -> Result<Position> {
        match (&self.fen, self.chess960) {
            (Some(fen), _) => read_fen(fen, self.chess960),
            (None, true) => {
                Ok(Position::chess960_startpos((self.seed.unwrap_or_else(rand::random) % 960) as u32))
            }
            (None, false) => Ok(Position::startpos()),
        }
    }
}
