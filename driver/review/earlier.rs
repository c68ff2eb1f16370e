//! Telling a review's annotations from the user's, so that the next review can replace them.
//!
//! A move's comment ends in a record of what the review added, such as `[%lucena $4 9:1c291c 6:e3b0a4]`: its mark,
//! and the length and checksum of each text and line. What the user has changed no longer fits, and stays.

use std::sync::LazyLock;

use lucena::pgn::{AnnotatedMove, PgnGame, Variation};
use lucena::support::resume::digest;
use regex::Regex;

use super::Judgement;

const RECORD: &str = "[%lucena";
pub const OUT_OF_BOOK: &str = "Out of book.";

/// What a review adds to one move.
#[derive(Default)]
pub struct Record(Vec<String>);

impl Record {
    pub fn add_nag(&mut self, nag: u8) {
        self.0.push(format!("${nag}"));
    }

    pub fn add_text(&mut self, text: &str) {
        self.0.push(fingerprint(&text.split_whitespace().collect::<Vec<_>>()));
    }

    pub fn add_line(&mut self, line: &Variation) {
        self.0.extend(line_fingerprint(line));
    }

    /// Empty if nothing was added.
    pub fn command(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!("{RECORD} {}]", self.0.join(" ")) }
    }
}

/// The game as it was before any review, but for `[%eval]` and the tags.
pub fn without_review(pgn: &PgnGame) -> PgnGame {
    let mut tree = pgn.tree();
    if tree.moves.iter().any(|node| node.comment.contains(RECORD)) {
        tree.moves.iter_mut().for_each(remove_recorded);
    } else if ["WhiteAccuracy", "BlackAccuracy"].iter().any(|tag| pgn.tags.get(tag).is_some()) {
        for (node, position) in tree.moves.iter_mut().zip(pgn.game.positions()) {
            remove_unrecorded(node, |san| position.parse_move(san).ok());
        }
    }
    let mut plain = pgn.clone();
    plain.set_tree(tree);
    plain
}

fn fingerprint(words: &[impl AsRef<str>]) -> String {
    // PGN writes braces as brackets.
    let words = words.iter().map(|word| word.as_ref().replace('{', "(").replace('}', ")"));
    format!("{}:{:.6}", words.len(), digest(words))
}

/// `None` for a line that has annotations, which are the user's.
fn line_fingerprint(line: &Variation) -> Option<String> {
    let moves: Vec<_> = line.moves.iter().filter_map(|node| node.mv).collect();
    let is_bare = *line == moves.iter().copied().collect();
    is_bare.then(|| fingerprint(&moves.iter().map(ToString::to_string).collect::<Vec<_>>()))
}

fn remove_recorded(node: &mut AnnotatedMove) {
    /// No text of a review is longer, and no record has more entries.
    const MAX_WORDS: usize = 400;
    const MAX_ENTRIES: usize = 20;
    let Some((record, _)) = node.comment.split_once(RECORD).and_then(|(_, rest)| rest.split_once(']')) else {
        return;
    };
    let comment = without_command(&node.comment, RECORD);
    let mut words: Vec<_> = comment.split_whitespace().collect();
    for entry in record.split_whitespace().take(MAX_ENTRIES) {
        node.nags.retain(|nag| format!("${nag}") != entry);
        node.variations.retain(|line| line_fingerprint(line).as_deref() != Some(entry));
        let length = entry.split_once(':').and_then(|(length, _)| length.parse().ok());
        if let Some(length @ 1..=MAX_WORDS) = length
            && let Some(start) = words.windows(length).rposition(|text| fingerprint(text) == entry)
        {
            words.drain(start..start + length);
        }
    }
    node.comment = words.join(" ");
}

/// A verdict of a release that kept no record. It has a reason, which Lichess's `Blunder. e4 was best.` has not.
static OLD_VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    // A full stop ends the sentence unless it is a move number's.
    let sentence = r"(?:\S*[^\s.] |\d+\.+ )*?(?:in \d+|\S*[^\s\d.]\d?)\.";
    let pattern = format!(
        r"(?:^| )(?<judgement>Inaccuracy|Mistake|Blunder)\. (?:Misses (?<missed>[^\s,]+), {sentence}(?: \S+ was best\.)?|(?<why>[A-Z][a-z]+ {sentence}) (?<best>\S+) was best\.)"
    );
    Regex::new(&pattern).expect("the pattern is fixed")
});

