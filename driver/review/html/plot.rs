//! The plot of a game's winning chances.

use lucena::Color;

use super::{anchor, class, element};
use crate::review::report::GameReport;
use crate::review::types::ReviewedMove;

/// The size of the plot.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 170.0;
/// The space below the plot, for move numbers.
const AXIS_HEIGHT: f64 = 20.0;
const MAX_TICKS: usize = 12;

/// White's winning chances after each move, with a dot on each error and each praised move.
pub fn plot(report: &GameReport) -> String {
    let plies = report.review.moves.len();
    if plies < 2 {
        return String::new();
    }
    let x = |reviewed: &ReviewedMove| WIDTH * (reviewed.analysis.ply - 1) as f64 / (plies - 1) as f64;
    let y = |reviewed: &ReviewedMove| HEIGHT * (0.5 - 0.47 * reviewed.analysis.chances);
    let outline: String = report.all_moves().map(|it| format!("{:.1},{:.1} ", x(&it), y(&it))).collect();
    let step = 5 * plies.div_ceil(10 * MAX_TICKS) as u32;
    let number = |reviewed: &ReviewedMove| reviewed.position.fullmove_number();
    let has_tick = |it: &ReviewedMove| it.mover() == Color::White && number(it).is_multiple_of(step);
    let tick =
        |it| format!("<text x=\"{:.1}\" y=\"{}\">{}</text>", x(&it), HEIGHT + AXIS_HEIGHT - 4.0, number(&it));
    let dot = |reviewed: ReviewedMove| {
        let remark = reviewed.analysis.praise.map_or_else(|| reviewed.headline(), |it| it.sentence().into());
        Some(format!(
            "<a href=\"#{}\"><circle class=\"{}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{}\">{}</circle></a>",
            anchor(report.number, reviewed.analysis.ply),
            class(&reviewed)?,
            x(&reviewed),
            y(&reviewed),
            if reviewed.analysis.is_serious() { 6 } else { 4 },
            element("title", &format!("{} {remark}", reviewed.notation())),
        ))
    };
    format!(
        "<figure><svg class=\"plot\" viewBox=\"0 0 {WIDTH} {}\" role=\"group\" aria-label=\"Winning chances\">\
         <rect width=\"{WIDTH}\" height=\"{HEIGHT}\"/><polygon points=\"0,{HEIGHT} {outline}{WIDTH},{HEIGHT}\"/>\
         <path d=\"M0 {}H{WIDTH}\"/>{}{}</svg>\n<figcaption class=\"faint\">Winning chances by move: the more white, \
         the better for White. Dots mark <span class=\"inaccuracy\">inaccuracies</span>, <span class=\"mistake\">\
         mistakes</span>, <span class=\"blunder\">blunders</span> and <span class=\"praise\">praised moves</span>.\
         </figcaption></figure>\n",
        HEIGHT + AXIS_HEIGHT,
        HEIGHT / 2.0,
        report.all_moves().filter(has_tick).map(tick).collect::<String>(),
        report.shown_moves().filter_map(dot).collect::<String>(),
    )
}
