//! The samples of one game: its quiet positions, the sidelines that searches visit from them, and their scores.

use lucena::support::Result;
use lucena::{Color, Game, GameResult, Move, Position};

use super::teacher::Teacher;
use crate::analysis;
use crate::search::{Limits, Searcher};

/// A game's first moves come from a book, and say little about its result.
pub const OPENING_PLIES: usize = 8;

pub struct Sample {
    pub position: Position,
    /// In centipawns from White's side.
    pub score: Option<i32>,
    /// A search only visited it, so the game's result says nothing about it.
    pub is_sideline: bool,
}

pub struct SampledGame {
    pub samples: Vec<Sample>,
    pub result: GameResult,
}

/// Whether the static evaluation is meaningful in a position whose best move is `best`.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && position.captured_by(best).is_none() && best.promotion.is_none()
}

/// Searches the game's last position, and adds it and its sidelines to `samples` if they are quiet. Returns the best
/// move, with its score from White's side.
pub fn search(
    searcher: &mut Searcher,
    limits: &Limits,
    game: &Game,
    played: Option<Move>,
    samples: &mut Vec<Sample>,
) -> Option<(Move, i32)> {
    let (position, report) = (game.position(), searcher.search(game, limits));
    let best = report.best_move()?;
    let score = if position.side_to_move() == Color::White { report.score() } else { -report.score() };
    if is_quiet(position, played.unwrap_or(best)) && score.mate_in().is_none() {
        samples.push(Sample { position: position.clone(), score: Some(score.0), is_sideline: false });
    }
    let visited = searcher.take_sidelines().into_iter();
    let sidelines = visited.map(|board| Position::from_board(board, position.is_chess960()));
    let sample = |position| Sample { position, score: None, is_sideline: true };
    samples.extend(sidelines.filter(analysis::is_quiet).map(sample));
    Some((best, score.0))
}

/// The samples of a game that others played. With no `limits` nothing is searched, so none has a score.
pub fn replay(searcher: &mut Searcher, limits: Option<&Limits>, played: &Game) -> Vec<Sample> {
    let (mut game, mut samples) = (Game::new(played.start().clone()), Vec::new());
    searcher.clear();
    for (ply, &mv) in played.moves().iter().enumerate() {
        match limits {
            _ if ply < OPENING_PLIES => {}
            Some(limits) => _ = search(searcher, limits, &game, Some(mv), &mut samples),
            None if is_quiet(game.position(), mv) => {
                samples.push(Sample { position: game.position().clone(), score: None, is_sideline: false });
            }
            None => {}
        }
        game.play(mv);
    }
    samples
}

/// Gives each sample the teacher's score, and leaves out those that have none.
pub fn teach(teacher: &mut Teacher, samples: Vec<Sample>) -> Result<Vec<Sample>> {
    teacher.new_game(samples.iter().any(|sample| sample.position.is_chess960()))?;
    let mut taught = Vec::new();
    for sample in samples.into_iter().filter(|sample| sample.position.has_legal_move()) {
        if let Some(score) = teacher.score(&sample.position)? {
            taught.push(Sample { score: Some(score), ..sample });
        }
    }
    Ok(taught)
}
