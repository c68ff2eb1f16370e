//! Annotating a game with its review. Existing annotations are kept, except for `[%eval]`.

use lucena::pgn::{AnnotatedMove, PgnGame, Variation};
use lucena::{Color, Move, color_name};

use super::Review;
use super::ideas::EnteredIdea;
use super::report::score_text;
use super::types::ReviewedMove;
use crate::analysis::Reason;
use crate::players::Score;

pub fn annotated(pgn: &PgnGame, review: &Review) -> PgnGame {
    let mut tree = pgn.tree();
    for (ply, (reviewed, node)) in review.moves_of(&pgn.game, &Color::ALL).zip(&mut tree.moves).enumerate() {
        let analysis = reviewed.analysis;
        let leaves_book = review.left_book[reviewed.mover()] == Some(analysis.ply);
        let mut words = vec![if leaves_book { "Out of book." } else { "" }, &analysis.comment];
        let ideas: Vec<_> = analysis.ideas.iter().map(EnteredIdea::comment).collect();
        words.extend(ideas.iter().map(String::as_str));
        node.comment = comment(&node.comment, analysis.score, words);
        let Some(judgement) = analysis.judgement else { continue };
        // A move can have only one of these marks, and an existing one takes precedence.
        if !node.nags.iter().any(|nag| (1..=6).contains(nag)) {
            node.nags.insert(0, judgement.nag());
        }
        add_lines(node, &reviewed, &pgn.game.moves()[ply..]);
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

/// Text from an earlier review is not repeated.
fn comment(old: &str, score: Score, words: Vec<&str>) -> String {
    let own = without_command(old, "[%eval");
    let eval = match score {
        Score::Mate(0) => String::new(),
        _ => format!("[%eval {}]", score_text(score).replace('+', "")),
    };
    let new = words.into_iter().filter(|words| !own.contains(words));
    let parts = [eval.as_str(), &own].into_iter().chain(new);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Adds the better line, and a mistake's refutation unless that is how the game continued.
fn add_lines(node: &mut AnnotatedMove, reviewed: &ReviewedMove, continuation: &[Move]) {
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
            node.variations.push(line.into_iter().collect());
        }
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
