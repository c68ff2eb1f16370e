//! `--resume` and `--append`: reading the games that a match's file already holds.

use std::collections::HashSet;

use lucena::pgn::Tags;
use lucena::support::{Error, Result};

use super::MatchSetup;
use super::pgn_file::PgnFile;
use super::recorder::MatchState;
use super::settings::{RULES_TAG, SEED_TAG};
use crate::tournament::results::{GameId, is_cut_off, listed_players};

/// One match, or one shard of it, among the games of a file.
struct RecordedMatch {
    id: GameId,
    seed: u64,
    /// How it differs from this one, and the line of the game that shows it.
    difference: Option<(usize, String)>,
}

fn is_same_run(a: &GameId, b: &GameId) -> bool {
    (&a.match_id, a.shard) == (&b.match_id, b.shard)
}

/// Whether the file's last match of these players was played from the start position.
pub fn had_no_openings(pgn_file: &PgnFile, setup: &MatchSetup) -> Result<bool> {
    let (mut reader, mut had_none) = (pgn_file.games()?.on_warning(drop), false);
    while let Some(raw) = reader.next_raw()? {
        if listed_players(raw.tags()).iter().eq(setup.config.players.iter().map(|spec| &spec.name)) {
            had_none = !raw.tags().get(RULES_TAG).is_some_and(|rules| rules.contains("openings="));
        }
    }
    Ok(had_none)
}

/// Continues the file's last match with these settings: takes its id and seed, and counts its games.
pub fn load_games(
    pgn_file: &PgnFile,
    setup: &mut MatchSetup,
    seed_is_given: bool,
    state: &mut MatchState,
) -> Result<()> {
    let Some(RecordedMatch { id, seed, .. }) = find_match(pgn_file, setup, seed_is_given)? else {
        return Ok(());
    };
    (setup.id.match_id, setup.config.seed) = (id.match_id, seed);
    let mut reader = pgn_file.games()?;
    while let Some(raw) = reader.next_raw()? {
        let Some(id @ GameId { number, total, .. }) = GameId::read(raw.tags()) else { continue };
        if !is_same_run(&id, &setup.id) || raw.result().is_none() || is_cut_off(&raw) {
            continue;
        }
        if setup.schedule.game(number).is_none() {
            let total = total.map_or(String::new(), |total| format!(" of {total}"));
            let cause = format!("cannot resume: this is game {number}{total}, and --games now allows fewer");
            return Err(Error::at(reader.name(), raw.line(), cause));
        }
        reader.replay(raw).iter().for_each(|game| state.add(number, game));
    }
    Ok(())
}

/// `None` if the file has no games yet.
fn find_match(pgn_file: &PgnFile, setup: &MatchSetup, seed_is_given: bool) -> Result<Option<RecordedMatch>> {
    let mut reader = pgn_file.games()?.on_warning(drop);
    let (mut matches, mut other_games) = (Vec::<RecordedMatch>::new(), 0);
    while let Some(raw) = reader.next_raw()? {
        let seed = raw.tags().get(SEED_TAG).and_then(|seed| seed.parse().ok());
        let (Some(id), Some(seed), false) = (GameId::read(raw.tags()), seed, is_cut_off(&raw)) else {
            other_games += 1;
            continue;
        };
        let found = difference(setup, raw.tags(), &id, seed_is_given.then_some(seed));
        let found = found.map(|text| (raw.line(), text));
        match matches.iter_mut().rfind(|earlier| is_same_run(&earlier.id, &id)) {
            Some(earlier) => earlier.difference = earlier.difference.take().or(found),
            None => matches.push(RecordedMatch { id, seed, difference: found }),
        }
    }
    let fitting = matches.iter().rposition(|earlier| earlier.difference.is_none());
    let name = reader.name();
    match fitting.map(|index| matches.swap_remove(index)).or_else(|| matches.pop()) {
        Some(RecordedMatch { difference: Some((line, text)), .. }) => {
            Err(Error::at(name, line, format!("cannot resume: {text}; undo that, or name another file")))
        }
        None if other_games + reader.skipped() > 0 => {
            Err(Error::input(format!("{name}: cannot resume: it holds no game of a match; use --append")))
        }
        found => Ok(found),
    }
}

fn difference(setup: &MatchSetup, tags: &Tags, id: &GameId, seed: Option<u64>) -> Option<String> {
    let changed_seed = seed.filter(|&seed| seed != setup.config.seed);
    if let Some(difference) = setup.settings.difference(tags) {
        Some(difference)
    } else if id.shard != setup.id.shard {
        Some(format!("the shard was {}, and is now {}", id.shard, setup.id.shard))
    } else {
        changed_seed.map(|seed| format!("the seed was {seed}, and is now {}", setup.config.seed))
    }
}

/// Gives a new id to a match that repeats one in the file, or `report` would take its games for duplicates.
pub fn make_id_unique(pgn_file: &PgnFile, id: &mut GameId) -> Result<()> {
    let (mut reader, mut taken) = (pgn_file.games()?.on_warning(drop), HashSet::new());
    while let Some(raw) = reader.next_raw()? {
        let same_shard = GameId::read(raw.tags()).filter(|other| other.shard == id.shard);
        taken.extend(same_shard.map(|other| other.match_id));
    }
    let (first, mut attempt) = (id.match_id.clone(), 1);
    while taken.contains(&id.match_id) {
        attempt += 1;
        id.match_id = format!("{first}-{attempt}");
    }
    Ok(())
}
