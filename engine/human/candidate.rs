//! What the features are computed from: the position with its last moves, and one move in it.

use lucena::measures::{distance, value};
use lucena::tactics::threat_to;
use lucena::{BitBoard, Board, Color, Move, Piece, Position, Square};

use super::Question;
use super::looks::{DEPTHS, LookedAt, Looks};
use crate::eval::Evaluator;
use crate::eval::geometry::rank_of;
use crate::explain::board::{is_ending, those};
use crate::weights::{Role, Theme};

/// The slope of the curve from Lucena's centipawns to winning chances.
const CHANCES_PER_CENTIPAWN: f64 = 0.0023;
/// No loss counts for more, and no score. Beyond them it makes no difference to a person.
const MAX_LOSS: i32 = 1500;
const MAX_SCORE: i32 = 3000;
/// A larger change in the evaluation comes from tactics, which the looks judge better.
const MAX_POSITIONAL_GAIN: f64 = 1.5;

/// What is the same for all the moves of a position.
pub struct Situation<'a> {
    pub question: &'a Question<'a>,
    pub position: &'a Position,
    pub side: Color,
    pub is_ending: bool,
    /// Where the opponent's last move landed, and the mover's own.
    pub last_to: Option<Square>,
    pub own_last_to: Option<Square>,
    /// The mover's pieces and pawns that could be taken at a profit, and those of them that the last move put so.
    pub threatened: BitBoard,
    pub newly_threatened: BitBoard,
    pub enemy_threatened: BitBoard,
    /// The mover's own.
    evaluator: Evaluator,
    standing: Standing,
    best_scores: [i32; DEPTHS.len()],
}

impl<'a> Situation<'a> {
    pub fn new(question: &'a Question, looks: &Looks) -> Self {
        let position = question.game.position();
        let (board, side) = (position.board(), position.side_to_move());
        let landing = |plies| move_before(question, plies).map(|(before, mv)| before.landing_square(mv));
        let were_threatened = move_before(question, 1).map(|(before, _)| threatened(before, side));
        let mut evaluator = question.evaluator.clone();
        evaluator.set_own_side(side);
        Self {
            question,
            position,
            side,
            is_ending: is_ending(board),
            last_to: landing(1),
            own_last_to: landing(2),
            threatened: threatened(position, side),
            newly_threatened: threatened(position, side) - were_threatened.unwrap_or_default(),
            enemy_threatened: threatened(position, !side),
            standing: Standing::of(&evaluator, board, side),
            evaluator,
            best_scores: std::array::from_fn(|look| {
                looks.moves.iter().map(|it| it.scores[look]).max().unwrap_or(0)
            }),
        }
    }

    /// The move that was played so many plies ago, and the position in which it was.
    pub fn move_before(&self, plies: usize) -> Option<(&'a Position, Move)> {
        move_before(self.question, plies)
    }
}

fn move_before<'a>(question: &Question<'a>, plies: usize) -> Option<(&'a Position, Move)> {
    let ply = question.game.moves().len().checked_sub(plies)?;
    Some((&question.game.positions()[ply], question.game.moves()[ply]))
}

pub fn threatened(position: &Position, side: Color) -> BitBoard {
    let board = position.board();
    those(board.colors(side) - board.pieces(Piece::King), |square| threat_to(position, square) > 0)
}

/// The static evaluation from one side, in pawns.
pub struct Standing {
    pub total: f64,
    /// What the side's own pieces and pawns score in these two themes.
    pub mobility: f64,
    pub pawn_structure: f64,
}

impl Standing {
    fn of(evaluator: &Evaluator, board: &Board, side: Color) -> Self {
        let (mut trace, phase) = (evaluator.trace(board), evaluator.phase(board));
        trace.0.retain(|count| count.slot.term.theme() != Theme::Tempo);
        let own = |theme| -> f64 {
            let counts = trace.0.iter().filter(|it| it.side == side && it.slot.term.theme() == theme);
            let linear = counts.filter(|it| matches!(it.slot.term.role(), Role::Dial | Role::Table));
            linear.map(|it| evaluator.weight(side, it.slot, phase) * f64::from(it.count)).sum()
        };
        let for_white = f64::from(evaluator.score_parts(board, &trace).total());
        Self {
            total: if side == Color::White { for_white } else { -for_white } / 100.0,
            mobility: own(Theme::Mobility) / 100.0,
            pawn_structure: own(Theme::PawnStructure) / 100.0,
        }
    }
}

