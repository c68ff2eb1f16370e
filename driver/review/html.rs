//! Reviews as one self-contained HTML page, without scripts. It is valid after every game, since HTML's final
//! closing tags are optional.

use lucena::support::markup::{self, escape, table};
use lucena::{Color, Move, Position, Square, board_svg, svg_pieces};

use super::habits::{HabitExample, PlayerSummary};
use super::ideas::EnteredIdea;
use super::report::GameReport;
use super::types::ReviewedMove;

/// The size of the plot.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 170.0;
/// The space below the plot, for move numbers.
const AXIS_HEIGHT: f64 = 20.0;
const MAX_TICKS: usize = 12;

pub fn head() -> String {
    let head = markup::head("Review", include_str!("page.css"));
    format!("{head}<svg class=\"pieces\" aria-hidden=\"true\">{}</svg>\n", svg_pieces())
}

pub fn game(report: &GameReport) -> String {
    let moments = report.key_moments();
    let article = |reviewed: &ReviewedMove, attributes: &str, html: String| {
        let anchor = anchor(report.number, reviewed.analysis.ply);
        format!("<article id=\"{anchor}\"{attributes}>{html}</article>\n")
    };
    let key_moment = |reviewed: &ReviewedMove| {
        let board = diagram(reviewed.position, reviewed.played, reviewed.best(), &reviewed.notation());
        article(reviewed, " class=\"key\"", format!("{board}<div>{}</div>", explanation(reviewed)))
    };
    let others: String = report.other_errors().iter().map(|it| article(it, "", explanation(it))).collect();
    [
        format!("<section>\n{}", element("h2", &report.title())),
        format!("<div class=\"faint\">{}</div>\n", paragraphs(&report.details())),
        plot(report),
        table(&report.counts()),
        report.ideas().map(|(heading, entered)| idea(&heading, entered)).collect(),
        if moments.is_empty() { element("p", &report.no_mistakes_text()) } else { String::new() },
        moments.iter().map(key_moment).collect(),
        collapsible("The other errors", &others),
        collapsible("The game", &game_text(report)),
        "</section>\n".into(),
    ]
    .concat()
}

