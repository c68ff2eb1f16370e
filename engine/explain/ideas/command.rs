//! `lucena ideas`: list, show and find.

use std::path::PathBuf;

use clap::Subcommand;
use lucena::book::OpeningNames;
use lucena::support::{Result, table};
use lucena::{BitBoard, Color, Diagram, DiagramStyle, Game, Position, color_name, out, outln};
use serde_json::Value;

use super::{Idea, Ideas, Instance, scan};
use crate::analysis::parse_moves;
use crate::explain::layout::{indented, wrapped};
use crate::options::PositionArgs;

/// List the structures, endings and patterns that Lucena knows, try them on a position, or find them in games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena ideas list
  lucena ideas show --fen '1K6/1P2k3/8/8/8/8/r7/3R4 w'")]
pub struct Args {
    /// Add the ideas of this file
    #[arg(long, value_name = "FILE", global = true)]
    ideas: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the ideas by name; this checks a file of your own too
    #[command(after_help = "Example:\n  lucena ideas list")]
    List,
    Show(ShowArgs),
    Find(scan::Args),
}

/// Tell the ideas that hold in a position, or try one and see where it fails
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lucena ideas show carlsbad --after '1. d4 d5 2. c4 e6 3. cxd5 exd5 4. e3 c6'"
)]
struct ShowArgs {
    /// The idea to try [default: all]
    name: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let ideas = Ideas::load(args.ideas.as_deref())?;
    match args.command {
        Command::List => list(&ideas),
        Command::Show(args) => show(&ideas, &args),
        Command::Find(args) => scan::run(&ideas, &args),
    }
}

fn list(ideas: &Ideas) -> Result<()> {
    let row = |idea: &Idea| [&idea.name, idea.kind.name(), &idea.title].map(String::from);
    out!("{}", table(&ideas.ideas.iter().map(row).collect::<Vec<_>>(), &[0, 1, 2]))
}

fn show(ideas: &Ideas, args: &ShowArgs) -> Result<()> {
    let start = args.position.position()?;
    let game = Game::of(&start, &parse_moves(&start, args.after.as_deref().unwrap_or_default())?);
    let (position, names) = (game.position(), OpeningNames::shipped());
    let chosen = args.name.as_deref().map(|name| ideas.named(name)).transpose()?;
    let mut found = ideas.in_position(position);
    found.retain(|it| chosen.is_none_or(|chosen| chosen.name == it.idea.name));
    if args.json {
        let mut json = ideas.json(names, &game);
        json["ideas"] = found.iter().map(Instance::json).collect::<Value>();
        return outln!("{json}");
    }
    let mut paragraphs: Vec<String> = found.iter().map(described).collect();
    match chosen {
        Some(idea) => {
            let squares = found.iter().fold(BitBoard::EMPTY, |all, it| all | it.squares());
            let board = Diagram::new(position, DiagramStyle::Plain).reachable(squares).to_string();
            paragraphs.insert(0, format!("{}\n", board.trim_end()));
            if found.is_empty() {
                paragraphs.push(Color::ALL.map(|side| wrapped(&failure(idea, position, side))).concat());
            }
        }
        None => paragraphs.extend(ideas.opening(names, &game).map(|it| wrapped(&it.sentence()))),
    }
    if paragraphs.is_empty() {
        return outln!("No idea holds here.");
    }
    out!("{}", paragraphs.join("\n"))
}

fn described(instance: &Instance) -> String {
    let sentences =
        [instance.text()].into_iter().chain(instance.verdict()).chain(instance.advice_sentences());
    let body: String = sentences.map(|text| indented(&text)).collect();
    format!("{}, for {}\n{body}", instance.idea.name, color_name(instance.side()))
}

fn failure(idea: &Idea, position: &Position, side: Color) -> String {
    let cause = idea.failure(position, side).unwrap_or_else(|| {
        let cause =
            if position.has_legal_move() { "another idea is told instead" } else { "the game is over" };
        cause.to_owned()
    });
    format!("Not for {}: {cause}.", color_name(side))
}
