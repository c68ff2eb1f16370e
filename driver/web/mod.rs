//! `serve`: a board in the browser. The page keeps the game and draws it; every rule is applied here.

mod assets;
mod book;
mod engine;
mod error;
mod games;
mod http;
mod job;
mod json;
mod listing;
mod opponent;
mod own_lines;
mod pool;
mod puzzles;
mod quick_match;
mod repertoire;
mod review;
mod routes;
mod rules;
mod search;
mod study;
mod trainer;
mod tree;
mod upload;
mod weights;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use lucena::outln;
use lucena::support::{Error, Result};

use crate::analysis::Analyst;
use crate::expect::{lower_priority, signals};
use crate::players::{Kind, PlayerSpec, make_names_unique};
use routes::App;

const TICK: Duration = Duration::from_millis(100);

/// Serve a board to play on, and to see and change how the engine evaluates
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver serve
  lucena-driver serve --port 0 --player 'cmd=stockfish depth=8'")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8064)]
    port: u16,
    /// Offer this player too, beside lucena, greedy and random
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// Add the ideas of this file to those that the page explains with
    #[arg(long, value_name = "FILE")]
    ideas: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    // The browser must stay responsive while engines think.
    lower_priority();
    let (players, presets) = (offered_players(args.players)?, weights::presets()?);
    if let Some(file) = &args.ideas {
        // A faulty file should fail now, not at the page's first request.
        Analyst::lucena_with_ideas(Some(file))?;
    }
    let app = Arc::new(App { players, presets, ideas: args.ideas, ..App::default() });
    let address = http::listen(args.port, Arc::clone(&app))?;
    outln!("http://{address}")?;
    while !signals::interrupted() {
        thread::sleep(TICK);
        app.pool.end_idle(Instant::now());
    }
    app.pool.end_all();
    Err(Error::Interrupted)
}

/// The players that the page may choose by name, besides a human and Lucena.
fn offered_players(named: Vec<PlayerSpec>) -> Result<Vec<PlayerSpec>> {
    for spec in &named {
        if spec.kind == Kind::Human {
            return Err(Error::input("--player: the page always offers a human"));
        }
        // A player that cannot start should fail now, not in the middle of a game.
        spec.start()?;
    }
    let built_in = ["human", "lucena", "greedy", "random"].map(PlayerSpec::parse);
    let mut all = built_in.into_iter().chain(named.into_iter().map(Ok)).collect::<Result<Vec<_>>>()?;
    make_names_unique(&mut all);
    Ok(all.split_off(2))
}
