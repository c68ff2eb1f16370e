//! Reviews as one page that needs no script and no other file. It is whole after every game, since HTML needs
//! no closing tags at its end.

use lucena::support::markup::{self, escape, table};
use lucena::{Color, Move, Position, Square, board_svg, svg_pieces};

use super::habits::{Example, Summary};
use super::report::Report;
use super::verdict::Moment;

/// Of the plot.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 170.0;
/// Below it, for the moves' numbers.
const FOOT: f64 = 20.0;
const MOST_TICKS: usize = 12;

pub fn head() -> String {
    let head = markup::head("Review", include_str!("page.css"));
    format!("{head}<svg class=\"men\" aria-hidden=\"true\">{}</svg>\n", svg_pieces())
}

pub fn game(report: &Report) -> String {
    let moments = report.key_moments();
    let key_moment = |moment: &Moment| {
        let board = diagram(moment.position, moment.played, moment.best(), &moment.name());
        let anchor = anchor(report.number, moment.verdict.ply);
        format!(
            "<article id=\"{anchor}\" class=\"key\">{board}<div>{}</div></article>\n",
            explanation(moment)
        )
    };
    let other = |moment: &Moment| {
        format!(
            "<article id=\"{}\">{}</article>\n",
            anchor(report.number, moment.verdict.ply),
            explanation(moment)
        )
    };
    let others: String = report.other_errors().iter().map(other).collect();
    [
        format!("<section>\n{}", element("h2", &report.title())),
        format!("<div class=\"faint\">{}</div>\n", paragraphs(&report.details())),
        plot(report),
        table(&report.counts()),
        if moments.is_empty() { element("p", &report.all_clear()) } else { String::new() },
        moments.iter().map(key_moment).collect(),
        folded("The other errors", &others),
        folded("The game", &game_text(report)),
        "</section>\n".into(),
    ]
    .concat()
}

/// It is written last, and the style sheet shows it first.
pub fn summary(summary: &Summary) -> String {
    let [title, sentences @ ..] = summary.overview();
    let example = |example: &Example| {
        let (place, anchor) = (example.place(), anchor(example.game, example.ply));
        let board = diagram(&example.position, example.played, example.best, &place);
        let caption = format!("<a href=\"#{anchor}\">{}</a> {}", escape(&place), escape(&example.comment));
        format!("<figure>{board}<figcaption>{caption}</figcaption></figure>\n")
    };
    let examples = summary.recurring.iter().map(|habit| {
        let figures: String = habit.examples.iter().map(example).collect();
        folded(&habit.title, &format!("<div class=\"examples\">{figures}</div>"))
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

fn folded(title: &str, html: &str) -> String {
    if html.is_empty() {
        String::new()
    } else {
        format!("<details>{}{html}</details>\n", element("summary", title))
    }
}

fn anchor(game: u64, ply: usize) -> String {
    format!("game{game}-ply{ply}")
}

/// The judgement as a class of the style sheet.
fn class(moment: &Moment) -> Option<String> {
    moment.verdict.judgement.map(|judgement| judgement.to_string().to_lowercase())
}

fn explanation(moment: &Moment) -> String {
    let line = |(label, moves): (&str, String)| {
        format!("<p><b class=\"{}\">{label}:</b> {moves}</p>", label.to_lowercase())
    };
    format!(
        "<h3><span class=\"{}\">{}</span> <small class=\"faint\">{}</small></h3>{}{}",
        class(moment).unwrap_or_default(),
        moment.name(),
        moment.charge(),
        element("p", moment.why()),
        moment.lines().map(line).concat()
    )
}

/// The moves, with the players' own comments. A marked move links to its explanation.
fn game_text(report: &Report) -> String {
    let word = |moment: Moment| {
        let (ply, is_shown) = (moment.verdict.ply, report.sides.contains(&moment.mover()));
        let name = match class(&moment).filter(|_| is_shown) {
            Some(class) => {
                format!("<a class=\"{class}\" href=\"#{}\">{}</a>", anchor(report.number, ply), moment.name())
            }
            None if moment.mover() == Color::White || ply == 1 => moment.name(),
            None => moment.verdict.san.clone() + moment.verdict.judgement.map_or("", |it| it.mark()),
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
fn plot(report: &Report) -> String {
    let plies = report.review.moves.len();
    if plies < 2 {
        return String::new();
    }
    let x = |moment: &Moment| WIDTH * (moment.verdict.ply - 1) as f64 / (plies - 1) as f64;
    let y = |moment: &Moment| HEIGHT * (0.5 - 0.47 * moment.verdict.chances);
    let outline: String = report.all_moves().map(|it| format!("{:.1},{:.1} ", x(&it), y(&it))).collect();
    let step = 5 * plies.div_ceil(10 * MOST_TICKS) as u32;
    let tick = |moment: Moment| {
        let number = moment.position.fullmove_number();
        let is_due = moment.mover() == Color::White && number.is_multiple_of(step);
        is_due.then(|| format!("<text x=\"{:.1}\" y=\"{}\">{number}</text>", x(&moment), HEIGHT + FOOT - 4.0))
    };
    let dot = |moment: Moment| {
        Some(format!(
            "<a href=\"#{}\"><circle class=\"{}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{}\">{}</circle></a>",
            anchor(report.number, moment.verdict.ply),
            class(&moment)?,
            x(&moment),
            y(&moment),
            if moment.verdict.is_serious() { 6 } else { 4 },
            element("title", &format!("{} {}", moment.name(), moment.verdict.comment)),
        ))
    };
    format!(
        "<figure><svg class=\"plot\" viewBox=\"0 0 {WIDTH} {}\" role=\"group\" aria-label=\"Winning chances\">\
         <rect width=\"{WIDTH}\" height=\"{HEIGHT}\"/><polygon points=\"0,{HEIGHT} {outline}{WIDTH},{HEIGHT}\"/>\
         <path d=\"M0 {}H{WIDTH}\"/>{}{}</svg>\n<figcaption class=\"faint\">Winning chances by move: the more white, \
         the better for White. Dots mark <span class=\"inaccuracy\">inaccuracies</span>, <span class=\"mistake\">\
         mistakes</span> and <span class=\"blunder\">blunders</span>.</figcaption></figure>\n",
        HEIGHT + FOOT,
        HEIGHT / 2.0,
        report.all_moves().filter_map(tick).collect::<String>(),
        report.review.moves_of(&report.pgn.game, report.sides).filter_map(dot).collect::<String>(),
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
    // The page defines the men once, for all its boards.
    board_svg(position, None, viewer, title)
        .replace(&svg_pieces(), "")
        .replace("</svg>", &(arrows + "</svg>"))
}
