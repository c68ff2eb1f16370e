//! The file from which a tuning run is resumed: a line of JSON with its settings, and then one for each pair.

use std::path::{Path, PathBuf};

use lucena::support::files::Appender;
use lucena::support::text::TextReader;
use lucena::support::{Error, Result};
use serde::{Deserialize, Serialize};

use super::estimate::Iteration;
use crate::tournament::matches::MatchSettings;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub seed: u64,
    /// Everything else that must stay the same on resuming.
    pub settings: String,
}

#[derive(Serialize, Deserialize)]
struct PairRecord {
    pair: u64,
    of: u64,
    lead: i8,
}

/// The seed of an earlier run, and its pairs with their results.
pub type EarlierRun = (u64, Vec<(Iteration, i8)>);

pub fn path_beside(out: &Path) -> PathBuf {
    out.with_added_extension("history")
}

/// The earlier run, if the file has one. Fails if its settings differ. A partly written last line is
/// dropped.
pub fn read(file: &mut Appender, settings: &MatchSettings, seed: Option<u64>) -> Result<Option<EarlierRun>> {
    let (name, bytes) = (file.path().display().to_string(), file.bytes(0, file.length())?);
    let complete = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let text = TextReader::from_bytes(&name, &bytes[..complete])?.read_all()?;
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let error = |line, cause: &str| Error::at(&name, line, format!("cannot resume: {cause}"));
    let mut earlier = None;
    if let Some((number, first)) = lines.next() {
        let header: Header =
            serde_json::from_str(first).map_err(|_| error(number, "not an spsa history file"))?;
        let other_seed =
            seed.filter(|&seed| seed != header.seed).map(|_| format!("the seed was {}", header.seed));
        if let Some(difference) = settings.difference_from_words(&header.settings).or(other_seed) {
            return Err(error(number, &format!("{difference}; undo that, or name another --out")));
        }
        let pairs = lines.map(|(number, line)| match serde_json::from_str(line) {
            Ok(PairRecord { pair: pair @ 1.., of, lead: lead @ -2..=2 }) if pair <= of => {
                Ok((Iteration { pair, planned: of }, lead))
            }
            _ => Err(error(number, "not the result of a game pair")),
        });
        earlier = Some((header.seed, pairs.collect::<Result<_>>()?));
    }
    file.truncate(complete as u64).map(|()| earlier)
}

/// The header goes in with the first pair, so that a run that achieved nothing is not in the way of the next.
pub fn add(
    file: &mut Appender,
    header: &Header,
    Iteration { pair, planned }: Iteration,
    lead: i8,
) -> Result<()> {
    let header = if file.length() == 0 { format!("{}\n", serde_json::json!(header)) } else { String::new() };
    file.append(format!("{header}{}\n", serde_json::json!(PairRecord { pair, of: planned, lead })))
}
