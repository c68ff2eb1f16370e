//! What a match learns from the games that its file already holds.

use std::collections::HashSet;

use lucena::pgn::Tags;
use lucena::support::{Error, Result};

use super::Match;
use super::journal::Journal;
use super::recorder::FinishedGames;
use super::settings::SEED_TAG;
use crate::tournament::results::{Place, is_cut_off};

/// One match, or one shard of it, among the games of a file.
struct Earlier {
    place: Place,
    seed: u64,
    /// How it differs from this one, and the line of the game that shows it.
    difference: Option<(usize, String)>,
}

fn is_same_run(a: &Place, b: &Place) -> bool {
    (&a.match_id, a.shard) == (&b.match_id, b.shard)
}

/// Goes on with the file's last match that has these settings, and counts its games.
pub fn take_up(
    journal: &Journal,
    setup: &mut Match,
    seed_is_given: bool,
    finished: &mut FinishedGames,
) -> Result<()> {
    let Some(Earlier { place, seed, .. }) = find_match(journal, setup, seed_is_given)? else { return Ok(()) };
    (setup.place.match_id, setup.plan.seed) = (place.match_id, seed);
    let mut reader = journal.games()?;
    while let Some(raw) = reader.next_raw()? {
        let place = Place::read(raw.tags()).filter(|place| is_same_run(place, &setup.place));
        let Some(Place { number, total, .. }) = place.filter(|_| raw.result().is_some() && !is_cut_off(&raw))
        else {
            continue;
        };
        if setup.schedule.fixture(number).is_none() {
            let total = total.map_or(String::new(), |total| format!(" of {total}"));
            let cause = format!("cannot resume: this is game {number}{total}, and --games now allows fewer");
            return Err(Error::at(reader.name(), raw.line(), cause));
        }
        reader.replay(raw).iter().for_each(|game| finished.add(number, game));
    }
    Ok(())
}

/// `None` if the file has no games yet.
fn find_match(journal: &Journal, setup: &Match, seed_is_given: bool) -> Result<Option<Earlier>> {
    let mut reader = journal.games()?.on_warning(drop);
    let (mut matches, mut strangers) = (Vec::<Earlier>::new(), 0);
    while let Some(raw) = reader.next_raw()? {
        let seed = raw.tags().get(SEED_TAG).and_then(|seed| seed.parse().ok());
        let Some((place, seed)) = Place::read(raw.tags()).zip(seed).filter(|_| !is_cut_off(&raw)) else {
            strangers += 1;
            continue;
        };
        let found = difference(setup, raw.tags(), &place, seed_is_given.then_some(seed))
            .map(|text| (raw.line(), text));
        match matches.iter_mut().rfind(|earlier| is_same_run(&earlier.place, &place)) {
            Some(earlier) => earlier.difference = earlier.difference.take().or(found),
            None => matches.push(Earlier { place, seed, difference: found }),
        }
    }
    let fitting = matches.iter().rposition(|earlier| earlier.difference.is_none());
    match fitting.map(|index| matches.swap_remove(index)).or_else(|| matches.pop()) {
        Some(Earlier { difference: Some((line, text)), .. }) => Err(Error::at(
            reader.name(),
            line,
            format!("cannot resume: {text}; undo that, or name another file"),
        )),
        None if strangers + reader.skipped() > 0 => Err(Error::input(format!(
            "{}: cannot resume: it holds no game of a match; --append adds to it",
            reader.name()
        ))),
        found => Ok(found),
    }
}

fn difference(setup: &Match, tags: &Tags, place: &Place, seed: Option<u64>) -> Option<String> {
    let (shard, now) = (place.shard, setup.place.shard);
    (setup.settings.difference(tags))
        .or_else(|| (shard != now).then(|| format!("the shard was {shard}, and is now {now}")))
        .or_else(|| {
            seed.filter(|&seed| seed != setup.plan.seed)
                .map(|seed| format!("the seed was {seed}, and is now {}", setup.plan.seed))
        })
}

/// Gives a match that repeats one in the file an identity of its own, or its games would count as doubled.
pub fn keep_apart(journal: &Journal, place: &mut Place) -> Result<()> {
    let (mut reader, mut taken) = (journal.games()?.on_warning(drop), HashSet::new());
    while let Some(raw) = reader.next_raw()? {
        taken.extend(
            Place::read(raw.tags()).filter(|other| other.shard == place.shard).map(|other| other.match_id),
        );
    }
    let first = place.match_id.clone();
    for attempt in 2..taken.len() + 3 {
        if taken.contains(&place.match_id) {
            place.match_id = format!("{first}-{attempt}");
        }
    }
    Ok(())
}
