//! The quick match: the page's weights against the default, a pair of games a request.

use std::collections::HashSet;
use std::sync::LazyLock;

use lucena::book::default_lines;
use lucena::{Color, Game};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::Deserialize;
use serde_json::json;

use super::answer::{Answer, Refusal};
use super::opponent::Started;
use super::pool::{Role, Tab};
use super::weights::Weights;
use crate::game::Referee;
use crate::players::{Player, Seed};
use crate::tournament::stats::Sample;

const LIMIT: &str = "nodes=1500";
const MAX_MOVES: u32 = 120;
const OPENING_PLIES: usize = 8;

/// The starts of the shipped book's lines, but for those with a move that it shuns.
static OPENINGS: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let mut seen = HashSet::new();
    let openings = default_lines().filter_map(|line| {
        let steps = line.steps.get(..OPENING_PLIES).filter(|steps| steps.iter().all(|step| !step.shunned))?;
        let mut game = Game::new(line.start.clone());
        steps.iter().for_each(|step| game.play(step.mv));
        seen.insert(game.position().key()).then_some(game)
    });
    openings.collect()
});

#[derive(Deserialize)]
pub struct Request {
    weights: Weights,
    seed: u64,
    /// The half points of the page's weights in each game so far.
    pairs: Vec<[u8; 2]>,
}

/// Plays one more opening with both colours, and gives the standing.
pub fn play_pair(tab: Tab, Request { weights, seed, mut pairs }: Request) -> Answer {
    if pairs.as_flattened().iter().any(|&halves| halves > 2) {
        return Err(Refusal::input("a game is worth two half points at most"));
    }
    let mut order: Vec<&Game> = OPENINGS.iter().collect();
    order.shuffle(&mut StdRng::seed_from_u64(seed));
    let opening = order[pairs.len() % order.len()];
    let seed = Seed { run: Some(seed), game: pairs.len() as u64 };
    pairs.push(with_player(tab, Role::Challenger, &weights, |challenger| {
        with_player(tab, Role::Champion, &Weights::default(), |champion| {
            let as_white = play(opening, [&mut *challenger, &mut *champion], seed)?;
            Ok([as_white, 2 - play(opening, [champion, challenger], seed)?])
        })
    })?);
    Ok(standing(&pairs))
}

fn with_player<T>(
    tab: Tab,
    role: Role,
    weights: &Weights,
    work: impl FnOnce(&mut dyn Player) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    tab.lend(role, |kept: &mut Option<(Weights, Started)>| {
        kept.take_if(|(known, _)| known != weights);
        let (_, started) = match kept {
            Some(known) => known,
            None => kept.insert((weights.clone(), Started::lucena(LIMIT, weights, None)?)),
        };
        work(&mut *started.player)
    })
}

/// White's half points. A game that an engine did not live to finish says nothing of its weights.
fn play(opening: &Game, players: [&mut dyn Player; 2], seed: Seed) -> Result<u8, Refusal> {
    let mut referee = Referee::new(opening.clone(), Some(MAX_MOVES));
    referee.play(players, seed, &mut ())?;
    let sheet = referee.into_sheet();
    match (sheet.outcome, sheet.fault) {
        (Some(outcome), None) => Ok((2.0 * outcome.result.points_for(Color::White)) as u8),
        (_, fault) => Err(Refusal::engine_failed(fault.unwrap_or_default())),
    }
}

fn standing(pairs: &[[u8; 2]]) -> serde_json::Value {
    let mut sample = Sample::default();
    for [first, second] in pairs {
        sample.pairs[usize::from(first + second)] += 1;
    }
    let count = |wanted| pairs.as_flattened().iter().filter(|&&halves| halves == wanted).count();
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
