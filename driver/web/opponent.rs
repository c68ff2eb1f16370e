//! The computer players of the page's games. Their moves go through the referee, one turn a request.

use std::time::Duration;

use lucena::{Position, Termination};
use serde::Deserialize;
use serde_json::json;

use super::answer::{Answer, Refusal};
use super::book::Book;
use super::line::{Line, ending_json, last_ply};
use super::pool::{Role, Tab};
use super::upload::Scratch;
use super::weights::Weights;
use crate::game::{Clocks, Referee};
use crate::players::{Clock, Player, PlayerSpec, Seed};

pub const LEVELS: u8 = 20;
/// The lowest and the highest that Lucena plays at.
pub const RATINGS: [u16; 2] = [200, 3200];

/// A running player, with the files that it reads again if it has to restart.
pub struct Started {
    pub player: Box<dyn Player + Send>,
    _files: Vec<Scratch>,
}

impl Started {
    /// `settings` are those of a player, and never come from a request.
    pub fn lucena(settings: &str, weights: &Weights, book: Option<&Book>) -> Result<Self, Refusal> {
        let weights = Scratch::holding(&weights.to_toml()?)?;
        let book = book.map(|book| Scratch::holding(&book.to_text())).transpose()?;
        let mut spec = PlayerSpec::parse(&format!("lucena proto=uci {settings}"))?;
        spec.weights = Some(weights.path());
        spec.book = Some(book.as_ref().map_or("none".into(), Scratch::path));
        Ok(Self { player: spec.start()?, _files: book.into_iter().chain([weights]).collect() })
    }
}

#[derive(Deserialize, PartialEq, Eq)]
struct Seat {
    /// `lucena`, or the name of a player that the command line offers.
    player: String,
    level: u8,
    /// It goes before the level.
    elo: Option<u16>,
    weights: Weights,
}

#[derive(Deserialize)]
pub struct Request {
    line: Line,
    seat: Seat,
    #[serde(default)]
    book: Book,
    clock: Option<Times>,
}

/// In milliseconds.
#[derive(Deserialize)]
struct Times {
    time: u32,
    increment: u32,
    /// White's and Black's.
    left: [u32; 2],
}

impl Times {
    fn clocks(&self) -> Result<[Option<Clock>; 2], Refusal> {
        let [time, increment] = [self.time, self.increment].map(|it| f64::from(it) / 1000.0);
        let full = Clock::new(format!("{time}+{increment}").parse().map_err(Refusal::input)?);
        Ok(self.left.map(|left| {
            let mut clock = full;
            clock.left = Duration::from_millis(left.into());
            Some(clock)
        }))
    }
}

/// A player, and all that would call for another if it changed.
struct Seated {
    started: Started,
    terms: (Seat, Book, Position),
}

fn start(offered: &[PlayerSpec], seat: &Seat, book: &Book) -> Result<Started, Refusal> {
    if seat.player == "lucena" {
        let strength = seat.elo.map_or(format!("level={}", seat.level), |elo| format!("elo={elo}"));
        return Started::lucena(&strength, &seat.weights, Some(book));
    }
    let spec = offered.iter().find(|spec| spec.name == seat.player);
    let spec =
        spec.ok_or_else(|| Refusal::input(format!("The server offers no player {:.40}.", seat.player)))?;
    Ok(Started { player: spec.start()?, _files: Vec::new() })
}

/// The next move of a game, or its end if the player resigns or forfeits.
pub fn next_move(
    tab: Tab,
    offered: &[PlayerSpec],
    Request { line: Line(game), seat, book, clock }: Request,
) -> Answer {
    let color = game.position().side_to_move();
    let clocks = clock.map_or(Ok([None; 2]), |times| times.clocks())?;
    let terms = (seat, book, game.start().clone());
    tab.lend(Role::Player(color), |kept: &mut Option<Seated>| {
        kept.take_if(|seated| seated.terms != terms);
        let seed = kept.is_none().then(Seed::default);
        let seated = match kept {
            Some(seated) => seated,
            None => kept.insert(Seated { started: start(offered, &terms.0, &terms.1)?, terms }),
        };
        let plies = game.moves().len();
        let sheet = Referee::one_move(game, &mut *seated.started.player, seed, Clocks::Given(clocks))?;
        match (sheet.game.moves().get(plies), sheet.outcome) {
            (Some(_), _) => Ok(json!({ "ply": last_ply(&sheet.game) })),
            // In a match a dead engine loses. Here it is replaced.
            (None, Some(outcome))
                if !matches!(outcome.termination, Termination::Crash | Termination::Timeout) =>
            {
                Ok(json!({ "ending": ending_json(outcome) }))
            }
            _ => Err(Refusal::engine_failed(sheet.fault.unwrap_or_default())),
        }
    })
}
