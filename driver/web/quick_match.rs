//! The quick match: the page's weights against the default, a pair of games per request.

use std::sync::LazyLock;

use lucena::book::{default_lines, openings};
use lucena::{Color, Game};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::Deserialize;
use serde_json::json;

use super::error::{ApiError, ApiResult};
use super::opponent::RunningPlayer;
use super::pool::{EngineRole, Tab};
use super::weights::PageWeights;
use crate::game::Referee;
use crate::players::{Player, Seed};
use crate::tournament::stats::Sample;

const LIMIT: &str = "nodes=1500";
const MAX_MOVES: u32 = 120;
const OPENING_PLIES: usize = 8;

/// The default book's openings that have the full length. No two end in one position, so no game is repeated.
static OPENINGS: LazyLock<Vec<Game>> = LazyLock::new(|| {
    openings(default_lines(), OPENING_PLIES).filter(|game| game.moves().len() == OPENING_PLIES).collect()
});

#[derive(Deserialize)]
pub struct PairRequest {
    weights: PageWeights,
    seed: u64,
    /// The half points of the page's weights in each game so far.
    pairs: Vec<[u8; 2]>,
}

/// Plays one more opening with both colours, and returns the standings.
pub fn play_pair(tab: Tab, PairRequest { weights, seed, mut pairs }: PairRequest) -> ApiResult {
    if pairs.as_flattened().iter().any(|&half_points| half_points > 2) {
        return Err(ApiError::bad_request("a game is worth two half points at most"));
    }
    let mut order: Vec<&Game> = OPENINGS.iter().collect();
    order.shuffle(&mut StdRng::seed_from_u64(seed));
    let Some(&opening) = order.get(pairs.len()) else {
        return Err(ApiError::bad_request("The match is over: more games would repeat the same openings."));
    };
    let seed = Seed::new(Some(seed), pairs.len() as u64);
    pairs.push(with_player(tab, EngineRole::MatchCandidate, &weights, |candidate| {
        with_player(tab, EngineRole::MatchBaseline, &PageWeights::default(), |baseline| {
            let as_white = play(opening, [&mut *candidate, &mut *baseline], seed)?;
            Ok([as_white, 2 - play(opening, [baseline, candidate], seed)?])
        })
    })?);
    Ok(standings(&pairs))
}

fn with_player<T>(
    tab: Tab,
    role: EngineRole,
    weights: &PageWeights,
    work: impl FnOnce(&mut dyn Player) -> ApiResult<T>,
) -> ApiResult<T> {
    tab.with_engine(role, |cached: &mut Option<(PageWeights, RunningPlayer)>| {
        cached.take_if(|(its_weights, _)| its_weights != weights);
        let (_, running) = match cached {
            Some(player) => player,
            None => cached.insert((weights.clone(), RunningPlayer::lucena(LIMIT, weights, None)?)),
        };
        work(&mut *running.player)
    })
}

/// White's half points. An engine failure is an error and not a loss, since it says nothing about the weights.
fn play(opening: &Game, players: [&mut dyn Player; 2], seed: Seed) -> ApiResult<u8> {
    let mut referee = Referee::new(opening.clone(), Some(MAX_MOVES));
    referee.play(players, seed, &mut ())?;
    let sheet = referee.into_sheet();
    match (sheet.outcome, sheet.fault) {
        (Some(outcome), None) => Ok((2.0 * outcome.result.points_for(Color::White)) as u8),
        (_, fault) => Err(ApiError::engine_failed(fault.unwrap_or_default())),
    }
}

fn standings(pairs: &[[u8; 2]]) -> serde_json::Value {
    let mut sample = Sample::default();
    for [first, second] in pairs {
        sample.pairs[usize::from(first + second)] += 1;
    }
    let count = |wanted| pairs.as_flattened().iter().filter(|&&half_points| half_points == wanted).count();
    let elo = sample.elo();
    json!({
        "pairs": pairs,
        "wins": count(2),
        "draws": count(1),
        "losses": count(0),
        "elo": elo.map(|elo| elo.value),
        "error": elo.and_then(|elo| elo.error),
    })
}
