//! Annotating a game with its review. The game's own annotations are kept, except for `[%eval]`.

use lucena::pgn::{AnnotatedMove, PgnGame, Variation};
use lucena::{Color, Move, color_name};

use super::earlier::{OUT_OF_BOOK, Record, without_command};
use super::ideas::EnteredIdea;
use super::praise::Praise;
use super::report::score_text;
use super::types::ReviewedMove;
use super::{Judgement, Review};
use crate::analysis::Reason;
use crate::players::Score;

pub fn annotated(pgn: &PgnGame, review: &Review) -> PgnGame {
    let mut tree = pgn.tree();
    for (ply, (reviewed, node)) in review.moves_of(&pgn.game, &Color::ALL).zip(&mut tree.moves).enumerate() {
        let (analysis, mut record) = (reviewed.analysis, Record::default());
        // A move can have only one of these marks, and an existing one takes precedence.
        if let Some(nag) = analysis.judgement.map(Judgement::nag).or(analysis.praise.map(Praise::nag))
            && !node.nags.iter().any(|nag| (1..=6).contains(nag))
        {
            node.nags.insert(0, nag);
            record.add_nag(nag);
        }
        if analysis.judgement.is_some() {
            add_lines(node, &reviewed, &pgn.game.moves()[ply..], &mut record);
        }
        let leaves_book = review.left_book[reviewed.mover()] == Some(analysis.ply);
        let mut texts = vec![if leaves_book { OUT_OF_BOOK } else { "" }, &analysis.comment];
        let ideas: Vec<_> = analysis.ideas.iter().map(EnteredIdea::comment).collect();
        texts.extend(ideas.iter().map(String::as_str));
        node.comment = comment(&node.comment, analysis.score, texts, record);
    }
    let mut annotated = pgn.clone();
    annotated.set_tree(tree);
    for color in Color::ALL {
        if let Some(accuracy) = review.accuracy[color] {
            annotated.tags.set(&format!("{}Accuracy", color_name(color)), accuracy);
        }
    }
    annotated
}

/// The comment with this score first, in place of any other.
pub fn with_eval(comment: &str, score: Score) -> String {
    let rest = without_command(comment, "[%eval");
    match score {
        Score::Mate(0) => rest,
        _ => format!("[%eval {}] {rest}", score_text(score).replace('+', "")).trim_end().into(),
    }
}

/// A text that the comment already has is from a release that kept no record, and is not repeated.
fn comment(old: &str, score: Score, mut texts: Vec<&str>, mut record: Record) -> String {
    let mut own = with_eval(old, score);
    texts.retain(|text| !text.is_empty());
    for text in &texts {
        if let Some((before, after)) = own.split_once(text) {
            own = format!("{} {}", before.trim(), after.trim()).trim().into();
        }
        record.add_text(text);
    }
    let record = record.command();
    let parts = [own.as_str()].into_iter().chain(texts).chain([record.as_str()]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Adds the better line, and a mistake's refutation unless that is how the game continued.
fn add_lines(node: &mut AnnotatedMove, reviewed: &ReviewedMove, continuation: &[Move], record: &mut Record) {
    let analysis = reviewed.analysis;
    let mut lines = vec![reviewed.parse_line(&analysis.line)];
    let refutation = reviewed.parse_line(&analysis.refutation);
    let has_tactic = analysis.reasons.iter().any(Reason::is_forced_win);
    if (analysis.is_serious() || has_tactic) && !continuation.starts_with(&refutation) {
        lines.push(refutation);
    }
    for line in lines {
        let starts_with_line = |known: &Variation| {
            known.moves.iter().take(line.len()).map(|node| node.mv).eq(line.iter().copied().map(Some))
        };
        if !node.variations.iter().any(starts_with_line) {
            let line = line.into_iter().collect();
            record.add_line(&line);
            node.variations.push(line);
        }
    }
}
