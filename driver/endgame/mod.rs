//! `lucena-driver endgame`: plays out king and queen, rook or pawn against king, and reports every move.

mod coach;
mod heuristic;
mod setup;
mod strategy;

use std::path::{Path, PathBuf};

use lucena::pgn::{PgnGame, today};
use lucena::support::{Error, Result, files};
use lucena::{Color, Diagram, DiagramStyle, Game, Move, Outcome, Termination, color_name, note};

use crate::expect::signals;
use crate::play::{Command, Console, GameFiles, View, moves_by, spare_games};
use heuristic::{DRIVE_TO_THE_EDGE, STAY_IN_THE_CENTRE};
use strategy::{Kind, Strategy};

/// Play out king and queen, rook or pawn against king
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver endgame 'w(6,5), r(5,6), b(4,7)'
  lucena-driver endgame 'w(1,1), r(2,2), b(5,5)' --attacker heuristic --defender random --out report.txt
  lucena-driver endgame '4k3/8/4K3/4P3/8/8/8/8 w' --attacker human")]
pub struct Args {
    /// A FEN, or the white king, its rook, queen or pawn, and the black king as (file, rank), White to move
    #[arg(required = true)]
    position: Vec<String>,
    /// Who plays the stronger side
    #[arg(long, value_name = "WHO", value_enum, default_value_t = Kind::Exact)]
    attacker: Kind,
    /// Who plays the lone king
    #[arg(long, value_name = "WHO", value_enum, default_value_t = Kind::Exact)]
    defender: Kind,
    /// Declare a draw once each side has made this many moves
    #[arg(long, value_name = "N", default_value_t = 35, value_parser = clap::value_parser!(u32).range(..=10_000))]
    max_moves: u32,
    /// Also write the report to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Record the game in this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Makes `random` repeat, and picks among moves that are equally good
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to draw the board
    #[arg(long, value_name = "STYLE", value_enum)]
    board: Option<DiagramStyle>,
}

pub fn run(args: Args) -> Result<()> {
    let (start, warnings) = setup::parse(&args.position.join(" "))
        .map_err(|cause| Error::input(format!("bad position: {cause}")))?;
    for warning in warnings {
        note!("warning: {warning}");
    }
    if args.out.is_some() && args.out == args.pgn {
        return Err(Error::input("--out and --pgn name the same file"));
    }
    args.out.as_deref().map_or(Ok(()), spare_games)?;
    let attacker = if start.board().colors(Color::Black).len() > 1 { Color::Black } else { Color::White };
    let strategy = |color| match color == attacker {
        true => Strategy::new(args.attacker, DRIVE_TO_THE_EDGE, args.seed),
        false => Strategy::new(args.defender, STAY_IN_THE_CENTRE, args.seed),
    };
    let mut exercise = Exercise {
        game: Game::new(start),
        attacker,
        sides: Color::ALL.map(strategy),
        max_moves: args.max_moves,
        resigned: None,
        console: Console::open(args.board, false)?,
        files: GameFiles::new(args.pgn, None, None)?,
        report: String::new(),
        file_style: args.board.unwrap_or_default(),
    };
    let played = exercise.play();
    let recorded = exercise.files.finish(&exercise.pgn(), String::new);
    played.and(recorded)?;
    let out = args.out.filter(|path| path != Path::new("-"));
    out.map_or(Ok(()), |path| files::replace(&path, &exercise.report)).and(exercise.console.check())
}

struct Exercise {
    game: Game,
    attacker: Color,
    /// White's and Black's.
    sides: [Strategy; 2],
    max_moves: u32,
    resigned: Option<Outcome>,
    console: Console,
    files: GameFiles,
    /// All that was shown but for a person's questions and their answers.
    report: String,
    file_style: DiagramStyle,
}

