//! `lucena ideas find`: the positions of a file in which an idea holds.

use std::path::{Path, PathBuf};

use lucena::epd::{EpdReader, is_epd};
use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::text::TextReader;
use lucena::support::{Result, one_line};
use lucena::{Color, Position, color_name, note, outln};
use serde_json::{Value, json};

use super::{Idea, Ideas, Instance};

/// List the positions of games, or of an EPD file, in which an idea holds
///
/// Each is printed as a line of EPD, which says where it is from and which side has the idea.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena ideas find isolated_queen_pawn games.pgn > lesson.epd")]
pub struct Args {
    /// The idea's name, as `lucena ideas list` gives it
    name: String,
    /// PGN or EPD files; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Every position of a game, and not only the first for each side
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

struct Scan<'a> {
    ideas: &'a Ideas,
    idea: &'a Idea,
    args: &'a Args,
    found: usize,
}

pub fn run(ideas: &Ideas, args: &Args) -> Result<()> {
    let mut scan = Scan { ideas, idea: ideas.named(&args.name)?, args, found: 0 };
    let mut positions = 0;
    for file in &args.files {
        let mut source = TextReader::open(file)?;
        if is_epd(&source.upcoming()?) {
            for epd in EpdReader::new(source) {
                let epd = epd?;
                let place = format!("{}, line {}", file.display(), epd.line);
                let json = json!({ "file": file.to_string_lossy(), "line": epd.line });
                for instance in scan.instances(&epd.position) {
                    scan.print(&epd.position, &instance, &place, json.clone())?;
                }
                positions += 1;
            }
        } else {
            for (number, pgn) in (1..).zip(PgnReader::new(source)) {
                let pgn = pgn?;
                scan.game(file, number, &pgn)?;
                positions += pgn.game.positions().len();
            }
        }
    }
    note!("{}: {} found among {positions} positions", scan.idea.name, scan.found);
    Ok(())
}

impl<'a> Scan<'a> {
    fn instances<'b>(&self, position: &'b Position) -> Vec<Instance<'b>>
    where
        'a: 'b,
    {
        // The other ideas matter only if this one holds, since one may be told instead.
        let holds = |side| !self.idea.instances(position, side, &Default::default()).is_empty();
        let mut found =
            if Color::ALL.into_iter().any(holds) { self.ideas.in_position(position) } else { Vec::new() };
        found.retain(|it| it.idea.name == self.idea.name);
        found
    }

    fn game(&mut self, file: &Path, number: usize, pgn: &PgnGame) -> Result<()> {
        let mut is_told = [false; Color::NUM];
        let [white, black] = ["White", "Black"].map(|tag| pgn.tags.known(tag).unwrap_or("?"));
        for (ply, position) in pgn.game.positions().iter().enumerate() {
            for instance in self.instances(position) {
                if !std::mem::replace(&mut is_told[instance.side() as usize], !self.args.all) {
                    let place =
                        format!("game {number}, {white} - {black}, move {}", position.fullmove_number());
                    let json = json!({ "file": file.to_string_lossy(), "line": pgn.line, "game": number, "ply": ply });
                    self.print(position, &instance, &place, json)?;
                }
            }
        }
        Ok(())
    }

    fn print(
        &mut self,
        position: &Position,
        instance: &Instance,
        place: &str,
        mut json: Value,
    ) -> Result<()> {
        self.found += 1;
        if self.args.json {
            (json["fen"], json["idea"]) = (position.fen().into(), instance.json());
            return outln!("{json}");
        }
        let (place, side) = (one_line(place).replace('"', "'"), color_name(instance.side()));
        outln!("{} id \"{place}\"; c0 \"{}, for {side}\";", position.fen(), self.idea.name)
    }
}
