//! The computer players of the page's games. Their moves go through the referee, one move per request.

use std::time::Duration;

use lucena::{Position, Termination};
use serde::Deserialize;
use serde_json::json;

use super::book::PageBook;
use super::error::{ApiError, ApiResult};
use super::json::{RequestGame, ending_json, last_ply};
use super::pool::{EngineRole, Tab};
use super::upload::TempFile;
use super::weights::PageWeights;
use crate::game::{Clocks, Referee};
use crate::players::{Clock, Player, PlayerSpec, Seed};

/// A running player, with the files that it reads again if it has to restart.
pub struct RunningPlayer {
    pub player: Box<dyn Player + Send>,
    _files: Vec<TempFile>,
}

impl RunningPlayer {
    /// `settings` become part of a player specification, so they must never be text from a request.
    pub fn lucena(settings: &str, weights: &PageWeights, book: Option<&PageBook>) -> ApiResult<Self> {
        let weights = TempFile::with_text(&weights.to_toml(None)?)?;
        let book = book.map(|book| TempFile::with_text(&book.to_text())).transpose()?;
        let mut spec = PlayerSpec::parse(&format!("lucena proto=uci {settings}"))?;
        spec.weights = Some(weights.path());
        spec.book = Some(book.as_ref().map_or("none".into(), TempFile::path));
        Ok(Self { player: spec.start()?, _files: book.into_iter().chain([weights]).collect() })
    }
}

#[derive(Deserialize, PartialEq, Eq)]
struct OpponentSettings {
    /// `lucena`, or the name of a player that the command line offers.
    player: String,
    level: u8,
    /// Overrides the level.
    elo: Option<u16>,
    weights: PageWeights,
}

#[derive(Deserialize)]
pub struct MoveRequest {
    line: RequestGame,
    seat: OpponentSettings,
    #[serde(default)]
    book: PageBook,
    clock: Option<ClockTimes>,
}

/// In milliseconds.
#[derive(Deserialize)]
struct ClockTimes {
    time: u32,
    increment: u32,
    /// White's and Black's.
    left: [u32; 2],
}

impl ClockTimes {
    fn clocks(&self) -> ApiResult<[Option<Clock>; 2]> {
        let [time, increment] = [self.time, self.increment].map(|it| f64::from(it) / 1000.0);
        let full = Clock::new(format!("{time}+{increment}").parse().map_err(ApiError::bad_request)?);
        Ok(self.left.map(|left| {
            let mut clock = full;
            clock.left = Duration::from_millis(left.into());
            Some(clock)
        }))
    }
}

/// A player, and what it was started for. If any of that changes, another is started.
type CachedPlayer = (RunningPlayer, (OpponentSettings, PageBook, Position));

fn start(offered: &[PlayerSpec], seat: &OpponentSettings, book: &PageBook) -> ApiResult<RunningPlayer> {
    if seat.player == "lucena" {
        let strength = seat.elo.map_or(format!("level={}", seat.level), |elo| format!("elo={elo}"));
        return RunningPlayer::lucena(&strength, &seat.weights, Some(book));
    }
    let spec = offered.iter().find(|spec| spec.name == seat.player);
    let spec = spec
        .ok_or_else(|| ApiError::bad_request(format!("The server offers no player {:.40}.", seat.player)))?;
    Ok(RunningPlayer { player: spec.start()?, _files: Vec::new() })
}

/// The next move of a game, or its end if the player resigns or forfeits.
pub fn next_move(tab: Tab, offered: &[PlayerSpec], request: MoveRequest) -> ApiResult {
    let MoveRequest { line: RequestGame(game), seat, book, clock } = request;
    let color = game.position().side_to_move();
    let clocks = clock.map_or(Ok([None; 2]), |times| times.clocks())?;
    let key = (seat, book, game.start().clone());
    tab.with_engine(EngineRole::Player(color), |cached: &mut Option<CachedPlayer>| {
        let kept = cached.take().filter(|(_, its_key)| *its_key == key).map(|(running, _)| running);
        let seed = if kept.is_none() { Some(Seed::default()) } else { None };
        let (running, _) = cached.insert((kept.map_or_else(|| start(offered, &key.0, &key.1), Ok)?, key));
        let plies = game.moves().len();
        let sheet = Referee::one_move(game, &mut *running.player, seed, Clocks::Given(clocks))?;
        match (sheet.game.moves().get(plies), sheet.outcome) {
            (Some(_), _) => Ok(json!({ "ply": last_ply(&sheet.game) })),
            // In a match, an engine that crashes or hangs loses. Here it is restarted.
            (None, Some(outcome))
                if !matches!(outcome.termination, Termination::Crash | Termination::Timeout) =>
            {
                Ok(json!({ "ending": ending_json(outcome) }))
            }
            _ => Err(ApiError::engine_failed(sheet.fault.unwrap_or_default())),
        }
    })
}