impl Exercise {
    fn play(&mut self) -> Result<()> {
        self.tell(&format!("Position: {}", self.game.start().fen()));
        for (role, color) in [("Attacker", self.attacker), ("Defender", !self.attacker)] {
            self.tell(&format!(
                "{role}: {}, {}",
                color_name(color),
                self.sides[color as usize].description()
            ));
        }
        self.tell(&format!("With best play: {}\n", coach::outlook(self.game.start())));
        self.show_board();
        while self.outcome().is_none() {
            signals::check()?;
            let mover = self.game.position().side_to_move();
            if self.is_human(mover) {
                self.files.update(&self.pgn(), String::new)?;
                if !self.take_command()? {
                    break;
                }
            } else if let Some(mv) = self.sides[mover as usize].choose(self.game.position()) {
                self.make(mv);
            }
        }
        if self.attacker == Color::Black {
            self.tell(&format!("Moves of Black, the attacker: {}", moves_by(&self.game, Color::Black)));
        }
        let result = self.outcome().map_or("unfinished".into(), |outcome| outcome.termination.to_string());
        self.tell(&format!(
            "Number of moves made: {}\nGame result: {result}",
            moves_by(&self.game, Color::White)
        ));
        Ok(())
    }

    /// Nobody claims a repetition or fifty moves here: a learner may go round in circles up to the limit.
    fn outcome(&self) -> Option<Outcome> {
        let is_final = |outcome: &Outcome| {
            !matches!(outcome.termination, Termination::ThreefoldRepetition | Termination::FiftyMoves)
        };
        let at_limit = self.game.moves().len() / 2 >= self.max_moves as usize;
        let limit = at_limit.then_some(Outcome::draw(Termination::MoveLimit));
        self.resigned.or(self.game.outcome().filter(is_final)).or(limit)
    }

    fn is_human(&self, color: Color) -> bool {
        self.sides[color as usize].kind == Kind::Human
    }

    fn make(&mut self, mv: Move) {
        let position = self.game.position().clone();
        self.tell(&position.san_line(&[mv]));
        self.game.play(mv);
        self.show_board();
        if let Some(remark) = coach::remark(&position, mv).filter(|_| self.is_human(position.side_to_move()))
        {
            self.tell(&format!("{remark}\n"));
        }
    }

    /// Obeys one command of the person to move; `false` if they leave.
    fn take_command(&mut self) -> Result<bool> {
        let position = self.game.position().clone();
        let mover = position.side_to_move();
        let view = View {
            game: &self.game,
            names: self.names(),
            clocks: [None; 2],
            opening: None,
            viewer: self.viewer(),
        };
        match self.console.ask(&view)? {
            Command::Move(mv) => self.make(mv),
            Command::Hint => {
                if let Some(mv) = self.sides[mover as usize].choose(&position) {
                    self.console.say(format_args!(
                        "Hint: {} ({})",
                        position.san(mv),
                        coach::outlook(&position)
                    ));
                }
            }
            Command::Undo if self.game.moves().len() < 2 => {
                self.console.say("There is no move of yours to take back.")
            }
            Command::Undo => {
                self.game.undo();
                self.game.undo();
                self.tell("Taken back:");
                self.show_board();
            }
            Command::Explain(_) => self.console.say(coach::survey(&position)),
            Command::Book | Command::Reload => {
                self.console.say("This endgame is solved: it has no book or weights.")
            }
            Command::Save(path) => {
                let answer = self.files.save(&path, &self.pgn());
                self.console.say(answer);
            }
            Command::Resign => self.resigned = Some(Outcome::win(!mover, Termination::Resignation)),
            Command::Quit => return Ok(false),
        }
        Ok(true)
    }

    fn tell(&mut self, text: &str) {
        self.console.say(text);
        self.report.extend([text, "\n"]);
    }

    fn show_board(&mut self) {
        self.console.show_board(&self.game, self.viewer());
        self.console.say("");
        let diagram = Diagram::new(self.game.position(), self.file_style).seen_by(self.viewer());
        self.report += &format!("{diagram}\n\n");
    }

    fn viewer(&self) -> Color {
        Color::ALL.into_iter().find(|&color| self.is_human(color)).unwrap_or(Color::White)
    }

    fn names(&self) -> [&'static str; 2] {
        self.sides.each_ref().map(|side| side.kind.name())
    }

    fn pgn(&self) -> PgnGame {
        let [white, black] = self.names();
        let mut pgn = PgnGame::new(self.game.clone(), self.outcome().map(|outcome| outcome.result))
            .with_tag("Event", "Endgame")
            .with_tag("Date", today())
            .with_tag("White", white)
            .with_tag("Black", black);
        if let Some(outcome) = self.outcome() {
            pgn.add_comment(&outcome.termination.to_string());
        }
        pgn
    }
}
