//! `lucena-driver play`: one game, to take part in or to watch.

mod adviser;
mod coach;
mod command;
mod console;
mod draw;
mod files;
mod human;
mod lineup;
mod offer;
mod presenter;
mod saved;
mod ticker;
mod view;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use lucena::cli::{diagram_style, read_fen};
use lucena::pgn::PgnGame;
use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Result};
use lucena::{Color, DiagramStyle, Game, Position, note, outln};

use crate::expect::traffic::is_debugging;
use crate::game::Referee;
use crate::game::odds::Odds;
use crate::players::{Kind, Player, PlayerSpec, Seed};
use adviser::Adviser;
use coach::Coach;
pub use command::HumanCommand;
pub use console::Console;
pub use files::GameFiles;
use human::Human;
use presenter::{Presenter, time_left};
use saved::SavedGame;
pub use view::GameView;

/// Play one game, or watch one
///
/// At the move prompt, Tab completes and `help` lists the commands.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver play --black 'lucena level=5' --pgn game.pgn
  lucena-driver play --black 'lucena elo=1700' --odds knight
  lucena-driver play --pgn game.pgn --resume --coach
  lucena-driver play --white 'lucena tc=300+3' --black 'human tc=300+3'
  lucena-driver play --white greedy --black random --pause 500 --svg board.svg")]
pub struct Args {
    /// human, random, greedy, lucena or cmd=PROGRAM, and its settings [default: human]
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    /// The same for Black [default: lucena]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// Ask "are you sure?" before a person's blunder is played, and say why if asked
    #[arg(long)]
    coach: bool,
    /// Start from this position
    #[arg(long, conflicts_with_all = ["continued", "resume"])]
    fen: Option<String>,
    /// Read the castling rights of --fen as Chess960 does; without --fen, draw a Chess960 start
    #[arg(long, conflicts_with_all = ["continued", "resume"])]
    chess960: bool,
    /// Start without these pieces: those of the program that plays a human, or else White's
    #[arg(long, value_name = "PIECES", value_enum, ignore_case = true)]
    #[arg(conflicts_with_all = ["fen", "chess960", "continued", "resume"])]
    odds: Option<Odds>,
    /// The side that gives the odds
    #[arg(long, value_name = "SIDE", requires = "odds", value_parser = ["white", "black"])]
    odds_by: Option<String>,
    /// Go on with the last game of this PGN file, and with its players unless others are given
    #[arg(long = "continue", value_name = "FILE")]
    continued: Option<PathBuf>,
    /// Record the game in this new file, as it goes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with the game in the --pgn file, between the same players
    #[arg(long, requires = "pgn", conflicts_with = "continued")]
    resume: bool,
    /// Draw the board, with the last move, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Declare a draw once each side has made this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Seed for the random choices, to make them repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Wait this many milliseconds before each turn of a program, off the clock
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pause: u64,
    /// How to draw the board [default: unicode on a colour terminal that can show it, else plain]
    #[arg(long, value_name = "STYLE", value_parser = diagram_style())]
    board: Option<DiagramStyle>,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = args.declare_files()?;
    let source = if args.resume { &args.pgn } else { &args.continued };
    let saved = source.as_deref().map(|path| SavedGame::read(path, args.resume)).transpose()?;
    if let Some(ending) =
        saved.as_ref().filter(|saved| saved.is_resumed).and_then(SavedGame::ending_off_the_board)
    {
        note!(
            "Its result stands. To play on from its last position, give --continue and another file for --pgn."
        );
        return outln!("Game over: {ending}");
    }
    let specs = lineup::choose([args.white.as_deref(), args.black.as_deref()], saved.as_ref())?;
    if args.coach && specs.iter().all(|spec| spec.kind != Kind::Human) {
        return Err(Error::input("--coach checks a person's moves, and neither side is `human`"));
    }
    specs.iter().try_for_each(|spec| spec.declare_files(&mut files.files))?;
    let earlier = match saved {
        Some(saved) => saved.pgn,
        None => PgnGame::new(Game::new(args.start(&specs)?), None),
    };
    let mut referee =
        Referee::new(earlier.game.clone(), args.max_moves).with_time_left(time_left(&earlier.tags));
    let console = Console::open(args.board, !is_debugging())?;
    let presenter =
        RefCell::new(Presenter::new(console, files, &specs, earlier, Duration::from_millis(args.pause)));
    let start = |color| start_player(&specs, color, &presenter, args.coach);
    let [mut white, mut black] = [start(Color::White)?, start(Color::Black)?];
    white.check_opening(&referee.sheet().game).and(black.check_opening(&referee.sheet().game))?;

    let played = referee.play([&mut *white, &mut *black], Seed::new(args.seed, 0), &mut &presenter);
    drop((white, black));
    let mut presenter = presenter.borrow_mut();
    presenter.close(referee.sheet(), played.and(referee.sheet().failure()))?;
    presenter.offer_review()
}

fn start_player<'a>(
    specs: &'a [PlayerSpec; 2],
    color: Color,
    presenter: &'a RefCell<Presenter>,
    is_coached: bool,
) -> Result<Box<dyn Player + 'a>> {
    let (spec, opponent) = (&specs[color as usize], &specs[!color as usize]);
    Ok(if spec.kind == Kind::Human {
        let coach = if is_coached { Some(Coach::start()?) } else { None };
        Box::new(Human { spec, presenter, adviser: Adviser::new(opponent)?, coach })
    } else {
        spec.start()?
    })
}

impl Args {
    /// A file to resume is locked before it is read.
    fn declare_files(&self) -> Result<GameFiles> {
        let mut files = Files::new(self.force);
        files.reads("--continue", &self.continued)?;
        let advice = Existing::RefuseWith("add --resume to go on with its game, or name another file");
        let pgn = files.may_write(
            "--pgn",
            self.pgn.as_deref(),
            if self.resume { Existing::Continue } else { advice },
        )?;
        let is_board = |head: &str| head.starts_with("<svg") && head.contains("role=\"img\">\n<title>");
        let svg = files.may_write("--svg", self.svg.as_deref(), Existing::ReplaceOwn(is_board))?;
        Ok(GameFiles { files, pgn, svg })
    }

    fn start(&self, specs: &[PlayerSpec; 2]) -> Result<Position> {
        if let Some(odds) = self.odds {
            let faces_human = specs.each_ref().map(|spec| spec.kind == Kind::Human) == [true, false];
            let by_black = self.odds_by.as_ref().map_or(faces_human, |side| side == "black");
            return Ok(odds.start(if by_black { Color::Black } else { Color::White }));
        }
        match (&self.fen, self.chess960) {
            (Some(fen), _) => read_fen(fen, self.chess960),
            (None, true) => {
                Ok(Position::chess960_startpos((self.seed.unwrap_or_else(rand::random) % 960) as u32))
            }
            (None, false) => Ok(Position::startpos()),
        }
    }
}
