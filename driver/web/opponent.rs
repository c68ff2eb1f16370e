//! The computer players of the page's games. Their moves go through the referee, one turn a request.

use lucena::{Game, Position, Termination};
use serde::Deserialize;
use serde_json::json;

use super::book::Book;
use super::http::Refusal;
use super::line::{Line, ending_json, ply_json};
use super::pool::{Role, Tab};
use super::routes::Answer;
use super::upload::Scratch;
use super::weights::Weights;
use crate::game::Referee;
use crate::players::{Player, PlayerSpec, Seed};

pub const LEVELS: u8 = 20;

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
    weights: Weights,
}

#[derive(Deserialize)]
pub struct Request {
    line: Line,
    seat: Seat,
    #[serde(default)]
    book: Book,
}

/// A player, and all that would call for another if it changed.
struct Seated {
    started: Started,
    terms: (Seat, Book, Position),
}

fn start(offered: &[PlayerSpec], seat: &Seat, book: &Book) -> Result<Started, Refusal> {
    if seat.player == "lucena" {
        return Started::lucena(&format!("level={}", seat.level), &seat.weights, Some(book));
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
    Request { line: Line(game), seat, book }: Request,
) -> Answer {
    let (color, before) = (game.position().side_to_move(), game.position().clone());
    let terms = (seat, book, game.start().clone());
    tab.lend(Role::Player(color), |kept: &mut Option<Seated>| {
        kept.take_if(|seated| seated.terms != terms);
        let is_new = kept.is_none();
        let seated = match kept {
            Some(seated) => seated,
            None => kept.insert(Seated { started: start(offered, &terms.0, &terms.1)?, terms }),
        };
        let plies = game.moves().len();
        let record = take_turn(game, &mut *seated.started.player, is_new)?.record;
        match (record.game.moves().get(plies), record.outcome) {
            (Some(&mv), _) => Ok(json!({ "ply": ply_json(&before, mv) })),
            // In a match a dead engine loses. Here it is replaced.
            (None, Some(outcome))
                if !matches!(outcome.termination, Termination::Crash | Termination::Timeout) =>
            {
                Ok(json!({ "ending": ending_json(outcome) }))
            }
            _ => Err(Refusal::engine_failed(record.fault.unwrap_or_default())),
        }
    })
}

fn take_turn(game: Game, player: &mut dyn Player, is_new: bool) -> Result<Referee, Refusal> {
    let mut referee = Referee::new(game, None);
    if is_new {
        referee.alone(player, |referee, sides| referee.seat(sides, Seed { run: None, game: 0 }))?;
    }
    // The page's games have no clocks.
    referee.record.clocks = [None; 2];
    if referee.record.outcome.is_none() {
        referee.alone(player, |referee, sides| referee.turn(sides, &mut ()))?;
    }
    Ok(referee)
}
