//! The evaluation of a position as rows that add up to its score.

use lucena::{BitBoard, Color, Position};

use crate::eval::{Evaluator, ScoreParts, TermCount};
use crate::weights::{Role, Shape, Slot, Stage, Term, Theme, Weights};

/// What a row stands for: a term, or one of the non-linear steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Term(Term),
    KingDanger,
    Scaling,
    Clamp,
}

impl Subject {
    pub fn key(self) -> &'static str {
        match self {
            Self::Term(term) => term.key(),
            Self::KingDanger => "king_danger",
            Self::Scaling => "scaling",
            Self::Clamp => "clamp",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Term(term) => term.title(),
            Self::KingDanger => "attack on the king",
            Self::Scaling => "how hard it is to win",
            Self::Clamp => "limit of the score",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Term(term) => term.help(),
            Self::KingDanger => "A side's danger_ terms add up to its attack, which is then squared.",
            Self::Scaling => {
                "The draw_ terms add up to the percentage taken off the stronger side's advantage."
            }
            Self::Clamp => "No evaluation may look like a mate.",
        }
    }

    pub fn theme(self) -> Theme {
        match self {
            Self::Term(term) => term.theme(),
            Self::KingDanger => Theme::KingSafety,
            Self::Scaling => Theme::Endgame,
            Self::Clamp => Theme::Material,
        }
    }

    pub fn is_dial(self) -> bool {
        matches!(self, Self::Term(term) if term.role() == Role::Dial)
    }

    /// Every subject that has a row.
    fn all(weights: &Weights) -> impl Iterator<Item = Self> {
        let terms = weights.terms().map(Self::Term);
        let has_row = |subject: &Self| matches!(*subject, Self::Term(term) if Self::of(term) == *subject);
        terms.filter(has_row).chain([Self::KingDanger, Self::Scaling, Self::Clamp])
    }

    /// The row with this key or title, or the one that holds the term with this key.
    pub fn find(name: &str, weights: &Weights) -> Result<Self, String> {
        let is_named = |subject: &Self| {
            [subject.key(), subject.title()].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        Self::all(weights).find(is_named).map_or_else(|| weights.term(name).map(Self::of), Ok)
    }

    /// The row in which a term's counts end up.
    pub fn of(term: Term) -> Self {
        match term.role() {
            Role::Danger => Self::KingDanger,
            Role::Drawish => Self::Scaling,
            _ if term == Term::PieceValue => Self::Term(Term::MaterialBalance),
            _ => Self::Term(term),
        }
    }
}

/// Scores are in centipawns from White's side, and pairs are White's and then Black's.
#[derive(Clone, Debug)]
pub struct Row {
    pub subject: Subject,
    pub counts: [f64; 2],
    /// The tapered weight. A table has no single weight.
    pub weight: Option<f64>,
    pub score: f64,
    pub squares: [BitBoard; 2],
}

/// One count with its weight: a line of a term's details.
#[derive(Clone, Debug)]
pub struct WeightedCount {
    pub count: TermCount,
    pub weight: f64,
}

impl WeightedCount {
    pub fn product(&self) -> f64 {
        self.weight * f64::from(self.count.count)
    }
}

#[derive(Clone, Debug)]
pub struct Breakdown {
    pub position: Position,
    /// The side that is ahead before endgame scaling.
    pub leader: Color,
    /// The score that the search uses, from White's side.
    pub total: i32,
    /// Each stage's share of the weights.
    pub shares: [f64; 3],
    /// A row for every subject, always in the same order.
    pub rows: Vec<Row>,
    pub entries: Vec<WeightedCount>,
}

/// Evaluates positions term by term, for an engine that plays one side.
pub struct TermEvaluator<'a> {
    weights: &'a Weights,
    evaluator: Evaluator,
}

impl<'a> TermEvaluator<'a> {
    pub fn new(weights: &'a Weights, earliest: Stage, own: Color) -> Self {
        let mut evaluator = Evaluator::new(weights, earliest);
        evaluator.set_own_side(own);
        Self { weights, evaluator }
    }

    pub fn evaluate(&self, position: &Position) -> Breakdown {
        self.evaluate_counts(position, |_| true)
    }

    pub fn evaluate_without_tempo(&self, position: &Position) -> Breakdown {
        self.evaluate_counts(position, |count| count.slot.term.theme() != Theme::Tempo)
    }

