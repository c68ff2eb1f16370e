//! One game's section of the page. It reads as it is, and the script turns its `viewer` into a board to step through.

use lucena::Color;
use lucena::support::markup::table;

use super::answers::Answers;
use super::diagram::diagram;
use super::plot::plot;
use super::{anchor, answer, class, collapsible, element, moves, paragraphs, side_name};
use crate::review::earlier::without_command;
use crate::review::ideas::EnteredIdea;
use crate::review::report::GameReport;
use crate::review::types::ReviewedMove;

pub fn game(report: &GameReport) -> String {
    let (moments, answers) = (report.key_moments(), Answers::of(report));
    let article = |reviewed: &ReviewedMove, is_key: bool| error(report, reviewed, &answers, is_key);
    let others: String = report.other_errors().iter().map(|it| article(it, false)).collect();
    let bottom = side_name(if report.sides == [Color::Black] { Color::Black } else { Color::White });
    let (number, fen) = (report.number, report.pgn.game.start().fen());
    [
        format!("<section id=\"game{number}\" data-fen=\"{fen}\" data-bottom=\"{bottom}\">\n"),
        format!("<header>{}", element("h2", &report.title())),
        format!("<div class=\"faint\">{}</div></header>\n", paragraphs(&report.details())),
        plot(report),
        table(&report.counts()),
        report.ideas().map(|(heading, entered)| idea(&heading, entered)).collect(),
        "<div class=\"viewer\"><div class=\"notes\">".into(),
        if moments.is_empty() { element("p", &report.no_mistakes_text()) } else { String::new() },
        moments.iter().map(|it| article(it, true)).collect(),
        collapsible("The other errors", &others),
        report.praised_moves().map(|it| praise(report, &it, &answers)).collect(),
        format!("</div>{}</div></section>\n", collapsible("The game", &game_text(report, &answers))),
    ]
    .concat()
}

/// What is wrong with a move. Whatever would give an answer away is kept with the better line.
fn error(report: &GameReport, reviewed: &ReviewedMove, answers: &Answers, is_key: bool) -> String {
    let ReviewedMove { analysis, position, played } = *reviewed;
    let (ply, punishment) = (analysis.ply, answers.punishment(reviewed));
    let is_safe = |text: &str| answers.is_safe(text, ply);
    let (mut shown, mut hidden) = (String::new(), String::new());
    let is_miss = analysis.reasons.first().is_some_and(|reason| reason.missed);
    let reason = analysis.main_reason();
    *(if is_safe(reason) && !is_miss { &mut shown } else { &mut hidden }) += &element("p", reason);
    hidden += &line(reviewed, "Better", &analysis.line);
    let refutation = position.san_line(&reviewed.parse_line(&analysis.refutation));
    *(if is_safe(&refutation) { &mut shown } else { &mut hidden }) +=
        &line(reviewed, "Worse", &analysis.refutation);
    shown.extend(report.avoidable_text(reviewed).map(|text| element("p", &text)));
    if answers.is_asked_at(ply + 1) {
        shown += "<p class=\"faint\">The next move is an error too, so the engine's reply is kept with the answer.</p>";
    }
    let notation = reviewed.notation();
    let (key, board) = match is_key {
        true => {
            (" class=\"key\"", diagram(position, &notation, (played, "played"), punishment, reviewed.best()))
        }
        false => ("", String::new()),
    };
    format!(
        "<article id=\"{}\"{key} data-tries=\"{}\" data-reply=\"{}\">{board}<div><h3><span class=\"{}\">{notation}</span> \
         <small class=\"faint\">{}</small></h3>{shown}{}</div></article>\n",
        anchor(report.number, ply),
        moves::tries(position, played, reviewed.best().unwrap_or(played)),
        punishment.map(|mv| moves::encode(&position.after(played), mv)).unwrap_or_default(),
        class(reviewed).unwrap_or_default(),
        reviewed.headline(),
        answer(&hidden),
    )
}

fn praise(report: &GameReport, reviewed: &ReviewedMove, answers: &Answers) -> String {
    let ReviewedMove { analysis, position, played } = *reviewed;
    let (notation, steps) = (reviewed.notation(), line(reviewed, "Line", &analysis.line));
    let is_safe = answers.is_safe(&position.san_line(&reviewed.parse_line(&analysis.line)), analysis.ply);
    format!(
        "<article id=\"{}\" class=\"key\">{}<div><h3><span class=\"praise\">{notation}</span></h3>{}{}</div></article>\n",
        anchor(report.number, analysis.ply),
        diagram(position, &notation, (played, "praise"), None, None),
        element("p", &analysis.comment),
        if is_safe { steps } else { format!("<details><summary>How it goes on</summary>{steps}</details>") },
    )
}

fn line(reviewed: &ReviewedMove, label: &str, line: &[String]) -> String {
    let (kind, steps) = (label.to_lowercase(), moves::line(reviewed.position, &reviewed.parse_line(line)));
    format!("<p class=\"steps\" data-kind=\"{kind}\"><b class=\"{kind}\">{label}:</b> {steps}</p>")
}

fn idea(heading: &str, entered: &EnteredIdea) -> String {
    format!(
        "<article class=\"idea\">{}{}<div class=\"faint\">{}</div></article>\n",
        element("h3", heading),
        element("p", &entered.idea.text),
        paragraphs(&entered.advice().collect::<Vec<_>>())
    )
}

/// The moves, with the players' own comments. A marked move links to its explanation.
fn game_text(report: &GameReport, answers: &Answers) -> String {
    let word = |reviewed: ReviewedMove| {
        let ReviewedMove { analysis, position, played } = reviewed;
        let (ply, code) = (analysis.ply, moves::encode(position, played));
        let name = match class(&reviewed) {
            Some(class) if report.sides.contains(&reviewed.mover()) => {
                let (anchor, notation) = (anchor(report.number, ply), reviewed.notation());
                format!("<a class=\"{class}\" href=\"#{anchor}\" data-move=\"{code}\">{notation}</a>")
            }
            _ => {
                let mark = analysis.mark();
                format!(
                    "<span data-move=\"{code}\">{}{mark}</span>",
                    moves::numbered(position, played, ply == 1)
                )
            }
        };
        format!("{name} {}", comment(report.pgn.comment(ply - 1), ply, answers))
    };
    let moves: String = report.all_moves().map(word).collect();
    if moves.is_empty() && report.pgn.introduction.is_empty() {
        return moves;
    }
    format!("<div class=\"moves\">{}{moves}</div>", comment(&report.pgn.introduction, 0, answers))
}

/// A comment on an error is folded, since it often names the better move: Lichess's do.
fn comment(text: &str, ply: usize, answers: &Answers) -> String {
    let words = without_command(text, "[%");
    if words.is_empty() {
        words
    } else if answers.is_asked_at(ply) || answers.are_named_in(&words, ply) {
        collapsible("comment", &element("i", &words))
    } else {
        element("i", &words)
    }
}
