//! `--coach`: asks a person whether they are sure, before a move that the review would call a blunder.

use lucena::support::{Error, Result, one_line, wrap};
use lucena::{Game, Move, Position};

use super::command::{self, HumanCommand, Input};
use super::console::Console;
use super::view::SCREEN_WIDTH;
use crate::analysis::{Analyst, Calibration, SearchBudget};
use crate::expect::signals;
use crate::review::{
    BORDERLINE_LOSS, DOUBTFUL_LOSS, Judgement, MoveAnalysis, ReviewedMove, Reviewer, score_text,
};

/// As in the review, a move is searched further only while it seems to lose this much in winning chances. So most moves
/// wait very little.
const QUICK_PASSES: [(SearchBudget, f64); 2] =
    [(SearchBudget::Sixteenth, DOUBTFUL_LOSS), (SearchBudget::Quarter, BORDERLINE_LOSS.start)];

const ANSWERS: &str = "Type `y` to play it, `n` to take it back, `why` for the reason, or another move.";

pub struct Coach {
    /// `None` after a failure, until the next move starts it again.
    lucena: Option<Analyst>,
}

pub enum Decision {
    Play,
    /// The move is taken back, and this is what the person wants in its place.
    Instead(HumanCommand),
}

impl Coach {
    pub fn start() -> Result<Self> {
        Ok(Self { lucena: Some(Analyst::lucena()?) })
    }

    /// Lets `mv` pass in silence, unless it is a blunder.
    pub fn check(&mut self, game: &Game, mv: Move, console: &mut Console) -> Result<Decision> {
        console.stop_clock();
        match self.blunder(game, mv) {
            Ok(Some(analysis)) => ask(game.position(), mv, &analysis, console),
            Ok(None) => Ok(Decision::Play),
            // A coach that fails must not cost the game.
            Err(error @ (Error::Run(_) | Error::Input { .. })) => {
                signals::check()?;
                self.lucena = None;
                console.quote(&format!("The coach could not check this move: {error}"));
                Ok(Decision::Play)
            }
            Err(other) => Err(other),
        }
    }

    fn blunder(&mut self, game: &Game, mv: Move) -> Result<Option<MoveAnalysis>> {
        let lucena = match &mut self.lucena {
            Some(lucena) => lucena,
            None => self.lucena.insert(Analyst::lucena()?),
        };
        for (budget, doubtful_loss) in QUICK_PASSES {
            let after = -lucena.best_line(&game.clone().followed_by(&[mv]), budget)?.score;
            let before = lucena.best_line(game, budget)?.score;
            if Calibration::LUCENA.chances(before) - Calibration::LUCENA.chances(after) < doubtful_loss {
                return Ok(None);
            }
        }
        let analysis = Reviewer::new(lucena).try_move(game, mv)?;
        Ok(if analysis.judgement == Some(Judgement::Blunder) { Some(analysis) } else { None })
    }
}

fn ask(position: &Position, mv: Move, analysis: &MoveAnalysis, console: &mut Console) -> Result<Decision> {
    let name = position.san_line(&[mv]);
    let question = format!("Are you sure you want to play {name}? [y/N/why] ");
    let instead = loop {
        let Some(answer) = console.ask_line(&question, position)? else { break HumanCommand::Quit };
        match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Decision::Play),
            "" | "n" | "no" | "undo" => break HumanCommand::Nothing,
            "w" | "why" => console.say(why(ReviewedMove { analysis, position, played: mv })),
            _ => match command::parse(&answer, position) {
                Ok(Input::Command(HumanCommand::Move(again))) if again == mv => return Ok(Decision::Play),
                Ok(Input::Command(command)) => break command,
                _ => console.say(ANSWERS),
            },
        }
    };
    console.say(format_args!("{name} is not played."));
    Ok(Decision::Instead(instead))
}

/// The review's main reason, and the line and scores that its judgement rests on.
fn why(blunder: ReviewedMove) -> String {
    let ReviewedMove { analysis, position, .. } = blunder;
    let line = position.san_line(&blunder.parse_line(&analysis.refutation));
    let [best, played] = [analysis.best_score, analysis.score].map(score_text);
    let sentences = [
        one_line(analysis.main_reason()),
        format!("Lucena expects {line}."),
        format!("The score, from White's side, goes from {best} to {played}."),
    ];
    sentences.map(|sentence| wrap(&sentence, SCREEN_WIDTH)).concat().join("\n")
}