    fn evaluate_counts(&self, position: &Position, is_counted: impl Fn(&TermCount) -> bool) -> Breakdown {
        let (board, evaluator) = (position.board(), &self.evaluator);
        let mut trace = evaluator.trace(board);
        trace.0.retain(is_counted);
        let (parts, phase) = (evaluator.score_parts(board, &trace), evaluator.phase(board));
        let reaches_score =
            |count: &TermCount| count.slot.term.role() != Role::Drawish || count.side == parts.leader();
        let entry = |count: TermCount| WeightedCount {
            count,
            weight: evaluator.weight(count.side, count.slot, phase),
        };
        let mut breakdown = Breakdown {
            position: position.clone(),
            leader: parts.leader(),
            total: parts.total(),
            shares: phase.shares(),
            rows: Vec::new(),
            entries: trace.0.into_iter().filter(reaches_score).map(entry).collect(),
        };
        let rows =
            Subject::all(self.weights).map(|subject| breakdown.build_row(subject, self.weights, parts));
        breakdown.rows = rows.collect();
        breakdown
    }
}

impl Breakdown {
    /// By its key, so that a user's term in two files is one subject.
    pub fn find_row(&self, subject: Subject) -> Option<&Row> {
        self.rows.iter().find(|row| row.subject.key() == subject.key())
    }

    /// An empty row for a term that these weights do not define.
    pub fn row(&self, subject: Subject) -> &Row {
        const EMPTY: Row = Row {
            subject: Subject::Clamp,
            counts: [0.0; 2],
            weight: None,
            score: 0.0,
            squares: [BitBoard::EMPTY; 2],
        };
        self.find_row(subject).unwrap_or(&EMPTY)
    }

    pub fn theme_score(&self, theme: Theme) -> f64 {
        self.rows.iter().filter(|row| row.subject.theme() == theme).map(|row| row.score).sum()
    }

    /// The same without the clamp, which is booked under material but is no fact of the board.
    pub fn unclamped_score(&self, theme: Theme) -> f64 {
        let clamp = if theme == Subject::Clamp.theme() { self.row(Subject::Clamp).score } else { 0.0 };
        self.theme_score(theme) - clamp
    }

    /// The rows, biggest first.
    pub fn ranked(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
        rows
    }

    pub fn entries_of(&self, subject: Subject) -> impl Iterator<Item = &WeightedCount> {
        self.entries.iter().filter(move |entry| Subject::of(entry.count.slot.term) == subject)
    }

    fn build_row(&self, subject: Subject, weights: &Weights, parts: ScoreParts) -> Row {
        let step = |counts: [i32; 2], score: i32| Row {
            subject,
            counts: counts.map(f64::from),
            weight: None,
            score: score.into(),
            squares: [BitBoard::EMPTY; 2],
        };
        match subject {
            Subject::Term(term) => self.term_row(term, weights),
            Subject::KingDanger => {
                let mut row = step(parts.attacks, parts.attacks[0] - parts.attacks[1]);
                for entry in self.entries.iter().filter(|entry| entry.count.slot.term == Term::DangerAttacker)
                {
                    row.squares[entry.count.side as usize] |= entry.count.squares;
                }
                row
            }
            Subject::Scaling => step(
                Color::ALL.map(|side| if side == parts.leader() { parts.drawish } else { 0 }),
                parts.before_clamp() - parts.before_scaling(),
            ),
            Subject::Clamp => step([0, 0], parts.total() - parts.before_clamp()),
        }
    }

    fn term_row(&self, term: Term, weights: &Weights) -> Row {
        let subject = Subject::Term(term);
        let percent = f64::from(weights.percents(term.theme()).own);
        let weight = matches!(term.shape(), Shape::Single)
            .then(|| taper(self.shares, |stage| weights.get(term, stage)) * percent / 100.0);
        let mut row = Row { subject, counts: [0.0; 2], weight, score: 0.0, squares: [BitBoard::EMPTY; 2] };
        for entry @ WeightedCount { count, .. } in self.entries_of(subject) {
            let unit = if term == Term::MaterialBalance { self.in_pawns(count.slot, weights) } else { 1.0 };
            row.counts[count.side as usize] += unit * f64::from(count.count);
            row.squares[count.side as usize] |= count.squares;
            row.score += sign(count.side) * entry.product();
        }
        row
    }

    /// A piece's value in pawns. Stages are weighted by their pawn value, so that the material row equals its
    /// weight times its counts even between two stages.
    fn in_pawns(&self, piece: Slot, weights: &Weights) -> f64 {
        let value = |stage| weights.get(piece, stage);
        let pawn = |stage| weights.get(Term::MaterialBalance, stage).abs();
        let hundredths = match taper(self.shares, pawn) {
            0.0 => taper(self.shares, value),
            tapered_pawn => taper(self.shares, |stage| value(stage) * pawn(stage)) / tapered_pawn,
        };
        hundredths / 100.0
    }
}

fn taper(shares: [f64; 3], value: impl Fn(Stage) -> i32) -> f64 {
    Stage::ALL.into_iter().map(|stage| shares[stage as usize] * f64::from(value(stage))).sum()
}

/// The factor that turns a score from White's side into one from this side.
pub fn sign(side: Color) -> f64 {
    if side == Color::White { 1.0 } else { -1.0 }
}
