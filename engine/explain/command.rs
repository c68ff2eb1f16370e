//! `lucena explain`.

use std::path::PathBuf;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, color_name, out, outln};

use super::breakdown::Subject;
use super::comparison::Comparison;
use super::ideas::Ideas;
use super::layout::Detail;
use super::reasons::{lines_json, listing};
use super::{Explainer, Topic, View};
use crate::analysis::parse_moves;
use crate::options::{LimitArgs, PositionArgs};
use crate::search::PvLine;
use crate::weights::{Stage, Theme, Weights};

/// Say what is threatened, who stands better and why, what a move changes, why it is best, or where two weights files disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena explain --after '1. e4 e6 2. d4 d5 3. Nc3 Bb4 4. a3 Bxc3+ 5. bxc3'
  lucena explain --after '1. e4 c5 2. Nf3 d6' center_control
  lucena explain Nf3
  lucena explain --after '1. e4 e5' --why --depth 10
  lucena explain --after e4 --weights default --weights classic")]
pub struct Args {
    /// Show what this move, or this series of moves, changes; or name a theme or a term to open it
    moves: Vec<String>,
    /// Show what this one move changes
    #[arg(long = "move", value_name = "MOVE", conflicts_with = "moves")]
    mv: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Reach the position by these moves
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// A weights file or a shipped name; give it twice to compare two
    #[arg(long, value_name = "FILE", default_value = "default")]
    weights: Vec<PathBuf>,
    /// Add the structures, endings and patterns of this file to the shipped ideas
    #[arg(long, value_name = "FILE")]
    ideas: Option<PathBuf>,
    /// The earliest stage whose weights are used: opening, middle or end
    #[arg(long, default_value_t)]
    stage: Stage,
    /// Show the terms of one theme, such as king_safety
    #[arg(long, value_parser = Theme::from_key, conflicts_with_all = ["json", "why", "term", "all"])]
    theme: Option<Theme>,
    /// Show the entries of the weights file behind one term, given by its key or its title
    #[arg(long, conflicts_with_all = ["moves", "mv", "json", "why"])]
    term: Option<String>,
    /// Search, and tell why the best move beats the next best, or the move that is given
    #[arg(long)]
    why: bool,
    /// Do not search: give the evaluation of the board as it stands
    #[arg(long = "static", conflicts_with_all = ["why", "depth", "nodes", "movetime"])]
    no_search: bool,
    #[command(flatten)]
    limit: LimitArgs,
    /// Show every term, with its key and all its squares
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let start = args.position.position()?;
    let game = Game::of(&start, &parse_moves(&start, args.after.as_deref().unwrap_or_default())?);
    if args.weights.len() > 2 {
        return Err(Error::input("--weights may be given twice at most"));
    }
    let weights = args.weights.iter().map(|path| Weights::load(path)).collect::<Result<Vec<_>>>()?;
    let words = args.mv.clone().unwrap_or_else(|| args.moves.join(" "));
    let ideas = Ideas::load(args.ideas.as_deref())?;
    if let Some(name) = &args.term {
        return show_term(name, &game, &weights, args.stage);
    }
    match &weights[..] {
        [_, _] if args.why => Err(Error::input("--why takes one weights file")),
        [first, second] => {
            let game = game.clone().followed_by(&parse_moves(game.position(), &words)?);
            args.compare_files(
                [first, second].map(|weights| Explainer::new(&game, weights, args.stage, &ideas)),
            )
        }
        _ if args.why => args.print_why(
            &Explainer::new(&game, &weights[0], args.stage, &ideas),
            &parse_moves(game.position(), &words)?,
        ),
        _ => args.print(&Explainer::new(&game, &weights[0], args.stage, &ideas), &words),
    }
}

