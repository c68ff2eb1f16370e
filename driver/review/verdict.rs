//! The review of one game as plain values, which are also its JSON.

use std::ops::Index;

use lucena::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::Judgement;
use crate::players::Score;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    /// From 0 to 100; `None` for a side that made no move.
    pub accuracy: Sides<Option<f64>>,
    /// The ply of each side's first move after its last one from the book.
    pub left_book: Sides<Option<usize>>,
    /// One for each move of the game.
    pub moves: Vec<Verdict>,
}

/// What the engine makes of one move. Scores and chances are from White's side, and lines are in UCI notation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdict {
    /// 1 for the first move of the game.
    pub ply: usize,
    pub san: String,
    pub judgement: Option<Judgement>,
    pub best: String,
    /// The main one first.
    pub reasons: Vec<Reason>,
    /// After the best move.
    #[serde(with = "ScoreJson")]
    pub best_score: Score,
    /// After the move played.
    #[serde(with = "ScoreJson")]
    pub score: Score,
    pub chances: f64,
    /// Of the mover's chances.
    pub loss: f64,
    pub missed_win: bool,
    /// The better move and what follows. This and the rest are empty for a move with no judgement.
    pub line: Vec<String>,
    /// The move played, and how it is punished.
    pub refutation: Vec<String>,
    /// The judgement, the main reason and the better move, in sentences.
    pub comment: String,
}

/// One of the engine's reasons against a move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub kind: String,
    pub name: String,
    pub text: String,
    /// Whether the tactic was the mover's to play, and not the opponent's.
    #[serde(default)]
    pub missed: bool,
    /// What bears it out, from the position before the move.
    #[serde(default)]
    pub line: Vec<String>,
    /// Whatever else the engine says of it, such as its squares.
    #[serde(flatten)]
    pub details: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sides<T> {
    pub white: T,
    pub black: T,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Score", rename_all = "lowercase")]
enum ScoreJson {
    #[serde(rename = "cp")]
    Centipawns(i32),
    Mate(i32),
}

impl<T> Sides<T> {
    pub fn of(mut value: impl FnMut(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }
}

impl<T> Index<Color> for Sides<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        if color == Color::White { &self.white } else { &self.black }
    }
}

impl Verdict {
    /// A mistake or a blunder.
    pub fn is_serious(&self) -> bool {
        self.judgement >= Some(Judgement::Mistake)
    }
}

/// A verdict, with the position that its move was played in.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub verdict: &'a Verdict,
    pub position: &'a Position,
    pub played: Move,
}

/// How many moments are shown, beside the move that allowed mate.
const KEY_MOMENTS: usize = 3;

impl Review {
    /// The moves of some sides.
    pub fn moves_of<'a>(&'a self, game: &'a Game, sides: &'a [Color]) -> impl Iterator<Item = Moment<'a>> {
        let moves = self.moves.iter().zip(game.positions()).zip(game.moves());
        let moments = moves.map(|((verdict, position), &played)| Moment { verdict, position, played });
        moments.filter(|moment| sides.contains(&moment.mover()))
    }

    /// The few moves of some sides that decided the game, in its order: their worst, and the last one that
    /// allowed mate.
    pub fn key_moments<'a>(&'a self, game: &'a Game, sides: &'a [Color]) -> Vec<Moment<'a>> {
        let mut worst: Vec<_> = self.moves_of(game, sides).filter(|it| it.verdict.is_serious()).collect();
        worst.sort_by(|a, b| b.verdict.loss.total_cmp(&a.verdict.loss));
        // A chance that both sides overlook comes back move after move.
        let mut better_moves = std::collections::HashSet::new();
        worst.retain(|moment| better_moves.insert(&moment.verdict.best));
        worst.truncate(KEY_MOMENTS);
        worst.extend(self.moves_of(game, sides).filter(Moment::allows_mate).last());
        worst.sort_by_key(|moment| moment.verdict.ply);
        worst.dedup_by_key(|moment| moment.verdict.ply);
        worst
    }
}

impl Moment<'_> {
    pub fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    fn allows_mate(&self) -> bool {
        let Verdict { judgement, score, chances, .. } = self.verdict;
        let loses = (*chances < 0.0) == (self.mover() == Color::White);
        judgement.is_some() && matches!(score, Score::Mate(_)) && loses
    }

    /// `12... Qb3??`
    pub fn name(&self) -> String {
        self.position.san_line(&[self.played]) + self.verdict.judgement.map_or("", Judgement::mark)
    }

    pub fn best(&self) -> Option<Move> {
        self.position.parse_move(&self.verdict.best).ok()
    }

    /// One of the verdict's lines, as far as it is legal.
    pub fn moves(&self, line: &[String]) -> Vec<Move> {
        let mut position = self.position.clone();
        line.iter()
            .map_while(|text| position.parse_move(text).ok().inspect(|&mv| position.play(mv)))
            .collect()
    }
}