/// Those releases put their mark first, and their lines last: the better move's, and then perhaps the refutation.
fn remove_unrecorded(node: &mut AnnotatedMove, parse: impl Fn(&str) -> Option<lucena::Move>) {
    let comment = node.comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let verdicts: Vec<_> = OLD_VERDICT.captures_iter(&comment).collect();
    // Lichess has marked this move itself.
    let has_other_verdict = OLD_VERDICT.replace_all(&comment, "").contains(" was best.");
    for verdict in verdicts.iter().rev() {
        let judgement = Judgement::ALL.into_iter().find(|it| it.to_string() == verdict["judgement"]);
        if !has_other_verdict && node.nags.first().copied() == judgement.map(Judgement::nag) {
            node.nags.remove(0);
        }
        let best = verdict.name("missed").or(verdict.name("best")).and_then(|san| parse(san.as_str()));
        for first in [node.mv, best] {
            let is_ours = |line: &Variation| {
                line_fingerprint(line).is_some() && line.moves.first().is_some_and(|it| it.mv == first)
            };
            if let Some(index) = node.variations.iter().rposition(is_ours) {
                node.variations.remove(index);
            }
        }
    }
    if !verdicts.is_empty() || comment.contains(OUT_OF_BOOK) {
        let rest = OLD_VERDICT.replace_all(&comment, "").replace(OUT_OF_BOOK, "");
        node.comment = rest.split_whitespace().collect::<Vec<_>>().join(" ");
    }
}

/// A comment without the commands that begin with `prefix`, such as `[%eval`.
pub fn without_command(comment: &str, prefix: &str) -> String {
    let (mut kept, mut rest) = (Vec::new(), comment);
    while let Some((before, command)) = rest.split_once(prefix)
        && let Some((_, after)) = command.split_once(']')
    {
        kept.push(before.trim());
        rest = after;
    }
    kept.push(rest.trim());
    kept.retain(|part| !part.is_empty());
    kept.join(" ")
}

#[test]
fn the_words_of_earlier_releases_are_told_from_the_users_and_from_lichesss() {
    for (old, kept) in [
        (
            "$4 {Mine. Out of book. Blunder. Allows mate in 1: 2... Qh4#. e4 was best. Sad.} (2. e4 {needed}) \
             (2. d4) (2. e4 Bc5) (2. g4 Qh4#)",
            "{Mine. Sad.} (2. e4 {needed}) (2. d4)",
        ),
        ("$2 $18 {Mistake. Misses e4, which mates in 2. I saw it.} (2. e4 Bc5)", "$18 {I saw it.}"),
        ("$1 {Mistake. Misses e4, which takes the pawn on d5. I saw it.}", "$1 {I saw it.}"),
        (
            "$6 {Inaccuracy. There is no simple reason. d4 was best. Blunder. Loses a pawn on g4. e4 was best.} \
             (2. d4 d5) (2. e4 d5)",
            "",
        ),
        ("$4 {Blunder. Nc3 was best.} (2. Nc3 d5)", "$4 {Blunder. Nc3 was best.} (2. Nc3 d5)"),
        (
            "$4 {Blunder. Nc3 was best. Blunder. Allows mate in 1. e4 was best.} (2. Nc3 d5) (2. e4 d5)",
            "$4 {Blunder. Nc3 was best.} (2. Nc3 d5)",
        ),
        ("$4 {Blunder. I was tired.} (2. e4)", "$4 {Blunder. I was tired.} (2. e4)"),
    ] {
        let [old, kept] = [old, kept].map(|text| {
            let text = format!("[WhiteAccuracy \"20\"]\n\n1. f3 e5 2. g4 {text} *");
            lucena::pgn::PgnReader::from_text("test", text)
                .unwrap()
                .with_variations()
                .next()
                .unwrap()
                .unwrap()
        });
        assert_eq!(without_review(&old).to_string(), kept.to_string());
    }
}