/// Shows the term under each set of weights that has it. A theme's name shows the theme, unless a term has it
/// too.
fn show_term(name: &str, game: &Game, weights: &[Weights], earliest: Stage) -> Result<()> {
    let show = |weights: &Weights| {
        let theme = |unknown| Theme::from_key(name).map_err(|_| Error::input(unknown));
        let topic = match Subject::find(name, weights) {
            Ok(subject) => Topic::Term(subject),
            Err(unknown) => Topic::Position(View::Theme(theme(unknown)?)),
        };
        Ok(Explainer::new(game, weights, earliest, Ideas::shipped()).render(&topic, View::All))
    };
    let mut texts: Vec<Result<String>> = weights.iter().map(show).collect();
    if texts.iter().any(Result::is_ok) {
        texts.retain(Result::is_ok);
    }
    out!("{}", texts.into_iter().collect::<Result<Vec<_>>>()?.join("\n"))
}

impl Args {
    fn print(&self, explainer: &Explainer, words: &str) -> Result<()> {
        let (position, evaluator) = (explainer.game.position(), &explainer.evaluator);
        let view = self.theme.map_or(if self.all { View::All } else { View::Themes }, View::Theme);
        let assessment = || if self.no_search { None } else { Some(explainer.assess(self.limit.limits())) };
        match (Topic::parse(words, position, explainer.weights)?, self.json) {
            (Topic::Position(View::Themes), false) if view == View::Themes => {
                out!("{}", explainer.overview(assessment().as_ref()))
            }
            (Topic::Position(_) | Topic::Term(_) | Topic::Ideas, true) => {
                outln!("{}", explainer.position_json(assessment().as_ref()))
            }
            _ if self.limit.limits().is_some() => Err(Error::input(
                "moves, themes, terms and ideas are shown without a search; leave out the limit, or add --why",
            )),
            (Topic::Moves(moves), true) => {
                outln!("{}", Comparison::of_moves(position, &moves, evaluator).json())
            }
            (Topic::Position(View::Themes), false) => out!("{}", explainer.position(view)),
            (topic, false) => out!("{}", explainer.render(&topic, view)),
        }
    }

    fn compare_files(&self, explainers: [Explainer; 2]) -> Result<()> {
        let position = explainers[0].game.position();
        let comparison = Comparison {
            labels: [0, 1].map(|index| self.weights[index].display().to_string()),
            breakdowns: explainers.each_ref().map(|explainer| explainer.evaluator.evaluate(position)),
            viewer: Color::White,
        };
        let preferred = explainers
            .each_ref()
            .map(|it| if self.no_search { None } else { it.preferred_line(self.limit.limits()) });
        if self.json {
            return outln!("{}", lines_json(&comparison, position, preferred.each_ref().map(Option::as_ref)));
        }
        let table = comparison.table(self.theme, if self.all { Detail::All } else { Detail::Brief });
        out!("Where the weights disagree, in centipawns from White's side.\n\n{table}")?;
        let ([Some(first), Some(second)], [first_name, second_name]) = (&preferred, &comparison.labels)
        else {
            return Ok(());
        };
        let verdict = match [first, second].map(|line: &PvLine| position.san(line.pv[0])) {
            [first, second] if first == second => format!("Both prefer {first}."),
            [first, second] => format!("{first_name} prefers {first}, and {second_name} prefers {second}."),
        };
        let listing = listing(position, [(first_name, first), (second_name, second)]);
        out!("\n{verdict} Their lines, scored for {}:\n\n{listing}", color_name(position.side_to_move()))
    }

    fn print_why(&self, explainer: &Explainer, alternative: &[Move]) -> Result<()> {
        if alternative.len() > 1 {
            return Err(Error::input("--why takes one move at most; --after plays moves first"));
        }
        let why = explainer.search(alternative.first().copied(), self.limit.limits())?;
        match (self.json, self.all) {
            (true, _) => outln!("{}", why.json(&explainer.evaluator)),
            (false, true) => out!("{}\n{}", why.text(), why.ledger(&explainer.evaluator)),
            (false, false) => out!("{}", why.text()),
        }
    }
}
