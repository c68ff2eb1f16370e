//! The reply that lists a file's games, positions or puzzles, and says what is left out.

use oxhttp::model::StatusCode;
use serde::Serialize;
use serde_json::json;

use super::error::{ApiError, ApiResult};
use super::http::MAX_REQUEST_BYTES;
use super::upload::FileStart;

/// How many faults of a kind a message names.
pub const MAX_NAMED: usize = 10;

pub struct Listing {
    /// What an entry is, in the singular.
    noun: &'static str,
    /// The entries, with commas between. As JSON values they would take thirty times the memory.
    json: String,
    count: usize,
    pub skipped: Problems,
    /// Entries that are listed, but not quite as they were written.
    pub changed: Problems,
    /// How many entries come after the limit.
    pub unread: usize,
}

/// How many entries have some kind of problem.
#[derive(Default)]
pub struct Problems {
    pub count: usize,
    /// The first ones, each as its line and cause.
    named: Vec<String>,
}

impl Problems {
    /// Counts one entry, if it has any.
    pub fn add(&mut self, lines_and_causes: impl IntoIterator<Item = String>) {
        let mut problems = lines_and_causes.into_iter().peekable();
        self.count += usize::from(problems.peek().is_some());
        self.named.extend(problems);
        self.named.truncate(MAX_NAMED);
    }

    fn describe(&self, noun: &str, what: &str) -> Option<String> {
        let entries = if self.count == 1 { format!("1 {noun}") } else { format!("{} {noun}s", self.count) };
        match &self.named[..] {
            [] => None,
            [only] => Some(format!("{entries} {what}, at {only}")),
            all if all.len() < MAX_NAMED => Some(format!("{entries} {what}:\n{}", all.join("\n"))),
            first => Some(format!("{entries} {what}; the first {MAX_NAMED} causes:\n{}", first.join("\n"))),
        }
    }
}

impl Listing {
    pub fn of(noun: &'static str) -> Self {
        let (skipped, changed) = Default::default();
        Self { noun, json: String::new(), count: 0, skipped, changed, unread: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, entry: &impl Serialize) -> ApiResult<()> {
        let entry = serde_json::to_string(entry)
            .map_err(|error| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error))?;
        self.json.extend([if self.count == 0 { "" } else { "," }, &entry]);
        self.count += 1;
        Ok(())
    }

    /// The entries under `key`, and the warnings. Without entries, the warnings or `if_empty` are the error.
    pub fn reply(mut self, key: &str, file: &FileStart, limit: &str, if_empty: &str) -> ApiResult<String> {
        let warnings = [
            self.describe_cut(file, limit),
            self.skipped.describe(self.noun, "skipped"),
            self.changed.describe(self.noun, "read with a warning"),
            file.warning.clone(),
        ];
        let warning = warnings.into_iter().flatten().collect::<Vec<_>>().join("\n");
        if self.count == 0 {
            let has_cause = self.skipped.count > 0 || file.is_truncated;
            return Err(ApiError::bad_request(if has_cause { &warning } else { if_empty }));
        }
        self.json.insert_str(0, &format!("{{{}:[", json!(key)));
        Ok(self.json + &format!("],\"warning\":{}}}", json!(warning)))
    }

    fn describe_cut(&self, file: &FileStart, limit: &str) -> Option<String> {
        let Self { noun, count, unread, .. } = *self;
        let (total, megabytes) = (count + self.skipped.count + unread, MAX_REQUEST_BYTES >> 20);
        let read = format!("{noun}s read: {count} of");
        match (unread, file.is_truncated) {
            (0, false) => None,
            (0, true) => Some(format!("{noun}s read: {count}; the page reads only the first {megabytes} MB")),
            (_, false) => Some(format!("{read} {total}; the page reads only {limit}")),
            (_, true) => Some(format!("{read} more than {total}; the page reads only {limit}")),
        }
    }
}