/// It is written last, and the style sheet shows it first.
pub fn summary(summary: &PlayerSummary) -> String {
    let [title, sentences @ ..] = summary.overview();
    let example = |example: &HabitExample| {
        let (location, anchor) = (example.location(), anchor(example.game, example.ply));
        let board = diagram(&example.position, example.played, example.best, &location);
        let caption = format!("<a href=\"#{anchor}\">{}</a> {}", escape(&location), escape(&example.comment));
        format!("<figure>{board}<figcaption>{caption}</figcaption></figure>\n")
    };
    let examples = summary.recurring.iter().map(|habit| {
        let figures: String = habit.examples.iter().map(example).collect();
        collapsible(&habit.title, &format!("<div class=\"examples\">{figures}</div>"))
    });
    [
        format!("<section class=\"summary\">\n{}{}", element("h2", &title), paragraphs(&sentences)),
        summary.tables().map(|rows| table(&rows)).collect(),
        if summary.recurring.is_empty() { String::new() } else { element("h3", "Examples") },
        examples.collect(),
        "</section>\n".into(),
    ]
    .concat()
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

fn anchor(game: u64, ply: usize) -> String {
    format!("game{game}-ply{ply}")
}

/// The judgement as a class of the style sheet.
fn class(reviewed: &ReviewedMove) -> Option<String> {
    reviewed.analysis.judgement.map(|judgement| judgement.to_string().to_lowercase())
}

fn explanation(reviewed: &ReviewedMove) -> String {
    let line = |(label, moves): (&str, String)| {
        format!("<p><b class=\"{}\">{label}:</b> {moves}</p>", label.to_lowercase())
    };
    format!(
        "<h3><span class=\"{}\">{}</span> <small class=\"faint\">{}</small></h3>{}{}",
        class(reviewed).unwrap_or_default(),
        reviewed.notation(),
        reviewed.headline(),
        element("p", reviewed.analysis.main_reason()),
        reviewed.lines().map(line).concat()
    )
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
fn game_text(report: &GameReport) -> String {
    let word = |reviewed: ReviewedMove| {
        let (ply, is_shown) = (reviewed.analysis.ply, report.sides.contains(&reviewed.mover()));
        let (anchor, notation) = (anchor(report.number, ply), reviewed.notation());
        let name = match class(&reviewed) {
            Some(class) if is_shown => format!("<a class=\"{class}\" href=\"#{anchor}\">{notation}</a>"),
            _ if reviewed.mover() == Color::White || ply == 1 => notation,
            _ => reviewed.analysis.san.clone() + reviewed.analysis.judgement.map_or("", |it| it.mark()),
        };
        format!("{name} {}", comment(report.pgn.comment(ply - 1)))
    };
    let moves: String = report.all_moves().map(word).collect();
    format!("<p>{}{moves}</p>", comment(&report.pgn.introduction))
}

fn comment(text: &str) -> String {
    let words = super::annotate::without_command(text, "[%");
    if words.is_empty() { words } else { element("i", &words) }
}

/// White's winning chances after each move, with a dot on each error.
fn plot(report: &GameReport) -> String {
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
        Some(format!(
            "<a href=\"#{}\"><circle class=\"{}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{}\">{}</circle></a>",
            anchor(report.number, reviewed.analysis.ply),
            class(&reviewed)?,
            x(&reviewed),
            y(&reviewed),
            if reviewed.analysis.is_serious() { 6 } else { 4 },
            element("title", &format!("{} {}", reviewed.notation(), reviewed.analysis.comment)),
        ))
    };
    format!(
        "<figure><svg class=\"plot\" viewBox=\"0 0 {WIDTH} {}\" role=\"group\" aria-label=\"Winning chances\">\
         <rect width=\"{WIDTH}\" height=\"{HEIGHT}\"/><polygon points=\"0,{HEIGHT} {outline}{WIDTH},{HEIGHT}\"/>\
         <path d=\"M0 {}H{WIDTH}\"/>{}{}</svg>\n<figcaption class=\"faint\">Winning chances by move: the more white, \
         the better for White. Dots mark <span class=\"inaccuracy\">inaccuracies</span>, <span class=\"mistake\">\
         mistakes</span> and <span class=\"blunder\">blunders</span>.</figcaption></figure>\n",
        HEIGHT + AXIS_HEIGHT,
        HEIGHT / 2.0,
        report.all_moves().filter(has_tick).map(tick).collect::<String>(),
        report.shown_moves().filter_map(dot).collect::<String>(),
    )
}

/// The position from the mover's side, with arrows for the move played and the better one.
fn diagram(position: &Position, played: Move, better: Option<Move>, title: &str) -> String {
    let viewer = position.side_to_move();
    let centre = |square: Square| {
        let seen = if viewer == Color::White { square.flip_rank() } else { square.flip_file() };
        [seen.file() as u8, seen.rank() as u8].map(|index| 100.0 * f64::from(index) + 50.0)
    };
    let arrow = |mv: Move, class: &str| {
        let ([x, y], [to_x, to_y]) = (centre(mv.from), centre(position.landing_square(mv)));
        let (shaft, angle) = ((to_x - x).hypot(to_y - y) - 60.0, (to_y - y).atan2(to_x - x).to_degrees());
        format!(
            "<path class=\"arrow {class}\" transform=\"translate({x} {y}) rotate({angle:.1})\" \
             d=\"M15 -9h{shaft:.0}v-17l45 26l-45 26v-17H15z\"/>"
        )
    };
    let arrows = arrow(played, "worse") + &better.map(|mv| arrow(mv, "better")).unwrap_or_default();
    // The page defines the pieces once, for all its boards.
    board_svg(position, None, viewer, title)
        .replace(&svg_pieces(), "")
        .replace("</svg>", &(arrows + "</svg>"))
}
