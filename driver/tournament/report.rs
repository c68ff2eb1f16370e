//! `report`: a match's statistics, from any PGN files.

use std::path::{Path, PathBuf};

use lucena::pgn::PgnReader;
use lucena::support::files::{Files, Force};
use lucena::support::{Error, Result, nearest};

use super::results::{GameId, SeenGames, Totals, is_cut_off, listed_players};
use super::stats::{Sprt, SprtArgs};
use super::summary::{Summary, SummaryArgs};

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
    /// Give the results from this player's side [default: the first one named]
    #[arg(long, value_name = "NAME")]
    first: Option<String>,
    #[command(flatten)]
    output: SummaryArgs,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::new(args.force);
    files.reads("a file of the games", &args.files)?;
    let page = args.output.declare_page(&mut files)?;
    let mut report = Report { totals: Totals::of(&args.first), ..Report::default() };
    args.files.iter().try_for_each(|path| report.read(path))?;
    report.totals.finish();

    let Report { totals, seen, games_read, sprt, mut warnings } = report;
    if games_read == 0 {
        return Err(Error::input(warnings.join("; ")));
    }
    if let Some(name) = &args.first
        && totals.players[0].wdl().games() == 0
    {
        let others = totals.players[1..].iter().map(|other| other.name.as_str());
        let nearest = nearest(name, others).unwrap_or_default();
        return Err(Error::input(format!("--first: no game has {name:?}; did you mean {nearest:?}?")));
    }
    let chosen = args.sprt.test(sprt)?;
    if chosen != sprt && totals.head_to_head().is_none() {
        warnings.push(format!("an SPRT needs two players, and these games have {}", totals.players.len()));
    }
    let mut summary = Summary::new(&totals, chosen);
    summary.warnings.extend(warnings.into_iter().chain(seen.warnings()));
    let expected = args.sprt.check_verdict(summary.decision());
    let trusted = if args.sprt.expects_verdict() { totals.fail_on_forfeits() } else { Ok(()) };
    trusted.and(expected).and(args.output.show(summary, page, &files))
}

#[derive(Default)]
struct Report {
    totals: Totals,
    seen: SeenGames,
    games_read: usize,
    /// The SPRT that the games' tags record.
    sprt: Option<Sprt>,
    warnings: Vec<String>,
}

impl Report {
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
            let id = GameId::read(&game.tags);
            if id.as_ref().is_none_or(|id| self.seen.insert(id)) {
                self.sprt = self.sprt.or(id.and_then(|id| id.sprt));
                for name in listed_players(&game.tags) {
                    self.totals.player(&name);
                }
                self.totals.add(&game);
            }
        }
        self.games_read += finished + unfinished;
        let name = reader.name();
        for (count, kind) in [(unfinished, "unfinished"), (reader.skipped(), "unreadable")] {
            if count > 0 {
                self.warnings.push(format!("{name}: {kind} games left out: {count}"));
            }
        }
        if finished == 0 {
            self.warnings.push(format!("{name}: it holds no finished game"));
        }
        Ok(())
    }
}
