//! The review of one game, as plain values that also serialise to its JSON.

use std::ops::Index;

use lucena::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::Judgement;
use super::ideas::EnteredIdea;
use super::praise::Praise;
use crate::analysis::Reason;
use crate::players::Score;

/// A mistake can be learnt from if at least this share of people avoid it.
const MOSTLY: f64 = 0.6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    /// From 0 to 100; `None` for a side that made no move.
    pub accuracy: ByColor<Option<f64>>,
    /// The ply of each side's first move after its last one from the book.
    pub left_book: ByColor<Option<usize>>,
    /// The ratings behind `praise` and `avoided`. A journal of an earlier release has none of the three.
    pub elo: Option<ByColor<u32>>,
    /// One for each move of the game.
    pub moves: Vec<MoveAnalysis>,
}

/// The analysis of one move. Scores and chances are from White's side, and lines are in UCI notation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveAnalysis {
    /// 1 for the first move of the game.
    pub ply: usize,
    pub san: String,
    pub judgement: Option<Judgement>,
    pub praise: Option<Praise>,
    /// For a mistake or blunder: the share of people of the mover's rating who would make neither here.
    pub avoided: Option<f64>,
    pub best: String,
    /// The main one first.
    pub reasons: Vec<Reason>,
    /// After the best move.
    pub best_score: Score,
    /// After the move played.
    pub score: Score,
    pub chances: f64,
    /// How much the move lowered the mover's winning chances.
    pub loss: f64,
    pub missed_win: bool,
    /// The structures and endings that the game enters with this move. A journal of an earlier release has none.
    #[serde(default)]
    pub ideas: Vec<EnteredIdea>,
    /// The better line. For a praised move, its own. This and the fields below are empty for other moves.
    pub line: Vec<String>,
    /// The move played, and how it is punished.
    pub refutation: Vec<String>,
    /// The judgement, the main reason and the better move, or else the praise, in sentences.
    pub comment: String,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ByColor<T> {
    pub white: T,
    pub black: T,
}

impl<T> ByColor<T> {
    pub fn of(mut value: impl FnMut(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        if color == Color::White { &self.white } else { &self.black }
    }
}

impl MoveAnalysis {
    /// Why a move that has a judgement is an error.
    pub fn main_reason(&self) -> &str {
        self.reasons.first().map_or("There is no simple reason.", |reason| &reason.text)
    }

    /// A mistake or a blunder.
    pub fn is_serious(&self) -> bool {
        self.judgement >= Some(Judgement::Mistake)
    }

    /// Whether it is a mistake that people of the mover's rating mostly avoid.
    pub fn is_avoidable(&self) -> bool {
        self.avoided.is_some_and(|share| share >= MOSTLY)
    }

    /// `??` or `!`, or nothing.
    pub fn mark(&self) -> &'static str {
        self.judgement.map(Judgement::mark).or(self.praise.map(Praise::mark)).unwrap_or_default()
    }
}

/// A move with its analysis and the position that it was played in.
#[derive(Clone, Copy)]
pub struct ReviewedMove<'a> {
    pub analysis: &'a MoveAnalysis,
    pub position: &'a Position,
    pub played: Move,
}

impl Review {
    pub fn moves_of<'a>(
        &'a self,
        game: &'a Game,
        sides: &'a [Color],
    ) -> impl Iterator<Item = ReviewedMove<'a>> {
        let moves = self.moves.iter().zip(game.positions()).zip(game.moves());
        let all = moves.map(|((analysis, position), &played)| ReviewedMove { analysis, position, played });
        all.filter(|reviewed| sides.contains(&reviewed.mover()))
    }
}

impl ReviewedMove<'_> {
    pub fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    /// After the move.
    pub fn movers_chances(&self) -> f64 {
        if self.mover() == Color::White { self.analysis.chances } else { -self.analysis.chances }
    }

    pub fn allows_mate(&self) -> bool {
        let MoveAnalysis { judgement, score, .. } = self.analysis;
        judgement.is_some() && matches!(score, Score::Mate(_)) && self.movers_chances() < 0.0
    }

    /// `12... Qb3??`
    pub fn notation(&self) -> String {
        self.position.san_line(&[self.played]) + self.analysis.mark()
    }

    pub fn best(&self) -> Option<Move> {
        self.position.parse_move(&self.analysis.best).ok()
    }

    /// Parses a line of the analysis, up to its first illegal move.
    pub fn parse_line(&self, line: &[String]) -> Vec<Move> {
        let mut position = self.position.clone();
        line.iter()
            .map_while(|text| position.parse_move(text).ok().inspect(|&mv| position.play(mv)))
            .collect()
    }
}
