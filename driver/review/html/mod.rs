//! Reviews as one self-contained HTML page. It is valid after every game, since its script comes first and HTML's final
//! closing tags are optional.

mod answers;
mod diagram;
mod game;
mod moves;
mod plot;
mod summary;

use lucena::Color;
use lucena::support::markup::{self, escape};

use super::types::ReviewedMove;
pub use game::game;
pub use summary::summary;

/// Each after those that it imports. They are joined into one, so their top-level names must differ.
const MODULES: [&str; 8] = [
    include_str!("../../web/page/dom.js"),
    include_str!("../../web/page/board/geometry.js"),
    include_str!("../../web/page/board/arrow-shapes.js"),
    include_str!("moves.js"),
    include_str!("board.js"),
    include_str!("exercise.js"),
    include_str!("viewer.js"),
    include_str!("main.js"),
];

pub fn head() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    format!(
        "{}<script type=\"module\">\n{}\n</script>\n{}",
        markup::head("Review", concat!(include_str!("page.css"), include_str!("viewer.css"))),
        lines.collect::<Vec<_>>().join("\n"),
        diagram::definitions()
    )
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escape(text))
}

fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| element("p", line)).collect()
}

fn collapsible(title: &str, html: &str) -> String {
    let summary = element("summary", title);
    if html.is_empty() { String::new() } else { format!("<details>{summary}{html}</details>\n") }
}

/// Folded until the reader asks for it, with or without the script.
fn answer(html: &str) -> String {
    format!("<details class=\"answer\"><summary>The answer</summary>{html}</details>")
}

fn anchor(game: u64, ply: usize) -> String {
    format!("game{game}-ply{ply}")
}

/// The judgement, or praise, as a class of the style sheet.
fn class(reviewed: &ReviewedMove) -> Option<String> {
    let praise = reviewed.analysis.praise.map(|_| "praise".into());
    reviewed.analysis.judgement.map(|judgement| judgement.to_string().to_lowercase()).or(praise)
}

fn side_name(color: Color) -> String {
    lucena::color_name(color).to_lowercase()
}
