//! The evaluation of a position as rows that add up to its score.

use lucena::{BitBoard, Color, Position};

use crate::eval::{Count, Evaluator, Record, Stage, Steps};
use crate::weights::{Role, Shape, Slot, Term, Weights};

/// What a row stands for: a term, or one of the steps that are no plain sum.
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
            Self::KingDanger => "A side's danger_ terms add up to its attack, which scores by its square.",
            Self::Scaling => {
                "The draw_ terms add up to the percentage that the side ahead loses of its lead."
            }
            Self::Clamp => "No evaluation may look like a mate.",
        }
    }

    pub fn is_dial(self) -> bool {
        matches!(self, Self::Term(term) if term.role() == Role::Dial)
    }

    /// Every subject that has a row.
    fn all() -> impl Iterator<Item = Self> {
        let terms = Term::ALL.iter().map(|&term| Self::Term(term));
        let has_row = |subject: &Self| matches!(*subject, Self::Term(term) if Self::of(term) == *subject);
        terms.filter(has_row).chain([Self::KingDanger, Self::Scaling, Self::Clamp])
    }

    /// The row with this key or title, or the one that holds the term with this key.
    pub fn find(name: &str) -> Result<Self, String> {
        let is_named = |subject: &Self| {
            [subject.key(), subject.title()].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        Self::all().find(is_named).map_or_else(|| Term::from_key(name).map(Self::of), Ok)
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
    /// The weight for this blend of stages. A table has none of its own.
    pub weight: Option<f64>,
    pub score: f64,
    pub squares: [BitBoard; 2],
}

/// One count with its weight: a line of a row's small print.
#[derive(Clone, Debug)]
pub struct Entry {
    pub count: Count,
    pub weight: f64,
}

impl Entry {
    pub fn product(&self) -> f64 {
        self.weight * f64::from(self.count.count)
    }
}

#[derive(Clone, Debug)]
pub struct Breakdown {
    /// The score that the search uses, from White's side.
    pub total: i32,
    /// Each stage's share of the weights.
    pub shares: [f64; 3],
    /// A row for every subject, always in the same order.
    pub rows: Vec<Row>,
    pub entries: Vec<Entry>,
}

impl Breakdown {
    pub fn of(position: &Position, weights: &Weights, earliest: Stage) -> Self {
        let board = position.board();
        let evaluator = Evaluator::new(weights, earliest);
        let record = Record::of(board);
        let steps = evaluator.steps(board, &record);
        let shares = evaluator.blend(board).shares();
        let reaches_score =
            |count: &Count| count.slot.term.role() != Role::Drawish || count.side == steps.leader();
        let entry = |count: Count| Entry {
            count,
            weight: blend(shares, |stage| evaluator.weight(count.slot).0[stage as usize]),
        };
        let entries = record.0.into_iter().filter(reaches_score).map(entry).collect();
        let mut breakdown = Self { total: steps.total(), shares, rows: Vec::new(), entries };
        breakdown.rows = Subject::all().map(|subject| breakdown.row(subject, weights, steps)).collect();
        breakdown
    }

    /// The rows, biggest first.
    pub fn ranked(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
        rows
    }

    pub fn entries_of(&self, subject: Subject) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| Subject::of(entry.count.slot.term) == subject)
    }

    fn row(&self, subject: Subject, weights: &Weights, steps: Steps) -> Row {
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
                let mut row = step(steps.attacks, steps.attacks[0] - steps.attacks[1]);
                for entry in self.entries.iter().filter(|entry| entry.count.slot.term == Term::DangerAttacker)
                {
                    row.squares[entry.count.side as usize] |= entry.count.squares;
                }
                row
            }
            Subject::Scaling => step(
                Color::ALL.map(|side| if side == steps.leader() { steps.drawish } else { 0 }),
                steps.before_clamp() - steps.before_scaling(),
            ),
            Subject::Clamp => step([0, 0], steps.total() - steps.before_clamp()),
        }
    }

    fn term_row(&self, term: Term, weights: &Weights) -> Row {
        let subject = Subject::Term(term);
        let weight = matches!(term.shape(), Shape::Single)
            .then(|| blend(self.shares, |stage| weights.get(term, stage)));
        let mut row = Row { subject, counts: [0.0; 2], weight, score: 0.0, squares: [BitBoard::EMPTY; 2] };
        for entry @ Entry { count, .. } in self.entries_of(subject) {
            let unit = if term == Term::MaterialBalance { self.in_pawns(count.slot, weights) } else { 1.0 };
            row.counts[count.side as usize] += unit * f64::from(count.count);
            row.squares[count.side as usize] |= count.squares;
            row.score += sign(count.side) * entry.product();
        }
        row
    }

    /// What a man is worth in pawns. A stage counts for more where a pawn does, so that the material row
    /// is its weight times its counts even between two stages.
    fn in_pawns(&self, man: Slot, weights: &Weights) -> f64 {
        let value = |stage| weights.get(man, stage);
        let pawn = |stage| weights.get(Term::MaterialBalance, stage).abs();
        let hundredths = match blend(self.shares, pawn) {
            0.0 => blend(self.shares, value),
            blended_pawn => blend(self.shares, |stage| value(stage) * pawn(stage)) / blended_pawn,
        };
        hundredths / 100.0
    }
}

fn blend(shares: [f64; 3], value: impl Fn(Stage) -> i32) -> f64 {
    Stage::ALL.into_iter().map(|stage| shares[stage as usize] * f64::from(value(stage))).sum()
}

/// What turns a score from White's side into one from this side.
pub fn sign(side: Color) -> f64 {
    if side == Color::White { 1.0 } else { -1.0 }
}
