//! Pinning each game to cores of its own.

use std::str::FromStr;

use lucena::support::{Error, Result, excerpt};

use crate::expect::cores;
use crate::players::PlayerSpec;

const MAX_CORE: usize = 4_095;

/// `3,5,7-11`. An empty list means any that the driver may use.
#[derive(Clone, Default)]
pub struct CoreList(Vec<usize>);

impl FromStr for CoreList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut list = Vec::new();
        for part in text.split(',').filter(|part| !part.is_empty()) {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            match (first.trim().parse::<usize>(), last.trim().parse()) {
                (Ok(first), Ok(last @ ..=MAX_CORE)) if first <= last => {
                    (first..=last).for_each(|core| list.extend((!list.contains(&core)).then_some(core)));
                }
                _ => return Err(format!("cannot read `{}`; write cores as in 3,5,7-11", excerpt(part))),
            }
        }
        Ok(Self(list))
    }
}

impl CoreList {
    /// The cores of each of the games that run at once. `flag` is for messages.
    pub fn share_out(&self, flag: &str, players: &[PlayerSpec], games: usize) -> Result<Vec<Vec<usize>>> {
        let refuse = |cause: String| Error::input(format!("{flag}: {cause}"));
        let allowed = cores::allowed().map_err(|error| refuse(error.to_string()))?;
        if let Some(core) = self.0.iter().find(|core| !allowed.contains(core)) {
            return Err(refuse(format!("there is no core {core} that the driver may use")));
        }
        let threads =
            |spec: &PlayerSpec| spec.option("Threads").and_then(|it| it.parse().ok()).unwrap_or(1_u16);
        let sides = if players.iter().any(|spec| spec.ponders) { 2 } else { 1 };
        let each = sides * usize::from(players.iter().map(threads).fold(1, u16::max));
        let list = if self.0.is_empty() { &allowed } else { &self.0 };
        if list.len() < games * each {
            let (wanted, cores) = (games * each, list.len());
            return Err(refuse(format!(
                "{wanted} cores are needed, {each} for each game at once, and there are {cores}"
            )));
        }
        Ok(list.chunks(each).take(games).map(Vec::from).collect())
    }
}
