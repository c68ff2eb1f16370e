//! The players of three-piece endgames: `exact`, which uses the tablebase, and `heuristic`.

mod heuristic;

use lucena::endgame::{Verdict, probe_move};
use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::builtin::best_by;
use super::player::{Action, Fault, MoveRequest, Player, Seed};
use super::spec::{Kind, PlayerSpec};
use heuristic::{DRIVE_TO_THE_EDGE, Heuristic, Minimax, STAY_IN_THE_CENTRE};

pub struct EndgamePlayer {
    spec: PlayerSpec,
    minimax: Minimax,
    rng: StdRng,
}

impl EndgamePlayer {
    /// Any kind but `heuristic` plays as `exact` does.
    pub fn new(spec: &PlayerSpec) -> Self {
        Self { spec: spec.clone(), minimax: Minimax::new(DRIVE_TO_THE_EDGE), rng: StdRng::seed_from_u64(0) }
    }

    pub fn pick(&mut self, position: &Position) -> Option<Move> {
        let moves = match self.spec.kind {
            Kind::Heuristic => self.minimax.best_moves(position),

            _ => best_by(position, |mv| exact_score(position, mv)),
        };
        moves.choose(&mut self.rng).copied()
    }
}

impl Player for EndgamePlayer {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn check_opening(&self, opening: &Game) -> Result<()> {
        match opening.position().board().occupied().len() {
            ..=3 => Ok(()),
            _ => Err(Error::input(format!("{} plays only positions with three pieces", self.spec.name))),
        }
    }

    /// Without a seed, ties are broken in the same way in every run.
    fn new_game(&mut self, opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.check_opening(opening)?;
        let base = self.spec.seed.or(seed.run).unwrap_or(0);
        self.rng = StdRng::seed_from_u64(base.wrapping_add(seed.game));
        self.minimax = Minimax::new(heuristic_of(opening.position(), color));
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        let mv = self.pick(request.game.position()).ok_or_else(|| Error::run("there is no legal move"))?;
        Ok(Action::Move(mv, None))
    }
}

/// The side that has more than its king.
pub fn attacker(position: &Position) -> Color {
    if position.board().colors(Color::Black).len() > 1 { Color::Black } else { Color::White }
}

fn heuristic_of(position: &Position, color: Color) -> Heuristic {
    if color == attacker(position) { DRIVE_TO_THE_EDGE } else { STAY_IN_THE_CENTRE }
}

/// A player's name, and how it plays that side of the endgame, if that is known.
pub fn description(spec: &PlayerSpec, position: &Position, color: Color) -> String {
    let method = match spec.kind {
        Kind::Exact => "the solved table, for the shortest mate or the longest defence",
        Kind::Heuristic => heuristic_of(position, color).description,
        Kind::Random => "any legal move",
        _ => return spec.name.clone(),
    };
    format!("{}: {method}", spec.name)
}

/// Among drawing moves, the defender prefers to capture, and the attacker to leave the most losing replies.
fn exact_score(position: &Position, mv: Move) -> (Option<Verdict>, bool, usize) {
    let next = position.after(mv);
    let loses = |&reply: &Move| matches!(probe_move(next.board(), reply), Some(Verdict::Loss(_)));
    let verdict = probe_move(position.board(), mv);
    let traps =
        if verdict == Some(Verdict::Draw) { next.legal_moves().into_iter().filter(loses).count() } else { 0 };
    (verdict, position.captured_by(mv).is_some(), traps)
}
