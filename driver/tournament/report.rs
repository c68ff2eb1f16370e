//! `report`: the figures of a match, from any PGN files.

use std::path::{Path, PathBuf};

use lucena::pgn::PgnReader;
use lucena::support::{Error, Result};

use super::results::{Ledger, Place, Tally, is_cut_off, listed_players};
use super::stats::{Sprt, SprtArgs};
use super::summary::{OutputArgs, Summary};

/// Give Elo, crosstable and verdict from any PGN files, and merge the shards of a match
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver report games.pgn --style
  lucena-driver report shard-*.pgn --html report.html")]
pub struct Args {
    /// Files of games, plain or compressed; - is stdin
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sprt: SprtArgs,
    /// Give the figures from this player's side [default: the first one named]
    #[arg(long, value_name = "NAME")]
    first: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.output.check(&args.files)?;
    let mut reading = Reading::default();
    let first = args.first.as_deref().map(|name| reading.tally.player(name));
    args.files.iter().try_for_each(|path| reading.read(path))?;
    reading.tally.finish();

    let Reading { tally, ledger, games_read, sprt, mut warnings } = reading;
    if games_read == 0 {
        return Err(Error::input(warnings.join("; ")));
    }
    if let Some(player) = first.map(|index| &tally.players[index]).filter(|player| player.wdl().games() == 0)
    {
        let others = tally.players[1..].iter().map(|other| other.name.as_str());
        let nearest = lucena::support::nearest(&player.name, others).unwrap_or_default();
        return Err(Error::input(format!(
            "--first: no game has {:?}; did you mean {nearest:?}?",
            player.name
        )));
    }
    let test = args.sprt.test(sprt)?;
    if test != sprt && tally.duel().is_none() {
        warnings.push(format!("an SPRT needs two players, and these games have {}", tally.players.len()));
    }
    let mut summary = Summary::new(&tally, test);
    summary.warnings.extend(warnings.into_iter().chain(ledger.warnings()));
    args.output.show(summary, false)
}

#[derive(Default)]
struct Reading {
    tally: Tally,
    ledger: Ledger,
    games_read: usize,
    /// The test that the match was played under.
    sprt: Option<Sprt>,
    warnings: Vec<String>,
}

impl Reading {
    fn read(&mut self, path: &Path) -> Result<()> {
        let mut reader = PgnReader::open(path)?;
        let (mut finished, mut unfinished) = (0, 0);
        while let Some(raw) = reader.next_raw()? {
            if is_cut_off(&raw) {
                unfinished += 1;
                continue;
            }
            let Some(game) = reader.replay(raw) else { continue };
            if game.result.is_none() {
                unfinished += 1;
                continue;
            }
            finished += 1;
            let place = Place::read(&game.tags);
            if place.as_ref().is_none_or(|place| self.ledger.enter(place)) {
                self.sprt = self.sprt.or(place.and_then(|place| place.sprt));
                for name in listed_players(&game.tags) {
                    self.tally.player(&name);
                }
                self.tally.add(&game);
            }
        }
        self.games_read += finished + unfinished;
        let name = reader.name();
        for (count, kind) in [(unfinished, "unfinished"), (reader.skipped(), "unreadable")] {
            self.warnings.extend((count > 0).then(|| format!("{name}: {kind} games left out: {count}")));
        }
        self.warnings.extend((finished == 0).then(|| format!("{name}: it holds no finished game")));
        Ok(())
    }
}
