//! The ways in which a side of an endgame can be played.

use lucena::endgame::{Verdict, probe_move};
use lucena::{Move, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::heuristic::{Heuristic, Minimax};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// The solved table
    Exact,
    /// A shallow minimax on a rule of thumb
    Heuristic,
    /// Any legal move
    Random,
    /// You, with a word on every move that gives something away
    Human,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["exact", "heuristic", "random", "human"][self as usize]
    }
}

pub struct Strategy {
    pub kind: Kind,
    minimax: Minimax,
    random: StdRng,
}

impl Strategy {
    /// With no seed, only `random` varies from run to run.
    pub fn new(kind: Kind, heuristic: Heuristic, seed: Option<u64>) -> Self {
        let seed = seed.unwrap_or_else(|| if kind == Kind::Random { rand::random() } else { 0 });
        Self { kind, minimax: Minimax::new(heuristic), random: StdRng::seed_from_u64(seed) }
    }

    pub fn description(&self) -> String {
        match self.kind {
            Kind::Exact => "exact: the solved table, for the shortest mate or the longest defence".into(),
            Kind::Heuristic => format!("heuristic: {}", self.minimax.heuristic.description),
            Kind::Random => "random: any legal move".into(),
            Kind::Human => "human".into(),
        }
    }

    /// For a person, this is the table's move: a hint.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        let moves = match self.kind {
            Kind::Exact | Kind::Human => best_by(position, |mv| exact_merit(position, mv)),
            Kind::Heuristic => self.minimax.best_moves(position),
            Kind::Random => position.legal_moves(),
        };
        moves.choose(&mut self.random).copied()
    }
}

/// All the legal moves of the greatest merit.
pub fn best_by<T: Ord + Copy>(position: &Position, mut merit: impl FnMut(Move) -> T) -> Vec<Move> {
    let rated: Vec<_> = position.legal_moves().into_iter().map(|mv| (merit(mv), mv)).collect();
    let best = rated.iter().map(|&(merit, _)| merit).max();
    rated.into_iter().filter(|&(merit, _)| Some(merit) == best).map(|(_, mv)| mv).collect()
}

/// Among moves that draw, the defender takes the man, and the attacker leaves the most ways to go wrong.
fn exact_merit(position: &Position, mv: Move) -> (Option<Verdict>, bool, usize) {
    let next = position.after(mv);
    let loses = |&reply: &Move| matches!(probe_move(next.board(), reply), Some(Verdict::Loss(_)));
    let verdict = probe_move(position.board(), mv);
    let traps =
        if verdict == Some(Verdict::Draw) { next.legal_moves().into_iter().filter(loses).count() } else { 0 };
    (verdict, position.captured_by(mv).is_some(), traps)
}
