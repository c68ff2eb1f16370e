//! Offering a person the review of the game that they have just played.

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
use crate::terminal::board::Look;

/// The offer lapses, since a script that plays through a terminal waits for the program to end.
const PATIENCE: Duration = Duration::from_secs(20);

/// `look` is that of a terminal with a keyboard. Anywhere else the command is only named.
pub fn offer_review(pgn: &PgnGame, people: &[Color], saved: Option<&Path>, look: Option<Look>) -> Result<()> {
    if let Some(look) = look
        && is_wanted()?
    {
        return review::show(pgn, people, look);
    }
    match saved {
        Some(path) => note!("`lucena-driver review {}` shows where the game turned.", path.display()),
        None if look.is_none() => note!("With --pgn FILE, `lucena-driver review FILE` can review the game."),
        None => {}
    }
    Ok(())
}

fn is_wanted() -> Result<bool> {
    out!("Review the game? [y/N] ")?;
    let ((sender, answers), asked) = (channel(), Instant::now());
    thread::spawn(move || sender.send(io::stdin().lines().next().and_then(Result::ok)));
    while asked.elapsed() < PATIENCE {
        signals::check()?;
        match answers.recv_timeout(Duration::from_millis(50)) {
            Ok(Some(answer)) => return Ok(answer.trim().to_lowercase().starts_with('y')),
            Ok(None) => break,
            Err(_) => {}
        }
    }
    outln!().map(|()| false)
}