pub struct Candidate<'a> {
    pub situation: &'a Situation<'a>,
    pub before: &'a Position,
    pub after: Position,
    pub side: Color,
    pub mv: Move,
    pub from: Square,
    /// For castling, the king's square.
    pub to: Square,
    pub piece: Piece,
    pub victim: Option<Piece>,
    /// The pawns won or lost in the exchange on its square.
    pub exchange: i32,
    /// The enemy pieces and pawns that it newly threatens to win.
    pub threatens: BitBoard,
    /// How much it changes the static evaluation.
    pub gain: Standing,
    scores: [i32; DEPTHS.len()],
}

impl<'a> Candidate<'a> {
    pub fn new(situation: &'a Situation, looked_at: &LookedAt) -> Self {
        let (before, side, mv) = (situation.position, situation.side, looked_at.mv());
        let (after, to, victim) = (before.after(mv), before.landing_square(mv), before.captured_by(mv));
        let piece = before.board().piece_on(mv.from).expect("a legal move has a piece");
        let at_risk = if piece == Piece::King { 0 } else { threat_to(&after, to) };
        let (now, then) = (&situation.standing, Standing::of(&situation.evaluator, after.board(), side));
        let gain = |now: f64, then: f64| (then - now).clamp(-MAX_POSITIONAL_GAIN, MAX_POSITIONAL_GAIN);
        Self {
            situation,
            before,
            side,
            mv,
            from: mv.from,
            to,
            piece,
            victim,
            exchange: victim.map_or(0, value) - at_risk,
            threatens: threatened(&after, !side) - situation.enemy_threatened,
            gain: Standing {
                total: gain(now.total, then.total),
                mobility: gain(now.mobility, then.mobility),
                pawn_structure: gain(now.pawn_structure, then.pawn_structure),
            },
            scores: looked_at.scores,
            after,
        }
    }

    /// The square root of the winning chances, from -1 to 1, by which another move is better at this look. The root
    /// is taken since people tell small differences apart far better than in proportion.
    pub fn chances_lost(&self, look: usize) -> f64 {
        let chances = |score: i32| (CHANCES_PER_CENTIPAWN * f64::from(score)).tanh();
        (chances(self.situation.best_scores[look]) - chances(self.scores[look])).sqrt()
    }

    /// The same loss in doublings of half a pawn, which still counts where the game is decided.
    pub fn pawns_lost(&self, look: usize) -> f64 {
        let [best, own] =
            [self.situation.best_scores[look], self.scores[look]].map(|it| it.clamp(-MAX_SCORE, MAX_SCORE));
        (1.0 + f64::from((best - own).min(MAX_LOSS)) / 50.0).log2()
    }

    pub fn captures(&self) -> bool {
        self.victim.is_some()
    }

    pub fn is_quiet(&self) -> bool {
        !self.captures() && self.mv.promotion.is_none()
    }

    pub fn is_safe(&self) -> bool {
        self.exchange >= 0
    }

    /// It takes, threatens and saves nothing, and has nothing to do with a check.
    pub fn is_calm(&self) -> bool {
        self.is_quiet()
            && self.threatens.is_empty()
            && !self.situation.threatened.has(self.from)
            && !self.before.in_check()
            && !self.after.in_check()
    }

    pub fn is_pawn_push(&self) -> bool {
        self.piece == Piece::Pawn && self.is_quiet()
    }

    /// An even trade of pieces, not of pawns.
    pub fn trades(&self) -> bool {
        self.captures() && self.exchange == 0 && self.piece != Piece::Pawn
    }

    /// From 1 to 8, as the mover sees it.
    pub fn rank(&self, square: Square) -> i32 {
        rank_of(self.side, square)
    }

    /// What the piece attacks from its new square.
    pub fn attacks(&self) -> BitBoard {
        self.after.attacks_from(self.to)
    }

    pub fn attackers(&self) -> BitBoard {
        self.after.attackers(self.to, !self.side)
    }

    /// How far from a square it lands, or 0 if there is none.
    pub fn distance_to(&self, square: Option<Square>) -> i32 {
        square.map_or(0, |square| distance(square, self.to))
    }
}
