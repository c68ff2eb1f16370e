//! Offers a human player a review of the game just played.

use std::io;
use std::path::Path;
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use lucena::pgn::PgnGame;
use lucena::support::Result;
use lucena::{Color, note, out, outln};

use crate::expect::signals;
use crate::review;
use crate::terminal::board::Appearance;

/// The question times out, so that a script that plays through a terminal is not kept waiting.
const TIMEOUT: Duration = Duration::from_secs(20);

/// Asks only on an interactive terminal. Elsewhere it just names the command.
pub fn offer_review(
    pgn: &PgnGame,
    humans: &[Color],
    ideas: Option<&str>,
    saved: Option<&Path>,
    appearance: Option<Appearance>,
) -> Result<()> {
    if let Some(appearance) = appearance
        && is_wanted()?
    {
        return review::show(pgn, humans, ideas, appearance);
    }
    match saved {
        Some(path) => note!("`lucena-driver review {}` shows where the game turned.", path.display()),
        None if appearance.is_none() => {
            note!("With --pgn FILE, `lucena-driver review FILE` can review the game.")
        }
        None => {}
    }
    Ok(())
}

fn is_wanted() -> Result<bool> {
    out!("Review the game? [y/N] ")?;
    let ((sender, answers), asked) = (channel(), Instant::now());
    thread::spawn(move || sender.send(io::stdin().lines().next().and_then(Result::ok)));
    while asked.elapsed() < TIMEOUT {
        signals::check()?;
        match answers.recv_timeout(Duration::from_millis(50)) {
            Ok(Some(answer)) => return Ok(answer.trim().to_lowercase().starts_with('y')),
            Ok(None) => break,
            Err(_) => {}
        }
    }
    outln!().map(|()| false)
}
