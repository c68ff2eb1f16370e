//! `lucena-driver endgame`: plays out king and queen, rook or pawn against king, and reports every move.

mod coach;
mod commentary;
mod setup;

use std::cell::RefCell;
use std::path::PathBuf;

use lucena::cli::diagram_style;
use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Result};
use lucena::{DiagramStyle, Game, note};

use crate::game::Referee;
use crate::play::{Console, GameFiles};
use crate::players::endgame::attacker;
use crate::players::{Builtin, Kind, Player, PlayerSpec, Seed};
use commentary::{Commentary, EndgameHuman};

/// Play out king and queen, rook or pawn against king
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver endgame 'w(6,5), r(5,6), b(4,7)'
  lucena-driver endgame 'w(1,1), r(2,2), b(5,5)' --attacker heuristic --defender random --out report.txt
  lucena-driver endgame '4k3/8/4K3/4P3/8/8/8/8 w' --attacker human
  lucena-driver endgame 'w(1,1), q(2,3), b(5,5)' --attacker 'cmd=./mine.py profile=student'")]
pub struct Args {
    /// A FEN, or the white king, its rook, queen or pawn, and the black king as (file, rank), White to move
    #[arg(required = true)]
    position: Vec<String>,
    /// Who plays the stronger side: exact, heuristic, random, human, or any other player
    #[arg(long, value_name = "PLAYER", default_value = "exact")]
    attacker: String,
    /// Who plays the lone king
    #[arg(long, value_name = "PLAYER", default_value = "exact")]
    defender: String,
    /// Declare a draw once each side has made this many moves
    #[arg(long, value_name = "N", default_value_t = 35, value_parser = clap::value_parser!(u32).range(..=10_000))]
    max_moves: u32,
    /// Also write the report to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Record the game in this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Seed for `random`, and for the choice among moves that are equally good
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to draw the board
    #[arg(long, value_name = "STYLE", value_parser = diagram_style())]
    board: Option<DiagramStyle>,
}

pub fn run(args: Args) -> Result<()> {
    let (start, warnings) = setup::parse(&args.position.join(" "))
        .map_err(|cause| Error::input(format!("bad position: {cause}")))?;
    for warning in warnings {
        note!("warning: {warning}");
    }
    let mut specs = [PlayerSpec::parse(&args.attacker)?, PlayerSpec::parse(&args.defender)?];
    specs.rotate_left(attacker(&start) as usize);
    let mut files = Files::new(args.force);
    specs.iter().try_for_each(|spec| spec.declare_files(&mut files))?;
    // The report is on stdout in any case.
    let out = args.out.as_deref().filter(|path| path.as_os_str() != "-");
    let is_report = |head: &str| head.starts_with("Position: ") && head.contains("\nWith best play: ");
    let out = files.may_write("--out", out, Existing::ReplaceOwn(is_report))?;
    let pgn = files.may_write("--pgn", args.pgn.as_deref(), Existing::Refuse)?;
    let commentary = RefCell::new(Commentary {
        specs: &specs,
        console: Console::open(args.board, false)?,
        files: GameFiles { files, pgn, svg: None },
        report: String::new(),
        file_style: args.board.unwrap_or_default(),
        plies: None,
    });
    let opening = Game::new(start);
    let start_player = |spec: &PlayerSpec| -> Result<Box<dyn Player>> {
        let player: Box<dyn Player> = match spec.kind {
            Kind::Human => Box::new(EndgameHuman { commentary: &commentary, tablebase: Builtin::new(spec) }),
            _ => spec.start()?,
        };
        player.check_opening(&opening).map(|()| player)
    };
    let [mut white, mut black] = [start_player(&specs[0])?, start_player(&specs[1])?];

    // A beginner may repeat moves until the move limit.
    let mut referee = Referee::new(opening, Some(args.max_moves)).without_draw_claims();
    let played = referee.play([&mut *white, &mut *black], Seed::new(args.seed, 0), &mut &commentary);
    let (sheet, mut commentary) = (referee.sheet(), commentary.borrow_mut());
    let recorded = commentary.record(sheet);
    played.map(|()| commentary.conclude(sheet)).and(recorded)?;
    out.map_or(Ok(()), |mut out| out.replace(&commentary.report)).and(commentary.console.check())?;
    sheet.failure()
}
