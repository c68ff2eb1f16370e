//! The `script` command: scripted games and dialogues, with the answers to expect.

mod comment;
mod game;
mod runner;
mod syntax;
mod text;

use std::path::{Path, PathBuf};

use lucena::pgn::PgnGame;
use lucena::support::files::{Existing, Files, Force};
use lucena::support::text::TextReader;
use lucena::support::{Error, Result, excerpt};
use lucena::{note, outln};

use crate::expect::signals;
use crate::players::locate;
use runner::Runner;
use syntax::{ScriptLine, Statement};

/// Run scripts that play moves against an engine, or talk to any program, and check its answers
#[derive(clap::Args)]
#[command(after_help = "Example:
  printf 'engine lucena depth=4\\nmove e4\\nreply e5 c5 e6 c6\\n' | lucena-driver script -

A line is a move, or one of:
  engine PLAYER   side white|black   fen FEN   move MOVE   try MOVE   reply MOVE...   result RESULT...
  spawn COMMAND   expect REGEX   line REGEX   send TEXT   type \"TEXT\"   press ctrl-c|ctrl-d   exit CODE
  reject REGEX   answer REGEX => TEXT   plain   timeout SECONDS   interact

A program that crashes fails the script, unless an `exit` line expects that. After a pattern or text to send, set a
comment off by two spaces:  reject ERROR  # no errors")]
pub struct Args {
    /// The scripts; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Record the games in this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// When a line fails, hand the program to the keyboard
    #[arg(long)]
    interact_on_failure: bool,
    /// Seed for the players' random choices, to make them repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

struct Script<'a> {
    name: String,
    folder: &'a Path,
    lines: Vec<ScriptLine>,
}

pub fn run(args: Args) -> Result<()> {
    let scripts = args.files.iter().map(|path| Script::read(path)).collect::<Result<Vec<_>>>()?;
    let mut files = Files::new(args.force);
    files.reads("a script", &args.files)?;
    let pgn = files.may_write("--pgn", args.pgn.as_deref(), Existing::Refuse)?;
    scripts.iter().try_for_each(|script| script.declare_files(&mut files))?;
    let mut games = Vec::new();
    let result = run_all(&scripts, &args, &mut games);
    if let Some(mut pgn) = pgn {
        let _whole = signals::defer_exit();
        pgn.replace(games.iter().map(PgnGame::to_string).collect::<String>())?;
    }
    result
}

/// A script that fails does not keep the others from running.
fn run_all(scripts: &[Script], args: &Args, games: &mut Vec<PgnGame>) -> Result<()> {
    let mut failures = 0;
    for script in scripts {
        let earlier = games.len();
        let result = script.run(args, games);
        games[earlier..].iter_mut().for_each(|game| game.tags.set("Event", &script.name));
        match result {
            Ok(()) => outln!("{}: passed", script.name)?,
            Err(Error::Run(message)) if scripts.len() > 1 => {
                note!("error: {message}");
                outln!("{}: failed", script.name)?;
                failures += 1;
            }
            Err(error) => return Err(error),
        }
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(Error::run(format!("{failures} of {} scripts failed", scripts.len())))
    }
}

impl<'a> Script<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let reader = TextReader::open(path)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Ok(Self { name: reader.name().into(), folder, lines: syntax::parse(reader)? })
    }

    /// Declares the files of its programs. A program that is missing fails its own line, when that is reached.
    fn declare_files(&self, files: &mut Files) -> Result<()> {
        let role = format!("a file that {} uses", self.name);
        self.lines.iter().try_for_each(|line| match &line.statement {
            Statement::Engine(spec) => {
                files.reads(&role, spec.clone().relative_to(self.folder).named_files().unwrap_or_default())
            }
            Statement::Spawn(spawn) => {
                let named =
                    spawn.arguments.iter().map(|word| self.folder.join(word)).filter(|path| path.is_file());
                files.reads(&role, named.chain(locate::program_path(&spawn.program, Some(self.folder))))
            }
            _ => Ok(()),
        })
    }

    fn run(&self, args: &Args, games: &mut Vec<PgnGame>) -> Result<()> {
        let mut runner = Runner::new(&self.name, self.folder, args.seed, games);
        let mut result = self
            .lines
            .iter()
            .try_for_each(|line| runner.run(&line.statement).map_err(|error| self.locate(error, line)));
        if let Err(Error::Run(message)) = &result
            && args.interact_on_failure
            && runner.has_program()
        {
            note!("error: {message}\nThe program is yours; Ctrl-D ends it.");
            let summary = Error::run(message.lines().next().unwrap_or_default());
            result =
                Err(runner.interact().err().filter(|error| *error == Error::Interrupted).unwrap_or(summary));
        }
        let at_the_end = |error| Error::run(format!("{}: after its last line\n{error}", self.name));
        result.and(runner.finish().map_err(at_the_end))
    }

    fn locate(&self, error: Error, line: &ScriptLine) -> Error {
        let located = |cause| Error::at(&self.name, line.line, format!("{}\n{cause}", excerpt(&line.text)));
        match error {
            Error::Run(cause) => Error::run(located(cause)),
            Error::Input { .. } => located(error.to_string()),
            other => other,
        }
    }
}
