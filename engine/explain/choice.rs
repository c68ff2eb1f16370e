//! Why the search prefers one move to another, from the positions at the ends of their lines.

use lucena::{Position, color_name};

use super::breakdown::{Breakdown, Subject};
use super::comparison::{Change, Comparison, score_line};
use super::layout::{Detail, columns};
use crate::analysis::end_of;
use crate::eval::Stage;
use crate::search::{Line, Score};
use crate::weights::{Term, Weights};

/// The next best line's end, then the chosen one's, so that a gain is what the choice gains.
pub fn ends(before: &Position, lines: [&Line; 2], weights: &Weights, earliest: Stage) -> Comparison {
    let [chosen, next_best] = lines;
    Comparison {
        labels: [next_best, chosen].map(|line| first_move(before, line)),
        breakdowns: [next_best, chosen]
            .map(|line| Breakdown::of(&end_of(before, &line.pv), weights, earliest)),
        viewer: before.side_to_move(),
    }
}

pub fn story(before: &Position, lines: [&Line; 2], ends: &Comparison, detail: Detail) -> String {
    let [chosen, next_best] = lines;
    let [next_name, name] = &ends.labels;
    let heading = format!("Why {name} and not {next_name}?");
    let listing = listing(before, [(name, chosen), (next_name, next_best)]);
    if let Some(reason) = mate_reason(lines.map(|line| line.score), [name, next_name]) {
        return format!("{heading} {reason}\n\n{listing}");
    }
    let searched = [next_best, chosen].map(|line| f64::from(line.score.0));
    let totals = ends.totals();
    let mut table = ends.lines(detail);
    if searched != totals {
        let mut adjustment =
            score_line("added by the search", [0, 1].map(|line| searched[line] - totals[line]));
        adjustment[4] = "what it saw further on".to_owned();
        table.extend([adjustment, score_line("score of the line", searched)]);
    }
    format!(
        "{heading}\n{}\n\n{listing}\nAt the ends of these lines, in centipawns from {}'s side:\n\n{}",
        summary(name, chosen.score.0 - next_best.score.0, ends),
        color_name(ends.viewer),
        columns(&table)
    )
}

pub fn first_move(before: &Position, line: &Line) -> String {
    line.pv.first().map_or_else(String::new, |&mv| before.san(mv))
}

/// A row for each line: its label, its score for the side to move, and its moves.
pub fn listing<const N: usize>(before: &Position, lines: [(&String, &Line); N]) -> String {
    let score = |score: Score| match score.mate_in() {
        Some(moves) if moves > 0 => format!("mate in {moves}"),
        Some(moves) => format!("mated in {}", -moves),
        None => format!("{:+}", score.0),
    };
    columns(&lines.map(|(label, line)| [format!("  {label}"), score(line.score), before.san_line(&line.pv)]))
}

/// Where either line ends in mate, no term has a say.
fn mate_reason(scores: [Score; 2], [name, next_name]: [&String; 2]) -> Option<String> {
    Some(match scores.map(|score| score.mate_in().map(i32::is_positive)) {
        [None, None] => return None,
        _ if scores[0] == scores[1] => "Both end in mate, and as soon.".to_owned(),
        [Some(true), Some(true)] => format!("{name} mates sooner."),
        [Some(true), _] => format!("{name} forces mate."),
        [Some(false), _] => format!("Every move is mated, and {name} holds out longest."),
        [None, Some(_)] => format!("{next_name} allows mate."),
    })
}

fn summary(name: &str, margin: i32, ends: &Comparison) -> String {
    // Whose move it is at a line's end depends on the line's length, and is no reason.
    let mut changes = ends.changes();
    changes.retain(|change| change.subject() != Subject::Term(Term::Tempo));
    let biggest = |sign: f64, count: usize| {
        let felt = changes.iter().filter(|change| sign * change.score() >= 1.0).take(count);
        let words = |change: &Change| format!("{} ({:+.0})", change.subject().title(), change.score());
        felt.map(words).collect::<Vec<_>>().join(", ")
    };
    let mut sentences = vec![match margin {
        ..=0 => format!("The search found nothing between them, and kept {name}."),
        _ => format!("{name} scores {margin} more."),
    }];
    for (verb, terms) in [("gains", biggest(1.0, 3)), ("loses", biggest(-1.0, 2))] {
        sentences.extend((!terms.is_empty()).then(|| format!("It {verb} most on: {terms}.")));
    }
    sentences.join("\n")
}
