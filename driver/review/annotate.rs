//! A review written into its game. What the game already holds stays, but for earlier scores.

use lucena::pgn::{AnnotatedMove, PgnGame, Variation};
use lucena::{Color, Move, color_name};

use super::Review;
use super::report::score_text;
use super::verdict::Moment;
use crate::players::Score;

pub fn annotated(pgn: &PgnGame, review: &Review) -> PgnGame {
    let mut tree = pgn.tree();
    for (ply, (moment, node)) in review.moves_of(&pgn.game, &Color::ALL).zip(&mut tree.moves).enumerate() {
        let verdict = moment.verdict;
        let leaves_book = review.left_book[moment.mover()] == Some(verdict.ply);
        let words = [if leaves_book { "Out of book." } else { "" }, &verdict.comment];
        node.comment = comment(&node.comment, verdict.score, words);
        let Some(judgement) = verdict.judgement else { continue };
        // A move has one of these marks at most, and the player's own goes first.
        if !node.nags.iter().any(|nag| (1..=6).contains(nag)) {
            node.nags.insert(0, judgement.nag());
        }
        add_lines(node, &moment, &pgn.game.moves()[ply..]);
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

/// Words that are there from an earlier review are not repeated.
fn comment(old: &str, score: Score, words: [&str; 2]) -> String {
    let own = without_command(old, "[%eval");
    // A mate on the board has no score.
    let eval = (score != Score::Mate(0)).then(|| format!("[%eval {}]", score_text(score).replace('+', "")));
    let new = words.into_iter().filter(|words| !own.contains(words));
    let parts = eval.as_deref().into_iter().chain([own.as_str()]).chain(new);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The better line, and the punishment of a mistake unless the game `went_on` that way.
fn add_lines(node: &mut AnnotatedMove, moment: &Moment, went_on: &[Move]) {
    let verdict = moment.verdict;
    let refutation = Some(moment.moves(&verdict.refutation)).filter(|line| !went_on.starts_with(line));
    let is_cited = verdict.is_serious() || verdict.reasons.iter().any(|reason| reason.kind == "tactic");
    for line in [moment.moves(&verdict.line)].into_iter().chain(refutation.filter(|_| is_cited)) {
        let holds_it = |known: &Variation| {
            known.moves.iter().take(line.len()).map(|node| node.mv).eq(line.iter().copied().map(Some))
        };
        if !node.variations.iter().any(holds_it) {
            node.variations.push(line.into_iter().collect());
        }
    }
}

/// A comment without its commands that begin with `opening`, such as `[%eval`.
pub fn without_command(comment: &str, opening: &str) -> String {
    let (mut kept, mut rest) = (Vec::new(), comment);
    while let Some((before, command)) = rest.split_once(opening)
        && let Some((_, after)) = command.split_once(']')
    {
        kept.push(before.trim());
        rest = after;
    }
    kept.push(rest.trim());
    kept.retain(|part| !part.is_empty());
    kept.join(" ")
}
